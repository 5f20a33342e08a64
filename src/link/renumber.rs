//! Moves the units' symbols and declarations into the program, under the program's ids.

use rayon::prelude::*;

use super::reach::SymbolSet;
use super::resolve::Resolution;
use super::types::TypeMap;
use crate::ir::{
    Body, ConstantId, Definition, ExprKind, IntStyle, Item, ItemKind, Linkage, NamedConstant, Program,
    SymbolId, Unit, Variable,
};

type SymbolMap = index_vec::IndexSlice<SymbolId, [Option<SymbolId>]>;

pub fn move_constants(
    program: &mut Program,
    units: &mut [Unit],
    type_maps: &[TypeMap],
    owners: &[(usize, ConstantId)],
) {
    for &(unit, id) in owners {
        let original = &mut units[unit].constants[id];
        let mut body = std::mem::take(&mut original.body);
        renumber_body(&mut body, &type_maps[unit], SymbolMap::from_slice(&[]));
        program.constants.push(NamedConstant { body, ..*original });
    }
}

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
            symbol.linkage = resolution.ids[unit][function].map_or(Linkage::Internal, Linkage::Local);
        }
        if kept[global] && !matches!(definition, Definition::Alias(_)) {
            symbol.definition = definition;
        }
        symbols.push((unit, symbol));
    }

    symbols.par_iter_mut().for_each(|(unit, symbol)| {
        let _whereabouts = symbol.whereabouts();
        if let Definition::Body(body) = &mut symbol.definition {
            renumber_body(body, &type_maps[*unit], &resolution.ids[*unit]);
        }
    });
    program.symbols = symbols.into_iter().map(|(_, symbol)| symbol).collect();

    for (index, unit) in units.iter_mut().enumerate() {
        let (types, ids) = (&type_maps[index], &resolution.ids[index]);
        let mut items = Vec::new();
        for Item { kind, loc, notes } in std::mem::take(&mut unit.items) {
            let kind = match kind {
                ItemKind::Notes | ItemKind::Omitted(_) => kind,
                ItemKind::Declaration(id) => {
                    ids[id].map_or(ItemKind::Omitted(unit.symbols[id].name), ItemKind::Declaration)
                }
                ItemKind::Definition(id) => match ids[id] {
                    Some(global) if resolution.owners[global] == (index, id) => ItemKind::Definition(global),
                    _ => continue,
                },
                ItemKind::Record(id) => ItemKind::Record(types.records[id]),
                ItemKind::Enum(id) => ItemKind::Enum(types.enums[id]),
                ItemKind::Typedef(id) => ItemKind::Typedef(types.typedefs[id]),
                ItemKind::Constant(id) => ItemKind::Constant(types.constants[id]),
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
            ExprKind::Symbol(id) => expr.kind = symbols[*id].map_or(ExprKind::Null, ExprKind::Symbol),
            ExprKind::Named(id, _) => *id = map.constants[*id],
            ExprKind::String(literal) => {
                for (_, id) in &mut literal.named_parts {
                    *id = map.constants[*id];
                }
            }
            ExprKind::Int(_, style) if matches!(style, IntStyle::LengthOf(_)) => {
                if let IntStyle::LengthOf(Variable::Symbol(id)) = *style {
                    let renumbered = symbols[id].map(Variable::Symbol);
                    *style = renumbered.map_or(IntStyle::Decimal, IntStyle::LengthOf);
                }
            }
            ExprKind::Enumerator(id, _) => *id = map.enums[*id],
            ExprKind::Int(_, IntStyle::SizeOf(ty) | IntStyle::OffsetOf(ty)) => *ty = map.types[*ty],
            _ => {}
        }
    }
}
