//! Follows bases through a function, and notes where two are the same.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::holders::{Holder, Holders, MAX_PARAMS, argument, storage};
use super::relation::{NIL, Relation, Row, Set, each, only};
use super::{Function, Shared};
use crate::analysis::cfg::{BlockId, Cfg, Edge, Purpose, Step};
use crate::analysis::dataflow::{self, Analysis};
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, Node, Role, StmtKind, SymbolId, uncast};
use crate::pointers::Ty;

/// How a local cursor keeps its base.
#[derive(Clone, Copy)]
pub struct Membership {
    /// The first cursor of its group.
    pub leader: usize,
    pub is_alone: bool,
    /// Setting it to null clears the group's base.
    pub clears_base: bool,
}

#[derive(Default)]
pub struct Findings {
    pub shared: Shared,
    /// For each cursor, the holders that have its base wherever that is needed.
    pub needed: Vec<Set>,
    /// For each cursor, the holders that have its base wherever it is set from outside its group.
    pub given: Vec<Set>,
    /// The cursors that are compared with the same base.
    pub compared: Vec<(usize, usize)>,
    /// Of each call of a function that passes pairs: for each argument, those with its base.
    pub calls: Vec<(SymbolId, Vec<Set>)>,
    pub result: Row,
}

struct Flow<'a> {
    function: &'a Function<'a>,
    graph: &'a Cfg<'a>,
    holders: &'a Holders,
    /// By the number of a cursor's holder.
    groups: &'a [Membership],
    /// What each expression and its operands may change.
    changed: IndexVec<ExprId, Set>,
    /// What may change around it, in an order that the graph does not show.
    unsteady: IndexVec<ExprId, Set>,
    /// The origins whose values are dropped or stay in their group, so that only their index is read.
    copied: FxHashSet<ExprId>,
    /// The origins of the pointers that are read or written through.
    followed: FxHashSet<ExprId>,
    returned: FxHashSet<ExprId>,
    /// Present once the states are solved.
    findings: Option<Findings>,
}

pub fn run(function: &Function, graph: &Cfg, holders: &Holders, groups: &[Membership]) -> Findings {
    let no_sets = index_vec![0; function.body.exprs.len()];
    let mut flow = Flow {
        function,
        graph,
        holders,
        groups,
        changed: no_sets.clone(),
        unsteady: no_sets,
        copied: FxHashSet::default(),
        followed: FxHashSet::default(),
        returned: FxHashSet::default(),
        findings: None,
    };
    flow.classify_steps();
    flow.find_unsteady();
    let entry = flow.entry();
    let states = dataflow::solve(graph, &mut flow, Some(entry.clone()));
    let all = vec![Set::MAX; holders.all.len()];
    let mut findings = Findings { needed: all.clone(), given: all, result: Row::ALL, ..Findings::default() };
    for param in function.body.params.iter().filter_map(|&param| holders.of_locals[param]) {
        findings.given[param] = entry.row(param).same;
    }
    flow.findings = Some(findings);
    states.into_iter_enumerated().for_each(|(block, state)| _ = flow.transfer(block, state));
    flow.findings.unwrap_or_default()
}

/// Each cursor by itself.
pub fn without_groups(holders: &Holders) -> Vec<Membership> {
    (0..holders.all.len()).map(|leader| Membership { leader, is_alone: true, clears_base: true }).collect()
}

