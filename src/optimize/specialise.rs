//! Copies a function for each set of constant arguments that makes it much simpler.
//!
//! `search(s, 4)` becomes `_search_with_x_4(s)`, whose body starts with `width := 4` and has no branch for other widths.
//!
//! The two behave the same if the argument always has that value and no effect. Static locals are package-level
//! variables, so the copies share them.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::facts::{Advice, Function, FunctionId, KnownLocals, Package, View, weight};
use super::prune::prune;
use crate::go::*;
use crate::name::Name;

/// A copy has to be this many percent lighter, unless the C asks for inlining.
const LEAST_SAVING: usize = 20;
const MOST_COPIES: usize = 4;
const MOST_COPIES_IF_ASKED: usize = 64;

/// A function, and the value of each parameter that has one.
type Request = (FunctionId, Vec<Option<i128>>);

/// The callee's parameters that hold one value throughout this call. `known` has the caller's locals.
pub fn known_parameters(view: View, known: &KnownLocals, call: &Expr, callee: FunctionId) -> KnownLocals {
    let (package, func) = (view.package, &view.package.functions[callee].func);
    let (Expr::Call(_, arguments), params) = (call, &func.signature.params) else {
        return KnownLocals::default();
    };
    let value = |(&param, argument): (&LocalId, &Expr)| {
        let ty = &func.locals[param].ty;
        let value = view.value(argument, known)?;
        let is_counted = package.integer(ty).is_some() || package.is_bool(ty);
        (is_counted && package.summary(callee).usage[param].is_steady()).then_some((param, value))
    };
    params.iter().zip(arguments).filter(|_| params.len() == arguments.len()).filter_map(value).collect()
}

#[derive(Default)]
pub struct Specialiser {
    /// `None` for a copy that is not worth making.
    names: FxHashMap<Request, Option<Name>>,
    counts: FxHashMap<FunctionId, usize>,
}

impl Specialiser {
    /// Redirects the calls of `callers`. Returns each new copy, after its original.
    pub fn run(
        &mut self,
        package: &mut Package,
        callers: &mut [(FunctionId, Func)],
        is_taken: &(dyn Fn(Name) -> bool + Sync),
    ) -> Vec<(FunctionId, FunctionId)> {
        let shared = &*package;
        let requests = callers.par_iter_mut().flat_map_iter(|(_, func)| {
            let mut found = Vec::new();
            for_each_request(shared, func, &mut |request, _| found.push(request));
            found
        });
        let mut wanted = BTreeMap::<Request, usize>::new();
        for request in
            requests.collect::<Vec<_>>().into_iter().filter(|request| !self.names.contains_key(request))
        {
            *wanted.entry(request).or_default() += 1;
        }
        let mut copies: Vec<_> =
            wanted.into_par_iter().map(|(request, calls)| (copy(shared, &request), request, calls)).collect();
        copies.sort_by_key(|&(_, _, calls)| std::cmp::Reverse(calls));
        let mut added = Vec::new();
        for (func, request, _) in copies {
            let (original, advice) = (request.0, package.functions[request.0].advice);
            let count = self.counts.entry(original).or_default();
            let most = if advice == Advice::AlwaysInline { MOST_COPIES_IF_ASKED } else { MOST_COPIES };
            let func = func.filter(|func| *count < most && !is_taken(func.name));
            self.names.insert(request, func.as_ref().map(|func| func.name));
            *count += usize::from(func.is_some());
            added.extend(
                func.map(|func| {
                    (original, package.add_function(None, Function::new(func, Advice::OutOfLine)))
                }),
            );
        }
        let package = &*package;
        callers.par_iter_mut().for_each(|(_, func)| {
            for_each_request(package, func, &mut |request, call| {
                if let (Some(&Some(name)), Expr::Call(callee, arguments)) = (self.names.get(&request), call) {
                    let mut values = request.1.iter();
                    arguments.retain(|_| values.next() == Some(&None));
                    **callee = Expr::Name(name);
                }
            })
        });
        added
    }
}

fn for_each_request(package: &Package, func: &mut Func, visit: &mut impl FnMut(Request, &mut Expr)) {
    let known = prune(package, func, KnownLocals::default());
    let view = package.view(&func.locals);
    let mut visit = |call: &mut Expr| {
        let Expr::Call(callee, _) = call else { return };
        let Some(id) = package.function_named(callee) else { return };
        let function = &package.functions[id];
        if function.is_runtime
            || !function.is_movable
            || function.is_generic()
            || function.advice == Advice::OutOfLine
        {
            return;
        }
        let values = known_parameters(view, &known, call, id);
        if !values.is_empty() {
            visit((id, function.params().map(|param| values.get(&param).copied()).collect()), call);
        }
    };
    walk_stmts_mut(&mut func.body, &mut |stmt| stmt.for_each_expr_mut(&mut |root| root.walk_mut(&mut visit)));
}

fn copy(package: &Package, (id, values): &Request) -> Option<Func> {
    let function = &package.functions[*id];
    let mut has_loop = false;
    walk_stmts(&function.func.body, &mut |stmt| has_loop |= matches!(stmt.kind, StmtKind::For(_)));
    if !has_loop && function.advice != Advice::AlwaysInline {
        return None;
    }
    let mut func = function.func.clone();
    let (mut name, mut declarations) = (format!("_{}_with", func.name), Vec::new());
    for (local, value) in std::mem::take(&mut func.signature.params).into_iter().zip(values) {
        name += &value.map_or("_x".into(), |value| format!("_{value}").replace('-', "m"));
        match *value {
            Some(value) => {
                let value = Some(package.view(&func.locals).constant(value, &func.locals[local].ty));
                declarations.push(StmtKind::Declare { local, value, typed: true }.into());
            }
            None => func.signature.params.push(local),
        }
    }
    func.name = Name::new(&name);
    func.body.splice(..0, declarations);
    prune(package, &mut func, KnownLocals::default());
    let is_simpler = weight(&func.body) * 100 <= package.summary(*id).weight * (100 - LEAST_SAVING);
    (is_simpler || function.advice == Advice::AlwaysInline).then_some(func)
}
