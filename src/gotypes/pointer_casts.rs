//! Conversions of pointers: to each other, to and from the common forms, and to and from integers.
//!
//! `representations` lists the forms. This file has the rules that hold for every representation.

use super::representations::{self, Amount, recast, word_type};
use super::{Form, GoTypes, Value};
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type, quote};
use crate::pointers::Ty;
use crate::{builtin, libc, name};

impl GoTypes<'_> {
    pub fn convert_pointer(&self, value: Value, to: Ty) -> Value {
        if self.is_null(&value) {
            return self.zero(to);
        }
        if self.same_type(value.ty, to) {
            return Value { ty: to, ..value };
        }
        self.representation_of(&value).convert(self, value, to)
    }

    /// From a `*T` to `target`, or an `unsafe.Pointer` if that is `void`.
    pub fn pointer_from_address(&self, address: Expr, target: Ty, to: Ty) -> Value {
        self.representation(to).of_address(self, address, target, to)
    }

    /// From the first element of a `[]T`.
    pub fn pointer_from_slice(&self, slice: Expr, target: Ty, to: Ty) -> Value {
        self.pointer_from_element(slice, None, target, to)
    }

    /// From the element of a `[]T` at `index`, or its first. Go checks the index only where it is proved.
    pub fn pointer_from_element(&self, slice: Expr, index: Option<Amount>, target: Ty, to: Ty) -> Value {
        let index = index.filter(|(index, _)| !index.expr.is_literal("0"));
        if let Some(bounds) = self.representation(to).bounds() {
            return bounds.of_element(self, slice, index, target, to);
        }
        let address = match index {
            None => libc!("First").call([slice]),
            Some((index, proved)) if proved.contains(Proved::EXISTS) => {
                let elements = match slice {
                    Expr::Slice(array, None, None) if index.constant.is_none() => *array,
                    slice => slice,
                };
                elements.index(self.checked_index(index, None).expr).address()
            }
            Some((index, _)) => libc!("Elem").call([slice, index.expr]),
        };
        self.pointer_from_address(address, target, to)
    }

    /// From a `libc.View` of what `to`, which has bounds, points to.
    pub(super) fn pointer_from_view(&self, view: Expr, to: Ty) -> Value {
        self.representation(to).bounds().expect("the pointer has bounds").of_view(view, to)
    }

    /// From an element of the addressable `array`, which has `length` of them.
    pub fn pointer_from_array(
        &self,
        array: Expr,
        length: u64,
        index: Option<Amount>,
        target: Ty,
        to: Ty,
    ) -> Value {
        let position = index.as_ref().map_or(Some(0), |(index, _)| index.int());
        let within = |limit: u64| position.is_some_and(|position| (0..limit.into()).contains(&position));
        let wanted = self.pointers.properties(to);
        if !wanted.is_managed || wanted.is_address && within(length) {
            return self.pointer_past(array, length, index.map(|(index, _)| index), target, to);
        }
        let index = index.map(|(index, proved)| match position {
            Some(_) if within(length + 1) => (index, Proved::WITHIN),
            Some(_) => (index, Proved::empty()),
            None => (index, proved),
        });
        self.pointer_from_element(array.without_deref().slice(None, None), index, target, to)
    }

    /// Like `pointer_from_array`, for an index that may lie past the declared length.
    pub fn pointer_past(&self, array: Expr, length: u64, index: Option<Value>, target: Ty, to: Ty) -> Value {
        let address = match index {
            None => self.first_element(array, length, target),
            Some(index) if index.int().is_some_and(|index| (0..length.into()).contains(&index)) => {
                array.without_deref().index(index.expr).address()
            }
            Some(index) => libc!("Add").call([self.first_element(array, length, target), index.expr]),
        };
        self.pointer_from_address(address, target, to)
    }

    pub fn first_element(&self, array: Expr, length: u64, element: Ty) -> Expr {
        if length == 0 {
            return array.address().convert(Type::unsafe_pointer()).convert(self.go_type(element).pointer());
        }
        array.without_deref().index(Expr::literal(0)).address()
    }

    /// From a string literal of `element`s, whose `units` lack the final NUL.
    pub fn pointer_from_literal(&self, units: &[u8], element: Ty, to: Ty) -> Value {
        self.representation(to).of_literal(self, units, element, to)
    }

    pub fn literal_slice(&self, units: &[u8], element: Ty) -> Expr {
        let size = self.types.size_of(element.c).unwrap_or(1) as usize;
        let helper =
            if size == 1 { libc!("Bytes") } else { libc!("WideLiteral").instance(self.go_type(element)) };
        helper.call([Expr::literal(quote(&[units, &[0; 4][..size]].concat()))])
    }

    /// From a top-level Go function of the type `function`.
    pub fn function_pointer(&self, name: Expr, function: Ty, to: Ty) -> Value {
        self.representation(to).of_function(self, name, function, to)
    }

    /// The pointer as a `*T` to `target`, or as an `unsafe.Pointer` if that is `void`.
    pub fn address_as(&self, pointer: Value, target: Ty) -> Expr {
        let own = self.pointers.pointee(pointer.ty);
        let address = self.address(pointer);
        if self.same_type(own, target) {
            return address;
        }
        let untyped = representations::untyped(self, address, own);
        if self.types.is_void(target.c) { untyped } else { untyped.convert(self.go_type(target).pointer()) }
    }

    /// The number of type `target` at a word, to be read or written.
    pub fn word_as(&self, word: Value, target: TypeId) -> Expr {
        let ty = word_type(self.go_type(Ty::plain(target)));
        recast(self.word(word).0, ty).method(name!("Ref"), []).dereference()
    }

    /// The pointer as a Go integer, and whether that is a plain `uintptr`.
    pub fn word(&self, value: Value) -> (Expr, bool) {
        if self.is_null(&value) {
            return (Expr::literal(0).convert(Type::uintptr()), true);
        }
        self.representation_of(&value).word(self, value)
    }

    pub fn uintptr(&self, value: Value) -> Expr {
        if self.is_null(&value) { Expr::literal(0) } else { representations::uintptr(self.word(value)) }
    }

    /// From a Go integer, and whether that is a plain `uintptr`.
    pub fn pointer_from_word(&self, word: (Expr, bool), to: Ty) -> Value {
        self.representation(to).of_word(self, word, to)
    }

    pub fn pointer_from_integer(&self, value: Value, to: Ty) -> Value {
        let keeps_type = value.constant.is_none()
            && self.types.int_range(value.ty.c).is_some_and(|r| (9..=64).contains(&r.bits));
        let integer = if keeps_type { value } else { self.convert_to(value, TypeId::ULONG) };
        let word = match integer.form {
            Form::Computed => integer.expr,
            // Arithmetic on a constant word would be checked for overflow.
            _ => self.opaque(integer).expr,
        };
        self.pointer_from_word((word.convert(Type::uintptr()), true), to)
    }

    pub fn pointer_to_integer(&self, value: Value, to: TypeId) -> Value {
        if self.is_null(&value) {
            return self.convert_to(self.zero(Ty::plain(TypeId::LONG)), to);
        }
        let direct = self.types.int_range(to).is_some_and(|range| [8, 16, 32, 64].contains(&range.bits));
        let carrier = if direct { to } else { TypeId::LONG };
        self.convert_to(
            Value::plain(recast(self.word(value).0, self.go_type(Ty::plain(carrier))), carrier),
            to,
        )
    }

    /// The pointer as a `*T` or an `unsafe.Pointer`, to be used at once.
    pub fn address(&self, value: Value) -> Expr {
        if self.is_null(&value) {
            return self.typed(self.zero(Ty::foreign(value.ty.c))).expr;
        }
        self.representation_of(&value).address(self, value)
    }

    /// A value whose conversion to an integer has the low bits of the pointer's address.
    pub fn for_alignment_test(&self, pointer: Value) -> Value {
        self.representation_of(&pointer).for_alignment_test(self, pointer)
    }

    /// The pointer in a shape that the runtime's generic functions take.
    pub fn view(&self, value: Value) -> Expr {
        if self.is_null(&value) {
            return self.typed(self.zero(Ty::foreign(TypeId::CHAR_POINTER))).expr;
        }
        self.representation_of(&value).library_argument(self, value)
    }

    /// The `result` of such a function, which has the shape in which `source` was passed.
    pub fn pointer_into(&self, source: Value, result: Expr, to: Ty) -> Value {
        if !self.is_null(&source) {
            self.representation_of(&source).library_result(self, source, result, to)
        } else if self.pointers.is_managed(to) {
            self.pointer_from_address(result.convert(Type::unsafe_pointer()), Ty::plain(TypeId::VOID), to)
        } else {
            Value::new(result, Ty::foreign(TypeId::CHAR_POINTER))
        }
    }

    /// The pointer in a shape that the runtime can read from a `...any`.
    pub fn variadic_pointer(&self, pointer: Value) -> Expr {
        if self.is_null(&pointer) {
            return builtin!("nil");
        }
        self.representation_of(&pointer).variadic_argument(self, pointer)
    }

    /// The C string as a Go string that shares its memory.
    pub fn text(&self, value: Value) -> Expr {
        match self.pointers.properties(value.ty).is_go_string() {
            true => value.expr,
            false => libc!("Text").call([self.accessed(self.view(value))]),
        }
    }
}
