//! The variables that hold a cursor as an index. `pointers::indexes` decides which do.
//!
//! Reading one gives a cursor whose parts are at hand, and a store keeps only the cursor's index.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::places::Place;
use crate::go::{self, Expr, StmtKind, Type};
use crate::gotypes::{Purpose, Value};
use crate::ir::{ExprId, LocalId};
use crate::name::Name;
use crate::pointers::Ty;
use crate::pointers::indexes::{self, Base};

/// The slice that each index is one into.
#[derive(Default)]
pub struct Bases {
    pub locals: FxHashMap<LocalId, Expr>,
    pub choices: FxHashMap<ExprId, Expr>,
    /// The Go parameters that are bases.
    pub arguments: FxHashMap<LocalId, go::LocalId>,
}

impl Lowering<'_> {
    pub(super) fn plan_indexes(&mut self) {
        for group in indexes::find(self.pointers, &self.context.effects, self.symbol, self.body) {
            let base = self.base(group.base);
            // A cursor is plainer and faster than a call at each use, as for a thread-local array.
            if !base.has_call() {
                self.bases.locals.extend(group.members.iter().map(|&member| (member, base.clone())));
                self.bases.choices.extend(group.choices.iter().map(|&choice| (choice, base.clone())));
            }
        }
    }

    fn base(&mut self, base: Base) -> Expr {
        match base {
            Base::Argument(param) => {
                let element = self.go.go_type(self.pointers.pointee(self.local_type(param)));
                let argument = self.new_go_local(self.local_name(param), Type::Slice(Box::new(element)));
                self.bases.arguments.insert(param, argument);
                Expr::Local(argument)
            }
            Base::Slice(place) => self.place_for(place, Purpose::Access).expr,
            Base::Array(place) => {
                self.place_for(place, Purpose::Address).expr.without_deref().slice(None, None)
            }
        }
    }

    pub(super) fn new_index(&mut self, name: Name) -> go::LocalId {
        self.locals.push(go::Local { name, ty: Type::int(), zero: Expr::literal(0), addressed: false })
    }

    /// Declares a variable for a value of `ty`, which is an index if there is a `base`.
    pub(super) fn temporary(&mut self, role: Name, ty: Ty, base: Option<Expr>) -> Place {
        let local = if base.is_some() { self.new_index(role) } else { self.new_local(role, ty) };
        self.emit(StmtKind::Declare { local, value: None, typed: false });
        Place::variable(Expr::Local(local), ty).indexing(base)
    }

    /// Evaluates a cursor now. If it comes from an index, its base stays the same and needs no copy.
    pub(super) fn spill_index(&mut self, cursor: &Value, role: Name) -> Option<Value> {
        let (base, index) = self.go.fixed_base_and_index(cursor)?;
        let local = self.new_index(role);
        self.emit(StmtKind::Declare { local, value: Some(index), typed: true });
        Some(self.go.cursor_from_index(base, Expr::Local(local), cursor.ty))
    }

    /// What the Go variable of `local` holds for `value`.
    pub(super) fn stored_form(&self, local: LocalId, value: Value) -> Expr {
        if self.bases.locals.contains_key(&local) { self.go.index_of(value) } else { value.expr }
    }
}
