//! Changes to the loops of one Go function.

mod affine;
pub mod bounds;
mod counted;
mod duplicate;
mod moves;
pub mod selects;

use rustc_hash::FxHashSet;

use crate::go::{LabelId, Stmt, StmtKind, walk_stmts};

/// The labels that a later `goto` leads back to.
pub fn repeated_labels(body: &[Stmt]) -> FxHashSet<LabelId> {
    let (mut passed, mut repeated) = (FxHashSet::default(), FxHashSet::default());
    walk_stmts(body, &mut |stmt| match stmt.kind {
        StmtKind::Label(label) => _ = passed.insert(label),
        StmtKind::Goto(label) if passed.contains(&label) => _ = repeated.insert(label),
        _ => {}
    });
    repeated
}
