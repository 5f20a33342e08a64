//! Lvalues: what they hold, whose memory they are, and what taking their address means.

use super::collect::Collector;
use super::facts::{Facts, Reason};
use super::graph::Link;
use super::{Slot, Ty};
use crate::ast::c::Body;
use crate::ast::c::{BinaryOp, ExprId, ExprKind, LocalId, SymbolId};
use crate::ctypes::constant::evaluate;
use crate::ctypes::{ArrayLength, TypeKind};
use crate::link::Program;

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

/// The `m` of `m[0]`, where that is a two-dimensional array or a pointer to rows. A slice of its first row reaches on
/// through the others.
pub fn rows_from(program: &Program, body: &Body, row: ExprId) -> Option<ExprId> {
    let ExprKind::Index(rows, index) = *body.kind(row) else {
        return None;
    };
    let is_variable =
        matches!(body.kind(rows), ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::Member(..));
    let ty = body.exprs[rows].ty;
    let is_whole = is_variable
        && program.types.is_array(ty)
        && !program.is_open_array(ty)
        && program.types.size_of(ty) > Some(0);
    let is_whole =
        is_whole || program.types.is_pointer(ty) && program.types.size_of(body.exprs[row].ty) > Some(0);
    (is_whole && evaluate(&program.types, body, index)?.is_zero()).then_some(rows)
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
                at(self.open_part(at(self.symbols[id], Owner::Symbol(id), false)), Owner::Nobody, false)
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
                    at(self.open_part(member), Owner::Nobody, false)
                } else {
                    if matches!(self.types.kind(c), TypeKind::Array(_, ArrayLength::Fixed(0))) {
                        self.open_part(member);
                    }
                    member
                }
            }
            ExprKind::ComplexPart(_, whole) => at(Slot::NONE, self.place(whole).owner, false),
            ExprKind::Deref(pointer) => {
                let pointer = self.pointer(pointer);
                at(
                    if is_open { pointer.slot } else { self.graph.target(pointer).slot },
                    Owner::Pointer(pointer.slot),
                    true,
                )
            }
            ExprKind::Index(base, index) => match self.indexed_pointer(base) {
                Some(pointer) if is_open => {
                    at(self.offset(pointer, BinaryOp::Add, index), Owner::Nobody, false)
                }
                Some(pointer) => {
                    self.index(pointer, index);
                    at(self.graph.target(pointer).slot, Owner::Pointer(pointer.slot), false)
                }
                None => {
                    let array = self.place(base);
                    self.value(index);
                    at(array.ty.slot, array.owner, false)
                }
            },
            _ => at(self.value(expr).slot, Owner::Nobody, false),
        };
        self.slots.exprs[expr] = place.ty.slot;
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
    fn open_part(&mut self, array: Place) -> Slot {
        let element = self.types.element(array.ty.c).unwrap_or(array.ty.c);
        let node = self.interior(array, array.ty.with(element));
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

    /// A new pointer to `target`, which lies in `place`.
    fn interior(&mut self, place: Place, target: Ty) -> Slot {
        let node = self.graph.pointer_to(target);
        self.graph.mark(node, Facts::BYTES);
        self.graph.mark_stored(target);
        let (home, whole) = match place.owner {
            Owner::Nobody | Owner::Pointer(Slot::FOREIGN) => return node,
            Owner::Pointer(pointer) => {
                self.graph.links.push((
                    pointer,
                    node,
                    if place.last { Link::Trailing } else { Link::Interior },
                ));
                return node;
            }
            Owner::Local(id) => {
                (&mut self.slots.homes[id], Ty { c: self.body.locals[id].ty, slot: self.slots.locals[id] })
            }
            Owner::Symbol(id) => {
                (&mut self.symbol_homes[id], Ty { c: self.program.symbols[id].ty, slot: self.symbols[id] })
            }
        };
        if *home == Slot::NONE {
            *home = self.graph.pointer_to(whole);
        }
        self.graph.links.push((*home, node, Link::Interior));
        node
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
                let element = self.offset(pointer, BinaryOp::Add, index);
                if self.is_row(base) && rows_from(self.program, self.body, base).is_none() {
                    self.graph.mark(element, Facts::ROW);
                }
                element
            }
            ref kind => {
                let is_part = matches!(kind, ExprKind::Member(..) | ExprKind::ComplexPart(..));
                let place = self.place(operand);
                let node = self.interior(place, place.ty);
                if is_part {
                    self.graph.mark(node, Facts::PART);
                }
                if self.is_in_constant_address(operand) {
                    self.graph.demote(node, Facts::WORD, Reason::FromInteger);
                }
                node
            }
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

    /// Whether `array` is one row of a larger array, which C programs walk out of.
    fn is_row(&self, array: ExprId) -> bool {
        let c = self.body.exprs[array].ty;
        self.types.is_array(c)
            && !self.program.is_open_array(c)
            && matches!(self.body.kind(array), ExprKind::Index(..) | ExprKind::Deref(_))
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
            self.graph.mark(literal, facts);
            return literal;
        }
        let reaches_on = rows_from(self.program, self.body, array).is_some();
        let node = self.interior(Place { last: place.last || reaches_on, ..place }, element);
        let is_first_row = self.is_row(array)
            && match *self.body.kind(array) {
                ExprKind::Index(_, index) => self.constant(index) == Some(0),
                ExprKind::Deref(rows) => matches!(self.body.kind(rows), ExprKind::Decay(_)),
                _ => false,
            };
        let is_stub = matches!(self.body.kind(array), ExprKind::Member(..))
            && matches!(self.types.kind(c), TypeKind::Array(_, ArrayLength::Fixed(0 | 1)));
        let is_in_union = matches!(*self.body.kind(array), ExprKind::Member(outer, _)
            if self.types.record_id(self.body.exprs[outer].ty).is_some_and(|id| self.types.records[id].is_union));
        if is_first_row && !reaches_on || is_stub || is_in_union {
            self.graph.mark(node, Facts::PART);
        }
        node
    }
}
