//! Blocks that hold a struct and then elements of one other type: its tail.
//!
//! The tail is the struct's last array, or is reached as `(T *)(p + 1)`. In Go it is a slice of its own, which the
//! runtime keeps in front of the struct. That holds if each struct whose tail is reached has a block to itself, and
//! no code sees the block as a whole.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adjacency::Adjacency;
use super::collect::Collector;
use super::facts::{Facts, union_of};
use super::graph::{Graph, Link};
use super::layouts::Observation;
use super::plan::Plan;
use super::{Pointers, Slot, Ty};
use crate::analysis::tails::{Tail, carved_from, tail_member};
use crate::ctypes::RecordId;
use crate::ir::{ExprId, SymbolId};

#[derive(Default)]
pub struct Tails {
    /// With the type of the elements.
    records: FxHashMap<RecordId, (Tail, Ty)>,
    /// Each expression that is a tail, with the pointer to its struct.
    uses: FxHashMap<(SymbolId, ExprId), (ExprId, RecordId)>,
    /// The nodes of those pointers, and of the tails.
    nodes: Vec<(RecordId, Slot, Slot)>,
    /// The pointers to members that no other pointer separates from the tail.
    members: Vec<(RecordId, Slot)>,
    broken: FxHashSet<RecordId>,
}

impl Graph<'_> {
    pub fn add_tails(&mut self, plan: &Plan) {
        for &(record, tail) in &plan.tails {
            self.loc = self.program.types.records[record].loc;
            let element = match tail.member {
                Some(index) => self.field(record, index).with(tail.element),
                None => self.fresh_storage(tail.element),
            };
            self.mark_zeroed(element);
            self.tails.records.insert(record, (tail, element));
        }
    }

    pub fn has_tail(&self, ty: Ty) -> bool {
        self.program.types.record_id(ty.c).is_some_and(|id| self.tails.records.contains_key(&id))
    }

    pub fn note_member_before(&mut self, record: Option<RecordId>, member: Slot) {
        let record = record.filter(|id| self.tails.records.contains_key(id));
        self.tails.members.extend(record.map(|record| (record, member)));
    }

    /// A pointer to a member may run on to the end of `record`, where C has its tail.
    pub fn note_reach_past(&mut self, record: Option<RecordId>) {
        self.tails.broken.extend(record.filter(|id| self.tails.records.contains_key(id)));
    }

    /// A copy or a fill of the struct would reach the elements that C keeps inside it.
    pub fn note_whole_access(&mut self, pointer: Slot) {
        let record = self.own_content(pointer).and_then(|content| self.program.types.record_id(content.c));
        let overlaps = |id: &RecordId| self.tails.records.get(id).is_some_and(|(tail, _)| tail.starts_inside);
        self.tails.broken.extend(record.filter(overlaps));
    }
}

impl Collector<'_, '_> {
    fn own_tail(&self, member: ExprId) -> Option<(ExprId, RecordId)> {
        let records = Some(&self.graph.tails.records).filter(|records| !records.is_empty())?;
        tail_member(self.types, self.body, member)
            .filter(|(_, record)| records.get(record).is_some_and(|(tail, _)| tail.member.is_some()))
    }

    /// Whether `array` has no Go array, so that its slot is the pointer to its first element.
    pub fn is_open(&self, array: ExprId) -> bool {
        self.program.is_open_array(self.body.exprs[array].ty) || self.own_tail(array).is_some()
    }

    /// The program takes the address of `array` itself, which a slice has none of.
    pub fn note_whole_tail(&mut self, array: ExprId) {
        let record = self.own_tail(array).map(|(_, record)| record);
        self.graph.tails.broken.extend(record);
    }

    /// `None`, with nothing visited, unless `member` is a tail.
    pub fn member_tail(&mut self, member: ExprId) -> Option<Slot> {
        let (pointer, record) = self.own_tail(member)?;
        Some(self.tail(member, pointer, record))
    }

    /// The same for a cast of the end of a struct.
    pub fn carved_tail(&mut self, cast: ExprId) -> Option<Slot> {
        let (pointer, record) = carved_from(self.program, self.body, cast)?;
        self.graph.tails.records.get(&record).filter(|(tail, _)| tail.member.is_none())?;
        let (tail, own) = (self.tail(cast, pointer, record), self.fresh_for(cast));
        self.graph.flow(Ty::pointer(tail), own);
        self.graph.mark(own.slot, Facts::INDEXED);
        Some(own.slot)
    }

