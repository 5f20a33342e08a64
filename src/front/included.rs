//! Finds the C files that are listed although another listed file `#include`s them.
//!
//! A pattern such as `*.c` takes an amalgamation along with its parts, and cxgo needs an entry for
//! each part. Such a part is translated once, as the file that includes it reads it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Definition, Linkage, Symbol, SymbolFlags, Unit};
use crate::source::{Loc, Sources};

/// Empties each unit that another one holds entirely. `starts` are those of the units' own files.
pub(super) fn empty_parts(units: &mut [Unit], starts: &[Loc], sources: &Sources) {
    let file_of = |symbol: &Symbol| sources.file_id(symbol.loc);
    let owners: FxHashMap<_, usize> = starts.iter().map(|&start| sources.file_id(start)).zip(0..).collect();
    for whole in 0..units.len() {
        let mut parts = Vec::from_iter(definitions(&units[whole]).filter_map(|s| owners.get(&file_of(s))));
        parts.retain(|&&part| starts[part] != starts[whole]);
        if parts.is_empty() {
            continue;
        }
        parts.sort();
        parts.dedup();
        let held: FxHashSet<_> = definitions(&units[whole]).map(|s| (s.link_name, s.loc)).collect();
        for &part in parts {
            let is_lost = |symbol: &Symbol| {
                let counts =
                    symbol.linkage == Linkage::External || owners.get(&file_of(symbol)) == Some(&part);
                let runs_by_itself = symbol.constructor.or(symbol.destructor).is_some();
                let is_repeated = held.contains(&(symbol.link_name, symbol.loc));
                runs_by_itself && !has_external(&units[part]) || counts && !is_repeated
            };
            if !definitions(&units[part]).any(is_lost) {
                units[part] = Unit::default();
            }
        }
    }
}

/// If so, a C linker would reject the two units, and there is no behaviour to keep.
fn has_external(unit: &Unit) -> bool {
    definitions(unit).any(|symbol| symbol.linkage == Linkage::External)
}

/// Those that the user wrote and named.
fn definitions(unit: &Unit) -> impl Iterator<Item = &Symbol> {
    unit.symbols.iter().filter(|symbol| {
        !matches!(symbol.definition, Definition::None)
            && !symbol.flags.intersects(SymbolFlags::BUNDLED | SymbolFlags::COMPOUND_LITERAL)
            && symbol.loc != Loc::NONE
    })
}
