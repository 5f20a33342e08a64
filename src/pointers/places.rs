//! Lvalues: what they hold, whose memory they are, and what taking their address means.

use super::collect::Collector;
use super::extents::Part;
use super::facts::{Facts, Reason};
use super::graph::Link;
use super::margins::{self, outermost_array};
use super::{Slot, Ty};
use crate::analysis::Proved;
use crate::ctypes::{ArrayLength, Qualifiers, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, SymbolId};

#[derive(Clone, Copy)]
enum Owner {
    Local(LocalId),
    Symbol(SymbolId),
    Pointer(Slot),
    /// A literal, a value such as a call's result, or memory of the runtime's.
    Nobody,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// For an array of unknown or variable size, the slot is the pointer to its first element.
    pub ty: Ty,
    owner: Owner,
    /// Nothing follows it in its owner's declared type.
    last: bool,
}

impl Collector<'_, '_> {
    pub fn place(&mut self, expr: ExprId) -> Place {
        let c = self.body.exprs[expr].ty;
        let at = |slot, owner, last| Place { ty: Ty { c, slot }, owner, last };
        let is_open = self.program.is_open_array(c);
        let place = match *self.body.kind(expr) {
            ExprKind::Local(local) => at(self.slots.locals[local], Owner::Local(local), false),
            ExprKind::CompoundLiteral(local, value) => {
                let place = at(self.slots.locals[local], Owner::Local(local), false);
                self.store(value, place.ty);
                place
            }
            ExprKind::Symbol(id) if is_open => {
                at(self.open_part(at(self.symbols[id], Owner::Symbol(id), false), expr), Owner::Nobody, false)
            }
            ExprKind::Symbol(id) => at(self.symbols[id], Owner::Symbol(id), false),
            ExprKind::Member(record, index) => {
                let outer = self.place(record);
                let Some(id) = self.types.record_id(outer.ty.c) else {
                    return outer;
                };
                let record = &self.types.records[id];
                // A struct's first member may be cast back to the struct.
                let is_head = index == 0 && self.types.record_id(c).is_some();
                let last =
                    outer.last && (record.is_union || is_head || index as usize + 1 == record.fields.len());
                let member = at(self.graph.field(id, index as usize).slot, outer.owner, last);
                self.graph.loc = self.body.exprs[expr].loc;
                if is_open {
                    at(self.open_part(member, expr), Owner::Nobody, false)
                } else {
                    if matches!(self.types.kind(c), TypeKind::Array(_, ArrayLength::Fixed(0))) {
                        self.open_part(member, expr);
                    }
                    member
                }
            }
            ExprKind::ComplexPart(_, whole) => at(Slot::NONE, self.place(whole).owner, false),
            ExprKind::Deref(pointer) => {
                let pointer = self.pointer(pointer);
                if self.types.is_arithmetic(c) || self.types.is_pointer(c) {
                    self.graph.extents.need(pointer.slot, self.types.size_of(c).unwrap_or(1) as u32, true);
                } else {
                    self.graph.extents.need(pointer.slot, 1, true);
                }
                at(
                    if is_open { pointer.slot } else { self.graph.target(pointer).slot },
                    Owner::Pointer(pointer.slot),
                    true,
                )
            }
            ExprKind::Index(base, index) => match self.indexed_pointer(base) {
                Some(pointer) if is_open => {
                    at(self.offset(expr, pointer, BinaryOp::Add, index), Owner::Nobody, false)
                }
                Some(pointer) => {
                    if self.is_unchecked {
                        self.graph.demote(pointer.slot, Facts::RAW | Facts::STORED, Reason::Unchecked);
                    }
                    self.index(expr, pointer, index);
                    at(self.graph.target(pointer).slot, Owner::Pointer(pointer.slot), false)
                }
                None => {
                    let array = self.place(base);
                    self.value(index);
                    let wraps = self.proofs.subscript_may_wrap_back(self.symbol, expr);
                    if (self.is_unchecked || wraps) && self.types.is_array(array.ty.c) {
                        let node = self.interior(array, array.ty.with(c), base);
                        let reason = if wraps { Reason::Distance } else { Reason::Unchecked };
                        self.graph.demote(node, Facts::RAW | Facts::STORED, reason);
                    }
                    at(array.ty.slot, array.owner, false)
                }
            },
            _ => at(self.value(expr).slot, Owner::Nobody, false),
        };
        self.slots.exprs[expr] = place.ty.slot;
        let is_private =
            matches!(place.owner, Owner::Local(local) if !self.proofs.is_addressed(self.symbol, local));
        if self.types.is_pointer(c) && self.types[c].qualifiers.contains(Qualifiers::VOLATILE) && !is_private
        {
            self.graph.loc = self.body.exprs[expr].loc;
            self.graph.demote(place.ty.slot, Facts::ONE_WORD, Reason::Volatile);
        }
        place
    }

