//! Removes needless braces and empty branches, and picks the usual spelling of a declaration.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `if c {} else { f() }` | `if !c { f() }` | Always |
//! | An empty `default:` at the end | Nothing | No clause of the `switch` falls through |
//! | `{ x := f(); g(x) }` | `x := f(); g(x)` | Its list ends with it, or with a jump after it |
//! | `for ; c; i++ {}` | `for c { i++ }` | Always |
//! | `var n int32 = total` | `n := total` | The value is made of variables |
//! | `var n int32 = 0` | `var n int32` | The value is Go's zero |

use std::mem::take;

use super::facts::{self, negated};
use super::lists::{declares, is_empty, is_jump, last_kind, last_real, pass_notes_up, push_notes};
use crate::go::*;
use crate::name::Name;

pub fn blocks(list: &mut Vec<Stmt>) {
    for stmt in &mut *list {
        stmt.for_each_scope_mut(blocks);
        match &mut stmt.kind {
            StmtKind::If(branch) if branch.then.is_empty() && !branch.otherwise.is_empty() => {
                branch.condition = negated(facts::take(&mut branch.condition));
                branch.then = take(&mut branch.otherwise);
            }
            StmtKind::For(repeat) if repeat.init.is_empty() && repeat.body.is_empty() => {
                repeat.body = take(&mut repeat.post)
            }
            StmtKind::Switch(switch) => {
                let falls_into_last = switch
                    .clauses
                    .iter()
                    .any(|clause| last_kind(&clause.body) == Some(&StmtKind::Fallthrough));
                switch.clauses.pop_if(|last| {
                    !falls_into_last && last.values.is_empty() && last.body.is_empty() && last.notes.is_none()
                });
                // A label needs a statement after it, unless a brace follows.
                for clause in &mut switch.clauses {
                    if matches!(last_kind(&clause.body), Some(StmtKind::Label(_))) {
                        clause.body.push(StmtKind::Break(Some(switch.label)).into());
                    }
                }
            }
            _ => {}
        }
    }
    if list.iter().any(|stmt| is_empty(stmt) || matches!(stmt.kind, StmtKind::Block(_))) {
        flatten(list);
    }
}

/// A block stays only to end the scope of its locals before the code that follows.
fn flatten(list: &mut Vec<Stmt>) {
    let mut last = last_real(list);
    if let Some(jump) = last.filter(|&last| is_jump(&list[last].kind)) {
        last = last_real(&list[..jump]);
    }
    for (index, mut stmt) in take(list).into_iter().enumerate() {
        match stmt.kind {
            StmtKind::Empty => push_notes(list, stmt.notes),
            StmtKind::Block(body) if Some(index) == last || !declares(&body) => {
                push_notes(list, stmt.notes);
                list.extend(body);
            }
            StmtKind::Block(ref mut body) if stmt.notes.is_none() => {
                let mut lifted = StmtKind::Empty.into();
                pass_notes_up(&mut body[0], &mut lifted);
                stmt.notes = lifted.notes;
                list.push(stmt);
            }
            _ => list.push(stmt),
        }
    }
}

/// Only the whole package shows which of its names are variables, and so have a type.
pub fn infer_types(func: &mut Func, is_variable: &dyn Fn(Name) -> bool) {
    fn has_type(value: &Expr, is_variable: &dyn Fn(Name) -> bool) -> bool {
        crate::stack::deeper(|| match value {
            Expr::Name(name) => is_variable(*name),
            Expr::Binary(BinaryOp::Shl | BinaryOp::Shr, operand, _) | Expr::Unary(_, operand) => {
                has_type(operand, is_variable)
            }
            Expr::Binary(_, left, right) => has_type(right, is_variable) || has_type(left, is_variable),
            _ => false,
        })
    }
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        if let StmtKind::Declare { local, value: Some(value), typed: typed @ false } = &mut stmt.kind {
            *typed = !func.locals[*local].ty.is_interface() && has_type(value, is_variable);
        }
    });
}

/// `var n int32 = 0` becomes `var n int32`, and `var n int32 = 1` becomes `n := int32(1)`.
pub fn declarations(func: &mut Func) {
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        let StmtKind::Declare { local, value: slot, typed: typed @ false } = &mut stmt.kind else {
            return;
        };
        let Local { ty, zero, .. } = &func.locals[*local];
        slot.take_if(|value| value == zero || value.is_literal("0") && ty.is_number());
        let Some(value) = slot else { return };
        if value.is_signed_literal() && value.gives_type(ty, &func.locals) {
            *typed = true;
        } else if ty.is_number() && !value.any(&mut |part| matches!(part, Expr::Name(_) | Expr::Imported(..)))
        {
            *value = Expr::Convert(ty.clone(), Box::new(facts::take(value)));
            *typed = true;
        }
    });
}
