//! A module uses only those above it in the table of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use walkdir::WalkDir;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn layers() -> Vec<String> {
    let manual = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| `src/(\w+)(?:\.rs)?` \|").unwrap();
    row.captures_iter(&manual).map(|row| row[1].to_owned()).collect()
}

/// Each file's module, path and code. Tests may use any module, so they are left out.
fn sources() -> Vec<(String, PathBuf, String)> {
    let (root, own_tests) =
        (repository().join("src"), Regex::new(r"(?s)#\[cfg\(test\)\]\nmod \w+ \{.*").unwrap());
    let files =
        WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let described = files.filter_map(|file| {
        let path = file.path().strip_prefix(&root).unwrap().to_owned();
        let parts = Vec::from_iter(path.with_extension("").iter().map(|part| part.display().to_string()));
        let is_layer = !matches!(&*parts[0], "lib" | "main") && !parts.iter().any(|part| part == "tests");
        let code = own_tests.replace(&fs::read_to_string(file.path()).unwrap(), "").into_owned();
        is_layer.then(|| (parts[0].clone(), path, code))
    });
    described.collect()
}

/// The first segments of the paths that start from the crate's root, which `depth` times `super::` does too.
fn modules_named(code: &str, depth: usize) -> Vec<String> {
    let path = Regex::new(&format!(r"\b(?:crate::|(?:super::){{{depth}}})(?:(\w+)|\{{([^;]*)\}};)")).unwrap();
    let (nested, first) = (Regex::new(r"::\{[^}]*\}").unwrap(), Regex::new(r"(?:^|,)\s*(\w+)").unwrap());
    let mut names = Vec::new();
    for found in path.captures_iter(code) {
        let list = nested.replace_all(found.get(1).or(found.get(2)).unwrap().as_str(), "");
        names.extend(first.captures_iter(&list).map(|name| name[1].to_owned()));
    }
    names
}

#[test]
fn paths_are_found_in_every_form() {
    let code = "use crate::{a, b::{c, d}, e::f};\nfn g() { crate::h::i(super::super::j::k, super::l) }";
    assert_eq!(modules_named(code, 2), ["a", "b", "e", "h", "j"]);
}

#[test]
fn modules_use_only_those_above_them() {
    let layers = layers();
    let rank = |module: &str| layers.iter().position(|layer| layer == module);
    let mut faults = Vec::new();
    for (module, path, code) in sources() {
        let own = rank(&module).unwrap_or_else(|| panic!("docs/architecture.md does not list `{module}`"));
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let below = modules_named(&code, depth).into_iter().filter(|used| rank(used) > Some(own));
        faults.extend(below.map(|used| format!("{} uses `{used}`", path.display())));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_front_end_knows_no_go_name() {
    let runtime = fs::read_dir(repository().join("runtime-go")).unwrap().map(Result::unwrap);
    let packages =
        runtime.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name().display().to_string());
    let go_name = Regex::new(&format!(r#""(?:{})\.[A-Z]\w*"#, Vec::from_iter(packages).join("|"))).unwrap();
    assert!(go_name.is_match(r#"name!("libc.Errno")"#));
    for (_, path, code) in sources().iter().filter(|(module, ..)| ["parse", "link"].contains(&&**module)) {
        assert_eq!(go_name.find(code).map(|found| found.as_str()), None, "in {}", path.display());
    }
}

/// A new representation changes these two files and adds its own. Their matches have no wildcard, so the
/// compiler finds each place that needs an answer.
#[test]
fn only_two_files_name_a_pointer_representation() {
    let variant = Regex::new(r"\bRepr::|\bRepr as\b").unwrap();
    let partial_match = Regex::new(r"(?:[=!]=|\blet|\bmatches!\(.*) Repr::|(?m)Repr::.*=>.*\n\s*_ ").unwrap();
    for sample in
        ["a == Repr::Raw", "matches!(a, Repr::Raw)", "if let Repr::Raw = a", "Repr::Raw => 1,\n  _ => 2"]
    {
        assert!(partial_match.is_match(sample), "{sample}");
    }
    let mut files = Vec::new();
    for (_, path, code) in sources().into_iter().filter(|(.., code)| variant.is_match(code)) {
        assert_eq!(partial_match.find(&code).map(|found| found.as_str()), None, "in {}", path.display());
        files.push(path);
    }
    files.sort();
    assert_eq!(files, ["gotypes/representations/mod.rs", "pointers/representation.rs"].map(Path::new));
}
