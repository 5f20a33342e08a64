//! Memory of Go's that a library's callers lend to raw pointers.
//!
//! A pointer that may step out of such memory becomes a word, since the collector dies of one that
//! it sees there. The runtime keeps a loan alive while it finds its address in raw memory, a global
//! or a caller's struct, so no block on Go's heap may hold one.

use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::graph::Graph;
use super::{Pointers, Slot, Ty};
use crate::ctypes::RecordId;

#[derive(Default)]
pub struct Loans {
    /// The callers' pointers, each with the facts that it has if it turns out raw.
    pub lent: Vec<(Slot, Facts)>,
    /// Callers pass variadic arguments, which any word may then hold.
    pub has_arguments: bool,
    /// The arguments that a function of the runtime keeps, where no sweep looks.
    pub kept_by_runtime: Vec<Slot>,
}

/// The facts that follow from what is known so far.
pub fn consequences(graph: &Graph) -> Vec<(Slot, Facts)> {
    let Loans { lent, has_arguments, .. } = &graph.loans;
    let mut found: Vec<(Slot, Facts)> = lent
        .iter()
        .copied()
        .filter(|&(slot, _)| graph.facts(slot).intersects(Facts::RAW | Facts::WORD))
        .collect();
    if found.is_empty() && !has_arguments {
        return found;
    }
    let nodes = || (0..graph.nodes.len() as u32).map(Slot);
    let kept = || graph.nodes.iter().map(|node| node.facts).filter(|facts| facts.contains(Facts::KEPT_LOAN));
    // What is stored in mixed memory or in an integer may come back in any word.
    let untracked =
        kept().filter(|facts| facts.contains(Facts::WORD | Facts::LOADED) || facts.contains(Facts::NUMBERED));
    let in_words = untracked
        .fold(if *has_arguments { Facts::INWARD } else { Facts::empty() }, |all, facts| {
            all | facts & Facts::INWARD
        });
    for node in nodes().filter(|&node| graph.facts(node).contains(Facts::WORD)) {
        let is_code = graph.program.types.signature(graph.node(node).target.c).is_some();
        found.push((node, if is_code { in_words & Facts::KEPT_LOAN } else { in_words }));
    }
    let mut storage = LoanStorage::new(graph, is_hidden_loan);
    let is_managed_block =
        |&node: &Slot| graph.facts(node) & (Facts::ALLOCATED | Facts::RAW) == Facts::ALLOCATED;
    let blocks = nodes()
        .filter(is_managed_block)
        .filter(|&node| graph.content(node).is_some_and(|content| storage.holds(content)));
    found.extend(blocks.map(|block| (block, Facts::RAW)));
    found
}

/// Whether it may be a kept loan that is a word, or goes on to raw memory.
fn is_hidden_loan(facts: Facts) -> bool {
    facts.contains(Facts::KEPT_LOAN) && facts.intersects(Facts::WORD | Facts::RAW)
}

/// Finds the types that have a place for a loan.
pub struct LoanStorage<'s, 'a> {
    graph: &'s Graph<'a>,
    test: fn(Facts) -> bool,
    /// A kept loan is converted to an integer, and an integer to a pointer.
    counts_integers: bool,
    records: FxHashMap<RecordId, bool>,
}

impl<'s, 'a> LoanStorage<'s, 'a> {
    fn new(graph: &'s Graph<'a>, test: fn(Facts) -> bool) -> Self {
        let is_numbered = |&node: &Slot| graph.facts(node).contains(Facts::KEPT_LOAN);
        let counts_integers = graph.has_pointers_from_integers && graph.numbered.iter().any(is_numbered);
        LoanStorage { graph, test, counts_integers, records: FxHashMap::default() }
    }

    pub fn holds(&mut self, storage: Ty) -> bool {
        let (storage, types) = (self.graph.innermost(storage), &self.graph.program.types);
        let Some(id) = types.record_id(storage.c) else {
            return match types.int_range(storage.c) {
                Some(range) => range.bits >= 64 && self.counts_integers,
                None => types.is_pointer(storage.c) && (self.test)(self.graph.facts(storage.slot)),
            };
        };
        if let Some(&known) = self.records.get(&id) {
            return known;
        }
        let holds = (0..types.records[id].fields.len()).any(|index| self.holds(self.graph.field(id, index)));
        *self.records.entry(id).or_insert(holds)
    }
}

impl<'a> Pointers<'a> {
    /// Whether it is a word that may point just outside an object in Go's heap.
    pub fn is_borrowed(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::BORROWED | Facts::RAW)
    }

    /// The types that a sweep has to read.
    pub fn loan_storage(&self) -> LoanStorage<'_, 'a> {
        LoanStorage::new(&self.graph, |facts| facts.contains(Facts::KEPT_LOAN))
    }
}
