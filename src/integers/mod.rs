//! Chooses the Go type of each integer so that few conversions are left.
//!
//! ```text
//! func at(s []byte, pos int, i int32) bool {      func at(s []byte, pos int, i int) bool {
//!     c := int32(s[pos+int(i)])                       c := s[pos+i]
//! ```
//!
//! The program keeps C's types, and the lowering asks here which Go type holds each value.
//!
//! | What | May have another type if |
//! |---|---|
//! | A variable, member, parameter or result | The type holds all its values. Nothing takes its address or names it from Go, it is not volatile, and no update of it wraps |
//! | A member, also | No code sees its struct's bytes. If it grows, the struct already lacks C's layout |
//! | An operation | It does not wrap, and the type holds its operands and its result |
//! | One whose result is cut to its low bits | The type has those bits, and they depend on no higher ones |
//! | A signed sum or product that is an index | The type is `int` |
//! | A conversion | It is left out if it changes no value, or none of the bits that are used |
//!
//! `meetings` lists the places where two values need one type, and `choice` finds the types that serve most of them.

mod choice;
mod enums;
mod meetings;

use index_vec::IndexVec;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::{EnumId, TypeId};
use crate::ir::{ExprId, Holder, SymbolId};
use crate::pointers::{Pointers, Ty};
use crate::project::IntWidth;
use crate::vectors::Vectors;

/// Go's `int`.
pub const INT: TypeId = TypeId::BIT_INT64;

#[derive(Default)]
pub struct Integers {
    holders: FxHashMap<Holder, TypeId>,
    bodies: IndexVec<SymbolId, BodyTypes>,
    untyped_enums: FxHashSet<EnumId>,
}

#[derive(Default)]
struct BodyTypes {
    operations: FxHashMap<ExprId, TypeId>,
    needless_conversions: FxHashSet<ExprId>,
    plain_shifts: FxHashSet<ExprId>,
}

impl Integers {
    pub fn choose(pointers: &Pointers, vectors: &Vectors, width: IntWidth) -> Integers {
        let program = pointers.program();
        let (ranges, untyped_enums) = rayon::join(|| pointers.proofs.ranges(), || enums::untyped(program));
        let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
        let found = ids.map(|id| meetings::find(pointers, &ranges, (&untyped_enums, vectors), id)).collect();
        Integers { untyped_enums, ..choice::choose(pointers, &ranges, found, width != IntWidth::Int64) }
    }

    /// The type of a holder that C declares as a `declared`.
    pub fn held(&self, holder: Holder, declared: Ty) -> Ty {
        self.holders.get(&holder).map_or(declared, |&ty| Ty::plain(ty))
    }

    /// The type to compute an operation in, if it is not C's.
    pub fn operation(&self, symbol: SymbolId, expr: ExprId) -> Option<TypeId> {
        self.bodies.get(symbol)?.operations.get(&expr).copied()
    }

    pub fn is_needless_conversion(&self, symbol: SymbolId, expr: ExprId) -> bool {
        self.bodies.get(symbol).is_some_and(|body| body.needless_conversions.contains(&expr))
    }

    /// Whether the count of a shift, or of an update by one, is proved to be less than the width.
    pub fn is_plain_shift(&self, symbol: SymbolId, expr: ExprId) -> bool {
        self.bodies.get(symbol).is_some_and(|body| body.plain_shifts.contains(&expr))
    }

    /// Whether the constants of an enum with a name are better off without its type.
    pub fn is_untyped(&self, id: EnumId) -> bool {
        self.untyped_enums.contains(&id)
    }
}
