//! The range of each integer, from what the walk knows at that point and from all that is stored where it is read.
//!
//! Nothing here takes a sum or a product not to wrap, with two exceptions for counters:
//!
//! - One of 64 bits, which starts small or at a length, takes years to get to 2^57.
//! - A signed one of 32 bits, which starts small and moves by small constants, does not overflow (C11 6.5p5).

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::interval::Interval;
use super::stores::{self, Location, Scope, Source, Store};
use super::{BodyProofs, Proved};
use crate::analysis::layouts::{Exposure, Exposures};
use crate::ctypes::IntRange;
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, LocalId, Program, Role, SymbolId, UnaryOp};
use crate::stack::deeper;

const SMALL: Interval = Interval { min: -(1 << 24), max: 1 << 24 };
const STEP: Interval = Interval { min: -8, max: 8 };
const LONG_COUNTER: i128 = (1 << 57) - 1;
/// A holder's bounds are rounded out to one of these numbers of bits, so that they settle soon.
const WIDTHS: [u32; 9] = [0, 7, 8, 16, 24, 31, 32, 57, 62];

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub values: Interval,
    /// It may be huge without having counted up to that, as a hash is.
    is_wild: bool,
}

/// That of a variable before its first store.
impl Default for Range {
    fn default() -> Range {
        Range { values: Interval::exactly(0), is_wild: false }
    }
}

impl Range {
    fn of(values: Interval) -> Range {
        Range { values, is_wild: !SMALL.contains(values) }
    }

    pub fn may_have_wrapped(self) -> bool {
        self.is_wild && self.values.min < SMALL.min
    }

    fn union(self, other: Range) -> Range {
        Range { values: self.values.union(other.values), is_wild: self.is_wild || other.is_wild }
    }

    fn converted(self, ty: Option<IntRange>) -> Range {
        if Interval::of(ty).contains(self.values) { self } else { Range::of(self.values.converted(ty)) }
    }
}

/// Whether an operation gives the same in every type that holds its operands and its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exactness {
    Exact,
    /// It is the step of a counter.
    Counted,
    MayWrap,
}

pub struct Ranges<'a> {
    program: &'a Program,
    bodies: &'a IndexVec<SymbolId, BodyProofs>,
    exposures: &'a Exposures,
    stored: FxHashMap<Location, Range>,
}

