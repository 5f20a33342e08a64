//! Finds a struct from the address of its member, as `container_of` does.
//!
//! The collector follows pointers into an object, so the struct stays Go's. That holds if every address that can
//! get to the subtraction is that of this member in such a struct, and is not null.

use rustc_hash::FxHashMap;

use super::adjacency::Adjacency;
use super::collect::Collector;
use super::facts::{Facts, union_of};
use super::graph::{Graph, Link};
use super::{Pointers, Slot};
use crate::analysis::Proved;
use crate::ctypes::RecordId;
use crate::ir::{BinaryOp, ExprId, ExprKind, SymbolId, uncast};

type Member = (RecordId, usize);

/// `(T *)((char *)pointer - offsetof(T, member))`
#[derive(Clone, Copy)]
pub struct Ascent {
    pub pointer: ExprId,
    pub member: Member,
    from: Slot,
    to: Slot,
    is_non_null: bool,
}

#[derive(Default)]
pub struct Owners {
    ascents: FxHashMap<(SymbolId, ExprId), Ascent>,
    /// The nodes that are the address of a member.
    pub parts: Vec<(Slot, Member)>,
}

impl Collector<'_, '_> {
    /// `None`, with nothing visited, unless `cast` is taken for such a step.
    pub fn ascend(&mut self, cast: ExprId, sum: ExprId) -> Option<Slot> {
        let (types, body) = (self.types, self.body);
        let ExprKind::Offset(BinaryOp::Sub, bytes, distance) = *body.kind(sum) else { return None };
        let whole = types.pointee(body.exprs[cast].ty)?;
        let (record, pointer) = (types.record_id(whole)?, uncast(types, body, bytes));
        let is_tried = self.plan.raw_ascents.as_ref().is_some_and(|raw| !raw.contains(&(self.symbol, cast)));
        (is_tried && types.size_of(types.pointee(body.exprs[bytes].ty)?) == Some(1)).then_some(())?;
        let offset =
            self.constant(distance).map(|offset| offset as u64).or_else(|| self.written_offset(distance))?;
        let (definition, target) =
            (&types.records[record], self.program.bare(types.pointee(body.exprs[pointer].ty)?));
        let index = definition.fields.iter().position(|field| {
            let is_in_place =
                field.bits.is_none() && offset.is_multiple_of(types.natural_align(field.ty).into());
            field.offset == offset
                && is_in_place
                && (self.program.bare(field.ty) == target || types.is_void(target))
        })?;
        let is_ordinary = !definition.is_union
            && definition.go_name.is_none()
            && definition.align >= types.natural_align(definition.fields[index].ty);
        (is_ordinary
            && types.size_of(definition.fields[index].ty) > Some(0)
            && !self.graph.holds_instance(whole))
        .then_some(())?;

        let (from, to) = (self.pointer(pointer).slot, self.fresh_for(cast).slot);
        self.graph.links.push((from, to, Link::Ascent));
        self.graph.mark(to, Facts::BYTES | Facts::TO_OBJECT | Facts::PART);
        let is_non_null = self.proved(sum).contains(Proved::NON_NULL);
        let ascent = Ascent { pointer, member: (record, index), from, to, is_non_null };
        self.graph.owners.ascents.insert((self.symbol, cast), ascent);
        Some(to)
    }

    /// The value of a hand-written `offsetof`.
    fn written_offset(&self, mut expr: ExprId) -> Option<u64> {
        while let ExprKind::Convert(operand) = *self.body.kind(expr) {
            expr = operand;
        }
        let ExprKind::AddressOf(place) = *self.body.kind(expr) else { return None };
        self.body.offset_from_null(self.types, place)
    }
}

/// What a pointer may point to.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Nothing,
    Only(Member),
    Various,
}

fn origins(graph: &Graph) -> Vec<Origin> {
    let flows = graph.links.iter().copied().filter(|link| link.2.is_flow());
    let mut has_source = vec![false; graph.nodes.len()];
    flows.clone().for_each(|(_, to, _)| has_source[to.0 as usize] = true);
    let mut origins = Vec::from_iter(graph.nodes.iter().zip(has_source).map(|(node, has_source)| {
        let is_new =
            node.facts.contains(Facts::ALLOCATED) || !has_source && node.facts.intersects(Facts::TO_OBJECT);
        if is_new { Origin::Various } else { Origin::Nothing }
    }));
    graph.owners.parts.iter().for_each(|&(node, member)| origins[node.0 as usize] = Origin::Only(member));
    let flows = Adjacency::new(graph.nodes.len(), flows);
    let mut pending = Vec::from_iter((0..graph.nodes.len() as u32).map(Slot));
    while let Some(node) = pending.pop() {
        let own = origins[node.0 as usize];
        for &(next, _) in flows.others[flows.of(node)].iter().filter(|_| own != Origin::Nothing) {
            let known = &mut origins[next.0 as usize];
            let merged = if *known == Origin::Nothing || *known == own { own } else { Origin::Various };
            pending.extend((std::mem::replace(known, merged) != merged).then_some(next));
        }
    }
    origins
}

impl Pointers<'_> {
    /// In a solved graph, the steps that are not proved.
    pub(super) fn unproved_ascents(&self) -> Vec<(SymbolId, ExprId)> {
        let graph = &self.graph;
        let origins = if graph.owners.ascents.is_empty() { Vec::new() } else { origins(graph) };
        let is_proved = |ascent: &Ascent| {
            let (from, to) = (graph.facts(ascent.from), graph.facts(ascent.to));
            origins[ascent.from.0 as usize] == Origin::Only(ascent.member)
                && !from.intersects(union_of(&[
                    Facts::FROM_RAW,
                    Facts::SUM,
                    Facts::FROM_GUARDED,
                    Facts::VIEWED,
                ]))
                && (ascent.is_non_null || !from.intersects(Facts::NULLABLE))
                && !to.intersects(union_of(&[Facts::RAW, Facts::VIEW_SOURCE, Facts::RECAST, Facts::ORIGINAL]))
        };
        graph.owners.ascents.iter().filter(|(_, ascent)| !is_proved(ascent)).map(|(&cast, _)| cast).collect()
    }

    pub fn ascent(&self, symbol: SymbolId, cast: ExprId) -> Option<Ascent> {
        self.graph.owners.ascents.get(&(symbol, cast)).copied()
    }
}
