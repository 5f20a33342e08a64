//! Generates the runtime's package `std` from the bundled headers, and checks that it is current.
//! `UPDATE_GOLDENFILES=1 cargo test --test std_constants` rewrites it.

use std::collections::BTreeMap;
use std::f64::consts;
use std::fmt::Write;
use std::fs;

use cxgo_rs::ir::constant::{Constant, evaluate};
use cxgo_rs::preprocess::{Preprocessed, Preprocessor};
use cxgo_rs::project::{Dialect, UnitSpec};
use cxgo_rs::source::Sources;

const ROOT: &str = "overrides/include";
const PREFIX: &str = "SAMPLE_";
const OPENING: &str = "// Code generated from the bundled C headers. DO NOT EDIT.

// Package std holds the constants of the C library, with the values that they have on Linux.
package std

import \"math\"
";

fn preprocess(sources: &Sources, text: &str) -> Preprocessed {
    let folder = tempfile::tempdir().unwrap();
    let spec = UnitSpec { path: folder.path().join("constants.c"), ..UnitSpec::default() };
    fs::write(&spec.path, text).unwrap();
    Preprocessor::new(sources, cxgo_rs::parse::EXTENSIONS).run(&spec).unwrap()
}

fn include_everything() -> String {
    let mut text = String::from("#define _GNU_SOURCE\n");
    for entry in walkdir::WalkDir::new(ROOT).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let header = path.strip_prefix(ROOT).unwrap();
        if path.is_file() && !header.starts_with("cxgo") {
            writeln!(text, "#include <{}>", header.display()).unwrap();
        }
    }
    text
}

/// By header and name. Go exports only the names that start with a capital.
fn constants() -> BTreeMap<String, BTreeMap<String, Constant>> {
    let sources = Sources::default();
    let (mut text, mut headers) = (include_everything(), BTreeMap::new());
    for info in preprocess(&sources, &text).macros {
        if !info.function_like && info.name.bytes()[0].is_ascii_uppercase() {
            let path = sources.path(info.loc).to_string_lossy().replace('\\', "/");
            let header = path.split_once('/').map(|(_, header)| header.to_owned());
            headers.insert(info.name.to_string(), header.unwrap_or(path));
        }
    }
    for name in headers.keys() {
        writeln!(text, "#define {PREFIX}{name} {name}").unwrap();
    }
    let input = preprocess(&sources, &text);
    let unit = cxgo_rs::parse::parse(&input, &sources, Dialect::default(), &|| None).unwrap();
    let mut found: BTreeMap<String, BTreeMap<String, Constant>> = BTreeMap::new();
    for constant in &unit.constants {
        if let Some(name) = constant.name.as_str().strip_prefix(PREFIX)
            && let Some(value) = evaluate(&unit.types, &constant.body, constant.body.value.unwrap())
        {
            let of_header = found.entry(headers[name].clone()).or_default();
            of_header.insert(name.to_owned(), value);
        }
    }
    found
}

/// The name in Go's `math` of the limit of a type, or of a mathematical constant.
fn name_in_math(header: &str, name: &str, value: Constant) -> Option<String> {
    let reals = [
        ("E", consts::E),
        ("Pi", consts::PI),
        ("Sqrt2", consts::SQRT_2),
        ("Ln2", consts::LN_2),
        ("Ln10", consts::LN_10),
        ("Log2E", consts::LOG2_E),
        ("Log10E", consts::LOG10_E),
        ("MaxFloat32", f32::MAX.into()),
        ("MaxFloat64", f64::MAX),
    ];
    let mut known: Vec<_> = reals.map(|(name, x)| (name.to_owned(), Constant::Float(x))).into();
    let of_type = ["CHAR_", "SHRT_", "INT", "LONG_", "SIZE_", "PTRDIFF_"];
    if ["limits.h", "stdint.h"].contains(&header) && of_type.iter().any(|word| name.contains(word)) {
        for bits in [8, 16, 32, 64] {
            let half = 1i128 << (bits - 1);
            let limits = [("MinInt", -half), ("MaxInt", half - 1), ("MaxUint", 2 * half - 1)];
            known.extend(limits.map(|(name, n)| (format!("{name}{bits}"), Constant::Int(n))));
        }
    }
    Some(known.into_iter().find(|(_, known)| *known == value)?.0)
}

#[test]
fn package_std_is_current() {
    let mut text = OPENING.to_owned();
    for (header, constants) in constants() {
        let mut lines = String::new();
        for (name, value) in constants {
            let number = match value {
                Constant::Int(value) => value.to_string(),
                Constant::Float(value) if value.is_finite() => format!("{value:?}"),
                _ => continue,
            };
            match name_in_math(&header, &name, value) {
                Some(in_math) => writeln!(lines, "{name} = math.{in_math} // {number}"),
                None => writeln!(lines, "{name} = {number}"),
            }
            .unwrap();
        }
        if !lines.is_empty() {
            write!(text, "\n// From <{header}>.\nconst (\n{lines})\n").unwrap();
        }
    }
    let mut mint = goldenfile::Mint::new("runtime-go/std");
    let path = mint.new_goldenpath("std.go").unwrap();
    fs::write(&path, text).unwrap();
    let gofmt = std::process::Command::new("gofmt").arg("-w").arg(path).status();
    assert!(gofmt.unwrap().success());
}