impl<'a> Ranges<'a> {
    pub(super) fn solve(
        program: &'a Program,
        bodies: &'a IndexVec<SymbolId, BodyProofs>,
        exposures: &'a Exposures,
        stores: &[Store],
    ) -> Ranges<'a> {
        let mut ranges = Ranges { program, bodies, exposures, stored: FxHashMap::default() };
        ranges.stored = stores::solve(stores, |store, old: Range, read| {
            let Some(ty) = ranges.type_if_seen(store.to) else { return old };
            let all = Interval::of(Some(ty));
            let given = match store.from {
                _ if old == Range::of(all) => return old,
                Source::Value(symbol, value) => ranges.evaluate(symbol, value, read).converted(Some(ty)),
                Source::Location(_) => Range::of(all),
            };
            let rounded =
                |bound: i128| WIDTHS.iter().map(|bits| (1 << bits) - 1).find(|&limit| limit >= bound);
            let min = if given.values.min < 0 {
                rounded(!given.values.min).map_or(all.min, |limit| !limit)
            } else {
                0
            };
            let values = Interval {
                min: min.max(all.min),
                max: rounded(given.values.max).unwrap_or(all.max).min(all.max),
            };
            old.union(Range { values, ..given })
        });
        ranges
    }

    /// The type of an integer holder, unless Go code or a store of another type can give it a value.
    fn type_if_seen(&self, location: Location) -> Option<IntRange> {
        let (program, holder) = (self.program, location?);
        let is_set_unseen = match holder {
            Holder::Member(record, _) if program.types.records[record].is_tuple => false,
            Holder::Member(record, _) => {
                program.has_go_callers || self.exposures[record].0 != Exposure::Sealed
            }
            Holder::Symbol(id) if program.is_function(id) => false,
            _ => holder.is_named_by_go(program),
        };
        program.types.int_range(holder.plain_type(program)?).filter(|ty| !is_set_unseen && ty.bits <= 64)
    }

    /// All the values that it ever has.
    pub fn of_holder(&self, holder: Holder) -> Interval {
        match self.type_if_seen(Some(holder)) {
            Some(_) => self.stored.get(&Some(holder)).copied().unwrap_or_default().values,
            None => {
                Interval::of(holder.plain_type(self.program).and_then(|ty| self.program.types.int_range(ty)))
            }
        }
    }

    /// Of each expression of a body, with the exactness of those that are operations or updates.
    pub fn of_body(&self, symbol: SymbolId) -> IndexVec<ExprId, (Range, Exactness)> {
        let Some(scope) = Scope::of(self.program, self.bodies, symbol) else { return IndexVec::new() };
        let mut all =
            index_vec::index_vec![(Range::of(Interval::ANY), Exactness::MayWrap); scope.body.exprs.len()];
        for expr in scope.body.expressions().into_iter().filter(|&expr| scope.range(expr).is_some()) {
            all[expr] = self.step(scope, expr, &mut |part| match part {
                Part::Operand(operand) => all[operand].0,
                Part::Stored(location) => self.stored.get(&location).copied().unwrap_or_default(),
            });
        }
        all
    }

    fn evaluate(&self, symbol: SymbolId, expr: ExprId, read: &mut dyn FnMut(Location) -> Range) -> Range {
        let Some(scope) =
            Scope::of(self.program, self.bodies, symbol).filter(|scope| scope.range(expr).is_some())
        else {
            return Range::of(Interval::ANY);
        };
        let step = || {
            self.step(scope, expr, &mut |part| match part {
                Part::Operand(operand) => self.evaluate(symbol, operand, read),
                Part::Stored(location) => read(location),
            })
        };
        deeper(step).0
    }

    /// That of an update has both the old and the new value.
    fn step(&self, scope: Scope, expr: ExprId, get: &mut dyn FnMut(Part) -> Range) -> (Range, Exactness) {
        let ty = scope.range(expr);
        let (all, mut exactness) = (Range::of(Interval::of(ty)), Exactness::MayWrap);
        let mut of = |operand| get(Part::Operand(operand));
        let derived = match *scope.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Named(..) | ExprKind::Enumerator(..) => {
                scope.constant(expr).map_or(all, |value| Range::of(Interval::exactly(value)).converted(ty))
            }
            ExprKind::Convert(operand) if scope.is_length(operand) && ty.is_some_and(|ty| ty.bits >= 32) => {
                let length = of(operand);
                let is_huge = length.values.min < 0 && ty.is_some_and(|ty| !ty.signed && ty.bits > 32);
                Range { is_wild: is_huge, ..length.converted(ty) }
            }
            ExprKind::Convert(value) | ExprKind::Comma(_, value) | ExprKind::Statements(_, Some(value)) => {
                of(value).converted(ty)
            }
            ExprKind::Binary(op, ..) if op.is_comparison() => Range::of(Interval::TRUTH),
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => Range::of(Interval::TRUTH),
            ExprKind::Binary(op, left, right) => {
                let result;
                (result, exactness) = scope.combined(expr, of(left), op, of(right), ty);
                result
            }
            ExprKind::Unary(op, operand) => {
                let (start, result) =
                    (Interval::exactly(if op == UnaryOp::Negate { 0 } else { -1 }), of(operand));
                let (result, found) = scope.combined(expr, Range::of(start), BinaryOp::Sub, result, ty);
                exactness = found;
                result
            }
            ExprKind::Update { op, target, value, .. } => {
                let (old, types) = (of(target), &self.program.types);
                let common = match op.is_shift() {
                    true => types.int_range(types.promoted(scope.body.exprs[target].ty)),
                    false => scope.range(value),
                };
                let (new, found) = scope.combined(expr, old.converted(common), op, of(value), common);
                if Interval::of(common).contains(old.values) && all.values.contains(new.values) {
                    exactness = found;
                }
                // A bit-field keeps only some of the bits.
                let is_whole =
                    scope.holder(target).is_none_or(|holder| holder.plain_type(self.program).is_some());
                return (if is_whole { old.union(new.converted(ty)) } else { all }, exactness);
            }
            ExprKind::Conditional(_, then, otherwise) => {
                exactness = Exactness::Exact;
                of(then).union(of(otherwise)).converted(ty)
            }
            ExprKind::Local(local) if scope.is_argument_count(local) => Range { is_wild: false, ..all },
            ExprKind::Call(..) if scope.is_length(expr) => Range { is_wild: false, ..all },
            _ if self.type_if_seen(scope.holder(expr)).is_some() => {
                get(Part::Stored(scope.holder(expr))).converted(ty)
            }
            _ => all,
        };
        let values =
            derived.values.intersection(scope.proofs.known(expr).sure_interval()).unwrap_or(derived.values);
        (Range { values, is_wild: derived.is_wild && !SMALL.contains(values) }, exactness)
    }
}

