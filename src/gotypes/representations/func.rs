//! A Go `func`. It has no address, so it is compared and converted by the word that the runtime gives it.

use super::{Amount, Bounds, Representation, by_address, equals_zero, nil};
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value, go_operator};
use crate::ir::BinaryOp;
use crate::libc;
use crate::pointers::Ty;

pub struct Func;

impl Representation for Func {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        go.go_type(target)
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        nil(ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        match go.pointers.properties(to).is_callable {
            true => cast(go, pointer.expr, to),
            false => go.pointer_from_word(self.word(go, pointer), to),
        }
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn word(&self, _: &GoTypes, pointer: Value) -> (Expr, bool) {
        (libc!("FuncWord").call([pointer.expr]), true)
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        self.of_word(go, by_address::word(go, address, target), to)
    }

    fn of_word(&self, go: &GoTypes, word: (Expr, bool), to: Ty) -> Value {
        Value::new(libc!("AsFunc").instance(go.go_type(to)).call([super::word::uintptr(word)]), to)
    }

    fn of_function(&self, go: &GoTypes, function: Expr, ty: Ty, to: Ty) -> Value {
        if go.same_type(ty, go.pointers.pointee(to)) {
            Value::new(function, to)
        } else {
            cast(go, function, to)
        }
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn library_result(&self, _: &GoTypes, source: Value, result: Expr, _: Ty) -> Value {
        Value::new(result, source.ty)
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
        go.uintptr(left).binary(go_operator(op), go.uintptr(right))
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        by_address::difference(go, left, right)
    }
}

fn cast(go: &GoTypes, function: Expr, to: Ty) -> Value {
    Value::new(libc!("CastFunc").instance(go.go_type(to)).call([function]), to)
}