    /// The pointer that a subscript steps, unless `base` is a Go array.
    fn indexed_pointer(&mut self, base: ExprId) -> Option<Ty> {
        let c = self.body.exprs[base].ty;
        if self.types.is_pointer(c) {
            Some(self.pointer(base))
        } else {
            self.program.is_open_array(c).then(|| Ty::pointer(self.place(base).ty.slot))
        }
    }

    /// A raw pointer to an array that reaches past its owner's type.
    fn open_part(&mut self, array: Place, expr: ExprId) -> Slot {
        let element = self.types.element(array.ty.c).unwrap_or(array.ty.c);
        let node = self.interior(array, array.ty.with(element), expr);
        self.graph.demote(node, Facts::RAW, Reason::Oversized);
        node
    }

    pub fn written(&mut self, target: ExprId) -> Ty {
        let place = self.place(target);
        if let Owner::Pointer(pointer) = place.owner {
            self.graph.mark(pointer, Facts::BYTES | Facts::WRITTEN);
        }
        place.ty
    }

    /// A new pointer to `target`, which lies in `place`, the lvalue `expr`.
    fn interior(&mut self, place: Place, target: Ty, expr: ExprId) -> Slot {
        let node = self.graph.pointer_to(target);
        let object = match place.owner {
            Owner::Local(id) if self.types.is_array(self.body.locals[id].ty) => Facts::TO_LOCAL_ARRAY,
            Owner::Local(_) if matches!(self.body.kind(expr), ExprKind::Local(_)) => Facts::TO_LOCAL_SCALAR,
            Owner::Local(_) => Facts::TO_LOCAL_ARRAY,
            _ => Facts::TO_OTHER_OBJECT,
        };
        self.graph.mark(node, Facts::BYTES | object);
        self.graph.mark_stored(target);
        let (home, whole, align) = match place.owner {
            Owner::Nobody | Owner::Pointer(Slot::FOREIGN) => return node,
            Owner::Pointer(pointer) => {
                let rows = outermost_array(self.program, self.body, expr);
                let link = match self.body.kind(rows) {
                    ExprKind::Index(..) | ExprKind::Deref(_) if target.c != place.ty.c => Link::Row,
                    _ if place.last => Link::Trailing,
                    _ => Link::Interior,
                };
                self.graph.links.push((pointer, node, link));
                if !self.proved(self.root(expr)).contains(Proved::NON_NULL) {
                    let facts = match self.proofs.start_of_target(self.symbol, expr) {
                        Some((_, true)) => Facts::UNPROVED_HEAD,
                        Some((_, false)) => Facts::UNPROVED_HEAD | Facts::UNPROVED_PART,
                        None => Facts::UNPROVED_PART,
                    };
                    self.graph.mark(node, facts);
                }
                return node;
            }
            Owner::Local(id) => {
                let local = &self.body.locals[id];
                (&mut self.slots.homes[id], Ty { c: local.ty, slot: self.slots.locals[id] }, local.align)
            }
            Owner::Symbol(id) => {
                let symbol = &self.program.symbols[id];
                (&mut self.symbol_homes[id], Ty { c: symbol.ty, slot: self.symbols[id] }, symbol.align)
            }
        };
        if *home == Slot::NONE {
            *home = self.graph.pointer_to(whole);
        }
        let home = *home;
        self.graph.mark(home, Facts::VARIABLE);
        self.mark_overaligned(home, whole.c, align);
        self.graph.links.push((home, node, Link::Interior));
        node
    }

    pub fn mark_overaligned(&mut self, variable: Slot, ty: TypeId, declared: Option<u32>) {
        let wanted = declared.unwrap_or(1).max(self.types.align_of(ty));
        if wanted.min(8) > self.types.natural_align(ty) {
            self.graph.mark(variable, Facts::OVERALIGNED);
        }
    }

    /// The variable, or the target of a pointer, that the lvalue is part of.
    fn root(&self, mut place: ExprId) -> ExprId {
        loop {
            place = match *self.body.kind(place) {
                ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => outer,
                ExprKind::Index(array, _) if !self.types.is_pointer(self.body.exprs[array].ty) => array,
                _ => return place,
            }
        }
    }

