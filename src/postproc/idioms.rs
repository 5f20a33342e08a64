//! Shorter spellings of what lowering leaves around its temporaries.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `var x T; x = a` | `x := a` | `a` does not mention `x` |
//! | `x := a; return x` | `return a` | `a` has a type, and no address of `x` is taken |
//! | `s := a; s += b` | `s := a + b` | `s` is a string, `b` does not mention it, and their order cannot show |
//! | `var a [4]T; clear(a[:4])` | `var a [4]T` | No `goto` can run the two again |
//! | `var x T; if c { x = a } else { x = b }` | `x := b; if c { x = a }` | `b` is a literal or a local |
//!
//! In the last, no address of those locals may be taken, and nothing that the store to `x` passes may
//! mention it. A function with a closure stays as it is, since `longjmp` could show a store that came early.

use super::facts::{is_effect, mentions, take};
use crate::go::*;
use crate::libc;

pub fn shorten(func: &mut Func, has_closure: bool) {
    if has_closure {
        return;
    }
    let mut body = std::mem::take(&mut func.body);
    Shortener { has_labels: super::lists::is_entered(&body), func }.list(&mut body);
    func.body = body;
}

struct Shortener<'a> {
    func: &'a Func,
    has_labels: bool,
}

impl Shortener<'_> {
    fn list(&self, list: &mut Vec<Stmt>) {
        for mut stmt in std::mem::take(list) {
            stmt.for_each_scope_mut(|inner| self.list(inner));
            if let Some(before) = list.last_mut() {
                self.start_with_default(before, &mut stmt);
                self.start_with_value(before, &mut stmt);
                self.join_text(before, &mut stmt);
                self.drop_clearing(before, &mut stmt);
                self.return_at_once(before, &mut stmt);
            }
            list.extend((stmt.kind != StmtKind::Empty || stmt.notes.is_some()).then_some(stmt));
        }
    }

    fn join_text(&self, before: &mut Stmt, stmt: &mut Stmt) {
        let Stmt { kind: StmtKind::Update(BinaryOp::Add, Expr::Local(text), more), notes: None } = stmt
        else {
            return;
        };
        let start = match &mut before.kind {
            StmtKind::Declare { local, value: Some(value), .. } if local == text => value,
            StmtKind::Assign(targets, values) if targets[..] == [Expr::Local(*text)] => &mut values[0],
            _ => return,
        };
        // Copying a text changes nothing.
        let writes = |expr: &Expr| {
            expr.any(&mut |part| {
                is_effect(part) && !matches!(part, Expr::Call(callee, _) if **callee == libc!("GoString"))
            })
        };
        let Local { ty, addressed, .. } = &self.func.locals[*text];
        if *ty == Type::string() && !addressed && !mentions(more, *text) && !writes(start) && !writes(more) {
            *start = take(start).binary(BinaryOp::Add, take(more));
            stmt.kind = StmtKind::Empty;
        }
    }

    fn return_at_once(&self, before: &mut Stmt, stmt: &mut Stmt) {
        if let StmtKind::Declare { local, value: Some(value), typed: true } = &mut before.kind
            && let Stmt { kind: StmtKind::Return(values), notes: None } = stmt
            && values[..] == [Expr::Local(*local)]
            && !self.func.locals[*local].addressed
            && !self.has_labels
        {
            before.kind = StmtKind::Return(vec![take(value)]);
            stmt.kind = StmtKind::Empty;
        }
    }

    fn drop_clearing(&self, before: &Stmt, stmt: &mut Stmt) {
        if let StmtKind::Declare { local, value: None, .. } = before.kind
            && let StmtKind::Expr(Expr::Call(function, args)) = &stmt.kind
            && let [Expr::Slice(array, None, end)] = &args[..]
            && **function == crate::builtin!("clear")
            && **array == Expr::Local(local)
            && matches!(self.func.locals[local].ty, Type::Array(..))
            && !end.as_ref().is_some_and(|end| end.has_call())
            && !self.has_labels
        {
            stmt.kind = StmtKind::Empty;
        }
    }

    fn gives_type(&self, value: &Expr, local: LocalId) -> bool {
        value.gives_type(&self.func.locals[local].ty, &self.func.locals)
    }

    /// `var x T; x = a` becomes `x := a`, which `sink` leaves if C takes the address of `x`.
    fn start_with_value(&self, before: &mut Stmt, stmt: &mut Stmt) {
        if let StmtKind::Declare { local, value: slot, typed } = &mut before.kind
            && slot.as_ref().is_none_or(|old| old.is_zero() && !self.func.locals[*local].addressed)
            && let Stmt { kind: StmtKind::Assign(targets, values), notes: None } = stmt
            && targets[..] == [Expr::Local(*local)]
            && !mentions(&values[0], *local)
        {
            *typed = self.gives_type(&values[0], *local);
            *slot = values.pop();
            stmt.kind = StmtKind::Empty;
        }
    }

    /// `var x T; if c { x = a } else { x = 0 }` becomes `x := 0; if c { x = a }`.
    fn start_with_default(&self, before: &mut Stmt, stmt: &mut Stmt) {
        let (StmtKind::Declare { local, value: slot @ None, typed }, StmtKind::If(branch)) =
            (&mut before.kind, &mut stmt.kind)
        else {
            return;
        };
        let [Stmt { kind: StmtKind::Assign(targets, values), notes: None }] = &mut branch.otherwise[..]
        else {
            return;
        };
        let is_stable = |expr: &Expr| match expr {
            Expr::Local(other) => other != local && !self.func.locals[*other].addressed,
            Expr::Unary(UnaryOp::Negate, operand) => matches!(**operand, Expr::Literal(_)),
            other => matches!(other, Expr::Literal(_)),
        };
        let sets_it = matches!(&branch.then[..], [Stmt { kind: StmtKind::Assign(targets, values), .. }]
            if targets[..] == [Expr::Local(*local)] && !mentions(&values[0], *local));
        if sets_it
            && targets[..] == [Expr::Local(*local)]
            && is_stable(&values[0])
            && !self.func.locals[*local].addressed
            && !mentions(&branch.condition, *local)
        {
            *typed = matches!(values[0], Expr::Local(_)) && self.gives_type(&values[0], *local);
            *slot = values.pop();
            branch.otherwise.clear();
        }
    }
}
