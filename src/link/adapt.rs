//! Makes each use of a symbol agree with its definition.
//!
//! A unit may declare a symbol with another type than the one it has, a weak symbol may be
//! missing, and a library function needs a plain function in front of it to have an address.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ctypes::TypeId;
use crate::ir::{
    Body, Definition, Expr, ExprId, ExprKind, Local, Node, Program, Stmt, StmtKind, Symbol, SymbolFlags,
    SymbolId,
};
use crate::name::Name;
use crate::source::Loc;

pub fn reconcile_declarations(program: &mut Program) {
    let doubtful: Vec<(SymbolId, Vec<ExprId>)> = (0..program.symbols.len())
        .into_par_iter()
        .filter_map(|index| {
            let user = SymbolId::new(index);
            let _whereabouts = program.symbols[user].whereabouts();
            let exprs = doubtful_uses(program, program.body(user)?);
            (!exprs.is_empty()).then_some((user, exprs))
        })
        .collect();
    let mut adapters = FxHashMap::default();
    for (user, exprs) in doubtful {
        let _whereabouts = program.symbols[user].whereabouts();
        let definition = std::mem::replace(&mut program.symbols[user].definition, Definition::Tentative);
        let Definition::Body(mut body) = definition else {
            continue;
        };
        for expr in exprs {
            reconcile(program, user, &mut body, expr, &mut adapters);
        }
        program.symbols[user].definition = Definition::Body(body);
    }
    // Code that tests a missing weak symbol's address still has to compile.
    let used: Vec<SymbolId> = program.uses.iter().flatten().copied().collect();
    for id in used {
        if is_missing_weak(program, id) {
            let (function, Symbol { ty, loc, .. }) = (program.is_function(id), &program.symbols[id]);
            let body = || Definition::Body(Box::new(body_with_params(program, *ty, *loc)));
            program.symbols[id].definition = if function { body() } else { Definition::Tentative };
        }
    }
}

fn is_missing_weak(program: &Program, id: SymbolId) -> bool {
    let symbol = &program.symbols[id];
    !program.is_defined(id) && symbol.mapping.is_none() && symbol.flags.contains(SymbolFlags::WEAK)
}

/// The addresses of symbols, and the uses of variables, that may need a change.
fn doubtful_uses(program: &Program, body: &Body) -> Vec<ExprId> {
    let differs = |expr: ExprId, id: SymbolId| {
        program.bare(body.exprs[expr].ty) != program.bare(program.symbols[id].ty)
    };
    let mut exprs = Vec::new();
    body.walk(&mut |node| {
        let Node::Expr(expr) = node else { return };
        let doubtful = match *body.kind(expr) {
            ExprKind::Symbol(id) => !program.is_function(id) && differs(expr, id),
            ExprKind::AddressOf(operand) | ExprKind::Decay(operand) => {
                matches!(*body.kind(operand), ExprKind::Symbol(id)
                    if !program.is_defined(id) || program.is_function(id) && differs(operand, id))
            }
            _ => false,
        };
        if doubtful {
            exprs.push(expr);
        }
    });
    exprs
}

fn reconcile(
    program: &mut Program,
    user: SymbolId,
    body: &mut Body,
    expr: ExprId,
    adapters: &mut FxHashMap<SymbolId, SymbolId>,
) {
    let Expr { ty: declared, loc, .. } = body.exprs[expr];
    let address_of = |program: &mut Program, body: &mut Body, id: SymbolId| {
        let ty = program.symbols[id].ty;
        let symbol = body.exprs.push(Expr { kind: ExprKind::Symbol(id), ty, loc });
        let ty = program.types.pointer_to(ty);
        body.exprs.push(Expr { kind: ExprKind::AddressOf(symbol), ty, loc })
    };
    match *body.kind(expr) {
        ExprKind::Symbol(id) => {
            let actual = program.symbols[id].ty;
            let element = |ty| program.types.element(ty).map(|element| program.bare(element));
            if element(declared).is_some() && element(declared) == element(actual) {
                body.exprs[expr].ty = actual;
                return;
            }
            let kind = ExprKind::Convert(address_of(program, body, id));
            let ty = program.types.pointer_to(declared);
            body.exprs[expr].kind = ExprKind::Deref(body.exprs.push(Expr { kind, ty, loc }));
        }
        ExprKind::AddressOf(operand) | ExprKind::Decay(operand) => {
            let ExprKind::Symbol(mut id) = *body.kind(operand) else {
                return;
            };
            if is_missing_weak(program, id) {
                body.exprs[expr].kind = ExprKind::Null;
            } else if program.is_function(id) {
                if !program.is_defined(id) {
                    id = *adapters.entry(id).or_insert_with(|| add_adapter(program, id));
                    program.uses[user].push(id);
                }
                body.exprs[expr].kind = ExprKind::Convert(address_of(program, body, id));
            }
        }
        _ => {}
    }
}

pub(super) fn body_with_params(program: &Program, function: TypeId, loc: Loc) -> Body {
    let mut body = Body::default();
    let params = program.types.signature(function).map_or(&[][..], |signature| &signature.params);
    for (&ty, letter) in params.iter().zip(('a'..='z').cycle()) {
        let name = Name::new(&letter.to_string());
        body.params.push(body.locals.push(Local { name, ty, loc, align: None }));
    }
    body
}

/// Adds a function that passes its arguments on to the library function `target`.
fn add_adapter(program: &mut Program, target: SymbolId) -> SymbolId {
    let Symbol { ty, loc, name, .. } = program.symbols[target];
    let result = program.types.signature(ty).map_or(TypeId::VOID, |signature| signature.result);
    let mut body = body_with_params(program, ty, loc);
    let args = body
        .locals
        .iter_enumerated()
        .map(|(id, local)| body.exprs.push(Expr { kind: ExprKind::Local(id), ty: local.ty, loc }))
        .collect();
    let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(target), ty, loc });
    let call = body.exprs.push(Expr { kind: ExprKind::Call(callee, args), ty: result, loc });
    let kind =
        if program.types.is_void(result) { StmtKind::Expr(call) } else { StmtKind::Return(Some(call)) };
    body.stmts.push(Stmt { kind, loc, notes: None });
    add_function(program, name, ty, loc, body, vec![target])
}

/// Adds a function that no unit has.
pub(super) fn add_function(
    program: &mut Program,
    name: Name,
    ty: TypeId,
    loc: Loc,
    body: Body,
    uses: Vec<SymbolId>,
) -> SymbolId {
    let adapter = program.add_function((name, ty, loc), SymbolFlags::BUNDLED, body, uses);
    program.adapters.push(adapter);
    adapter
}
