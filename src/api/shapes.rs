//! Decides what one C value is to Go callers. `pointees` does so for a pointer, and
//! `docs/libraries.md` has the table.

use super::classify::Classifier;
use super::conventions;
use super::plan::*;
use crate::analysis::lengths::{Polynomial, Unknown};
use crate::analysis::summaries::Uses;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::SymbolId;
use crate::pointers::Ty;
use crate::project::api::{Kind, Wish};
use crate::source::Diagnostic;

/// A parameter, result, member or variable.
pub struct Sibling<'w> {
    /// For a result, the function's.
    pub name: String,
    pub far: Ty,
    pub wish: Option<&'w Wish>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Param(SymbolId, usize),
    CallbackParam,
    Result(SymbolId),
    /// An element, what a cell holds, or a callback's result.
    Inner,
    Variable,
}

pub type Decision = (Shape, &'static str);

impl Passage {
    pub fn new(way: Way, shape: Shape, far: Ty, why: &'static str) -> Passage {
        Passage {
            way,
            shape,
            target: TypeId::VOID,
            length: None,
            free: None,
            is_measured: false,
            goes_both_ways: false,
            is_kept: true,
            may_need_nul: true,
            is_written: true,
            is_configured: false,
            counts_bytes: false,
            stops_at_nul: false,
            is_indexed: false,
            is_counted_text: false,
            is_confined: false,
            needs: Vec::new(),
            owner: Owner::Library,
            why,
            near: far,
            far,
        }
    }
}

impl Classifier<'_, '_> {
    pub fn passage(&mut self, value: &Sibling, way: Way, spot: Spot, length: Option<Length>) -> Passage {
        let mut passage = Passage { length, ..Passage::new(way, Shape::Plain, value.far, "") };
        passage.target = self.program.types.pointee(value.far.c).unwrap_or(TypeId::VOID);
        let uses = self.uses(spot);
        passage.is_kept = uses.outlasts_call();
        passage.is_written = !self.is_const(passage.target)
            && uses.contains(Uses::WRITTEN)
            && (self.probe.usage(value.far).written || self.untracked.contains(value.far));
        let lasts = !matches!(spot, Spot::Param(..))
            || uses.contains(Uses::KEPT)
                && (self.outlasting.contains(value.far) || self.untracked.contains(value.far));
        passage.may_need_nul =
            length.is_none() && uses.contains(Uses::READ) && !(lasts && passage.is_written);
        passage.is_indexed =
            way == Way::In && self.probe.usage(value.far).indexed && uses.contains(Uses::INDEXED);
        let wished = value.wish.and_then(|wish| Some((wish, wish.kind?)));
        passage.is_configured = wished.is_some();
        let decision = match wished {
            Some((wish, kind)) => self
                .wished(&mut passage, value, spot, kind)
                .map(|shape| (shape, "is so in the config"))
                .or_else(|| {
                    let (name, ty) = (&wish.name, self.program.types.describe(value.far.c));
                    self.errors.push(Diagnostic::error(
                        wish.loc,
                        format!("`{name}` cannot have this type: in C it is `{ty}`"),
                    ));
                    None
                }),
            None if self.program.types.is_pointer(value.far.c) => {
                Some(self.pointer(&mut passage, value, spot))
            }
            None => Some(self.scalar(value.far.c, way, spot)),
        };
        (passage.shape, passage.why) = decision.unwrap_or((Shape::Absent, ""));
        if !matches!(passage.shape, Shape::Text | Shape::Slice(_) | Shape::Cell { .. }) {
            passage.length = None;
        }
        if let (Spot::Param(function, position), Shape::Text | Shape::Slice(_)) = (spot, &passage.shape) {
            let extent = self.extent(function, position);
            passage.is_confined = passage.count().is_some() && extent.limit.is_some() && value.wish.is_none();
            // C may cast `const` away, and a Go string must not change.
            passage.is_confined &= !(matches!(passage.shape, Shape::Text) && uses.contains(Uses::WRITTEN));
            passage.counts_bytes = matches!((passage.length, &extent.limit), (Some(Length::Named(count)), Some(limit))
                if *limit == Polynomial::unknown(count as Unknown));
            passage.stops_at_nul = extent.stops_at_nul
                && (extent.limit.is_some() || passage.length.is_none())
                && !passage.is_written
                && matches!(passage.shape, Shape::Slice(None))
                && self
                    .program
                    .types
                    .int_range(passage.target)
                    .is_some_and(|range| (8..=64).contains(&range.bits));
            let usage = self.probe.usage(value.far);
            passage.is_counted_text =
                matches!((&passage.shape, passage.length), (Shape::Text, Some(Length::Named(_))))
                    && !(extent.stops_at_nul || usage.read_as_text || usage.written);
            passage.needs = extent.needs;
        }
        passage.is_measured = way == Way::Out && !self.lone.contains(value.far);
        if let Some((wish, name)) = value.wish.and_then(|wish| Some((wish, wish.free.as_deref()?))) {
            self.set_releaser(&mut passage, wish, name);
        }
        passage
    }

    /// Only a parameter has a summary.
    pub fn uses(&self, spot: Spot) -> Uses {
        match spot {
            Spot::Param(function, position) => self.facts.summaries.uses(function, position),
            _ => Uses::READ | Uses::WRITTEN | Uses::KEPT,
        }
    }

    fn is_truth(&self, spot: Spot) -> bool {
        match spot {
            Spot::Param(function, position) => self.facts.truths.takes(function, position),
            Spot::Result(function) => self.facts.truths.gives(function),
            Spot::CallbackParam | Spot::Inner | Spot::Variable => false,
        }
    }

    fn set_releaser(&mut self, passage: &mut Passage, wish: &Wish, name: &str) {
        let types = &self.program.types;
        let takes_pointer = |id: &SymbolId| {
            types
                .signature(self.program.symbols[*id].ty)
                .is_some_and(|s| matches!(s.params[..], [only] if types.is_pointer(only)))
        };
        let passage = passage.content_mut();
        passage.free = self.functions.get(name).copied().filter(takes_pointer);
        if passage.free.is_none()
            || passage.way == Way::In
            || !matches!(passage.shape, Shape::Text | Shape::Slice(_))
        {
            let error = Diagnostic::error(wish.loc, format!("`{name}` cannot free `{}`", wish.name));
            self.errors.push(error.help("`free` is for a string or slice that C gives, and names a function of the API with one pointer parameter"));
        }
    }

    fn scalar(&mut self, ty: TypeId, way: Way, spot: Spot) -> Decision {
        let types = &self.program.types;
        let mut typedefs =
            std::iter::successors(types[ty].typedef, |&id| types[types.typedefs[id].ty].typedef);
        match types.kind(ty) {
            TypeKind::VaList
                if way == Way::In && matches!(spot, Spot::Param(id, at) if self.is_last_param(id, at)) =>
            {
                (Shape::Arguments, "is a `va_list`")
            }
            TypeKind::VaList if spot == Spot::Variable => (Shape::Absent, ""),
            TypeKind::Int(_)
                if self.is_truth(spot)
                    && typedefs.any(|id| conventions::is_truth(types.typedefs[id].name.as_str())) =>
            {
                (Shape::Truth, "is only ever a truth value")
            }
            _ => {
                self.add_value_type(ty);
                (Shape::Plain, "is a plain value")
            }
        }
    }

    fn is_last_param(&self, function: SymbolId, position: usize) -> bool {
        let signature = self.program.types.signature(self.program.symbols[function].ty);
        signature.is_some_and(|signature| position + 1 == signature.params.len() && !signature.variadic)
    }

    fn wished(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot, kind: Kind) -> Option<Shape> {
        let types = &self.program.types;
        let is_integer = types.int_range(value.far.c).is_some();
        let target = types.pointee(value.far.c).filter(|&target| types.signature(target).is_none());
        let is_untyped = target.is_some_and(|target| types.is_void(target));
        let is_stream = passage.way == Way::In && target.is_some_and(|target| self.is_stream(target));
        let is_sized = target.is_some_and(|target| types.size_of(target).is_some() && !is_untyped);
        match kind {
            Kind::Zero => Some(Shape::Absent),
            Kind::Number => is_integer.then_some(Shape::Plain),
            Kind::Bool => is_integer.then_some(Shape::Truth),
            Kind::Any => is_untyped.then_some(Shape::Value),
            Kind::Reader => is_stream.then_some(Shape::Stream(Stream::Reader)),
            Kind::Writer => is_stream.then_some(Shape::Stream(Stream::Writer)),
            Kind::String => {
                (is_untyped || self.program.bare(target?) == TypeId::UCHAR).then_some(Shape::Text)
            }
            Kind::Slice => (is_sized || is_untyped).then(|| self.slice(passage, value)),
            Kind::Out | Kind::InOut => (is_sized && matches!(spot, Spot::Param(..)))
                .then(|| self.cell(passage, value, kind == Kind::InOut)),
            Kind::Pointer if types.record_id(target?).is_some() => Some(self.record(passage, value, spot).0),
            Kind::Pointer if is_sized && !types.is_pointer(target?) => Some(self.reference(passage)),
            Kind::Pointer => Some(Shape::Address),
        }
    }

    pub fn reference(&mut self, passage: &Passage) -> Shape {
        self.add_value_type(passage.target);
        Shape::Reference
    }

    fn inner(&mut self, value: &Sibling, way: Way, length: Option<Length>) -> Box<Passage> {
        let inner = Sibling { name: value.name.clone(), far: self.probe.target(value.far), wish: None };
        Box::new(self.passage(&inner, way, Spot::Inner, length))
    }

    pub fn slice(&mut self, passage: &mut Passage, value: &Sibling) -> Shape {
        if self.program.types.is_pointer(passage.target) {
            let mut inner = self.inner(value, passage.way, None);
            inner.goes_both_ways = passage.way == Way::In && passage.is_written && can_return(&inner);
            return Shape::Slice(Some(inner));
        }
        self.add_value_type(passage.target);
        Shape::Slice(None)
    }

    pub fn cell(&mut self, passage: &mut Passage, value: &Sibling, reads: bool) -> Shape {
        // Text that the library may write to has to go in as bytes.
        let way = if reads { Way::In } else { passage.way.reversed() };
        let mut inner = self.inner(value, way, passage.length.take());
        if !reads || !can_return(&inner) || inner.length.is_some() && matches!(inner.shape, Shape::Text) {
            inner = self.inner(value, passage.way.reversed(), inner.length);
        }
        (inner.way, passage.is_kept) = (passage.way.reversed(), false);
        inner.goes_both_ways =
            reads && can_return(&inner) && self.program.types.signature(inner.target).is_none();
        Shape::Cell { reads: inner.goes_both_ways, inner }
    }
}

/// Whether a value of this shape can cross in both directions.
fn can_return(passage: &Passage) -> bool {
    matches!(
        passage.shape,
        Shape::Plain
            | Shape::Truth
            | Shape::Text
            | Shape::Object(_)
            | Shape::Value
            | Shape::Address
            | Shape::Slice(None)
            | Shape::Reference
            | Shape::Foreign
    )
}
