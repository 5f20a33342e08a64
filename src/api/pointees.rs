//! Decides what a pointer is to Go callers, by what it points to and what the library does with it.

use super::classify::Classifier;
use super::conventions;
use super::plan::*;
use super::shapes::{Decision, Sibling, Spot};
use crate::analysis::summaries::{Sources, Uses};
use crate::ctypes::{IntKind, TypeId, TypeKind};
use crate::ir::SymbolId;

impl Classifier<'_, '_> {
    pub fn is_stream(&self, target: TypeId) -> bool {
        let go_name =
            self.program.types.record_id(target).and_then(|id| self.program.types.records[id].go_name);
        go_name.is_some_and(|name| name.as_str() == "stdio.File")
    }

    pub fn pointer(&mut self, marshalling: &mut Marshalling, value: &Sibling, spot: Spot) -> Decision {
        let (types, target) = (&self.program.types, marshalling.target);
        if let Some((typedef, &content)) =
            self.typedef_of(value.c_side.c).and_then(|id| Some((id, self.handles.get(&id)?)))
        {
            let record = content.and_then(|ty| types.record_id(ty));
            let identity = record.map_or(Identity::Word(typedef), Identity::Record);
            return (
                self.handle(marshalling, identity, content.unwrap_or(target), value.c_side.c),
                "is a handle",
            );
        }
        let has_header = matches!(spot, Spot::Param(function, position) if marshalling.length.is_none() && self.extent(function, position).steps_before);
        match types.kind(target) {
            TypeKind::Void | TypeKind::Pointer(_) if has_header => {
                (Shape::Address, "has the library's own data before it")
            }
            TypeKind::Int(kind) if has_header && kind.bits() == 8 => {
                (self.reference(marshalling), "has the library's own data before it")
            }
            TypeKind::Function(signature)
                if marshalling.direction == Direction::In && !signature.variadic =>
            {
                let signature = self.signature(self.probe.target(value.c_side), None, value.wish);
                (Shape::Callback(Box::new(signature)), "is a callback")
            }
            TypeKind::Function(_) if marshalling.direction == Direction::In || spot == Spot::Variable => {
                (Shape::Absent, "is a function of C's")
            }
            TypeKind::Function(_) => (Shape::Address, "is a function of C's"),
            TypeKind::Void => self.untyped(marshalling, value, spot),
            TypeKind::Record(_) => self.record(marshalling, value, spot),
            TypeKind::Pointer(_) => self.pointers(marshalling, value, spot),
            _ if types.is_pointer(types.innermost(target)) || types.size_of(target).is_none() => {
                (Shape::Address, "points to arrays that Go has no plain type for")
            }
            _ => self.scalars(marshalling, value, spot),
        }
    }

    fn handle(
        &mut self,
        marshalling: &mut Marshalling,
        identity: Identity,
        target: TypeId,
        written: TypeId,
    ) -> Shape {
        marshalling.target = target;
        let id = self.object(identity, target, written);
        self.plan.objects[id].hub = Some(marshalling.c_side);
        Shape::Object(id)
    }

    pub fn record(&mut self, marshalling: &mut Marshalling, value: &Sibling, spot: Spot) -> Decision {
        let (types, target) = (&self.program.types, marshalling.target);
        let Some(id) = types.record_id(target) else { return (Shape::Address, "") };
        let usage = self.probe.usage(value.c_side);
        let uses = self.uses(spot);
        // A pointer to a handle is stepped too, to find a header or the struct around it.
        let is_handle = self.given.contains(&self.program.bare(value.c_side.c));
        let is_indexed =
            uses.contains(Uses::INDEXED) || uses.contains(Uses::KEPT) && usage.indexed && !usage.mixed;
        let is_list = match spot {
            Spot::Param(..) => is_indexed && !is_handle || uses.contains(Uses::ITERATED),
            _ => {
                is_indexed && spot == Spot::Variable
                    || self.gives_array(marshalling, spot) && !self.probe.may_be_offset(value.c_side)
            }
        };
        let has_length = marshalling.length.is_some()
            && (marshalling.direction == Direction::In
                || !matches!(marshalling.length, Some(Length::Named(_))));
        match spot {
            Spot::Param(function, _) if self.is_stream(target) => {
                let stream = conventions::stream(self.program.symbols[function].name.as_str(), &value.name);
                (Shape::Stream(stream), "is a stream")
            }
            Spot::Variable if self.is_stream(target) && marshalling.direction == Direction::In => {
                (Shape::Stream(conventions::stream("", &value.name)), "is a stream")
            }
            Spot::Variable if !self.is_open(id) && self.existing_object(id).is_none() => (Shape::Absent, ""),
            _ if types.records[id].go_name.is_some() => (Shape::Foreign, "has a type of the C library's"),
            _ if self.is_open(id)
                && (has_length || is_list)
                && value.wish.is_none_or(|wish| wish.kind.is_none()) =>
            {
                (self.slice(marshalling, value), "is indexed")
            }
            _ => (
                self.handle(marshalling, Identity::Record(id), target, value.c_side.c),
                "points to one object",
            ),
        }
    }