/// What the range of an expression is made from.
enum Part {
    Operand(ExprId),
    Stored(Location),
}

impl Scope<'_> {
    fn is_argument_count(&self, local: LocalId) -> bool {
        self.program.main == Some(self.symbol) && self.body.params.first() == Some(&local)
    }

    /// Whether it counts the elements of some object.
    fn is_length(&self, expr: ExprId) -> bool {
        matches!(self.body.kind(expr), ExprKind::Difference(..))
            || self.program.role_of_call(self.body, expr) == Some(Role::Length)
    }

    /// `left op right`, computed in the type `ty`.
    fn combined(
        &self,
        expr: ExprId,
        left: Range,
        op: BinaryOp,
        right: Range,
        ty: Option<IntRange>,
    ) -> (Range, Exactness) {
        use BinaryOp::*;
        let (all, Some(IntRange { bits: bits @ ..=64, signed })) = (Interval::of(ty), ty) else {
            return (Range::of(Interval::ANY), Exactness::MayWrap);
        };
        let wraps = (Range::of(all), Exactness::MayWrap);
        if op.is_shift() && !(Interval { min: 0, max: i128::from(bits) - 1 }).contains(right.values) {
            let shrinks = op == Shr && left.values.min >= 0;
            return if shrinks {
                (Range::of(Interval { min: 0, ..left.values }), Exactness::MayWrap)
            } else {
                wraps
            };
        }
        let Some(values) = left.values.exact(op, right.values) else {
            return if matches!(op, Add | Sub | Mul | Shl) {
                wraps
            } else {
                (Range::of(all), Exactness::Exact)
            };
        };
        let is_step =
            matches!(op, Add | Sub) && right.values.constant().is_some() && STEP.contains(right.values);
        let shrinks =
            matches!(op, Div | Rem | Shr) || op == Sub && right.values.min >= 0 && left.values.min >= 0;
        let is_wild =
            !SMALL.contains(values) && (left.is_wild || op == Sub && right.is_wild || !is_step && !shrinks);
        let (values, exactness) = match values.intersection(all) {
            _ if bits == 64 && is_step && op == Add && !is_wild && left.values.max == LONG_COUNTER => {
                (Interval { max: left.values.max, ..values }, Exactness::Exact)
            }
            Some(inside) if self.proofs.known(expr).proved.contains(Proved::FITS) => {
                (inside, Exactness::Exact)
            }
            _ if all.contains(values) => (values, Exactness::Exact),
            Some(inside) if signed && bits == 32 && is_step && !is_wild && !self.program.signed_wraps => {
                (inside, Exactness::Counted)
            }
            _ => return wraps,
        };
        if all.contains(values) { (Range { values, is_wild }, exactness) } else { wraps }
    }
}
