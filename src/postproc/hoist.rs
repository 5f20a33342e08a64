//! Gives every local a declaration that Go accepts.
//!
//! A `goto` may not jump over one (spec, "Goto statements"), so it gets a block that ends before
//! the label. Where a use lies beyond that or outside its list, the local is declared higher up,
//! before any jump that matters, and an assignment takes the declaration's place.

use index_vec::index_vec;
use rustc_hash::FxHashMap;

use super::lists::assign;
use super::numbering::{Edits, Numbering, Position, Usage};
use crate::go::*;

enum Fix {
    None,
    /// A block from the declaration to the last mention.
    Enclose,
    /// A new declaration in front of this statement.
    Hoist(Position),
}

pub fn declarations(func: &mut Func) {
    let numbering = Numbering::new(func);
    let mut edits = Edits::default();
    let mut hoisted = index_vec![false; func.locals.len()];
    // One block for all that lies between two labels.
    let mut blocks = FxHashMap::default();
    for (local, usage) in numbering.locals.iter_enumerated() {
        if usage.is_declared_by_header || usage.mentions.is_empty() {
            continue;
        }
        match fix(&numbering, usage, func.locals[local].addressed) {
            Fix::None => {}
            Fix::Enclose => {
                let (first, last) = usage.extent();
                let block = blocks.entry(numbering.places[first].next_label).or_insert((first, last));
                *block = (first.min(block.0), last.max(block.1));
            }
            Fix::Hoist(position) => {
                hoisted[local] = true;
                edits
                    .inserts
                    .entry(position)
                    .or_default()
                    .push(StmtKind::Declare { local, value: None, typed: false }.into());
            }
        }
    }
    if !edits.inserts.is_empty() {
        walk_stmts_mut(&mut func.body, &mut |stmt| {
            if let StmtKind::Declare { local, value, .. } = &mut stmt.kind
                && hoisted[*local]
            {
                // Zeroing ends the old value's life, which would otherwise span the loop around.
                let Local { zero, addressed, .. } = &func.locals[*local];
                let value = value.take().or_else(|| (!addressed).then(|| zero.clone()));
                stmt.kind = value.map_or(StmtKind::Empty, |value| assign(Expr::Local(*local), value));
            }
        });
    }
    edits.blocks.extend(blocks.into_values());
    edits.apply(&numbering, &mut func.body);
}

fn fix(numbering: &Numbering, usage: &Usage, addressed: bool) -> Fix {
    let mut declarations = usage.declarations();
    let Some(declaration) = declarations.next().map(|mention| mention.position) else {
        return Fix::Hoist(0);
    };
    let (first, last) = usage.extent();
    let place = &numbering.places[declaration];
    // In C a name is in scope within its own initialiser (C11 6.2.1).
    let in_scope = declarations.next().is_none()
        && usage.within(0..place.end).len() == 1
        && last < numbering.list_of(declaration).positions.end;
    match (place.skipped, place.repeated) {
        (false, repeated) if in_scope && !(addressed && repeated) => Fix::None,
        (true, _) if in_scope && !addressed && last < place.next_label => Fix::Enclose,
        _ => {
            let holds_all = |&outer: &Position| last < numbering.list_of(outer).positions.end;
            Fix::Hoist(
                numbering.ancestors(first).find(holds_all).map_or(0, |outer| numbering.places[outer].anchor),
            )
        }
    }
}
