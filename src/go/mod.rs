//! The Go tree.
//!
//! Lowering writes it with C's freedoms: jumps go anywhere, names may clash or be unused, and a
//! `switch` is a list of labels. `postproc` removes those freedoms, and `emit` prints the rest.

mod build;
mod decl;
mod expr;
pub mod identifiers;
mod quote;
pub mod runtime;
mod scope;
mod spelling;
mod stmt;
#[cfg(test)]
pub mod testing;
mod types;
mod typing;
mod visit;

pub use decl::*;
pub use expr::*;
pub use quote::*;
pub use scope::Scope;
pub use spelling::*;
pub use stmt::*;
pub use types::*;
pub use typing::*;
pub use visit::*;
