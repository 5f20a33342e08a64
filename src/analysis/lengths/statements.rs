//! Statements. A loop is first run on trial, to see by how much a round changes each variable.

use std::collections::{BTreeMap, BTreeSet};

use super::polynomial::{Polynomial, Unknown};
use super::state::{Certainty, State, Value};
use super::{MAX_STEPS, Run};
use crate::ir::{ExprId, ExprKind, LocalId, Node, Stmt, StmtKind};

/// A loop, a `switch`, or a function with labels: a part that can be entered again or in its middle.
#[derive(Default)]
pub struct Target {
    /// The variables that it changes, as they are at each entry.
    entry: BTreeMap<LocalId, Value>,
    /// The state at each `case` or label.
    landing: Option<State>,
    kind: TargetKind,
    breaks: Option<State>,
    continues: Option<State>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum TargetKind {
    #[default]
    Function,
    Switch,
    Loop,
}

struct Loop<'l> {
    condition: Option<ExprId>,
    tests_first: bool,
    body: &'l [Stmt],
    step: Option<ExprId>,
}

/// What some statements contain, at any depth.
#[derive(Default)]
struct Contents {
    assigned: BTreeSet<LocalId>,
    has_labels: bool,
    has_cases: bool,
    breaks: bool,
    /// A `return` or a `goto`.
    leaves: bool,
    continues: bool,
}

