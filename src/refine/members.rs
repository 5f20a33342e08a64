//! Names the member that a cast reaches, as a free list's link does.
//!
//! `*(void **)node = spare` becomes `node->left = spare`, and `((struct head *)node)->kind` becomes `node->kind`.
//!
//! The two behave the same if the struct has a member at that place, and both are data pointers or have one
//! type. Neither may be volatile, atomic or a bit-field, and the address must not be taken.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::casts::is_data_pointer;
use crate::ctypes::{Qualifiers, TypeId, Types};
use crate::ir::{Body, ExprId, ExprKind, Node, Program, StmtKind, SymbolId};

/// An lvalue that stands for a member of what `pointer` points to.
struct Access {
    place: ExprId,
    pointer: ExprId,
    whole: TypeId,
    /// Then the member may have another type.
    is_pointer: bool,
    /// The members that lead to it, each with its type.
    path: Vec<(u32, TypeId)>,
    /// The assignment that it is the target of, and whether that has a value that is used.
    store: Option<(ExprId, bool)>,
}

pub fn name_members(program: &mut Program) {
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let found: Vec<Vec<Access>> =
        ids.map(|id| program.body(id).map_or(Vec::new(), |body| accesses(program, body))).collect();
    for (id, accesses) in program.symbols.indices().zip(found) {
        let Some(body) = program.body_mut(id) else { continue };
        accesses.into_iter().for_each(|access| rewrite(body, access));
    }
}

fn accesses(program: &Program, body: &Body) -> Vec<Access> {
    let types = &program.types;
    let mut found = Vec::from_iter(body.exprs.indices().filter_map(|place| access(program, body, place)));
    if found.is_empty() {
        return found;
    }
    let (mut is_live, mut is_barred, mut statements) =
        (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
    let mut stores = rustc_hash::FxHashMap::default();
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) if let StmtKind::Expr(expr) = stmt.kind => _ = statements.insert(expr),
        Node::Stmt(_) => {}
        Node::Expr(expr) => {
            is_live.insert(expr);
            match *body.kind(expr) {
                ExprKind::Assign(target, _) => _ = stores.insert(target, expr),
                ExprKind::Update { target, .. } if !types.is_pointer(body.exprs[target].ty) => {}
                ExprKind::Update { target, .. } => _ = is_barred.insert(target),
                _ => is_barred.extend(body.located_operand(types, expr)),
            }
        }
    });
    found.retain(|access| is_live.contains(&access.place) && !is_barred.contains(&access.place));
    for access in &mut found {
        access.store = stores.get(&access.place).map(|&store| (store, !statements.contains(&store)));
    }
    found
}

fn is_ordinary(types: &Types, ty: TypeId) -> bool {
    !types[ty].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
}

fn access(program: &Program, body: &Body, place: ExprId) -> Option<Access> {
    let (types, wanted) = (&program.types, body.exprs[place].ty);
    let (mut outer, mut offset) = (place, 0);
    while let ExprKind::Member(record, index) = *body.kind(outer) {
        let field = &types.records[types.record_id(body.exprs[record].ty)?].fields[index as usize];
        field.bits.is_none().then_some(())?;
        (outer, offset) = (record, offset + field.offset);
    }
    let ExprKind::Deref(cast) = *body.kind(outer) else { return None };
    let ExprKind::Convert(pointer) = *body.kind(cast) else { return None };
    let whole = types.pointee(body.exprs[pointer].ty)?;
    let mut ty = whole;
    let is_other_type = program.bare(ty) != program.bare(body.exprs[outer].ty);
    (is_other_type && types.is_scalar(wanted) && is_ordinary(types, wanted)).then_some(())?;

    let mut path = Vec::new();
    while let Some(record) = types.record_id(ty).map(|id| &types.records[id]) {
        let index = record.fields.iter().rposition(|field| field.offset <= offset)?;
        let field = &record.fields[index];
        (!record.is_union && record.go_name.is_none() && field.bits.is_none() && is_ordinary(types, ty))
            .then_some(())?;
        (ty, offset) = (field.ty, offset - field.offset);
        path.push((index as u32, ty));
    }
    let is_data = |ty| is_data_pointer(types, ty);
    let fits =
        is_data(ty) && is_data(wanted) || !types.is_pointer(ty) && types.kind(ty) == types.kind(wanted);
    (fits && offset == 0 && !path.is_empty() && is_ordinary(types, ty)).then_some(Access {
        place,
        pointer,
        whole,
        is_pointer: is_data(ty),
        path,
        store: None,
    })
}

fn rewrite(body: &mut Body, Access { place, pointer, whole, path, is_pointer, store }: Access) {
    let mut old = place;
    while old != pointer {
        let (ExprKind::Member(inner, _) | ExprKind::Deref(inner) | ExprKind::Convert(inner)) =
            *body.kind(old)
        else {
            break;
        };
        if old != place {
            body.retire(old);
        }
        old = inner;
    }
    let mut member = body.add(ExprKind::Deref(pointer), whole, place);
    for (index, ty) in path {
        member = body.add(ExprKind::Member(member, index), ty, place);
    }
    let ty = body.exprs[member].ty;
    match store {
        Some((store, is_used)) if is_pointer && let ExprKind::Assign(_, value) = *body.kind(store) => {
            let value = match body.kind(value) {
                ExprKind::Null => body.add(ExprKind::Null, ty, value),
                _ => body.add(ExprKind::Convert(value), ty, value),
            };
            body.retire(place);
            if is_used {
                body.exprs[store].kind =
                    ExprKind::Convert(body.add(ExprKind::Assign(member, value), ty, store));
            } else {
                (body.exprs[store].kind, body.exprs[store].ty) = (ExprKind::Assign(member, value), ty);
            }
        }
        _ if is_pointer => body.exprs[place].kind = ExprKind::Convert(member),
        _ => {
            body.exprs[place] = body.exprs[member].clone();
            body.retire(member);
        }
    }
}
