//! C's types, their layout on the LP64 target, conversions and constant evaluation.

mod arithmetic;
mod compatible;
mod derive;
mod describe;
pub mod layout;
mod table;
mod types;

pub use table::{Extent, IntRange, Types};
pub use types::*;