impl Run<'_> {
    fn contents(&mut self, lists: &[&[Stmt]], exprs: &[Option<ExprId>]) -> Contents {
        let (mut found, body) = (Contents::default(), self.body);
        let mut visit = |node: Node| {
            self.steps += 1;
            match node {
                Node::Stmt(stmt) => match stmt.kind {
                    StmtKind::Label(_) => found.has_labels = true,
                    StmtKind::Case(..) | StmtKind::Default => found.has_cases = true,
                    StmtKind::Break => found.breaks = true,
                    StmtKind::Continue => found.continues = true,
                    StmtKind::Return(_) | StmtKind::Goto(_) | StmtKind::ComputedGoto(_) => {
                        found.leaves = true
                    }
                    StmtKind::Declare(local, _) => _ = found.assigned.insert(local),
                    _ => {}
                },
                Node::Expr(expr) => {
                    if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = *body.kind(expr)
                        && let ExprKind::Local(local) = *body.kind(target)
                    {
                        found.assigned.insert(local);
                    }
                }
            }
        };
        lists.iter().for_each(|list| body.walk_list(list, &mut visit));
        exprs.iter().flatten().for_each(|&expr| body.walk_expr(expr, &mut visit));
        found
    }

    pub fn function(&mut self, state: State) {
        let contents = self.contents(&[&self.body.stmts], &[]);
        self.steps = 0;
        if contents.has_labels {
            self.enter(TargetKind::Function, &contents, state.clone());
        }
        self.statements(&self.body.stmts, Some(state));
    }

    /// Returns `state` with a new unknown in each variable that the part changes.
    fn enter(&mut self, kind: TargetKind, contents: &Contents, mut state: State) -> State {
        let mut entry = BTreeMap::new();
        for &local in &contents.assigned {
            let value = match state.values.get(&local) {
                Some(pointer @ Value::Pointer(..)) => pointer.with(self.unknown()),
                // A loop declares it anew, or sets it before it reads it.
                None if kind == TargetKind::Loop => continue,
                _ => self.any(self.body.locals[local].ty, &mut state),
            };
            if self.is_followed(local) {
                state.values.insert(local, value.clone());
                entry.insert(local, value);
            }
        }
        let landing = (kind != TargetKind::Loop).then(|| State { certainty: None, ..state.clone() });
        self.targets.push(Target { entry, landing, kind, ..Target::default() });
        state
    }

    pub fn set(&mut self, local: LocalId, value: Value, state: &mut State) {
        // A later entry would not know that the variable points there.
        let is_missed =
            |target: &Target| target.entry.get(&local).is_some_and(|entry| !entry.is_like(&value));
        if self.targets.iter().any(is_missed) {
            let entries: Vec<Value> =
                self.targets.iter().filter_map(|target| target.entry.get(&local).cloned()).collect();
            entries.iter().chain([&value]).for_each(|value| self.lose(value));
        }
        self.declare(local, value, state);
    }

    pub fn statements(&mut self, stmts: &[Stmt], mut state: Option<State>) -> Option<State> {
        for stmt in stmts {
            if self.steps >= MAX_STEPS {
                return None;
            }
            state = crate::stack::deeper(|| self.statement(stmt, state));
        }
        state
    }

    fn innermost(&mut self, test: impl Fn(TargetKind) -> bool) -> Option<usize> {
        self.targets.iter().rposition(|target| test(target.kind))
    }

    fn statement(&mut self, stmt: &Stmt, state: Option<State>) -> Option<State> {
        match stmt.kind {
            StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default => {
                let kind = if matches!(stmt.kind, StmtKind::Label(_)) {
                    TargetKind::Function
                } else {
                    TargetKind::Switch
                };
                let target = self.innermost(|own| own == kind)?;
                // Nothing that a loop takes for granted holds after a jump into it.
                if self.targets[target..].iter().any(|inner| inner.kind == TargetKind::Loop) {
                    self.steps = MAX_STEPS;
                }
                self.targets[target].landing.clone()
            }
            StmtKind::Block(ref inner) => self.statements(inner, state),
            StmtKind::If(condition, ref then, ref otherwise) => {
                self.branches(condition, [then, otherwise], state)
            }
            StmtKind::For { ref init, condition, step, ref body } => {
                let state = self.statements(init, state);
                self.repeat(&Loop { condition, tests_first: true, body, step }, state)
            }
            StmtKind::DoWhile(ref body, condition) => match stmt.as_block(&self.program.types, self.body) {
                Some(block) => self.statements(block, state),
                None => self.repeat(
                    &Loop { condition: Some(condition), tests_first: false, body, step: None },
                    state,
                ),
            },
            StmtKind::Switch(subject, ref body) => self.switch(subject, body, state),
            StmtKind::Break => {
                let target = self.innermost(|kind| kind != TargetKind::Function)?;
                let earlier = self.targets[target].breaks.take();
                self.targets[target].breaks = self.meet(earlier, state);
                None
            }
            StmtKind::Continue => {
                let target = self.innermost(|kind| kind == TargetKind::Loop)?;
                let earlier = self.targets[target].continues.take();
                self.targets[target].continues = self.meet(earlier, state);
                None
            }
            StmtKind::Declare(local, value) => {
                let mut state = state?;
                match value.map(|value| self.value(value, &mut state)) {
                    Some(value) => self.set(local, value, &mut state),
                    None => _ = state.values.insert(local, Value::Other),
                }
                Some(state)
            }
            StmtKind::Expr(expr) => {
                let mut state = state?;
                self.value(expr, &mut state);
                Some(state).filter(|_| !self.lengths.proofs.flow.ends_control(self.body, expr))
            }
            StmtKind::Return(Some(value)) | StmtKind::ComputedGoto(value) => {
                let value = self.value(value, &mut state?);
                self.lose(&value);
                None
            }
            StmtKind::Return(None) | StmtKind::Goto(_) => None,
            StmtKind::Empty => state,
        }
    }

    fn branches(&mut self, condition: ExprId, lists: [&[Stmt]; 2], state: Option<State>) -> Option<State> {
        let gives_up = match lists[0] {
            [Stmt { kind: StmtKind::Return(value), .. }] => value.is_none_or(|value| {
                matches!(self.body.kind(value), ExprKind::Null) || self.constant(value).is_some()
            }),
            _ => false,
        };
        let certainty = state.as_ref().and_then(|state| state.certainty.clone());
        self.is_guard = gives_up;
        let [holds, fails] = self.test(condition, state);
        self.is_guard = false;
        let (then, otherwise) = (self.statements(lists[0], holds), self.statements(lists[1], fails));
        let have_met = then.is_some() && otherwise.is_some();
        let mut after = self.meet(then, otherwise)?;
        if have_met && certainty.is_some() {
            let contents = self.contents(&lists, &[]);
            after.certainty =
                certainty.filter(|_| !(contents.leaves || contents.breaks || contents.continues));
        }
        Some(after)
    }

    fn switch(&mut self, subject: ExprId, body: &[Stmt], state: Option<State>) -> Option<State> {
        let contents = self.contents(&[body], &[]);
        if state.is_none() && contents.has_labels {
            self.steps = MAX_STEPS;
        }
        let mut state = state?;
        self.value(subject, &mut state);
        let mut after = self.enter(TargetKind::Switch, &contents, state);
        let end = self.statements(body, None);
        let breaks = self.targets.pop().and_then(|target| target.breaks);
        let certainty = after.certainty.take().filter(|_| !contents.leaves && !contents.continues);
        // A label inside may have brought any state.
        let from_labels = self.meet(end, breaks).filter(|_| contents.has_labels);
        Some(State { certainty, ..self.meet(Some(after), from_labels)? })
    }

    fn repeat(&mut self, repeated: &Loop, state: Option<State>) -> Option<State> {
        let contents = self.contents(&[repeated.body], &[repeated.condition, repeated.step]);
        if contents.has_labels || state.is_none() && contents.has_cases {
            self.steps = MAX_STEPS;
        }
        let before = state?;
        let changes = self.changes(repeated, &contents, &before);
        let round = self.next_unknown;
        let rounds = self.unknown();
        let mut head = self.enter(TargetKind::Loop, &contents, before.clone());
        head.facts.add(&rounds);
        self.relate(&changes, &before, round, &mut head);
        let is_complete = repeated.tests_first && !contents.leaves && !contents.breaks;
        head.certainty = head.certainty.filter(|_| is_complete);
        let (_, mut exit) = self.run_round(repeated, head, Some(round));
        let certainty = before.certainty.filter(|_| !contents.leaves);
        exit.iter_mut().for_each(|exit| exit.certainty = certainty.clone());
        exit
    }

    /// By how much one round changes each variable, and whether that is natural.
    fn changes(&mut self, repeated: &Loop, contents: &Contents, before: &State) -> Vec<Change> {
        self.trials += 1;
        let first_varying = self.next_unknown;
        let head = self.enter(TargetKind::Loop, contents, before.clone());
        let (end, _) = self.run_round(repeated, head.clone(), None);
        self.trials -= 1;
        let Some(end) = end else { return Vec::new() };
        let change = |&local: &LocalId| {
            let (old, new) = (head.values.get(&local)?, end.values.get(&local)?);
            let amount = new.amount().filter(|_| new.is_like(old))?.minus(old.amount()?);
            let sign = [1, -1].into_iter().find(|&sign| end.facts.proves(&amount.scaled(sign)));
            let is_fixed = amount.precedes(first_varying);
            Some(Change { local, amount, sign, is_fixed })
        };
        contents.assigned.iter().filter_map(change).collect()
    }

    /// Variables whose changes are multiples of one another stay in step.
    fn relate(&mut self, changes: &[Change], before: &State, round: Unknown, head: &mut State) {
        let mut totals: Vec<(Polynomial, Polynomial)> = Vec::new();
        for change in changes {
            let Some(first) = before.values.get(&change.local) else { continue };
            let Some(start) = first.amount() else { continue };
            let known =
                totals.iter().find_map(|(unit, total)| Some(total.scaled(change.amount.ratio(unit)?)));
            let total = match known {
                _ if change.is_fixed => change.amount.times(&Polynomial::unknown(round)),
                Some(total) => total,
                None => {
                    let scale = Some(change.amount.content())
                        .filter(|&scale| change.amount.divided(scale).is_some())
                        .unwrap_or(1);
                    let total = self.unknown();
                    totals.extend(change.amount.divided(scale).map(|unit| (unit, total.clone())));
                    total.scaled(scale)
                }
            };
            let value = start.plus(&total);
            change.sign.into_iter().for_each(|sign| head.facts.add(&total.scaled(sign)));
            // The trial has shown that no round wraps it.
            if self
                .program
                .types
                .int_range(self.body.locals[change.local].ty)
                .is_some_and(|range| !range.signed)
            {
                head.facts.add(&value);
            }
            head.values.insert(change.local, first.with(value));
        }
    }

    /// Returns the states at the end of a round and after the loop, whose target it leaves.
    fn run_round(
        &mut self,
        repeated: &Loop,
        head: State,
        round: Option<Unknown>,
    ) -> (Option<State>, Option<State>) {
        let test = |run: &mut Self, state: Option<State>| match repeated.condition {
            Some(condition) => run.test(condition, state),
            None => [state, None],
        };
        let (mut state, mut exit) = (Some(State { not_ended: Vec::new(), ..head }), None);
        if repeated.tests_first {
            let known = state.as_ref().and_then(|head| Some(head.certainty.as_ref()?.conditions.len()));
            self.tested_loop = round;
            [state, exit] = test(self, state);
            self.tested_loop = None;
            if let Some(state) = &mut state {
                state.certainty =
                    state.certainty.take().and_then(|certainty| every_round(certainty, known?, round?));
            }
        }
        state = self.statements(repeated.body, state);
        let continues = self.targets.last_mut().and_then(|target| target.continues.take());
        state = self.meet(state, continues);
        if let (Some(state), Some(step)) = (&mut state, repeated.step) {
            self.value(step, state);
        }
        if !repeated.tests_first {
            [state, exit] = test(self, state);
        }
        for &param in state.iter().flat_map(|state| &state.not_ended) {
            self.findings[param].stops_at_nul = true;
        }
        let breaks = self.targets.pop().and_then(|target| target.breaks);
        (state, self.meet(exit, breaks))
    }
}

struct Change {
    local: LocalId,
    amount: Polynomial,
    sign: Option<i128>,
    /// It is the same in every round.
    is_fixed: bool,
}

/// Turns the loop's one condition, which follows `known` others, into the number of its last round.
fn every_round(mut certainty: Certainty, known: usize, round: Unknown) -> Option<Certainty> {
    let added = certainty.conditions.split_off(known);
    let (varying, fixed): (Vec<_>, Vec<_>) =
        added.into_iter().partition(|condition| condition.mentions(round));
    let [condition] = &varying[..] else { return None };
    certainty.conditions.extend(fixed);
    let (slope, last) = condition.linear_in(round)?;
    certainty.conditions.push(last.clone());
    certainty.rounds.push((round, last));
    (slope.as_constant() == Some(-1)).then_some(certainty)
}
