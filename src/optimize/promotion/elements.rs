//! Makes a variable of each element of a small local array that only constants index.
//!
//! `int s[2]; s[0] += s[1];` becomes `int s0, s1; s0 += s1;`.
//!
//! Go never keeps an array in registers, and such an array is often the state of a hot loop. The two behave
//! the same if its address is not taken, it is not volatile, its initialiser does not name it, and every use
//! is an element inside it.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::replace_by_variable;
use crate::analysis::locals::{self, Definition};
use crate::ctypes::{ArrayLength, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::*;
use crate::name::Name;
use crate::source::Loc;

/// More would not fit in the registers.
const MAX_ELEMENTS: u64 = 16;
/// Outside a loop, the array reads better unless each element is mentioned this often.
const BUSY_MENTIONS: u64 = 8;

pub fn separate(types: &Types, body: &mut Body) {
    if !body.locals.iter().any(|local| shape(types, local).is_some()) {
        return;
    }
    let arrays = separable(types, body);
    if !arrays.is_empty() {
        rewrite(types, body, arrays);
    }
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

struct Array {
    local: LocalId,
    initialiser: Option<ExprId>,
    /// Each subscript of it, with its index.
    elements: Vec<(ExprId, u64)>,
}

fn separable(types: &Types, body: &Body) -> Vec<Array> {
    let (usages, mut in_loop) = (locals::usages(types, body), index_vec![false; body.locals.len()]);
    note_loops(types, body, &body.stmts, &mut in_loop);
    let mut elements: IndexVec<LocalId, Vec<_>> = index_vec![Vec::new(); body.locals.len()];
    for expr in body.expressions() {
        element_of(types, body, expr)
            .into_iter()
            .for_each(|(array, index)| elements[array].push((expr, index)));
    }
    let array =
        |(local, elements): (LocalId, Vec<_>)| {
            let ((_, length), usage) = (shape(types, &body.locals[local])?, &usages[local]);
            let [Definition::Declaration(initialiser)] = usage.definitions[..] else { return None };
            let mentions = usage.uses.len() as u64;
            let is_hot = in_loop[local] && mentions >= 2 * length || mentions >= BUSY_MENTIONS * length;
            let is_listed = initialiser.is_none_or(|value| {
                matches!(body.kind(value), ExprKind::Aggregate(_))
                    && !body.contains(value, |kind| matches!(*kind, ExprKind::Local(named) if named == local))
            });
            (is_hot && is_listed && !usage.is_addressed && usage.uses.len() == elements.len())
                .then_some(Array { local, initialiser, elements })
        };
    elements.into_iter_enumerated().filter_map(array).collect()
}

fn note_loops(types: &Types, body: &Body, stmts: &[Stmt], in_loop: &mut IndexVec<LocalId, bool>) {
    for stmt in stmts {
        if matches!(stmt.kind, StmtKind::For { .. } | StmtKind::DoWhile(..))
            && stmt.as_block(types, body).is_none()
        {
            body.walk_list(std::slice::from_ref(stmt), &mut |node| {
                if let Node::Expr(expr) = node
                    && let ExprKind::Local(local) = *body.kind(expr)
                {
                    in_loop[local] = true;
                }
            });
        } else {
            for list in stmt.kind.lists() {
                crate::stack::deeper(|| note_loops(types, body, list, in_loop));
            }
        }
    }
}

fn rewrite(types: &Types, body: &mut Body, arrays: Vec<Array>) {
    let parts: FxHashMap<_, _> =
        arrays.iter().map(|array| (array.local, new_variables(types, body, array))).collect();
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
fn new_variables(types: &Types, body: &mut Body, array: &Array) -> Vec<(LocalId, Option<ExprId>)> {
    let Local { name, loc, .. } = body.locals[array.local];
    let (ty, length) = shape(types, &body.locals[array.local]).unwrap_or((TypeId::INT, 0));
    let gap = if name.as_str().ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    let variable = |index| {
        let value = array.initialiser.map(|whole| match body.kind(whole) {
            ExprKind::Aggregate(given) if let Some(&(_, value)) = given.iter().find(|e| e.0 == index) => {
                value
            }
            _ => zero(types, body, ty, loc),
        });
        let name = Name::new(&format!("{name}{gap}{index}"));
        let mentions = Vec::from_iter(
            array.elements.iter().filter(|element| element.1 == index).map(|element| element.0),
        );
        (replace_by_variable(body, &mentions, name, ty, loc), value)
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
