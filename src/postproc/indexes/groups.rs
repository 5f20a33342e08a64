//! Finds the cursors that start from one slice, and what that slice's expression depends on.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Proofs, cursor_parts, is_cursor, origin};
use crate::go::{Expr, Func, LocalId, StmtKind, Type, UnaryOp, walk_stmts};
use crate::name::Name;

pub struct Group {
    pub members: Vec<LocalId>,
    pub base: Expr,
    pub inputs: Inputs,
}

/// A base is the same slice until one of these is written.
#[derive(Default)]
pub struct Inputs {
    pub local: Option<LocalId>,
    pub fields: Vec<Name>,
}

pub fn find(func: &Func, proofs: Proofs) -> Vec<Group> {
    let survey = Survey::of(func, proofs);
    let as_cursor = |source: &Expr| match *source {
        Expr::Local(local) if is_cursor(&func.locals[local].ty) => Some(local),
        _ => None,
    };
    let mut sets = UnionFind::<usize>::new(func.locals.len());
    for (cursor, value) in &survey.stores {
        if let Some(other) = as_cursor(origin(value)) {
            sets.union(cursor.index(), other.index());
        }
    }
    let set = |local: LocalId| sets.find(local.index());
    let mut bases = FxHashMap::default();
    let mut refused: FxHashSet<usize> = func.signature.params.iter().map(|&param| set(param)).collect();
    for (cursor, value) in &survey.stores {
        let fits = match cursor_parts(origin(value)) {
            Some((base, _)) => *bases.entry(set(*cursor)).or_insert(base) == base,
            None => *value == func.locals[*cursor].zero || as_cursor(origin(value)).is_some(),
        };
        refused.extend((!fits).then(|| set(*cursor)));
    }
    let mut members = BTreeMap::<usize, Vec<LocalId>>::new();
    for local in func.locals.indices().filter(|&local| bases.contains_key(&set(local))) {
        members.entry(set(local)).or_default().push(local);
        refused.extend((!survey.is_plain(local)).then(|| set(local)));
    }
    let group = |(set, members)| {
        let base = bases[&set];
        Some(Group { members, inputs: survey.inputs(base)?, base: base.clone() })
    };
    members.into_iter().filter(|(set, _)| !refused.contains(set)).filter_map(group).collect()
}

struct Survey<'a> {
    func: &'a Func,
    proofs: Proofs,
    /// Each value given to a cursor.
    stores: Vec<(LocalId, Expr)>,
    /// These two may be written otherwise than by an assignment of their own.
    elusive_locals: FxHashSet<LocalId>,
    elusive_fields: FxHashSet<Name>,
}

impl<'a> Survey<'a> {
    fn of(func: &'a Func, proofs: Proofs) -> Self {
        let (elusive_locals, elusive_fields) = Default::default();
        let mut survey = Survey { func, proofs, stores: Vec::new(), elusive_locals, elusive_fields };
        walk_stmts(&func.body, &mut |stmt| {
            match &stmt.kind {
                StmtKind::Declare { local, value: Some(value), .. } => survey.store(*local, value),
                StmtKind::Assign(targets, values) => match targets[..] {
                    [Expr::Local(local)] => survey.store(local, &values[0]),
                    [_] => {}
                    _ => targets.iter().for_each(|target| survey.lose_sight_of(target)),
                },
                _ => {}
            }
            stmt.for_each_expr(&mut |root| {
                root.walk(&mut |expr| {
                    if let Expr::Unary(UnaryOp::Address, place) = expr {
                        survey.lose_sight_of(place);
                    }
                })
            });
        });
        survey
    }

    fn store(&mut self, local: LocalId, value: &Expr) {
        if is_cursor(&self.func.locals[local].ty) {
            self.stores.push((local, value.clone()));
        }
    }

    fn lose_sight_of(&mut self, place: &Expr) {
        match *place {
            Expr::Local(local) => _ = self.elusive_locals.insert(local),
            Expr::Select(_, field) => _ = self.elusive_fields.insert(field),
            _ => {}
        }
    }

    fn is_plain(&self, local: LocalId) -> bool {
        !self.func.locals[local].addressed && !self.elusive_locals.contains(&local)
    }

    /// `None` if the base may change unseen.
    fn inputs(&self, base: &Expr) -> Option<Inputs> {
        let Expr::Slice(array, None, None) = base else {
            return self.inputs_of_value(base);
        };
        // Only an array's place matters, and not what it holds.
        match &**array {
            &Expr::Local(local) if matches!(self.func.locals[local].ty, Type::Array(..)) => {
                Some(Inputs { local: Some(local), fields: Vec::new() })
            }
            Expr::Name(_) if self.proofs.slices_only_arrays => Some(Inputs::default()),
            Expr::Select(owner, _) if self.proofs.slices_only_arrays => self.inputs_of_value(owner),
            pointer => self.inputs_of_value(pointer),
        }
    }

    fn inputs_of_value(&self, mut value: &Expr) -> Option<Inputs> {
        let mut fields = Vec::new();
        while let Expr::Select(owner, field) = value {
            fields.push(*field);
            value = owner;
        }
        let &Expr::Local(local) = value else { return None };
        let is_named = |field| self.proofs.names_its_stores && !self.elusive_fields.contains(field);
        (self.is_plain(local) && !is_cursor(&self.func.locals[local].ty) && fields.iter().all(is_named))
            .then_some(Inputs { local: Some(local), fields })
    }
}
