//! What each step of a body does to the facts.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{Goal, Subject};
use super::control::Writes;
use super::facts::{Fact, State};
use super::interval::{Estimate, Interval};
use super::paths::{MEMORY, PathId, Paths, Storage, Term};
use super::{BodyProofs, Known, Proved};
use crate::analysis::cfg::{BlockId, Cfg, ControlFlow, Step};
use crate::analysis::dataflow;
use crate::analysis::layouts::Exposures;
use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Program, Role, SymbolId, UnaryOp};

/// No object is larger than the address space.
const LENGTH: Interval = Interval { min: 0, max: (1 << 56) - 1 };

pub struct Walker<'a> {
    pub program: &'a Program,
    pub types: &'a Types,
    pub body: &'a Body,
    pub allocators: &'a FxHashSet<SymbolId>,
    pub paths: Paths<'a>,
    pub state: State,
    pub proofs: BodyProofs,
    pub goals: Vec<Goal>,
    pub flow: &'a ControlFlow<'a>,
    pub graph: &'a Cfg<'a>,
    /// Of each integer that has been evaluated.
    pub ranges: IndexVec<ExprId, Estimate>,
    pub loops: FxHashMap<BlockId, Writes>,
}

pub(super) fn prove(
    program: &Program,
    flow: &ControlFlow,
    allocators: &FxHashSet<SymbolId>,
    exposures: &Exposures,
    symbol: SymbolId,
) -> BodyProofs {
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
    let graph = flow.graph(body);
    let mut walker = Walker {
        program,
        types: &program.types,
        body,
        allocators,
        paths: Paths::new(program, body, exposures),
        state: State::default(),
        proofs: BodyProofs { exprs: index_vec![Known::NOTHING; body.exprs.len()], ..BodyProofs::default() },
        goals: Vec::new(),
        flow,
        graph: &graph,
        ranges: index_vec![Interval::ANY.into(); body.exprs.len()],
        loops: FxHashMap::default(),
    };
    walker.loops = walker.loop_writes();
    for (position, &param) in body.params.iter().enumerate() {
        if program.types.is_pointer(body.locals[param].ty) {
            let path = walker.paths.local(param);
            walker.await_access(Subject::Param(position), path, Term::ZERO);
        }
    }
    let first = std::mem::take(&mut walker.state);
    dataflow::solve(&graph, &mut walker, first);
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

    pub fn role(&self, callee: ExprId) -> Option<Role> {
        self.program.mapping(crate::ir::called(self.program, self.body, callee)?)?.role
    }

    pub fn run(&mut self, step: Step) {
        let (expr, range) = match step {
            Step::Statement(_) => return,
            Step::Unordered => return self.forget_memory(),
            Step::Locate(place, purpose) => return self.locate(place, purpose),
            Step::Declare(local, value) => return self.declare(local, value),
            Step::Load(place) => (place, self.read(place)),
            Step::Store(expr) | Step::Call(expr) | Step::Compute(expr) => (expr, self.evaluate(expr)),
        };
        if self.types.is_integer(self.body.exprs[expr].ty) {
            self.ranges[expr] = range;
            self.proofs.exprs[expr] = Known { proved: self.proved(expr), ..Known::number(range) };
        }
    }

    fn declare(&mut self, local: LocalId, value: Option<ExprId>) {
        let (ty, written) = (self.body.locals[local].ty, self.paths.local_write(local));
        let Some(value) = value else { return self.forget(written) };
        let path = (!self.types.is_volatile(ty)).then(|| self.paths.local(local));
        self.store(path, written, value, self.ranges[value].converted(self.types.int_range(ty)));
    }

    /// A node whose operands have been evaluated. The result counts only for an integer.
    fn evaluate(&mut self, expr: ExprId) -> Estimate {
        let ty = self.types.int_range(self.body.exprs[expr].ty);
        match *self.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Enumerator(..) | ExprKind::Named(..) => {
                return self.literal(expr).into();
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => self.address(expr, place),
            ExprKind::Offset(op, base, amount) => self.sum(expr, op, base, amount),
            ExprKind::Convert(operand) => {
                if self.is_pointer(expr) && self.is_pointer(operand) {
                    let bare = |side: ExprId| self.program.bare(self.body.exprs[side].ty);
                    let exists = self.points_to_object(operand) && bare(expr) == bare(operand);
                    let exists = if exists { Proved::EXISTS } else { Proved::empty() };
                    self.prove(expr, self.proved(operand) & Proved::NON_NULL | exists);
                }
                return self.ranges[operand].converted(ty);
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => return Interval::TRUTH.into(),
            ExprKind::Unary(UnaryOp::Negate, operand) => {
                return self.combine(
                    expr,
                    Interval::exactly(0).into(),
                    crate::ir::BinaryOp::Sub,
                    self.ranges[operand],
                    ty,
                );
            }
            ExprKind::Binary(op, left, right) => {
                return self.combine(expr, self.ranges[left], op, self.ranges[right], ty);
            }
            ExprKind::Difference(left, right) => self.difference(expr, left, right),
            ExprKind::Assign(target, value) => return self.assignment(expr, target, value),
            ExprKind::Update { op, target, value, .. } if self.is_pointer(target) => {
                self.step(expr, op, target, value)
            }
            ExprKind::Update { op, target, value, yields_old } => {
                let (old, new) = self.update(expr, op, target, value);
                return if yields_old { old } else { new }.converted(ty);
            }
            ExprKind::Conditional(_, then, otherwise) => {
                if self.is_pointer(expr) {
                    self.prove(expr, self.proved(then) & self.proved(otherwise) & Proved::NON_NULL);
                }
                return self.ranges[then].union(self.ranges[otherwise]).converted(ty);
            }
            ExprKind::Comma(_, value) | ExprKind::Statements(_, Some(value)) => return self.ranges[value],
            ExprKind::Call(callee, ref args) => return self.call(expr, callee, args),
            ExprKind::Intrinsic(..) => self.forget_memory(),
            _ => {}
        }
        Interval::of(ty).into()
    }

    fn assignment(&mut self, expr: ExprId, target: ExprId, value: ExprId) -> Estimate {
        let range = self.ranges[value].converted(self.types.int_range(self.body.exprs[target].ty));
        let (path, written) = (self.path(target), self.paths.written_by(target));
        let steady = path.filter(|_| self.stays_put(target));
        self.store(steady, written, value, range);
        if self.is_pointer(expr) {
            self.prove(expr, self.proved(value) & Proved::NON_NULL);
        }
        // A bit-field keeps only some of the bits.
        if path.is_some() {
            range
        } else {
            Interval::of(self.types.int_range(self.body.exprs[expr].ty)).into()
        }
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
    pub fn store(&mut self, path: Option<PathId>, written: Storage, value: ExprId, range: Estimate) {
        self.forget(written);
        match path {
            Some(path) if self.is_pointer(value) => self.store_pointer(path, written, value),
            Some(path) if range.usual != Interval::ANY => self.learn(Fact::Range(path, range)),
            _ => {}
        }
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> Estimate {
        self.find_arguments_apart(args);
        self.pass_arguments(callee, args);
        match self.role(callee) {
            Some(Role::SetJump) => self.forget(Storage::MAX),
            Some(Role::Length) => return LENGTH.into(),
            // Such as `strspn`.
            Some(Role::Pure) if self.is_size(expr) && args.iter().any(|&arg| self.is_pointer(arg)) => {
                return LENGTH.into();
            }
            _ if self.flow.only_computes(self.body, expr) => {}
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
        Interval::of(self.types.int_range(self.body.exprs[expr].ty)).into()
    }
}

fn constants(proofs: &BodyProofs) -> impl Fn(ExprId) -> Option<i128> {
    |expr| {
        let Known { min, max, .. } = proofs.exprs[expr];
        (min == max && min != i32::MIN && max != i32::MAX).then_some(min.into())
    }
}
