//! `libc.View[T]`: a cursor that counts in bytes, between a cast to `T` and a cast back.
//!
//! The runtime gives it a cursor's methods, so most operations are spelled as a cursor's are.

use super::cursor::Cursor;
use super::{Amount, Bounds, Representation, by_address};
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value, libc_type};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{libc, name};

pub struct View;

impl Representation for View {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        libc_type(name!("View"), vec![go.go_type(target)])
    }

    fn zero(&self, go: &GoTypes, ty: Ty) -> Value {
        Cursor.zero(go, ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        Some(self)
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        if !go.pointers.properties(to).has_bounds {
            return by_address::convert(go, pointer, to);
        }
        let wanted = go.pointers.pointee(to);
        let is_same = go.same_type(go.pointers.pointee(pointer.ty), wanted);
        go.pointer_from_view(
            if is_same { pointer.expr } else { pointer.expr.convert(self.go_type(go, wanted)) },
            to,
        )
    }

    fn address(&self, go: &GoTypes, pointer: Value) -> Expr {
        Cursor.address(go, pointer)
    }

    fn for_alignment_test(&self, go: &GoTypes, pointer: Value) -> Value {
        Cursor.for_alignment_test(go, pointer)
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        self.of_element(go, libc!("One").call([address]), None, target, to)
    }

    fn library_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        Cursor.library_argument(go, pointer)
    }

    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value {
        go.pointer_from_slice(result, go.pointers.pointee(source.ty), to)
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        Cursor.null_test(go, pointer)
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, purpose: Purpose) -> Expr {
        Cursor.element(go, pointer, index, purpose)
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        Cursor.offset(go, pointer, op, amount, to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        Cursor.compare(go, op, left, right)
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        Cursor.difference(go, left, right)
    }
}

impl Bounds for View {
    fn of_element(&self, go: &GoTypes, slice: Expr, index: Option<Amount>, _: Ty, to: Ty) -> Value {
        Value::new(at(go, slice, index, to), to)
    }

    fn of_view(&self, view: Expr, to: Ty) -> Value {
        Value::new(view, to)
    }

    fn element_or_guard(&self, go: &GoTypes, pointer: Value, index: Value) -> Expr {
        Cursor.element_or_guard(go, pointer, index)
    }

    fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>) {
        Cursor.slice_and_position(Cursor.of_view(pointer.expr, pointer.ty))
    }
}

/// A view of what `to` points to, at an element of a slice of any type.
pub fn at(go: &GoTypes, slice: Expr, index: Option<Amount>, to: Ty) -> Expr {
    let index = index.map_or(Expr::literal(0), |(index, _)| index.expr);
    libc!("ViewOf").instance(go.go_type(go.pointers.pointee(to))).call([slice, index])
}
