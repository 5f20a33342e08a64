//! The helpers that the API adds to the library's own declarations, each only if callers have a use for it.

use super::Writer;
use super::body::{guest, guest_name, signature};
use super::doc::Doc;
use crate::api::plan::*;
use crate::go::{DeclKind, Expr, Func, Package, Type, TypeParam, ValueSpec};
use crate::ir::{SymbolFlags, SymbolId};
use crate::name::Name;
use crate::pointers::Home;
use crate::{libc, name};

/// What the exported functions and accessors take and give.
#[derive(Default)]
struct Traffic {
    takes_text: bool,
    takes_raw: bool,
    gives_raw: bool,
    gives_bytes: bool,
}

impl Writer<'_> {
    pub(super) fn support(&self) {
        let (traffic, bytes) = (self.traffic(), Type::byte().slice());
        let library = || self.live().filter(|&id| self.program.mapping(id).is_some());
        if traffic.takes_text {
            let doc = "stands for a null pointer where a string is taken. \"\" is the empty text.";
            self.helper("NullText", doc, |name| {
                DeclKind::Var(ValueSpec { name, ty: None, value: Some(guest_name("NullText")), notes: None })
            });
        }
        if traffic.takes_raw {
            self.helper("NewBuffer", "returns zeroed bytes outside Go's heap, as C's calloc does.", |name| {
                self.forward(name, guest_name("NewBuffer"), Some(("size", Type::int())), Some(bytes.clone()))
            });
            let doc = format!("releases a result of [{}].", self.names.support["NewBuffer"]);
            self.helper("FreeBuffer", &doc, |name| {
                self.forward(name, guest_name("Free"), Some(("buffer", bytes)), None)
            });
        }
        if traffic.gives_raw {
            let doc =
                "is C's free, for a pointer that the library gives and its documentation says to free so.";
            self.helper("Free", doc, |name| {
                let free =
                    self.forward(name, guest_name("Free"), Some(("pointer", Type::Named(name!("P")))), None);
                Func { type_params: vec![TypeParam { name: name!("P"), constraint: Type::any() }], ..free }
            });
        }
        if traffic.gives_bytes {
            self.helper("GoString", "returns a copy of the text up to its NUL, or \"\" for nil.", |name| {
                self.forward(
                    name,
                    libc!("GoString"),
                    Some(("text", Type::byte().pointer())),
                    Some(Type::string()),
                )
            });
        }
        if library().any(|id| self.needs_thread[id.index()]) {
            let doc = "returns the errno that this goroutine's calls have left, or nil, and clears it.";
            self.helper("Errno", doc, |name| {
                self.forward(name, guest_name("TakeErrno"), None, Some(Type::error()))
            });
        }
        if self.plan.functions.iter().any(|function| function.status.is_some()) {
            self.error_type("StatusError", "is the error of a function whose status means failure.");
        }
        if library().any(|id| self.program.symbols[id].flags.contains(SymbolFlags::NO_RETURN)) {
            let doc = |cause| format!("is what a function panics with, as a pointer, where {cause}.");
            self.error_type("ExitError", &doc("C calls exit"));
            self.error_type("AbortError", &doc("C calls abort"));
            self.error_type("AssertionError", &doc("an assertion fails"));
        }
        match &self.go.names.instance {
            Some(instance) => self.instance(instance),
            None => self.watch_globals(),
        }
    }

    fn traffic(&self) -> Traffic {
        let mut traffic = Traffic::default();
        self.plan.each_marshalling(&mut |value| {
            let is_given = value.direction == Direction::Out;
            let is_pointer =
                matches!(value.shape, Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Object(_))
                    || matches!(value.shape, Shape::Text) && self.loans.stays_pointer(value);
            traffic.gives_raw |= is_given && is_pointer && self.pointers.may_be_raw(value.c_side);
            traffic.gives_bytes |= is_given && self.public(value) == Type::byte().pointer();
            match value.shape {
                Shape::Text => {
                    traffic.takes_text |= !is_given && !self.pointers.properties(value.c_side).is_go_string()
                }
                Shape::Slice(None) => traffic.takes_raw |= self.loans.term(value).is_some(),
                Shape::Address => traffic.takes_raw |= !is_given,
                _ => {}
            }
        });
        traffic
    }

    fn live(&self) -> impl Iterator<Item = SymbolId> {
        self.program.symbols.indices().filter(|&id| self.api.reach.is_live(id))
    }

    /// Declares the helper that wished for the name `wish`. Its comment is its name and `doc`.
    fn helper<D: Into<DeclKind>>(&self, wish: &str, doc: &str, build: impl FnOnce(Name) -> D) {
        let name = self.names.support[wish];
        self.declare(Doc::new(&format!("{name} {doc}")), build(name));
    }

    /// A function that only calls `callee`.
    fn forward(&self, name: Name, callee: Expr, param: Option<(&str, Type)>, result: Option<Type>) -> Func {
        let mut body = self.body();
        let param = param.map(|(name, ty)| body.plain_param(name, ty));
        let call = callee.call(Vec::from_iter(param.map(|param| param.expr())));
        if result.is_some() {
            body.ret([call])
        } else {
            body.call(call)
        }
        body.into_func(None, name, signature(param.as_slice(), result))
    }

    /// An alias of the runtime's type of that name.
    fn error_type(&self, wish: &str, doc: &str) {
        let ty = Type::Imported(Package::guest(), Name::new(wish), Vec::new());
        self.helper(wish, doc, |name| DeclKind::Alias(name.into(), ty));
    }

    /// An `init` function that makes sweeps read the globals that can hold loans.
    fn watch_globals(&self) {
        let is_root = |&id: &SymbolId| {
            let is_raw = matches!(self.pointers.symbol_home(id), Home::Stack | Home::OffHeap);
            !self.go.is_behind_pointer(id) && (is_raw || self.loans.holds_loans(self.pointers.symbol(id)))
        };
        let mut body = self.body();
        for id in self.api.reach.mutable.iter().copied().filter(is_root) {
            body.call(guest("Watch", [guest("One", [self.go.storage(id).address()])]));
        }
        if self.loans.has_sweeps && !body.stmts.is_empty() {
            self.declare(Doc::default(), body.into_func(None, name!("init"), signature(&[], [])));
        }
    }
}
