//! Finds the cursors that lie in the same slice, their base, so that the Go needs only their indexes.
//!
//! ```text
//! p := libc.CursorAt(s, 2)            p := 2
//! for p.Before(end) {                 for p < end {
//!     sum += *p.At(-1)                    sum += s[p-1]
//! ```
//!
//! One forward analysis says, at each point of a function, which holders have the very same base.
//!
//! | What follows from it | Where |
//! |---|---|
//! | A local is an index into a slice that is at hand, or into a variable that it shares with others | `groups` |
//! | A parameter or a result is an index into another parameter | `signatures` |
//! | Two cursors are compared or subtracted by their indexes; a store leaves the base as it is | `flow` |
//!
//! `holders` lists what the analysis follows, `bases` the paths among those, and `relation` is its state.

mod bases;
mod flow;
mod groups;
mod holders;
mod relation;
mod signatures;

use rustc_hash::FxHashSet;

use super::{Pointers, Ty};
use crate::analysis::effects::ProgramEffects;
use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, LocalId, SymbolId};

pub use bases::Base;
pub use signatures::{Crossing, Signatures};

/// Local cursors that are indexes into one slice.
pub struct Group {
    /// `None` if they need a variable for it.
    pub base: Option<Base>,
    /// Parameters come first.
    pub members: Vec<LocalId>,
    /// A path that the variable is set from.
    pub source: Option<ExprId>,
}

#[derive(Default)]
pub struct Plan {
    pub groups: Vec<Group>,
    pub shared: Shared,
}

/// Where two bases are proved to be the same.
#[derive(Default)]
pub struct Shared {
    /// Comparisons and differences.
    pub operands: FxHashSet<ExprId>,
    /// The lvalues that are given a value with the base that they have.
    pub targets: FxHashSet<ExprId>,
    /// The same for declarations.
    pub declarations: FxHashSet<LocalId>,
}

struct Function<'a> {
    pointers: &'a Pointers<'a>,
    effects: &'a ProgramEffects<'a>,
    signatures: &'a Signatures,
    types: &'a Types,
    symbol: SymbolId,
    body: &'a Body,
}

pub fn plan(
    pointers: &Pointers,
    effects: &ProgramEffects,
    signatures: &Signatures,
    symbol: SymbolId,
) -> Plan {
    let function = Function::new(pointers, effects, signatures, symbol);
    let has_cursor =
        function.body.locals.indices().any(|local| pointers.is_cursor(function.local_type(local)))
            || function.body.exprs.indices().any(|expr| pointers.is_cursor(function.ty(expr)));
    if has_cursor { groups::plan(&function) } else { Plan::default() }
}

impl<'a> Function<'a> {
    fn new(
        pointers: &'a Pointers<'a>,
        effects: &'a ProgramEffects<'a>,
        signatures: &'a Signatures,
        symbol: SymbolId,
    ) -> Function<'a> {
        let program = pointers.graph.program;
        let body = program.body(symbol).expect("a function that is lowered has a body");
        Function { pointers, effects, signatures, types: &program.types, symbol, body }
    }

    fn ty(&self, expr: ExprId) -> Ty {
        Ty { c: self.body.exprs[expr].ty, slot: self.pointers.expr_slot(self.symbol, expr) }
    }

    fn local_type(&self, local: LocalId) -> Ty {
        Ty { c: self.body.locals[local].ty, slot: self.pointers.local_slot(self.symbol, local) }
    }

    /// The operands that a pointer's value is, or is some distance from.
    fn sources(&self, pointer: ExprId) -> [Option<ExprId>; 2] {
        let source = match *self.body.kind(pointer) {
            ExprKind::Conditional(_, then, otherwise) => return [Some(then), Some(otherwise)],
            ExprKind::Convert(source)
                if self.types.is_pointer(self.ty(source).c) && self.types.is_pointer(self.ty(pointer).c) =>
            {
                source
            }
            ExprKind::Offset(_, source, _) | ExprKind::Comma(_, source) | ExprKind::Decay(source) => source,
            ExprKind::AddressOf(place)
                if let ExprKind::Index(source, _) | ExprKind::Deref(source) = *self.body.kind(place) =>
            {
                source
            }
            _ => return [None, None],
        };
        [Some(source), None]
    }

    /// A pointer and its sources, at any depth, each with whether it is an origin: one without sources.
    fn derivation(&self, pointer: ExprId) -> impl Iterator<Item = (ExprId, bool)> {
        let mut pending = vec![pointer];
        std::iter::from_fn(move || {
            let expr = pending.pop()?;
            let sources = self.sources(expr);
            pending.extend(sources.into_iter().flatten());
            Some((expr, sources[0].is_none()))
        })
    }

    fn origins(&self, pointer: ExprId) -> impl Iterator<Item = ExprId> {
        self.derivation(pointer).filter_map(|(expr, is_origin)| is_origin.then_some(expr))
    }

    /// The lvalue whose value `origin` is: itself, or the target of an assignment or update.
    fn place_of(&self, origin: ExprId) -> ExprId {
        match *self.body.kind(origin) {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => target,
            _ => origin,
        }
    }

    fn local_of(&self, origin: ExprId) -> Option<LocalId> {
        if let ExprKind::Local(local) = *self.body.kind(self.place_of(origin)) { Some(local) } else { None }
    }
}

impl Pointers<'_> {
    /// The type of the elements, if the pointer is a slice or a cursor.
    fn sliced_element(&self, pointer: Ty) -> Option<crate::ctypes::TypeId> {
        let program = self.program();
        (program.types.is_pointer(pointer.c) && self.properties(pointer).holds_slice)
            .then(|| program.bare(self.pointee(pointer).c))
    }
}
