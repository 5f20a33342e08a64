//! Removes what control never reaches, and jumps and labels that change nothing.
//!
//! Reachability follows Go's "terminating statements", so `go vet` finds nothing left, and a
//! function needs a final `return` exactly where its end is reached. Dropping a dead jump back to
//! a label that was already kept calls for another round.

use std::mem::take;

use index_vec::{IndexVec, index_vec};

use super::facts::{self, has_effect, negated};
use super::lists::{
    declares, is_empty, is_jump, last_kind, last_real, push_notes, strip_final, take_comments,
};
use crate::ast::go::*;
use crate::name;
use crate::stack::deeper;

pub fn prune(func: &mut Func) {
    let mut labels = index_vec![Uses::default(); func.labels.len()];
    walk_stmts(&func.body, &mut |stmt| {
        if let StmtKind::Goto(label) = stmt.kind {
            labels[label].gotos += 1;
        }
    });
    let mut pruner = Pruner {
        labels,
        again: true,
    };
    while take(&mut pruner.again) {
        for uses in &mut pruner.labels {
            (uses.kept, uses.broken) = (false, false);
        }
        pruner.body(
            &mut func.body,
            func.result.as_ref().map(|result| result.zero.clone()),
        );
    }
}

#[derive(Clone, Default)]
struct Uses {
    gotos: u32,
    kept: bool,
    broken: bool,
}

struct Pruner {
    labels: IndexVec<LabelId, Uses>,
    again: bool,
}

impl Pruner {
    fn body(&mut self, body: &mut Vec<Stmt>, zero: Option<Expr>) {
        let runs_on = self.list(body);
        if zero.is_some() {
            body.extend(runs_on.then(|| StmtKind::Return(zero).into()));
        } else if let Some(last) = last_real(body)
            && !matches!(last_kind(&body[..last]), Some(StmtKind::Label(_)))
        {
            strip_final(body, &StmtKind::Return(None));
        }
    }

    /// Returns whether control reaches the end.
    fn list(&mut self, list: &mut Vec<Stmt>) -> bool {
        let stmts = std::mem::replace(list, Vec::with_capacity(list.len()));
        self.append(stmts, list, true)
    }

    fn append(&mut self, list: Vec<Stmt>, out: &mut Vec<Stmt>, mut reached: bool) -> bool {
        for mut stmt in list {
            match stmt.kind {
                StmtKind::Empty => push_notes(out, stmt.notes),
                StmtKind::Label(label) => {
                    reached |= self.skip_jump_to(label, out);
                    self.labels[label].kept = self.labels[label].gotos > 0;
                    if self.labels[label].kept {
                        reached = true;
                        out.push(stmt);
                    } else {
                        push_notes(out, stmt.notes);
                    }
                }
                _ if !reached => self.discard(stmt, out),
                StmtKind::Block(body) if !declares(&body) => {
                    push_notes(out, stmt.notes);
                    reached = deeper(|| self.append(body, out, true));
                }
                _ => {
                    reached = deeper(|| self.stmt(&mut stmt));
                    if does_nothing(&stmt.kind) {
                        push_notes(out, stmt.notes);
                    } else {
                        out.push(stmt);
                    }
                }
            }
        }
        reached
    }

    fn stmt(&mut self, stmt: &mut Stmt) -> bool {
        stmt.for_each_closure_mut(|closure| {
            self.body(&mut closure.body, closure.result.as_ref().map(zero_of))
        });
        match &mut stmt.kind {
            StmtKind::Block(body) => self.list(body),
            StmtKind::If(branch) => self.list(&mut branch.then) | self.list(&mut branch.otherwise),
            StmtKind::For(repeat) => {
                self.list(&mut repeat.body);
                strip_final(&mut repeat.body, &StmtKind::Continue(Some(repeat.label)));
                for step in &mut repeat.post {
                    self.stmt(step);
                }
                repeat.condition.is_some() || self.labels[repeat.label].broken
            }
            StmtKind::Switch(switch) => {
                let mut runs_on = switch
                    .clauses
                    .iter()
                    .all(|clause| !clause.values.is_empty());
                for clause in &mut switch.clauses {
                    runs_on |= self.list(&mut clause.body);
                    strip_final(&mut clause.body, &StmtKind::Break(Some(switch.label)));
                }
                runs_on || self.labels[switch.label].broken
            }
            StmtKind::Break(Some(label)) => {
                self.labels[*label].broken = true;
                false
            }
            kind => !is_jump(kind),
        }
    }

    /// Rewrites a jump just before its label, or `if c { goto L }; goto M` just before `L`.
    /// Returns whether control now runs into the label.
    fn skip_jump_to(&mut self, label: LabelId, out: &mut [Stmt]) -> bool {
        let Some(last) = last_real(out) else {
            return false;
        };
        let (earlier, jump) = out.split_at_mut(last);
        let StmtKind::Goto(target) = jump[0].kind else {
            return false;
        };
        if target != label {
            let Some(StmtKind::If(branch)) =
                last_real(earlier).map(|index| &mut earlier[index].kind)
            else {
                return false;
            };
            match &mut branch.then[..] {
                [only] if only.kind == StmtKind::Goto(label) && branch.otherwise.is_empty() => {
                    only.kind = StmtKind::Goto(target);
                }
                _ => return false,
            }
            branch.condition = negated(facts::take(&mut branch.condition));
        }
        jump[0].kind = StmtKind::Empty;
        self.labels[label].gotos -= 1;
        true
    }

    /// A declaration goes too: `hoist` declares a local that is still in use.
    fn discard(&mut self, mut stmt: Stmt, out: &mut Vec<Stmt>) {
        walk_stmts_mut(std::slice::from_mut(&mut stmt), &mut |dead| {
            push_notes(out, take_comments(&mut dead.notes));
            if let StmtKind::Goto(label) = dead.kind {
                let uses = &mut self.labels[label];
                uses.gotos -= 1;
                self.again |= uses.kept && uses.gotos == 0;
            }
        });
    }
}

fn does_nothing(kind: &StmtKind) -> bool {
    let is_blank = |list: &[Stmt]| {
        list.iter()
            .all(|stmt| is_empty(stmt) && stmt.notes.is_none())
    };
    matches!(kind, StmtKind::If(branch) if is_blank(&branch.then) && is_blank(&branch.otherwise) && !has_effect(&branch.condition))
}

/// `*new(T)`
fn zero_of(ty: &Type) -> Expr {
    let new = Expr::Call(
        Box::new(Expr::Name(name!("new"))),
        vec![Expr::Type(ty.clone())],
    );
    Expr::Unary(UnaryOp::Deref, Box::new(new))
}
