//! Brings an output folder up to date without losing anyone's work.
//!
//! Under a lock, a plan compares the wanted files with the disk. Changed files are first written
//! whole into a staging folder, and only then renamed into place. So a conflict, a full disk or a
//! kill leaves every file whole, and the manifest always covers what is there.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use similar::TextDiff;

use super::OutputFile;
use super::destination::GO_MOD;
use super::manifest::{self, Manifest};
use crate::source::{Diagnostic, Loc};

// Go ignores names that start with a dot.
const STAGING: &str = ".cxgo-rs-staging";
const LOCK: &str = ".cxgo-rs-lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only files that are as we wrote them.
    Ours,
    Any,
}

struct Change<'a> {
    path: String,
    old: Option<Vec<u8>>,
    new: Option<&'a str>,
}

struct Plan<'a> {
    changes: Vec<Change<'a>>,
    before: Manifest,
    after: Manifest,
}

/// What becomes of the files that earlier runs wrote and this one does not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Others {
    Remove,
    Keep,
}

/// Makes `folder` hold `files`, and removes what earlier runs wrote besides them.
pub fn write(folder: &Path, files: &[OutputFile], overwrite: Overwrite) -> Result<(), Vec<Diagnostic>> {
    update(folder, files, None, overwrite, Others::Remove)
}

/// Like `write`, and notes the translation's `share` of managed pointers for `recorded_share`.
pub fn write_with_share(
    folder: &Path,
    files: &[OutputFile],
    share: Option<String>,
    overwrite: Overwrite,
) -> Result<(), Vec<Diagnostic>> {
    update(folder, files, share, overwrite, Others::Remove)
}

pub fn recorded_share(folder: &Path) -> Option<String> {
    Manifest::parse(&fs::read_to_string(folder.join(manifest::FILE_NAME)).ok()?).share
}

/// Like `write`, but removes nothing.
pub fn add(folder: &Path, files: &[OutputFile], overwrite: Overwrite) -> Result<(), Vec<Diagnostic>> {
    update(folder, files, None, overwrite, Others::Keep)
}

/// Counts `files` as ours in their present state, after a command of the config has changed them.
pub fn adopt(folder: &Path, files: &[OutputFile]) -> Result<(), Vec<Diagnostic>> {
    let as_it_is = |file: &OutputFile| {
        let text = fs::read_to_string(folder.join(&file.path)).ok()?;
        Some(OutputFile { path: file.path.clone(), text })
    };
    add(folder, &Vec::from_iter(files.iter().filter_map(as_it_is)), Overwrite::Any)
}

/// The Go files at the top of `folder` that Go may build and that we did not write, in order.
pub fn foreign_go_files(folder: &Path) -> Vec<String> {
    let ours = Manifest::parse(&fs::read_to_string(folder.join(manifest::FILE_NAME)).unwrap_or_default());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.retain(|name| name.ends_with(".go") && !name.starts_with(['.', '_']) && !ours.lists(name));
    names.sort();
    names
}

fn update(
    folder: &Path,
    files: &[OutputFile],
    share: Option<String>,
    overwrite: Overwrite,
    others: Others,
) -> Result<(), Vec<Diagnostic>> {
    let cannot_write = |error| failure("write to", folder, &error);
    fs::create_dir_all(folder).map_err(cannot_write)?;
    let _lock = lock(folder).map_err(cannot_write)?;
    let mut plan = Plan::new(folder, files, others)?;
    plan.after.share = share.or_else(|| plan.before.share.clone().filter(|_| others == Others::Keep));
    if overwrite == Overwrite::Ours {
        plan.check_ownership(folder)?;
    }
    let staging = folder.join(STAGING);
    // One that is here already was left by a killed run.
    let _ = fs::remove_dir_all(&staging);
    let result = plan.apply(folder, &staging);
    let _ = fs::remove_dir_all(&staging);
    result.map_err(cannot_write)
}

/// What `write` would change, as a unified diff. Empty when the folder is up to date.
pub fn diff(folder: &Path, files: &[OutputFile]) -> Result<String, Vec<Diagnostic>> {
    let mut text = String::new();
    for change in Plan::new(folder, files, Others::Remove)?.changes {
        let path = folder.join(&change.path).display().to_string();
        let label = |exists: bool| if exists { &path } else { "/dev/null" };
        let old = String::from_utf8_lossy(change.old.as_deref().unwrap_or_default());
        text += &TextDiff::from_lines(&*old, change.new.unwrap_or_default())
            .unified_diff()
            .header(label(change.old.is_some()), label(change.new.is_some()))
            .to_string();
    }
    Ok(text)
}

