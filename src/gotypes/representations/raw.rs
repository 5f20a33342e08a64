//! `*T` or `unsafe.Pointer`, to memory outside the collector's heap. It can do all that a C pointer can,
//! except hold a number that is no address.

use super::{Amount, Bounds, Representation, by_address, nil};
use crate::go::{Expr, Type};
use crate::gotypes::{GoTypes, Purpose, Value};
use crate::ir::BinaryOp;
use crate::libc;
use crate::pointers::Ty;

pub struct Raw;

impl Representation for Raw {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        by_address::go_type(go, target)
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        nil(ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        let (wanted, target) = (go.pointers.properties(to), go.pointers.pointee(to));
        if wanted.has_base {
            Value::new(libc!("UnboundedCursor").call([go.address_as(pointer, target)]), to)
        } else if wanted.has_bounds {
            let slice = libc!("Unbounded").call([go.address_as(pointer, target)]);
            go.pointer_from_slice(slice, target, to)
        } else if wanted.is_integer && go.pointers.may_hold_number(pointer.ty) {
            let (word, _) = self.word(go, pointer.clone());
            let is_same = go.same_type(go.pointers.pointee(pointer.ty), target);
            if is_same { Value::new(word, to) } else { go.pointer_from_word((word, false), to) }
        } else {
            by_address::convert(go, pointer, to)
        }
    }

    fn word(&self, go: &GoTypes, pointer: Value) -> (Expr, bool) {
        match go.pointers.may_hold_number(pointer.ty) {
            true => (libc!("HeldWord").call([pointer.expr]), false),
            false => by_address::word(go, pointer.expr, go.pointers.pointee(pointer.ty)),
        }
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        by_address::cast(go, address, target, to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        pointer.expr
    }

    fn library_result(&self, _: &GoTypes, source: Value, result: Expr, _: Ty) -> Value {
        Value::new(result, source.ty)
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        by_address::null_test(go, pointer)
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, _: Purpose) -> Expr {
        by_address::element(go, pointer, index)
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        by_address::offset(go, pointer, op, amount, to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        by_address::compare(go, op, left, right)
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        by_address::difference(go, left, right)
    }
}
