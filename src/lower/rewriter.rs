//! Where lowering lets `rewrite` spell a call of the C library in Go's own words.

use super::Lowering;
use crate::gotypes::Value;
use crate::ir::{BinaryOp, ExprId, ExprKind, Role};
use crate::pointers::{Forwarded, Product, Ty};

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
    pub fn must_precede(&self, lowering: &Lowering, first: ExprId, second: ExprId) -> bool {
        let ExprKind::Call(_, ref written) = *lowering.body.kind(self.expr) else { return false };
        let position = |arg| written.iter().position(|&other| other == arg);
        position(second).is_some_and(|second| position(first) > Some(second))
            && lowering.order_shows(first, second)
    }
}

/// What is left of a rewritten call: its value, or nothing.
pub type Rewritten = Option<Value>;

/// Each method gives `None`, with nothing emitted, where the plain translation stays.
pub trait Rewriter: Sync {
    /// A call of a function that has a role.
    fn library_call(&self, lowering: &mut Lowering, call: &Call) -> Option<Rewritten>;

    /// A call of the program's own function that passes its arguments on to the library.
    fn forwarded_call(
        &self,
        lowering: &mut Lowering,
        forwarded: &Forwarded,
        expr: ExprId,
        wanted: Option<Ty>,
    ) -> Option<Rewritten>;

    /// `call op zero`, or without `zero` the call's truth, as one Go test. `0 < call` comes as `call > 0`.
    fn call_test(
        &self,
        lowering: &mut Lowering,
        op: BinaryOp,
        call: ExprId,
        zero: Option<ExprId>,
    ) -> Option<Value>;

    /// A call or a conditional whose value is dropped.
    fn statement(&self, lowering: &mut Lowering, expr: ExprId) -> Option<()>;

    /// The size that an allocation asks for, where it counts structs that have been laid out anew.
    fn relaid_bytes(&self, lowering: &mut Lowering, size: ExprId) -> Option<Value>;
}
