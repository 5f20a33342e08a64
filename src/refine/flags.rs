//! Gives the type `_Bool` to bit-fields of one bit: `unsigned dirty : 1` becomes `Dirty bool`.
//!
//! The two behave the same if no C can observe the struct's layout, all its bit-fields are such, and each is only read
//! and assigned. A store keeps the lowest bit of its value.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::layouts::{self, Exposure, Exposures};
use crate::ctypes::{Field, RecordId, TypeId};
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, Definition, ExprId, ExprKind, Holder, IntStyle, Program, UnaryOp};

/// Returns the exposures of all structs, which later passes need too.
pub fn unpack(program: &mut Program) -> Exposures {
    let mut records = candidates(program);
    let exposures = layouts::exposures_with_any_layout(program, &records);
    records.retain(|&id| exposures[id].0 == Exposure::Sealed);
    if records.is_empty() {
        return exposures;
    }
    let mut flags = FxHashMap::default();
    for &id in &records {
        for (index, field) in program.types.records[id].fields.iter_mut().enumerate() {
            flags.extend(field.bits.take().map(|_| (Holder::Member(id, index), TypeId::BOOL)));
        }
    }
    let types = &program.types;
    for symbol in &mut program.symbols {
        let Definition::Body(body) = &mut symbol.definition else { continue };
        let is_flag = |whole: ExprId, index: usize| {
            types
                .record_id(body.exprs[whole].ty)
                .is_some_and(|id| flags.contains_key(&Holder::Member(id, index)))
        };
        let mut stored = Vec::new();
        for (id, expr) in body.exprs.iter_enumerated() {
            match expr.kind {
                ExprKind::Assign(target, value)
                    if let ExprKind::Member(whole, index) = *body.kind(target) =>
                {
                    stored.extend(is_flag(whole, index as usize).then_some(value))
                }
                ExprKind::Aggregate(ref entries) => stored.extend(
                    entries.iter().filter(|entry| is_flag(id, entry.0 as usize)).map(|entry| entry.1),
                ),
                _ => {}
            }
        }
        stored.retain(|&value| !is_bit(types, body, value));
        for value in stored {
            let (inner, ty) = (body.exprs.push(body.exprs[value].clone()), body.exprs[value].ty);
            let one = body.add(ExprKind::Int(1, IntStyle::Decimal), ty, value);
            body.exprs[value].kind = ExprKind::Binary(BinaryOp::And, inner, one);
        }
    }
    super::retype::retype(program, &flags);
    super::relayout::renew(program, &exposures);
    exposures
}

fn candidates(program: &Program) -> FxHashSet<RecordId> {
    let types = &program.types;
    let is_flag = |field: &Field| {
        field.bits.is_some_and(|bits| bits.width == 1)
            && !types.is_volatile(field.ty)
            && types.int_range(field.ty).is_some_and(|range| !range.signed)
    };
    let mut records = FxHashSet::default();
    for (id, record) in types.records.iter_enumerated().filter(|_| !program.has_go_callers) {
        let mut packed = record.fields.iter().filter(|field| field.bits.is_some()).peekable();
        records.extend(
            (!record.is_union && record.align <= 8 && packed.peek().is_some() && packed.all(is_flag))
                .then_some(id),
        );
    }
    for body in program.symbols.indices().filter_map(|id| program.body(id)).take(if records.is_empty() {
        0
    } else {
        usize::MAX
    }) {
        for (id, expr) in body.exprs.iter_enumerated() {
            let place = match expr.kind {
                ExprKind::Update { target, .. } => target,
                ExprKind::Member(..) if types.is_volatile(expr.ty) => id,
                _ => continue,
            };
            if let ExprKind::Member(whole, index) = *body.kind(place)
                && let Some(record) = types.record_id(body.exprs[whole].ty)
                && types.records[record].fields[index as usize].bits.is_some()
            {
                records.remove(&record);
            }
        }
    }
    records
}

/// Whether the value is 0 or 1 by its form.
fn is_bit(types: &crate::ctypes::Types, body: &Body, value: ExprId) -> bool {
    match *body.kind(value) {
        _ if let Some(constant) = evaluate(types, body, value) => matches!(constant.as_int(), Some(0 | 1)),
        _ if types.int_range(body.exprs[value].ty).is_some_and(|range| range.bits == 1 && !range.signed) => {
            true
        }
        ExprKind::Convert(operand) => is_bit(types, body, operand),
        ExprKind::Binary(op, ..) => op.is_comparison(),
        ref other => matches!(other, ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _)),
    }
}
