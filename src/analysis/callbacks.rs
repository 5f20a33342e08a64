//! Finds the types of function pointers that may be taken for another type.
//!
//! A pointer of any other type is called only as that type, and holds only null or a function that is named where it
//! gets that type. It is never converted or passed as another, and each struct that holds one is sealed.

use rustc_hash::FxHashSet;

use super::layouts::{self, Exposure};
use crate::ctypes::TypeId;
use crate::ir::{Body, ExprId, ExprKind, Program, SymbolId};

/// The `f` of `&f`.
pub fn named_function(program: &Program, body: &Body, address: ExprId) -> Option<SymbolId> {
    let ExprKind::AddressOf(named) = *body.kind(address) else { return None };
    crate::ir::called(program, body, named)
}

/// They are bare, and come with other types that lead to them.
pub fn loose_callbacks(program: &Program) -> FxHashSet<TypeId> {
    let (types, mut pending) = (&program.types, Vec::new());
    for (record, &(exposure, _)) in types.records.iter().zip(&layouts::exposures(program)) {
        pending.extend(record.fields.iter().map(|field| field.ty).filter(|_| exposure > Exposure::Sealed));
    }
    for body in program.symbols.indices().filter_map(|id| program.body(id)) {
        for expr in &body.exprs {
            match expr.kind {
                ExprKind::Convert(operand) => {
                    let from = body.exprs[operand].ty;
                    let keeps_type =
                        [program.bare(from), TypeId::BOOL, TypeId::VOID].contains(&program.bare(expr.ty));
                    if keeps_type || matches!(body.kind(operand), ExprKind::Null) {
                        continue;
                    }
                    match named_function(program, body, operand) {
                        Some(_) => {
                            pending.extend(types.pointee(from).into_iter().chain(types.pointee(expr.ty)))
                        }
                        None => pending.extend([from, expr.ty]),
                    }
                }
                ExprKind::Call(callee, ref args) => {
                    let function = types.pointee(body.exprs[callee].ty).unwrap_or(body.exprs[callee].ty);
                    let params = types.signature(function).map_or(&[][..], |signature| &signature.params);
                    for (position, &arg) in args.iter().enumerate() {
                        let (sent, read) = (body.exprs[arg].ty, params.get(position).copied());
                        if read.map(|read| program.bare(read)) != Some(program.bare(sent)) {
                            pending.extend(read.into_iter().chain([sent]));
                        }
                    }
                }
                ExprKind::Intrinsic(..) => pending.push(expr.ty),
                _ => {}
            }
        }
    }
    let mut loose = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        if loose.insert(program.bare(ty)) {
            pending.extend(types.pointee(ty).or(types.element(ty)));
            pending.extend(
                types.signature(ty).into_iter().flat_map(|own| own.params.iter().chain([&own.result])),
            );
        }
    }
    loose
}
