//! Warns of the entries of `idents` and the rules of `rename` that do not do what they say.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::go::identifiers::is_reserved;
use crate::ir::Program;
use crate::project::{Ident, Idents, Replacement};
use crate::source::{Diagnostic, Loc};

/// `matched` holds the places of the entries that apply to a declaration.
pub fn entries(idents: &Idents, matched: &FxHashSet<Loc>, found: &mut Vec<Diagnostic>) {
    let entries = idents.in_order();
    entries.iter().for_each(|entry| add_unmatched(entry, matched, found));
    add_refused_names(&entries, found);
}

pub fn rules(program: &Program, rules: &[Replacement]) -> Vec<Diagnostic> {
    if rules.is_empty() {
        return Vec::new();
    }
    let types = &program.types;
    let names = (program.symbols.iter().map(|symbol| symbol.name))
        .chain(program.constants.iter().map(|constant| constant.name))
        .chain(types.typedefs.iter().map(|typedef| typedef.name))
        .chain(types.records.iter().filter_map(|record| record.tag))
        .chain(types.enums.iter().flat_map(|e| e.enumerators.iter().map(|e| e.name).chain(e.tag)));
    let mut names = Vec::from_iter(names.map(|name| name.to_string()));
    let is_idle = |rule: &&Replacement| {
        let mut is_idle = true;
        for name in &mut names {
            if let Cow::Owned(new) = rule.pattern.replace_all(name, &*rule.new) {
                (*name, is_idle) = (new, false);
            }
        }
        is_idle
    };
    rules
        .iter()
        .filter(is_idle)
        .map(|rule| Diagnostic::warning(rule.loc, "this pattern matches no name"))
        .collect()
}

fn add_unmatched(entry: &Ident, matched: &FxHashSet<Loc>, found: &mut Vec<Diagnostic>) {
    if matched.contains(&entry.loc) {
        return entry.fields.iter().for_each(|field| add_unmatched(field, matched, found));
    }
    let message = match &*entry.name {
        "" => format!("there is no parameter {}", entry.index),
        name => format!("this entry for `{name}` applies to no declaration"),
    };
    found.push(Diagnostic::warning(entry.loc, message));
}

fn add_refused_names(entries: &[&Ident], found: &mut Vec<Diagnostic>) {
    let mut owners: FxHashMap<&str, &str> = FxHashMap::default();
    for entry in entries {
        let Some(name) = entry.rename.as_deref() else {
            continue;
        };
        let owner = *owners.entry(name).or_insert(&entry.name);
        let why = if is_reserved(name) {
            "Go reserves it".to_owned()
        } else if owner != entry.name {
            format!("`{owner}` is given it too")
        } else {
            continue;
        };
        let message = format!("the name `{name}` may get a suffix: {why}");
        found.push(Diagnostic::warning(entry.loc, message));
    }
}
