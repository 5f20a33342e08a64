//! Types made from other types: by qualifying, by adjusting, and by forgetting variable lengths.

use super::*;

impl Types {
    /// Keeps the qualifiers, and keeps the typedef if nothing changes.
    pub fn with_kind(&mut self, id: TypeId, kind: TypeKind) -> TypeId {
        if *self.kind(id) == kind {
            return id;
        }
        let Type { qualifiers, align, .. } = self[id];
        self.intern(Type { kind, qualifiers, typedef: None, written_length: None, align })
    }

    pub fn array_of(&mut self, element: TypeId, length: u64) -> TypeId {
        self.plain(TypeKind::Array(element, ArrayLength::Fixed(length)))
    }

    /// An array's qualifiers go to its elements (C11 6.7.3p9), and a function has none.
    pub fn qualified(&mut self, id: TypeId, added: Qualifiers) -> TypeId {
        if self[id].qualifiers.contains(added) {
            return id;
        }
        let mut ty = self[id].clone();
        match &mut ty.kind {
            TypeKind::Function(_) => return id,
            TypeKind::Array(element, _) => *element = self.qualified(*element, added),
            _ => ty.qualifiers |= added,
        }
        self.intern(ty)
    }

    pub fn unqualified(&mut self, id: TypeId) -> TypeId {
        if self.qualifiers(id).is_empty() {
            return id;
        }
        let mut ty = self[id].clone();
        match &mut ty.kind {
            TypeKind::Array(element, _) => *element = self.unqualified(*element),
            _ => ty.qualifiers = Qualifiers::empty(),
        }
        self.intern(ty)
    }

    /// Those of an array are its elements'.
    pub fn qualifiers(&self, mut id: TypeId) -> Qualifiers {
        while let TypeKind::Array(element, _) = *self.kind(id) {
            id = element;
        }
        self[id].qualifiers
    }

    /// Whether each access to such an object has to stay as it is written. `_Atomic` counts.
    pub fn is_volatile(&self, id: TypeId) -> bool {
        self.qualifiers(id).intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
    }

    /// The pointer that an array or function stands for as a parameter; any other type itself.
    pub fn decayed(&mut self, id: TypeId) -> TypeId {
        match *self.kind(id) {
            TypeKind::Array(element, _) => self.pointer_to(element),
            TypeKind::Function(_) => self.pointer_to(id),
            _ => id,
        }
    }

    /// Whether the size is known only at run time.
    pub fn is_variable_length(&self, mut id: TypeId) -> bool {
        while let TypeKind::Array(element, length) = *self.kind(id) {
            if let ArrayLength::Variable(_) = length {
                return true;
            }
            id = element;
        }
        false
    }

    /// Whether it holds or points to an array of variable length (C11 6.7.6p3).
    pub fn is_variably_modified(&self, mut id: TypeId) -> bool {
        loop {
            match *self.kind(id) {
                TypeKind::Array(_, ArrayLength::Variable(_)) => return true,
                TypeKind::Array(inner, _) | TypeKind::Pointer(inner) => id = inner,
                _ => return false,
            }
        }
    }

    /// Replaces every variable length.
    pub fn with_variable_lengths(&mut self, id: TypeId, new: ArrayLength) -> TypeId {
        if !self.is_variably_modified(id) {
            return id;
        }
        let kind = match *self.kind(id) {
            TypeKind::Pointer(target) => TypeKind::Pointer(self.with_variable_lengths(target, new)),
            TypeKind::Array(element, old) => {
                let variable = matches!(old, ArrayLength::Variable(_));
                let element = self.with_variable_lengths(element, new);
                TypeKind::Array(element, if variable { new } else { old })
            }
            _ => return id,
        };
        self.with_kind(id, kind)
    }

    /// Whether an object can have this type.
    pub fn is_complete(&self, id: TypeId) -> bool {
        match *self.kind(id) {
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Array(_, ArrayLength::Unknown) => false,
            TypeKind::Record(record) => self.records[record].complete,
            _ => true,
        }
    }
}
