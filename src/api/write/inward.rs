//! A caller's value, as the translation takes it.

use super::Writer;
use super::loans::Term;
use super::text::{Body, atom, guest};
use crate::api::plan::*;
use crate::ast::go::{Expr, Type};
use crate::ctypes::TypeId;
use crate::emit::quote;
use crate::gotypes::Value;
use crate::pointers::{Repr, Ty};
use crate::{builtin, libc};

impl Writer<'_> {
    /// `name` is a variable of the public type.
    pub(super) fn inward(&self, passage: &Passage, name: &str, body: &mut Body) -> Expr {
        let (go, far, value) = (self.go, passage.far, atom(name));
        let term = self.loans.term(passage);
        body.lends |= term.is_some();
        let held = |object: Expr| term.map_or(object.clone(), |term| guest("Hold", [term.expr(), object]));
        let at = |address: Expr| go.pointer_from_address(address, self.element(passage), far).expr;
        match &passage.shape {
            Shape::Plain | Shape::Arguments | Shape::Cell { .. } => value,
            Shape::Truth => go.convert(Value::plain(value, TypeId::BOOL), far).expr,
            Shape::Text => match term {
                Some(term) => at(guest("LendText", [term.expr(), value])),
                None if self.pointers.repr(far) == Repr::Text => guest("BeforeNUL", [value]),
                None => go.pointer_from_slice(guest("Terminated", [value]), self.element(passage), far).expr,
            },
            Shape::Slice(None) => self.elements(passage, name, value, body),
            Shape::Slice(Some(inner)) => self.list(passage, inner, name, body),
            Shape::Reference if term.is_some() => self.elements(passage, name, guest("One", [value]), body),
            Shape::Reference => at(value),
            &Shape::Object(id) if self.api.is_word(id) => {
                go.pointer_from_word((value.convert(Type::uintptr()), true), far).expr
            }
            &Shape::Object(id) => at(match &self.names.objects[id].makers {
                Some((new, _)) => guest("Off", [value, text(&format!("make it with {new}"))]),
                None => value,
            }),
            Shape::Callback(signature) => self.callback(passage, signature, name, body),
            Shape::Idler(_) => self.idler(passage),
            Shape::Value => {
                let boxing = if self.pointers.usage(passage.near).compared { "SharedBox" } else { "Boxed" };
                at(held(guest(boxing, [value])))
            }
            Shape::Stream(_) | Shape::Foreign => {
                let is_stream = matches!(passage.shape, Shape::Stream(_));
                body.lends |= is_stream;
                let object = if is_stream { atom("stdio.OverGo").call([value]) } else { value };
                go.convert_pointer(Value::new(held(object), passage.near), far).expr
            }
            Shape::Address => {
                let remedy = format!("pass memory from {}", self.names.support["NewBuffer"]);
                go.pointer_from_address(
                    guest("OffAddress", [value, text(&remedy)]),
                    Ty::plain(TypeId::VOID),
                    far,
                )
                .expr
            }
            Shape::Absent | Shape::End => go.zero(far).expr,
        }
    }

    /// `slice` has elements of the translation's type.
    fn elements(&self, passage: &Passage, name: &str, slice: Expr, body: &mut Body) -> Expr {
        let (go, element) = (self.go, self.element(passage));
        let is_written = self.loans.is_written(passage);
        let is_text = *self.program.types.kind(passage.target) == *self.program.types.kind(TypeId::CHAR)
            || passage.is_wide_text(&self.program.types);
        match self.loans.term(passage) {
            Some(term) => {
                let mut lent = guest("Lend", [term.expr(), slice.clone()]);
                if is_written && term != Term::Given {
                    lent = self.keep(&format!("{name}_copy"), lent, body);
                    body.lines
                        .push(format!("defer {}", self.show(&guest("CopyBack", [slice, lent.clone()]))));
                }
                go.pointer_from_address(lent, element, passage.far).expr
            }
            // Later writes to a copy would be lost.
            None if is_text && passage.length.is_none() && !self.loans.outlasts_call(passage) => {
                let ended = self.keep(&format!("{name}_text"), guest("WithNUL", [slice.clone()]), body);
                let first = libc!("First").call([ended.clone()]);
                body.lines.push(format!("defer {}", self.show(&guest("CopyBack", [slice, first]))));
                go.pointer_from_slice(ended, element, passage.far).expr
            }
            None => go.pointer_from_slice(slice, element, passage.far).expr,
        }
    }

    /// A list of pointers, with a null behind it.
    fn list(&self, passage: &Passage, inner: &Passage, name: &str, body: &mut Body) -> Expr {
        let mut each = body.nested();
        let entry = self.local("entry", &mut each);
        let converted = self.inward(inner, &entry, &mut each);
        each.lines.push(format!("return {}", self.show(&converted)));
        body.lends |= each.lends;
        let convert =
            each.into_function(&format!("func({entry} {}) {}", self.public(inner), self.ty(inner.far)));
        let mut list = guest("Ended", [guest("Map", [atom(name), atom(&convert)])]);
        let term = self.loans.term(passage);
        if let Some(term) = term {
            list = guest("Lend", [term.expr(), list]);
        }
        list = self.keep(&format!("{name}_list"), list, body);
        if inner.goes_both_ways {
            let count = builtin!("len").call([atom(name)]);
            let entries = guest(if term.is_some() { "View" } else { "Prefix" }, [list.clone(), count]);
            let copy = builtin!("copy").call([atom(name), self.each_outward(inner, entries, body)]);
            body.lines.push(format!("defer func() {{\n{}\n}}()", self.show(&copy)));
        }
        match term {
            Some(_) => self.go.pointer_from_address(list, self.element(passage), passage.far).expr,
            None => self.go.pointer_from_slice(list, self.element(passage), passage.far).expr,
        }
    }

    /// The variable of an out-parameter, and the argument that points to it.
    pub(super) fn cell(
        &self,
        passage: &Passage,
        name: &str,
        first: Option<Expr>,
        body: &mut Body,
    ) -> (Expr, Expr) {
        let inside = self.element(passage);
        let (ty, variable) = (self.ty(inside), self.local(&format!("{name}_out"), body));
        let place = match (self.loans.term(passage), first) {
            (Some(term), first) => {
                let first = first.unwrap_or_else(|| self.go.zero(inside).expr);
                body.lends = true;
                body.lines.push(format!(
                    "{variable} := {}",
                    self.show(&guest(&format!("LendValue[{ty}]"), [term.expr(), first]))
                ));
                atom(&variable).dereference()
            }
            (None, Some(first)) => {
                body.lines.push(format!("{variable} := {}", self.show(&first)));
                atom(&variable)
            }
            (None, None) => {
                body.lines.push(format!("var {variable} {ty}"));
                atom(&variable)
            }
        };
        (place.clone(), self.go.pointer_from_address(place.address(), inside, passage.far).expr)
    }

    /// The length of the slice or string `name`, as the integer `count`.
    pub(super) fn length_of(&self, passage: &Passage, name: &str, count: Ty) -> Expr {
        let length = self.go_length(passage, name);
        match self.program.types.size_of(count.c) {
            Some(8) => atom(&self.ty(count)).call([length]),
            _ => guest(&format!("Count[{}]", self.ty(count)), [length]),
        }
    }

    fn go_length(&self, passage: &Passage, name: &str) -> Expr {
        if matches!(passage.shape, Shape::Text) {
            guest("TextLength", [atom(name)])
        } else {
            builtin!("len").call([atom(name)])
        }
    }

    /// Refuses a `count` that would take the library past the end of `name`.
    pub(super) fn check_length(&self, passage: &Passage, name: &str, count: &str, body: &mut Body) {
        let terminator = if matches!(passage.shape, Shape::Text) { "+1" } else { "" };
        body.lines.push(format!("guest.Holds(len({name}){terminator}, {count})"));
    }
}

fn text(text: &str) -> Expr {
    Expr::literal(quote(text.as_bytes()))
}
