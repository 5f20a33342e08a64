//! Drops the branches that constants decide.
//!
//! With `n` known to be 4, `if n > 8 { a() } else { b() }` becomes `b()`.
//!
//! A local is known if a constant is all that it is ever set to, and its address is not taken. No jump enters a
//! branch, so one that is never chosen never runs. The locals stay in the expressions, where Go would reject some
//! constants that a variable may hold.

use std::mem::take;

use index_vec::IndexVec;

use super::facts::{KnownLocals, Package, Usage, View};
use crate::builtin;
use crate::go::*;
use crate::postproc::facts::take as take_expr;
use crate::postproc::lists::last_real;
use crate::postproc::unreachable;
use crate::stack::deeper;

/// `known` has parameters that the function never changes. Returns them with the other known locals.
pub fn prune(package: &Package, func: &mut Func, known: KnownLocals) -> KnownLocals {
    let view = package.view(&func.locals);
    let mut pruner = Pruner { view, usage: view.usage(&func.body), known, has_changed: false };
    pruner.list(&mut func.body);
    let Pruner { known, has_changed, .. } = pruner;
    if has_changed {
        unreachable::remove(func);
    }
    known
}

struct Pruner<'a> {
    view: View<'a>,
    usage: IndexVec<LocalId, Usage>,
    known: KnownLocals,
    has_changed: bool,
}

impl Pruner<'_> {
    fn list(&mut self, list: &mut [Stmt]) {
        for stmt in list {
            match &mut stmt.kind {
                StmtKind::Declare { local, value: Some(value), .. } => self.declare(*local, value),
                StmtKind::If(branch) => {
                    if let Some(holds) = self.condition(&mut branch.condition) {
                        stmt.kind = StmtKind::Block(take(if holds {
                            &mut branch.then
                        } else {
                            &mut branch.otherwise
                        }));
                        self.has_changed = true;
                    }
                }
                StmtKind::Switch(switch) if let Some(start) = self.chosen_clause(switch) => {
                    keep_only(switch, start);
                    self.has_changed = true;
                }
                _ => {}
            }
            stmt.for_each_scope_mut(|inner| self.list(inner));
        }
    }

    fn declare(&mut self, local: LocalId, value: &Expr) {
        let (package, ty, usage) = (self.view.package, &self.view.locals[local].ty, self.usage[local]);
        if usage.definitions == 1
            && !usage.is_exposed
            && (package.integer(ty).is_some() || package.is_bool(ty))
            && let Some(value) = self.view.value(value, &self.known)
        {
            self.known.insert(local, value);
        }
    }

    /// Shortens the condition, and returns its truth if that is known and it has no effect.
    fn condition(&self, condition: &mut Expr) -> Option<bool> {
        match condition {
            Expr::Unary(UnaryOp::Not, operand) => deeper(|| self.condition(operand)).map(|holds| !holds),
            Expr::Binary(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr), left, right) => {
                let deciding = *op == BinaryOp::LogicalOr;
                match deeper(|| (self.condition(left), self.condition(right))) {
                    (Some(first), _) if first == deciding => return Some(deciding),
                    (Some(_), second) => {
                        *condition = take_expr(right);
                        return second;
                    }
                    (None, Some(second)) if second != deciding => *condition = take_expr(left),
                    (None, Some(_)) if !self.view.has_effect(left) => return Some(deciding),
                    (None, Some(_)) => **right = if deciding { builtin!("true") } else { builtin!("false") },
                    (None, None) => {}
                }
                None
            }
            _ => self.view.value(condition, &self.known).map(|value| value != 0),
        }
    }

    /// Its position, which is past the last if none matches.
    fn chosen_clause(&self, switch: &Switch) -> Option<usize> {
        let subject = self.view.value(switch.subject.as_ref()?, &self.known)?;
        let mut default = switch.clauses.len();
        for (position, clause) in switch.clauses.iter().enumerate() {
            if clause.values.is_empty() {
                default = position;
            }
            for value in &clause.values {
                if self.view.value(value, &self.known)? == subject {
                    return Some(position);
                }
            }
        }
        Some(default)
    }
}

/// The `switch` stays, for the `break`s inside it.
fn keep_only(switch: &mut Switch, start: usize) {
    let mut body = Vec::new();
    for mut clause in take(&mut switch.clauses).into_iter().skip(start) {
        let fall = last_real(&clause.body).filter(|&last| clause.body[last].kind == StmtKind::Fallthrough);
        clause.body.truncate(fall.unwrap_or(usize::MAX));
        body.push(StmtKind::Block(clause.body).into());
        if fall.is_none() {
            break;
        }
    }
    (switch.subject, switch.clauses) = (None, vec![Clause { values: Vec::new(), body, notes: None }]);
}
