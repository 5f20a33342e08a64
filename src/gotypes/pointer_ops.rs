//! What C does with a pointer. Each representation spells the operations, and this file has what they share.

use super::representations::Amount;
use super::{Form, GoTypes, Value};
use crate::ctypes::TypeId;
use crate::go::{self, Expr, StmtKind, Type};
use crate::ir::{BinaryOp, UnaryOp};
use crate::pointers::Ty;
use crate::{builtin, libc};

/// What an lvalue is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A load or a store.
    Access,
    /// Its address, or that of a part, becomes a value.
    Address,
}

impl GoTypes<'_> {
    /// An integer in a Go type that can index.
    pub fn as_index(&self, value: Value) -> Value {
        let c = value.ty.c;
        if self.is_plain_char(c) {
            self.convert_to(value, TypeId::SCHAR)
        } else if self.is_bool(c) {
            self.convert_to(value, TypeId::INT)
        } else if self.is_wide(c) || value.int().is_some_and(|index| index > i64::MAX.into()) {
            self.convert_to(value, TypeId::LONG)
        } else {
            value
        }
    }

    /// Go rejects a constant index that is out of range, even in code that never runs.
    pub fn checked_index(&self, index: Value, length: Option<u64>) -> Value {
        let limit = length.map_or(i128::MAX, i128::from);
        if index.int().is_some_and(|index| !(0..limit).contains(&index)) { self.opaque(index) } else { index }
    }

    /// The index as a Go `int`.
    pub fn go_int(&self, index: Value) -> Expr {
        let is_int = self.program.bare(index.ty.c) == TypeId::BIT_INT64;
        if is_int || index.form == Form::Untyped {
            index.expr
        } else {
            index.expr.converted_length(Type::int())
        }
    }

    /// `+amount` or `-amount`, as a Go `int`.
    pub(super) fn signed_int(&self, op: BinaryOp, amount: Value) -> Expr {
        match (op, amount.constant) {
            (BinaryOp::Add, _) => self.go_int(amount),
            // The least number is its own negative.
            _ if amount.int().is_some_and(|amount| amount as i64 == i64::MIN) => Expr::literal(i64::MIN),
            (_, Some(_)) => self.go_int(self.unary(UnaryOp::Negate, self.convert_to(amount, TypeId::LONG))),
            (_, None) => self.go_int(amount).unary(go::UnaryOp::Negate),
        }
    }

    /// `*pointer`, to be read or written.
    pub fn dereference(&self, pointer: Value) -> Expr {
        self.element(pointer, self.zero(Ty::plain(TypeId::INT)), Purpose::Access)
    }

    /// `pointer[index]`
    pub fn element(&self, pointer: Value, index: Value, purpose: Purpose) -> Expr {
        self.representation_of(&pointer).element(self, pointer, index, purpose)
    }

    /// `pointer + amount` or `pointer - amount`, as a `to`.
    pub fn offset(&self, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        if amount.0.expr.is_literal("0") {
            return self.convert_pointer(pointer, to);
        }
        self.representation_of(&pointer).offset(self, pointer, op, amount, to)
    }

    /// `place += amount` or `place -= amount`. The place may be evaluated twice.
    pub fn step(&self, place: Value, op: BinaryOp, amount: Amount) -> StmtKind {
        self.representation_of(&place).step(self, place, op, amount)
    }

    /// `pointer == NULL`
    pub fn null_test(&self, pointer: Value) -> Expr {
        if self.is_null(&pointer) {
            return builtin!("true");
        }
        self.representation_of(&pointer).null_test(self, pointer)
    }

    /// Both pointers have one type.
    pub fn compare_pointers(&self, op: BinaryOp, left: Value, right: Value) -> Expr {
        self.representation_of(&left).compare(self, op, left, right)
    }

    /// `left - right`, of one type, in a signed type of 64 bits.
    pub fn difference(&self, left: Value, right: Value) -> Value {
        self.representation_of(&left).difference(self, left, right)
    }

    /// The address of `pointer[index]`, or of the guard if Go would panic on finding a part of it.
    pub fn address_or_guard(&self, pointer: Value, index: Value) -> Expr {
        // A slice's own helper gives the guard for null too.
        let needs_null_guard =
            self.pointers.may_be_null(pointer.ty) && !self.pointers.properties(pointer.ty).is_go_slice();
        let address = match self.representation_of(&pointer).bounds() {
            Some(bounds) => bounds.element_or_guard(self, pointer, index),
            None => self.element(pointer, index, Purpose::Address).address(),
        };
        if needs_null_guard { libc!("OrGuard").call([address]) } else { address }
    }

    /// A slice of all that a pointer with bounds can reach, and its position there as an `int` unless it is
    /// the start. Each of the two evaluates the pointer.
    pub fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>) {
        self.representation_of(&pointer).bounds().expect("the pointer has bounds").slice_and_position(pointer)
    }

    /// The `count` elements at a pointer that has bounds.
    pub fn elements(&self, pointer: Value, count: Value) -> Expr {
        let start =
            if count.int() >= Some(1) { self.accessed(self.view(pointer)) } else { self.view(pointer) };
        start.slice(None, Some(self.checked_index(count, None).expr))
    }

    /// The same slice for code that is sure to use its first element, so that Go's own operator may check it.
    pub fn accessed(&self, slice: Expr) -> Expr {
        let Expr::Call(function, args) = &slice else { return slice };
        let (true, [whole, start]) = (**function == libc!("Skip"), &args[..]) else { return slice };
        // Go rejects a constant that is negative, or beyond the end of an array.
        let is_variable = &mut |part: &Expr| match part {
            Expr::Name(name) => self.names.is_variable(*name),
            _ => matches!(part, Expr::Local(_) | Expr::Select(..)),
        };
        let is_computed = start.any(is_variable) && !start.any(&mut |part| *part == builtin!("len"));
        match is_computed || matches!(start, Expr::Literal(_)) && !matches!(whole, Expr::Slice(..)) {
            true => whole.clone().slice(Some(start.clone()), None),
            false => slice,
        }
    }
}
