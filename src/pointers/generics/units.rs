//! The sizes in bytes that generic code allocates, copies and steps by.
//!
//! The code cannot know its type's size. So each size is read as a product of the function's parameters, which
//! each call then has to show to be whole elements. A struct may keep the element's size in a member, its unit,
//! and then each store to that is checked.

use index_vec::IndexVec;

use super::VariableId;
use crate::analysis::locals::{Definition, Usage, usages};
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, Node, StmtKind, uncast};
use crate::pointers::collect::Collector;
use crate::pointers::extents::UNBOUNDED;
use crate::pointers::facts::Facts;
use crate::pointers::graph::{Deferred, Sizes};
use crate::pointers::{Slot, Ty};

/// A product of some parameters, by their positions.
#[derive(Clone, Default, PartialEq)]
pub struct Size {
    params: Vec<usize>,
    /// It has other factors too.
    is_partial: bool,
}

/// What a call has to show of its binding.
#[derive(Clone, PartialEq)]
pub enum Check {
    Allocation {
        size: Size,
        is_zeroed: bool,
    },
    Copy(Size),
    /// It is copied from this node, which is of another parameter or of none.
    Duplicate(Size, Slot),
    Clear(Size),
    Bytewise,
    /// This parameter is the size of one element.
    Unit(usize),
    /// Elements are allocated or cleared by their number.
    Counted,
}

#[derive(Default)]
pub struct Needs {
    pub checks: Vec<Check>,
    /// Each size in bytes, with the factors that give its number of elements.
    pub counts: Vec<(ExprId, Vec<ExprId>)>,
    /// The pointers through which several elements are copied or cleared.
    pub ranges: Vec<Slot>,
}

type Usages = IndexVec<LocalId, Usage>;

