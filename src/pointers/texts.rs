//! Lets a function take both Go strings and C's bytes, where it only hands its text on to the library.
//!
//! ```text
//! func warn(message []byte)                 func warn[S libc.String](message S)
//! warn(libc.Bytes("no room\x00"))           warn("no room")
//! warn(buffer[:])                           warn(buffer[:])
//! ```
//!
//! Each text goes on as it is, so nothing is copied. One caller's bytes then no longer keep the others from being
//! strings. The parameter must be one of `analysis::lent_texts`, and nothing may write to it or see its address.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adjacency::Adjacency;
use super::facts::{Facts, union_of};
use super::graph::Graph;
use super::{Owner, Pointers, Slot, Ty};
use crate::analysis::references::Param;
use crate::ir::Program;

/// What the library may do with a text besides reading it.
const HAZARDS: Facts = union_of(&[
    Facts::WRITTEN,
    Facts::KEEPS_BITS,
    Facts::REMEMBERED,
    Facts::IDENTITY,
    Facts::WORD,
    Facts::RAW,
    Facts::BORROWED,
    Facts::FROM_CALLER,
    Facts::ONE_WORD,
]);

/// A pointer that has one of these before they are spread is made of bytes.
const MADE_OF_BYTES: Facts = union_of(&[Facts::BYTES, Facts::OFFSET, Facts::FROM_RAW, Facts::FROM_WORD]);

#[derive(Default)]
pub struct Texts {
    lent: Vec<(Slot, Param)>,
    made_of_bytes: Vec<Slot>,
    /// The parameters that take any text, each with its number among those of its function.
    pub(super) generic: FxHashMap<Slot, usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Given {
    strings: bool,
    bytes: bool,
}

impl Pointers<'_> {
    pub(super) fn note_lent_texts(&mut self, lent: &FxHashSet<Param>) {
        let is_plain = |&&(id, _): &&Param| {
            self.type_parameter_count(Owner::Function(id)) == 0 && !self.heap.allocators.contains_key(&id)
        };
        let slot =
            |&(id, position): &Param| (self.signature(self.symbol(id))[position + 1].slot, (id, position));
        let mut lent = Vec::from_iter(lent.iter().filter(is_plain).map(slot));
        lent.sort_by_key(|&(_, param)| param);
        self.graph.texts.lent = lent;
    }

    /// The number of its type parameter, if the pointer takes any text.
    pub fn text_parameter(&self, pointer: Ty) -> Option<usize> {
        self.graph
            .texts
            .generic
            .get(&pointer.slot)
            .copied()
            .filter(|_| self.program().types.is_pointer(pointer.c))
    }

    pub fn most_text_parameters(&self) -> usize {
        self.graph.texts.generic.values().max().map_or(0, |last| last + 1)
    }
}

/// The fact for a text that is made at run time. It stays bytes where Go code may rely on those in some signature.
pub fn made_at_run_time(program: &Program) -> Facts {
    if program.has_fixed_signatures() { Facts::BYTES } else { Facts::EMPTY }
}

/// Whether a test could not tell null from an empty string, or a subscript may read a block past its text.
pub fn outgrows_string(facts: Facts, program: &Program) -> bool {
    facts.contains(Facts::ALLOCATED | Facts::INDEXED)
        || facts.contains(Facts::NULL_TESTED | Facts::EMPTY)
            && (facts.contains(Facts::NULLABLE) || program.has_fixed_signatures())
}

/// To be called before the facts are spread.
pub fn note_origins(graph: &mut Graph) {
    let nodes = (0..graph.nodes.len() as u32).map(Slot).filter(|_| !graph.texts.lent.is_empty());
    graph.texts.made_of_bytes = nodes.filter(|&node| graph.facts(node).intersects(MADE_OF_BYTES)).collect();
}

