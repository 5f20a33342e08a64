//! Proves that a pointer is formed inside its object, where Go's `&a[i]`, `&p.x` and `s[n:]` cannot panic.
//!
//! C may form any pointer, but reads and writes only what exists. So an element exists if it has
//! been accessed before, or if every path goes on to access it before anything else can show.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::facts::{Awaited, Fact};
use super::interval::Interval;
use super::paths::{PathId, Storage, Term};
use super::walk::Walker;
use super::{BodyProofs, Proved};
use crate::analysis::cfg::Purpose;
use crate::analysis::formats;
use crate::ctypes::{ArrayLength, TypeKind, Types};
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, Mapping, Program, Role, SymbolId, uncast};

const MAX_AWAITED: usize = 16;
const PRESENT: Proved = Proved::EXISTS.union(Proved::WITHIN).union(Proved::NON_NULL);

/// What an access would prove to exist.
#[derive(Clone, Copy)]
pub enum Subject {
    /// An lvalue, or the target of a pointer, with all that its address is computed from.
    Expr(ExprId),
    Param(usize),
}

pub struct Goal {
    subject: Subject,
    /// Some path does not come to the access.
    pub is_missed: bool,
    /// The parameters that make the access on the other paths, if their functions do.
    callees: Vec<(SymbolId, usize)>,
}

fn mark_present(types: &Types, body: &Body, proofs: &mut BodyProofs, subject: Subject) {
    let mut expr = match subject {
        Subject::Expr(expr) => expr,
        Subject::Param(position) => return proofs.accessed_params.push(position),
    };
    let is_address = |expr: ExprId| !types.is_pointer(body.exprs[expr].ty);
    // An element that is reached from outside its row does not show that the row exists.
    let mut is_inside = true;
    loop {
        proofs.exprs[expr].proved |= if is_inside { PRESENT } else { Proved::NON_NULL };
        is_inside = match *body.kind(expr) {
            ExprKind::Index(array, index)
                if matches!(body.kind(array), ExprKind::Index(..) | ExprKind::Deref(_)) =>
            {
                let (known, size) = (proofs.exprs[index], types.size_of(body.exprs[expr].ty).unwrap_or(0));
                known.min >= 0
                    && Some(size.saturating_mul(known.max as u64)) < types.size_of(body.exprs[array].ty)
            }
            _ => true,
        };
        expr = match *body.kind(expr) {
            ExprKind::AddressOf(place) | ExprKind::Decay(place) | ExprKind::Member(place, _) => place,
            ExprKind::Index(array, _) if is_address(array) => array,
            ExprKind::Deref(pointer) if let Some(formed) = formed(types, body, pointer) => formed,
            _ => return,
        };
    }
}

/// The expression that forms the pointer, unless it is only read from somewhere.
fn formed(types: &Types, body: &Body, pointer: ExprId) -> Option<ExprId> {
    let pointer = uncast(types, body, pointer);
    let forms = matches!(
        body.kind(pointer),
        ExprKind::AddressOf(_)
            | ExprKind::Decay(_)
            | ExprKind::Offset(..)
            | ExprKind::Update { yields_old: false, .. }
    );
    forms.then_some(pointer)
}

pub(super) fn start_of_target(
    types: &Types,
    body: &Body,
    proofs: &BodyProofs,
    mut place: ExprId,
) -> Option<(ExprId, bool)> {
    let mut is_sure = true;
    loop {
        place = match *body.kind(place) {
            ExprKind::Member(outer, index) => {
                let record = &types.records[types.record_id(body.exprs[outer].ty)?];
                (record.fields[index as usize].offset == 0).then_some(outer)?
            }
            ExprKind::Index(base, index) => {
                let known = Some(proofs.known(index)).filter(|known| (known.min..=known.max).contains(&0))?;
                is_sure &= known.min == known.max;
                if types.is_pointer(body.exprs[base].ty) {
                    return Some((place, is_sure));
                }
                base
            }
            ExprKind::Deref(_) => return Some((place, is_sure)),
            _ => return None,
        }
    }
}

