//! When two types are compatible, and the composite of two that are (C11 6.2.7).

use super::*;
use crate::stack::deeper;

impl Types {
    pub fn compatible(&self, a: TypeId, b: TypeId) -> bool {
        a == b || (self[a].qualifiers == self[b].qualifiers && self.compatible_unqualified(a, b))
    }

    /// Ignores the outermost qualifiers.
    pub fn compatible_unqualified(&self, a: TypeId, b: TypeId) -> bool {
        use TypeKind::*;
        deeper(|| match (self.kind(a), self.kind(b)) {
            (&Pointer(a), &Pointer(b)) => self.compatible(a, b),
            (&Array(_, ArrayLength::Fixed(m)), &Array(_, ArrayLength::Fixed(n))) if m != n => false,
            (&Array(a, _), &Array(b, _)) => self.compatible(a, b),
            (&Vector(a, m), &Vector(b, n)) => m == n && self.compatible_unqualified(a, b),
            (Function(a), Function(b)) => self.compatible_signatures(a, b),
            (&Enum(id), &Int(kind)) | (&Int(kind), &Enum(id)) => self.enums[id].underlying == kind,
            (a, b) => a == b,
        })
    }

    /// C11 6.7.6.3p15.
    fn compatible_signatures(&self, a: &Signature, b: &Signature) -> bool {
        if !self.compatible_unqualified(a.result, b.result) {
            return false;
        }
        let says_nothing = |s: &Signature| !s.prototyped && s.params.is_empty();
        if says_nothing(a) || says_nothing(b) {
            let survives_promotion = |&ty| self.compatible_unqualified(ty, self.promoted_argument(ty));
            return !a.variadic && !b.variadic && a.params.iter().chain(&b.params).all(survives_promotion);
        }
        a.variadic == b.variadic
            && a.params.len() == b.params.len()
            && a.params.iter().zip(&b.params).all(|(&a, &b)| self.compatible_unqualified(a, b))
    }

    /// Of two compatible types. Keeps the spelling of `a` where `b` adds nothing.
    pub fn composite(&mut self, a: TypeId, b: TypeId) -> TypeId {
        use TypeKind::*;
        if a == b {
            return a;
        }
        let kind = deeper(|| match (self.kind(a).clone(), self.kind(b).clone()) {
            (Pointer(a), Pointer(b)) => Pointer(self.composite(a, b)),
            (Array(a, m), Array(b, n)) => {
                let length = match (m, n) {
                    (ArrayLength::Unknown, _) | (_, ArrayLength::Fixed(_)) => n,
                    _ => m,
                };
                Array(self.composite(a, b), length)
            }
            (Function(a), Function(b)) => Function(self.composite_signature(a, b)),
            (kind, _) => kind,
        });
        self.with_kind(a, kind)
    }

    fn composite_signature(&mut self, mut a: Signature, b: Signature) -> Signature {
        a.result = self.composite(a.result, b.result);
        if a.prototyped && b.prototyped {
            for (own, &other) in a.params.iter_mut().zip(&b.params) {
                *own = self.composite(*own, other);
            }
        } else if !a.prototyped && (b.prototyped || a.params.is_empty()) {
            return Signature { result: a.result, ..b };
        }
        a
    }
}
