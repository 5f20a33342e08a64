//! Finds the integers that are natural: never negative, nor a `size_t` that stands for a negative number.
//!
//! A slice can only be indexed by those. Each variable, member and result gets an upper bound from all the
//! values that it is given, and an unsigned sum or product is natural if its bound shows that it cannot
//! wrap. A signed one that overflows is no index, until it is divided: see `overflows`. With `-fwrapv`
//! it needs the same bound as an unsigned one.
//!
//! A counter would have no bound, but it takes years to count to 2^63. So a small step adds nothing to a
//! bound of 2^56 or more, and such a bound may be out by a factor of two.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::BodyProofs;
use super::stores::{self, Location, Scope, Source, Store};
use crate::analysis::layouts::{Exposure, Exposures};
use crate::ctypes::IntRange;
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, Linkage, Program, Role, SymbolId, called};
use crate::stack::deeper;

/// The most that a natural number can be, or `UNNATURAL`.
pub type Bound = u64;
pub const UNNATURAL: Bound = u64::MAX;

const COUNTER: Bound = (1 << 56) - 1;
const MAX_COUNTER_STEP: Bound = 256;
/// Leaves room for the factor of two.
const MAX_RESULT: Bound = 1 << 62;

/// A holder's bound is rounded up to one of these numbers of bits, so that it settles soon.
const WIDTHS: [u32; 9] = [0, 8, 16, 31, 32, 56, 59, 62, 63];

pub struct Bounds {
    stored: FxHashMap<Location, Bound>,
    pub(super) exposures: Exposures,
}

impl Bounds {
    pub(super) fn solve(
        program: &Program,
        bodies: &IndexVec<SymbolId, BodyProofs>,
        stores: &[Store],
        exposures: Exposures,
    ) -> Bounds {
        let mut bounds = Bounds { stored: FxHashMap::default(), exposures };
        bounds.stored = stores::solve(stores, |store, old: Bound, read| {
            let range = bounds.range_if_seen(program, store.to).filter(|_| old != UNNATURAL);
            let Some(range) = range else { return old };
            let mut read = |from| bounds.range_if_seen(program, from).map_or(UNNATURAL, |_| read(from));
            let given = match store.from {
                Source::Value(symbol, value) => Scope::of(program, bodies, symbol)
                    .map_or(UNNATURAL, |scope| scope.stored_bound(value, range, &mut read)),
                Source::Location(_) => converted(UNNATURAL, range),
            };
            let rounded = WIDTHS.iter().map(|bits| (1 << bits) - 1).find(|&rounded| rounded >= given);
            old.max(rounded.map_or(UNNATURAL, |rounded| rounded.min(greatest(range))))
        });
        bounds
    }

    pub(super) fn of(&self, scope: Scope, expr: ExprId) -> Bound {
        scope.bound(expr, &mut |from| match self.range_if_seen(scope.program, from) {
            Some(_) => self.stored.get(&from).copied().unwrap_or(0),
            None => UNNATURAL,
        })
    }

    /// The type of an integer holder, unless Go code or a store of another type can give it a value.
    fn range_if_seen(&self, program: &Program, location: Location) -> Option<IntRange> {
        let is_open = |id: SymbolId| {
            program.main == Some(id)
                || program.has_go_callers && program.symbols[id].linkage == Linkage::External
        };
        let range = program.types.int_range(location?.plain_type(program)?)?;
        let is_set_unseen = match location? {
            Holder::Member(record, _) => {
                program.has_go_callers || self.exposures[record].0 != Exposure::Sealed
            }
            Holder::Symbol(id) => !program.is_function(id) && is_open(id),
            Holder::Local(function, local) => {
                is_open(function) && program.body(function).is_some_and(|body| body.params.contains(&local))
            }
        };
        (!is_set_unseen && range.bits <= 64).then_some(range)
    }
}

/// The greatest natural number of a type.
fn greatest(range: IntRange) -> Bound {
    (1 << (range.bits - u32::from(range.signed)).min(63)) - 1
}

fn converted(bound: Bound, to: IntRange) -> Bound {
    match bound {
        _ if to.bits > 64 => UNNATURAL,
        _ if bound <= greatest(to) => bound,
        _ if !to.signed && to.bits < 64 => greatest(to),
        _ => UNNATURAL,
    }
}

