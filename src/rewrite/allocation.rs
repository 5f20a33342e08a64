//! `malloc` and its kin on managed memory.
//!
//! `malloc(sizeof(T))` becomes `new(T)`, and `calloc(n, sizeof(T))` becomes `make([]T, n)`.
//!
//! Those panic where C gives null, and give all empty blocks one address. So they behave the same only if
//! the program could not go on after a failure, and does not need the block's true address. Otherwise the call
//! is `libc.Make[T](n)`.

use super::counts::element_total;
use super::{Call, Rewritten};
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::gotypes::Value;
use crate::ir::{ExprId, Role};
use crate::lower::Lowering;
use crate::pointers::{SURE_SIZE, Ty};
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
            libc!("Clone").call([go.accessed(go.view(text))])
        }
        (Role::Reallocate, &[old, ref sizes @ ..])
            if sizes.iter().any(|&size| call.must_precede(lowering, size, old)) =>
        {
            let count = element_total(lowering, sizes, call.product, element);
            let count = lowering.spill(count, name!("count"));
            libc!("Resize").call([old_block(lowering, old, own), count.expr])
        }
        (Role::Reallocate, &[old, ref sizes @ ..]) => {
            let old = old_block(lowering, old, own);
            libc!("Resize").call([old, element_total(lowering, sizes, call.product, element).expr])
        }
        (Role::StackAllocate, sizes) if lowering.is_scratch(element.c, sizes.first().copied()) => {
            let count = element_total(lowering, sizes, call.product, element);
            let frame = lowering.off_heap_frame().address();
            libc!("ScratchArray").instance(go.go_type(element)).call([frame, builtin!("nil"), count.expr])
        }
        (_, sizes) => {
            let count = element_total(lowering, sizes, call.product, element);
            let may_be_empty =
                sizes.iter().any(|&size| lowering.pointers.proofs.min(lowering.symbol, size) < Some(1));
            if lowering.pointers.needs_true_address(own, may_be_empty) || may_fail(lowering, own, sizes) {
                libc!("Make").instance(go.go_type(element)).call([count.expr])
            } else if count.int() == Some(1) && lowering.pointers.properties(to).is_go_pointer() {
                let object = builtin!("new").call([Expr::Type(go.go_type(element))]);
                return Some(Some(go.pointer_from_address(object, element, to)));
            } else {
                builtin!("make").call([Expr::Type(Type::Slice(Box::new(go.go_type(element)))), count.expr])
            }
        }
    };
    Some(Some(new_block(lowering, slice, own, to)))
}

/// The pointer to the `slice` that an allocation of the type `own` has given.
pub fn new_block(lowering: &Lowering, slice: Expr, own: Ty, to: Ty) -> Value {
    let is_seen = lowering.pointers.is_seen_with_pointers(own);
    let slice = if is_seen { libc!("Realigned").call([slice]) } else { slice };
    lowering.go.pointer_from_slice(slice, lowering.pointers.pointee(own), to)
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
    if go.is_null(&old) {
        builtin!("nil").convert(Type::Slice(Box::new(go.go_type(lowering.pointers.pointee(own)))))
    } else if lowering.pointers.may_be_raw(own) {
        go.view(old)
    } else if lowering.pointers.properties(own).holds_slice {
        go.slice_and_position(old).0
    } else {
        old.expr
    }
}

fn alloca(lowering: &mut Lowering, size: ExprId) -> Value {
    let size = lowering.value_as(size, Ty::plain(TypeId::ULONG));
    let storage = lowering.off_heap_frame().method(name!("Alloc"), [size.expr, Expr::literal(16)]);
    Value::new(storage, Ty::foreign(TypeId::VOID_POINTER))
}
