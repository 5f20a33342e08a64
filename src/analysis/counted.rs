//! Finds the subscripts that stay below a count, such as `argv[i + 1]` after `i + 1 < argc`.
//!
//! A fact says that a local plus a constant is less than a count. Tests and assignments make facts, and a join keeps
//! the weaker of two.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::addresses::addressed_locals;
use super::cfg::{BlockId, Cfg, Edge, Step};
use super::dataflow::{self, Analysis};
use crate::ctypes::Types;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, Node};

/// Offsets stay within this, so that a loop settles soon and no sum wraps.
const FARTHEST: i128 = 16;

/// What a caller knows of its counts, each of which has a number.
pub trait Counts {
    /// The count that an lvalue is.
    fn count(&self, place: ExprId) -> Option<usize>;
    /// The count of the elements at a pointer.
    fn count_for(&self, pointer: ExprId) -> Option<usize>;
    /// Whether a step may lower the count, or make its lvalue name another.
    fn is_disturbed(&self, count: usize, step: Step) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
enum Base {
    Zero,
    Local(LocalId),
    Count(usize),
}

/// `base + offset < count`
#[derive(Clone, Copy, PartialEq)]
struct Fact {
    base: Base,
    offset: i128,
    count: usize,
}

struct Finder<'a> {
    types: &'a Types,
    graph: &'a Cfg<'a>,
    counts: &'a dyn Counts,
    addressed: IndexVec<LocalId, bool>,
    is_proved: FxHashMap<ExprId, bool>,
}

/// Whether each subscript of a counted pointer stays below its count, and whether a count is positive before each of
/// its updates. A count only rises by 1 and is never negative, and those in `positive` start at 1 or more.
pub fn prove(types: &Types, graph: &Cfg, counts: &dyn Counts, positive: &[usize]) -> FxHashMap<ExprId, bool> {
    let mut finder = Finder {
        types,
        graph,
        counts,
        addressed: addressed_locals(types, graph.body),
        is_proved: FxHashMap::default(),
    };
    let first = positive.iter().map(|&count| Fact { base: Base::Zero, offset: 0, count });
    dataflow::solve(graph, &mut finder, Some(first.collect()));
    finder.is_proved
}

