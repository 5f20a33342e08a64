//! Conversions between the representations of pointers, and to and from integers.
//!
//! The analysis lets a value flow only to a representation that needs less than it has, so a
//! cursor can become a slice and a slice a plain pointer, but not the other way round.

use super::{Form, GoTypes, Value, libc_type};
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type, UnaryOp, quote};
use crate::pointers::{Repr, Ty};
use crate::{libc, name};

/// `void`, as what an `unsafe.Pointer` points to.
const UNTYPED: Ty = Ty::plain(TypeId::VOID);

impl GoTypes<'_> {
    pub fn convert_pointer(&self, value: Value, to: Ty) -> Value {
        if self.is_null(&value) {
            return self.zero(to);
        }
        if self.same_type(value.ty, to) {
            return Value { ty: to, ..value };
        }
        let target = self.pointers.pointee(value.ty);
        let expr = match (self.pointers.repr(value.ty), self.pointers.repr(to)) {
            (Repr::Func, Repr::Func) => libc!("CastFunc").instance(self.go_type(to)).call([value.expr]),
            (Repr::Func | Repr::Word, _) => return self.pointer_from_word(self.word(value), to),
            (_, Repr::Func) => return self.pointer_from_word(self.word(value), to),
            (Repr::Any, _) => {
                let wanted = self.pointers.pointee(to);
                let target = if self.types.is_void(wanted.c) { Ty::plain(TypeId::UCHAR) } else { wanted };
                return self.pointer_from_address(
                    libc!("As").instance(self.go_type(target)).call([value.expr]),
                    target,
                    to,
                );
            }
            (Repr::View, Repr::Slice | Repr::Cursor | Repr::View) => {
                let wanted = self.pointers.pointee(to);
                let view = libc_type(name!("View"), vec![self.go_type(wanted)]);
                return self.pointer_from_view(
                    if self.same_type(target, wanted) { value.expr } else { value.expr.convert(view) },
                    to,
                );
            }
            (Repr::Cursor, Repr::Cursor | Repr::View) => {
                return self.pointer_from_view(
                    libc!("ViewAt").instance(self.go_type(self.pointers.pointee(to))).call([value.expr]),
                    to,
                );
            }
            (Repr::Cursor | Repr::View, Repr::Single | Repr::Raw | Repr::Any) => {
                return self.pointer_from_address(value.expr.method(name!("Elem"), []), target, to);
            }
            (Repr::Cursor, _) => {
                return self.pointer_from_slice(value.expr.method(name!("Slice"), []), target, to);
            }
            (Repr::Slice, _) => return self.pointer_from_slice(value.expr, target, to),
            _ => return self.pointer_from_address(value.expr, target, to),
        };
        Value::new(expr, to)
    }

    /// From a `*T` to `target`, or an `unsafe.Pointer` if that is `void`.
    pub fn pointer_from_address(&self, address: Expr, target: Ty, to: Ty) -> Value {
        let wanted = self.pointers.pointee(to);
        let same = self.same_type(target, wanted);
        let untyped = |address: Expr| {
            if self.types.is_void(target.c) { address } else { address.convert(Type::unsafe_pointer()) }
        };
        let expr = match self.pointers.repr(to) {
            Repr::Any
                if self.pointers.is_compared(to) && !matches!(address, Expr::Unary(UnaryOp::Address, _)) =>
            {
                libc!("Any").call([if self.types.is_void(target.c) {
                    address.convert(self.go_type(Ty::foreign(TypeId::CHAR_POINTER)))
                } else {
                    address
                }])
            }
            Repr::Any => address.convert(self.go_type(to)),
            Repr::Slice | Repr::Cursor | Repr::View => {
                return self.pointer_from_slice(libc!("One").call([address]), target, to);
            }
            Repr::Word if self.types.is_void(target.c) => address.convert(self.go_type(to)),
            Repr::Word if same => libc!("WordOf").call([address]),
            Repr::Word => libc!("WordOf").call([address]).convert(self.go_type(to)),
            _ if same => address,
            _ if self.types.is_void(wanted.c) => untyped(address),
            Repr::Single if !self.types.is_void(target.c) => {
                libc!("Cast").instance(self.go_type(wanted)).call([address])
            }
            // Under `-race`, Go rejects its own conversion to a struct that the object is too small for.
            _ if self.types.record_id(wanted.c).is_some() && !is_allocation(&address) => {
                let cast = if self.types.is_void(target.c) { libc!("Typed") } else { libc!("Cast") };
                cast.instance(self.go_type(wanted)).call([address])
            }
            _ => untyped(address).convert(self.go_type(to)),
        };
        Value::new(expr, to)
    }

    /// From the first element of a `[]T`.
    pub fn pointer_from_slice(&self, slice: Expr, target: Ty, to: Ty) -> Value {
        self.pointer_from_element(slice, None, target, to)
    }

    /// From the element of a `[]T` at `index`, or its first. Only what is proved may panic if it is not so.
    pub fn pointer_from_element(
        &self,
        slice: Expr,
        index: Option<(Value, Proved)>,
        target: Ty,
        to: Ty,
    ) -> Value {
        let index = index.filter(|(index, _)| !index.expr.is_literal("0"));
        let wanted = self.pointers.pointee(to);
        let same = self.same_type(target, wanted);
        let expr = match (self.pointers.repr(to), index) {
            (Repr::Slice, index) => {
                let tail = match index {
                    None => slice,
                    Some((index, proved)) if proved.contains(Proved::WITHIN) => {
                        slice.slice(Some(self.checked_index(index, None).expr), None)
                    }
                    Some((index, _)) => libc!("Skip").call([slice, index.expr]),
                };
                if same { tail } else { libc!("Reslice").instance(self.go_type(wanted)).call([tail]) }
            }
            (repr @ (Repr::Cursor | Repr::View), index) if !same || repr == Repr::View => {
                let index = index.map_or(Expr::literal(0), |(index, _)| index.expr);
                return self.pointer_from_view(
                    libc!("ViewOf").instance(self.go_type(wanted)).call([slice, index]),
                    to,
                );
            }
            (Repr::Cursor, index) => {
                libc!("CursorAt").call([slice, index.map_or(Expr::literal(0), |(index, _)| index.expr)])
            }
            (_, None) => {
                return self.pointer_from_address(libc!("First").call([slice]), target, to);
            }
            (_, Some((index, proved))) if proved.contains(Proved::EXISTS) => {
                let elements = match slice {
                    Expr::Slice(array, None, None) if index.constant.is_none() => *array,
                    slice => slice,
                };
                let element = elements.index(self.checked_index(index, None).expr);
                return self.pointer_from_address(element.address(), target, to);
            }
            (_, Some((index, _))) => {
                return self.pointer_from_address(libc!("Elem").call([slice, index.expr]), target, to);
            }
        };
        Value::new(expr, to)
    }

    fn pointer_from_view(&self, view: Expr, to: Ty) -> Value {
        let expr = match self.pointers.repr(to) {
            Repr::Slice => view.method(name!("Slice"), []),
            Repr::Cursor => view.method(name!("Cursor"), []),
            _ => view,
        };
        Value::new(expr, to)
    }

    /// From an element of the addressable `array`, which has `length` of them.
    pub fn pointer_from_array(
        &self,
        array: Expr,
        length: u64,
        index: Option<(Value, Proved)>,
        target: Ty,
        to: Ty,
    ) -> Value {
        let position = index.as_ref().map_or(Some(0), |(index, _)| index.int());
        let within = |limit: u64| position.is_some_and(|position| (0..limit.into()).contains(&position));
        let repr = self.pointers.repr(to);
        if matches!(repr, Repr::Raw | Repr::Word) || repr == Repr::Single && within(length) {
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
        if self.pointers.repr(to) == Repr::Text {
            return Value::new(Expr::literal(quote(units)), to);
        }
        if self.pointers.repr(to).has_bounds() || self.types.size_of(element.c) != Some(1) {
            return self.pointer_from_slice(self.literal_slice(units, element), element, to);
        }
        self.pointer_from_address(
            libc!("Str").call([Expr::literal(quote(&[units, &[0]].concat()))]),
            element,
            to,
        )
    }

    pub fn literal_slice(&self, units: &[u8], element: Ty) -> Expr {
        let size = self.types.size_of(element.c).unwrap_or(1) as usize;
        let helper =
            if size == 1 { libc!("Bytes") } else { libc!("WideLiteral").instance(self.go_type(element)) };
        helper.call([Expr::literal(quote(&[units, &[0; 4][..size]].concat()))])
    }

    /// From a top-level Go function of the type `function`.
    pub fn function_pointer(&self, name: Expr, function: Ty, to: Ty) -> Value {
        match self.pointers.repr(to) {
            Repr::Func if self.same_type(function, self.pointers.pointee(to)) => Value::new(name, to),
            Repr::Func => Value::new(libc!("CastFunc").instance(self.go_type(to)).call([name]), to),
            _ => self.pointer_from_word((libc!("FuncWord").call([name]), true), to),
        }
    }

    /// The pointer as a `*T` to `target`, or as an `unsafe.Pointer` if that is `void`.
    pub fn address_as(&self, pointer: Value, target: Ty) -> Expr {
        let own = self.pointers.pointee(pointer.ty);
        let address = self.address(pointer);
        if self.same_type(own, target) {
            return address;
        }
        let untyped =
            if self.types.is_void(own.c) { address } else { address.convert(Type::unsafe_pointer()) };
        if self.types.is_void(target.c) { untyped } else { untyped.convert(self.go_type(target).pointer()) }
    }

    /// The number of type `target` at a word, to be read or written.
    pub fn word_as(&self, word: Value, target: TypeId) -> Expr {
        let ty = libc_type(name!("Word"), vec![self.go_type(Ty::plain(target))]);
        recast(self.word(word).0, ty).method(name!("Ref"), []).dereference()
    }

    /// The pointer as a Go integer, and whether that is a plain `uintptr`.
    pub fn word(&self, value: Value) -> (Expr, bool) {
        let untyped = self.is_untyped_target(self.pointers.pointee(value.ty));
        match self.pointers.repr(value.ty) {
            _ if self.is_null(&value) => (Expr::literal(0).convert(Type::uintptr()), true),
            Repr::Word => (self.typed(value).expr, untyped),
            Repr::Func => (libc!("FuncWord").call([value.expr]), true),
            Repr::Raw | Repr::Single | Repr::Any if untyped => {
                (self.address(value).convert(Type::uintptr()), true)
            }
            _ => (libc!("WordOf").call([self.address(value)]), false),
        }
    }

    pub fn uintptr(&self, value: Value) -> Expr {
        if self.is_null(&value) {
            return Expr::literal(0);
        }
        match self.word(value) {
            (word, true) => word,
            (word, false) => recast(word, Type::uintptr()),
        }
    }

    pub fn pointer_from_word(&self, (word, is_uintptr): (Expr, bool), to: Ty) -> Value {
        let target = self.pointers.pointee(to);
        let as_uintptr = |word: Expr| {
            if is_uintptr { word } else { recast(word, Type::uintptr()) }
        };
        let expr = match self.pointers.repr(to) {
            Repr::Word if self.is_untyped_target(target) => as_uintptr(word),
            Repr::Word => recast(word, self.go_type(to)),
            Repr::Func => libc!("AsFunc").instance(self.go_type(to)).call([as_uintptr(word)]),
            _ if self.types.is_void(target.c) => {
                return self.pointer_from_address(libc!("Pointer").call([word]), UNTYPED, to);
            }
            _ => {
                let typed = recast(word, libc_type(name!("Word"), vec![self.go_type(target)]));
                return self.pointer_from_address(typed.method(name!("Ptr"), []), target, to);
            }
        };
        Value::new(expr, to)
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
        match self.pointers.repr(value.ty) {
            _ if self.is_null(&value) => self.typed(self.zero(Ty::foreign(value.ty.c))).expr,
            Repr::Word if self.is_untyped_target(self.pointers.pointee(value.ty)) => {
                libc!("Pointer").call([value.expr])
            }
            Repr::Word => value.expr.method(name!("Ptr"), []),
            Repr::Cursor | Repr::View => value.expr.method(name!("Elem"), []),
            Repr::Any => self.convert_pointer(value, Ty::foreign(TypeId::VOID_POINTER)).expr,
            Repr::Slice => libc!("First").call([value.expr]),
            _ => value.expr,
        }
    }

    /// The pointer in a shape that the runtime's generic functions take.
    pub fn view(&self, value: Value) -> Expr {
        match self.pointers.repr(value.ty) {
            _ if self.is_null(&value) => self.typed(self.zero(Ty::foreign(TypeId::CHAR_POINTER))).expr,
            Repr::Cursor | Repr::View => value.expr.method(name!("Slice"), []),
            // Go's compiler dies on an inlined `memmove` whose operand was an integer.
            Repr::Word | Repr::Any => self.address(value),
            _ => value.expr,
        }
    }

    /// The C string as a Go string that shares its memory.
    pub fn text(&self, value: Value) -> Expr {
        match self.pointers.repr(value.ty) {
            Repr::Text => value.expr,
            _ => libc!("Text").call([self.view(value)]),
        }
    }
}

fn is_allocation(address: &Expr) -> bool {
    let is_allocator = |name| [name!("Malloc"), name!("Calloc"), name!("Realloc")].contains(&name);
    matches!(address, Expr::Call(callee, _) if matches!(**callee, Expr::Imported(_, name) if is_allocator(name)))
}

/// Converts a word, in place of any conversion between word types that it already has.
fn recast(word: Expr, ty: Type) -> Expr {
    let is_word = |ty: &Type| {
        *ty == Type::uintptr() || matches!(ty, Type::Imported(_, name, _) if *name == name!("Word"))
    };
    match word {
        Expr::Convert(old, inner) if is_word(&old) && is_word(&ty) => inner.convert(ty),
        other => other.convert(ty),
    }
}
