//! Turns function-like macros back into functions.
//!
//! `(n + 1) * (n + 1)`, expanded from `SQUARE(n + 1)`, becomes a call of `int SQUARE(int x)`.
//!
//! The two behave the same if nothing is volatile, the macro names no local of its caller and does not jump out, and
//! its arguments can be evaluated first. `template` checks that. A macro with side effects must also stand where
//! nothing else is evaluated in an open order.
//!
//! Each expansion that the parser marked is split into a template and arguments. The expansions of
//! one macro with the same template become calls of one static function, declared where the
//! `#define` stood.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::template::{Caller, Expansion, Template, split};
use crate::analysis::addresses::addressed_locals;
use crate::ctypes::{Signature, TypeId, TypeKind};
use crate::ir::{Program, *};
use crate::name::Name;
use crate::preprocess::MacroCall;
use crate::source::Loc;

/// Go inlines next to nothing into a function of 5,000 nodes, and one node of C makes one or two.
const MAX_CALLER_NODES: usize = 2500;
/// A shorter statement is as plain as a call.
const MIN_STATEMENT_NODES: usize = 12;
/// A macro that needs more functions than this is generic, and reads better expanded.
const MAX_VARIANTS: usize = 3;

struct Use {
    caller: SymbolId,
    /// The expression, or else the condition of the `do` statement.
    root: ExprId,
    is_statement: bool,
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
    let mut statements = FxHashMap::<SymbolId, FxHashSet<ExprId>>::default();
    for of_macro in grouped(uses, |used| used.call.definition) {
        let call = of_macro[0].call.clone();
        let mut variants = grouped(of_macro, |used| used.template.structure.clone());
        if variants.len() > MAX_VARIANTS || taken.contains(&call.name) {
            continue;
        }
        variants.retain(|uses| {
            !uses[0].template.has_effects || uses[0].template.body.exprs.len() >= MIN_STATEMENT_NODES
        });
        variants.sort_by_key(|uses| std::cmp::Reverse(uses.len()));
        for uses in &variants {
            let template = &uses[0].template;
            let name = variant_name(program, call.name, &template.body, &variants[0][0].template.body);
            let function = define(program, name, call.definition, template.body.clone());
            functions.entry(call.definition).or_default().push(function);
            for used in uses {
                replace(program, used, function);
                statements.entry(used.caller).or_default().extend(used.is_statement.then_some(used.root));
            }
        }
    }
    for (caller, calls) in statements.into_iter().filter(|(_, calls)| !calls.is_empty()) {
        program.body_mut(caller).into_iter().for_each(|body| keep_only_conditions(body, &calls));
    }
    for items in &mut program.items {
        *items =
            std::mem::take(items).into_iter().flat_map(|item| with_functions(item, &functions)).collect();
    }
    program.update_bare_types();
}

fn uses_in(program: &Program, caller: SymbolId) -> Vec<Use> {
    // The macro's function would have the bounds checks that its caller is without.
    let is_checked = !program.symbols[caller].flags.contains(SymbolFlags::UNCHECKED);
    let Some(body) = program.body(caller).filter(|body| is_checked && !body.macro_uses.is_empty()) else {
        return Vec::new();
    };
    let _whereabouts = program.symbols[caller].whereabouts();
    let (places, is_addressed) = (Places::find(program, body), addressed_locals(&program.types, body));
    let mut is_live = index_vec![false; body.exprs.len()];
    body.expressions().into_iter().for_each(|expr| is_live[expr] = true);
    let mut size = is_live.iter().filter(|&&is_live| is_live).count();
    values_beside_calls(body).for_each(|value| for_each_node(body, value, &mut |expr| is_live[expr] = false));
    let mut uses = Vec::new();
    for &(root, ref call) in body.macro_uses.iter().rev() {
        let expansion = match places.statements.get(&root) {
            _ if is_live.get(root) != Some(&true) => continue,
            Some(&stmts) if body.exprs[root].loc == call.start && places.starts[&root] == call.start => {
                Expansion::Statements(stmts)
            }
            _ if places.is_dropped[root] => Expansion::Dropped(root),
            _ => Expansion::Value(root),
        };
        let is_statement = matches!(expansion, Expansion::Statements(_));
        let template = split(&Caller { program, body, is_addressed: &is_addressed }, expansion, call);
        let is_ordered =
            |template: &Template| !template.has_effects || places.is_sequenced[root] && !places.calls_setjmp;
        let Some(template) = template.filter(is_ordered) else { continue };
        let mut drop = |expr: ExprId| size -= usize::from(std::mem::take(&mut is_live[expr]));
        template.own_nodes.iter().chain([&root]).for_each(|&expr| drop(expr));
        template.repeats.iter().for_each(|&repeat| for_each_node(body, repeat, &mut drop));
        uses.push(Use { caller, root, is_statement, call: call.clone(), template });
    }
    if size > MAX_CALLER_NODES { Vec::new() } else { uses }
}

