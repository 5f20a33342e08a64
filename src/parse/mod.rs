//! Parses C by recursive descent and checks its types in the same pass.
//!
//! One `Parser` holds all state, and each file adds the methods for one part of the language.
//! Every expression gets its type and its implicit conversions as it is built. Extensions that the
//! tree has no node for are reduced on the spot, with temporaries where a value is needed twice.
//! After an error, parsing resumes at the next statement or declaration.

mod attributes;
mod builtins;
mod cleanup;
mod cursor;
mod decl;
mod errors;
mod expr;
mod frame;
mod keywords;
mod library;
mod nesting;
mod notes;
mod pragma;
mod scope;
mod stmt;
#[cfg(test)]
mod tests;
mod unused;

use crate::ctypes::Types;
use crate::ir::Unit;
use crate::preprocess::{Extensions, Preprocessed};
use crate::project::Dialect;
use crate::source::{Diagnostic, Sources};

pub const EXTENSIONS: Extensions =
    Extensions { has_builtin: builtins::has_builtin, has_attribute: attributes::has_attribute };

type Library<'a> = &'a dyn Fn() -> Option<&'a Unit>;

/// `library` gives the unit that declares the whole C library. It is called only for a function
/// that is used without a declaration.
pub fn parse<'l>(
    input: &Preprocessed,
    sources: &Sources,
    dialect: Dialect,
    library: &dyn Fn() -> Option<&'l Unit>,
) -> Result<Unit, Vec<Diagnostic>> {
    run(input, sources, dialect, library, None, &|_| false)
}

/// As `parse`, but leaves out the bundled and the repeated prototypes that the unit never names.
pub fn parse_needed<'l>(
    input: &Preprocessed,
    sources: &Sources,
    dialect: Dialect,
    library: &dyn Fn() -> Option<&'l Unit>,
    is_repeated: IsRepeated,
) -> Result<Unit, Vec<Diagnostic>> {
    run(input, sources, dialect, library, Some(unused::Mentions::count(input)), is_repeated)
}

fn run<'l>(
    input: &Preprocessed,
    sources: &Sources,
    dialect: Dialect,
    library: &dyn Fn() -> Option<&'l Unit>,
    mentions: Option<unused::Mentions>,
    is_repeated: IsRepeated,
) -> Result<Unit, Vec<Diagnostic>> {
    // Shortens the library's lifetime to the parser's.
    let library = || library().map(|unit| -> &Unit { unit });
    let mut parser = Parser {
        input,
        sources,
        dialect,
        cursor: cursor::Cursor::new(&input.tokens),
        nesting: Default::default(),
        errors: Vec::new(),
        types: Types::default(),
        unit: Unit::default(),
        scopes: Default::default(),
        frame: Default::default(),
        notes: Default::default(),
        pragmas: Default::default(),
        tagged: Default::default(),
        linking: Default::default(),
        constants: expr::NamedConstants::new(input),
        repeated_nodes: 0,
        imports: library::Imports::new(&library),
        mentions,
        is_repeated,
    };
    parser.translation_unit();
    if parser.errors.is_empty() {
        Ok(Unit { types: parser.types, ..parser.unit })
    } else {
        Err(parser.errors)
    }
}

pub use unused::IsRepeated;

/// Says that an error is in `Parser::errors`.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Parsed<T> = Result<T, Reported>;

struct Parser<'a> {
    input: &'a Preprocessed,
    sources: &'a Sources,
    dialect: Dialect,
    cursor: cursor::Cursor<'a>,
    nesting: nesting::Nesting,
    errors: Vec<Diagnostic>,
    types: Types,
    /// Gets `types` at the end.
    unit: Unit,
    scopes: scope::Scopes,
    frame: frame::Frame,
    notes: notes::NoteReader,
    pragmas: pragma::Pragmas,
    tagged: decl::TaggedTypes,
    linking: decl::Linking,
    constants: expr::NamedConstants,
    /// By range designators.
    repeated_nodes: u64,
    imports: library::Imports<'a>,
    /// Without them, every declaration is parsed.
    mentions: Option<unused::Mentions>,
    is_repeated: IsRepeated<'a>,
}

impl Parser<'_> {
    /// translation-unit: external-declaration*
    fn translation_unit(&mut self) {
        self.predeclare_types();
        self.seek(0);
        while !self.at_end() {
            self.frame = Default::default();
            self.recovering(Self::external_declaration);
        }
        self.finish_symbols();
        self.finish_items();
    }
}
