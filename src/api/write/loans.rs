//! How long the library may use what callers lend to its raw pointers, and what callers must free.
//!
//! Go's collector does not see a raw pointer. So memory that a caller passes to one is a *loan*, which
//! the runtime's `guest` package keeps alive. If the library may keep the pointer, the loan lasts until
//! a *sweep*, a scan of the library's memory, finds no word that points into it.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::body::guest_name;
use crate::api::plan::*;
use crate::ctypes::{Qualifiers, RecordId, TypeId};
use crate::go::Expr;
use crate::ir::Program;
use crate::pointers::{LoanStorage, Pointers, Reached, Routes, Slot, Ty};

/// How long a loan lasts. All but the first are the runtime's `guest.Term`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Until the call returns.
    Brief,
    /// Until a sweep finds nothing that points to it.
    Kept,
    /// The same, for memory that may hold other loans.
    KeptWritten,
    /// For ever, since the library may keep it where no sweep looks.
    Lasting,
}

impl Term {
    pub fn expr(self) -> Expr {
        guest_name(&format!("{self:?}"))
    }
}

/// Identifies a marshalling by the slots of its Go side and its C side.
type Ends = (Slot, Slot);

fn ends(marshalling: &Marshalling) -> Ends {
    (marshalling.go_side.slot, marshalling.c_side.slot)
}

pub struct Loans<'l> {
    plan: &'l Plan<'l>,
    pointers: &'l Pointers<'l>,
    program: &'l Program,
    storage: RefCell<LoanStorage<'l, 'l>>,
    kept_by_runtime: Reached,
    to_pointers: Reached,
    /// The loans that may end up in a struct that callers copy, where no sweep finds them.
    in_copies: FxHashSet<Ends>,
    /// The structs that C passes by value and the API by pointer, so that sweeps find their loans.
    by_pointer: FxHashSet<RecordId>,
    /// The raw results that are new blocks.
    fresh: FxHashSet<Ends>,
    /// Some loan outlasts its call.
    pub has_sweeps: bool,
}