impl Flow<'_> {
    fn entry(&self) -> Relation {
        let (function, holders) = (self.function, self.holders);
        let mut state = Relation::unknown(holders.all.len());
        let is_followed = |position| matches!(holders.all.get(argument(position)), Some(Holder::Argument(_)));
        for (position, &param) in function.body.params.iter().enumerate() {
            let mut value = Row::default();
            if is_followed(position) {
                let mut earlier = each(function.signatures.same_params(function.symbol, position));
                if let Some(other) = earlier.next().filter(|&other| other < position) {
                    state.set(only(argument(position)), state.row(argument(other)));
                }
                value = state.row(argument(position));
            }
            let Some(own) = holders.of_locals[param] else { continue };
            if !is_followed(position) || holders.elements[own] != holders.elements[argument(position)] {
                value = Row::default();
            }
            match holders.all[own] {
                Holder::Cursor(_) if self.groups[own].leader == own => {
                    state.set(only(own) | only(storage(own)), value)
                }
                Holder::Path(super::Base::Slice(_), _) if function.is_passed_as_cursor(position) => {}
                _ => state.set(only(own), value),
            }
        }
        state
    }

    /// Whether giving `value` to the cursor leaves the variable for its group's base as it is.
    fn stays_in_group(&self, cursor: usize, value: ExprId) -> bool {
        let (function, group) = (self.function, self.groups[cursor]);
        let Holder::Cursor(local) = self.holders.all[cursor] else { return false };
        function.keeps_base(value, function.local_type(local))
            && function.origins(value).all(|origin| match self.holders.cursor_at(function, origin) {
                Some(other) => {
                    self.groups[other].leader == group.leader
                        && self.holders.elements[other] == self.holders.elements[cursor]
                }
                None => !group.clears_base && matches!(function.body.kind(origin), ExprKind::Null),
            })
    }

    /// Fills `copied`, `followed` and `returned`.
    fn classify_steps(&mut self) {
        let (function, graph, body) = (self.function, self.graph, self.function.body);
        for &step in graph.blocks().flat_map(|block| graph.steps(block)) {
            let stays =
                |holder: Option<usize>, value| holder.is_some_and(|own| self.stays_in_group(own, value));
            let unused = match step {
                Step::Statement(id) => match graph.statements[id].stmt.kind {
                    StmtKind::Expr(expr) | StmtKind::For { step: Some(expr), .. } => expr,
                    StmtKind::Return(value) => {
                        self.returned.extend(value);
                        continue;
                    }
                    _ => continue,
                },
                Step::Declare(local, Some(value)) if stays(self.holders.of_locals[local], value) => value,
                Step::Store(expr) | Step::Compute(expr) => match *body.kind(expr) {
                    ExprKind::Assign(_, value) if stays(self.holders.at(function, expr), value) => value,
                    ExprKind::Update { target, .. } => target,
                    ExprKind::Comma(left, _) => left,
                    _ => continue,
                },
                Step::Locate(place, Purpose::Access)
                    if let ExprKind::Deref(pointer) | ExprKind::Index(pointer, _) = *body.kind(place) =>
                {
                    self.followed.extend(function.origins(pointer));
                    continue;
                }
                _ => continue,
            };
            let is_cursor = |&origin: &ExprId| self.holders.cursor_at(function, origin).is_some();
            self.copied.extend(function.origins(unused).filter(is_cursor));
        }
    }

    /// The holders that a node changes, without its operands.
    fn changed_by(&self, expr: ExprId) -> Set {
        let (target, value) = match *self.function.body.kind(expr) {
            ExprKind::Assign(target, value) => (Some(target), Some(value)),
            _ => (self.holders.ends.get(&expr).map(|&(end, _)| end), None),
        };
        let own = match target.and_then(|target| self.holders.cursor_at(self.function, target)) {
            Some(cursor) if value.is_some_and(|value| self.stays_in_group(cursor, value)) => only(cursor),
            Some(cursor) => only(cursor) | only(storage(self.groups[cursor].leader)),
            None => 0,
        };
        own | self.holders.changes.get(&expr).copied().unwrap_or(0)
    }

    /// The graph puts operands in one order, but the Go may evaluate them in another, and read a base at
    /// any time between them.
    fn find_unsteady(&mut self) {
        let body = self.function.body;
        let exprs = body.expressions();
        let inner = |expr: ExprId| {
            let mut parts = Vec::new();
            if let ExprKind::Statements(stmts, _) = body.kind(expr) {
                crate::ir::walk_stmts(stmts, &mut |stmt| stmt.kind.for_each_expr(|part| parts.push(part)));
            }
            body.kind(expr).for_each_operand(|operand| parts.push(operand));
            parts
        };
        for &expr in &exprs {
            self.changed[expr] =
                inner(expr).iter().fold(self.changed_by(expr), |all, &part| all | self.changed[part]);
            if let ExprKind::Statements(stmts, _) = body.kind(expr) {
                body.walk_list(stmts, &mut |node| {
                    if let Node::Stmt(stmt) = node
                        && let StmtKind::Declare(local, _) = stmt.kind
                    {
                        self.changed[expr] |= self.declared_with(local);
                    }
                });
            }
        }
        for &expr in exprs.iter().rev() {
            use ExprKind::*;
            let parts = inner(expr);
            let is_sequenced =
                matches!(body.kind(expr), Logical(..) | Conditional(..) | Comma(..) | Statements(..));
            let (mut once, mut twice): (Set, Set) = (0, 0);
            for &part in parts.iter().filter(|_| !is_sequenced) {
                (once, twice) = (once | self.changed[part], twice | once & self.changed[part]);
            }
            for &part in &parts {
                // The Go may read a target again for its value, or work a library's result out from an argument.
                let is_read_after = match *body.kind(expr) {
                    Assign(target, _) | Update { target, .. } => part == target,
                    _ => self.function.searched_text(expr).is_some() || self.holders.ends.contains_key(&expr),
                };
                let own =
                    if is_read_after { self.holders.changes.get(&expr).copied().unwrap_or(0) } else { 0 };
                self.unsteady[part] = self.unsteady[expr] | twice | once & !self.changed[part] | own;
            }
        }
    }

    /// What the declaration of a local may change.
    fn declared_with(&self, local: LocalId) -> Set {
        let cursor =
            self.holders.of_locals[local].filter(|&own| matches!(self.holders.all[own], Holder::Cursor(_)));
        self.holders.paths_where(|inputs| inputs.root == Some(local))
            | cursor.map_or(0, |own| only(own) | only(storage(self.groups[own].leader)))
    }

    /// The holders that start from a local which is out of scope at the step with this number.
    fn out_of_scope(&self, step: u32) -> Set {
        let is_out = |local| !self.graph.scope(local).contains(&step);
        let of_holder = |(number, holder): (usize, &Holder)| match *holder {
            Holder::Cursor(local) if is_out(local) && self.groups[number].is_alone => {
                only(number) | only(storage(number))
            }
            Holder::Path(_, ref inputs) if inputs.root.is_some_and(is_out) => only(number),
            _ => 0,
        };
        self.holders.all.iter().enumerate().map(of_holder).sum()
    }

    /// The base that `value`, which has just been evaluated, has as a `to`. The holders in `late` have changed since.
    fn base_of(&self, state: &Relation, value: ExprId, to: Ty, late: Set) -> Row {
        let (function, element) = (self.function, self.function.pointers.sliced_element(to));
        if !function.keeps_base(value, to) {
            return Row::default();
        }
        let of_origin = |origin: ExprId| {
            let unsteady = self.unsteady[origin] | late;
            let own = function.ty(origin);
            let is_tail = function.pointers.is_cursor(own) && !function.pointers.is_cursor(to);
            let row = match (function.body.kind(origin), self.holders.at(function, origin)) {
                (ExprKind::Null, _) => state.row(NIL),
                _ if is_tail => Row::default(),
                (_, Some(holder))
                    if self.holders.elements[holder] == element && unsteady & only(holder) == 0 =>
                {
                    // A slice that has been stepped is a new one.
                    let is_path = matches!(self.holders.all[holder], Holder::Path(..));
                    let is_stepped = is_path
                        && !function.pointers.is_cursor(own)
                        && matches!(function.body.kind(origin), ExprKind::Update { .. });
                    if is_stepped { Row::default() } else { state.row(holder) }
                }
                (ExprKind::Call(_, args), _)
                    if function.pointers.is_cursor(own)
                        && function.pointers.sliced_element(own) == element =>
                {
                    self.base_of_result(state, origin, args, late | self.changed_by(origin))
                }
                _ => Row::default(),
            };
            row.without(unsteady)
        };
        function.origins(value).map(of_origin).fold(Row::ALL, Row::and)
    }

    fn base_of_result(&self, state: &Relation, call: ExprId, args: &[ExprId], late: Set) -> Row {
        let function = self.function;
        if let Some(text) = function.searched_text(call) {
            return Row { same: 0, ..self.base_of(state, text, function.ty(text), late) };
        }
        let Some((callee, params)) = function.pair_callee(call) else { return Row::default() };
        let result = function.signatures.result(callee);
        let mut row = Row::default();
        for position in each(result.same_or_nil).filter(|&position| position < args.len()) {
            let passed = self.base_of(state, args[position], params[position], late);
            row.same_or_nil |= passed.same_or_nil;
            row.same |= if result.has(position) { passed.same } else { 0 };
        }
        row
    }

    /// Gives a cursor a value with this base, and returns whether its Go need not store that.
    fn assign_cursor(
        &mut self,
        state: &mut Relation,
        cursor: usize,
        value: Option<ExprId>,
        base: Row,
    ) -> bool {
        let shared = storage(self.groups[cursor].leader);
        let stays = value.is_some_and(|value| self.stays_in_group(cursor, value));
        if let Some(findings) = self.findings.as_mut().filter(|_| !stays) {
            findings.given[cursor] &= base.same_or_nil;
        }
        let keeps_base = stays || base.has(shared);
        state.set(only(cursor) | if keeps_base { 0 } else { only(shared) }, base);
        keeps_base
    }

    /// `step` is an assignment, or a call that sets the end of a text.
    fn store(&mut self, state: &mut Relation, step: ExprId, target: ExprId, value: ExprId) {
        let (function, changes) = (self.function, self.holders.changes.get(&step).copied().unwrap_or(0));
        let Some(holder) = self.holders.at(function, target) else { return state.forget(changes) };
        let is_assignment = function.place_of(step) == target;
        let mut base =
            self.base_of(state, value, function.ty(target), if is_assignment { 0 } else { changes });
        if !is_assignment && !function.pointers.is_cursor(function.ty(target)) {
            base = Row::default();
        }
        let keeps_base = if matches!(self.holders.all[holder], Holder::Cursor(_)) {
            let keeps_base = self.assign_cursor(state, holder, Some(value).filter(|_| is_assignment), base);
            state.forget(changes);
            keeps_base
        } else if (self.unsteady[step] | self.changed[value]) & only(holder) == 0 {
            state.set(only(holder), base);
            state.forget(changes & !only(holder));
            base.has(holder)
        } else {
            state.forget(changes | only(holder));
            false
        };
        if let Some(findings) = self.findings.as_mut().filter(|_| keeps_base) {
            findings.shared.targets.insert(target);
        }
    }

    fn declare(&mut self, state: &mut Relation, local: LocalId, value: Option<ExprId>) {
        let paths = self.holders.paths_where(|inputs| inputs.root == Some(local));
        let Some(holder) = self.holders.of_locals[local] else { return state.forget(paths) };
        let base = value.map(|value| self.base_of(state, value, self.function.local_type(local), 0));
        let Holder::Cursor(_) = self.holders.all[holder] else {
            state.set(only(holder), base.unwrap_or_default());
            return state.forget(paths & !only(holder));
        };
        let group = self.groups[holder];
        let shared = storage(group.leader);
        if group.is_alone {
            state.forget(only(shared));
        }
        match base {
            // Nothing may follow a cursor that has no value yet.
            None => state.set(only(holder), Row { same: state.row(shared).same, same_or_nil: !only(NIL) }),
            Some(base) => {
                let base = if group.is_alone { base.without(only(shared)) } else { base };
                if self.assign_cursor(state, holder, value, base)
                    && let Some(findings) = &mut self.findings
                {
                    findings.shared.declarations.insert(local);
                }
            }
        }
    }

    /// Notes what a step that has just been taken needs or proves.
    fn observe(&mut self, state: &Relation, number: u32, expr: ExprId) {
        let (function, Some(mut findings)) = (self.function, self.findings.take()) else { return };
        if let Some(cursor) = self.holders.cursor_at(function, expr).filter(|_| !self.copied.contains(&expr))
        {
            let row = state.row(cursor).without(self.unsteady[expr] | self.out_of_scope(number));
            findings.needed[cursor] &= if self.followed.contains(&expr) { row.same_or_nil } else { row.same };
        }
        if let Some(common) = function.compared_type(expr)
            && let ExprKind::Binary(_, left, right) | ExprKind::Difference(left, right) =
                *function.body.kind(expr)
            && self.base_of(state, left, common, 0).same & self.base_of(state, right, common, 0).same != 0
        {
            findings.shared.operands.insert(expr);
            let cursor =
                |side| function.origins(side).find_map(|origin| self.holders.cursor_at(function, origin));
            findings.compared.extend(cursor(left).zip(cursor(right)));
        }
        if self.returned.contains(&expr) {
            let result = function.pointers.signature(function.pointers.symbol(function.symbol))[0];
            findings.result = findings.result.and(self.base_of(state, expr, result, 0));
        }
        self.findings = Some(findings);
    }

    fn observe_arguments(&mut self, state: &Relation, call: ExprId) {
        let (function, ExprKind::Call(_, args)) = (self.function, self.function.body.kind(call)) else {
            return;
        };
        let Some((callee, params)) = self.findings.as_ref().and_then(|_| function.pair_callee(call)) else {
            return;
        };
        let base =
            |(position, &param)| args.get(position).map_or(0, |&arg| self.base_of(state, arg, param, 0).same);
        let bases = Vec::from_iter(params.iter().enumerate().take(MAX_PARAMS).map(base));
        let same = |own: &Set| (0..bases.len()).filter(|&other| own & bases[other] != 0).map(only).sum();
        let call = (callee, bases.iter().map(same).collect());
        self.findings.iter_mut().for_each(|findings| findings.calls.push(call.clone()));
    }

    /// The holder that the edge shows not to be null.
    fn tested_holder(&self, edge: &Edge) -> Option<usize> {
        let (function, (condition, truth)) = (self.function, edge.condition?);
        let is_null = |operand| matches!(function.body.kind(operand), ExprKind::Null);
        let (tested, is_set) = match *function.body.kind(condition) {
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), left, right) if is_null(right) => {
                (left, truth == (op == BinaryOp::Ne))
            }
            _ => (condition, truth),
        };
        let ty = function.ty(tested);
        let is_plain = is_set
            && function.pointers.is_cursor(ty)
            && !function.pointers.may_be_past_null(ty)
            && !matches!(function.body.kind(tested), ExprKind::Update { .. });
        self.holders.at(function, tested).filter(|_| is_plain)
    }
}

