//! The C preprocessor.

mod token;

pub use token::*;
