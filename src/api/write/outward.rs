//! A value of the translation's, as callers get it.

use super::Writer;
use super::text::{Body, atom, guest};
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::Expr;
use crate::gotypes::Value;
use crate::pointers::Ty;
use crate::{builtin, libc};

impl Writer<'_> {
    /// A slice shares the library's memory. `count` is its length, if the marshalling has one.
    pub(super) fn outward(
        &self,
        marshalling: &Marshalling,
        value: Expr,
        count: Option<Expr>,
        body: &Body,
    ) -> Expr {
        let may_be_end =
            matches!(marshalling.shape, Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Text)
                && (count.is_some() || !matches!(marshalling.shape, Shape::Text))
                && self.pointers.is_borrowed(marshalling.c_side);
        let is_element = matches!(marshalling.shape, Shape::Object(_))
            && self.pointers.is_borrowed(marshalling.c_side)
            && self.pointers.may_be_offset(marshalling.c_side);
        let may_be_end = may_be_end || is_element;
        let (go, c_side) = (
            self.go,
            Value::new(if may_be_end { guest("Inside", [value]) } else { value }, marshalling.c_side),
        );
        let go_side = || go.convert_pointer(c_side.clone(), marshalling.go_side);
        let address = || {
            let is_typed = go.same_type(self.pointers.pointee(marshalling.c_side), self.element(marshalling));
            go.address_as(if is_typed { c_side.clone() } else { go_side() }, self.element(marshalling))
        };
        let elements = || {
            let has_bounds = self.pointers.properties(marshalling.go_side).has_bounds;
            match (count.clone(), has_bounds) {
                (Some(count), true) => guest("Prefix", [go.view(go_side()), count]),
                (Some(count), false) => guest("View", [address(), count]),
                (None, true) => go.view(go_side()),
                (None, false) => guest("View", [address(), Expr::literal(0)]),
            }
        };
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => guest("Watched", [c_side.expr]),
            Shape::Truth => go.convert_to(c_side, TypeId::BOOL).expr,
            Shape::Text if self.loans.stays_pointer(marshalling) => address(),
            Shape::Text if count.is_some() => builtin!("string").call([elements()]),
            Shape::Text if self.pointers.properties(marshalling.c_side).is_go_string() => c_side.expr,
            Shape::Text => libc!("GoString").call([go.view(c_side)]),
            Shape::Slice(None) if self.is_bounded(marshalling) => elements(),
            Shape::Slice(Some(inner)) if self.is_bounded(marshalling) => {
                self.each_outward(inner, elements(), body)
            }
            &Shape::Object(id) if self.api.is_word(id) => {
                atom(&self.names.objects[id].name).call([go.uintptr(c_side)])
            }
            Shape::Slice(None) | Shape::Reference | Shape::Object(_) => address(),
            Shape::Value => guest("Unboxed", [address()]),
            Shape::Foreign => go_side().expr,
            Shape::Address if self.is_code(marshalling) => go.uintptr(c_side),
            Shape::Address | Shape::Slice(Some(_)) => go.address_as(go_side(), Ty::plain(TypeId::VOID)),
            _ => c_side.expr,
        }
    }

    /// The same for a value that went in as `old`, of which a slice may be the rest.
    pub(super) fn returned(
        &self,
        marshalling: &Marshalling,
        old: &str,
        value: Expr,
        count: Option<Expr>,
        body: &Body,
    ) -> Expr {
        match marshalling.shape {
            Shape::Slice(None) if !self.pointers.properties(marshalling.go_side).has_bounds => guest(
                "Rest",
                [
                    atom(old),
                    self.go.uintptr(Value::new(value, marshalling.c_side)),
                    count.unwrap_or(Expr::literal(0)),
                ],
            ),
            _ => self.outward(marshalling, value, None, body),
        }
    }

    fn each_outward(&self, inner: &Marshalling, entries: Expr, body: &Body) -> Expr {
        if self.public(inner) == self.ty(inner.c_side) {
            return entries;
        }
        let mut each = body.nested();
        let entry = self.local("entry", &mut each);
        each.lines.push(format!("return {}", self.show(&self.outward(inner, atom(&entry), None, &each))));
        let convert =
            each.into_function(&format!("func({entry} {}) {}", self.ty(inner.c_side), self.public(inner)));
        guest("Map", [entries, atom(&convert)])
    }

    /// What a function gives. Text or a list that is the caller's to free is copied and freed.
    pub(super) fn result(
        &self,
        marshalling: &Marshalling,
        value: Expr,
        count: Option<Expr>,
        body: &mut Body,
    ) -> Expr {
        let is_counted = count.is_some();
        let result = self.outward(marshalling, value.clone(), count, body);
        let release = self.release(marshalling, value);
        body.lines.extend(release.as_ref().map(|call| format!("defer {}", self.show(call))));
        let is_copied = release.is_some() || is_counted && self.loans.is_const(marshalling);
        if is_copied && matches!(marshalling.shape, Shape::Slice(_)) {
            guest("Copy", [result])
        } else {
            result
        }
    }

    /// The call that frees the original of a result.
    pub(super) fn release(&self, marshalling: &Marshalling, value: Expr) -> Option<Expr> {
        let is_copied = match &marshalling.shape {
            Shape::Text => true,
            Shape::Slice(inner) => {
                self.is_bounded(marshalling) && (inner.is_none() || marshalling.free.is_some())
            }
            _ => false,
        };
        let c_side = Value::new(value, marshalling.c_side);
        match marshalling.free {
            _ if !is_copied => None,
            Some(releaser) => {
                let param = self.pointers.signature(self.pointers.symbol(releaser))[1];
                Some(
                    Expr::Name(self.go.names.symbols[releaser])
                        .call([self.go.convert_pointer(c_side, param).expr]),
                )
            }
            None => self.loans.is_fresh(marshalling).then(|| guest("Release", [self.go.address(c_side)])),
        }
    }
}