impl Finder<'_> {
    /// The value of an expression that has just been evaluated, as a base and an offset.
    fn term(&self, expr: ExprId) -> Option<(Base, i128)> {
        let body = self.graph.body;
        let small = |expr| evaluate(self.types, body, expr)?.as_int().filter(|value| value.abs() <= FARTHEST);
        let range = self.types.int_range(body.exprs[expr].ty).filter(|range| range.bits >= 32)?;
        let moved = |from, op, by| {
            let ((base, offset), by) = (crate::stack::deeper(|| self.term(from))?, small(by)?);
            Some((base, offset + if op == BinaryOp::Add { by } else { -by }))
        };
        match *body.kind(expr) {
            _ if let Some(count) = self.counts.count(expr) => Some((Base::Count(count), 0)),
            _ if let Some(value) = small(expr) => Some((Base::Zero, value)),
            ExprKind::Local(local)
                if !self.addressed[local] && !self.types.is_volatile(body.exprs[expr].ty) =>
            {
                Some((Base::Local(local), 0))
            }
            ExprKind::Convert(operand) => {
                let (from, (base, offset)) =
                    (self.types.int_range(body.exprs[operand].ty)?, self.term(operand)?);
                // A negative sum is huge in an unsigned type, and stays so in a wider one.
                let keeps_sign = offset >= 0 || range.signed && (from.signed || from.bits >= range.bits);
                let is_cut = matches!(base, Base::Local(_)) && range.bits < from.bits;
                (keeps_sign && !is_cut).then_some((base, offset))
            }
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), left, right) => moved(left, op, right),
            ExprKind::Update { target, yields_old: false, .. } => self.term(target),
            ExprKind::Update { op: BinaryOp::Add, target, value, .. } => moved(target, BinaryOp::Sub, value),
            ExprKind::Update { op: BinaryOp::Sub, target, value, .. } => moved(target, BinaryOp::Add, value),
            _ => None,
        }
    }

    /// The most that can be added to `base` without reaching the count.
    fn room(facts: &[Fact], base: Base, count: usize) -> Option<i128> {
        let known = facts.iter().find(|fact| fact.base == base && fact.count == count);
        known.map(|fact| fact.offset).or([Base::Zero, Base::Count(count)].contains(&base).then_some(-1))
    }

    fn learn(facts: &mut Vec<Fact>, fact: Fact) {
        if fact.offset.abs() <= FARTHEST && Self::room(facts, fact.base, fact.count) < Some(fact.offset) {
            facts.retain(|old| (old.base, old.count) != (fact.base, fact.count));
            facts.push(fact);
        }
    }

    fn assign(&self, facts: &mut Vec<Fact>, local: LocalId, value: Option<(Base, i128)>) {
        let mut new = Vec::new();
        if let Some((base, added)) = value.filter(|_| !self.addressed[local]) {
            let own =
                if let Base::Count(count) = base { Some(Fact { base, offset: -1, count }) } else { None };
            let known = facts.iter().copied().filter(|fact| fact.base == base).chain(own);
            new.extend(known.map(|fact| Fact {
                base: Base::Local(local),
                offset: fact.offset - added,
                ..fact
            }));
        }
        facts.retain(|fact| fact.base != Base::Local(local));
        new.into_iter().for_each(|fact| Self::learn(facts, fact));
    }

    fn run(&mut self, facts: &mut Vec<Fact>, step: Step) {
        let body = self.graph.body;
        match step {
            Step::Locate(place, _)
                if let ExprKind::Index(pointer, index) = *body.kind(place)
                    && let Some(count) = self.counts.count_for(pointer) =>
            {
                let is_below = self
                    .term(index)
                    .is_some_and(|(base, offset)| Self::room(facts, base, count) >= Some(offset));
                *self.is_proved.entry(place).or_insert(true) &= is_below;
            }
            Step::Declare(local, value) => {
                self.assign(facts, local, value.and_then(|value| self.term(value)))
            }
            Step::Store(store) => match *body.kind(store) {
                ExprKind::Update { op, target, .. } if let Some(count) = self.counts.count(target) => {
                    *self.is_proved.entry(store).or_insert(true) &=
                        Self::room(facts, Base::Zero, count) >= Some(0);
                    if op == BinaryOp::Add {
                        Self::learn(facts, Fact { base: Base::Zero, offset: 0, count });
                    }
                }
                ExprKind::Assign(target, value) if let ExprKind::Local(local) = *body.kind(target) => {
                    self.assign(facts, local, self.term(value))
                }
                ExprKind::Update { op, target, value, .. }
                    if let ExprKind::Local(local) = *body.kind(target) =>
                {
                    let new = match (op, self.term(value)) {
                        (BinaryOp::Add, Some((Base::Zero, by))) => Some(by),
                        (BinaryOp::Sub, Some((Base::Zero, by))) => Some(-by),
                        _ => None,
                    };
                    self.assign(facts, local, new.map(|by| (Base::Local(local), by)))
                }
                _ => {}
            },
            _ => {}
        }
        facts.retain(|fact| !self.counts.is_disturbed(fact.count, step));
    }

    fn assume(&self, facts: &mut Vec<Fact>, condition: ExprId, truth: bool) -> Option<()> {
        let body = self.graph.body;
        if let Some(count) = self.counts.count(condition).filter(|_| truth) {
            Self::learn(facts, Fact { base: Base::Zero, offset: 0, count });
        }
        let ExprKind::Binary(op, left, right) = *body.kind(condition) else { return None };
        // What one side writes may be what the other has read.
        if !op.is_comparison() || body.contains(right, ExprKind::has_effect) {
            return None;
        }
        let compared = self.types.int_range(body.exprs[left].ty)?;
        let op = if truth { op } else { op.opposite() };
        let ((base, offset), op, count, beyond) = match (self.term(left)?, self.term(right)?) {
            (own, (Base::Count(count), beyond)) => (own, op, count, beyond),
            ((Base::Count(count), beyond), own) => (own, op.mirrored(), count, beyond),
            _ => return None,
        };
        // An unsigned `count - 1` is huge where the count is 0.
        if beyond < 0 && !compared.signed || matches!(base, Base::Count(_)) {
            return None;
        }
        // What is known of an unsigned value holds only up to wrapping, which a wider comparison would see.
        let mut may_have_wrapped = false;
        body.walk_expr(condition, &mut |node| {
            may_have_wrapped |= matches!(node, Node::Expr(expr)
                if self.types.int_range(body.exprs[expr].ty).is_some_and(|own| !own.signed && own.bits < compared.bits));
        });
        let offset = match op {
            BinaryOp::Lt => offset - beyond,
            BinaryOp::Le | BinaryOp::Eq => offset - beyond - 1,
            BinaryOp::Ne
                if !may_have_wrapped && Self::room(facts, base, count) >= Some(offset - beyond - 1) =>
            {
                offset - beyond
            }
            _ => return None,
        };
        Self::learn(facts, Fact { base, offset, count });
        Some(())
    }
}

impl Analysis for Finder<'_> {
    type State = Option<Vec<Fact>>;

    fn unreached(&self) -> Self::State {
        None
    }

    fn transfer(&mut self, block: BlockId, state: Self::State) -> Self::State {
        let mut facts = state?;
        self.graph.steps(block).iter().for_each(|&step| self.run(&mut facts, step));
        Some(facts)
    }

    fn join(&mut self, edge: &Edge, state: Self::State, into: &mut Self::State) -> bool {
        let Some(mut facts) = state else { return false };
        edge.condition.and_then(|(condition, truth)| self.assume(&mut facts, condition, truth));
        let weaker = |old: &Fact| {
            Some(Fact { offset: old.offset.min(Self::room(&facts, old.base, old.count)?), ..*old })
        };
        let joined =
            Some(into.as_ref().map_or_else(|| facts.clone(), |old| old.iter().filter_map(weaker).collect()));
        joined != std::mem::replace(into, joined.clone())
    }
}
