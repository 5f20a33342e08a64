//! Replaces a call of a function that only casts its pointer argument by that cast.
//!
//! Such a function, like one that casts `const` away, would otherwise join the memory of all its
//! callers into one region of many types.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::ir::{Definition, ExprKind, Program, Stmt, StmtKind, SymbolId, uncast};

fn is_identity(program: &Program, id: SymbolId) -> bool {
    let Some(body) = program.body(id) else {
        return false;
    };
    let ([param], [Stmt { kind: StmtKind::Return(Some(value)), .. }]) = (&body.params[..], &body.stmts[..])
    else {
        return false;
    };
    let takes_any =
        program.types.pointee(body.locals[*param].ty).is_some_and(|target| program.types.is_void(target));
    takes_any
        && !program.types.is_volatile(body.locals[*param].ty)
        && matches!(body.kind(uncast(&program.types, body, *value)), ExprKind::Local(local) if local == param)
}

pub fn inline_calls(program: &mut Program) {
    let identities: FxHashSet<SymbolId> =
        program.symbols.indices().filter(|&id| is_identity(program, id)).collect();
    if identities.is_empty() {
        return;
    }
    let types = &program.types;
    program.symbols.raw.par_iter_mut().for_each(|symbol| {
        let _whereabouts = symbol.whereabouts();
        let Definition::Body(body) = &mut symbol.definition else {
            return;
        };
        for expr in body.exprs.indices() {
            if let ExprKind::Call(callee, ref args) = *body.kind(expr)
                && let (ExprKind::Symbol(id), &[arg]) = (body.kind(callee), &args[..])
                && identities.contains(id)
                && [expr, arg].iter().all(|&value| types.is_pointer(body.exprs[value].ty))
            {
                body.exprs[expr].kind = ExprKind::Convert(uncast(types, body, arg));
            }
        }
    });
}
