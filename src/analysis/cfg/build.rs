//! Makes the steps and blocks of a body.
//!
//! Operands go from left to right, except that an assignment's value precedes its target.

use index_vec::{IndexVec, index_vec};

use super::{Block, BlockId, Cfg, ControlFlow, Edge, Purpose, Statement, StatementId, Step};
use crate::ctypes::Types;
use crate::ir::constant::evaluate;
use crate::ir::{
    Body, ExprId, ExprKind, LabelId, LocalId, LogicalOp, Node, Program, Role, Stmt, StmtKind, UnaryOp, called,
};
use crate::stack::deeper;

// A block that may not have its number yet. The first ones are the C labels of the same number.
index_vec::define_index_type! { struct Target = u32; }

/// An edge whose end is a target.
type Jump = (BlockId, Target, Option<(ExprId, bool)>);

struct Builder<'f, 'a> {
    flow: &'f ControlFlow<'f>,
    program: &'f Program,
    types: &'f Types,
    body: &'a Body,
    graph: Cfg<'a>,
    /// The last block takes further steps: no jump has ended it.
    is_open: bool,
    targets: IndexVec<Target, Option<BlockId>>,
    jumps: Vec<Jump>,
    statement: Option<StatementId>,
    /// The locals whose scopes are open.
    declared: Vec<LocalId>,
    exit: Target,
    breaks: Vec<Target>,
    continues: Vec<Target>,
    /// The block of each open `switch`, and whether it has a `default` so far.
    switches: Vec<(BlockId, bool)>,
    /// One block that leads to each addressed label, and one that leads to the end of each `setjmp`.
    computed_jump: Target,
    long_jump: Option<(Target, Vec<Target>)>,
}

pub(super) fn graph<'a>(flow: &ControlFlow, body: &'a Body) -> Cfg<'a> {
    let (has_call, calls_setjmp) = find_calls(flow, body);
    let mut targets = index_vec![None; body.labels.len()];
    let mut builder = Builder {
        flow,
        program: flow.program,
        types: &flow.program.types,
        body,
        graph: Cfg {
            body,
            statements: IndexVec::new(),
            blocks: IndexVec::new(),
            steps: Vec::with_capacity(2 * body.exprs.len()),
            edges: Vec::new(),
            has_call,
            scopes: index_vec![0..u32::MAX; body.locals.len()],
        },
        is_open: false,
        exit: targets.push(None),
        computed_jump: targets.push(None),
        long_jump: calls_setjmp.then(|| (targets.push(None), Vec::new())),
        targets,
        jumps: Vec::new(),
        statement: None,
        declared: Vec::new(),
        breaks: Vec::new(),
        continues: Vec::new(),
        switches: Vec::new(),
    };
    builder.current();
    builder.statements(&body.stmts);
    body.value.into_iter().for_each(|value| builder.value(value));
    builder.finish()
}

fn find_calls(flow: &ControlFlow, body: &Body) -> (IndexVec<ExprId, bool>, bool) {
    let (mut has_call, mut calls_setjmp) = (index_vec![false; body.exprs.len()], false);
    body.walk(&mut |node| {
        let Node::Expr(expr) = node else { return };
        let mut found = match body.kind(expr) {
            ExprKind::Call(..) => {
                calls_setjmp |= flow.program.role_of_call(body, expr) == Some(Role::SetJump);
                !flow.only_computes(body, expr)
            }
            other => matches!(other, ExprKind::Intrinsic(..) | ExprKind::Statements(..)),
        };
        body.kind(expr).for_each_operand(|operand| found |= has_call[operand]);
        has_call[expr] = found;
    });
    (has_call, calls_setjmp)
}

fn target_of(label: LabelId) -> Target {
    Target::new(label.index())
}

