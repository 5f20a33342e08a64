//! Finds the variadic functions that read their own arguments.
//!
//! The others only hand their `va_list` to the library, as a logging function does, so what is
//! passed to them is borrowed and keeps its representation.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::ast::c::{ExprKind, Intrinsic, Node, SymbolId};
use crate::ctypes::TypeKind;
use crate::link::Program;

pub fn readers(program: &Program) -> FxHashSet<SymbolId> {
    let types = &program.types;
    let takes_list = |id: SymbolId| {
        types.signature(program.symbols[id].ty).is_some_and(|signature| {
            signature.variadic || signature.params.iter().any(|&param| *types.kind(param) == TypeKind::VaList)
        })
    };
    let candidates: Vec<SymbolId> = program.symbols.indices().filter(|&id| takes_list(id)).collect();
    let summaries: Vec<(SymbolId, bool, Vec<SymbolId>)> = candidates
        .into_par_iter()
        .filter_map(|id| {
            let body = program.body(id)?;
            let (mut reads, mut passes_to) = (false, Vec::new());
            body.walk(&mut |node| {
                let Node::Expr(expr) = node else { return };
                let mut has_list = false;
                body.kind(expr).for_each_operand(|operand| {
                    has_list |= *types.kind(body.exprs[operand].ty) == TypeKind::VaList;
                });
                match *body.kind(expr) {
                    _ if !has_list => {}
                    ExprKind::Intrinsic(Intrinsic::VaArg, _) => {
                        reads |= types.is_pointer(body.exprs[expr].ty)
                    }
                    ExprKind::Intrinsic(_, ref lists) => {
                        reads |= !matches!(body.kind(lists[0]), ExprKind::Local(_));
                    }
                    ExprKind::Convert(_) => {}
                    ExprKind::Call(callee, _) => match *body.kind(callee) {
                        ExprKind::Symbol(callee) => passes_to.push(callee),
                        _ => reads = true,
                    },
                    _ => reads = true,
                }
            });
            Some((id, reads, passes_to))
        })
        .collect();

    let mut readers = FxHashSet::default();
    loop {
        let before = readers.len();
        for (id, reads, passes_to) in &summaries {
            if *reads || passes_to.iter().any(|callee| readers.contains(callee)) {
                readers.insert(*id);
            }
        }
        if readers.len() == before {
            return readers;
        }
    }
}
