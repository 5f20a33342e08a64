//! A cursor whose slice and index are at hand as two expressions, so that Go's own operators do the work.
//!
//! | C | As a cursor | As an index |
//! |---|---|---|
//! | `p[-1]` | `*p.At(-1)` | `s[p-1]` |
//! | `p < end` | `p.Before(end)` | `p < end` |
//! | `p - s` | `p.Sub(libc.CursorAt(s, 0))` | `p` |
//!
//! This is a representation of values, and not of types: a `Value` in it has a cursor's type and
//! `Form::Indexed`. Its expression is `libc.CursorAt(s, p)`, so any code may use it as a cursor.
//! `lower::indexes` keeps the two parts in variables of their own.

use super::cursor::Cursor;
use super::{Amount, Bounds, Representation};
use crate::ctypes::TypeId;
use crate::go::{self, Expr, Type, UnaryOp};
use crate::gotypes::{Form, GoTypes, Purpose, Value, go_operator};
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{builtin, libc, name};

/// What is known of the two parts of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// The index has the type `int`.
    is_int: bool,
    /// Go sees a constant in the index, and rejects it if it is out of range.
    is_constant: bool,
    /// The value comes from a local, whose slice cannot change while the value is in use.
    pub has_fixed_base: bool,
}

pub struct Parts {
    base: Expr,
    index: Expr,
    known: Indexed,
}

impl Parts {
    /// `&base[index]`, or the start of `base`.
    pub fn new(base: Expr, index: Option<Value>) -> Parts {
        let known = Indexed {
            is_int: index.as_ref().is_some_and(|index| index.is_typed() && index.ty.c == TypeId::BIT_INT64),
            is_constant: index.as_ref().is_none_or(|index| index.form != Form::Computed),
            has_fixed_base: false,
        };
        Parts { base, index: index.map_or(Expr::literal(0), |index| index.expr), known }
    }

    /// The inverse of `cursor` and `tail`.
    pub fn find(pointer: &Value) -> Option<Parts> {
        match (pointer.form, &pointer.expr) {
            (Form::Indexed(known), Expr::Call(_, args)) if let [base, index] = &args[..] => {
                Some(Parts { base: base.clone(), index: index.clone(), known })
            }
            _ => None,
        }
    }

    fn of(pointer: &Value) -> Parts {
        Parts::find(pointer).expect("only `joined` makes a value with `Form::Indexed`")
    }

    pub fn cursor(self, ty: Ty) -> Value {
        self.joined(libc!("CursorAt"), ty)
    }

    /// The slice from the index on. That may lie outside the base, where `base[index:]` would panic.
    fn tail(self, ty: Ty) -> Value {
        self.joined(libc!("Skip"), ty)
    }

    fn joined(self, function: Expr, ty: Ty) -> Value {
        Value { form: Form::Indexed(self.known), ..Value::new(function.call([self.base, self.index]), ty) }
    }

    /// The index as an `int`, or as literals that default to one.
    fn int(&self) -> Expr {
        match &self.index {
            index if self.known.is_int || is_made_of_literals(index) => index.clone(),
            index => index.clone().converted_length(Type::int()),
        }
    }

    fn moved(self, go: &GoTypes, op: BinaryOp, amount: Value) -> Parts {
        if amount.expr.is_literal("0") {
            return self;
        }
        let is_constant = self.known.is_constant && amount.form != Form::Computed;
        let is_int = amount.is_typed() || self.known.is_int || !is_made_of_literals(&self.index);
        let index = match go.signed_int(op, amount) {
            amount if self.index.is_literal("0") => amount,
            // The least `int` has no magnitude that is one.
            Expr::Unary(UnaryOp::Negate, back) if !back.is_literal("9223372036854775808") => {
                self.int().binary(go::BinaryOp::Sub, *back)
            }
            amount => self.int().binary(go::BinaryOp::Add, amount),
        };
        let known = Indexed { is_int: is_int && !is_made_of_literals(&index), is_constant, ..self.known };
        Parts { base: self.base, index, known }
    }

    /// The element `amount` places on, unless its index is a constant.
    pub fn element(self, go: &GoTypes, amount: Value) -> Option<Expr> {
        let Parts { base, index, known } = self.moved(go, BinaryOp::Add, amount);
        let elements = if let Expr::Slice(array, None, None) = base { *array } else { base };
        (!known.is_constant).then(|| elements.index(index))
    }
}

