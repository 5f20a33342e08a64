//! A type parameter that stands for a whole pointer. It may be of any shape, so the runtime looks at it.

use super::{Amount, Bounds, Representation, UNTYPED};
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value};
use crate::ir::BinaryOp;
use crate::libc;
use crate::pointers::Ty;

pub struct Parameter;

const CONCRETE: &str = "the pointer analysis leaves generic only what is moved, tested and lent";

impl Representation for Parameter {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        go.go_type(target)
    }

    fn zero(&self, go: &GoTypes, ty: Ty) -> Value {
        Value::new(libc!("Nil").instance(go.go_type(ty)).call([]), ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        go.pointer_from_address(self.address(go, pointer), UNTYPED, to)
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        libc!("AddressIn").call([pointer.expr])
    }

    fn word(&self, _: &GoTypes, pointer: Value) -> (Expr, bool) {
        (libc!("NumberIn").call([pointer.expr]), true)
    }

    fn of_address(&self, _: &GoTypes, _: Expr, _: Ty, _: Ty) -> Value {
        unreachable!("{CONCRETE}")
    }

    fn library_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        self.address(go, pointer)
    }

    fn library_result(&self, _: &GoTypes, _: Value, _: Expr, _: Ty) -> Value {
        unreachable!("{CONCRETE}")
    }

    fn null_test(&self, _: &GoTypes, pointer: Value) -> Expr {
        libc!("IsNil").call([pointer.expr])
    }

    fn element(&self, _: &GoTypes, _: Value, _: Value, _: Purpose) -> Expr {
        unreachable!("{CONCRETE}")
    }

    fn offset(&self, _: &GoTypes, _: Value, _: BinaryOp, _: Amount, _: Ty) -> Value {
        unreachable!("{CONCRETE}")
    }

    fn compare(&self, _: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        debug_assert!(matches!(op, BinaryOp::Eq | BinaryOp::Ne), "{CONCRETE}");
        libc!("Same").call([left.expr, right.expr]).negated_if(op == BinaryOp::Ne)
    }

    fn difference(&self, _: &GoTypes, _: Value, _: Value) -> Value {
        unreachable!("{CONCRETE}")
    }
}
