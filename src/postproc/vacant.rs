//! Removes the statements that have nothing left to do, as when the C only freed memory in them.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `if c {}` | Nothing | `c` has no effect |
//! | `for ; i < n; i++ {}` | Nothing | `n` has none, and nothing else reads the integer `i` |
//! | `if p != nil { libc.Release(p) }` | `libc.Release(p)` | `p` has no effect |

use index_vec::{IndexVec, index_vec};

use super::facts::{has_effect, mentions};
use super::lists::{is_empty, take_kind};
use crate::go::*;
use crate::{builtin, libc};

/// Returns whether anything has gone, which may leave locals unused.
pub fn remove(func: &mut Func) -> bool {
    let mut remover =
        Remover { locals: &func.locals, outside_loops: index_vec![0; func.locals.len()], has_changed: false };
    walk_stmts(&func.body, &mut |stmt| remover.count(stmt));
    remover.list(&mut func.body);
    remover.has_changed
}

struct Remover<'a> {
    locals: &'a Locals,
    /// How often each local is read, apart from the test and the step of an empty loop that counts it.
    outside_loops: IndexVec<LocalId, i32>,
    has_changed: bool,
}

fn is_vacant(list: &[Stmt]) -> bool {
    list.iter().all(|stmt| is_empty(stmt) && stmt.notes.is_none())
}

impl Remover<'_> {
    fn count(&mut self, stmt: &Stmt) {
        stmt.for_each_expr(&mut |root| {
            root.walk(&mut |expr| {
                if let Expr::Local(local) = expr {
                    self.outside_loops[*local] += 1;
                }
            })
        });
        match &stmt.kind {
            StmtKind::Assign(targets, _) if let [Expr::Local(local)] = targets[..] => {
                self.outside_loops[local] -= 1
            }
            StmtKind::For(repeat) if let Some(counter) = self.idle_counter(repeat) => {
                self.outside_loops[counter] -= 2
            }
            _ => {}
        }
    }

    /// The counter of a loop that does nothing else, and that ends.
    fn idle_counter(&self, repeat: &For) -> Option<LocalId> {
        let (Some(Expr::Binary(BinaryOp::Lt, tested, limit)), [post]) = (&repeat.condition, &repeat.post[..])
        else {
            return None;
        };
        let Expr::Local(counter) = **tested else { return None };
        let counts_up = matches!(&post.kind, StmtKind::Update(BinaryOp::Add, target, step) if *target == **tested && step.is_literal("1"));
        let Local { ty, addressed, .. } = &self.locals[counter];
        let is_idle = repeat.init.is_empty()
            && is_vacant(&repeat.body)
            && !has_effect(limit)
            && !mentions(limit, counter);
        (counts_up && is_idle && ty.is_integer() && !addressed).then_some(counter)
    }

    fn list(&mut self, list: &mut [Stmt]) {
        for stmt in list {
            stmt.for_each_scope_mut(|inner| self.list(inner));
            stmt.kind = match &mut stmt.kind {
                StmtKind::For(repeat)
                    if self.idle_counter(repeat).is_some_and(|counter| self.outside_loops[counter] <= 0) =>
                {
                    StmtKind::Empty
                }
                StmtKind::If(branch) if is_vacant(&branch.otherwise) && !has_effect(&branch.condition) => {
                    match &mut branch.then[..] {
                        then if is_vacant(then) => StmtKind::Empty,
                        [only] if only.notes.is_none() && releases_tested(only, &branch.condition) => {
                            take_kind(only)
                        }
                        _ => continue,
                    }
                }
                _ => continue,
            };
            self.has_changed = true;
        }
    }
}

fn releases_tested(stmt: &Stmt, condition: &Expr) -> bool {
    let (StmtKind::Expr(Expr::Call(function, args)), Expr::Binary(BinaryOp::Ne, tested, nil)) =
        (&stmt.kind, condition)
    else {
        return false;
    };
    **function == libc!("Release") && args[..] == [(**tested).clone()] && **nil == builtin!("nil")
}
