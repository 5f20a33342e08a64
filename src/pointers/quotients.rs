//! Counts such as `bytes / sizeof(T)`, where `sizeof` makes negative bytes unsigned.
//!
//! The count is then huge and positive. Only C's product with the element's size wraps back to the bytes.

use super::collect::Collector;
use crate::ast::c::{BinaryOp, ExprId, ExprKind, Node, Stmt, StmtKind};
use crate::stack::deeper;

impl Collector<'_, '_> {
    /// Notes the locals that are given such a count.
    pub fn find_wrapped_quotients(&mut self) {
        let body = self.body;
        body.walk(&mut |node| {
            let (local, value) = match node {
                Node::Stmt(&Stmt { kind: StmtKind::Declare(local, Some(value)), .. }) => (local, value),
                Node::Expr(expr)
                    if let ExprKind::Assign(target, value) = *body.kind(expr)
                        && let ExprKind::Local(local) = *body.kind(target) =>
                {
                    (local, value)
                }
                _ => return,
            };
            if let Some(divisor) = self.wrapped_divisor(value) {
                self.wrapped_divisors.insert(local, divisor);
            }
        });
    }

    /// The divisor, if `amount` is such a count or a sum with one.
    pub fn wrapped_divisor(&self, amount: ExprId) -> Option<u32> {
        let range = |expr: ExprId| self.types.int_range(self.body.exprs[expr].ty);
        let own = range(amount).filter(|range| range.bits == 64)?;
        match *self.body.kind(amount) {
            ExprKind::Local(local) => self.wrapped_divisors.get(&local).copied(),
            ExprKind::Convert(inner) | ExprKind::Named(_, inner) => deeper(|| self.wrapped_divisor(inner)),
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, left, right) => {
                deeper(|| self.wrapped_divisor(right).or_else(|| self.wrapped_divisor(left)))
            }
            ExprKind::Binary(BinaryOp::Div, bytes, divisor) if !own.signed => {
                let ExprKind::Convert(bytes) = *self.body.kind(bytes) else { return None };
                let may_be_negative = range(bytes)?.signed && !self.proofs.is_natural(self.symbol, bytes);
                self.constant(divisor)?.try_into().ok().filter(|&divisor| divisor > 1 && may_be_negative)
            }
            _ => None,
        }
    }
}
