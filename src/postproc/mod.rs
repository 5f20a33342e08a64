//! Turns the loose Go that lowering writes into Go that compiles and reads well.
//!
//! Each pass is one file, and `translate::passes` has their order.

pub mod allocations;
pub mod chains;
pub mod constructors;
pub mod copies;
pub mod exits;
pub mod facts;
pub mod gotos;
pub mod guards;
pub mod headers;
pub mod hoist;
pub mod idioms;
pub mod labels;
pub mod ladders;
pub mod lists;
pub mod long_strings;
pub mod loops;
mod numbering;
pub mod redundant;
pub mod results;
pub mod shadowing;
pub mod sink;
pub mod switches;
#[cfg(test)]
mod tests;
pub mod tidy;
pub mod unreachable;
pub mod unused;
pub mod vacant;