impl Analysis for Flow<'_> {
    /// `None` where no path leads.
    type State = Option<Relation>;

    fn unreached(&self) -> Option<Relation> {
        None
    }

    fn transfer(&mut self, block: BlockId, state: Option<Relation>) -> Option<Relation> {
        let mut state = state?;
        for (number, step) in self.graph.numbered_steps(block) {
            match step {
                Step::Statement(_) => state.forget(self.out_of_scope(number)),
                Step::Declare(local, value) => self.declare(&mut state, local, value),
                Step::Store(expr) | Step::Call(expr) => {
                    self.observe_arguments(&state, expr);
                    match (self.function.body.kind(expr), self.holders.ends.get(&expr)) {
                        (&ExprKind::Assign(target, value), _) | (_, Some(&(target, value))) => {
                            self.store(&mut state, expr, target, value)
                        }
                        _ => state.forget(self.changed_by(expr)),
                    }
                    self.observe(&state, number, expr);
                }
                Step::Load(expr) | Step::Compute(expr) => self.observe(&state, number, expr),
                Step::Locate(..) | Step::Unordered => {}
            }
        }
        Some(state)
    }

    fn join(&mut self, edge: &Edge, state: Option<Relation>, into: &mut Option<Relation>) -> bool {
        let Some(mut state) = state else { return false };
        self.tested_holder(edge).into_iter().for_each(|holder| state.assume_not_nil(holder));
        match into {
            Some(known) => known.meet(&state),
            None => into.replace(state).is_none(),
        }
    }
}

