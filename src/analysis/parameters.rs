//! What a function does with a pointer parameter. This needs no `Proofs`, so `refine` can ask too.

use crate::ir::{ExprId, ExprKind, Node, Program, StmtKind, SymbolId, UnaryOp, called};

/// These two bound the work for each call.
const MAX_DEPTH: u32 = 2;
const MAX_EXPRESSIONS: usize = 2000;

/// Whether a function uses its pointer at `position` only to read or write the one target.
pub fn uses_one_element(program: &Program, function: SymbolId, position: usize) -> bool {
    follow(program, function, position, MAX_DEPTH)
}

fn follow(program: &Program, function: SymbolId, position: usize, depth: u32) -> bool {
    let Some(body) = program.body(function).filter(|body| body.exprs.len() <= MAX_EXPRESSIONS) else {
        return false;
    };
    let Some(&param) = body.params.get(position) else { return false };
    let is_param = |expr: ExprId| matches!(*body.kind(expr), ExprKind::Local(local) if local == param);
    let is_null = |expr: ExprId| matches!(body.kind(expr), ExprKind::Null);
    let mut other_uses = 0isize;
    body.walk(&mut |node| {
        other_uses += match node {
            Node::Stmt(stmt) => -isize::from(matches!(stmt.kind, StmtKind::If(test, ..) if is_param(test))),
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Local(_) => isize::from(is_param(expr)),
                ExprKind::AddressOf(place) => {
                    isize::from(matches!(*body.kind(place), ExprKind::Deref(pointer) if is_param(pointer)))
                }
                ExprKind::Deref(operand) | ExprKind::Unary(UnaryOp::Not, operand) => {
                    -isize::from(is_param(operand))
                }
                ExprKind::Binary(_, left, right) => -isize::from(is_param(left) && is_null(right)),
                ExprKind::Call(callee, ref args) if depth > 0 => {
                    let callee = called(program, body, callee);
                    let keeps = |at| callee.is_some_and(|id| follow(program, id, at, depth - 1));
                    -(args.iter().enumerate().filter(|&(at, &arg)| is_param(arg) && keeps(at)).count()
                        as isize)
                }
                _ => 0,
            },
        }
    });
    other_uses == 0
}
