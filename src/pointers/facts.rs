//! What the analysis can know of a pointer, and where each fact flows.

use crate::source::Loc;

/// Where the solver copies a fact to, from a pointer that has it.
#[derive(Clone, Copy)]
enum Towards {
    /// The pointers that its value comes from.
    Sources,
    /// The pointers that its value goes to.
    Destinations,
    /// The pointer to the object that it points into.
    Container,
    /// The pointers into the object that it points to.
    Parts,
}

/// Declares `Facts` from a table of `NAME => [directions]`. The order of the rows means nothing.
macro_rules! facts {
    ($($(#[doc = $doc:literal])* $name:ident => [$($towards:ident),*],)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        bitflags::bitflags! {
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Facts: u128 {
                $($(#[doc = $doc])* const $name = 1 << Bit::$name as u32;)*
            }
        }

        const fn flowing(towards: Towards) -> Facts {
            let mut facts = Facts::empty();
            $($(if Towards::$towards as u8 == towards as u8 {
                facts = facts.union(Facts::$name);
            })*)*
            facts
        }
    };
}

facts! {
    // What a pointer needs.

    /// Cannot be a checked Go pointer.
    RAW => [Sources, Container],
    /// Reaches memory or an integer, and so may outlive a move of the stack.
    STORED => [Sources, Container],
    /// Is indexed or stepped.
    INDEXED => [Sources],
    /// Would be better as a slice, but also works as a plain address.
    SPAN => [Sources],
    /// Starts a copy or fill of more than one element.
    RANGE => [Sources],
    /// Is stepped back, ordered or subtracted.
    NEEDS_BASE => [Sources],
    /// Is passed to `free` or `realloc`.
    FREED => [Sources],
    /// Is compared with null.
    NULL_TESTED => [Sources],
    /// Reaches Go code that tells null from an empty string.
    NULL_SENSITIVE => [Sources],
    /// Its address is tested for equality, here or further on.
    IDENTITY => [Sources],
    /// Is compared with `<` or the like, here or further on.
    ORDERED => [Sources],
    /// Is ordered against another pointer where neither has moved, which only ranks their objects.
    RANKED => [Sources],
    /// The address of a part of what may lie before its array. The guard lies after everything.
    GUARDED_BELOW => [],
    /// Has an index that may be negative.
    BACKSTEP => [Sources],
    /// Has an index that is known to be negative at times, or is subtracted from.
    STEPS_BACK => [Sources],
    /// Is indexed or stepped where it may still point before its object.
    LEAPS => [Sources],
    /// Is cast to a struct that overlaps it, or to a `void *` of several types.
    VIEW_SOURCE => [Sources],
    /// Is cast to another type without pointers.
    RECAST => [Sources],
    /// Is passed to an operation that needs elements of the type that was allocated.
    ORIGINAL => [Sources],
    /// Its memory is written through it, here or further on.
    WRITTEN => [Sources, Container],
    /// Its address is converted to an integer.
    NUMBERED => [Sources],
    /// That of a part of its target is, where it may be null.
    PART_NUMBERED => [Sources, Container],
    /// Is stored as a word, whose bits may be read as a number.
    TO_WORD => [Sources],
    /// The lowest bits of its address are tested.
    ALIGNMENT_TESTED => [Sources, Container],
    /// The fourth bit of its address is tested, which `malloc` clears.
    BLOCK_ALIGNED => [Sources, Container],
    /// That bit is, or one above it.
    WIDELY_ALIGNED => [Sources, Container],
    /// Its distance from another address shows in a number.
    DISTANCE_SEEN => [Sources, Container],
    /// Its address, as a number, tells its object from others.
    REMEMBERED => [Sources, Container],
    /// Its address may be used to tell how deep the stack is.
    MEASURES_STACK => [Sources, Container],
    /// Goes on to code that takes its bits as they are.
    KEEPS_BITS => [Sources],
    /// Cannot be a Go string.
    BYTES => [Sources, Destinations],
    /// The C library reads it up to a NUL, here or further on.
    READ_AS_TEXT => [Sources],

    // What its value may be.

    /// May come from a word, and so be a small number.
    FROM_WORD => [Destinations],
    /// May be any number of 64 bits, which could pass for an address in Go's heap.
    NUMBER => [Destinations],
    /// May come from a cast of an integer that is too small for an address.
    SMALL_NUMBER => [Destinations],
    /// May point to a member or a row of an object.
    INTERIOR => [Destinations],
    /// May come from a raw pointer, whose bounds nobody knows.
    FROM_RAW => [Destinations],
    /// May point to a block that is `REMEMBERED`.
    FROM_REMEMBERED => [Destinations],
    /// May point past the start of its object.
    OFFSET => [Destinations],
    /// May be the result of arithmetic.
    SUM => [Destinations],
    /// May come from Go code.
    FROM_GO => [Destinations],
    /// May be null.
    NULLABLE => [Destinations],
    /// May be a small number, such as null plus an offset, which is never followed.
    NULL_SUM => [Destinations],
    /// May be the literal `""`, or a text that is made at run time and so may be empty.
    EMPTY => [Destinations],
    /// May point into an object of another struct type.
    VIEWED => [Destinations],
    /// May point to memory of another type without pointers.
    REINTERPRETED => [Destinations],
    /// May point before the start of its object, as a vector that counts from 1 does.
    BEFORE => [Destinations],
    /// May point to a local that is no array.
    TO_LOCAL_SCALAR => [Destinations],
    /// May point to a local array.
    TO_LOCAL_ARRAY => [Destinations],
    /// May point to an object that is no local.
    TO_OTHER_OBJECT => [Destinations],
    /// May come from an allocation that is not known to be small.
    LARGE => [Destinations],
    /// May have been read from memory, where a copy stays behind.
    LOADED => [Destinations],
    /// May be null plus an offset.
    PAST_NULL => [Destinations],
    /// May come from a `GUARDED` address.
    FROM_GUARDED => [Destinations],
    /// May point into Go's heap although it is raw, since a library's caller has lent that.
    FROM_CALLER => [Destinations, Parts],
    /// Is `FROM_CALLER` and may have left its object, where the collector must not see it.
    BORROWED => [Destinations, Parts],
    /// May point to a caller's memory that the library keeps after the call.
    KEPT_LOAN => [Destinations, Parts],

    // How one node is made or used.

    /// A parameter that the user wants as a slice, and whose function can make its own cursor of that.
    OWN_BASE => [],
    /// Has to be an integer in Go.
    WORD => [],
    /// The value of an expression, which no variable or memory holds.
    TEMPORARY => [],
    /// Gets an address of unknown bounds by no conversion that could make a slice of it.
    BOUNDLESS => [],
    /// Lies in a generic struct or function whose type parameter is the type that it points to.
    TO_ELEMENTS => [],
    /// Is seen as a number that never becomes a pointer again.
    OBSERVED => [],
    /// That number is an operand of arithmetic.
    COMPUTED => [],
    /// Is passed in an `any` to code that knows no cursors but those over bytes.
    BOXED => [],
    /// Is tested for equality with another pointer.
    COMPARED => [],
    /// Stands for a variable whose address is taken.
    VARIABLE => [],
    /// Points to one part of an object, whose neighbours a slice could not reach.
    PART => [],
    /// Points to the start of one row of a larger array.
    ROW => [],
    /// Points to the start of an array, or of rows, with other members before it.
    MEMBER_ARRAY => [],
    /// Points into a row or an array member, and may be used beyond it.
    RUNS_ON => [],
    /// Points to an array of variable size, which gcc puts in the same place each time.
    VARIABLE_ARRAY => [],
    /// Points to a variable that is declared with more alignment than Go gives it.
    OVERALIGNED => [],
    /// The result of a cast that is right for one object, but not for an array of them.
    SOLITARY => [],
    /// The result of an allocation.
    ALLOCATED => [],
    /// The result of `alloca`.
    ON_STACK => [],
    /// An allocation that may give null.
    FALLIBLE => [],
    /// An allocation whose size is not proved to be a multiple of its type's.
    INEXACT => [],
    /// The rest of a string, which `strtok` keeps between calls.
    SPLIT => [],
    /// Points into the runtime's memory. As a slice it would end with the first string there.
    LENT => [],
    /// Is volatile, or is filled by Go code with a plain address.
    ONE_WORD => [],
    /// The result of `strdup`.
    DUPLICATED => [],
    /// Is proved not to be null, whatever its source may be elsewhere.
    NON_NULL => [],
    /// Is proved to be followed, so it is an address whatever its source may be elsewhere.
    FOLLOWED => [],
    /// Is stepped where it is not proved not to be null.
    UNPROVED_SUM => [],
    /// The address of a part of an object that is not proved to exist.
    UNPROVED_PART => [],
    /// The address of a part of an object, where the pointer to the object may be null.
    NULL_PART => [],
    /// The address of a part of an object that may be null or not, but is not proved to exist.
    UNPROVED_OWNER => [],
    /// The same, where the pointer to the object may be a mere number.
    NUMBER_PART => [],
    /// The address of a part that may start where its object does, and so is null if the pointer to that is.
    UNPROVED_HEAD => [],
    /// The address of a row, or of a member of an element, that is not proved to exist.
    UNPROVED_ELEMENT => [],
    /// Points to the start of an array member that follows elements of its own type.
    FOLLOWS_ALIKE => [],
    /// The address of a part of an object that may be missing, which the program uses as a number.
    EXACT => [],
    /// A block of several structs that end in an array.
    SURPLUS => [],
    /// A member's address in a struct that may lie just before null, as `container_of(NULL)` does.
    MAY_REACH_NULL => [],
    /// The address of a part of a pointer's target, where that is not proved to exist.
    UNPROVED_TARGET => [],
    /// The address of a part of an element that may lie outside its array. All such addresses are the guard's.
    GUARDED => [],
    /// Points to an array member that follows a pointer, in a struct that the program measures.
    MEASURED_BACK => [],
    /// A sum that is not proved to stay before the end of its whole object.
    MAY_LEAVE => [],
}

impl Facts {
    /// Needs of a pointer, which all its sources must meet.
    pub const BACKWARD: Facts = flowing(Towards::Sources);
    /// Properties of a value, which all its destinations inherit.
    pub const FORWARD: Facts = flowing(Towards::Destinations);
    /// Needs of a pointer to a part, which the pointer to the whole must meet.
    pub const OUTWARD: Facts = flowing(Towards::Container);
    /// Properties of a pointer to a whole, which the pointers to its parts inherit.
    pub const INWARD: Facts = flowing(Towards::Parts);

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
    Sizeless,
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
