//! The table that owns a unit's types or, after linking, the program's.

use std::ops::Index;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::*;

#[derive(Clone, Debug)]
pub struct Types {
    types: IndexVec<TypeId, Type>,
    extents: IndexVec<TypeId, Extent>,
    ids: FxHashMap<Type, TypeId>,
    pub records: IndexVec<RecordId, Record>,
    pub enums: IndexVec<EnumId, Enum>,
    pub typedefs: IndexVec<TypedefId, Typedef>,
}

/// How large a type is when spelled without typedefs. A record counts as one part.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub depth: u32,
    pub parts: u32,
}

/// Gives the basic types the same ids in every table.
macro_rules! basic_types {
    ($($index:literal $name:ident $kind:expr;)*) => {
        impl TypeId {
            $(pub const $name: TypeId = TypeId::from_raw_unchecked($index);)*
        }
        const BASIC_KINDS: &[TypeKind] = &[$($kind),*];
    };
}

basic_types! {
    0 VOID TypeKind::Void;
    1 BOOL TypeKind::Bool;
    2 CHAR TypeKind::Int(IntKind::Char);
    3 SCHAR TypeKind::Int(IntKind::SChar);
    4 UCHAR TypeKind::Int(IntKind::UChar);
    5 SHORT TypeKind::Int(IntKind::Short);
    6 USHORT TypeKind::Int(IntKind::UShort);
    7 INT TypeKind::Int(IntKind::Int);
    8 UINT TypeKind::Int(IntKind::UInt);
    9 LONG TypeKind::Int(IntKind::Long);
    10 ULONG TypeKind::Int(IntKind::ULong);
    11 LONG_LONG TypeKind::Int(IntKind::LongLong);
    12 ULONG_LONG TypeKind::Int(IntKind::ULongLong);
    13 INT128 TypeKind::Int(IntKind::Int128);
    14 UINT128 TypeKind::Int(IntKind::UInt128);
    15 FLOAT TypeKind::Float(FloatKind::Float);
    16 DOUBLE TypeKind::Float(FloatKind::Double);
    17 LONG_DOUBLE TypeKind::Float(FloatKind::LongDouble);
    18 VOID_POINTER TypeKind::Pointer(TypeId::VOID);
    19 CHAR_POINTER TypeKind::Pointer(TypeId::CHAR);
    20 BIT_INT64 TypeKind::BitInt { bits: 64, signed: true };
    21 PARAMETER TypeKind::Parameter;
}

impl IntKind {
    pub fn type_id(self) -> TypeId {
        TypeId::CHAR + self as usize
    }

    pub fn bits(self) -> u32 {
        use IntKind::*;
        match self {
            Char | SChar | UChar => 8,
            Short | UShort => 16,
            Int | UInt => 32,
            Long | ULong | LongLong | ULongLong => 64,
            Int128 | UInt128 => 128,
        }
    }

    pub fn is_signed(self) -> bool {
        use IntKind::*;
        matches!(self, Char | SChar | Short | Int | Long | LongLong | Int128)
    }
}

/// The values that an integer type holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntRange {
    pub bits: u32,
    pub signed: bool,
}

impl IntRange {
    /// Reduces `value` modulo the range. An unsigned 128-bit value keeps its bits.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits;
        if self.signed { value << spare >> spare } else { ((value as u128) << spare >> spare) as i128 }
    }
}

