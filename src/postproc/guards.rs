//! Shorter forms of `if`.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `if c { return } else { f() }` | `if c { return }; f()` | It is no `else if` that others can skip |
//! | `if c { return true }; return false` | `return c` | No comment stands between |
//! | `if false { f() }` | Nothing | No jump leads into it |

use std::mem::take;

use super::facts::{self, negated};
use super::lists::{declares, is_entered, is_jump, last_kind, push_notes};
use crate::builtin;
use crate::go::*;

pub fn shorten(func: &mut Func) {
    let mut has_labels = false;
    walk_stmts(&func.body, &mut |stmt| has_labels |= matches!(stmt.kind, StmtKind::Label(_)));
    list(&mut func.body, has_labels);
}

fn list(stmts: &mut Vec<Stmt>, has_labels: bool) {
    let mut pending = take(stmts);
    pending.reverse();
    while let Some(mut stmt) = pending.pop() {
        if let StmtKind::If(branch) = &mut stmt.kind {
            if let Some(taken) = decided(branch) {
                push_notes(stmts, stmt.notes);
                pending.push(StmtKind::Block(taken).into());
                continue;
            }
            // A `goto` could not pass the declarations any more.
            if last_kind(&branch.then).is_some_and(is_jump) && !(has_labels && declares(&branch.otherwise)) {
                pending.extend(take(&mut branch.otherwise).into_iter().rev());
            }
            if let Some(truth) = pending.last().and_then(|next| returned_truth(branch, next)) {
                stmt.kind = StmtKind::Return(vec![truth]);
                pending.pop();
            }
        }
        inside(&mut stmt, has_labels);
        stmts.push(stmt);
    }
}

fn inside(stmt: &mut Stmt, has_labels: bool) {
    if let StmtKind::If(branch) = &mut stmt.kind
        && let If { then, otherwise, .. } = &mut **branch
        && let [next @ Stmt { kind: StmtKind::If(_), .. }] = &mut otherwise[..]
    {
        return crate::stack::deeper(|| {
            list(then, has_labels);
            inside(next, has_labels)
        });
    }
    stmt.for_each_scope_mut(|inner| list(inner, has_labels))
}

/// Takes out the branch that always runs.
fn decided(branch: &mut If) -> Option<Vec<Stmt>> {
    let (taken, dropped) = match &branch.condition {
        always if *always == builtin!("true") => (&mut branch.then, &branch.otherwise),
        never if *never == builtin!("false") => (&mut branch.otherwise, &branch.then),
        _ => return None,
    };
    (!is_entered(dropped)).then(|| take(taken))
}

/// What the `if` and the statement after it return together.
fn returned_truth(branch: &mut If, next: &Stmt) -> Option<Expr> {
    let truth = |stmt: &Stmt| match stmt {
        Stmt { kind: StmtKind::Return(values), notes }
            if notes.as_ref().is_none_or(|notes| notes.is_blank()) =>
        {
            [false, true].into_iter().find(|&truth| values[..] == [builtin!("false").negated_if(truth)])
        }
        _ => None,
    };
    let ([only], []) = (&branch.then[..], &branch.otherwise[..]) else { return None };
    let (inside, after) = (truth(only)?, truth(next)?);
    let condition = (inside != after).then(|| facts::take(&mut branch.condition))?;
    Some(if inside { condition } else { negated(condition) })
}
