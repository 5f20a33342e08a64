//! Settles the pointers that may point to raw memory and need more than a slice of it.
//!
//! A cursor can step back through raw memory, and `free` can ask whose block it has. That is worth it only where
//! it keeps some of Go's objects from becoming raw.

use super::Slot;
use super::adjacency::Adjacency;
use super::facts::Facts;
use super::graph::Graph;
use super::rules::strains_raw_slice;

/// In a solved graph, those that no object of Go's reaches.
pub fn only_raw(graph: &Graph, forward: &Adjacency) -> Vec<Slot> {
    let is_open = |facts: Facts| !facts.contains(Facts::RAW);
    let unreached = unreached(graph, forward, is_open, is_object_of_go);
    unreached.filter(|&node| strains_raw_slice(graph.facts(node))).collect()
}

/// The pointers that nothing but raw memory off the stack reaches, each with the fact that spares it a conversion.
/// None of them has bounds to lose.
pub fn needlessly_converted(graph: &Graph, forward: &Adjacency) -> Vec<(Slot, Facts)> {
    let is_open = |facts: Facts| !facts.contains(Facts::RAW | Facts::STORED);
    let is_origin = |facts: Facts| {
        !facts.contains(Facts::FROM_RAW)
            || facts.intersects(Facts::ON_STACK | Facts::VARIABLE | Facts::VARIABLE_ARRAY)
            || !facts.contains(Facts::RAW) && is_object_of_go(facts)
    };
    let plainest = |node| if graph.facts(node).contains(Facts::FROM_WORD) { Facts::WORD } else { Facts::RAW };
    let is_data = |&node: &Slot| graph.program.types.signature(graph.node(node).target.c).is_none();
    unreached(graph, forward, is_open, is_origin).filter(is_data).map(|node| (node, plainest(node))).collect()
}

fn is_object_of_go(facts: Facts) -> bool {
    facts.intersects(Facts::DUPLICATED | Facts::VARIABLE | Facts::VARIABLE_ARRAY)
        || facts.contains(Facts::ALLOCATED) && !facts.contains(Facts::FROM_RAW | Facts::ORIGINAL)
}

/// The open nodes that no open origin leads to through others.
fn unreached(
    graph: &Graph,
    forward: &Adjacency,
    is_open: impl Fn(Facts) -> bool,
    is_origin: impl Fn(Facts) -> bool,
) -> impl Iterator<Item = Slot> {
    let nodes = || (0..graph.nodes.len() as u32).map(Slot);
    let mut is_left = Vec::from_iter(nodes().map(|node| is_open(graph.facts(node))));
    let mut pending = Vec::from_iter(nodes().filter(|&node| is_origin(graph.facts(node))));
    while let Some(node) = pending.pop() {
        if std::mem::take(&mut is_left[node.0 as usize]) {
            pending.extend(forward.others[forward.of(node)].iter().map(|&(next, _)| next));
        }
    }
    nodes().filter(move |node| is_left[node.0 as usize])
}