impl<'a> Collector<'_, 'a> {
    /// `expr` without the conversions that any size up to 2 GiB survives.
    fn unconverted(&self, mut expr: ExprId) -> ExprId {
        let holds_sizes = |expr: ExprId| {
            self.types.int_range(self.body.exprs[expr].ty).is_some_and(|range| range.bits >= 32)
        };
        while let ExprKind::Convert(operand) = *self.body.kind(expr)
            && holds_sizes(expr)
            && self.types.is_integer(self.body.exprs[operand].ty)
        {
            expr = operand;
        }
        expr
    }

    fn factors(&self, products: &[ExprId]) -> Vec<ExprId> {
        let (mut pending, mut factors) = (Vec::from_iter(products.iter().rev().copied()), Vec::new());
        while let Some(product) = pending.pop() {
            match *self.body.kind(self.unconverted(product)) {
                ExprKind::Binary(BinaryOp::Mul, left, right) => pending.extend([right, left]),
                _ if self.constant(product) == Some(1) => {}
                _ => factors.push(product),
            }
        }
        factors
    }

    /// Whether a product in `amount` is converted to `int`, which may make it negative although no factor is.
    fn may_wrap_back(&self, amount: ExprId) -> bool {
        let (body, mut wraps) = (self.body, false);
        body.walk_expr(amount, &mut |node| {
            if let Node::Expr(cast) = node
                && let ExprKind::Convert(operand) = *body.kind(cast)
                && self
                    .types
                    .int_range(body.exprs[cast].ty)
                    .is_some_and(|range| range.signed && range.bits == 32)
            {
                wraps |= matches!(body.kind(self.unconverted(operand)), ExprKind::Binary(BinaryOp::Mul, ..));
            }
        });
        wraps
    }

    /// The parameter that `expr` reads, if that keeps its argument. With `may_be_raised`, it may also be set to 1.
    fn param(&self, usages: &Usages, expr: ExprId, may_be_raised: bool) -> Option<usize> {
        let ExprKind::Local(local) = *self.body.kind(self.unconverted(expr)) else { return None };
        let is_one = |value| self.constant(value) == Some(1);
        let keeps_argument = usages[local].definitions.iter().all(|definition| match *definition {
            Definition::Store(store) => {
                may_be_raised && matches!(*self.body.kind(store), ExprKind::Assign(_, value) if is_one(self.final_value(value)))
            }
            _ => true,
        });
        self.body
            .params
            .iter()
            .position(|&param| param == local)
            .filter(|_| keeps_argument && !usages[local].is_addressed)
    }

    /// The `x` of `a = b = x`.
    fn final_value(&self, mut value: ExprId) -> ExprId {
        while let ExprKind::Assign(_, inner) = *self.body.kind(self.unconverted(value)) {
            value = inner;
        }
        value
    }

    /// An allocator may ask for one byte in place of none.
    fn size(&self, usages: &Usages, sizes: &Sizes, is_allocation: bool) -> Size {
        let (mut size, mut pending) =
            (Size { params: Vec::new(), is_partial: sizes.is_partial }, self.factors(&sizes.factors));
        let mut followed = Vec::new();
        while let Some(factor) = pending.pop() {
            let is_one = |value| is_allocation && self.constant(value) == Some(1);
            match (self.param(usages, factor, is_allocation), self.body.kind(self.unconverted(factor))) {
                (Some(position), _) => size.params.push(position),
                (None, &ExprKind::Conditional(_, one, other) | &ExprKind::Conditional(_, other, one))
                    if is_one(one) =>
                {
                    pending.extend(self.factors(&[other]))
                }
                (None, &ExprKind::Local(local))
                    if let Some(value) = self.only_value(&usages[local])
                        && !followed.contains(&local) =>
                {
                    followed.push(local);
                    pending.extend(self.factors(&[value]))
                }
                _ => size.is_partial = true,
            }
        }
        size.params.sort();
        size
    }

    fn only_value(&self, usage: &Usage) -> Option<ExprId> {
        match usage.definitions[..] {
            _ if usage.is_addressed => None,
            [Definition::Declaration(value)] => value,
            [Definition::Declaration(None), Definition::Store(store)] => match *self.body.kind(store) {
                ExprKind::Assign(_, value) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    /// What calls have to show for the `deferred` checks of a region, or `None` if they could not. `steps` is
    /// `Some` if the parameter stands for elements.
    pub(super) fn size_needs(
        &self,
        region: Slot,
        deferred: &[&Deferred],
        steps: Option<&Vec<ExprId>>,
        is_input: bool,
    ) -> Option<Needs> {
        let mut needs = Needs::default();
        if deferred.is_empty() && steps.is_none_or(Vec::is_empty) {
            return Some(needs);
        }
        let usages = usages(self.types, self.body);
        if let Some(steps) = steps {
            return self.element_needs(&usages, region, deferred, steps);
        }
        // A block that the function has made and has not filled is clear already.
        let is_fresh = !is_input
            && deferred
                .iter()
                .all(|check| matches!(check, Deferred::Allocation { .. } | Deferred::Clear { .. }));
        let is_cleared = deferred.iter().any(|check| matches!(check, Deferred::Clear { .. }));
        for &check in deferred {
            let check = match check {
                Deferred::Allocation { sizes, is_zeroed, .. } => Check::Allocation {
                    size: self.size(&usages, sizes, true),
                    is_zeroed: *is_zeroed || is_cleared,
                },
                Deferred::Clear { .. } if is_fresh => continue,
                Deferred::Clear { sizes, .. } => Check::Clear(self.size(&usages, sizes, false)),
                &Deferred::Copy { from, ref sizes, .. } if self.graph.region(from) != region => {
                    Check::Duplicate(self.size(&usages, sizes, false), from)
                }
                Deferred::Copy { sizes, .. } => Check::Copy(self.size(&usages, sizes, false)),
                Deferred::Bytewise { .. } => Check::Bytewise,
                Deferred::Elements { .. } | Deferred::Counted { .. } => return None,
            };
            needs.checks.extend((!needs.checks.contains(&check)).then_some(check));
        }
        Some(needs)
    }

    fn element_needs(
        &self,
        usages: &Usages,
        region: Slot,
        deferred: &[&Deferred],
        steps: &[ExprId],
    ) -> Option<Needs> {
        let mut needs = Needs::default();
        let mut all = Vec::from_iter(steps.iter().map(|&amount| (None, vec![amount])));
        for &check in deferred {
            match check {
                Deferred::Bytewise { .. } => needs.checks.push(Check::Bytewise),
                Deferred::Counted { .. } => needs.checks.push(Check::Counted),
                Deferred::Allocation { sizes, .. }
                | Deferred::Copy { sizes, .. }
                | Deferred::Clear { sizes, .. }
                | Deferred::Elements { sizes, .. } => all.push((Some(check), sizes.factors.clone())),
            }
        }
        let is_member = |&factor: &ExprId| {
            self.unit_binding(self.unconverted(factor)).is_some_and(|node| self.graph.region(node) == region)
        };
        let products = Vec::from_iter(all.iter().map(|(_, sizes)| self.factors(sizes)));
        let open = || products.iter().filter(|factors| !factors.iter().any(is_member));
        let has = |factors: &[ExprId], position| {
            factors.iter().any(|&factor| self.param(usages, factor, false) == Some(position))
        };
        let unit = match open().next() {
            Some(_) => Some(
                (0..self.body.params.len())
                    .rfind(|&position| open().all(|factors| has(factors, position)))?,
            ),
            None => None,
        };
        needs.checks.extend(unit.map(Check::Unit));
        for ((check, sizes), mut factors) in all.into_iter().zip(products.clone()) {
            let position = factors.iter().position(is_member);
            let size =
                factors.remove(position.or_else(|| {
                    factors.iter().position(|&factor| self.param(usages, factor, false) == unit)
                })?);
            if self.body.contains(size, ExprKind::has_effect)
                || check.is_none() && self.may_wrap_back(sizes[0])
            {
                return None;
            }
            match check {
                Some(Deferred::Elements { sizes, .. }) if !factors.is_empty() || sizes.is_partial => {
                    return None;
                }
                Some(Deferred::Allocation { .. }) => needs.checks.push(Check::Counted),
                Some(check @ (Deferred::Copy { sizes, .. } | Deferred::Clear { sizes, .. })) => {
                    needs.checks.push(Check::Counted);
                    needs
                        .ranges
                        .extend(check.nodes().into_iter().filter(|_| !factors.is_empty() || sizes.is_partial))
                }
                _ => {}
            }
            needs.counts.extend(
                sizes
                    .iter()
                    .enumerate()
                    .map(|(at, &size)| (size, if at == 0 { factors.clone() } else { Vec::new() })),
            );
        }
        needs.checks.dedup();
        Some(needs)
    }

    /// Has the checks of a parameter made of one of its bindings. An address has no `args`.
    pub(super) fn check_sizes(
        &mut self,
        (variable, node): (VariableId, Slot),
        bindings: &[(VariableId, Slot)],
        args: &[ExprId],
    ) {
        let (loc, variable) = (self.graph.loc, &self.graph.generics.variables[variable]);
        let checks = variable.checks.clone();
        if !checks.is_empty() || variable.facts.contains(Facts::INDEXED) {
            self.graph.extents.need_unchecked(node, 1);
        }
        for check in checks {
            let sizes = |size: Size| {
                let factors = Vec::from_iter(
                    size.params.iter().filter_map(|&at| Some(self.unconverted(*args.get(at)?))),
                );
                Sizes {
                    is_partial: size.is_partial || factors.len() < size.params.len(),
                    body: self.body,
                    factors,
                }
            };
            let deferred = match check {
                Check::Counted => Deferred::Counted { node },
                Check::Allocation { size, is_zeroed } => {
                    Deferred::Allocation { node, sizes: sizes(size), is_zeroed }
                }
                Check::Copy(size) => Deferred::Copy { to: node, from: node, sizes: sizes(size), loc },
                Check::Duplicate(size, source) => {
                    let bound =
                        bindings.iter().find(|binding| self.graph.variable_at(source) == Some(binding.0));
                    let from = bound.map_or(source, |binding| binding.1);
                    Deferred::Copy { to: node, from, sizes: sizes(size), loc }
                }
                Check::Clear(size) => Deferred::Clear { node, sizes: sizes(size), loc },
                Check::Bytewise => Deferred::Bytewise { node, loc },
                Check::Unit(at) => Deferred::Elements {
                    node,
                    sizes: sizes(Size { params: vec![at], is_partial: false }),
                    loc,
                },
            };
            if let Deferred::Copy { sizes, .. } | Deferred::Clear { sizes, .. } = &deferred {
                let bytes = sizes.factors.iter().try_fold(1u32, |bytes, &factor| {
                    bytes.checked_mul(self.constant(factor)?.try_into().ok()?)
                });
                let bytes = bytes.filter(|_| !sizes.is_partial);
                for node in deferred.nodes() {
                    self.graph.extents.need(node, bytes.unwrap_or(UNBOUNDED), bytes.is_some());
                    self.graph.extents.need_sized(node, bytes.unwrap_or(UNBOUNDED));
                }
            } else if matches!(deferred, Deferred::Bytewise { .. }) {
                self.graph.extents.need_sized(node, UNBOUNDED);
            }
            self.graph.deferred.push(deferred);
        }
    }

    /// If `place` is a unit, the binding whose elements it gives the size of.
    fn unit_binding(&self, place: ExprId) -> Option<Slot> {
        let ExprKind::Member(record, index) = *self.body.kind(place) else { return None };
        self.binding_of_unit(
            Ty { c: self.body.exprs[record].ty, slot: self.slots.exprs[record] },
            index as usize,
        )
    }

    fn binding_of_unit(&self, record: Ty, index: usize) -> Option<Slot> {
        let position = *self.graph.generics.units.get(&(self.types.record_id(record.c)?, index))?;
        self.graph.arguments_of(record).get(position).copied()
    }

    /// The lvalue `place` is given `value`, or with `None` may get any.
    pub fn note_unit_written(&mut self, place: ExprId, value: Option<ExprId>) {
        if let ExprKind::Member(record, index) = *self.body.kind(place) {
            self.note_unit_stored(
                Ty { c: self.body.exprs[record].ty, slot: self.slots.exprs[record] },
                index as usize,
                value,
            );
        }
    }

    /// `assignment` gives `place` a pointer. If that is a member whose unit may still be 0, its steps are unsure.
    pub fn note_elements_assigned(&mut self, assignment: ExprId, place: ExprId, value: ExprId) {
        let (body, types) = (self.body, self.types);
        let ExprKind::Member(record, _) = *body.kind(place) else { return };
        let Some(id) = types.record_id(body.exprs[record].ty) else { return };
        let units = &self.graph.generics.units;
        let is_untyped = types.pointee(body.exprs[place].ty).is_some_and(|target| types.is_void(target));
        if !is_untyped || !units.keys().any(|unit| unit.0 == id) {
            return;
        }
        let is_unit = |expr: ExprId| {
            matches!(*body.kind(expr), ExprKind::Member(own, index)
                if units.contains_key(&(id, index as usize)) && body.same_value(types, own, record))
        };
        let mut source = uncast(types, body, value);
        if let ExprKind::Local(local) = *body.kind(source) {
            source = self
                .only_value(&usages(types, body)[local])
                .map_or(source, |value| uncast(types, body, value));
        }
        // With a unit of 0, such a block has no element to step to.
        let is_sized_by_unit = matches!(*body.kind(source), ExprKind::Call(_, ref args)
            if self.factors(args).into_iter().any(|factor| is_unit(self.unconverted(factor))));
        let stores = |test: &dyn Fn(ExprId) -> bool| {
            body.stmts.iter().any(|stmt| matches!(stmt.kind, StmtKind::Expr(expr) if test(expr)))
        };
        let is_set_too = stores(&|expr| expr == assignment)
            && stores(&|expr| matches!(*body.kind(expr), ExprKind::Assign(target, _) if is_unit(target)));
        if !is_sized_by_unit && !is_set_too && !matches!(body.kind(source), ExprKind::Null) {
            self.graph.generics.unsure_units.insert(id);
        }
    }

    pub fn note_unit_stored(&mut self, record: Ty, index: usize, value: Option<ExprId>) {
        let Some(node) = self.binding_of_unit(record, index) else { return };
        match value {
            Some(value) => {
                let (sizes, loc) =
                    (Sizes::new(self.body, vec![self.unconverted(value)]), self.body.exprs[value].loc);
                self.graph.deferred.push(Deferred::Elements { node, sizes, loc });
            }
            None => self.graph.generics.unsure_units.extend(self.types.record_id(record.c)),
        }
    }

    /// An initialiser that gives a pointer and leaves out its unit makes that 0.
    pub fn note_units_omitted(&mut self, record: Ty, entries: &[(u64, ExprId)]) {
        let Some(id) = self.types.record_id(record.c).filter(|_| !self.graph.generics.units.is_empty())
        else {
            return;
        };
        let is_pointer = |value: ExprId| {
            self.types.is_pointer(self.body.exprs[value].ty)
                && !matches!(self.body.kind(value), ExprKind::Null)
        };
        if entries.iter().any(|&(_, value)| is_pointer(value)) {
            let is_omitted = |&index: &usize| entries.iter().all(|entry| entry.0 as usize != index);
            for index in (0..self.types.records[id].fields.len()).filter(is_omitted) {
                self.note_unit_stored(record, index, None);
            }
        }
    }

    /// Remembers the members that could be the unit of a `void *` that is stepped by `amount`.
    pub(super) fn note_step_factors(&mut self, pointer: Slot, amount: ExprId) {
        for factor in self.factors(&[amount]) {
            if let ExprKind::Member(record, index) = *self.body.kind(self.unconverted(factor))
                && let Some(record) = self.types.record_id(self.body.exprs[record].ty)
            {
                self.graph.generics.step_factors.push((pointer, record, index as usize));
            }
        }
    }
}
