//! Drops what C has to do after an allocation, and Go does not.
//!
//! | Before | After |
//! |---|---|
//! | `p = new(T); if p == nil { return }` | `p = new(T)` |
//! | `p = make([]T, n); if p != nil { f(p) }` | `p = make([]T, n); f(p)` |
//! | `p = new(T); *p = T{}` | `p = new(T)` |
//!
//! The two behave the same if the store cannot change what `p` names, and no jump leads into the branch that goes.

use index_vec::IndexSlice;

use super::facts::is_call_of;
use super::lists::{declares, is_empty, is_entered, push_notes};
use crate::go::*;
use crate::name;

pub fn drop_checks(func: &mut Func) {
    list(&mut func.body, &func.locals);
}

fn list(stmts: &mut Vec<Stmt>, locals: &IndexSlice<LocalId, [Local]>) {
    stmts.iter_mut().for_each(|stmt| stmt.for_each_scope_mut(|inner| list(inner, locals)));
    if !stmts.iter().any(|stmt| allocated(stmt, locals).is_some()) {
        return;
    }
    let (mut pending, mut fresh) = (std::mem::take(stmts), None);
    pending.reverse();
    while let Some(mut stmt) = pending.pop() {
        if let Some(place) = &fresh {
            if let Some(taken) = taken_branch(&mut stmt.kind, place) {
                push_notes(stmts, stmt.notes);
                match declares(&taken) {
                    true => pending.push(StmtKind::Block(taken).into()),
                    false => pending.extend(taken.into_iter().rev()),
                }
                continue;
            }
            if clears(&stmt.kind, place) {
                push_notes(stmts, stmt.notes);
                continue;
            }
        }
        if !is_empty(&stmt) {
            fresh = allocated(&stmt, locals);
        }
        stmts.push(stmt);
    }
}

/// The variable or field that the statement gives a new block.
fn allocated(stmt: &Stmt, locals: &IndexSlice<LocalId, [Local]>) -> Option<Expr> {
    let allocates = |value| is_call_of(value, name!("new")) || is_call_of(value, name!("make"));
    let is_steady = |part: &Expr| matches!(*part, Expr::Local(local) if !locals[local].addressed);
    match &stmt.kind {
        StmtKind::Declare { local, value: Some(value), .. } if allocates(value) => Some(Expr::Local(*local)),
        StmtKind::Assign(targets, values) if values.len() == 1 && allocates(&values[0]) => {
            let place = match &targets[0] {
                Expr::Local(_) | Expr::Name(_) => true,
                Expr::Select(owner, _) => is_steady(owner),
                _ => false,
            };
            place.then(|| targets[0].clone())
        }
        _ => None,
    }
}

/// If the statement tests `place` for nil, takes out what it does for a block.
fn taken_branch(kind: &mut StmtKind, place: &Expr) -> Option<Vec<Stmt>> {
    let StmtKind::If(branch) = kind else { return None };
    let If { init: None, condition: Expr::Binary(op, tested, nil), then, otherwise } = &mut **branch else {
        return None;
    };
    let (taken, dropped) = match op {
        _ if **tested != *place || **nil != Expr::Name(name!("nil")) => return None,
        BinaryOp::Eq => (otherwise, then),
        BinaryOp::Ne => (then, otherwise),
        _ => return None,
    };
    (!is_entered(dropped)).then(|| std::mem::take(taken))
}

fn clears(kind: &StmtKind, place: &Expr) -> bool {
    matches!(kind, StmtKind::Assign(targets, values)
        if matches!(&values[..], [Expr::Composite(_, elements)] if elements.is_empty())
            && targets[..] == [place.clone().dereference()])
}
