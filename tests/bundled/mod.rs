//! Reads the bundled headers, for the test of their mappings and for `cargo xtask libc-doc`.

use cxgo_rs::ir::Unit;
use cxgo_rs::preprocess::Preprocessor;
use cxgo_rs::project::{Dialect, UnitSpec};
use cxgo_rs::source::Sources;

use std::path::Path;

/// The headers under `repository` that programs include, in order.
pub fn public_headers(repository: &Path) -> Vec<String> {
    let root = repository.join("overrides/include");
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name();
    entries
        .into_iter()
        .map(|entry| entry.expect("the headers can be listed"))
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(&root).ok()?.to_str()?.to_owned()))
        .filter(|header| !header.starts_with("cxgo"))
        .collect()
}

/// Parses a unit that includes one header, with every extension on.
pub fn parse(header: &str, sources: &Sources) -> Unit {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let spec = UnitSpec { path: folder.path().join("unit.c"), ..UnitSpec::default() };
    let text = format!("#define _GNU_SOURCE 1\n#include <{header}>\n");
    std::fs::write(&spec.path, text).expect("the unit can be written");
    Preprocessor::new(sources, cxgo_rs::parse::EXTENSIONS)
        .run(&spec)
        .and_then(|input| cxgo_rs::parse::parse(&input, sources, Dialect::default(), &|| None))
        .unwrap_or_else(|errors| panic!("{header}: {}", sources.render(&errors[0], false)))
}