    /// The program looks at the number of the pointer `expr`, as a hand-written `offsetof` does.
    pub fn note_number_seen(&mut self, expr: ExprId) {
        let expr = crate::ir::uncast(self.types, self.body, expr);
        if let ExprKind::AddressOf(part) | ExprKind::Decay(part) = *self.body.kind(expr)
            && let whole = self.root(part)
            && whole != part
            && matches!(self.body.kind(whole), ExprKind::Deref(_) | ExprKind::Index(..))
            && !self.proved(whole).contains(Proved::EXISTS)
        {
            self.graph.mark(self.slots.exprs[expr], Facts::EXACT);
        }
    }

    /// `UNPROVED_ELEMENT` if `place` is, or is part of, an element that may lie outside its array.
    fn unproved_element(&self, mut place: ExprId) -> Facts {
        loop {
            place = match *self.body.kind(place) {
                ExprKind::Index(..) if !self.proved(place).contains(Proved::EXISTS) => {
                    return Facts::UNPROVED_ELEMENT;
                }
                ExprKind::Deref(sum)
                    if matches!(self.body.kind(sum), ExprKind::Offset(..))
                        && !self.proved(place).contains(Proved::EXISTS) =>
                {
                    return Facts::UNPROVED_ELEMENT;
                }
                ExprKind::Member(outer, _) => outer,
                ExprKind::Index(array, _) if !self.types.is_pointer(self.body.exprs[array].ty) => array,
                _ => return Facts::empty(),
            }
        }
    }

    /// Whether the address of `member` may be the guard's, which is not the one that C would compare.
    fn guarded_member(&self, member: ExprId) -> Facts {
        let root = self.root(member);
        if !self.unproved_element(member).is_empty() {
            Facts::GUARDED | Facts::FROM_GUARDED
        } else if matches!(self.body.kind(root), ExprKind::Deref(_))
            && !self.proved(root).contains(Proved::EXISTS)
        {
            Facts::UNPROVED_TARGET
        } else {
            Facts::empty()
        }
    }

    pub fn address(&mut self, operand: ExprId) -> Slot {
        let c = self.body.exprs[operand].ty;
        self.graph.loc = self.body.exprs[operand].loc;
        match *self.body.kind(operand) {
            _ if self.program.is_open_array(c) => self.place(operand).ty.slot,
            ExprKind::Deref(pointer) => self.pointer(pointer).slot,
            ExprKind::Symbol(id) if self.program.is_function(id) => {
                let node = self.graph.pointer_to(Ty { c, slot: self.symbols[id] });
                self.heap.function_addresses.push((node, id));
                node
            }
            ExprKind::Index(base, index) => {
                let pointer = self.indexed_pointer(base).unwrap_or_else(|| Ty::pointer(self.decay(base)));
                self.offset(operand, pointer, BinaryOp::Add, index)
            }
            ref kind => {
                let is_part = matches!(kind, ExprKind::Member(..) | ExprKind::ComplexPart(..));
                let place = self.place(operand);
                let node = self.interior(place, place.ty, operand);
                if is_part {
                    self.member_address(node, place, operand);
                }
                if self.is_in_constant_address(operand) {
                    self.graph.demote(node, Facts::WORD, Reason::FromInteger);
                }
                node
            }
        }
    }

    /// `node` is the address of `place`, the lvalue `member`.
    fn member_address(&mut self, node: Slot, place: Place, member: ExprId) {
        let (margins, size) =
            (margins::margins(self.types, self.body, member), self.types.size_of(place.ty.c).unwrap_or(0));
        self.graph.mark(node, Facts::PART | self.guarded_member(member));
        self.graph.extents.parts.push(Part {
            node,
            size,
            whole_size: size,
            margins,
            is_subscripted: false,
            owners: Vec::new(),
        });
        self.graph
            .extents
            .embeddings
            .extend(self.types.record_id(place.ty.c).map(|record| (record, margins)));
        let whole = match (
            self.body.whole_at_same_address(self.types, member).map(|whole| self.body.kind(whole)),
            place.owner,
        ) {
            (Some(ExprKind::Deref(_)), Owner::Pointer(pointer)) => pointer,
            (Some(&ExprKind::Local(local)), _) => self.slots.homes[local],
            (Some(&ExprKind::Symbol(id)), _) => self.symbol_homes[id],
            _ => Slot::NONE,
        };
        if whole.is_node() {
            return self.graph.overlays.heads.push((whole, node));
        }
        // The address of a later member, or of the first member of an element.
        match self.body.whole_at_same_address(self.types, member) {
            Some(outer) => {
                let outer = self.graph.pointer_to(Ty::plain(self.body.exprs[outer].ty));
                self.graph.overlays.heads.push((outer, node));
                self.graph.overlays.inner.push(outer);
            }
            None => self.graph.overlays.inner.push(node),
        }
    }

