//! The structs that the program may allocate with elements of one other type behind them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ctypes::{ArrayLength, RecordId, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, Program, SymbolId, uncast};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tail {
    /// The last member, if the elements are that array's.
    pub member: Option<usize>,
    pub element: TypeId,
    pub offset: u64,
    /// The first elements lie within the struct's own size.
    pub starts_inside: bool,
}

/// The element of an array that is declared with no length, or with the 0 or 1 that stood for that before C99.
fn open_element(types: &Types, array: TypeId) -> Option<TypeId> {
    match *types.kind(array) {
        TypeKind::Array(element, ArrayLength::Unknown | ArrayLength::Fixed(0 | 1)) => Some(element),
        _ => None,
    }
}

/// The pointer and the struct in `p->last`, if that member is such an array.
pub fn tail_member(types: &Types, body: &Body, member: ExprId) -> Option<(ExprId, RecordId)> {
    let ExprKind::Member(whole, index) = *body.kind(member) else { return None };
    let (id, ExprKind::Deref(pointer)) = (types.record_id(body.exprs[whole].ty)?, body.kind(whole)) else {
        return None;
    };
    open_element(types, body.exprs[member].ty)?;
    (index as usize + 1 == types.records[id].fields.len()).then_some((*pointer, id))
}

/// The same in `(T *)(p + 1)`, `(T *)&p[1]` or `(T *)((char *)p + sizeof *p)`.
pub fn carved_from(program: &Program, body: &Body, cast: ExprId) -> Option<(ExprId, RecordId)> {
    let types = &program.types;
    let ExprKind::Convert(end) = *body.kind(cast) else { return None };
    let (base, amount) = match *body.kind(end) {
        ExprKind::Offset(BinaryOp::Add, base, amount) => (base, amount),
        ExprKind::AddressOf(place) if let ExprKind::Index(base, amount) = *body.kind(place) => (base, amount),
        _ => return None,
    };
    let target = |pointer: ExprId| types.pointee(body.exprs[pointer].ty);
    let pointer = uncast(types, body, base);
    let (whole, element) = (target(pointer)?, target(cast)?);
    let record = types.record_id(whole)?;
    let bytes = evaluate(types, body, amount)?.as_int()?.checked_mul(types.size_of(target(base)?)?.into())?;
    let is_other = program.bare(whole) != program.bare(element) && !types.is_void(element);
    (is_other && Some(bytes) == types.size_of(whole).map(i128::from)).then_some((pointer, record))
}

/// Those whose every use of a tail is through a pointer, and has one type.
pub fn find(program: &Program) -> Vec<(RecordId, Tail)> {
    let types = &program.types;
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let uses: Vec<(RecordId, Option<Tail>)> =
        ids.filter_map(|id| program.body(id)).flat_map_iter(|body| uses_in(program, body)).collect();
    let mut found: FxHashMap<RecordId, Option<Tail>> = FxHashMap::default();
    for (record, tail) in uses {
        let key = |tail: &Tail| (tail.member, program.bare(tail.element));
        found.entry(record).or_insert(tail).take_if(|known| Some(key(known)) != tail.as_ref().map(key));
    }
    let mut found = Vec::from_iter(found.into_iter().filter_map(|(record, tail)| Some((record, tail?))));
    let members = types.records.iter().flat_map(|record| &record.fields).map(|field| field.ty);
    let inner =
        rustc_hash::FxHashSet::from_iter(members.filter_map(|ty| types.record_id(types.innermost(ty))));
    found.retain(|&(id, tail)| {
        let record = &types.records[id];
        let is_sized = types.size_of(tail.element) > Some(0) && types.signature(tail.element).is_none();
        // The runtime knows such a struct by a method of this name.
        let is_name_free = record
            .fields
            .iter()
            .filter_map(|field| field.name)
            .all(|name| !name.as_str().replace('_', "").eq_ignore_ascii_case("newwithtail"));
        is_sized
            && is_name_free
            && !record.is_union
            && record.go_name.is_none()
            && record.size > 0
            && !(tail.starts_inside && inner.contains(&id))
    });
    found.sort_by_key(|&(id, _)| id);
    found
}

fn declared_tail(types: &Types, id: RecordId) -> Option<Tail> {
    let record = &types.records[id];
    let (last, index) = (record.fields.last()?, record.fields.len() - 1);
    let element = open_element(types, last.ty)?;
    Some(Tail { member: Some(index), element, offset: last.offset, starts_inside: last.offset < record.size })
}

/// `None` for a use that rules a tail out.
fn uses_in(program: &Program, body: &Body) -> Vec<(RecordId, Option<Tail>)> {
    let (types, mut uses) = (&program.types, Vec::new());
    let record_of = |expr: ExprId| types.record_id(body.exprs[expr].ty);
    for (id, expr) in body.exprs.iter_enumerated() {
        if let Some((_, record)) = carved_from(program, body, id) {
            let tail = types.pointee(expr.ty).map(|element| Tail {
                member: None,
                element,
                offset: types.records[record].size,
                starts_inside: false,
            });
            uses.push((record, tail));
        } else if let Some((_, record)) = tail_member(types, body, id) {
            uses.push((record, declared_tail(types, record)));
        } else if let ExprKind::Member(whole, index) = expr.kind {
            let is_last = |&record: &RecordId| {
                declared_tail(types, record).is_some_and(|tail| tail.member == Some(index as usize))
            };
            uses.extend(record_of(whole).filter(is_last).map(|record| (record, None)));
        } else if let ExprKind::Aggregate(ref entries) = expr.kind {
            let is_given = |&record: &RecordId| {
                declared_tail(types, record).is_some_and(|tail| {
                    tail.starts_inside || entries.iter().any(|entry| Some(entry.0 as usize) == tail.member)
                })
            };
            uses.extend(record_of(id).filter(is_given).map(|record| (record, None)));
        } else if !matches!(expr.kind, ExprKind::Deref(_)) {
            // As a value, it would take some elements along.
            let overlaps =
                |&record: &RecordId| declared_tail(types, record).is_some_and(|tail| tail.starts_inside);
            uses.extend(record_of(id).filter(overlaps).map(|record| (record, None)));
        }
    }
    let passed = body.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Call(_, ref args) => Some(args),
        _ => None,
    });
    let values = passed.flatten().filter_map(|&arg| record_of(arg));
    let variables = body.locals.iter().filter_map(|local| types.record_id(types.innermost(local.ty)));
    let overlaps = |&record: &RecordId| declared_tail(types, record).is_some_and(|tail| tail.starts_inside);
    uses.extend(values.chain(variables).filter(overlaps).map(|record| (record, None)));
    uses
}
