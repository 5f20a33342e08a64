//! Joins the units to the Go that the user writes, before they are linked.
//!
//! A skipped function or variable loses its definition. It is then mapped to Go as an override
//! header would, and so is a name that the C only declares and the Go defines. So their Go types
//! follow from the C declaration alone, and the analysis makes no guess about their bodies.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::go::Visibility;
use crate::ir::{Definition, ItemKind, Linkage, Symbol, SymbolFlags, Unit};
use crate::name::Name;
use crate::project::{Ident, Idents, Project};
use crate::source::{Diagnostic, Loc, Sources};

/// The entries of `skip` that apply.
///
/// cxgo needs one for each second file that defines a type or a static name. Here that would leave
/// the file's uses without a meaning, so the definition stays.
pub fn effective_skips(
    units: &[Unit],
    skip: &Idents,
    sources: &Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Idents {
    let (mut matched, mut external) = (FxHashSet::default(), FxHashSet::default());
    let mut unskipped: FxHashMap<&str, Loc> = FxHashMap::default();
    for unit in units {
        // At the top level, an entry may also mean a name that no C file defines.
        let externals = unit.symbols.iter().filter(|s| s.linkage == Linkage::External);
        let entries = externals.filter_map(|symbol| skip.find(symbol.name.as_str(), "".as_ref(), false));
        matched.extend(entries.map(|entry| entry.loc));
        for item in &unit.items {
            let (name, is_external) = match item.kind {
                ItemKind::Definition(id) => {
                    let symbol = &unit.symbols[id];
                    (Some(symbol.name), symbol.linkage == Linkage::External)
                }
                ItemKind::Record(id) => (unit.types.records[id].tag, false),
                ItemKind::Enum(id) => (unit.types.enums[id].tag, false),
                ItemKind::Typedef(id) => (Some(unit.types.typedefs[id].name), false),
                ItemKind::Constant(id) => (Some(unit.constants[id].name), false),
                ItemKind::Notes | ItemKind::Omitted(_) | ItemKind::Declaration(_) => continue,
            };
            let Some(name) = name.map(Name::as_str) else {
                continue;
            };
            match skip.find(name, sources.path(item.loc), true) {
                Some(entry) => {
                    matched.insert(entry.loc);
                    external.extend(is_external.then_some(entry.loc));
                }
                None => _ = unskipped.entry(name).or_insert(item.loc),
            }
        }
    }
    let mut effective = Idents::default();
    for entry @ Ident { name, loc, .. } in skip.in_order() {
        let rival = unskipped.get(&**name).filter(|_| !external.contains(loc));
        if let Some(&rival) = rival {
            let message = format!("`{name}` is not skipped, since another file defines it too");
            let warning = Diagnostic::warning(*loc, message).note(rival, "it is defined here");
            warnings.push(warning.help("remove this entry: the package gets no name twice"));
        } else if matched.contains(loc) {
            effective.push(entry.clone());
        } else {
            let message = format!("there is no definition of `{name}` to skip here");
            warnings.push(Diagnostic::warning(*loc, message));
        }
    }
    effective
}

/// Fails if the C and the Go both define a name that other C files can see.
pub fn connect(units: &mut [Unit], project: &Project, sources: &Sources) -> Result<(), Vec<Diagnostic>> {
    let in_go: FxHashSet<&str> = project.naming.taken.iter().map(String::as_str).collect();
    let mut errors = Vec::new();
    for unit in units {
        let mut removed = FxHashSet::default();
        for (id, symbol) in unit.symbols.iter_mut_enumerated() {
            let is_defined = !matches!(symbol.definition, Definition::None);
            let is_external = symbol.linkage == Linkage::External;
            let is_mapped = symbol.mapping.as_ref().is_some_and(|m| m.go_name.is_some());
            if symbol.flags.contains(SymbolFlags::BUNDLED) && is_defined || is_mapped && !is_defined {
                continue;
            }
            let name = go_name(symbol, project, sources);
            let entry = project.skip.find(symbol.name.as_str(), sources.path(symbol.loc), true);
            if entry.is_some() && !matches!(symbol.linkage, Linkage::Local(_)) {
                removed.insert(id);
                map_to_go(symbol, &name);
            } else if is_external && is_defined && in_go.contains(&*name) {
                let message = format!("`{name}` is defined both here and in the package's Go");
                let way_out = "rename one of them, or make the C one `static`";
                errors.push(Diagnostic::error(symbol.loc, message).help(way_out));
            } else if is_external && !is_defined {
                let mut names = [&*name, symbol.name.as_str()].into_iter();
                if let Some(name) = names.find(|name| in_go.contains(name)) {
                    map_to_go(symbol, name);
                }
            }
        }
        unit.items.retain(|item| !matches!(item.kind, ItemKind::Definition(id) if removed.contains(&id)));
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn go_name(symbol: &Symbol, project: &Project, sources: &Sources) -> String {
    let (name, is_external) = (symbol.name.as_str(), symbol.linkage == Linkage::External);
    let entry = project.idents.find(name, sources.path(symbol.loc), is_external);
    let exported = is_external && project.package.as_deref() != Some("main");
    let chosen = entry.and_then(|entry| entry.rename.clone());
    chosen.unwrap_or_else(|| project.naming.global(name, Visibility::exported_if(exported)))
}

fn map_to_go(symbol: &mut Symbol, name: &str) {
    symbol.definition = Definition::None;
    (symbol.constructor, symbol.destructor) = (None, None);
    symbol.mapping.get_or_insert_default().go_name = Some(Name::new(name));
}

/// Warns of each skipped name that the output needs and that no Go file is known to declare.
/// `lacking` has the names that the output refers to and does not declare itself.
pub fn missing_replacements(project: &Project, mut lacking: FxHashSet<&str>) -> Vec<Diagnostic> {
    for name in &project.naming.taken {
        lacking.remove(name.as_str());
    }
    let warning = |entry: &Ident| {
        let (naming, name) = (&project.naming, &entry.name);
        let renamed = project.idents.find(name, entry.file.as_deref().unwrap_or("".as_ref()), true);
        let spellings = [
            naming.type_name(name),
            naming.global(name, Visibility::Exported),
            naming.global(name, Visibility::Private),
        ];
        let mut spellings = renamed.and_then(|ident| ident.rename.as_ref()).into_iter().chain(&spellings);
        let name = spellings.find(|name| lacking.contains(name.as_str()))?;
        let message = format!("the Go still mentions the skipped `{name}`");
        Some(Diagnostic::warning(entry.loc, message).help("declare it in a Go file of the package"))
    };
    project.skip.in_order().into_iter().filter_map(warning).collect()
}
