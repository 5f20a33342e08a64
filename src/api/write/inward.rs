//! A caller's value, as the translation takes it.

use super::Writer;
use super::loans::Term;
use super::text::{Body, atom, guest};
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::gotypes::Value;
use crate::libc;
use crate::pointers::Ty;

impl Writer<'_> {
    /// `name` is a variable of the public type.
    pub(super) fn inward(&self, marshalling: &Marshalling, name: &str, body: &mut Body) -> Expr {
        let (go, c_side, value) = (self.go, marshalling.c_side, atom(name));
        let at = |address: Expr| go.pointer_from_address(address, self.element(marshalling), c_side).expr;
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => {
                self.watch(c_side, guest("One", [value.clone()]), body);
                value.dereference()
            }
            Shape::Plain | Shape::Arguments | Shape::Cell { .. } => value,
            Shape::Truth => go.convert(Value::plain(value, TypeId::BOOL), c_side).expr,
            Shape::Text => self.text(marshalling, name, body),
            Shape::Slice(None) => self.slice(marshalling, name, body),
            Shape::Slice(Some(inner)) => self.list(marshalling, inner, name, body),
            &Shape::Object(id) if self.api.is_word(id) => {
                go.pointer_from_word((value.convert(Type::uintptr()), true), c_side).expr
            }
            Shape::Object(_) | Shape::Reference => {
                let watched = self.watched(marshalling, value, body);
                at(self.lent_pointer(marshalling, "KeepPointer", name, watched, body))
            }
            Shape::Callback(signature) => self.callback(marshalling, signature, name, body),
            Shape::Value => {
                let boxing =
                    if self.pointers.usage(marshalling.go_side).compared { "SharedBox" } else { "Boxed" };
                at(self.lent_pointer(marshalling, "KeepOpaque", name, guest(boxing, [value]), body))
            }
            Shape::Stream(_) | Shape::Foreign => {
                let mut object = value;
                if let Shape::Stream(stream) = marshalling.shape {
                    object = self.keep(&format!("{name}_stream"), atom("stdio.OverGo").call([object]), body);
                    body.lines.extend(
                        (stream != Stream::Writer)
                            .then(|| format!("defer {}.GiveBack()", self.show(&object))),
                    );
                }
                let lent = self.lent_pointer(marshalling, "KeepOpaque", name, object, body);
                match marshalling.shape {
                    Shape::Stream(_) if self.program.bare(c_side.c) == TypeId::VOID_POINTER => {
                        go.pointer_from_address(lent, Ty::foreign(marshalling.target), c_side).expr
                    }
                    _ => go.convert_pointer(Value::new(lent, marshalling.go_side), c_side).expr,
                }
            }
            Shape::Address if self.is_code(marshalling) => go.pointer_from_word((value, true), c_side).expr,
            Shape::Address => {
                let lent = self.lent_pointer(marshalling, "KeepAddress", name, value, body);
                go.pointer_from_address(lent, Ty::plain(TypeId::VOID), c_side).expr
            }
            Shape::Absent | Shape::End | Shape::Position(_) => go.zero(c_side).expr,
        }
    }

    /// `value` by a name, with a deferred call that keeps it alive to the end.
    fn alive(&self, name: &str, value: Expr, body: &mut Body) -> Expr {
        let named = if matches!(value, Expr::Name(_)) {
            value
        } else {
            self.keep(&format!("{name}_lent"), value, body)
        };
        body.lines.push(format!("defer {}", self.show(&guest("KeepAlive", [named.clone()]))));
        named
    }

    /// `keeping` is the runtime's function for this kind of pointer.
    pub(super) fn lent_pointer(
        &self,
        marshalling: &Marshalling,
        keeping: &str,
        name: &str,
        pointer: Expr,
        body: &mut Body,
    ) -> Expr {
        match self.loans.term(marshalling) {
            None => pointer,
            Some(Term::Brief) => guest("LendPointer", [self.alive(name, pointer, body)]),
            Some(term) => {
                body.keeps = true;
                guest(keeping, [term.expr(), pointer])
            }
        }
    }

    /// `slice` has elements of the translation's type.
    pub(super) fn lent_elements(
        &self,
        marshalling: &Marshalling,
        name: &str,
        slice: Expr,
        body: &mut Body,
    ) -> Expr {
        let first = match self.loans.term(marshalling) {
            None => {
                return self.go.pointer_from_slice(slice, self.element(marshalling), marshalling.c_side).expr;
            }
            Some(Term::Brief) => guest("Lend", [self.alive(name, slice, body)]),
            Some(term) => {
                body.keeps = true;
                guest("Keep", [term.expr(), slice])
            }
        };
        self.go.pointer_from_address(first, self.element(marshalling), marshalling.c_side).expr
    }

    /// Has sweeps read the caller's structs at `value`, if loans can be stored in them.
    fn watched(&self, marshalling: &Marshalling, value: Expr, body: &mut Body) -> Expr {
        let is_open = !matches!(marshalling.shape, Shape::Object(id) if !self.plan.objects[id].is_open);
        if is_open && self.program.types.record_id(marshalling.target).is_some() {
            let is_slice = matches!(marshalling.shape, Shape::Slice(_));
            let structs = if is_slice { value.clone() } else { guest("One", [value.clone()]) };
            self.watch(self.element(marshalling), structs, body);
        }
        value
    }

    /// A copy can only be told where each address of Go's in the struct is a loan.
    pub(super) fn watch(&self, element: Ty, structs: Expr, body: &mut Body) {
        if self.loans.holds_loans(element) {
            body.keeps = true;
            body.lines.push(self.show(&guest(
                if self.pointers.holds_managed(element) { "Watch" } else { "WatchOriginals" },
                [structs],
            )));
        }
    }

    fn text(&self, marshalling: &Marshalling, name: &str, body: &mut Body) -> Expr {
        if self.pointers.properties(marshalling.c_side).is_go_string() {
            return guest("BeforeNUL", [atom(name)]);
        }
        if marshalling.is_brief_copy() && self.loans.term(marshalling).is_some() {
            let copy = self.keep(&format!("{name}_text"), guest("NewText", [atom(name)]), body);
            body.lines.push(format!("defer {}", self.show(&guest("Release", [copy.clone()]))));
            return self.go.pointer_from_address(copy, self.element(marshalling), marshalling.c_side).expr;
        }
        let bytes = guest(if marshalling.is_confined { "Bytes" } else { "Terminated" }, [atom(name)]);
        self.lent_elements(marshalling, name, bytes, body)
    }

    fn slice(&self, marshalling: &Marshalling, name: &str, body: &mut Body) -> Expr {
        let types = &self.program.types;
        let is_text =
            *types.kind(marshalling.target) == *types.kind(TypeId::CHAR) || marshalling.is_wide_text(types);
        let mut slice = self.watched(marshalling, atom(name), body);
        if self.loans.has_sweeps && self.loans.is_workspace(marshalling) {
            body.keeps = true;
            body.lines.push(format!("guest.Watch({name})"));
        }
        if (is_text || marshalling.stops_at_nul) && marshalling.may_need_nul && !marshalling.is_confined {
            slice = self.keep(&format!("{name}_text"), guest("WithNUL", [slice]), body);
            if marshalling.is_written {
                body.lines
                    .push(format!("defer {}", self.show(&guest("CopyBack", [atom(name), slice.clone()]))));
            }
        }
        self.lent_elements(marshalling, name, slice, body)
    }

    /// Gives input a NUL if the caller's `count` says that one ends it.
    pub(super) fn terminate_if_uncounted(
        &self,
        marshalling: &Marshalling,
        name: &str,
        count: &str,
        body: &mut Body,
    ) {
        let is_input = matches!(marshalling.shape, Shape::Slice(None))
            && !marshalling.is_written
            && !marshalling.is_confined;
        if is_input
            && self
                .program
                .types
                .int_range(self.element(marshalling).c)
                .is_some_and(|range| (8..=32).contains(&range.bits))
        {
            body.lines.push(format!("{name} = guest.Counted({name}, {count})"));
        }
    }

    /// A list of pointers, with a null behind it.
    fn list(&self, marshalling: &Marshalling, inner: &Marshalling, name: &str, body: &mut Body) -> Expr {
        let mut each = body.nested();
        let entry = self.local("entry", &mut each);
        let converted = self.inward(inner, &entry, &mut each);
        each.lines.push(format!("return {}", self.show(&converted)));
        body.keeps |= each.keeps;
        let convert =
            each.into_function(&format!("func({entry} {}) {}", self.public(inner), self.ty(inner.c_side)));
        let list = self.keep(
            &format!("{name}_list"),
            guest("Ended", [guest("Map", [atom(name), atom(&convert)])]),
            body,
        );
        if inner.goes_both_ways {
            let mut each = body.nested();
            let [old, entry] = ["old", "entry"].map(|wish| self.local(wish, &mut each));
            each.lines.push(format!(
                "return {}",
                self.show(&self.returned(inner, &old, atom(&entry), None, &each))
            ));
            let (public, own) = (self.public(inner), self.ty(inner.c_side));
            let convert = each.into_function(&format!("func({old} {public}, {entry} {own}) {public}"));
            body.lines.push(format!(
                "defer {}",
                self.show(&guest("Update", [atom(name), list.clone(), atom(&convert)]))
            ));
        }
        self.lent_elements(marshalling, name, list, body)
    }

    /// The variable of an out-parameter, and the argument that points to it.
    pub(super) fn cell(
        &self,
        marshalling: &Marshalling,
        name: &str,
        first: Option<Expr>,
        body: &mut Body,
    ) -> (Expr, Expr) {
        let inside = self.element(marshalling);
        let (ty, variable) = (self.ty(inside), self.local(&format!("{name}_out"), body));
        let is_raw = self.loans.term(marshalling).is_some();
        // A word would stay behind when the stack moves.
        let (place, address) = if is_raw && self.pointers.usage(marshalling.go_side).stored {
            let first = first.unwrap_or_else(|| self.go.zero(inside).expr);
            body.lines
                .push(format!("{variable} := {}", self.show(&guest(&format!("NewVariable[{ty}]"), [first]))));
            body.lines.push(format!("defer guest.Release({variable})"));
            (atom(&variable).dereference(), atom(&variable))
        } else {
            body.lines.push(match first {
                Some(first) => format!("{variable} := {}", self.show(&first)),
                None => format!("var {variable} {ty}"),
            });
            let address = atom(&variable).address();
            (atom(&variable), if is_raw { libc!("NoEscape").call([address]) } else { address })
        };
        (place, self.go.pointer_from_address(address, inside, marshalling.c_side).expr)
    }
}
