//! What callers tell about a function's parameters.

use std::collections::hash_map::Entry;

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::BodyProofs;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Program, SymbolId, called, uncast};

type Parameter = (SymbolId, LocalId);

/// The parameter that `expr` is, apart from conversions.
pub fn parameter_in(body: &Body, mut expr: ExprId) -> Option<LocalId> {
    while let ExprKind::Convert(operand) = *body.kind(expr) {
        expr = operand;
    }
    match *body.kind(expr) {
        ExprKind::Local(local) if body.params.contains(&local) => Some(local),
        _ => None,
    }
}

/// Each argument of a call by name, with its parameter if the C defines the function.
fn arguments<'a>(program: &'a Program, body: &'a Body) -> impl Iterator<Item = (ExprId, Option<Parameter>)> {
    let calls = body.exprs.iter().filter_map(|expr| match &expr.kind {
        ExprKind::Call(callee, args) => Some((called(program, body, *callee), args)),
        _ => None,
    });
    calls.flat_map(move |(callee, args)| {
        let param = move |position: usize| Some((callee?, *program.body(callee?)?.params.get(position)?));
        args.iter().enumerate().map(move |(position, &arg)| (arg, param(position)))
    })
}

/// A pointer that a caller follows after the call is also followed after each call that it is passed on to.
pub(super) fn follow_into_callees(program: &Program, bodies: &mut IndexVec<SymbolId, BodyProofs>) {
    let mut pending: Vec<SymbolId> =
        bodies.indices().filter(|&id| !bodies[id].followed_later.is_empty()).collect();
    let mut followed: FxHashSet<Parameter> = FxHashSet::default();
    while let Some(id) = pending.pop() {
        let Some(body) = program.body(id) else { continue };
        for (arg, param) in
            arguments(program, body).filter(|&(arg, _)| program.types.is_pointer(body.exprs[arg].ty))
        {
            let pointer = uncast(&program.types, body, arg);
            if parameter_in(body, pointer).is_some_and(|own| followed.contains(&(id, own))) {
                bodies[id].followed_later.insert(pointer);
            }
            if let Some(param) =
                param.filter(|&p| bodies[id].followed_later.contains(&pointer) && followed.insert(p))
            {
                pending.push(param.0);
            }
        }
    }
}

/// The largest constant that each parameter is given, directly or through other parameters.
pub(super) fn largest_arguments(
    program: &Program,
    bodies: &IndexVec<SymbolId, BodyProofs>,
) -> FxHashMap<Parameter, i32> {
    let passed_by = |id: SymbolId| {
        let calls = program
            .body(id)
            .into_iter()
            .flat_map(move |body| arguments(program, body).map(move |arg| (body, arg)));
        calls.filter_map(move |(body, (arg, param))| {
            let known = bodies[id].known(arg);
            match parameter_in(body, arg) {
                _ if !program.types.is_integer(body.exprs[arg].ty) => None,
                _ if known.min == known.max && known.max < i32::MAX => Some((Ok(known.max), param?)),
                own => Some((Err((id, own?)), param?)),
            }
        })
    };
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let (mut constants, mut copies) = (Vec::new(), FxHashMap::<Parameter, Vec<Parameter>>::default());
    for (source, param) in ids.flat_map_iter(passed_by).collect::<Vec<_>>() {
        match source {
            Ok(value) => constants.push((value, param)),
            Err(own) => copies.entry(own).or_default().push(param),
        }
    }
    // The largest goes first, so each parameter is settled once.
    constants.sort();
    let mut largest = FxHashMap::default();
    while let Some((value, param)) = constants.pop() {
        if let Entry::Vacant(entry) = largest.entry(param) {
            entry.insert(value);
            constants.extend(copies.remove(&param).unwrap_or_default().into_iter().map(|copy| (value, copy)));
        }
    }
    largest
}
