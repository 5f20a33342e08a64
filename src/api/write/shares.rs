//! Arguments that raw pointers keep, and that the library may write to in later calls.

use rustc_hash::FxHashSet;

use super::Writer;
use super::functions::Call;
use super::loans::{Loans, Term};
use super::text::{Body, atom, guest};
use crate::api::plan::*;
use crate::ast::go::Expr;

/// The position of the object that a function is taken to keep its arguments in.
fn owner(signature: &Signature) -> Option<(usize, ObjectId)> {
    signature.params.iter().enumerate().find_map(|(position, param)| match param.passage.shape {
        Shape::Object(id) => Some((position, id)),
        _ => None,
    })
}

impl Loans<'_> {
    pub fn is_shared(&self, passage: &Passage) -> bool {
        matches!(passage.shape, Shape::Slice(None) | Shape::Reference)
            && matches!(self.term(passage), Some(Term::Kept | Term::Lasting))
            && self.is_written(passage)
            && self.outlasts_call(passage)
            && !self.is_freed(passage)
    }

    /// The types that keep such arguments, and `None` if globals may.
    pub fn share_owners(&self, plan: &Plan) -> FxHashSet<Option<ObjectId>> {
        let signatures = plan.functions.iter().map(|function| &function.signature);
        let sharing = signatures
            .filter(|signature| signature.params.iter().any(|param| self.is_shared(&param.passage)));
        sharing.map(|signature| owner(signature).map(|(_, id)| id)).collect()
    }
}

impl Writer<'_> {
    /// The address of the first element's copy.
    pub(super) fn share(
        &self,
        signature: &Signature,
        names: &[String],
        position: usize,
        body: &mut Body,
    ) -> Expr {
        let (passage, name) = (&signature.params[position].passage, &names[position]);
        let elements =
            if matches!(passage.shape, Shape::Reference) { guest("One", [atom(name)]) } else { atom(name) };
        let term = self.loans.term(passage).unwrap_or(Term::Kept).expr();
        let owner = atom(owner(signature).map_or("nil", |(position, _)| &names[position]));
        let site = Expr::literal(self.share_sites.replace(self.share_sites.get() + 1));
        let shared = self.keep(&format!("{name}_copy"), guest("Share", [term, owner, site, elements]), body);
        body.lines.push(format!("defer {}.Reflect()", self.show(&shared)));
        body.lends = true;
        shared.select(crate::name!("First"))
    }

    /// Brings back what a call has written to the arguments of earlier ones.
    pub(super) fn reflect_shares(&self, call: &mut Call) {
        let objects = call.function.signature.params.iter().zip(&call.names).filter(|(param, _)| {
            matches!(param.passage.shape, Shape::Object(id) if self.share_owners.contains(&Some(id)))
        });
        let has_globals =
            self.share_owners.contains(&None) && !self.api.reach.globals(call.function.symbol).is_empty();
        for owner in objects.map(|(_, name)| name.as_str()).chain(has_globals.then_some("nil")) {
            call.body.lines.push(format!("defer guest.Reflect({owner})"));
            call.body.lends = true;
        }
    }
}