    fn gives_memory(&self, function: SymbolId) -> bool {
        let result =
            self.program.types.signature(self.program.symbols[function].ty).map(|signature| signature.result);
        result.is_some_and(|result| self.program.bare(result) == TypeId::VOID_POINTER)
    }

    fn untyped(&mut self, marshalling: &mut Marshalling, value: &Sibling, spot: Spot) -> Decision {
        let (types, usage) = (&self.program.types, self.probe.usage(value.c_side));
        let is_given = marshalling.direction == Direction::In && spot != Spot::Variable;
        let content = usage.content.filter(|_| !usage.mixed);
        let is_bytes = marshalling.length.is_some()
            && (marshalling.direction == Direction::In || spot != Spot::CallbackParam)
            || marshalling.count().is_some()
            || content.is_some_and(|content| self.program.bare(content) == TypeId::UCHAR)
            || usage.indexed && content.is_none() && !usage.freed && (is_given || !usage.mixed)
            || usage.mixed && is_given && self.is_const(marshalling.target);
        // What is freed or resized is the library's own block.
        let is_block = match spot {
            Spot::Param(function, position) => {
                self.frees(function, position)
                    || matches!(marshalling.length, Some(Length::Named(_))) && self.gives_memory(function)
            }
            _ => usage.freed,
        };
        // A raw pointer that is kept without a length is as likely to be the caller's own data.
        let is_block = is_block
            || is_given
                && marshalling.is_kept
                && marshalling.length.is_none()
                && self.probe.is_raw(value.c_side);
        if is_bytes && (!is_given || self.is_const(marshalling.target) || !is_block) {
            return (self.slice(marshalling, value), "is used as bytes");
        }
        // Raw memory may come back through a `void *` that the library reads as something else.
        let is_hidden = |ty| {
            types.record_id(ty).is_some_and(|id| !self.is_open(id)) && self.probe.may_be_raw(value.c_side)
        };
        match content.map(|content| (content, types.kind(content))) {
            Some((content, _)) if is_hidden(content) => {
                (Shape::Address, "is raw memory of a type that callers cannot see")
            }
            Some((content, TypeKind::Record(_))) => {
                marshalling.target = content;
                self.record(marshalling, value, spot)
            }
            Some((content, TypeKind::Int(_) | TypeKind::Float(_))) => {
                marshalling.target = content;
                self.scalars(marshalling, value, Spot::Inner)
            }
            None if !usage.mixed
                && !usage.freed
                && !self.unboxed.contains(&self.probe.region(value.c_side))
                && !self.allocated.contains(value.c_side) =>
            {
                (Shape::Value, "is only kept and given back")
            }
            _ => (Shape::Address, "is memory of no one type"),
        }
    }

    fn pointers(&mut self, marshalling: &mut Marshalling, value: &Sibling, spot: Spot) -> Decision {
        let is_list =
            marshalling.count().is_some() && value.wish.is_none() || self.is_const(marshalling.target);
        match spot {
            Spot::Param(function, position) if self.frees(function, position) => {
                return (Shape::Address, "is freed");
            }
            Spot::Param(function, position) if !is_list => {
                let access = self.facts.out_params.access(function, position);
                if !access.escapes && (access.writes || !access.reads_first) {
                    return (
                        self.cell(marshalling, value, access.reads_first),
                        "is only followed, to give a result",
                    );
                } else if marshalling.is_kept && marshalling.is_written && self.is_kept_variable(value) {
                    return (Shape::Address, "is kept and written through later");
                }
            }
            Spot::CallbackParam if !is_list && self.probe.points_to_variable(value.c_side) => {
                return (self.cell(marshalling, value, true), "is the address of a variable");
            }
            _ => {}
        }
        (self.slice(marshalling, value), "is a list of pointers")
    }

