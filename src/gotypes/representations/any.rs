//! `any`, for a `void *` that carries objects of several types. It holds a `*T` to one of them.

use super::{Amount, Bounds, Representation, UNTYPED, by_address, equals_zero, nil};
use crate::ctypes::TypeId;
use crate::go::{Expr, Type, UnaryOp};
use crate::gotypes::{GoTypes, Purpose, Value, go_operator};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{libc, name};

pub struct Any;

impl Representation for Any {
    fn go_type(&self, _: &GoTypes, _: Ty) -> Type {
        Type::Named(name!("any"))
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        nil(ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        let wanted = go.pointers.pointee(to);
        let target = if go.types.is_void(wanted.c) { Ty::plain(TypeId::UCHAR) } else { wanted };
        go.pointer_from_address(libc!("As").instance(go.go_type(target)).call([pointer.expr]), target, to)
    }

    fn address(&self, go: &GoTypes, pointer: Value) -> Expr {
        self.convert(go, pointer, Ty::foreign(TypeId::VOID_POINTER)).expr
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        // An `any` that holds a nil `*T` is not nil, and `libc.Any` makes it so.
        let may_show_null =
            go.pointers.is_compared(to) && !matches!(address, Expr::Unary(UnaryOp::Address, _));
        let expr = if !may_show_null {
            address.convert(go.go_type(to))
        } else if go.types.is_void(target.c) {
            libc!("Any").call([address.convert(go.go_type(Ty::foreign(TypeId::CHAR_POINTER)))])
        } else {
            libc!("Any").call([address])
        };
        Value::new(expr, to)
    }

    fn library_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        self.address(go, pointer)
    }

    fn library_result(&self, go: &GoTypes, _: Value, result: Expr, to: Ty) -> Value {
        go.pointer_from_address(result, UNTYPED, to)
    }

    fn variadic_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        equals_zero(go, pointer)
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, _: Purpose) -> Expr {
        by_address::element(go, pointer, index)
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        by_address::offset(go, pointer, op, amount, to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        go.address(left).binary(go_operator(op), go.address(right))
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        by_address::difference(go, left, right)
    }
}
