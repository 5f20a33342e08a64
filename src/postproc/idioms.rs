//! Shorter spellings of what lowering leaves around its temporaries.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `var x T; x = a` | `x := a` | `a` does not mention `x` |
//! | `var x T; if c { x = a } else { x = b }` | `x := b; if c { x = a }` | `b` is a literal or a local |
//! | `old := n; n++; x = old` | `x = n; n++` | `old` has the type of `x` and no other use |
//!
//! In the last two, no address of those locals may be taken, and nothing that the store to `x` passes may
//! mention it. A function with a closure stays as it is, since `longjmp` could show a store that came early.

use super::facts::mentions;
use super::lists::{assign, take_kind};
use crate::go::*;

pub fn shorten(func: &mut Func) {
    let (mut has_closure, mut uses) = (false, index_vec::index_vec![0u32; func.locals.len()]);
    walk_stmts(&func.body, &mut |stmt| {
        stmt.for_each_expr(&mut |expr| {
            expr.walk(&mut |part| {
                has_closure |= matches!(part, Expr::Closure(_));
                if let Expr::Local(local) = part {
                    uses[*local] += 1;
                }
            })
        })
    });
    if has_closure {
        return;
    }
    let mut body = std::mem::take(&mut func.body);
    Shortener { func, uses: &uses.raw }.list(&mut body);
    func.body = body;
}

struct Shortener<'a> {
    func: &'a Func,
    uses: &'a [u32],
}

impl Shortener<'_> {
    fn list(&self, list: &mut [Stmt]) {
        for index in 0..list.len() {
            list[index].for_each_scope_mut(|inner| self.list(inner));
            if let [.., before, stmt] = &mut list[..=index] {
                self.start_with_default(before, stmt);
                self.start_with_value(before, stmt);
            }
            self.forward_copy(&mut list[..=index]);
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

    /// `old := n; n++; x := old` becomes `x := n; n++`.
    fn forward_copy(&self, list: &mut [Stmt]) {
        let [.., first, middle, last] = list else {
            return;
        };
        let StmtKind::Declare { local: temporary, value: Some(_), .. } = first.kind else {
            return;
        };
        let target = match &last.kind {
            StmtKind::Declare { local, value: Some(Expr::Local(source)), .. } if *source == temporary => {
                *local
            }
            StmtKind::Assign(targets, values)
                if let ([Expr::Local(local)], [Expr::Local(source)]) = (&targets[..], &values[..])
                    && *source == temporary =>
            {
                *local
            }
            _ => return,
        };
        let mut is_seen = !matches!(middle.kind, StmtKind::Assign(..) | StmtKind::Update(..));
        middle.for_each_expr(&mut |expr| is_seen |= mentions(expr, target));
        let (from, to) = (&self.func.locals[temporary], &self.func.locals[target]);
        if is_seen || self.uses[temporary.index()] != 1 || from.ty != to.ty || to.addressed || from.addressed
        {
            return;
        }
        let StmtKind::Declare { value: Some(value), typed, .. } = take_kind(first) else {
            return;
        };
        first.kind = match take_kind(last) {
            StmtKind::Declare { .. } => StmtKind::Declare { local: target, value: Some(value), typed },
            _ => assign(Expr::Local(target), value),
        };
    }
}
