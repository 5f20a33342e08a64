//! Drops needless labels, and gives those that are left distinct names.
//!
//! `loop: for { break loop }` becomes `for { break }`, if the bare jump means the same statement.

use index_vec::{IndexVec, index_vec};

use crate::go::identifiers::is_usable;
use crate::go::*;
use crate::name;

#[derive(Clone, Copy, Default)]
struct Innermost {
    breakable: Option<LabelId>,
    repeat: Option<LabelId>,
}

pub fn choose(func: &mut Func) {
    let mut used = index_vec![false; func.labels.len()];
    shorten(&mut func.body, Innermost::default(), &mut used);
    // The author's labels come first, and so keep their names.
    let mut scope = Scope::default();
    let mut clashing = Vec::new();
    for (label, name) in func.labels.iter_mut_enumerated() {
        if !used[label] {
            *name = name!("_");
        } else if !is_usable(*name) || !scope.reserve(*name) {
            clashing.push(label);
        }
    }
    for label in clashing {
        func.labels[label] = scope.claim_local(func.labels[label]);
    }
}

fn shorten(list: &mut [Stmt], innermost: Innermost, used: &mut IndexVec<LabelId, bool>) {
    for stmt in list {
        let mut inside = innermost;
        let mut keep_unless = |label: &mut Option<LabelId>, implied| {
            label.take_if(|label| Some(*label) == implied);
            label.inspect(|&label| used[label] = true);
        };
        match &mut stmt.kind {
            StmtKind::Goto(label) => used[*label] = true,
            StmtKind::Break(label) => keep_unless(label, innermost.breakable),
            StmtKind::Continue(label) => keep_unless(label, innermost.repeat),
            StmtKind::For(repeat) => {
                inside = Innermost { breakable: Some(repeat.label), repeat: Some(repeat.label) }
            }
            StmtKind::Switch(switch) => inside.breakable = Some(switch.label),
            _ => {}
        }
        stmt.for_each_scope_mut(|inner| shorten(inner, inside, used));
    }
}
