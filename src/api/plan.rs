//! The plan of an API: what it exports, and how each value is marshalled between callers and the translation.

use crate::analysis::lengths::Need;
use crate::ctypes::{EnumId, RecordId, TypeId, TypedefId, Types};
use crate::ir::SymbolId;
use crate::name::Name;
use crate::pointers::Ty;
use crate::project::api::{Status, Wish};
use crate::source::Loc;

index_vec::define_index_type! { pub struct ObjectId = u32; }

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From Go to C.
    In,
    Out,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        if self == Direction::In { Direction::Out } else { Direction::In }
    }
}

/// What a value is to a Go caller.
#[derive(Clone)]
pub enum Shape {
    /// The same type as in the translation.
    Plain,
    /// A `bool`, for an integer.
    Truth,
    /// A `string`.
    Text,
    /// With the marshalling of its elements, if they are pointers.
    Slice(Option<Box<Marshalling>>),
    Object(ObjectId),
    /// A pointer to one value.
    Reference,
    /// An out-parameter, which becomes a result. If the function `reads` it first, it is a parameter too.
    Cell {
        inner: Box<Marshalling>,
        reads: bool,
    },
    Callback(Box<Signature>),
    /// `any`, in a box that a `void *` points to.
    Value,
    /// A `FILE *` over a value of this Go type.
    Stream(Stream),
    /// A pointer to a type of the runtime's.
    Foreign,
    /// An `unsafe.Pointer`, or a `uintptr` for a function.
    Address,
    /// A `va_list`.
    Arguments,
    /// Nothing: C gets the end of the parameter before it.
    End,
    /// An index into the parameter at this position. It is no subslice, since an empty one loses its address.
    Position(usize),
    /// Nothing: C gets a zero, and what it gives is dropped.
    Absent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Reader,
    Writer,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// The parameter or member at this position is set from the slice, and callers do not see it.
    Folded(usize),
    /// Only its name says that this one is the length. Callers pass it, and it is checked against the slice.
    Named(usize),
    /// The next parameter points to its end.
    Ended,
    /// A result is the rest of the slice at this position.
    Within(usize),
    /// This function gives it for the same arguments.
    Computed(SymbolId),
}

/// Who has to free what the library gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Library,
    Caller,
    Unknown,
}

/// How one parameter, result or variable is converted between its Go form and its C form.
#[derive(Clone)]
pub struct Marshalling {
    pub direction: Direction,
    pub shape: Shape,
    /// What a pointer is taken to point to.
    pub target: TypeId,
    pub length: Option<Length>,
    /// The function that releases a result once it is copied.
    pub free: Option<SymbolId>,
    /// The caller asks for the bounds of a result.
    pub is_measured: bool,
    /// It is the content of a cell or list, and is converted both before and after the call.
    pub goes_both_ways: bool,
    /// The library may keep the pointer after the call.
    pub is_kept: bool,
    /// The library may write through the pointer.
    pub is_written: bool,
    /// Text without a NUL can be copied to gain one, since no later write would be lost.
    pub may_need_nul: bool,
    /// No access goes beyond its length, so text needs no NUL.
    pub is_confined: bool,
    /// The bytes that a call is sure to use, in terms of its parameters.
    pub needs: Vec<Need>,
    pub owner: Owner,
    /// Its named length counts bytes, and not elements.
    pub counts_bytes: bool,
    /// A NUL may end the reading before its named length does.
    pub stops_at_nul: bool,
    /// Text is read by index, so a NUL inside it may not end it.
    pub is_indexed: bool,
    /// It is text with a named length, and no code is known to read it up to a NUL.
    pub is_counted_text: bool,
    /// The config has chosen its shape.
    pub is_configured: bool,
    /// The reason for the shape, as a predicate: "is the data of a closure".
    pub why: &'static str,
    /// The value on the caller's side, and on the translation's.
    pub go_side: Ty,
    pub c_side: Ty,
}

impl Marshalling {
    pub fn is_absent(&self) -> bool {
        matches!(self.shape, Shape::Absent | Shape::End)
    }

    pub fn is_wide_text(&self, types: &Types) -> bool {
        let name = types[self.target].typedef.map(|id| types.typedefs[id].name.as_str());
        matches!(name, Some("wchar_t" | "char16_t" | "char32_t"))
    }

    /// What a cell holds.
    pub fn content(&self) -> Option<&Marshalling> {
        match &self.shape {
            Shape::Cell { inner, .. } => Some(inner),
            _ => None,
        }
    }

    /// What a cell holds, or else the marshalling itself.
    pub fn value(&self) -> &Marshalling {
        self.content().unwrap_or(self)
    }

    /// As `value`.
    pub fn value_mut(&mut self) -> &mut Marshalling {
        match self.shape {
            Shape::Cell { ref mut inner, .. } => inner,
            _ => self,
        }
    }

    /// The position of the sibling that is known to count its elements.
    pub fn count(&self) -> Option<usize> {
        match self.length? {
            Length::Folded(position) => Some(position),
            Length::Named(_) | Length::Ended | Length::Within(_) | Length::Computed(_) => None,
        }
    }

    pub fn goes_in(&self) -> bool {
        self.direction == Direction::In || self.goes_both_ways
    }

    /// Whether text crosses as a copy that has a NUL, and that the call frees.
    pub fn is_brief_copy(&self) -> bool {
        matches!(self.shape, Shape::Text)
            && !self.is_kept
            && !self.is_confined
            && !self.is_counted_text
            && self.length != Some(Length::Ended)
    }

