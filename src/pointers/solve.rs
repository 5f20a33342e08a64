//! Spreads facts over the graph until nothing changes.

use index_vec::{IndexVec, index_vec};

use super::facts::{Cause, Facts, Reason};
use super::graph::{Deferred, Graph, Link, Sizes};
use super::sizes::{Count, element_count};
use super::{Slot, Ty, casts};
use crate::ctypes::{ArrayLength, RecordId, TypeId, TypeKind};
use crate::project::PointerMode;
use crate::source::Loc;

/// A pointer of the first kind cannot be managed if it has any of these needs.
const DEMOTIONS: &[(Facts, Facts, Reason)] = &[
    (
        Facts::PART,
        Facts::INDEXED.union(Facts::RANGE),
        Reason::LeavesMember,
    ),
    (
        Facts::ROW,
        Facts::INDEXED.union(Facts::SPAN),
        Reason::LeavesMember,
    ),
    (
        Facts::ONE_WORD,
        Facts::INDEXED.union(Facts::SPAN),
        Reason::Library,
    ),
    (
        Facts::SPLIT,
        Facts::NEEDS_BASE.union(Facts::WORD),
        Reason::Library,
    ),
    (Facts::LENT, Facts::FREED, Reason::Library),
    (
        Facts::SOLITARY,
        Facts::INDEXED.union(Facts::RANGE).union(Facts::SPAN),
        Reason::Cast,
    ),
    (Facts::INEXACT, Facts::VIEW_SOURCE, Reason::Oversized),
    (Facts::REINTERPRETED, Facts::ORIGINAL, Reason::Cast),
    (
        Facts::VARIABLE_ARRAY.union(Facts::STORED),
        Facts::IDENTITY,
        Reason::Reused,
    ),
];

pub fn solve(graph: &mut Graph, mode: PointerMode) {
    casts::settle(graph);
    settle_deferred(graph);
    mix_cyclic_regions(graph);
    let mut solver = Solver::new(graph);
    solver.spread_words();
    solver.spread_facts(mode);
}

fn count(graph: &Graph, sizes: &Sizes, element: Ty) -> Option<Count> {
    let size = graph.program.types.size_of(element.c)?;
    element_count(&graph.program.types, sizes.body, &sizes.factors, size)
}

pub fn holds_pointers(graph: &Graph, ty: TypeId) -> bool {
    let types = &graph.program.types;
    let ty = graph.innermost(Ty::plain(ty)).c;
    let in_record = |id: RecordId| {
        types.records[id]
            .fields
            .iter()
            .any(|f| holds_pointers(graph, f.ty))
    };
    types.is_pointer(ty) || types.record_id(ty).is_some_and(in_record)
}

/// The declared length of the array that a record ends in.
pub fn trailing_length(graph: &Graph, ty: TypeId) -> Option<u64> {
    let types = &graph.program.types;
    let record = &types.records[types.record_id(ty)?];
    let first_candidate = if record.is_union {
        0
    } else {
        record.fields.len().saturating_sub(1)
    };
    record.fields[first_candidate..]
        .iter()
        .filter_map(|field| match *types.kind(field.ty) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) => Some(length),
            TypeKind::Array(..) => Some(0),
            _ => trailing_length(graph, field.ty),
        })
        .min()
}

fn settle_deferred(graph: &mut Graph) {
    graph.viewed_regions = graph
        .views
        .iter()
        .map(|&(_, view)| graph.region(view))
        .collect();
    let deferred = std::mem::take(&mut graph.deferred);
    // A typed copy joins two regions, which can give a type to a copy that had none.
    let mut copies: Vec<_> = deferred
        .iter()
        .filter_map(|check| match *check {
            Deferred::Copy {
                to,
                from,
                ref sizes,
                loc,
            } => Some((to, from, sizes, loc)),
            _ => None,
        })
        .collect();
    loop {
        let before = copies.len();
        copies.retain(|&(to, from, sizes, loc)| !join_copied(graph, to, from, sizes, loc));
        if copies.len() == before {
            break;
        }
    }
    for (to, from, sizes, loc) in copies {
        graph.loc = loc;
        for node in [to, from] {
            expose_bytes(graph, node);
            mark_range(graph, node, sizes);
        }
    }

    for check in &deferred {
        match *check {
            Deferred::Copy { .. } => {}
            Deferred::Allocation { node, ref sizes } => check_allocation(graph, node, sizes),
            Deferred::Clear {
                node,
                ref sizes,
                loc,
            } => {
                graph.loc = loc;
                if mark_range(graph, node, sizes).is_none() {
                    expose_bytes(graph, node);
                }
            }
            Deferred::Elements {
                node,
                ref sizes,
                loc,
            } => {
                graph.loc = loc;
                let elements = graph
                    .content(node)
                    .and_then(|content| count(graph, sizes, content));
                if !elements.is_some_and(|count| count.is_one()) {
                    graph.demote(node, Facts::RAW, Reason::Bytewise);
                }
            }
            Deferred::Bytewise { node, loc } => {
                graph.loc = loc;
                expose_bytes(graph, node);
            }
        }
    }
}

