//! Converts a value of the translation's to what callers get, and frees the original of a copy.

use super::Writer;
use super::body::{Body, Var, guest};
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::gotypes::Value;
use crate::libc;
use crate::pointers::Ty;

impl Writer<'_> {
    /// A slice shares the library's memory. `count` is its length, if one is known.
    pub(super) fn outward(
        &self,
        marshalling: &Marshalling,
        value: Expr,
        count: Option<Expr>,
        body: &mut Body,
    ) -> Expr {
        let value = if self.may_be_end_of_loan(marshalling, count.is_some()) {
            guest("Inside", [value])
        } else {
            value
        };
        let (go, own) = (self.go, Value::new(value, marshalling.c_side));
        let converted = || go.convert_pointer(own.clone(), marshalling.go_side);
        let address = || {
            let is_typed = go.same_type(self.pointers.pointee(own.ty), self.element(marshalling));
            go.address_as(if is_typed { own.clone() } else { converted() }, self.element(marshalling))
        };
        let elements = || match (count.clone(), self.pointers.properties(marshalling.go_side).has_bounds) {
            (Some(count), true) => guest("Prefix", [go.view(converted()), count]),
            (None, true) => go.view(converted()),
            (count, false) => guest("View", [address(), count.unwrap_or(Expr::literal(0))]),
        };
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => guest("Watched", [own.expr]),
            Shape::Truth => go.convert_to(own, TypeId::BOOL).expr,
            Shape::Text if self.loans.stays_pointer(marshalling) => address(),
            Shape::Text if count.is_some() => elements().convert(Type::string()),
            Shape::Text if self.pointers.properties(own.ty).is_go_string() => own.expr,
            Shape::Text => libc!("GoString").call([go.view(own)]),
            Shape::Slice(None) if self.is_bounded(marshalling) => elements(),
            Shape::Slice(Some(inner)) if self.is_bounded(marshalling) => {
                self.each_outward(inner, elements(), body)
            }
            &Shape::Object(id) if self.api.is_word(id) => go.uintptr(own).convert(self.public(marshalling)),
            Shape::Slice(None) | Shape::Reference | Shape::Object(_) => address(),
            Shape::Value => guest("Unboxed", [address()]),
            Shape::Foreign => converted().expr,
            Shape::Address if self.is_code(marshalling) => go.uintptr(own),
            Shape::Address | Shape::Slice(Some(_)) => go.address_as(converted(), Ty::plain(TypeId::VOID)),
            _ => own.expr,
        }
    }

    /// Whether a pointer may be just past memory that a caller lent. Go's pointers must not be.
    fn may_be_end_of_loan(&self, marshalling: &Marshalling, is_counted: bool) -> bool {
        let is_borrowed = || self.pointers.is_borrowed(marshalling.c_side);
        match marshalling.shape {
            Shape::Slice(_) | Shape::Reference | Shape::Address => is_borrowed(),
            Shape::Text => is_counted && is_borrowed(),
            Shape::Object(_) => is_borrowed() && self.pointers.may_be_offset(marshalling.c_side),
            _ => false,
        }
    }

    /// `outward` for a value that went in as `old`. A slice comes back as the rest of `old`.
    pub(super) fn returned(
        &self,
        marshalling: &Marshalling,
        old: Var,
        value: Expr,
        count: Option<Expr>,
        body: &mut Body,
    ) -> Expr {
        match marshalling.shape {
            Shape::Slice(None) if !self.pointers.properties(marshalling.go_side).has_bounds => {
                let address = self.go.uintptr(Value::new(value, marshalling.c_side));
                guest("Rest", [old.expr(), address, count.unwrap_or(Expr::literal(0))])
            }
            _ => self.outward(marshalling, value, None, body),
        }
    }

    fn each_outward(&self, inner: &Marshalling, entries: Expr, body: &mut Body) -> Expr {
        let (public, own) = (self.public(inner), self.ty(inner.c_side));
        if public == own {
            return entries;
        }
        let convert = body
            .lambda([("entry", own)], public, |[entry], body| self.outward(inner, entry.expr(), None, body));
        guest("Map", [entries, convert])
    }

    /// `outward` for a function's result. Text or a list that the caller would have to free is copied and freed.
    pub(super) fn result(
        &self,
        marshalling: &Marshalling,
        value: Expr,
        count: Option<Expr>,
        body: &mut Body,
    ) -> Expr {
        let is_released = self.frees_original(marshalling);
        let is_copied = is_released || count.is_some() && self.loans.is_const(marshalling);
        let result = self.outward(marshalling, value.clone(), count, body);
        if is_released {
            body.defer(self.release(marshalling, value));
        }
        if is_copied && matches!(marshalling.shape, Shape::Slice(_)) {
            guest("Copy", [result])
        } else {
            result
        }
    }

    /// Whether callers get a copy of a result, and the API frees the original.
    pub(super) fn frees_original(&self, result: &Marshalling) -> bool {
        let can_copy = match &result.shape {
            Shape::Text => true,
            Shape::Slice(inner) => self.is_bounded(result) && (inner.is_none() || result.free.is_some()),
            _ => false,
        };
        can_copy && (result.free.is_some() || self.loans.is_fresh(result))
    }

    fn release(&self, result: &Marshalling, value: Expr) -> Expr {
        let original = Value::new(value, result.c_side);
        let Some(releaser) = result.free else { return guest("Release", [self.go.address(original)]) };
        let param = self.pointers.signature(self.pointers.symbol(releaser))[1];
        Expr::Name(self.go.names.symbols[releaser]).call([self.go.convert_pointer(original, param).expr])
    }
}