impl Function<'_> {
    /// Whether `value`, as a `to`, has the base of its origins. A slice that is cut shorter is a new one.
    fn keeps_base(&self, value: ExprId, to: Ty) -> bool {
        let (pointers, element) = (self.pointers, self.pointers.sliced_element(to));
        let passes_base = |expr: ExprId| {
            let ty = self.ty(expr);
            match self.body.kind(expr) {
                ExprKind::Convert(_) => {
                    pointers.ascent(self.symbol, expr).is_none()
                        && pointers.tail_owner(self.symbol, expr).is_none()
                        && pointers.is_managed(ty)
                }
                ExprKind::Decay(_) | ExprKind::Comma(..) => pointers.is_managed(ty),
                _ if pointers.sliced_element(ty) != element => false,
                _ if pointers.is_cursor(ty) => pointers.is_cursor(to),
                // `&a[0]` and `a + 0` are the whole of their slice.
                kind => !matches!(kind, ExprKind::Conditional(..)) && !pointers.may_be_offset(ty),
            }
        };
        element.is_some()
            && self.types.is_pointer(self.ty(value).c)
            && self.derivation(value).all(|(expr, is_origin)| is_origin || passes_base(expr))
    }

    fn is_passed_as_cursor(&self, position: usize) -> bool {
        self.pointers.is_cursor(self.pointers.signature(self.pointers.symbol(self.symbol))[position + 1])
    }

    /// The argument that the result of a library call such as `strchr` points into, unless it is null.
    fn searched_text(&self, call: ExprId) -> Option<ExprId> {
        let program = self.pointers.graph.program;
        let ExprKind::Call(_, ref args) = *self.body.kind(call) else { return None };
        let mapping = program.mapping(program.callee(self.body, call)?)?;
        let position =
            usize::from(mapping.result.into.filter(|_| matches!(mapping.role, None | Some(Role::Pure)))?);
        Some(uncast(self.types, self.body, *args.get(position).filter(|_| mapping.params[position].view)?))
    }

    /// The function that is called, if it passes pairs, and its parameters.
    fn pair_callee(&self, call: ExprId) -> Option<(SymbolId, Vec<Ty>)> {
        let ExprKind::Call(named, _) = *self.body.kind(call) else { return None };
        let callee =
            self.pointers.graph.program.callee(self.body, call).filter(|&id| self.signatures.has(id))?;
        let function = self.pointers.function_at(self.symbol, named, callee).0;
        Some((callee, self.pointers.signature(function).split_off(1)))
    }
}
