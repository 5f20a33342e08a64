//! `[]T`, which starts at the element that the pointer points to. It only steps forward.

use super::index::Parts;
use super::{Amount, Bounds, Representation, by_address, equals_zero, nil, ordered};
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::Package;
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value};
use crate::ir::{BinaryOp, UnaryOp};
use crate::pointers::Ty;
use crate::{libc, name};

pub struct Slice;

impl Representation for Slice {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        Type::Slice(Box::new(go.go_type(target)))
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        nil(ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        Some(self)
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        go.pointer_from_slice(pointer.expr, go.pointers.pointee(pointer.ty), to)
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        libc!("First").call([pointer.expr])
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        self.of_element(go, libc!("One").call([address]), None, target, to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value {
        if !go.pointers.properties(to).is_slice_and_position() {
            return Value::new(result, source.ty);
        }
        super::index::located(source.expr, result, to)
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        equals_zero(go, pointer)
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, _: Purpose) -> Expr {
        if let Some(element) = Parts::find(&pointer).and_then(|parts| parts.element(go, index.clone())) {
            return element;
        }
        let is_first = index.expr.is_literal("0");
        match pointer.expr {
            // `s[i:][0]` and `libc.Skip(s, i)[0]` are `s[i]`.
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
                (**cursor).clone().method(name!("At"), [go.go_int(index)]).dereference()
            }
            slice => slice.index(go.checked_index(index, None).expr),
        }
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        let (amount, proved) = amount;
        let index = match amount.int() {
            _ if op == BinaryOp::Add => amount,
            // It stays a constant, so that it is kept from Go's check of constant indexes.
            Some(back) if back as i64 != i64::MIN => {
                go.unary(UnaryOp::Negate, go.convert_to(amount, TypeId::LONG))
            }
            _ => Value::plain(go.signed_int(op, amount), TypeId::LONG),
        };
        go.pointer_from_element(pointer.expr, Some((index, proved)), go.pointers.pointee(pointer.ty), to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        match op {
            BinaryOp::Eq | BinaryOp::Ne => by_address::compare(go, op, left, right),
            _ => ordered(op, |test| {
                Expr::Imported(Package::libc(), test).call([go.typed(left).expr, go.typed(right).expr])
            }),
        }
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        Value::plain(libc!("Diff").call([go.typed(left).expr, go.typed(right).expr]), TypeId::BIT_INT64)
    }
}

impl Bounds for Slice {
    fn of_element(&self, go: &GoTypes, slice: Expr, index: Option<Amount>, target: Ty, to: Ty) -> Value {
        let tail = match index {
            None => slice,
            Some((index, proved)) if proved.contains(Proved::WITHIN) => {
                slice.slice(Some(go.checked_index(index, None).expr), None)
            }
            Some((index, _)) => libc!("Skip").call([slice, index.expr]),
        };
        let wanted = go.pointers.pointee(to);
        match go.same_type(target, wanted) {
            true => Value::new(tail, to),
            false => Value::new(libc!("Reslice").instance(go.go_type(wanted)).call([tail]), to),
        }
    }

    fn of_view(&self, view: Expr, to: Ty) -> Value {
        Value::new(view.method(name!("Slice"), []), to)
    }

    fn element_or_guard(&self, _: &GoTypes, pointer: Value, index: Value) -> Expr {
        libc!("ElemOrGuard").call([pointer.expr, index.expr])
    }

    fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>) {
        (pointer.expr, None)
    }
}