/// Finds out again which pointers need bytes, without the links into the parameters that can take any text.
pub fn separate(graph: &mut Graph, forward: &Adjacency, backward: &Adjacency) {
    let index = |slot: Slot| slot.0 as usize;
    let flows = |links: &Adjacency, slot| {
        Vec::from_iter(
            links.others[links.of(slot)].iter().filter(|(_, link)| link.is_flow()).map(|&(other, _)| other),
        )
    };
    let (lent, made) =
        (std::mem::take(&mut graph.texts.lent), std::mem::take(&mut graph.texts.made_of_bytes));
    let mut needs_bytes = vec![false; graph.nodes.len()];
    made.iter().for_each(|&node| needs_bytes[index(node)] = true);
    let params = takers(graph, &lent, &|slot| flows(forward, slot));
    if params.is_empty() {
        return;
    }

    // A string that goes to a test for null must not be one that stands for null.
    let all = (0..graph.nodes.len() as u32).map(Slot);
    let mut pending = Vec::from_iter(all.clone().filter(|node| !params.contains(node)).filter(|&node| {
        let facts = graph.facts(node);
        let meets_test = || {
            flows(forward, node)
                .iter()
                .any(|next| params.contains(next) && graph.facts(*next).contains(Facts::NULL_TESTED))
        };
        needs_bytes[index(node)]
            || facts.contains(Facts::BYTES)
                && (must_be_bytes(facts, graph.program)
                    || facts.contains(Facts::NULLABLE | Facts::NULL_TESTED) && meets_test())
    }));
    pending.iter().for_each(|&node| needs_bytes[index(node)] = true);
    while let Some(node) = pending.pop() {
        let others = [forward, backward].into_iter().flat_map(|links| &links.others[links.of(node)]);
        for &(other, _) in others.filter(|(other, link)| link.is_flow() && !params.contains(other)) {
            pending.extend((!std::mem::replace(&mut needs_bytes[index(other)], true)).then_some(other));
        }
    }

    let mut given = FxHashMap::from_iter(params.iter().map(|&param| {
        let sources =
            Vec::from_iter(flows(backward, param).into_iter().filter(|source| !params.contains(source)));
        let strings = sources.iter().any(|&source| !needs_bytes[index(source)]);
        let bytes = must_be_bytes(graph.facts(param), graph.program)
            || sources.iter().any(|&source| needs_bytes[index(source)]);
        (param, Given { strings, bytes })
    }));
    let pass_on = |given: &mut FxHashMap<Slot, Given>| {
        let mut pending = Vec::from_iter(params.iter().copied());
        while let Some(param) = pending.pop() {
            let own = given[&param];
            for next in flows(forward, param) {
                let both = Given {
                    strings: own.strings | given[&next].strings,
                    bytes: own.bytes | given[&next].bytes,
                };
                pending.extend((given.insert(next, both) != Some(both)).then_some(next));
            }
        }
    };
    pass_on(&mut given);
    // One that is given nothing stays as it is.
    given.values_mut().for_each(|given| given.bytes |= !given.strings);
    pass_on(&mut given);

    let is_string = |node: Slot| {
        given.get(&node).map_or(!needs_bytes[index(node)], |given| given.strings && !given.bytes)
    };
    all.filter(|&node| is_string(node)).for_each(|node| graph.node_mut(node).facts -= Facts::BYTES);
    for own in lent.chunk_by(|a, b| a.1.0 == b.1.0) {
        let mixed =
            own.iter().filter(|(slot, _)| given.get(slot).is_some_and(|given| given.strings && given.bytes));
        graph.texts.generic.extend(mixed.map(|&(slot, _)| slot).zip(0..));
    }
}

fn must_be_bytes(facts: Facts, program: &Program) -> bool {
    facts.intersects(
        Facts::FROM_RAW
            | Facts::FROM_WORD
            | Facts::OFFSET
            | Facts::NEEDS_BASE
            | Facts::COMPARED
            | Facts::ONE_WORD,
    ) || outgrows_string(facts, program)
        || facts.contains(Facts::NULL_SENSITIVE | Facts::NULLABLE)
}

/// The lent parameters that need bytes and meet no hazard, and the temporaries between them.
fn takers(
    graph: &Graph,
    lent: &[(Slot, Param)],
    destinations: &dyn Fn(Slot) -> Vec<Slot>,
) -> FxHashSet<Slot> {
    let is_safe = |slot: Slot| graph.facts(slot) & (HAZARDS | Facts::BYTES) == Facts::BYTES;
    let mut takers = FxHashSet::from_iter(lent.iter().map(|&(slot, _)| slot).filter(|&slot| is_safe(slot)));
    let is_copy = |slot: &Slot| graph.facts(*slot).contains(Facts::TEMPORARY | Facts::NON_NULL);
    takers.extend(Vec::from_iter(takers.iter().flat_map(|&slot| destinations(slot)).filter(is_copy)));
    loop {
        let lost = Vec::from_iter(
            takers
                .iter()
                .copied()
                .filter(|&slot| destinations(slot).iter().any(|next| !takers.contains(next))),
        );
        if lost.is_empty() {
            return takers;
        }
        lost.iter().for_each(|slot| _ = takers.remove(slot));
    }
}