impl Default for Types {
    fn default() -> Types {
        let mut types = Types {
            types: IndexVec::new(),
            extents: IndexVec::new(),
            ids: FxHashMap::default(),
            records: IndexVec::new(),
            enums: IndexVec::new(),
            typedefs: IndexVec::new(),
        };
        for kind in BASIC_KINDS {
            types.plain(kind.clone());
        }
        types
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id]
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        self.extents.push(self.measure(&ty.kind));
        let id = self.types.push(ty.clone());
        self.ids.insert(ty, id);
        id
    }

    fn measure(&self, kind: &TypeKind) -> Extent {
        let (inner, params) = match kind {
            TypeKind::Pointer(inner) | TypeKind::Array(inner, _) => (Some(inner), &[][..]),
            TypeKind::Function(signature) => (Some(&signature.result), &signature.params[..]),
            _ => (None, &[][..]),
        };
        params.iter().chain(inner).fold(Extent { depth: 0, parts: 1 }, |all, &part| Extent {
            depth: all.depth.max(self.extents[part].depth + 1),
            parts: all.parts.saturating_add(self.extents[part].parts),
        })
    }

    pub fn extent(&self, id: TypeId) -> Extent {
        self.extents[id]
    }

    /// The type of this kind without qualifiers or typedef.
    pub fn plain(&mut self, kind: TypeKind) -> TypeId {
        self.intern(Type {
            kind,
            qualifiers: Qualifiers::empty(),
            typedef: None,
            align: None,
            written_length: None,
        })
    }

    pub fn pointer_to(&mut self, target: TypeId) -> TypeId {
        self.plain(TypeKind::Pointer(target))
    }

    pub fn count(&self) -> usize {
        self.types.len()
    }

    pub fn kind(&self, id: TypeId) -> &TypeKind {
        &self.types[id].kind
    }

    /// `nullptr_t` points to `void`.
    pub fn pointee(&self, id: TypeId) -> Option<TypeId> {
        match *self.kind(id) {
            TypeKind::Pointer(target) => Some(target),
            TypeKind::NullPointer => Some(TypeId::VOID),
            _ => None,
        }
    }

    /// The type inside any arrays.
    pub fn innermost(&self, id: TypeId) -> TypeId {
        std::iter::successors(Some(id), |&id| self.element(id)).last().unwrap_or(id)
    }

    pub fn holds_pointers(&self, id: TypeId) -> bool {
        let id = self.innermost(id);
        let in_record =
            |record: RecordId| self.records[record].fields.iter().any(|field| self.holds_pointers(field.ty));
        self.is_pointer(id) || id == TypeId::PARAMETER || self.record_id(id).is_some_and(in_record)
    }

    /// The alignment that the type's scalars need, whatever its attributes ask.
    pub fn natural_align(&self, id: TypeId) -> u32 {
        let id = self.innermost(id);
        match self.record_id(id) {
            Some(record) => {
                let record = &self.records[record];
                let fields = record.fields.iter().filter(|field| field.bits.is_none());
                fields.map(|field| self.natural_align(field.ty)).fold(1, u32::max).min(record.align)
            }
            None if matches!(self.kind(id), TypeKind::Complex(_)) => self.size_of(id).unwrap_or(2) as u32 / 2,
            None => self.size_of(id).unwrap_or(1).clamp(1, 8) as u32,
        }
    }

    /// Whether some of the type's bytes belong to no member.
    pub fn has_padding(&self, id: TypeId) -> bool {
        let id = self.innermost(id);
        let Some(record) = self.record_id(id).map(|record| &self.records[record]) else {
            return matches!(self.kind(id), TypeKind::Float(FloatKind::LongDouble) | TypeKind::VaList);
        };
        let is_full = |field: &super::Field| field.bits.is_none() && !self.has_padding(field.ty);
        let used = || record.fields.iter().filter_map(|field| self.size_of(field.ty)).sum::<u64>();
        !record.is_union && (!record.fields.iter().all(is_full) || used() != record.size)
    }

    /// The element type of an array or vector.
    pub fn element(&self, id: TypeId) -> Option<TypeId> {
        match *self.kind(id) {
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => Some(element),
            _ => None,
        }
    }

    pub fn record_id(&self, id: TypeId) -> Option<RecordId> {
        match *self.kind(id) {
            TypeKind::Record(record) => Some(record),
            _ => None,
        }
    }

    pub fn signature(&self, id: TypeId) -> Option<&Signature> {
        match self.kind(id) {
            TypeKind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// `Some` for every integer type, `_Bool` and enums included.
    pub fn int_range(&self, id: TypeId) -> Option<IntRange> {
        let (bits, signed) = match *self.kind(id) {
            TypeKind::Bool => (1, false),
            TypeKind::Int(kind) => (kind.bits(), kind.is_signed()),
            TypeKind::BitInt { bits, signed } => (bits.into(), signed),
            TypeKind::Enum(id) => return self.int_range(self.enums[id].underlying.type_id()),
            _ => return None,
        };
        Some(IntRange { bits, signed })
    }

    pub fn is_void(&self, id: TypeId) -> bool {
        matches!(self.kind(id), TypeKind::Void)
    }

    pub fn is_pointer(&self, id: TypeId) -> bool {
        self.pointee(id).is_some()
    }

    pub fn is_array(&self, id: TypeId) -> bool {
        matches!(self.kind(id), TypeKind::Array(..))
    }

    /// `None` when incomplete or variable. As in GNU C, `void` and functions have size 1.
    pub fn size_of(&self, id: TypeId) -> Option<u64> {
        Some(match *self.kind(id) {
            TypeKind::Void | TypeKind::Bool | TypeKind::Function(_) => 1,
            TypeKind::Int(_) | TypeKind::BitInt { .. } | TypeKind::Enum(_) => {
                self.int_range(id)?.bits.div_ceil(8).next_power_of_two().into()
            }
            TypeKind::Float(kind) => 4 << kind as u32,
            TypeKind::Complex(kind) => 8 << kind as u32,
            TypeKind::Pointer(_) | TypeKind::NullPointer => 8,
            TypeKind::Array(element, ArrayLength::Fixed(length)) => {
                self.size_of(element)?.checked_mul(length)?
            }
            TypeKind::Array(..) | TypeKind::Parameter => return None,
            TypeKind::Vector(element, length) => self.size_of(element)? * u64::from(length),
            TypeKind::Record(record) => {
                let record = &self.records[record];
                record.complete.then_some(record.size)?
            }
            TypeKind::VaList => 24,
        })
    }

    pub fn align_of(&self, id: TypeId) -> u32 {
        let atomic = self[id].qualifiers.contains(Qualifiers::ATOMIC);
        match atomic.then(|| self.size_of(id)).flatten() {
            // The machine can only operate atomically on what is aligned to its size.
            Some(size @ (2 | 4 | 8 | 16)) => self.plain_align_of(id).max(size as u32),
            _ => self.plain_align_of(id),
        }
    }

    /// As without `_Atomic`, which gcc ignores in an array's elements.
    fn plain_align_of(&self, id: TypeId) -> u32 {
        if let Some(align) = self[id].align {
            return align;
        }
        match *self.kind(id) {
            TypeKind::Array(element, _) => self.plain_align_of(element),
            TypeKind::Record(record) => self.records[record].align.max(1),
            TypeKind::Complex(kind) => 4 << kind as u32,
            TypeKind::VaList => 8,
            TypeKind::BitInt { bits: 65.., .. } => 8,
            _ => self.size_of(id).map_or(1, |size| size as u32),
        }
    }
}
