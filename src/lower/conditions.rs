//! Truth values. `&&` and `||` whose right side needs statements become branches.

use super::Lowering;
use crate::ctypes::TypeId;
use crate::go::{self, Expr, StmtKind};
use crate::gotypes::Value;
use crate::ir::{BinaryOp, ExprId, ExprKind, LogicalOp, UnaryOp};
use crate::name;
use crate::pointers::Ty;

/// `left op right`. A test of a `char` against an ASCII range is the same without its sign.
fn character_range(mut left: Expr, op: go::BinaryOp, mut right: Expr) -> Expr {
    use go::BinaryOp::*;
    /// The operator, the subject, and the same without its sign.
    fn bound(test: &mut Expr) -> Option<(go::BinaryOp, &mut Expr, Expr)> {
        let Expr::Binary(op, subject, limit) = test else {
            return None;
        };
        let byte = match (&**subject, &**limit) {
            (Expr::Convert(go::Type::Named(ty), byte), Expr::Literal(_)) if *ty == name!("int8") => {
                (**byte).clone()
            }
            // The first test may have shown that it has none.
            (byte, Expr::Literal(text)) if text.len() == 3 && text.starts_with('\'') => byte.clone(),
            _ => return None,
        };
        Some((*op, &mut **subject, byte))
    }
    if let (Some((low, first, byte)), Some((high, second, same))) = (bound(&mut left), bound(&mut right))
        && matches!((low, op, high), (Ge | Gt, LogicalAnd, Le | Lt) | (Lt | Le, LogicalOr, Gt | Ge))
        && byte == same
        && !byte
            .any(&mut |part| matches!(part, Expr::Call(function, _) if **function != crate::libc!("CharAt")))
    {
        (*first, *second) = (byte, same);
    }
    left.binary(op, right)
}

