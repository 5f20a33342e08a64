//! What evaluating an expression may read and write.
//!
//! C leaves the order of most operands open, and gcc and Go choose differently. Temporaries force
//! gcc's order, but only where one operand may write what another touches. Memory is summarised
//! as a small hashed set, so a false conflict costs a temporary and nothing else.

use std::hash::{BuildHasher, Hash};

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::ctypes::Qualifiers;
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, LocalId, Node, Program, Role, SymbolId};
use crate::pointers::{Home, Pointers};

/// The low 64 bits stand for memory, and the high ones for the function's private locals.
type Set = u128;

const MEMORY: Set = u64::MAX as Set;
const OUTSIDE_WORLD: Set = 1 << 63;
/// Bits for a named variable or field, then for a type written by name, then through a pointer.
const NAMES: u64 = 39;
const TYPES: u64 = 12;
const ANY_POINTEE: Set = ((1 << (2 * TYPES)) - 1) << NAMES;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    reads: Set,
    /// The reads outside any call. Go does those after the statement's calls.
    bare_reads: Set,
    writes: Set,
    /// Its Go expression holds a call that must run exactly once.
    pub calls: bool,
    /// Lowering it may add statements.
    pub statements: bool,
}

impl Effects {
    pub fn merge(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.bare_reads |= other.bare_reads;
        self.writes |= other.writes;
        self.calls |= other.calls;
        self.statements |= other.statements;
    }

    pub fn is_pure(self) -> bool {
        self.writes == 0 && !self.calls
    }

    pub fn writes_nothing(self) -> bool {
        self.writes == 0
    }

    pub fn conflicts_with(self, other: Effects) -> bool {
        self.writes & (other.reads | other.writes) != 0 || other.writes & self.reads != 0
    }

    /// Whether Go, given `self` and then `later` in one expression, would see another order.
    pub fn is_overtaken_by(self, later: Effects) -> bool {
        later.statements && self.conflicts_with(later) || later.writes & self.bare_reads != 0
    }

    /// Whether Go would see another order than `self` first, given it after `earlier`.
    pub fn must_precede(self, earlier: Effects) -> bool {
        let in_calls =
            Effects { reads: if earlier.calls || earlier.statements { earlier.reads } else { 0 }, ..earlier };
        self.conflicts_with(in_calls)
    }

    pub fn writes_memory(self) -> bool {
        self.writes & MEMORY != 0
    }

    pub fn reads_memory(self) -> bool {
        self.reads & MEMORY != 0
    }
}

fn local_bit(local: LocalId) -> Set {
    1 << (64 + local.index() % 64)
}

fn bucket(key: impl Hash, count: u64) -> u64 {
    (FxBuildHasher.hash_one(key) >> 8) % count
}

/// What a call of each function does.
pub type Summaries = IndexVec<SymbolId, Effects>;

pub fn summarise(program: &Program, pointers: &Pointers) -> Summaries {
    let library: Summaries = program.symbols.indices().map(|id| library_effects(program, id)).collect();
    let own: Vec<Effects> = (0..program.symbols.len())
        .into_par_iter()
        .map(SymbolId::new)
        .map(|id| {
            let Some(body) = program.body(id).filter(|_| program.is_function(id)) else {
                return library[id];
            };
            let analysis = Analysis { program, pointers, summaries: &library, symbol: id, body };
            let mut total = Effects::default();
            body.walk(&mut |node| {
                if let Node::Expr(expr) = node {
                    total.merge(analysis.own(expr));
                }
            });
            Effects { reads: total.reads & MEMORY, writes: total.writes & MEMORY, ..Effects::default() }
        })
        .collect();

    let mut summaries = Summaries::from(own);
    let mut callers: IndexVec<SymbolId, Vec<SymbolId>> = index_vec![Vec::new(); summaries.len()];
    for (user, used) in program.uses.iter_enumerated() {
        used.iter().for_each(|&id| callers[id].push(user));
    }
    let mut pending: Vec<SymbolId> = summaries.indices().filter(|&id| program.is_function(id)).collect();
    while let Some(callee) = pending.pop() {
        for &caller in callers[callee].iter().filter(|&&caller| program.is_function(caller)) {
            let (before, added) = (summaries[caller], summaries[callee]);
            summaries[caller].merge(added);
            if summaries[caller] != before {
                pending.push(caller);
            }
        }
    }
    summaries
}

fn library_effects(program: &Program, id: SymbolId) -> Effects {
    let (Some(mapping), Some(signature)) =
        (program.mapping(id), program.types.signature(program.symbols[id].ty))
    else {
        return Effects::default();
    };
    let types = &program.types;
    let targets = || signature.params.iter().filter_map(|&param| types.pointee(param));
    let reads = if signature.variadic || targets().next().is_some() { ANY_POINTEE } else { 0 };
    let is_output =
        |target| !types[target].qualifiers.contains(Qualifiers::CONST) && types.record_id(target).is_none();
    let stores = if targets().any(is_output) { ANY_POINTEE } else { 0 };
    let writes = match mapping.role {
        Some(
            Role::Allocate
            | Role::AllocateZeroed
            | Role::Reallocate
            | Role::Release
            | Role::StackAllocate
            | Role::Length
            | Role::CompareText
            | Role::DuplicateText
            | Role::Pure,
        ) => 0,
        Some(Role::Copy | Role::Fill) => stores,
        _ => stores | OUTSIDE_WORLD,
    };
    Effects { reads, writes, ..Effects::default() }
}

