//! Checks a member that the user has made a `bool` for code that reaches its bytes through a `void *`.
//!
//! Only the analysis of pointers can follow those, so this comes after the change of type.

use std::cell::LazyCell;

use super::Wanted;
use super::verdict::no_bool;
use crate::analysis::layouts::{self, Exposure, Exposures};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{Body, ExprId, ExprKind, Holder, Program, Role, SymbolId, called, uncast};
use crate::pointers::{Pointers, Slot, Ty};
use crate::refine::truths::Obstacle;
use crate::source::{Diagnostic, Loc};

pub fn check(program: &Program, pointers: &Pointers, truths: &[Wanted]) -> Vec<Diagnostic> {
    let exposures = LazyCell::new(|| layouts::exposures(program));
    let refusal = |wanted: &Wanted| {
        let Holder::Member(record, index) = wanted.holder else { return None };
        let member = Member { program, pointers, exposures: &exposures, record, index };
        let place = (exposures[record].0 >= Exposure::Fixed).then(|| member.first_overlay())??;
        Some(no_bool(wanted, &Obstacle::Overlaid(place)))
    };
    truths.iter().filter_map(refusal).collect()
}

struct Member<'a> {
    program: &'a Program,
    pointers: &'a Pointers<'a>,
    exposures: &'a Exposures,
    record: RecordId,
    index: usize,
}

impl Member<'_> {
    fn first_overlay(&self) -> Option<Loc> {
        self.program.symbols.indices().find_map(|id| {
            let body = self.program.body(id)?;
            let overlay = body.expressions().into_iter().find(|&expr| self.overlays(id, body, expr));
            overlay.map(|expr| body.exprs[expr].loc)
        })
    }

    fn overlays(&self, id: SymbolId, body: &Body, expr: ExprId) -> bool {
        let (program, pointers, types) = (self.program, self.pointers, &self.program.types);
        let ty = |expr: ExprId| Ty { c: body.exprs[expr].ty, slot: pointers.expr_slot(id, expr) };
        let is_untyped = |side: Ty| types.pointee(side.c).is_some_and(|target| types.is_void(target));
        let holds = |side: Ty| types.is_pointer(side.c) && self.is_in(pointers.pointee(side).c);
        let changes_type = |own: Ty, other: Ty| match pointers.properties(other).is_go_interface() {
            _ if pointers.obstacle(own).is_some() => true,
            true => self.has_lookalike(),
            false => other.slot != Slot::NONE && !holds(other),
        };
        match *body.kind(expr) {
            ExprKind::Convert(operand) => [(ty(expr), ty(operand)), (ty(operand), ty(expr))]
                .into_iter()
                .any(|(own, other)| holds(own) && is_untyped(other) && changes_type(own, other)),
            ExprKind::Call(callee, ref args) => {
                let mapping = called(program, body, callee).and_then(|callee| program.mapping(callee));
                let mut args = args.iter().map(|&arg| ty(uncast(types, body, arg)));
                mapping.is_some_and(|mapping| !matches!(mapping.role, Some(Role::Release | Role::Reallocate)))
                    && args.any(|arg| is_untyped(arg) && holds(arg))
            }
            _ => false,
        }
    }

    fn is_in(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        layouts::stored_record(types, ty).is_some_and(|id| {
            id == self.record || types.records[id].fields.iter().any(|field| self.is_in(field.ty))
        })
    }

    /// Whether another struct that is cast begins with the same members, and has an integer for this one.
    fn has_lookalike(&self) -> bool {
        let (program, records) = (self.program, &self.program.types.records);
        let before = &records[self.record].fields[..self.index];
        records.iter_enumerated().any(|(id, other)| {
            let is_wide_integer = |ty| program.types.is_integer(ty) && program.bare(ty) != TypeId::BOOL;
            self.exposures[id].0 >= Exposure::Fixed
                && other.go_name.is_none()
                && other.fields.get(self.index).is_some_and(|field| is_wide_integer(field.ty))
                && before.iter().zip(&other.fields).all(|(a, b)| program.bare(a.ty) == program.bare(b.ty))
        })
    }
}
