//! What the analysis can know of a pointer.

use crate::source::Loc;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u128 {
        // Needs, which pass to the sources.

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
        /// Has an index that is known to be negative at times, or is subtracted from.
        const STEPS_BACK = 1 << 11;
        /// Is indexed or stepped where it may still point before its object.
        const LEAPS = 1 << 12;
        /// Is cast to a struct that overlaps it, or to a `void *` of several types.
        const VIEW_SOURCE = 1 << 13;
        /// Is cast to another type without pointers.
        const RECAST = 1 << 14;
        /// Is handed to an operation that needs the elements as they were allocated.
        const ORIGINAL = 1 << 15;
        /// Its memory is written through it, here or further on.
        const WRITTEN = 1 << 16;
        /// Its address is converted to an integer.
        const NUMBERED = 1 << 17;
        /// The lowest bits of its address are tested.
        const ALIGNMENT_TESTED = 1 << 18;
        /// Its address may be used to tell how deep the stack is.
        const MEASURES_STACK = 1 << 19;

        // Properties, which pass to the destinations.

        /// May hold an integer that is no address.
        const WORD = 1 << 20;
        /// May come from a raw pointer, whose bounds nobody knows.
        const FROM_RAW = 1 << 21;
        /// May point past the start of its object.
        const OFFSET = 1 << 22;
        /// May be the result of arithmetic.
        const SUM = 1 << 23;
        /// May come from Go code.
        const FROM_GO = 1 << 24;
        /// May be null.
        const NULLABLE = 1 << 25;
        /// May be a small number, such as null plus an offset, which is never followed.
        const NULL_SUM = 1 << 26;
        /// May be the literal `""`.
        const EMPTY = 1 << 27;
        /// May point into an object of another struct type.
        const VIEWED = 1 << 28;
        /// May point to memory of another type without pointers.
        const REINTERPRETED = 1 << 29;
        /// May point before the start of its object, as a vector that counts from 1 does.
        const BEFORE = 1 << 30;
        /// May point to a local that is no array, to a local array, or to any other object.
        const TO_LOCAL_SCALAR = 1 << 31;
        const TO_LOCAL_ARRAY = 1 << 32;
        const TO_OTHER_OBJECT = 1 << 33;
        /// May come from an allocation that is not known to be small.
        const LARGE = 1 << 34;
        /// May have been read from memory, where a copy stays behind.
        const LOADED = 1 << 35;

        // Facts of one node.

        /// Cannot be a Go string. This passes both ways.
        const BYTES = 1 << 36;
        /// Is tested for equality with another pointer.
        const COMPARED = 1 << 37;
        /// Stands for a variable whose address is taken.
        const VARIABLE = 1 << 38;
        /// Points to one part of an object, whose neighbours a slice could not reach.
        const PART = 1 << 39;
        /// Points to the start of one row of a larger array.
        const ROW = 1 << 40;
        /// Points to the start of an array, or of rows, with other members before it.
        const MEMBER_ARRAY = 1 << 41;
        /// Points into a row or an array member, and may be used beyond it.
        const RUNS_ON = 1 << 42;
        /// Points to an array of variable size, which gcc puts in the same place each time.
        const VARIABLE_ARRAY = 1 << 43;
        /// Points to a variable that is declared with more alignment than Go gives it.
        const OVERALIGNED = 1 << 44;
        /// The result of a cast that is only right for one object.
        const SOLITARY = 1 << 45;
        /// The result of an allocation.
        const ALLOCATED = 1 << 46;
        /// An allocation that may give null.
        const FALLIBLE = 1 << 47;
        /// An allocation that is not visibly a number of its type.
        const INEXACT = 1 << 48;
        /// What `strtok` has left of a string.
        const SPLIT = 1 << 49;
        /// Points to memory of the runtime's, of which a slice would hold only one string.
        const LENT = 1 << 50;
        /// Is volatile, or is filled by Go code with a plain address.
        const ONE_WORD = 1 << 51;
        /// The result of `strdup`.
        const DUPLICATED = 1 << 52;
        /// Is proved not to be null, whatever its source may be elsewhere.
        const NON_NULL = 1 << 53;
        /// Is stepped where it is not proved not to be null.
        const UNPROVED_SUM = 1 << 54;
        /// The address of a part of something that is not proved to exist.
        const UNPROVED_PART = 1 << 55;
        /// The same, where the pointer to the whole may be null.
        const NULL_PART = 1 << 56;
        /// The same, for a part that may start where the whole does, and so is null if that is.
        const UNPROVED_HEAD = 1 << 57;
        /// The address of a row, or of a member of an element, that is not proved to exist.
        const UNPROVED_ELEMENT = 1 << 58;
        /// Points to the start of an array member that follows elements of its own type.
        const FOLLOWS_ALIKE = 1 << 59;
        /// The address of a part of what may be missing, whose number the program looks at.
        const EXACT = 1 << 60;
        /// A block of several structs that end in an array.
        const SURPLUS = 1 << 61;
        /// A member's address in a struct that may lie just before null, as `container_of(NULL)` does.
        const MAY_REACH_NULL = 1 << 62;
        /// It may be null plus an offset. This passes to the destinations.
        const PAST_NULL = 1 << 63;
        /// The address of a part of a pointer's target, where that is not proved to exist.
        const UNPROVED_TARGET = 1 << 64;
        /// The address of a part of what may lie outside its array. The guard then stands for all of those.
        const GUARDED = 1 << 65;
        /// May come from such an address. This passes to the destinations.
        const FROM_GUARDED = 1 << 66;
        /// Points to an array member that follows a pointer, in a struct that the program measures.
        const MEASURED_BACK = 1 << 67;

        /// The C library reads it up to a NUL, here or further on.
        const READ_AS_TEXT = 1 << 123;
        /// A sum that is not proved to stay before the end of its whole object.
        const MAY_LEAVE = 1 << 124;

        // Loans, which pass to the destinations and to the addresses of parts.

        /// May point into Go's heap although it is raw, since a library's caller has lent that.
        const FROM_CALLER = 1 << 125;
        /// The same, and it may have left its object, where the collector must not see it.
        const BORROWED = 1 << 126;
        /// May be something of a caller's that the library keeps after the call.
        const KEPT_LOAN = 1 << 127;
    }
}

