//! Reachability in the solved flow graph: which pointers a value may come from, and which it may go to.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::adjacency::Adjacency;
use super::facts::Facts;
use super::{Pointers, Slot, Ty};

/// The most nodes that a search visits if it is made for each function. This keeps the time linear.
const MAX_SEARCH: usize = 1000;

impl<'a> Pointers<'a> {
    pub fn routes(&self) -> Routes<'_, 'a> {
        let (count, links) = (self.graph.nodes.len(), &self.graph.links);
        let flows = || links.iter().copied().filter(|link| link.2.is_flow());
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

    /// The pointers that its value may go to, or the nearest `MAX_SEARCH` of them.
    pub fn destinations(&self, pointer: Ty) -> Reached {
        self.nearest(&self.forward, [pointer.slot], MAX_SEARCH)
    }

    pub fn sources(&self, pointers: impl IntoIterator<Item = Ty>) -> Reached {
        self.closure(&self.backward, pointers.into_iter().map(|pointer| pointer.slot))
    }

    /// The pointers whose values may go into mixed memory or an integer, where the graph cannot follow them.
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