/// Draws the conclusions that depend on what callees access.
pub(super) fn settle_waiting(program: &Program, bodies: &mut IndexVec<SymbolId, BodyProofs>) {
    let mut goals: Vec<(SymbolId, Subject, usize)> = Vec::new();
    let mut waiters: FxHashMap<(SymbolId, usize), Vec<usize>> = FxHashMap::default();
    let mut accessed = Vec::new();
    for (id, proofs) in bodies.iter_mut_enumerated() {
        accessed.extend(proofs.accessed_params.iter().map(|&position| (id, position)));
        for goal in std::mem::take(&mut proofs.waiting) {
            goal.callees.iter().for_each(|&callee| waiters.entry(callee).or_default().push(goals.len()));
            goals.push((id, goal.subject, goal.callees.len()));
        }
    }
    while let Some(param) = accessed.pop() {
        for index in waiters.remove(&param).unwrap_or_default() {
            let (id, subject, left) = &mut goals[index];
            *left -= 1;
            match (*left, *subject, program.body(*id)) {
                (0, Subject::Param(position), _) => {
                    bodies[*id].accessed_params.push(position);
                    accessed.push((*id, position));
                }
                (0, subject, Some(body)) => mark_present(&program.types, body, &mut bodies[*id], subject),
                _ => {}
            }
        }
    }
}

