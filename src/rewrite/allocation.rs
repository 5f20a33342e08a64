//! `malloc` and its kin on managed memory.
//!
//! `malloc(sizeof(T))` is `new(T)` and `calloc(n, sizeof(T))` is `make([]T, n)`.

use super::{Call, Rewritten, count_of, lower_count};
use crate::ast::c::{ExprId, ExprKind, Role};
use crate::ast::go::{Expr, Type};
use crate::ctypes::TypeId;
use crate::ctypes::constant::Constant;
use crate::gotypes::Value;
use crate::lower::Lowering;
use crate::pointers::{Count, Repr, SURE_SIZE, Ty};
use crate::{builtin, libc, name};

pub fn allocate(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let (go, own) = (lowering.go, lowering.ty(call.expr));
    if !lowering.types.is_pointer(own.c) || !lowering.pointers.is_managed(own) {
        return (call.role == Role::StackAllocate).then(|| Some(alloca(lowering, call.args[0])));
    }
    let (to, element) = (call.wanted.unwrap_or(own), lowering.pointers.pointee(own));
    let slice = match (call.role, call.args) {
        (Role::DuplicateText, &[text]) => {
            let text = lowering.borrowed(text);
            libc!("Clone").call([go.view(text)])
        }
        (Role::Reallocate, &[old, ref sizes @ ..]) => {
            let old = old_block(lowering, old, own);
            libc!("Resize").call([old, element_total(lowering, sizes, element).expr])
        }
        (Role::StackAllocate, sizes) if lowering.is_scratch(element.c, sizes.first().copied()) => {
            let count = element_total(lowering, sizes, element);
            let frame = lowering.off_heap_frame().address();
            libc!("ScratchArray").instance(go.go_type(element)).call([frame, builtin!("nil"), count.expr])
        }
        (_, sizes) => {
            let count = element_total(lowering, sizes, element);
            let may_be_empty =
                sizes.iter().any(|&size| lowering.pointers.proofs.min(lowering.symbol, size) < Some(1));
            if lowering.pointers.needs_true_address(own, may_be_empty) || may_fail(lowering, own, sizes) {
                libc!("Make").instance(go.go_type(element)).call([count.expr])
            } else if count.int() == Some(1) && lowering.pointers.repr(to) == Repr::Single {
                let object = builtin!("new").call([Expr::Type(go.go_type(element))]);
                return Some(Some(go.pointer_from_address(object, element, to)));
            } else {
                builtin!("make").call([Expr::Type(Type::Slice(Box::new(go.go_type(element)))), count.expr])
            }
        }
    };
    Some(Some(go.pointer_from_slice(slice, element, to)))
}

/// Whether a program could go on after a failure, where `make` would panic. One that never tests the
/// result can still ask for a negative number of elements, and use none.
fn may_fail(lowering: &Lowering, block: Ty, sizes: &[ExprId]) -> bool {
    let (proofs, symbol) = (&lowering.pointers.proofs, lowering.symbol);
    let is_natural = sizes.iter().all(|&size| proofs.is_natural(symbol, size));
    let limit = sizes
        .iter()
        .try_fold(1u64, |bytes, &size| bytes.checked_mul(proofs.max(symbol, size)?.try_into().ok()?));
    let is_constant = sizes.iter().all(|&size| lowering.constant(size).is_some());
    let is_sure = limit.is_some_and(|limit| limit <= SURE_SIZE);
    !is_natural || !is_sure && (is_constant || lowering.pointers.is_tested_for_null(block))
}

/// The slice that `realloc` is given.
pub fn old_block(lowering: &mut Lowering, old: ExprId, own: Ty) -> Expr {
    let (go, old) = (lowering.go, lowering.pointer(old, own));
    match lowering.pointers.repr(own) {
        _ if go.is_null(&old) => {
            builtin!("nil").convert(Type::Slice(Box::new(go.go_type(lowering.pointers.pointee(own)))))
        }
        Repr::Cursor => old.expr.select(name!("Base")),
        _ => old.expr,
    }
}

fn alloca(lowering: &mut Lowering, size: ExprId) -> Value {
    let size = lowering.value_as(size, Ty::plain(TypeId::ULONG));
    let storage = lowering.off_heap_frame().method(name!("Alloc"), [size.expr, Expr::literal(16)]);
    Value::new(storage, Ty::foreign(TypeId::VOID_POINTER))
}

/// As in `calloc`, it does not wrap.
fn product(lowering: &Lowering, factors: Vec<Value>) -> Value {
    let go = lowering.go;
    let pair =
        |a, b| Value::plain(libc!("Product").call([go.typed(a).expr, go.typed(b).expr]), TypeId::ULONG);
    let factors = factors.into_iter().filter(|factor| !factor.expr.is_literal("1"));
    factors.reduce(pair).unwrap_or_else(|| go.literal(Constant::Int(1), TypeId::ULONG))
}

/// Enough elements to fill the product of `sizes`.
pub fn element_total(lowering: &mut Lowering, sizes: &[ExprId], element: Ty) -> Value {
    match count_of(lowering, sizes, element) {
        Some(count) if sizes.len() > 1 && may_wrap(lowering, &count) => {
            let mut factors =
                lowering.arguments(&count.factors, |lowering, _, factor| lowering.index(factor));
            factors.push(lowering.go.literal(Constant::Int(count.times.into()), TypeId::ULONG));
            product(lowering, factors)
        }
        Some(count) => lowering.go.as_index(lower_count(lowering, &count)),
        None => {
            let factors = lowering
                .arguments(sizes, |lowering, _, size| lowering.value_as(size, Ty::plain(TypeId::ULONG)));
            count_for_bytes(lowering, factors, element)
        }
    }
}

/// The same for sizes that are already evaluated.
pub fn count_for_bytes(lowering: &Lowering, sizes: Vec<Value>, element: Ty) -> Value {
    let bytes = product(
        lowering,
        sizes.into_iter().map(|size| lowering.go.convert_to(size, TypeId::ULONG)).collect(),
    );
    match lowering.types.size_of(element.c).unwrap_or(1) {
        1 => bytes,
        size => Value::plain(libc!("Count").call([bytes.expr, Expr::literal(size)]), TypeId::ULONG),
    }
}

fn may_wrap(lowering: &Lowering, count: &Count) -> bool {
    let bits = |&factor: &ExprId| match lowering.constant(factor) {
        Some(value) => 128 - value.leading_zeros(),
        None if lowering.pointers.proofs.is_natural(lowering.symbol, factor) => {
            let narrow =
                if let ExprKind::Convert(inner) = *lowering.body.kind(factor) { inner } else { factor };
            lowering
                .types
                .int_range(lowering.c_type(narrow))
                .map_or(64, |range| range.bits - u32::from(range.signed))
        }
        None => 64,
    };
    count.factors.len() + usize::from(count.times != 1) > 1
        && count.factors.iter().map(bits).sum::<u32>() + count.times.max(1).next_power_of_two().ilog2() > 63
}
