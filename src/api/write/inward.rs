//! Converts a caller's value to what the translation takes, and lends its memory to raw pointers.

use super::Writer;
use super::body::{Body, Var, guest};
use super::loans::Term;
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{Expr, Package, Type};
use crate::gotypes::Value;
use crate::name;
use crate::pointers::Ty;

impl Writer<'_> {
    /// `var` has the type that callers see. Whatever must run before or after the call goes into `body`.
    pub(super) fn inward(&self, marshalling: &Marshalling, var: Var, body: &mut Body) -> Expr {
        let (go, c_side, value) = (self.go, marshalling.c_side, var.expr());
        let at = |address: Expr| go.pointer_from_address(address, self.element(marshalling), c_side).expr;
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => {
                self.watch(c_side, guest("One", [value.clone()]), body);
                value.dereference()
            }
            Shape::Plain | Shape::Arguments | Shape::Cell { .. } => value,
            Shape::Truth => go.convert(Value::plain(value, TypeId::BOOL), c_side).expr,
            Shape::Text => self.text(marshalling, var, body),
            Shape::Slice(None) => self.slice(marshalling, var, body),
            Shape::Slice(Some(inner)) => self.list(marshalling, inner, var, body),
            &Shape::Object(id) if self.api.is_word(id) => {
                go.pointer_from_word((value.convert(Type::uintptr()), true), c_side).expr
            }
            Shape::Object(_) | Shape::Reference => {
                self.watch_records(marshalling, var, body);
                at(self.lent_pointer(marshalling, "KeepPointer", var, value, body))
            }
            Shape::Callback(signature) => self.callback(marshalling, signature, var, body),
            Shape::Value => {
                let boxing =
                    if self.pointers.usage(marshalling.go_side).compared { "SharedBox" } else { "Boxed" };
                at(self.lent_pointer(marshalling, "KeepOpaque", var, guest(boxing, [value]), body))
            }
            &Shape::Stream(stream) => self.stream(marshalling, stream, var, body),
            Shape::Foreign => {
                let lent = self.lent_pointer(marshalling, "KeepOpaque", var, value, body);
                go.convert_pointer(Value::new(lent, marshalling.go_side), c_side).expr
            }
            Shape::Address if self.is_code(marshalling) => go.pointer_from_word((value, true), c_side).expr,
            Shape::Address => {
                let lent = self.lent_pointer(marshalling, "KeepAddress", var, value, body);
                go.pointer_from_address(lent, Ty::plain(TypeId::VOID), c_side).expr
            }
            Shape::Absent | Shape::End | Shape::Position(_) => go.zero(c_side).expr,
        }
    }

    /// Keeps `value`, which was made from `source`, alive until the function returns.
    fn keep_alive(&self, source: Var, value: Expr, body: &mut Body) -> Expr {
        let named = body.variable_for(&format!("{source}_lent"), value).expr();
        body.defer(guest("KeepAlive", [named.clone()]));
        named
    }

    /// Lends `pointer`, which was made from `source`. `keep` is the runtime's function for a loan of
    /// such a pointer that outlasts the call.
    pub(super) fn lent_pointer(
        &self,
        marshalling: &Marshalling,
        keep: &str,
        source: Var,
        pointer: Expr,
        body: &mut Body,
    ) -> Expr {
        match self.loans.term(marshalling) {
            None => pointer,
            Some(Term::Brief) => guest("LendPointer", [self.keep_alive(source, pointer, body)]),
            Some(term) => {
                body.blocks_sweeps = true;
                guest(keep, [term.expr(), pointer])
            }
        }
    }

    /// Lends `slice`, which was made from `source` and has elements of the translation's type.
    pub(super) fn lent_elements(
        &self,
        marshalling: &Marshalling,
        source: Var,
        slice: Expr,
        body: &mut Body,
    ) -> Expr {
        let (element, c_side) = (self.element(marshalling), marshalling.c_side);
        let first = match self.loans.term(marshalling) {
            None => return self.go.pointer_from_slice(slice, element, c_side).expr,
            Some(Term::Brief) => guest("Lend", [self.keep_alive(source, slice, body)]),
            Some(term) => {
                body.blocks_sweeps = true;
                guest("Keep", [term.expr(), slice])
            }
        };
        self.go.pointer_from_address(first, element, c_side).expr
    }

    /// Calls `watch` for a pointer to a struct that callers own, or a slice of them.
    fn watch_records(&self, marshalling: &Marshalling, var: Var, body: &mut Body) {
        let is_open = !matches!(marshalling.shape, Shape::Object(id) if !self.plan.objects[id].is_open);
        if is_open && self.program.types.record_id(marshalling.target).is_some() {
            let is_slice = matches!(marshalling.shape, Shape::Slice(_));
            let records = if is_slice { var.expr() } else { guest("One", [var.expr()]) };
            self.watch(self.element(marshalling), records, body);
        }
    }

    /// Makes sweeps read a slice of structs, if loans can be stored in them. `WatchOriginals` also
    /// detects a copy of one, which is possible only if every Go address in the struct is a loan.
    pub(super) fn watch(&self, element: Ty, records: Expr, body: &mut Body) {
        if self.loans.holds_loans(element) {
            body.blocks_sweeps = true;
            let watch = if self.pointers.holds_managed(element) { "Watch" } else { "WatchOriginals" };
            body.call(guest(watch, [records]));
        }
    }

    fn stream(&self, marshalling: &Marshalling, stream: Stream, var: Var, body: &mut Body) -> Expr {
        let file = Expr::Imported(Package::stdio(), name!("OverGo")).call([var.expr()]);
        let file = body.define(&format!("{var}_stream"), file);
        if stream != Stream::Writer {
            body.defer(file.expr().method(name!("GiveBack"), []));
        }
        let (lent, c_side) =
            (self.lent_pointer(marshalling, "KeepOpaque", var, file.expr(), body), marshalling.c_side);
        match self.program.bare(c_side.c) == TypeId::VOID_POINTER {
            true => self.go.pointer_from_address(lent, Ty::foreign(marshalling.target), c_side).expr,
            false => self.go.convert_pointer(Value::new(lent, marshalling.go_side), c_side).expr,
        }
    }

    fn text(&self, marshalling: &Marshalling, text: Var, body: &mut Body) -> Expr {
        if self.pointers.properties(marshalling.c_side).is_go_string() {
            return guest("BeforeNUL", [text.expr()]);
        }
        if marshalling.is_brief_copy() && self.loans.term(marshalling).is_some() {
            let copy = body.define(&format!("{text}_text"), guest("NewText", [text.expr()]));
            body.defer(guest("Release", [copy.expr()]));
            return self
                .go
                .pointer_from_address(copy.expr(), self.element(marshalling), marshalling.c_side)
                .expr;
        }
        let bytes = guest(if marshalling.is_confined { "Bytes" } else { "Terminated" }, [text.expr()]);
        self.lent_elements(marshalling, text, bytes, body)
    }

    fn slice(&self, marshalling: &Marshalling, slice: Var, body: &mut Body) -> Expr {
        let types = &self.program.types;
        let is_text =
            *types.kind(marshalling.target) == *types.kind(TypeId::CHAR) || marshalling.is_wide_text(types);
        self.watch_records(marshalling, slice, body);
        if self.loans.has_sweeps && self.loans.is_workspace(marshalling) {
            body.blocks_sweeps = true;
            body.call(guest("Watch", [slice.expr()]));
        }
        let mut lent = slice;
        if (is_text || marshalling.stops_at_nul) && marshalling.may_need_nul && !marshalling.is_confined {
            lent = body.define(&format!("{slice}_text"), guest("WithNUL", [slice.expr()]));
            if marshalling.is_written {
                body.defer(guest("CopyBack", [slice.expr(), lent.expr()]));
            }
        }
        self.lent_elements(marshalling, slice, lent.expr(), body)
    }

    /// Converts each element of a slice to a pointer, and ends the list with a null.
    fn list(&self, marshalling: &Marshalling, inner: &Marshalling, slice: Var, body: &mut Body) -> Expr {
        let (public, own) = (self.public(inner), self.ty(inner.c_side));
        let convert = body.lambda([("entry", public.clone())], own.clone(), |[entry], body| {
            self.inward(inner, entry, body)
        });
        let list =
            body.define(&format!("{slice}_list"), guest("Ended", [guest("Map", [slice.expr(), convert])]));
        if inner.goes_both_ways {
            let convert_back =
                body.lambda([("old", public.clone()), ("entry", own)], public, |[old, entry], body| {
                    self.returned(inner, old, entry.expr(), None, body)
                });
            body.defer(guest("Update", [slice.expr(), list.expr(), convert_back]));
        }
        self.lent_elements(marshalling, slice, list.expr(), body)
    }
}
