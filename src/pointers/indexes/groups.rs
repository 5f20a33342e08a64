//! Groups the local cursors that are assigned to each other, and finds the one base that each starts from.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::{Base, Function, Group};
use crate::analysis::locals::{Definition, usages};
use crate::ir::{ExprId, ExprKind, LocalId};
use crate::pointers::{Home, Ty};

/// What the values of one cursor, or of a group of them, come from.
#[derive(Default)]
struct Origins {
    cursors: Vec<LocalId>,
    bases: Vec<Base>,
    starts: Vec<ExprId>,
    choices: Vec<ExprId>,
    has_other: bool,
}

pub(super) fn find(function: &Function) -> Vec<Group> {
    let mut cursors = Vec::from_iter(
        function.body.locals.indices().filter(|&local| function.is_cursor(function.local_type(local))),
    );
    if cursors.is_empty() {
        return Vec::new();
    }
    let usages = usages(function.types, function.body);
    cursors.retain(|&cursor| {
        !usages[cursor].is_addressed && function.pointers.local_home(function.symbol, cursor) == Home::Private
    });
    let mut sets = UnionFind::new(usages.len());
    let origins = Vec::from_iter(cursors.iter().map(|&cursor| {
        let origins = function.origins_of_cursor(cursor, &usages[cursor].definitions, &cursors);
        origins.cursors.iter().for_each(|other| _ = sets.union(cursor.index(), other.index()));
        origins
    }));
    let mut groups = BTreeMap::<usize, Origins>::new();
    for (cursor, own) in cursors.into_iter().zip(origins) {
        let group = groups.entry(sets.find_mut(cursor.index())).or_default();
        group.cursors.push(cursor);
        group.bases.extend(own.bases);
        group.starts.extend(own.starts);
        group.choices.extend(own.choices);
        group.has_other |= own.has_other;
    }
    let with_one_base = |Origins { cursors, bases, starts, choices, has_other }| {
        let base = *bases.first().filter(|_| !has_other)?;
        let is_one = bases.iter().all(|&other| function.is_same_base(base, other));
        is_one.then_some(Group { base, members: cursors, choices, starts })
    };
    groups.into_values().filter_map(with_one_base).collect()
}

impl Function<'_> {
    fn is_cursor(&self, ty: Ty) -> bool {
        self.types.is_pointer(ty.c) && self.pointers.properties(ty).is_slice_and_position()
    }

    fn origins_of_cursor(
        &self,
        cursor: LocalId,
        definitions: &[Definition],
        candidates: &[LocalId],
    ) -> Origins {
        let (mut origins, element) = (Origins::default(), self.pointers.pointee(self.local_type(cursor)));
        for &definition in definitions {
            match definition {
                Definition::Argument => {
                    origins.bases.push(Base::Argument(cursor));
                    origins.has_other |= !self.is_passed_as_slice(cursor);
                }
                Definition::Declaration(Some(value)) => {
                    self.add_origins(value, element, candidates, &mut origins)
                }
                Definition::Store(store) if let ExprKind::Assign(_, value) = *self.body.kind(store) => {
                    self.add_origins(value, element, candidates, &mut origins)
                }
                Definition::Declaration(None) | Definition::Store(_) => {}
            }
        }
        origins
    }

    fn is_passed_as_slice(&self, param: LocalId) -> bool {
        let (pointers, own) = (self.pointers, self.local_type(param));
        let mut incoming =
            self.body.params.iter().zip(pointers.signature(pointers.symbol(self.symbol)).into_iter().skip(1));
        incoming.any(|(&local, ty)| {
            local == param
                && pointers.properties(ty).is_go_slice()
                && self.is_alike(pointers.pointee(ty), pointers.pointee(own))
        })
    }

    fn is_alike(&self, first: Ty, second: Ty) -> bool {
        let program = self.pointers.graph.program;
        program.bare(first.c) == program.bare(second.c)
    }

    /// `value` is given to a cursor over `element`s.
    fn add_origins(&self, value: ExprId, element: Ty, candidates: &[LocalId], origins: &mut Origins) {
        for (expr, is_origin) in self.derivation(value) {
            let (kind, ty) = (self.body.kind(expr), self.ty(expr));
            let is_like_cursor = self.is_cursor(ty) && self.is_alike(self.pointers.pointee(ty), element);
            match kind {
                ExprKind::Null => {}
                // These have no Go value of their own.
                ExprKind::Convert(_) | ExprKind::Decay(_) | ExprKind::Comma(..) if !is_origin => {}
                _ if !is_origin => {
                    origins.choices.extend(matches!(kind, ExprKind::Conditional(..)).then_some(expr));
                    origins.has_other |= !is_like_cursor && !self.is_start_of_array(expr);
                }
                _ if let Some(other) =
                    self.local_of(expr).filter(|local| candidates.binary_search(local).is_ok()) =>
                {
                    origins.cursors.push(other);
                    origins.has_other |= !is_like_cursor;
                }
                _ => match self.base_at(self.place_of(expr)) {
                    Some((base, own)) if self.is_alike(own, element) => {
                        origins.bases.push(base);
                        origins.starts.push(expr);
                    }
                    _ => origins.has_other = true,
                },
            }
        }
    }

    /// `&a[0]` and `a + 0` need no cursor, since they are the whole of their slice.
    fn is_start_of_array(&self, sum: ExprId) -> bool {
        let ty = self.ty(sum);
        !matches!(self.body.kind(sum), ExprKind::Conditional(..))
            && self.pointers.properties(ty).is_go_slice()
            && !self.pointers.may_be_offset(ty)
    }
}