    /// As in a hand-written `offsetof`.
    fn is_in_constant_address(&self, place: ExprId) -> bool {
        match *self.body.kind(place) {
            ExprKind::Member(outer, _) => self.is_in_constant_address(outer),
            ExprKind::Deref(pointer) => matches!(self.body.kind(pointer), ExprKind::Null),
            _ => false,
        }
    }

    pub fn decay(&mut self, array: ExprId) -> Slot {
        let place = self.place(array);
        let c = place.ty.c;
        if self.program.is_open_array(c) {
            return place.ty.slot;
        }
        let element = place.ty.with(self.types.element(c).unwrap_or(c));
        self.graph.loc = self.body.exprs[array].loc;
        if let ExprKind::String(units) = self.body.kind(array) {
            let literal = self.graph.pointer_to(element);
            let facts = match &units[..] {
                [] => Facts::EMPTY,
                units if units.contains(&0) => Facts::BYTES,
                _ => Facts::empty(),
            };
            self.graph.mark(literal, facts | Facts::TO_OTHER_OBJECT);
            return literal;
        }
        let whole = outermost_array(self.program, self.body, array);
        let node =
            self.interior(Place { last: place.last || self.ends_its_object(whole), ..place }, element, array);
        self.graph.overlays.inner.push(node);
        let is_row =
            whole != array || matches!(self.body.kind(array), ExprKind::Index(..) | ExprKind::Deref(_));
        if let ExprKind::Member(outer, _) = *self.body.kind(whole) {
            let is_stub = matches!(
                self.types.kind(self.body.exprs[whole].ty),
                TypeKind::Array(_, ArrayLength::Fixed(0 | 1))
            );
            let is_in_union = self
                .types
                .record_id(self.body.exprs[outer].ty)
                .is_some_and(|id| self.types.records[id].is_union);
            if is_stub || is_in_union {
                self.graph.mark(node, Facts::PART);
            }
        } else if !is_row {
            return node;
        }
        let margins = margins::margins(self.types, self.body, whole);
        let [size, whole_size] =
            [array, whole].map(|array| self.types.size_of(self.body.exprs[array].ty).unwrap_or(0));
        if margins.before + margins.after > 0 {
            self.graph.extents.records_with_margins.push(self.body.exprs[self.root(whole)].ty);
        }
        let mut facts = if is_row { self.unproved_element(array) } else { self.guarded_member(array) };
        if matches!(self.body.kind(array), ExprKind::Deref(_)) && !self.proved(array).contains(Proved::EXISTS)
        {
            facts |= Facts::UNPROVED_ELEMENT;
        }
        facts.set(Facts::FOLLOWS_ALIKE, margins.follows_alike);
        facts.set(Facts::ROW, is_row && size > 0);
        facts.set(Facts::MEMBER_ARRAY, margins.before > 0 && margins::is_plain(self.types, c));
        self.graph.mark(node, facts);
        let owners = margins::owners(self.types, self.body, whole);
        let record = self.types.record_id(element.c).filter(|_| !owners.is_empty());
        self.graph.extents.embeddings.extend(record.map(|record| (record, margins)));
        self.graph.extents.parts.push(Part {
            node,
            size,
            whole_size,
            margins,
            is_subscripted: false,
            owners,
        });
        self.graph.extents.arrays.insert((self.symbol, array), node);
        node
    }

    /// Whether `place` is the last member of a pointer's target, at any depth.
    fn ends_its_object(&self, place: ExprId) -> bool {
        match *self.body.kind(place) {
            ExprKind::Member(outer, index) => {
                let record =
                    self.types.record_id(self.body.exprs[outer].ty).map(|id| &self.types.records[id]);
                record.is_some_and(|record| record.is_union || index as usize + 1 == record.fields.len())
                    && self.ends_its_object(outer)
            }
            ref other => matches!(other, ExprKind::Deref(_)),
        }
    }
}
