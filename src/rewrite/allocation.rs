//! `malloc` and its kin on managed memory.
//!
//! `malloc(sizeof(T))` is `new(T)`, `calloc(n, sizeof(T))` is `make([]T, n)`, and `free` goes.

use super::{Call, Rewritten, count_of, lower_count};
use crate::ast::c::{BinaryOp, ExprId, Role};
use crate::ast::go::{Expr, Type};
use crate::ctypes::TypeId;
use crate::ctypes::constant::Constant;
use crate::gotypes::Value;
use crate::lower::Lowering;
use crate::pointers::{Repr, Ty};
use crate::{builtin, libc, name};

/// Go allocates this much without fail, as far as any program can count on that.
const SURE_SIZE: i128 = 1 << 30;

pub fn allocate(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let (go, own) = (lowering.go, lowering.ty(call.expr));
    if !lowering.types.is_pointer(own.c) || !lowering.pointers.is_managed(own) {
        return (call.role == Role::StackAllocate).then(|| Some(alloca(lowering, call.args[0])));
    }
    let (to, element) = (call.wanted.unwrap_or(own), lowering.pointers.pointee(own));
    let is_tested = lowering.pointers.is_tested_for_null(own);
    let slice = match (call.role, call.args) {
        (Role::DuplicateText, &[text]) => {
            let text = lowering.borrowed(text);
            libc!("Clone").call([go.view(text)])
        }
        (Role::Reallocate, &[old, ref sizes @ ..]) => {
            let old = lowering.pointer(old, own);
            let count = element_total(lowering, sizes, element);
            let old = match lowering.pointers.repr(own) {
                _ if go.is_null(&old) => builtin!("nil").convert(Type::Slice(Box::new(go.go_type(element)))),
                Repr::Cursor => old.expr.select(name!("Base")),
                _ => old.expr,
            };
            libc!("Resize").call([old, count.expr])
        }
        (_, sizes) => {
            let count = element_total(lowering, sizes, element);
            if count.int() == Some(1) && lowering.pointers.repr(to) == Repr::Single {
                let object = builtin!("new").call([Expr::Type(go.go_type(element))]);
                return Some(Some(go.pointer_from_address(object, element, to)));
            }
            let size = i128::from(lowering.types.size_of(element.c).unwrap_or(1));
            match count.int().map_or(!is_tested, |count| (0..SURE_SIZE).contains(&(count * size))) {
                true => builtin!("make")
                    .call([Expr::Type(Type::Slice(Box::new(go.go_type(element)))), count.expr]),
                false => libc!("Make").instance(go.go_type(element)).call([count.expr]),
            }
        }
    };
    Some(Some(go.pointer_from_slice(slice, None, element, to)))
}

fn alloca(lowering: &mut Lowering, size: ExprId) -> Value {
    let size = lowering.value_as(size, Ty::plain(TypeId::ULONG));
    let storage = lowering.off_heap_frame().method(name!("Alloc"), [size.expr, Expr::literal(16)]);
    Value::new(storage, Ty::foreign(TypeId::VOID_POINTER))
}

/// Enough elements to fill the product of `sizes`.
fn element_total(lowering: &mut Lowering, sizes: &[ExprId], element: Ty) -> Value {
    let go = lowering.go;
    let count = match count_of(lowering, sizes, element) {
        Some(count) => lower_count(lowering, &count),
        None => {
            let number = |value: u64| go.literal(Constant::Int(value.into()), TypeId::ULONG);
            let size = lowering.types.size_of(element.c).unwrap_or(1);
            let factors = lowering
                .arguments(sizes, |lowering, _, size| lowering.value_as(size, Ty::plain(TypeId::ULONG)));
            let bytes =
                factors.into_iter().reduce(|a, b| go.arithmetic(BinaryOp::Mul, a, b)).unwrap_or(number(0));
            return Value::plain(libc!("Count").call([bytes.expr, number(size).expr]), TypeId::ULONG);
        }
    };
    go.as_index(count)
}

pub fn release(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let pointer = call.args[0];
    if !lowering.types.is_pointer(lowering.c_type(pointer))
        || !lowering.pointers.is_managed(lowering.ty(pointer))
    {
        return None;
    }
    lowering.discard(pointer);
    Some(None)
}
