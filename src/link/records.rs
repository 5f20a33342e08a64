//! Finds the records of different units that are the same type (C11 6.2.7).
//!
//! Records may refer to each other in cycles, so they start in classes by name and layout, and
//! classes are split until their members refer to the same classes. An incomplete record stands
//! for the first complete one with its tag.

use std::hash::Hash;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::ctypes::{ArrayLength, Enum, Record, RecordId, TypeId, TypeKind, TypedefId, Types};
use crate::ir::Unit;
use crate::name::Name;
use crate::source::Loc;

pub struct Classes {
    /// For each unit, each record's place in the program.
    pub ids: Vec<IndexVec<RecordId, RecordId>>,
    /// The unit and record that define each of the program's records.
    pub owners: IndexVec<RecordId, (usize, RecordId)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Mapped(Name),
    Named(Name),
    /// It has no name, and is the type of this member of another record.
    Member(Box<Identity>, usize),
    Placed(Loc),
}

/// The names of one unit's records.
struct Naming<'n> {
    types: &'n Types,
    typedefs: IndexVec<RecordId, Option<TypedefId>>,
    /// The first member that has each record as its type.
    members: FxHashMap<RecordId, (RecordId, usize)>,
}

impl Naming<'_> {
    fn new(types: &Types) -> Naming<'_> {
        let mut members = FxHashMap::default();
        for (outer, record) in types.records.iter_enumerated() {
            for (index, field) in record.fields.iter().enumerate() {
                if let Some(inner) = types.record_id(types.innermost(field.ty)) {
                    members.entry(inner).or_insert((outer, index));
                }
            }
        }
        Naming { types, typedefs: naming_typedefs(types), members }
    }

    fn identity(&self, id: RecordId) -> Identity {
        let record = &self.types.records[id];
        let name = record.tag.or(self.typedefs[id].map(|typedef| self.types.typedefs[typedef].name));
        match (record.go_name, name, self.members.get(&id)) {
            (Some(go_name), ..) => Identity::Mapped(go_name),
            (None, Some(name), _) => Identity::Named(name),
            // Two copies of a header have it in different places.
            (None, None, Some(&(outer, index))) => Identity::Member(Box::new(self.identity(outer)), index),
            (None, None, None) => Identity::Placed(record.loc),
        }
    }
}

/// For each record, the typedef that repeats its tag, or else the first that names exactly it.
pub fn naming_typedefs(types: &Types) -> IndexVec<RecordId, Option<TypedefId>> {
    let mut names = index_vec![None; types.records.len()];
    for (id, typedef) in types.typedefs.iter_enumerated() {
        if let Some(record) = types.record_id(typedef.ty).filter(|_| types[typedef.ty].typedef.is_none()) {
            let is_tag = types.records[record].tag == Some(typedef.name);
            names[record] = names[record].filter(|_| !is_tag).or(Some(id));
        }
    }
    names
}

