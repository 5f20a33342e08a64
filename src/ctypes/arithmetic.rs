//! The kinds of arithmetic type, their promotions and their common type (C11 6.3.1).

use super::*;

impl FloatKind {
    pub fn type_id(self) -> TypeId {
        TypeId::FLOAT + self as usize
    }
}

impl IntKind {
    /// The narrowest kind of at least this many bits.
    pub fn holding(bits: u32, signed: bool) -> IntKind {
        use IntKind::*;
        let (signed_kind, unsigned_kind) = match bits {
            0..=8 => (SChar, UChar),
            9..=16 => (Short, UShort),
            17..=32 => (Int, UInt),
            33..=64 => (Long, ULong),
            _ => (Int128, UInt128),
        };
        if signed { signed_kind } else { unsigned_kind }
    }

    pub fn to_unsigned(self) -> IntKind {
        match self {
            IntKind::LongLong | IntKind::ULongLong => IntKind::ULongLong,
            _ => IntKind::holding(self.bits(), false),
        }
    }
}

impl Types {
    pub fn is_integer(&self, id: TypeId) -> bool {
        use TypeKind::*;
        matches!(self.kind(id), Bool | Int(_) | BitInt { .. } | Enum(_))
    }

    /// A real floating type.
    pub fn is_float(&self, id: TypeId) -> bool {
        matches!(self.kind(id), TypeKind::Float(_))
    }

    pub fn is_real(&self, id: TypeId) -> bool {
        self.is_integer(id) || self.is_float(id)
    }

    pub fn is_arithmetic(&self, id: TypeId) -> bool {
        self.is_real(id) || matches!(self.kind(id), TypeKind::Complex(_))
    }

    pub fn is_scalar(&self, id: TypeId) -> bool {
        self.is_arithmetic(id) || self.is_pointer(id)
    }

    pub fn is_vector(&self, id: TypeId) -> bool {
        matches!(self.kind(id), TypeKind::Vector(..))
    }

    /// The integer promotion. A type that it leaves alone keeps its spelling.
    pub fn promoted(&self, id: TypeId) -> TypeId {
        match *self.kind(id) {
            TypeKind::Bool => TypeId::INT,
            TypeKind::Int(kind) if kind.bits() < 32 => TypeId::INT,
            TypeKind::Enum(id) => self.promoted(self.enums[id].underlying.type_id()),
            _ => id,
        }
    }

    /// The default argument promotion (C11 6.5.2.2).
    pub fn promoted_argument(&self, id: TypeId) -> TypeId {
        match self.kind(id) {
            TypeKind::Float(FloatKind::Float) => TypeId::DOUBLE,
            _ => self.promoted(id),
        }
    }

    /// The usual arithmetic conversions of two real types: one of the two where that is possible.
    pub fn common_real(&self, a: TypeId, b: TypeId) -> TypeId {
        let (a, b) = (self.promoted(a), self.promoted(b));
        if self.kind(a) == self.kind(b) {
            return if self[a].typedef.is_some() { a } else { b };
        }
        let (high, low) = if self.rank(a) >= self.rank(b) { (a, b) } else { (b, a) };
        let (Some(wide), Some(narrow)) = (self.int_range(high), self.int_range(low)) else {
            return high;
        };
        if !wide.signed || narrow.signed || wide.bits > narrow.bits {
            high
        } else if let TypeKind::Int(kind) = *self.kind(high) {
            let unsigned = kind.to_unsigned();
            if *self.kind(low) == TypeKind::Int(unsigned) { low } else { unsigned.type_id() }
        } else {
            low
        }
    }

    /// Orders promoted real types by width, and those of one width as C23 6.3.1.1 does.
    fn rank(&self, id: TypeId) -> (u32, u8) {
        match *self.kind(id) {
            TypeKind::Float(kind) => (u32::MAX, kind as u8),
            TypeKind::Int(IntKind::LongLong | IntKind::ULongLong) => (64, 2),
            TypeKind::Int(kind) => (kind.bits(), 1),
            TypeKind::BitInt { bits, .. } => (bits.into(), 0),
            _ => (0, 0),
        }
    }
}
