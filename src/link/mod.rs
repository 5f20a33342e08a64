//! Joins the units into one program.
//!
//! Each unit is first summarised, in parallel, as the symbols that its definitions use. From the
//! summaries alone the link resolves names and decides what is kept. Identical types are merged,
//! and the bodies are then renumbered, again in parallel.

mod adapt;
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

use crate::ir::{Program, Unit, Wishes};
use crate::source::{Diagnostic, Sources};

pub use prune::prune;
pub use summary::MAX_TYPE_SIZE;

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
        retyped: Default::default(),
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
        signed_wraps: false,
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
