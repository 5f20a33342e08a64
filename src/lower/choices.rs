//! The value of `c ? a : b`, and the forms of it that are Go's `min` and `max`.

use super::Lowering;
use super::assignments::Sink;
use crate::go::Expr;
use crate::gotypes::Value;
use crate::ir::{BinaryOp, ExprId, ExprKind, Stmt, StmtKind as C};
use crate::pointers::{Home, Ty};
use crate::{builtin, name};

impl Lowering<'_> {
    /// The Go builtin and operands of `a < b ? a : b` and its kin, on integers.
    pub(super) fn extremum(&self, expr: ExprId) -> Option<(Expr, ExprId, ExprId)> {
        let ExprKind::Conditional(condition, then, otherwise) = *self.body.kind(expr) else {
            return None;
        };
        self.picked_by(condition, then, otherwise)
    }

    /// The Go builtin, the variable and the bound of `if (a < x) x = a;` and its kin.
    pub(super) fn clamp(&self, condition: ExprId, then: &[Stmt]) -> Option<(Expr, ExprId, ExprId)> {
        let [Stmt { kind: C::Expr(assignment), notes: None, .. }] = *then else { return None };
        let ExprKind::Assign(target, bound) = *self.body.kind(assignment) else { return None };
        let is_private =
            matches!(*self.body.kind(target), ExprKind::Local(x) if self.home(x) == Home::Private);
        // The bound may not fit a type that only holds what the variable gets.
        let keeps_type = matches!(*self.body.kind(target), ExprKind::Local(x) if self.go.preserves(self.c_type(target), self.local_type(x).c));
        let (function, ..) = self.picked_by(condition, bound, target).filter(|_| is_private && keeps_type)?;
        Some((function, target, bound))
    }

    fn picked_by(
        &self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> Option<(Expr, ExprId, ExprId)> {
        let ExprKind::Binary(op, left, right) = *self.body.kind(condition) else {
            return None;
        };
        let c = self.c_type(then);
        let is_plain = self.is_modular(c) && self.program.bare(c) == self.program.bare(self.c_type(left));
        let is_less = matches!(op, BinaryOp::Lt | BinaryOp::Le);
        if !is_plain
            || !self.effects(condition).is_pure()
            || !(is_less || matches!(op, BinaryOp::Gt | BinaryOp::Ge))
        {
            return None;
        }
        let picks_left = self.body.same_value(self.types, left, then)
            && self.body.same_value(self.types, right, otherwise);
        let picks_right = self.body.same_value(self.types, left, otherwise)
            && self.body.same_value(self.types, right, then);
        (picks_left || picks_right)
            .then(|| (if picks_left == is_less { builtin!("min") } else { builtin!("max") }, left, right))
    }

    pub(super) fn conditional(&mut self, expr: ExprId, ty: Ty) -> Value {
        if let Some((function, left, right)) = self.extremum(expr) {
            // Each operand is evaluated, and not only where it is the one that is picked.
            let ty = if self.go.preserves(self.c_type(expr), ty.c) { ty } else { self.ty(expr) };
            let (left, right) = (self.value_as(left, ty), self.value_as(right, ty));
            return Value::new(function.call([left.expr, right.expr]), ty);
        }
        if self.types.is_void(ty.c) {
            self.discard(expr);
            return self.go.zero(ty);
        }
        if let ExprKind::Conditional(condition, then, otherwise) = *self.body.kind(expr)
            && let (Some(first @ (0 | 1)), Some(second @ (0 | 1))) =
                (self.literal(self.peel(then)), self.literal(self.peel(otherwise)))
            && first != second
        {
            return self.truth(condition, first == 0);
        }
        let place = self.temporary(name!("choice"), ty);
        self.branch_into(expr, &Sink::Place(place.clone()));
        self.load(place)
    }
}