/// Whether the copy moves whole elements that hold pointers, between memory of one type.
fn join_copied(graph: &mut Graph, to: Slot, from: Slot, sizes: &Sizes, loc: Loc) -> bool {
    let Some(content) = graph.content(to).or(graph.content(from)) else {
        return false;
    };
    let fits = |node| {
        let same = |other: Ty| graph.program.bare(other.c) == graph.program.bare(content.c);
        !graph.node(graph.region(node)).polymorphic
            && graph.node(graph.region(node)).mixed.is_none()
            && graph.content(node).is_none_or(same)
    };
    let typed = fits(to)
        && fits(from)
        && holds_pointers(graph, content.c)
        && count(graph, sizes, content).is_some();
    if typed {
        graph.loc = loc;
        graph.join(to, from);
        mark_range(graph, to, sizes);
        mark_range(graph, from, sizes);
    }
    typed
}

fn mark_range(graph: &mut Graph, node: Slot, sizes: &Sizes) -> Option<Count> {
    let content = graph.content(node)?;
    let count = count(graph, sizes, content);
    let bytes = element_count(&graph.program.types, sizes.body, &sizes.factors, 1);
    let within_one = bytes
        .and_then(|bytes| bytes.constant(&graph.program.types, sizes.body))
        .is_some_and(|bytes| Some(bytes) <= graph.program.types.size_of(content.c));
    if !within_one {
        graph.mark(node, Facts::SPAN | Facts::RANGE);
    }
    count
}

fn expose_bytes(graph: &mut Graph, node: Slot) {
    // The bytes may be those of a larger object than the region's type.
    let region = graph.region(node);
    if graph.node(region).polymorphic || graph.viewed_regions.contains(&region) {
        graph.mix(node, graph.cause(Reason::Bytewise));
    } else if let Some(content) = graph.content(node) {
        graph.scramble(content, Reason::Bytewise);
    }
}

