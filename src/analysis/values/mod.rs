//! What can be proved of the numbers and pointers at each point of the program.
//!
//! `walk` goes through each function's graph once and keeps a short list of facts, such as "`p[0]` has been
//! read" or "`i` is below 8". `signs`, `quotients` and `ranges` then follow integers through the `stores` of
//! the whole program. The pointer analysis and the lowering ask only `Proofs`.

mod accesses;
mod calls;
mod control;
mod differences;
mod facts;
mod interval;
mod numbers;
mod overflows;
mod paths;
mod quotients;
mod ranges;
mod signs;
mod stores;
mod walk;

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cfg::ControlFlow;
use super::layouts::{Exposure, Exposures};
use crate::ctypes::RecordId;
use crate::ir::{ExprId, ExprKind, LocalId, Program, SymbolId};
use interval::Estimate;
pub use interval::Interval;
use quotients::Quotients;
pub use ranges::{Exactness, Range, Ranges};
use signs::{Bound, Bounds, UNNATURAL};
use stores::{Scope, Store};

bitflags::bitflags! {
    /// What holds each time that an expression is evaluated.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Proved: u8 {
        /// The lvalue, or what the pointer points to, lies inside an object.
        const EXISTS = 1 << 0;
        /// The sum points no further than one past the end.
        const WITHIN = 1 << 1;
        /// The pointer is not null. For a sum or an lvalue, the pointer that it starts from is not.
        const NON_NULL = 1 << 2;
        /// The pointer that is stepped or indexed does not point before its object.
        const FROM_INSIDE = 1 << 3;
        /// The two pointers that are subtracted point into different blocks, or are used as if they did.
        /// Of an argument: it and another one do.
        const APART = 1 << 4;
        /// The lvalue lies inside an object, or its address is null.
        const EXISTS_UNLESS_NULL = 1 << 5;
        /// The type of the operation, or of the update, holds its result without wrapping.
        const FITS = 1 << 6;
    }
}

/// An integer's bounds. They stop at the limits of `i32`, which so stand for all that lies beyond.
#[derive(Clone, Copy)]
struct Known {
    min: i32,
    max: i32,
    /// How many bits the greatest value takes, or 64 if any value may be negative.
    width: u8,
    /// Whether each bound holds even where a signed number overflows.
    is_sure: [bool; 2],
    proved: Proved,
}

impl Known {
    const NOTHING: Known =
        Known { min: i32::MIN, max: i32::MAX, width: 64, is_sure: [true; 2], proved: Proved::empty() };

    fn number(Estimate { usual: range, sure }: Estimate) -> Known {
        let clamp = |value: i128| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let width = if range.min < 0 { 64 } else { (128 - range.max.leading_zeros()).min(64) as u8 };
        Known {
            min: clamp(range.min),
            max: clamp(range.max),
            width,
            is_sure: [range.min <= sure.min, range.max >= sure.max],
            proved: Proved::empty(),
        }
    }

    fn sure_interval(self) -> Interval {
        let beyond = if self.width < 64 && self.is_sure[1] { (1 << self.width) - 1 } else { i128::MAX };
        Interval {
            min: if self.min > i32::MIN && self.is_sure[0] { self.min.into() } else { i128::MIN },
            max: if self.max < i32::MAX && self.is_sure[1] { self.max.into() } else { beyond },
        }
    }

    fn bound(self) -> Bound {
        match self.width {
            64 => UNNATURAL,
            ..32 => self.max as Bound,
            width => (1 << width) - 1,
        }
    }
}

#[derive(Default)]
struct BodyProofs {
    /// Empty for an initialiser that forms no pointer.
    exprs: IndexVec<ExprId, Known>,
    addressed: IndexVec<LocalId, bool>,
    /// The parameters whose targets are accessed on every path, before anything else can show.
    accessed_params: Vec<usize>,
    /// Proofs that hold if a callee's parameter is one of those.
    waiting: Vec<accesses::Goal>,
    /// The arguments that are followed again after their call.
    followed_later: FxHashSet<ExprId>,
    /// The dividends that may have overflowed.
    wrapped: FxHashSet<ExprId>,
}

impl BodyProofs {
    fn known(&self, expr: ExprId) -> Known {
        self.exprs.get(expr).copied().unwrap_or(Known::NOTHING)
    }
}

pub struct Proofs<'a> {
    program: &'a Program,
    pub flow: ControlFlow<'a>,
    bodies: IndexVec<SymbolId, BodyProofs>,
    stores: Vec<Store>,
    bounds: Bounds,
    quotients: Quotients,
    largest_arguments: FxHashMap<(SymbolId, LocalId), i32>,
}

