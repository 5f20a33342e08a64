//! A block dominates another if every path from the entry to the other passes through it.
//!
//! This is the simple form of Lengauer and Tarjan's algorithm (TOPLAS 1, 1979). petgraph's takes
//! quadratic time on a long row of `if (failed) goto end;`.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::{BlockId, Cfg};

pub struct Dominators {
    /// Each block's subtree of the dominator tree, in preorder. `None` if control never reaches it.
    subtrees: IndexVec<BlockId, Option<Range<usize>>>,
}

impl Dominators {
    pub fn new(graph: &Cfg) -> Dominators {
        let search = DepthFirst::new(graph);
        let immediate = immediate_dominators(graph, &search);
        let mut sizes = vec![1; immediate.len()];
        (1..sizes.len()).rev().for_each(|node| sizes[immediate[node]] += sizes[node]);
        let (mut subtrees, mut next_child) = (index_vec![None; search.numbers.len()], vec![0; sizes.len()]);
        for (node, &block) in search.order.iter().enumerate() {
            let start = next_child[immediate[node]];
            next_child[immediate[node]] += sizes[node];
            next_child[node] = start + 1;
            subtrees[block] = Some(start..start + sizes[node]);
        }
        Dominators { subtrees }
    }

    /// Each block dominates itself, and those that control never reaches.
    pub fn dominates(&self, first: BlockId, second: BlockId) -> bool {
        self.subtrees[second].as_ref().is_none_or(|inner| {
            self.subtrees[first].as_ref().is_some_and(|outer| outer.contains(&inner.start))
        })
    }
}

/// A spanning tree. From here on, a node is a block's number in its preorder.
struct DepthFirst {
    order: Vec<BlockId>,
    parents: Vec<usize>,
    numbers: IndexVec<BlockId, Option<usize>>,
}

impl DepthFirst {
    fn new(graph: &Cfg) -> DepthFirst {
        let mut search = DepthFirst {
            order: Vec::new(),
            parents: Vec::new(),
            numbers: index_vec![None; graph.blocks().len()],
        };
        let mut pending = vec![(Cfg::ENTRY, 0)];
        while let Some((block, parent)) = pending.pop() {
            if search.numbers[block].is_none() {
                let node = search.order.len();
                search.numbers[block] = Some(node);
                search.order.push(block);
                search.parents.push(parent);
                pending.extend(graph.successors(block).iter().map(|edge| (edge.to, node)));
            }
        }
        search
    }
}

/// The part of the spanning tree that has been processed.
struct Forest {
    ancestors: Vec<Option<usize>>,
    /// The node with the least semidominator on the path that each link stands for.
    best: Vec<usize>,
    semidominators: Vec<usize>,
}

impl Forest {
    /// The same for the whole path from below its root down to `node`.
    fn evaluate(&mut self, node: usize) -> usize {
        let path = Vec::from_iter(std::iter::successors(Some(node), |&inner| self.ancestors[inner]));
        for nodes in path.windows(3).rev() {
            let (inner, outer) = (nodes[0], nodes[1]);
            if self.semidominators[self.best[outer]] < self.semidominators[self.best[inner]] {
                self.best[inner] = self.best[outer];
            }
            self.ancestors[inner] = self.ancestors[outer];
        }
        self.best[node]
    }
}

fn immediate_dominators(graph: &Cfg, search: &DepthFirst) -> Vec<usize> {
    let (count, predecessors) = (search.order.len(), graph.predecessors());
    let mut forest = Forest {
        ancestors: vec![None; count],
        best: (0..count).collect(),
        semidominators: (0..count).collect(),
    };
    let (mut immediate, mut waiting) = (vec![0; count], vec![Vec::new(); count]);
    for node in (1..count).rev() {
        for source in predecessors[search.order[node]].iter().filter_map(|edge| search.numbers[edge.from]) {
            let best = forest.evaluate(source);
            forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[best]);
        }
        let parent = search.parents[node];
        waiting[forest.semidominators[node]].push(node);
        forest.ancestors[node] = Some(parent);
        for inner in std::mem::take(&mut waiting[parent]) {
            let best = forest.evaluate(inner);
            immediate[inner] = if forest.semidominators[best] < parent { best } else { parent };
        }
    }
    for node in 1..count {
        if immediate[node] != forest.semidominators[node] {
            immediate[node] = immediate[immediate[node]];
        }
    }
    immediate
}