fn check_allocation(graph: &mut Graph, node: Slot, sizes: &Sizes) {
    let Some(content) = graph.content(node) else {
        return;
    };
    let types = &graph.program.types;
    let bytes = element_count(types, sizes.body, &sizes.factors, 1)
        .and_then(|bytes| bytes.constant(types, sizes.body));
    let fits = match (
        count(graph, sizes, content),
        trailing_length(graph, content.c),
    ) {
        // Only the real allocator can fail in the way that such a request is written to test.
        _ if bytes > Some(1 << 40) => false,
        (Some(count), Some(0 | 1)) => count.is_one(),
        (Some(count), Some(_)) => count.by_sizeof || count.is_one(),
        (None, Some(_)) => false,
        _ => graph
            .program
            .types
            .size_of(content.c)
            .is_some_and(|size| size > 0),
    };
    if count(graph, sizes, content).is_none_or(|count| count.times != 1 || !count.by_sizeof) {
        graph.mark(node, Facts::INEXACT);
    }
    if !fits {
        graph.loc = graph.node(node).loc;
        graph.demote(node, Facts::RAW, Reason::Oversized);
    }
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
            return graph
                .signature(ty)
                .into_iter()
                .for_each(|part| visit(graph, states, part));
        }
        if !ty.slot.is_node() {
            return;
        }
        let region = graph.compress(ty.slot);
        match (states[region.0 as usize], graph.content(region)) {
            (State::Open, _) => graph.mix(
                region,
                Cause {
                    reason: Reason::Cast,
                    loc: graph.node(ty.slot).loc,
                },
            ),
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

/// Each node's links in one direction, stored side by side.
struct Adjacency {
    starts: Vec<u32>,
    others: Vec<(Slot, Link)>,
}

impl Adjacency {
    fn new(
        node_count: usize,
        links: impl Iterator<Item = (Slot, Slot, Link)> + Clone,
    ) -> Adjacency {
        let mut starts = vec![0u32; node_count + 1];
        links
            .clone()
            .for_each(|(from, ..)| starts[from.0 as usize] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut others = vec![(Slot::NONE, Link::Flow); starts[node_count] as usize];
        for (from, to, link) in links {
            starts[from.0 as usize] -= 1;
            others[starts[from.0 as usize] as usize] = (to, link);
        }
        Adjacency { starts, others }
    }

    fn of(&self, node: Slot) -> std::ops::Range<usize> {
        self.starts[node.0 as usize] as usize..self.starts[node.0 as usize + 1] as usize
    }
}

/// Passes `facts` to all sources of the nodes that have them.
pub fn spread_backward(graph: &mut Graph, facts: Facts) {
    let flows = graph
        .links
        .iter()
        .filter(|link| link.2 == Link::Flow)
        .map(|&(from, to, link)| (to, from, link));
    let sources = Adjacency::new(graph.nodes.len(), flows);
    let mut pending: Vec<Slot> = (0..graph.nodes.len() as u32)
        .map(Slot)
        .filter(|&node| graph.facts(node).intersects(facts))
        .collect();
    while let Some(node) = pending.pop() {
        let passed = graph.facts(node) & facts;
        for &(source, _) in &sources.others[sources.of(node)] {
            if !graph.facts(source).contains(passed) {
                graph.mark(source, passed);
                pending.push(source);
            }
        }
    }
}

struct Solver<'g, 'a> {
    graph: &'g mut Graph<'a>,
    forward: Adjacency,
    backward: Adjacency,
    pending: Vec<Slot>,
}

impl<'g, 'a> Solver<'g, 'a> {
    fn new(graph: &'g mut Graph<'a>) -> Self {
        let links = std::mem::take(&mut graph.links);
        Solver {
            forward: Adjacency::new(graph.nodes.len(), links.iter().copied()),
            backward: Adjacency::new(
                graph.nodes.len(),
                links.iter().map(|&(a, b, link)| (b, a, link)),
            ),
            graph,
            pending: Vec::new(),
        }
    }

    fn all_nodes(&self) -> impl DoubleEndedIterator<Item = Slot> + use<> {
        (0..self.graph.nodes.len() as u32).map(Slot)
    }

    fn add(&mut self, slot: Slot, facts: Facts, cause: Option<Cause>) {
        let node = self.graph.node_mut(slot);
        if node.facts.contains(facts) {
            return;
        }
        if (facts - node.facts).intersects(Facts::RAW | Facts::WORD | Facts::FROM_RAW) {
            node.cause = node.cause.or(cause);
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
        self.pending = self
            .all_nodes()
            .filter(|&n| self.graph.facts(n).contains(Facts::WORD))
            .collect();
        loop {
            if let Some((storage, cause)) = self.graph.scrambled.pop() {
                self.add_to_storage(storage, Facts::WORD, cause, &mut done);
            } else if let Some(slot) = self.pending.pop() {
                let node = self.graph.node(slot);
                let cause = node.cause.unwrap_or(Cause {
                    reason: Reason::FromInteger,
                    loc: node.loc,
                });
                self.graph.mix(slot, cause);
                for index in self.forward.of(slot) {
                    if let (next, Link::Flow) = self.forward.others[index] {
                        self.add(next, Facts::WORD, Some(cause));
                    }
                }
            } else if !self.mix_views() {
                break;
            }
        }
    }

    /// Mixes the regions that a view connects with a mixed one, and says whether there were any.
    fn mix_views(&mut self) -> bool {
        let mut views = std::mem::take(&mut self.graph.views);
        let before = views.len();
        views.retain(|&(from, to)| {
            let cause = [from, to]
                .into_iter()
                .find_map(|node| self.graph.node(self.graph.region(node)).mixed);
            cause
                .inspect(|&cause| {
                    [from, to]
                        .into_iter()
                        .for_each(|node| self.graph.mix(node, cause))
                })
                .is_none()
        });
        self.graph.views = views;
        self.graph.views.len() < before
    }

    fn seed(&mut self, slot: Slot, mode: PointerMode) {
        let region = self.graph.compress(slot);
        let (node, mixed) = (self.graph.node(slot), self.graph.node(region).mixed);
        let here = |reason| {
            Some(Cause {
                reason,
                loc: node.loc,
            })
        };
        let is_code = self.graph.program.types.signature(node.target.c).is_some();
        if mixed.is_some() {
            let is_word = is_code || node.facts.contains(Facts::WORD);
            self.add(
                slot,
                if is_word {
                    Facts::WORD | Facts::RAW | Facts::STORED
                } else {
                    Facts::RAW
                },
                mixed,
            );
        } else if self.graph.content(region).is_none() && !self.graph.node(region).polymorphic {
            self.add(slot, Facts::RAW, here(Reason::Untyped));
        } else if mode == PointerMode::Raw {
            self.add(slot, Facts::RAW, here(Reason::Requested));
        }
    }

    /// A pointer that steps back without ever having moved forward leaves its object.
    fn find_pointers_before_their_object(&mut self) {
        self.pending = self
            .all_nodes()
            .filter(|&node| self.graph.facts(node).contains(Facts::ADVANCED))
            .collect();
        while let Some(slot) = self.pending.pop() {
            for index in self.forward.of(slot) {
                if let (next, Link::Flow) = self.forward.others[index] {
                    self.add(next, Facts::ADVANCED, None);
                }
            }
        }
        for slot in std::mem::take(&mut self.graph.steps_back) {
            if !self.graph.facts(slot).contains(Facts::ADVANCED) {
                self.graph.mark(slot, Facts::BEFORE);
            }
        }
    }

    fn spread_facts(&mut self, mode: PointerMode) {
        self.all_nodes().for_each(|slot| self.seed(slot, mode));
        self.find_pointers_before_their_object();
        self.pending = self.all_nodes().rev().collect();
        let mut done = index_vec![false; self.graph.program.types.records.len()];
        for (storage, cause) in std::mem::take(&mut self.graph.off_heap) {
            self.add_to_storage(storage, Facts::RAW, cause, &mut done);
        }
        while let Some(slot) = self.pending.pop() {
            let (facts, cause) = self.deduce(slot);
            if let (true, Some(content), Some(cause)) = (
                facts.contains(Facts::FROM_RAW),
                self.graph.content(slot),
                cause,
            ) {
                self.add_to_storage(content, Facts::RAW, cause, &mut done);
            }
            for index in self.forward.of(slot) {
                let (next, link) = self.forward.others[index];
                let passed = match link {
                    Link::Flow => Facts::FORWARD,
                    Link::Trailing => Facts::FROM_RAW,
                    Link::Interior => continue,
                };
                self.add(next, facts & passed, cause);
            }
            for index in self.backward.of(slot) {
                let (previous, link) = self.backward.others[index];
                let passed = if link == Link::Flow {
                    Facts::BACKWARD
                } else {
                    Facts::RAW | Facts::STORED
                };
                self.add(previous, facts & passed, cause);
            }
        }
    }

    /// Applies the rules that involve one node only.
    fn deduce(&mut self, slot: Slot) -> (Facts, Option<Cause>) {
        let node = self.graph.node_mut(slot);
        let mut facts = node.facts;
        // A slice knows neither what lies before it nor, when it is empty, its address.
        if facts.contains(Facts::OFFSET) && facts.intersects(Facts::COMPARED | Facts::BACKSTEP) {
            facts |= Facts::NEEDS_BASE;
        }
        if facts.contains(Facts::BEFORE | Facts::INDEXED) {
            facts |= Facts::NEEDS_BASE;
        }
        if facts.contains(Facts::NEEDS_BASE) {
            facts |= Facts::INDEXED | Facts::BYTES;
        }
        for &(kind, needs, reason) in DEMOTIONS {
            if facts.contains(kind) && facts.intersects(needs) {
                node.cause.get_or_insert(Cause {
                    reason,
                    loc: node.loc,
                });
                facts |= Facts::RAW;
            }
        }
        if facts.contains(Facts::FROM_RAW) && facts.intersects(Facts::INDEXED | Facts::FREED) {
            facts |= Facts::RAW;
        }
        if facts.contains(Facts::RAW) {
            facts |= Facts::FROM_RAW;
        }
        if facts.intersects(Facts::FROM_RAW | Facts::OFFSET | Facts::COMPARED | Facts::ONE_WORD)
            || facts.contains(Facts::NULL_TESTED | Facts::EMPTY)
            || facts.contains(Facts::NULL_SENSITIVE | Facts::NULLABLE)
        {
            facts |= Facts::BYTES;
        }
        node.facts = facts;
        (facts, node.cause)
    }
}
