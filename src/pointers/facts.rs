//! What the analysis can know of a pointer.

use crate::source::Loc;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u64 {
        /// Cannot be a checked Go pointer.
        const RAW = 1 << 0;
        /// Reaches memory or an integer, and so may outlive a move of the stack.
        const STORED = 1 << 1;
        const INDEXED = 1 << 2;
        /// Is better as a slice, but works as a plain address.
        const SPAN = 1 << 3;
        /// Starts a copy or fill of more than one element.
        const RANGE = 1 << 4;
        /// Is stepped back, ordered or subtracted.
        const NEEDS_BASE = 1 << 5;
        const FREED = 1 << 6;
        const NULL_TESTED = 1 << 7;
        /// Reaches Go code that tells null from an empty string.
        const NULL_SENSITIVE = 1 << 8;
        /// Its address is tested for equality, here or further on.
        const IDENTITY = 1 << 9;
        /// Has an index that may be negative.
        const BACKSTEP = 1 << 10;

        /// Is cast to a struct that overlaps it, or to a `void *` of several types.
        const VIEW_SOURCE = 1 << 11;
        /// Is cast to another type without pointers.
        const RECAST = 1 << 12;
        /// Is handed to an operation that needs the elements as they were allocated.
        const ORIGINAL = 1 << 13;
        /// May hold an integer that is no address.
        const WORD = 1 << 14;
        /// May come from a raw pointer, whose bounds nobody knows.
        const FROM_RAW = 1 << 15;
        /// May point past the start of its object.
        const OFFSET = 1 << 16;
        /// May be the result of arithmetic.
        const SUM = 1 << 17;
        /// May come from Go code.
        const FROM_GO = 1 << 18;
        /// Is given a null pointer constant.
        const NULLABLE = 1 << 19;
        /// May be the literal `""`.
        const EMPTY = 1 << 20;

        /// May point into an object of another struct type.
        const VIEWED = 1 << 21;
        /// May point to memory of another type without pointers.
        const REINTERPRETED = 1 << 22;
        /// May have been moved forward.
        const ADVANCED = 1 << 23;
        /// May point before the start of its object, as a vector that counts from 1 does.
        const BEFORE = 1 << 24;
        /// Cannot be a Go string.
        const BYTES = 1 << 25;

        /// Is tested for equality with another pointer.
        const COMPARED = 1 << 26;
        /// Points to one part of an object, whose neighbours a slice could not reach.
        const PART = 1 << 27;
        /// Points into one row of a larger array.
        const ROW = 1 << 28;
        /// Points to an array of variable size, which gcc puts in the same place each time.
        const VARIABLE_ARRAY = 1 << 29;
        /// The result of a cast that is only right for one object.
        const SOLITARY = 1 << 30;
        /// The result of an allocation.
        const ALLOCATED = 1 << 31;
        /// An allocation that is not visibly a number of its type.
        const INEXACT = 1 << 32;
        /// What `strtok` has left of a string.
        const SPLIT = 1 << 33;
        /// Points to memory of the runtime's, which only a raw pointer can free.
        const LENT = 1 << 34;
        /// A callback's parameter, which Go code fills with a plain address.
        const ONE_WORD = 1 << 35;
        /// Its memory is written through it, here or further on.
        const WRITTEN = 1 << 36;
        /// The result of `strdup`.
        const DUPLICATED = 1 << 37;
    }
}

impl Facts {
    /// Needs of a pointer, which all its sources must meet.
    pub const BACKWARD: Facts =
        Facts::from_bits_retain(Facts::WORD.bits() - 1).union(Facts::BYTES).union(Facts::WRITTEN);
    /// Properties of a value, which all its destinations inherit.
    pub const FORWARD: Facts = Facts::from_bits_retain(Facts::COMPARED.bits() - Facts::WORD.bits());
}

/// Why a pointer is not managed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    pub reason: Reason,
    pub loc: Loc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Requested,
    Cast,
    ToInteger,
    FromInteger,
    Overlaid,
    Bytewise,
    Library,
    Variadic,
    Unprototyped,
    Oversized,
    Untyped,
    LeavesMember,
    Allocator,
    Reused,
    Atomic,
    ThreadLocal,
    Exported,
}
