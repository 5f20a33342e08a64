//! Makes a variable of each element of a small local array that only constants index.
//!
//! Go never keeps an array in registers, and such an array is often the state of a hot loop.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ctypes::{ArrayLength, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::{Program, *};
use crate::name::Name;
use crate::source::Loc;

/// More would not fit in the registers.
const MAX_ELEMENTS: u64 = 16;
/// Outside a loop, the array reads better unless each element is mentioned this often.
const BUSY_MENTIONS: u64 = 8;

pub fn separate(program: &mut Program) {
    let types = &program.types;
    program.symbols.raw.par_iter_mut().for_each(|symbol| {
        if let Definition::Body(body) = &mut symbol.definition
            && body.locals.iter().any(|local| shape(types, local).is_some())
        {
            let arrays = separable(types, body);
            if !arrays.is_empty() {
                rewrite(types, body, arrays);
            }
        }
    });
}

/// The element type and length of an array whose elements Go could keep in registers.
fn shape(types: &Types, local: &Local) -> Option<(TypeId, u64)> {
    let TypeKind::Array(element, ArrayLength::Fixed(length)) = *types.kind(local.ty) else {
        return None;
    };
    let is_plain = |ty| types.is_scalar(ty) && !types.is_volatile(ty);
    let fits = match types.record_id(element).map(|id| &types.records[id]) {
        Some(record) => {
            !record.is_union
                && !types.is_volatile(element)
                && record.fields.len() <= 4
                && record.fields.iter().all(|field| is_plain(field.ty) && field.bits.is_none())
        }
        None => is_plain(element),
    };
    (fits && (2..=MAX_ELEMENTS).contains(&length)).then_some((element, length))
}

/// The array and the index of `array[constant]`.
fn element_of(types: &Types, body: &Body, expr: ExprId) -> Option<(LocalId, u64)> {
    let ExprKind::Index(base, index) = *body.kind(expr) else { return None };
    let ExprKind::Local(array) = *body.kind(base) else { return None };
    let (_, length) = shape(types, &body.locals[array])?;
    // A name says more than the number would.
    let is_named =
        body.contains(index, |kind| matches!(kind, ExprKind::Enumerator(..) | ExprKind::Named(..)));
    let index = u64::try_from(evaluate(types, body, index)?.as_int()?).ok()?;
    (index < length && !is_named).then_some((array, index))
}

#[derive(Clone, Default)]
struct Usage {
    mentions: u64,
    elements: u64,
    in_loop: bool,
    is_declared: bool,
    initialiser: Option<ExprId>,
    is_pinned: bool,
}

/// The arrays, with their initialisers.
fn separable(types: &Types, body: &Body) -> Vec<(LocalId, Option<ExprId>)> {
    let mut usages: IndexVec<LocalId, Usage> = index_vec![Usage::default(); body.locals.len()];
    body.walk(&mut |node| match node {
        Node::Stmt(&Stmt { kind: StmtKind::Declare(local, value), .. }) => {
            usages[local].is_declared = value.is_none_or(|v| matches!(body.kind(v), ExprKind::Aggregate(_)));
            usages[local].initialiser = value;
        }
        Node::Stmt(_) => {}
        Node::Expr(expr) => match *body.kind(expr) {
            ExprKind::Local(local) | ExprKind::Int(_, IntStyle::LengthOf(Variable::Local(local))) => {
                usages[local].mentions += 1;
            }
            ExprKind::AddressOf(place) => {
                body.root_local(types, place).into_iter().for_each(|local| usages[local].is_pinned = true);
            }
            _ => element_of(types, body, expr).into_iter().for_each(|(local, _)| usages[local].elements += 1),
        },
    });
    note_loops(types, body, &body.stmts, &mut usages);
    let is_separable = |&local: &LocalId| {
        let Usage { mentions, elements, in_loop, is_declared, is_pinned, .. } = usages[local];
        shape(types, &body.locals[local]).is_some_and(|(_, length)| {
            let is_hot = in_loop && mentions >= 2 * length || mentions >= BUSY_MENTIONS * length;
            is_hot && is_declared && !is_pinned && mentions == elements
        })
    };
    body.locals.indices().filter(is_separable).map(|local| (local, usages[local].initialiser)).collect()
}

fn note_loops(types: &Types, body: &Body, stmts: &[Stmt], usages: &mut IndexVec<LocalId, Usage>) {
    for stmt in stmts {
        if matches!(stmt.kind, StmtKind::For { .. } | StmtKind::DoWhile(..))
            && stmt.as_block(types, body).is_none()
        {
            body.walk_list(std::slice::from_ref(stmt), &mut |node| {
                if let Node::Expr(expr) = node
                    && let ExprKind::Local(local) = *body.kind(expr)
                {
                    usages[local].in_loop = true;
                }
            });
        } else {
            for list in stmt.kind.lists() {
                crate::stack::deeper(|| note_loops(types, body, list, usages));
            }
        }
    }
}

fn rewrite(types: &Types, body: &mut Body, arrays: Vec<(LocalId, Option<ExprId>)>) {
    let parts: FxHashMap<_, _> =
        arrays.into_iter().map(|(array, value)| (array, new_variables(types, body, array, value))).collect();
    for expr in body.exprs.indices() {
        if let Some((array, index)) = element_of(types, body, expr)
            && let Some(parts) = parts.get(&array)
        {
            body.exprs[expr].kind = ExprKind::Local(parts[index as usize].0);
        }
    }
    body.for_each_list_mut(&mut |list| {
        for mut stmt in std::mem::take(list) {
            match stmt.kind {
                StmtKind::Declare(array, _) if let Some(parts) = parts.get(&array) => {
                    list.extend(parts.iter().map(|&(part, value)| Stmt {
                        kind: StmtKind::Declare(part, value),
                        loc: stmt.loc,
                        notes: stmt.notes.take(),
                    }));
                }
                _ => list.push(stmt),
            }
        }
    });
}

/// One for each element, with its part of the initialiser.
fn new_variables(
    types: &Types,
    body: &mut Body,
    array: LocalId,
    initialiser: Option<ExprId>,
) -> Vec<(LocalId, Option<ExprId>)> {
    let Local { name, loc, .. } = body.locals[array];
    let (ty, length) = shape(types, &body.locals[array]).unwrap_or((TypeId::INT, 0));
    let gap = if name.as_str().ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    let variable = |index| {
        let value = initialiser.map(|whole| match body.kind(whole) {
            ExprKind::Aggregate(given) if let Some(&(_, value)) = given.iter().find(|e| e.0 == index) => {
                value
            }
            _ => zero(types, body, ty, loc),
        });
        let name = Name::new(&format!("{name}{gap}{index}"));
        (body.locals.push(Local { name, ty, loc, align: None }), value)
    };
    (0..length).map(variable).collect()
}

fn zero(types: &Types, body: &mut Body, ty: TypeId, loc: Loc) -> ExprId {
    let mut node = |kind, ty| body.exprs.push(Expr { kind, ty, loc });
    let kind = match types.record_id(ty) {
        Some(_) => ExprKind::Aggregate(Box::default()),
        None if types.is_pointer(ty) => ExprKind::Null,
        None => ExprKind::Convert(node(ExprKind::Int(0, IntStyle::Decimal), TypeId::INT)),
    };
    node(kind, ty)
}
