//! Decides which local cursors are plain indexes into a slice that is at hand, their base.
//!
//! ```text
//! p := libc.CursorAt(s, 2)            p := 2
//! for p.Before(end) {                 for p < end {
//!     sum += *p.At(-1)                    sum += s[p-1]
//! ```
//!
//! Cursors that are assigned to each other form a group. Its members behave the same as indexes if:
//!
//! 1. each is a local whose address is not taken;
//! 2. each value that they are given is null, or lies at some distance from a member or from one base;
//! 3. the base is an argument, or a slice or array that variables, members and `*` lead to, so that it
//!    can be found again without an effect;
//! 4. on no path is a member used after the base may have changed, unless it has been set again;
//! 5. a member that may be null is only stepped, copied or followed, since an index cannot show null.
//!
//! `groups` checks the first two, `bases` the third and `uses` the last two.

mod bases;
mod groups;
mod uses;

use super::{Pointers, Ty};
use crate::analysis::effects::ProgramEffects;
use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, LocalId, SymbolId};

pub use bases::Base;

pub struct Group {
    pub base: Base,
    pub members: Vec<LocalId>,
    /// Each `c ? a : b` whose value goes to a member.
    pub choices: Vec<ExprId>,
    /// The expressions that name the base in the members' values.
    starts: Vec<ExprId>,
}

struct Function<'a> {
    pointers: &'a Pointers<'a>,
    effects: &'a ProgramEffects<'a>,
    types: &'a Types,
    symbol: SymbolId,
    body: &'a Body,
}

/// The groups of a function's cursors that can be indexes. The function must not call `setjmp`, since a
/// signal handler may jump back there from any point.
pub fn find(pointers: &Pointers, effects: &ProgramEffects, symbol: SymbolId, body: &Body) -> Vec<Group> {
    let function = Function { pointers, effects, types: &pointers.graph.program.types, symbol, body };
    let groups = groups::find(&function);
    if groups.is_empty() {
        groups
    } else {
        uses::keep_sound(&function, &pointers.proofs.flow.graph(body), groups)
    }
}

impl Function<'_> {
    fn ty(&self, expr: ExprId) -> Ty {
        Ty { c: self.body.exprs[expr].ty, slot: self.pointers.expr_slot(self.symbol, expr) }
    }

    fn local_type(&self, local: LocalId) -> Ty {
        Ty { c: self.body.locals[local].ty, slot: self.pointers.local_slot(self.symbol, local) }
    }

    /// Whether a call gives a pointer and is one of the library's.
    fn is_library_pointer(&self, call: ExprId) -> bool {
        let program = self.pointers.graph.program;
        self.types.is_pointer(self.ty(call).c)
            && program.callee(self.body, call).is_some_and(|id| program.mapping(id).is_some())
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
