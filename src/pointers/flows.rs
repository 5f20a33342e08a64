//! Records the conversions of values: between pointers, to and from integers, and to and from Go code.

use super::casts::Cast;
use super::facts::{Facts, Reason};
use super::graph::{Graph, Link};
use super::{Slot, Ty};
use crate::ctypes::{Qualifiers, TypeId, TypeKind};

impl Graph<'_> {
    /// Gives two types the same representation. They may differ in what their pointers point to.
    pub fn unify(&mut self, a: Ty, b: Ty) {
        let (a, b) = (self.innermost(a), self.innermost(b));
        if a.slot == b.slot {
            return;
        }
        if self.program.types.is_pointer(a.c) {
            self.flow_pointer(a, b, Link::Same);
            self.flow_pointer(b, a, Link::Same);
        }
        for (a, b) in self.signature(a).into_iter().zip(self.signature(b)) {
            self.unify(a, b);
        }
        if self.program.types.record_id(a.c).is_some() {
            for (a, b) in self.arguments_of(a).into_iter().zip(self.arguments_of(b)) {
                self.unify(Ty::pointer(a), Ty::pointer(b));
            }
        }
    }

    /// Records that a value of type `from` is converted to `to`.
    pub fn flow(&mut self, from: Ty, to: Ty) {
        let types = &self.program.types;
        match (types.is_pointer(from.c), types.is_pointer(to.c)) {
            (true, true) => self.flow_pointer(from, to, Link::Flow),
            (true, false) => match types.kind(to.c) {
                TypeKind::Void => {}
                TypeKind::Bool => self.mark(from.slot, Facts::NULL_TESTED),
                _ => {
                    self.expose(from.slot, Reason::ToInteger);
                    self.mark(from.slot, Facts::NUMBERED);
                    self.numbered.extend(from.slot.is_node().then_some(from.slot));
                }
            },
            (false, true) => {
                self.has_pointers_from_integers = true;
                self.demote(to.slot, Facts::WORD, Reason::FromInteger)
            }
            (false, false) => {
                if types.record_id(to.c).is_some() && types.record_id(from.c) != types.record_id(to.c) {
                    self.demote_to_words(from, Reason::Cast);
                    self.demote_to_words(to, Reason::Cast);
                } else if from.slot.is_node() && to.slot.is_node() {
                    self.unify(from, to);
                }
            }
        }
    }

    fn flow_pointer(&mut self, from: Ty, to: Ty, link: Link) {
        let is_cast = self.program.bare(self.target(from).c) != self.program.bare(self.target(to).c);
        match (from.slot.is_node(), to.slot.is_node()) {
            _ if !self.ignored.is_empty()
                && self.ignored.contains(&self.loc)
                && (is_cast || from.slot == Slot::FOREIGN) => {}
            (true, true) => {
                let is_code = |ty| self.program.types.signature(self.target(ty).c).is_some();
                if is_code(from) != is_code(to) {
                    self.mix(from.slot, self.cause(Reason::Cast));
                }
                self.links.push((from.slot, to.slot, link));
                let targets = [from, to].map(|pointer| self.program.bare(self.target(pointer).c));
                let are_records = targets.iter().all(|&ty| self.program.types.record_id(ty).is_some());
                // Two pointers that share their storage have no conversion between them.
                if targets[0] == targets[1] || link == Link::Same && !are_records {
                    return self.join(from.slot, to.slot);
                }
                let is_opaque = |&ty: &TypeId| {
                    self.program.types.record_id(ty).is_some_and(|id| self.opaque_records.contains(&id))
                };
                self.casts.push(Cast {
                    from: from.slot,
                    to: to.slot,
                    loc: self.loc,
                    opaque: targets.iter().any(is_opaque),
                });
            }
            (true, false) if to.slot == Slot::FOREIGN => {
                self.demote(from.slot, Facts::RAW | Facts::STORED | Facts::KEEPS_BITS, Reason::Library);
                self.share_with_go(from.slot, to);
                self.kept_by_go.push(from.slot);
                self.lend_to_go(from.slot, to);
            }
            (false, true) if from.slot == Slot::FOREIGN => {
                let facts =
                    if self.is_foreign_word(from) { Facts::WORD | Facts::NUMBER } else { Facts::FROM_RAW };
                self.demote(to.slot, facts, Reason::Library);
                self.mark(to.slot, Facts::FROM_GO | Facts::NULLABLE | Facts::TO_OTHER_OBJECT);
                self.share_with_go(to.slot, from);
            }
            (false, true) => self.mark(to.slot, Facts::NULLABLE),
            _ => {}
        }
    }

    /// Go code may write through a parameter that is not `const`.
    pub fn lend_to_go(&mut self, slot: Slot, param: Ty) {
        if !self.program.types.qualifiers(self.target(param).c).contains(Qualifiers::CONST) {
            self.mark(slot, Facts::WRITTEN);
        }
    }

    /// Go code sees the memory behind `slot` through a pointer of type `foreign`.
    pub fn share_with_go(&mut self, slot: Slot, foreign: Ty) {
        let target = self.target(foreign);
        if self.program.types.is_void(target.c) {
            self.lose_type(slot, Reason::Library);
        } else {
            let own = self.program.bare(self.node(slot).target.c);
            if own != TypeId::VOID && own != self.program.bare(target.c) {
                self.demote(slot, Facts::RAW, Reason::Cast);
            }
            self.shared_views.push((slot, target));
            let view = self.pointer_to(target);
            self.join(slot, view);
        }
    }
}
