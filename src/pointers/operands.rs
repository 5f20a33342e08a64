//! Gives each expression its slot, and records what it does with its pointer operands.

use super::collect::Collector;
use super::distances::Relation;
use super::facts::{Facts, Reason};
use super::{Slot, Ty};
use crate::analysis::Proved;
use crate::ctypes::{TypeId, Types};
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, UnaryOp};

/// The `p` in `(uintptr_t)p & 7`, where `p` is a parameter that points to bytes. The address does not
/// have to be a lasting one, as long as its object is aligned as in C.
pub fn alignment_test(types: &Types, body: &Body, expr: ExprId) -> Option<ExprId> {
    let ExprKind::Binary(op, mut address, mask) = *body.kind(expr) else {
        return None;
    };
    while let ExprKind::Convert(operand) = *body.kind(address)
        && !types.is_pointer(body.exprs[address].ty)
    {
        address = operand;
    }
    let is_param = matches!(body.kind(address), ExprKind::Local(local) if body.params.contains(local));
    let target = types.pointee(body.exprs[address].ty).filter(|_| is_param && !op.is_comparison())?;
    let mask = crate::ir::constant::evaluate(types, body, mask)?.as_int()?;
    let is_test = matches!((op, mask), (BinaryOp::And, 1 | 3 | 7) | (BinaryOp::Rem, 2 | 4 | 8));
    (is_test && types.int_range(target).is_some_and(|range| range.bits == 8)).then_some(address)
}

impl Collector<'_, '_> {
    pub fn test(&mut self, condition: ExprId) {
        let ty = self.value(condition);
        self.note_number_seen(condition);
        self.graph.flow(ty, Ty::plain(TypeId::BOOL));
    }

    pub fn discard(&mut self, expr: ExprId) {
        match *self.body.kind(expr) {
            ExprKind::Call(callee, ref args) => self.slots.exprs[expr] = self.call(expr, callee, args, false),
            _ => _ = self.value(expr),
        }
    }

    /// Like `value`, for a pointer that is followed or stepped, so that even null needs a node.
    pub fn pointer(&mut self, expr: ExprId) -> Ty {
        let mut ty = self.value(expr);
        if ty.slot == Slot::NONE {
            ty = self.graph.fresh(ty.c);
            self.graph.demote(ty.slot, Facts::WORD, Reason::FromInteger);
            self.slots.exprs[expr] = ty.slot;
        }
        ty
    }

    pub fn value(&mut self, expr: ExprId) -> Ty {
        let slot = self.slot_of(expr);
        self.slots.exprs[expr] = slot;
        let c = self.body.exprs[expr].ty;
        if self.is_unchecked
            && self.types.pointee(c).is_some_and(|target| self.types.size_of(target).is_some())
        {
            self.graph.loc = self.body.exprs[expr].loc;
            self.graph.demote(slot, Facts::RAW | Facts::STORED, Reason::Unchecked);
        }
        Ty { c, slot }
    }

    pub fn fresh_for(&mut self, expr: ExprId) -> Ty {
        self.graph.loc = self.body.exprs[expr].loc;
        let ty = self.graph.fresh(self.body.exprs[expr].ty);
        if self.types.is_pointer(ty.c) {
            self.graph.mark(ty.slot, Facts::TEMPORARY);
        }
        ty
    }

