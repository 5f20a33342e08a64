//! Finds the counts such as `bytes / sizeof(T)`, where `sizeof` makes negative bytes unsigned.
//!
//! The count is then huge and positive. Only C's product with the element's size wraps back to the bytes.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::BodyProofs;
use super::signs::{Bounds, UNNATURAL};
use super::stores::{self, Location, Scope, Source, Store};
use crate::ast::c::{BinaryOp, ExprId, ExprKind, SymbolId, UnaryOp};
use crate::link::Program;
use crate::stack::deeper;

/// Bit `k` says that a number of 64 bits may be a negative one, divided as unsigned by a multiple of `2^k`.
type Divisors = u64;
const UNDIVIDED: Divisors = 1;

pub struct Quotients {
    stored: FxHashMap<Location, Divisors>,
}

impl Quotients {
    pub(super) fn solve(
        program: &Program,
        bodies: &IndexVec<SymbolId, BodyProofs>,
        stores: &[Store],
        bounds: &Bounds,
    ) -> Quotients {
        let stored = stores::solve(stores, |store, old: Divisors, read| match store.from {
            Source::Value(symbol, value) => {
                old | Scope::of(program, bodies, symbol)
                    .map_or(0, |scope| divisors(scope, bounds, value, read))
            }
            Source::Location(from) => old | read(from),
        });
        Quotients { stored }
    }

    /// Whether `count` may be such a quotient for elements of `size` bytes.
    pub(super) fn may_wrap_back(&self, scope: Scope, bounds: &Bounds, count: ExprId, size: u32) -> bool {
        let read = &mut |from| self.stored.get(&from).copied().unwrap_or(0);
        size > 0 && divisors(scope, bounds, count, read) & !UNDIVIDED & 1 << size.trailing_zeros() != 0
    }
}

fn divisors(
    scope: Scope,
    bounds: &Bounds,
    expr: ExprId,
    read: &mut dyn FnMut(Location) -> Divisors,
) -> Divisors {
    let known = scope.proofs.known(expr);
    let Some(range) = scope.range(expr).filter(|range| range.bits == 64 && known.max == i32::MAX) else {
        return 0;
    };
    let mut of = |operand| deeper(|| divisors(scope, bounds, operand, read));
    match *scope.body.kind(expr) {
        ExprKind::Convert(operand) => {
            let loses_sign = !range.signed
                && scope.range(operand).is_some_and(|from| from.signed)
                && bounds.of(scope, operand) == UNNATURAL;
            of(operand) | if loses_sign { UNDIVIDED } else { 0 }
        }
        ExprKind::Unary(UnaryOp::Negate, operand) => of(operand) | if range.signed { 0 } else { UNDIVIDED },
        ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
            let divisor = || scope.constant(right).filter(|&divisor| divisor > 0 && !range.signed);
            match op {
                BinaryOp::Sub if !range.signed && bounds.of(scope, expr) == UNNATURAL => {
                    of(left) | of(right) | UNDIVIDED
                }
                BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul => of(left) | of(right),
                BinaryOp::Div => {
                    divisor().map_or(0, |divisor| (of(left) & UNDIVIDED) << divisor.trailing_zeros())
                }
                BinaryOp::Shr => divisor().map_or(0, |bits| (of(left) & UNDIVIDED) << bits.min(63)),
                _ => 0,
            }
        }
        ExprKind::Conditional(_, then, otherwise) => of(then) | of(otherwise),
        ExprKind::Comma(_, value) | ExprKind::Named(_, value) | ExprKind::Statements(_, Some(value)) => {
            of(value)
        }
        ExprKind::Int(..) | ExprKind::Enumerator(..) | ExprKind::Difference(..) => 0,
        _ => read(scope.holder(expr)),
    }
}
