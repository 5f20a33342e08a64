//! Where Go would evaluate operands in another order than gcc, and that could show.
//!
//! C leaves the order of most operands open, and gcc and Go choose differently. Temporaries force gcc's
//! order, but only where one operand may write what another touches.

use index_vec::{IndexVec, index_vec};

use super::Context;
use crate::analysis::effects::{Effects, Places};
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, Node, Role, SymbolId};

/// An expression's effects, and how its Go comes by them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Evaluation {
    effects: Effects,
    /// The reads outside any call. Go does those after the statement's calls.
    bare_reads: Places,
    /// Its Go expression holds a call that must run exactly once.
    pub calls: bool,
    /// Lowering it may add statements.
    pub statements: bool,
}

impl Evaluation {
    pub fn merge(&mut self, other: Evaluation) {
        self.effects |= other.effects;
        self.bare_reads |= other.bare_reads;
        self.calls |= other.calls;
        self.statements |= other.statements;
    }

    pub fn is_pure(self) -> bool {
        self.writes_nothing() && !self.calls
    }

    pub fn writes_nothing(self) -> bool {
        self.effects.writes.is_empty()
    }

    pub fn conflicts_with(self, other: Evaluation) -> bool {
        let (own, other) = (self.effects, other.effects);
        own.writes.meet_by_type(other.reads)
            || own.writes.meet_by_type(other.writes)
            || other.writes.meet_by_type(own.reads)
    }

    /// Whether Go, given `self` and then `later` in one expression, would see another order.
    pub fn is_overtaken_by(self, later: Evaluation) -> bool {
        later.statements && self.conflicts_with(later) || later.effects.writes.meet_by_type(self.bare_reads)
    }

    /// Whether Go would see another order than `self` first, given it after `earlier`.
    pub fn must_precede(self, mut earlier: Evaluation) -> bool {
        if !earlier.calls && !earlier.statements {
            earlier.effects.reads = Places::default();
        }
        self.conflicts_with(earlier)
    }

    pub fn reads_memory(self) -> bool {
        self.effects.reads.has_memory()
    }
}

impl Context<'_> {
    /// Of each expression, with its operands.
    pub(super) fn evaluations(&self, function: SymbolId, body: &Body) -> IndexVec<ExprId, Evaluation> {
        let mut all = index_vec![Evaluation::default(); body.exprs.len()];
        // What computing an lvalue's address does, without reading it.
        let mut addresses = all.clone();
        body.walk(&mut |node| {
            let Node::Expr(expr) = node else { return };
            let (kind, mut total) = (body.kind(expr), Evaluation::default());
            let place = body.located_operand(self.go.types, expr);
            kind.for_each_operand(|operand| {
                total.merge(if Some(operand) == place { addresses[operand] } else { all[operand] })
            });
            match kind {
                ExprKind::Statements(stmts, _) => body.walk_list(stmts, &mut |inner| {
                    if let Node::Stmt(stmt) = inner {
                        stmt.kind.for_each_expr(|part| total.merge(all[part]));
                    }
                }),
                ExprKind::Call(..) => total.bare_reads = Places::default(),
                _ => {}
            }
            addresses[expr] = total;
            total.merge(self.evaluation_of_node(function, body, expr));
            if !matches!(
                kind,
                ExprKind::Local(_)
                    | ExprKind::Symbol(_)
                    | ExprKind::Member(..)
                    | ExprKind::Index(..)
                    | ExprKind::Deref(_)
            ) {
                addresses[expr] = total;
            }
            all[expr] = total;
        });
        all
    }

    fn evaluation_of_node(&self, function: SymbolId, body: &Body, expr: ExprId) -> Evaluation {
        let (program, effects) = (self.go.program, self.effects.of_node(function, body, expr));
        let plain = Evaluation { effects, ..Evaluation::default() };
        match body.kind(expr) {
            ExprKind::Call(..) => {
                let checks_failure =
                    self.go.pointers.forwarded_call(function, expr).is_some_and(|call| call.handles_failure);
                let is_adapted =
                    program.callee(body, expr).and_then(|id| program.mapping(id)).is_some_and(|mapping| {
                        matches!(mapping.role, Some(Role::SetJump | Role::Copy | Role::Fill))
                            || mapping.params.iter().any(|param| param.into.is_some())
                    });
                Evaluation { calls: true, statements: checks_failure || is_adapted, ..plain }
            }
            ExprKind::Intrinsic(intrinsic, _) => {
                Evaluation { calls: *intrinsic != Intrinsic::MakeComplex, ..plain }
            }
            ExprKind::Assign(..)
            | ExprKind::Update { .. }
            | ExprKind::Conditional(..)
            | ExprKind::Comma(..)
            | ExprKind::Statements(..)
            | ExprKind::CompoundLiteral(..) => Evaluation { statements: true, ..plain },
            _ => Evaluation { bare_reads: effects.reads, ..plain },
        }
    }
}
