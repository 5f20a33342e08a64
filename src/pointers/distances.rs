//! Pointers that are compared or subtracted, and those among them that point to different objects.
//!
//! A cursor knows the way only within its own object, and Go moves its stack. So the distance between
//! two objects, as in a rebase after `realloc` or a measure of the stack's depth, needs real addresses.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::adjacency::Adjacency;
use super::collect::Collector;
use super::facts::Facts;
use super::graph::Graph;
use super::{BodySlots, Slot};
use crate::analysis::{Proofs, Proved};
use crate::ir::{ExprId, ExprKind, SymbolId, called, uncast};
use crate::source::Loc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equality,
    Order,
    Difference,
    /// The arguments for two parameters that are subtracted.
    Arguments,
    /// A difference that the code around it shows to be between two blocks.
    DifferenceOfBlocks,
}

pub struct Meeting {
    operands: [Slot; 2],
    relation: Relation,
    loc: Loc,
    /// One of them is read from a variable with static storage.
    has_global: bool,
    /// If both are parameters, the function and their positions.
    params: Option<(SymbolId, [usize; 2])>,
}

impl Collector<'_, '_> {
    /// The node that two pointers are converted to in order to be compared or subtracted.
    pub fn meet(&mut self, left: ExprId, right: ExprId, relation: Relation) -> Slot {
        let common = self.fresh_for(left);
        let operands = [left, right].map(|operand| {
            let pointer = self.pointer(operand);
            if relation != Relation::Equality {
                self.note_number_seen(operand);
            }
            self.graph.flow(pointer, common);
            pointer.slot
        });
        if relation == Relation::Equality {
            self.graph.mark(common.slot, Facts::COMPARED | Facts::IDENTITY);
        } else {
            let order = if relation == Relation::Order { Facts::ORDERED } else { Facts::empty() };
            self.graph.mark(common.slot, Facts::NEEDS_BASE | Facts::OFFSET | order);
            if operands.iter().all(|operand| operand.is_node()) {
                let kinds =
                    [left, right].map(|operand| self.body.kind(uncast(self.types, self.body, operand)));
                let positions = kinds.map(|kind| {
                    self.body
                        .params
                        .iter()
                        .position(|param| matches!(kind, ExprKind::Local(local) if local == param))
                });
                self.graph.meetings.push(Meeting {
                    operands,
                    relation,
                    loc: self.body.exprs[left].loc,
                    has_global: kinds.iter().any(|kind| matches!(kind, ExprKind::Symbol(_))),
                    params: positions[0].zip(positions[1]).map(|pair| (self.symbol, pair.into())),
                });
            }
        }
        common.slot
    }
}

/// A function's parameters merge all its callers, so each call's arguments meet by themselves too.
pub fn add_callers(graph: &mut Graph, proofs: &Proofs, bodies: &IndexVec<SymbolId, BodySlots>) {
    let mut subtracted: FxHashMap<SymbolId, Vec<([usize; 2], Loc)>> = FxHashMap::default();
    for meeting in graph.meetings.iter().filter(|meeting| meeting.relation == Relation::Difference) {
        if let Some((function, positions)) = meeting.params {
            let pairs = subtracted.entry(function).or_default();
            pairs.extend(pairs.iter().all(|pair| pair.0 != positions).then_some((positions, meeting.loc)));
        }
    }
    let program = graph.program;
    for id in program
        .symbols
        .indices()
        .filter(|&id| program.uses[id].iter().any(|used| subtracted.contains_key(used)))
    {
        let Some(body) = program.body(id) else { continue };
        for expr in &body.exprs {
            let ExprKind::Call(callee, ref args) = expr.kind else { continue };
            for &(positions, loc) in
                called(program, body, callee).and_then(|id| subtracted.get(&id)).into_iter().flatten()
            {
                let pointer = |&&arg: &&ExprId| program.types.is_pointer(body.exprs[arg].ty);
                let operands = positions
                    .map(|at| args.get(at).filter(pointer).map_or(Slot::NONE, |&arg| bodies[id].exprs[arg]));
                if operands.iter().all(|operand| operand.is_node()) {
                    let are_apart =
                        positions.iter().all(|&at| proofs.of(id, args[at]).contains(Proved::APART));
                    graph.meetings.push(Meeting {
                        operands,
                        relation: if are_apart { Relation::DifferenceOfBlocks } else { Relation::Arguments },
                        loc,
                        has_global: false,
                        params: None,
                    });
                }
            }
        }
    }
}

