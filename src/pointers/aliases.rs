//! Which accesses may be to the same object.
//!
//! A region holds one type, so a struct and its members lie in different ones. An alias class is all the
//! regions that flows, casts and the addresses of parts connect.

use index_vec::IndexVec;
use petgraph::unionfind::UnionFind;

use super::facts::Facts;
use super::graph::Graph;
use super::{Pointers, Slot};
use crate::analysis::effects::{AliasClass, Aliases};
use crate::ctypes::{RecordId, TypeId, Types};
use crate::ir::{ExprId, ExprKind, Linkage, SymbolId};

const UNKNOWN: AliasClass = AliasClass { number: None, is_typed: false };

/// The class of each node.
pub(super) fn classes(graph: &Graph) -> Vec<AliasClass> {
    let mut sets = UnionFind::<u32>::new(graph.nodes.len());
    let slots = || (0..graph.nodes.len() as u32).map(Slot);
    let regions = slots().map(|slot| (slot, graph.region(slot)));
    let links = graph.links.iter().map(|&(from, to, _)| (from, to));
    for (a, b) in regions.chain(links).chain(graph.views.iter().copied()).chain(graph.generics.bindings()) {
        if a.is_node() && b.is_node() {
            sets.union(a.0, b.0);
        }
    }
    let unseen = Facts::RAW | Facts::WORD | Facts::FROM_RAW | Facts::FROM_GO | Facts::LENT | Facts::SPLIT;
    let untyped =
        unseen | Facts::RECAST | Facts::REINTERPRETED | Facts::VIEW_SOURCE | Facts::VIEWED | Facts::RUNS_ON;
    let (types, leaders) = (&graph.program.types, sets.into_labeling());
    let mut has_union = index_vec::index_vec![None; types.records.len()];
    let mut classes = Vec::from_iter(slots().map(|slot| AliasClass { number: Some(slot.0), is_typed: true }));
    for (node, &leader) in graph.nodes.iter().zip(&leaders) {
        let class = &mut classes[leader as usize];
        // A library's caller may pass one object as any of its arguments.
        class.number.take_if(|_| graph.program.has_go_callers || node.facts.intersects(unseen));
        class.is_typed &=
            !node.facts.intersects(untyped) && !holds_union(types, node.target.c, &mut has_union);
    }
    leaders.into_iter().map(|leader| classes[leader as usize]).collect()
}

fn holds_union(types: &Types, ty: TypeId, known: &mut IndexVec<RecordId, Option<bool>>) -> bool {
    let Some(id) = types.record_id(types.innermost(ty)) else { return false };
    let record = &types.records[id];
    let holds = known[id].unwrap_or_else(|| {
        record.is_union
            || record.fields.iter().any(|field| crate::stack::deeper(|| holds_union(types, field.ty, known)))
    });
    *known[id].insert(holds)
}

impl Pointers<'_> {
    fn class_of(&self, slot: Slot) -> AliasClass {
        let classes = self.alias_classes.get_or_init(|| classes(&self.graph));
        classes.get(slot.0 as usize).copied().unwrap_or(UNKNOWN)
    }
}

impl Aliases for Pointers<'_> {
    fn class_of_variable(&self, function: SymbolId, variable: ExprId) -> Option<AliasClass> {
        let program = self.graph.program;
        let (body, slots) = (program.body(function)?, &self.bodies[function]);
        let id = match *body.kind(variable) {
            ExprKind::Local(local) if program.is_open_array(body.locals[local].ty) => {
                return Some(self.class_of(slots.locals[local]));
            }
            ExprKind::Local(local) | ExprKind::CompoundLiteral(local, _) => {
                return slots.homes[local].is_node().then(|| self.class_of(slots.homes[local]));
            }
            ExprKind::Symbol(id) => id,
            _ => return Some(UNKNOWN),
        };
        let (symbol, types) = (&program.symbols[id], &program.types);
        Some(match self.homes[id] {
            home if home.is_node() => self.class_of(home),
            _ if !program.is_defined(id) => UNKNOWN,
            _ => AliasClass {
                number: Some((self.graph.nodes.len() + id.index()) as u32)
                    .filter(|_| !program.has_go_callers || symbol.linkage != Linkage::External),
                is_typed: types.is_scalar(types.innermost(symbol.ty)),
            },
        })
    }

    fn class_of_target(&self, function: SymbolId, pointer: ExprId) -> AliasClass {
        self.class_of(self.expr_slot(function, pointer))
    }
}
