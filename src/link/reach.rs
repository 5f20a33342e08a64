//! Decides which definitions are translated, and reports what the used ones lack.
//!
//! What `main` reaches must translate; in a library, what any external symbol reaches. An unused
//! definition is kept too, unless it cannot be translated or is a header's spare.

use index_vec::{IndexVec, index_vec};

use super::resolve::Resolution;
use super::summary::Summary;
use crate::ir::{Definition, Linkage, Symbol, SymbolFlags, SymbolId, Unit};
use crate::source::{Diagnostic, Loc, Sources};

pub type SymbolSet = IndexVec<SymbolId, bool>;
type Graph = IndexVec<SymbolId, Vec<SymbolId>>;

const ASSEMBLY_IS_LEFT_OUT: &str = "`asm` outside functions is not translated";

pub struct Reach {
    pub kept: SymbolSet,
    pub uses: Graph,
    pub main: Option<SymbolId>,
    pub warnings: Vec<Diagnostic>,
}

pub fn decide(
    units: &[Unit],
    summaries: &[Summary],
    resolution: &Resolution,
    sources: &Sources,
) -> Result<Reach, Vec<Diagnostic>> {
    let all = || resolution.owners.indices();
    let symbol = |id| resolution.symbol(units, id);
    let needs = |id: SymbolId| &summaries[resolution.owners[id].0][resolution.owners[id].1];
    let located_uses = |id: SymbolId| {
        let ids = &resolution.ids[resolution.owners[id].0];
        needs(id).symbols.iter().filter_map(move |&(used, loc)| Some((ids[used]?, loc)))
    };
    let uses: Graph = all().map(|id| located_uses(id).map(|(used, _)| used).collect()).collect();

    let main = all().find(|&id| {
        let symbol = symbol(id);
        symbol.link_name == crate::name!("main")
            && is_exported(symbol)
            && units[resolution.owners[id].0].types.signature(symbol.ty).is_some()
    });
    let runs_itself = |id| symbol(id).constructor.or(symbol(id).destructor).is_some();
    let linked = closure(&uses, all().filter(|&id| is_exported(symbol(id)) || runs_itself(id)));
    let used = match main {
        Some(main) => closure(&uses, all().filter(|&id| id == main || runs_itself(id))),
        None => linked.clone(),
    };

    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    let assembly = || units.iter().filter_map(|unit| unit.assembly);
    warnings.extend(assembly().map(|loc| Diagnostic::warning(loc, ASSEMBLY_IS_LEFT_OUT)));
    let mut reported = index_vec![false; uses.len()];
    for user in all().filter(|&id| linked[id]) {
        if used[user] {
            errors.extend(needs(user).unsupported.iter().cloned());
        } else if let Some(cause) = needs(user).unsupported.first() {
            let message = format!("the unused `{}` is left out: {}", symbol(user).name, cause.message);
            warnings.push(Diagnostic::warning(cause.loc, message));
        }
        for (id, loc) in located_uses(user) {
            if std::mem::replace(&mut reported[id], true) {
                continue;
            }
            if is_undefined(symbol(id)) {
                let error = undefined(symbol(id), symbol(user), loc);
                errors.push(match assembly().next() {
                    Some(loc) => error.note(loc, ASSEMBLY_IS_LEFT_OUT),
                    None => error,
                });
            } else if let Some(why) = symbol(id).mapping.as_ref().and_then(|m| m.unavailable) {
                let message = format!("`{}` is limited in Go: {why}", symbol(id).name);
                warnings.push(Diagnostic::warning(loc, message));
            }
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let faulty = all().filter(|&id| is_undefined(symbol(id)) || !needs(id).unsupported.is_empty());
    let untranslatable = closure(&reversed(&uses), faulty);
    let is_spare = |symbol: &Symbol| {
        symbol.flags.intersects(SymbolFlags::INLINE | SymbolFlags::BUNDLED)
            || symbol.linkage != Linkage::Internal
            || sources.path(symbol.loc).extension().is_some_and(|extension| extension == "h")
    };
    let is_in_api = |id: SymbolId| symbol(id).flags.contains(SymbolFlags::EXPORTED);
    let wanted =
        |&id: &SymbolId| (linked[id] || is_in_api(id) || !is_spare(symbol(id))) && !untranslatable[id];
    let kept = closure(&uses, all().filter(wanted));
    Ok(Reach { kept, uses, main, warnings })
}

fn is_exported(symbol: &Symbol) -> bool {
    symbol.linkage == Linkage::External
        && !matches!(symbol.definition, Definition::None)
        && !symbol.flags.intersects(SymbolFlags::INLINE_ONLY | SymbolFlags::BUNDLED)
}

fn is_undefined(symbol: &Symbol) -> bool {
    let mapped = symbol.mapping.as_ref().is_some_and(|m| m.go_name.is_some() || m.role.is_some());
    match symbol.definition {
        Definition::None => !mapped && !symbol.flags.contains(SymbolFlags::WEAK),
        Definition::Alias(_) => true,
        Definition::Tentative | Definition::Body(_) => false,
    }
}

fn undefined(symbol: &Symbol, user: &Symbol, loc: Loc) -> Diagnostic {
    Diagnostic::error(loc, format!("`{}` uses `{}`, which is not defined", user.name, symbol.name))
        .help("add the C file that defines it, or map it to Go in an override header")
}

fn closure(graph: &Graph, roots: impl Iterator<Item = SymbolId>) -> SymbolSet {
    let mut reached = index_vec![false; graph.len()];
    let mut pending: Vec<SymbolId> = roots.collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut reached[id], true) {
            pending.extend(&graph[id]);
        }
    }
    reached
}

fn reversed(graph: &Graph) -> Graph {
    let mut users: Graph = index_vec![Vec::new(); graph.len()];
    for (user, used) in graph.iter_enumerated() {
        for &id in used {
            users[id].push(user);
        }
    }
    users
}
