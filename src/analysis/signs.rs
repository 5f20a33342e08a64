//! Finds the integers that are natural: never negative, nor a `size_t` that stands for a negative number.
//!
//! A slice can only be indexed by those. A variable, member or result is natural if every value that
//! it is given is. Sums and products of natural numbers are natural, since no count of things reaches
//! 2^63 and signed overflow is undefined, unless a product feeds itself.

use index_vec::IndexVec;
use petgraph::graph::DiGraph;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{BodyProofs, Proved};
use crate::ast::c::{BinaryOp, Body, ExprId, ExprKind, Linkage, Node, Role, StmtKind, SymbolId};
use crate::ctypes::IntRange;
use crate::link::Program;
use crate::refine::layouts::{self, Exposure, Exposures};
use crate::refine::{Holder, called};

/// A larger constant may be a mask or a negative number, and its products may wrap.
const MAX_NATURAL_BITS: u32 = 32;

/// A shift by up to this much turns a count into a size.
const MAX_SCALE_BITS: i32 = 4;

/// A product with this much may put the parts of a number together, sign and all.
const MIN_PACKING_SCALE: u64 = 1 << 16;

pub struct Signed {
    holders: FxHashSet<Holder>,
    exposures: Exposures,
}

impl Signed {
    pub fn contains(&self, program: &Program, holder: Holder) -> bool {
        self.holders.contains(&holder) || self.is_set_unseen(program, holder)
    }

    /// Whether Go code, or a store of another type, can give it a value.
    fn is_set_unseen(&self, program: &Program, holder: Holder) -> bool {
        let is_open = |id: SymbolId| {
            program.main == Some(id)
                || program.has_go_callers && program.symbols[id].linkage == Linkage::External
        };
        holder.plain_type(program).is_none()
            || match holder {
                Holder::Member(record, _) => {
                    program.has_go_callers || self.exposures[record].0 != Exposure::Sealed
                }
                Holder::Symbol(id) => !program.is_function(id) && is_open(id),
                Holder::Local(function, local) => {
                    is_open(function)
                        && program.body(function).is_some_and(|body| body.params.contains(&local))
                }
            }
    }
}

/// `from`, if it is `None` or not natural, makes `to` signed.
struct Store {
    from: Option<Holder>,
    to: Holder,
    /// The value is multiplied on its way, in a type that wraps.
    is_multiplied: bool,
}

pub(super) fn solve(program: &Program, bodies: &IndexVec<SymbolId, BodyProofs>) -> Signed {
    let stores_of = |symbol: SymbolId| {
        let signs = program.body(symbol).map(|body| Signs { program, symbol, body, proofs: &bodies[symbol] });
        signs.map(|signs| signs.stores()).unwrap_or_default()
    };
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let stores: Vec<Store> = ids.flat_map_iter(stores_of).collect();
    let mut signed = Signed { holders: FxHashSet::default(), exposures: layouts::survey(program) };
    let (mut pending, mut copies) = (Vec::new(), FxHashMap::<Holder, Vec<Holder>>::default());
    // A hash, or a number that is read a byte at a time, is multiplied round a loop until it wraps.
    let mut graph = DiGraph::<(), ()>::new();
    let mut nodes = FxHashMap::default();
    for store in &stores {
        if let Some(from) = store.from {
            let [from, to] =
                [from, store.to].map(|holder| *nodes.entry(holder).or_insert_with(|| graph.add_node(())));
            graph.add_edge(from, to, ());
        }
    }
    let mut cycles = vec![0; nodes.len()];
    for (number, members) in petgraph::algo::kosaraju_scc(&graph).iter().enumerate() {
        members.iter().for_each(|member| cycles[member.index()] = number);
    }
    for Store { from, to, is_multiplied } in stores {
        let from =
            from.filter(|from| !is_multiplied || cycles[nodes[from].index()] != cycles[nodes[&to].index()]);
        match from.filter(|&from| !signed.is_set_unseen(program, from)) {
            Some(from) => copies.entry(from).or_default().push(to),
            None => pending.push(to),
        }
    }
    while let Some(holder) = pending.pop() {
        if signed.holders.insert(holder) {
            pending.extend(copies.remove(&holder).unwrap_or_default());
        }
    }
    signed
}