impl<'a> Builder<'_, 'a> {
    /// After a jump, this starts a block that nothing leads to so far.
    fn current(&mut self) -> BlockId {
        if !std::mem::replace(&mut self.is_open, true) {
            let start = self.graph.steps.len() as u32;
            self.graph.blocks.push(Block { steps: start..start, successors: 0..0 });
        }
        self.graph.blocks.last_idx()
    }

    fn push(&mut self, step: Step) {
        let block = self.current();
        self.graph.steps.push(step);
        self.graph.blocks[block].steps.end += 1;
    }

    fn targets<const N: usize>(&mut self) -> [Target; N] {
        [(); N].map(|()| self.targets.push(None))
    }

    /// Ends the block, if control can be in one.
    fn jump(&mut self, targets: impl IntoIterator<Item = Target>) {
        if std::mem::take(&mut self.is_open) {
            let from = self.graph.blocks.last_idx();
            self.jumps.extend(targets.into_iter().map(|target| (from, target, None)));
        }
    }

    /// Control runs on into `target`.
    fn start(&mut self, target: Target) {
        self.jump([target]);
        self.targets[target] = Some(self.current());
    }

    fn finish(mut self) -> Cfg<'a> {
        self.jump([self.exit]);
        if !self.body.addressed_labels.is_empty() {
            self.start(self.computed_jump);
            self.jump(self.body.addressed_labels.iter().copied().map(target_of));
        }
        if let Some((long_jump, resumptions)) = self.long_jump.take() {
            self.start(long_jump);
            self.jump(resumptions);
        }
        self.start(self.exit);
        self.jumps.sort_by_key(|&(from, ..)| from);
        let mut graph = self.graph;
        // A computed jump has no target in a function without an addressed label.
        let edges = self
            .jumps
            .iter()
            .filter_map(|&(from, to, condition)| Some(Edge { from, to: self.targets[to]?, condition }));
        graph.edges = edges.collect();
        let mut start = 0;
        for edges in graph.edges.chunk_by(|a, b| a.from == b.from) {
            let end = start + edges.len() as u32;
            graph.blocks[edges[0].from].successors = start..end;
            start = end;
        }
        graph
    }

    /// Runs `build`, and ends the scopes of the locals that it declares.
    fn scope(&mut self, build: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        build(self);
        for local in self.declared.drain(outer..) {
            self.graph.scopes[local].end = self.graph.steps.len() as u32;
        }
    }

    fn statements(&mut self, stmts: &'a [Stmt]) {
        self.scope(|this| this.list(stmts));
    }

    fn list(&mut self, stmts: &'a [Stmt]) {
        let (parent, first) = (self.statement, self.graph.statements.next_idx());
        // Until the list's end is known, `list_end` leads to the next statement in it.
        for stmt in stmts {
            let id = self.graph.statements.next_idx();
            self.enter(stmt);
            let block = self.current();
            self.graph.statements.push(Statement { stmt, block, parent, list_end: id });
            self.push(Step::Statement(id));
            self.statement = Some(id);
            deeper(|| self.statement(stmt));
            self.graph.statements[id].list_end = self.graph.statements.next_idx();
        }
        self.statement = parent;
        let (mut next, end) = (first, self.graph.statements.next_idx());
        while next < end {
            next = std::mem::replace(&mut self.graph.statements[next].list_end, end);
        }
    }

    /// Starts a block if jumps lead to the statement.
    fn enter(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Label(label) => self.start(target_of(label)),
            StmtKind::Case(..) | StmtKind::Default => {
                let [case] = self.targets();
                self.start(case);
                if let Some((switch, has_default)) = self.switches.last_mut() {
                    *has_default |= matches!(stmt.kind, StmtKind::Default);
                    self.jumps.push((*switch, case, None));
                }
            }
            _ => {}
        }
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt.kind {
            StmtKind::Empty | StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default => {}
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(local, value) => {
                value.into_iter().for_each(|value| self.value(value));
                self.push(Step::Declare(local, value));
                self.graph.scopes[local].start = self.graph.steps.len() as u32;
                self.declared.push(local);
            }
            StmtKind::Block(ref stmts) => self.statements(stmts),
            StmtKind::If(condition, ref then, ref otherwise) if otherwise.is_empty() => {
                let [holds, end] = self.targets();
                self.branch(condition, holds, end);
                self.start(holds);
                self.statements(then);
                self.start(end);
            }
            StmtKind::If(condition, ref then, ref otherwise) => {
                self.choose(condition, |this| this.statements(then), |this| this.statements(otherwise))
            }
            StmtKind::For { ref init, condition, step, ref body } => self.scope(|this| {
                let [head, round, next, end] = this.targets();
                this.list(init);
                this.start(head);
                if let Some(condition) = condition {
                    this.branch(condition, round, end);
                    this.start(round);
                }
                this.loop_body(body, next, end);
                step.into_iter().for_each(|step| this.discard(step));
                this.jump([head]);
                this.start(end);
            }),
            StmtKind::DoWhile(ref body, condition) => {
                let [head, next, end] = self.targets();
                self.start(head);
                self.loop_body(body, next, end);
                self.branch(condition, head, end);
                self.start(end);
            }
            StmtKind::Switch(subject, ref body) => self.switch(subject, body),
            StmtKind::Goto(label) => self.jump([target_of(label)]),
            StmtKind::ComputedGoto(target) => {
                self.value(target);
                self.jump([self.computed_jump]);
            }
            StmtKind::Break => self.jump(self.breaks.last().copied()),
            StmtKind::Continue => self.jump(self.continues.last().copied()),
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.value(value));
                self.jump([self.exit]);
            }
        }
    }

    fn loop_body(&mut self, body: &'a [Stmt], next: Target, end: Target) {
        self.breaks.push(end);
        self.continues.push(next);
        self.statements(body);
        self.continues.pop();
        self.breaks.pop();
        self.start(next);
    }

    fn switch(&mut self, subject: ExprId, body: &'a [Stmt]) {
        let [end] = self.targets();
        self.value(subject);
        let block = self.current();
        self.jump([]);
        self.switches.push((block, false));
        self.breaks.push(end);
        self.statements(body);
        self.breaks.pop();
        if let Some((_, false)) = self.switches.pop() {
            self.jumps.push((block, end, None));
        }
        self.start(end);
    }

    fn choose(&mut self, condition: ExprId, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let [holds, fails, end] = self.targets();
        self.branch(condition, holds, fails);
        self.start(holds);
        then(self);
        self.jump([end]);
        self.start(fails);
        otherwise(self);
        self.start(end);
    }

    fn branch(&mut self, condition: ExprId, holds: Target, fails: Target) {
        match *self.body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, operand) => deeper(|| self.branch(operand, fails, holds)),
            ExprKind::Logical(op, left, right) => {
                let [second] = self.targets();
                let (left_holds, left_fails) =
                    if op == LogicalOp::And { (second, fails) } else { (holds, second) };
                deeper(|| self.branch(left, left_holds, left_fails));
                self.start(second);
                deeper(|| self.branch(right, holds, fails));
            }
            _ => {
                self.value(condition);
                let (from, known) = (self.current(), evaluate(self.types, self.body, condition));
                for (truth, target) in [(true, holds), (false, fails)] {
                    if known.is_none_or(|value| value.is_zero() != truth) {
                        self.jumps.push((from, target, Some((condition, truth))));
                    }
                }
                self.jump([]);
            }
        }
    }

    /// gcc drops a read whose value is not used.
    fn discard(&mut self, expr: ExprId) {
        match self.body.kind(expr) {
            _ if self.graph.has_call[expr] || self.types.is_volatile(self.body.exprs[expr].ty) => {
                self.value(expr)
            }
            ExprKind::Deref(_) | ExprKind::Index(..) | ExprKind::Member(..) => {
                self.locate(expr, Purpose::Address)
            }
            kind @ (ExprKind::Convert(_) | ExprKind::Unary(..) | ExprKind::Binary(..)) => {
                kind.for_each_operand(|operand| deeper(|| self.discard(operand)))
            }
            _ => self.value(expr),
        }
    }

    /// Runs `build`, which adds the steps of `expr` and its operands.
    fn sequence(&mut self, expr: ExprId, build: impl FnOnce(&mut Self)) {
        let is_unordered = self.graph.has_call[expr] && self.has_unordered_call(expr);
        is_unordered.then(|| self.push(Step::Unordered));
        deeper(|| build(self));
        (is_unordered && self.is_open).then(|| self.push(Step::Unordered));
    }

    fn has_unordered_call(&self, expr: ExprId) -> bool {
        let kind = self.body.kind(expr);
        let is_ordered = match *kind {
            ExprKind::Assign(target, _) => matches!(self.body.kind(target), ExprKind::Local(_)),
            _ => matches!(kind, ExprKind::Logical(..) | ExprKind::Conditional(..) | ExprKind::Comma(..)),
        };
        let (mut count, mut has_call) = (0, false);
        kind.for_each_operand(|operand| {
            count += usize::from(!matches!(self.body.kind(operand), ExprKind::Int(..) | ExprKind::Null));
            has_call |= self.graph.has_call[operand];
        });
        !is_ordered && has_call && count > 1
    }

    fn locate(&mut self, place: ExprId, purpose: Purpose) {
        match *self.body.kind(place) {
            ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::String(_) => {}
            ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => {
                deeper(|| self.locate(outer, purpose))
            }
            ExprKind::Deref(pointer) => self.value(pointer),
            ExprKind::Index(base, index) => self.sequence(place, |this| {
                match this.types.is_pointer(this.body.exprs[base].ty) {
                    true => this.value(base),
                    false => this.locate(base, purpose),
                }
                this.value(index);
            }),
            ExprKind::CompoundLiteral(local, value) => {
                self.value(value);
                self.push(Step::Declare(local, Some(value)));
            }
            // Such as the struct that a call returns.
            _ => return self.value(place),
        }
        self.push(Step::Locate(place, purpose));
    }

    fn value(&mut self, expr: ExprId) {
        use ExprKind::*;
        match *self.body.kind(expr) {
            Int(..) | Null | Enumerator(..) | Named(..) => self.push(Step::Compute(expr)),
            Local(_) | Symbol(_) | Member(..) | Index(..) | Deref(_) | ComplexPart(..)
            | CompoundLiteral(..) => {
                self.locate(expr, Purpose::Access);
                self.push(Step::Load(expr));
            }
            Assign(target, value) | Update { target, value, .. } => self.sequence(expr, |this| {
                this.value(value);
                this.locate(target, Purpose::Access);
                matches!(this.body.kind(expr), Update { .. }).then(|| this.push(Step::Load(target)));
                this.push(Step::Store(expr));
            }),
            Call(..) | Intrinsic(..) => self.sequence(expr, |this| this.call(expr)),
            _ => self.sequence(expr, |this| {
                this.operands(expr);
                this.push(Step::Compute(expr));
            }),
        }
    }

    fn operands(&mut self, expr: ExprId) {
        match *self.body.kind(expr) {
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => self.locate(place, Purpose::Address),
            ExprKind::Convert(operand) if self.types.is_void(self.body.exprs[expr].ty) => {
                self.discard(operand)
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => {
                let [end] = self.targets();
                self.branch(expr, end, end);
                self.start(end);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.choose(condition, |this| this.value(then), |this| this.value(otherwise))
            }
            ExprKind::Comma(left, right) => {
                self.discard(left);
                self.value(right);
            }
            ExprKind::Statements(ref stmts, value) => self.scope(|this| {
                this.list(stmts);
                value.into_iter().for_each(|value| this.value(value));
            }),
            ExprKind::Call(callee, ref args) if called(self.program, self.body, callee).is_some() => {
                args.iter().for_each(|&arg| self.value(arg))
            }
            ref other => other.for_each_operand(|operand| self.value(operand)),
        }
    }

    fn call(&mut self, call: ExprId) {
        self.operands(call);
        self.push(Step::Call(call));
        let returns = !self.flow.ends_control(self.body, call);
        match self.long_jump {
            Some((long_jump, _)) => {
                let [next] = self.targets();
                self.jump([long_jump].into_iter().chain(returns.then_some(next)));
                self.start(next);
                if self.program.role_of_call(self.body, call) == Some(Role::SetJump) {
                    self.long_jump.iter_mut().for_each(|(_, resumptions)| resumptions.push(next));
                }
            }
            None if !returns => self.jump([]),
            None => {}
        }
    }
}
