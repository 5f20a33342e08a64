//! Lvalues: what they hold, and whose memory they are.

use super::collect::Collector;
use super::facts::{Facts, Reason};
use super::graph::Link;
use super::margins::outermost_array;
use super::{Slot, Ty};
use crate::analysis::Proved;
use crate::ctypes::{ArrayLength, Qualifiers, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, SymbolId};

#[derive(Clone, Copy)]
pub enum Owner {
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
    pub owner: Owner,
    /// Nothing follows it in its owner's declared type.
    pub last: bool,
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
            ExprKind::Member(..) if let Some(tail) = self.member_tail(expr) => at(tail, Owner::Nobody, false),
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
                let member = at(self.graph.member(outer.ty, index as usize).slot, outer.owner, last);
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
    pub fn indexed_pointer(&mut self, base: ExprId) -> Option<Ty> {
        let c = self.body.exprs[base].ty;
        if self.types.is_pointer(c) {
            Some(self.pointer(base))
        } else {
            self.is_open(base).then(|| Ty::pointer(self.place(base).ty.slot))
        }
    }

    /// A raw pointer to an array that reaches past its owner's type.
    pub fn open_part(&mut self, array: Place, expr: ExprId) -> Slot {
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
    pub fn interior(&mut self, place: Place, target: Ty, expr: ExprId) -> Slot {
        let node = self.graph.pointer_to(target);
        let object = match place.owner {
            Owner::Local(id) if self.types.is_array(self.body.locals[id].ty) => Facts::TO_LOCAL_ARRAY,
            Owner::Local(_) if matches!(self.body.kind(expr), ExprKind::Local(_)) => Facts::TO_LOCAL_SCALAR,
            Owner::Local(_) => Facts::TO_LOCAL_ARRAY,
            _ => Facts::TO_OTHER_OBJECT,
        };
        let is_whole = matches!(
            self.body.kind(expr),
            ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::CompoundLiteral(..)
        );
        self.graph.mark(node, Facts::BYTES | if is_whole { object } else { object | Facts::INTERIOR });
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
                let proved = self.proved(self.body.root(self.types, expr));
                if !proved.contains(Proved::EXISTS) {
                    self.graph.mark(node, Facts::UNPROVED_OWNER);
                }
                if !proved.contains(Proved::NON_NULL) {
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
}
