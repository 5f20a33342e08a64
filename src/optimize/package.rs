//! `--optimize`: the passes over a whole Go package, in order.
//!
//! They run after the pointer analysis and the lowering, so they change no type, no bounds and no signature that
//! Go code can name. Each function comes with legal control flow, and leaves with it.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::facts::{Advice, Function, FunctionId, Package};
use super::inline::{Policy, inline_calls};
use super::specialise::Specialiser;
use super::{captures, loops, registers};
use crate::go::{Decl, DeclKind, Func};
use crate::name::Name;
use crate::postproc;

/// How many times a copy's own calls may get copies.
const SPECIALISING_ROUNDS: usize = 4;

/// The declarations of one item of the C.
pub struct Group<'a> {
    pub decls: &'a mut Vec<Decl>,
    pub advice: Advice,
}

/// Returns the names of the functions that it adds.
pub fn optimize(groups: &mut [Group], is_taken: &(dyn Fn(Name) -> bool + Sync)) -> Vec<Name> {
    let mut package = Package::with_runtime();
    // Where each function goes back to. A copy has no position yet.
    let mut homes = FxHashMap::<FunctionId, (usize, Option<usize>)>::default();
    for (number, group) in groups.iter_mut().enumerate() {
        for (position, decl) in group.decls.iter_mut().enumerate() {
            match std::mem::replace(&mut decl.kind, DeclKind::Notes) {
                DeclKind::Func(func) => {
                    let id = package.add_function(None, Function::new(*func, group.advice));
                    homes.insert(id, (number, Some(position)));
                }
                other => {
                    package.declare(None, &other);
                    decl.kind = other;
                }
            }
        }
    }
    let variables =
        groups.iter().flat_map(|group| &*group.decls).filter(|decl| matches!(decl.kind, DeclKind::Var(_)));
    variables.for_each(|decl| package.declare(None, &decl.kind));

    let mut pending = Vec::from_iter(package.functions.indices().filter(|id| homes.contains_key(id)));
    for (id, func) in inline_all(&package, &pending, &Policy::Tiny) {
        package.functions[id].replace(func);
    }
    let (policy, mut specialiser, mut finished) =
        (Policy::full(&package), Specialiser::default(), Vec::new());
    for round in 0..=SPECIALISING_ROUNDS {
        let mut funcs = inline_all(&package, &std::mem::take(&mut pending), &policy);
        if round < SPECIALISING_ROUNDS {
            for (original, copy) in specialiser.run(&mut package, &mut funcs, is_taken) {
                homes.insert(copy, (homes[&original].0, None));
                pending.push(copy);
            }
        }
        finished.append(&mut funcs);
    }
    finished.par_iter_mut().for_each(|(_, func)| {
        captures::copy_into_closure(&package, func);
        postproc::loops::simplify(func, true);
        postproc::unreachable::remove(func);
        postproc::redundant::remove(func);
        loops::selects::remove_branches(&package, func);
        loops::bounds::check_once(&package, func);
        postproc::loops::simplify(func, true);
        registers::spare_for_dispatch(&package, func);
    });
    let copies = finished.iter().filter(|(id, _)| homes[id].1.is_none()).map(|(_, func)| func.name).collect();
    for (id, func) in finished {
        match homes[&id] {
            (group, Some(position)) => groups[group].decls[position].kind = func.into(),
            (group, None) => groups[group].decls.push(Decl { kind: func.into(), notes: None }),
        }
    }
    copies
}

fn inline_all(package: &Package, ids: &[FunctionId], policy: &Policy) -> Vec<(FunctionId, Func)> {
    ids.par_iter().with_max_len(8).map(|&id| (id, inline_calls(package, id, policy))).collect()
}
