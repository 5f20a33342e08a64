//! The Go for each pointer representation: one file each, behind [`Representation`].
//!
//! Representations do not convert to each other pair by pair. The source gives its value in the richest
//! common form that the destination can use, and the destination builds itself from that:
//!
//! | Form | In Go | Keeps | Becomes a pointer by |
//! |---|---|---|---|
//! | A view | `libc.View[T]` | Both ends of the block | `GoTypes::pointer_from_view` |
//! | An element | A `[]T` and an index | The bounds of that slice | `GoTypes::pointer_from_element` |
//! | An address | `*T` or `unsafe.Pointer` | One object | `GoTypes::pointer_from_address` |
//! | A word | `libc.Word[T]` or `uintptr` | The number | `GoTypes::pointer_from_word` |
//!
//! The analysis lets a value flow only to a representation that needs no more than the value has. So a
//! cursor can become a slice and a slice a plain pointer, but not the other way round.

mod any;
mod any_text;
mod by_address;
mod cursor;
mod func;
mod index;
mod parameter;
mod raw;
mod single;
mod slice;
mod text;
mod view;
mod word;

use super::{Form, GoTypes, Purpose, Value};
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::{Expr, StmtKind, Type, quote};
use crate::ir::BinaryOp;
use crate::name::Name;
use crate::pointers::{Repr, Ty};
use crate::{builtin, libc};

pub(super) use by_address::untyped;
pub use index::Indexed;
pub(super) use word::{recast, uintptr, word_type};

/// An index or a step, and what is proved of the element that it leads to.
pub type Amount = (Value, Proved);

/// How Go spells C's operations on pointers of one representation.
///
/// A method has a default only where that is right for every representation. `target` is the type that
/// a pointer or slice points to, and `to` the type of the pointer that is wanted. `GoTypes` handles the
/// null constant and conversions that change nothing, before it asks.
pub(super) trait Representation {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type;

    /// The null pointer, which must be the Go type's zero value.
    fn zero(&self, go: &GoTypes, ty: Ty) -> Value;

    /// `Some` exactly if the representation's properties say `has_bounds`.
    fn bounds(&self) -> Option<&dyn Bounds>;

    /// Hands the pointer to `to`, in one of the common forms.
    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value;

    /// The pointer as a `*T` or an `unsafe.Pointer`, to be used at once.
    fn address(&self, go: &GoTypes, pointer: Value) -> Expr;

    /// The pointer as a Go integer, and whether that is a plain `uintptr`.
    fn word(&self, go: &GoTypes, pointer: Value) -> (Expr, bool) {
        let target = go.pointers.pointee(pointer.ty);
        by_address::word(go, self.address(go, pointer), target)
    }

    /// A value whose conversion to an integer has the low bits of the address.
    fn for_alignment_test(&self, _: &GoTypes, pointer: Value) -> Value {
        pointer
    }

    /// From a `*T`, or an `unsafe.Pointer` if `target` is `void`.
    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value;

    /// From an integer, which may be a plain `uintptr`.
    fn of_word(&self, go: &GoTypes, (word, _): (Expr, bool), to: Ty) -> Value {
        let (address, target) = word::followed(go, word, go.pointers.pointee(to));
        self.of_address(go, address, target, to)
    }

    /// From a string literal of `element`s, whose `units` lack the final NUL.
    fn of_literal(&self, go: &GoTypes, units: &[u8], element: Ty, to: Ty) -> Value {
        if self.bounds().is_some() || go.types.size_of(element.c) != Some(1) {
            return go.pointer_from_slice(go.literal_slice(units, element), element, to);
        }
        self.of_address(go, libc!("Str").call([Expr::literal(quote(&[units, &[0]].concat()))]), element, to)
    }

    /// From a Go function, and its type.
    fn of_function(&self, go: &GoTypes, function: Expr, _: Ty, to: Ty) -> Value {
        self.of_word(go, (libc!("FuncWord").call([function]), true), to)
    }

