//! Stores a value where it is going, and not in a temporary first.
//!
//! `n2, ok := f(); n = n2` becomes `var ok bool; n, ok = f()`.
//!
//! The two behave the same if the temporary has the variable's type and no other use, neither has its address
//! taken, and only simple statements that do not mention the variable stand between. A function with a closure
//! stays as it is, since `longjmp` could show a store that came early.

use index_vec::{IndexVec, index_vec};

use super::facts::{count_mentions, mentions};
use super::lists::{assign, is_empty};
use crate::go::*;

/// How many statements may stand between, which bounds the work.
const FARTHEST: usize = 6;

pub fn forward(func: &mut Func, has_closure: bool) {
    if has_closure {
        return;
    }
    let mut mentions = index_vec![0; func.locals.len()];
    count_mentions(&func.body, &mut mentions);
    Forwarder { locals: &func.locals, mentions }.list(&mut func.body);
}

struct Forwarder<'a> {
    locals: &'a Locals,
    mentions: IndexVec<LocalId, usize>,
}

impl Forwarder<'_> {
    fn list(&mut self, list: &mut Vec<Stmt>) {
        for mut stmt in std::mem::take(list) {
            stmt.for_each_list_mut(|inner| self.list(inner));
            match &mut stmt.kind {
                StmtKind::Declare { local, value: Some(Expr::Local(source)), .. }
                    if self.redirect(list, *source, *local, true) =>
                {
                    stmt.kind = StmtKind::Empty
                }
                StmtKind::Assign(targets, values) if targets.len() == values.len() => {
                    for index in (0..targets.len()).rev() {
                        let is_alone = |local| {
                            targets.iter().chain(&*values).filter(|part| mentions(part, local)).count() == 1
                        };
                        if let (&Expr::Local(target), &Expr::Local(source)) =
                            (&targets[index], &values[index])
                            && is_alone(target)
                            && self.redirect(list, source, target, false)
                        {
                            _ = (targets.remove(index), values.remove(index));
                        }
                    }
                    if targets.is_empty() {
                        stmt.kind = StmtKind::Empty;
                    }
                }
                _ => {}
            }
            if !is_empty(&stmt) || stmt.notes.is_some() {
                list.push(stmt);
            }
        }
    }

    /// Makes the statement in `before` that sets `temporary` set `target` instead, which it may have to declare.
    fn redirect(
        &mut self,
        before: &mut Vec<Stmt>,
        temporary: LocalId,
        target: LocalId,
        declares: bool,
    ) -> bool {
        let (from, to) = (&self.locals[temporary], &self.locals[target]);
        if from.ty != to.ty || from.addressed || to.addressed {
            return false;
        }
        for index in (0..before.len()).rev().take(FARTHEST) {
            match &mut before[index].kind {
                StmtKind::Declare { local, value: value @ Some(_), .. } if *local == temporary => {
                    if self.mentions[temporary] != 1
                        || declares && value.iter().any(|value| mentions(value, target))
                    {
                        return false;
                    }
                    match value.take_if(|_| !declares) {
                        Some(value) => before[index].kind = assign(Expr::Local(target), value),
                        None => *local = target,
                    }
                    return true;
                }
                StmtKind::Assign(targets, values) if targets.contains(&Expr::Local(temporary)) => {
                    if self.mentions[temporary] != 2
                        || targets.iter().any(|other| mentions(other, target))
                        || declares && values.iter().any(|value| mentions(value, target))
                    {
                        return false;
                    }
                    targets
                        .iter_mut()
                        .filter(|own| **own == Expr::Local(temporary))
                        .for_each(|own| *own = Expr::Local(target));
                    if declares {
                        self.mentions[target] += 1;
                        before.insert(
                            index,
                            StmtKind::Declare { local: target, value: None, typed: false }.into(),
                        );
                    }
                    return true;
                }
                StmtKind::Declare { local, .. } if *local == target => return false,
                StmtKind::Empty
                | StmtKind::Expr(_)
                | StmtKind::Declare { .. }
                | StmtKind::Assign(..)
                | StmtKind::Update(..) => {
                    let mut is_seen = false;
                    before[index].for_each_expr(&mut |expr| is_seen |= mentions(expr, target));
                    if is_seen {
                        return false;
                    }
                }
                _ => return false,
            }
        }
        false
    }
}
