//! The ranges of integers that are read, updated and tested.

use super::facts::{Fact, State};
use super::interval::{Estimate, Interval};
use super::walk::Walker;
use crate::ctypes::IntRange;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, ExprId, ExprKind};

impl Walker<'_> {
    pub fn literal(&self, expr: ExprId) -> Interval {
        let ty = self.types.int_range(self.body.exprs[expr].ty);
        let value = evaluate(self.types, self.body, expr).and_then(|value| value.as_int());
        value.map_or(Interval::ANY, Interval::exactly).converted(ty)
    }

    /// The value of an lvalue that has been evaluated.
    pub fn read(&mut self, place: ExprId) -> Estimate {
        let all = Interval::of(self.types.int_range(self.body.exprs[place].ty));
        if self.is_pointer(place) {
            self.read_pointer(place);
        } else if all != Interval::ANY {
            return self
                .path(place)
                .and_then(|path| self.state.range(path)?.intersection(all.into()))
                .unwrap_or(all.into());
        }
        all.into()
    }

    /// The result of the operation or update `expr`.
    pub fn combine(
        &mut self,
        expr: ExprId,
        left: Estimate,
        op: BinaryOp,
        right: Estimate,
        ty: Option<IntRange>,
    ) -> Estimate {
        let exact = left.sure.exact(op, right.sure).filter(|&exact| Interval::of(ty).contains(exact));
        if exact.is_some() {
            self.prove(expr, super::Proved::FITS);
        }
        let sure = exact.map_or_else(|| left.sure.wrapping(op, right.sure, ty), |exact| exact.converted(ty));
        Estimate {
            usual: if self.program.signed_wraps { sure } else { left.usual.combined(op, right.usual, ty) },
            sure,
        }
    }

    /// The old and the new value.
    pub fn update(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
    ) -> (Estimate, Estimate) {
        let (operand, old, own) = (self.ranges[value], self.ranges[target], self.body.exprs[target].ty);
        let common = self.types.int_range(if op.is_shift() {
            self.types.promoted(own)
        } else {
            self.body.exprs[value].ty
        });
        let new = self
            .combine(expr, old.converted(common), op, operand, common)
            .converted(self.types.int_range(own));
        let path = self.path(target);
        let steady = path.filter(|_| self.stays_put(target));
        self.store(steady, self.paths.written_by(target), value, new);
        (old, if path.is_some() { new } else { Interval::of(self.types.int_range(own)).into() })
    }

    /// Control goes on only where `condition`, which has just been evaluated, has this truth.
    pub fn assume_truth(&mut self, condition: ExprId, truth: bool) {
        let (range, holding) =
            (self.ranges[condition], |op: BinaryOp| if truth { op } else { op.opposite() });
        match *self.body.kind(condition) {
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let is_null = |side| matches!(self.body.kind(side), ExprKind::Null);
                let is_literal = is_null(right) || matches!(self.body.kind(right), ExprKind::Int(..));
                // What one side writes may be what the other has read.
                let is_steady = is_literal
                    || !self.graph.has_call(condition) && !self.body.contains(right, ExprKind::has_effect);
                if is_steady && (is_null(left) || is_null(right) || !self.is_pointer(left)) {
                    let (first, second) = (self.ranges[left], self.ranges[right]);
                    self.assume(left, holding(op), first, second);
                    self.assume(right, holding(op.mirrored()), second, first);
                }
            }
            _ => match range.usual.constant() {
                Some(value) if (value != 0) != truth => self.state = State::unreachable(),
                Some(_) => {}
                None => self.assume(condition, holding(BinaryOp::Ne), range, Interval::exactly(0).into()),
            },
        }
    }

    /// `side`, which lies in `own`, compares so with a value in `other`.
    fn assume(&mut self, mut side: ExprId, op: BinaryOp, own: Estimate, other: Estimate) {
        let all_of = |expr: ExprId| Interval::of(self.types.int_range(self.body.exprs[expr].ty));
        let Some(mut range) = own.usual.satisfying(op, other.usual) else { return };
        let mut sure = own.sure.satisfying(op, other.sure).unwrap_or(Interval::ANY);
        let is_pointer = self.is_pointer(side);
        if !is_pointer && all_of(side) == Interval::ANY {
            return;
        }
        loop {
            match *self.body.kind(side) {
                ExprKind::Convert(operand) if is_pointer && self.is_pointer(operand) => side = operand,
                // A negative number becomes a huge unsigned one, so a small one was itself before.
                ExprKind::Convert(operand)
                    if !is_pointer
                        && all_of(operand) != Interval::ANY
                        && self.types.size_of(self.body.exprs[operand].ty)
                            <= self.types.size_of(self.body.exprs[side].ty)
                        && self.types.int_range(self.body.exprs[side].ty).is_some_and(|ty| ty.bits > 1)
                        && (all_of(side).contains(all_of(operand))
                            || range.min >= 0 && range.max <= all_of(operand).max) =>
                {
                    let Some(narrower) = range.intersection(all_of(operand)) else { return };
                    let is_same = all_of(side).contains(all_of(operand))
                        || sure.min >= 0 && sure.max <= all_of(operand).max;
                    sure = sure.intersection(all_of(operand)).filter(|_| is_same).unwrap_or(Interval::ANY);
                    (side, range) = (operand, narrower);
                }
                ExprKind::Assign(target, _) | ExprKind::Update { target, yields_old: false, .. }
                    if matches!(self.body.kind(target), ExprKind::Local(_)) =>
                {
                    side = target
                }
                _ => break,
            }
        }
        match self.path(side) {
            Some(path) if is_pointer && op == BinaryOp::Ne => self.learn(Fact::NonNull(path)),
            Some(path) if !is_pointer => {
                let range = Estimate { usual: range, sure };
                let known = self.state.range(path).and_then(|known| known.intersection(range));
                self.learn(Fact::Range(path, known.unwrap_or(range)))
            }
            _ => {}
        }
    }
}
