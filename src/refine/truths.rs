//! Gives the type `_Bool` to integer variables, members, parameters and results that are truth values.
//!
//! `int found = a < b;` becomes `_Bool found = a < b;`.
//!
//! The two behave the same if every value stored is 0 or 1 and nothing sees the storage: it is not volatile,
//! its address is not taken, its struct's layout is not observed, and no code outside the program sets it.
//!
//! All candidates start as truth values, and one that can be given anything else takes with it those that are
//! copied from it. Among the proved, one that is mostly used as a number stays a number, unless the user
//! wants it or a copy of it as a `bool`. For the user it is also enough that only its truth is ever read.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::layouts::{Exposure, Exposures};
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, Linkage, Node, Program, StmtKind, SymbolId, UnaryOp,
};
use crate::project::Project;
use crate::source::Loc;

/// Why a holder that is wanted as a `bool` cannot be one.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// It is volatile, atomic, a bit-field or in a union.
    Storage,
    Addressed(Loc),
    Overlaid(Loc),
    Number {
        stored: Loc,
        read: Loc,
    },
}

#[derive(Default)]
struct Evidence {
    /// Why it keeps its type, whatever it holds.
    pinned: Option<Obstacle>,
    /// Where it is given something that may be neither 0 nor 1.
    given_number: Option<Loc>,
    /// Where more than its truth is read.
    value_read: Option<Loc>,
    /// It is given a comparison or the like.
    computed: bool,
    may_be_true: bool,
    tests: u32,
    numeric_uses: u32,
    copied_from: Vec<(Holder, Loc)>,
}

impl Evidence {
    fn add(&mut self, mut other: Evidence) {
        self.pinned = self.pinned.or(other.pinned);
        self.given_number = self.given_number.or(other.given_number);
        self.value_read = self.value_read.or(other.value_read);
        self.computed |= other.computed;
        self.may_be_true |= other.may_be_true;
        self.tests += other.tests;
        self.numeric_uses += other.numeric_uses;
        self.copied_from.append(&mut other.copied_from);
    }

    fn sources(&self) -> impl Iterator<Item = Holder> {
        self.copied_from.iter().map(|&(source, _)| source)
    }

    fn reads_better(&self) -> bool {
        let is_derived = self.computed || !self.copied_from.is_empty();
        let allowance = self.tests + if self.computed { 2 } else { 0 };
        (is_derived || self.may_be_true) && self.numeric_uses <= allowance
    }
}

/// What may become a truth value.
pub struct Candidates<'a> {
    pub program: &'a Program,
    pub exposures: &'a Exposures,
    pub wanted: &'a FxHashSet<Holder>,
    /// The user's Go may set any member to any number.
    pub has_own_go: bool,
}