fn is_made_of_literals(number: &Expr) -> bool {
    !number.any(&mut |part| match part {
        Expr::Literal(text) => !text.starts_with(|first: char| first.is_ascii_digit()) || text.contains('.'),
        other => !matches!(other, Expr::Unary(..) | Expr::Binary(..)),
    })
}

/// Whether two pointers lie in one slice, which need not be evaluated.
fn are_in_one_slice(left: &Value, right: &Value) -> bool {
    Parts::find(left)
        .zip(Parts::find(right))
        .is_some_and(|(left, right)| left.base == right.base && !left.base.has_call())
}

/// The `f()` of a cursor that is made of its two results.
pub(super) fn results_of(cursor: &Value) -> Option<&Expr> {
    match &cursor.expr {
        Expr::Call(function, args) if **function == libc!("CursorAt") && args.len() == 1 => Some(&args[0]),
        _ => None,
    }
}

/// The cursor in `base` at which the slice `tail` starts.
pub(super) fn located(base: Expr, tail: Expr, to: Ty) -> Value {
    Value::new(libc!("CursorAt").call([libc!("Locate").call([base, tail])]), to)
}

impl GoTypes<'_> {
    /// The cursor at `base[index]`, for an `int` that is no constant.
    pub fn cursor_from_parts(&self, base: Expr, index: Expr, has_fixed_base: bool, ty: Ty) -> Value {
        let known = Indexed { is_int: true, is_constant: false, has_fixed_base };
        Parts { base, index, known }.cursor(ty)
    }

    /// The cursor of which a call gives the slice and the index.
    pub fn cursor_from_results(&self, call: Expr, ty: Ty) -> Value {
        Value::new(libc!("CursorAt").call([call]), ty)
    }

    pub fn base_type(&self, cursor: Ty) -> Type {
        self.go_type(self.pointers.pointee(cursor)).slice()
    }

    /// Whether the Go has no value of the cursor's own type yet.
    pub fn is_in_parts(&self, pointer: &Value) -> bool {
        self.pointers.is_cursor(pointer.ty)
            && (Parts::find(pointer).is_some() || results_of(pointer).is_some())
    }

    pub fn has_fixed_base(&self, cursor: &Value) -> bool {
        Parts::find(cursor).is_some_and(|parts| parts.known.has_fixed_base)
    }

    /// The slice and the index of a cursor, or one call that gives both.
    pub fn parts_of(&self, cursor: Value) -> Vec<Expr> {
        match (Parts::find(&cursor), results_of(&cursor)) {
            (Some(parts), _) => vec![parts.base.clone(), parts.int()],
            (_, Some(call)) => vec![call.clone()],
            _ if cursor.expr == self.zero(cursor.ty).expr => vec![builtin!("nil"), Expr::literal(0)],
            _ if cursor.expr.has_call() => vec![cursor.expr.method(name!("Parts"), [])],
            _ => vec![cursor.expr.clone().select(name!("Base")), cursor.expr.select(name!("Index"))],
        }
    }

    /// The index of a cursor whose base is known. That of null is 0.
    pub fn index_of(&self, cursor: Value) -> Expr {
        match self.parts_of(cursor.clone()).as_slice() {
            [_, index] => index.clone(),
            _ => cursor.expr.select(name!("Index")),
        }
    }

    /// `left op right`, for two cursors with the same base.
    pub fn compare_indexes(&self, op: BinaryOp, left: Value, right: Value) -> Expr {
        self.index_of(left).binary(go_operator(op), self.index_of(right))
    }

    /// `left - right`, for two cursors with the same base.
    pub fn index_difference(&self, left: Value, right: Value) -> Value {
        let is_constant = |side: &Value| match Parts::find(side) {
            Some(parts) => parts.known.is_constant,
            None => side.expr == self.zero(side.ty).expr,
        };
        let are_constants = is_constant(&left) && is_constant(&right);
        let distance = match (self.index_of(left), self.index_of(right)) {
            (left, right) if right.is_literal("0") => left,
            (left, right) => left.binary(go::BinaryOp::Sub, right),
        };
        // Go would check a constant distance for overflow where it is converted.
        Value::plain(
            if are_constants { libc!("Opaque").call([distance]) } else { distance },
            TypeId::BIT_INT64,
        )
    }
}

/// `function(a, i, b, j)`, for cursors whose parts are at hand.
fn across_slices(function: Expr, left: &Value, right: &Value) -> Option<Expr> {
    let (left, right) = (Parts::find(left)?, Parts::find(right)?);
    Some(function.call([left.base.clone(), left.int(), right.base.clone(), right.int()]))
}

