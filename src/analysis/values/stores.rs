//! Every place where an integer is stored, and a solver for what may be stored where.

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::BodyProofs;
use crate::ctypes::IntRange;
use crate::ir::{Body, ExprId, ExprKind, Holder, Node, Program, StmtKind, SymbolId, called};

/// A holder, or with `None` all that is reached through a pointer: elements, targets, and the
/// parameters and results of calls.
pub type Location = Option<Holder>;

#[derive(Clone, Copy)]
pub enum Source {
    /// For an update such as `i += 2`, its new value.
    Value(SymbolId, ExprId),
    Location(Location),
}

pub struct Store {
    pub from: Source,
    pub to: Location,
}

/// One body, with what its walk has proved.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub program: &'a Program,
    pub symbol: SymbolId,
    pub body: &'a Body,
    pub proofs: &'a BodyProofs,
}

impl<'a> Scope<'a> {
    pub fn of(
        program: &'a Program,
        bodies: &'a IndexVec<SymbolId, BodyProofs>,
        symbol: SymbolId,
    ) -> Option<Scope<'a>> {
        Some(Scope { program, symbol, body: program.body(symbol)?, proofs: bodies.get(symbol)? })
    }

    pub fn range(&self, expr: ExprId) -> Option<IntRange> {
        self.program.types.int_range(self.body.exprs[expr].ty)
    }

    pub fn holder(&self, expr: ExprId) -> Location {
        Holder::of(self.program, self.symbol, self.body, expr)
    }

    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        crate::ir::constant::evaluate(&self.program.types, self.body, expr)?.as_int()
    }

    fn stores(&self) -> Vec<Store> {
        let (program, body, symbol, mut stores) = (self.program, self.body, self.symbol, Vec::new());
        let mut add = |to: Location, from: Source| {
            let is_integer = |location: Location| {
                location
                    .and_then(|holder| holder.plain_type(program))
                    .is_some_and(|ty| program.types.is_integer(ty))
            };
            let is_wanted = match from {
                Source::Value(_, value) => self.range(value).is_some() || is_integer(to),
                Source::Location(from) => is_integer(from) || is_integer(to),
            };
            stores.extend(is_wanted.then_some(Store { from, to }));
        };
        let value = |expr| Source::Value(symbol, expr);
        body.value.into_iter().for_each(|expr| add(Some(Holder::Symbol(symbol)), value(expr)));
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(local, Some(expr)) => add(Some(Holder::Local(symbol, local)), value(expr)),
                StmtKind::Return(Some(expr)) => add(Some(Holder::Symbol(symbol)), value(expr)),
                _ => {}
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, stored) => add(self.holder(target), value(stored)),
                ExprKind::Update { target, .. } => add(self.holder(target), value(expr)),
                ExprKind::Aggregate(ref entries) => {
                    let record = program.types.record_id(body.exprs[expr].ty);
                    for &(index, entry) in entries {
                        // A table of plain literals can be long, and tells nothing.
                        if record.is_some() || !matches!(body.kind(entry), ExprKind::Int(..)) {
                            add(record.map(|record| Holder::Member(record, index as usize)), value(entry));
                        }
                    }
                }
                ExprKind::Call(callee, ref args) => match called(program, body, callee) {
                    Some(id) => {
                        for (position, &param) in
                            program.body(id).iter().flat_map(|body| &body.params).enumerate()
                        {
                            let from = args.get(position).map_or(Source::Location(None), |&arg| value(arg));
                            add(Some(Holder::Local(id, param)), from);
                        }
                    }
                    None => args.iter().for_each(|&arg| add(None, value(arg))),
                },
                _ => {
                    for holder in crate::analysis::addresses::pinned_holders(program, symbol, body, expr) {
                        add(Some(holder), Source::Location(None));
                        add(None, Source::Location(Some(holder)));
                    }
                }
            },
        });
        stores
    }
}

pub(super) fn find(program: &Program, bodies: &IndexVec<SymbolId, BodyProofs>) -> Vec<Store> {
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    ids.filter_map(|id| Scope::of(program, bodies, id)).flat_map_iter(|scope| scope.stores()).collect()
}

/// The least fixed point, in which a location that is left out has the default value. `update` gives the
/// value of a store's location after it, from the value before and a way to read others.
pub fn solve<V: Copy + Default + PartialEq>(
    stores: &[Store],
    update: impl Fn(&Store, V, &mut dyn FnMut(Location) -> V) -> V,
) -> FxHashMap<Location, V> {
    let (mut values, mut readers) = (FxHashMap::default(), FxHashMap::<Location, Vec<usize>>::default());
    let (mut pending, mut is_pending) = (Vec::from_iter((0..stores.len()).rev()), vec![true; stores.len()]);
    while let Some(index) = pending.pop() {
        is_pending[index] = false;
        let store = &stores[index];
        let old = values.get(&store.to).copied().unwrap_or_default();
        let new = update(store, old, &mut |location| {
            readers.entry(location).or_default().push(index);
            values.get(&location).copied().unwrap_or_default()
        });
        if new != old {
            values.insert(store.to, new);
            let woken = readers.remove(&store.to).unwrap_or_default();
            pending.extend(
                woken.into_iter().filter(|&reader| !std::mem::replace(&mut is_pending[reader], true)),
            );
        }
    }
    values
}
