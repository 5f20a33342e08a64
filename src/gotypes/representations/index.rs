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
//! `lower::indexes` decides which variables hold only the index.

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
    /// The value comes from an index variable, whose slice cannot change while the value is in use.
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

/// The parts of two pointers into one slice, which need not be evaluated.
fn in_one_slice(left: &Value, right: &Value) -> Option<(Parts, Parts)> {
    let (left, right) = (Parts::find(left)?, Parts::find(right)?);
    (left.base == right.base && !left.base.has_call()).then_some((left, right))
}

impl GoTypes<'_> {
    /// The cursor that the `int` variable `index` stands for.
    pub fn cursor_from_index(&self, base: Expr, index: Expr, ty: Ty) -> Value {
        let known = Indexed { is_int: true, is_constant: false, has_fixed_base: true };
        Parts { base, index, known }.cursor(ty)
    }

    /// The slice and the index of a cursor that comes from such a variable.
    pub fn fixed_base_and_index(&self, cursor: &Value) -> Option<(Expr, Expr)> {
        let parts = Parts::find(cursor).filter(|parts| parts.known.has_fixed_base)?;
        self.pointers.properties(cursor.ty).has_base.then(|| (parts.base.clone(), parts.int()))
    }

    /// What such a variable stores of a cursor into its slice. Null is stored as 0.
    pub fn index_of(&self, cursor: Value) -> Expr {
        match Parts::find(&cursor) {
            Some(parts) => parts.int(),
            None if cursor.expr == self.zero(cursor.ty).expr => Expr::literal(0),
            None => cursor.expr.select(name!("Index")),
        }
    }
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
        Cursor.library_result(go, source, result, to)
    }

    fn null_test(&self, go: &GoTypes, pointer: Value) -> Expr {
        match Parts::of(&pointer) {
            parts if !parts.index.has_call() && !go.pointers.may_be_past_null(pointer.ty) => {
                parts.base.binary(go::BinaryOp::Eq, builtin!("nil"))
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
        match in_one_slice(&left, &right) {
            Some((left, right)) => left.int().binary(go_operator(op), right.int()),
            None => Cursor.compare(go, op, left, right),
        }
    }

    fn difference(&self, go: &GoTypes, left: Value, right: Value) -> Value {
        let distance = match in_one_slice(&left, &right) {
            // Go would check a constant distance for overflow where it is converted.
            Some((left, right)) if !left.known.is_constant || !right.known.is_constant => {
                if right.index.is_literal("0") {
                    left.int()
                } else {
                    left.int().binary(go::BinaryOp::Sub, right.int())
                }
            }
            _ => return Cursor.difference(go, left, right),
        };
        Value::plain(distance, TypeId::BIT_INT64)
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
