//! The shapes that a C type can have.

use crate::name::Name;
use crate::source::{Loc, Notes};

// An array's length may name a constant or a local.
index_vec::define_index_type! { pub struct ConstantId = u32; }
index_vec::define_index_type! { pub struct LocalId = u32; }

index_vec::define_index_type! { pub struct TypeId = u32; }
index_vec::define_index_type! { pub struct RecordId = u32; }
index_vec::define_index_type! { pub struct EnumId = u32; }
index_vec::define_index_type! { pub struct TypedefId = u32; }

/// Interned. A typedef is only a spelling: `kind` is always resolved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub kind: TypeKind,
    pub qualifiers: Qualifiers,
    pub typedef: Option<TypedefId>,
    /// Set by the `aligned` attribute on a typedef.
    pub align: Option<u32>,
    /// How an array's length was written. Like `typedef`, it is only a spelling.
    pub written_length: Option<ConstantId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Bool,
    Int(IntKind),
    /// Also the type in which gcc computes with a bit-field wider than `int`.
    BitInt {
        bits: u8,
        signed: bool,
    },
    Enum(EnumId),
    Float(FloatKind),
    /// Of `float` or `double`. The parser turns other complex types into records.
    Complex(FloatKind),
    Pointer(TypeId),
    /// `nullptr_t`
    NullPointer,
    Array(TypeId, ArrayLength),
    /// A GNU vector of this many elements.
    Vector(TypeId, u32),
    Function(Signature),
    Record(RecordId),
    /// 24 bytes. As on x86-64, a callee that is passed one advances its caller's list.
    VaList,
    /// A type parameter of the Go. No C has it: the pointer analysis makes a `void *` point to it.
    Parameter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntKind {
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Int128,
    UInt128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    Float,
    Double,
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayLength {
    Fixed(u64),
    Unknown,
    /// Held by this `size_t` local, which the parser declares and sets where the type is written.
    /// `None` in a function's type, where the length has no meaning.
    Variable(Option<LocalId>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    /// Arrays and functions are adjusted to pointers.
    pub params: Box<[TypeId]>,
    pub variadic: bool,
    pub prototyped: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

/// A struct or union.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub tag: Option<Name>,
    pub loc: Loc,
    pub is_union: bool,
    pub complete: bool,
    /// Unnamed bit-fields are left out.
    pub fields: Vec<Field>,
    pub size: u64,
    pub align: u32,
    /// The two parts of a complex type that Go lacks.
    pub is_complex: bool,
    /// The results of a function that has several.
    pub is_tuple: bool,
    /// The Go type that stands for it, from the `go` attribute.
    pub go_name: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `None` for an anonymous struct or union.
    pub name: Option<Name>,
    pub ty: TypeId,
    /// For a bit-field, the byte that holds its lowest bit.
    pub offset: u64,
    pub bits: Option<Bits>,
    pub loc: Loc,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    /// From 0 to 7.
    pub shift: u8,
    pub width: u8,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub tag: Option<Name>,
    pub loc: Loc,
    pub underlying: IntKind,
    pub enumerators: Vec<Enumerator>,
}

#[derive(Clone, Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: i128,
    /// Written with `=`.
    pub explicit: bool,
    /// What follows the `=`, unless that is a decimal number.
    pub written: Option<ConstantId>,
    pub loc: Loc,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Typedef {
    pub name: Name,
    /// The type that was written in its declaration.
    pub ty: TypeId,
    pub loc: Loc,
    /// Declared in a bundled header or in `predef`.
    pub bundled: bool,
}
