//! `memcpy`, `memmove` and `memset` as Go's own copies.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `memcpy(a, b, n * sizeof *a)` | `copy(a[:n], b[:n])` | Both are slices of one type |
//! | `memset(a, 0, n * sizeof *a)` | `clear(a[:n])` | It is a slice |
//! | `memcpy(p, q, sizeof *p)` | `*p = *q` | They have one type, cannot partly overlap, and show no padding |
//! | `memset(p, 0, sizeof *p)` | `*p = T{}` | The program cannot see the padding |
//! | `memcpy(&word, p, 4)` | `word = *(*uint32)(p)` | The size is a constant that Go moves through registers |
//!
//! The last is how C spells an unaligned load or store.

use super::counts::element_total;
use super::{Call, Rewritten, count_of};
use crate::ctypes::TypeId;
use crate::go::{Expr, StmtKind, Type};
use crate::gotypes::{Purpose, Value};
use crate::ir::{ExprId, ExprKind, Role, uncast};
use crate::lower::Lowering;
use crate::pointers::Ty;
use crate::{builtin, libc, name};

/// Go moves up to this many bytes through registers, so they may overlap.
const MAX_MOVE: i128 = 16;

pub fn copy_or_clear(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let &[to, from, size] = call.args else {
        return None;
    };
    let (types, pointers, go) = (lowering.types, lowering.pointers, lowering.go);
    let (to, from) = (uncast(types, lowering.body, to), uncast(types, lowering.body, from));
    let is_copy = call.role == Role::Copy;
    let operands = if is_copy { &[to, from][..] } else { &[to][..] };
    let is_usable = |&operand: &ExprId| {
        types.is_pointer(lowering.c_type(operand)) && !matches!(lowering.body.kind(operand), ExprKind::Null)
    };
    if !operands.iter().all(is_usable) || !is_copy && lowering.constant(from) != Some(0) {
        return None;
    }
    let element = pointers.pointee(lowering.ty(to));
    let properties = || operands.iter().map(|&operand| pointers.properties(lowering.ty(operand)));
    let has_string = properties().any(|operand| operand.is_go_string());
    let same_type = !types.is_void(element.c)
        && operands.iter().all(|&o| go.same_type(pointers.pointee(lowering.ty(o)), element));
    let count = count_of(lowering, &[size], element).filter(|_| same_type);
    let is_one = count.as_ref().is_some_and(|count| count.is_one()) && !has_string;
    let are_slices = properties().all(|operand| operand.holds_slice);
    let move_size =
        lowering.constant(size).filter(|size| (1..=MAX_MOVE).contains(size) && is_copy && !has_string);
    let is_typed = is_one || count.is_some() && are_slices;
    if !is_typed && move_size.is_none() {
        return None;
    }

    // gcc evaluates the size first, which shows only if something has an effect.
    let is_pure = call.args.iter().all(|&arg| lowering.is_repeatable(arg));
    let early_count = (is_typed && !is_one && !is_pure).then(|| {
        let count = element_total(lowering, &[size], call.product, element);
        lowering.spill(count, name!("count"))
    });
    let mut values = lowering.arguments(operands, |lowering, _, operand| lowering.borrowed(operand));
    if call.wanted.is_some() {
        values[0] = lowering.spill(values[0].clone(), name!("destination"));
    }
    let (target, source) = (values[0].clone(), values.get(1).cloned());
    let result = call.wanted.map(|_| target.clone());
    let may_overlap =
        is_copy && operands.iter().any(|&operand| pointers.may_overlap_in_part(lowering.ty(operand)));
    let statement = match count {
        _ if is_one && (may_overlap || pointers.has_visible_padding(element.c)) => {
            let one = |pointer: Value| {
                libc!("One")
                    .call([go.element(pointer, go.zero(Ty::plain(TypeId::INT)), Purpose::Address).address()])
            };
            StmtKind::Expr(match source {
                Some(source) => builtin!("copy").call([one(target), one(source)]),
                None => builtin!("clear").call([one(target)]),
            })
        }
        _ if is_one => StmtKind::assign(
            go.dereference(target),
            source.map_or_else(|| go.zero(element).expr, |s| go.dereference(s)),
        ),
        Some(_) if is_typed => {
            let mut count =
                early_count.unwrap_or_else(|| element_total(lowering, &[size], call.product, element));
            if source.is_some() && count.expr.has_call() {
                count = lowering.spill(count, name!("count"));
            }
            let range = go.elements(target, count.clone());
            // Without its own bounds, a short source would cut the copy short in silence.
            StmtKind::Expr(match source {
                Some(source) => builtin!("copy").call([range, go.elements(source, count)]),
                None => builtin!("clear").call([range]),
            })
        }
        _ => {
            let moved = |pointer: Value| reinterpreted(lowering, pointer, move_size.unwrap_or(0) as u64);
            StmtKind::assign(moved(target), moved(source?))
        }
    };
    lowering.emit(statement);
    Some(result)
}

/// The `size` bytes at `pointer`, as an integer where there is one of that size.
fn reinterpreted(lowering: &Lowering, pointer: Value, size: u64) -> Expr {
    let go = lowering.go;
    let integer = [TypeId::UCHAR, TypeId::USHORT, TypeId::UINT, TypeId::ULONG]
        .into_iter()
        .find(|&c| lowering.types.size_of(c) == Some(size));
    match integer {
        Some(integer) if lowering.pointers.properties(pointer.ty).is_integer => go.word_as(pointer, integer),
        Some(integer) => go.address_as(pointer, Ty::plain(integer)).dereference(),
        None => {
            let bytes = Type::Array(size.into(), Box::new(go.go_type(Ty::plain(TypeId::UCHAR))));
            go.address_as(pointer, Ty::plain(TypeId::VOID)).convert(bytes.pointer()).dereference()
        }
    }
}
