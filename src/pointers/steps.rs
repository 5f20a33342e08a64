//! Subscripts and sums, and what each needs of its pointer.
//!
//! A slice can stand for a pointer that only ever goes forward from inside its object. One that may
//! go back, or may come into its object from before it, needs a cursor.

use super::collect::Collector;
use super::extents::UNBOUNDED;
use super::facts::{Facts, Reason};
use super::{Slot, Ty};
use crate::analysis::Proved;
use crate::ir::{BinaryOp, ExprId, ExprKind};

/// A lower bound beyond this comes from the index's type, and says nothing of its use.
const MODERATE: i32 = (1 << 15) - 256;

impl Collector<'_, '_> {
    /// `whole` is `pointer[index]`.
    pub fn index(&mut self, whole: ExprId, pointer: Ty, index: ExprId) {
        self.movement(whole, pointer, BinaryOp::Add, index);
        let bytes = self.distance(whole, pointer, index).saturating_add(self.element_size(pointer));
        let is_certain = self.constant(index).is_some();
        self.graph.extents.need(pointer.slot, bytes, is_certain);
    }

    /// `whole` is `pointer op amount`, or the element at that address.
    pub fn offset(&mut self, whole: ExprId, pointer: Ty, op: BinaryOp, amount: ExprId) -> Slot {
        self.graph.extents.note_sum(pointer.slot);
        let sum = self.movement(whole, pointer, op, amount);
        let result = self.derive(pointer);
        self.graph.mark(result, if self.stays_in_struct(whole) { sum - Facts::MAY_LEAVE } else { sum });
        if op == BinaryOp::Add {
            let bytes = self.distance(whole, pointer, amount);
            self.graph.extents.shift(result, bytes, self.constant(amount).is_some());
        } else if !self.proofs.is_natural(self.symbol, amount) {
            self.graph.extents.shift(result, UNBOUNDED, false);
        }
        result
    }

    /// Whether `sum` starts from an array that other members follow, so that its end is no object's.
    fn stays_in_struct(&self, sum: ExprId) -> bool {
        let (ExprKind::Offset(BinaryOp::Add, base, _) | ExprKind::Index(base, _)) = *self.body.kind(sum)
        else {
            return false;
        };
        let array = match *self.body.kind(crate::ir::uncast(self.types, self.body, base)) {
            ExprKind::Decay(array) => array,
            _ if self.types.is_array(self.body.exprs[base].ty) => base,
            _ => return false,
        };
        let ExprKind::Member(outer, index) = *self.body.kind(array) else { return false };
        let record = self.types.record_id(self.body.exprs[outer].ty).map(|id| &self.types.records[id]);
        let size = self.types.size_of(self.body.exprs[array].ty).filter(|&size| size > 1);
        record.zip(size).is_some_and(|(record, size)| {
            !record.is_union
                && record.fields.get(index as usize + 1).is_some_and(|next| next.offset < record.size)
                && size < record.size
        })
    }

    /// `whole` is `pointer op= amount`.
    pub fn step(&mut self, whole: ExprId, pointer: Ty, op: BinaryOp, amount: ExprId) {
        let sum = self.movement(whole, pointer, op, amount);
        self.note_stride(pointer, amount);
        // A longer stride is cheaper on a cursor, which is often an index in the end.
        let is_increment =
            op == BinaryOp::Add && self.constant(amount) == Some(1) && !self.has_open_stride(whole);
        self.graph
            .mark(pointer.slot, if is_increment { sum } else { sum | Facts::NEEDS_BASE | Facts::OFFSET });
        if op == BinaryOp::Add || !self.proofs.is_natural(self.symbol, amount) {
            self.graph.extents.need(pointer.slot, UNBOUNDED, false);
        }
    }

    /// `pointer` may be moved by any multiple of `amount`.
    pub fn note_stride(&mut self, pointer: Ty, amount: ExprId) {
        let most = self.proofs.natural_bound(self.symbol, amount);
        let count = self.constant(amount).map(|count| (count as i64).unsigned_abs()).or(most);
        let bytes =
            count.and_then(|count| u32::try_from(count).ok()?.checked_mul(self.element_size(pointer)));
        self.graph.extents.need_stride(pointer.slot, bytes.unwrap_or(UNBOUNDED));
    }

