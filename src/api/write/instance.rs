//! The struct that holds a library's mutable globals under `--instance`, with its constructor and `Close`.

use super::Writer;
use super::body::{Body, Var, guest, guest_of, signature};
use super::doc::Doc;
use crate::builtin;
use crate::go::{DeclKind, Expr, Field, Type};
use crate::gotypes::Instance;
use crate::ir::SymbolId;

impl Writer<'_> {
    pub(super) fn instance_receiver(&self, body: &mut Body) -> Option<Var> {
        Some(instance_var(self.go.names.instance.as_ref()?, body))
    }

    pub(super) fn instance(&self, instance: &Instance) {
        let (name, ty) = (instance.type_name, Type::Named(instance.type_name));
        let field = |&id: &SymbolId| {
            let ty = self.go.storage_type(id);
            let ty = if self.go.is_behind_pointer(id) { ty.pointer() } else { ty };
            Field { name: self.go.names.symbols[id], ty, notes: None }
        };
        let new = self.names.support["NewInstance"];
        let doc = format!("{name} has its own copy of the library's mutable globals. Make one with [{new}].");
        self.declare(
            Doc::new(&doc),
            DeclKind::Struct(name.into(), instance.members.iter().map(field).collect()),
        );

        let mut current = self.body();
        current.ret([guest_of("Globals", ty.clone(), [])]);
        self.declare(
            Doc::default(),
            current.into_func(None, instance.accessor, signature(&[], [ty.pointer()])),
        );
        self.new_instance(instance);
        self.close_instance(instance);
    }

    /// The members that live outside Go's heap.
    fn off_heap<'i>(&'i self, instance: &'i Instance) -> impl Iterator<Item = SymbolId> {
        instance.members.iter().copied().filter(|&id| self.go.is_behind_pointer(id))
    }

    fn new_instance(&self, instance: &Instance) {
        let (mut body, ty) = (self.body(), Type::Named(instance.type_name));
        let this = instance_var(instance, &mut body);
        body.declare(this, Some(builtin!("new").call([Expr::Type(ty.clone())])));
        body.defer(guest("EnterWith", [this.expr()]).method(crate::name!("Leave"), []));
        for id in self.off_heap(instance) {
            let storage = guest_of("New", self.go.storage_type(id), [Expr::literal(self.go.alignment(id))]);
            body.assign(this.expr().select(self.go.names.symbols[id]), storage);
        }
        if self.loans.has_sweeps {
            body.call(guest("Watch", [guest("One", [this.expr()])]));
        }
        instance.setup().for_each(|function| body.call(Expr::Name(function).call([])));
        body.ret([this.expr()]);

        let (new, close) = (self.names.support["NewInstance"], self.names.support["Close"]);
        let doc = format!(
            "{new} returns the globals as they are when the C library is loaded. Release them with [{}.{close}].",
            instance.type_name
        );
        self.declare(Doc::new(&doc), body.into_func(None, new, signature(&[], [ty.pointer()])));
    }

    fn close_instance(&self, instance: &Instance) {
        let (mut body, close) = (self.body(), self.names.support["Close"]);
        let this = instance_var(instance, &mut body);
        for id in self.off_heap(instance) {
            body.call(guest("Free", [this.expr().select(self.go.names.symbols[id])]));
        }
        body.assign(this.expr().dereference(), Expr::Composite(Type::Named(instance.type_name), Vec::new()));
        let doc = format!(
            "{close} releases the globals, but nothing that the library has allocated outside Go's heap."
        );
        self.declare(Doc::new(&doc), body.into_func(Some(this), close, signature(&[], [])));
    }
}

fn instance_var(instance: &Instance, body: &mut Body) -> Var {
    body.local("instance", Type::Named(instance.type_name).pointer())
}
