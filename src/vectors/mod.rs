//! Finds the growing arrays that can be one Go slice.
//!
//! ```text
//! if (v->count == v->room) {                                  v.Items = append(v.Items, x)
//!     v->room = v->room ? 2 * v->room : 8;
//!     v->items = realloc(v->items, v->room * sizeof x);
//! }
//! v->items[v->count++] = x;
//! ```
//!
//! The count becomes `len`, and all that only serves to find the capacity goes. The two behave the same if:
//!
//! - the buffer and its count are two members of one struct, two globals, or two locals that are declared together;
//! - the buffer is a slice that is only grown, freed, sorted and subscripted, and no address in it is taken;
//! - the count only goes up by a push, down from above 0, or to 0, which it does wherever the buffer is replaced;
//! - each subscript lies below the count, and no call for a pushed value can see the count;
//! - the capacity is made of constants and the count, nothing else reads it, and a push follows each growth;
//! - a growth that tests for failure never asks for 0 bytes;
//! - no such struct is copied, no code sees its bytes, and Go code can name none of the three.

mod objects;
mod sizes;
mod statements;
mod survey;
mod uses;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{ExprId, Holder, SymbolId};
use crate::pointers::Pointers;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vector {
    buffer: Holder,
    count: Holder,
}

/// What becomes of a statement, or of the subscript that pops.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Drop,
    /// With the buffer and the value.
    Push(ExprId, ExprId),
    /// These two have the count.
    Pop(ExprId),
    Empty(ExprId),
    /// With the buffer.
    Replace(ExprId),
}

#[derive(Default)]
pub struct Vectors {
    /// By the first expression of a statement.
    edits: FxHashMap<(SymbolId, ExprId), Edit>,
    /// The buffer of each count.
    buffers: FxHashMap<Holder, Holder>,
    /// The counts and capacities.
    removed: FxHashSet<Holder>,
}

/// Each takes a look at the functions that mention it.
const MOST_VECTORS: usize = 256;

impl Vectors {
    pub fn find(pointers: &Pointers) -> Vectors {
        let (mut vectors, candidates) = (Vectors::default(), statements::candidates(pointers));
        if candidates.is_empty() {
            return vectors;
        }
        let survey = survey::Survey::new(pointers);
        for vector in candidates.into_iter().take(MOST_VECTORS) {
            if let Some(found) = uses::check(pointers, &survey, vector)
                && !vectors.removed.contains(&vector.count)
                && found.capacities.is_disjoint(&vectors.removed)
            {
                vectors.edits.extend(found.edits);
                vectors.removed.extend(found.capacities.into_iter().chain([vector.count]));
                vectors.buffers.insert(vector.count, vector.buffer);
            }
        }
        vectors
    }

    pub fn edit(&self, symbol: SymbolId, expr: ExprId) -> Option<Edit> {
        self.edits.get(&(symbol, expr)).copied()
    }

    /// The buffer whose length the holder is.
    pub fn buffer_of(&self, count: Holder) -> Option<Holder> {
        self.buffers.get(&count).copied()
    }

    pub fn is_removed(&self, holder: Holder) -> bool {
        self.removed.contains(&holder)
    }

    /// Whether it is the buffer of a vector, which starts as nil whatever C allocates.
    pub fn is_buffer(&self, holder: Holder) -> bool {
        self.buffers.values().any(|&buffer| buffer == holder)
    }
}
