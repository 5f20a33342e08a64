//! Text that is put together at run time, as a Go string.
//!
//! | Before | After |
//! |---|---|
//! | `s = malloc(n)` | `s = ""` |
//! | `strcpy(s, a)`, `s = strdup(a)` | `s = a` |
//! | `strcat(s, b)` | `s += b` |
//! | `sprintf(s, "%s.%d", a, n)` | `s = fmt.Sprintf("%s.%d", a, n)` |
//!
//! The pointer analysis makes `s` a string only if these are all the writes to its block, and `analysis::built_texts`
//! shows that no other pointer can see them happen.

use super::printing;
use super::text::is_string;
use super::{Call, Rewritten};
use crate::go::{BinaryOp, Expr, Package, StmtKind};
use crate::gotypes::Value;
use crate::ir::{ExprId, Role, uncast};
use crate::lower::Lowering;
use crate::{libc, name};

/// `None`, with nothing emitted, unless the call makes a string.
pub fn allocate(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let own = Some(lowering.ty(call.expr)).filter(|_| is_string(lowering, call.expr))?;
    let text = match (call.role, call.args) {
        (Role::DuplicateText, &[text]) => copy_of(lowering, text),
        (Role::Allocate, sizes) => {
            sizes.iter().for_each(|&size| lowering.discard(size));
            Expr::literal("\"\"")
        }
        _ => return None,
    };
    Some(Some(Value::new(text, own)))
}

/// For a call whose result is dropped.
pub fn write(lowering: &mut Lowering, call: ExprId, args: &[ExprId]) -> Option<()> {
    let role = lowering.program.role_of_call(lowering.body, call).filter(|role| role.writes_text())?;
    let (&target, rest) = args.split_first().filter(|&(&target, _)| is_string(lowering, target))?;
    let text = match role {
        Role::PrintText => printing::sprint(lowering, rest).unwrap_or_else(|| {
            let operands = lowering.formatted_arguments(rest);
            Expr::Imported(Package::stdio(), name!("Text")).call(operands)
        }),
        _ => copy_of(lowering, rest[0]),
    };
    let target = lowering.place(uncast(lowering.types, lowering.body, target)).expr;
    lowering.emit(match role {
        Role::AppendText => StmtKind::Update(BinaryOp::Add, target, text),
        _ => StmtKind::assign(target, text),
    });
    Some(())
}

fn copy_of(lowering: &mut Lowering, text: ExprId) -> Expr {
    let (is_string, value) = (is_string(lowering, text), lowering.borrowed(text));
    if is_string {
        value.expr
    } else {
        libc!("GoString").call([lowering.go.accessed(lowering.go.view(value))])
    }
}
