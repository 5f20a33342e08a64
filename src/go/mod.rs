//! The Go tree.
//!
//! Lowering writes it with C's freedoms: jumps go anywhere, names may clash or be unused, and a
//! `switch` is a list of labels. `postproc` removes those freedoms, and `emit` prints the rest.
//! `api` builds legal Go directly.
//!
//! Locals have types, and `Expr::ty` derives an expression's from them. `Scope` hands out names.

mod build;
mod decl;
mod expr;
pub mod identifiers;
mod imports;
mod quote;
pub mod runtime;
mod scope;
mod spelling;
mod stmt;
#[cfg(test)]
pub mod testing;
mod types;
mod typing;
mod verify;
mod visit;

pub use decl::*;
pub use expr::*;
pub use imports::*;
pub use quote::*;
pub use scope::Scope;
pub use spelling::*;
pub use stmt::*;
pub use types::*;
pub use typing::*;
pub use verify::type_errors;
pub use visit::*;