impl<'a> Proofs<'a> {
    /// `allocators` are the program's functions that return a new block.
    pub fn new(
        program: &'a Program,
        flow: ControlFlow<'a>,
        exposures: &Exposures,
        allocators: &FxHashSet<SymbolId>,
    ) -> Proofs<'a> {
        let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
        let mut bodies = IndexVec::from(
            ids.map(|id| walk::prove(program, &flow, allocators, exposures, id)).collect::<Vec<_>>(),
        );
        accesses::settle_waiting(program, &mut bodies);
        calls::follow_into_callees(program, &mut bodies);
        let stores = stores::find(program, &bodies);
        overflows::mark_dividends(program, &mut bodies, &stores);
        let bounds = Bounds::solve(program, &bodies, &stores, exposures.clone());
        Proofs {
            program,
            flow,
            quotients: Quotients::solve(program, &bodies, &stores, &bounds),
            bounds,
            largest_arguments: calls::largest_arguments(program, &bodies),
            bodies,
            stores,
        }
    }

    /// Whether the struct's members are only ever reached by their names.
    pub fn is_sealed(&self, record: RecordId) -> bool {
        self.bounds.exposures[record].0 == Exposure::Sealed
    }

    pub fn ranges(&self) -> Ranges<'_> {
        Ranges::solve(self.program, &self.bodies, &self.bounds.exposures, &self.stores)
    }

    /// A constant's definition is the body of no symbol.
    fn known(&self, symbol: SymbolId, expr: ExprId) -> Known {
        self.bodies.get(symbol).map_or(Known::NOTHING, |body| body.known(expr))
    }

    pub fn of(&self, symbol: SymbolId, expr: ExprId) -> Proved {
        self.known(symbol, expr).proved
    }

    pub fn is_natural(&self, symbol: SymbolId, expr: ExprId) -> bool {
        self.natural_bound(symbol, expr).is_some()
    }

    /// The most that a natural number can be. From 2^56 on, it may be twice that.
    pub fn natural_bound(&self, symbol: SymbolId, expr: ExprId) -> Option<u64> {
        let scope = Scope::of(self.program, &self.bodies, symbol)?;
        Some(self.bounds.of(scope, expr)).filter(|&bound| bound != UNNATURAL)
    }

    /// Whether `count` may be so large that as many elements of `size` bytes wrap round to a step back.
    pub fn may_wrap_back(&self, symbol: SymbolId, count: ExprId, size: u32) -> bool {
        Scope::of(self.program, &self.bodies, symbol)
            .is_some_and(|scope| self.quotients.may_wrap_back(scope, &self.bounds, count, size))
    }

    /// The same for the index of `element`, if that is a subscript.
    pub fn subscript_may_wrap_back(&self, symbol: SymbolId, element: ExprId) -> bool {
        Scope::of(self.program, &self.bodies, symbol).is_some_and(|scope| {
            let size = self.program.types.size_of(scope.body.exprs[element].ty).unwrap_or(1);
            matches!(*scope.body.kind(element), ExprKind::Index(_, index) if self.may_wrap_back(symbol, index, size as u32))
        })
    }

    /// The least value, if it is of a moderate size.
    pub fn min(&self, symbol: SymbolId, expr: ExprId) -> Option<i32> {
        Some(self.known(symbol, expr).min).filter(|&min| min > i32::MIN)
    }

    /// The greatest value, if it is of a moderate size.
    pub fn max(&self, symbol: SymbolId, expr: ExprId) -> Option<i32> {
        Some(self.known(symbol, expr).max).filter(|&max| max < i32::MAX)
    }

    /// Whether an integer may be as large as an address in Go's heap.
    pub fn may_be_address(&self, symbol: SymbolId, integer: ExprId) -> bool {
        let (types, Some(body)) = (&self.program.types, self.program.body(symbol)) else { return true };
        let is_narrow =
            |expr: ExprId| types.int_range(body.exprs[expr].ty).is_some_and(|range| range.bits <= 32);
        let is_widened = matches!(*body.kind(integer), ExprKind::Convert(operand) if is_narrow(operand));
        let constant = crate::ir::constant::evaluate(types, body, integer).and_then(|value| value.as_int());
        let is_small = constant.is_some_and(|value| i32::try_from(value as i64).is_ok());
        !is_narrow(integer)
            && !is_widened
            && !is_small
            && self.max(symbol, integer).and(self.min(symbol, integer)).is_none()
    }

    /// A value that `expr` is known to have at times: its only one, or the largest that a caller passes.
    pub fn known_value(&self, symbol: SymbolId, expr: ExprId) -> Option<i32> {
        let Known { min, max, .. } = self.known(symbol, expr);
        if min == max {
            return Some(max).filter(|&value| value < i32::MAX);
        }
        let body = self.program.body(symbol)?;
        let passed = *self.largest_arguments.get(&(symbol, calls::parameter_in(body, expr)?))?;
        Some(passed).filter(|&passed| passed <= max)
    }

    /// If `place` may start where a pointer's target does: that target, and whether it is sure to.
    pub fn start_of_target(&self, symbol: SymbolId, place: ExprId) -> Option<(ExprId, bool)> {
        accesses::start_of_target(
            &self.program.types,
            self.program.body(symbol)?,
            &self.bodies[symbol],
            place,
        )
    }

    /// Whether the function accesses the parameter's target on every path, before anything else can show.
    pub fn follows_argument(&self, symbol: SymbolId, position: usize) -> bool {
        self.bodies[symbol].accessed_params.contains(&position)
    }

    pub fn is_addressed(&self, symbol: SymbolId, local: LocalId) -> bool {
        self.bodies[symbol].addressed[local]
    }

    /// Whether the caller goes on to read or write through the variable that it passes as `arg`.
    pub fn is_followed_later(&self, symbol: SymbolId, arg: ExprId) -> bool {
        self.bodies[symbol].followed_later.contains(&arg)
    }
}
