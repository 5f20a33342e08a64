//! A local is live where some path reads it before it gets a new value.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::cfg::{BlockId, Cfg, Edge, Step};
use super::dataflow::{self, Analysis, Direction};
use crate::ctypes::Types;
use crate::ir::{ExprKind, LocalId};

/// One bit for each local that is followed. A fixed number keeps the time linear.
type Set = u128;

pub struct Liveness {
    bits: FxHashMap<LocalId, Set>,
    at_starts: IndexVec<BlockId, Set>,
}

impl Liveness {
    /// Follows the first 128 of `locals`, whose addresses must not be kept. All others count as live.
    pub fn new(types: &Types, graph: &Cfg, locals: impl IntoIterator<Item = LocalId>) -> Liveness {
        let mut bits = FxHashMap::default();
        for local in locals {
            if let Some(bit) = Set::checked_shl(1, bits.len() as u32) {
                bits.entry(local).or_insert(bit);
            }
        }
        let mut reads = Reads { types, graph, bits: &bits };
        let at_ends = dataflow::solve(graph, &mut reads, 0);
        let at_starts = at_ends.iter_enumerated().map(|(block, &live)| reads.transfer(block, live)).collect();
        Liveness { bits, at_starts }
    }

    pub fn is_live_at_start(&self, block: BlockId, local: LocalId) -> bool {
        self.bits.get(&local).is_none_or(|bit| self.at_starts[block] & bit != 0)
    }
}

struct Reads<'a> {
    types: &'a Types,
    graph: &'a Cfg<'a>,
    bits: &'a FxHashMap<LocalId, Set>,
}

impl Analysis for Reads<'_> {
    type State = Set;

    const DIRECTION: Direction = Direction::Backward;

    fn unreached(&self) -> Set {
        0
    }

    fn transfer(&mut self, block: BlockId, mut live: Set) -> Set {
        let (body, bit) = (self.graph.body, |local| self.bits.get(&local).copied().unwrap_or(0));
        for &step in self.graph.steps(block).iter().rev() {
            match step {
                Step::Load(place) => live |= body.root_local(self.types, place).map_or(0, bit),
                Step::Compute(expr)
                    if let ExprKind::AddressOf(place) | ExprKind::Decay(place) = *body.kind(expr) =>
                {
                    live |= body.root_local(self.types, place).map_or(0, bit)
                }
                Step::Store(store)
                    if let ExprKind::Assign(target, _) = *body.kind(store)
                        && let ExprKind::Local(local) = *body.kind(target) =>
                {
                    live &= !bit(local)
                }
                // One without a value keeps its old one under gcc, which loops come to rely on.
                Step::Declare(local, Some(_)) => live &= !bit(local),
                _ => {}
            }
        }
        live
    }

    fn join(&mut self, _: &Edge, live: Set, into: &mut Set) -> bool {
        std::mem::replace(into, *into | live) != *into
    }
}
