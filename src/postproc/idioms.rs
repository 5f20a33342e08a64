//! Shorter spellings of what lowering leaves around its temporaries.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `var x T; x = a` | `x := a` | `a` does not mention `x` |
//! | `var x T; if c { x = a } else { x = b }` | `x := b; if c { x = a }` | `b` is a literal or a local |
//!
//! In the second, no address of those locals may be taken, and nothing that the store to `x` passes may
//! mention it. A function with a closure stays as it is, since `longjmp` could show a store that came early.

use super::facts::mentions;
use crate::go::*;

pub fn shorten(func: &mut Func, has_closure: bool) {
    if has_closure {
        return;
    }
    let mut body = std::mem::take(&mut func.body);
    Shortener { func }.list(&mut body);
    func.body = body;
}

struct Shortener<'a> {
    func: &'a Func,
}

impl Shortener<'_> {
    fn list(&self, list: &mut [Stmt]) {
        for index in 0..list.len() {
            list[index].for_each_scope_mut(|inner| self.list(inner));
            if let [.., before, stmt] = &mut list[..=index] {
                self.start_with_default(before, stmt);
                self.start_with_value(before, stmt);
            }
        }
    }

    fn gives_type(&self, value: &Expr, local: LocalId) -> bool {
        value.gives_type(&self.func.locals[local].ty, &self.func.locals)
    }

    /// `var x T; x = a` becomes `x := a`, which `sink` leaves if C takes the address of `x`.
    fn start_with_value(&self, before: &mut Stmt, stmt: &mut Stmt) {
        if let StmtKind::Declare { local, value: slot @ None, typed } = &mut before.kind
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
