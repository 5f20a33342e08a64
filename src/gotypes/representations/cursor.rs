//! `libc.Cursor[T]`: a whole slice and an index into it. It steps both ways, and may lie outside the slice.

use super::index::Parts;
use super::{Amount, Bounds, Representation, by_address, ordered};
use crate::ctypes::TypeId;
use crate::go::{self, Expr, StmtKind, Type};
use crate::gotypes::{GoTypes, Purpose, Value, go_operator, libc_type};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{builtin, libc, name};

pub struct Cursor;

impl Representation for Cursor {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        libc_type(name!("Cursor"), vec![go.go_type(target)])
    }

    fn zero(&self, go: &GoTypes, ty: Ty) -> Value {
        Value::new(Expr::Composite(go.go_type(ty), Vec::new()), ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        Some(self)
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        let (target, wanted) = (go.pointers.pointee(pointer.ty), go.pointers.properties(to));
        if wanted.has_base {
            let view = libc!("ViewAt").instance(go.go_type(go.pointers.pointee(to))).call([pointer.expr]);
            go.pointer_from_view(view, to)
        } else if wanted.has_bounds {
            go.pointer_from_slice(go.view(pointer), target, to)
        } else {
            by_address::convert(go, pointer, to)
        }
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr.method(name!("Elem"), [])
    }

    fn for_alignment_test(&self, go: &GoTypes, pointer: Value) -> Value {
        // Unlike `Elem`, this is the true address even outside the slice.
        let address = pointer.expr.method(name!("Address"), []);
        Value::plain(address.convert(go.go_type(Ty::plain(TypeId::ULONG))), TypeId::ULONG)
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        self.of_element(go, libc!("One").call([address]), None, target, to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        match super::index::results_of(&pointer) {
            Some(call) => libc!("Skip").call([call.clone()]),
            None => pointer.expr.method(name!("Slice"), []),
        }
    }

    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value {
        match go.pointers.properties(to).is_slice_and_position() {
            true => Value::new(source.expr.method(name!("Seek"), [result]), to),
            false => go.pointer_from_slice(result, go.pointers.pointee(source.ty), to),
        }
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        match go.pointers.may_be_past_null(pointer.ty) {
            true => pointer.expr.method(name!("IsNull"), []),
            false => pointer.expr.select(name!("Base")).binary(go::BinaryOp::Eq, builtin!("nil")),
        }
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, _: Purpose) -> Expr {
        match index.expr.is_literal("0") {
            true => pointer.expr.method(name!("Ptr"), []).dereference(),
            false => pointer.expr.method(name!("At"), [go.go_int(index)]).dereference(),
        }
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        let moved = pointer.expr.method(name!("Add"), [go.signed_int(op, amount.0)]);
        go.convert_pointer(Value::new(moved, pointer.ty), to)
    }

    fn step(&self, go: &GoTypes, place: Value, op: BinaryOp, amount: Amount) -> StmtKind {
        StmtKind::Update(go_operator(op), place.expr.select(name!("Index")), go.go_int(amount.0))
    }

    fn compare(&self, _: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        match op {
            BinaryOp::Eq | BinaryOp::Ne => {
                left.expr.method(name!("Equal"), [right.expr]).negated_if(op == BinaryOp::Ne)
            }
            _ => ordered(op, |test| left.expr.method(test, [right.expr])),
        }
    }

    fn difference(&self, _: &GoTypes, left: Value, right: Value) -> Value {
        Value::plain(left.expr.method(name!("Sub"), [right.expr]), TypeId::BIT_INT64)
    }
}

impl Bounds for Cursor {
    fn of_element(&self, go: &GoTypes, slice: Expr, index: Option<Amount>, target: Ty, to: Ty) -> Value {
        if !go.same_type(target, go.pointers.pointee(to)) {
            return self.of_view(super::view::at(go, slice, index, to), to);
        }
        Parts::new(slice, index.map(|(index, _)| index)).cursor(to)
    }

    fn of_view(&self, view: Expr, to: Ty) -> Value {
        Value::new(view.method(name!("Cursor"), []), to)
    }

    fn element_or_guard(&self, go: &GoTypes, pointer: Value, index: Value) -> Expr {
        let cursor = match index.expr.is_literal("0") {
            true => pointer.expr,
            false => pointer.expr.method(name!("Add"), [go.go_int(index)]),
        };
        cursor.method(name!("Elem"), [])
    }

    fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>) {
        (pointer.expr.clone().select(name!("Base")), Some(pointer.expr.select(name!("Index"))))
    }
}