    /// The pointer in a shape that the runtime's generic functions take: an address, a slice or a string.
    fn library_argument(&self, go: &GoTypes, pointer: Value) -> Expr;

    /// The `result` of such a function, which has that shape and points into the memory of `source`.
    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value;

    /// The pointer in a shape that the runtime can read from a `...any`.
    fn variadic_argument(&self, go: &GoTypes, pointer: Value) -> Expr {
        self.library_argument(go, pointer)
    }

    /// `pointer == NULL`
    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr;

    /// `pointer[index]`, as an lvalue.
    fn element(&self, go: &GoTypes, pointer: Value, index: Value, purpose: Purpose) -> Expr;

    /// `pointer + amount` or `pointer - amount`, which must not panic unless a proof is wrong.
    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value;

    /// `place += amount` or `place -= amount`. The place may be evaluated twice.
    fn step(&self, go: &GoTypes, place: Value, op: BinaryOp, amount: Amount) -> StmtKind {
        let (target, ty) = (place.expr.clone(), place.ty);
        StmtKind::assign(target, go.offset(place, op, amount, ty).expr)
    }

    /// `left op right`, for two pointers of one type.
    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr;

    /// `left - right` in a signed type of 64 bits, for two pointers of one type.
    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value;
}

/// What is asked only of a representation that knows its bounds.
pub(super) trait Bounds {
    /// From the element of a `[]T` at `index`, or its first.
    fn of_element(&self, go: &GoTypes, slice: Expr, index: Option<Amount>, target: Ty, to: Ty) -> Value;

    /// From a `libc.View` of what `to` points to.
    fn of_view(&self, view: Expr, to: Ty) -> Value;

    /// The address of `pointer[index]`, or of the guard if there is no such element.
    fn element_or_guard(&self, go: &GoTypes, pointer: Value, index: Value) -> Expr;

    /// A slice of all that the pointer can reach, and its position there as an `int` unless it is the start.
    fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>);
}

impl GoTypes<'_> {
    pub(super) fn representation(&self, pointer: Ty) -> &'static dyn Representation {
        let repr = self.pointers.repr(pointer);
        let representation: &dyn Representation = match repr {
            Repr::Single => &single::Single,
            Repr::Slice => &slice::Slice,
            Repr::Cursor => &cursor::Cursor,
            Repr::View => &view::View,
            Repr::Any => &any::Any,
            Repr::Parameter => &parameter::Parameter,
            Repr::Text => &text::Text,
            Repr::AnyText => &any_text::AnyText,
            Repr::Func => &func::Func,
            Repr::Raw => &raw::Raw,
            Repr::Word => &word::Word,
        };
        debug_assert_eq!(representation.bounds().is_some(), repr.properties().has_bounds);
        representation
    }

    /// That of the value's type, unless it is a cursor whose parts are at hand.
    pub(super) fn representation_of(&self, pointer: &Value) -> &'static dyn Representation {
        match pointer.form {
            Form::Indexed(_) if self.pointers.properties(pointer.ty).has_base => &index::Index,
            _ => self.representation(pointer.ty),
        }
    }
}

/// `void`, as what an `unsafe.Pointer` points to.
const UNTYPED: Ty = Ty::plain(TypeId::VOID);

fn nil(ty: Ty) -> Value {
    Value { expr: builtin!("nil"), ty, constant: None, form: Form::Untyped }
}

/// `pointer == zero`, for a Go type that allows it.
fn equals_zero(go: &GoTypes, pointer: Value) -> Expr {
    pointer.expr.binary(crate::go::BinaryOp::Eq, go.zero(pointer.ty).expr)
}

/// One of the four orderings, from a `test` that calls the runtime's `Before` or `After`.
fn ordered(op: BinaryOp, test: impl FnOnce(Name) -> Expr) -> Expr {
    match op {
        BinaryOp::Lt | BinaryOp::Ge => test(crate::name!("Before")).negated_if(op == BinaryOp::Ge),
        _ => test(crate::name!("After")).negated_if(op == BinaryOp::Le),
    }
}
