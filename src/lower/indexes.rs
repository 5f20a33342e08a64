//! Cursors that the Go keeps as a slice and an `int`. `pointers::pairs` and `pointers::indexes` decide which.
//!
//! Reading one gives a cursor whose parts are at hand. A store sets the slice only if that may change.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::places::Place;
use crate::go::{self, Expr, StmtKind, Type};
use crate::gotypes::{Purpose, Value};
use crate::ir::{ExprKind, LocalId};
use crate::name::Name;
use crate::pointers::Ty;
use crate::pointers::indexes::{self, Base, Crossing, Group, Shared};
use crate::{builtin, name};

/// The slice that a place holds an index into.
#[derive(Clone)]
pub struct Slice {
    pub expr: Expr,
    /// Nothing changes it while a value that was read from the place is in use.
    pub is_steady: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// The slice is at hand, and no store to the cursor sets it.
    None,
    /// A variable that is declared with the cursor.
    Own(go::LocalId),
    Shared(go::LocalId),
}

#[derive(Default)]
pub struct Bases {
    pub locals: FxHashMap<LocalId, (Expr, Storage)>,
    pub shared: Shared,
}

/// The Go parameters for one of C's.
#[derive(Clone, Copy)]
pub struct Incoming {
    /// The value, or else the slice that it is an index into, which may be another's.
    pub value: go::LocalId,
    pub index: Option<go::LocalId>,
}

pub fn position_name(name: Name) -> Name {
    Name::new(&format!("{name}Pos"))
}

