//! The typed C tree.
//!
//! The parser makes every conversion explicit and reduces the rarer extensions to these nodes.

mod bare;
pub mod constant;
mod edit;
mod expr;
mod holder;
mod mapping;
mod program;
mod shapes;
mod stmt;
mod unit;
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
pub use unit::*;
pub use visit::walk_stmts;
pub use walk::Node;
