//! A growing array as one slice: `append`, `len` and slices of it. `vectors` has found the places.

use super::Lowering;
use super::places::Place;
use crate::go::{BinaryOp, Expr, StmtKind};
use crate::gotypes::Value;
use crate::integers::INT;
use crate::ir::{ExprId, ExprKind, Holder, Stmt, StmtKind as C};
use crate::vectors::Edit;
use crate::{builtin, name};

fn length(slice: &Expr) -> Expr {
    builtin!("len").call([slice.clone()])
}

fn last_index(slice: &Expr) -> Expr {
    length(slice).binary(BinaryOp::Sub, Expr::literal(1))
}

impl Lowering<'_> {
    fn edit_of(&self, stmt: &Stmt) -> Option<Edit> {
        match stmt.kind {
            C::Declare(local, _) if self.go.vectors.is_removed(Holder::Local(self.symbol, local)) => {
                Some(Edit::Drop)
            }
            C::Expr(expr) | C::If(expr, ..) => self.go.vectors.edit(self.symbol, expr),
            _ => None,
        }
    }

    pub(super) fn only_serves_capacity(&self, stmt: &Stmt) -> bool {
        self.edit_of(stmt) == Some(Edit::Drop)
    }

    /// `None`, with nothing emitted, unless the statement changes a vector.
    pub(super) fn change_vector(&mut self, stmt: &Stmt) -> Option<()> {
        if let C::Declare(local, _) = stmt.kind {
            return self
                .go
                .vectors
                .is_buffer(Holder::Local(self.symbol, local))
                .then(|| self.declare_empty(local));
        }
        let (slice, new) = match self.edit_of(stmt)? {
            Edit::Drop => return Some(()),
            Edit::Replace(buffer) => (self.place(buffer).expr, builtin!("nil")),
            Edit::Push(buffer, value) => {
                let value = self.value_as(value, self.pointers.pointee(self.ty(buffer)));
                let slice = self.place(buffer).expr;
                (slice.clone(), builtin!("append").call([slice, value.expr]))
            }
            Edit::Pop(count) => {
                let slice = self.buffer_of(count)?.expr;
                (slice.clone(), slice.clone().slice(None, Some(last_index(&slice))))
            }
            Edit::Empty(count) => {
                let slice = self.buffer_of(count)?.expr;
                (slice.clone(), slice.slice(None, Some(Expr::literal(0))))
            }
        };
        self.emit(StmtKind::assign(slice, new));
        Some(())
    }

    fn declare_empty(&mut self, local: crate::ir::LocalId) {
        let place = self.local_place(local);
        self.declare(local, None);
        // After a jump back, the variable may be the old one.
        if self.is_after_label {
            self.emit(StmtKind::assign(place.expr, builtin!("nil")));
        }
    }

    fn buffer_of(&mut self, count: ExprId) -> Option<Place> {
        let holder = Holder::of(self.program, self.symbol, self.body, count)?;
        Some(match (self.go.vectors.buffer_of(holder)?, self.body.kind(count)) {
            (Holder::Member(_, index), &ExprKind::Member(record, _)) => {
                let record = self.place(record);
                self.member(record, index)
            }
            (Holder::Local(_, local), _) => self.local_place(local),
            (Holder::Symbol(id), _) => self.symbol_place(id),
            (Holder::Member(..), _) => return None,
        })
    }

    /// The value of an lvalue that is a vector's count, or the element that is popped.
    pub(super) fn read_vector(&mut self, expr: ExprId) -> Option<Value> {
        let Some(Edit::Pop(count)) = self.go.vectors.edit(self.symbol, expr) else {
            return Some(Value::plain(length(&self.buffer_of(expr)?.expr), INT));
        };
        let buffer = self.buffer_of(count)?;
        let (slice, element) = (buffer.expr, self.pointers.pointee(buffer.ty).with(self.c_type(expr)));
        let last = self.spill(Value::new(slice.clone().index(last_index(&slice)), element), name!("last"));
        self.emit(StmtKind::assign(slice.clone(), slice.clone().slice(None, Some(last_index(&slice)))));
        Some(last)
    }
}
