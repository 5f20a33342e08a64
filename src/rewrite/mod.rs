//! Library calls that Go has its own words for, one kind to a file.
//!
//! A rewrite only picks the spelling: the pointer analysis has already decided whose memory it is.

mod allocation;
mod bytes;
mod counts;
mod native;
mod predicates;
mod release;
mod sorting;
mod text;
mod wrappers;

use crate::ast::c::{BinaryOp, ExprId, ExprKind, Role};
use crate::ctypes::TypeId;
use crate::ctypes::constant::Constant;
use crate::gotypes::Value;
use crate::lower::Lowering;
use crate::pointers::{Count, Product, Ty, element_count};

pub use counts::relaid_bytes;
pub use wrappers::forwarded_call;

pub struct Call<'a> {
    pub expr: ExprId,
    pub role: Role,
    pub args: &'a [ExprId],
    /// How an allocation multiplies its sizes.
    pub product: Product,
    /// The type that the result is converted to, unless it is dropped.
    pub wanted: Option<Ty>,
}

impl Call<'_> {
    /// Whether gcc evaluates the argument `first` before `second`, and that can show.
    fn must_precede(&self, lowering: &Lowering, first: ExprId, second: ExprId) -> bool {
        let ExprKind::Call(_, ref written) = *lowering.body.kind(self.expr) else { return false };
        let position = |arg| written.iter().position(|&other| other == arg);
        position(second).is_some_and(|second| position(first) > Some(second))
            && lowering.order_shows(first, second)
    }
}

/// What is left of a rewritten call: its value, or nothing.
type Rewritten = Option<Value>;

/// `None`, with nothing emitted, where the call stays a call.
pub fn library_call(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    match call.role {
        Role::Allocate
        | Role::AllocateZeroed
        | Role::StackAllocate
        | Role::Reallocate
        | Role::DuplicateText => allocation::allocate(lowering, call),
        Role::Release => release::release(lowering, call),
        Role::Copy | Role::Fill => bytes::copy_or_clear(lowering, call),
        Role::Sort | Role::Search => sorting::sort_or_search(lowering, call),
        Role::Split => text::split(lowering, call),
        Role::Length => text::length(lowering, call),
        Role::CompareText | Role::SetJump | Role::Pure => None,
    }
}

/// `call op zero`, or without `zero` the call's truth, as one Go test.
pub fn call_test(lowering: &mut Lowering, op: BinaryOp, call: ExprId, zero: Option<ExprId>) -> Option<Value> {
    let ExprKind::Call(callee, ref args) = *lowering.body.kind(call) else {
        return None;
    };
    if zero.is_some_and(|zero| lowering.constant(zero) != Some(0)) {
        return None;
    }
    text::comparison(lowering, op, callee, args).or_else(|| predicates::test(lowering, op, callee, args))
}

/// How many `element`s the product of `sizes` has room for, if that can be read off.
fn count_of(lowering: &Lowering, sizes: &[ExprId], element: Ty) -> Option<Count> {
    element_count(lowering.types, lowering.body, sizes, lowering.types.size_of(element.c)?)
}

fn lower_count(lowering: &mut Lowering, count: &Count) -> Value {
    let times = lowering.go.literal(Constant::Int(count.times.into()), TypeId::ULONG);
    let factors = lowering.arguments(&count.factors, |lowering, _, factor| lowering.index(factor));
    factors.into_iter().rfold(times, |product, factor| lowering.product(factor, product))
}
