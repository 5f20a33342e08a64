//! Spreads facts over the graph by the `rules`, with a worklist, until nothing changes.

use index_vec::{IndexVec, index_vec};

use super::adjacency::Adjacency;
use super::facts::{Cause, Facts, Reason};
use super::graph::{Graph, Link};
use super::layouts::Observation;
use super::rules::{deduce, passed_back, passed_on};
use super::{
    Slot, Ty, byte_sizes, casts, distances, extents, layouts, loans, observed, origins, overlays, sole_types,
    texts, variadic_flows, wishes,
};
use crate::ctypes::{Qualifiers, RecordId, TypeId};
use crate::project::PointerMode;

pub fn solve(graph: &mut Graph, mode: PointerMode) {
    casts::settle(graph);
    sole_types::find(graph);
    byte_sizes::settle(graph);
    overlays::settle(graph);
    extents::settle(graph);
    mix_cyclic_regions(graph);
    let mut solver = Solver::new(graph);
    wishes::cut_bases(solver.graph, &solver.forward, &solver.backward);
    solver.spread_words();
    solver.spread_facts(mode);
    texts::separate(solver.graph, &solver.forward, &solver.backward);
    layouts::find_observed(graph);
}

/// Through `void *`, memory can hold a pointer to itself, and Go has no name for that type.
fn mix_cyclic_regions(graph: &mut Graph) {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Unseen,
        Open,
        Done,
    }

    fn visit(graph: &mut Graph, states: &mut [State], ty: Ty) {
        let ty = graph.innermost(ty);
        if !graph.program.types.is_pointer(ty.c) {
            let arguments = graph.program.types.record_id(ty.c).map(|_| graph.arguments_of(ty));
            let parts =
                graph.signature(ty).into_iter().chain(arguments.into_iter().flatten().map(Ty::pointer));
            return parts.for_each(|part| visit(graph, states, part));
        }
        if !ty.slot.is_node() {
            return;
        }
        let region = graph.compress(ty.slot);
        match (states[region.0 as usize], graph.content(region)) {
            (State::Open, _) => {
                graph.mix(region, Cause { reason: Reason::Cast, loc: graph.node(ty.slot).loc })
            }
            (State::Unseen, Some(content)) => {
                states[region.0 as usize] = State::Open;
                visit(graph, states, content);
                states[region.0 as usize] = State::Done;
            }
            _ => {}
        }
    }

    let mut states = vec![State::Unseen; graph.nodes.len()];
    for node in 0..graph.nodes.len() as u32 {
        visit(graph, &mut states, Ty::pointer(Slot(node)));
    }
}

struct Solver<'g, 'a> {
    graph: &'g mut Graph<'a>,
    forward: Adjacency,
    backward: Adjacency,
    pending: Vec<Slot>,
    /// The node whose facts are being passed on.
    current: Slot,
}

impl<'g, 'a> Solver<'g, 'a> {
    fn new(graph: &'g mut Graph<'a>) -> Self {
        let links = &graph.links;
        Solver {
            forward: Adjacency::new(graph.nodes.len(), links.iter().copied()),
            backward: Adjacency::new(graph.nodes.len(), links.iter().map(|&(a, b, link)| (b, a, link))),
            graph,
            pending: Vec::new(),
            current: Slot::NONE,
        }
    }

    fn all_nodes(&self) -> impl DoubleEndedIterator<Item = Slot> + use<> {
        (0..self.graph.nodes.len() as u32).map(Slot)
    }

    fn add(&mut self, slot: Slot, mut facts: Facts, cause: Option<Cause>) {
        let node = self.graph.node_mut(slot);
        if node.facts.contains(Facts::NON_NULL) {
            facts -= Facts::NULLABLE;
        }
        if node.facts.contains(Facts::FOLLOWED) {
            facts -= Facts::NUMBER | Facts::SMALL_NUMBER;
        }
        if node.facts.contains(Facts::OWN_BASE) {
            facts -= wishes::NEEDS_OF_BASE;
        }
        if node.facts.contains(facts) {
            return;
        }
        // What may only point to raw memory has a cause too, until it gets one for being raw itself.
        let new = facts - node.facts;
        if node.cause.is_none()
            && new.intersects(Facts::RAW | Facts::WORD | Facts::FROM_WORD | Facts::FROM_RAW)
            || cause.is_some() && new.contains(Facts::RAW) && !node.facts.contains(Facts::WORD)
        {
            (node.cause, node.via) = (cause, self.current);
        }
        node.facts |= facts;
        self.pending.push(slot);
    }

