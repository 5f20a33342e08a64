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
    let nodes = || (0..graph.nodes.len() as u32).map(Slot);
    let is_open = |&node: &Slot| !graph.facts(node).contains(Facts::RAW);
    let is_origin = |&node: &Slot| {
        let facts = graph.facts(node);
        facts.intersects(Facts::DUPLICATED | Facts::VARIABLE | Facts::VARIABLE_ARRAY)
            || facts.contains(Facts::ALLOCATED) && !facts.contains(Facts::FROM_RAW | Facts::ORIGINAL)
    };
    let mut is_reached = vec![false; graph.nodes.len()];
    let mut pending = Vec::from_iter(nodes().filter(is_open).filter(is_origin));
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_reached[node.0 as usize], true) {
            pending.extend(forward.others[forward.of(node)].iter().map(|&(next, _)| next).filter(is_open));
        }
    }
    let is_strained = |&node: &Slot| !is_reached[node.0 as usize] && strains_raw_slice(graph.facts(node));
    nodes().filter(is_open).filter(is_strained).collect()
}
