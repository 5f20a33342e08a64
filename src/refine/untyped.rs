//! Makes `void *` of a `char *` that stands for any pointer, as it did before C had the other.
//!
//! `char *take(size_t n)` becomes `void *take(size_t n)`, and `(T *)take(n)` then casts no bytes to a `T`.
//!
//! The two always behave the same, since each read is converted back. It is done to the parameters, locals and
//! results that are only tested, cast and handed to each other, where some caller has another type.

use index_vec::IndexVec;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::retype::retype;
use crate::analysis::addresses::{addressed_locals, addressed_symbols};
use crate::analysis::cfg::reachable;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, Linkage, Node, Program, StmtKind, SymbolId, UnaryOp,
};

/// What a body does with its pointers.
#[derive(Default)]
struct Uses {
    stores: Vec<(ExprId, Holder)>,
    /// The values that are tested, dropped or cast, each with the null that it is compared with.
    opaque: FxHashMap<ExprId, Option<ExprId>>,
    targets: FxHashSet<ExprId>,
}

pub fn retype_bytes(program: &mut Program) {
    let borders = Vec::from_iter(program.symbols.indices().flat_map(|id| borders(program, id)));
    if borders.is_empty() || program.has_go_callers {
        return;
    }
    let scope = scope(program, &borders);
    let is_involved = |&id: &SymbolId| scope[id] || program.uses[id].iter().any(|&used| scope[used]);
    let involved = program.symbols.indices().filter(is_involved);
    let uses = Vec::from_iter(involved.filter_map(|id| Some((id, uses(program, id)?))));
    let chosen = connected(program, &uses, opaque_holders(program, &scope, &uses), &borders);
    let new = FxHashMap::from_iter(chosen.into_iter().map(|holder| (holder, TypeId::VOID_POINTER)));
    if new.is_empty() {
        return;
    }
    retype(program, &new);
    for (id, Uses { stores, opaque, .. }) in uses {
        let Some(body) = program.body(id) else { continue };
        let is_read = |&value: &ExprId| {
            matches!(*body.kind(value), ExprKind::Convert(read)
                if Holder::of(program, id, body, read).is_some_and(|holder| new.contains_key(&holder)))
        };
        let stored = stores.iter().filter(|store| new.contains_key(&store.1)).map(|store| store.0);
        let tested = opaque.iter().filter(|(value, _)| is_read(value));
        let casts = Vec::from_iter(
            stored
                .filter(|&value| matches!(body.kind(value), ExprKind::Convert(_) | ExprKind::Null))
                .chain(tested.flat_map(|(&value, &null)| null.into_iter().chain([value]))),
        );
        let Some(body) = program.body_mut(id) else { continue };
        casts.into_iter().for_each(|cast| body.exprs[cast].ty = TypeId::VOID_POINTER);
    }
}

/// The functions of the borders, and those that they may hand a `char *` to or get one from.
fn scope(program: &Program, borders: &[Holder]) -> IndexVec<SymbolId, bool> {
    let functions = borders.iter().filter_map(|&border| match border {
        Holder::Symbol(function) | Holder::Local(function, _) => Some(function),
        Holder::Member(..) => None,
    });
    let has_bytes = |&id: &SymbolId| {
        let mut types = Holder::signature(program, id).filter_map(|holder| holder.plain_type(program));
        program.is_function(id) && types.any(|ty| is_bytes(program, ty))
    };
    reachable(program.symbols.len(), functions, |id| program.uses[id].iter().copied().filter(has_bytes))
}

fn is_bytes(program: &Program, ty: TypeId) -> bool {
    let types = &program.types;
    types.pointee(ty).is_some_and(|target| {
        *types.kind(target) == *types.kind(TypeId::CHAR) && types.qualifiers(target).is_empty()
    })
}