    /// Adds `facts` to the pointers that `storage` holds. `done` lists the records that have them.
    fn add_to_storage(
        &mut self,
        storage: Ty,
        facts: Facts,
        cause: Cause,
        done: &mut IndexVec<RecordId, bool>,
    ) {
        let storage = self.graph.innermost(storage);
        let types = &self.graph.program.types;
        if let Some(record) = types.record_id(storage.c) {
            if !std::mem::replace(&mut done[record], true) {
                for index in 0..types.records[record].fields.len() {
                    self.add_to_storage(self.graph.field(record, index), facts, cause, done);
                }
            }
        } else if types.is_pointer(storage.c) && storage.slot.is_node() {
            self.add(storage.slot, facts, Some(cause));
        } else if facts == Facts::WORD {
            // Any function may be called through a word, so all of them share one convention.
            for part in self.graph.signature(storage) {
                if types.is_pointer(part.c) {
                    self.add_to_storage(part, facts, cause, done);
                }
            }
        }
    }

    /// Words mix the regions that they point into, and mixed regions hold words.
    fn spread_words(&mut self) {
        let mut done = index_vec![false; self.graph.program.types.records.len()];
        self.pending = self.all_nodes().filter(|&n| self.graph.facts(n).contains(Facts::WORD)).collect();
        loop {
            if let Some((storage, cause)) = self.graph.word_storage.pop() {
                self.current = Slot::NONE;
                self.graph.layouts.note(&self.graph.program.types, storage.c, Observation::Bytes, cause.loc);
                if cause.reason != Reason::Overlaid {
                    self.graph
                        .observed
                        .punned
                        .insert(self.graph.program.bare(self.graph.innermost(storage).c));
                }
                self.add_to_storage(storage, Facts::WORD, cause, &mut done);
            } else if let Some(slot) = self.pending.pop() {
                self.current = slot;
                let node = self.graph.node(slot);
                let cause = node.cause.unwrap_or(Cause { reason: Reason::FromInteger, loc: node.loc });
                self.graph.mix(slot, cause);
                for index in self.forward.of(slot) {
                    if let (next, Link::Flow | Link::Same) = self.forward.others[index] {
                        self.add(next, Facts::FROM_WORD, Some(cause));
                    }
                }
            } else if !self.mix_views()
                && !observed::expose_returning(self.graph)
                && !variadic_flows::loosen_unsure(self.graph)
            {
                break;
            }
        }
    }

    /// Mixes the regions that a view connects with a mixed one, and says whether there were any.
    fn mix_views(&mut self) -> bool {
        let mut views = std::mem::take(&mut self.graph.views);
        let before = views.len();
        views.retain(|&(from, to)| {
            let cause =
                [from, to].into_iter().find_map(|node| self.graph.node(self.graph.region(node)).mixed);
            cause
                .inspect(|&cause| [from, to].into_iter().for_each(|node| self.graph.mix(node, cause)))
                .is_none()
        });
        self.graph.views = views;
        self.graph.views.len() < before
    }

    fn seed(&mut self, slot: Slot, mode: PointerMode) {
        let region = self.graph.compress(slot);
        let (node, mixed) = (self.graph.node(slot), self.graph.node(region).mixed);
        let here = |reason| Some(Cause { reason, loc: node.loc });
        let is_code = self.graph.program.types.signature(node.target.c).is_some();
        if mixed.is_some() {
            if is_code {
                self.add(slot, Facts::WORD, mixed);
            } else if mode == PointerMode::Raw || self.changes_type(slot) {
                self.add(slot, Facts::RAW, mixed);
            }
        } else if self.graph.is_untyped(region) && !is_code {
            self.add(slot, Facts::RAW, here(Reason::Untyped));
        } else if self.graph.node(region).polymorphic && node.facts.contains(Facts::ONE_WORD) {
            self.add(slot, Facts::RAW, here(Reason::Volatile));
        } else if mode == PointerMode::Raw {
            self.add(slot, Facts::RAW, here(Reason::Requested));
        }
    }

    /// Whether a pointer into a mixed region has no one type, or goes on to a pointer of another.
    fn changes_type(&self, slot: Slot) -> bool {
        let content = |node| Some(self.graph.program.bare(self.graph.own_content(node)?.c));
        let mut next = self.forward.others[self.forward.of(slot)].iter().filter(|(_, link)| link.is_flow());
        content(slot).is_none() || next.any(|&(next, _)| content(next) != content(slot))
    }

    /// An expression whose operands are all raw, or all words, stays so until a variable takes its value.
    fn keep_temporary_raw(&mut self, slot: Slot) {
        let sources = || self.backward.others[self.backward.of(slot)].iter().map(|&(source, _)| source);
        let common =
            sources().fold(Facts::RAW | Facts::WORD, |common, source| common & self.graph.facts(source));
        let cause = sources().next().and_then(|source| self.graph.node(source).cause);
        self.add(slot, common, cause);
    }

