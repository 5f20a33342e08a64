//! How the C observes each record's layout through pointers.
//!
//! `analysis::layouts` has to answer before the types of members are chosen, and so goes by types and casts
//! alone. This follows each `void *` to where it is used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::byte_sizes::last_array_length;
use super::facts::Facts;
use super::graph::Graph;
use super::{Pointers, Ty};
use crate::ctypes::{Record, RecordId, TypeId, Types};
use crate::source::Loc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Observation {
    /// A pointer that nothing bounds may go from one of its members to the next.
    Neighbours,
    /// It may be taken for another struct.
    Struct,
    /// Its bytes may be read or written as any type.
    Bytes,
    /// It also lies in a union, where two of it may overlap in part.
    InUnion,
}

#[derive(Default)]
pub struct Layouts {
    observed: FxHashMap<RecordId, (Observation, Loc)>,
    /// The records of which some lie in raw memory, and so must have C's size.
    pub(super) off_heap: FxHashSet<RecordId>,
    /// The records that a raw pointer or a word leads to, whatever type their memory was made with.
    behind_raw: FxHashSet<RecordId>,
}

impl Layouts {
    pub(super) fn is_off_heap(&self, record: RecordId) -> bool {
        self.off_heap.contains(&record)
    }

    pub(super) fn of(&self, record: RecordId) -> Option<Observation> {
        Some(self.observed.get(&record)?.0)
    }

    /// What holds for a record holds for those inside it.
    pub(super) fn note(&mut self, types: &Types, ty: TypeId, observation: Observation, loc: Loc) {
        let mut pending = Vec::from_iter(types.record_id(types.innermost(ty)));
        while let Some(id) = pending.pop() {
            if self.observed.get(&id).is_none_or(|&(known, _)| known < observation) {
                self.observed.insert(id, (observation, loc));
                pending.extend(
                    types.records[id]
                        .fields
                        .iter()
                        .filter_map(|field| types.record_id(types.innermost(field.ty))),
                );
            }
        }
    }
}

/// Adds what the solved facts show. The solver has noted the records in mixed regions.
pub(super) fn find_observed(graph: &mut Graph) {
    let types = &graph.program.types;
    for node in &graph.nodes {
        let observation = match node.facts {
            facts if facts.intersects(Facts::RECAST | Facts::REINTERPRETED) => Observation::Bytes,
            facts if facts.intersects(Facts::VIEW_SOURCE | Facts::VIEWED) => Observation::Struct,
            facts if facts.contains(Facts::RAW) => Observation::Neighbours,
            _ => continue,
        };
        graph.layouts.note(types, node.target.c, observation, node.loc);
    }
    let raw = graph.nodes.iter().filter(|node| node.facts.contains(Facts::RAW));
    let mut pending = Vec::from_iter(raw.map(|node| node.target.c));
    while let Some(ty) = pending.pop() {
        if let Some(id) =
            types.record_id(types.innermost(ty)).filter(|&id| graph.layouts.behind_raw.insert(id))
        {
            pending.extend(types.records[id].fields.iter().map(|field| field.ty));
        }
    }
    let is_overlaid =
        |&(id, record): &(RecordId, &Record)| record.is_union && !graph.split_unions.contains(&id);
    for (_, union) in types.records.iter_enumerated().filter(is_overlaid) {
        for field in &union.fields {
            graph.layouts.note(types, field.ty, Observation::InUnion, union.loc);
        }
    }
    for &ty in &graph.extents.records_with_margins {
        graph.layouts.note(types, ty, Observation::Neighbours, Loc::NONE);
    }
}

impl Pointers<'_> {
    /// Whether each member of the union has storage of its own.
    pub fn is_split(&self, union: RecordId) -> bool {
        self.graph.split_unions.contains(&union)
    }

    /// In a solved graph, the unions that have been split although they need C's layout.
    pub(super) fn unproved_splits(&self) -> FxHashSet<RecordId> {
        let layouts = &self.graph.layouts;
        let is_seen = |&id: &RecordId| layouts.of(id) >= Some(Observation::Struct) || layouts.is_off_heap(id);
        self.graph.split_unions.iter().copied().filter(is_seen).collect()
    }

    /// The closest look that any code takes, and a place that does.
    pub fn observation(&self, record: RecordId) -> Option<(Observation, Loc)> {
        self.graph.layouts.observed.get(&record).copied()
    }

    /// Whether some objects of the record lie in raw memory.
    pub fn is_off_heap(&self, record: RecordId) -> bool {
        self.graph.layouts.is_off_heap(record)
    }

    /// The same, or some are only reached there by a cast.
    pub fn may_be_off_heap(&self, record: RecordId) -> bool {
        self.is_off_heap(record) || self.graph.layouts.behind_raw.contains(&record)
    }

    /// Whether the struct ends in a stub of an array, whose further elements start in the padding.
    pub fn keeps_elements_in_padding(&self, id: RecordId) -> bool {
        let record = &self.graph.program.types.records[id];
        let last = record.fields.last().filter(|_| !record.is_union);
        last.and_then(|last| last_array_length(&self.graph, last.ty)).is_some_and(|length| length <= 1)
    }

    /// Whether some code may read the bytes between the type's members, or between those of a member.
    pub fn has_visible_padding(&self, ty: TypeId) -> bool {
        let types = &self.graph.program.types;
        let record = types.record_id(types.innermost(ty));
        types.has_padding(ty) && record.is_none_or(|record| self.shows_bytes(record))
    }

    /// Whether some code may read the struct's bytes, or the padding of one of its members.
    pub fn shows_bytes(&self, record: RecordId) -> bool {
        let mut members = self.graph.program.types.records[record].fields.iter();
        self.observation(record).is_some()
            || members.any(|member| crate::stack::deeper(|| self.has_visible_padding(member.ty)))
    }

    /// Whether the pointer's target may share some of its bytes with another object of its type.
    pub fn may_overlap_in_part(&self, pointer: Ty) -> bool {
        let (types, target) = (&self.graph.program.types, self.pointee(pointer).c);
        let Some(record) = types.record_id(target) else { return types.is_array(target) };
        self.may_be_reinterpreted(pointer)
            || matches!(self.observation(record), Some((Observation::InUnion, _)))
    }
}