/// For each node, the objects that it may point into, as bits of a hashed set. Two sets that share
/// no bit share no object.
fn origins(graph: &Graph) -> Vec<u64> {
    let links = Adjacency::new(graph.nodes.len(), graph.links.iter().copied());
    let mut origins = vec![0u64; graph.nodes.len()];
    let mut has_source = vec![false; graph.nodes.len()];
    graph.links.iter().for_each(|&(_, to, _)| has_source[to.0 as usize] = true);
    let mut pending = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let is_object = node.facts.contains(Facts::ALLOCATED)
            || !has_source[index] && node.facts.intersects(Facts::TO_OBJECT | Facts::VARIABLE);
        origins[index] = match node.facts.intersects(Facts::FROM_GO | Facts::FROM_WORD | Facts::LENT) {
            true => u64::MAX,
            false if is_object => 1 << (pending.len() % 64),
            false => continue,
        };
        pending.push(Slot(index as u32));
    }
    while let Some(node) = pending.pop() {
        let own = origins[node.0 as usize];
        for &(next, _) in &links.others[links.of(node)] {
            if own & !origins[next.0 as usize] != 0 {
                origins[next.0 as usize] |= own;
                pending.push(next);
            }
        }
    }
    origins
}

/// In a solved graph, the pointers whose distance from another object is taken, and the further needs of each.
pub fn between_objects(graph: &Graph) -> Vec<(Slot, Facts, Loc)> {
    let origins = if graph.meetings.is_empty() { Vec::new() } else { origins(graph) };
    let objects = |node: Slot| graph.facts(node) & Facts::TO_OBJECT;
    let is_local = |node: Slot| !objects(node).is_empty() && Facts::TO_LOCAL.contains(objects(node));
    let mut found = Vec::new();
    for &Meeting { operands: operands @ [left, _], relation, loc, has_global, .. } in &graph.meetings {
        // Within its own object, a pointer that never moves is ahead of no other.
        let starts_ahead = relation == Relation::Difference && !graph.facts(left).contains(Facts::OFFSET);
        // There is no order within one scalar, unless it is seen as bytes.
        let is_scalar = |&node: &Slot| {
            objects(node) == Facts::TO_LOCAL_SCALAR && !graph.facts(node).contains(Facts::REINTERPRETED)
        };
        if relation == Relation::Order && operands.iter().all(|&node| !graph.facts(node).contains(Facts::SUM))
        {
            found.extend(operands.map(|node| (node, Facts::RANKED, loc)));
        }
        let [first, second] = operands.map(|node| origins[node.0 as usize]);
        // A mark of the stack's base is compared with other functions' locals.
        let spans_frames =
            has_global && operands.iter().all(|&node| is_local(node)) && (first | second).count_ones() > 1;
        let differ = relation == Relation::DifferenceOfBlocks
            || first & second == 0 && first != 0 && second != 0
            || relation != Relation::Arguments
                && (starts_ahead || spans_frames || operands.iter().any(is_scalar));
        if differ && operands.iter().all(|&node| !objects(node).is_empty()) {
            let depth = |node| if is_local(node) { Facts::MEASURES_STACK } else { Facts::empty() };
            found.extend(operands.map(|node| (node, Facts::RAW | Facts::STORED | depth(node), loc)));
        }
    }
    let numbered = graph.numbered.iter().filter(|&&node| is_local(node));
    found.extend(numbered.map(|&node| (node, Facts::MEASURES_STACK | Facts::RAW, graph.node(node).loc)));
    found
}
