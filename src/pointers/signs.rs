//! Proves that an index is not negative, which a slice needs and a cursor does not.
//!
//! A local counts as natural while every value that it is given is. Signed overflow is undefined
//! in C, so sums and products of natural numbers are natural.

use index_vec::IndexVec;

use crate::ast::c::{BinaryOp, Body, ExprId, ExprKind, LocalId, Node, StmtKind};
use crate::ctypes::Types;
use crate::ctypes::constant::evaluate;

pub struct Signs<'a> {
    types: &'a Types,
    body: &'a Body,
    natural: IndexVec<LocalId, bool>,
}

impl<'a> Signs<'a> {
    pub fn new(types: &'a Types, body: &'a Body) -> Signs<'a> {
        let mut natural: IndexVec<LocalId, bool> = body.locals.iter().map(|_| true).collect();
        body.params.iter().for_each(|&param| natural[param] = false);
        let local = |expr| match *body.kind(expr) {
            ExprKind::Local(local) => Some(local),
            _ => None,
        };
        let mut stores = Vec::new();
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) => {
                if let StmtKind::Declare(target, Some(value)) = stmt.kind {
                    stores.push((target, value));
                }
            }
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, value) => stores.extend(local(target).map(|l| (l, value))),
                ExprKind::Update { op, target, value, .. } => match local(target) {
                    Some(l)
                        if matches!(op, BinaryOp::Sub | BinaryOp::Shl)
                            || types.int_range(body.exprs[value].ty)
                                != types.int_range(body.locals[l].ty)
                                && op != BinaryOp::Shr
                            || types.size_of(body.locals[l].ty) < Some(4) =>
                    {
                        natural[l] = false
                    }
                    Some(l) => stores.push((l, value)),
                    None => {}
                },
                ExprKind::AddressOf(operand) => local(operand).into_iter().for_each(|l| natural[l] = false),
                _ => {}
            },
        });
        stores.retain(|&(local, _)| types.int_range(body.locals[local].ty).is_some_and(|r| r.signed));

        let mut signs = Signs { types, body, natural };
        // Long chains of copies are rare, so a few rounds settle it or the proof is given up.
        for _ in 0..8 {
            let mut changed = false;
            for &(local, value) in &stores {
                if signs.natural[local] && !signs.is_natural(value) {
                    signs.natural[local] = false;
                    changed = true;
                }
            }
            if !changed {
                return signs;
            }
        }
        signs.natural.raw.fill(false);
        signs
    }

    pub fn is_natural(&self, expr: ExprId) -> bool {
        let Some(range) = self.types.int_range(self.body.exprs[expr].ty) else {
            return false;
        };
        if !range.signed && range.bits < 64 {
            return true;
        }
        match *self.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Named(..) | ExprKind::Enumerator(..) => {
                let value = evaluate(self.types, self.body, expr).and_then(|value| value.as_int());
                value.is_some_and(|value| (0..=i64::MAX.into()).contains(&value))
            }
            ExprKind::Local(local) => !range.signed || self.natural[local],
            ExprKind::Convert(operand) => {
                let from = self.types.int_range(self.body.exprs[operand].ty);
                let fits =
                    from.is_some_and(|from| from.bits < range.bits || from.signed && from.bits == range.bits);
                (fits || range.bits == 64 && !range.signed) && self.is_natural(operand)
            }
            ExprKind::Binary(op, left, right) => match op {
                BinaryOp::Sub | BinaryOp::Shl => false,
                BinaryOp::And => self.is_natural(right) || self.is_natural(left),
                BinaryOp::Rem | BinaryOp::Shr => self.is_natural(left),
                _ => op.is_comparison() || self.is_natural(right) && self.is_natural(left),
            },
            ExprKind::Update { op: BinaryOp::Add, target, value, .. } => {
                self.is_natural(target) && self.is_natural(value)
            }
            ExprKind::Conditional(_, then, otherwise) => self.is_natural(then) && self.is_natural(otherwise),
            ExprKind::Logical(..) => true,
            // A `size_t` that wraps on purpose does so in the expression that uses it.
            ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_)
            | ExprKind::Symbol(_)
            | ExprKind::Call(..) => !range.signed,
            _ => false,
        }
    }
}