    pub fn each(&self, visit: &mut impl FnMut(&Marshalling)) {
        visit(self);
        match &self.shape {
            Shape::Slice(Some(inner)) | Shape::Cell { inner, .. } => inner.each(visit),
            Shape::Callback(signature) => {
                signature.marshallings().for_each(|marshalling| marshalling.each(visit))
            }
            _ => {}
        }
    }
}

#[derive(Clone)]
pub struct Param {
    pub name: String,
    pub marshalling: Marshalling,
}

#[derive(Clone)]
pub struct Signature {
    pub params: Vec<Param>,
    pub result: Option<Marshalling>,
    pub is_variadic: bool,
}

impl Signature {
    pub fn marshallings(&self) -> impl Iterator<Item = &Marshalling> {
        self.params.iter().map(|param| &param.marshalling).chain(&self.result)
    }

    /// The parameter whose length the one at `position` is.
    pub fn counted_by(&self, position: usize) -> Option<usize> {
        let is_counted = |param: &Param| {
            let list = param
                .marshalling
                .content()
                .filter(|inner| inner.goes_both_ways)
                .unwrap_or(&param.marshalling);
            list.count() == Some(position)
        };
        self.params.iter().rposition(is_counted)
    }

    /// Whether callers pass the parameter at `position`.
    pub fn is_input(&self, position: usize) -> bool {
        let marshalling = &self.params[position].marshalling;
        !marshalling.is_absent()
            && !matches!(marshalling.shape, Shape::Cell { reads: false, .. })
            && self.counted_by(position).is_none()
    }

    /// The parameters that callers pass, with their positions.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, &Marshalling)> {
        let all = self.params.iter().map(|param| &param.marshalling).enumerate();
        all.filter(|&(position, _)| self.is_input(position))
    }

    /// Whether it is the length of a result, and so no result of its own.
    pub fn measures_result(&self, position: usize) -> bool {
        let mut results =
            self.params.iter().filter_map(|param| param.marshalling.content()).chain(&self.result);
        results.any(|result| result.count() == Some(position))
    }
}

pub struct Function<'s> {
    pub symbol: SymbolId,
    pub loc: Loc,
    pub comment: Vec<String>,
    pub signature: Signature,
    pub wish: Option<&'s Wish>,
    pub status: Option<&'s Status>,
    /// The function that the status names for its message.
    pub describer: Option<SymbolId>,
    /// It frees one of its arguments.
    pub frees: bool,
}

impl Function<'_> {
    pub fn takes_arguments(&self) -> bool {
        self.signature.is_variadic
            || self.signature.marshallings().any(|marshalling| matches!(marshalling.shape, Shape::Arguments))
    }
}

#[derive(Clone, Copy)]
pub enum Storage {
    Field(RecordId, usize),
    Global(SymbolId),
}

/// A member of a struct, or a global variable.
pub struct Variable {
    pub storage: Storage,
    pub name: String,
    pub rename: Option<String>,
    pub loc: Loc,
    pub comment: Vec<String>,
    pub get: Option<Marshalling>,
    pub set: Option<Marshalling>,
    /// The getter gives the address of a global struct, which functions take.
    pub is_by_address: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Record(RecordId),
    /// A pointer to nothing in particular, which callers hold as a number.
    Word(TypedefId),
}

/// A type that the API exports.
pub struct Object {
    pub identity: Identity,
    pub c_name: Name,
    pub loc: Loc,
    pub rename: Option<String>,
    /// What its pointers point to.
    pub target: TypeId,
    /// The one pointer that the analysis uses for all that callers hold. `None` if they hold none.
    pub hub: Option<Ty>,
    /// Callers see its members, and may allocate it themselves.
    pub is_open: bool,
    /// One for each of an open record's fields.
    pub members: Vec<Variable>,
}

#[derive(Default)]
pub struct Plan<'s> {
    pub functions: Vec<Function<'s>>,
    pub variables: Vec<Variable>,
    pub objects: index_vec::IndexVec<ObjectId, Object>,
    pub enums: std::collections::BTreeSet<EnumId>,
    /// What is not exported, and why.
    pub omitted: Vec<(Name, Loc, Omission)>,
    /// Callers may install allocators.
    pub exports_hooks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Omission {
    Hook,
    Releaser,
    BehindMacro,
    VariadicCallback,
    Configured,
    Undefined,
}

impl Omission {
    pub fn reason(self) -> &'static str {
        match self {
            Omission::Hook => "it installs an allocator, and Go allocates",
            Omission::Releaser => "it frees text or a list that Go gets a copy of",
            Omission::BehindMacro => "a macro of the same name calls it",
            Omission::VariadicCallback => "it takes a callback with variadic arguments",
            Omission::Configured => "the config says so",
            Omission::Undefined => "no C file defines it",
        }
    }
}

impl<'s> Plan<'s> {
    pub fn function(&self, symbol: SymbolId) -> Option<&Function<'s>> {
        self.functions.iter().find(|function| function.symbol == symbol)
    }

    pub fn each_marshalling(&self, visit: &mut impl FnMut(&Marshalling)) {
        let members = self.objects.iter().flat_map(|object| &object.members).chain(&self.variables);
        let accessors = members.flat_map(|variable| variable.get.iter().chain(&variable.set));
        let marshallings = self.functions.iter().flat_map(|function| function.signature.marshallings());
        marshallings.chain(accessors).for_each(|marshalling| marshalling.each(visit));
    }
}