    /// In `p[i * n + 1]`, either factor may be the stride, unless one is a constant.
    fn note_scaled_terms(&mut self, pointer: Ty, amount: ExprId) {
        let mut terms = vec![amount];
        while let Some(term) = terms.pop() {
            match *self.body.kind(term) {
                ExprKind::Convert(operand) => terms.push(operand),
                ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, left, right) => terms.extend([left, right]),
                ExprKind::Binary(BinaryOp::Mul, left, right) => {
                    match (self.constant(left), self.constant(right)) {
                        (Some(_), Some(_)) => {}
                        (Some(_), None) => self.note_stride(pointer, left),
                        (None, Some(_)) => self.note_stride(pointer, right),
                        (None, None) => {
                            [left, right].into_iter().for_each(|side| self.note_stride(pointer, side))
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Marks the needs of `pointer`, and returns the properties of the sum.
    fn movement(&mut self, whole: ExprId, pointer: Ty, op: BinaryOp, amount: ExprId) -> Facts {
        self.value(amount);
        self.note_scaled_terms(pointer, amount);
        let target = self.graph.target(pointer).c;
        self.graph.loc = self.body.exprs[amount].loc;
        if self.types.signature(target).is_some() {
            self.graph.demote(pointer.slot, Facts::WORD, Reason::Cast);
        } else if self.types.is_void(target) && pointer.slot.is_node() {
            self.graph.generics.untyped_steps.push((pointer.slot, amount));
        }
        if self.types.size_of(target) == Some(0) {
            self.graph.demote(pointer.slot, Facts::RAW, Reason::Sizeless);
        }
        if self.proofs.may_wrap_back(self.symbol, amount, self.element_size(pointer)) {
            self.graph.demote(pointer.slot, Facts::RAW, Reason::Distance);
        }
        if self.constant(amount) == Some(0) {
            self.graph.mark(pointer.slot, Facts::INDEXED);
            return Facts::empty();
        }
        let (proved, is_natural) = (self.proved(whole), self.proofs.is_natural(self.symbol, amount));
        let (goes_forward, goes_back) = match op {
            BinaryOp::Add => (self.proofs.max(self.symbol, amount).is_none_or(|max| max > 0), !is_natural),
            _ => (!is_natural, true),
        };
        let is_negative_at_times =
            self.proofs.min(self.symbol, amount).is_some_and(|min| (-MODERATE..0).contains(&min))
                || self.constant(amount).is_some_and(|amount| (amount as i64) < 0);
        let constant = self.constant(amount).map(|amount| amount as i64);
        let back =
            constant.map_or(0, |amount| if op == BinaryOp::Sub { amount } else { amount.saturating_neg() });
        if let Ok(back @ 1..) = u32::try_from(back) {
            self.graph.extents.need_before(pointer.slot, back.saturating_mul(self.element_size(pointer)));
        }
        let mut needs = Facts::INDEXED;
        needs.set(Facts::BACKSTEP, goes_back);
        needs.set(Facts::STEPS_BACK, op == BinaryOp::Sub || is_negative_at_times);
        needs.set(Facts::LEAPS, goes_forward && !proved.contains(Proved::FROM_INSIDE));
        self.graph.mark(pointer.slot, needs);

        let mut sum = Facts::OFFSET | Facts::SUM;
        sum.set(Facts::MAY_LEAVE, !proved.contains(Proved::EXISTS));
        sum.set(Facts::NEEDS_BASE, op == BinaryOp::Sub);
        sum.set(Facts::BEFORE, goes_back && !proved.intersects(Proved::EXISTS | Proved::WITHIN));
        sum.set(Facts::UNPROVED_SUM, !proved.contains(Proved::NON_NULL));
        sum
    }

    fn element_size(&self, pointer: Ty) -> u32 {
        let size = self.types.size_of(self.graph.target(pointer).c).unwrap_or(1);
        size.try_into().unwrap_or(UNBOUNDED)
    }

    /// Whether a step is a row of variable length.
    fn has_open_stride(&self, whole: ExprId) -> bool {
        let ty = self.body.exprs[whole].ty;
        self.program.is_open_array(ty)
            || self.types.pointee(ty).is_some_and(|ty| self.program.is_open_array(ty))
    }

    /// The most bytes that `amount` elements can be.
    fn distance(&self, whole: ExprId, pointer: Ty, amount: ExprId) -> u32 {
        match self.proofs.max(self.symbol, amount) {
            Some(max) if !self.has_open_stride(whole) => {
                (max.max(0) as u32).saturating_mul(self.element_size(pointer))
            }
            _ if self.constant(amount).is_some_and(|amount| (amount as i64) <= 0) => 0,
            _ => UNBOUNDED,
        }
    }
}
