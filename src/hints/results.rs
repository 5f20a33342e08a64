//! `type: void`, which removes a result that nobody uses: `return f();` becomes `f(); return;`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Wanted;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{Definition, ExprId, ExprKind, Holder, Node, Program, Stmt, StmtKind, SymbolId, called};
use crate::source::Diagnostic;

pub fn remove(program: &mut Program, wanted: &[Wanted]) -> Vec<Diagnostic> {
    let function = |wanted: &Wanted| if let Holder::Symbol(id) = wanted.holder { Some(id) } else { None };
    let functions: FxHashMap<SymbolId, &Wanted> =
        wanted.iter().filter_map(|w| Some((function(w)?, w))).collect();
    let mut errors = Vec::new();
    errors.extend(
        program.main.and_then(|main| functions.get(&main)).map(|w| w.refusal("that is the exit status", &[])),
    );
    let is_caller = |&id: &SymbolId| program.uses[id].iter().any(|used| functions.contains_key(used));
    let mut calls: Vec<(SymbolId, ExprId)> = Vec::new();
    for (id, body) in
        program.symbols.indices().filter(is_caller).filter_map(|id| Some((id, program.body(id)?)))
    {
        let (mut dropped, mut own_calls) = (FxHashSet::default(), Vec::new());
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Expr(expr) | StmtKind::For { step: Some(expr), .. } => _ = dropped.insert(expr),
                StmtKind::Return(Some(value)) if functions.contains_key(&id) => _ = dropped.insert(value),
                _ => {}
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Convert(operand) if program.types.is_void(body.exprs[expr].ty) => {
                    _ = dropped.insert(operand)
                }
                ExprKind::Comma(first, _) => _ = dropped.insert(first),
                ExprKind::Call(callee, _) | ExprKind::AddressOf(callee) => own_calls
                    .extend(called(program, body, callee).and_then(|f| Some((expr, *functions.get(&f)?)))),
                _ => {}
            },
        });
        for (expr, wanted) in own_calls {
            match dropped.contains(&expr) && matches!(body.kind(expr), ExprKind::Call(..)) {
                true => calls.push((id, expr)),
                false => errors.push(
                    wanted.refusal("the C uses its result or its address", &[(body.exprs[expr].loc, "here")]),
                ),
            }
        }
    }
    if errors.is_empty() {
        for (id, call) in calls {
            program.body_mut(id).into_iter().for_each(|body| body.exprs[call].ty = TypeId::VOID);
        }
        let mut ids = Vec::from_iter(functions.into_keys());
        ids.sort();
        ids.into_iter().for_each(|id| make_void(program, id));
    }
    errors
}

fn make_void(program: &mut Program, id: SymbolId) {
    let symbol = &mut program.symbols[id];
    let mut kind = program.types.kind(symbol.ty).clone();
    if let (TypeKind::Function(signature), Definition::Body(body)) = (&mut kind, &mut symbol.definition) {
        signature.result = TypeId::VOID;
        body.for_each_list_mut(&mut |list| {
            for mut stmt in std::mem::take(list) {
                if let StmtKind::Return(value @ Some(_)) = &mut stmt.kind {
                    let (loc, notes) = (stmt.loc, stmt.notes.take());
                    list.extend(value.take().map(|value| Stmt { kind: StmtKind::Expr(value), loc, notes }));
                }
                list.push(stmt);
            }
        });
    }
    symbol.ty = program.types.with_kind(symbol.ty, kind);
    program.update_bare_types();
}
