//! Reads a size in bytes as a number of elements: `n * sizeof(T)` is `n`.

use crate::ctypes::Types;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, IntStyle};

/// The product of `factors` and `times`.
pub struct Count {
    pub factors: Vec<ExprId>,
    pub times: u64,
    /// The element's size was written with `sizeof`, and is no coincidence.
    pub by_sizeof: bool,
}

impl Count {
    pub fn is_one(&self) -> bool {
        self.factors.is_empty() && self.times == 1
    }

    pub fn constant(&self, types: &Types, body: &Body) -> Option<u64> {
        self.factors.iter().try_fold(self.times, |product, &f| product.checked_mul(constant(types, body, f)?))
    }
}

fn constant(types: &Types, body: &Body, expr: ExprId) -> Option<u64> {
    evaluate(types, body, expr)?.as_int()?.try_into().ok()
}

/// `None` unless the product of `sizes` is visibly a multiple of `element_size`.
pub fn element_count(types: &Types, body: &Body, sizes: &[ExprId], element_size: u64) -> Option<Count> {
    if element_size == 0 {
        return None;
    }
    let mut factors = Vec::new();
    for &size in sizes {
        split_product(body, size, &mut factors);
    }
    let value = |factor| constant(types, body, factor);
    let divides = |&factor: &ExprId| value(factor).is_some_and(|size| size % element_size == 0);
    let is_size = |&factor: &ExprId| is_sizeof(body, factor);
    let position = factors.iter().rposition(|factor| is_size(factor) && divides(factor));
    let times = match position {
        None if element_size == 1 => 1,
        _ => value(factors.remove(position.or_else(|| factors.iter().position(divides))?))? / element_size,
    };
    factors.retain(|&factor| value(factor) != Some(1));
    Some(Count { factors, times, by_sizeof: position.is_some() })
}

fn is_sizeof(body: &Body, expr: ExprId) -> bool {
    match *body.kind(expr) {
        ExprKind::Convert(inner) | ExprKind::Named(_, inner) => is_sizeof(body, inner),
        ref other => matches!(other, ExprKind::Int(_, IntStyle::SizeOf(_))),
    }
}

/// Stops at conversions: a narrower product may wrap where a wide one does not.
fn split_product(body: &Body, expr: ExprId, factors: &mut Vec<ExprId>) {
    match *body.kind(expr) {
        ExprKind::Binary(BinaryOp::Mul, left, right) => {
            split_product(body, left, factors);
            split_product(body, right, factors);
        }
        _ => factors.push(expr),
    }
}
