//! Finds the counts such as `bytes / sizeof(T)`, where `sizeof` makes negative bytes unsigned.
//!
//! The count is then huge and positive. Only C's product with the element's size wraps back to the bytes.
//! Any dividend of 64 bits counts as negative unless it is proved natural.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::BodyProofs;
use super::signs::{Bounds, UNNATURAL};
use super::stores::{self, Location, Scope, Source, Store};
use crate::ir::{BinaryOp, ExprId, ExprKind, Program, SymbolId};
use crate::stack::deeper;

/// Bit `k` says that a number of 64 bits may be a negative one, divided as unsigned by `2^k`.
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
        // A half is the middle of a range, unless the elements have two bytes.
        let wrapping = match size.trailing_zeros() {
            0 | 32 => return false,
            1 => 1 << 1,
            bits => (2 << bits) - (1 << 2),
        };
        divisors(scope, bounds, count, read) & wrapping != 0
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
        ExprKind::Convert(operand) | ExprKind::Unary(_, operand) => of(operand),
        ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
            let is_signed = if op.is_shift() {
                range.signed
            } else {
                scope.range(right).is_none_or(|common| common.signed)
            };
            let (first, second) = (scope.constant(left), scope.constant(right));
            match op {
                BinaryOp::Add | BinaryOp::Sub => of(left) | of(right),
                BinaryOp::Mul => {
                    scaled(of(left), second.map(i128::trailing_zeros))
                        | scaled(of(right), first.map(i128::trailing_zeros))
                }
                BinaryOp::Shl => scaled(of(left), second.map(|bits| bits as u32)),
                BinaryOp::Div | BinaryOp::Shr => {
                    // An odd constant, such as `SIZE_MAX`, is a limit and no number of bytes.
                    let may_be_negative = !is_signed
                        && first.is_none_or(|bytes| bytes % 2 == 0)
                        && bounds.of(scope, left) == UNNATURAL;
                    let dividend = of(left) | if may_be_negative { UNDIVIDED } else { 0 };
                    divided(dividend, op, second) & !UNDIVIDED
                }
                BinaryOp::And | BinaryOp::Or | BinaryOp::Xor if first.or(second).is_some() => {
                    of(left) | of(right)
                }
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

fn divided(dividend: Divisors, op: BinaryOp, by: Option<i128>) -> Divisors {
    match by {
        // All that lie at or above the least.
        None => dividend | dividend.wrapping_neg(),
        Some(bits) if op == BinaryOp::Shr => dividend.unbounded_shl(bits as u32),
        Some(divisor) if divisor.count_ones() == 1 => dividend.unbounded_shl(divisor.trailing_zeros()),
        // Nothing else divides 2^64, so no product gives the bytes back.
        Some(_) => 0,
    }
}

/// A product with a multiple of `2^bits` may count the same elements, or smaller ones.
fn scaled(quotient: Divisors, bits: Option<u32>) -> Divisors {
    let smaller = match bits {
        Some(bits) => quotient.unbounded_shr(bits),
        None => Divisors::MAX.unbounded_shr(quotient.leading_zeros()),
    };
    (quotient | smaller) & !UNDIVIDED
}
