//! Brings an output folder up to date without losing anyone's work.
//!
//! Under a lock, a plan compares the wanted files with the disk. Changed files are first written
//! whole into a staging folder, and only then renamed into place. So a conflict, a full disk or a
//! kill leaves every file whole, and the manifest always covers what is there. The bases for merging move last, so
//! that a merge which was cut short can be made again.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use similar::TextDiff;

use super::OutputFile;
use super::manifest::{self, Manifest};
use super::plan::{Plan, failure};
use crate::source::Diagnostic;

// Go ignores names that start with a dot.
const STAGING: &str = ".cxgo-rs-staging";
const LOCK: &str = ".cxgo-rs-lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only files that are as we wrote them.
    Ours,
    /// Also those that were edited since, with their edits.
    Merged,
    Any,
}

/// What an update has left to the user.
#[derive(Default)]
pub struct Outcome {
    /// The files that hold edits.
    pub merged: Vec<String>,
    pub conflicts: Vec<Diagnostic>,
}

/// What becomes of the files that earlier runs wrote and this one does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Others {
    Remove,
    Keep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bases {
    Keep,
    /// Nobody edits the folder.
    Omit,
}

/// Makes `folder` hold `files`, and removes what earlier runs wrote besides them.
pub fn write(folder: &Path, files: &[OutputFile], overwrite: Overwrite) -> Result<(), Vec<Diagnostic>> {
    update(folder, files, None, overwrite, (Others::Remove, Bases::Omit)).map(drop)
}

/// Like `write`, for a folder that its user maintains. It also keeps the bases for a later merge, and the
/// translation's `share` of managed pointers for `recorded_share`.
pub fn maintain(
    folder: &Path,
    files: &[OutputFile],
    share: Option<String>,
    overwrite: Overwrite,
) -> Result<Outcome, Vec<Diagnostic>> {
    update(folder, files, share, overwrite, (Others::Remove, Bases::Keep))
}

pub fn recorded_share(folder: &Path) -> Option<String> {
    Manifest::parse(&fs::read_to_string(folder.join(manifest::FILE_NAME)).ok()?).share
}

/// Like `write`, but removes nothing.
pub fn add(folder: &Path, files: &[OutputFile], overwrite: Overwrite) -> Result<(), Vec<Diagnostic>> {
    update(folder, files, None, overwrite, (Others::Keep, Bases::Omit)).map(drop)
}

/// Counts `files` as ours in their present state, after a command of the config has changed them.
pub fn adopt(folder: &Path, files: &[OutputFile]) -> Result<(), Vec<Diagnostic>> {
    let as_it_is = |file: &OutputFile| {
        let text = fs::read_to_string(folder.join(&file.path)).ok()?;
        Some(OutputFile { path: file.path.clone(), text })
    };
    let files = Vec::from_iter(files.iter().filter_map(as_it_is));
    update(folder, &files, None, Overwrite::Any, (Others::Keep, Bases::Keep)).map(drop)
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
    (others, bases): (Others, Bases),
) -> Result<Outcome, Vec<Diagnostic>> {
    let cannot_write = |error| failure("write to", folder, &error);
    fs::create_dir_all(folder).map_err(cannot_write)?;
    let _lock = lock(folder).map_err(cannot_write)?;
    let mut plan = Plan::new(folder, files, others)?;
    plan.after.share = share.or_else(|| plan.before.share.clone().filter(|_| others == Others::Keep));
    if bases == Bases::Keep {
        plan.renew_bases(folder, files)?;
    }
    let outcome = if overwrite == Overwrite::Merged { plan.merge(folder)? } else { Outcome::default() };
    if overwrite != Overwrite::Any {
        plan.check_ownership(folder, &outcome.merged, bases)?;
    }
    let staging = folder.join(STAGING);
    // One that is here already was left by a killed run.
    let _ = fs::remove_dir_all(&staging);
    let result = plan.apply(folder, &staging);
    let _ = fs::remove_dir_all(&staging);
    result.map(|()| outcome).map_err(cannot_write)
}

/// What `write` would change, as a unified diff. Empty when the folder is up to date.
pub fn diff(folder: &Path, files: &[OutputFile]) -> Result<String, Vec<Diagnostic>> {
    let mut text = String::new();
    for change in Plan::new(folder, files, Others::Remove)?.changes {
        let path = folder.join(&change.path).display().to_string();
        let label = |exists: bool| if exists { &path } else { "/dev/null" };
        let old = String::from_utf8_lossy(change.old.as_deref().unwrap_or_default());
        text += &TextDiff::from_lines(&*old, change.new.as_deref().unwrap_or_default())
            .unified_diff()
            .header(label(change.old.is_some()), label(change.new.is_some()))
            .to_string();
    }
    Ok(text)
}

/// Waits for other runs to finish with the folder. The system releases the lock of a killed run.
fn lock(folder: &Path) -> io::Result<File> {
    let locked = |file: File| file.lock().map(|()| file);
    // Windows and NFS cannot lock a folder.
    File::open(folder).and_then(locked).or_else(|_| File::create(folder.join(LOCK)).and_then(locked))
}
