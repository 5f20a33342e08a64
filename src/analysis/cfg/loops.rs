//! The cycles of a graph, as nested runs of blocks.
//!
//! A loop runs from a block that an edge leads back to, its head, to the last source of such an edge. Where
//! `goto`s make two runs overlap, the earlier grows to hold the later. So a block on a cycle is in a loop.

use index_vec::{IndexVec, index_vec};

use super::{BlockId, Cfg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    pub head: BlockId,
    pub last: BlockId,
    /// Control enters only at the head.
    pub has_one_entry: bool,
}

pub struct Loops {
    /// Inner ones come before those around them.
    all: Vec<Loop>,
    innermost: IndexVec<BlockId, Option<u32>>,
    parents: Vec<Option<u32>>,
}

impl Loops {
    pub fn new(graph: &Cfg) -> Loops {
        // The first and last source of the edges into each block. A head's comes to include its loop's.
        let mut sources: IndexVec<BlockId, (BlockId, BlockId)> =
            graph.blocks().map(|block| (block, block)).collect();
        let mut is_head = index_vec![false; sources.len()];
        for edge in graph.edges() {
            sources[edge.to] = (sources[edge.to].0.min(edge.from), sources[edge.to].1.max(edge.from));
            is_head[edge.to] |= edge.leads_back();
        }
        let mut loops =
            Loops { all: Vec::new(), innermost: index_vec![None; sources.len()], parents: Vec::new() };
        for head in graph.blocks().rev().filter(|&block| is_head[block]) {
            let (number, mut last) = (Some(loops.all.len() as u32), sources[head].1);
            let (mut block, mut inside) = (head + 1, (head, head));
            loops.innermost[head] = number;
            while block <= last {
                inside = (inside.0.min(sources[block].0), inside.1.max(sources[block].1));
                match loops.innermost[block] {
                    Some(inner) => {
                        loops.parents[inner as usize] = number;
                        block = loops.all[inner as usize].last;
                        last = last.max(block);
                    }
                    None => loops.innermost[block] = number,
                }
                block += 1;
            }
            loops.all.push(Loop { head, last, has_one_entry: inside.0 >= head && inside.1 <= last });
            loops.parents.push(None);
            sources[head] = (sources[head].0.min(inside.0), sources[head].1.max(inside.1));
        }
        loops
    }

    pub fn contain(&self, block: BlockId) -> bool {
        self.innermost[block].is_some()
    }

    /// Each loop, with what `add` makes of its blocks. `merge` adds an inner loop's to the outer one's.
    pub fn summarise<T: Clone + Default>(
        &self,
        mut add: impl FnMut(&mut T, BlockId),
        merge: impl Fn(&mut T, T),
    ) -> impl Iterator<Item = (Loop, T)> {
        let mut summaries = vec![T::default(); self.all.len()];
        for (block, number) in self.innermost.iter_enumerated() {
            number.iter().for_each(|&number| add(&mut summaries[number as usize], block));
        }
        for (inner, outer) in self.parents.iter().enumerate() {
            if let Some(outer) = *outer {
                let summary = summaries[inner].clone();
                merge(&mut summaries[outer as usize], summary);
            }
        }
        self.all.iter().copied().zip(summaries)
    }
}
