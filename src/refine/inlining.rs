//! Puts what a tiny function returns in place of its call, where the call would hide something.
//!
//! | Before | After | Why |
//! |---|---|---|
//! | `unconst(p)` | `(void *)p` | The function would join all its callers' memory into one region of many types |
//! | `copy_bytes(&word, p, 8)` | `memcpy(&word, p, 8)` | In a library, it would mix locals with callers' buffers, and each local would need a frame |
//! | `if (is_little_endian()) a; else b;` | `a;` | Go counts the dead branch against inlining the caller |
//!
//! The two behave the same if the function is one `return`, which reads each of its parameters once and
//! in order, none is volatile, and the call has one argument of the same kind for each. A call also orders its
//! argument, so it stays where that assigns, or where another operand's effects could come between.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::Types;
use crate::ir::constant::evaluate;
use crate::ir::{
    Body, Definition, ExprId, ExprKind, IntStyle, LocalId, Node, Program, Role, Stmt, StmtKind, SymbolFlags,
    SymbolId, UnaryOp, uncast,
};
use crate::link::prune;

/// What a function returns, in terms of its parameters.
#[derive(Clone, Copy)]
enum Expansion {
    /// Its one pointer, cast.
    Cast,
    /// A call of this library function with all of them.
    Forward(SymbolId, usize),
    /// A constant with this truth.
    Truth(bool),
}

pub fn inline_calls(program: &mut Program) {
    let expansions: FxHashMap<SymbolId, Expansion> =
        program.symbols.indices().filter_map(|id| Some((id, expansion(program, id)?))).collect();
    let types = &program.types;
    program.symbols.raw.par_iter_mut().zip(&mut program.uses.raw).for_each(|(symbol, uses)| {
        let _whereabouts = symbol.whereabouts();
        if let Definition::Body(body) = &mut symbol.definition
            && uses.iter().any(|used| expansions.contains_key(used))
        {
            expand(types, body, uses, &expansions);
        }
    });
}

fn expansion(program: &Program, id: SymbolId) -> Option<Expansion> {
    let (types, body) = (&program.types, program.body(id)?);
    let first = body.stmts.iter().find(|stmt| !matches!(stmt.kind, StmtKind::Empty))?;
    let StmtKind::Return(Some(value)) = first.kind else { return None };
    let are_params = |values: &[ExprId]| {
        let is_param = |(&value, &param): (&ExprId, &LocalId)| matches!(*body.kind(value), ExprKind::Local(local) if local == param && !types.is_volatile(body.locals[param].ty));
        values.len() == body.params.len() && values.iter().zip(&body.params).all(is_param)
    };
    match *body.kind(value) {
        ExprKind::Call(_, ref args) => {
            let target = program.callee(body, value)?;
            let forwards = program.has_go_callers
                && matches!(program.role_of_call(body, value), Some(Role::Copy | Role::Fill))
                && types.compatible(program.symbols[id].ty, program.symbols[target].ty)
                && are_params(args);
            forwards.then_some(Expansion::Forward(target, args.len()))
        }
        // Without `inline` it may be a stub, which people will want to fill in.
        _ if are_params(&[]) && program.symbols[id].flags.contains(SymbolFlags::INLINE) => {
            Some(Expansion::Truth(evaluate(types, body, value)?.as_int()? != 0))
        }
        _ => {
            let pointer = uncast(types, body, value);
            let takes_any = types.pointee(body.exprs[pointer].ty).is_some_and(|target| types.is_void(target));
            (takes_any && are_params(&[pointer])).then_some(Expansion::Cast)
        }
    }
}

fn expand(
    types: &Types,
    body: &mut Body,
    uses: &mut Vec<SymbolId>,
    expansions: &FxHashMap<SymbolId, Expansion>,
) {
    let (is_condition, mut has_decided) = (conditions(body), false);
    let is_ordered = ordered_calls(types, body, expansions);
    for call in body.exprs.indices() {
        let ExprKind::Call(callee, ref args) = *body.kind(call) else { continue };
        let ExprKind::Symbol(id) = body.kind(callee) else { continue };
        let is_pointer = |value: ExprId| types.is_pointer(body.exprs[value].ty);
        match (expansions.get(id), &args[..]) {
            (Some(Expansion::Cast), &[arg])
                if is_pointer(call) && is_pointer(arg) && !is_ordered.contains(&call) =>
            {
                body.exprs[call].kind = ExprKind::Convert(uncast(types, body, arg));
            }
            (Some(&Expansion::Forward(target, count)), args) if args.len() == count => {
                body.exprs[callee].kind = ExprKind::Symbol(target);
                uses.extend((!uses.contains(&target)).then_some(target));
            }
            // Elsewhere the name says more than the number would.
            (Some(&Expansion::Truth(truth)), [])
                if is_condition[call.index()] && types.is_integer(body.exprs[call].ty) =>
            {
                body.exprs[call].kind = ExprKind::Int(truth.into(), IntStyle::Decimal);
                has_decided = true;
            }
            _ => {}
        }
    }
    if has_decided {
        prune(types, body);
    }
}

/// The calls of casts whose sequence point may show.
fn ordered_calls(
    types: &Types,
    body: &Body,
    expansions: &FxHashMap<SymbolId, Expansion>,
) -> FxHashSet<ExprId> {
    let cast = |operand: ExprId| {
        let call = uncast(types, body, operand);
        let ExprKind::Call(callee, ref args) = *body.kind(call) else { return None };
        let ExprKind::Symbol(id) = body.kind(callee) else { return None };
        matches!(expansions.get(id), Some(Expansion::Cast)).then_some((call, *args.first()?))
    };
    let has_effect = |expr| body.contains(expr, ExprKind::has_effect);
    let assigns = |kind: &ExprKind| matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. });
    let ordered = body.exprs.indices().filter_map(|expr| match *body.kind(expr) {
        ExprKind::Call(..) => cast(expr).filter(|&(_, arg)| body.contains(arg, assigns)),
        ExprKind::Binary(_, left, right) => cast(left).filter(|_| has_effect(right)),
        ExprKind::Assign(target, value)
            if !matches!(body.kind(target), ExprKind::Local(_) | ExprKind::Symbol(_)) =>
        {
            cast(value).filter(|&(_, arg)| has_effect(arg) || has_effect(target))
        }
        _ => None,
    });
    ordered.map(|(call, _)| call).collect()
}

/// For each expression, whether it is the first test of a choice.
fn conditions(body: &Body) -> Vec<bool> {
    let mut is_condition = vec![false; body.exprs.len()];
    body.walk(&mut |node| {
        let mut condition = match node {
            Node::Stmt(&Stmt { kind: StmtKind::If(condition, ..), .. }) => condition,
            Node::Expr(expr) if let ExprKind::Conditional(condition, ..) = *body.kind(expr) => condition,
            _ => return,
        };
        while let ExprKind::Unary(UnaryOp::Not, first) | ExprKind::Logical(_, first, _) =
            *body.kind(condition)
        {
            condition = first;
        }
        is_condition[condition.index()] = true;
    });
    is_condition
}
