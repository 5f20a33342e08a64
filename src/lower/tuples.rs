//! The structs that stand for several results. Each member is a Go variable or result of its own.

use super::Lowering;
use super::places::Place;
use crate::ctypes::TypeId;
use crate::go::{self, Expr, StmtKind};
use crate::gotypes::Value;
use crate::ir::{ExprId, ExprKind, LocalId, Stmt, StmtKind as C};
use crate::name;
use crate::pointers::Ty;

impl Lowering<'_> {
    /// The members' types, if `ty` is a tuple.
    pub(super) fn tuple_parts(&self, ty: Ty) -> Option<Vec<Ty>> {
        let id = self.types.record_id(ty.c).filter(|&id| self.types.records[id].is_tuple)?;
        Some(
            (0..self.types.records[id].fields.len())
                .map(|index| self.go.member(ty.slot, id, index))
                .collect(),
        )
    }

    /// The variables for each member, and its place.
    pub(super) fn tuple_variables(&mut self, local: LocalId) -> Option<Vec<(Vec<go::LocalId>, Place)>> {
        let ty = self.local_type(local);
        let (parts, record) = (self.tuple_parts(ty)?, self.types.record_id(ty.c)?);
        if !self.tuples.contains_key(&local) {
            let variables = parts.into_iter().zip(&self.types.records[record].fields).map(|(part, field)| {
                let role = if part.c == TypeId::BOOL { name!("ok") } else { name!("result") };
                self.new_variables(
                    field.name.map_or(role, |name| self.go.names.local(self.symbol, name)),
                    part,
                )
            });
            let variables = variables.collect();
            self.tuples.insert(local, variables);
        }
        self.tuples.get(&local).cloned()
    }

    pub(super) fn starts_with_tuple(&self, stmts: &[Stmt]) -> bool {
        matches!(stmts.first(), Some(&Stmt { kind: C::Declare(local, _), .. }) if self.tuple_parts(self.local_type(local)).is_some())
    }

    pub(super) fn declare_tuple(&mut self, local: LocalId, call: ExprId) {
        let variables =
            self.tuple_variables(local).into_iter().flatten().flat_map(|(variables, _)| variables);
        let variables = variables.map(Some).collect();
        self.full_expression(call, |this| {
            let call = this.value(call).expr;
            this.emit(StmtKind::DeclareSeveral(variables, vec![call]));
        });
    }

    /// Its entries have no effects. The last is missing where C runs off the function's end.
    pub(super) fn return_tuple(&mut self, tuple: ExprId, parts: &[Ty]) {
        let ExprKind::Aggregate(entries) = self.body.kind(tuple) else {
            unreachable!("a tuple is returned as a list")
        };
        let value = |(index, &ty): (usize, &Ty)| match entries.get(index) {
            Some(&(_, entry)) => {
                let value = self.value_as(entry, ty);
                if self.pointers.is_cursor(ty) { self.separable(value, name!("result")) } else { value }
            }
            None => self.go.zero(ty),
        };
        let values: Vec<Value> = parts.iter().enumerate().map(value).collect();
        let results = values.into_iter().zip(parts).flat_map(|(value, &ty)| -> Vec<Expr> {
            if self.pointers.is_cursor(ty) { self.go.parts_of(value) } else { vec![value.expr] }
        });
        self.emit(StmtKind::Return(results.collect()));
    }
}
