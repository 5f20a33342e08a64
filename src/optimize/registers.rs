//! Keeps an interpreter's less busy variables in memory.
//!
//! Go saves no register across a call. At a loop around a large `switch` it holds as many variables in registers as it can,
//! so it stores them at each dispatch and loads them after each case that calls anything. A variable whose address is
//! taken stays in memory, and costs only where it is used.
//!
//! `var db *T` becomes `var db *T; libc.InMemory(unsafe.Pointer(&db))`, which does nothing.

use std::cmp::Reverse;

use super::facts::{Liveness, Package};
use super::loops::repeated_labels;
use crate::go::*;
use crate::libc;
use crate::postproc::lists::assign;

const LEAST_CLAUSES: usize = 16;
/// Bounds the work.
const MOST_CHUNKS: usize = 4;
/// With more live variables than this, only the busiest few keep their registers.
const MOST_UNCROWDED: usize = 7;
const BUSIEST: usize = 4;

pub fn spare_for_dispatch(package: &Package, func: &mut Func) {
    let mut body = std::mem::take(&mut func.body);
    let params = Vec::from_iter(func.receiver.into_iter().chain(func.signature.params.iter().copied()));
    let mut has_closure = false;
    for stmt in &mut body {
        stmt.for_each_closure_mut(|closure| {
            has_closure = true;
            spare(package, &mut func.locals, &[], &mut closure.body);
        });
    }
    if !has_closure {
        spare(package, &mut func.locals, &params, &mut body);
    }
    func.body = body;
}

fn spare(package: &Package, locals: &mut Locals, params: &[LocalId], body: &mut Vec<Stmt>) {
    let repeated = repeated_labels(body);
    let mut largest = None;
    find_dispatch(body, None, &|label| repeated.contains(&label), &mut largest);
    let Some((_, (dispatch, round))) = largest else { return };

    let view = package.view(locals);
    let (whole, busy) = (view.usage(body), view.usage(round));
    let mut candidates = params.to_vec();
    walk_stmts(body, &mut |stmt| {
        if let StmtKind::Declare { local, .. } = stmt.kind {
            candidates.push(local);
        }
    });
    candidates.sort();
    candidates.dedup();
    candidates.retain(|&local| !whole[local].is_exposed && !package.may_have_parts(&locals[local].ty));
    candidates.sort_by_key(|&local| Reverse(whole[local].mentions));
    let mut live = Vec::new();
    for some in candidates.chunks(u128::BITS as usize).take(MOST_CHUNKS) {
        let liveness = Liveness::new(body, some.iter().copied());
        live.extend(some.iter().copied().filter(|&local| liveness.is_live_before(dispatch, local)));
    }
    live.sort_by_key(|&local| Reverse(busy[local].mentions));
    if live.len() <= MOST_UNCROWDED {
        return;
    }
    let spared = live.split_off(BUSIEST);
    // Each is declared once, at the start.
    walk_stmts_mut(body, &mut |stmt| {
        if let StmtKind::Declare { local, value, .. } = &mut stmt.kind
            && spared.contains(local)
        {
            stmt.kind =
                assign(Expr::Local(*local), value.take().unwrap_or_else(|| locals[*local].zero.clone()));
        }
    });
    let mut start = Vec::new();
    for local in spared {
        locals[local].addressed = true;
        start.extend((!params.contains(&local)).then_some(StmtKind::Declare {
            local,
            value: None,
            typed: false,
        }));
        let address = Expr::Local(local).address().convert(Type::unsafe_pointer());
        start.push(StmtKind::Expr(libc!("InMemory").call([address])));
    }
    body.splice(..0, start.into_iter().map(Stmt::from));
}

/// The label of a loop, and the statements that it repeats.
type Round<'a> = (LabelId, &'a [Stmt]);

/// Finds the `switch` in a loop that has most clauses, and notes their number and its innermost loop.
fn find_dispatch<'a>(
    list: &'a [Stmt],
    mut round: Option<Round<'a>>,
    is_repeated: &dyn Fn(LabelId) -> bool,
    largest: &mut Option<(usize, Round<'a>)>,
) {
    for (position, stmt) in list.iter().enumerate() {
        let mut inner =
            |list, round| crate::stack::deeper(|| find_dispatch(list, round, is_repeated, largest));
        match &stmt.kind {
            StmtKind::Label(label) if is_repeated(*label) => round = Some((*label, &list[position..])),
            StmtKind::For(repeat) => inner(&repeat.body, Some((repeat.label, &list[position..=position]))),
            StmtKind::Block(body) => inner(body, round),
            StmtKind::If(branch) => {
                [&branch.then, &branch.otherwise].into_iter().for_each(|list| inner(list, round))
            }
            StmtKind::Switch(switch) => {
                let least = largest.map_or(LEAST_CLAUSES, |(clauses, _)| clauses + 1);
                if let Some(round) = round.filter(|_| switch.clauses.len() >= least) {
                    *largest = Some((switch.clauses.len(), round));
                }
            }
            _ => {}
        }
    }
}