    fn is_kept_variable(&self, value: &Sibling) -> bool {
        let usage = self.probe.usage(value.c_side);
        usage.written && !usage.indexed && self.outlasting.contains(value.c_side)
    }

    fn scalars(&mut self, marshalling: &mut Marshalling, value: &Sibling, spot: Spot) -> Decision {
        let (types, target, usage) =
            (&self.program.types, marshalling.target, self.probe.usage(value.c_side));
        let is_byte = types.size_of(target) == Some(1) && *types.kind(target) != TypeKind::Bool;
        let is_sized = marshalling.length.is_some();
        let is_char = *types.kind(target) == TypeKind::Int(IntKind::Char);
        let is_named_text = types[target]
            .typedef
            .is_some_and(|id| conventions::is_character(types.typedefs[id].name.as_str()));
        let is_only_freed = self.uses(spot) & (Uses::FREED | Uses::READ) == Uses::FREED && !is_sized;
        let is_text = match (marshalling.direction, spot) {
            _ if is_only_freed && !(is_char && self.is_const(target)) => {
                return (self.reference(marshalling), "is freed");
            }
            (Direction::In, _) => {
                (is_char || is_byte && is_named_text)
                    && !marshalling.is_written
                    && (self.is_const(target) || !self.uses(spot).contains(Uses::FREED))
                    && (!is_sized || self.is_const(target) && spot != Spot::Inner)
            }
            // With a number beside it, it may have no NUL at its end, or one inside.
            _ if !is_char || matches!(marshalling.length, Some(Length::Named(_) | Length::Within(_))) => {
                false
            }
            (_, Spot::Result(function))
                if self.facts.summaries.result(function).contains(Sources::BLANK) && !is_sized =>
            {
                false
            }
            _ if self.is_const(target) => true,
            // In mixed memory any text seems stepped.
            (_, Spot::Variable) => {
                !(is_sized || usage.stepped && !usage.mixed || conventions::is_buffer(&value.name))
            }
            (_, Spot::CallbackParam) => !is_sized && !usage.written,
            _ => true,
        };
        if is_text {
            return (Shape::Text, "is text that is only read");
        }
        if let Spot::Param(function, position) = spot {
            let access = self.facts.out_params.access(function, position);
            // Callers must be able to pass null for an input that is optional.
            let is_optional =
                access.null_matters || access.reads_first && self.probe.is_tested_for_null(value.c_side);
            if !access.escapes
                && access.writes
                && !is_optional
                && !matches!(marshalling.length, Some(Length::Folded(_) | Length::Ended))
            {
                marshalling.length = None;
                // With no result to say whether it was written, callers have to give its old value.
                let is_silent = self
                    .program
                    .types
                    .signature(self.program.symbols[function].ty)
                    .is_some_and(|s| types.is_void(s.result));
                let reads = access.reads_first || is_silent && !access.always_writes;
                return (self.cell(marshalling, value, reads), "is only followed, to give a result");
            }
        }
        let may_be_many = marshalling.direction == Direction::Out
            && matches!(spot, Spot::Result(_) | Spot::Inner)
            && !self.lone.contains(value.c_side);
        let uses = self.uses(spot);
        let is_indexed =
            uses.contains(Uses::INDEXED) || usage.indexed && uses.intersects(Uses::MOVED | Uses::KEPT);
        if is_sized
            || is_byte
            || marshalling.is_wide_text(types)
            || is_indexed
            || may_be_many
            || self.gives_array(marshalling, spot)
        {
            (self.slice(marshalling, value), "points to several elements")
        } else {
            (self.reference(marshalling), "points to one value")
        }
    }

    /// Whether callers get an array that the library only fills, and then hands on.
    fn gives_array(&self, marshalling: &Marshalling, spot: Spot) -> bool {
        let is_given = spot == Spot::Variable
            || matches!(spot, Spot::Result(_) | Spot::Inner) && marshalling.direction == Direction::Out;
        is_given
            && self.arrays.contains(marshalling.c_side)
            && !self.lone.contains(marshalling.c_side)
            && !self.probe.usage(marshalling.c_side).mixed
    }
}
