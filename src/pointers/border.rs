//! What a library's Go callers do with pointers, and what its API asks about them afterwards.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::adjacency::Adjacency;
use super::facts::{Facts, Reason};
use super::graph::Link;
use super::{Pointers, Slot, Ty};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::SymbolId;
use crate::source::Loc;

/// A search that is made for each function goes no further, so that the time stays linear.
const MAX_SEARCH: usize = 1000;

/// Adds the callers' side to the graph, before it is solved.
pub struct Border<'b, 'a>(pub(super) &'b mut Pointers<'a>);

/// What callers do with a pointer on their side.
#[derive(Clone, Copy)]
pub enum Conduct {
    /// It may be null or an empty string.
    Supplied,
    /// It is more than a C string.
    Bytes,
    /// They want its bounds, if it has any.
    Measured,
    /// They also pass its end.
    Range,
    /// They may keep it.
    Kept,
    /// They keep it, compare it and pass it back as a plain `*T`.
    Handle,
    /// They see only an address.
    Untyped,
    /// It is a function of theirs.
    Closure,
}

impl<'a> Border<'_, 'a> {
    pub fn pointers(&self) -> &Pointers<'a> {
        self.0
    }

    pub fn at(&mut self, loc: Loc) {
        self.0.graph.loc = loc;
    }

    pub fn fresh(&mut self, c: TypeId) -> Ty {
        self.0.graph.fresh(c)
    }

    pub fn pointer_to(&mut self, target: TypeId) -> Ty {
        let target = self.0.graph.fresh_storage(target);
        Ty::pointer(self.0.graph.pointer_to(target))
    }

    pub fn address_of(&mut self, global: SymbolId) -> Ty {
        let (whole, graph) = (self.0.symbol(global), &mut self.0.graph);
        if self.0.homes[global] == Slot::NONE {
            self.0.homes[global] = graph.pointer_to(whole);
        }
        let (home, address) = (self.0.homes[global], graph.pointer_to(whole));
        graph.mark(home, Facts::VARIABLE);
        graph.mark(address, Facts::TO_OTHER_OBJECT);
        graph.links.push((home, address, Link::Interior));
        Ty::pointer(address)
    }

    pub fn flow(&mut self, from: Ty, to: Ty) {
        self.0.graph.flow(from, to);
    }

    pub fn note(&mut self, pointer: Ty, conduct: Conduct) {
        let facts = match conduct {
            Conduct::Supplied => Facts::NULLABLE | Facts::EMPTY,
            Conduct::Bytes => Facts::BYTES,
            Conduct::Measured => Facts::SPAN,
            Conduct::Range => {
                Facts::INDEXED | Facts::NEEDS_BASE | Facts::OFFSET | Facts::SUM | Facts::MAY_LEAVE
            }
            Conduct::Kept => Facts::STORED,
            Conduct::Handle => Facts::ONE_WORD | Facts::STORED | Facts::NULLABLE | Facts::NULL_TESTED,
            Conduct::Untyped => return self.0.graph.expose(pointer.slot, Reason::Exported),
            Conduct::Closure => Facts::FROM_GO | Facts::NULLABLE,
        };
        self.0.graph.mark(pointer.slot, facts);
    }

    /// Callers pass Go's own memory. The library cannot look into an opaque loan, such as a closure.
    pub fn lend(&mut self, pointer: Ty, is_kept: bool, is_opaque: bool) {
        let mut facts = Facts::empty();
        facts.set(Facts::FROM_CALLER, !is_opaque);
        facts.set(Facts::KEPT_LOAN, is_kept);
        self.0.graph.loans.lent.extend(pointer.slot.is_node().then_some((pointer.slot, facts)));
    }

    pub fn lend_arguments(&mut self) {
        self.0.graph.loans.has_arguments = true;
    }
}

/// What the library does with a pointer, there or further on.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub indexed: bool,
    pub stepped: bool,
    pub written: bool,
    pub stored: bool,
    pub freed: bool,
    pub compared: bool,
    /// The C library reads it up to a NUL.
    pub read_as_text: bool,
    /// It is converted to an integer.
    pub numbered: bool,
    /// It is ordered or subtracted, or is compared with a pointer that moves.
    pub ordered: bool,
    /// Its memory is seen as several types, so not all that happens to it is known.
    pub mixed: bool,
    /// The one type that its memory has.
    pub content: Option<TypeId>,
}

impl<'a> Pointers<'a> {
    pub fn usage(&self, pointer: Ty) -> Usage {
        if !pointer.slot.is_node() {
            return Usage { mixed: true, stored: true, written: true, ..Usage::default() };
        }
        let (facts, region) =
            (self.graph.facts(pointer.slot), self.graph.node(self.graph.region(pointer.slot)));
        let mixed = region.mixed.is_some() || region.polymorphic;
        Usage {
            indexed: facts.intersects(Facts::INDEXED | Facts::SPAN | Facts::RANGE),
            stepped: facts.contains(Facts::SUM),
            written: facts.contains(Facts::WRITTEN),
            stored: facts.contains(Facts::STORED),
            freed: facts.contains(Facts::FREED),
            compared: facts.contains(Facts::IDENTITY),
            read_as_text: facts.contains(Facts::READ_AS_TEXT),
            numbered: facts.contains(Facts::NUMBERED),
            ordered: facts.contains(Facts::NEEDS_BASE),
            mixed,
            content: self.graph.content(pointer.slot).map(|content| content.c),
        }
    }

