//! What a config does besides translating: `vcs`, `src_files` and its two commands.

use std::path::{self, Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use xxhash_rust::xxh3::xxh3_64;

use super::document::{Document, Text};
use super::or_current;
use super::schema::{Settings, SourceFile, items};
use crate::output::cache_folder;
use crate::source::{Diagnostic, Loc};

/// A command that the config names.
#[derive(Clone, Debug)]
pub struct Exec {
    words: Vec<String>,
    loc: Loc,
}

impl Exec {
    pub(super) fn new(document: &Document, words: &Option<Vec<Text>>) -> Option<Exec> {
        Some(Exec {
            loc: document.loc(items(words).first()?),
            words: items(words).iter().map(|word| word.as_str().into()).collect(),
        })
    }

    /// Runs it in `folder`, with no shell. What it prints goes to standard error.
    pub fn run(&self, folder: &Path) -> Result<(), Diagnostic> {
        let name = &self.words[0];
        let start = || {
            let folder = path::absolute(or_current(folder))?;
            // Unix looks for it from its own folder, and scripts take their `$0` apart.
            let program = if cfg!(windows) && name.contains('/') { folder.join(name) } else { name.into() };
            let mut command = Command::new(program);
            command.args(&self.words[1..]).current_dir(folder);
            command.stdin(Stdio::null()).stdout(io::stderr()).status()
        };
        let message = match start() {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => format!("`{name}` failed ({status})"),
            Err(error) => format!("cannot run `{name}`: {error}"),
        };
        Err(Diagnostic::error(self.loc, message))
    }
}

/// The folder of the clone. One for the same address and branch is reused as it is.
pub(super) fn clone(document: &Document, settings: &Settings, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let (url, branch) = (settings.vcs.as_str(), settings.branch.given());
    let failed =
        |reason: &str| document.error(&settings.vcs, format!("cannot clone {url}: {}", reason.trim()));
    let failed_io = |error: io::Error| failed(&error.to_string());
    let source = folder.join(url).canonicalize().unwrap_or_else(|_| url.into());
    let cache = cache_folder("vcs").map_err(failed_io)?;
    let hash = xxh3_64(format!("{}\n{branch:?}", source.display()).as_bytes());
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.replace(|c: char| !c.is_alphanumeric(), "-");
    let target = cache.join(format!("{name}-{hash:016x}"));
    if target.is_dir() {
        return Ok(target);
    }
    // A clone that fails or is killed must not be reused.
    let staging = tempfile::tempdir_in(&cache).map_err(failed_io)?;
    let staged = staging.path().join("clone");
    let mut git = Command::new("git");
    git.args(["clone", "--quiet", "--depth=1"]);
    git.args(branch.map(|branch| format!("--branch={branch}")));
    let output = git.arg("--").args([&source, &staged]).output();
    let output = output.map_err(|error| failed(&format!("cannot run `git`: {error}")))?;
    if !output.status.success() {
        return Err(failed(&String::from_utf8_lossy(&output.stderr)));
    }
    match fs::rename(staged, &target) {
        Err(error) if !target.is_dir() => Err(failed_io(error)),
        _ => Ok(target),
    }
}

pub(super) fn write_source(document: &Document, file: &SourceFile, root: &Path) -> Result<(), Diagnostic> {
    let path = root.join(inner_path(document, &file.name, "root")?);
    let mode = document.number(&file.perm)?.filter(|&mode| mode != 0).unwrap_or(0o644);
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if !fs::read(&path).is_ok_and(|old| old == file.content.as_str().as_bytes()) {
            fs::write(&path, file.content.as_str())?;
        }
        set_mode(&path, mode)
    };
    write().map_err(|error| document.error(&file.name, format!("cannot write {}: {error}", path.display())))
}

/// A path with `/` between its parts, which must stay inside the folder that `key` names.
pub(super) fn inner_path(document: &Document, name: &Text, key: &str) -> Result<String, Diagnostic> {
    let parts = Path::new(name.as_str()).components().filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| match part {
        Component::Normal(part) => part.to_str().filter(|part| !part.contains(char::is_control)),
        _ => None,
    });
    let parts = parts.collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty());
    let parts = parts.ok_or_else(|| document.error(name, format!("this must be a path inside `{key}`")))?;
    Ok(parts.join("/"))
}

#[cfg(unix)]
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
pub fn set_mode(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}
