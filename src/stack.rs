//! Recursion as deep as the input asks for.

/// Runs one step of a recursion, on a new piece of stack if this one is nearly used up.
#[inline]
pub fn deeper<R>(step: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 << 10, 4 << 20, step)
}
