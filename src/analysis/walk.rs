//! Goes through the expressions of one body in the order in which they run.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{Goal, Subject};
use super::control::{Exits, Writes};
use super::facts::{Fact, State};
use super::interval::Interval;
use super::paths::{MEMORY, PathId, Paths, Storage, Term};
use super::{BodyProofs, Known, Proved};
use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, Program, Role, Stmt, SymbolId, UnaryOp};

/// No object is larger than the address space.
const LENGTH: Interval = Interval { min: 0, max: (1 << 56) - 1 };

/// What an lvalue is evaluated for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Access,
    Address,
}

pub struct Walker<'a> {
    pub program: &'a Program,
    pub types: &'a Types,
    pub body: &'a Body,
    pub allocators: &'a FxHashSet<SymbolId>,
    pub paths: Paths<'a>,
    pub state: State,
    pub proofs: BodyProofs,
    pub goals: Vec<Goal>,
    /// Whether each expression holds a call that may write memory or not return.
    pub calls: IndexVec<ExprId, bool>,
    pub loops: FxHashMap<*const Stmt, Writes>,
    pub exits: Exits,
}

pub(super) fn prove(program: &Program, allocators: &FxHashSet<SymbolId>, symbol: SymbolId) -> BodyProofs {
    let forms_pointer = |body: &&Body| {
        let is_address = |kind: &ExprKind| match *kind {
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => {
                matches!(body.kind(place), ExprKind::Index(..) | ExprKind::Member(..))
            }
            _ => matches!(kind, ExprKind::Offset(..)),
        };
        body.value.is_none()
            || !body.locals.is_empty()
            || body.exprs.iter().any(|expr| is_address(&expr.kind))
    };
    let Some(body) = program.body(symbol).filter(forms_pointer) else {
        return BodyProofs::default();
    };
    let _whereabouts = program.symbols[symbol].whereabouts();
    let mut walker = Walker {
        program,
        types: &program.types,
        body,
        allocators,
        paths: Paths::new(program, body),
        state: State::default(),
        proofs: BodyProofs { exprs: index_vec![Known::NOTHING; body.exprs.len()], ..BodyProofs::default() },
        goals: Vec::new(),
        calls: index_vec![false; body.exprs.len()],
        loops: FxHashMap::default(),
        exits: Exits::default(),
    };
    walker.find_writes(&body.stmts);
    for (position, &param) in body.params.iter().enumerate() {
        if program.types.is_pointer(body.locals[param].ty) {
            let path = walker.paths.local(param);
            walker.await_access(Subject::Param(position), path, Term::ZERO);
        }
    }
    walker.statements(&body.stmts);
    body.value.into_iter().for_each(|value| _ = walker.value(value));
    walker.give_up_waiting();
    walker.conclude();
    walker.find_strides_across();
    BodyProofs { addressed: walker.paths.addressed, ..walker.proofs }
}