pub struct Analysis<'a> {
    pub program: &'a Program,
    pub pointers: &'a Pointers<'a>,
    pub summaries: &'a Summaries,
    pub symbol: SymbolId,
    pub body: &'a Body,
}

impl Analysis<'_> {
    /// The effects of each expression, with those of its operands.
    pub fn run(&self) -> IndexVec<ExprId, Effects> {
        let body = self.body;
        let mut all = index_vec![Effects::default(); body.exprs.len()];
        // What computing an lvalue's address does, without reading it.
        let mut addresses = all.clone();
        body.walk(&mut |node| {
            let Node::Expr(expr) = node else { return };
            let kind = body.kind(expr);
            let mut effects = Effects::default();
            let place = match *kind {
                ExprKind::Member(place, _)
                | ExprKind::AddressOf(place)
                | ExprKind::Decay(place)
                | ExprKind::Assign(place, _) => Some(place),
                ExprKind::Index(base, _) if !self.program.types.is_pointer(body.exprs[base].ty) => Some(base),
                _ => None,
            };
            kind.for_each_operand(|operand| {
                effects.merge(if Some(operand) == place { addresses[operand] } else { all[operand] })
            });
            match kind {
                ExprKind::Statements(stmts, _) => body.walk_list(stmts, &mut |inner| {
                    if let Node::Stmt(stmt) = inner {
                        stmt.kind.for_each_expr(|part| effects.merge(all[part]));
                    }
                }),
                ExprKind::Call(..) => effects.bare_reads = 0,
                _ => {}
            }
            addresses[expr] = effects;
            effects.merge(self.own(expr));
            if self.location(expr).is_none() {
                addresses[expr] = effects;
            }
            all[expr] = effects;
        });
        all
    }

    /// The bits that a read of the lvalue sets, and those that a write sets.
    fn location(&self, place: ExprId) -> Option<(Set, Set)> {
        let types = &self.program.types;
        let of_type = || -> (Set, Set) {
            let type_bit = bucket(self.program.bare(self.body.exprs[place].ty), TYPES);
            (1 << (NAMES + type_bit), 1 << (NAMES + TYPES + type_bit))
        };
        let named = |key: (usize, usize)| {
            let (bit, (by_name, by_pointer)): (Set, _) = (1 << bucket(key, NAMES), of_type());
            Some((bit | by_pointer, bit | by_name))
        };
        match *self.body.kind(place) {
            ExprKind::Local(local) if self.pointers.local_home(self.symbol, local) == Home::Private => {
                Some((local_bit(local), local_bit(local)))
            }
            ExprKind::Member(outer, _) | ExprKind::Index(outer, _) if self.is_in_private_local(outer) => {
                self.location(outer)
            }
            ExprKind::Local(_) | ExprKind::Deref(_) | ExprKind::Index(..) => {
                let (by_name, by_pointer) = of_type();
                Some((by_name | by_pointer, by_pointer))
            }
            ExprKind::Symbol(id) if self.program.is_function(id) => None,
            ExprKind::Symbol(id) => named((usize::MAX, id.index())),
            ExprKind::Member(outer, index) => {
                let record = types.record_id(self.body.exprs[outer].ty)?;
                named((record.index(), if types.records[record].is_union { 0 } else { index as usize }))
            }
            _ => None,
        }
    }

    fn is_in_private_local(&self, place: ExprId) -> bool {
        let ty = self.body.exprs[place].ty;
        !self.program.types.is_pointer(ty)
            && !self.program.is_open_array(ty)
            && match *self.body.kind(place) {
                ExprKind::Local(local) => self.pointers.local_home(self.symbol, local) == Home::Private,
                ExprKind::Member(outer, _) | ExprKind::Index(outer, _) => self.is_in_private_local(outer),
                _ => false,
            }
    }

    /// The effects of the node alone.
    fn own(&self, expr: ExprId) -> Effects {
        let none = Effects::default();
        let checks_failure = matches!(self.body.kind(expr), ExprKind::Call(..))
            && self.pointers.forwarded_call(self.symbol, expr).is_some_and(|call| call.handles_failure);
        match *self.body.kind(expr) {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => Effects {
                writes: self.location(target).map_or(MEMORY, |bits| bits.1),
                statements: true,
                ..none
            },
            ExprKind::Call(callee, _) => match *self.body.kind(callee) {
                ExprKind::Symbol(id) if self.program.is_function(id) => {
                    let statements = checks_failure
                        || self.program.mapping(id).is_some_and(|mapping| {
                            matches!(mapping.role, Some(Role::SetJump | Role::Copy | Role::Fill))
                                || mapping.params.iter().any(|param| param.into.is_some())
                        });
                    Effects { calls: true, statements, ..self.summaries[id] }
                }
                _ => {
                    Effects { reads: MEMORY, writes: MEMORY, calls: true, statements: checks_failure, ..none }
                }
            },
            ExprKind::Intrinsic(Intrinsic::MakeComplex, _) => none,
            ExprKind::Intrinsic(..) => Effects { writes: OUTSIDE_WORLD | ANY_POINTEE, calls: true, ..none },
            ExprKind::Conditional(..)
            | ExprKind::Comma(..)
            | ExprKind::Statements(..)
            | ExprKind::CompoundLiteral(..) => Effects { statements: true, ..none },
            _ => {
                let reads = self.location(expr).map_or(0, |bits| bits.0);
                Effects { reads, bare_reads: reads, ..none }
            }
        }
    }
}
