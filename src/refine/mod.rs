//! Changes to the program that keep its behaviour and make its Go read or run better.
//!
//! Each is one file, and `translate::passes` has their order.

pub mod assumptions;
pub mod callbacks;
pub mod casts;
pub mod duplicates;
pub mod flags;
pub mod inlining;
pub mod macros;
pub mod members;
mod narrowing;
pub mod outputs;
pub mod prototypes;
pub mod relayout;
mod retype;
mod template;
pub mod truths;
pub mod untyped;
pub mod widths;
