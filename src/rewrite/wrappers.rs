//! Calls of an allocator's wrapper on managed memory.
//!
//! `xmalloc(n * sizeof(T))` is `make([]T, n)`. Where that may fail and the wrapper has a branch for it,
//! the wrapper is called after all: its own request fails too, and the branch runs.
//!
//! ```go
//! block := libc.Make[T](n)
//! if block == nil {
//!     xmalloc(n * 8)
//! }
//! ```

use super::allocation::{count_for_bytes, element_total, old_block};
use super::{Call, Rewritten, library_call};
use crate::ast::c::{ExprId, ExprKind, Role};
use crate::ast::go::{BinaryOp, Expr, StmtKind, Type};
use crate::ctypes::TypeId;
use crate::gotypes::Value;
use crate::lower::Lowering;
use crate::pointers::{Forwarded, Ty};
use crate::{builtin, libc, name};

/// `None`, with nothing emitted, where the call stays a call.
pub fn forwarded_call(
    lowering: &mut Lowering,
    forwarded: &Forwarded,
    expr: ExprId,
    wanted: Option<Ty>,
) -> Option<Rewritten> {
    let ExprKind::Call(callee, ref args) = *lowering.body.kind(expr) else { return None };
    let passed = forwarded.allocator.arguments(args)?;
    let call = Call { expr, role: forwarded.allocator.role, args: &passed, wanted };
    if forwarded.handles_failure && lowering.pointers.is_managed(forwarded.block) {
        return Some(Some(allocate_or_call(lowering, &call, callee, args)));
    }
    let (stmts, rewritten) = lowering.block(|lowering| library_call(lowering, &call));
    let rewritten = rewritten?;
    // The other arguments may read the block that is freed.
    let others = [&callee].into_iter().chain(args.iter().rev()).filter(|arg| !passed.contains(arg));
    others.for_each(|&arg| lowering.discard(arg));
    stmts.into_iter().for_each(|stmt| lowering.emit(stmt.kind));
    Some(rewritten)
}

fn allocate_or_call(lowering: &mut Lowering, call: &Call, callee: ExprId, args: &[ExprId]) -> Value {
    let (go, own) = (lowering.go, lowering.ty(call.expr));
    let element = lowering.pointers.pointee(own);
    let slice = Type::Slice(Box::new(go.go_type(element)));
    let (old, sizes) = call.args.split_at(usize::from(call.role == Role::Reallocate));

    // What has an effect is evaluated once, here.
    let mut known: Vec<(ExprId, Value)> = Vec::new();
    for &arg in args.iter().rev().filter(|arg| !call.args.contains(arg)) {
        if !lowering.is_repeatable(arg) {
            let value = lowering.value(arg);
            known.push((arg, lowering.spill(value, name!("arg"))));
        }
    }
    let count = if sizes.iter().all(|&size| lowering.is_repeatable(size)) {
        element_total(lowering, sizes, element)
    } else {
        let values = lowering.arguments(sizes, |lowering, _, size| {
            let value = lowering.value(size);
            lowering.spill(value, name!("size"))
        });
        known.extend(sizes.iter().copied().zip(values.iter().cloned()));
        count_for_bytes(lowering, values, element)
    };
    let allocation = match *old {
        [old] => {
            let mut block = old_block(lowering, old, own);
            if !lowering.is_repeatable(old) {
                block = lowering.declare_go(name!("old"), slice.clone(), block);
            }
            let stand_in = libc!("StandIn").call([block.clone()]);
            known.push((old, Value::new(stand_in, Ty::foreign(TypeId::VOID_POINTER))));
            libc!("Resize").call([block, count.expr])
        }
        _ => libc!("Make").instance(go.go_type(element)).call([count.expr]),
    };
    let block: Expr = lowering.declare_go(name!("block"), slice, allocation);
    let (failure, ()) = lowering.block(|lowering| {
        let again = lowering.plain_call(call.expr, callee, args, None, |lowering, _, arg, param| match known
            .iter()
            .find(|(evaluated, _)| *evaluated == arg)
        {
            Some((_, value)) => go.convert(value.clone(), param),
            None => lowering.value_as(arg, param),
        });
        again.into_iter().for_each(|again| lowering.emit_call(again.expr));
    });
    lowering.emit(StmtKind::branch(block.clone().binary(BinaryOp::Eq, builtin!("nil")), failure, Vec::new()));
    go.pointer_from_slice(block, element, call.wanted.unwrap_or(own))
}
