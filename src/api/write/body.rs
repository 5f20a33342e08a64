//! Builds the API's functions, one statement after another.

use std::fmt;

use crate::api::naming::Spelling;
use crate::go::{Expr, Func, Local, LocalId, Locals, Package, Scope, Signature, Stmt, StmtKind, Type, quote};
use crate::name::Name;

/// A name of the runtime's `guest` package.
pub fn guest_name(name: &str) -> Expr {
    Expr::Imported(Package::guest(), Name::new(name))
}

/// `guest.function(args)`
pub fn guest(function: &str, args: impl Into<Vec<Expr>>) -> Expr {
    guest_name(function).call(args)
}

/// `guest.function[ty](args)`
pub fn guest_of(function: &str, ty: Type, args: impl Into<Vec<Expr>>) -> Expr {
    guest_name(function).instance(ty).call(args)
}

pub fn string_literal(text: Name) -> Expr {
    Expr::literal(quote(text.bytes()))
}

/// `if condition { then }`
pub fn if_then(condition: Expr, then: Vec<Stmt>) -> Stmt {
    StmtKind::branch(condition, then, Vec::new()).into()
}

/// A parameter or variable. It displays as its name, for comments and for names derived from it.
#[derive(Clone, Copy)]
pub struct Var {
    pub id: LocalId,
    pub name: Name,
}

impl Var {
    pub fn expr(self) -> Expr {
        Expr::Local(self.id)
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// A function while it is built.
pub struct Body<'b> {
    /// Those of the innermost open block.
    pub stmts: Vec<Stmt>,
    pub locals: Locals,
    /// It makes or stores a loan that outlasts the call, so no sweep may run meanwhile.
    pub blocks_sweeps: bool,
    scope: Scope,
    spelling: &'b Spelling,
    /// The names that no local may hide.
    outer: &'b Scope,
}

impl<'b> Body<'b> {
    pub fn new(spelling: &'b Spelling, outer: &'b Scope) -> Body<'b> {
        let (locals, scope) = (Locals::new(), Scope::default());
        Body { stmts: Vec::new(), locals, blocks_sweeps: false, scope, spelling, outer }
    }

    /// A local whose name is `wish` in Go's style, or a variant if that is taken. It is not yet declared.
    pub fn local(&mut self, wish: &str, ty: Type) -> Var {
        let wish = self.spelling.local(wish);
        let name = self.scope.claim_first(&[wish.clone(), wish + "Value"], |name| !self.outer.contains(name));
        Var { id: self.locals.push(Local::new(name, ty)), name }
    }

    /// A parameter of a function that refers to none of the translation's values.
    pub fn plain_param(&mut self, name: &str, ty: Type) -> Var {
        let name = self.scope.claim(name, "");
        Var { id: self.locals.push(Local::new(name, ty)), name }
    }

    pub fn push(&mut self, stmt: impl Into<Stmt>) {
        self.stmts.push(stmt.into());
    }

    /// `wish := value`
    pub fn define(&mut self, wish: &str, value: Expr) -> Var {
        let var = self.local(wish, value.ty(&self.locals).inferred());
        self.push(StmtKind::Declare { local: var.id, value: Some(value), typed: true });
        var
    }

    /// `value` itself if it is a variable, and otherwise a new one that holds it.
    pub fn variable_for(&mut self, wish: &str, value: Expr) -> Var {
        match value {
            Expr::Local(id) => Var { id, name: self.locals[id].name },
            _ => self.define(wish, value),
        }
    }

    /// `var x T = value`, or `x := value` where that is the same.
    pub fn declare(&mut self, var: Var, value: Option<Expr>) {
        let typed =
            value.as_ref().is_some_and(|value| value.gives_type(&self.locals[var.id].ty, &self.locals));
        self.push(StmtKind::Declare { local: var.id, value, typed });
    }

    /// `a, b := call`, for any number of results.
    pub fn receive(&mut self, results: &[Var], call: Expr) {
        self.push(match results {
            [] => StmtKind::Expr(call),
            [only] => StmtKind::Declare { local: only.id, value: Some(call), typed: true },
            _ => StmtKind::DeclareSeveral(results.iter().map(|result| Some(result.id)).collect(), vec![call]),
        });
    }

    pub fn assign(&mut self, target: Expr, value: Expr) {
        self.push(StmtKind::Assign(vec![target], vec![value]));
    }

    pub fn call(&mut self, call: Expr) {
        self.push(StmtKind::Expr(call));
    }

    pub fn defer(&mut self, call: Expr) {
        self.push(StmtKind::Defer(call));
    }

    /// Opens the block with `defer begin.end()`, so that `begin` runs first and `end` last.
    pub fn bracket(&mut self, begin: Expr, end: &str) {
        self.stmts.insert(0, StmtKind::Defer(begin.method(Name::new(end), [])).into());
    }

    pub fn ret(&mut self, values: impl Into<Vec<Expr>>) {
        self.push(StmtKind::Return(values.into()));
    }

    /// `if condition { ... }`
    pub fn when<R>(&mut self, condition: Expr, build: impl FnOnce(&mut Self) -> R) -> R {
        let (then, result) = self.block(build);
        self.push(if_then(condition, then));
        result
    }

    /// `build` writes its statements and gives its signature. Its names are free again afterwards.
    pub fn closure(&mut self, build: impl FnOnce(&mut Self) -> Signature) -> Expr {
        let scope = self.scope.clone();
        let (stmts, signature) = self.block(build);
        self.scope = scope;
        Expr::closure(signature, stmts)
    }

    /// `func(params) result { return value }`
    pub fn lambda<const N: usize>(
        &mut self,
        params: [(&str, Type); N],
        result: Type,
        value: impl FnOnce([Var; N], &mut Self) -> Expr,
    ) -> Expr {
        self.closure(|body| {
            let params = params.map(|(wish, ty)| body.local(wish, ty));
            let value = value(params, body);
            body.ret([value]);
            signature(&params, [result])
        })
    }

    fn block<R>(&mut self, build: impl FnOnce(&mut Self) -> R) -> (Vec<Stmt>, R) {
        let outer = std::mem::take(&mut self.stmts);
        let result = build(self);
        (std::mem::replace(&mut self.stmts, outer), result)
    }

    pub fn into_func(self, receiver: Option<Var>, name: Name, signature: Signature) -> Func {
        let receiver = receiver.map(|receiver| receiver.id);
        Func { receiver, signature, body: self.stmts, locals: self.locals, ..Func::new(name) }
    }
}

/// With unnamed results.
pub fn signature(params: &[Var], results: impl IntoIterator<Item = Type>) -> Signature {
    Signature::new(params.iter().map(|param| param.id).collect(), results)
}