    /// Equal for pointers that may point to the same memory.
    pub fn region(&self, pointer: Ty) -> Slot {
        if pointer.slot.is_node() { self.graph.region(pointer.slot) } else { pointer.slot }
    }

    /// Also true of a function pointer that lies in raw memory.
    pub fn is_raw(&self, pointer: Ty) -> bool {
        !pointer.slot.is_node() || self.graph.facts(pointer.slot).intersects(Facts::RAW | Facts::WORD)
    }

    pub fn reads_variadics(&self, function: SymbolId) -> bool {
        self.variadic_readers.contains(&function)
    }

    /// What a pointer points to, as declared.
    pub fn target(&self, pointer: Ty) -> Ty {
        self.graph.target(pointer)
    }

    pub fn holds_managed(&self, storage: Ty) -> bool {
        let mut found = false;
        self.each_held(storage, &mut FxHashSet::default(), &mut |held| found |= !self.is_raw(held));
        found
    }

    fn each_held(&self, storage: Ty, seen: &mut FxHashSet<RecordId>, visit: &mut impl FnMut(Ty)) {
        let (storage, types) = (self.graph.innermost(storage), &self.graph.program.types);
        if types.is_pointer(storage.c) {
            visit(storage);
        }
        let Some(id) = types.record_id(storage.c).filter(|&id| seen.insert(id)) else { return };
        (0..types.records[id].fields.len())
            .for_each(|index| self.each_held(self.field(id, index), seen, visit));
    }

    /// Whether it can only be the address of a local variable that is no array.
    pub fn points_to_variable(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot) & (Facts::TO_OBJECT | Facts::WORD) == Facts::TO_LOCAL_SCALAR
    }

    pub fn routes(&self) -> Routes<'_, 'a> {
        let (count, links) = (self.graph.nodes.len(), &self.graph.links);
        let flows = || links.iter().copied().filter(|link| link.2 == Link::Flow);
        Routes {
            pointers: self,
            forward: Adjacency::new(count, flows()),
            backward: Adjacency::new(count, flows().map(|(from, to, link)| (to, from, link))),
        }
    }
}

/// Questions about where values flow.
pub struct Routes<'p, 'a> {
    pointers: &'p Pointers<'a>,
    forward: Adjacency,
    backward: Adjacency,
}

#[derive(Default)]
pub struct Reached {
    nodes: FxHashSet<Slot>,
}

impl Reached {
    pub fn contains(&self, pointer: Ty) -> bool {
        self.nodes.contains(&pointer.slot)
    }
}

impl Routes<'_, '_> {
    fn closure(&self, links: &Adjacency, starts: impl IntoIterator<Item = Slot>) -> Reached {
        self.nearest(links, starts, usize::MAX)
    }

    /// Stops at `limit` nodes.
    fn nearest(&self, links: &Adjacency, starts: impl IntoIterator<Item = Slot>, limit: usize) -> Reached {
        let mut pending: VecDeque<Slot> = starts.into_iter().filter(|slot| slot.is_node()).collect();
        let mut nodes = FxHashSet::default();
        while let Some(node) = pending.pop_front().filter(|_| nodes.len() < limit) {
            if nodes.insert(node) {
                pending.extend(links.others[links.of(node)].iter().take(limit).map(|&(next, _)| next));
            }
        }
        Reached { nodes }
    }

    /// The nearest ones, if there are very many.
    pub fn destinations(&self, pointer: Ty) -> Reached {
        self.nearest(&self.forward, [pointer.slot], MAX_SEARCH)
    }

    pub fn sources(&self, pointers: impl IntoIterator<Item = Ty>) -> Reached {
        self.closure(&self.backward, pointers.into_iter().map(|pointer| pointer.slot))
    }

    /// The pointers whose values may go into mixed memory or an integer, where the flows lose them.
    pub fn untracked_pointers(&self) -> Reached {
        let graph = &self.pointers.graph;
        let in_words = self.nodes().filter(|&node| graph.facts(node).contains(Facts::WORD | Facts::LOADED));
        self.closure(&self.backward, in_words.chain(graph.numbered.iter().copied()))
    }

    pub fn all_destinations(&self, pointers: impl IntoIterator<Item = Ty>) -> Reached {
        self.closure(&self.forward, pointers.into_iter().map(|pointer| pointer.slot))
    }

