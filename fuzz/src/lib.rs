//! What the fuzz targets share: the input is the only file besides the bundled headers.

use cxgo_rs::project::{Dialect, Standard, UnitSpec};
use cxgo_rs::source::{Diagnostic, SavedFile, Sources, View};
use cxgo_rs::translate::FrontEnd;

const PATH: &str = "input.c";
/// A quarter of what the command has.
const STACK_SIZE: usize = 64 << 20;

/// Runs `stage` on the input, and renders its errors as the command does.
pub fn run(input: &[u8], stage: fn(&FrontEnd, &UnitSpec) -> Result<(), Vec<Diagnostic>>) {
    let file = SavedFile { spellings: vec![PATH.into()], canonical_path: PATH.into(), bytes: input.into() };
    let view = View { snapshot: Some([file].into()), ..View::default() };
    let sources = Sources::default().through(&view);
    let spec = UnitSpec { path: PATH.into(), view, dialect: dialect(input), ..UnitSpec::default() };
    // Handing each input to a thread, as the command does, would cost more than running it.
    if let Err(errors) = stacker::grow(STACK_SIZE, || stage(&FrontEnd::new(&sources), &spec)) {
        assert!(!errors.is_empty(), "a failure has no message");
        for error in &errors {
            sources.render(error, false);
        }
    }
}

/// The length chooses it, so that any C file is a seed as it is.
fn dialect(input: &[u8]) -> Dialect {
    let (standard, strict) = match input.len() % 8 {
        0 => (Some(Standard::C89), true),
        1 => (Some(Standard::C23), false),
        _ => (None, false),
    };
    Dialect { standard, strict }
}
