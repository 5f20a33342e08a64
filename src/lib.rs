//! Translates C into Go. `docs/architecture.md` follows a program through the modules.

pub mod ast;
pub mod config;
pub mod ctypes;
pub mod emit;
pub mod name;
pub mod output;
pub mod parse;
pub mod postproc;
pub mod preprocess;
pub mod project;
pub mod source;
pub mod stack;