impl<'a> Plan<'a> {
    fn new(folder: &Path, files: &'a [OutputFile], others: Others) -> Result<Plan<'a>, Vec<Diagnostic>> {
        let recorded = read(&folder.join(manifest::FILE_NAME))?.unwrap_or_default();
        let before = Manifest::parse(&String::from_utf8_lossy(&recorded));
        let mut after = Manifest::default();
        let mut changes = Vec::new();
        let mut compare = |path: &str, new: Option<&'a str>| {
            read(&folder.join(path)).map(|old| {
                let is_same = |(old, new): (&Vec<u8>, &str)| {
                    old == new.as_bytes()
                        || old.contains(&b'\r') && manifest::without_returns(old) == new.as_bytes()
                };
                if (old.is_some() || new.is_some()) && !old.as_ref().zip(new).is_some_and(is_same) {
                    let path = path.into();
                    changes.push(Change { path, old, new });
                }
            })
        };
        for file in files {
            after.add(&file.path, file.text.as_bytes());
            compare(&file.path, Some(&file.text))?;
        }
        // Later runs join the module that the first one started, so its go.mod is never stale.
        for earlier in before.paths() {
            match after.lists(earlier) {
                true => {}
                false if earlier == GO_MOD || others == Others::Keep => after.carry_over(&before, earlier),
                false => compare(earlier, None)?,
            }
        }
        Ok(Plan { changes, before, after })
    }

    fn check_ownership(&self, folder: &Path) -> Result<(), Vec<Diagnostic>> {
        let mut conflicts = Vec::new();
        for Change { path, old, new } in &self.changes {
            if old.as_ref().is_none_or(|old| self.before.recognises(path, old)) {
                continue;
            }
            let reason = if self.before.lists(path) {
                "was edited since cxgo-rs wrote it"
            } else {
                "was not written by cxgo-rs"
            };
            let action = if new.is_some() { "overwrite" } else { "remove" };
            let message = format!("{} {reason}", folder.join(path).display());
            let way_out = format!("move it away, or pass --force to {action} it");
            conflicts.push(Diagnostic::error(Loc::NONE, message).help(way_out));
        }
        if conflicts.is_empty() { Ok(()) } else { Err(conflicts) }
    }

    fn apply(&self, folder: &Path, staging: &Path) -> io::Result<()> {
        if self.changes.is_empty() && self.before == self.after {
            return Ok(());
        }
        let tree = staging.join("files");
        fs::create_dir_all(&tree)?;
        let mut during = self.after.clone();
        let mut last_parent = tree.clone();
        for change in &self.changes {
            during.carry_over(&self.before, &change.path);
            let Some(text) = change.new else { continue };
            let path = tree.join(&change.path);
            if let Some(parent) = path.parent().filter(|&parent| parent != last_parent) {
                fs::create_dir_all(parent)?;
                last_parent = parent.into();
            }
            fs::write(path, text)?;
        }
        let record = |manifest: &Manifest| {
            let staged = staging.join(manifest::FILE_NAME);
            fs::write(&staged, manifest.to_text())?;
            fs::rename(staged, folder.join(manifest::FILE_NAME))
        };
        record(&during)?;
        for stale in self.changes.iter().filter(|change| change.new.is_none()) {
            remove_with_empty_parents(folder, Path::new(&stale.path))?;
        }
        move_into(&tree, folder)?;
        if during != self.after {
            record(&self.after)?;
        }
        Ok(())
    }
}

/// Waits for other runs to finish with the folder. The system releases the lock of a killed run.
fn lock(folder: &Path) -> io::Result<File> {
    let locked = |file: File| file.lock().map(|()| file);
    // Windows and NFS cannot lock a folder.
    File::open(folder).and_then(locked).or_else(|_| File::create(folder.join(LOCK)).and_then(locked))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Vec<Diagnostic>> {
    match fs::read(path) {
        Ok(content) => Ok(Some(content)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(failure("read", path, &error)),
    }
}

/// Moves what `from` holds into `to`. A folder that is new moves in one step.
fn move_into(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()? {
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() && target.is_dir() {
            move_into(&entry.path(), &target)?;
        } else {
            fs::rename(entry.path(), target)?;
        }
    }
    Ok(())
}

fn remove_with_empty_parents(folder: &Path, file: &Path) -> io::Result<()> {
    fs::remove_file(folder.join(file))?;
    for parent in file.ancestors().skip(1) {
        if parent.as_os_str().is_empty() || fs::remove_dir(folder.join(parent)).is_err() {
            break;
        }
    }
    Ok(())
}

fn failure(action: &str, path: &Path, error: &io::Error) -> Vec<Diagnostic> {
    let message = format!("cannot {action} {}: {error}", path.display());
    vec![Diagnostic::error(Loc::NONE, message)]
}
