//! What C does with a pointer, for each representation that it can have in Go.

use super::arithmetic::go_operator;
use super::{Form, GoTypes, Value};
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::{
    Expr, StmtKind, Type, {self},
};
use crate::ir::{BinaryOp, UnaryOp};
use crate::pointers::{Repr, Ty};
use crate::{builtin, libc, name};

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
        let is_int =
            *self.types.kind(index.ty.c) == crate::ctypes::TypeKind::BitInt { bits: 64, signed: true };
        if is_int || index.form == Form::Untyped {
            index.expr
        } else {
            index.expr.converted_length(Type::int())
        }
    }

    fn signed_int(&self, op: BinaryOp, amount: Value) -> Expr {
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
        let is_first = index.expr.is_literal("0");
        // Go's compiler dies on a long copy of an array whose address it knows as an integer.
        let needs_pointer =
            purpose == Purpose::Address || self.types.element(self.pointers.pointee(pointer.ty).c).is_some();
        let address = match self.pointers.repr(pointer.ty) {
            Repr::Slice => {
                return match pointer.expr {
                    Expr::Slice(whole, Some(start), None)
                        if is_first && !matches!(*start, Expr::Literal(_) | Expr::Name(_)) =>
                    {
                        whole.index(*start)
                    }
                    Expr::Call(ref function, ref args)
                        if is_first && **function == libc!("Skip") && matches!(args[1], Expr::Local(_)) =>
                    {
                        args[0].clone().index(args[1].clone())
                    }
                    Expr::Slice(whole, None, None) if index.constant.is_none() => whole.index(index.expr),
                    // A cursor's element is cheaper to find than its tail.
                    Expr::Call(ref function, _)
                        if let Expr::Select(cursor, method) = &**function
                            && *method == name!("Slice") =>
                    {
                        (**cursor).clone().method(name!("At"), [self.go_int(index)]).dereference()
                    }
                    slice => slice.index(self.checked_index(index, None).expr),
                };
            }
            Repr::Text => return libc!("CharAt").call([pointer.expr, index.expr]),
            Repr::Word if is_first && !needs_pointer => self.sized(pointer).method(name!("Ref"), []),
            Repr::Cursor | Repr::View | Repr::Word if is_first => {
                self.sized(pointer).method(name!("Ptr"), [])
            }
            _ if is_first => self.sized(pointer),
            Repr::Word if needs_pointer => {
                self.sized(pointer).method(name!("Add"), [self.go_int(index)]).method(name!("Ptr"), [])
            }
            Repr::Cursor | Repr::View | Repr::Word => {
                self.sized(pointer).method(name!("At"), [self.go_int(index)])
            }
            _ => libc!("Add").call([self.sized(pointer), index.expr]),
        };
        address.dereference()
    }

    /// The pointer, as one to bytes if it is to `void` or code.
    fn sized(&self, pointer: Value) -> Expr {
        let untyped = self.is_untyped_target(self.pointers.pointee(pointer.ty));
        let byte = Type::Named(name!("byte"));
        match self.pointers.repr(pointer.ty) {
            Repr::Word if untyped => pointer.expr.convert(super::libc_type(name!("Word"), vec![byte])),
            _ if untyped => self.typed(pointer).expr.convert(byte.pointer()),
            _ => self.typed(pointer).expr,
        }
    }

    /// `pointer + amount` or `pointer - amount`, as a `to`.
    pub fn offset(&self, pointer: Value, op: BinaryOp, (amount, proved): (Value, Proved), to: Ty) -> Value {
        if amount.expr.is_literal("0") {
            return self.convert_pointer(pointer, to);
        }
        let (ty, target) = (pointer.ty, self.pointers.pointee(pointer.ty));
        let untyped = self.is_untyped_target(target);
        let expr = match self.pointers.repr(ty) {
            // A string is never stepped, so the amount is zero under another name.
            Repr::Text => pointer.expr,
            Repr::Slice if op == BinaryOp::Add => {
                return self.pointer_from_element(pointer.expr, Some((amount, proved)), target, to);
            }
            Repr::Slice => {
                let back = Value::plain(self.signed_int(op, amount), TypeId::LONG);
                return self.pointer_from_element(pointer.expr, Some((back, proved)), target, to);
            }
            Repr::Word
                if self.types.size_of(target.c) == Some(1)
                    && amount.form == Form::Untyped
                    && amount.int() > Some(0)
                    && pointer.is_typed() =>
            {
                pointer.expr.binary(go_operator(op), amount.expr)
            }
            Repr::Word if untyped => {
                let moved = self.sized(pointer).method(name!("Add"), [self.signed_int(op, amount)]);
                return self.pointer_from_word((moved, false), to);
            }
            Repr::Cursor | Repr::View | Repr::Word => {
                self.sized(pointer).method(name!("Add"), [self.signed_int(op, amount)])
            }
            _ => {
                let helper = if op == BinaryOp::Add { libc!("Add") } else { libc!("Sub") };
                let target = if untyped { Ty::plain(TypeId::UCHAR) } else { target };
                return self.pointer_from_address(
                    helper.call([self.sized(pointer), amount.expr]),
                    target,
                    to,
                );
            }
        };
        self.convert_pointer(Value::new(expr, ty), to)
    }

    /// `place += amount` or `place -= amount`. The place may be evaluated twice.
    pub fn step(&self, place: Value, op: BinaryOp, amount: (Value, Proved)) -> StmtKind {
        if self.pointers.repr(place.ty) == Repr::Cursor {
            return StmtKind::Update(
                go_operator(op),
                place.expr.select(name!("Index")),
                self.go_int(amount.0),
            );
        }
        let (target, ty) = (place.expr.clone(), place.ty);
        StmtKind::assign(target, self.offset(place, op, amount, ty).expr)
    }

    /// `pointer == NULL`
    pub fn null_test(&self, pointer: Value) -> Expr {
        match self.pointers.repr(pointer.ty) {
            _ if self.is_null(&pointer) => builtin!("true"),
            Repr::Cursor | Repr::View if self.pointers.may_be_past_null(pointer.ty) => {
                pointer.expr.method(name!("IsNull"), [])
            }
            Repr::Cursor | Repr::View => {
                pointer.expr.select(name!("Base")).binary(go::BinaryOp::Eq, builtin!("nil"))
            }
            // Go folds a comparison of a pointer sum with nil to false.
            Repr::Raw | Repr::Single if self.pointers.may_be_raw_sum(pointer.ty) => {
                libc!("IsNull").call([pointer.expr])
            }
            Repr::Single
                if let Expr::Call(function, args) = &pointer.expr
                    && **function == libc!("First") =>
            {
                args[0].clone().binary(go::BinaryOp::Eq, builtin!("nil"))
            }
            _ => pointer.expr.binary(go::BinaryOp::Eq, self.zero(pointer.ty).expr),
        }
    }

    /// Both pointers have one type.
    pub fn compare_pointers(&self, op: BinaryOp, left: Value, right: Value) -> Expr {
        let repr = self.pointers.repr(left.ty);
        let before = |first: Value, second: Value| match repr {
            Repr::Cursor | Repr::View => first.expr.method(name!("Before"), [second.expr]),
            _ => libc!("Before").call([self.sized(first), self.sized(second)]),
        };
        match (repr, op) {
            (Repr::Func, _) => self.uintptr(left).binary(go_operator(op), self.uintptr(right)),
            (Repr::Any, _) => self.address(left).binary(go_operator(op), self.address(right)),
            (Repr::Cursor | Repr::View, BinaryOp::Eq | BinaryOp::Ne) => {
                left.expr.method(name!("Equal"), [right.expr]).negated_if(op == BinaryOp::Ne)
            }
            (Repr::Word, _) | (_, BinaryOp::Eq | BinaryOp::Ne) => {
                self.typed(left).expr.binary(go_operator(op), right.expr)
            }
            (_, BinaryOp::Lt | BinaryOp::Ge) => before(left, right).negated_if(op == BinaryOp::Ge),
            _ => before(right, left).negated_if(op == BinaryOp::Le),
        }
    }

    /// `left - right`, of one type, as a `long`.
    pub fn difference(&self, left: Value, right: Value) -> Value {
        let expr = match self.pointers.repr(left.ty) {
            Repr::Cursor | Repr::View | Repr::Word => {
                self.sized(left).method(name!("Sub"), [self.sized(right)])
            }
            _ => libc!("Diff").call([self.sized(left), self.sized(right)]),
        };
        Value::plain(expr, TypeId::LONG)
    }

    /// The address of `pointer[index]`, or of the guard if Go would panic on finding a part of it.
    pub fn address_or_guard(&self, pointer: Value, index: Value) -> Expr {
        let may_be_null = self.pointers.may_be_null(pointer.ty);
        let address = match self.pointers.repr(pointer.ty) {
            Repr::Slice => return libc!("ElemOrGuard").call([pointer.expr, index.expr]),
            Repr::Cursor | Repr::View if index.expr.is_literal("0") => self.address(pointer),
            Repr::Cursor | Repr::View => {
                pointer.expr.method(name!("Add"), [self.go_int(index)]).method(name!("Elem"), [])
            }
            _ => self.element(pointer, index, Purpose::Address).address(),
        };
        if may_be_null { libc!("OrGuard").call([address]) } else { address }
    }

    /// The `count` elements at a pointer that is a slice or cursor.
    pub fn elements(&self, pointer: Value, count: Value) -> Expr {
        self.view(pointer).slice(None, Some(self.checked_index(count, None).expr))
    }
}