impl Lowering<'_> {
    /// A Go `bool` that says whether `expr` is true or, with `negate`, false.
    pub fn condition(&mut self, expr: ExprId, negate: bool) -> Expr {
        self.truth(expr, negate).expr
    }

    pub(super) fn truth(&mut self, expr: ExprId, negate: bool) -> Value {
        let expr = self.peel_truth(expr);
        let value = match *self.body.kind(expr) {
            ExprKind::Unary(UnaryOp::Not, operand)
                if negate || !matches!(self.body.kind(operand), ExprKind::Logical(..)) =>
            {
                return self.truth(operand, !negate);
            }
            ExprKind::Unary(UnaryOp::Not, operand) => return self.negate(operand),
            ExprKind::Conditional(condition, then, otherwise) if self.constant(otherwise) == Some(0) => {
                return self.logical(LogicalOp::And, condition, then, negate);
            }
            ExprKind::Conditional(condition, then, otherwise) if self.constant(then) == Some(0) => {
                return self.connect(LogicalOp::And, (condition, !negate), otherwise, negate);
            }
            ExprKind::Conditional(condition, then, otherwise)
                if self.constant(then).is_some() && self.constant(otherwise).is_none() =>
            {
                return self.logical(LogicalOp::Or, condition, otherwise, negate);
            }
            ExprKind::Conditional(condition, then, otherwise)
                if self.constant(otherwise).is_some() && self.constant(then).is_none() =>
            {
                return self.connect(LogicalOp::Or, (condition, !negate), then, negate);
            }
            ExprKind::Conditional(condition, then, otherwise)
                if self.types.is_integer(self.c_type(expr)) && self.extremum(expr).is_none() =>
            {
                return self.chosen_truth(condition, [then, otherwise], negate);
            }
            ExprKind::Comma(left, right) => {
                self.discard(left);
                return self.truth(right, negate);
            }
            ExprKind::Logical(op, left, right) => return self.logical(op, left, right, negate),
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let is_float = self.go.is_arithmetic(self.c_type(left))
                    && self.types.int_range(self.c_type(left)).is_none();
                if !is_float {
                    return self.comparison(expr, if negate { op.opposite() } else { op }, left, right);
                }
                self.comparison(expr, op, left, right)
            }
            _ => {
                let op = if negate { BinaryOp::Eq } else { BinaryOp::Ne };
                if let Some(test) = self.context.rewriter.call_test(self, op, expr, None) {
                    return test;
                }
                let value = self.natural(expr);
                self.go.convert_to(value, TypeId::BOOL)
            }
        };
        if negate { self.go.not(value) } else { value }
    }

    /// Go jumps straight from where a `bool` is set to where it leads, which it cannot for a number.
    fn chosen_truth(&mut self, condition: ExprId, branches: [ExprId; 2], negate: bool) -> Value {
        match branches.map(|branch| self.constant(branch).map(|value| (value != 0) != negate)) {
            [Some(then), Some(otherwise)] if then != otherwise => return self.truth(condition, !then),
            _ => {}
        }
        let condition = self.condition(condition, false);
        let local = self.new_local(name!("holds"), Ty::plain(TypeId::BOOL));
        self.emit(StmtKind::Declare { local, value: None, typed: false });
        let [then, otherwise] = branches.map(|branch| {
            let (mut statements, test) = self.block(|this| this.condition(branch, negate));
            statements.push(StmtKind::assign(Expr::Local(local), test).into());
            statements
        });
        self.emit(StmtKind::branch(condition, then, otherwise));
        Value::plain(Expr::Local(local), TypeId::BOOL)
    }

    fn negate(&mut self, expr: ExprId) -> Value {
        let value = self.truth(expr, false);
        self.go.not(value)
    }

    /// Looks through conversions that keep zero zero and the rest not.
    fn peel_truth(&self, expr: ExprId) -> ExprId {
        let expr = self.peel(expr);
        match *self.body.kind(expr) {
            ExprKind::Convert(operand) if self.go.is_bool(self.c_type(expr)) => self.peel_truth(operand),
            _ => expr,
        }
    }

    fn logical(&mut self, op: LogicalOp, left: ExprId, right: ExprId, negate: bool) -> Value {
        self.connect(op, (left, negate), right, negate)
    }

    /// `left op right`, where the left side has a negation of its own.
    fn connect(
        &mut self,
        op: LogicalOp,
        (left, negate_left): (ExprId, bool),
        right: ExprId,
        negate: bool,
    ) -> Value {
        let is_and = (op == LogicalOp::And) != negate;
        let known_locals = self.locals.len();
        let first = self.truth(left, negate_left);
        if first.int() == Some(is_and.into()) || first.expr == crate::builtin!("false").negated_if(is_and) {
            return self.truth(right, negate);
        }
        let (mut statements, second) = self.block(|this| this.truth(right, negate));
        // As in `flag ? 1 : 0`. A macro's name stays.
        if statements.is_empty()
            && second.expr == if is_and { crate::builtin!("true") } else { crate::builtin!("false") }
        {
            return first;
        }
        if statements.is_empty() {
            let op = if is_and { go::BinaryOp::LogicalAnd } else { go::BinaryOp::LogicalOr };
            let is_char = |side| matches!(*self.body.kind(side), ExprKind::Binary(_, subject, _) if self.go.is_plain_char(self.c_type(self.peel(subject))));
            let joined = if is_char(left) && is_char(right) {
                character_range(first.expr, op, second.expr)
            } else {
                first.expr.binary(op, second.expr)
            };
            return Value::plain(joined, TypeId::BOOL);
        }
        // A link of a chain reuses the variable of the links before it.
        let outcome = match first.expr {
            Expr::Local(local)
                if local.index() >= known_locals
                    && self.locals[local].name == name!("ok")
                    && !self.variables.contains(&Some(local)) =>
            {
                first.expr
            }
            expr => self.spill(Value::plain(expr, TypeId::BOOL), name!("ok")).expr,
        };
        statements.push(StmtKind::assign(outcome.clone(), second.expr).into());
        self.emit(StmtKind::branch(outcome.clone().negated_if(!is_and), statements, Vec::new()));
        Value::plain(outcome, TypeId::BOOL)
    }

    /// The two sides of a condition that holds only if both do, where the second has statements.
    fn split_conjunction(&self, expr: ExprId, negate: bool) -> Option<(ExprId, ExprId, bool)> {
        let expr = self.peel_truth(expr);
        match *self.body.kind(expr) {
            ExprKind::Unary(UnaryOp::Not, operand) => self.split_conjunction(operand, !negate),
            ExprKind::Logical(op, left, right)
                if (op == LogicalOp::And) != negate && self.effects(expr).statements =>
            {
                Some((left, right, negate))
            }
            _ => None,
        }
    }

    /// Runs `then` if the condition holds or, with `negate`, fails.
    pub(super) fn guarded(&mut self, condition: ExprId, negate: bool, then: impl FnOnce(&mut Self)) {
        let mut parts = Vec::new();
        self.conjuncts(condition, negate, &mut parts);
        // Each part that needs statements opens another `if`.
        let mut levels: Vec<(Vec<go::Stmt>, Expr)> = Vec::new();
        for (part, negate) in parts {
            let (statements, test) = self.block(|this| this.condition(part, negate));
            match levels.pop_if(|_| statements.is_empty()) {
                Some((statements, earlier)) => {
                    levels.push((statements, earlier.binary(go::BinaryOp::LogicalAnd, test)))
                }
                None => levels.push((statements, test)),
            }
        }
        let (mut body, ()) = self.block(then);
        for (mut statements, test) in levels.into_iter().rev() {
            statements.push(StmtKind::branch(test, body, Vec::new()).into());
            body = statements;
        }
        self.out.append(&mut body);
    }

    /// Lists the parts of a conjunction, split only where a part needs statements.
    fn conjuncts(&self, expr: ExprId, negate: bool, parts: &mut Vec<(ExprId, bool)>) {
        match self.split_conjunction(expr, negate) {
            Some((left, right, negate)) => {
                self.conjuncts(left, negate, parts);
                self.conjuncts(right, negate, parts);
            }
            None => parts.push((expr, negate)),
        }
    }

    pub(super) fn leave_unless(&mut self, condition: ExprId, label: go::LabelId) {
        let mut parts = Vec::new();
        self.conjuncts(condition, false, &mut parts);
        self.leave_unless_all(&parts, label);
    }

    /// Runs `jump` if the condition holds, testing by itself each alternative that needs statements.
    pub(super) fn for_each_alternative(&mut self, condition: ExprId, jump: impl Fn(&mut Self)) {
        let mut parts = Vec::new();
        self.conjuncts(condition, true, &mut parts);
        for (part, negate) in parts {
            self.guarded(part, !negate, &jump);
        }
    }

    fn leave_unless_all(&mut self, parts: &[(ExprId, bool)], label: go::LabelId) {
        let leave = StmtKind::Break(Some(label));
        for &(part, negate) in parts {
            let fails = self.truth(part, !negate);
            match fails.int() {
                Some(0) => {}
                Some(_) => self.emit(leave.clone()),
                None => self.emit(StmtKind::branch(fails.expr, vec![leave.clone().into()], Vec::new())),
            }
        }
    }

    /// Returns the part of a loop's condition that fits in Go's header, and emits the rest.
    pub(super) fn loop_condition(&mut self, condition: ExprId, label: go::LabelId) -> Option<Expr> {
        let mut parts = Vec::new();
        self.conjuncts(condition, false, &mut parts);
        let (first, negate) = parts[0];
        let is_assignment = |kind: &ExprKind| {
            matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. } | ExprKind::Statements(..))
        };
        if self.effects(first).statements && self.body.contains(first, is_assignment) {
            self.leave_unless_all(&parts, label);
            return None;
        }
        let holds = self.truth(first, negate);
        let header = if self.out.is_empty() {
            (holds.int() != Some(1)).then_some(holds.expr)
        } else {
            self.emit(StmtKind::branch(
                holds.expr.negated(),
                vec![StmtKind::Break(Some(label)).into()],
                Vec::new(),
            ));
            None
        };
        self.leave_unless_all(&parts[1..], label);
        header
    }

    fn comparison(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Value {
        if self.types.is_pointer(self.c_type(left)) {
            return Value::plain(self.pointer_comparison(expr, op, left, right), TypeId::BOOL);
        }
        let rewriter = self.context.rewriter;
        if let Some(test) = rewriter
            .call_test(self, op, left, Some(right))
            .or_else(|| rewriter.call_test(self, op.mirrored(), right, Some(left)))
        {
            return test;
        }
        let (first, second) = self.operands_of(op, left, right, |this, operand| this.natural(operand));
        let (first, second) = self.in_common_type(first, second, self.c_type(left));
        self.go.compare(op, first, second)
    }

    fn pointer_comparison(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Expr {
        let common = Ty::pointer(self.ty(expr).slot);
        if common.slot == crate::pointers::Slot::NONE {
            let tested = if matches!(self.body.kind(right), ExprKind::Null) { left } else { right };
            let pointer = self.natural(tested);
            return self.go.null_test(pointer).negated_if(op == BinaryOp::Ne);
        }
        let (first, second) =
            self.operands_of(op, left, right, |this, operand| this.pointer(operand, common));
        match self.bases.shared.operands.contains(&expr) {
            true => self.go.compare_indexes(op, first, second),
            false => self.go.compare_pointers(op, first, second),
        }
    }
}
