//! A second copy of a statement, in the same function.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::go::*;
use crate::name::Name;

/// The copy has its own labels, and its own of `private` locals, which nothing outside the statement mentions.
pub fn duplicate(
    stmt: &Stmt,
    private: &[LocalId],
    locals: &mut Locals,
    labels: &mut IndexVec<LabelId, Name>,
) -> Stmt {
    let new_locals =
        FxHashMap::from_iter(private.iter().map(|&local| (local, locals.push(locals[local].clone()))));
    let (mut new_labels, mut copy) = (FxHashMap::default(), [stmt.clone()]);
    walk_stmts_mut(&mut copy, &mut |stmt| {
        let label = match &mut stmt.kind {
            StmtKind::Label(label) => label,
            StmtKind::For(repeat) => &mut repeat.label,
            StmtKind::Switch(switch) => &mut switch.label,
            _ => return,
        };
        *label = *new_labels.entry(*label).or_insert_with(|| labels.push(labels[*label]));
    });
    let rename = |local: &mut LocalId| *local = new_locals.get(local).copied().unwrap_or(*local);
    walk_stmts_mut(&mut copy, &mut |stmt| {
        match &mut stmt.kind {
            StmtKind::Goto(label) | StmtKind::Break(Some(label)) | StmtKind::Continue(Some(label)) => {
                *label = new_labels.get(label).copied().unwrap_or(*label)
            }
            StmtKind::Declare { local, .. } => rename(local),
            _ => {}
        }
        stmt.for_each_expr_mut(&mut |root| {
            root.walk_mut(&mut |expr| {
                if let Expr::Local(local) = expr {
                    rename(local);
                }
            })
        });
    });
    let [copy] = copy;
    copy
}