impl Lowering<'_> {
    pub(super) fn plan_indexes(&mut self, incoming: &[Incoming]) {
        let plan = indexes::plan(self.pointers, &self.context.effects, &self.context.signatures, self.symbol);
        for group in &plan.groups {
            let passed = |local| self.body.params.iter().position(|&param| param == local);
            let (base, storage) = match group.base {
                Some(Base::Argument(param)) => {
                    (Expr::Local(incoming[passed(param).unwrap_or(0)].value), Storage::None)
                }
                Some(Base::Slice(place) | Base::Cursor(place)) => {
                    (self.place_for(place, Purpose::Access).expr, Storage::None)
                }
                Some(Base::Array(place)) => (
                    self.place_for(place, Purpose::Address).expr.without_deref().slice(None, None),
                    Storage::None,
                ),
                None => {
                    let first = group.members.iter().find_map(|&member| passed(member));
                    let variable =
                        self.base_variable(group, first.map(|position| (position, incoming[position])));
                    let is_own = group.members.len() == 1;
                    (
                        Expr::Local(variable),
                        if is_own { Storage::Own(variable) } else { Storage::Shared(variable) },
                    )
                }
            };
            for &member in &group.members {
                let index = passed(member).and_then(|position| incoming[position].index);
                let name = self.local_name(member);
                let is_taken = matches!(base, Expr::Local(slice) if self.locals[slice].name == name);
                let index = index.unwrap_or_else(|| {
                    self.new_index(if is_taken || passed(member).is_some() {
                        position_name(name)
                    } else {
                        name
                    })
                });
                self.variables[member] = Some(index);
                self.bases.locals.insert(member, (base.clone(), storage));
            }
        }
        self.bases.shared = plan.shared;
    }

    /// `first` is the first of the group's parameters, if it has any.
    fn base_variable(&mut self, group: &Group, first: Option<(usize, Incoming)>) -> go::LocalId {
        let crossing = |position| self.context.signatures.of_param(self.symbol, position);
        if let Some((_, passed)) = first.filter(|&(position, _)| crossing(position) == Crossing::Pair) {
            return passed.value;
        }
        let member = |path| match *self.body.kind(path) {
            ExprKind::Member(record, index) if group.members.len() > 1 => {
                self.types.records[self.types.record_id(self.c_type(record))?].fields[index as usize].name
            }
            _ => None,
        };
        let own = self.local_name(group.members[0]);
        let name = match group.source.and_then(member) {
            Some(member) => self.go.names.local(self.symbol, member),
            None if first.is_some() => Name::new(&format!("{own}Base")),
            None => own,
        };
        let variable = self.new_go_local(name, self.go.base_type(self.local_type(group.members[0])));
        if first.is_some() || group.members.len() > 1 {
            self.declare_in_prologue(variable);
        }
        variable
    }

    /// Gives a parameter that is an index its first value.
    pub(super) fn receive_cursor(&mut self, param: LocalId, value: Value) {
        let (index, (base, storage)) = (self.variable(param), self.bases.locals[&param].clone());
        let is_first = |other: &&LocalId| self.bases.locals.get(*other).is_some_and(|own| own.1 == storage);
        let sets_base = storage != Storage::None && self.body.params.iter().find(is_first) == Some(&param);
        let (stmts, ()) = self.block(|this| {
            let [slice, position] = this.both_parts(value);
            if sets_base && slice != base {
                this.emit(StmtKind::assign(base, slice));
            }
            if position != Expr::Local(index) {
                this.emit(StmtKind::Declare { local: index, value: Some(position), typed: true });
            }
        });
        self.frame.prologue.extend(stmts);
    }

    pub(super) fn new_index(&mut self, name: Name) -> go::LocalId {
        self.locals.push(go::Local { name, ty: Type::int(), zero: Expr::literal(0), addressed: false })
    }

    fn new_pair(&mut self, role: Name, cursor: Ty) -> [go::LocalId; 2] {
        [self.new_go_local(role, self.go.base_type(cursor)), self.new_index(position_name(role))]
    }

    /// A variable for a value of `ty`, or two for a cursor, and their place.
    pub(super) fn new_variables(&mut self, role: Name, ty: Ty) -> (Vec<go::LocalId>, Place) {
        if !self.pointers.is_cursor(ty) {
            let local = self.new_local(role, ty);
            return (vec![local], Place::variable(Expr::Local(local), ty));
        }
        let [slice, index] = self.new_pair(role, ty);
        (vec![slice, index], Place::variable(Expr::Local(index), ty).indexing(Expr::Local(slice), true))
    }

    pub(super) fn temporary(&mut self, role: Name, ty: Ty) -> Place {
        let (locals, place) = self.new_variables(role, ty);
        locals
            .into_iter()
            .for_each(|local| self.emit(StmtKind::Declare { local, value: None, typed: false }));
        place
    }

    /// Declares a local that is an index, with its value if that is one expression.
    pub(super) fn declare_cursor(&mut self, local: LocalId, value: Option<Value>) {
        let (index, storage) = (self.variable(local), self.bases.locals[&local].1);
        let bare = |local| StmtKind::Declare { local, value: None, typed: false };
        let keeps_base = storage == Storage::None || self.bases.shared.declarations.contains(&local);
        let parts = value.clone().map(|value| self.go.parts_of(value));
        match (storage, value.zip(parts)) {
            (Storage::Own(slice), Some((_, parts))) if parts[0] == builtin!("nil") => {
                for (local, zero) in [slice, index].into_iter().zip(parts) {
                    self.emit(StmtKind::Declare { local, value: Some(zero), typed: false });
                }
            }
            (Storage::Own(slice), Some((_, parts))) => {
                self.emit(StmtKind::DeclareSeveral(vec![Some(slice), Some(index)], parts))
            }
            (Storage::Own(slice), None) => {
                [slice, index].into_iter().for_each(|local| self.emit(bare(local)))
            }
            (_, Some((_, parts))) if keeps_base && parts.len() == 2 => self.emit(StmtKind::Declare {
                local: index,
                value: parts.into_iter().next_back(),
                typed: true,
            }),
            (_, value) => {
                self.emit(bare(index));
                if let Some((value, _)) = value {
                    let place = self.declared_place(local);
                    self.emit(self.store(place, value));
                }
            }
        }
    }

    /// The place of a local, for its initialiser.
    pub(super) fn declared_place(&mut self, local: LocalId) -> Place {
        let place = self.local_place(local);
        let is_new = matches!(self.bases.locals.get(&local), Some((_, Storage::Own(_))));
        let keeps_base = place.keeps_base || !is_new && self.bases.shared.declarations.contains(&local);
        place.keeping_base(keeps_base)
    }

    pub(super) fn store_cursor(&self, place: Place, value: Value) -> StmtKind {
        let Some(base) = place.base else {
            return StmtKind::assign(place.expr.select(name!("Index")), self.go.index_of(value));
        };
        match (self.go.parts_of(value), place.keeps_base) {
            (mut parts, keeps_base) if parts.len() == 2 && (keeps_base || parts[0] == base.expr) => {
                StmtKind::assign(place.expr, parts.remove(1))
            }
            (call, true) => StmtKind::Assign(vec![builtin!("_"), place.expr], call),
            (parts, false) => StmtKind::Assign(vec![base.expr, place.expr], parts),
        }
    }

    /// Evaluates a cursor that is in parts now. A slice that stays the same needs no copy.
    pub(super) fn spill_cursor(&mut self, cursor: Value, role: Name) -> Value {
        if !self.go.has_fixed_base(&cursor) {
            return self.copy_cursor(cursor, role);
        }
        let (ty, [slice, index]) = (cursor.ty, self.both_parts(cursor));
        let local = self.new_index(role);
        self.emit(StmtKind::Declare { local, value: Some(index), typed: true });
        self.go.cursor_from_parts(slice, Expr::Local(local), true, ty)
    }

    pub(super) fn copy_cursor(&mut self, cursor: Value, role: Name) -> Value {
        let (ty, pair) = (cursor.ty, self.new_pair(role, cursor.ty));
        self.emit(StmtKind::DeclareSeveral(pair.map(Some).into(), self.go.parts_of(cursor)));
        self.go.cursor_from_parts(Expr::Local(pair[0]), Expr::Local(pair[1]), true, ty)
    }

    /// The same cursor in a form of which the two parts are two expressions.
    pub(super) fn separable(&mut self, cursor: Value, role: Name) -> Value {
        if self.go.parts_of(cursor.clone()).len() == 2 { cursor } else { self.copy_cursor(cursor, role) }
    }

    pub(super) fn both_parts(&mut self, cursor: Value) -> [Expr; 2] {
        let cursor = self.separable(cursor, name!("at"));
        self.go.parts_of(cursor).try_into().expect("a cursor that is separable has two parts")
    }

    /// The argument for the parameter whose slice the result is an index into, which the call must not change.
    pub(super) fn with_steady_base(&mut self, argument: Value) -> Value {
        let is_cursor = self.pointers.is_cursor(argument.ty);
        let slice =
            if is_cursor { self.go.parts_of(argument.clone()).remove(0) } else { argument.expr.clone() };
        match slice {
            Expr::Local(local) if !self.locals[local].addressed => argument,
            _ if slice == builtin!("nil") => {
                let nil = slice.convert(self.go.base_type(argument.ty));
                match is_cursor {
                    true => self.go.cursor_from_parts(nil, Expr::literal(0), true, argument.ty),
                    false => Value::new(nil, argument.ty),
                }
            }
            _ if is_cursor => self.copy_cursor(argument, name!("base")),
            _ => self.spill(argument, name!("base")),
        }
    }
}
