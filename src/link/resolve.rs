//! Finds the one symbol of the program that each symbol of each unit means.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::Summary;
use crate::ir::{Definition, Linkage, Symbol, SymbolFlags, SymbolId, Unit};
use crate::name::Name;
use crate::source::Diagnostic;

pub struct Resolution {
    /// For each of the program's symbols, the unit and symbol that stand for it.
    pub owners: IndexVec<SymbolId, (usize, SymbolId)>,
    /// For each unit. `None` for a declaration that nothing uses or defines.
    pub ids: Vec<IndexVec<SymbolId, Option<SymbolId>>>,
}

/// Of the symbols with one name, the strongest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Declared,
    InlineOnly,
    Mapped,
    Weak,
    Tentative,
    Defined,
}

fn strength(symbol: &Symbol) -> Strength {
    match symbol.definition {
        Definition::None if symbol.mapping.is_some() => Strength::Mapped,
        Definition::None => Strength::Declared,
        _ if symbol.flags.contains(SymbolFlags::INLINE_ONLY) => Strength::InlineOnly,
        _ if symbol.flags.contains(SymbolFlags::WEAK) => Strength::Weak,
        Definition::Tentative => Strength::Tentative,
        _ => Strength::Defined,
    }
}

fn is_external(symbol: &Symbol) -> bool {
    symbol.linkage == Linkage::External
}

/// A unit with the library's declarations of what the C declares itself, or not at all.
pub fn missing_from_library<'a>(
    units: &[Unit],
    summaries: &[Summary],
    library: &dyn Fn() -> Option<&'a Unit>,
) -> Option<Unit> {
    let mut missing = FxHashSet::default();
    for (unit, summary) in units.iter().zip(summaries) {
        let used = summary.iter().flat_map(|needs| &needs.symbols).map(|&(id, _)| &unit.symbols[id]);
        missing.extend(used.filter(|s| strength(s) == Strength::Declared).map(|s| s.link_name));
    }
    for symbol in units.iter().flat_map(|unit| &unit.symbols) {
        if is_external(symbol) && strength(symbol) != Strength::Declared {
            missing.remove(&symbol.link_name);
        }
    }
    if missing.is_empty() {
        return None;
    }
    let library = library()?;
    let wanted = |s: &&Symbol| strength(s) == Strength::Mapped && missing.contains(&s.link_name);
    Some(Unit {
        types: library.types.clone(),
        symbols: library.symbols.iter().filter(wanted).cloned().collect(),
        ..Unit::default()
    })
}

pub fn resolve(units: &[Unit], summaries: &[Summary]) -> Result<Resolution, Vec<Diagnostic>> {
    let mut owners: IndexVec<SymbolId, (usize, SymbolId)> = IndexVec::new();
    let mut ids: Vec<IndexVec<SymbolId, Option<SymbolId>>> = Vec::new();
    let mut externals: FxHashMap<Name, SymbolId> = FxHashMap::default();
    for (index, (unit, summary)) in units.iter().zip(summaries).enumerate() {
        let mut unit_ids = index_vec![None; unit.symbols.len()];
        let defined = unit
            .symbols
            .iter_enumerated()
            .filter(|(_, symbol)| !matches!(symbol.definition, Definition::None))
            .map(|(id, _)| id);
        let used = summary.iter().flat_map(|needs| &needs.symbols).map(|&(id, _)| id);
        for id in defined.chain(used) {
            let symbol = &unit.symbols[id];
            if is_external(symbol) {
                externals.entry(symbol.link_name).or_insert_with(|| owners.push((index, id)));
            } else if unit_ids[id].is_none() {
                unit_ids[id] = Some(owners.push((index, id)));
            }
        }
        ids.push(unit_ids);
    }

    let mut errors = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        for (id, symbol) in unit.symbols.iter_enumerated().filter(|(_, s)| is_external(s)) {
            let Some(&global) = externals.get(&symbol.link_name) else {
                continue;
            };
            ids[index][id] = Some(global);
            let (owner_unit, owner_id) = owners[global];
            let owner = &units[owner_unit].symbols[owner_id];
            if strength(symbol) > strength(owner) {
                owners[global] = (index, id);
            } else if strength(symbol) == Strength::Defined && owners[global] != (index, id) {
                errors.push(
                    Diagnostic::error(symbol.loc, format!("duplicate definition of `{}`", symbol.name))
                        .note(owner.loc, "the other definition is here")
                        .help("make one of them `static`, or translate the files separately"),
                );
            }
        }
    }
    let mut resolution = Resolution { owners, ids };
    resolution.follow_aliases(units);
    if errors.is_empty() { Ok(resolution) } else { Err(errors) }
}

impl Resolution {
    pub fn symbol<'a>(&self, units: &'a [Unit], global: SymbolId) -> &'a Symbol {
        let (unit, id) = self.owners[global];
        &units[unit].symbols[id]
    }

    fn follow_aliases(&mut self, units: &[Unit]) {
        let target = |global: SymbolId| match self.symbol(units, global).definition {
            Definition::Alias(target) => self.ids[self.owners[global].0][target],
            _ => None,
        };
        let finals: IndexVec<SymbolId, SymbolId> = self
            .owners
            .indices()
            .map(|global| {
                // The bound ends a cycle of aliases, which then counts as undefined.
                let chain = std::iter::successors(Some(global), |&link| target(link));
                chain.take(self.owners.len()).last().unwrap_or(global)
            })
            .collect();
        for id in self.ids.iter_mut().flatten().flatten() {
            *id = finals[*id];
        }
    }
}
