//! The library's calls on a pointer that a type parameter stands for.
//!
//! `malloc(size)` becomes `libc.Allocate[T](size)`, and so on for `realloc`, `free`, `memcpy` and `memset`. Sizes stay
//! in C's bytes, and the runtime counts the elements of whatever `T` is.
//!
//! A struct with a tail is allocated in the same way.
//!
//! The two behave the same if each size is of whole elements, which the pointer analysis has each call show.

use super::counts::count_for_bytes;
use super::{Call, Rewritten};
use crate::ctypes::TypeId;
use crate::go::Expr;
use crate::gotypes::Value;
use crate::ir::{ExprId, Role, uncast};
use crate::lower::Lowering;
use crate::pointers::Ty;
use crate::{libc, name};

/// `None`, with nothing emitted, unless the call is on such a pointer.
pub fn library_call(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let (types, body) = (lowering.types, lowering.body);
    let subject = match call.role {
        Role::Allocate | Role::AllocateZeroed | Role::Reallocate => call.expr,
        Role::Release | Role::Copy | Role::Fill => uncast(types, body, *call.args.first()?),
        _ => return None,
    };
    let own = Some(lowering.ty(subject)).filter(|ty| types.is_pointer(ty.c))?;
    let pointers = lowering.pointers;
    (pointers.is_parameter(own) || subject == call.expr && pointers.is_allocated_by_bytes(own))
        .then_some(())?;
    let values = lowering.arguments(call.args, |lowering, _, arg: ExprId| {
        match types.is_pointer(lowering.c_type(arg)) {
            true if call.role == Role::Copy && arg == call.args[1] => {
                let source = lowering.borrowed(arg);
                match pointers.is_parameter(source.ty) {
                    true => source,
                    false => Value { expr: lowering.go.view(source.clone()), ..source },
                }
            }
            true => lowering.pointer(uncast(types, body, arg), own),
            false if matches!(call.role, Role::Copy | Role::Fill) && arg == call.args[2] => {
                lowering.value_as(arg, Ty::plain(TypeId::ULONG))
            }
            false => lowering.value(arg),
        }
    });
    let exprs = || Vec::from_iter(values.iter().map(|value| value.expr.clone()));
    let result = match call.role {
        Role::Release => {
            lowering.emit_call(libc!("Discard").call(exprs()));
            return Some(None);
        }
        Role::Copy => libc!("CopyBytes").call(exprs()),
        Role::Fill => libc!("FillBytes").call(exprs()),
        _ => allocation(lowering, call, values, own),
    };
    Some(Some(Value::new(result, own)))
}

/// `values` are the old block, if there is one, and the factors of the size.
pub fn allocation(lowering: &Lowering, call: &Call, mut values: Vec<Value>, own: Ty) -> Expr {
    let sizes = values.split_off(usize::from(call.role == Role::Reallocate));
    let bytes = lowering
        .go
        .convert_to(count_for_bytes(lowering, sizes, call.product, Ty::plain(TypeId::UCHAR)), TypeId::ULONG);
    match values.pop() {
        Some(old) => libc!("Reallocate").call([old.expr, bytes.expr]),
        None => libc!("Allocate").instance(lowering.go.go_type(own)).call([bytes.expr]),
    }
}

/// A call of a wrapper that has a branch for failure. As in `wrappers`, only a request that fails is handed to it.
pub fn allocate_or_call(lowering: &mut Lowering, call: &Call, callee: ExprId, args: &[ExprId]) -> Value {
    let (go, own) = (lowering.go, lowering.ty(call.expr));
    let old = call.args.first().copied().filter(|_| call.role == Role::Reallocate);
    let mut known = Vec::new();
    for &arg in args.iter().rev() {
        let value = if Some(arg) == old { lowering.pointer(arg, own) } else { lowering.value(arg) };
        let is_kept = args.iter().all(|&arg| lowering.is_repeatable(arg));
        known.push((arg, if is_kept { value } else { lowering.spill(value, name!("arg")) }));
    }
    let value_of =
        |arg: ExprId| known.iter().find(|(evaluated, _)| *evaluated == arg).map(|(_, value)| value.clone());
    let block = allocation(lowering, call, call.args.iter().filter_map(|&arg| value_of(arg)).collect(), own);
    let block = lowering.spill(Value::new(block, own), name!("block"));
    let (failure, ()) = lowering.block(|lowering| {
        let again = lowering.plain_call(call.expr, callee, args, None, |_, _, arg, param| {
            let value = value_of(arg).unwrap_or_else(|| go.zero(param));
            match Some(arg) == old {
                true => go.convert(
                    Value::new(libc!("StandIn").call([value.expr]), Ty::foreign(TypeId::VOID_POINTER)),
                    param,
                ),
                false => go.convert(value, param),
            }
        });
        again.into_iter().for_each(|again| lowering.emit_call(again.expr));
    });
    lowering.emit(crate::go::StmtKind::branch(go.null_test(block.clone()), failure, Vec::new()));
    block
}
