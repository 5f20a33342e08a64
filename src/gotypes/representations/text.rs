//! `string`, for a `char *` whose text never changes. `""` is null, where it can be that.
//!
//! The solver gives `Facts::BYTES` to a pointer that is stepped, compared or made from an address, and to
//! all that it flows to or from. So a string only meets other strings and the library.

use super::{Amount, Bounds, Representation, by_address, equals_zero};
use crate::go::{Expr, Type, quote};
use crate::gotypes::{GoTypes, Purpose, Value};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{libc, name};

pub struct Text;

impl Representation for Text {
    fn go_type(&self, _: &GoTypes, _: Ty) -> Type {
        Type::Named(name!("string"))
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        Value::new(Expr::literal("\"\""), ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        by_address::convert(go, pointer, to)
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        by_address::cast(go, address, target, to)
    }

    fn of_literal(&self, _: &GoTypes, units: &[u8], _: Ty, to: Ty) -> Value {
        Value::new(Expr::literal(quote(units)), to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn library_result(&self, _: &GoTypes, source: Value, result: Expr, _: Ty) -> Value {
        Value::new(result, source.ty)
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        match go.pointers.may_be_null(pointer.ty) {
            true => equals_zero(go, pointer),
            false if pointer.expr.has_call() => libc!("IsNull").call([pointer.expr]),
            false => crate::builtin!("false"),
        }
    }

    fn element(&self, _: &GoTypes, pointer: Value, index: Value, _: Purpose) -> Expr {
        libc!("CharAt").call([pointer.expr, index.expr])
    }

    fn offset(&self, go: &GoTypes, pointer: Value, _: BinaryOp, _: Amount, to: Ty) -> Value {
        // A string is never stepped, so the amount is a constant that equals zero.
        go.convert_pointer(Value::new(pointer.expr, pointer.ty), to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        by_address::compare(go, op, left, right)
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        by_address::difference(go, left, right)
    }
}