pub fn classify(units: &[Unit]) -> Classes {
    let mut starts = Vec::new();
    let mut members: Vec<(usize, RecordId, &Record)> = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        starts.push(members.len());
        members.extend(unit.types.records.iter_enumerated().map(|(id, record)| (index, id, record)));
    }
    let mut completions: FxHashMap<Name, usize> = FxHashMap::default();
    for (position, (_, _, record)) in members.iter().enumerate() {
        if let Some(tag) = record.tag.filter(|_| record.complete) {
            completions.entry(tag).or_insert(position);
        }
    }
    let definitions: Vec<usize> = members
        .iter()
        .enumerate()
        .map(|(position, (_, _, record))| {
            let tag = record.tag.filter(|_| !record.complete);
            tag.and_then(|tag| completions.get(&tag).copied()).unwrap_or(position)
        })
        .collect();

    let namings: Vec<Naming> = units.iter().map(|unit| Naming::new(&unit.types)).collect();
    let mut mentions: Vec<Vec<usize>> = Vec::new();
    let (mut classes, mut count) = number(definitions.iter().map(|&position| {
        let (unit, id, record) = members[position];
        let types = &units[unit].types;
        let identity = namings[unit].identity(id);
        let mut layout = vec![record.is_union.into(), record.size, record.align.into()];
        let mut mentioned = Vec::new();
        for field in &record.fields {
            let bits = field.bits.map_or(0, |bits| u64::from(bits.width) << 8 | u64::from(bits.shift));
            layout.extend([field.name.map_or(0, |name| name.index() as u64), field.offset, bits]);
            encode(types, field.ty, &mut layout, &mut |id| mentioned.push(starts[unit] + id.index()));
        }
        mentions.push(mentioned);
        (identity, layout)
    }));
    loop {
        let (finer, finer_count) = number(mentions.iter().enumerate().map(|(position, mentioned)| {
            (classes[position], mentioned.iter().map(|&other| classes[other]).collect::<Vec<_>>())
        }));
        if finer_count == count {
            break;
        }
        (classes, count) = (finer, finer_count);
    }

    let mut result = Classes { ids: vec![IndexVec::new(); units.len()], owners: IndexVec::new() };
    for (position, &class) in classes.iter().enumerate() {
        result.ids[members[position].0].push(RecordId::new(class));
        if class == result.owners.len() {
            let (unit, id, _) = members[definitions[position]];
            result.owners.push((unit, id));
        }
    }
    result
}

/// Gives equal keys equal numbers, in order of first appearance.
fn number<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> (Vec<usize>, usize) {
    let mut numbers = FxHashMap::default();
    let numbered = keys
        .map(|key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        })
        .collect();
    (numbered, numbers.len())
}

/// Writes a type's structure, leaving open which records it mentions.
fn encode(types: &Types, ty: TypeId, out: &mut Vec<u64>, mention: &mut impl FnMut(RecordId)) {
    let mut inner = |head: [u64; 2], parts: &[TypeId]| {
        out.extend(head);
        parts.iter().for_each(|&part| encode(types, part, out, mention));
    };
    match *types.kind(ty) {
        TypeKind::Void => inner([0, 0], &[]),
        TypeKind::Bool => inner([0, 1], &[]),
        TypeKind::VaList => inner([0, 2], &[]),
        TypeKind::NullPointer => inner([0, 3], &[]),
        TypeKind::Parameter => inner([0, 4], &[]),
        TypeKind::Int(kind) => inner([1, kind as u64], &[]),
        TypeKind::BitInt { bits, signed } => inner([2, u64::from(bits) * 2 + u64::from(signed)], &[]),
        TypeKind::Enum(id) => out.extend([3].into_iter().chain(encode_enum(&types.enums[id]))),
        TypeKind::Float(kind) => inner([4, kind as u64], &[]),
        TypeKind::Complex(kind) => inner([5, kind as u64], &[]),
        TypeKind::Pointer(target) => inner([6, 0], &[target]),
        TypeKind::Array(element, ArrayLength::Fixed(length)) => inner([7, length], &[element]),
        TypeKind::Array(element, _) => inner([8, 0], &[element]),
        TypeKind::Vector(element, length) => inner([9, length.into()], &[element]),
        TypeKind::Function(ref signature) => {
            inner([10, signature.variadic.into()], &[signature.result]);
            inner([11, signature.params.len() as u64], &signature.params);
        }
        TypeKind::Record(record) => {
            out.push(12);
            mention(record);
        }
    }
}

/// What the enums of two units must share to be one type.
pub fn encode_enum(definition: &Enum) -> Vec<u64> {
    let tag = definition.tag.map_or(0, |tag| tag.index() as u64 + 1);
    let head = [tag, definition.underlying as u64, definition.enumerators.len() as u64];
    let values = definition
        .enumerators
        .iter()
        .flat_map(|e| [e.name.index() as u64, e.value as u64, (e.value >> 64) as u64]);
    head.into_iter().chain(values).collect()
}