    /// The runtime's strings may lie in memory that the program has given it, and can change at any time.
    fn distrust_lent_strings(&mut self) {
        let (graph, types) = (&*self.graph, &self.graph.program.types);
        let is_text = |&node: &Slot| graph.program.bare(graph.node(node).target.c) == TypeId::UCHAR;
        if graph
            .kept_by_go
            .iter()
            .filter(|node| is_text(node))
            .any(|&node| !types.qualifiers(graph.node(node).target.c).contains(Qualifiers::CONST))
        {
            for slot in
                Vec::from_iter(self.all_nodes().filter(|&node| graph.facts(node).contains(Facts::LENT)))
            {
                self.graph.mark(slot, Facts::FROM_RAW | Facts::BOUNDLESS);
                self.graph.node_mut(slot).cause =
                    Some(Cause { reason: Reason::Library, loc: self.graph.node(slot).loc });
            }
        }
    }

    fn spread_facts(&mut self, mode: PointerMode) {
        self.current = Slot::NONE;
        self.all_nodes().for_each(|slot| self.seed(slot, mode));
        self.distrust_lent_strings();
        texts::note_origins(self.graph);
        self.pending = self.all_nodes().rev().collect();
        let mut done = index_vec![false; self.graph.program.types.records.len()];
        for (storage, cause) in std::mem::take(&mut self.graph.off_heap) {
            self.add_to_storage(storage, Facts::RAW, cause, &mut done);
        }
        self.settle(&mut done);
        // If a block of several structs is never indexed, the rest of it extends the first one's last array.
        for slot in self.all_nodes() {
            let node = self.graph.node(slot);
            if node.facts.contains(Facts::SURPLUS) && !node.facts.intersects(Facts::INDEXED | Facts::RANGE) {
                self.add(slot, Facts::RAW, Some(Cause { reason: Reason::Oversized, loc: node.loc }));
            }
        }
        let mut between = distances::between_objects(self.graph);
        between.retain(|(.., loc)| !self.graph.ignored.contains(loc));
        for (slot, facts, loc) in between {
            self.add(slot, facts, Some(Cause { reason: Reason::Distance, loc }));
        }
        self.settle(&mut done);
        for slot in origins::only_raw(self.graph, &self.forward) {
            self.add(slot, Facts::RAW, None);
        }
        if self.graph.program.wishes.prefers_speed && !self.graph.program.has_go_callers {
            self.settle(&mut done);
            for (slot, facts) in origins::needlessly_converted(self.graph, &self.forward) {
                self.add(slot, facts, None);
            }
        }
        loop {
            self.settle(&mut done);
            // Raw memory may be entered anywhere, and a cursor holds its address as a number.
            for slot in self.all_nodes() {
                let facts = self.graph.facts(slot);
                if facts.intersects(Facts::NEEDS_BASE | Facts::BACKSTEP)
                    && facts & (Facts::FROM_RAW | Facts::RAW) == Facts::FROM_RAW
                {
                    self.add(slot, Facts::OFFSET | Facts::STORED, None);
                }
            }
            for (slot, facts) in loans::consequences(self.graph) {
                self.add(
                    slot,
                    facts,
                    Some(Cause { reason: Reason::HoldsLoan, loc: self.graph.node(slot).loc }),
                );
            }
            if self.pending.is_empty() {
                break;
            }
        }
        self.graph.layouts.off_heap = done.indices().filter(|&id| done[id]).collect();
    }

    fn settle(&mut self, done: &mut IndexVec<RecordId, bool>) {
        while let Some(slot) = self.pending.pop() {
            self.current = slot;
            let (facts, cause) = deduce(self.graph, slot);
            if let (true, Some(content), Some(cause)) =
                (facts.contains(Facts::FROM_RAW), self.graph.content(slot), cause)
                // Each instance answers for what it keeps in its own raw memory.
                && (facts.contains(Facts::RAW) || !self.graph.is_whole_parameter(content))
            {
                self.add_to_storage(content, Facts::RAW, cause, done);
            }
            for index in self.forward.of(slot) {
                let (next, link) = self.forward.others[index];
                self.add(next, passed_on(facts, link, self.graph.facts(next)), cause);
                if facts.contains(Facts::RAW) && self.graph.facts(next).contains(Facts::TEMPORARY) {
                    self.keep_temporary_raw(next);
                }
            }
            for index in self.backward.of(slot) {
                let (previous, link) = self.backward.others[index];
                self.add(previous, passed_back(facts, link), cause);
                if link == Link::Row {
                    let inherited = passed_on(self.graph.facts(previous), link, facts);
                    self.add(slot, inherited, self.graph.node(previous).cause);
                }
            }
        }
        self.current = Slot::NONE;
    }
}
