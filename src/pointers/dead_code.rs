//! Definitions that a program never uses. They are translated too, unless that would make its pointers raw.

use rustc_hash::FxHashSet;

use super::facts::Facts;
use super::{Pointers, Slot, Ty};
use crate::analysis::cfg::reachable;
use crate::ir::{ExprId, ExprKind, Program, SymbolId};

pub fn unused(program: &Program) -> FxHashSet<SymbolId> {
    let Some(main) = program.main.filter(|_| !program.has_go_callers) else { return FxHashSet::default() };
    let runs_itself =
        |&id: &SymbolId| program.symbols[id].constructor.or(program.symbols[id].destructor).is_some();
    let starts = program
        .symbols
        .indices()
        .filter(runs_itself)
        .chain([main])
        .chain(program.wishes.named_by_go.iter().copied());
    let is_live = reachable(program.symbols.len(), starts, |id| program.uses[id].iter().copied());
    let may_matter = |id: SymbolId| program.is_function(id) || !program.uses[id].is_empty();
    program
        .symbols
        .indices()
        .filter(|&id| !is_live[id] && program.body(id).is_some() && may_matter(id))
        .collect()
}

/// How many locals of the other definitions are managed pointers.
pub fn managed_count(pointers: &Pointers, dead: &FxHashSet<SymbolId>) -> usize {
    let program = pointers.graph.program;
    let live = program.symbols.indices().filter(|id| !dead.contains(id));
    let locals = live.filter_map(|id| Some(program.body(id)?.locals.iter().zip(&pointers.bodies[id].locals)));
    let types = locals.flatten().map(|(local, &slot)| pointers.graph.innermost(Ty { c: local.ty, slot }));
    types.filter(|&ty| program.types.is_pointer(ty.c) && pointers.is_managed(ty)).count()
}

/// In an analysis of everything, the dead definitions that convert or pass on a raw pointer, and their users.
pub fn suspects(pointers: &Pointers, dead: &FxHashSet<SymbolId>) -> FxHashSet<SymbolId> {
    let (program, graph) = (pointers.graph.program, &pointers.graph);
    let is_suspect = |&id: &SymbolId| {
        let Some(body) = program.body(id) else { return false };
        let is_raw = |expr: ExprId| {
            let slot: Slot = pointers.bodies[id].exprs[expr];
            program.types.is_pointer(body.exprs[expr].ty) && graph.facts(slot).contains(Facts::RAW)
        };
        body.exprs.iter_enumerated().any(|(id, expr)| match expr.kind {
            ExprKind::Convert(operand) => is_raw(id) || is_raw(operand),
            ExprKind::Call(_, ref args)
                if program.callee(body, id).is_none_or(|callee| !program.is_defined(callee)) =>
            {
                args.iter().copied().any(is_raw)
            }
            ExprKind::Intrinsic(..) | ExprKind::Decay(_) | ExprKind::AddressOf(_) => is_raw(id),
            ExprKind::Difference(left, _) => is_raw(left),
            _ => false,
        })
    };
    let mut users = rustc_hash::FxHashMap::<SymbolId, Vec<SymbolId>>::default();
    dead.iter().for_each(|&user| {
        program.uses[user].iter().for_each(|&used| users.entry(used).or_default().push(user))
    });
    let starts = dead.iter().copied().filter(is_suspect);
    let is_out = reachable(program.symbols.len(), starts, |id| users.get(&id).into_iter().flatten().copied());
    dead.iter().copied().filter(|&id| is_out[id]).collect()
}
