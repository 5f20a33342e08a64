//! Turns function-like macros back into functions.
//!
//! `(n + 1) * (n + 1)`, expanded from `SQUARE(n + 1)`, becomes a call of `int SQUARE(int x)`.
//!
//! The two behave the same if neither the macro nor an argument has a side effect or is volatile, the macro
//! names no local of its caller, and each argument that can trap was always evaluated. `template` checks that.
//!
//! Each expansion that the parser marked is split into a template and arguments. The expansions of
//! one macro with the same template become calls of one static function, declared where the
//! `#define` stood.

use std::sync::Arc;

use index_vec::index_vec;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::template::{Template, split};
use crate::ctypes::{Signature, TypeId, TypeKind};
use crate::ir::{Program, *};
use crate::name::Name;
use crate::preprocess::MacroCall;
use crate::source::Loc;

/// Go inlines next to nothing into a function of 5,000 nodes, and one node of C makes one or two.
const MAX_CALLER_NODES: usize = 2500;
/// A macro that needs more functions than this is generic, and reads better expanded.
const MAX_VARIANTS: usize = 3;

struct Use {
    caller: SymbolId,
    root: ExprId,
    call: Arc<MacroCall>,
    template: Template,
}

pub fn make_functions(program: &mut Program) {
    let uses: Vec<Use> = (0..program.symbols.len())
        .into_par_iter()
        .flat_map_iter(|index| uses_in(program, SymbolId::new(index)))
        .collect();
    if uses.is_empty() {
        return;
    }
    let taken: FxHashSet<Name> = program.symbols.iter().map(|symbol| symbol.name).collect();
    let mut functions: FxHashMap<Loc, Vec<SymbolId>> = FxHashMap::default();
    for of_macro in grouped(uses, |used| used.call.definition) {
        let call = of_macro[0].call.clone();
        let mut variants = grouped(of_macro, |used| used.template.structure.clone());
        if variants.len() > MAX_VARIANTS || taken.contains(&call.name) {
            continue;
        }
        variants.sort_by_key(|uses| std::cmp::Reverse(uses.len()));
        for uses in &variants {
            let body = &uses[0].template.body;
            let name = variant_name(program, call.name, body, &variants[0][0].template.body);
            let function = define(program, name, call.definition, body.clone());
            functions.entry(call.definition).or_default().push(function);
            uses.iter().for_each(|used| replace(program, used, function));
        }
    }
    for items in &mut program.items {
        *items =
            std::mem::take(items).into_iter().flat_map(|item| with_functions(item, &functions)).collect();
    }
    program.update_bare_types();
}

fn uses_in(program: &Program, caller: SymbolId) -> Vec<Use> {
    let is_worth = |body: &&Body| !body.macro_uses.is_empty() && body.exprs.len() <= MAX_CALLER_NODES;
    // The macro's function would have the bounds checks that its caller is without.
    let is_checked = !program.symbols[caller].flags.contains(SymbolFlags::UNCHECKED);
    let Some(body) = program.body(caller).filter(|body| is_checked && is_worth(body)) else {
        return Vec::new();
    };
    let _whereabouts = program.symbols[caller].whereabouts();
    let mut is_live = index_vec![false; body.exprs.len()];
    body.walk(&mut |node| {
        if let Node::Expr(expr) = node {
            is_live[expr] = true;
        }
    });
    for value in values_beside_calls(body) {
        body.walk_expr(value, &mut |node| {
            if let Node::Expr(expr) = node {
                is_live[expr] = false;
            }
        });
    }
    let mut uses = Vec::new();
    for (root, call) in body.macro_uses.iter().rev() {
        if is_live.get(*root) == Some(&true)
            && let Some(template) = split(program, body, *root, call)
        {
            for &expr in template.own_nodes.iter().chain([root]) {
                is_live[expr] = false;
            }
            for &repeat in &template.repeats {
                body.walk_expr(repeat, &mut |node| {
                    if let Node::Expr(expr) = node {
                        is_live[expr] = false;
                    }
                });
            }
            uses.push(Use { caller, root: *root, call: call.clone(), template });
        }
    }
    uses
}

/// The right sides of assignments such as `a[f()] = X(y)`. gcc's order there depends on whether `X` is a call.
fn values_beside_calls(body: &Body) -> impl Iterator<Item = ExprId> {
    body.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. } => {
            body.contains(target, |kind| matches!(kind, ExprKind::Call(..))).then_some(value)
        }
        _ => None,
    })
}

/// In order of first appearance.
fn grouped<K: Eq + std::hash::Hash>(uses: Vec<Use>, key: impl Fn(&Use) -> K) -> Vec<Vec<Use>> {
    let (mut groups, mut places) = (Vec::<Vec<Use>>::new(), FxHashMap::default());
    for used in uses {
        let place = *places.entry(key(&used)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(used);
    }
    groups
}

/// The commonest variant has the macro's name. Another adds the first type in which it differs.
fn variant_name(program: &Program, name: Name, body: &Body, commonest: &Body) -> Name {
    let types = &program.types;
    let mut pairs = body.locals.iter().zip(&commonest.locals);
    let Some((own, _)) = pairs.find(|(own, other)| types.kind(own.ty) != types.kind(other.ty)) else {
        return name;
    };
    let described = types.describe(own.ty);
    let words = described.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !["", "const", "struct", "union", "enum"].contains(word));
    Name::new(&words.fold(name.to_string(), |name, word| format!("{name}_{word}")))
}

fn define(program: &mut Program, name: Name, loc: Loc, mut body: Body) -> SymbolId {
    let value = body.value.take();
    let types = &mut program.types;
    for local in &mut body.locals {
        local.ty = types.unqualified(local.ty);
    }
    let signature = Signature {
        result: value.map_or(TypeId::VOID, |value| types.unqualified(body.exprs[value].ty)),
        params: body.locals.iter().map(|local| local.ty).collect(),
        variadic: false,
        prototyped: true,
    };
    body.stmts.push(Stmt { kind: StmtKind::Return(value), loc, notes: None });
    let used = body.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Symbol(id) => Some(id),
        _ => None,
    });
    let (ty, uses) = (types.plain(TypeKind::Function(signature)), used.collect());
    program.add_function((name, ty, loc), SymbolFlags::INLINE, body, uses)
}

fn replace(program: &mut Program, used: &Use, function: SymbolId) {
    let (ty, template) = (program.symbols[function].ty, &used.template);
    // An operand must come before its user, so the callee takes the place of a node that goes.
    let spare = template.own_nodes.iter().chain(&template.repeats).next();
    if let (Definition::Body(body), Some(&callee)) = (&mut program.symbols[used.caller].definition, spare) {
        let (kind, loc) = (ExprKind::Symbol(function), used.call.start);
        body.exprs[callee] = Expr { kind, ty, loc };
        body.exprs[used.root].kind = ExprKind::Call(callee, template.arguments.as_slice().into());
    }
    if program.uses[used.caller].last() != Some(&function) {
        program.uses[used.caller].push(function);
    }
}

/// The item or, for the `#define` of a macro that has functions, those.
fn with_functions(mut item: Item, functions: &FxHashMap<Loc, Vec<SymbolId>>) -> Vec<Item> {
    match (item.kind, functions.get(&item.loc)) {
        (ItemKind::Omitted(_), Some(ids)) => ids
            .iter()
            .map(|&id| Item { kind: ItemKind::Definition(id), loc: item.loc, notes: item.notes.take() })
            .collect(),
        _ => vec![item],
    }
}