impl Walker<'_> {
    pub fn is_pointer(&self, expr: ExprId) -> bool {
        self.types.is_pointer(self.body.exprs[expr].ty)
    }

    fn is_size(&self, expr: ExprId) -> bool {
        self.program.bare(self.body.exprs[expr].ty) == crate::ctypes::TypeId::ULONG
    }

    pub fn prove(&mut self, expr: ExprId, proved: Proved) {
        self.proofs.exprs[expr].proved |= proved;
    }

    pub fn proved(&self, expr: ExprId) -> Proved {
        self.proofs.exprs[expr].proved
    }

    /// Of an expression that has been evaluated.
    pub fn path(&mut self, expr: ExprId) -> Option<PathId> {
        let constant = constants(&self.proofs);
        self.paths.of(expr, &|paths, index| paths.term(index, &constant))
    }

    pub fn term(&mut self, index: ExprId) -> Option<Term> {
        self.paths.term(index, &constants(&self.proofs))
    }

    pub fn learn(&mut self, fact: Fact) {
        let reads = match fact {
            Fact::NonNull(path) | Fact::Range(path, _) | Fact::New(path, _) => self.paths.reads(path),
            Fact::Exists(path, term) => self.paths.reads(path) | self.paths.term_reads(term),
        };
        self.state.add(fact, reads);
    }

    pub fn forget(&mut self, written: Storage) {
        self.state.overwrite(written);
        self.state.passed.retain(|&(path, _)| self.paths.reads(path) & written & !MEMORY == 0);
        for awaited in self.state.awaited.extract_if(.., |awaited| awaited.reads & written != 0) {
            self.goals[awaited.goal].is_missed = true;
        }
    }

    /// After something that may write any memory, or never return.
    fn forget_memory(&mut self) {
        self.forget(MEMORY);
        self.give_up_waiting();
    }

    /// A library function that writes no memory and always returns.
    pub fn is_pure(&self, callee: ExprId) -> bool {
        matches!(self.role(callee), Some(Role::Pure | Role::Length | Role::CompareText))
    }

    pub fn role(&self, callee: ExprId) -> Option<Role> {
        self.program.mapping(crate::ir::called(self.program, self.body, callee)?)?.role
    }

    /// Evaluates an expression. For anything but an integer, the result is `Interval::ANY`.
    pub fn value(&mut self, expr: ExprId) -> Interval {
        let is_unordered = self.has_unordered_call(expr);
        if is_unordered {
            self.forget_memory();
        }
        let range = crate::stack::deeper(|| self.by_kind(expr));
        if is_unordered {
            self.forget_memory();
        }
        if self.types.is_integer(self.body.exprs[expr].ty) {
            let known = Known::number(range);
            self.proofs.exprs[expr] = Known { proved: known.proved | self.proved(expr), ..known };
        }
        range
    }

    /// C leaves the order of operands open, so a call in one may come before or after the others.
    fn has_unordered_call(&self, expr: ExprId) -> bool {
        let kind = self.body.kind(expr);
        let is_ordered = match *kind {
            ExprKind::Assign(target, _) => matches!(self.body.kind(target), ExprKind::Local(_)),
            _ => matches!(kind, ExprKind::Logical(..) | ExprKind::Conditional(..) | ExprKind::Comma(..)),
        };
        if is_ordered || !self.calls[expr] {
            return false;
        }
        let (mut count, mut calls) = (0, false);
        kind.for_each_operand(|operand| {
            count += usize::from(!matches!(self.body.kind(operand), ExprKind::Int(..) | ExprKind::Null));
            calls |= self.calls[operand];
        });
        calls && count > 1
    }

    /// gcc drops a read whose value is not used, so it shows nothing.
    pub fn discard(&mut self, expr: ExprId) {
        match *self.body.kind(expr) {
            ExprKind::Deref(_) | ExprKind::Index(..) | ExprKind::Member(..) if !self.calls[expr] => {
                self.place(expr, Use::Address)
            }
            ref kind @ (ExprKind::Convert(_) | ExprKind::Unary(..) | ExprKind::Binary(..))
                if !self.calls[expr] =>
            {
                kind.for_each_operand(|operand| crate::stack::deeper(|| self.discard(operand)))
            }
            _ => _ = self.value(expr),
        }
    }

    fn by_kind(&mut self, expr: ExprId) -> Interval {
        let ty = self.types.int_range(self.body.exprs[expr].ty);
        match *self.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Enumerator(..) | ExprKind::Named(..) => return self.literal(expr),
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_) => {
                self.place(expr, Use::Access);
                return self.read(expr);
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => self.address(expr, place),
            ExprKind::Offset(op, base, amount) => self.sum(expr, op, base, amount),
            ExprKind::Convert(operand) if self.types.is_void(self.body.exprs[expr].ty) => {
                self.discard(operand)
            }
            ExprKind::Convert(operand) => {
                let range = self.value(operand);
                if self.is_pointer(expr) && self.is_pointer(operand) {
                    let bare = |side: ExprId| self.program.bare(self.body.exprs[side].ty);
                    let exists = self.points_to_object(operand) && bare(expr) == bare(operand);
                    let exists = if exists { Proved::EXISTS } else { Proved::empty() };
                    self.prove(expr, self.proved(operand) & Proved::NON_NULL | exists);
                }
                return range.converted(ty);
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => {
                let (holds, fails) = self.condition(expr);
                self.state = holds;
                self.state.merge(fails);
                return Interval::TRUTH;
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => {
                let range = self.value(operand);
                return Interval::exactly(0).combined(crate::ir::BinaryOp::Sub, range, ty);
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                return left.combined(op, right, ty);
            }
            ExprKind::Difference(left, right) => self.difference(expr, left, right),
            ExprKind::Assign(target, value) => return self.assignment(expr, target, value),
            ExprKind::Update { op, target, value, .. } if self.is_pointer(target) => {
                self.step(expr, op, target, value)
            }
            ExprKind::Update { op, target, value, yields_old } => {
                let (old, new) = self.update(op, target, value);
                return if yields_old { old } else { new }.converted(ty);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let (holds, fails) = self.condition(condition);
                self.state = holds;
                let first = self.value(then);
                let after = std::mem::replace(&mut self.state, fails);
                let second = self.value(otherwise);
                self.state.merge(after);
                if self.is_pointer(expr) {
                    self.prove(expr, self.proved(then) & self.proved(otherwise) & Proved::NON_NULL);
                }
                return first.union(second).converted(ty);
            }
            ExprKind::Comma(left, right) => {
                self.discard(left);
                return self.value(right);
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                return value.map_or(Interval::ANY, |value| self.value(value));
            }
            ExprKind::Call(callee, ref args) => return self.call(expr, callee, args),
            ExprKind::CompoundLiteral(local, value) => {
                self.value(value);
                self.forget(self.paths.local_write(local));
            }
            ref other => {
                other.for_each_operand(|operand| _ = self.value(operand));
                if matches!(other, ExprKind::Intrinsic(..)) {
                    self.forget_memory();
                }
            }
        }
        Interval::of(ty)
    }

    fn assignment(&mut self, expr: ExprId, target: ExprId, value: ExprId) -> Interval {
        let range = self.value(value).converted(self.types.int_range(self.body.exprs[target].ty));
        self.place(target, Use::Access);
        let (path, written) = (self.path(target), self.paths.written_by(target));
        let steady = path.filter(|_| self.stays_put(target));
        self.store(steady, written, value, range);
        if self.is_pointer(expr) {
            self.prove(expr, self.proved(value) & Proved::NON_NULL);
        }
        // A bit-field keeps only some of the bits.
        if path.is_some() { range } else { Interval::of(self.types.int_range(self.body.exprs[expr].ty)) }
    }

    /// Whether the lvalue still names the same object after it has been written, unlike `a[a[0]]`.
    pub fn stays_put(&mut self, target: ExprId) -> bool {
        let written = self.paths.written_by(target);
        let (mut place, mut reads) = (target, 0);
        while let ExprKind::Member(outer, _) = *self.body.kind(place) {
            place = outer;
        }
        self.body.kind(place).for_each_operand(|operand| {
            reads |= self.path(operand).map_or(Storage::MAX, |path| self.paths.reads(path))
        });
        reads & written == 0
    }

    /// `path`, if it is known, gets `value`, which lies in `range` if it is an integer.
    pub fn store(&mut self, path: Option<PathId>, written: Storage, value: ExprId, range: Interval) {
        self.forget(written);
        match path {
            Some(path) if self.is_pointer(value) => self.store_pointer(path, written, value),
            Some(path) if range != Interval::ANY => self.learn(Fact::Range(path, range)),
            _ => {}
        }
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> Interval {
        self.value(callee);
        args.iter().for_each(|&arg| _ = self.value(arg));
        self.find_arguments_apart(args);
        self.pass_arguments(callee, args);
        match self.role(callee) {
            Some(Role::SetJump) => self.forget(Storage::MAX),
            Some(Role::Length) => return LENGTH,
            // Such as `strspn`.
            _ if self.is_pure(callee)
                && self.is_size(expr)
                && args.iter().any(|&arg| self.is_pointer(arg)) =>
            {
                return LENGTH;
            }
            _ if self.is_pure(callee) => {}
            // These put no pointer to a new block anywhere else.
            Some(Role::Copy | Role::Fill | Role::Release) => {
                let new_blocks = Vec::from_iter(
                    self.state.facts.extract_if(.., |(fact, _)| matches!(fact, Fact::New(..))),
                );
                self.forget_memory();
                self.state.facts.extend(new_blocks);
            }
            _ => self.forget_memory(),
        }
        Interval::of(self.types.int_range(self.body.exprs[expr].ty))
    }
}

fn constants(proofs: &BodyProofs) -> impl Fn(ExprId) -> Option<i128> {
    |expr| {
        let Known { min, max, .. } = proofs.exprs[expr];
        (min == max && min != i32::MIN && max != i32::MAX).then_some(min.into())
    }
}
