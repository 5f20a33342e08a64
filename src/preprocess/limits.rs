//! Limits far above real use, past which a unit is refused before it exhausts time or memory.

use crate::source::{Diagnostic, Loc};

/// As in gcc.
pub const INCLUDE_DEPTH: usize = 200;
/// Files entered and directives run in one unit.
pub const DIRECTIVES: usize = 4_000_000;
/// Macro calls inside each other's arguments, and operators inside each other in `#if`.
pub const NESTING: usize = 2_000;
/// Tokens handled for one use of a macro. Each byte that `#` or `##` makes counts as one.
pub const EXPANSION_TOKENS: usize = 16_000_000;
/// Tokens, comments and uses of macros in one unit. Every 16 bytes that `#` or `##` makes count too.
pub const UNIT_TOKENS: usize = 20_000_000;
/// Each byte becomes two tokens.
pub const EMBED_BYTES: usize = 8 << 20;
pub const ERRORS: usize = 50;
pub const WARNINGS: usize = 1_000;

#[cold]
pub fn too_many_tokens(loc: Loc) -> Diagnostic {
    let message = format!("the unit has more than {UNIT_TOKENS} tokens");
    Diagnostic::error(loc, message).help("split it into smaller files")
}

#[cold]
pub fn too_many_directives(loc: Loc) -> Diagnostic {
    Diagnostic::error(loc, format!("the unit has more than {DIRECTIVES} directives"))
}
