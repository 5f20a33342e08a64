//! `assert` on one line.
//!
//! `assert(n > 0)` becomes `libc.Assert(n > 0, "a.c:12: main: n > 0")`.
//!
//! The two behave the same if the failure's arguments are constants that the runtime can take apart again.

use crate::go::{Expr, StmtKind, quote};
use crate::ir::{ExprId, ExprKind, uncast};
use crate::lower::Lowering;
use crate::{libc, name};

/// For `condition ? then : otherwise`, whose value is dropped.
pub fn assertion(lowering: &mut Lowering, condition: ExprId, then: ExprId, otherwise: ExprId) -> Option<()> {
    let (body, program) = (lowering.body, lowering.program);
    let ExprKind::Call(_, ref args) = *body.kind(otherwise) else { return None };
    program
        .mapping(program.callee(body, otherwise)?)
        .filter(|own| own.go_name == Some(name!("libc.AssertFail")))?;
    let text = |&arg: &ExprId| {
        let ExprKind::Decay(array) = *body.kind(uncast(lowering.types, body, arg)) else { return None };
        let ExprKind::String(units) = body.kind(array) else { return None };
        (!units.contains(&0)).then_some(&units[..])
    };
    let (claim, file, function) = (text(args.first()?)?, text(args.get(1)?)?, text(args.get(3)?)?);
    let line = lowering.constant(args[2])?.to_string();
    let has_separator = |part: &[u8]| memchr::memmem::find(part, b": ").is_some();
    if has_separator(file) || has_separator(function) || body.contains(then, ExprKind::has_effect) {
        return None;
    }
    let report = [file, b":", line.as_bytes(), b": ", function, b": ", claim].concat();
    let holds = lowering.condition(condition, false);
    lowering.emit(StmtKind::Expr(libc!("Assert").call([holds, Expr::literal(quote(&report))])));
    Some(())
}
