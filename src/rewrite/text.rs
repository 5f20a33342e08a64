//! `strlen` and `strcmp` on Go strings: `len(s)` and `a == b`.

use super::{Call, Rewritten};
use crate::ast::c::{BinaryOp, ExprId, ExprKind, Role};
use crate::builtin;
use crate::ctypes::TypeId;
use crate::gotypes::{Value, go_operator};
use crate::lower::Lowering;
use crate::pointers::{Repr, Ty, uncast};

fn is_string(lowering: &Lowering, arg: ExprId) -> bool {
    let ty = lowering.ty(uncast(lowering.types, lowering.body, arg));
    lowering.types.is_pointer(ty.c) && lowering.pointers.repr(ty) == Repr::Text
}

pub fn length(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let text = *call
        .args
        .first()
        .filter(|&&text| is_string(lowering, text))?;
    let (go, text) = (lowering.go, lowering.borrowed(text).expr);
    // The length of a literal is a constant to Go, which would reject `len("") - 1`.
    let text = if matches!(text, crate::ast::go::Expr::Literal(_)) {
        crate::libc!("Opaque").call([text])
    } else {
        text
    };
    Some(Some(Value::plain(
        builtin!("len")
            .call([text])
            .convert(go.go_type(Ty::plain(TypeId::ULONG))),
        TypeId::ULONG,
    )))
}

/// `strcmp(a, b) op 0`
pub fn text_comparison(
    lowering: &mut Lowering,
    op: BinaryOp,
    call: ExprId,
    zero: Option<ExprId>,
) -> Option<Value> {
    let ExprKind::Call(callee, ref args) = *lowering.body.kind(call) else {
        return None;
    };
    let applies = lowering.role(callee) == Some(Role::CompareText)
        && args.len() == 2
        && zero.is_none_or(|zero| lowering.constant(zero) == Some(0))
        && args.iter().all(|&arg| is_string(lowering, arg));
    if !applies {
        return None;
    }
    let texts = lowering.arguments(args, |lowering, _, arg| lowering.borrowed(arg));
    let comparison = texts
        .into_iter()
        .map(|text| text.expr)
        .reduce(|left, right| left.binary(go_operator(op), right))?;
    Some(Value::plain(comparison, TypeId::BOOL))
}