/// Whether it points to data of some type, which is not bytes.
fn is_typed(program: &Program, ty: TypeId) -> bool {
    program.types.pointee(ty).is_some_and(|target| {
        ![TypeId::VOID, TypeId::UCHAR].contains(&program.bare(target))
            && !matches!(program.types.kind(target), TypeKind::Function(_))
    })
}

/// The results and parameters of `char *` that this body converts to or from another type.
fn borders(program: &Program, id: SymbolId) -> Vec<Holder> {
    let (Some(body), mut found) = (program.body(id), Vec::new()) else { return Vec::new() };
    for (expr, node) in body.exprs.iter_enumerated() {
        if let ExprKind::Convert(call) = node.kind
            && let Some(function) =
                program.callee(body, call).filter(|&function| program.is_defined(function))
            && is_bytes(program, body.exprs[call].ty)
            && is_typed(program, node.ty)
        {
            found.push(Holder::Symbol(function));
        }
        let is_cast = |&(arg, _): &(ExprId, Holder)| {
            matches!(*body.kind(arg), ExprKind::Convert(from)
                if is_bytes(program, body.exprs[arg].ty) && is_typed(program, body.exprs[from].ty))
        };
        found.extend(arguments(program, body, expr).filter(is_cast).map(|(_, param)| param));
    }
    found
}

fn arguments(program: &Program, body: &Body, call: ExprId) -> impl Iterator<Item = (ExprId, Holder)> {
    let args = if let ExprKind::Call(_, args) = body.kind(call) { &args[..] } else { &[] };
    let params =
        program.callee(body, call).into_iter().flat_map(|function| Holder::signature(program, function));
    args.iter().copied().zip(params.filter(|param| matches!(param, Holder::Local(..))))
}

fn uses(program: &Program, id: SymbolId) -> Option<Uses> {
    let (body, mut uses) = (program.body(id)?, Uses::default());
    let is_own = |value: ExprId| is_bytes(program, body.exprs[value].ty);
    if !body.exprs.indices().any(is_own) {
        return None;
    }
    let Uses { stores, opaque, targets } = &mut uses;
    let mut store = |value, to| stores.extend(Some((value, to)).filter(|_| is_own(value)));
    let mut test = |value, null| opaque.extend(Some((value, null)).filter(|_| is_own(value)));
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) => match stmt.kind {
            StmtKind::Declare(local, Some(value)) => store(value, Holder::Local(id, local)),
            StmtKind::Return(Some(value)) => store(value, Holder::Symbol(id)),
            StmtKind::Expr(value) | StmtKind::If(value, ..) => test(value, None),
            _ => {}
        },
        Node::Expr(expr) => match *body.kind(expr) {
            ExprKind::Assign(target, value) if is_own(target) => {
                targets.insert(target);
                Holder::of(program, id, body, target).into_iter().for_each(|holder| store(value, holder));
            }
            ExprKind::Call(..) => arguments(program, body, expr).for_each(|(arg, param)| store(arg, param)),
            ExprKind::Convert(value) => {
                let to = program.types.pointee(body.exprs[expr].ty);
                if to.is_none_or(|to| program.bare(to) != TypeId::UCHAR) {
                    test(value, None);
                }
            }
            ExprKind::Unary(UnaryOp::Not, value) | ExprKind::Conditional(value, ..) => test(value, None),
            ExprKind::Logical(_, left, right) => [left, right].into_iter().for_each(|side| test(side, None)),
            ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, left, right) => {
                let sides = [(left, right), (right, left)].into_iter();
                let tested = sides.filter(|&(_, null)| matches!(body.kind(null), ExprKind::Null));
                tested.for_each(|(value, null)| test(value, Some(null)));
            }
            _ => {}
        },
    });
    Some(uses)
}

