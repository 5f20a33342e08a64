//! What the API adds to the library's own declarations, each where the library gives it a use.

use super::Writer;
use super::text::{Body, Doc};
use crate::api::plan::*;
use crate::go::{Decl, DeclKind, Field};
use crate::gotypes::Instance;
use crate::ir::{SymbolFlags, SymbolId};
use crate::pointers::Home;

impl Writer<'_> {
    pub(super) fn support(&self) {
        let (mut takes_text, mut takes_raw, mut gives_raw, mut gives_bytes) = (false, false, false, false);
        self.plan.each_marshalling(&mut |marshalling| {
            let is_pointer = matches!(
                marshalling.shape,
                Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Object(_)
            ) || matches!(marshalling.shape, Shape::Text)
                && self.loans.stays_pointer(marshalling);
            gives_raw |= marshalling.direction == Direction::Out
                && is_pointer
                && self.pointers.may_be_raw(marshalling.c_side);
            gives_bytes |= marshalling.direction == Direction::Out && self.public(marshalling) == "*byte";
        });
        self.plan.each_marshalling(&mut |marshalling| match marshalling.shape {
            Shape::Text if marshalling.direction == Direction::In => {
                takes_text |= !self.pointers.properties(marshalling.c_side).is_go_string()
            }
            Shape::Slice(None) => takes_raw |= self.loans.term(marshalling).is_some(),
            Shape::Address => takes_raw |= marshalling.direction == Direction::In,
            _ => {}
        });
        let library = || self.live().filter(|&id| self.program.mapping(id).is_some());
        let may_end = library().any(|id| self.program.symbols[id].flags.contains(SymbolFlags::NO_RETURN));
        let may_fail = library().any(|id| self.needs_thread[id.index()]);
        let has_statuses = self.plan.functions.iter().any(|function| function.status.is_some());
        let buffer = &self.names.support["NewBuffer"];
        let additions = [
            (
                takes_text,
                "NullText",
                "stands for a null pointer where a string is taken. \"\" is the empty text.".into(),
                "var # = guest.NullText",
            ),
            (
                takes_raw,
                "NewBuffer",
                "returns zeroed bytes outside Go's heap, as C's calloc does.".into(),
                "func #(size int) []byte {\nreturn guest.NewBuffer(size)\n}",
            ),
            (
                takes_raw,
                "FreeBuffer",
                format!("releases a result of [{buffer}]."),
                "func #(buffer []byte) {\nguest.Free(buffer)\n}",
            ),
            (
                gives_raw,
                "Free",
                "is C's free, for a pointer that the library gives and its documentation says to free so."
                    .into(),
                "func #[P any](pointer P) {\nguest.Free(pointer)\n}",
            ),
            (
                gives_bytes,
                "GoString",
                "returns a copy of the text up to its NUL, or \"\" for nil.".into(),
                "func #(text *byte) string {\nreturn libc.GoString(text)\n}",
            ),
            (
                may_fail,
                "Errno",
                "returns the errno that this goroutine's calls have left, or nil, and clears it.".into(),
                "func #() error {\nreturn guest.TakeErrno()\n}",
            ),
            (
                has_statuses,
                "StatusError",
                "is the error of a function whose status means failure.".into(),
                "type # = guest.StatusError",
            ),
            (
                may_end,
                "ExitError",
                "is what a function panics with, as a pointer, where C calls exit.".into(),
                "type # = guest.ExitError",
            ),
            (
                may_end,
                "AbortError",
                "is what a function panics with, as a pointer, where C calls abort.".into(),
                "type # = guest.AbortError",
            ),
            (
                may_end,
                "AssertionError",
                "is what a function panics with, as a pointer, where an assertion fails.".into(),
                "type # = guest.AssertionError",
            ),
        ];
        for (_, wish, doc, code) in additions.iter().filter(|(is_of_use, ..)| *is_of_use) {
            let (name, doc): (_, &String) = (&self.names.support[wish], doc);
            self.declare(Doc::new(&format!("{name} {doc}")), &code.replace('#', name));
        }
        self.watch_globals();
        self.go.names.instance.iter().for_each(|instance| self.instance(instance));
    }

    fn live(&self) -> impl Iterator<Item = SymbolId> {
        self.program.symbols.indices().filter(|&id| self.api.reach.is_live[id])
    }

    /// A sweep has to see the raw pointers in Go's variables.
    fn watch_globals(&self) {
        let is_root = |&id: &SymbolId| {
            let is_raw = matches!(self.pointers.symbol_home(id), Home::Stack | Home::OffHeap);
            !self.go.is_behind_pointer(id) && (is_raw || self.loans.holds_loans(self.pointers.symbol(id)))
        };
        let watch = |id| format!("guest.Watch(guest.One({}))", self.show(&self.go.storage(id).address()));
        let lines: Vec<String> = self.api.reach.mutable.iter().copied().filter(is_root).map(watch).collect();
        if self.loans.has_sweeps && self.go.names.instance.is_none() && !lines.is_empty() {
            self.declare(Doc::default(), &Body { lines, ..Body::default() }.into_function("func init()"));
        }
    }

    fn instance(&self, instance: &Instance) {
        let Instance { type_name, accessor, .. } = instance;
        let (new, close) = (&self.names.support["NewInstance"], &self.names.support["Close"]);
        let field = |&id: &SymbolId| {
            let ty = self.go.storage_type(id);
            Field {
                name: self.go.names.symbols[id],
                ty: if self.go.is_behind_pointer(id) { ty.pointer() } else { ty },
                notes: None,
            }
        };
        let doc =
            format!("{type_name} has its own copy of the library's mutable globals. Make one with [{new}].");
        let fields = instance.members.iter().map(field).collect();
        self.declare_tree(&Decl {
            kind: DeclKind::Struct((*type_name).into(), fields),
            notes: Doc::new(&doc).into_notes(),
        });
        self.declare(
            Doc::default(),
            &format!("func {accessor}() *{type_name} {{\nreturn guest.Globals[{type_name}]()\n}}"),
        );

        let (mut start, mut end) = (Body::default(), Body::default());
        let this = self.local("instance", &mut start);
        start.lines.push(format!("{this} := new({type_name})\ndefer guest.EnterWith({this}).Leave()"));
        for &id in instance.members.iter().filter(|&&id| self.go.is_behind_pointer(id)) {
            let (name, ty) =
                (self.go.names.symbols[id], self.show(&crate::go::Expr::Type(self.go.storage_type(id))));
            start.lines.push(format!("{this}.{name} = guest.New[{ty}]({})", self.go.alignment(id)));
            end.lines.push(format!("guest.Free({this}.{name})"));
        }
        if self.loans.has_sweeps {
            start.lines.push(format!("guest.Watch(guest.One({this}))"));
        }
        start.lines.extend(instance.setup().map(|function| format!("{function}()")));
        start.lines.push(format!("return {this}"));
        end.lines.push(format!("*{this} = {type_name}{{}}"));
        let doc = format!(
            "{new} returns the globals as they are when the C library is loaded. Release them with [{type_name}.{close}]."
        );
        self.declare(Doc::new(&doc), &start.into_function(&format!("func {new}() *{type_name}")));
        let doc = format!(
            "{close} releases the globals, but nothing that the library has allocated outside Go's heap."
        );
        self.declare(Doc::new(&doc), &end.into_function(&format!("func ({this} *{type_name}) {close}()")));
    }
}
