//! Carries the facts through statements.
//!
//! No statement is visited twice. A loop starts with the facts that its body cannot change, and a
//! label with none.

use super::facts::{Fact, State};
use super::interval::Interval;
use super::paths::{MEMORY, Storage};
use super::walk::Walker;
use crate::ir::{BinaryOp, ExprId, ExprKind, Role, Stmt, StmtKind};

/// The storage that some code may write.
#[derive(Clone, Copy, Default)]
pub struct Writes {
    /// Signed integers that it only increases, and that it only decreases.
    raised: Storage,
    lowered: Storage,
    /// It has a `case` of a switch around it.
    has_case: bool,
}

impl Writes {
    fn add(&mut self, storage: Storage) {
        self.raised |= storage;
        self.lowered |= storage;
    }

    fn merge(&mut self, other: Writes) {
        self.raised |= other.raised;
        self.lowered |= other.lowered;
        self.has_case |= other.has_case;
    }
}

/// The states that jumps have left for the statements around them, innermost last.
#[derive(Default)]
pub struct Exits {
    breaks: Vec<State>,
    continues: Vec<State>,
    switches: Vec<(State, bool)>,
}

impl Walker<'_> {
    /// Notes what each loop writes, and which expressions hold calls.
    pub fn find_writes(&mut self, stmts: &[Stmt]) -> Writes {
        let mut all = Writes::default();
        for stmt in stmts {
            let [first, second] =
                stmt.kind.lists().map(|list| crate::stack::deeper(|| self.find_writes(list)));
            let mut own = second;
            stmt.kind.for_each_expr(|expr| self.find_writes_in(expr, &mut own));
            match stmt.kind {
                StmtKind::Declare(local, _) => own.add(self.paths.local_write(local)),
                // A jump into a loop brings none of the facts from before it.
                StmtKind::Label(_) => own.add(Storage::MAX),
                StmtKind::Case(..) | StmtKind::Default => own.has_case = true,
                StmtKind::For { .. } => _ = self.loops.insert(stmt, own),
                _ => {}
            }
            own.merge(Writes {
                has_case: first.has_case && !matches!(stmt.kind, StmtKind::Switch(..)),
                ..first
            });
            if let StmtKind::DoWhile(_, condition) = stmt.kind {
                let repeats = self.literal(condition).constant() != Some(0);
                self.loops.insert(stmt, if repeats { own } else { Writes::default() });
            }
            all.merge(own);
        }
        all
    }

    fn find_writes_in(&mut self, expr: ExprId, writes: &mut Writes) {
        let (body, mut calls) = (self.body, false);
        body.kind(expr).for_each_operand(|operand| {
            crate::stack::deeper(|| self.find_writes_in(operand, writes));
            calls |= self.calls[operand];
        });
        match *body.kind(expr) {
            ExprKind::Update { op: op @ (BinaryOp::Add | BinaryOp::Sub), target, value, .. }
                if self.never_wraps(target, value) && self.literal(value).min >= 0 =>
            {
                let direction = if op == BinaryOp::Add { &mut writes.raised } else { &mut writes.lowered };
                *direction |= self.paths.written_by(target);
            }
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                writes.add(self.paths.written_by(target))
            }
            ExprKind::CompoundLiteral(local, _) => writes.add(self.paths.local_write(local)),
            ExprKind::Call(callee, _) if self.role(callee) == Some(Role::SetJump) => {
                writes.add(Storage::MAX);
                calls = true;
            }
            ExprKind::Call(callee, _) if self.is_pure(callee) => {}
            ExprKind::Call(..) | ExprKind::Intrinsic(..) => {
                writes.add(MEMORY);
                calls = true;
            }
            ExprKind::Statements(ref stmts, _) => {
                writes.merge(self.find_writes(stmts));
                calls = true;
            }
            _ => {}
        }
        self.calls[expr] = calls;
    }

    /// Whether an update of a variable is done in its own signed type, where overflow is undefined.
    fn never_wraps(&self, target: ExprId, value: ExprId) -> bool {
        let range = |expr: ExprId| self.types.int_range(self.body.exprs[expr].ty);
        matches!(*self.body.kind(target), ExprKind::Local(local) if !self.paths.addressed[local])
            && range(target).is_some_and(|range| range.signed)
            && range(target) == range(value)
    }

    fn enter_loop(&mut self, stmt: &Stmt) {
        let mut writes = self.loops[&std::ptr::from_ref(stmt)];
        if writes.has_case {
            writes.add(Storage::MAX);
        }
        // It may have a label, and so be entered in the middle.
        self.state.is_unreachable &= writes.raised != Storage::MAX;
        let mut kept = Vec::new();
        for &(fact, reads) in &self.state.facts {
            // The range of `a[i]` says nothing once `i` has moved.
            if let Fact::Range(path, range) = fact
                && self.paths.is_private_local(path)
            {
                let min = if reads & writes.lowered == 0 { range.min } else { i128::MIN };
                let max = if reads & writes.raised == 0 { range.max } else { i128::MAX };
                kept.push((Fact::Range(path, Interval { min, max }), reads));
            }
        }
        // The first round may still make an awaited access, so only the facts go.
        self.state.overwrite(writes.raised | writes.lowered);
        for (fact, reads) in kept {
            if !matches!(fact, Fact::Range(_, Interval::ANY)) {
                self.state.add(fact, reads);
            }
        }
        self.exits.breaks.push(State::unreachable());
        self.exits.continues.push(State::unreachable());
    }

    fn end_round(&mut self) {
        let continued = self.exits.continues.pop().expect("a loop was entered");
        self.state.merge(continued);
    }

    /// `self.state` goes round again, and `done` leaves.
    fn leave_loop(&mut self, done: State) {
        self.give_up_waiting();
        self.state = done;
        self.state.merge(self.exits.breaks.pop().expect("a loop was entered"));
    }

    fn jump_away(&mut self) {
        self.give_up_waiting();
        self.state = State::unreachable();
    }

    pub fn statements(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            crate::stack::deeper(|| self.statement(stmt));
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Empty => {}
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(local, None) => self.forget(self.paths.local_write(local)),
            StmtKind::Declare(local, Some(value)) => {
                let ty = self.body.locals[local].ty;
                let range = self.value(value).converted(self.types.int_range(ty));
                let is_plain = (self.types[ty].qualifiers - crate::ctypes::Qualifiers::CONST)
                    .difference(crate::ctypes::Qualifiers::RESTRICT)
                    .is_empty();
                let path = is_plain.then(|| self.paths.local(local));
                self.store(path, self.paths.local_write(local), value, range);
            }
            StmtKind::Block(ref stmts) => self.statements(stmts),
            StmtKind::If(condition, ref then, ref otherwise) => {
                let (holds, fails) = self.condition(condition);
                self.state = holds;
                self.statements(then);
                let after = std::mem::replace(&mut self.state, fails);
                self.statements(otherwise);
                self.state.merge(after);
            }
            StmtKind::For { ref init, condition, step, ref body } => {
                self.statements(init);
                self.enter_loop(stmt);
                let (holds, done) = match condition {
                    Some(condition) => self.condition(condition),
                    None => (std::mem::take(&mut self.state), State::unreachable()),
                };
                self.state = holds;
                self.statements(body);
                self.end_round();
                step.into_iter().for_each(|step| self.discard(step));
                self.leave_loop(done);
            }
            StmtKind::DoWhile(ref body, condition) => {
                self.enter_loop(stmt);
                self.statements(body);
                self.end_round();
                let (again, done) = self.condition(condition);
                self.state = again;
                self.leave_loop(done);
            }
            StmtKind::Switch(subject, ref body) => {
                self.value(subject);
                self.exits.switches.push((std::mem::replace(&mut self.state, State::unreachable()), false));
                self.exits.breaks.push(State::unreachable());
                self.statements(body);
                self.state.merge(self.exits.breaks.pop().expect("a switch was entered"));
                if let Some((unmatched, false)) = self.exits.switches.pop() {
                    self.state.merge(unmatched);
                }
            }
            StmtKind::Case(..) | StmtKind::Default => {
                if let Some((entry, has_default)) = self.exits.switches.last_mut() {
                    *has_default |= matches!(stmt.kind, StmtKind::Default);
                    self.state.merge(entry.clone());
                }
            }
            StmtKind::Label(_) => self.state.merge(State::default()),
            StmtKind::Break | StmtKind::Continue => {
                let is_break = matches!(stmt.kind, StmtKind::Break);
                let exits = if is_break { &mut self.exits.breaks } else { &mut self.exits.continues };
                match exits.last_mut() {
                    Some(exit) => exit.merge(std::mem::replace(&mut self.state, State::unreachable())),
                    None => self.jump_away(),
                }
            }
            StmtKind::Goto(_) | StmtKind::ComputedGoto(_) | StmtKind::Return(_) => {
                stmt.kind.for_each_expr(|expr| _ = self.value(expr));
                self.jump_away();
            }
        }
    }
}
