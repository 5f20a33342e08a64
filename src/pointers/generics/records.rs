//! Guesses which structs should be generic, from a graph in which none is.
//!
//! A family starts with the members of one `void *` region that has several types, or is stepped. It then takes in
//! the structs through which functions that take or give such a `void *`, and never cast it, reach those members.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::{RecordId, TypeId};
use crate::ir::{ExprKind, Program, SymbolId};
use crate::pointers::{Pointers, Slot};

/// A container has few members. A larger family is slow to try, and would put its parameter on much of the program.
const MAX_MEMBERS: usize = 48;

/// Structs that share one type parameter.
#[derive(Clone, Default)]
pub struct Family {
    pub records: Vec<RecordId>,
    /// Each `void *`, by its record, its member and its number among those in the member's type.
    pub holes: FxHashSet<(RecordId, usize, usize)>,
    /// The member that holds the size of an element, if the pointers are stepped.
    pub unit: Option<(RecordId, usize)>,
}

pub fn families(pointers: &Pointers, is_allowed: &dyn Fn(RecordId) -> bool) -> Vec<Family> {
    let (graph, program) = (&pointers.graph, pointers.graph.program);
    let mut found: FxHashMap<Slot, Family> = FxHashMap::default();
    for (id, record) in program.types.records.iter_enumerated() {
        for index in 0..record.fields.len() {
            let mut number = 0..;
            graph.each_hole(graph.field(id, index), &mut |node, _| {
                let family = found.entry(graph.region(node)).or_default();
                family.holes.insert((id, index, number.next().unwrap_or(0)));
                family.records.extend((family.records.last() != Some(&id)).then_some(id));
            });
        }
    }
    let mut types: FxHashMap<Slot, FxHashSet<TypeId>> = FxHashMap::default();
    for (node, other) in graph.casts.iter().flat_map(|cast| [(cast.from, cast.to), (cast.to, cast.from)]) {
        if found.contains_key(&graph.region(node)) {
            types.entry(graph.region(node)).or_default().insert(program.bare(graph.node(other).target.c));
        }
    }
    let mut votes: FxHashMap<Slot, Vec<(RecordId, usize)>> = FxHashMap::default();
    for &(node, record, index) in &graph.generics.step_factors {
        votes.entry(graph.region(node)).or_default().push((record, index));
    }

    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(region, _)| region.0);
    found.retain_mut(|(region, family)| {
        let mut members = votes.remove(region).unwrap_or_default();
        members.retain(|member| family.records.contains(&member.0));
        members.sort();
        family.unit = members.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0]);
        // A cast callback gives the region a type, or mixes it, with no cast of its own.
        let is_contested =
            types.get(region).map_or(0, FxHashSet::len) + usize::from(!graph.is_untyped(*region)) > 1;
        (is_contested || family.unit.is_some()) && family.records.iter().all(|&record| is_allowed(record))
    });
    let is_small = |family: &Family| {
        family.records.iter().map(|&id| program.types.records[id].fields.len()).sum::<usize>() <= MAX_MEMBERS
    };
    found.retain(|(_, family)| is_small(family));
    let handlers = handlers(pointers, &found);
    let complete = |(region, mut family): (Slot, Family)| {
        add_carriers(program, &mut family, handlers.get(&region).cloned().unwrap_or_default(), is_allowed);
        family
    };
    found.into_iter().map(complete).filter(is_small).collect()
}

/// For each region, the functions that have it in their signatures and do not cast it.
fn handlers(pointers: &Pointers, families: &[(Slot, Family)]) -> FxHashMap<Slot, Vec<SymbolId>> {
    let graph = &pointers.graph;
    let mut found = FxHashMap::from_iter(families.iter().map(|&(region, _)| (region, Vec::new())));
    for id in graph
        .program
        .symbols
        .indices()
        .filter(|&id| !found.is_empty() && graph.program.is_function(id))
        .collect::<Vec<_>>()
    {
        let casts = graph.generics.casts.get(&id).and_then(|own| graph.casts.get(own.clone())).unwrap_or(&[]);
        graph.each_hole(pointers.symbol(id), &mut |node, _| {
            let region = graph.region(node);
            if let Some(functions) = found.get_mut(&region)
                && functions.last() != Some(&id)
                && !casts
                    .iter()
                    .any(|cast| graph.region(cast.from) == region || graph.region(cast.to) == region)
            {
                functions.push(id);
            }
        });
    }
    found
}

/// The record that a type is, or leads to through pointers and arrays.
fn record_behind(program: &Program, ty: TypeId) -> Option<RecordId> {
    let inner = |&ty: &TypeId| program.types.pointee(ty).or(program.types.element(ty));
    program.types.record_id(std::iter::successors(Some(ty), inner).last()?)
}

fn add_carriers(
    program: &Program,
    family: &mut Family,
    handlers: Vec<SymbolId>,
    is_allowed: &dyn Fn(RecordId) -> bool,
) {
    let types = &program.types;
    let helpers = handlers.iter().flat_map(|&id| &program.uses[id]).copied();
    let mut functions = Vec::from_iter(handlers.iter().copied().chain(helpers));
    functions.sort();
    functions.dedup();
    // Each record with one that a member of it leads to, where those functions name that member.
    let mut steps = Vec::new();
    for body in functions.into_iter().filter_map(|id| program.body(id)) {
        steps.extend(body.exprs.iter().filter_map(|expr| {
            let ExprKind::Member(outer, _) = expr.kind else { return None };
            types.record_id(body.exprs[outer].ty).zip(record_behind(program, expr.ty))
        }));
    }
    steps.sort();
    steps.dedup();
    while let Some(&(outer, _)) = steps.iter().find(|(outer, inner)| {
        family.records.contains(inner) && !family.records.contains(outer) && is_allowed(*outer)
    }) {
        family.records.push(outer);
    }
}