impl Scope<'_> {
    /// `read` gives the bound of a location.
    fn bound(&self, expr: ExprId, read: &mut dyn FnMut(Location) -> Bound) -> Bound {
        let Some(range) = self.range(expr).filter(|range| range.bits <= 64) else { return UNNATURAL };
        let known = self.proofs.known(expr).bound();
        if known <= MAX_COUNTER_STEP {
            return known;
        }
        let derived = deeper(|| match *self.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Named(..) | ExprKind::Enumerator(..) => {
                self.constant(expr).and_then(|value| value.try_into().ok()).unwrap_or(UNNATURAL)
            }
            ExprKind::Convert(operand) => self.converted_bound(operand, range, read),
            ExprKind::Binary(op, left, right) => self.result_bound(op, left, right, range, read),
            ExprKind::Conditional(_, then, otherwise) => {
                self.bound(then, read).max(self.bound(otherwise, read))
            }
            ExprKind::Comma(_, value) => self.bound(value, read),
            _ => read(self.holder(expr)),
        });
        // The walk may know a limit, as after `i < n`, where only the stores show the sign.
        let max = self.proofs.known(expr).max;
        let has_limit = derived != UNNATURAL && range.signed && (0..i32::MAX).contains(&max);
        let limit = if has_limit { max as Bound } else { UNNATURAL };
        known.min(converted(derived, range)).min(limit)
    }

    fn converted_bound(&self, value: ExprId, to: IntRange, read: &mut dyn FnMut(Location) -> Bound) -> Bound {
        // A text whose length an `int` cannot hold has nothing at that negative index.
        let is_length = matches!(*self.body.kind(value), ExprKind::Call(callee, _)
            if called(self.program, self.body, callee).and_then(|id| self.program.mapping(id)?.role) == Some(Role::Length));
        let bound = self.bound(value, read);
        converted(if is_length && to.bits >= 32 { bound.min(greatest(to)) } else { bound }, to)
    }

    fn stored_bound(&self, value: ExprId, to: IntRange, read: &mut dyn FnMut(Location) -> Bound) -> Bound {
        let ExprKind::Update { op, target, value: operand, .. } = *self.body.kind(value) else {
            return self.converted_bound(value, to, read);
        };
        let (types, own) = (&self.program.types, self.body.exprs[target].ty);
        let common = if op.is_shift() { types.int_range(types.promoted(own)) } else { self.range(operand) };
        let (Some(common), Some(own)) = (common, self.range(target)) else { return converted(UNNATURAL, to) };
        let new = converted(converted(self.result_bound(op, target, operand, common, read), common), own);
        // What is stored elsewhere may be the old value.
        converted(new.max(read(self.holder(target))), to)
    }

    /// Of `left op right`, computed in the type `range`.
    fn result_bound(
        &self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        range: IntRange,
        read: &mut dyn FnMut(Location) -> Bound,
    ) -> Bound {
        let (first, second) = (converted(self.bound(left, read), range), self.bound(right, read));
        let (smaller, larger) = (first.min(second), first.max(second));
        let grown = match op {
            _ if op.is_comparison() => return 1,
            BinaryOp::Sub => {
                let (first_known, second_known) = (self.proofs.known(left), self.proofs.known(right));
                let is_smaller = second_known.min >= 0
                    && second_known.max < i32::MAX
                    && first_known.min >= second_known.max;
                return if is_smaller { first } else { UNNATURAL };
            }
            BinaryOp::Rem if !range.signed => return smaller,
            BinaryOp::Rem | BinaryOp::Shr | BinaryOp::Div
                if range.signed && self.proofs.wrapped.contains(&left) =>
            {
                return UNNATURAL;
            }
            BinaryOp::Rem | BinaryOp::Shr => return first,
            BinaryOp::And => return smaller,
            _ if larger == UNNATURAL => return UNNATURAL,
            BinaryOp::Div => return first,
            BinaryOp::Or | BinaryOp::Xor => return (larger + 1).next_power_of_two() - 1,
            BinaryOp::Add if smaller <= MAX_COUNTER_STEP && larger >= COUNTER => larger,
            BinaryOp::Add => first + second,
            BinaryOp::Shl => first.saturating_mul(2u64.saturating_pow(second.min(64) as u32)),
            _ => first.saturating_mul(second),
        };
        match grown {
            _ if grown <= greatest(range).min(MAX_RESULT) => grown,
            _ if range.signed && op != BinaryOp::Shl && !self.program.signed_wraps => greatest(range),
            _ => UNNATURAL,
        }
    }
}
