//! How many elements an allocation asks for.
//!
//! `malloc(n * sizeof(T))` asks for `n`, if the product is proved not to wrap. If it may, it is computed as in
//! C and divided again: `libc.Count(n*8, 8)`.

use super::{count_of, lower_count};
use crate::ctypes::TypeId;
use crate::gotypes::Value;
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ExprId, ExprKind, IntStyle};
use crate::libc;
use crate::lower::Lowering;
use crate::pointers::{Count, Product, Ty, element_count};
use crate::stack::deeper;

/// Enough elements to fill the product of `sizes`.
pub fn element_total(lowering: &mut Lowering, sizes: &[ExprId], product: Product, element: Ty) -> Value {
    let go = lowering.go;
    if let Some(count) = count_of(lowering, sizes, element).filter(|_| element.c == TypeId::PARAMETER) {
        return lowering.count_of_elements(&count.factors);
    }
    let sizes = &Vec::from_iter(sizes.iter().copied().filter(|&size| lowering.constant(size) != Some(1)))[..];
    let product = if let [size] = *sizes { Product::Wrapping(lowering.c_type(size)) } else { product };
    let size = lowering.program.declared_size(element.c).unwrap_or(1);
    let factors_stay_whole = sizes.iter().all(|&size| {
        !matches!(lowering.body.kind(size), ExprKind::Binary(BinaryOp::Mul, ..))
            || fits(lowering, &[size], lowering.c_type(size))
    });
    let count = unordered_count(lowering, sizes, element);
    // Two negative factors make a positive count, where `calloc` would see two huge numbers.
    let signs_may_cancel = product == Product::Checked
        && count.as_ref().is_some_and(|count| {
            let is_natural = |factor| lowering.pointers.proofs.is_natural(lowering.symbol, factor);
            count.factors.iter().filter(|&&factor| !is_natural(factor)).count() > 1
        });
    let factors_stay_whole = factors_stay_whole && !signs_may_cancel;
    match (count, product) {
        (Some(count), Product::Checked) if factors_stay_whole && !is_small(lowering, &count) => {
            let mut factors =
                lowering.arguments(&count.factors, |lowering, _, factor| lowering.index(factor));
            factors.push(go.literal(Constant::Int(count.times.into()), TypeId::ULONG));
            checked_product(lowering, factors)
        }
        (Some(count), Product::Checked) if factors_stay_whole => go.as_index(lower_count(lowering, &count)),
        (Some(count), Product::Wrapping(ty)) if factors_stay_whole && fits(lowering, sizes, ty) => {
            go.as_index(lower_count(lowering, &count))
        }
        (Some(count), _)
            if sizes.len() == 1 && lowering.types.size_of(lowering.c_type(sizes[0])) == Some(8) =>
        {
            let count = lower_count(lowering, &count);
            if size == 1 {
                return go.as_index(count);
            }
            let factor = declared_size(lowering, element);
            let bytes = go.arithmetic(BinaryOp::Mul, go.convert_to(count, TypeId::ULONG), factor.clone());
            Value::plain(libc!("Count").call([bytes.expr, factor.expr]), TypeId::ULONG)
        }
        (Some(_), Product::Checked)
            if let &[count, each] = sizes
                && lowering.constant(each) == lowering.types.size_of(element.c).map(i128::from) =>
        {
            lowering.index(count)
        }
        _ => {
            let factors = lowering.arguments(sizes, |lowering, _, size| lowering.value(size));
            count_for_bytes(lowering, factors, product, element)
        }
    }
}

/// The size that C gives an element.
pub fn declared_size(lowering: &Lowering, element: Ty) -> Value {
    match (lowering.program.declared_size(element.c).unwrap_or(1), lowering.types.size_of(element.c)) {
        (size, Some(own)) if size == own => lowering.go.size_of(element.c, size),
        (size, _) => lowering.go.literal(Constant::Int(size.into()), TypeId::ULONG),
    }
}

/// The count, if its factors may be evaluated in any order.
pub fn unordered_count(lowering: &Lowering, sizes: &[ExprId], element: Ty) -> Option<Count> {
    count_of(lowering, sizes, element).filter(|Count { factors, .. }| {
        (0..factors.len())
            .all(|end| factors[..end].iter().all(|&other| !lowering.order_shows(other, factors[end])))
    })
}