impl Candidates<'_> {
    fn admit(&self, holder: Holder) -> Option<Holder> {
        let program = self.program;
        let kind = program.types.kind(holder.plain_type(program)?);
        let is_free = match holder {
            _ if !matches!(kind, TypeKind::Int(_) | TypeKind::Enum(_)) => return None,
            Holder::Symbol(id) if program.main == Some(id) => return None,
            Holder::Member(record, _) if program.types.records[record].is_tuple => true,
            Holder::Member(record, _) if self.exposures[record].0 == Exposure::Overlaid => return None,
            Holder::Member(record, _) => {
                self.exposures[record].0 == Exposure::Sealed && program.main.is_some() && !self.has_own_go
            }
            Holder::Symbol(id) => program.is_function(id) || !is_open(program, id),
            Holder::Local(function, local) => {
                !(is_open(program, function) || program.main == Some(function))
                    || program.body(function).is_some_and(|body| !body.params.contains(&local))
            }
        };
        let is_small = match *kind {
            TypeKind::Int(kind) => kind.bits() <= 32,
            TypeKind::Enum(id) => {
                program.types.enums[id].enumerators.iter().map(|own| own.value).eq([0, 1])
                    && program.main.is_some()
            }
            _ => false,
        };
        (is_free && is_small || self.wanted.contains(&holder)).then_some(holder)
    }

    /// The holders that are to be `_Bool`, and the wanted ones that cannot.
    pub fn choose(&self) -> (FxHashSet<Holder>, FxHashMap<Holder, Obstacle>) {
        let ids = (0..self.program.symbols.len()).into_par_iter().map(SymbolId::new);
        let by_symbol: Vec<_> = ids.map(|id| collect_evidence(self, id)).collect();
        let mut all: FxHashMap<Holder, Evidence> = FxHashMap::default();
        all.extend(self.wanted.iter().filter_map(|&h| self.admit(h)).map(|h| (h, Evidence::default())));
        for (holder, found) in by_symbol.into_iter().flatten() {
            all.entry(holder).or_default().add(found);
        }
        let mut copies: FxHashMap<Holder, Vec<Holder>> = FxHashMap::default();
        for (&holder, evidence) in &all {
            evidence.sources().for_each(|source| copies.entry(source).or_default().push(holder));
        }
        let only_bits = |is_eligible: &dyn Fn(Holder, &Evidence) -> bool| {
            let plain =
                all.iter().filter(|(_, found)| found.pinned.is_none() && found.given_number.is_none());
            let mut kept: FxHashSet<Holder> =
                plain.filter(|&(&holder, found)| is_eligible(holder, found)).map(|(&h, _)| h).collect();
            let mut lost: Vec<Holder> = copies.keys().filter(|h| !kept.contains(h)).copied().collect();
            while let Some(source) = lost.pop() {
                lost.extend(copies.get(&source).into_iter().flatten().filter(|copy| kept.remove(copy)));
            }
            kept
        };
        let proved = only_bits(&|_, _| true);
        let asked = reachable(self.wanted.iter().copied(), &proved, |h| all[&h].sources().collect());
        let truths = only_bits(&|holder, evidence| evidence.reads_better() || asked.contains(&holder));
        // A group that is only ever copied within itself shows no sign of being about truth.
        let shows = |holder: &Holder| all[holder].computed || all[holder].tests > 0 || asked.contains(holder);
        let mut chosen = reachable(truths.iter().copied().filter(shows), &truths, |holder| {
            all[&holder].sources().chain(copies.get(&holder).into_iter().flatten().copied()).collect()
        });

        let mut obstacles = FxHashMap::default();
        for &holder in self.wanted.iter().filter(|holder| {
            !proved.contains(holder) && holder.plain_type(self.program) != Some(TypeId::BOOL)
        }) {
            match self.obstacle(holder, all.get(&holder), &proved) {
                Some(obstacle) => _ = obstacles.insert(holder, obstacle),
                None => _ = chosen.insert(holder),
            }
        }
        (chosen, obstacles)
    }

    fn obstacle(
        &self,
        holder: Holder,
        found: Option<&Evidence>,
        proved: &FxHashSet<Holder>,
    ) -> Option<Obstacle> {
        let Some(found) = found else {
            return Some(match holder {
                Holder::Member(record, _) if holder.plain_type(self.program).is_some() => {
                    Obstacle::Overlaid(self.exposures[record].1)
                }
                _ => Obstacle::Storage,
            });
        };
        let unproved = found.copied_from.iter().find(|(source, _)| !proved.contains(source));
        let stored = found.given_number.or(unproved.map(|&(_, loc)| loc));
        let number = stored.zip(found.value_read).map(|(stored, read)| Obstacle::Number { stored, read });
        found.pinned.or(number)
    }
}

/// Whether callers outside the program can reach the symbol.
fn is_open(program: &Program, id: SymbolId) -> bool {
    program.main.is_none() && program.symbols[id].linkage == Linkage::External
}

fn reachable(
    starts: impl Iterator<Item = Holder>,
    within: &FxHashSet<Holder>,
    neighbours: impl Fn(Holder) -> Vec<Holder>,
) -> FxHashSet<Holder> {
    let (mut reached, mut pending) = (FxHashSet::default(), Vec::from_iter(starts));
    while let Some(holder) = pending.pop() {
        if within.contains(&holder) && reached.insert(holder) {
            pending.extend(neighbours(holder));
        }
    }
    reached
}

/// What is done with the value of an expression.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Number,
    /// It is copied, or compared with 1.
    Bit,
    /// It is tested, written or dropped.
    Truth,
}

struct Collector<'a> {
    candidates: &'a Candidates<'a>,
    program: &'a Program,
    symbol: SymbolId,
    body: &'a Body,
    found: FxHashMap<Holder, Evidence>,
    uses: IndexVec<ExprId, Use>,
}

