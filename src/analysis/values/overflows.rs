//! Finds the signed integers that may have wrapped round, as a hash or a random generator's state does.
//!
//! Such a number is huge, and so indexes nothing. But its remainder or quotient may be small and negative.

use index_vec::IndexVec;

use super::BodyProofs;
use super::interval::SMALL_STEP;
use super::stores::{self, Location, Scope, Source, Store};
use crate::ir::{BinaryOp, ExprId, ExprKind, Program, SymbolId};

/// Marks the first operand of each `%`, `/` and `>>` that may be one.
pub(super) fn mark_dividends(
    program: &Program,
    bodies: &mut IndexVec<SymbolId, BodyProofs>,
    stores: &[Store],
) {
    let stored = stores::solve(stores, |store, old: bool, read| {
        old || match store.from {
            Source::Value(symbol, value) => {
                Scope::of(program, bodies, symbol).is_some_and(|scope| may_wrap(scope, value, read))
            }
            Source::Location(from) => read(from),
        }
    });
    for id in program.symbols.indices() {
        let Some(scope) = Scope::of(program, bodies, id).filter(|scope| !scope.proofs.exprs.is_empty())
        else {
            continue;
        };
        let dividends = scope.body.exprs.iter().filter_map(|expr| match expr.kind {
            ExprKind::Binary(op, left, _) | ExprKind::Update { op, target: left, .. } => {
                matches!(op, BinaryOp::Rem | BinaryOp::Div | BinaryOp::Shr).then_some(left)
            }
            _ => None,
        });
        let wrapped =
            dividends.filter(|&dividend| may_wrap(scope, dividend, &mut |from| stored.contains_key(&from)));
        bodies[id].wrapped = wrapped.collect();
    }
}

fn may_wrap(scope: Scope, expr: ExprId, read: &mut dyn FnMut(Location) -> bool) -> bool {
    let is_bounded = |expr, limit: i128| {
        let known = scope.proofs.known(expr);
        -limit < known.min.into() && i128::from(known.max) < limit
    };
    if !scope.range(expr).is_some_and(|range| range.signed) || is_bounded(expr, i32::MAX.into()) {
        return false;
    }
    let mut of = |operand| crate::stack::deeper(|| may_wrap(scope, operand, read));
    match *scope.body.kind(expr) {
        ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
            match op {
                BinaryOp::Mul => true,
                BinaryOp::Add if !is_bounded(left, SMALL_STEP) && !is_bounded(right, SMALL_STEP) => true,
                _ => of(left) || of(right),
            }
        }
        ExprKind::Conditional(_, then, otherwise) => of(then) || of(otherwise),
        ExprKind::Convert(value)
        | ExprKind::Unary(_, value)
        | ExprKind::Comma(_, value)
        | ExprKind::Statements(_, Some(value)) => of(value),
        _ => read(scope.holder(expr)),
    }
}
