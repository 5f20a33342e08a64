//! Removes what changes nothing in the flow of control.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `goto L; L:` | `L:` | Always, as for a final `continue`, `break` or bare `return` |
//! | `if c { goto L }; goto M; L:` | `if !c { goto M }; L:` | The `if` does nothing else |
//! | `L:` | Nothing | No jump names it |
//! | `if c {}` | Nothing | `c` has no effect |
//! | `{ f() }` | `f()` | The block declares nothing |

use index_vec::{IndexVec, index_vec};

use super::facts::{self, has_effect, negated};
use super::lists::{declares, last_kind, last_real, push_notes, strip_final};
use crate::go::*;
use crate::stack::deeper;

pub fn remove(func: &mut Func) {
    let mut gotos = index_vec![0; func.labels.len()];
    walk_stmts(&func.body, &mut |stmt| {
        if let StmtKind::Goto(label) = stmt.kind {
            gotos[label] += 1;
        }
    });
    Remover { gotos }.list(&mut func.body);
    // A label reads better with a statement after it.
    if let Some(last) = last_real(&func.body)
        && !matches!(last_kind(&func.body[..last]), Some(StmtKind::Label(_)))
    {
        strip_final(&mut func.body, &StmtKind::Return(Vec::new()));
    }
}

struct Remover {
    gotos: IndexVec<LabelId, u32>,
}

impl Remover {
    fn list(&mut self, list: &mut Vec<Stmt>) {
        let stmts = std::mem::replace(list, Vec::with_capacity(list.len()));
        self.append(stmts, list);
    }

    fn append(&mut self, list: Vec<Stmt>, out: &mut Vec<Stmt>) {
        for mut stmt in list {
            stmt.kind = match stmt.kind {
                StmtKind::Block(body) if !declares(&body) => {
                    push_notes(out, stmt.notes);
                    deeper(|| self.append(body, out));
                    continue;
                }
                kind => kind,
            };
            stmt.for_each_scope_mut(|inner| self.list(inner));
            if self.is_needed(&mut stmt.kind, out) {
                out.push(stmt);
            } else {
                push_notes(out, stmt.notes);
            }
        }
    }

    fn is_needed(&mut self, kind: &mut StmtKind, before: &mut [Stmt]) -> bool {
        match kind {
            StmtKind::Empty => return false,
            StmtKind::Label(label) => {
                self.skip_jump_to(*label, before);
                return self.gotos[*label] > 0;
            }
            StmtKind::If(branch) if branch.then.is_empty() && branch.otherwise.is_empty() => {
                return has_effect(&branch.condition);
            }
            StmtKind::For(repeat) => strip_final(&mut repeat.body, &StmtKind::Continue(Some(repeat.label))),
            StmtKind::Switch(switch) => {
                for clause in &mut switch.clauses {
                    strip_final(&mut clause.body, &StmtKind::Break(Some(switch.label)));
                }
            }
            _ => {}
        }
        true
    }

    /// Rewrites a jump just before its label, or `if c { goto L }; goto M` just before `L`.
    fn skip_jump_to(&mut self, label: LabelId, before: &mut [Stmt]) {
        let Some(last) = last_real(before) else {
            return;
        };
        let (earlier, jump) = before.split_at_mut(last);
        let StmtKind::Goto(target) = jump[0].kind else {
            return;
        };
        if target != label {
            let Some(StmtKind::If(branch)) = last_real(earlier).map(|index| &mut earlier[index].kind) else {
                return;
            };
            match &mut branch.then[..] {
                [only] if only.kind == StmtKind::Goto(label) && branch.otherwise.is_empty() => {
                    only.kind = StmtKind::Goto(target)
                }
                _ => return,
            }
            branch.condition = negated(facts::take(&mut branch.condition));
        }
        jump[0].kind = StmtKind::Empty;
        self.gotos[label] -= 1;
    }
}
