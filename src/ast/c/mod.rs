//! The typed C tree.
//!
//! The parser makes every conversion explicit and reduces the rarer extensions to these nodes.

mod edit;
mod expr;
mod mapping;
mod shapes;
mod stmt;
mod unit;
mod visit;
mod walk;

pub use edit::visit_lists;
pub use expr::*;
pub use mapping::*;
pub use stmt::*;
pub use unit::*;
pub use visit::walk_stmts;
pub use walk::Node;
