//! The program between C and Go: a typed tree that keeps the author's loops, names, comments and macros.
//!
//! The parser makes every conversion and pointer operation a node of its own, and reduces the rarer
//! extensions to these nodes. `analysis::cfg` spells out the loads, the stores and their order.

mod bare;
pub mod constant;
mod edit;
mod expr;
mod holder;
mod mapping;
mod program;
mod shapes;
mod stmt;
mod structure;
pub mod text;
mod unit;
pub mod verify;
mod visit;
mod walk;

pub use crate::ctypes::{ConstantId, LocalId};
pub use edit::visit_lists;
pub use expr::*;
pub use holder::Holder;
pub use mapping::*;
pub use program::{Program, Wishes};
pub use shapes::{called, uncast};
pub use stmt::*;
pub use structure::Structure;
pub use unit::*;
pub use visit::walk_stmts;
pub use walk::Node;