    /// Whether each value of `pointer` comes through one of `starts`, which lead to `onward`.
    pub fn comes_only_from(&self, pointer: Ty, starts: &FxHashSet<Slot>, onward: &Reached) -> bool {
        let (mut pending, mut seen) = (vec![pointer.slot], FxHashSet::default());
        while let Some(node) = pending.pop() {
            if !onward.nodes.contains(&node) || seen.len() > MAX_SEARCH {
                return false;
            }
            if !starts.contains(&node) && seen.insert(node) {
                pending
                    .extend(self.backward.others[self.backward.of(node)].iter().map(|&(source, _)| source));
            }
        }
        true
    }

    /// Whether the program writes through this pointer or one that it comes from.
    pub fn is_written_before(&self, pointer: Ty) -> bool {
        let sources = self.nearest(&self.backward, [pointer.slot], MAX_SEARCH).nodes;
        sources.iter().any(|&node| {
            self.pointers.graph.facts(node).intersects(Facts::WRITTEN | Facts::ALLOCATED | Facts::DUPLICATED)
        })
    }

    /// The pointers whose values may be stored in one of these records.
    pub fn stored_in(&self, records: impl IntoIterator<Item = Ty>) -> Reached {
        let (mut members, mut seen) = (Vec::new(), FxHashSet::default());
        records
            .into_iter()
            .for_each(|record| self.pointers.each_held(record, &mut seen, &mut |held| members.push(held)));
        self.sources(members)
    }

    /// The pointers to memory in which pointers may be stored.
    pub fn pointers_to_pointers(&self) -> Reached {
        let graph = &self.pointers.graph;
        let holds_pointers = |&node: &Slot| graph.program.types.holds_pointers(graph.node(node).target.c);
        self.closure(&self.backward, self.nodes().filter(holds_pointers))
    }

    /// The pointers whose values the runtime may keep.
    pub fn kept_by_runtime(&self) -> Reached {
        self.closure(&self.backward, self.pointers.graph.loans.kept_by_runtime.iter().copied())
    }

    /// The pointers that may point to one member or object, and would be raw if asked for bounds.
    pub fn lone_pointers(&self) -> Reached {
        let is_lone = |&node: &Slot| {
            self.pointers.graph.facts(node).intersects(Facts::PART | Facts::SOLITARY | Facts::ONE_WORD)
        };
        self.closure(&self.forward, self.nodes().filter(is_lone))
    }

    fn nodes(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..self.pointers.graph.nodes.len() as u32).map(Slot)
    }

    fn allocations(&self) -> impl Iterator<Item = Ty> {
        self.nodes()
            .filter(|&node| self.pointers.graph.facts(node).contains(Facts::ALLOCATED))
            .map(Ty::pointer)
    }

    /// The pointers that are indexed, or are given the value of one that is.
    pub fn array_pointers(&self) -> Reached {
        self.closure(
            &self.forward,
            self.nodes().filter(|&node| self.pointers.graph.facts(node).contains(Facts::INDEXED)),
        )
    }

    pub fn allocated_pointers(&self) -> Reached {
        self.closure(&self.forward, self.allocations().map(|block| block.slot))
    }

    pub fn sources_of(&self, reached: &Reached) -> Reached {
        self.closure(&self.backward, reached.nodes.iter().copied())
    }

    /// The pointers that outlast a call: those in globals, in allocations and in `objects`.
    pub fn lasting_storage(&self, objects: impl IntoIterator<Item = Ty>) -> Reached {
        let (pointers, program) = (self.pointers, self.pointers.graph.program);
        let globals =
            program.symbols.indices().filter(|&id| !program.is_function(id)).map(|id| pointers.symbol(id));
        let blocks = self.allocations().filter_map(|block| pointers.graph.content(block.slot));
        let (mut nodes, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for storage in globals.chain(blocks).chain(objects) {
            pointers.each_held(storage, &mut seen, &mut |held| _ = nodes.insert(held.slot));
        }
        Reached { nodes }
    }

    /// Whether `result` is the start of a block that was allocated for it and is kept nowhere.
    /// `unrelated` are other functions' parameters, which share some helper's variables with it.
    pub fn is_fresh(&self, result: Ty, outlasting: &Reached, unrelated: &dyn Fn(Ty) -> bool) -> bool {
        let graph = &self.pointers.graph;
        if self.pointers.usage(result).mixed
            || graph.facts(result.slot).intersects(Facts::OFFSET | Facts::FROM_GO)
        {
            return false;
        }
        let sources = self.nearest(&self.backward, [result.slot], MAX_SEARCH).nodes;
        let is_allocated = |node: Slot| graph.facts(node).intersects(Facts::ALLOCATED | Facts::DUPLICATED);
        let is_accounted_for = |&node: &Slot| {
            is_allocated(node) || !self.backward.of(node).is_empty() || unrelated(Ty::pointer(node))
        };
        sources.len() < MAX_SEARCH
            && sources.iter().any(|&node| is_allocated(node))
            && sources.iter().all(is_accounted_for)
            && sources.is_disjoint(&outlasting.nodes)
    }
}
