//! Keeps a chain of `else if` from drifting to the right when its conditions have side effects.
//!
//! `else { x = f(); if x > 0 {…} }` becomes `else if x = f(); x > 0 {…}`, if the block holds only one simple
//! statement and the `if`.
//!
//! A test that needs more opens an `else` block. After many of those the text would grow quadratically, so
//! `if a {…} else { rest }` becomes `if a { …; goto done }; rest; done:`, which always behaves the same.

use std::mem::take;

use crate::go::*;

/// The most `else` blocks of one chain that stand inside each other.
const DEEPEST_CHAIN: usize = 12;

pub fn flatten(func: &mut Func) {
    let labels = &mut func.labels;
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        if !is_deep(stmt) {
            return;
        }
        let done = labels.push(crate::name!("done"));
        let mut row = vec![Stmt::from(std::mem::replace(&mut stmt.kind, StmtKind::Empty))];
        while let Some(Stmt { kind: StmtKind::If(branch), .. }) = row.last_mut()
            && !branch.otherwise.is_empty()
        {
            branch.then.push(StmtKind::Goto(done).into());
            let rest = take(&mut branch.otherwise);
            row.extend(rest);
        }
        stmt.kind = StmtKind::Block(vec![StmtKind::Block(row).into(), StmtKind::Label(done).into()]);
    });
}

/// Only looks at a chain from a link that opens a block, so that the work stays linear.
fn is_deep(stmt: &Stmt) -> bool {
    fn otherwise(stmt: &Stmt) -> Option<&[Stmt]> {
        match &stmt.kind {
            StmtKind::If(branch) => Some(&branch.otherwise),
            _ => None,
        }
    }
    let opens_block = |list: &&[Stmt]| list.len() > 1 && !fits_header(list);
    let lists = std::iter::successors(otherwise(stmt).filter(opens_block), |list| otherwise(list.last()?));
    lists.filter(opens_block).nth(DEEPEST_CHAIN).is_some()
}

/// Whether an `else` block can be written as `else if init; test`.
fn fits_header(otherwise: &[Stmt]) -> bool {
    let [init, Stmt { kind: StmtKind::If(next), .. }] = otherwise else {
        return false;
    };
    let mut fits = next.init.is_none()
        && matches!(init.kind, StmtKind::Assign(..) | StmtKind::Update(..) | StmtKind::Expr(_));
    let has_braces =
        |expr: &Expr| expr.any(&mut |part| matches!(part, Expr::Closure(_) | Expr::Composite(..)));
    init.for_each_expr(&mut |expr| fits = fits && !has_braces(expr));
    fits
}

pub fn fold_else(branch: &mut If) {
    if fits_header(&branch.otherwise) {
        let mut init = branch.otherwise.remove(0);
        let next = &mut branch.otherwise[0];
        next.notes = join_notes(init.notes.take(), next.notes.take());
        if let StmtKind::If(next) = &mut next.kind {
            next.init = Some(init);
        }
    }
}