impl Facts {
    /// Needs of a pointer, which all its sources must meet.
    pub const BACKWARD: Facts = union_of(&[
        Facts::RAW,
        Facts::STORED,
        Facts::INDEXED,
        Facts::SPAN,
        Facts::RANGE,
        Facts::NEEDS_BASE,
        Facts::FREED,
        Facts::NULL_TESTED,
        Facts::NULL_SENSITIVE,
        Facts::IDENTITY,
        Facts::BACKSTEP,
        Facts::STEPS_BACK,
        Facts::LEAPS,
        Facts::VIEW_SOURCE,
        Facts::RECAST,
        Facts::ORIGINAL,
        Facts::WRITTEN,
        Facts::NUMBERED,
        Facts::READ_AS_TEXT,
        Facts::ALIGNMENT_TESTED,
        Facts::MEASURES_STACK,
        Facts::BYTES,
    ]);
    /// Properties of a value, which all its destinations inherit.
    pub const FORWARD: Facts = union_of(&[
        Facts::WORD,
        Facts::FROM_RAW,
        Facts::OFFSET,
        Facts::SUM,
        Facts::FROM_GO,
        Facts::NULLABLE,
        Facts::NULL_SUM,
        Facts::PAST_NULL,
        Facts::FROM_GUARDED,
        Facts::EMPTY,
        Facts::VIEWED,
        Facts::REINTERPRETED,
        Facts::BEFORE,
        Facts::TO_LOCAL_SCALAR,
        Facts::TO_LOCAL_ARRAY,
        Facts::TO_OTHER_OBJECT,
        Facts::LARGE,
        Facts::LOADED,
        Facts::BYTES,
        Facts::LOANS,
    ]);
    /// Needs of a pointer to a part, which the pointer to the whole must meet.
    pub const OUTWARD: Facts = union_of(&[
        Facts::RAW,
        Facts::STORED,
        Facts::WRITTEN,
        Facts::ALIGNMENT_TESTED,
        Facts::MEASURES_STACK,
    ]);
    pub const LOANS: Facts = union_of(&[Facts::FROM_CALLER, Facts::BORROWED, Facts::KEPT_LOAN]);
    pub const TO_LOCAL: Facts = Facts::TO_LOCAL_SCALAR.union(Facts::TO_LOCAL_ARRAY);
    pub const TO_OBJECT: Facts = Facts::TO_LOCAL.union(Facts::TO_OTHER_OBJECT);
}

pub const fn union_of(facts: &[Facts]) -> Facts {
    match facts {
        [] => Facts::empty(),
        [first, rest @ ..] => first.union(union_of(rest)),
    }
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
    Volatile,
    Printed,
    Distance,
    Aligned,
    Unchecked,
    HoldsLoan,
}
