//! The solver for facts that flow along a control-flow graph.
//!
//! Every block is visited in order, and again whenever the state at its start changes. That ends if
//! `join` only ever moves a state one way, by finitely many steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use index_vec::{IndexVec, index_vec};

use super::cfg::{BlockId, Cfg, Edge};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    /// A block starts at its last step, and the function at its exit.
    Backward,
}

pub trait Analysis {
    type State: Clone;

    const DIRECTION: Direction = Direction::Forward;
    /// A loop's head allows for all its rounds, so that each block is visited once and no state is kept.
    const IS_ONE_PASS: bool = false;

    /// The state where no path leads.
    fn unreached(&self) -> Self::State;

    /// The state at the end of a block, from that at its start.
    fn transfer(&mut self, block: BlockId, state: Self::State) -> Self::State;

    /// Adds the paths that come along `edge` with `state`, and returns whether that changed `into`.
    fn join(&mut self, edge: &Edge, state: Self::State, into: &mut Self::State) -> bool;
}

/// The state at each block's start, given that at the function's.
pub fn solve<A: Analysis>(graph: &Cfg, analysis: &mut A, first: A::State) -> IndexVec<BlockId, A::State> {
    let (count, is_forward) = (graph.blocks().len(), A::DIRECTION == Direction::Forward);
    let predecessors = (!is_forward).then(|| graph.predecessors());
    // Turns a block's number into its place in the order of visits, and back.
    let rank = |number: usize| if is_forward { number } else { count - 1 - number };
    let mut states = index_vec![analysis.unreached(); count];
    states[rank(0)] = first;
    let (mut unvisited, mut changed, mut is_pending) = (0..count, BinaryHeap::new(), vec![true; count]);
    while let Some(place) = changed.pop().map(|Reverse(place)| place).or_else(|| unvisited.next()) {
        let block = BlockId::new(rank(place));
        is_pending[place] = false;
        let start = match A::IS_ONE_PASS {
            true => std::mem::replace(&mut states[block], analysis.unreached()),
            false => states[block].clone(),
        };
        let end = analysis.transfer(block, start);
        let edges = predecessors.as_ref().map_or(graph.successors(block), |all| &all[block]);
        for (edge, state) in edges.iter().zip(std::iter::repeat_n(end, edges.len())) {
            let next = if is_forward { edge.to } else { edge.from };
            if analysis.join(edge, state, &mut states[next])
                && !A::IS_ONE_PASS
                && !std::mem::replace(&mut is_pending[rank(next.index())], true)
            {
                changed.push(Reverse(rank(next.index())));
            }
        }
    }
    states
}