    fn tail(&mut self, expr: ExprId, pointer: ExprId, record: RecordId) -> Slot {
        let whole = self.pointer(pointer).slot;
        self.graph.loc = self.body.exprs[expr].loc;
        let tail = self.graph.pointer_to(self.graph.tails.records[&record].1);
        self.graph.links.push((whole, tail, Link::Interior));
        self.graph.mark(tail, Facts::BYTES | Facts::INDEXED | Facts::TO_OTHER_OBJECT);
        self.graph.tails.uses.insert((self.symbol, expr), (pointer, record));
        self.graph.tails.nodes.push((record, whole, tail));
        tail
    }
}

impl Pointers<'_> {
    /// In a solved graph, the structs whose tails are not proved.
    pub(super) fn unproved_tails(&self) -> FxHashSet<RecordId> {
        let (graph, tails) = (&self.graph, &self.graph.tails);
        let mut broken = tails.broken.clone();
        if tails.records.is_empty() {
            return broken;
        }
        let is_seen_whole =
            |id: RecordId| graph.layouts.of(id) >= Some(Observation::Struct) || graph.layouts.is_off_heap(id);
        broken.extend(tails.records.keys().filter(|&&id| is_seen_whole(id)));
        // Nothing bounds a string.
        let may_run_on = |member: Slot| graph.facts(member).intersects(Facts::READ_AS_TEXT | Facts::RECAST);
        broken.extend(tails.members.iter().filter(|member| may_run_on(member.1)).map(|member| member.0));
        let nodes = || (0..graph.nodes.len() as u32).map(Slot);
        for block in nodes().filter(|&node| graph.facts(node).contains(Facts::ALLOCATED)) {
            let record =
                graph.own_content(block).and_then(|content| graph.program.types.record_id(content.c));
            let is_one = self.properties(Ty::pointer(block)).is_go_pointer()
                && !graph.facts(block).contains(Facts::ON_STACK);
            broken.extend(record.filter(|id| !is_one && tails.records.contains_key(id)));
        }

        // Variables, members and elements have no tails.
        let flows = graph.links.iter().copied().filter(|link| link.2.is_flow());
        let mut is_other =
            Vec::from_iter(graph.nodes.iter().map(|node| {
                node.facts.intersects(Facts::TO_OBJECT) && !node.facts.contains(Facts::ALLOCATED)
            }));
        flows.clone().for_each(|(_, to, _)| is_other[to.0 as usize] = false);
        let (flows, mut pending) = (
            Adjacency::new(graph.nodes.len(), flows),
            Vec::from_iter(nodes().filter(|node| is_other[node.0 as usize])),
        );
        while let Some(node) = pending.pop() {
            let next = flows.others[flows.of(node)].iter().map(|&(next, _)| next);
            pending.extend(next.filter(|next| !std::mem::replace(&mut is_other[next.0 as usize], true)));
        }
        let strays = union_of(&[Facts::FROM_RAW, Facts::OFFSET, Facts::VIEWED, Facts::REINTERPRETED]);
        for &(record, whole, tail) in &tails.nodes {
            if is_other[whole.0 as usize]
                || graph.facts(whole).intersects(strays)
                || graph
                    .facts(tail)
                    .intersects(Facts::RAW | Facts::DISTANCE_SEEN | Facts::NUMBERED | Facts::STEPS_BACK)
            {
                broken.insert(record);
            }
        }
        broken
    }

    /// If `expr` is a tail, the pointer to its struct, and that struct.
    pub fn tail_owner(&self, symbol: SymbolId, expr: ExprId) -> Option<(ExprId, RecordId)> {
        self.graph.tails.uses.get(&(symbol, expr)).copied()
    }

    /// With the type of its elements.
    pub fn tail(&self, record: RecordId) -> Option<(Tail, Ty)> {
        self.graph.tails.records.get(&record).copied()
    }

    /// Whether only the runtime can lay out a block for this pointer, given its size in C.
    pub fn is_allocated_by_bytes(&self, block: Ty) -> bool {
        self.is_parameter(block) || self.is_managed(block) && self.graph.has_tail(self.pointee(block))
    }
}
