//! Translates C into Go. `docs/architecture.md` follows a program through the modules.

pub mod analysis;
pub mod api;
pub mod ast;
pub mod cli;
pub mod config;
pub mod ctypes;
pub mod emit;
pub mod golden;
pub mod gosource;
pub mod gotypes;
pub mod hints;
pub mod link;
pub mod lower;
pub mod name;
pub mod output;
pub mod parse;
pub mod pointers;
pub mod postproc;
pub mod preprocess;
pub mod project;
pub mod refine;
pub mod rewrite;
pub mod source;
pub mod stack;
pub mod threads;
pub mod translate;