    fn slot_of(&mut self, expr: ExprId) -> Slot {
        let c = self.body.exprs[expr].ty;
        match *self.body.kind(expr) {
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_)
            | ExprKind::CompoundLiteral(..)
            | ExprKind::ComplexPart(..) => {
                return self.place(expr).ty.slot;
            }
            ExprKind::AddressOf(operand) => return self.address(operand),
            ExprKind::Decay(array) => return self.decay(array),
            ExprKind::Aggregate(_) => {
                let ty = self.fresh_for(expr);
                self.store(expr, ty);
                return ty.slot;
            }
            ExprKind::Convert(operand) if self.types.is_void(c) => self.discard(operand),
            ExprKind::Convert(operand)
                if self.types.is_pointer(c)
                    && let Some(slot) = self.ascend(expr, operand).or_else(|| self.carved_tail(expr)) =>
            {
                return slot;
            }
            ExprKind::Convert(operand) => {
                let from = self.value(operand);
                let both_pointers = self.types.is_pointer(c) && self.types.is_pointer(from.c);
                if both_pointers
                    && (from.slot == Slot::NONE || self.program.bare(c) == self.program.bare(from.c))
                {
                    return from.slot;
                }
                if self.types.is_pointer(from.c) && !both_pointers {
                    self.note_number_seen(operand);
                    if self.observe(expr, from) {
                        return Slot::NONE;
                    }
                }
                let to = self.fresh_for(expr);
                self.graph.flow(from, to);
                if self.types.is_pointer(c) && !both_pointers {
                    let is_large = self.proofs.may_be_address(self.symbol, operand);
                    self.graph.mark(to.slot, if is_large { Facts::NUMBER } else { Facts::SMALL_NUMBER });
                }
                return to.slot;
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.test(operand),
            ExprKind::Logical(_, left, right) => {
                self.test(left);
                self.test(right);
            }
            ExprKind::Binary(op, left, right) if self.types.is_pointer(self.body.exprs[left].ty) => {
                let equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
                let is_null = |operand| matches!(self.body.kind(operand), ExprKind::Null);
                if equality && (is_null(left) || is_null(right)) {
                    self.test(left);
                    self.test(right);
                } else {
                    return self.meet(
                        left,
                        right,
                        if equality { Relation::Equality } else { Relation::Order },
                    );
                }
            }
            ExprKind::Difference(left, right) => {
                let is_apart = self.proved(expr).contains(Proved::APART);
                return self.meet(
                    left,
                    right,
                    if is_apart { Relation::DifferenceOfBlocks } else { Relation::Difference },
                );
            }
            ExprKind::Offset(op, base, amount) => {
                let pointer = self.pointer(base);
                return self.offset(expr, pointer, op, amount);
            }
            ExprKind::Assign(target, value) => {
                let (place, target) = (target, self.written(target));
                self.store(value, target);
                self.note_unit_written(place, Some(value));
                self.note_elements_assigned(expr, place, value);
                if let ExprKind::Offset(_, base, amount) = *self.body.kind(value)
                    && self.body.same_value(self.types, place, base)
                {
                    self.note_stride(target, amount);
                }
                return target.slot;
            }
            ExprKind::Update { op, target, value, .. } => {
                let (place, target) = (target, self.written(target));
                self.note_unit_written(place, None);
                if self.types.is_pointer(target.c) {
                    self.step(expr, target, op, value);
                } else {
                    self.value(value);
                }
                return target.slot;
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.test(condition);
                if self.types.is_void(c) {
                    self.discard(then);
                    self.discard(otherwise);
                    return Slot::NONE;
                }
                let result = self.fresh_for(expr);
                self.store(then, result);
                self.store(otherwise, result);
                return result.slot;
            }
            ExprKind::Comma(left, right) => {
                self.discard(left);
                return self.value(right).slot;
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                return value.map_or(Slot::NONE, |value| self.value(value).slot);
            }
            ExprKind::Call(callee, ref args) => return self.call(expr, callee, args, true),
            ExprKind::Intrinsic(intrinsic, ref args) => {
                return self.intrinsic(expr, intrinsic, args);
            }
            ExprKind::LabelAddress(_) => {
                let label = self.fresh_for(expr).slot;
                self.graph.demote(label, Facts::WORD, Reason::FromInteger);
                return label;
            }
            ExprKind::Binary(..) if let Some(pointer) = alignment_test(self.types, self.body, expr) => {
                let pointer = self.value(pointer);
                self.graph.mark(pointer.slot, Facts::BYTES | Facts::ALIGNMENT_TESTED);
            }
            ExprKind::Named(..) => {}
            ref other => other.for_each_operand(|operand| _ = self.value(operand)),
        }
        Slot::NONE
    }

    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        crate::ir::constant::evaluate(self.types, self.body, expr)?.as_int()
    }

    /// The same pointer, at a place where it cannot be null.
    pub fn known_non_null(&mut self, pointer: Ty) -> Ty {
        if !pointer.slot.is_node() {
            return pointer;
        }
        let slot = self.derive(pointer);
        self.graph.mark(slot, Facts::NON_NULL);
        Ty { slot, ..pointer }
    }

    /// A new node that `pointer` flows to.
    pub fn derive(&mut self, pointer: Ty) -> Slot {
        let result = self.graph.pointer_to(self.graph.target(pointer));
        self.graph.flow(pointer, Ty::pointer(result));
        self.graph.mark(result, Facts::TEMPORARY);
        result
    }
}
