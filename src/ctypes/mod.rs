//! C's types, their layout on the LP64 target, conversions and constant evaluation.

mod arithmetic;
pub mod constant;
mod describe;
mod table;
mod types;

pub use table::{IntRange, Types};
pub use types::*;
