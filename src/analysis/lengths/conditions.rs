//! Splits a state by a condition.

use super::Run;
use super::polynomial::Polynomial;
use super::state::{State, Value};
use crate::ir::{BinaryOp, ExprId, ExprKind, LogicalOp, UnaryOp};

/// The states in which a condition holds and fails.
pub type Outcomes = [Option<State>; 2];

impl Run<'_> {
    pub fn test(&mut self, condition: ExprId, state: Option<State>) -> Outcomes {
        let Some(mut state) = state else { return [None, None] };
        match *self.body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let tested_loop = self.tested_loop.take();
                let [holds, fails] = crate::stack::deeper(|| self.test(operand, Some(state)));
                self.tested_loop = tested_loop;
                [fails, holds]
            }
            ExprKind::Logical(op, left, right) => {
                // The sides of `||` do not hold in every round of a loop.
                let (goes_on, tested_loop) = (usize::from(op == LogicalOp::Or), self.tested_loop);
                self.tested_loop = tested_loop.filter(|_| op == LogicalOp::And);
                let mut first = crate::stack::deeper(|| self.test(left, Some(state)));
                let mut second = self.test(right, first[goes_on].take());
                second[1 - goes_on] = self.meet(first[1 - goes_on].take(), second[1 - goes_on].take());
                self.tested_loop = tested_loop;
                second
            }
            ExprKind::Convert(operand)
                if *self.program.types.kind(self.body.exprs[condition].ty)
                    == crate::ctypes::TypeKind::Bool =>
            {
                self.test(operand, Some(state))
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                self.compare(op, left, Some(right), state)
            }
            _ => {
                if let Some(constant) = self.constant(condition) {
                    return if constant == 0 { [None, Some(state)] } else { [Some(state), None] };
                }
                self.steps += 1;
                state.certainty = state.certainty.take().filter(|_| self.steps < super::MAX_STEPS);
                self.compare(BinaryOp::Ne, condition, None, state)
            }
        }
    }

    /// Without `right`, `left` is compared with zero.
    fn compare(&mut self, op: BinaryOp, left: ExprId, right: Option<ExprId>, mut state: State) -> Outcomes {
        // In `while (n--)`, only the test shows that the step does not wrap.
        let (tested, update) = match *self.body.kind(left) {
            ExprKind::Update { target, yields_old: true, value, .. }
                if matches!(self.body.kind(target), ExprKind::Local(_))
                    && self.constant(value).is_some()
                    && right.is_none_or(|right| self.constant(right).is_some()) =>
            {
                (target, Some(left))
            }
            _ => (left, None),
        };
        let a = self.value(tested, &mut state);
        let b = right.map_or(Value::Number(Polynomial::default()), |right| self.value(right, &mut state));
        let is_null_test = right.is_none_or(|right| matches!(self.body.kind(right), ExprKind::Null));
        let mut outcomes = [op, op.opposite()].map(|op| match (&a, &b) {
            (&Value::Pointer(param, _), _) if is_null_test => {
                Some(self.null_tested(op, param, state.clone()))
            }
            (Value::Number(x) | Value::Pointer(_, x), Value::Number(y) | Value::Pointer(_, y))
                if a.is_like(&b) =>
            {
                self.assume(op, &y.minus(x), state.clone())
            }
            // Any other pointer may be null too.
            (_, &Value::Pointer(param, _)) | (&Value::Pointer(param, _), _) => {
                self.findings[param].is_optional = true;
                Some(State { certainty: None, ..state.clone() })
            }
            _ => Some(State { certainty: None, ..state.clone() }),
        });
        if let (Value::Number(read), Some(0)) = (&a, b.amount().and_then(Polynomial::as_constant))
            && let Some(&param) = read.unknowns().next().and_then(|unknown| self.loads.get(&unknown))
            && read.terms().count() == 1
            && matches!(op, BinaryOp::Eq | BinaryOp::Ne)
        {
            outcomes[usize::from(op == BinaryOp::Eq)]
                .iter_mut()
                .for_each(|state| state.not_ended.push(param));
        }
        if let Some(update) = update {
            outcomes.iter_mut().flatten().for_each(|state| _ = self.value(update, state));
        }
        outcomes
    }

    fn null_tested(&mut self, op: BinaryOp, param: usize, mut state: State) -> State {
        self.findings[param].is_optional |= !self.is_guard;
        match (&mut state.certainty, op) {
            (Some(certainty), BinaryOp::Ne) => certainty.given.push(param),
            _ => state.certainty = None,
        }
        state
    }

    /// `gap` is the right operand less the left.
    fn assume(&mut self, op: BinaryOp, gap: &Polynomial, mut state: State) -> Option<State> {
        let negated = gap.scaled(-1);
        let facts = match op {
            BinaryOp::Lt => vec![gap.shifted(-1)],
            BinaryOp::Le => vec![gap.clone()],
            BinaryOp::Gt => vec![negated.shifted(-1)],
            BinaryOp::Ge => vec![negated],
            BinaryOp::Eq => vec![gap.clone(), negated],
            _ if gap.as_constant() == Some(0) => return None,
            _ => {
                let natural = [gap, &negated]
                    .into_iter()
                    .find(|side| state.facts.proves(side) || self.counts_down(side, &state));
                state.certainty = state.certainty.filter(|_| natural.is_some());
                natural.map(|side| side.shifted(-1)).into_iter().collect()
            }
        };
        for fact in facts {
            if fact.as_constant().is_some_and(|constant| constant < 0) {
                return None;
            }
            // A negative count that does more than end the call has a meaning which no slice has.
            let is_negative =
                |param| fact.plus(&Polynomial::unknown(param)).as_constant().is_some_and(|rest| rest < 0);
            if !self.is_guard
                && self.tested_loop.is_none()
                && self.trials == 0
                && (0..self.first_local()).any(is_negative)
            {
                self.findings.iter_mut().for_each(|found| found.is_optional = true);
            }
            state.facts.add(&fact);
            state.certainty.iter_mut().for_each(|certainty| certainty.conditions.push(fact.reduced()));
        }
        Some(state)
    }

    /// Whether `gap` starts natural and comes to zero exactly, where the tested loop ends.
    fn counts_down(&mut self, gap: &Polynomial, state: &State) -> bool {
        let Some((round, (slope, first))) =
            self.tested_loop.and_then(|round| Some((round, gap.linear_in(round)?)))
        else {
            return false;
        };
        let step = slope.as_constant().filter(|&slope| slope < 0);
        step.is_some_and(|step| first.divided(step).is_some())
            && first.precedes(round)
            && self.proves(&state.facts, &first)
    }
}
