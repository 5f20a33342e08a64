//! The cheapest way to put each node of a graph on one of two sides, which is a minimum cut.

use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, Walker};
use rustc_hash::FxHashMap;

/// The costs between numbered nodes. Node 0 is always on the first side, and node 1 on the second.
#[derive(Default)]
pub struct Costs(FxHashMap<(usize, usize), [u64; 2]>);

impl Costs {
    /// The cost if `first` is on the first side, and `second` on the second.
    pub fn add(&mut self, first: usize, second: usize, cost: u64) {
        if first != second {
            self.0.entry((first.min(second), first.max(second))).or_default()[usize::from(first > second)] +=
                cost;
        }
    }

    /// The cost if the two are on different sides.
    pub fn add_apart(&mut self, one: usize, other: usize, cost: u64) {
        self.add(one, other, cost);
        self.add(other, one, cost);
    }

    /// Whether each of `count` nodes is on the first side. Of the cheapest choices, it has the fewest there.
    pub fn cut(&self, count: usize) -> Vec<bool> {
        let mut graph = DiGraph::<(), u64>::with_capacity(count, 2 * self.0.len());
        (0..count).for_each(|_| _ = graph.add_node(()));
        for (&(low, high), &[up, down]) in &self.0 {
            graph.add_edge(NodeIndex::new(low), NodeIndex::new(high), up);
            graph.add_edge(NodeIndex::new(high), NodeIndex::new(low), down);
        }
        let (_, flows) = dinics(&graph, NodeIndex::new(0), NodeIndex::new(1));
        // The two directions between a pair of nodes are neighbours among the edges.
        let has_room = |edge: EdgeReference<u64>| {
            flows[edge.id().index()] < edge.weight() + flows[edge.id().index() ^ 1]
        };
        let (residual, mut is_first) = (EdgeFiltered::from_fn(&graph, has_room), vec![false; count]);
        Dfs::new(&residual, NodeIndex::new(0)).iter(&residual).for_each(|node| is_first[node.index()] = true);
        is_first
    }
}
