//! Returns at once, where C jumps to a `return`.
//!
//! `goto fail; …; fail: return false` becomes `return false`.
//!
//! The two behave the same if nothing stands between the label and the `return`, and its variables are in scope at
//! the jump. Only constants and variables are repeated.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::is_empty;
use crate::go::*;

pub fn return_early(func: &mut Func) {
    let exits = exits(func);
    if exits.is_empty() {
        return;
    }
    let mut in_scope = FxHashSet::from_iter(func.signature.params.iter().copied());
    for outer in &mut func.body {
        walk_stmts_mut(std::slice::from_mut(outer), &mut |stmt| {
            let is_unknown = |value: &Expr| matches!(value, Expr::Local(local) if !in_scope.contains(local));
            if let StmtKind::Goto(label) = stmt.kind
                && let Some(values) = exits.get(&label)
                && !values.iter().any(is_unknown)
            {
                stmt.kind = StmtKind::Return(values.clone());
            }
        });
        if let StmtKind::Declare { local, .. } = outer.kind {
            in_scope.insert(local);
        }
    }
}

/// The labels of the outermost list that only return, with their values.
fn exits(func: &Func) -> FxHashMap<LabelId, Vec<Expr>> {
    let (mut exits, mut returned) =
        (FxHashMap::default(), (func.signature.results == Results::default()).then_some(&[][..]));
    for stmt in func.body.iter().rev().filter(|stmt| !is_empty(stmt)) {
        match &stmt.kind {
            StmtKind::Label(label) => exits.extend(returned.map(|values| (*label, values.to_vec()))),
            StmtKind::Return(values) if values.iter().all(is_short) => returned = Some(values),
            _ => returned = None,
        }
    }
    exits
}

fn is_short(value: &Expr) -> bool {
    match value {
        Expr::Local(_) | Expr::Name(_) | Expr::Imported(..) | Expr::Literal(_) => true,
        Expr::Unary(UnaryOp::Negate, operand) => matches!(**operand, Expr::Literal(_)),
        Expr::Composite(_, elements) => elements.is_empty(),
        _ => false,
    }
}
