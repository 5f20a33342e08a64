//! The functions of `<string.h>` on Go's strings and slices.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `strlen(s)` | `len(s)` | `s` is a Go string, which holds no zero and never changes |
//! | `strcmp(a, b) < 0` | `a < b` | Both are, and the result is compared with 0 |
//! | `strtok(s, " ")` | `libc.Split(s, " ")` | The text that it keeps is a slice or a cursor |

use super::{Call, Rewritten};
use crate::builtin;
use crate::ctypes::TypeId;
use crate::go::Expr;
use crate::gotypes::{Value, go_operator};
use crate::ir::{BinaryOp, ExprId, Role, uncast};
use crate::lower::Lowering;

pub fn is_string(lowering: &Lowering, arg: ExprId) -> bool {
    let ty = lowering.ty(uncast(lowering.types, lowering.body, arg));
    lowering.types.is_pointer(ty.c) && lowering.pointers.properties(ty).is_go_string()
}

pub fn length(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let text = *call.args.first().filter(|&&text| is_string(lowering, text))?;
    let text = lowering.borrowed(text).expr;
    let is_constant = !text.any(&mut |part| match part {
        Expr::Name(name) => lowering.go.names.is_variable(*name),
        _ => !matches!(part, Expr::Literal(_) | Expr::Binary(..)),
    });
    // The length of a literal is a constant to Go, which would reject `len("") - 1`.
    let text = if is_constant { crate::libc!("Opaque").call([text]) } else { text };
    Some(Some(Value::plain(builtin!("len").call([text]), crate::integers::INT)))
}

/// `strcmp(a, b) op 0`
pub fn comparison(lowering: &mut Lowering, op: BinaryOp, callee: ExprId, args: &[ExprId]) -> Option<Value> {
    if lowering.role(callee) != Some(Role::CompareText)
        || args.len() != 2
        || !args.iter().all(|&arg| is_string(lowering, arg))
    {
        return None;
    }
    let texts = lowering.arguments(args, |lowering, _, arg| lowering.borrowed(arg));
    let comparison =
        texts.into_iter().map(|text| text.expr).reduce(|left, right| left.binary(go_operator(op), right))?;
    Some(Value::plain(comparison, TypeId::BOOL))
}

/// `strtok` and `strtok_r` on slices. The call's own type is that of the string that they keep.
pub fn split(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let (go, kept) = (lowering.go, lowering.ty(call.expr));
    let properties = Some(lowering.pointers.properties(kept)).filter(|kept| kept.holds_slice)?;
    let args = lowering.arguments(call.args, |lowering, position, arg| match position {
        0 => lowering.pointer(arg, kept),
        _ => lowering.borrowed(arg),
    });
    let args: Vec<_> = args
        .into_iter()
        .zip(0..)
        .map(|(arg, position)| match position {
            0 => arg.expr,
            1 => go.view(arg),
            _ => go.address(arg),
        })
        .collect();
    let function = match (properties.has_base, args.len()) {
        (false, 2) => crate::libc!("Split"),
        (false, _) => crate::libc!("SplitFrom"),
        (true, 2) => crate::libc!("SplitCursor"),
        (true, _) => crate::libc!("SplitCursorFrom"),
    };
    Some(Some(Value::new(function.call(args), kept)))
}
