//! What the link needs to know of each definition.

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::prune::prune;
use crate::ast::c::{Definition, ExprKind, Node, SymbolId, Unit};
use crate::source::{Diagnostic, Loc};

#[derive(Default)]
pub struct Needs {
    /// Each symbol that is used, with its first use.
    pub symbols: Vec<(SymbolId, Loc)>,
    pub unsupported: Vec<Diagnostic>,
}

pub type Summary = IndexVec<SymbolId, Needs>;

pub fn summarise(unit: &mut Unit) -> Summary {
    let types = &unit.types;
    let needs: Vec<Needs> = unit
        .symbols
        .raw
        .par_iter_mut()
        .with_min_len(64)
        .map(|symbol| {
            let mut needs = Needs::default();
            match &mut symbol.definition {
                Definition::Alias(target) => needs.symbols.push((*target, symbol.loc)),
                Definition::Body(body) => {
                    prune(types, body);
                    let mut seen = FxHashSet::default();
                    body.walk(&mut |node| {
                        let Node::Expr(id) = node else { return };
                        match body.kind(id) {
                            ExprKind::Symbol(used) if seen.insert(*used) => {
                                needs.symbols.push((*used, body.exprs[id].loc));
                            }
                            ExprKind::Unsupported(error) => {
                                needs.unsupported.push((**error).clone())
                            }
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
