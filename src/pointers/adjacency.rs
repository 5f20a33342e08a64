//! The graph's links, arranged for walking.

use super::Slot;
use super::facts::Facts;
use super::graph::{Graph, Link};

/// Each node's links in one direction, stored side by side.
pub struct Adjacency {
    starts: Vec<u32>,
    pub others: Vec<(Slot, Link)>,
}

impl Adjacency {
    pub fn new(node_count: usize, links: impl Iterator<Item = (Slot, Slot, Link)> + Clone) -> Adjacency {
        let mut starts = vec![0u32; node_count + 1];
        links.clone().for_each(|(from, ..)| starts[from.0 as usize] += 1);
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

    pub fn of(&self, node: Slot) -> std::ops::Range<usize> {
        self.starts[node.0 as usize] as usize..self.starts[node.0 as usize + 1] as usize
    }
}

/// Passes `facts` to all sources of the nodes that have them.
pub fn spread_backward(graph: &mut Graph, facts: Facts) {
    let flows = graph.links.iter().filter(|link| link.2.is_flow()).map(|&(from, to, link)| (to, from, link));
    let sources = Adjacency::new(graph.nodes.len(), flows);
    let mut pending: Vec<Slot> =
        (0..graph.nodes.len() as u32).map(Slot).filter(|&node| graph.facts(node).intersects(facts)).collect();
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
