//! How long the library may use what callers lend to its raw pointers.

use rustc_hash::FxHashSet;

use super::text::atom;
use crate::api::plan::*;
use crate::ast::go::Expr;
use crate::ctypes::Qualifiers;
use crate::link::Program;
use crate::pointers::{Hideouts, Pointers, Reached, Routes, Slot, Ty};

/// The runtime's `guest.Term` explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Brief,
    Kept,
    Lasting,
    Given,
}

impl Term {
    pub fn expr(self) -> Expr {
        atom(&format!("guest.{self:?}"))
    }
}

pub struct Loans<'l> {
    pointers: &'l Pointers<'l>,
    program: &'l Program,
    routes: Routes<'l, 'l>,
    hideouts: Hideouts,
    /// The pointers that may be stored where they outlast a call.
    outlasting: Reached,
    params: FxHashSet<Slot>,
    pub has_sweeps: bool,
    /// Any call may run a callback that lends its result.
    pub callbacks_lend: bool,
}

impl<'l> Loans<'l> {
    pub fn new(plan: &Plan, pointers: &'l Pointers<'l>, program: &'l Program) -> Loans<'l> {
        let routes = pointers.routes();
        let is_on_heap = |object: &&Object| {
            object.is_copied || object.is_open && object.hub.is_some_and(|hub| pointers.is_managed(hub))
        };
        let params = plan.functions.iter().flat_map(|function| &function.signature.params);
        let lasting = routes.lasting_storage(plan.objects.iter().map(|object| Ty::plain(object.target)));
        let mut loans = Loans {
            pointers,
            program,
            hideouts: routes
                .hideouts(plan.objects.iter().filter(is_on_heap).map(|object| Ty::plain(object.target))),
            outlasting: routes.sources_of(&lasting),
            params: params.map(|param| param.passage.near.slot).collect(),
            routes,
            has_sweeps: false,
            callbacks_lend: false,
        };
        let (mut has_sweeps, mut callbacks_lend) = (false, false);
        plan.each_passage(&mut |passage| {
            has_sweeps |= loans.term(passage) == Some(Term::Kept);
            if let Shape::Callback(signature) = &passage.shape {
                signature
                    .passages()
                    .for_each(|part| part.each(&mut |part| callbacks_lend |= loans.term(part).is_some()));
            }
        });
        let is_variadic = |function: &&Function| function.takes_arguments();
        has_sweeps |=
            plan.functions.iter().filter(is_variadic).any(|function| loans.arguments(function) == Term::Kept);
        (loans.has_sweeps, loans.callbacks_lend) = (has_sweeps, callbacks_lend);
        loans
    }

    pub fn is_const(&self, passage: &Passage) -> bool {
        self.program.types.qualifiers(passage.target).contains(Qualifiers::CONST)
    }

    pub fn is_written(&self, passage: &Passage) -> bool {
        !self.is_const(passage) && self.pointers.usage(passage.far).written
    }

    pub fn is_freed(&self, passage: &Passage) -> bool {
        self.pointers.usage(passage.far).freed
            && !self.is_const(passage)
            && matches!(passage.shape, Shape::Text | Shape::Slice(_))
    }

    pub fn outlasts_call(&self, passage: &Passage) -> bool {
        !passage.is_brief
            && self.pointers.usage(passage.far).stored
            && self.routes.may_be_among(passage.far, &self.outlasting)
    }

    /// `None` where Go's own memory can be used, or nothing is lent.
    pub fn term(&self, passage: &Passage) -> Option<Term> {
        let (end, hideouts) = match passage.shape {
            _ if passage.way == Way::Out && !passage.goes_both_ways => return None,
            Shape::Text | Shape::Slice(_) | Shape::Reference | Shape::Cell { .. } => {
                (passage.near, &self.hideouts.raw)
            }
            Shape::Callback(_) | Shape::Value | Shape::Stream(_) | Shape::Foreign => {
                (passage.far, &self.hideouts.words)
            }
            _ => return None,
        };
        let usage = self.pointers.usage(passage.far);
        let is_freed = self.is_freed(passage);
        self.pointers.is_raw(end).then(|| match () {
            // Bringing writes back needs the copy, which the library may or may not free.
            _ if is_freed && usage.written && matches!(passage.shape, Shape::Slice(_)) => Term::Lasting,
            _ if is_freed => Term::Given,
            _ if passage.is_brief || !usage.stored => Term::Brief,
            _ if self.routes.may_be_among(passage.far, hideouts) => Term::Lasting,
            _ => Term::Kept,
        })
    }

    /// For a function's variadic arguments.
    pub fn arguments(&self, function: &Function) -> Term {
        match (self.pointers.reads_variadics(function.symbol), self.hideouts.raw.has_mixed()) {
            (false, _) => Term::Brief,
            (true, false) => Term::Kept,
            (true, true) => Term::Lasting,
        }
    }

    /// Whether a raw result is a new block, which nothing else points to.
    pub fn is_fresh(&self, result: &Passage, function: &Function) -> bool {
        let is_own = |pointer: Ty| {
            function.signature.params.iter().any(|param| param.passage.near.slot == pointer.slot)
        };
        let is_unrelated = |pointer: Ty| !is_own(pointer) && self.params.contains(&pointer.slot);
        self.pointers.is_raw(result.far) && self.routes.is_fresh(result.far, &self.outlasting, &is_unrelated)
    }
}
