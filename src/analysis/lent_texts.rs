//! Finds the `char *` parameters that a function only hands on, for the C library to read.
//!
//! Each use of one is a test for null, an argument that the library reads and does not point back into, or an
//! argument for another such parameter.

use rustc_hash::{FxHashMap, FxHashSet};

use super::references::Param;
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Program, Role, StmtKind, SymbolId, UnaryOp,
};

/// `is_free` says whether a function's signature may change, and `is_lender` whether a variadic one leaves its
/// arguments to the library.
pub fn find(
    program: &Program,
    is_free: &dyn Fn(SymbolId) -> bool,
    is_lender: &dyn Fn(SymbolId) -> bool,
) -> FxHashSet<Param> {
    let (mut lent, mut users) = (FxHashSet::default(), FxHashMap::<Param, Vec<Param>>::default());
    for (id, body) in program.symbols.indices().filter_map(|id| Some((id, program.body(id)?))) {
        let is_text = |&param: &LocalId| {
            let ty = body.locals[param].ty;
            program
                .types
                .pointee(ty)
                .is_some_and(|unit| program.types.kind(unit) == program.types.kind(TypeId::CHAR))
                && !program.types.is_volatile(ty)
        };
        if !body.params.iter().any(is_text) || !is_free(id) {
            continue;
        }
        let param = |mut expr: ExprId| {
            while let ExprKind::Convert(operand) = *body.kind(expr)
                && let [from, to] = [operand, expr].map(|side| program.types.pointee(body.exprs[side].ty))
                && from.is_some()
                && to.is_some_and(|to| program.types.is_void(to) || program.bare(to) == TypeId::UCHAR)
            {
                expr = operand;
            }
            let ExprKind::Local(local) = *body.kind(expr) else { return None };
            body.params.iter().position(|own| *own == local && is_text(own))
        };
        let mut unexplained = vec![0; body.params.len()];
        body.walk(&mut |node| {
            for_each_lent(program, body, node, is_lender, &mut |value, taker| {
                let Some(position) = param(value) else { return };
                unexplained[position] -= 1;
                taker.into_iter().for_each(|taker| users.entry(taker).or_default().push((id, position)));
            });
            if let Node::Expr(expr) = node
                && let (ExprKind::Local(_), Some(position)) = (body.kind(expr), param(expr))
            {
                unexplained[position] += 1;
            }
        });
        let is_lent = |&position: &usize| unexplained[position] == 0 && is_text(&body.params[position]);
        lent.extend((0..body.params.len()).filter(is_lent).map(|position| (id, position)));
    }
    let mut lost = Vec::from_iter(users.keys().filter(|taker| !lent.contains(taker)).copied());
    while let Some(taker) = lost.pop() {
        lost.extend(users.get(&taker).into_iter().flatten().filter(|user| lent.remove(user)));
    }
    lent
}

/// Visits the operands that a node only tests or lends, each with the program's parameter that takes it.
fn for_each_lent(
    program: &Program,
    body: &Body,
    node: Node,
    is_lender: &dyn Fn(SymbolId) -> bool,
    visit: &mut dyn FnMut(ExprId, Option<Param>),
) {
    use ExprKind::*;
    let expr = match node {
        Node::Stmt(stmt) if let StmtKind::If(condition, ..) = stmt.kind => return visit(condition, None),
        Node::Stmt(_) => return,
        Node::Expr(expr) => expr,
    };
    match *body.kind(expr) {
        Unary(UnaryOp::Not, tested) | Conditional(tested, ..) => visit(tested, None),
        Convert(dropped) if program.types.is_void(body.exprs[expr].ty) => visit(dropped, None),
        Logical(_, left, right) => [left, right].into_iter().for_each(|tested| visit(tested, None)),
        Binary(BinaryOp::Eq | BinaryOp::Ne, tested, null) if matches!(body.kind(null), Null) => {
            visit(tested, None)
        }
        Call(_, ref args) if let Some(callee) = program.callee(body, expr) => {
            let params =
                program.types.signature(program.symbols[callee].ty).map_or(&[][..], |own| &own.params);
            for (position, &arg) in args.iter().enumerate() {
                match (program.mapping(callee), params.get(position)) {
                    (None, Some(_)) => visit(arg, Some((callee, position))),
                    (None, None) if is_lender(callee) => visit(arg, None),
                    (Some(mapping), None) if mapping.prints => visit(arg, None),
                    (Some(mapping), Some(&param)) if let Some(passing) = mapping.params.get(position) => {
                        let is_constant = |unit| program.types.qualifiers(unit).contains(Qualifiers::CONST);
                        let mut pointing_in =
                            mapping.params.iter().chain([&mapping.result]).filter_map(|own| own.into);
                        if mapping.borrows
                            && mapping.role != Some(Role::Copy)
                            && !passing.kept
                            && (passing.text
                                || passing.view && program.types.pointee(param).is_some_and(is_constant))
                            && pointing_in.all(|source| usize::from(source) != position)
                        {
                            visit(arg, None)
                        }
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
