//! The control-flow graph of a body: its loads, stores and calls, one by one, in the order of evaluation.
//!
//! ```text
//! while (n--) *p = f();      b0:
//!                            b1: locate n; load n; store n--     if true b2, if false b3
//!                            b2: call f(); load p; locate *p; store *p = f()      b1
//!                            b3:
//! ```
//!
//! The graph only refers to the tree, which keeps the loops, names and comments. Blocks are numbered in
//! the order of the source, so every cycle has an edge that leads back. `&&`, `||`, `?:` and statement
//! expressions are blocks too, and in a function that calls `setjmp` every call may lead back there.

mod build;
mod calls;
mod dominators;
mod loops;
#[cfg(test)]
mod tests;
mod text;

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use crate::ir::{Body, ExprId, LocalId, Stmt};

pub use calls::ControlFlow;
pub use dominators::Dominators;
pub use loops::{Loop, Loops};
pub use text::text;

index_vec::define_index_type! { pub struct BlockId = u32; }
index_vec::define_index_type! { pub struct StatementId = u32; }

/// An operation. Those of its operands come before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A statement begins.
    Statement(StatementId),
    /// Finds the address of an lvalue.
    Locate(ExprId, Purpose),
    /// Reads an lvalue.
    Load(ExprId),
    /// An `Assign` or an `Update`.
    Store(ExprId),
    /// A `Call` or an `Intrinsic`.
    Call(ExprId),
    /// Any other node. It touches no memory.
    Compute(ExprId),
    /// A variable or a compound literal starts its life.
    Declare(LocalId, Option<ExprId>),
    /// Stands before and after operands whose order C leaves open, if one of them holds a call.
    Unordered,
}

/// What an lvalue is located for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It, or a part of it, is read or written next.
    Access,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    /// A condition without `!`, `&&` and `||`, and its truth on this edge.
    pub condition: Option<(ExprId, bool)>,
}

impl Edge {
    pub fn leads_back(&self) -> bool {
        self.to <= self.from
    }
}

/// A statement's place. Statements are numbered in the order of their steps.
pub struct Statement<'a> {
    pub stmt: &'a Stmt,
    pub block: BlockId,
    pub parent: Option<StatementId>,
    /// The first number after the list that it stands in.
    pub list_end: StatementId,
}

struct Block {
    steps: Range<u32>,
    successors: Range<u32>,
}

pub struct Cfg<'a> {
    pub body: &'a Body,
    pub statements: IndexVec<StatementId, Statement<'a>>,
    blocks: IndexVec<BlockId, Block>,
    steps: Vec<Step>,
    /// Sorted by their sources.
    edges: Vec<Edge>,
    has_call: IndexVec<ExprId, bool>,
    scopes: IndexVec<LocalId, Range<u32>>,
}

impl Cfg<'_> {
    pub const ENTRY: BlockId = BlockId::from_raw_unchecked(0);

    /// Where each `return` leads.
    pub fn exit(&self) -> BlockId {
        self.blocks.last_idx()
    }

    /// All of them, also those that control never reaches.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<> {
        (0..self.blocks.len()).map(BlockId::new)
    }

    pub fn steps(&self, block: BlockId) -> &[Step] {
        let Range { start, end } = self.blocks[block].steps;
        &self.steps[start as usize..end as usize]
    }

    /// Each with its number. The numbers follow the source.
    pub fn numbered_steps(&self, block: BlockId) -> impl Iterator<Item = (u32, Step)> {
        self.blocks[block].steps.clone().zip(self.steps(block).iter().copied())
    }

    /// The numbers of the steps after a local's declaration, to the end of its block.
    /// At any other step, the Go may already have a new variable for it.
    pub fn scope(&self, local: LocalId) -> Range<u32> {
        self.scopes[local].clone()
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn successors(&self, block: BlockId) -> &[Edge] {
        let Range { start, end } = self.blocks[block].successors;
        &self.edges[start as usize..end as usize]
    }

    /// The edges into each block.
    pub fn predecessors(&self) -> IndexVec<BlockId, Vec<Edge>> {
        let mut all = index_vec![Vec::new(); self.blocks.len()];
        self.edges.iter().for_each(|&edge| all[edge.to].push(edge));
        all
    }

    /// Whether the expression holds statements, or a call that may write memory or not return.
    pub fn has_call(&self, expr: ExprId) -> bool {
        self.has_call[expr]
    }

    pub fn reachable(&self) -> IndexVec<BlockId, bool> {
        reachable(self.blocks.len(), [Cfg::ENTRY], |block| self.successors(block).iter().map(|edge| edge.to))
    }
}

/// For each of `count` nodes of any graph, whether a path leads to it from one of `starts`.
pub fn reachable<N: index_vec::Idx, S: IntoIterator<Item = N>>(
    count: usize,
    starts: impl IntoIterator<Item = N>,
    successors: impl Fn(N) -> S,
) -> IndexVec<N, bool> {
    let (mut is_reached, mut pending) = (index_vec![false; count], Vec::from_iter(starts));
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            pending.extend(successors(node));
        }
    }
    is_reached
}
