//! The `cleanup` attribute: calls on every way out of a variable's scope.
//!
//! The variables form a tree, each pointing to the one that was active before it. A jump calls the
//! functions from the active variable up to the one that is active at its target.

use super::frame::statement;
use super::{Parsed, Parser};
use crate::ir::{ExprId, ExprKind, LabelId, LocalId, Stmt, StmtKind, SymbolId};
use crate::source::Loc;

/// The innermost variable with a cleanup at some point of a function.
pub(super) type Active = Option<usize>;

#[derive(Default)]
pub(super) struct Cleanups {
    variables: Vec<Variable>,
    pub active: Active,
    gotos: Vec<Goto>,
}

#[derive(Clone, Copy)]
struct Variable {
    local: LocalId,
    function: SymbolId,
    outer: Active,
}

/// It gets all active calls, and loses those that it does not need once its label is known.
struct Goto {
    calls: ExprId,
    from: Active,
    label: LabelId,
}

impl Cleanups {
    pub fn push(&mut self, local: LocalId, function: SymbolId) {
        let outer = self.active.replace(self.variables.len());
        self.variables.push(Variable { local, function, outer });
    }

    pub fn forget_from(&mut self, first_expr: usize) {
        while self.gotos.pop_if(|goto| goto.calls.index() >= first_expr).is_some() {}
    }

    /// The variables that go out of scope on the way, innermost first.
    fn left(&self, mut from: Active, mut to: Active) -> Vec<Variable> {
        let mut left = Vec::new();
        while let Some(index) = from.filter(|_| from != to) {
            match to {
                Some(entered) if entered > index => to = self.variables[entered].outer,
                _ => {
                    left.push(self.variables[index]);
                    from = self.variables[index].outer;
                }
            }
        }
        left
    }
}

impl Parser<'_> {
    pub(super) fn run_cleanups(&mut self, target: Active, loc: Loc, out: &mut Vec<Stmt>) -> Parsed<()> {
        for Variable { local, function, .. } in self.frame.cleanups.left(self.frame.cleanups.active, target) {
            let variable = self.node(ExprKind::Local(local), self.frame.body.locals[local].ty, loc);
            let (callee, pointer) = (self.symbol(function, loc), self.address(variable));
            let call = self.call(callee, vec![pointer], loc)?;
            out.push(statement(StmtKind::Expr(call), loc));
        }
        Ok(())
    }

    /// Ends the variables that were declared since `outer` was active.
    pub(super) fn end_cleanups(&mut self, outer: Active, loc: Loc, out: &mut Vec<Stmt>) -> Parsed<()> {
        if self.frame.cleanups.active == outer {
            return Ok(());
        }
        let last = out.last().map(|stmt| &stmt.kind);
        if !matches!(
            last,
            Some(StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue)
        ) {
            self.run_cleanups(outer, loc, out)?;
        }
        self.frame.cleanups.active = outer;
        Ok(())
    }

    pub(super) fn run_cleanups_for_goto(
        &mut self,
        label: LabelId,
        loc: Loc,
        out: &mut Vec<Stmt>,
    ) -> Parsed<()> {
        let from = self.frame.cleanups.active;
        if from.is_some() {
            let mut calls = Vec::new();
            self.run_cleanups(None, loc, &mut calls)?;
            let calls = self.node(ExprKind::Statements(calls.into(), None), crate::ctypes::TypeId::VOID, loc);
            self.frame.cleanups.gotos.push(Goto { calls, from, label });
            out.push(statement(StmtKind::Expr(calls), loc));
        }
        Ok(())
    }

    pub(super) fn trim_goto_cleanups(&mut self) {
        let frame = &mut self.frame;
        for goto in &frame.cleanups.gotos {
            let needed = frame.cleanups.left(goto.from, frame.jumps.active_at(goto.label)).len();
            if let ExprKind::Statements(calls, _) = &mut frame.body.exprs[goto.calls].kind {
                *calls = calls[..needed].into();
            }
        }
    }
}
