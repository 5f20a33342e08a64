//! Moves the statements that set up a loop or an `if` into its header, and finds `range` loops.
//!
//! | Before | After | If |
//! |---|---|---|
//! | `x := f(); if x > 0 {` | `if x := f(); x > 0 {` | Nothing after the statement needs `x` |
//! | `i := 1; j := n; for ; …` | `for i, j := 1, n; …` | Likewise, and no value needs an earlier one |
//! | `for i := 0; i < n; i++ {` | `for i := range n {` | The body changes neither the integer `i` nor `n` |
//! | `for i := range len(s) {` | `for i := range s {` | `s` is no string |
//!
//! Each of those locals must have no address taken, and no closure may capture it.

use super::facts::{self, is_call_of, mentions};
use super::lists::{has_notes_above, targets};
use super::loops::{LONGEST_TUPLE, are_independent, tuple};
use super::numbering::{Access, ListKind, Numbering, Position, steps};
use crate::go::*;
use crate::name;

/// The most nodes that the two halves of `if x := f(); test {` have, so that it fits a line.
const LARGEST_IF_HEADER: usize = 16;

type Positions = std::ops::Range<Position>;

pub fn fold(func: &mut Func, has_closure: bool) {
    let numbering = Numbering::new(func);
    let mut body = std::mem::take(&mut func.body);
    let folder = Folder { func, has_closure, numbering: &numbering };
    numbering.rebuild(&mut body, &mut |list, stmts| {
        let mut out = Vec::with_capacity(stmts.len());
        for (position, mut stmt) in stmts {
            let inside = position..numbering.places[position].end;
            if let StmtKind::If(branch) = &mut stmt.kind {
                super::chains::fold_else(branch);
            }
            match stmt.kind {
                _ if has_notes_above(&stmt) => {}
                StmtKind::If(_) => folder.branch(&mut stmt, inside, &mut out),
                StmtKind::For(ref repeat) if repeat.range.is_none() => {
                    let ends_block = list.kind == ListKind::Block && inside.end == list.positions.end;
                    // `sink` may have put declarations between a counter and its loop.
                    let is_bare = |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Declare { value: None, .. });
                    let mut bare = out.split_off(out.len() - out.iter().rev().take_while(is_bare).count());
                    folder.repeat(&mut stmt, inside, ends_block && bare.is_empty(), &mut out);
                    out.append(&mut bare);
                }
                _ => {}
            }
            out.push(stmt);
        }
        out
    });
    func.body = body;
}

struct Folder<'a> {
    func: &'a Func,
    has_closure: bool,
    numbering: &'a Numbering,
}

