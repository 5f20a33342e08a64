//! Moves the units' symbols and declarations into the program, under the program's ids.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::reach::SymbolSet;
use super::resolve::Resolution;
use super::types::TypeMap;
use super::{Program, constants};
use crate::ast::c::{
    Body, ConstantId, Definition, ExprKind, IntStyle, Item, ItemKind, Linkage, SymbolId, Unit,
};
use crate::source::Loc;

type SymbolMap = index_vec::IndexSlice<SymbolId, [Option<SymbolId>]>;

pub fn move_units(
    program: &mut Program,
    mut units: Vec<Unit>,
    type_maps: &[TypeMap],
    resolution: &Resolution,
    kept: &SymbolSet,
) {
    let mut symbols = Vec::new();
    for (global, &(unit, id)) in resolution.owners.iter_enumerated() {
        let original = &mut units[unit].symbols[id];
        let definition = std::mem::replace(&mut original.definition, Definition::None);
        let mut symbol = original.clone();
        symbol.ty = type_maps[unit].types[symbol.ty];
        if let Linkage::Local(function) = symbol.linkage {
            symbol.linkage =
                resolution.ids[unit][function].map_or(Linkage::Internal, Linkage::Local);
        }
        if kept[global] && !matches!(definition, Definition::Alias(_)) {
            symbol.definition = definition;
        }
        symbols.push((unit, symbol));
    }

    let constant_uses: Vec<_> = symbols
        .par_iter_mut()
        .map(|(unit, symbol)| {
            let Definition::Body(body) = &mut symbol.definition else {
                return Vec::new();
            };
            let uses = constants::uses(&units[*unit].types, &units[*unit].constants.raw, body);
            renumber_body(body, &type_maps[*unit], &resolution.ids[*unit]);
            uses
        })
        .collect();
    let mut numbering = constants::Numbering::default();
    for ((_, mut symbol), uses) in symbols.into_iter().zip(constant_uses) {
        if let Definition::Body(body) = &mut symbol.definition {
            numbering.renumber(program, program.symbols.next_idx(), body, uses);
        }
        program.symbols.push(symbol);
    }

    let mut constants_at: FxHashMap<Loc, Vec<ConstantId>> = FxHashMap::default();
    for (id, constant) in program.constants.iter_enumerated() {
        constants_at.entry(constant.loc).or_default().push(id);
    }
    for (index, unit) in units.iter_mut().enumerate() {
        let (types, ids) = (&type_maps[index], &resolution.ids[index]);
        let mut items = Vec::new();
        for Item { kind, loc, notes } in std::mem::take(&mut unit.items) {
            let kind = match kind {
                ItemKind::Notes => kind,
                ItemKind::Declaration(id) => ids[id].map_or(ItemKind::Notes, ItemKind::Declaration),
                ItemKind::Definition(id) => match ids[id] {
                    Some(global) if resolution.owners[global] == (index, id) => {
                        ItemKind::Definition(global)
                    }
                    _ => continue,
                },
                ItemKind::Record(id) => ItemKind::Record(types.records[id]),
                ItemKind::Enum(id) => ItemKind::Enum(types.enums[id]),
                ItemKind::Typedef(id) => ItemKind::Typedef(types.typedefs[id]),
                ItemKind::Constant(id) => {
                    let values = constants_at
                        .get(&unit.constants[id].loc)
                        .map_or(&[][..], |ids| ids);
                    let further = values.iter().skip(1).map(|&id| ItemKind::Constant(id));
                    items.extend(further.map(|kind| Item {
                        kind,
                        loc,
                        notes: None,
                    }));
                    values
                        .first()
                        .map_or(ItemKind::Notes, |&id| ItemKind::Constant(id))
                }
            };
            items.push(Item { kind, loc, notes });
        }
        program.items.push(items);
    }
}

fn renumber_body(body: &mut Body, map: &TypeMap, symbols: &SymbolMap) {
    for local in &mut body.locals {
        local.ty = map.types[local.ty];
    }
    for expr in &mut body.exprs {
        expr.ty = map.types[expr.ty];
        match &mut expr.kind {
            // Only a node that nothing executes can name a symbol without an id.
            ExprKind::Symbol(id) => {
                expr.kind = symbols[*id].map_or(ExprKind::Null, ExprKind::Symbol)
            }
            ExprKind::Enumerator(id, _) => *id = map.enums[*id],
            ExprKind::Int(_, IntStyle::SizeOf(ty)) => *ty = map.types[*ty],
            _ => {}
        }
    }
}
