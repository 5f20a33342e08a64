//! The C preprocessor.
//!
//! A header is lexed once for all units (`lexer`), and its directives are indexed (`directive_table`), so
//! that a skipped group costs nothing and a `#define` is parsed once. Each `unit` then walks those
//! tokens, runs the directives and expands the macros.

mod builtin;
mod condition;
mod definition;
mod directive;
mod directive_table;
mod embed;
mod evaluate;
mod expand;
mod include;
mod lexer;
mod limits;
pub mod literal;
mod macro_table;
mod name_cache;
mod pragma;
mod prelude;
mod print;
mod sample;
mod scan;
mod splice;
mod substitute;
#[cfg(test)]
mod tests;
mod token;
mod unit;

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub use print::print;
pub use token::*;

use crate::name::Name;
use crate::project::UnitSpec;
use crate::source::{BUNDLED_ROOT, Diagnostic, FileId, SourceFile, Sources};
use lexer::LexedFile;
use scan::Syntax;
use unit::Unit;

/// What the parser knows, for `__has_builtin` and `__has_attribute`.
#[derive(Clone, Copy)]
pub struct Extensions {
    pub has_builtin: fn(Name) -> bool,
    pub has_attribute: fn(Name) -> bool,
}

/// One serves all the units of a run, from any thread.
pub struct Preprocessor<'s> {
    sources: &'s Sources,
    extensions: Extensions,
    headers: boxcar::Vec<OnceLock<LexedFile>>,
    header_slots: Mutex<FxHashMap<(FileId, Syntax), usize>>,
}

impl<'s> Preprocessor<'s> {
    pub fn new(sources: &'s Sources, extensions: Extensions) -> Preprocessor<'s> {
        Preprocessor { sources, extensions, headers: boxcar::Vec::new(), header_slots: Mutex::default() }
    }

    /// On failure the errors come first, in the order met, and then the warnings.
    pub fn run(&self, spec: &UnitSpec) -> Result<Preprocessed, Vec<Diagnostic>> {
        let source = include::open_unit(self.sources, &spec.path).map_err(|error| vec![error])?;
        // No other unit is likely to need these tokens, so they are not kept.
        let lexed = lexer::lex(source, Syntax::of(spec.dialect));
        Unit::new(self, spec).run(source, &lexed)
    }

    /// Preprocesses a bundled header, such as `stdio.h`, as a unit with no flags.
    pub fn run_bundled(&self, header: &str) -> Result<Preprocessed, Vec<Diagnostic>> {
        self.run(&UnitSpec { path: Path::new(BUNDLED_ROOT).join(header), ..UnitSpec::default() })
    }

    fn lexed(&self, source: &SourceFile, syntax: Syntax) -> &LexedFile {
        let slots = self.header_slots.lock();
        let slot = *slots
            .unwrap_or_else(PoisonError::into_inner)
            .entry((source.id, syntax))
            .or_insert_with(|| self.headers.push(OnceLock::new()));
        self.headers[slot].get_or_init(|| lexer::lex(source, syntax))
    }
}