impl Folder<'_> {
    /// Whether only this function's own statements can read or write the local.
    fn is_plain(&self, local: LocalId) -> bool {
        !self.func.locals[local].addressed && !self.numbering.locals[local].captured
    }

    /// The local and value of a declaration that nothing from `end` on needs.
    fn confined<'s>(&self, stmt: &'s Stmt, end: Position) -> Option<(LocalId, &'s Expr)> {
        let StmtKind::Declare { local, value: Some(value), .. } = &stmt.kind else {
            return None;
        };
        (self.is_plain(*local) && self.numbering.locals[*local].extent().1 < end).then_some((*local, value))
    }

    fn branch(&self, stmt: &mut Stmt, inside: Positions, before: &mut Vec<Stmt>) {
        let StmtKind::If(branch) = &mut stmt.kind else {
            return;
        };
        let belongs = |init: &mut Stmt| {
            matches!(init.kind, StmtKind::Declare { typed: true, .. })
                && self.confined(init, inside.end).is_some_and(|(local, value)| {
                    are_small([value, &branch.condition]) && mentions(&branch.condition, local)
                })
        };
        if let Some(mut init) = before.pop_if(belongs) {
            stmt.notes = join_notes(init.notes.take(), stmt.notes.take());
            branch.init = Some(init);
        }
    }

    fn repeat(&self, stmt: &mut Stmt, inside: Positions, ends_block: bool, before: &mut Vec<Stmt>) {
        let longest = before.len().min(LONGEST_TUPLE);
        let fits =
            |&start: &usize| self.can_start(&before[start..], stmt, inside.end, ends_block && start == 0);
        let Some(start) = (before.len() - longest..before.len()).find(fits) else {
            return;
        };
        let StmtKind::For(repeat) = &mut stmt.kind else {
            return;
        };
        repeat.init = before.split_off(start);
        if !targets(&repeat.init[0]).is_empty() {
            repeat.init = vec![tuple(std::mem::take(&mut repeat.init))];
        }
        for init in repeat.init.iter_mut().rev() {
            stmt.notes = join_notes(init.notes.take(), stmt.notes.take());
            if let StmtKind::Declare { local, value: Some(value), typed: typed @ false } = &mut init.kind {
                *value = self.typed_as(*local, facts::take(value));
                *typed = true;
            }
        }
        repeat.range = self.range(repeat, inside);
        if repeat.range.is_some() {
            (repeat.init, repeat.condition, repeat.post) = (Vec::new(), None, Vec::new());
        }
    }

    /// A loop takes what it steps. It takes other declarations too if that saves a block.
    fn can_start(&self, init: &[Stmt], repeat: &Stmt, end: Position, saves_block: bool) -> bool {
        let declares = |stmt: &Stmt| {
            self.confined(stmt, end)
                .is_some_and(|(local, _)| saves_block || steps(repeat, &Expr::Local(local)))
        };
        let assigns = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Assign(targets, _) if targets.iter().any(|target| steps(repeat, target)));
        (init.iter().all(declares) || init.iter().all(assigns))
            && !init[1..].iter().any(has_notes_above)
            && (init.len() == 1 || are_independent(init, self.func, self.has_closure))
    }

    fn typed_as(&self, local: LocalId, value: Expr) -> Expr {
        let ty = &self.func.locals[local].ty;
        if value.gives_type(ty, &self.func.locals) {
            value
        } else {
            Expr::Convert(ty.clone(), Box::new(value))
        }
    }

    fn range(&self, repeat: &For, inside: Positions) -> Option<Range> {
        let ([init], Some(Expr::Binary(BinaryOp::Lt, tested, limit)), [post]) =
            (&repeat.init[..], &repeat.condition, &repeat.post[..])
        else {
            return None;
        };
        let (counter, start) = self.confined(init, inside.end)?;
        let start = if let Expr::Convert(_, constant) = start { constant } else { start };
        let counts_up = matches!(&post.kind, StmtKind::Update(BinaryOp::Add, target, step) if *target == **tested && step.is_literal("1"));
        let is_range = **tested == Expr::Local(counter)
            && self.func.locals[counter].ty.is_integer()
            && start.is_literal("0")
            && counts_up
            && self.writes(counter, inside.clone()) == 1
            && self.is_invariant(limit, &inside, repeat.limit != Limit::Unknown);
        is_range.then(|| {
            // The test and the step are two mentions.
            let in_body = self.numbering.locals[counter].within(inside).len() > 2;
            let limit = (**limit).clone();
            let any_type = !in_body && is_small_count(&limit);
            // A variable has the counter's type already, since the two are compared.
            let is_typed = matches!(repeat.limit, Limit::SteadyVariable | Limit::SteadyLength);
            let is_length = matches!(repeat.limit, Limit::ConstantLength | Limit::SteadyLength)
                && is_call_of(&limit, name!("len"));
            let subject = match limit {
                Expr::Call(_, mut elements) if is_length => elements.remove(0),
                _ if any_type || is_typed => limit,
                _ => self.typed_as(counter, limit),
            };
            Range { key: in_body.then_some(counter), value: None, subject }
        })
    }

    fn writes(&self, local: LocalId, inside: Positions) -> usize {
        self.numbering.locals[local]
            .within(inside)
            .iter()
            .filter(|mention| mention.access != Access::Read)
            .count()
    }

    fn is_invariant(&self, limit: &Expr, inside: &Positions, reads_steady_memory: bool) -> bool {
        let may_vary = &mut |part: &Expr| match part {
            Expr::Local(local) if reads_steady_memory => self.writes(*local, inside.clone()) > 0,
            Expr::Name(_) | Expr::Imported(..) | Expr::Select(..) | Expr::Index(..) | Expr::Unary(..)
                if reads_steady_memory =>
            {
                false
            }
            Expr::Local(local) => !self.is_plain(*local) || self.writes(*local, inside.clone()) > 0,
            Expr::Convert(ty, _) => !ty.is_number(),
            Expr::Call(..) => !is_call_of(part, name!("len")),
            Expr::Name(name) => *name != name!("len"),
            _ => !matches!(part, Expr::Literal(_) | Expr::Binary(..) | Expr::Unary(UnaryOp::Negate, _)),
        };
        !limit.any(may_vary)
    }
}

fn is_small_count(limit: &Expr) -> bool {
    matches!(limit, Expr::Literal(text) if text.parse::<i32>().is_ok())
}

fn are_small(exprs: [&Expr; 2]) -> bool {
    let mut nodes = 0;
    !exprs.iter().any(|expr| {
        expr.any(&mut |part| {
            nodes += 1;
            nodes > LARGEST_IF_HEADER || matches!(part, Expr::Closure(_) | Expr::Composite(..))
        })
    })
}