fn collect_evidence(candidates: &Candidates, symbol: SymbolId) -> FxHashMap<Holder, Evidence> {
    let program = candidates.program;
    let Some(body) = program.body(symbol) else {
        return FxHashMap::default();
    };
    let _whereabouts = program.symbols[symbol].whereabouts();
    let uses = index_vec![Use::Number; body.exprs.len()];
    let mut collector = Collector { candidates, program, symbol, body, found: FxHashMap::default(), uses };
    let mut reads = Vec::new();
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) => collector.statement(&stmt.kind),
        Node::Expr(expr) => {
            collector.expression(expr);
            reads.extend(collector.holder(expr).map(|holder| (expr, holder)));
        }
    });
    if let Some(value) = body.value {
        collector.store(Holder::Symbol(symbol), value);
    }
    for (expr, holder) in reads {
        let (evidence, used) = (collector.found.entry(holder).or_default(), collector.uses[expr]);
        evidence.numeric_uses += u32::from(used == Use::Number);
        evidence.value_read = evidence.value_read.or((used != Use::Truth).then_some(body.exprs[expr].loc));
    }
    collector.found
}

impl Collector<'_> {
    /// The candidate whose value `expr` is.
    fn holder(&self, expr: ExprId) -> Option<Holder> {
        self.candidates.admit(Holder::of(self.program, self.symbol, self.body, expr)?)
    }

    fn unconverted(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Convert(operand) | ExprKind::Statements(_, Some(operand)) = *self.body.kind(expr)
            && self.program.types.int_range(self.body.exprs[operand].ty).is_some()
        {
            expr = operand;
        }
        expr
    }

    fn test(&mut self, condition: ExprId, used: Use) {
        let read = self.unconverted(condition);
        // A narrowing conversion can turn a true value into 0.
        let size = |expr: ExprId| self.program.types.size_of(self.body.exprs[expr].ty);
        let operand = |&expr: &ExprId| match *self.body.kind(expr) {
            ExprKind::Convert(operand) | ExprKind::Statements(_, Some(operand)) if expr != read => {
                Some(operand)
            }
            _ => None,
        };
        let narrows = std::iter::successors(Some(condition), operand)
            .any(|step| self.body.exprs[step].ty != TypeId::BOOL && size(step) < size(read));
        self.uses[read] = if narrows { Use::Bit } else { used };
        self.holder(read).into_iter().for_each(|holder| self.found.entry(holder).or_default().tests += 1);
    }

    fn drop(&mut self, expr: ExprId) {
        let dropped = self.unconverted(expr);
        self.uses[dropped] = Use::Truth;
    }

    fn statement(&mut self, kind: &StmtKind) {
        match *kind {
            StmtKind::If(condition, ..) | StmtKind::DoWhile(_, condition) => self.test(condition, Use::Truth),
            StmtKind::For { condition, step, .. } => {
                condition.into_iter().for_each(|condition| self.test(condition, Use::Truth));
                step.into_iter().for_each(|step| self.drop(step));
            }
            StmtKind::Declare(local, Some(value)) => self.store(Holder::Local(self.symbol, local), value),
            StmtKind::Return(Some(value)) => self.store(Holder::Symbol(self.symbol), value),
            StmtKind::Expr(expr) => self.drop(expr),
            _ => {}
        }
    }

    fn expression(&mut self, expr: ExprId) {
        let (program, body, loc) = (self.program, self.body, self.body.exprs[expr].loc);
        let addressed =
            crate::analysis::addresses::pinned_holders(program, self.symbol, body, expr).into_iter();
        let volatile = Holder::volatile_in(program, self.symbol, body, expr).map(|h| (h, Obstacle::Storage));
        for (holder, obstacle) in addressed.map(|holder| (holder, Obstacle::Addressed(loc))).chain(volatile) {
            if self.candidates.admit(holder).is_some() {
                self.found.entry(holder).or_default().pinned.get_or_insert(obstacle);
            }
        }
        match *body.kind(expr) {
            ExprKind::Unary(UnaryOp::Not, condition) | ExprKind::Conditional(condition, ..) => {
                self.test(condition, Use::Truth)
            }
            ExprKind::Logical(_, left, right) => {
                [left, right].into_iter().for_each(|e| self.test(e, Use::Truth))
            }
            ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, left, right)
                if let Some(is_one) = self.bit(right) =>
            {
                let is_named = matches!(body.kind(self.unconverted(right)), ExprKind::Enumerator(..));
                let is_enum =
                    matches!(program.types.kind(body.exprs[self.unconverted(left)].ty), TypeKind::Enum(_));
                // `side == LEFT` says that the enum is a choice, and no truth.
                if !is_named
                    || !is_enum
                    || self
                        .holder(self.unconverted(left))
                        .is_some_and(|own| self.candidates.wanted.contains(&own))
                {
                    self.test(left, if is_one { Use::Bit } else { Use::Truth })
                }
            }
            ExprKind::Convert(operand) if body.exprs[expr].ty == TypeId::BOOL => {
                self.test(operand, Use::Truth)
            }
            ExprKind::Comma(dropped, _) => self.drop(dropped),
            ExprKind::Assign(target, value) => {
                self.uses[target] = Use::Truth;
                self.holder(target).into_iter().for_each(|holder| self.store(holder, value));
            }
            ExprKind::Update { op: BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, target, value, .. }
                if let Some(holder) = self.holder(target).filter(|h| self.candidates.wanted.contains(h)) =>
            {
                self.store(holder, value)
            }
            ExprKind::Update { target, .. } if let Some(holder) = self.holder(target) => {
                self.found.entry(holder).or_default().given_number.get_or_insert(loc);
            }
            ExprKind::Aggregate(ref entries)
                if let Some(record) = program.types.record_id(body.exprs[expr].ty) =>
            {
                entries
                    .iter()
                    .for_each(|&(index, value)| self.store(Holder::Member(record, index as usize), value))
            }
            ExprKind::Call(callee, ref args) if let Some(id) = crate::ir::called(program, body, callee) => {
                let params = program.body(id).into_iter().flat_map(|callee| &callee.params);
                params.zip(args).for_each(|(&param, &arg)| self.store(Holder::Local(id, param), arg));
            }
            _ => {}
        }
    }

    fn bit(&self, expr: ExprId) -> Option<bool> {
        let types = &self.program.types;
        if let ExprKind::Enumerator(id, _) = *self.body.kind(self.unconverted(expr))
            && types.enums[id].enumerators.len() > 2
        {
            return None;
        }
        evaluate(types, self.body, expr)?
            .as_int()
            .filter(|value| (0..=1).contains(value))
            .map(|value| value == 1)
    }

    fn store(&mut self, holder: Holder, value: ExprId) {
        if self.candidates.admit(holder).is_none() {
            return;
        }
        let inner = self.unconverted(value);
        let (bit, source, loc) = (self.bit(value), self.holder(inner), self.body.exprs[inner].loc);
        let evidence = self.found.entry(holder).or_default();
        match *self.body.kind(inner) {
            _ if bit.is_some() => evidence.may_be_true |= bit == Some(true),
            _ if *self.program.types.kind(self.body.exprs[inner].ty) == TypeKind::Bool => {
                evidence.computed = true
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => evidence.computed = true,
            ExprKind::Binary(op, ..) if op.is_comparison() => evidence.computed = true,
            ExprKind::Conditional(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|branch| self.store(holder, branch))
            }
            ExprKind::Comma(_, last) => self.store(holder, last),
            _ => {
                match source {
                    Some(source) => evidence.copied_from.push((source, loc)),
                    None => _ = evidence.given_number.get_or_insert(loc),
                }
                self.uses[inner] = Use::Bit;
            }
        }
    }
}

/// Returns those of `wanted` that cannot be a `bool`.
pub fn retype(
    program: &mut Program,
    project: &Project,
    exposures: &Exposures,
    wanted: &FxHashSet<Holder>,
) -> FxHashMap<Holder, Obstacle> {
    let has_own_go = !project.naming.taken.is_empty();
    let (truths, obstacles) = Candidates { program, exposures, wanted, has_own_go }.choose();
    super::retype::retype(program, &truths.into_iter().map(|holder| (holder, TypeId::BOOL)).collect());
    obstacles
}