fn for_each_node(body: &Body, root: ExprId, visit: &mut impl FnMut(ExprId)) {
    body.walk_expr(root, &mut |node| {
        if let Node::Expr(expr) = node {
            visit(expr);
        }
    });
}

/// Where each expression stands.
struct Places<'a> {
    is_dropped: IndexVec<ExprId, bool>,
    /// Nothing that could see its effects is evaluated in an open order with it.
    is_sequenced: IndexVec<ExprId, bool>,
    /// By its condition, the statements and the place of each `do { } while (0)`.
    statements: FxHashMap<ExprId, &'a [Stmt]>,
    starts: FxHashMap<ExprId, Loc>,
    calls_setjmp: bool,
}

impl<'a> Places<'a> {
    fn find(program: &Program, body: &'a Body) -> Places<'a> {
        let none = index_vec![false; body.exprs.len()];
        let mut places = Places {
            is_dropped: none.clone(),
            is_sequenced: none,
            statements: FxHashMap::default(),
            starts: FxHashMap::default(),
            calls_setjmp: false,
        };
        let mut pending = Vec::from_iter(&body.stmts);
        while let Some(stmt) = pending.pop() {
            stmt.kind.for_each_expr(|expr| places.is_sequenced[expr] = true);
            match stmt.kind {
                StmtKind::Expr(expr) | StmtKind::For { step: Some(expr), .. } => {
                    places.is_dropped[expr] = true
                }
                StmtKind::DoWhile(_, condition) if let Some(inner) = stmt.as_block(&program.types, body) => {
                    places.statements.insert(condition, inner);
                    places.starts.insert(condition, stmt.loc);
                }
                _ => {}
            }
            pending.extend(stmt.kind.lists().into_iter().flatten());
        }
        for expr in body.expressions().into_iter().rev() {
            use ExprKind::*;
            places.calls_setjmp |= program.role_of_call(body, expr) == Some(Role::SetJump);
            let is_sequenced = places.is_sequenced[expr]
                && match *body.kind(expr) {
                    Convert(_) | Unary(..) | Logical(..) | Conditional(..) | Comma(..) => true,
                    Binary(_, _, right) => matches!(body.kind(right), Int(..) | Null),
                    Assign(target, _) => matches!(body.kind(target), Local(_)),
                    _ => false,
                };
            body.kind(expr).for_each_operand(|operand| places.is_sequenced[operand] = is_sequenced);
            match *body.kind(expr) {
                Convert(operand) => places.is_dropped[operand] = program.types.is_void(body.exprs[expr].ty),
                Comma(first, _) => places.is_dropped[first] = true,
                _ => {}
            }
        }
        places
    }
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
    for &param in &body.params.clone() {
        let ty = body.locals[param].ty;
        let is_struct = types.record_id(ty).is_some();
        body.locals[param].ty = if is_struct { types.pointer_to(ty) } else { types.unqualified(ty) };
        for named in body.exprs.indices().filter(|_| is_struct) {
            if matches!(*body.kind(named), ExprKind::Local(local) if local == param) {
                body.exprs[named].kind =
                    ExprKind::Deref(body.add(ExprKind::Local(param), body.locals[param].ty, named));
            }
        }
    }
    let signature = Signature {
        result: value.map_or(TypeId::VOID, |value| types.unqualified(body.exprs[value].ty)),
        params: body.params.iter().map(|&param| body.locals[param].ty).collect(),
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
    let signature = program.types.signature(ty).expect("a macro becomes a function");
    if let Definition::Body(body) = &mut program.symbols[used.caller].definition {
        let mut unused = template.own_nodes.clone();
        template
            .repeats
            .iter()
            .for_each(|&repeat| for_each_node(body, repeat, &mut |expr| unused.push(expr)));
        unused.into_iter().for_each(|expr| body.retire(expr));
        let passed = |(&arg, &param): (&ExprId, &TypeId)| match *body.kind(arg) {
            _ if program.types.record_id(body.exprs[arg].ty).is_none() => arg,
            ExprKind::Deref(pointer) => {
                body.retire(arg);
                pointer
            }
            _ => body.add(ExprKind::AddressOf(arg), param, arg),
        };
        let arguments = template.arguments.iter().zip(&signature.params).map(passed).collect();
        let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(function), ty, loc: used.call.start });
        let root = &mut body.exprs[used.root];
        root.kind = ExprKind::Call(callee, arguments);
        if template.body.value.is_none() {
            root.ty = TypeId::VOID;
        }
    }
    if program.uses[used.caller].last() != Some(&function) {
        program.uses[used.caller].push(function);
    }
}

/// Each of the `calls` has taken the place of the condition in a `do` statement, for which it stands.
fn keep_only_conditions(body: &mut Body, calls: &FxHashSet<ExprId>) {
    body.for_each_list_mut(&mut |list| {
        for stmt in list {
            if let StmtKind::DoWhile(_, condition) = stmt.kind
                && calls.contains(&condition)
            {
                stmt.kind = StmtKind::Expr(condition);
            }
        }
    });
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
