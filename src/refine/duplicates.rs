//! Keeps one copy of a header's `static` function that several units compile alike.
//!
//! Two units that each had their own `twice` both call the first one.
//!
//! The copies behave the same if their bodies are equal, down to the variables that they name, nothing
//! takes their addresses, and they are not constructors or destructors.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::addresses::addressed_symbols;
use crate::ir::{Definition, ExprKind, Linkage, Program, Structure, SymbolId};

pub fn merge_functions(program: &mut Program) {
    let is_static_function = |&id: &SymbolId| {
        program.symbols[id].linkage == Linkage::Internal && program.is_function(id) && program.is_defined(id)
    };
    let mut candidates: Vec<SymbolId> = program.symbols.indices().filter(is_static_function).collect();
    let mut copies: FxHashMap<_, u32> = FxHashMap::default();
    candidates.iter().for_each(|&id| *copies.entry(program.symbols[id].loc).or_default() += 1);
    candidates.retain(|&id| {
        copies[&program.symbols[id].loc] > 1
            && program.symbols[id].constructor.or(program.symbols[id].destructor).is_none()
    });
    if candidates.is_empty() {
        return;
    }
    // Copies whose addresses are taken can be told apart.
    let mut addressed = FxHashSet::default();
    let is_user = |id: &SymbolId| {
        program.uses[*id].iter().any(|used| copies.get(&program.symbols[*used].loc) > Some(&1))
    };
    for body in program.symbols.indices().filter(is_user).filter_map(|id| program.body(id)) {
        addressed.extend(addressed_symbols(&program.types, body).map(|(_, id)| id));
    }

    let (mut kept, mut replaced) = (FxHashMap::default(), FxHashMap::default());
    for id in candidates.into_iter().filter(|id| !addressed.contains(id)) {
        redirect(&mut program.symbols[id].definition, &replaced);
        let symbol = &program.symbols[id];
        let structure = program.body(id).map(|body| Structure::of_body(program, body));
        let first = *kept.entry((symbol.loc, symbol.name, symbol.ty, structure)).or_insert(id);
        if first != id {
            replaced.insert(id, first);
            program.symbols[id].definition = Definition::None;
        }
    }
    program.symbols.iter_mut().for_each(|symbol| redirect(&mut symbol.definition, &replaced));
    program.uses.iter_mut().flatten().for_each(|used| *used = *replaced.get(used).unwrap_or(used));
}

fn redirect(definition: &mut Definition, replaced: &FxHashMap<SymbolId, SymbolId>) {
    let Definition::Body(body) = definition else {
        return;
    };
    for expr in &mut body.exprs {
        if let ExprKind::Symbol(id) = &mut expr.kind {
            *id = *replaced.get(id).unwrap_or(id);
        }
    }
}
