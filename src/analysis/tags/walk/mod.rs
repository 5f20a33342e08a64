//! Goes through one body with what is known of the tags of its objects, and notes each access to the union.

mod expressions;
mod facts;

use std::sync::OnceLock;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::sets::{Known, Tags};
use super::{Findings, Subject, holds};
use crate::analysis::allocators::Allocators;
use crate::analysis::callbacks::LooseCallbacks;
use crate::analysis::cfg::ControlFlow;
use crate::analysis::layouts::Exposures;
use crate::analysis::locals::{Definition, Usage, usages};
use crate::ctypes::{TypeId, Types};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, LocalId, LogicalOp, Node, Program, Role, Stmt, StmtKind, SymbolId,
    UnaryOp, uncast,
};
use crate::stack::deeper;

/// Past this many objects, the oldest facts are dropped.
const MAX_FACTS: usize = 16;

pub struct Context<'a, 'p> {
    pub program: &'p Program,
    pub flow: &'a ControlFlow<'a>,
    pub allocators: &'a Allocators,
    pub exposures: &'a Exposures,
    pub subject: Subject,
    /// The functions whose callers are all walked.
    pub users: &'a FxHashSet<SymbolId>,
    pub addressed: &'a FxHashSet<SymbolId>,
    /// Some function copies or fills through a `void *`.
    pub copies_untyped: bool,
    pub loose_callbacks: &'a OnceLock<LooseCallbacks<'p>>,
}

/// A struct, or a pointer to one.
#[derive(Clone, Copy)]
enum Path {
    /// One whose address is not taken.
    Local(LocalId),
    InMemory(ExprId),
}

/// `None` where control cannot be.
type Facts = Option<Vec<(Path, Known)>>;

struct Walk<'a, 'p> {
    context: &'a Context<'a, 'p>,
    types: &'a Types,
    id: SymbolId,
    body: &'a Body,
    usages: IndexVec<LocalId, Usage>,
    findings: &'a mut Findings,
    facts: Facts,
    /// The argument of the last `free` or `realloc`.
    given_back: Option<ExprId>,
}

pub fn walk(context: &Context, id: SymbolId, findings: &mut Findings) {
    let (types, Some(body)) = (&context.program.types, context.program.body(id)) else { return };
    let mut walk = Walk {
        context,
        types,
        id,
        body,
        usages: usages(types, body),
        findings,
        facts: Some(Vec::new()),
        given_back: None,
    };
    // After a `longjmp`, nothing would be known.
    walk.findings.is_refuted |= context.users.contains(&id)
        && context.program.uses[id]
            .iter()
            .any(|&used| context.program.mapping(used).is_some_and(|m| m.role == Some(Role::SetJump)));
    for (position, &param) in body.params.iter().enumerate() {
        if walk.is_subject(body.locals[param].ty) && !walk.usages[param].is_addressed {
            walk.learn(Path::Local(param), Known::of(walk.passed(position)));
        }
    }
    walk.statements(&body.stmts);
    body.value.into_iter().for_each(|value| _ = walk.value(value));
}

impl Walk<'_, '_> {
    fn is_subject(&self, ty: TypeId) -> bool {
        self.types.record_id(self.types.pointee(ty).unwrap_or(ty)) == Some(self.context.subject.holder)
    }

    fn passed(&self, position: usize) -> Tags {
        let Context { program, users, addressed, .. } = self.context;
        if !users.contains(&self.id) || program.main == Some(self.id) {
            return Tags::all();
        }
        let direct = self.findings.arguments.get(&(self.id, position)).cloned().unwrap_or_default();
        if !addressed.contains(&self.id) {
            return direct;
        }
        let is_loose = || {
            let loose = self.context.loose_callbacks.get_or_init(|| LooseCallbacks::new(program));
            loose.contains(program.symbols[self.id].ty, || self.context.exposures)
        };
        match self.is_subject(self.body.locals[self.body.params[position]].ty) && !is_loose() {
            true => {
                direct.union(&self.findings.indirect_arguments.get(&position).cloned().unwrap_or_default())
            }
            false => Tags::all(),
        }
    }

