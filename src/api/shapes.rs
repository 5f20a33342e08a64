//! Decides what one C value is to Go callers. `docs/libraries.md` has the table.

use super::classify::Classifier;
use super::conventions;
use super::plan::*;
use super::settings::{Kind, Wish};
use crate::ast::c::SymbolId;
use crate::ctypes::{IntKind, TypeId, TypeKind};
use crate::pointers::Ty;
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
    /// Also an element, or what a cell holds.
    Result,
    Variable,
}

type Decision = (Shape, &'static str);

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
            is_brief: false,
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
        let wished = value.wish.and_then(|wish| Some((wish, wish.kind?)));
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
        passage.is_measured = way == Way::Out && !self.lone.contains(value.far);
        if let Some((wish, name)) = value.wish.and_then(|wish| Some((wish, wish.free.as_deref()?))) {
            self.set_releaser(&mut passage, wish, name);
        }
        passage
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
                if spot != Spot::Variable
                    && typedefs.any(|id| conventions::is_truth(types.typedefs[id].name.as_str())) =>
            {
                (Shape::Truth, "has a typedef for truth")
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

    fn is_stream(&self, target: TypeId) -> bool {
        let go_name =
            self.program.types.record_id(target).and_then(|id| self.program.types.records[id].go_name);
        go_name.is_some_and(|name| name.as_str() == "stdio.File")
    }

    fn pointer(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot) -> Decision {
        let (types, target) = (&self.program.types, passage.target);
        if let Some((typedef, &content)) =
            self.typedef_of(value.far.c).and_then(|id| Some((id, self.handles.get(&id)?)))
        {
            let record = content.and_then(|ty| types.record_id(ty));
            let identity = record.map_or(Identity::Word(typedef), Identity::Record);
            return (self.handle(passage, identity, content.unwrap_or(target), value.far.c), "is a handle");
        }
        match types.kind(target) {
            TypeKind::Function(signature) if passage.way == Way::In && !signature.variadic => {
                let signature = self.signature(self.probe.target(value.far), None, value.wish);
                (Shape::Callback(Box::new(signature)), "is a callback")
            }
            TypeKind::Function(_) if passage.way == Way::In || spot == Spot::Variable => {
                (Shape::Absent, "is a function of C's")
            }
            TypeKind::Function(_) => (Shape::Address, "is a function of C's"),
            TypeKind::Void => self.untyped(passage, value, spot),
            TypeKind::Record(_) => self.record(passage, value, spot),
            TypeKind::Pointer(_) => self.pointers(passage, value, spot),
            _ if types.is_pointer(types.innermost(target)) || types.size_of(target).is_none() => {
                (Shape::Address, "points to arrays that Go has no plain type for")
            }
            _ => self.scalars(passage, value, spot),
        }
    }

    fn handle(
        &mut self,
        passage: &mut Passage,
        identity: Identity,
        target: TypeId,
        written: TypeId,
    ) -> Shape {
        passage.target = target;
        let id = self.object(identity, target, written);
        self.plan.objects[id].hub = Some(passage.far);
        Shape::Object(id)
    }

    fn record(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot) -> Decision {
        let (types, target) = (&self.program.types, passage.target);
        let Some(id) = types.record_id(target) else { return (Shape::Address, "") };
        let usage = self.probe.usage(value.far);
        // In mixed memory any object seems indexed, but one without pointers may well be.
        let is_list = usage.indexed
            && (!usage.mixed || !types.holds_pointers(target))
            && (passage.way == Way::In || spot == Spot::Variable)
            || self.gives_array(passage, spot) && !self.probe.may_be_offset(value.far);
        match spot {
            Spot::Param(function, _) if self.is_stream(target) => {
                let stream = conventions::stream(self.program.symbols[function].name.as_str(), &value.name);
                (Shape::Stream(stream), "is a stream")
            }
            Spot::Variable if self.is_stream(target) && passage.way == Way::In => {
                (Shape::Stream(conventions::stream("", &value.name)), "is a stream")
            }
            Spot::Variable if !self.is_open(id) && self.existing_object(id).is_none() => (Shape::Absent, ""),
            _ if types.records[id].go_name.is_some() => (Shape::Foreign, "has a type of the C library's"),
            _ if self.is_open(id)
                && (passage.length.is_some() || is_list)
                && value.wish.is_none_or(|wish| wish.kind.is_none()) =>
            {
                (self.slice(passage, value), "is indexed")
            }
            _ => (self.handle(passage, Identity::Record(id), target, value.far.c), "points to one object"),
        }
    }

    fn gives_memory(&self, function: SymbolId) -> bool {
        let result =
            self.program.types.signature(self.program.symbols[function].ty).map(|signature| signature.result);
        result.is_some_and(|result| self.program.bare(result) == TypeId::VOID_POINTER)
    }

    fn untyped(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot) -> Decision {
        let (types, usage) = (&self.program.types, self.probe.usage(value.far));
        let is_given = passage.way == Way::In && spot != Spot::Variable;
        let content = usage.content.filter(|_| !usage.mixed);
        let is_bytes = passage.length.is_some()
            || content.is_some_and(|content| self.program.bare(content) == TypeId::UCHAR)
            || usage.indexed && content.is_none() && !usage.freed && (is_given || !usage.mixed)
            || usage.mixed && is_given && self.is_const(passage.target);
        // What is freed or resized must be the library's own block, and not a copy.
        let is_resized = matches!((spot, passage.length), (Spot::Param(function, _), Some(Length::Beside(_))) if self.gives_memory(function));
        if is_bytes && (!is_given || self.is_const(passage.target) || !usage.freed && !is_resized) {
            return (self.slice(passage, value), "is used as bytes");
        }
        match content.map(|content| (content, types.kind(content))) {
            Some((content, TypeKind::Record(_))) => {
                passage.target = content;
                self.record(passage, value, spot)
            }
            Some((content, TypeKind::Int(_) | TypeKind::Float(_))) => {
                passage.target = content;
                self.scalars(passage, value, Spot::Result)
            }
            None if !usage.mixed
                && !usage.freed
                && !self.unboxed.contains(&self.probe.region(value.far))
                && !self.allocated.contains(value.far) =>
            {
                (Shape::Value, "is only kept and given back")
            }
            _ => (Shape::Address, "is memory of no one type"),
        }
    }

    fn pointers(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot) -> Decision {
        let usage = self.probe.usage(value.far);
        let is_list = matches!(passage.length, Some(Length::Folded(_))) || self.is_const(passage.target);
        match spot {
            Spot::Param(function, position) if !is_list => {
                let access = self.cells.access(function, position);
                if !access.escapes && (access.writes || !access.reads_first) {
                    passage.is_brief = true;
                    return (
                        self.cell(passage, value, access.reads_first),
                        "is only followed, to give a result",
                    );
                } else if usage.mixed && !usage.indexed {
                    return (self.cell(passage, value, false), "is not indexed, so it gives a result");
                } else if usage.stored && usage.written && !usage.indexed {
                    return (Shape::Address, "is kept and written through later");
                } else if usage.written && !usage.indexed {
                    return (
                        self.cell(passage, value, access.reads_first),
                        "is written through, to give a result",
                    );
                }
            }
            Spot::CallbackParam if !is_list && !usage.indexed && !usage.stepped => {
                return (self.cell(passage, value, false), "takes a result");
            }
            _ => {}
        }
        (self.slice(passage, value), "is a list of pointers")
    }

    fn scalars(&mut self, passage: &mut Passage, value: &Sibling, spot: Spot) -> Decision {
        let (types, target, usage) = (&self.program.types, passage.target, self.probe.usage(value.far));
        let is_byte = types.size_of(target) == Some(1) && *types.kind(target) != TypeKind::Bool;
        let (is_const, is_sized) = (self.is_const(target), passage.length.is_some());
        let is_named_text = types[target]
            .typedef
            .is_some_and(|id| conventions::is_character(types.typedefs[id].name.as_str()));
        let is_text = match (
            types.kind(if is_byte && is_named_text { TypeId::CHAR } else { target }),
            spot,
            passage.way,
        ) {
            (TypeKind::Int(IntKind::Char), ..) if is_const => true,
            (TypeKind::Int(IntKind::Char), Spot::Variable, _) => {
                // In mixed memory any text seems stepped, and a getter can lose no write.
                let is_stepped = usage.stepped && !(usage.mixed && passage.way == Way::Out);
                !(is_sized || usage.written && (is_stepped || conventions::is_buffer(&value.name)))
            }
            (TypeKind::Int(IntKind::Char), Spot::Param(..), _) => !is_sized && !usage.written,
            (TypeKind::Int(IntKind::Char), Spot::CallbackParam, _) => {
                !is_sized && (usage.mixed || !usage.written)
            }
            (TypeKind::Int(IntKind::Char), ..) => true,
            (TypeKind::Int(IntKind::UChar), Spot::Result, Way::Out) => conventions::gives_text(&value.name),
            _ => false,
        };
        if is_text {
            return (Shape::Text, "is text that is only read");
        }
        if let Spot::Param(function, position) = spot {
            let access = self.cells.access(function, position);
            // Callers must be able to pass null for an input that is optional.
            let is_optional = access.reads_first && self.probe.is_tested_for_null(value.far);
            if !access.escapes
                && access.writes
                && !is_optional
                && !matches!(passage.length, Some(Length::Folded(_) | Length::Ended))
            {
                (passage.length, passage.is_brief) = (None, true);
                return (self.cell(passage, value, access.reads_first), "is only followed, to give a result");
            }
        }
        let may_be_many = passage.way == Way::Out && spot == Spot::Result && !self.lone.contains(value.far);
        if is_sized
            || is_byte
            || passage.is_wide_text(types)
            || usage.indexed
            || may_be_many
            || self.gives_array(passage, spot)
        {
            (self.slice(passage, value), "points to several elements")
        } else {
            (self.reference(passage), "points to one value")
        }
    }

    /// Whether callers get an array that the library only fills, and then hands on.
    fn gives_array(&self, passage: &Passage, spot: Spot) -> bool {
        let is_given = spot == Spot::Variable || spot == Spot::Result && passage.way == Way::Out;
        is_given
            && self.arrays.contains(passage.far)
            && !self.lone.contains(passage.far)
            && !self.probe.usage(passage.far).mixed
    }

    fn reference(&mut self, passage: &Passage) -> Shape {
        self.add_value_type(passage.target);
        Shape::Reference
    }

    fn inner(&mut self, value: &Sibling, way: Way, length: Option<Length>) -> Box<Passage> {
        let inner = Sibling { name: value.name.clone(), far: self.probe.target(value.far), wish: None };
        Box::new(self.passage(&inner, way, Spot::Result, length))
    }

    fn slice(&mut self, passage: &mut Passage, value: &Sibling) -> Shape {
        if self.program.types.is_pointer(passage.target) {
            let mut inner = self.inner(value, passage.way, None);
            let is_written = !self.is_const(passage.target) && self.probe.usage(value.far).written;
            inner.goes_both_ways = passage.way == Way::In && is_written && can_return(&inner);
            return Shape::Slice(Some(inner));
        }
        self.add_value_type(passage.target);
        Shape::Slice(None)
    }

    fn cell(&mut self, passage: &mut Passage, value: &Sibling, reads: bool) -> Shape {
        let mut inner = self.inner(value, passage.way.reversed(), passage.length.take());
        let is_function = self.program.types.signature(inner.target).is_some();
        let is_counted = matches!(inner.shape, Shape::Slice(None)) && inner.length.is_some();
        inner.goes_both_ways = reads && !is_function && (can_return(&inner) || is_counted);
        Shape::Cell { reads: inner.goes_both_ways, inner }
    }
}

/// Whether a value of this shape can cross in both directions.
fn can_return(passage: &Passage) -> bool {
    matches!(
        passage.shape,
        Shape::Plain | Shape::Truth | Shape::Text | Shape::Object(_) | Shape::Value | Shape::Address
    )
}
