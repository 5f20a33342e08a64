//! A type parameter, for a `char *` that is passed both strings and bytes. `pointers::texts` decides which are.
//!
//! Such a pointer is only tested for null, or passed on to the library or to its like.

use super::{Amount, Bounds, Representation};
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value};
use crate::ir::BinaryOp;
use crate::libc;
use crate::pointers::Ty;

pub struct AnyText;

const ONLY_LENT: &str = "a text of any type is only lent";

impl Representation for AnyText {
    fn go_type(&self, _: &GoTypes, _: Ty) -> Type {
        unreachable!("`GoTypes` names the type parameter")
    }

    fn zero(&self, go: &GoTypes, ty: Ty) -> Value {
        Value::new(crate::builtin!("nil").convert(go.go_type(go.pointers.pointee(ty)).slice()), ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, _: &GoTypes, pointer: Value, to: Ty) -> Value {
        Value::new(pointer.expr, to)
    }

    fn address(&self, _: &GoTypes, _: Value) -> Expr {
        unreachable!("{ONLY_LENT}")
    }

    fn of_address(&self, _: &GoTypes, address: Expr, _: Ty, to: Ty) -> Value {
        Value::new(address, to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn library_result(&self, _: &GoTypes, _: Value, _: Expr, _: Ty) -> Value {
        unreachable!("{ONLY_LENT}")
    }

    fn null_test(&self, _: &GoTypes, pointer: Value) -> Expr {
        libc!("IsNull").call([pointer.expr])
    }

    fn element(&self, _: &GoTypes, _: Value, _: Value, _: Purpose) -> Expr {
        unreachable!("{ONLY_LENT}")
    }

    fn offset(&self, _: &GoTypes, _: Value, _: BinaryOp, _: Amount, _: Ty) -> Value {
        unreachable!("{ONLY_LENT}")
    }

    fn compare(&self, _: &GoTypes, _: BinaryOp, _: Value, _: Value) -> Expr {
        unreachable!("{ONLY_LENT}")
    }

    fn difference(&self, _: &GoTypes, _: Value, _: Value) -> Value {
        unreachable!("{ONLY_LENT}")
    }
}
