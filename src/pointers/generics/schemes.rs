//! Makes a function generic once its body has been seen, and gives each use of it bindings of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::instances::Side;
use super::{Owner, parameter_type};
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::{ExprId, Linkage, SymbolId};
use crate::pointers::collect::Collector;
use crate::pointers::facts::{Facts, union_of};
use crate::pointers::graph::{Deferred, Graph};
use crate::pointers::{Slot, Ty};

/// The facts of a pointer that no type parameter can stand for.
const CONCRETE: Facts =
    union_of(&[Facts::RAW, Facts::WORD, Facts::FROM_RAW, Facts::ONE_WORD, Facts::ON_STACK]);
/// Those that say how one node was made, and not what its value needs.
const OWN: Facts = union_of(&[Facts::TEMPORARY, Facts::NON_NULL, Facts::FOLLOWED]);

/// Where a body's entries start in the graph's lists.
#[derive(Clone, Copy)]
pub struct Start {
    nodes: usize,
    casts: usize,
    deferred: usize,
}

impl Graph<'_> {
    pub fn start_of_body(&self) -> Start {
        Start { nodes: self.nodes.len(), casts: self.casts.len(), deferred: self.deferred.len() }
    }
}

impl Collector<'_, '_> {
    /// `function` is the type of the definition that has just been seen.
    pub fn generalise(&mut self, function: Ty, start: Start) {
        self.graph.generics.casts.insert(self.symbol, start.casts..self.graph.casts.len());
        let mut steps = std::mem::take(&mut self.graph.generics.untyped_steps);
        if self.may_be_generic() {
            let sources = self.join_untyped_copies(start, steps.is_empty());
            let mut holes = Vec::new();
            for (position, part) in self.graph.signature(function).into_iter().enumerate() {
                self.graph.each_hole(part, &mut |node, _| holes.push((position, node)));
            }
            let facts = self.facts_of_free_regions(&holes, start);
            for &(position, node) in &holes {
                if let Some(&facts) = facts.get(&self.graph.region(node))
                    && self.graph.is_untyped(node)
                    && self.plan.generics.allows(self.symbol, position)
                {
                    let is_input = holes
                        .iter()
                        .any(|&(at, hole)| at > 0 && self.graph.region(hole) == self.graph.region(node));
                    self.add_parameter((position, node), facts, is_input, (start, &sources), &mut steps);
                }
            }
        }
        for (pointer, amount) in steps {
            self.note_step_factors(pointer, amount);
            self.graph.loc = self.body.exprs[amount].loc;
            self.graph.share_with_go(pointer, Ty::foreign(TypeId::CHAR_POINTER));
        }
    }

    fn may_be_generic(&self) -> bool {
        let (program, id) = (self.program, self.symbol);
        let symbol = &program.symbols[id];
        let is_entry = program.main == Some(id)
            || symbol.constructor.or(symbol.destructor).is_some()
            || program.has_go_callers && symbol.linkage == Linkage::External;
        program.is_function(id)
            && self.plan.generics.is_on
            && !is_entry
            && !self.graph.generics.used_early.contains(&id)
    }

    /// The two ends of a copy have one type, if nothing says otherwise. Returns the sources that stay apart, as in
    /// `memdup`, so that a raw original does not make its duplicate raw.
    fn join_untyped_copies(&mut self, start: Start, has_no_steps: bool) -> Vec<Slot> {
        let (cast, mut sources) = (self.cast_regions(start), Vec::new());
        for index in start.deferred..self.graph.deferred.len() {
            let is_free = |node| self.is_own_and_untyped(node) && !cast.contains(&self.graph.region(node));
            if let Deferred::Copy { to, from, .. } = self.graph.deferred[index]
                && is_free(to)
                && is_free(from)
            {
                if has_no_steps && self.is_duplication(start, to, from) {
                    self.graph.mark(from, Facts::BYTES);
                    sources.push(from);
                } else {
                    self.graph.join(to, from);
                }
            }
        }
        sources
    }

    /// Whether the body only allocates the one, and copies the constant other to it.
    fn is_duplication(&self, start: Start, to: Slot, from: Slot) -> bool {
        let graph = &self.graph;
        let is_in = |node, own| graph.region(node) == graph.region(own);
        let nodes = (start.nodes..graph.nodes.len()).map(|node| Slot(node as u32));
        let mut own = nodes.chain([to, from]).filter(|&node| is_in(node, to) || is_in(node, from));
        let checks = &graph.deferred[start.deferred..];
        self.types.qualifiers(graph.node(from).target.c).contains(Qualifiers::CONST)
            && !is_in(from, to)
            && matches!(*checks, [Deferred::Allocation { node, .. }, _] if is_in(node, to))
            && !own.any(|node| graph.facts(node).intersects(Facts::TO_ELEMENTS | Facts::STORED))
    }

    fn cast_regions(&self, start: Start) -> FxHashSet<Slot> {
        let ends = self.graph.casts[start.casts..].iter().flat_map(|cast| [cast.from, cast.to]);
        ends.map(|node| self.graph.region(node)).collect()
    }

