//! Moves declarations without a value down to where they are needed.
//!
//! `var x T; f(); if c { x = a; g(x) }` becomes `f(); if c { x := a; g(x) }`.
//!
//! An assignment *covers* the rest of its list if no `goto` jumps over it, for then it runs before
//! anything there. A local whose every mention is covered becomes one `:=` variable for each
//! covering assignment, unless its address is taken or a closure shares it. One that starts a loop covers
//! only that loop, unless more is needed.
//! That goes for one that starts as zero too. Any other local moves as near to its first mention as it can without being run more often.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::facts;
use super::lists::take_comments;
use super::numbering::{Access, Edits, ListKind, Mention, Numbering, Position, Usage};
use crate::go::*;
use crate::source::Notes;

/// A declaration stays put if its first use is nested deeper than this, which bounds the work.
const DEEPEST_MOVE: usize = 64;

enum Step {
    /// The assignment here declares a new copy of the local.
    Define(LocalId),
    /// The declaration here goes in front of another statement, or into its assignments.
    Move(LocalId, Option<Position>),
}

struct Cover {
    position: Position,
    end: Position,
    only_loop: bool,
}

pub fn declarations(func: &mut Func) {
    let numbering = Numbering::new(func);
    let mut steps = FxHashMap::default();
    let mut edits = Edits::default();
    let mut is_blank = index_vec![false; func.locals.len()];
    walk_stmts(&func.body, &mut |stmt| {
        if let StmtKind::Declare { local, value, .. } = &stmt.kind {
            is_blank[*local] = value.as_ref().is_none_or(Expr::is_zero);
        }
    });
    for (local, usage) in numbering.locals.iter_enumerated() {
        let mut declarations = usage.declarations();
        let (declaration, has_zero) = match (declarations.next(), declarations.next()) {
            _ if usage.is_declared_by_header => continue,
            (None, _) => (None, false),
            (Some(Mention { position, access: Access::Declare { has_value } }), None) if is_blank[local] => {
                (Some(*position), *has_value)
            }
            _ => continue,
        };
        let addressed = func.locals[local].addressed;
        if let Some(covers) = (!addressed && !usage.is_shared).then(|| covers(&numbering, usage)).flatten() {
            for cover in covers {
                steps.insert(cover.position, Step::Define(local));
                edits.blocks.extend(cover.only_loop.then_some((cover.position, cover.end - 1)));
            }
            steps.extend(declaration.map(|position| (position, Step::Move(local, None))));
        } else if let Some(position) = declaration.filter(|_| !has_zero)
            && let Some(target) = nearest_place(&numbering, usage, position, addressed)
        {
            steps.insert(position, Step::Move(local, Some(target)));
        }
    }
    if !steps.is_empty() {
        carry_out(func, &steps, &mut edits);
        edits.apply(&numbering, &mut func.body);
    }
}

fn covers(numbering: &Numbering, usage: &Usage) -> Option<Vec<Cover>> {
    let rest_of_list = |position| {
        let end = numbering.list_of(position).positions.end;
        (!numbering.places[position].skipped).then_some(Cover { position, end, only_loop: false })
    };
    let mut covers: Vec<Cover> = Vec::new();
    for &Mention { position, access } in &usage.mentions {
        if matches!(access, Access::Declare { .. }) || covers.last().is_some_and(|cover| position < cover.end)
        {
            continue;
        }
        let mut cover = match access {
            Access::Assign { starts_loop: true } => {
                let repeat = numbering.places[position].end;
                Some(Cover { position, end: numbering.places[repeat].end, only_loop: true })
            }
            Access::Assign { starts_loop: false } => rest_of_list(position),
            _ => None,
        };
        while cover.is_none() {
            cover = rest_of_list(covers.pop()?.position).filter(|wider| position < wider.end);
        }
        covers.extend(cover);
    }
    (!covers.is_empty()).then_some(covers)
}

/// The innermost statement that the declaration can stand in front of. A pointer to an addressed
/// local may be used beyond its last mention, so that one stays in its list.
fn nearest_place(
    numbering: &Numbering,
    usage: &Usage,
    declaration: Position,
    addressed: bool,
) -> Option<Position> {
    let (first, last) = usage.extent();
    let home = numbering.list_of(declaration);
    let first_use = usage.mentions.get(1)?.position;
    if first != declaration || last >= home.positions.end {
        return None;
    }
    let path: Vec<_> =
        numbering.ancestors(first_use).take_while(|&outer| outer > declaration).take(DEEPEST_MOVE).collect();
    if path.len() == DEEPEST_MOVE {
        return None;
    }
    let can_hold = |(depth, position): &(usize, Position)| {
        let (place, list) = (&numbering.places[*position], numbering.list_of(*position));
        let runs_once = matches!(list.kind, ListKind::Block | ListKind::Branch);
        !place.skipped
            && !place.repeated
            && (*depth == 0 || runs_once && !addressed && last < list.positions.end)
    };
    path.into_iter().rev().enumerate().take_while(can_hold).last().map(|(_, position)| position)
}

/// Covers do not overlap, so each mention belongs to the copy that was declared last.
fn carry_out(func: &mut Func, steps: &FxHashMap<Position, Step>, edits: &mut Edits) {
    let mut copies: IndexVec<LocalId, Option<LocalId>> = index_vec![None; func.locals.len()];
    let mut comments: FxHashMap<LocalId, Notes> = FxHashMap::default();
    let mut positions = 0..;
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        stmt.for_each_expr_mut(&mut |root| {
            root.walk_mut(&mut |expr| {
                if let Expr::Local(local) = expr {
                    *local = copies[*local].unwrap_or(*local);
                }
            })
        });
        match (positions.next().and_then(|position| steps.get(&position)), &mut stmt.kind) {
            (Some(&Step::Move(local, target)), kind) => {
                let moved = Stmt {
                    kind: std::mem::replace(kind, StmtKind::Empty),
                    notes: take_comments(&mut stmt.notes),
                };
                match target {
                    Some(target) => edits.inserts.entry(target).or_default().push(moved),
                    None => _ = comments.insert(local, moved.notes),
                }
            }
            (Some(&Step::Define(original)), StmtKind::Assign(_, values)) => {
                let local = func.locals.push(func.locals[original].clone());
                copies[original] = Some(local);
                let value = facts::take(&mut values[0]);
                let typed = value.gives_type(&func.locals[local].ty, &func.locals);
                stmt.kind = StmtKind::Declare { local, value: Some(value), typed };
                stmt.notes = join_notes(stmt.notes.take(), comments.remove(&original).flatten());
            }
            _ => {}
        }
    });
}