/// Enough elements for sizes that are already evaluated.
pub fn count_for_bytes(lowering: &Lowering, sizes: Vec<Value>, product: Product, element: Ty) -> Value {
    let go = lowering.go;
    let converted = |ty| sizes.into_iter().map(move |size| go.convert_to(size, ty));
    let bytes = match product {
        Product::Checked => checked_product(lowering, converted(TypeId::ULONG).collect()),
        Product::Wrapping(ty) => {
            let bytes = converted(ty).reduce(|left, right| go.arithmetic(BinaryOp::Mul, left, right));
            go.convert_to(bytes.unwrap_or_else(|| go.literal(Constant::Int(1), ty)), TypeId::ULONG)
        }
    };
    match lowering.types.size_of(element.c).unwrap_or(1) {
        1 => go.as_index(bytes),
        size => {
            Value::plain(libc!("Count").call([bytes.expr, go.size_of(element.c, size).expr]), TypeId::ULONG)
        }
    }
}

/// The bytes of a raw block of structs that have been laid out anew, if C's own product may wrap.
pub fn relaid_bytes(lowering: &mut Lowering, size: ExprId) -> Option<Value> {
    let element = relaid_type(lowering, size).filter(|_| !fits(lowering, &[size], lowering.c_type(size)))?;
    let factor = lowering.go.size_of(element, lowering.types.size_of(element)?);
    let count = element_total(lowering, &[size], Product::Checked, Ty::plain(element));
    Some(checked_product(lowering, vec![count, factor]))
}

/// The type of a `sizeof` among the factors that no longer gives C's number.
fn relaid_type(lowering: &Lowering, size: ExprId) -> Option<TypeId> {
    match *lowering.body.kind(size) {
        ExprKind::Int(_, IntStyle::SizeOf(ty)) => {
            (lowering.program.declared_size(ty) != lowering.types.size_of(ty)).then_some(ty)
        }
        ExprKind::Binary(BinaryOp::Mul, left, right) => {
            deeper(|| relaid_type(lowering, right).or_else(|| relaid_type(lowering, left)))
        }
        _ => None,
    }
}

fn checked_product(lowering: &Lowering, factors: Vec<Value>) -> Value {
    let go = lowering.go;
    let pair =
        |a, b| Value::plain(libc!("Product").call([go.typed(a).expr, go.typed(b).expr]), TypeId::ULONG);
    let factors = factors.into_iter().filter(|factor| !factor.expr.is_literal("1"));
    factors.reduce(pair).unwrap_or_else(|| go.literal(Constant::Int(1), TypeId::ULONG))
}

/// Whether the product of `sizes` cannot wrap in `ty`, except to a negative number, which nothing can
/// allocate. Signed overflow is undefined.
fn fits(lowering: &Lowering, sizes: &[ExprId], ty: TypeId) -> bool {
    let (Some(range), Some(bytes)) =
        (lowering.types.int_range(ty), element_count(lowering.types, lowering.body, sizes, 1))
    else {
        return false;
    };
    let shrunk = |&size: &ExprId| {
        let ty = relaid_type(lowering, size)?;
        Some(lowering.program.declared_size(ty)?.div_ceil(lowering.types.size_of(ty)?.max(1)))
    };
    let shrunk = sizes.iter().find_map(shrunk).unwrap_or(1);
    range.signed
        || bytes.factors.len() + usize::from(bytes.times != 1) < 2
        || magnitude(lowering, &bytes)
            .and_then(|most| most.checked_mul(shrunk))
            .is_some_and(|most| most >> range.bits.min(63) == 0)
}

fn is_small(lowering: &Lowering, count: &Count) -> bool {
    count.factors.len() + usize::from(count.times != 1) < 2
        || magnitude(lowering, count).is_some_and(|most| most >> 63 == 0)
}

/// The most that the count can be, apart from its sign.
fn magnitude(lowering: &Lowering, count: &Count) -> Option<u64> {
    let of = |factor: ExprId| {
        let narrow = if let ExprKind::Convert(inner) = *lowering.body.kind(factor) { inner } else { factor };
        lowering.pointers.proofs.natural_bound(lowering.symbol, factor).or_else(|| {
            let range = lowering.types.int_range(lowering.c_type(narrow)).filter(|range| range.bits < 64)?;
            Some(1 << (range.bits - u32::from(range.signed)))
        })
    };
    count.factors.iter().try_fold(count.times, |most, &factor| most.checked_mul(of(factor)?))
}
