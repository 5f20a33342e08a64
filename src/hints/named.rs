//! The definitions that the user's Go or the config names.

use rustc_hash::FxHashSet;

use super::entries::Entries;
use crate::ir::{Program, SymbolId};
use crate::project::Project;
use crate::source::Sources;

pub fn note(program: &mut Program, project: &Project, sources: &Sources) {
    let entries = Entries::new(program, &project.idents, sources);
    let in_config = program.symbols.indices().filter(|&id| entries.symbol(id).is_some()).collect();
    program.wishes.named_by_config = in_config;
    program.wishes.named_by_go = named_by_go(program, &project.naming.mentioned);
}

/// Go's names are not chosen yet. They differ from C's in case, underscores and a number at the end.
fn named_by_go(program: &Program, mentioned: &[String]) -> FxHashSet<SymbolId> {
    let stem =
        |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).replace('_', "").to_lowercase();
    let stems = FxHashSet::from_iter(mentioned.iter().map(|name| stem(name)));
    let is_named =
        |&id: &SymbolId| !stems.is_empty() && stems.contains(&stem(program.symbols[id].name.as_str()));
    program.symbols.indices().filter(is_named).collect()
}
