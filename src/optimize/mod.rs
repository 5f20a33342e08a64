//! Changes for speed.

mod facts;
mod inline;
mod loops;
pub mod package;
mod prune;
mod specialise;

pub use facts::Advice;
