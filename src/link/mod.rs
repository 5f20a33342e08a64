//! Joins the units into one program.
//!
//! Each unit is first summarised, in parallel, as the symbols that its definitions use. From the
//! summaries alone the link resolves names and decides what is kept. Identical types are merged,
//! and the bodies are then renumbered, again in parallel.

mod adapt;
mod bare;
mod constants;
mod errno;
mod prune;
mod reach;
mod records;
mod renumber;
mod resolve;
mod summary;
mod types;
mod variadic_calls;

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ast::c::{
    Body, ConstantId, Definition, ExprId, ExprKind, Item, Mapping, NamedConstant, Symbol, SymbolId, Unit,
};
use crate::ctypes::{EnumId, RecordId, TypeId, TypedefId, Types};
use crate::pointers::Wishes;
use crate::source::{Diagnostic, Sources};

pub use prune::prune;
pub use summary::MAX_TYPE_SIZE;

pub struct Program {
    pub types: Types,
    /// A symbol that is not kept has no definition.
    pub symbols: IndexVec<SymbolId, Symbol>,
    /// The symbols that each definition uses.
    pub uses: IndexVec<SymbolId, Vec<SymbolId>>,
    pub constants: IndexVec<ConstantId, NamedConstant>,
    /// Each unit's declarations. One that several units share stands in all of them.
    pub items: Vec<Vec<Item>>,
    pub main: Option<SymbolId>,
    /// Go code may call its external functions and set its members.
    pub has_go_callers: bool,
    /// Functions that exist so that a library function can have an address, or a call reach its function.
    pub adapters: Vec<SymbolId>,
    /// The typedef that gives a record or enum its name.
    pub record_typedefs: IndexVec<RecordId, Option<TypedefId>>,
    pub enum_typedefs: IndexVec<EnumId, Option<TypedefId>>,
    pub enum_types: IndexVec<EnumId, TypeId>,
    /// The enums that the bundled headers declare, which Go code takes as integers.
    bundled_enums: IndexVec<EnumId, bool>,
    /// The records that each unit leaves incomplete, and the unit of each symbol.
    opaque_records: Vec<Vec<RecordId>>,
    symbol_units: IndexVec<SymbolId, usize>,
    bare: IndexVec<TypeId, TypeId>,
    /// The records that have been laid out anew, with the sizes that C gives them.
    pub declared_sizes: FxHashMap<RecordId, u64>,
    pub wishes: Wishes,
    pub warnings: Vec<Diagnostic>,
}

impl Program {
    /// The size of a type before its members were given other types.
    pub fn declared_size(&self, ty: TypeId) -> Option<u64> {
        let (size, element) = (self.types.size_of(ty)?, self.types.innermost(ty));
        match self.types.record_id(element).and_then(|id| self.declared_sizes.get(&id)) {
            Some(declared) => Some(size.checked_div(self.types.size_of(element)?)? * declared),
            None => Some(size),
        }
    }

    pub fn body(&self, symbol: SymbolId) -> Option<&Body> {
        match &self.symbols[symbol].definition {
            Definition::Body(body) => Some(body),
            _ => None,
        }
    }

    pub fn body_mut(&mut self, symbol: SymbolId) -> Option<&mut Body> {
        match &mut self.symbols[symbol].definition {
            Definition::Body(body) => Some(body),
            _ => None,
        }
    }

    pub fn is_defined(&self, symbol: SymbolId) -> bool {
        !matches!(self.symbols[symbol].definition, Definition::None)
    }

    pub fn is_function(&self, symbol: SymbolId) -> bool {
        self.types.signature(self.symbols[symbol].ty).is_some()
    }

    /// The flexible array member that a variable's initialiser gives elements to, and their list.
    pub fn flexible_initialiser(&self, symbol: SymbolId) -> Option<(usize, ExprId)> {
        let body = self.body(symbol)?;
        let record = self.types.record_id(self.symbols[symbol].ty)?;
        let ExprKind::Aggregate(entries) = body.kind(body.value?) else {
            return None;
        };
        let &(index, elements) = entries.last()?;
        let room = self.types.size_of(self.types.records[record].fields[index as usize].ty).unwrap_or(0);
        (self.types.size_of(body.exprs[elements].ty)? > room).then_some((index as usize, elements))
    }

    /// The records whose members the definition of `symbol` cannot see.
    pub fn opaque_records(&self, symbol: SymbolId) -> &[RecordId] {
        self.symbol_units.get(symbol).map_or(&[], |&unit| &self.opaque_records[unit])
    }

    /// How to reach a symbol that Go code defines.
    pub fn mapping(&self, symbol: SymbolId) -> Option<&Mapping> {
        self.symbols[symbol].mapping.as_deref().filter(|_| !self.is_defined(symbol))
    }
}

/// `library` gives the declarations of all bundled headers, for names that no unit maps or defines.
pub fn link<'a>(
    mut units: Vec<Unit>,
    sources: &Sources,
    library: &dyn Fn() -> Option<&'a Unit>,
) -> Result<Program, Vec<Diagnostic>> {
    let unit_count = units.len();
    let mut summaries: Vec<_> = units.par_iter_mut().map(summary::summarise).collect();
    if let Some(mut extra) = resolve::missing_from_library(&units, &summaries, library) {
        summaries.push(summary::summarise(&mut extra));
        units.push(extra);
    }
    let resolution = resolve::resolve(&units, &summaries)?;
    let reach = reach::decide(&units, &summaries, &resolution, sources)?;

    let numbering = constants::number(&units);
    let (types, type_maps) = types::merge(&units, numbering.ids);
    let mut program = Program {
        declared_sizes: FxHashMap::default(),
        record_typedefs: records::naming_typedefs(&types),
        enum_typedefs: types::enum_typedefs(&types),
        bundled_enums: types.enums.iter().map(|definition| sources.is_bundled(definition.loc)).collect(),
        types,
        symbols: IndexVec::new(),
        uses: reach.uses,
        constants: IndexVec::new(),
        items: Vec::new(),
        main: reach.main,
        has_go_callers: reach.main.is_none(),
        adapters: Vec::new(),
        enum_types: IndexVec::new(),
        opaque_records: units
            .iter()
            .zip(&type_maps)
            .map(|(unit, map)| {
                unit.types
                    .records
                    .iter_enumerated()
                    .filter(|(_, record)| !record.complete)
                    .map(|(id, _)| map.records[id])
                    .collect()
            })
            .collect(),
        symbol_units: resolution.owners.iter().map(|&(unit, _)| unit).collect(),
        bare: IndexVec::new(),
        wishes: Wishes::default(),
        warnings: reach.warnings,
    };
    renumber::move_constants(&mut program, &mut units, &type_maps, &numbering.owners.raw);
    renumber::move_units(&mut program, units, &type_maps, &resolution, &reach.kept);
    program.items.truncate(unit_count);
    errno::choose_functions(&mut program);
    program.update_bare_types();
    adapt::reconcile_declarations(&mut program);
    program.update_bare_types();
    variadic_calls::route_mismatched_calls(&mut program);
    program.update_bare_types();
    Ok(program)
}
