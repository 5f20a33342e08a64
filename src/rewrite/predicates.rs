//! The tests of `<ctype.h>`, as Go functions that give a `bool`.
//!
//! `isspace(c) != 0` becomes `libc.IsSpace(c)`.
//!
//! The two behave the same if only the result's truth is read, and the declaration names such a function.

use crate::ctypes::TypeId;
use crate::go::Expr;
use crate::gotypes::{Value, imported};
use crate::ir::{BinaryOp, ExprId, ExprKind};
use crate::lower::Lowering;

pub fn test(lowering: &mut Lowering, op: BinaryOp, callee: ExprId, args: &[ExprId]) -> Option<Value> {
    let (&ExprKind::Symbol(id), &[arg], BinaryOp::Eq | BinaryOp::Ne) = (lowering.body.kind(callee), args, op)
    else {
        return None;
    };
    let (package, name) = imported(lowering.program.mapping(id)?.go_test?);
    lowering.types.int_range(lowering.c_type(arg))?;
    let subject = lowering.natural(arg);
    // No class has a member above 127, so a `char` is in the same ones with or without its sign.
    let subject =
        if lowering.go.is_plain_char(subject.ty.c) { subject } else { lowering.go.as_index(subject) };
    let function = package.map_or(Expr::Name(name), |package| Expr::Imported(package, name));
    Some(Value::plain(function.call([subject.expr]).negated_if(op == BinaryOp::Eq), TypeId::BOOL))
}
