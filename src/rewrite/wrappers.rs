//! Calls of an allocator's wrapper on managed memory.
//!
//! `xmalloc(n * sizeof(T))` becomes `make([]T, n)`.
//!
//! The two behave the same if, while the allocation succeeds, the wrapper does nothing but return its block.
//! Where it may fail and the wrapper has a branch for that, the wrapper is called after all: its own request
//! fails too, and the branch runs.
//!
//! That is `libc.MakeOr[T](n, 8, xmalloc)`, or for a wrapper with parameters of its own:
//!
//! ```go
//! block := libc.Make[T](n)
//! if block == nil {
//!     allocate(n*8, "table")
//! }
//! ```

use super::allocation::{new_block, old_block};
use super::counts::{count_for_bytes, declared_size, element_total, unordered_count};
use super::{Call, Rewrites, Rewritten, lower_count};
use crate::ctypes::TypeId;
use crate::go::{BinaryOp, Expr, StmtKind, Type};
use crate::gotypes::Value;
use crate::ir::{ExprId, ExprKind, Role, SymbolId};
use crate::lower::{Lowering, Rewriter};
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
    let mut passed = forwarded.allocator.arguments(args)?;
    // The sizes are evaluated as they are written, however the wrapper passes them on.
    let first_size = usize::from(forwarded.allocator.role == Role::Reallocate);
    passed[first_size..].sort_by_key(|size| args.iter().position(|arg| arg == size));
    let (role, product) = (forwarded.allocator.role, forwarded.allocator.product);
    let call = Call { expr, role, args: &passed, product, wanted };
    if let Some(text) = super::building::allocate(lowering, &call) {
        return Some(text);
    }
    if forwarded.handles_failure && lowering.pointers.is_allocated_by_bytes(forwarded.block) {
        return Some(Some(super::generic::allocate_or_call(lowering, &call, callee, args)));
    }
    if forwarded.handles_failure && lowering.pointers.is_managed(forwarded.block) {
        let short = forwarded.wrapper.and_then(|wrapper| pass_wrapper(lowering, &call, wrapper, args));
        return Some(Some(short.unwrap_or_else(|| allocate_or_call(lowering, &call, callee, args))));
    }
    let (stmts, rewritten) = lowering.block(|lowering| Rewrites.library_call(lowering, &call));
    let rewritten = rewritten?;
    // The other arguments may read the block that is freed, so they go first unless gcc's order shows.
    let others = [&callee].into_iter().chain(args.iter().rev()).filter(|arg| !passed.contains(arg));
    let (late, early): (Vec<ExprId>, Vec<ExprId>) = others.partition(|&&other| {
        role != Role::Release && passed.iter().any(|&arg| call.must_precede(lowering, arg, other))
    });
    early.into_iter().for_each(|arg| lowering.discard(arg));
    stmts.into_iter().for_each(|stmt| lowering.emit(stmt.kind));
    let rewritten =
        rewritten.map(|block| if late.is_empty() { block } else { lowering.spill(block, name!("block")) });
    late.into_iter().for_each(|arg| lowering.discard(arg));
    Some(rewritten)
}

/// `None`, with nothing emitted, unless the wrapper has the parameters of `malloc` or `realloc`.
fn pass_wrapper(lowering: &mut Lowering, call: &Call, wrapper: SymbolId, args: &[ExprId]) -> Option<Value> {
    let (go, pointers, own) = (lowering.go, lowering.pointers, lowering.ty(call.expr));
    let (element, signature) = (pointers.pointee(own), pointers.signature(pointers.symbol(wrapper)));
    let is_size = |ty| go.same_type(ty, Ty::plain(TypeId::ULONG));
    let (old, bytes) = match (call.role, call.args, &signature[1..]) {
        _ if call.args != args => return None,
        (Role::Allocate, &[bytes], &[size]) if is_size(size) => (None, bytes),
        (Role::Reallocate, &[old, bytes], &[block, size])
            if is_size(size)
                && go.go_type(block) == Type::unsafe_pointer()
                && args.iter().all(|&arg| lowering.is_repeatable(arg)) =>
        {
            (Some(old), bytes)
        }
        _ => return None,
    };
    let count = unordered_count(lowering, &[bytes], element).filter(|_| is_size(lowering.ty(bytes)))?;
    let size = lowering.program.declared_size(element.c).map(|_| declared_size(lowering, element).expr)?;
    let count = go.as_index(lower_count(lowering, &count));
    let rest = [count.expr, size, Expr::Name(go.names.symbols[wrapper])];
    let block = match old {
        Some(old) => libc!("ResizeOr").call([&[old_block(lowering, old, own)], &rest[..]].concat()),
        None => libc!("MakeOr").instance(go.go_type(element)).call(rest),
    };
    Some(new_block(lowering, block, own, call.wanted.unwrap_or(own)))
}

fn allocate_or_call(lowering: &mut Lowering, call: &Call, callee: ExprId, args: &[ExprId]) -> Value {
    let (go, own) = (lowering.go, lowering.ty(call.expr));
    let element = lowering.pointers.pointee(own);
    let slice = Type::Slice(Box::new(go.go_type(element)));
    let (old, sizes) = call.args.split_at(usize::from(call.role == Role::Reallocate));

    // What has an effect, or could see one, is evaluated once, here, from the right.
    let is_early = |&arg: &ExprId| {
        !lowering.is_repeatable(arg) || args.iter().any(|&other| lowering.order_shows(arg, other))
    };
    let has_early_size = sizes.iter().any(is_early);
    let early = Vec::from_iter(
        args.iter().rev().copied().filter(|arg| is_early(arg) || has_early_size && sizes.contains(arg)),
    );
    let (mut known, mut early_block) = (Vec::<(ExprId, Value)>::new(), None);
    for arg in early {
        if old.contains(&arg) {
            let block = old_block(lowering, arg, own);
            early_block = Some(lowering.declare_go(name!("old"), slice.clone(), block));
        } else {
            let value = lowering.value(arg);
            let role = if sizes.contains(&arg) { name!("size") } else { name!("arg") };
            known.push((arg, lowering.spill(value, role)));
        }
    }
    let count = if has_early_size && element.c != TypeId::PARAMETER {
        let value = |size: &ExprId| known.iter().find(|(arg, _)| arg == size).map(|(_, value)| value.clone());
        count_for_bytes(lowering, sizes.iter().filter_map(value).collect(), call.product, element)
    } else {
        element_total(lowering, sizes, call.product, element)
    };
    let allocation = match *old {
        [old] => {
            let block = early_block.unwrap_or_else(|| old_block(lowering, old, own));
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
    new_block(lowering, block, own, call.wanted.unwrap_or(own))
}