    fn is_own_and_untyped(&self, node: Slot) -> bool {
        self.graph.is_untyped(node) && self.graph.node(self.graph.region(node)).scope == Some(self.symbol)
    }

    /// For each region of the signature that only this body reaches and that it gives no type, all its facts.
    fn facts_of_free_regions(&self, holes: &[(usize, Slot)], start: Start) -> FxHashMap<Slot, Facts> {
        let free = holes.iter().filter(|&&(_, node)| self.is_own_and_untyped(node));
        let mut regions =
            FxHashMap::from_iter(free.map(|&(_, node)| (self.graph.region(node), Facts::empty())));
        if regions.is_empty() {
            return regions;
        }
        let made = (start.nodes..self.graph.nodes.len()).map(|index| Slot(index as u32));
        for node in made.chain(holes.iter().map(|&(_, node)| node)) {
            regions.entry(self.graph.region(node)).and_modify(|facts| *facts |= self.graph.facts(node));
        }
        let cast = self.cast_regions(start);
        regions.retain(|region, _| !cast.contains(region));
        regions
    }

    fn add_parameter(
        &mut self,
        (position, node): (usize, Slot),
        facts: Facts,
        is_input: bool,
        (start, sources): (Start, &[Slot]),
        steps: &mut Vec<(Slot, ExprId)>,
    ) {
        let region = self.graph.region(node);
        let is_inside = |graph: &Graph, node: Slot| graph.region(node) == region;
        let own_steps =
            Vec::from_iter(steps.iter().filter(|step| is_inside(self.graph, step.0)).map(|step| step.1));
        let touches = |check: &&Deferred| check.nodes().iter().any(|&node| is_inside(self.graph, node));
        let checks = Vec::from_iter(self.graph.deferred[start.deferred..].iter().filter(touches));
        let is_sorted = checks.iter().any(|check| matches!(check, Deferred::Elements { .. }));
        let stands_for_elements = facts.contains(Facts::TO_ELEMENTS) || is_sorted || !own_steps.is_empty();
        let barred =
            if stands_for_elements { CONCRETE - Facts::ONE_WORD } else { CONCRETE | Facts::NEEDS_BASE };
        let stays_inside = |check: &&Deferred| {
            let [first, second] = check.nodes();
            is_inside(self.graph, first)
                && (is_inside(self.graph, second) || !stands_for_elements && sources.contains(&second))
        };
        if facts.intersects(barred) || !checks.iter().all(stays_inside) {
            return;
        }
        let Some(needs) =
            self.size_needs(region, &checks, stands_for_elements.then_some(&own_steps), is_input)
        else {
            return;
        };

        let mut later = self.graph.deferred.split_off(start.deferred);
        later.retain(|check| !is_inside(self.graph, check.nodes()[0]));
        self.graph.deferred.append(&mut later);
        steps.retain(|step| !is_inside(self.graph, step.0));
        needs.ranges.into_iter().for_each(|node| self.graph.mark(node, Facts::SPAN | Facts::RANGE));
        let generics = &mut self.graph.generics;
        generics
            .counts
            .extend(needs.counts.into_iter().map(|(bytes, factors)| ((self.symbol, bytes), factors)));
        generics.add(Owner::Function(self.symbol), position, node, stands_for_elements);
        let id = generics.variables.last_idx();
        (generics.variables[id].facts, generics.variables[id].checks) = (facts - OWN, needs.checks);
        self.graph.set_content(node, parameter_type(id));
    }

    /// The type of `function` where `user` names it. `call` is `None` where its address is taken.
    pub fn use_function(
        &mut self,
        function: SymbolId,
        user: ExprId,
        args: &[ExprId],
        call: Option<ExprId>,
    ) -> Ty {
        let own = Ty { c: self.program.symbols[function].ty, slot: self.symbols[function] };
        let parameters = self.graph.generics.parameters_of(Owner::Function(function)).to_vec();
        if parameters.is_empty() {
            self.graph
                .generics
                .used_early
                .extend((function != self.symbol || call.is_none()).then_some(function));
            return own;
        }
        self.graph.loc = self.body.exprs[user].loc;
        let bindings = Vec::from_iter(parameters.into_iter().map(|id| (id, self.graph.fresh_binding(id))));
        let parts = self.graph.signature(own).into_iter().enumerate().map(|(position, part)| {
            let side = match (call, position) {
                (None, _) => Side::Both,
                (_, 0) => Side::Result,
                _ => Side::Argument,
            };
            self.graph.instantiate(part, &bindings, side).slot
        });
        let parts = parts.collect();
        let slot = self.graph.list(parts);
        bindings.iter().for_each(|&binding| self.check_sizes(binding, &bindings, args));
        self.graph
            .generics
            .uses
            .insert((self.symbol, user), (slot, bindings.iter().map(|binding| binding.1).collect()));
        Ty { slot, ..own }
    }
}
