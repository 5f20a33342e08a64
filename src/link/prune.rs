//! Removes branches that a constant condition rules out.
//!
//! gcc does so at every optimisation level, and programs count on it: the dead branch may call a
//! function that exists nowhere.

use rustc_hash::FxHashSet;

use crate::ctypes::Types;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, IntStyle, LogicalOp, Node, Stmt, StmtKind};

pub fn prune(types: &Types, body: &mut Body) {
    // Operands come first, so a chain of `&&` is decided link by link, in linear time.
    let mut undecided = FxHashSet::default();
    for id in body.exprs.indices() {
        match body.exprs[id].kind {
            ExprKind::Conditional(condition, then, otherwise) => {
                let Some(truth) = truth(types, body, condition) else {
                    continue;
                };
                let (live, dead) = if truth { (then, otherwise) } else { (otherwise, then) };
                if !expr_has_label(body, dead) {
                    body.exprs[id] = body.exprs[live].clone();
                }
            }
            ExprKind::Logical(op, left, right) => {
                let decides = op == LogicalOp::Or;
                let known = (!undecided.contains(&left)).then(|| truth(types, body, left)).flatten();
                if known == Some(decides) && !expr_has_label(body, right) {
                    body.exprs[id].kind = ExprKind::Int(decides.into(), IntStyle::Decimal);
                } else if known.is_none() {
                    undecided.insert(id);
                }
            }
            // `size + 0 * (to - from)` only makes the compiler check that two pointers have one type.
            ExprKind::Binary(BinaryOp::Add, size, check)
                if types.is_integer(body.exprs[id].ty) && is_type_check(types, body, check) =>
            {
                body.exprs[id] = body.exprs[size].clone();
            }
            ExprKind::Statements(..) => {
                let ExprKind::Statements(stmts, _) = &mut body.exprs[id].kind else { continue };
                let mut taken = std::mem::take(stmts);
                prune_list(types, body, &mut taken);
                if let ExprKind::Statements(stmts, _) = &mut body.exprs[id].kind {
                    *stmts = taken;
                }
            }
            _ => {}
        }
    }
    let mut stmts = std::mem::take(&mut body.stmts);
    prune_list(types, body, &mut stmts);
    body.stmts = stmts;
}

/// Whether `expr` is zero times a difference of pointers, with no side effect.
fn is_type_check(types: &Types, body: &Body, expr: ExprId) -> bool {
    match *body.kind(expr) {
        ExprKind::Convert(inner) => is_type_check(types, body, inner),
        ExprKind::Binary(BinaryOp::Mul, zero, difference) => {
            matches!(body.kind(difference), ExprKind::Difference(..))
                && types.is_integer(body.exprs[expr].ty)
                && truth(types, body, zero) == Some(false)
                && !body.contains(difference, ExprKind::has_effect)
        }
        _ => false,
    }
}

/// The condition's value, if that is known although it may have side effects.
fn outcome(types: &Types, body: &Body, condition: ExprId) -> Option<bool> {
    match *body.kind(condition) {
        ExprKind::Logical(op, _, right) if truth(types, body, right) == Some(op == LogicalOp::Or) => {
            Some(op == LogicalOp::Or)
        }
        _ => None,
    }
}

fn truth(types: &Types, body: &Body, condition: ExprId) -> Option<bool> {
    // Looking at the last operand first keeps a long chain of `&&` linear.
    if let ExprKind::Logical(_, _, right) = *body.kind(condition) {
        evaluate(types, body, right)?;
    }
    evaluate(types, body, condition).map(|value| !value.is_zero())
}

fn prune_list(types: &Types, body: &Body, stmts: &mut [Stmt]) {
    for stmt in stmts {
        match &mut stmt.kind {
            StmtKind::If(condition, then, otherwise) => {
                prune_list(types, body, then);
                prune_list(types, body, otherwise);
                if let Some(outcome) = outcome(types, body, *condition) {
                    let dead = if outcome { &mut *otherwise } else { &mut *then };
                    if !dead.iter().any(|inner| has_label(body, inner)) {
                        dead.clear();
                    }
                }
                let Some(truth) = truth(types, body, *condition) else {
                    continue;
                };
                let (live, dead) = if truth { (then, otherwise) } else { (otherwise, then) };
                match dead.iter().position(|inner| has_label(body, inner)) {
                    None => stmt.kind = StmtKind::Block(std::mem::take(live)),
                    Some(entry) => {
                        for skipped in dead[..entry]
                            .iter_mut()
                            .filter(|skipped| matches!(skipped.kind, StmtKind::Expr(_)))
                        {
                            skipped.kind = StmtKind::Empty;
                        }
                    }
                }
            }
            StmtKind::Block(inner)
            | StmtKind::For { body: inner, .. }
            | StmtKind::DoWhile(inner, _)
            | StmtKind::Switch(_, inner) => prune_list(types, body, inner),
            _ => {}
        }
    }
}

fn has_label(body: &Body, stmt: &Stmt) -> bool {
    let mut found = false;
    body.walk_list(std::slice::from_ref(stmt), &mut |node| found |= is_label(node));
    found
}

fn expr_has_label(body: &Body, expr: ExprId) -> bool {
    let mut found = false;
    if !body.labels.is_empty() {
        body.walk_expr(expr, &mut |node| found |= is_label(node));
    }
    found
}

fn is_label(node: Node) -> bool {
    matches!(node, Node::Stmt(stmt)
        if matches!(stmt.kind, StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default))
}
