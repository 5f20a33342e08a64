//! Reduces each type to the part that tells one kind of memory from another.
//!
//! Qualifiers and typedefs go, `char` is `unsigned char`, `long long` is `long`, and an enum
//! without a name of the user's is its integer type. Types with the same bare type get the same Go
//! type, apart from the representation of their pointers.

use super::Program;
use crate::ctypes::{ArrayLength, EnumId, IntKind, Signature, TypeId, TypeKind};

impl Program {
    pub fn bare(&self, ty: TypeId) -> TypeId {
        self.bare[ty]
    }

    /// An array of unknown or variable size has no Go type. It is a run of these elements.
    pub fn unit_of(&self, mut ty: TypeId) -> TypeId {
        while let (TypeKind::Array(element, _), true) = (self.types.kind(ty), self.is_open_array(ty)) {
            ty = *element;
        }
        ty
    }

    pub fn is_open_array(&self, ty: TypeId) -> bool {
        match *self.types.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(_)) => self.is_open_array(element),
            TypeKind::Array(..) => true,
            _ => false,
        }
    }

    /// Whether it is a function type that says nothing of its parameters, as `int ()` does.
    pub fn is_unprototyped(&self, ty: TypeId) -> bool {
        self.types.signature(ty).is_some_and(|signature| !signature.prototyped && signature.params.is_empty())
    }

    pub fn is_named_enum(&self, id: EnumId) -> bool {
        matches!(self.types.kind(self.bare(self.enum_types[id])), TypeKind::Enum(_))
    }

    /// Catches up with the types that were added since the last call.
    pub fn update_bare_types(&mut self) {
        for id in self.types.enums.indices().skip(self.enum_types.len()) {
            self.enum_types.push(self.types.plain(TypeKind::Enum(id)));
        }
        while self.bare.len() < self.types.count() {
            let kind = self.bare_kind(self.bare.next_idx());
            self.bare.push(self.types.plain(kind));
        }
    }

    fn bare_kind(&self, ty: TypeId) -> TypeKind {
        match *self.types.kind(ty) {
            TypeKind::Int(IntKind::Char) => TypeKind::Int(IntKind::UChar),
            TypeKind::Int(IntKind::LongLong) => TypeKind::Int(IntKind::Long),
            TypeKind::Int(IntKind::ULongLong) => TypeKind::Int(IntKind::ULong),
            // Go's `int` and `uint`.
            TypeKind::BitInt { bits: 64, signed } => TypeKind::BitInt { bits: 64, signed },
            TypeKind::BitInt { bits, signed } => {
                use IntKind::*;
                let kinds = if signed {
                    [SChar, Short, Int, Long, Int128]
                } else {
                    [UChar, UShort, UInt, ULong, UInt128]
                };
                TypeKind::Int(kinds[bits.div_ceil(8).next_power_of_two().ilog2() as usize])
            }
            TypeKind::Enum(id) => {
                let definition = &self.types.enums[id];
                let named =
                    (self.enum_typedefs[id].is_some() || definition.tag.is_some()) && !self.bundled_enums[id];
                if named && definition.underlying.bits() <= 64 && definition.underlying != IntKind::Char {
                    TypeKind::Enum(id)
                } else {
                    self.bare_kind(definition.underlying.type_id())
                }
            }
            TypeKind::NullPointer => TypeKind::Pointer(TypeId::VOID),
            TypeKind::Pointer(target) => TypeKind::Pointer(self.bare(self.unit_of(target))),
            TypeKind::Array(element, length) => TypeKind::Array(self.bare(element), length),
            TypeKind::Vector(element, length) => {
                TypeKind::Array(self.bare(element), ArrayLength::Fixed(length.into()))
            }
            TypeKind::Function(ref signature) => TypeKind::Function(Signature {
                result: self.bare(signature.result),
                params: signature.params.iter().map(|&param| self.bare(param)).collect(),
                variadic: signature.variadic,
                prototyped: true,
            }),
            ref other => other.clone(),
        }
    }
}