impl<'l> Loans<'l> {
    pub fn new(plan: &'l Plan, pointers: &'l Pointers<'l>, program: &'l Program) -> Loans<'l> {
        let routes = pointers.routes();
        let mut loans = Loans {
            plan,
            pointers,
            program,
            storage: RefCell::new(pointers.loan_storage()),
            kept_by_runtime: routes.kept_by_runtime(),
            to_pointers: routes.pointers_to_pointers(),
            in_copies: FxHashSet::default(),
            by_pointer: FxHashSet::default(),
            fresh: fresh_results(plan, pointers, &routes),
            has_sweeps: false,
        };
        loans.by_pointer = loans.find_by_pointer();
        loans.in_copies = loans.find_in_copies(&routes);
        let mut has_sweeps = plan.functions.iter().any(|function| loans.keeps_arguments(function));
        plan.each_marshalling(&mut |marshalling| {
            has_sweeps |= loans.term(marshalling).is_some_and(|term| term != Term::Brief)
        });
        Loans { has_sweeps, ..loans }
    }

    fn find_by_pointer(&self) -> FxHashSet<RecordId> {
        let is_lent = |set: &Marshalling| {
            !matches!(set.shape, Shape::Address | Shape::Object(_)) && self.term(set).is_some()
        };
        let members = self.plan.objects.iter().flat_map(|object| &object.members);
        let lent_to = members.filter(|member| member.set.as_ref().is_some_and(is_lent)).filter_map(
            |member| match member.storage {
                Storage::Field(record, _) => Some(record),
                Storage::Global(_) => None,
            },
        );
        let lent_to: FxHashSet<RecordId> = lent_to.collect();
        let contains_one = |object: &&Object| {
            let mut parts = FxHashSet::default();
            self.add_records(object.target, &mut parts);
            !parts.is_disjoint(&lent_to)
        };
        let objects = self.plan.objects.iter().filter(contains_one);
        objects.filter_map(|object| self.program.types.record_id(object.target)).collect()
    }

    pub fn goes_by_pointer(&self, value: &Marshalling) -> bool {
        self.program.types.record_id(value.c_side.c).is_some_and(|record| self.by_pointer.contains(&record))
    }

    fn find_in_copies(&self, routes: &Routes) -> FxHashSet<Ends> {
        let (mut found, mut copied) = (FxHashSet::default(), FxHashSet::default());
        for function in &self.plan.functions {
            let mut gives_copy = false;
            for marshalling in function.signature.marshallings() {
                marshalling.each(&mut |part| {
                    if matches!(part.shape, Shape::Plain)
                        && self.is_struct_with_loans(part.c_side)
                        && !self.goes_by_pointer(part)
                    {
                        self.add_records(part.c_side.c, &mut copied);
                        gives_copy |= part.direction == Direction::Out;
                    }
                });
            }
            found.extend(function.signature.marshallings().filter(|_| gives_copy).map(ends));
        }
        let objects = self.plan.objects.iter().map(|object| Ty::plain(object.target));
        let stored = routes.stored_in(
            objects.filter(|ty| self.program.types.record_id(ty.c).is_some_and(|id| copied.contains(&id))),
        );
        self.plan.each_marshalling(&mut |marshalling| {
            found.extend(stored.contains(marshalling.c_side).then(|| ends(marshalling)))
        });
        for member in self.plan.objects.iter().flat_map(|object| &object.members) {
            let is_copied = matches!(member.storage, Storage::Field(record, _) if copied.contains(&record));
            member
                .set
                .iter()
                .filter(|_| is_copied)
                .for_each(|set| set.each(&mut |part| _ = found.insert(ends(part))));
        }
        found
    }

    fn add_records(&self, ty: TypeId, records: &mut FxHashSet<RecordId>) {
        let types = &self.program.types;
        if let Some(id) = types.record_id(types.innermost(ty)).filter(|&id| records.insert(id)) {
            types.records[id].fields.iter().for_each(|field| self.add_records(field.ty, records));
        }
    }

    /// Whether a sweep has to read storage of this type.
    pub fn holds_loans(&self, storage: Ty) -> bool {
        self.storage.borrow_mut().holds(storage)
    }

    pub fn is_struct_with_loans(&self, value: Ty) -> bool {
        self.program.types.record_id(value.c).is_some() && self.holds_loans(value)
    }

    pub fn is_const(&self, marshalling: &Marshalling) -> bool {
        self.program.types.qualifiers(marshalling.target).contains(Qualifiers::CONST)
    }

    /// `None` where the collector sees the pointer, or nothing is lent.
    pub fn term(&self, marshalling: &Marshalling) -> Option<Term> {
        let (end, has_contents) = match marshalling.shape {
            _ if !marshalling.goes_in() => return None,
            Shape::Object(id) if !self.plan.objects[id].is_open => return None,
            Shape::Address if marshalling.go_side == marshalling.c_side => return None,
            Shape::Slice(Some(_)) => (marshalling.go_side, true),
            Shape::Slice(None) | Shape::Reference | Shape::Address => {
                (marshalling.go_side, self.is_workspace(marshalling))
            }
            Shape::Object(_) => (marshalling.go_side, false),
            Shape::Text | Shape::Cell { .. } => (marshalling.go_side, false),
            Shape::Callback(_) | Shape::Value | Shape::Stream(_) | Shape::Foreign => {
                (marshalling.c_side, false)
            }
            Shape::Plain
            | Shape::Truth
            | Shape::Arguments
            | Shape::End
            | Shape::Position(_)
            | Shape::Absent => {
                return None;
            }
        };
        self.pointers.is_raw(end).then(|| match () {
            _ if !marshalling.is_kept => Term::Brief,
            _ if self.kept_by_runtime.contains(marshalling.c_side)
                || self.in_copies.contains(&ends(marshalling)) =>
            {
                Term::Lasting
            }
            _ if has_contents => Term::KeptWritten,
            _ => Term::Kept,
        })
    }

    /// Whether the library may lay out data of its own, with pointers, in the caller's memory.
    pub fn is_workspace(&self, marshalling: &Marshalling) -> bool {
        let is_numbered = self.pointers.usage(marshalling.go_side).numbered;
        marshalling.is_written
            && self.pointers.usage(marshalling.go_side).mixed
            && self.program.types.record_id(marshalling.target).is_none()
            && (self.to_pointers.contains(marshalling.go_side) || is_numbered)
    }

    pub fn keeps_arguments(&self, function: &Function) -> bool {
        function.takes_arguments() && self.pointers.reads_variadics(function.symbol)
    }

    /// Whether a raw result is a new block, which nothing else points to.
    pub fn is_fresh(&self, result: &Marshalling) -> bool {
        self.fresh.contains(&ends(result))
    }

    /// Whether callers get text as a pointer, since they may have to free it.
    pub fn stays_pointer(&self, text: &Marshalling) -> bool {
        text.owner != Owner::Library
            && text.free.is_none()
            && !text.is_configured
            && self.pointers.may_be_raw(text.c_side)
            && !self.is_fresh(text)
    }
}

fn fresh_results(plan: &Plan, pointers: &Pointers, routes: &Routes) -> FxHashSet<Ends> {
    let lasting = routes.lasting_storage(plan.objects.iter().map(|object| Ty::plain(object.target)));
    let outlasting = routes.sources_of(&lasting);
    let params = plan.functions.iter().flat_map(|function| &function.signature.params);
    let params: FxHashSet<Slot> = params.map(|param| param.marshalling.go_side.slot).collect();
    let mut fresh = FxHashSet::default();
    for function in &plan.functions {
        let own = &function.signature.params;
        let is_unrelated = |pointer: Ty| {
            params.contains(&pointer.slot)
                && own.iter().all(|param| param.marshalling.go_side.slot != pointer.slot)
        };
        for result in
            own.iter().filter_map(|param| param.marshalling.content()).chain(&function.signature.result)
        {
            let is_fresh = || {
                result.owner == Owner::Caller && !plan.exports_hooks
                    || result.owner != Owner::Library
                        && routes.is_fresh(result.c_side, &outlasting, &is_unrelated)
            };
            fresh.extend((pointers.is_raw(result.c_side) && is_fresh()).then(|| ends(result)));
        }
    }
    fresh
}
