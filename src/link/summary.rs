//! What the link needs to know of each definition.

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::prune::prune;
use crate::ir::{Definition, ExprKind, Node, SymbolId, Unit};
use crate::source::{Diagnostic, Loc};

#[derive(Default)]
pub struct Needs {
    /// Each symbol that is used, with its first use.
    pub symbols: Vec<(SymbolId, Loc)>,
    pub unsupported: Vec<Diagnostic>,
}

pub type Summary = IndexVec<SymbolId, Needs>;

/// Go's compiler and linker refuse more.
pub const MAX_TYPE_SIZE: u64 = 1 << 40;
const MAX_VARIABLE_SIZE: u64 = 2_000_000_000;
const MAX_FRAME_SIZE: u64 = 1_000_000_000;

fn too_large(loc: Loc, what: &str, limit: &str) -> Diagnostic {
    Diagnostic::error(loc, format!("{what} cannot be larger than {limit} in Go"))
        .help("allocate the memory with `malloc`")
}

pub fn summarise(unit: &mut Unit) -> Summary {
    let types = &unit.types;
    let needs: Vec<Needs> = unit
        .symbols
        .raw
        .par_iter_mut()
        .with_min_len(64)
        .map(|symbol| {
            let _whereabouts = symbol.whereabouts();
            let mut needs = Needs::default();
            if !matches!(symbol.definition, Definition::None)
                && types.size_of(symbol.ty) > Some(MAX_VARIABLE_SIZE)
            {
                needs.unsupported.push(too_large(symbol.loc, "a static variable", "2 GB"));
            }
            match &mut symbol.definition {
                Definition::Alias(target) => needs.symbols.push((*target, symbol.loc)),
                Definition::Body(body) => {
                    prune(types, body);
                    let sizes = body.locals.iter().filter_map(|local| types.size_of(local.ty));
                    if sizes.fold(0, u64::saturating_add) > MAX_FRAME_SIZE {
                        needs.unsupported.push(too_large(symbol.loc, "a function's variables", "1 GB"));
                    }
                    let mut seen = FxHashSet::default();
                    body.walk(&mut |node| {
                        let Node::Expr(id) = node else { return };
                        if types.size_of(body.exprs[id].ty) > Some(MAX_TYPE_SIZE) {
                            needs.unsupported.push(too_large(
                                body.exprs[id].loc,
                                "an object's type",
                                "1 TiB",
                            ));
                        }
                        match body.kind(id) {
                            ExprKind::Symbol(used) if seen.insert(*used) => {
                                needs.symbols.push((*used, body.exprs[id].loc));
                            }
                            ExprKind::Unsupported(error) => needs.unsupported.push((**error).clone()),
                            _ => {}
                        }
                    });
                }
                Definition::None | Definition::Tentative => {}
            }
            needs
        })
        .collect();
    needs.into()
}
