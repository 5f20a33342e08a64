//! Shows that a growth never asks for 0 bytes, for which `realloc` gives null.
//!
//! No part of a size is negative, since the vector is refused if `Found::may_fail`.

use super::statements::Function;
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, IntStyle, Role, Stmt, StmtKind};
use crate::stack::deeper;

/// A capacity that is not 0, with its lvalue unless a declaration has set it.
type Known = (Holder, Option<ExprId>);

#[derive(Clone)]
struct Sizes<'a> {
    function: Function<'a>,
    known: Vec<Known>,
}

pub fn are_positive(function: Function, growth: &[Stmt]) -> bool {
    Sizes { function, known: Vec::new() }.run(growth)
}

impl Sizes<'_> {
    fn run(&mut self, stmts: &[Stmt]) -> bool {
        let function = self.function;
        stmts.iter().all(|stmt| match &stmt.kind {
            StmtKind::If(condition, then, otherwise) if function.is_size(*condition) => {
                let (mut first, mut second) = (self.given(*condition, true), self.given(*condition, false));
                let holds = deeper(|| first.run(then) && second.run(otherwise));
                first.known.retain(|&known| second.knows(known));
                *self = first;
                holds
            }
            _ => {
                let Some((holder, place, Some(value))) = function.store(stmt) else { return true };
                if let Some(args) = function.heap_arguments(value, Role::Reallocate) {
                    return args[1..].iter().all(|&size| self.is_positive(size));
                }
                let is_positive =
                    self.is_positive(if let StmtKind::Expr(store) = stmt.kind { store } else { value });
                self.known.retain(|known| known.0 != holder);
                self.known.extend(is_positive.then_some((holder, place)));
                true
            }
        })
    }

    fn knows(&self, (holder, place): Known) -> bool {
        let is_same =
            |own: Option<ExprId>| own.zip(place).is_none_or(|(a, b)| self.function.are_siblings(a, b));
        self.known.iter().any(|&(known, own)| known == holder && is_same(own))
    }

    fn given(&self, condition: ExprId, truth: bool) -> Self {
        let (function, mut sizes) = (self.function, self.clone());
        let (tested, is_for_zero) = match *function.body.kind(condition) {
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne | BinaryOp::Gt), tested, zero)
                if function.constant(zero) == Some(0) =>
            {
                (tested, op == BinaryOp::Eq)
            }
            _ => function.null_test(condition),
        };
        let holder = function.holder(tested).filter(|_| truth != is_for_zero);
        sizes.known.extend(holder.map(|holder| (holder, Some(tested))));
        sizes
    }

    fn is_positive(&self, expr: ExprId) -> bool {
        let (function, expr) = (self.function, self.function.unconverted(expr));
        let positive = |expr| deeper(|| self.is_positive(expr));
        // A larger factor could wrap a capacity to 0 long before memory runs out.
        let is_factor = |expr| {
            matches!(function.body.kind(expr), ExprKind::Int(_, IntStyle::SizeOf(_)))
                || matches!(function.constant(expr), Some(1..=4))
        };
        match *function.body.kind(expr) {
            _ if let Some(value) = function.constant(expr) => value > 0,
            _ if let Some(holder) = function.holder(expr) => self.knows((holder, Some(expr))),
            ExprKind::Assign(_, value) => positive(value),
            ExprKind::Conditional(condition, then, otherwise) => deeper(|| {
                self.given(condition, true).is_positive(then)
                    && self.given(condition, false).is_positive(otherwise)
            }),
            ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
                let (left_is, right_is) = (positive(left), positive(right));
                match op {
                    BinaryOp::Mul => left_is && right_is && (is_factor(left) || is_factor(right)),
                    BinaryOp::Shl => left_is && matches!(function.constant(right), Some(1 | 2)),
                    BinaryOp::Add => left_is || right_is,
                    _ => false,
                }
            }
            _ => false,
        }
    }
}
