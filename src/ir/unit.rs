//! A translation unit: its symbols, and its declarations in the author's order.

use index_vec::IndexVec;

use super::{Body, ConstantId, Mapping};
use crate::ctypes::{EnumId, RecordId, TypeId, TypedefId, Types};
use crate::name::Name;
use crate::source::{Loc, Notes, Whereabouts};

index_vec::define_index_type! { pub struct SymbolId = u32; }

#[derive(Debug, Default)]
pub struct Unit {
    pub types: Types,
    pub symbols: IndexVec<SymbolId, Symbol>,
    pub constants: IndexVec<ConstantId, NamedConstant>,
    /// What the user's files declare, block-scope types and statics included: those come before
    /// their function. Nothing from the bundled headers.
    pub items: Vec<Item>,
    /// The first `asm` outside functions that is not empty.
    pub assembly: Option<Loc>,
    /// Those of the user's files, until later units have learnt of them.
    pub prototypes: Vec<Prototype>,
}

/// A function's declaration, as one unit reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prototype {
    pub start: Loc,
    /// Of its tokens, since macros may differ between units.
    pub digest: u64,
}

/// A function, or an object with static or thread storage. All its declarations in a unit share one.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Name,
    /// The name that units link by: an `asm` label, or else `name`.
    pub link_name: Name,
    /// The composite of its declarations. A defined function's type lists its parameters even
    /// when it is not `prototyped`, and a defined object's type is complete.
    pub ty: TypeId,
    /// The definition, or else the first declaration.
    pub loc: Loc,
    pub linkage: Linkage,
    pub definition: Definition,
    pub flags: SymbolFlags,
    /// Set by `_Alignas` or the `aligned` attribute.
    pub align: Option<u32>,
    /// Priorities; 65535 when none is given.
    pub constructor: Option<u32>,
    pub destructor: Option<u32>,
    pub mapping: Option<Box<Mapping>>,
}

impl Symbol {
    /// Makes it the place that an internal error names.
    pub fn whereabouts(&self) -> Whereabouts {
        Whereabouts::enter((self.loc, Some(self.name)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    /// File-scope statics and compound literals.
    Internal,
    /// A static variable inside this function.
    Local(SymbolId),
}

#[derive(Clone, Debug)]
pub enum Definition {
    None,
    /// An object without an initialiser.
    Tentative,
    Body(Box<Body>),
    /// Another name for a symbol of this unit.
    Alias(SymbolId),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SymbolFlags: u16 {
        const WEAK = 1;
        const THREAD_LOCAL = 2;
        const NO_RETURN = 4;
        /// Declared `inline`.
        const INLINE = 8;
        /// The body is an inline definition (C11 6.7.4), which an external one replaces.
        const INLINE_ONLY = 16;
        /// Defined, or if undefined first declared, in a bundled header or in `predef`.
        const BUNDLED = 32;
        /// Has the `common` attribute.
        const COMMON = 64;
        /// A compound literal with static storage. Its name is ours.
        const COMPOUND_LITERAL = 128;
        /// A function that the API's header defines, and that Go callers may call.
        const EXPORTED = 256;
        /// A function for which the user wants no bounds checks.
        const UNCHECKED = 512;
        const ALWAYS_INLINE = 1024;
        /// Has the `noinline` or the `cold` attribute.
        const OUT_OF_LINE = 2048;
    }
}

/// A constant expression or string as its author wrote it.
#[derive(Clone, Debug)]
pub struct NamedConstant {
    pub name: Name,
    pub loc: Loc,
    pub kind: ConstantKind,
    /// Its `value` mentions only constants with lower ids.
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    Macro,
    Constexpr,
    /// A macro of the bundled headers that the runtime's package `std` lists.
    Library,
    /// An array's length or an enumerator's value. Its name only tells it from other phrases.
    Phrase,
}

impl NamedConstant {
    /// Whether it gets a declaration in Go.
    pub fn is_declared(&self) -> bool {
        matches!(self.kind, ConstantKind::Macro | ConstantKind::Constexpr)
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub loc: Loc,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// Comments that belong to no declaration.
    Notes,
    /// A macro that is no constant, or a declaration that nothing uses. Only its comments remain.
    Omitted(Name),
    /// A declaration that is no definition.
    Declaration(SymbolId),
    Definition(SymbolId),
    Record(RecordId),
    Enum(EnumId),
    Typedef(TypedefId),
    Constant(ConstantId),
}
