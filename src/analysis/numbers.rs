//! The ranges of integers that are read, updated and tested.

use super::facts::{Fact, State};
use super::interval::Interval;
use super::walk::{Use, Walker};
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, ExprId, ExprKind, LogicalOp, UnaryOp};

impl Walker<'_> {
    pub fn literal(&self, expr: ExprId) -> Interval {
        let ty = self.types.int_range(self.body.exprs[expr].ty);
        let value = evaluate(self.types, self.body, expr).and_then(|value| value.as_int());
        value.map_or(Interval::ANY, Interval::exactly).converted(ty)
    }

    /// The value of an lvalue that has been evaluated.
    pub fn read(&mut self, place: ExprId) -> Interval {
        let all = Interval::of(self.types.int_range(self.body.exprs[place].ty));
        if self.is_pointer(place) {
            self.read_pointer(place);
        } else if all != Interval::ANY {
            return self
                .path(place)
                .and_then(|path| self.state.range(path)?.intersection(all))
                .unwrap_or(all);
        }
        all
    }

    /// The old and the new value.
    pub fn update(&mut self, op: BinaryOp, target: ExprId, value: ExprId) -> (Interval, Interval) {
        let operand = self.value(value);
        self.place(target, Use::Access);
        let (old, own) = (self.read(target), self.body.exprs[target].ty);
        if self.types.is_integer(own) {
            let proved = self.proved(target);
            self.proofs.exprs[target] = super::Known::number(old);
            self.prove(target, proved);
        }
        let common = self.types.int_range(if op.is_shift() {
            self.types.promoted(own)
        } else {
            self.body.exprs[value].ty
        });
        let new = old.converted(common).combined(op, operand, common).converted(self.types.int_range(own));
        let path = self.path(target);
        let steady = path.filter(|_| self.stays_put(target));
        self.store(steady, self.paths.written_by(target), value, new);
        (old, if path.is_some() { new } else { Interval::of(self.types.int_range(own)) })
    }

    /// Evaluates a condition, and returns the states in which it holds and fails.
    pub fn condition(&mut self, expr: ExprId) -> (State, State) {
        let outcomes = match *self.body.kind(expr) {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let (holds, fails) = crate::stack::deeper(|| self.condition(operand));
                (fails, holds)
            }
            ExprKind::Logical(op, left, right) => {
                let is_and = op == LogicalOp::And;
                let (holds, fails) = crate::stack::deeper(|| self.condition(left));
                let (goes_on, decided) = if is_and { (holds, fails) } else { (fails, holds) };
                self.state = goes_on;
                let (mut holds, mut fails) = crate::stack::deeper(|| self.condition(right));
                if is_and { &mut fails } else { &mut holds }.merge(decided);
                (holds, fails)
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() && !self.calls[expr] => {
                let (first, second) = (self.value(left), self.value(right));
                let sides = [(left, op, first, second), (right, mirrored(op), second, first)];
                let is_null = |side| matches!(self.body.kind(side), ExprKind::Null);
                let tests_null = is_null(left) || is_null(right);
                // What the right side writes may be what the left side has read.
                let is_steady = !self.body.contains(right, ExprKind::has_effect);
                let sides = &sides[..if is_steady && (tests_null || !self.is_pointer(left)) { 2 } else { 0 }];
                self.outcomes(sides)
            }
            _ => {
                let range = self.value(expr);
                return match range.constant() {
                    Some(0) => (State::unreachable(), std::mem::take(&mut self.state)),
                    Some(_) => (std::mem::take(&mut self.state), State::unreachable()),
                    None => self.outcomes(&[(expr, BinaryOp::Ne, range, Interval::exactly(0))]),
                };
            }
        };
        self.proofs.exprs[expr] = super::Known::number(Interval::TRUTH);
        outcomes
    }

    /// Each side is an expression, how it compares if the condition holds, its range and the other's.
    fn outcomes(&mut self, sides: &[(ExprId, BinaryOp, Interval, Interval)]) -> (State, State) {
        let before = self.state.clone();
        sides.iter().for_each(|&(side, op, own, other)| self.assume(side, op, own, other));
        let holds = std::mem::replace(&mut self.state, before);
        sides.iter().for_each(|&(side, op, own, other)| self.assume(side, op.opposite(), own, other));
        (holds, std::mem::take(&mut self.state))
    }

    fn assume(&mut self, mut side: ExprId, op: BinaryOp, own: Interval, other: Interval) {
        let all_of = |expr: ExprId| Interval::of(self.types.int_range(self.body.exprs[expr].ty));
        let Some(mut range) = own.satisfying(op, other) else { return };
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
                let known = self.state.range(path).and_then(|known| known.intersection(range));
                self.learn(Fact::Range(path, known.unwrap_or(range)))
            }
            _ => {}
        }
    }
}

/// The comparison with its operands exchanged.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Gt,
        BinaryOp::Le => BinaryOp::Ge,
        BinaryOp::Gt => BinaryOp::Lt,
        BinaryOp::Ge => BinaryOp::Le,
        same => same,
    }
}
