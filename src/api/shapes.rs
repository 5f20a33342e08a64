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
    pub c_side: Ty,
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

impl Marshalling {
    pub fn new(direction: Direction, shape: Shape, c_side: Ty, why: &'static str) -> Marshalling {
        Marshalling {
            direction,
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
            go_side: c_side,
            c_side,
        }
    }
}

impl Classifier<'_, '_> {
    pub fn marshalling(
        &mut self,
        value: &Sibling,
        direction: Direction,
        spot: Spot,
        length: Option<Length>,
    ) -> Marshalling {
        let mut marshalling =
            Marshalling { length, ..Marshalling::new(direction, Shape::Plain, value.c_side, "") };
        marshalling.target = self.program.types.pointee(value.c_side.c).unwrap_or(TypeId::VOID);
        let uses = self.uses(spot);
        marshalling.is_kept = uses.outlasts_call();
        marshalling.is_written = !self.is_const(marshalling.target)
            && uses.contains(Uses::WRITTEN)
            && (self.probe.usage(value.c_side).written || self.untracked.contains(value.c_side));
        let lasts = !matches!(spot, Spot::Param(..))
            || uses.contains(Uses::KEPT)
                && (self.outlasting.contains(value.c_side) || self.untracked.contains(value.c_side));
        marshalling.may_need_nul =
            length.is_none() && uses.contains(Uses::READ) && !(lasts && marshalling.is_written);
        marshalling.is_indexed = direction == Direction::In
            && self.probe.usage(value.c_side).indexed
            && uses.contains(Uses::INDEXED);
        let wished = value.wish.and_then(|wish| Some((wish, wish.kind?)));
        marshalling.is_configured = wished.is_some();
        let decision = match wished {
            Some((wish, kind)) => self
                .wished(&mut marshalling, value, spot, kind)
                .map(|shape| (shape, "is so in the config"))
                .or_else(|| {
                    let (name, ty) = (&wish.name, self.program.types.describe(value.c_side.c));
                    self.errors.push(Diagnostic::error(
                        wish.loc,
                        format!("`{name}` cannot have this type: in C it is `{ty}`"),
                    ));
                    None
                }),
            None if self.program.types.is_pointer(value.c_side.c) => {
                Some(self.pointer(&mut marshalling, value, spot))
            }
            None => Some(self.scalar(value.c_side.c, direction, spot)),
        };
        (marshalling.shape, marshalling.why) = decision.unwrap_or((Shape::Absent, ""));
        if !matches!(marshalling.shape, Shape::Text | Shape::Slice(_) | Shape::Cell { .. }) {
            marshalling.length = None;
        }
        if let (Spot::Param(function, position), Shape::Text | Shape::Slice(_)) = (spot, &marshalling.shape) {
            let extent = self.extent(function, position);
            marshalling.is_confined =
                marshalling.count().is_some() && extent.limit.is_some() && value.wish.is_none();
            // C may cast `const` away, and a Go string must not change.
            marshalling.is_confined &=
                !(matches!(marshalling.shape, Shape::Text) && uses.contains(Uses::WRITTEN));
            marshalling.counts_bytes = matches!((marshalling.length, &extent.limit), (Some(Length::Named(count)), Some(limit))
                if *limit == Polynomial::unknown(count as Unknown));
            marshalling.stops_at_nul = extent.stops_at_nul
                && (extent.limit.is_some() || marshalling.length.is_none())
                && !marshalling.is_written
                && matches!(marshalling.shape, Shape::Slice(None))
                && self
                    .program
                    .types
                    .int_range(marshalling.target)
                    .is_some_and(|range| (8..=64).contains(&range.bits));
            let usage = self.probe.usage(value.c_side);
            marshalling.is_counted_text =
                matches!((&marshalling.shape, marshalling.length), (Shape::Text, Some(Length::Named(_))))
                    && !(extent.stops_at_nul || usage.read_as_text || usage.written);
            marshalling.needs = extent.needs;
        }
        marshalling.is_measured = direction == Direction::Out && !self.lone.contains(value.c_side);
        if let Some((wish, name)) = value.wish.and_then(|wish| Some((wish, wish.free.as_deref()?))) {
            self.set_releaser(&mut marshalling, wish, name);
        }
        marshalling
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

    fn set_releaser(&mut self, marshalling: &mut Marshalling, wish: &Wish, name: &str) {
        let types = &self.program.types;
        let takes_pointer = |id: &SymbolId| {
            types
                .signature(self.program.symbols[*id].ty)
                .is_some_and(|s| matches!(s.params[..], [only] if types.is_pointer(only)))
        };
        let marshalling = marshalling.value_mut();
        marshalling.free = self.functions.get(name).copied().filter(takes_pointer);
        if marshalling.free.is_none()
            || marshalling.direction == Direction::In
            || !matches!(marshalling.shape, Shape::Text | Shape::Slice(_))
        {
            let error = Diagnostic::error(wish.loc, format!("`{name}` cannot free `{}`", wish.name));
            self.errors.push(error.help("`free` is for a string or slice that C gives, and names a function of the API with one pointer parameter"));
        }
    }

    fn scalar(&mut self, ty: TypeId, direction: Direction, spot: Spot) -> Decision {
        let types = &self.program.types;
        let mut typedefs =
            std::iter::successors(types[ty].typedef, |&id| types[types.typedefs[id].ty].typedef);
        match types.kind(ty) {
            TypeKind::VaList
                if direction == Direction::In
                    && matches!(spot, Spot::Param(id, at) if self.is_last_param(id, at)) =>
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

    fn wished(
        &mut self,
        marshalling: &mut Marshalling,
        value: &Sibling,
        spot: Spot,
        kind: Kind,
    ) -> Option<Shape> {
        let types = &self.program.types;
        let is_integer = types.int_range(value.c_side.c).is_some();
        let target = types.pointee(value.c_side.c).filter(|&target| types.signature(target).is_none());
        let is_untyped = target.is_some_and(|target| types.is_void(target));
        let is_stream =
            marshalling.direction == Direction::In && target.is_some_and(|target| self.is_stream(target));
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
            Kind::Slice => (is_sized || is_untyped).then(|| self.slice(marshalling, value)),
            Kind::Out | Kind::InOut => (is_sized && matches!(spot, Spot::Param(..)))
                .then(|| self.cell(marshalling, value, kind == Kind::InOut)),
            Kind::Pointer if types.record_id(target?).is_some() => {
                Some(self.record(marshalling, value, spot).0)
            }
            Kind::Pointer if is_sized && !types.is_pointer(target?) => Some(self.reference(marshalling)),
            Kind::Pointer => Some(Shape::Address),
        }
    }

    pub fn reference(&mut self, marshalling: &Marshalling) -> Shape {
        self.add_value_type(marshalling.target);
        Shape::Reference
    }

    fn inner(&mut self, value: &Sibling, direction: Direction, length: Option<Length>) -> Box<Marshalling> {
        let inner = Sibling { name: value.name.clone(), c_side: self.probe.target(value.c_side), wish: None };
        Box::new(self.marshalling(&inner, direction, Spot::Inner, length))
    }

    pub fn slice(&mut self, marshalling: &mut Marshalling, value: &Sibling) -> Shape {
        if self.program.types.is_pointer(marshalling.target) {
            let mut inner = self.inner(value, marshalling.direction, None);
            inner.goes_both_ways =
                marshalling.direction == Direction::In && marshalling.is_written && can_return(&inner);
            return Shape::Slice(Some(inner));
        }
        self.add_value_type(marshalling.target);
        Shape::Slice(None)
    }

    pub fn cell(&mut self, marshalling: &mut Marshalling, value: &Sibling, reads: bool) -> Shape {
        // Text that the library may write to has to go in as bytes.
        let direction = if reads { Direction::In } else { marshalling.direction.reversed() };
        let mut inner = self.inner(value, direction, marshalling.length.take());
        if !reads || !can_return(&inner) || inner.length.is_some() && matches!(inner.shape, Shape::Text) {
            inner = self.inner(value, marshalling.direction.reversed(), inner.length);
        }
        (inner.direction, marshalling.is_kept) = (marshalling.direction.reversed(), false);
        inner.goes_both_ways =
            reads && can_return(&inner) && self.program.types.signature(inner.target).is_none();
        Shape::Cell { reads: inner.goes_both_ways, inner }
    }
}

/// Whether a value of this shape can cross in both directions.
fn can_return(marshalling: &Marshalling) -> bool {
    matches!(
        marshalling.shape,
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
