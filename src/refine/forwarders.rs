//! In a library, replaces a call of a function that only forwards to `memcpy`, `memmove` or `memset`
//! by a call of that.
//!
//! `copy_bytes(&word, p, 8)` becomes `memcpy(&word, p, 8)`. The function's parameters would otherwise
//! mix the addresses of locals with callers' buffers, and those locals would each need a frame. The
//! two behave the same if the function has the library's types, passes its parameters on in order,
//! and returns the result.

use rustc_hash::FxHashMap;

use crate::ir::{ExprId, ExprKind, Program, Role, Stmt, StmtKind, SymbolId};

/// The library function that `id` forwards to.
fn target(program: &Program, id: SymbolId) -> Option<SymbolId> {
    let body = program.body(id)?;
    let mut stmts = body.stmts.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Empty));
    let (Some(&Stmt { kind: StmtKind::Return(Some(value)), .. }), None) = (stmts.next(), stmts.next()) else {
        return None;
    };
    let ExprKind::Call(callee, ref args) = *body.kind(value) else { return None };
    let ExprKind::Symbol(target) = *body.kind(callee) else { return None };
    let is_param =
        |(&arg, &param): (&ExprId, _)| matches!(*body.kind(arg), ExprKind::Local(local) if local == param);
    let forwards = matches!(program.mapping(target)?.role, Some(Role::Copy | Role::Fill))
        && program.types.compatible(program.symbols[id].ty, program.symbols[target].ty)
        && args.len() == body.params.len()
        && args.iter().zip(&body.params).all(is_param);
    forwards.then_some(target)
}

pub fn call_directly(program: &mut Program) {
    let ids = program.symbols.indices().filter(|_| program.has_go_callers);
    let targets: FxHashMap<SymbolId, SymbolId> =
        ids.filter_map(|id| Some((id, target(program, id)?))).collect();
    for user in program.symbols.indices() {
        let used = Vec::from_iter(program.uses[user].iter().filter_map(|id| targets.get(id)).copied());
        let Some(body) = program.body_mut(user).filter(|_| !used.is_empty()) else { continue };
        for expr in body.exprs.indices() {
            if let ExprKind::Call(callee, ref args) = *body.kind(expr)
                && let (ExprKind::Symbol(id), 3) = (body.kind(callee), args.len())
                && let Some(&target) = targets.get(id)
            {
                body.exprs[callee].kind = ExprKind::Symbol(target);
            }
        }
        for target in used {
            if !program.uses[user].contains(&target) {
                program.uses[user].push(target);
            }
        }
    }
}
