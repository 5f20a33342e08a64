//! Builds the program's type table from those of the units.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::records;
use crate::ctypes::{EnumId, RecordId, TypeId, TypeKind, Typedef, TypedefId, Types};
use crate::ir::{ConstantId, Unit};
use crate::name::Name;

/// Where one unit's types went.
pub struct TypeMap {
    pub types: IndexVec<TypeId, TypeId>,
    pub records: IndexVec<RecordId, RecordId>,
    pub enums: IndexVec<EnumId, EnumId>,
    pub typedefs: IndexVec<TypedefId, TypedefId>,
    pub constants: IndexVec<ConstantId, ConstantId>,
}

#[derive(Default)]
struct Merger {
    types: Types,
    enums: FxHashMap<Vec<u64>, EnumId>,
    typedefs: FxHashMap<(Name, TypeId), TypedefId>,
}

pub fn merge(units: &[Unit], constants: Vec<IndexVec<ConstantId, ConstantId>>) -> (Types, Vec<TypeMap>) {
    let classes = records::classify(units);
    let mut merger = Merger::default();
    let maps: Vec<TypeMap> = units
        .iter()
        .zip(classes.ids)
        .zip(constants)
        .map(|((unit, records), constants)| merger.import(&unit.types, records, constants))
        .collect();
    for &(unit, id) in &classes.owners {
        let mut record = units[unit].types.records[id].clone();
        for field in &mut record.fields {
            field.ty = maps[unit].types[field.ty];
        }
        merger.types.records.push(record);
    }
    (merger.types, maps)
}

impl Merger {
    fn import(
        &mut self,
        from: &Types,
        records: IndexVec<RecordId, RecordId>,
        constants: IndexVec<ConstantId, ConstantId>,
    ) -> TypeMap {
        let enums: IndexVec<EnumId, EnumId> = from
            .enums
            .iter()
            .map(|definition| {
                *self.enums.entry(records::encode_enum(definition)).or_insert_with(|| {
                    let mut definition = definition.clone();
                    for enumerator in &mut definition.enumerators {
                        enumerator.written = enumerator.written.map(|id| constants[id]);
                    }
                    self.types.enums.push(definition)
                })
            })
            .collect();
        // A type is interned after its parts, so one pass in order finds each part mapped.
        let mut types: IndexVec<TypeId, TypeId> = IndexVec::with_capacity(from.count());
        for id in (0..from.count()).map(TypeId::new) {
            let mut ty = from[id].clone();
            match &mut ty.kind {
                TypeKind::Pointer(inner) | TypeKind::Array(inner, _) | TypeKind::Vector(inner, _) => {
                    *inner = types[*inner];
                }
                TypeKind::Function(signature) => {
                    signature.result = types[signature.result];
                    signature.params.iter_mut().for_each(|param| *param = types[*param]);
                }
                TypeKind::Record(record) => *record = records[*record],
                TypeKind::Enum(id) => *id = enums[*id],
                _ => {}
            }
            ty.written_length = ty.written_length.map(|id| constants[id]);
            ty.typedef = ty.typedef.map(|id| self.typedef(&from.typedefs[id], &types));
            types.push(self.types.intern(ty));
        }
        let typedefs = from.typedefs.iter().map(|typedef| self.typedef(typedef, &types)).collect();
        TypeMap { types, records, enums, typedefs, constants }
    }

    fn typedef(&mut self, typedef: &Typedef, types: &IndexVec<TypeId, TypeId>) -> TypedefId {
        let ty = types[typedef.ty];
        *self
            .typedefs
            .entry((typedef.name, ty))
            .or_insert_with(|| self.types.typedefs.push(Typedef { ty, ..typedef.clone() }))
    }
}

/// For each enum, the first typedef that names exactly it.
pub fn enum_typedefs(types: &Types) -> IndexVec<EnumId, Option<TypedefId>> {
    let mut names = index_vec![None; types.enums.len()];
    for (id, typedef) in types.typedefs.iter_enumerated() {
        if let (&TypeKind::Enum(named), None) = (types.kind(typedef.ty), types[typedef.ty].typedef) {
            names[named].get_or_insert(id);
        }
    }
    names
}