pub(super) struct Signs<'a> {
    pub program: &'a Program,
    pub symbol: SymbolId,
    pub body: &'a Body,
    pub proofs: &'a BodyProofs,
}

impl Signs<'_> {
    fn range(&self, expr: ExprId) -> Option<IntRange> {
        self.program.types.int_range(self.body.exprs[expr].ty)
    }

    fn holder(&self, expr: ExprId) -> Option<Holder> {
        Holder::of(self.program, self.symbol, self.body, expr)
    }

    fn stores(&self) -> Vec<Store> {
        let (program, body, mut stores) = (self.program, self.body, Vec::new());
        let mut store = |to: Holder, value: Option<ExprId>| {
            let Some(range) = to.plain_type(program).and_then(|ty| program.types.int_range(ty)) else {
                return;
            };
            let is_multiplied = value.is_some_and(|value| self.may_wrap_by_growing(value));
            let mut needs = |from| {
                stores.push(Store { from: Some(from), to, is_multiplied });
                true
            };
            if !value.is_some_and(|value| self.stays_natural(value, range, &mut needs)) {
                stores.push(Store { from: None, to, is_multiplied });
            }
        };
        body.value.into_iter().for_each(|value| store(Holder::Symbol(self.symbol), Some(value)));
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(local, Some(value)) => {
                    store(Holder::Local(self.symbol, local), Some(value))
                }
                StmtKind::Return(Some(value)) => store(Holder::Symbol(self.symbol), Some(value)),
                _ => {}
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, value) => {
                    self.holder(target).into_iter().for_each(|h| store(h, Some(value)))
                }
                ExprKind::Update { target, .. } => {
                    self.holder(target).into_iter().for_each(|h| store(h, Some(expr)))
                }
                ExprKind::Aggregate(ref entries) => {
                    if let Some(record) = program.types.record_id(body.exprs[expr].ty) {
                        entries
                            .iter()
                            .for_each(|&(at, value)| store(Holder::Member(record, at as usize), Some(value)));
                    }
                }
                ExprKind::Call(callee, ref args) => {
                    let callee = called(program, body, callee).and_then(|id| Some((id, program.body(id)?)));
                    if let Some((id, callee)) = callee {
                        let params = callee.params.iter().enumerate();
                        params
                            .for_each(|(at, &param)| store(Holder::Local(id, param), args.get(at).copied()));
                    }
                }
                _ => Holder::pinned_by(program, self.symbol, body, expr)
                    .into_iter()
                    .for_each(|h| store(h, None)),
            },
        });
        stores
    }

    /// Whether `value` is computed by a shift, a product or a doubling of 64 bits.
    fn may_wrap_by_growing(&self, value: ExprId) -> bool {
        let (ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. }) =
            *self.body.kind(value)
        else {
            return matches!(*self.body.kind(value), ExprKind::Convert(operand) if self.may_wrap_by_growing(operand));
        };
        let grows = match (op, self.range(value).filter(|range| range.bits == 64)) {
            (BinaryOp::Shl, Some(_)) => true,
            (BinaryOp::Mul, Some(range)) => !range.signed,
            (BinaryOp::Add, Some(range)) => {
                !range.signed && self.holder(left).is_some() && self.holder(left) == self.holder(right)
            }
            _ => false,
        };
        grows || crate::stack::deeper(|| self.may_wrap_by_growing(right) || self.may_wrap_by_growing(left))
    }

    /// Whether `value` is natural once it is converted to `to`.
    fn stays_natural(&self, value: ExprId, to: IntRange, holds: &mut impl FnMut(Holder) -> bool) -> bool {
        let Some(from) = self.range(value) else { return false };
        let is_small = (0..1 << (to.bits - 1).min(30)).contains(&self.proofs.known(value).max);
        // A wide unsigned number may be a hash, of which a signed type holds half.
        let fits = to.bits == 64 && !to.signed
            || from.bits < to.bits
            || from.bits == to.bits && from.signed
            || is_small;
        // A text whose length an `int` cannot hold has nothing at that negative index.
        let is_length = matches!(*self.body.kind(value), ExprKind::Call(callee, _)
            if called(self.program, self.body, callee).and_then(|id| self.program.mapping(id)?.role) == Some(Role::Length));
        let fits = fits || is_length && to.bits >= 32;
        let natural = match *self.body.kind(value) {
            ExprKind::Update { op, target, value, .. } => self.is_natural_update(op, target, value, holds),
            _ => self.is_natural(value, holds),
        };
        !to.signed && to.bits < 64 || fits && natural
    }

    /// Of the new value.
    fn is_natural_update(
        &self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        holds: &mut impl FnMut(Holder) -> bool,
    ) -> bool {
        let keeps_value = |(own, common): (IntRange, IntRange)| {
            own == common || own.bits == 64 && (!own.signed || common.bits < 64)
        };
        (op == BinaryOp::Shr || self.range(target).zip(self.range(value)).is_some_and(keeps_value))
            && self.is_natural_result(op, target, value, holds)
    }

    /// `holds` is asked about each holder that the answer depends on.
    pub fn is_natural(&self, expr: ExprId, holds: &mut impl FnMut(Holder) -> bool) -> bool {
        let Some(range) = self.range(expr).filter(|range| range.bits <= 64) else { return false };
        let constant = || crate::ctypes::constant::evaluate(&self.program.types, self.body, expr)?.as_int();
        match *self.body.kind(expr) {
            ExprKind::Int(..) | ExprKind::Named(..) | ExprKind::Enumerator(..) => {
                constant().is_some_and(|value| (0..1 << MAX_NATURAL_BITS).contains(&value))
            }
            ExprKind::Binary(op @ (BinaryOp::Mul | BinaryOp::Div | BinaryOp::Shr), left, _)
                if !matches!(*self.body.kind(left), ExprKind::Binary(inner, ..) if inner == op)
                    && constant().is_some_and(|value| value >> MAX_NATURAL_BITS != 0) =>
            {
                false
            }
            _ if self.proofs.known(expr).proved.contains(Proved::NATURAL) => true,
            ExprKind::Convert(operand) => crate::stack::deeper(|| self.stays_natural(operand, range, holds)),
            ExprKind::Binary(op, left, right) => {
                crate::stack::deeper(|| self.is_natural_result(op, left, right, holds))
            }
            ExprKind::Conditional(_, then, otherwise) => {
                crate::stack::deeper(|| self.is_natural(then, holds) && self.is_natural(otherwise, holds))
            }
            ExprKind::Comma(_, value) => self.is_natural(value, holds),
            _ => self.holder(expr).is_some_and(holds),
        }
    }

    /// The product of the constant factors of `expr`.
    fn scale(&self, expr: ExprId) -> u64 {
        let known = self.proofs.known(expr);
        match *self.body.kind(expr) {
            _ if self.is_scale(expr) => known.min.unsigned_abs().into(),
            ExprKind::Binary(BinaryOp::Mul, left, right) if self.is_scale(left) || self.is_scale(right) => {
                crate::stack::deeper(|| self.scale(left).saturating_mul(self.scale(right)))
            }
            _ => 1,
        }
    }

    fn is_scale(&self, expr: ExprId) -> bool {
        self.proofs.known(expr).min == self.proofs.known(expr).max
    }

    fn is_natural_result(
        &self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        holds: &mut impl FnMut(Holder) -> bool,
    ) -> bool {
        let (first, second) = (self.proofs.known(left), self.proofs.known(right));
        let is_unsigned = self.range(left).is_some_and(|range| !range.signed);
        match op {
            BinaryOp::Sub => {
                second.min >= 0
                    && second.max < i32::MAX
                    && first.min >= second.max
                    && self.is_natural(left, holds)
            }
            // A longer shift may be meant to reach the sign.
            BinaryOp::Shl => {
                self.range(left).is_some_and(|range| range.bits == 64)
                    && second.max <= MAX_SCALE_BITS
                    && !matches!(self.body.kind(left), ExprKind::Binary(BinaryOp::Shl, ..))
                    && self.is_natural(left, holds)
            }
            BinaryOp::Mul
                if is_unsigned && self.scale(left).saturating_mul(self.scale(right)) >= MIN_PACKING_SCALE =>
            {
                false
            }
            BinaryOp::Rem if is_unsigned => self.is_natural(right, holds),
            BinaryOp::Rem | BinaryOp::Shr => self.is_natural(left, holds),
            BinaryOp::And => self.is_natural(right, holds) || self.is_natural(left, holds),
            _ => op.is_comparison() || self.is_natural(right, holds) && self.is_natural(left, holds),
        }
    }
}