impl Walker<'_> {
    pub fn await_access(&mut self, subject: Subject, path: PathId, term: Term) {
        if self.state.awaited.len() < MAX_AWAITED && !self.state.is_unreachable {
            let reads = self.paths.reads(path) | self.paths.term_reads(term);
            let span = match subject {
                Subject::Expr(pointer)
                    if let ExprKind::Decay(array) = *self.body.kind(pointer)
                        && let TypeKind::Array(_, ArrayLength::Fixed(length)) =
                            *self.types.kind(self.body.exprs[array].ty) =>
                {
                    length.clamp(1, i32::MAX as u64) as i32
                }
                _ => 1,
            };
            self.state.awaited.push(Awaited { goal: self.goals.len(), element: (path, term), span, reads });
            self.goals.push(Goal { subject, is_missed: false, callees: Vec::new() });
        }
    }

    pub fn give_up_waiting(&mut self) {
        self.state.awaited.drain(..).for_each(|awaited| self.goals[awaited.goal].is_missed = true);
    }

    pub fn conclude(&mut self) {
        for goal in std::mem::take(&mut self.goals).into_iter().filter(|goal| !goal.is_missed) {
            if goal.callees.is_empty() {
                mark_present(self.types, self.body, &mut self.proofs, goal.subject);
            } else {
                self.proofs.waiting.push(goal);
            }
        }
    }

    fn mark_present(&mut self, expr: ExprId) {
        mark_present(self.types, self.body, &mut self.proofs, Subject::Expr(expr));
    }

    /// Finds an lvalue, without reading it.
    pub fn locate(&mut self, expr: ExprId, purpose: Purpose) {
        let (base, index) = match *self.body.kind(expr) {
            ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::String(_) => {
                return self.prove(expr, self.own_proofs(expr, purpose, PRESENT));
            }
            ExprKind::Deref(pointer) => (pointer, None),
            ExprKind::Index(base, index) => (base, Some(index)),
            _ => return,
        };
        let range = index.map_or(Interval::exactly(0), |index| self.ranges[index].usual);
        let term = index.map_or(Some(Term::ZERO), |index| self.term(index));
        let element = self.element_of(base, term);
        let proved = self.sum_proofs(base, element, range);
        self.prove(expr, self.own_proofs(expr, purpose, proved));
        match (purpose, element) {
            (Purpose::Access, _) if self.types.size_of(self.body.exprs[expr].ty) == Some(0) => {}
            (Purpose::Access, _) => self.access(base, term, element),
            (Purpose::Address, Some((path, term))) if !proved.contains(Proved::EXISTS) => {
                self.await_access(Subject::Expr(expr), path, term)
            }
            (Purpose::Address, _) => {}
        }
    }

    /// An lvalue that holds a pointer and is read stands for that pointer, which has proofs of its own.
    fn own_proofs(&self, place: ExprId, purpose: Purpose, proved: Proved) -> Proved {
        if self.is_pointer(place) && purpose == Purpose::Access {
            proved & Proved::FROM_INSIDE
        } else {
            proved
        }
    }

    /// The proofs of `p++` are about the new pointer, but it gives the old one.
    pub fn points_to_object(&self, pointer: ExprId) -> bool {
        self.is_pointer(pointer)
            && self.proved(pointer).contains(Proved::EXISTS)
            && !matches!(self.body.kind(pointer), ExprKind::Update { yields_old: true, .. })
    }

    /// `base[term]` as a path and an index, where `base` may itself be a sum.
    fn element_of(&mut self, base: ExprId, term: Option<Term>) -> Option<(PathId, Term)> {
        match *self.body.kind(base) {
            ExprKind::Decay(array) => self.element_of(array, term),
            ExprKind::Offset(BinaryOp::Add, pointer, amount)
                if term?.variable.is_none() && !matches!(self.body.kind(pointer), ExprKind::Offset(..)) =>
            {
                let term = self.term(amount)?.plus(term?.constant.into());
                self.element_of(pointer, term)
            }
            // A struct's last array may be indexed past its length, so an access shows nothing.
            ExprKind::Member(outer, index) if !self.is_pointer(base) && self.is_last(outer, index) => None,
            _ => Some((self.path(base)?, term?)),
        }
    }

    fn is_last(&self, outer: ExprId, index: u32) -> bool {
        let record = self.types.record_id(self.body.exprs[outer].ty);
        record.is_some_and(|id| self.types.records[id].fields.len() == index as usize + 1)
    }

    /// What is known of `base + index`, where the index lies in `range`.
    fn sum_proofs(&mut self, base: ExprId, element: Option<(PathId, Term)>, range: Interval) -> Proved {
        let array = if let ExprKind::Decay(array) = *self.body.kind(base) { array } else { base };
        let mut length = match *self.types.kind(self.body.exprs[array].ty) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) => i128::from(length),
            _ => i128::from(self.points_to_object(base)),
        };
        let mut proved = Proved::empty();
        proved.set(Proved::NON_NULL, !self.is_pointer(base) || self.proved(base).contains(Proved::NON_NULL));
        proved.set(Proved::FROM_INSIDE, length > 0);
        if let Some(path) = self.path(base).filter(|_| length > 0 && self.is_pointer(base)) {
            let constants = self.state.elements(path).filter(|term| term.variable.is_none());
            length = constants.fold(length, |length, term| length.max(i128::from(term.constant) + 1));
        }
        let is_known = |back: i128| {
            element.is_some_and(|(path, term)| {
                term.plus(-back).is_some_and(|term| self.state.has(Fact::Exists(path, term)))
            })
        };
        if is_known(0) || range.min >= 0 && range.max < length {
            proved |= PRESENT;
        } else if is_known(1) || range.min >= 0 && range.max <= length {
            proved |= Proved::WITHIN;
        }
        proved
    }

    /// `base[term]` is read or written.
    fn access(&mut self, base: ExprId, term: Option<Term>, element: Option<(PathId, Term)>) {
        let pointer = uncast(self.types, self.body, base);
        if term == Some(Term::ZERO) && self.is_pointer(base) {
            match *self.body.kind(pointer) {
                ExprKind::Update { op, value, yields_old: true, .. } => {
                    let is_increment = op == BinaryOp::Add && self.literal(value).constant() == Some(1);
                    let within = if is_increment { Proved::WITHIN } else { Proved::empty() };
                    self.prove(pointer, Proved::FROM_INSIDE | Proved::NON_NULL | within);
                }
                _ => formed(self.types, self.body, base).into_iter().for_each(|sum| self.mark_present(sum)),
            }
        }
        if let Some(path) = self.path(pointer).filter(|_| self.is_pointer(pointer)) {
            let args = self.state.passed.iter().filter(|&&(passed, _)| passed == path);
            self.proofs.followed_later.extend(args.map(|&(_, arg)| arg));
            if element.is_none() {
                self.learn(Fact::NonNull(path));
            }
        }
        if let Some(element @ (path, term)) = element {
            self.learn(Fact::Exists(path, term));
            self.state.awaited.retain(|awaited| !awaited.is_met_by(element));
        }
    }

    pub fn read_pointer(&mut self, place: ExprId) {
        match self.path(place) {
            Some(path) if self.state.has(Fact::Exists(path, Term::ZERO)) => self.prove(place, PRESENT),
            Some(path) if self.state.is_non_null(path) => self.prove(place, Proved::NON_NULL),
            _ => {}
        }
    }

    pub fn store_pointer(&mut self, path: PathId, written: Storage, value: ExprId) {
        if let Some(since) = self.written_since_allocation(value) {
            self.learn(Fact::New(path, since | written));
        }
        if self.points_to_object(value) {
            return self.learn(Fact::Exists(path, Term::ZERO));
        }
        if self.proved(value).contains(Proved::NON_NULL) {
            self.learn(Fact::NonNull(path));
        }
        if let Some(sum) = formed(self.types, self.body, value) {
            self.await_access(Subject::Expr(sum), path, Term::ZERO);
        }
    }

    /// `&place`, or an array's conversion to a pointer.
    pub fn address(&mut self, expr: ExprId, place: ExprId) {
        let mut proved = PRESENT;
        let mut part = place;
        loop {
            part = match *self.body.kind(part) {
                ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => outer,
                ExprKind::Index(base, _) | ExprKind::Deref(base) => {
                    proved &= self.proved(part) | Proved::NON_NULL;
                    if self.is_pointer(base) {
                        proved &= self.proved(base) | !Proved::NON_NULL;
                        break;
                    }
                    base
                }
                _ => break,
            }
        }
        // An array may have no elements.
        if self.types.size_of(self.body.exprs[place].ty).is_none_or(|size| size == 0) {
            proved -= Proved::EXISTS;
        }
        self.prove(expr, proved);
    }

    pub fn sum(&mut self, expr: ExprId, op: BinaryOp, base: ExprId, amount: ExprId) {
        let range = self.ranges[amount].usual;
        let element = self.moved(expr, op, base, amount, range);
        if let Some((path, term)) = element.filter(|_| !self.proved(expr).contains(Proved::EXISTS)) {
            self.await_access(Subject::Expr(expr), path, term);
        }
    }

    /// Proves what it can of `base op amount`, and returns the element that it points to.
    fn moved(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        base: ExprId,
        amount: ExprId,
        range: Interval,
    ) -> Option<(PathId, Term)> {
        let (range, term) = match op {
            BinaryOp::Add => (range, self.term(amount)),
            _ => (Interval::ANY, range.constant().and_then(|amount| Term::ZERO.plus(-amount))),
        };
        let element = self.element_of(base, term);
        let proved = self.sum_proofs(base, element, range);
        self.prove(expr, proved);
        if op == BinaryOp::Add && self.is_length_of(amount, base) {
            self.prove(expr, Proved::WITHIN | Proved::NON_NULL | Proved::FROM_INSIDE);
        }
        element
    }

    fn is_length_of(&self, amount: ExprId, text: ExprId) -> bool {
        matches!(*self.body.kind(amount), ExprKind::Call(callee, ref args)
            if self.role(callee) == Some(Role::Length)
                && self.body.same_value(self.types, uncast(self.types, self.body, args[0]), text))
    }

    /// `target += amount` or `target -= amount`.
    pub fn step(&mut self, expr: ExprId, op: BinaryOp, target: ExprId, amount: ExprId) {
        let range = self.ranges[amount].usual;
        self.moved(expr, op, target, amount, range);
        let path = self.path(target).filter(|_| self.stays_put(target));
        let distance = range.constant().map(|amount| if op == BinaryOp::Add { amount } else { -amount });
        let mut kept = Vec::new();
        if let Some(path) = path {
            let terms = self.state.elements(path).filter_map(|term| term.plus(-distance?));
            kept.extend(terms.filter(|term| term.variable.is_none()).map(|term| Fact::Exists(path, term)));
            kept.extend(self.state.is_non_null(path).then_some(Fact::NonNull(path)));
        }
        self.forget(self.paths.written_by(target));
        kept.into_iter().for_each(|fact| self.learn(fact));
        if let Some(path) = path.filter(|_| !self.proved(expr).contains(Proved::EXISTS)) {
            self.await_access(Subject::Expr(expr), path, Term::ZERO);
        }
    }

    /// Notes the accesses that a call makes at once.
    pub fn pass_arguments(&mut self, callee: ExprId, args: &[ExprId]) {
        let Some(id) = crate::ir::called(self.program, self.body, callee) else { return };
        if args.iter().any(|&arg| self.graph.has_call(arg)) && args.len() > 1 {
            return;
        }
        let accessed = self.program.mapping(id).map(|mapping| self.accessed_by_library(id, mapping, args));
        for (position, &arg) in args.iter().enumerate() {
            let pointer = uncast(self.types, self.body, arg);
            if !self.is_pointer(pointer) {
                continue;
            }
            let element = self.element_of(pointer, Some(Term::ZERO));
            match &accessed {
                // A null string is printed as such.
                Some(accessed)
                    if accessed[position]
                        && formats::prints(self.program, id)
                        && let ExprKind::Decay(array) = *self.body.kind(pointer)
                        && let Some((target, _)) =
                            start_of_target(self.types, self.body, &self.proofs, array)
                        && !self.proved(pointer).contains(Proved::NON_NULL) =>
                {
                    self.prove(target, Proved::EXISTS_UNLESS_NULL)
                }
                Some(accessed) if accessed[position] => self.access(pointer, Some(Term::ZERO), element),
                Some(_) => {}
                None => {
                    for awaited in self.state.awaited.extract_if(.., |a| Some(a.element) == element) {
                        self.goals[awaited.goal].callees.push((id, position));
                    }
                    if let Some(sum) = formed(self.types, self.body, pointer) {
                        let callees = vec![(id, position)];
                        self.goals.push(Goal { subject: Subject::Expr(sum), is_missed: false, callees });
                    }
                }
            }
            if let Some(path) = self.path(pointer) {
                self.state.note_passed(path, pointer);
            }
        }
    }

    /// For each argument, whether the function is sure to access its target. `docs/overrides.md` has the rule.
    fn accessed_by_library(&self, id: SymbolId, mapping: &Mapping, args: &[ExprId]) -> Vec<bool> {
        let params = self.types.signature(self.program.symbols[id].ty).map_or(&[][..], |s| &s.params);
        let sizes = || args.iter().zip(params).filter(|&(_, &ty)| self.types.is_integer(ty));
        let has_extent = match mapping.role {
            Some(Role::Copy | Role::Fill) => args.last().is_some_and(|&size| self.proofs.exprs[size].min > 0),
            _ => sizes().next().is_none(),
        };
        let fixed = mapping
            .params
            .iter()
            .map(|passing| passing.text || passing.view && !passing.optional && has_extent);
        let format = params.len().checked_sub(1).and_then(|last| args.get(last));
        let conversions = format.and_then(|&format| formats::conversions(self.types, self.body, format));
        let is_printed = formats::prints(self.program, id);
        // A pointer that is only read from somewhere may well be null.
        let variadic = conversions.into_iter().flatten().zip(args.iter().skip(params.len()));
        let printed = variadic.map(|(conversion, &arg)| {
            is_printed && conversion == b's' && matches!(self.body.kind(arg), ExprKind::Decay(_))
        });
        fixed.chain(printed).chain(std::iter::repeat(false)).take(args.len()).collect()
    }
}