pub struct Index;

impl Representation for Index {
    fn go_type(&self, go: &GoTypes, target: Ty) -> Type {
        Cursor.go_type(go, target)
    }

    fn zero(&self, go: &GoTypes, ty: Ty) -> Value {
        Cursor.zero(go, ty)
    }

    fn bounds(&self) -> Option<&dyn Bounds> {
        Some(self)
    }

    fn convert(&self, go: &GoTypes, pointer: Value, to: Ty) -> Value {
        let keeps_elements = go.same_type(go.pointers.pointee(pointer.ty), go.pointers.pointee(to));
        match keeps_elements && go.pointers.properties(to).is_go_slice() {
            true => Parts::of(&pointer).tail(to),
            false => Cursor.convert(go, pointer, to),
        }
    }

    fn address(&self, _: &GoTypes, pointer: Value) -> Expr {
        let parts = Parts::of(&pointer);
        libc!("Elem").call([parts.base, parts.index])
    }

    fn for_alignment_test(&self, go: &GoTypes, pointer: Value) -> Value {
        Cursor.for_alignment_test(go, pointer)
    }

    fn of_address(&self, go: &GoTypes, address: Expr, target: Ty, to: Ty) -> Value {
        Cursor.of_address(go, address, target, to)
    }

    fn library_argument(&self, _: &GoTypes, pointer: Value) -> Expr {
        Parts::of(&pointer).tail(pointer.ty).expr
    }

    fn library_result(&self, go: &GoTypes, source: Value, result: Expr, to: Ty) -> Value {
        match go.pointers.is_cursor(to) {
            true => located(Parts::of(&source).base, result, to),
            false => Cursor.library_result(go, source, result, to),
        }
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        match Parts::of(&pointer) {
            parts if !parts.index.has_call() => {
                let is_nil = parts.base.clone().binary(go::BinaryOp::Eq, builtin!("nil"));
                match go.pointers.may_be_past_null(pointer.ty) {
                    true => is_nil.binary(
                        go::BinaryOp::LogicalAnd,
                        parts.int().binary(go::BinaryOp::Eq, Expr::literal(0)),
                    ),
                    false => is_nil,
                }
            }
            _ => Cursor.null_test(go, pointer),
        }
    }

    fn element(&self, go: &GoTypes, pointer: Value, index: Value, purpose: Purpose) -> Expr {
        let element = Parts::of(&pointer).element(go, index.clone());
        element.unwrap_or_else(|| Cursor.element(go, pointer, index, purpose))
    }

    fn offset(&self, go: &GoTypes, pointer: Value, op: BinaryOp, amount: Amount, to: Ty) -> Value {
        go.convert_pointer(Parts::of(&pointer).moved(go, op, amount.0).cursor(pointer.ty), to)
    }

    fn compare(&self, go: &GoTypes, op: BinaryOp, left: Value, right: Value) -> Expr {
        match across_slices(libc!("Compare"), &left, &right) {
            _ if are_in_one_slice(&left, &right) => go.compare_indexes(op, left, right),
            Some(order) => order.binary(go_operator(op), Expr::literal(0)),
            None => Cursor.compare(go, op, left, right),
        }
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        match across_slices(libc!("Distance"), &left, &right) {
            _ if are_in_one_slice(&left, &right) => go.index_difference(left, right),
            Some(distance) => Value::plain(distance, TypeId::BIT_INT64),
            None => Cursor.difference(go, left, right),
        }
    }
}

impl Bounds for Index {
    fn of_element(&self, go: &GoTypes, slice: Expr, index: Option<Amount>, target: Ty, to: Ty) -> Value {
        Cursor.of_element(go, slice, index, target, to)
    }

    fn of_view(&self, view: Expr, to: Ty) -> Value {
        Cursor.of_view(view, to)
    }

    fn element_or_guard(&self, go: &GoTypes, pointer: Value, index: Value) -> Expr {
        self.address(go, Parts::of(&pointer).moved(go, BinaryOp::Add, index).cursor(pointer.ty))
    }

    fn slice_and_position(&self, pointer: Value) -> (Expr, Option<Expr>) {
        match Parts::of(&pointer) {
            parts if !parts.index.has_call() => (parts.base.clone(), Some(parts.int())),
            _ => Cursor.slice_and_position(pointer),
        }
    }
}
