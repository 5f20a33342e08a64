//! `memcmp` as Go's comparison of strings, which copies nothing.
//!
//! `memcmp(tag, "RIFF", 4) == 0` becomes `string(tag[:4]) == "RIFF"`.
//!
//! The two behave the same if:
//!
//! - only the result's truth is read, and no argument has an effect;
//! - no operand is `volatile`;
//! - the size is a positive constant;
//! - each operand is an array of Go's bytes that has so many, or a Go string literal of just that length. Slicing
//!   anything else could panic, whereas the call checks no bounds.

use crate::ctypes::TypeId;
use crate::go::Type;
use crate::gotypes::{Value, go_operator};
use crate::ir::{BinaryOp, ExprId, ExprKind, Role, uncast};
use crate::lower::Lowering;
use crate::pointers::Ty;

pub fn test(lowering: &mut Lowering, op: BinaryOp, callee: ExprId, args: &[ExprId]) -> Option<Value> {
    let (Some(Role::CompareBytes), &[left, right, size], BinaryOp::Eq | BinaryOp::Ne) =
        (lowering.role(callee), args, op)
    else {
        return None;
    };
    let bytes = u64::try_from(lowering.constant(size)?).ok().filter(|&bytes| bytes > 0)?;
    let operands = [left, right];
    // Two literals would make a constant, which Go checks more strictly than a call.
    if operands.iter().all(|&operand| lowering.is_string_literal(operand))
        || !operands
            .iter()
            .all(|&operand| lowering.is_repeatable(operand) && has_bytes(lowering, operand, bytes))
    {
        return None;
    }
    let [left, right] = operands.map(|operand| {
        let pointer = lowering.borrowed(operand);
        if lowering.is_string_literal(operand) {
            return pointer.expr;
        }
        let count = lowering.index(size);
        lowering.go.elements(pointer, count).convert(Type::string())
    });
    Some(Value::plain(left.binary(go_operator(op), right), TypeId::BOOL))
}

fn has_bytes(lowering: &Lowering, operand: ExprId, bytes: u64) -> bool {
    let (types, pointers) = (lowering.types, lowering.pointers);
    let operand = uncast(types, lowering.body, operand);
    let ExprKind::Decay(array) = *lowering.body.kind(operand) else {
        return false;
    };
    let (ty, length) = (lowering.ty(operand), types.size_of(lowering.c_type(array)));
    if lowering.is_string_literal(operand) {
        return pointers.properties(ty).is_go_string() && length == bytes.checked_add(1);
    }
    let element = pointers.pointee(ty);
    pointers.properties(ty).holds_slice
        && !types.is_volatile(element.c)
        && [TypeId::CHAR, TypeId::UCHAR]
            .into_iter()
            .any(|byte| lowering.go.same_type(element, Ty::plain(byte)))
        && length.is_some_and(|length| bytes <= length)
}
