//! Carries the facts along the graph.
//!
//! No block is visited twice: a loop starts with only the facts that its blocks cannot change.

use rustc_hash::FxHashMap;

use super::facts::{Fact, State};
use super::interval::{Estimate, Interval, SMALL_STEP};
use super::paths::{MEMORY, Storage};
use super::walk::Walker;
use crate::analysis::cfg::{BlockId, Edge, Loops, Step};
use crate::analysis::dataflow::Analysis;
use crate::ir::{BinaryOp, ExprId, ExprKind, Role};

/// The storage that a loop may write.
#[derive(Clone, Copy, Default)]
pub struct Writes {
    /// What it may increase, and what it may decrease. Only a signed integer can be just one of them.
    raised: Storage,
    lowered: Storage,
}

impl Writes {
    fn add(&mut self, storage: Storage) {
        self.merge(Writes { raised: storage, lowered: storage });
    }

    fn merge(&mut self, other: Writes) {
        self.raised |= other.raised;
        self.lowered |= other.lowered;
    }
}

impl Analysis for Walker<'_> {
    type State = State;

    const IS_ONE_PASS: bool = true;

    fn unreached(&self) -> State {
        State::unreachable()
    }

    fn transfer(&mut self, block: BlockId, state: State) -> State {
        self.state = state;
        if let Some(&writes) = self.loops.get(&block) {
            self.enter_loop(writes);
        }
        self.graph.steps(block).iter().for_each(|&step| self.run(step));
        if self.graph.successors(block).is_empty() {
            self.give_up_waiting();
        }
        std::mem::take(&mut self.state)
    }

    fn join(&mut self, edge: &Edge, state: State, into: &mut State) -> bool {
        self.state = state;
        if let Some((condition, truth)) = edge.condition {
            self.assume_truth(condition, truth);
        }
        match edge.leads_back() {
            true => self.give_up_waiting(),
            false => into.merge(std::mem::take(&mut self.state)),
        }
        !edge.leads_back()
    }
}

impl Walker<'_> {
    /// By the head of each loop.
    pub fn loop_writes(&self) -> FxHashMap<BlockId, Writes> {
        if !self.graph.edges().iter().any(Edge::leads_back) {
            return FxHashMap::default();
        }
        let add = |writes: &mut Writes, block| {
            self.graph.steps(block).iter().for_each(|&step| self.add_writes(step, writes))
        };
        let loops = Loops::new(self.graph);
        let by_head = loops.summarise(add, Writes::merge).map(|(found, mut writes)| {
            // A jump into its middle brings none of the facts from before it.
            writes.add(if found.has_one_entry { 0 } else { Storage::MAX });
            (found.head, writes)
        });
        by_head.collect()
    }

    fn add_writes(&self, step: Step, writes: &mut Writes) {
        match step {
            Step::Declare(local, _) => writes.add(self.paths.local_write(local)),
            Step::Store(store) => match *self.body.kind(store) {
                ExprKind::Update { op: op @ (BinaryOp::Add | BinaryOp::Sub), target, value, .. }
                    if self.never_wraps(target, value)
                        && (0..SMALL_STEP).contains(&self.literal(value).min) =>
                {
                    let direction =
                        if op == BinaryOp::Add { &mut writes.raised } else { &mut writes.lowered };
                    *direction |= self.paths.written_by(target);
                }
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                    writes.add(self.paths.written_by(target))
                }
                _ => {}
            },
            Step::Call(call) => match self.program.role_of_call(self.body, call) {
                Some(Role::SetJump) => writes.add(Storage::MAX),
                _ if self.flow.only_computes(self.body, call) => {}
                _ => writes.add(MEMORY),
            },
            _ => {}
        }
    }

    /// Whether an update of a variable is done in its own signed type, where overflow is undefined.
    fn never_wraps(&self, target: ExprId, value: ExprId) -> bool {
        let range = |expr: ExprId| self.types.int_range(self.body.exprs[expr].ty);
        matches!(*self.body.kind(target), ExprKind::Local(local) if !self.paths.addressed[local])
            && !self.program.signed_wraps
            && range(target).is_some_and(|range| range.signed)
            && range(target) == range(value)
    }

    fn enter_loop(&mut self, writes: Writes) {
        // It may be entered in the middle.
        self.state.is_unreachable &= writes.raised != Storage::MAX;
        let mut kept = Vec::new();
        for &(fact, reads) in &self.state.facts {
            // The range of `a[i]` says nothing once `i` has moved.
            if let Fact::Range(path, range) = fact
                && self.paths.is_private_local(path)
            {
                let min = if reads & writes.lowered == 0 { range.usual.min } else { i128::MIN };
                let max = if reads & writes.raised == 0 { range.usual.max } else { i128::MAX };
                let sure =
                    if reads & (writes.lowered | writes.raised) == 0 { range.sure } else { Interval::ANY };
                kept.push((Fact::Range(path, Estimate { usual: Interval { min, max }, sure }), reads));
            }
        }
        // The first round may still make an awaited access, so only the facts go.
        self.state.overwrite(writes.raised | writes.lowered);
        for (fact, reads) in kept {
            if !matches!(fact, Fact::Range(_, Estimate { usual: Interval::ANY, .. })) {
                self.state.add(fact, reads);
            }
        }
    }
}
