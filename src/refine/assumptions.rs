//! Drops a branch that only advises gcc's optimiser.
//!
//! `if (f() < 0) __builtin_unreachable();` becomes `f();`, and likewise for `?:`.
//!
//! The branch must do nothing before that call, and the condition's side effects stay. gcc makes no test
//! there, so its build goes on even where the advice is wrong.

use rayon::prelude::*;

use crate::ir::{Body, Definition, ExprId, ExprKind, Program, Stmt, StmtKind, SymbolId};

pub fn remove(program: &mut Program) {
    let is_builtin = |id: &SymbolId| program.symbols[*id].name == crate::name!("__builtin_unreachable");
    let builtins: Vec<SymbolId> = program.symbols.indices().filter(is_builtin).collect();
    program.symbols.raw.par_iter_mut().zip(&program.uses.raw).for_each(|(symbol, uses)| {
        if let Definition::Body(body) = &mut symbol.definition
            && uses.iter().any(|used| builtins.contains(used))
        {
            remove_from(body, &builtins);
        }
    });
}

fn remove_from(body: &mut Body, builtins: &[SymbolId]) {
    let mut is_unreachable = vec![false; body.exprs.len()];
    for expr in body.exprs.indices() {
        let holds = |expr: ExprId| is_unreachable[expr.index()];
        match *body.kind(expr) {
            ExprKind::Call(callee, _) => {
                is_unreachable[expr.index()] =
                    matches!(body.kind(callee), ExprKind::Symbol(id) if builtins.contains(id))
            }
            ExprKind::Convert(first) | ExprKind::Comma(first, _) => {
                is_unreachable[expr.index()] = holds(first)
            }
            ExprKind::Conditional(condition, then, otherwise) if holds(then) != holds(otherwise) => {
                body.exprs[expr].kind =
                    ExprKind::Comma(condition, if holds(then) { otherwise } else { then });
            }
            _ => {}
        }
    }
    let is_dead = |stmts: &[Stmt]| {
        let mut steps = stmts.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Empty));
        matches!((steps.next(), steps.next()), (Some(&Stmt { kind: StmtKind::Expr(call), .. }), None) if is_unreachable[call.index()])
    };
    body.for_each_list_mut(&mut |list| {
        for stmt in list {
            if let StmtKind::If(condition, then, otherwise) = &mut stmt.kind
                && is_dead(then) != is_dead(otherwise)
            {
                let test = Stmt { kind: StmtKind::Expr(*condition), loc: stmt.loc, notes: None };
                let live = std::mem::take(if is_dead(then) { otherwise } else { then });
                stmt.kind = StmtKind::Block(std::iter::once(test).chain(live).collect());
            }
        }
    });
}
