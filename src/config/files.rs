//! Expands the `files` list into units.
//!
//! Entries apply in order, and a glob passes over the files that an earlier entry named, so
//! exceptions go first. A header is translated with the C files that include it, and so is a unit
//! only in a list that has no C file.

use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::schema::{Document, FileEntry, Text};
use super::{join, or_current};
use crate::output;
use crate::project::UnitSpec;
use crate::source::Diagnostic;

/// `common` holds the settings that all units share.
pub(super) fn units(
    document: &Document,
    entries: &[FileEntry],
    root: &Path,
    common: &UnitSpec,
) -> Result<Vec<UnitSpec>, Diagnostic> {
    let mut files = select(document, entries, root)?;
    let is_header = |path: &Path| path.extension().is_some_and(|extension| extension == "h");
    if !files.iter().all(|(path, _)| is_header(path)) {
        files.retain(|(path, _)| !is_header(path));
    }
    let mut chosen_names = FxHashSet::default();
    let mut units = Vec::new();
    for (path, entry) in files {
        let mut unit = UnitSpec {
            path,
            ..common.clone()
        };
        if !unit.path.is_file() {
            let message = format!("there is no file {}", unit.path.display());
            return Err(document.error(&entry.name, message));
        }
        if !entry.predef.as_str().is_empty() {
            unit.predef = entry.predef.as_str().into();
        }
        if !entry.go.as_str().is_empty() {
            unit.go_file = chosen_name(document, &entry.go)?;
            if !chosen_names.insert(unit.go_file.to_lowercase()) {
                let message = format!("two C files would become {}", unit.go_file);
                return Err(document.error(&entry.go, message));
            }
        }
        units.push(unit);
    }
    let unnamed: Vec<_> = units
        .iter_mut()
        .filter(|unit| unit.go_file.is_empty())
        .collect();
    let flattened: Vec<_> = unnamed
        .iter()
        .map(|unit| flatten(&unit.path, root))
        .collect();
    let taken: Vec<_> = chosen_names.iter().map(String::as_str).collect();
    for (unit, name) in unnamed
        .into_iter()
        .zip(output::go_file_names(&flattened, &taken))
    {
        unit.go_file = name;
    }
    Ok(units)
}

fn select<'e>(
    document: &Document,
    entries: &'e [FileEntry],
    root: &Path,
) -> Result<Vec<(PathBuf, &'e FileEntry)>, Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut files = Vec::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.content.as_str().is_empty())
    {
        let name = entry.name.as_str();
        let enabled = entry.disabled != Some(true);
        // As in cxgo, a disabled pattern hides nothing.
        if enabled && name.contains('*') {
            let matches = expand(root, name).map_err(|error| document.error(&entry.name, error))?;
            let fresh = matches.into_iter().filter(|path| seen.insert(path.clone()));
            files.extend(fresh.map(|path| (path, entry)));
            continue;
        }
        let path = join(root, name);
        if !seen.insert(path.clone()) && enabled {
            let error = document.error(
                &entry.name,
                format!("an earlier entry covers `{name}` already"),
            );
            return Err(error.help("put a file's own entry before the patterns that match it"));
        }
        if enabled {
            files.push((path, entry));
        }
    }
    Ok(files)
}

/// The files that match, in the order of their names.
fn expand(root: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    let wildcard = pattern.find(['*', '?', '[', '{']).unwrap_or_default();
    let (fixed, pattern) =
        pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    let matcher = glob.map_err(|error| error.to_string())?.compile_matcher();
    let base = join(root, fixed);
    let folder = or_current(&base);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let depth = if pattern.contains("**") {
        usize::MAX
    } else {
        pattern.split('/').count()
    };
    let mut matches = Vec::new();
    for found in WalkDir::new(folder).max_depth(depth) {
        let found = found.map_err(|error| error.to_string())?;
        if let Ok(relative) = found.path().strip_prefix(folder)
            && matcher.is_match(relative)
            && found.path().is_file()
        {
            matches.push(base.join(relative));
        }
    }
    matches.sort();
    Ok(matches)
}

/// cxgo's naming: `a/b.c` under the root is `a_b.c`.
fn flatten(path: &Path, root: &Path) -> String {
    let relative = path.strip_prefix(root).unwrap_or(path);
    let name = relative.to_string_lossy().replace(['/', '\\'], "_");
    name.trim_start_matches(".._").into()
}

fn chosen_name(document: &Document, go: &Text) -> Result<String, Diagnostic> {
    let name = go.as_str().trim_start_matches("./");
    let stem = name.strip_suffix(".go").unwrap_or(name);
    if stem.contains(|c: char| matches!(c, '/' | '\\') || c.is_control()) {
        let error = document.error(go, "`go` must be a file name with no folder");
        return Err(error.help("all the files form one package, at the top of `out`"));
    }
    if !stem.starts_with(char::is_alphanumeric) || stem.ends_with("_test") {
        let error = document.error(go, format!("Go would leave {stem}.go out of the build"));
        return Err(error.help("start the name with a letter, and do not end it with `_test`"));
    }
    Ok(format!("{stem}.go"))
}
