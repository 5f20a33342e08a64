//! The C preprocessor.

pub mod literal;
mod token;

pub use token::*;
