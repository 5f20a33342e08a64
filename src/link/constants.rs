//! Gives each constant one place in the program for each value that it has.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::ir::constant::Essence;
use crate::ir::{ConstantId, Unit};

pub struct Numbering {
    /// For each unit, each constant's place in the program.
    pub ids: Vec<IndexVec<ConstantId, ConstantId>>,
    /// The unit and constant that define each of the program's constants.
    pub owners: IndexVec<ConstantId, (usize, ConstantId)>,
}

pub fn number(units: &[Unit]) -> Numbering {
    let (mut known, mut owners) = (FxHashMap::default(), IndexVec::new());
    let mut ids = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        let numbered = unit.constants.iter_enumerated().map(|(id, constant)| {
            let (types, body) = (&unit.types, &constant.body);
            let value = body.value.map(|value| {
                let ty = body.exprs[value].ty;
                (Essence::of(types, body, value), types.int_range(ty), types.size_of(ty))
            });
            *known.entry((constant.name, constant.kind, value)).or_insert_with(|| owners.push((index, id)))
        });
        ids.push(numbered.collect());
    }
    Numbering { ids, owners }
}
