//! Operations that go through a pointer's plain address, and so check no bounds.
//!
//! The representations without bounds share them.

use super::{Amount, ordered};
use crate::ctypes::TypeId;
use crate::go::Package;
use crate::go::{self, Expr, Type};
use crate::gotypes::{GoTypes, Value, go_operator};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{libc, name};

/// `*T`, or `unsafe.Pointer` for `void` and code.
pub fn go_type(go: &GoTypes, target: Ty) -> Type {
    if go.is_untyped_target(target) { Type::unsafe_pointer() } else { go.go_type(target).pointer() }
}

/// An address of `target` as an `unsafe.Pointer`.
pub fn untyped(go: &GoTypes, address: Expr, target: Ty) -> Expr {
    if go.types.is_void(target.c) { address } else { address.convert(Type::unsafe_pointer()) }
}

/// An address of `target` as a Go integer, and whether that is a plain `uintptr`.
pub fn word(go: &GoTypes, address: Expr, target: Ty) -> (Expr, bool) {
    match go.is_untyped_target(target) {
        true => (address.convert(Type::uintptr()), true),
        false => (libc!("WordOf").call([address]), false),
    }
}

/// An address of `target`, as one of what `to` points to.
pub fn cast(go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
    let wanted = go.pointers.pointee(to);
    let expr = if go.same_type(target, wanted) {
        address
    } else if go.types.is_void(wanted.c) {
        untyped(go, address, target)
    } else if go.types.record_id(wanted.c).is_some() && !is_allocation(&address) {
        // Under `-race`, Go rejects its own conversion to a struct that the object is too small for.
        let cast = if go.types.is_void(target.c) { libc!("Typed") } else { libc!("Cast") };
        cast.instance(go.go_type(wanted)).call([address])
    } else {
        untyped(go, address, target).convert(go.go_type(to))
    };
    Value::new(expr, to)
}

fn is_allocation(address: &Expr) -> bool {
    let is_allocator = |name| [name!("Malloc"), name!("Calloc"), name!("Realloc")].contains(&name);
    matches!(address, Expr::Call(callee, _) if matches!(**callee, Expr::Imported(_, name) if is_allocator(name)))
}

pub fn convert(go: &GoTypes, pointer: Value, to: Ty) -> Value {
    let target = go.pointers.pointee(pointer.ty);
    go.pointer_from_address(go.address(pointer), target, to)
}

/// The address, as one of bytes if it is of `void` or code.
fn sized(go: &GoTypes, pointer: Value) -> Expr {
    let is_untyped = go.is_untyped_target(go.pointers.pointee(pointer.ty));
    let address = go.representation(pointer.ty).address(go, go.typed(pointer));
    if is_untyped { address.convert(Type::Named(name!("byte")).pointer()) } else { address }
}

pub fn null_test(go: &GoTypes, pointer: Value) -> Expr {
    // Go folds a comparison of a pointer sum with nil to false.
    match go.pointers.may_be_raw_sum(pointer.ty) {
        true => libc!("IsNull").call([pointer.expr]),
        false => super::equals_zero(go, pointer),
    }
}

pub fn element(go: &GoTypes, pointer: Value, index: Value) -> Expr {
    match index.expr.is_literal("0") {
        true => sized(go, pointer).dereference(),
        false => libc!("Add").call([sized(go, pointer), index.expr]).dereference(),
    }
}

pub fn offset(go: &GoTypes, pointer: Value, op: BinaryOp, (amount, _): Amount, to: Ty) -> Value {
    let helper = if op == BinaryOp::Add { libc!("Add") } else { libc!("Sub") };
    let target = go.pointers.pointee(pointer.ty);
    let target = if go.is_untyped_target(target) { Ty::plain(TypeId::UCHAR) } else { target };
    go.pointer_from_address(helper.call([sized(go, pointer), amount.expr]), target, to)
}

pub fn compare(go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
    if let op @ (go::BinaryOp::Eq | go::BinaryOp::Ne) = go_operator(op) {
        let address = |pointer: Value| go.representation(pointer.ty).address(go, pointer);
        return address(go.typed(left)).binary(op, address(right));
    }
    ordered(op, |test| Expr::Imported(Package::libc(), test).call([sized(go, left), sized(go, right)]))
}

pub fn difference(go: &GoTypes, left: Value, right: Value) -> Value {
    Value::plain(libc!("Diff").call([sized(go, left), sized(go, right)]), TypeId::BIT_INT64)
}
