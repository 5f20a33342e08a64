//! Expands the `files` list into units.
//!
//! Entries apply in order, and a glob passes over the files that an earlier entry named, so
//! exceptions go first. A header is translated with the C files that include it, and so is a unit
//! only in a list that has no C file.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::document::{Document, Text};
use super::schema::{FileEntry, Settings, items};
use super::{builtins, join, or_current, prepare};
use crate::output;
use crate::project::{GoFile, Project, UnitSpec};
use crate::source::Diagnostic;

/// `common` holds the settings that all units share.
pub(super) fn add_all(
    project: &mut Project,
    document: &Document,
    settings: &Settings,
    root: &Path,
    common: &UnitSpec,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let entries = items(&settings.files);
    for entry in entries.iter().filter(|entry| entry.disabled != Some(true)) {
        if let Some(text) = entry.content.given() {
            let name = prepare::inner_path(document, &entry.name, "out")?;
            project.own_files.push(GoFile { name, text: text.into() });
        }
    }
    let files = select(document, entries, root, warnings)?;
    let is_header = |path: &Path| path.extension().is_some_and(|extension| extension == "h");
    let only_headers = files.iter().all(|(path, _)| is_header(path));
    let mut taken = FxHashSet::from_iter(project.own_files.iter().map(|file| file.name.to_lowercase()));
    for (path, entry) in files {
        if !path.is_file() {
            return Err(document.error(&entry.name, format!("there is no file {}", path.display())));
        }
        document.add_hints(project, &entry.idents, &entry.skip, &entry.flatten, Some(&path))?;
        if is_header(&path) && !only_headers {
            // Its declarations may be in any file.
            project.replace.extend(document.replacements(&entry.replace)?);
            continue;
        }
        let unit = unit(document, entry, UnitSpec { path, ..common.clone() })?;
        if !unit.go_file.is_empty() && !taken.insert(unit.go_file.to_lowercase()) {
            return Err(document.error(&entry.go, format!("two C files would become {}", unit.go_file)));
        }
        project.units.push(unit);
    }
    let units = project.units.iter_mut();
    let unnamed: Vec<_> = units.filter(|unit| unit.go_file.is_empty()).collect();
    let prefix = settings.file_pref.as_str();
    let flattened: Vec<_> = unnamed.iter().map(|unit| flatten(&unit.path, root, prefix)).collect();
    let taken: Vec<_> = taken.iter().map(String::as_str).collect();
    for (unit, name) in unnamed.into_iter().zip(output::go_file_names(&flattened, &taken)) {
        unit.go_file = name;
    }
    Ok(())
}

fn unit(document: &Document, entry: &FileEntry, mut unit: UnitSpec) -> Result<UnitSpec, Diagnostic> {
    if let Some(predef) = entry.predef.given() {
        unit.predef = predef.into();
    }
    builtins::add_to(&mut unit);
    unit.flattens = entry.flatten_all;
    if entry.go.given().is_some() {
        unit.go_file = chosen_name(document, &entry.go)?;
    }
    unit.max_decl = NonZeroUsize::new(document.number(&entry.max_decl)?.unwrap_or(0) as usize);
    unit.replace = document.replacements(&entry.replace)?;
    Ok(unit)
}

fn select<'e>(
    document: &Document,
    entries: &'e [FileEntry],
    root: &Path,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<(PathBuf, &'e FileEntry)>, Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut files = Vec::new();
    for entry in entries.iter().filter(|entry| entry.content.as_str().is_empty()) {
        let name = entry.name.as_str();
        let enabled = entry.disabled != Some(true);
        // As in cxgo, a disabled pattern hides nothing.
        if enabled && name.contains('*') {
            let matches = expand(root, name).map_err(|error| document.error(&entry.name, error))?;
            if matches.is_empty() {
                warnings.push(Diagnostic::warning(document.loc(&entry.name), "this pattern matches no file"));
            }
            let fresh = matches.into_iter().filter(|path| seen.insert(path.clone()));
            files.extend(fresh.map(|path| (path, entry)));
            continue;
        }
        let path = join(root, name);
        if !seen.insert(path.clone()) && enabled {
            let error = document.error(&entry.name, format!("an earlier entry covers `{name}` already"));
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
    let (fixed, pattern) = pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    let matcher = glob.map_err(|error| error.to_string())?.compile_matcher();
    let base = join(root, fixed);
    let folder = or_current(&base);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let depth = if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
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

/// cxgo's naming: `a/b.c` under the root is `a_b.c`, with the prefix before `b`.
fn flatten(path: &Path, root: &Path, prefix: &str) -> String {
    let relative = path.strip_prefix(root).unwrap_or(path);
    let base = format!("{prefix}{}", relative.file_name().unwrap_or_default().display());
    let name = relative.with_file_name(base).to_string_lossy().replace(['/', '\\'], "_");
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
