//! Goes through one body with what is known of the tags of its objects, and notes each access to the union.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::sets::{Known, Tags};
use super::{Findings, Subject, holds};
use crate::analysis::allocators::Allocators;
use crate::analysis::cfg::ControlFlow;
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

pub struct Context<'a> {
    pub program: &'a Program,
    pub flow: &'a ControlFlow<'a>,
    pub allocators: &'a Allocators,
    pub subject: Subject,
    /// The functions whose callers are all walked.
    pub users: &'a FxHashSet<SymbolId>,
    pub addressed: &'a FxHashSet<SymbolId>,
    /// Some function copies or fills through a `void *`.
    pub copies_untyped: bool,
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

struct Walk<'a> {
    context: &'a Context<'a>,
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

impl Walk<'_> {
    fn is_subject(&self, ty: TypeId) -> bool {
        self.types.record_id(self.types.pointee(ty).unwrap_or(ty)) == Some(self.context.subject.holder)
    }

    fn passed(&self, position: usize) -> Tags {
        match self.context.addressed.contains(&self.id)
            || !self.context.users.contains(&self.id)
            || self.context.program.main == Some(self.id)
        {
            true => Tags::all(),
            false => self.findings.arguments.get(&(self.id, position)).cloned().unwrap_or_default(),
        }
    }

    /// The struct of `expr`, if that is its member at `index`.
    fn holder_of(&self, expr: ExprId, index: u32) -> Option<ExprId> {
        let ExprKind::Member(whole, own) = *self.body.kind(expr) else { return None };
        (own == index && self.types.record_id(self.body.exprs[whole].ty) == Some(self.context.subject.holder))
            .then_some(whole)
    }

    fn path(&self, mut expr: ExprId) -> Option<Path> {
        if let ExprKind::Deref(pointer) = *self.body.kind(expr)
            && !self.types.is_pointer(self.body.exprs[expr].ty)
        {
            expr = pointer;
        }
        let mut is_steady = self.body.is_lvalue(expr) && !self.body.contains(expr, ExprKind::has_effect);
        self.body.walk_expr(expr, &mut |node| {
            is_steady &= !matches!(node, Node::Expr(part) if self.types.is_volatile(self.body.exprs[part].ty))
        });
        match *self.body.kind(expr) {
            ExprKind::Local(local) if !self.usages[local].is_addressed => Some(Path::Local(local)),
            _ => is_steady.then_some(Path::InMemory(expr)),
        }
    }

    fn is_same(&self, a: Path, b: Path) -> bool {
        match (a, b) {
            (Path::Local(a), Path::Local(b)) => a == b,
            (Path::InMemory(a), Path::InMemory(b)) => self.body.same_value(self.types, a, b),
            _ => false,
        }
    }

    fn known(&self, path: Option<Path>) -> Known {
        let Some(facts) = &self.facts else { return Known::default() };
        let fact = facts.iter().find(|(other, _)| path.is_some_and(|path| self.is_same(path, *other)));
        fact.map_or(Known::of(Tags::all()), |(_, known)| known.clone())
    }

    fn learn(&mut self, path: Path, known: Known) {
        let Some(mut facts) = self.facts.take() else { return };
        facts.retain(|&(other, _)| !self.is_same(path, other));
        facts.drain(..facts.len().saturating_sub(MAX_FACTS));
        facts.push((path, known));
        self.facts = Some(facts);
    }

    fn join(&mut self, other: Facts) {
        self.facts = match (self.facts.is_some(), other) {
            (true, Some(other)) => Some(
                other.into_iter().map(|(path, known)| (path, known.merge(&self.known(Some(path))))).collect(),
            ),
            (false, other) => other,
            (true, None) => self.facts.take(),
        };
    }

    /// Whether the lvalue is a member, and lies in no union but the subject's.
    fn is_own_member(&self, place: ExprId) -> bool {
        let outer = |&part: &ExprId| match *self.body.kind(part) {
            ExprKind::Member(outer, _) => Some(outer),
            ExprKind::Index(array, _) if self.types.is_array(self.body.exprs[array].ty) => Some(array),
            _ => None,
        };
        matches!(self.body.kind(place), ExprKind::Member(..))
            && !std::iter::successors(outer(&place), outer).any(|part| {
                self.holder_of(part, self.context.subject.union).is_none()
                    && self
                        .types
                        .record_id(self.body.exprs[part].ty)
                        .is_some_and(|id| self.types.records[id].is_union)
            })
    }

    /// Forgets what one node may change.
    fn forget(&mut self, node: Node) {
        let (body, program) = (self.body, self.context.program);
        let (local, is_whole) = match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare(local, _), .. }) => (Some(local), false),
            Node::Stmt(Stmt { kind: StmtKind::Label(_), .. }) => {
                return self.facts.iter_mut().for_each(Vec::clear);
            }
            Node::Stmt(_) => return,
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                    let local =
                        body.root_local(self.types, target).filter(|&local| !self.usages[local].is_addressed);
                    match self.holder_of(target, self.context.subject.tag) {
                        // Only a new object gets a tag, and this may be its second.
                        Some(whole) => {
                            return self
                                .path(whole)
                                .into_iter()
                                .for_each(|path| self.learn(path, Known::of(Tags::all())));
                        }
                        None if local.is_some() && !matches!(body.kind(target), ExprKind::Local(_)) => {
                            (None, false)
                        }
                        None => (
                            local,
                            local.is_none()
                                && holds(self.types, body.exprs[target].ty, self.context.subject.holder),
                        ),
                    }
                }
                ExprKind::Call(..) if self.context.flow.only_computes(body, expr) => return,
                ExprKind::Call(..) => (None, self.findings.is_replaced),
                ExprKind::CompoundLiteral(local, _) => (Some(local), false),
                ExprKind::Intrinsic(..) => (None, false),
                _ => return,
            },
        };
        let written = match node {
            Node::Expr(expr)
                if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = *body.kind(expr) =>
            {
                Some(program.bare(body.exprs[target].ty))
                    .filter(|&ty| self.types.is_scalar(ty) && self.types.size_of(ty) > Some(1))
                    .filter(|_| self.is_own_member(target))
            }
            _ => None,
        };
        let is_private = local.is_some_and(|local| !self.usages[local].is_addressed);
        // A store to a member of one scalar type changes no other, or else the struct's layout is observed.
        let may_change = |part: ExprId| match *body.kind(part) {
            ExprKind::Local(own) if Some(own) == local => true,
            _ if is_private || !body.is_lvalue(part) => false,
            ExprKind::Local(own)
                if !self.usages[own].is_addressed && self.types.is_scalar(body.locals[own].ty) =>
            {
                false
            }
            _ => written.is_none_or(|ty| {
                self.types.size_of(ty) == self.types.size_of(body.exprs[part].ty)
                    && self.types.is_pointer(ty) == self.types.is_pointer(body.exprs[part].ty)
            }),
        };
        let Some(mut facts) = self.facts.take() else { return };
        facts.retain(|&(path, _)| match path {
            Path::Local(own) => {
                Some(own) != local && !(is_whole && self.types.is_pointer(body.locals[own].ty))
            }
            Path::InMemory(expr) => {
                let mut is_changed = is_whole;
                body.walk_expr(expr, &mut |node| {
                    is_changed |= matches!(node, Node::Expr(part) if may_change(part))
                });
                !is_changed
            }
        });
        self.facts = Some(facts);
    }

    /// Forgets what a statement may change, for a place that any part of it may lead to.
    fn forget_all(&mut self, stmt: &Stmt) {
        let body = self.body;
        body.walk_list(std::slice::from_ref(stmt), &mut |node| self.forget(node));
        self.expose_new_objects();
    }

    fn expose_new_objects(&mut self) {
        self.facts.iter_mut().flatten().for_each(|(_, known)| known.is_new = false);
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

    /// For a value that is at most compared, so that a new object stays unseen.
    fn discard(&mut self, expr: ExprId) {
        self.evaluate(expr);
    }

    /// For a value that goes somewhere.
    fn value(&mut self, expr: ExprId) -> Known {
        let known = self.evaluate(expr);
        let target = |pointer: ExprId| self.types.pointee(self.body.exprs[pointer].ty);
        let holds_subject = |ty| holds(self.types, ty, self.context.subject.holder);
        self.findings.is_replaced |= self.context.copies_untyped
            && self.given_back != Some(expr)
            && matches!(self.body.kind(expr), ExprKind::Convert(_))
            && target(expr).is_some_and(|ty| !holds_subject(ty))
            && target(uncast(self.types, self.body, expr)).is_some_and(holds_subject);
        if self.context.program.role_of_call(self.body, uncast(self.types, self.body, expr))
            == Some(Role::Fill)
        {
            self.expose_new_objects();
        }
        let source = match *self.body.kind(uncast(self.types, self.body, expr)) {
            ExprKind::AddressOf(place) | ExprKind::Assign(place, _) => place,
            _ => uncast(self.types, self.body, expr),
        };
        match self.path(source).filter(|_| known.is_new) {
            Some(path) => {
                self.learn(path, Known { is_new: false, ..known.clone() });
                Known { is_new: false, ..known }
            }
            None => known,
        }
    }

    /// C does not say which of these goes first.
    fn unordered(&mut self, operands: &[ExprId]) {
        let body = self.body;
        let with_effects = Vec::from_iter(
            operands.iter().copied().filter(|&operand| body.contains(operand, ExprKind::has_effect)),
        );
        let has_other = |own: ExprId| {
            operands.iter().any(|&other| {
                other != own
                    && (self.is_subject(body.exprs[other].ty)
                        && self.types.is_pointer(body.exprs[other].ty)
                        && body.contains(own, |kind| matches!(kind, ExprKind::Call(..)))
                        || body.contains(other, |kind| matches!(kind, ExprKind::Member(..))))
            })
        };
        for operand in Vec::from_iter(with_effects.into_iter().filter(|&operand| has_other(operand))) {
            body.walk_expr(operand, &mut |node| self.forget(node));
        }
    }

    fn evaluate(&mut self, expr: ExprId) -> Known {
        deeper(|| self.by_kind(expr))
    }

    fn by_kind(&mut self, expr: ExprId) -> Known {
        let (ty, unknown) = (self.body.exprs[expr].ty, Known::of(Tags::all()));
        match *self.body.kind(expr) {
            ExprKind::Null => Known::default(),
            ExprKind::Convert(operand)
                if self.types.is_pointer(ty) && self.types.is_pointer(self.body.exprs[operand].ty) =>
            {
                self.evaluate(operand)
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                self.unordered(&[left, right]);
                [left, right].into_iter().for_each(|operand| self.discard(operand));
                unknown
            }
            ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => {
                let failed = self.test(expr);
                self.join(failed);
                unknown
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let failed = self.test(condition);
                let first = self.value(then);
                let after = std::mem::replace(&mut self.facts, failed);
                let second = self.value(otherwise);
                self.join(after);
                first.merge(&second)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.value(second)
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                value.map_or(unknown, |value| self.value(value))
            }
            ExprKind::Assign(target, value) => self.assignment(expr, target, value),
            ExprKind::Update { target, value, .. } => {
                self.unordered(&[target, value]);
                self.value(value);
                self.place(target, [true, true]);
                self.forget(Node::Expr(expr));
                unknown
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => {
                let has_member = self.place(place, [true, true]);
                self.findings.has_member_address |= has_member;
                // A struct can be found from any of its members.
                if self.body.root(self.types, place) != place {
                    self.expose_new_objects();
                }
                if self.types.is_pointer(self.body.exprs[place].ty)
                    || !self.is_subject(self.body.exprs[place].ty)
                {
                    unknown
                } else {
                    self.known(self.path(place))
                }
            }
            ExprKind::Call(callee, ref args) => self.call(expr, callee, args),
            ExprKind::Aggregate(ref entries) if self.is_subject(ty) => self.initialiser(entries),
            ExprKind::CompoundLiteral(_, value) => {
                let known = self.value(value);
                self.forget(Node::Expr(expr));
                known
            }
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Deref(_)
            | ExprKind::Index(..) => {
                self.place(expr, [true, false]);
                let known = if self.is_subject(ty) { self.known(self.path(expr)) } else { unknown };
                Known { is_new: known.is_new && self.types.is_pointer(ty), ..known }
            }
            ref other => {
                let mut operands = Vec::new();
                other.for_each_operand(|operand| operands.push(operand));
                self.unordered(&operands);
                operands.into_iter().for_each(|operand| _ = self.value(operand));
                self.forget(Node::Expr(expr));
                unknown
            }
        }
    }

    /// Notes that an lvalue is read, written or both, and says whether it lies in the union.
    fn place(&mut self, place: ExprId, [reads, writes]: [bool; 2]) -> bool {
        let Subject { union, tag, .. } = self.context.subject;
        self.findings.is_refuted |= writes && self.holder_of(place, tag).is_some();
        match *self.body.kind(place) {
            ExprKind::Member(outer, member) if let Some(whole) = self.holder_of(outer, union) => {
                let known = self.object(whole);
                for (tags, _) in [(&mut self.findings.reads, reads), (&mut self.findings.writes, writes)]
                    .into_iter()
                    .filter(|access| access.1)
                {
                    let tags = tags.entry(member).or_default();
                    *tags = tags.union(&known.tags);
                }
                match self.path(whole) {
                    Some(path) => self.learn(path, Known { is_new: false, ..known }),
                    None => self.expose_new_objects(),
                }
                true
            }
            ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => {
                deeper(|| self.place(outer, [reads, writes]))
            }
            ExprKind::Index(base, index) => {
                self.unordered(&[base, index]);
                self.value(index);
                if self.types.is_pointer(self.body.exprs[base].ty) {
                    self.value(base);
                    return false;
                }
                deeper(|| self.place(base, [reads, writes]))
            }
            ExprKind::Deref(pointer) => {
                self.discard(pointer);
                false
            }
            ExprKind::Local(_) | ExprKind::Symbol(_) => false,
            _ => {
                self.value(place);
                false
            }
        }
    }

    /// What is known of the struct whose member is accessed.
    fn object(&mut self, whole: ExprId) -> Known {
        match *self.body.kind(whole) {
            ExprKind::Deref(pointer) => self.evaluate(pointer),
            _ if self.body.is_lvalue(whole)
                && !matches!(self.body.kind(whole), ExprKind::CompoundLiteral(..)) =>
            {
                self.place(whole, [true, false]);
                self.known(self.path(whole))
            }
            _ => self.evaluate(whole),
        }
    }

    /// The values of an integer, once it is stored in the tag.
    fn tag_value(&self, value: ExprId) -> Known {
        let tag = &self.types.records[self.context.subject.holder].fields[self.context.subject.tag as usize];
        let range = self.types.int_range(tag.ty);
        let bits = tag.bits.map_or(range.map_or(0, |range| range.bits), |bits| bits.width.into());
        let known = self.number(value);
        let fits = |value: i128| {
            value >> bits.saturating_sub(u32::from(range.is_some_and(|range| range.signed))).min(64) == 0
        };
        if known.tags.each(fits) { known } else { Known::of(Tags::all()) }
    }

    fn number(&self, mut value: ExprId) -> Known {
        let mut limit = i128::MAX;
        while let ExprKind::Convert(operand) = *self.body.kind(value)
            && self.constant(value).is_none()
            && let Some(range) = self.types.int_range(self.body.exprs[value].ty)
        {
            (value, limit) = (operand, limit.min(1 << (range.bits.min(64) - 1)));
        }
        let known = match *self.body.kind(value) {
            _ if let Some(constant) = self.constant(value) => Known::of(Tags::only([constant])),
            ExprKind::Local(local)
                if let Usage { is_addressed: false, ref definitions, .. } = self.usages[local]
                    && definitions[..] == [Definition::Argument]
                    && self.types.is_integer(self.body.locals[local].ty)
                    && let Some(position) = self.body.params.iter().position(|&param| param == local) =>
            {
                Known { param: Some(position), ..Known::of(self.passed(position)) }
            }
            ExprKind::Conditional(_, then, otherwise) => {
                Known::of(self.number(then).tags.union(&self.number(otherwise).tags))
            }
            _ => Known::of(Tags::all()),
        };
        if known.tags.each(|value| value < limit) { known } else { Known::of(Tags::all()) }
    }

    fn assignment(&mut self, expr: ExprId, target: ExprId, value: ExprId) -> Known {
        let (ty, subject) = (self.body.exprs[target].ty, self.context.subject);
        self.unordered(&[target, value]);
        let known = self.value(value);
        if let Some(whole) = self.holder_of(target, subject.tag) {
            let is_new = self.object(whole).is_new && self.path(whole).is_some() || self.facts.is_none();
            self.findings.is_refuted |= !is_new;
            let tags = self.tag_value(value);
            self.path(whole).into_iter().for_each(|path| self.learn(path, tags.clone()));
            return Known::of(Tags::all());
        }
        let is_private =
            self.body.root_local(self.types, target).is_some_and(|local| !self.usages[local].is_addressed);
        let is_new =
            self.is_subject(ty) && !self.types.is_pointer(ty) && self.known(self.path(target)).is_new;
        self.findings.is_replaced |= !is_private && !is_new && holds(self.types, ty, subject.holder);
        self.place(target, [false, true]);
        self.forget(Node::Expr(expr));
        // A store through a path that it changes says nothing of what that path now leads to.
        let is_steady = match *self.body.kind(self.body.root(self.types, target)) {
            ExprKind::Deref(pointer) => matches!(self.path(pointer), Some(Path::Local(_))),
            ref root => matches!(root, ExprKind::Local(_) | ExprKind::Symbol(_)),
        } && !self.body.contains(target, |kind| matches!(kind, ExprKind::Index(..)));
        if let Some(path) = self.path(target).filter(|_| self.is_subject(ty) && is_steady) {
            // Other pointers may lead to a struct that is cleared.
            let is_unseen = matches!(path, Path::Local(_)) && (is_new || is_private);
            self.learn(path, Known { is_new: known.is_new && is_unseen, ..known.clone() });
        }
        known
    }

    fn initialiser(&mut self, entries: &[(u64, ExprId)]) -> Known {
        let Subject { union, tag, .. } = self.context.subject;
        let entry =
            |index: u32| entries.iter().find(|entry| entry.0 == u64::from(index)).map(|entry| entry.1);
        self.unordered(&Vec::from_iter(entries.iter().map(|entry| entry.1)));
        entries.iter().for_each(|&(_, value)| _ = self.value(value));
        let known = entry(tag).map_or(Known::of(Tags::only([0])), |value| self.tag_value(value));
        match entry(union).map(|value| self.body.kind(value)) {
            None => {}
            Some(ExprKind::Aggregate(members)) => {
                let is_zero = |value| {
                    matches!(self.body.kind(value), ExprKind::Null) || self.constant(value) == Some(0)
                };
                for member in
                    Vec::from_iter(members.iter().filter(|member| !is_zero(member.1)).map(|member| member.0))
                {
                    let tags = self.findings.writes.entry(member as u32).or_default();
                    *tags = tags.union(&known.tags);
                }
            }
            Some(_) => self.findings.is_refuted = true,
        }
        // A struct that is all zeros can still be given its tag.
        let is_blank = entries.iter().all(|&(index, value)| {
            index != u64::from(union) && (index != u64::from(tag) || self.constant(value) == Some(0))
        });
        Known { is_new: is_blank, ..known }
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> Known {
        let (program, body, holder) = (self.context.program, self.body, self.context.subject.holder);
        let function = program.callee(body, expr);
        let allocator = function.and_then(|id| self.context.allocators.get(&id));
        let role = program.role_of_call(body, expr).or(allocator.map(|allocator| allocator.role));
        self.unordered(&[args, &[callee]].concat());
        self.discard(callee);
        let target = args.first().map(|&arg| uncast(self.types, body, arg));
        if role == Some(Role::Fill)
            && let (Some(target), &[_, value, size]) = (target, args)
            && self.constant(value) == Some(0)
            && !body.contains(size, ExprKind::has_effect)
            && !body.contains(target, ExprKind::has_effect)
            && self.evaluate(target).is_new
        {
            self.discard(size);
            return Known::of(Tags::all());
        }
        let passed = Vec::from_iter(args.iter().map(|&arg| {
            self.given_back = Some(arg).filter(|_| matches!(role, Some(Role::Release | Role::Reallocate)));
            let known = self.value(arg);
            if self.types.is_integer(body.exprs[arg].ty) { self.number(arg) } else { known }
        }));
        // Through a `void *`, any object may be copied.
        let may_hold = |target: ExprId| {
            self.types
                .pointee(body.exprs[target].ty)
                .is_some_and(|ty| self.types.is_void(ty) || holds(self.types, ty, holder))
        };
        self.findings.is_replaced |=
            matches!(role, Some(Role::Copy | Role::Fill | Role::Sort)) && target.is_some_and(may_hold);
        if let Some(id) = function.filter(|id| self.context.users.contains(id)) {
            let params =
                self.types.signature(program.symbols[id].ty).map_or(&[][..], |signature| &signature.params);
            for (position, &param) in params.iter().enumerate() {
                let is_own_type = args
                    .get(position)
                    .is_some_and(|&arg| program.bare(body.exprs[arg].ty) == program.bare(param));
                let tags = self.findings.arguments.entry((id, position)).or_default();
                *tags = if is_own_type { tags.union(&passed[position].tags) } else { Tags::all() };
            }
        }
        self.forget(Node::Expr(expr));
        if matches!(role, Some(Role::Allocate | Role::AllocateZeroed)) {
            return Known { is_new: true, ..Known::of(Tags::all()) };
        }
        match function.filter(|id| self.context.users.contains(id)).map(|id| self.findings.results.get(&id)) {
            Some(Some(Known { param: Some(position), tags, .. }))
                if let Some(argument) = passed.get(*position) =>
            {
                Known { tags: tags.intersection(&argument.tags), is_new: false, param: argument.param }
            }
            Some(result) => Known::of(result.map_or(Tags::default(), |result| result.tags.clone())),
            None => Known::of(Tags::all()),
        }
    }
}