/// Those that nothing uses as bytes in their own function, and that get no bytes but from a caller.
fn opaque_holders(
    program: &Program,
    scope: &IndexVec<SymbolId, bool>,
    all: &[(SymbolId, Uses)],
) -> FxHashSet<Holder> {
    let (types, mut holders) = (&program.types, FxHashSet::default());
    let bodies = || all.iter().filter_map(|(id, uses)| Some((*id, program.body(*id)?, uses)));
    let everywhere = program.symbols.indices().filter_map(|id| program.body(id));
    let fixed = everywhere.flat_map(|body| addressed_symbols(types, body)).map(|(_, id)| id);
    let fixed = FxHashSet::from_iter(
        fixed.chain(program.symbols.indices().filter(|&id| program.has_fixed_signature(id))),
    );
    let is_private =
        |id: SymbolId| program.main.is_some() || program.symbols[id].linkage != Linkage::External;
    for (id, body, _) in bodies().filter(|&(id, ..)| scope[id] && is_private(id) && !fixed.contains(&id)) {
        let is_addressed = addressed_locals(types, body);
        let locals = body.locals.indices().filter(|&local| !is_addressed[local]);
        let own = locals.map(|local| Holder::Local(id, local)).chain([Holder::Symbol(id)]);
        holders
            .extend(own.filter(|holder| holder.plain_type(program).is_some_and(|ty| is_bytes(program, ty))));
    }
    // Each holder with one that is only opaque if it is.
    let (mut dependants, mut lost) = (FxHashMap::<Holder, Vec<Holder>>::default(), Vec::new());
    for (id, body, uses) in bodies() {
        let mut stored = FxHashSet::default();
        for &(value, to) in uses.stores.iter().filter(|store| holders.contains(&store.1)) {
            let from = Holder::of(program, id, body, value).filter(|from| holders.contains(from));
            let is_argument = matches!(to, Holder::Local(function, _) if function != id);
            match (from, body.kind(value)) {
                (Some(from), kind) => {
                    dependants.entry(from).or_default().extend((!is_argument).then_some(to));
                    dependants
                        .entry(to)
                        .or_default()
                        .extend((!matches!(kind, ExprKind::Call(..))).then_some(from));
                }
                (None, ExprKind::Null | ExprKind::Convert(_)) => {}
                (None, _) => lost.extend((!is_argument).then_some(to)),
            }
            stored.insert(value);
        }
        let is_used_as_bytes = |&read: &ExprId| {
            !matches!(body.kind(read), ExprKind::Call(..))
                && !uses.opaque.contains_key(&read)
                && !uses.targets.contains(&read)
                && !stored.contains(&read)
                || matches!(body.kind(read), ExprKind::Update { .. })
        };
        lost.extend(
            body.exprs
                .indices()
                .filter(is_used_as_bytes)
                .filter_map(|read| Holder::of(program, id, body, read)),
        );
    }
    while let Some(holder) = lost.pop() {
        holders.remove(&holder);
        lost.extend(dependants.remove(&holder).unwrap_or_default());
    }
    holders
}

/// Those of `holders` that stores connect with one of `borders`.
fn connected(
    program: &Program,
    all: &[(SymbolId, Uses)],
    holders: FxHashSet<Holder>,
    borders: &[Holder],
) -> Vec<Holder> {
    let numbers = FxHashMap::from_iter(holders.into_iter().zip(0usize..));
    let mut groups = UnionFind::new(numbers.len());
    for (id, uses) in all {
        for (value, to) in &uses.stores {
            let from = program.body(*id).and_then(|body| Holder::of(program, *id, body, *value));
            if let (Some(&from), Some(&to)) = (from.and_then(|from| numbers.get(&from)), numbers.get(to)) {
                groups.union(from, to);
            }
        }
    }
    let wanted =
        FxHashSet::from_iter(borders.iter().filter_map(|border| Some(groups.find(*numbers.get(border)?))));
    numbers
        .into_iter()
        .filter(|&(_, number)| wanted.contains(&groups.find(number)))
        .map(|(holder, _)| holder)
        .collect()
}
