//! `unchecked`: marks the functions that get no bounds checks.

use std::collections::BTreeSet;

use crate::ir::{Definition, Program, SymbolFlags, Unit};
use crate::project::Unchecked;
use crate::source::Diagnostic;

const SUGGESTIONS: usize = 3;
const LEAST_LIKENESS: f32 = 0.6;

/// Looks at the units, since the link drops the functions that nothing uses.
pub fn check_names(units: &[Unit], unchecked: &Unchecked) -> Result<(), Vec<Diagnostic>> {
    if unchecked.functions.is_empty() {
        return Ok(());
    }
    let mut defined = BTreeSet::new();
    for unit in units {
        let functions = unit.symbols.iter().filter(|symbol| {
            matches!(symbol.definition, Definition::Body(_)) && unit.types.signature(symbol.ty).is_some()
        });
        defined.extend(functions.map(|symbol| symbol.name.as_str()));
    }
    let defined = Vec::from_iter(defined);
    let unknown = unchecked.functions.iter().filter(|(name, _)| !defined.contains(&name.as_str()));
    let errors = Vec::from_iter(unknown.map(|(name, loc)| {
        let error = Diagnostic::error(*loc, format!("the C defines no function `{name}` to leave unchecked"));
        match &*similar::get_close_matches(name.as_str(), &defined, SUGGESTIONS, LEAST_LIKENESS) {
            [] => error,
            near => error.help(format!("did you mean `{}`?", near.join("` or `"))),
        }
    }));
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

pub fn mark(program: &mut Program, unchecked: &Unchecked) {
    for id in program.symbols.indices() {
        if unchecked.covers(program.symbols[id].name.as_str())
            && program.is_function(id)
            && program.is_defined(id)
        {
            program.symbols[id].flags |= SymbolFlags::UNCHECKED;
        }
    }
}
