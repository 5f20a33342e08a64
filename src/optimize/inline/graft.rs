//! Puts a function's statements into another function.
//!
//! ```text
//! func f(n int) int { if n < 0 { return 0 }; return n }      var r int
//!                                                            { n := x + 1; if n < 0 { r = 0; goto done }; r = n }
//! f(x + 1)                                                   done:
//! ```
//!
//! A parameter that the function leaves alone needs no copy of an argument that the function cannot change. So
//! `*p = 1` becomes `x = 1` for the argument `&x`, and Go can keep `x` in a register.

use std::mem::take;

use index_vec::IndexVec;

use super::adapt::Adapter;
use crate::go::*;
use crate::name;
use crate::optimize::facts::{Callee, Constancy, Package, View, expr_weight};
use crate::postproc::lists::assign;
use crate::source::Line;

pub struct Graft {
    /// They declare the results and evaluate the arguments.
    pub prologue: Vec<Stmt>,
    pub body: Vec<Stmt>,
    /// Follows the body.
    pub end: LabelId,
    pub results: Vec<LocalId>,
    /// The caller's number for the callee's first local.
    pub first_local: usize,
}

/// `source` is the callee, perhaps without some branches. The arguments' effects keep their order if each is
/// evaluated whole in turn.
pub fn graft(
    package: &Package,
    caller: &mut Func,
    callee: &Callee,
    source: Func,
    arguments: Vec<Expr>,
) -> Option<Graft> {
    let (first_local, first_label) = (caller.locals.len(), caller.labels.len());
    let usage = package.view(&source.locals).usage(&source.body);
    let mut adopt = |local: Local| {
        let ty = callee.instance(&local.ty);
        let zero = if callee.type_arguments.is_empty() {
            local.zero
        } else {
            Local::new(local.name, ty.clone()).zero
        };
        caller.locals.push(Local { ty, zero, ..local })
    };
    let Func { body: mut stmts, locals, labels, signature, receiver, .. } = source;
    let mut bindings: IndexVec<LocalId, Expr> = IndexVec::new();
    for (id, local) in locals.into_iter_enumerated() {
        bindings
            .push(Expr::Local(adopt(Local { addressed: local.addressed || usage[id].is_exposed, ..local })));
    }
    let Results::Unnamed(results) = signature.results else { return None };
    let result = |FuncResult { ty, zero }| adopt(Local { name: name!("result"), ty, zero, addressed: false });
    let results = Vec::from_iter(results.into_iter().map(result));
    caller.labels.extend(labels);
    let end = caller.labels.push(name!("done"));

    let view = package.view(&caller.locals);
    let declare = |local, value| Stmt::from(StmtKind::Declare { local, value, typed: false });
    let mut prologue = Vec::from_iter(results.iter().map(|&local| declare(local, None)));
    let params = Vec::from_iter(receiver.into_iter().chain(signature.params));
    if params.len() == arguments.len() {
        for (param, argument) in params.into_iter().zip(arguments) {
            let local = param + first_local;
            match usage[param].is_steady()
                && !view.locals[local].addressed
                && is_unchangeable(view, &argument)
            {
                true => bindings[param] = view.typed_as(argument, &view.locals[local].ty),
                false => prologue.push(declare(local, Some(argument))),
            }
        }
    } else if receiver.is_none() {
        prologue.extend(params.iter().map(|&param| declare(param + first_local, None)));
        prologue.push(StmtKind::Assign(bindings_of(&params, &bindings), arguments).into());
    } else {
        return None;
    }

    let adapter = Adapter { view, bindings: &bindings, type_arguments: &callee.type_arguments };
    let mover = Mover { adapter, first_local, first_label, results: &results, end };
    mover.list(&mut stmts)?;
    Some(Graft { prologue, body: stmts, end, results, first_local })
}

fn bindings_of(params: &[LocalId], bindings: &IndexVec<LocalId, Expr>) -> Vec<Expr> {
    params.iter().map(|&param| bindings[param].clone()).collect()
}

/// Whether it costs nothing, and has one value for as long as the callee runs.
fn is_unchangeable(view: View, argument: &Expr) -> bool {
    let is_path = |expr: &Expr| {
        !expr.any(&mut |part| !matches!(part, Expr::Local(_) | Expr::Name(_) | Expr::Select(..)))
    };
    let is_free = match argument {
        Expr::Unary(UnaryOp::Address, place) => is_path(place),
        _ => expr_weight(argument) == 0 && !argument.has_call(),
    };
    is_free
        && !view.allocates(argument)
        && !view.loads(argument)
        && view.constancy(argument) == Constancy::Variable
}

struct Mover<'a> {
    adapter: Adapter<'a>,
    first_local: usize,
    first_label: usize,
    results: &'a [LocalId],
    end: LabelId,
}

impl Mover<'_> {
    fn list(&self, list: &mut Vec<Stmt>) -> Option<()> {
        for mut stmt in take(list) {
            let mut has_constant = Some(false);
            stmt.for_each_expr_mut(&mut |expr| {
                has_constant = has_constant.and_then(|earlier| Some(self.adapter.adapt(expr)? || earlier))
            });
            if has_constant? && matches!(stmt.kind, StmtKind::Update(..) | StmtKind::Switch(_)) {
                return None;
            }
            let mut inner = Some(());
            stmt.for_each_list_mut(|list| inner = inner.and_then(|()| self.list(list)));
            inner?;
            // The comments stay with the function.
            stmt.notes = stmt.notes.take().and_then(|mut notes| {
                notes.above.retain(|line| matches!(line, Line::Origin(..)));
                notes.trailing = None;
                (!notes.above.is_empty()).then_some(notes)
            });
            let is_return = matches!(stmt.kind, StmtKind::Return(_));
            self.renumber(&mut stmt.kind);
            list.push(stmt);
            list.extend(is_return.then(|| StmtKind::Goto(self.end).into()));
        }
        Some(())
    }

    fn renumber(&self, kind: &mut StmtKind) {
        match kind {
            StmtKind::Declare { local, value, .. } => {
                *local += self.first_local;
                // The variable moves to the caller's start, so that a loop does not allocate it in each round.
                let Local { addressed, zero, .. } = &self.adapter.view.locals[*local];
                if *addressed {
                    *kind = assign(Expr::Local(*local), value.take().unwrap_or_else(|| zero.clone()));
                }
            }
            StmtKind::Return(values) if values.is_empty() => *kind = StmtKind::Empty,
            StmtKind::Return(values) => {
                *kind =
                    StmtKind::Assign(self.results.iter().copied().map(Expr::Local).collect(), take(values))
            }
            StmtKind::Label(label)
            | StmtKind::Goto(label)
            | StmtKind::Break(Some(label))
            | StmtKind::Continue(Some(label)) => *label += self.first_label,
            StmtKind::For(repeat) => {
                repeat.label += self.first_label;
                if let Some(Range { key, value, .. }) = &mut repeat.range {
                    key.iter_mut().chain(value).for_each(|local| *local += self.first_local);
                }
            }
            StmtKind::Switch(switch) => {
                switch.label += self.first_label;
                switch.clauses.iter_mut().for_each(|clause| clause.notes = None);
            }
            _ => {}
        }
    }
}
