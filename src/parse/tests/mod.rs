//! Small programs, and the trees or errors that they must give.

mod contract;
mod declarations;
mod errors;
mod expressions;
mod notes;
mod outline;

use std::sync::OnceLock;

use crate::ir::{Symbol, Unit};
use crate::preprocess::Preprocessor;
use crate::project::{Dialect, UnitSpec};
use crate::source::Sources;

/// Errors are given as `line: message`.
fn parse_in(dialect: Dialect, text: &[u8]) -> Result<Unit, Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let spec = UnitSpec { path: folder.path().join("test.c"), dialect, ..UnitSpec::default() };
    std::fs::write(&spec.path, text).unwrap();
    let sources = Sources::default();
    let preprocessor = Preprocessor::new(&sources, super::EXTENSIONS);
    let library = OnceLock::new();
    let parse_library = || {
        let input = preprocessor.run_bundled("cxgo/all.h").unwrap();
        super::parse(&input, &sources, Dialect::default(), &|| None).unwrap()
    };
    let input = preprocessor.run(&spec).unwrap();
    let result = super::parse(&input, &sources, dialect, &|| Some(library.get_or_init(parse_library)));
    let located = |error: &crate::source::Diagnostic| {
        format!("{}: {}", sources.position(error.loc).line, error.message)
    };
    result.inspect(contract::check).map_err(|errors| errors.iter().map(located).collect())
}

#[track_caller]
fn unit(text: &str) -> Unit {
    parse_in(Dialect::default(), text.as_bytes()).unwrap()
}

fn symbol<'a>(unit: &'a Unit, name: &str) -> &'a Symbol {
    unit.symbols.iter().rfind(|symbol| symbol.name.as_str() == name).unwrap()
}

/// Compares the outline of what the program defines as `f`.
#[track_caller]
fn check(text: &str, expected: &str) {
    let unit = unit(text);
    assert_eq!(outline::definition(&unit, symbol(&unit, "f")), expected, "{text}");
}

/// Each condition must be a true constant expression after these declarations.
#[track_caller]
fn check_constants(declarations: &str, conditions: &[&str]) {
    let is = "#define IS(e, T) _Generic(e, T: 1, default: 0)\n#define AT __builtin_offsetof\n";
    let assertions: Vec<String> =
        conditions.iter().map(|test| format!("_Static_assert({test}, {test:?});\n")).collect();
    unit(&format!("{is}{declarations}\n{}", assertions.concat()));
}
