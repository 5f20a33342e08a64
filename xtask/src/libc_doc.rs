//! `cargo xtask libc-doc`: writes the lists at the end of `docs/libc.md` from the bundled headers.

#[path = "../../tests/bundled/mod.rs"]
mod bundled;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cxgo_rs::source::{BUNDLED_ROOT, Sources};

const MARKER: &str = "<!-- `cargo xtask libc-doc` writes the rest. -->\n";

fn page() -> PathBuf {
    crate::repository().join("docs/libc.md")
}

pub fn run() -> Result<bool> {
    fs::write(page(), updated(&fs::read_to_string(page())?)?)?;
    Ok(true)
}

fn updated(text: &str) -> Result<String> {
    let (prose, _) =
        text.split_once(MARKER).with_context(|| format!("docs/libc.md lacks the line {MARKER}"))?;
    Ok(format!("{prose}{MARKER}{}", lists()?))
}

fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |name: &str| format!("`{name}`");
    let names: Vec<_> = names.into_iter().map(|name| quote(name.as_ref())).collect();
    names.join(" ")
}

fn lists() -> Result<String> {
    let sources = Sources::default();
    let mut unavailable = BTreeMap::<_, BTreeSet<_>>::new();
    let (mut rows, mut without_functions) = (String::new(), Vec::new());
    for header in bundled::public_headers(crate::repository()) {
        let text = fs::read_to_string(crate::repository().join("overrides/include").join(&header))?;
        let (mut names, mut packages) = (BTreeSet::new(), BTreeSet::new());
        for symbol in bundled::parse(&header, &sources).symbols {
            let (name, path) = (symbol.name.as_str(), sources.path(symbol.loc));
            let path = path.strip_prefix(BUNDLED_ROOT).unwrap_or(path);
            let is_shared_part = path.starts_with("cxgo") && text.contains(&format!("<{}>", path.display()));
            let declared_here = path == Path::new(&header) || is_shared_part;
            let Some(mapping) = symbol.mapping.filter(|_| declared_here) else {
                continue;
            };
            names.insert(name);
            let go_name = mapping.go_name.map_or("", |name| name.as_str());
            packages.extend(go_name.split('.').next().filter(|path| !path.is_empty()));
            if let Some(reason) = mapping.unavailable {
                unavailable.entry(reason.as_str()).or_default().insert(name);
            }
        }
        if names.is_empty() {
            without_functions.push(header);
        } else {
            rows += &format!("| `{header}` | {} | {} |\n", quoted(packages), quoted(names));
        }
    }
    let warnings: BTreeSet<_> = unavailable
        .into_iter()
        .map(|(reason, names)| format!("| {} | {reason} |\n", quoted(names)))
        .collect();
    Ok(format!(
        "\n## Functions that give a warning\n\n| Functions | Why |\n|---|---|\n{}\
         \n## Headers\n\n| Header | Go packages | Functions and variables, with `_GNU_SOURCE` |\n|---|---|---|\n{rows}\
         \nThese hold only types, macros or other headers: {}.\n",
        String::from_iter(warnings),
        quoted(without_functions),
    ))
}

#[test]
fn the_page_is_current() {
    let text = fs::read_to_string(page()).unwrap();
    assert!(updated(&text).unwrap() == text, "run `cargo xtask libc-doc`");
}
