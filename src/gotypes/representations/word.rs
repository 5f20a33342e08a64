//! `libc.Word[T]`, or `uintptr` for `void` and code. The collector ignores it, so it may hold any number.

use super::{Amount, Bounds, Representation, UNTYPED, equals_zero};
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::gotypes::{Form, GoTypes, Purpose, Value, go_operator, libc_type};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{libc, name};

pub struct Word;

impl Representation for Word {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        if go.is_untyped_target(target) { Type::uintptr() } else { word_type(go.go_type(target)) }
    }

    fn zero(&self, _: &GoTypes, ty: Ty) -> Value {
        Value { expr: Expr::literal(0), ty, constant: None, form: Form::Untyped }
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        None
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        let (wanted, target) = (go.pointers.properties(to), go.pointers.pointee(to));
        if !to.slot.is_node() || wanted.is_integer || go.is_untyped_target(target) {
            return go.pointer_from_word(self.word(go, pointer), to);
        }
        let word = match go.same_type(go.pointers.pointee(pointer.ty), target) {
            true => go.typed(pointer).expr,
            false => recast(self.word(go, pointer).0, word_type(go.go_type(target))),
        };
        match wanted.has_bounds {
            true if wanted.has_base => {
                Value::new(libc!("UnboundedCursor").call([word.method(name!("Held"), [])]), to)
            }
            true => go.pointer_from_slice(word.method(name!("Slice"), []), target, to),
            false if go.pointers.is_followed(to) => {
                go.pointer_from_address(word.method(name!("Ptr"), []), target, to)
            }
            false => go.pointer_from_address(word.method(name!("Held"), []), target, to),
        }
    }

    fn address(&self, go: &GoTypes, pointer: Value) -> Expr {
        match points_to_untyped(go, pointer.ty) {
            true => libc!("Pointer").call([pointer.expr]),
            false => pointer.expr.method(name!("Ptr"), []),
        }
    }

    fn word(&self, go: &GoTypes, pointer: Value) -> (Expr, bool) {
        let is_uintptr = points_to_untyped(go, pointer.ty);
        (go.typed(pointer).expr, is_uintptr)
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        let expr = if go.types.is_void(target.c) {
            address.convert(go.go_type(to))
        } else if go.same_type(target, go.pointers.pointee(to)) {
            libc!("WordOf").call([address])
        } else {
            libc!("WordOf").call([address]).convert(go.go_type(to))
        };
        Value::new(expr, to)
    }

    fn of_word(&self, go: &GoTypes, word: (Expr, bool), to: Ty) -> Value {
        Value::new(if points_to_untyped(go, to) { uintptr(word) } else { recast(word.0, go.go_type(to)) }, to)
    }

    fn library_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        // Go's compiler dies on an inlined `memmove` whose operand was an integer.
        self.address(go, pointer)
    }

    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value {
        go.pointer_from_address(result, go.pointers.pointee(source.ty), to)
    }

    fn variadic_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        go.typed(pointer).expr
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        equals_zero(go, pointer)
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, purpose: Purpose) -> Expr {
        // Go's compiler dies on a long copy of an array whose address it knows as an integer.
        let needs_pointer =
            purpose == Purpose::Address || go.types.element(go.pointers.pointee(pointer.ty).c).is_some();
        let word = sized(go, pointer);
        let address = match (index.expr.is_literal("0"), needs_pointer) {
            (true, false) => word.method(name!("Ref"), []),
            (true, true) => word.method(name!("Ptr"), []),
            (false, false) => word.method(name!("At"), [go.go_int(index)]),
            (false, true) => word.method(name!("Add"), [go.go_int(index)]).method(name!("Ptr"), []),
        };
        address.dereference()
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        let (ty, (amount, _)) = (pointer.ty, amount);
        let adds_bytes = go.types.size_of(go.pointers.pointee(ty).c) == Some(1)
            && amount.form == Form::Untyped
            && amount.int() > Some(0);
        if adds_bytes && pointer.is_typed() {
            return go.convert_pointer(Value::new(pointer.expr.binary(go_operator(op), amount.expr), ty), to);
        }
        let moved = sized(go, pointer).method(name!("Add"), [go.signed_int(op, amount)]);
        match points_to_untyped(go, ty) {
            true => go.pointer_from_word((moved, false), to),
            false => go.convert_pointer(Value::new(moved, ty), to),
        }
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        go.typed(left).expr.binary(go_operator(op), right.expr)
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        Value::plain(sized(go, left).method(name!("Sub"), [sized(go, right)]), TypeId::BIT_INT64)
    }
}

pub fn word_type(target: Type) -> Type {
    libc_type(name!("Word"), vec![target])
}

fn points_to_untyped(go: &GoTypes, pointer: Ty) -> bool {
    go.is_untyped_target(go.pointers.pointee(pointer))
}

/// The word, as one to bytes if it is to `void` or code.
fn sized(go: &GoTypes, pointer: Value) -> Expr {
    match points_to_untyped(go, pointer.ty) {
        true => pointer.expr.convert(word_type(Type::Named(name!("byte")))),
        false => go.typed(pointer).expr,
    }
}

pub fn uintptr((word, is_uintptr): (Expr, bool)) -> Expr {
    if is_uintptr { word } else { recast(word, Type::uintptr()) }
}

/// The address of the `target` at a word, and the type that it points to.
pub fn followed(go: &GoTypes, word: Expr, target: Ty) -> (Expr, Ty) {
    match go.types.is_void(target.c) {
        true => (libc!("Pointer").call([word]), UNTYPED),
        false => (recast(word, word_type(go.go_type(target))).method(name!("Ptr"), []), target),
    }
}

/// Converts a word, in place of any conversion between word types that it already has.
pub fn recast(word: Expr, ty: Type) -> Expr {
    let is_word = |ty: &Type| {
        *ty == Type::uintptr() || matches!(ty, Type::Imported(_, name, _) if *name == name!("Word"))
    };
    match word {
        Expr::Convert(old, inner) if is_word(&old) && is_word(&ty) => inner.convert(ty),
        other => other.convert(ty),
    }
}