    /// The struct of `expr`, if that is its member at `index`.
    fn holder_of(&self, expr: ExprId, index: u32) -> Option<ExprId> {
        let ExprKind::Member(whole, own) = *self.body.kind(expr) else { return None };
        (own == index && self.types.record_id(self.body.exprs[whole].ty) == Some(self.context.subject.holder))
            .then_some(whole)
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| deeper(|| self.statement(stmt)));
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt.kind {
            StmtKind::Empty => {}
            StmtKind::Expr(expr) => {
                self.discard(expr);
                self.facts.take_if(|_| self.context.flow.ends_control(self.body, expr));
            }
            StmtKind::Declare(local, value) => {
                let ty = self.body.locals[local].ty;
                let known = value.map_or(
                    Known { is_new: !self.types.is_pointer(ty), ..Known::of(Tags::all()) },
                    |value| self.value(value),
                );
                self.forget(Node::Stmt(stmt));
                let usage = &self.usages[local];
                let path = if usage.is_addressed {
                    usage.uses.first().map(|&used| Path::InMemory(used))
                } else {
                    Some(Path::Local(local))
                };
                // Through the address of a pointer, its object can be reached unseen.
                let is_new = known.is_new && !(usage.is_addressed && self.types.is_pointer(ty));
                let known = Known { is_new, ..known };
                path.filter(|_| self.is_subject(ty))
                    .into_iter()
                    .for_each(|path| self.learn(path, known.clone()));
            }
            StmtKind::Block(ref inner) => self.statements(inner),
            StmtKind::If(condition, ref then, ref otherwise) => {
                let failed = self.test(condition);
                self.statements(then);
                let after = std::mem::replace(&mut self.facts, failed);
                self.statements(otherwise);
                self.join(after);
            }
            StmtKind::For { ref init, condition, step, ref body } => {
                self.statements(init);
                self.repetition(stmt, |walk| {
                    let start = walk.facts.clone();
                    condition.into_iter().for_each(|condition| _ = walk.test(condition));
                    walk.statements(body);
                    walk.facts = start;
                    step.into_iter().for_each(|step| walk.discard(step));
                });
            }
            // A macro's `do { } while (0)`.
            StmtKind::DoWhile(ref body, condition)
                if self.constant(condition) == Some(0) && !self.jumps(body) =>
            {
                self.statements(body)
            }
            StmtKind::DoWhile(ref body, condition) => self.repetition(stmt, |walk| {
                let start = walk.facts.clone();
                walk.statements(body);
                walk.facts = start;
                walk.test(condition);
            }),
            StmtKind::Switch(subject, ref cases) => self.switch(stmt, subject, cases),
            // Those of a switch's own list are not seen here.
            StmtKind::Case(..) | StmtKind::Default => self.findings.is_refuted = true,
            StmtKind::Label(_) => self.facts = Some(Vec::new()),
            StmtKind::Return(value) => {
                if let Some(known) = value.map(|value| self.value(value)) {
                    let result = self.findings.results.entry(self.id).or_default();
                    *result = result.merge(&Known { is_new: false, ..known });
                }
                self.facts = None;
            }
            StmtKind::Goto(_) | StmtKind::ComputedGoto(_) | StmtKind::Break | StmtKind::Continue => {
                stmt.kind.for_each_expr(|target| self.discard(target));
                self.facts = None;
            }
        }
    }

    /// Whether a `break` or a `continue` stands anywhere in the list.
    fn jumps(&self, stmts: &[Stmt]) -> bool {
        let mut found = false;
        self.body.walk_list(stmts, &mut |node| {
            found |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::Break | StmtKind::Continue, .. }))
        });
        found
    }

    fn repetition(&mut self, stmt: &Stmt, inside: impl FnOnce(&mut Self)) {
        // A jump may lead into it.
        self.facts.get_or_insert_default();
        self.forget_all(stmt);
        let start = self.facts.clone();
        inside(self);
        self.facts = start;
    }

    fn switch(&mut self, stmt: &Stmt, subject: ExprId, mut cases: &[Stmt]) {
        self.discard(subject);
        while let [Stmt { kind: StmtKind::Block(inner), .. }] = cases {
            cases = inner;
        }
        let values = |case: &Stmt| match case.kind {
            StmtKind::Case(value, None) => {
                Some(self.constant(value).map_or(Tags::all(), |value| Tags::only([value])))
            }
            StmtKind::Case(..) => Some(Tags::all()),
            _ => None,
        };
        let values = Vec::from_iter(cases.iter().map(values));
        let listed = values
            .iter()
            .flatten()
            .filter(|tags| tags.each(|_| true))
            .fold(Tags::default(), |all, tags| all.union(tags));
        let (start, tested) = (self.facts.take(), self.tested_object(subject));
        for (case, values) in cases.iter().zip(values) {
            match values.or_else(|| matches!(case.kind, StmtKind::Default).then(|| listed.inverse())) {
                Some(values) => {
                    let above = std::mem::replace(&mut self.facts, start.clone());
                    self.narrow(tested, &values);
                    self.join(above);
                }
                None => deeper(|| self.statement(case)),
            }
        }
        self.facts = Some(start.unwrap_or_default());
        self.forget_all(stmt);
    }

    fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(self.types, self.body, expr)?.as_int().filter(|value| (0..=i32::MAX.into()).contains(value))
    }

    /// `expr` without the conversions that keep each natural `int` apart from all other values.
    fn unconverted(&self, mut expr: ExprId) -> ExprId {
        let bits = |expr: ExprId| self.types.int_range(self.body.exprs[expr].ty).map(|range| range.bits);
        while let ExprKind::Convert(operand) = *self.body.kind(expr)
            && bits(operand).is_some_and(|own| Some(own.max(32)) <= bits(expr))
        {
            expr = operand;
        }
        expr
    }

    fn tested_object(&self, value: ExprId) -> Option<Path> {
        self.path(self.holder_of(self.unconverted(value), self.context.subject.tag)?)
    }

    fn narrow(&mut self, path: Option<Path>, tags: &Tags) {
        let known = self.known(path);
        path.into_iter().for_each(|path| {
            self.learn(path, Known { tags: known.tags.intersection(tags), ..known.clone() })
        });
    }

    /// Goes on where the condition holds, and returns the facts for where it fails.
    fn test(&mut self, condition: ExprId) -> Facts {
        let (tested, tags) = match *self.body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let failed = deeper(|| self.test(operand));
                return std::mem::replace(&mut self.facts, failed);
            }
            ExprKind::Logical(op, left, right) => {
                let mut decided = deeper(|| self.test(left));
                if op == LogicalOp::Or {
                    std::mem::swap(&mut self.facts, &mut decided);
                }
                let mut failed = deeper(|| self.test(right));
                if op == LogicalOp::And {
                    std::mem::swap(&mut self.facts, &mut failed);
                }
                self.join(decided);
                if op == LogicalOp::And {
                    std::mem::swap(&mut self.facts, &mut failed);
                }
                return failed;
            }
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), left, right) => {
                let sides = [(left, right), (right, left)].into_iter();
                match sides
                    .filter_map(|(tag, value)| self.tested_object(tag).zip(self.constant(value)))
                    .next()
                {
                    Some((path, value)) if op == BinaryOp::Eq => (Some(path), Tags::only([value])),
                    Some((path, value)) => (Some(path), Tags::only([value]).inverse()),
                    None => (None, Tags::all()),
                }
            }
            _ => (self.tested_object(condition), Tags::only([0]).inverse()),
        };
        self.discard(condition);
        let before = self.facts.clone();
        self.narrow(tested, &tags.inverse());
        let failed = std::mem::replace(&mut self.facts, before);
        self.narrow(tested, &tags);
        failed
    }
}
