//! Nests the tests that the lowering has chained through a temporary.
//!
//! ```text
//! ok := a             if a {
//! if ok {                 f()
//!     f()                 if b {
//!     ok = b                  g()
//! }                       }
//! if ok { g() }       }
//! ```
//!
//! The two behave the same if nothing else mentions `ok`. After `if !ok`, which comes from `||`, the last body is
//! written twice, so it must be one short jump.

use index_vec::{IndexVec, index_vec};

use super::facts;
use super::lists::is_jump;
use crate::go::*;

/// A longer ladder is easier to read as it is.
const MOST_RUNGS: usize = 3;

pub fn nest(func: &mut Func) {
    if !func.locals.iter().any(|local| local.name == crate::name!("ok")) {
        return;
    }
    let mut mentions = index_vec![0; func.locals.len()];
    facts::count_mentions(&func.body, &mut mentions);
    list(&mut func.body, &func.locals, &mentions);
}

fn list(stmts: &mut Vec<Stmt>, locals: &Locals, mentions: &IndexVec<LocalId, usize>) {
    let mut pending = std::mem::take(stmts);
    pending.reverse();
    while let Some(mut stmt) = pending.pop() {
        if let StmtKind::Declare { local, value: Some(first), .. } = &mut stmt.kind
            && !locals[*local].addressed
            && let Some((rungs, is_and)) = ladder(&pending, *local, mentions[*local])
        {
            let parts = pending.split_off(pending.len() - rungs - 1);
            let mut nested = nested(facts::take(first), parts, is_and);
            nested[0].notes = stmt.notes;
            pending.extend(nested.into_iter().rev());
            continue;
        }
        stmt.for_each_scope_mut(|inner| list(inner, locals, mentions));
        stmts.push(stmt);
    }
}

fn plain_if(stmt: &Stmt) -> Option<&If> {
    match stmt {
        Stmt { kind: StmtKind::If(branch), notes: None } if branch.otherwise.is_empty() => Some(branch),
        _ => None,
    }
}

/// The number of rungs that `reversed` ends with, and whether they come from `&&`.
fn ladder(reversed: &[Stmt], local: LocalId, mentions: usize) -> Option<(usize, bool)> {
    let (ok, rungs) = (Expr::Local(local), mentions / 2);
    let [last, steps @ ..] = reversed.get(reversed.len().checked_sub(rungs + 1)?..)? else { return None };
    let (last, is_and) = (plain_if(last)?, plain_if(steps.last()?)?.condition == ok);
    let is_rung = |stmt: &Stmt| {
        plain_if(stmt).is_some_and(|rung| {
            let sets_it = |last: &Stmt| matches!(&last.kind, StmtKind::Assign(targets, _) if targets[..] == [ok.clone()]);
            rung.condition == ok.clone().negated_if(!is_and) && rung.then.last().is_some_and(sets_it)
        })
    };
    let is_short_jump = || {
        let mut has_call = false;
        last.then.iter().for_each(|stmt| stmt.for_each_expr(&mut |expr| has_call |= expr.has_call()));
        matches!(&last.then[..], [only] if is_jump(&only.kind) && only.notes.is_none()) && !has_call
    };
    let fits = mentions % 2 == 1 && rungs <= MOST_RUNGS && last.condition == ok && steps.iter().all(is_rung);
    (fits && (is_and || is_short_jump())).then_some((rungs, is_and))
}

/// `parts` are the last `if`, and then the rungs from the last to the first.
fn nested(first: Expr, parts: Vec<Stmt>, is_and: bool) -> Vec<Stmt> {
    let mut bodies = parts.into_iter().map(|stmt| match stmt.kind {
        StmtKind::If(branch) => branch.then,
        _ => unreachable!("a ladder is made of `if`s"),
    });
    let last = bodies.next().unwrap_or_default();
    let tested = |test: Expr, rest: Vec<Stmt>| -> Vec<Stmt> {
        match (is_and, rest.is_empty()) {
            (true, false) => vec![StmtKind::branch(test, rest, Vec::new()).into()],
            _ => [StmtKind::branch(test, last.clone(), Vec::new()).into()].into_iter().chain(rest).collect(),
        }
    };
    let rest = bodies.fold(Vec::new(), |rest, mut rung| {
        let Some(Stmt { kind: StmtKind::Assign(_, mut test), .. }) = rung.pop() else {
            unreachable!("a rung ends with its test")
        };
        rung.extend(tested(test.remove(0), rest));
        rung
    });
    tested(first, rest)
}
