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
    /// A slice shares the library's memory. `count` is its length, if the passage has one.
    pub(super) fn outward(&self, passage: &Passage, value: Expr, count: Option<Expr>, body: &Body) -> Expr {
        let may_be_end =
            matches!(passage.shape, Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Text)
                && (count.is_some() || !matches!(passage.shape, Shape::Text))
                && self.pointers.is_borrowed(passage.far);
        let is_element = matches!(passage.shape, Shape::Object(_))
            && self.pointers.is_borrowed(passage.far)
            && self.pointers.may_be_offset(passage.far);
        let may_be_end = may_be_end || is_element;
        let (go, far) =
            (self.go, Value::new(if may_be_end { guest("Inside", [value]) } else { value }, passage.far));
        let near = || go.convert_pointer(far.clone(), passage.near);
        let address = || {
            let is_typed = go.same_type(self.pointers.pointee(passage.far), self.element(passage));
            go.address_as(if is_typed { far.clone() } else { near() }, self.element(passage))
        };
        let elements = || {
            let has_bounds = self.pointers.properties(passage.near).has_bounds;
            match (count.clone(), has_bounds) {
                (Some(count), true) => guest("Prefix", [go.view(near()), count]),
                (Some(count), false) => guest("View", [address(), count]),
                (None, true) => go.view(near()),
                (None, false) => guest("View", [address(), Expr::literal(0)]),
            }
        };
        match &passage.shape {
            Shape::Plain if self.loans.goes_by_pointer(passage) => guest("Watched", [far.expr]),
            Shape::Truth => go.convert_to(far, TypeId::BOOL).expr,
            Shape::Text if self.loans.stays_pointer(passage) => address(),
            Shape::Text if count.is_some() => builtin!("string").call([elements()]),
            Shape::Text if self.pointers.properties(passage.far).is_go_string() => far.expr,
            Shape::Text => libc!("GoString").call([go.view(far)]),
            Shape::Slice(None) if self.is_bounded(passage) => elements(),
            Shape::Slice(Some(inner)) if self.is_bounded(passage) => {
                self.each_outward(inner, elements(), body)
            }
            &Shape::Object(id) if self.api.is_word(id) => {
                atom(&self.names.objects[id].name).call([go.uintptr(far)])
            }
            Shape::Slice(None) | Shape::Reference | Shape::Object(_) => address(),
            Shape::Value => guest("Unboxed", [address()]),
            Shape::Foreign => near().expr,
            Shape::Address if self.is_code(passage) => go.uintptr(far),
            Shape::Address | Shape::Slice(Some(_)) => go.address_as(near(), Ty::plain(TypeId::VOID)),
            _ => far.expr,
        }
    }

    /// The same for a value that went in as `old`, of which a slice may be the rest.
    pub(super) fn returned(
        &self,
        passage: &Passage,
        old: &str,
        value: Expr,
        count: Option<Expr>,
        body: &Body,
    ) -> Expr {
        match passage.shape {
            Shape::Slice(None) if !self.pointers.properties(passage.near).has_bounds => guest(
                "Rest",
                [
                    atom(old),
                    self.go.uintptr(Value::new(value, passage.far)),
                    count.unwrap_or(Expr::literal(0)),
                ],
            ),
            _ => self.outward(passage, value, None, body),
        }
    }

    fn each_outward(&self, inner: &Passage, entries: Expr, body: &Body) -> Expr {
        if self.public(inner) == self.ty(inner.far) {
            return entries;
        }
        let mut each = body.nested();
        let entry = self.local("entry", &mut each);
        each.lines.push(format!("return {}", self.show(&self.outward(inner, atom(&entry), None, &each))));
        let convert =
            each.into_function(&format!("func({entry} {}) {}", self.ty(inner.far), self.public(inner)));
        guest("Map", [entries, atom(&convert)])
    }

    /// What a function gives. Text or a list that is the caller's to free is copied and freed.
    pub(super) fn result(
        &self,
        passage: &Passage,
        value: Expr,
        count: Option<Expr>,
        body: &mut Body,
    ) -> Expr {
        let is_counted = count.is_some();
        let result = self.outward(passage, value.clone(), count, body);
        let release = self.release(passage, value);
        body.lines.extend(release.as_ref().map(|call| format!("defer {}", self.show(call))));
        let is_copied = release.is_some() || is_counted && self.loans.is_const(passage);
        if is_copied && matches!(passage.shape, Shape::Slice(_)) { guest("Copy", [result]) } else { result }
    }

    /// The call that frees the original of a result.
    pub(super) fn release(&self, passage: &Passage, value: Expr) -> Option<Expr> {
        let is_copied = match &passage.shape {
            Shape::Text => true,
            Shape::Slice(inner) => self.is_bounded(passage) && (inner.is_none() || passage.free.is_some()),
            _ => false,
        };
        let far = Value::new(value, passage.far);
        match passage.free {
            _ if !is_copied => None,
            Some(releaser) => {
                let param = self.pointers.signature(self.pointers.symbol(releaser))[1];
                Some(
                    Expr::Name(self.go.names.symbols[releaser])
                        .call([self.go.convert_pointer(far, param).expr]),
                )
            }
            None => self.loans.is_fresh(passage).then(|| guest("Release", [self.go.address(far)])),
        }
    }
}
