//! What a library's Go callers do with pointers, and what its API asks about them afterwards.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::adjacency::Adjacency;
use super::facts::{Facts, Reason};
use super::graph::Link;
use super::{Pointers, Repr, Slot, Ty};
use crate::ctypes::{RecordId, TypeId};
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

    pub fn flow(&mut self, from: Ty, to: Ty) {
        self.0.graph.flow(from, to);
    }

    pub fn note(&mut self, pointer: Ty, conduct: Conduct) {
        let facts = match conduct {
            Conduct::Supplied => Facts::NULLABLE | Facts::EMPTY,
            Conduct::Bytes => Facts::BYTES,
            Conduct::Measured => Facts::SPAN,
            Conduct::Range => Facts::INDEXED | Facts::NEEDS_BASE | Facts::OFFSET | Facts::SUM,
            Conduct::Kept => Facts::STORED,
            Conduct::Handle => Facts::ONE_WORD | Facts::STORED | Facts::NULLABLE | Facts::NULL_TESTED,
            Conduct::Untyped => return self.0.graph.expose(pointer.slot, Reason::Exported),
            Conduct::Closure => Facts::FROM_GO | Facts::NULLABLE,
        };
        self.0.graph.mark(pointer.slot, facts);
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
            written: mixed || facts.contains(Facts::WRITTEN),
            stored: facts.contains(Facts::STORED),
            freed: facts.contains(Facts::FREED),
            compared: facts.contains(Facts::IDENTITY),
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

    pub fn reads_variadics(&self, function: crate::ast::c::SymbolId) -> bool {
        self.variadic_readers.contains(&function)
    }

    /// What a pointer points to, as declared.
    pub fn target(&self, pointer: Ty) -> Ty {
        self.graph.target(pointer)
    }

    /// Whether storage of this type has a pointer that is not managed.
    pub fn holds_raw(&self, storage: Ty) -> bool {
        let mut found = false;
        self.each_held(storage, &mut FxHashSet::default(), &mut |pointer, _| {
            found |= !self.is_managed(pointer)
        });
        found
    }

    /// Shows each pointer in the storage, and whether it may be misaligned.
    fn each_held(&self, storage: Ty, seen: &mut FxHashSet<RecordId>, visit: &mut impl FnMut(Ty, bool)) {
        let (storage, types) = (self.graph.innermost(storage), &self.graph.program.types);
        if types.is_pointer(storage.c) {
            visit(storage, false);
        }
        let Some(id) = types.record_id(storage.c).filter(|&id| seen.insert(id)) else { return };
        for (index, field) in types.records[id].fields.iter().enumerate() {
            if types.is_pointer(field.ty) {
                visit(self.field(id, index), field.offset % 8 != 0 || types.records[id].align < 8);
            } else {
                self.each_held(self.field(id, index), seen, visit);
            }
        }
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
    /// One of them lies in mixed memory, where any other pointer there may turn up.
    has_mixed: bool,
}

impl Reached {
    pub fn contains(&self, pointer: Ty) -> bool {
        self.nodes.contains(&pointer.slot)
    }

    pub fn has_mixed(&self) -> bool {
        self.has_mixed
    }
}

/// The pointers whose values may end up where a search of raw memory would miss them.
pub struct Hideouts {
    /// In anything on Go's heap.
    pub raw: Reached,
    /// In a word there, which the collector misses too.
    pub words: Reached,
}

impl Routes<'_, '_> {
    fn closure(&self, links: &Adjacency, starts: impl IntoIterator<Item = Slot>) -> Reached {
        self.nearest(links, starts, usize::MAX)
    }

    /// Stops at `limit` nodes.
    fn nearest(&self, links: &Adjacency, starts: impl IntoIterator<Item = Slot>, limit: usize) -> Reached {
        let mut pending: VecDeque<Slot> = starts.into_iter().filter(|slot| slot.is_node()).collect();
        let has_mixed = pending.iter().any(|&slot| self.pointers.usage(Ty::pointer(slot)).mixed);
        let mut nodes = FxHashSet::default();
        while let Some(node) = pending.pop_front().filter(|_| nodes.len() < limit) {
            if nodes.insert(node) {
                pending.extend(links.others[links.of(node)].iter().take(limit).map(|&(next, _)| next));
            }
        }
        Reached { nodes, has_mixed }
    }

    /// The nearest ones, if there are very many.
    pub fn destinations(&self, pointer: Ty) -> Reached {
        self.nearest(&self.forward, [pointer.slot], MAX_SEARCH)
    }

    pub fn sources(&self, pointers: impl IntoIterator<Item = Ty>) -> Reached {
        self.closure(&self.backward, pointers.into_iter().map(|pointer| pointer.slot))
    }

    pub fn may_be_among(&self, pointer: Ty, reached: &Reached) -> bool {
        reached.contains(pointer) || reached.has_mixed && self.pointers.usage(pointer).mixed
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

    /// `callers` are the types of the objects that callers keep on Go's heap.
    pub fn hideouts(&self, callers: impl IntoIterator<Item = Ty>) -> Hideouts {
        let (pointers, graph) = (self.pointers, &self.pointers.graph);
        let (mut raw, mut words, mut seen) = (Vec::new(), graph.kept_by_go.clone(), FxHashSet::default());
        let managed = self.allocations().filter(|&block| pointers.is_managed(block));
        for storage in managed.filter_map(|block| graph.content(block.slot)).chain(callers) {
            pointers.each_held(storage, &mut seen, &mut |held, _| match pointers.repr(held) {
                Repr::Raw => raw.push(held.slot),
                Repr::Word => words.push(held.slot),
                _ if pointers.may_be_raw(held) => raw.push(held.slot),
                _ => {}
            });
        }
        for (id, record) in graph.program.types.records.iter_enumerated() {
            let is_misaligned = |index: &usize| record.fields[*index].offset % 8 != 0 || record.align < 8;
            words.extend(
                (0..record.fields.len()).filter(is_misaligned).map(|index| pointers.field(id, index).slot),
            );
        }
        let kept_by_go = graph.kept_by_go.len();
        // The runtime is given a pointer by name, so none reaches it through mixed memory unseen.
        let is_mixed = |slots: &[Slot]| self.closure(&self.backward, slots.iter().copied()).has_mixed;
        let words_are_mixed = is_mixed(&words[kept_by_go..]);
        Hideouts {
            raw: Reached {
                has_mixed: words_are_mixed || is_mixed(&raw),
                ..self.closure(&self.backward, raw.iter().chain(&words).copied())
            },
            words: Reached { has_mixed: words_are_mixed, ..self.closure(&self.backward, words) },
        }
    }

    /// The pointers that outlast a call: those in globals, in allocations and in `objects`.
    pub fn lasting_storage(&self, objects: impl IntoIterator<Item = Ty>) -> Reached {
        let (pointers, program) = (self.pointers, self.pointers.graph.program);
        let globals =
            program.symbols.indices().filter(|&id| !program.is_function(id)).map(|id| pointers.symbol(id));
        let blocks = self.allocations().filter_map(|block| pointers.graph.content(block.slot));
        let (mut nodes, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for storage in globals.chain(blocks).chain(objects) {
            pointers.each_held(storage, &mut seen, &mut |held, _| _ = nodes.insert(held.slot));
        }
        Reached { nodes, has_mixed: false }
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
