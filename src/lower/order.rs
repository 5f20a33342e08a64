//! Where Go would evaluate operands in another order than gcc, and that could show.
//!
//! C leaves the order of most operands open, and gcc and Go choose differently. Temporaries force gcc's
//! order, but only where one operand may write what another touches.

use index_vec::{IndexVec, index_vec};

use super::{Context, Lowering};
use crate::analysis::effects::{Effects, Places};
use crate::go::{BinaryOp, Expr};
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, Node, Role, SymbolId};

/// An expression's effects, and how its Go comes by them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Evaluation {
    pub effects: Effects,
    /// The reads outside any call. Go does those after the statement's calls.
    bare_reads: Places,
    /// Its Go expression holds a call that must run exactly once.
    pub calls: bool,
    /// Lowering it may add statements.
    pub statements: bool,
    /// Lowering it may add temporaries, which run before the operands to its left.
    pub spills: bool,
    /// It holds C statements, as the body of a function that was inlined.
    pub has_block: bool,
}

impl Evaluation {
    pub fn merge(&mut self, other: Evaluation) {
        self.effects |= other.effects;
        self.bare_reads |= other.bare_reads;
        self.calls |= other.calls;
        self.statements |= other.statements;
        self.spills |= other.spills;
        self.has_block |= other.has_block;
    }

    /// Outside calls and blocks, operands that meet are undefined (C11 6.5p2), so types may tell those apart.
    fn paired_with(self, other: Evaluation) -> [Evaluation; 2] {
        let may_meet = self.calls || self.has_block || other.calls || other.has_block;
        [self, other].map(|side| match may_meet {
            true => side,
            false => {
                Evaluation { effects: side.effects.by_type(), bare_reads: side.bare_reads.by_type(), ..side }
            }
        })
    }

    pub fn is_pure(self) -> bool {
        self.writes_nothing() && !self.calls
    }

    pub fn writes_nothing(self) -> bool {
        self.effects.writes.is_empty()
    }

    pub fn conflicts_with(self, other: Evaluation) -> bool {
        let [own, other] = self.paired_with(other);
        own.effects.conflicts_with(other.effects)
    }

    /// Whether Go, given `self` and then `later` in one expression, would see another order.
    pub fn is_overtaken_by(self, later: Evaluation) -> bool {
        let [own, later] = self.paired_with(later);
        (later.statements || later.spills) && own.conflicts_with(later)
            || later.effects.writes.meet(own.bare_reads)
    }

    /// Whether Go would see another order than `self` first, given it after `earlier`.
    pub fn must_precede(self, mut earlier: Evaluation) -> bool {
        if !earlier.calls && !earlier.statements {
            earlier.effects.reads = Places::default();
        }
        self.conflicts_with(earlier)
    }

    /// Whether finding a target with these effects would overtake its `value`, which gcc evaluates first.
    pub fn overtakes_value(self, value: Evaluation) -> bool {
        (self.calls || self.statements && (value.calls || value.has_block)) && self.conflicts_with(value)
    }

    /// Whether it may write what `other` reads.
    pub fn changes(self, other: Evaluation) -> bool {
        self.calls && self.effects.writes.meet(other.effects.reads)
    }

    pub fn reads_memory(self) -> bool {
        self.effects.reads.has_memory()
    }
}

impl Lowering<'_> {
    /// Go reads variables after a statement's calls, but not those inside another call, a slicing, `&&` or `||`.
    /// The lowering adds such calls where the C has none.
    pub(super) fn reads_in_turn(&self, expr: &Expr) -> bool {
        expr.any(&mut |part| match part {
            // `word.Ref()` only converts.
            Expr::Call(callee, _) => !matches!(&**callee, Expr::Select(word, method)
                if *method == crate::name!("Ref") && matches!(**word, Expr::Local(local) if !self.locals[local].addressed)),
            _ => matches!(part, Expr::Slice(..) | Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, ..)),
        })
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
            let mut arguments = Evaluation::default();
            kind.for_each_operand(|operand| {
                let own = if Some(operand) == place { addresses[operand] } else { all[operand] };
                total.spills |= match *kind {
                    ExprKind::Logical(..) => false,
                    ExprKind::Call(callee, _) if operand == callee => false,
                    ExprKind::Call(..) | ExprKind::Intrinsic(..) => {
                        let goes_first = own.must_precede(arguments) || own.changes(arguments);
                        arguments.merge(own);
                        goes_first || total.is_overtaken_by(own)
                    }
                    _ => total.is_overtaken_by(own),
                };
                total.merge(own);
            });
            match kind {
                ExprKind::Statements(stmts, _) => body.walk_list(stmts, &mut |inner| {
                    if let Node::Stmt(stmt) = inner {
                        stmt.kind.for_each_expr(|part| total.merge(all[part]));
                    }
                }),
                ExprKind::Call(..) if !self.may_become_operator(body, expr) => {
                    total.bare_reads = Places::default()
                }
                _ => {}
            }
            // A member that is a pair takes its two parts from temporaries.
            total.spills |= total.calls && matches!(kind, ExprKind::Aggregate(_));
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

    fn may_become_operator(&self, body: &Body, call: ExprId) -> bool {
        self.go.program.role_of_call(body, call).is_some_and(Role::may_become_operator)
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
                let bare_reads =
                    if self.may_become_operator(body, expr) { effects.reads } else { Places::default() };
                let spills = program.callee(body, expr).is_some_and(|id| self.signatures.has(id));
                Evaluation {
                    bare_reads,
                    calls: true,
                    statements: checks_failure || is_adapted,
                    spills,
                    ..plain
                }
            }
            ExprKind::Intrinsic(intrinsic, _) => {
                Evaluation { calls: *intrinsic != Intrinsic::MakeComplex, ..plain }
            }
            // Its value may be read back from the target.
            &ExprKind::Assign(target, _) | &ExprKind::Update { target, .. } => {
                let bare_reads = self.effects.of_access(function, body, target).unwrap_or_default().reads;
                Evaluation { statements: true, bare_reads, ..plain }
            }
            ExprKind::Statements(..) => Evaluation { statements: true, has_block: true, ..plain },
            ExprKind::Conditional(..) | ExprKind::Comma(..) | ExprKind::CompoundLiteral(..) => {
                Evaluation { statements: true, ..plain }
            }
            _ => Evaluation { bare_reads: effects.reads, ..plain },
        }
    }
}
