//! An estimate of how many instructions some Go becomes.

use super::{builtin_call, unsafe_call};
use crate::go::{Expr, Stmt, StmtKind, UnaryOp, walk_stmts};

/// The call itself, and saving and restoring a few registers.
const CALL: usize = 5;

pub fn weight(stmts: &[Stmt]) -> usize {
    let mut total = 0;
    walk_stmts(stmts, &mut |stmt| {
        total += match &stmt.kind {
            StmtKind::Switch(switch) => switch.clauses.len(),
            StmtKind::For(_) => 2,
            StmtKind::Assign(..) | StmtKind::Update(..) | StmtKind::If(_) => 1,
            _ => 0,
        };
        stmt.for_each_expr(&mut |expr| total += expr_weight(expr));
    });
    total
}

pub fn expr_weight(root: &Expr) -> usize {
    let mut total = 0;
    root.walk(&mut |expr| {
        total += match expr {
            Expr::Call(..) if unsafe_call(expr).is_some() => 0,
            Expr::Call(..) if builtin_call(expr).is_some() => 1,
            Expr::Call(callee, _) if matches!(**callee, Expr::Imported(package, _) if !package.runtime) => 1,
            Expr::Call(callee, _) if **callee == crate::libc!("Pointer") => 0,
            Expr::Call(_, arguments) => CALL + arguments.len(),
            // A message often goes with a call that boxes its arguments.
            Expr::Literal(text) if text.starts_with('"') => CALL,
            Expr::Index(..) => 3,
            Expr::Slice(..) => 6,
            Expr::Composite(_, elements) => elements.len(),
            Expr::Unary(UnaryOp::Address, _) => 0,
            Expr::Binary(..) | Expr::Unary(..) | Expr::Select(..) => 1,
            _ => 0,
        }
    });
    total
}
