//! The changes that bring a folder up to date, and their execution.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::destination::GO_MOD;
use super::folder::{Bases, Others, Outcome};
use super::manifest::{self, Manifest};
use super::{OutputFile, merge};
use crate::source::{Diagnostic, Loc};

pub(super) struct Change<'a> {
    pub path: String,
    pub old: Option<Vec<u8>>,
    pub new: Option<Cow<'a, str>>,
}

pub(super) struct Plan<'a> {
    pub changes: Vec<Change<'a>>,
    bases: Vec<Change<'a>>,
    pub before: Manifest,
    pub after: Manifest,
}

impl<'a> Plan<'a> {
    pub fn new(folder: &Path, files: &'a [OutputFile], others: Others) -> Result<Plan<'a>, Vec<Diagnostic>> {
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
                    changes.push(Change { path, old, new: new.map(Cow::Borrowed) });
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
        Ok(Plan { changes, bases: Vec::new(), before, after })
    }

    pub fn renew_bases(&mut self, folder: &Path, files: &'a [OutputFile]) -> Result<(), Vec<Diagnostic>> {
        let wanted = files.iter().map(|file| (&file.path[..], Some(&file.text[..])));
        let removed =
            self.changes.iter().filter(|change| change.new.is_none()).map(|change| (&change.path[..], None));
        for (path, new) in
            wanted.chain(removed).filter_map(|(path, new)| Some((merge::base_path(path)?, new)))
        {
            let old = read(&folder.join(&path))?;
            if old.as_deref().map(manifest::without_returns).as_deref() != new.map(str::as_bytes) {
                self.bases.push(Change { path, old, new: new.map(Cow::Borrowed) });
            }
        }
        Ok(())
    }

    /// Puts the edits of each file into its new text.
    pub fn merge(&mut self, folder: &Path) -> Result<Outcome, Vec<Diagnostic>> {
        let (mut outcome, before) = (Outcome::default(), &self.before);
        let as_text = |content: &[u8]| String::from_utf8(manifest::without_returns(content)).ok();
        for Change { path, old, new } in &mut self.changes {
            let edited = old
                .as_deref()
                .filter(|old| before.lists(path) && !before.recognises(path, old))
                .and_then(as_text);
            let (Some(edited), Some(new)) = (edited, new) else { continue };
            let kept = merge::base_path(path).map(|base| read(&folder.join(base))).transpose()?.flatten();
            let kept = kept.filter(|base| before.recognises(path, base)).and_then(|base| as_text(&base));
            let base = kept.as_deref().or(before.has_only(path, new.as_bytes()).then_some(new));
            *new = merge::merged(base, &edited, new).into();
            outcome.merged.push(path.clone());
            outcome.conflicts.extend(merge::first_conflict(new).map(|line| {
                let message = format!(
                    "{}:{line}: an edit conflicts with the new translation",
                    folder.join(&*path).display()
                );
                Diagnostic::error(Loc::NONE, message)
                    .help("settle each conflict between `<<<<<<<` and `>>>>>>>`")
            }));
        }
        self.changes.retain(|change| change.old.as_deref() != change.new.as_deref().map(str::as_bytes));
        Ok(outcome)
    }

    pub fn check_ownership(
        &self,
        folder: &Path,
        merged: &[String],
        bases: Bases,
    ) -> Result<(), Vec<Diagnostic>> {
        let mut conflicts = Vec::new();
        for Change { path, old, new } in &self.changes {
            if merged.contains(path) || old.as_ref().is_none_or(|old| self.before.recognises(path, old)) {
                continue;
            }
            let reason = if self.before.lists(path) {
                "was edited since cxgo-rs wrote it"
            } else {
                "was not written by cxgo-rs"
            };
            let action = if new.is_some() { "overwrite" } else { "remove" };
            let message = format!("{} {reason}", folder.join(path).display());
            let is_text = old.as_deref().is_some_and(|old| str::from_utf8(old).is_ok());
            let can_merge = bases == Bases::Keep && self.before.lists(path) && new.is_some() && is_text;
            let other_way = if can_merge { "pass --merge to keep the edits" } else { "move it away" };
            let way_out = format!("{other_way}, or pass --force to {action} it");
            conflicts.push(Diagnostic::error(Loc::NONE, message).help(way_out));
        }
        if conflicts.is_empty() { Ok(()) } else { Err(conflicts) }
    }

    pub fn apply(&self, folder: &Path, staging: &Path) -> io::Result<()> {
        if self.changes.is_empty() && self.bases.is_empty() && self.before == self.after {
            return Ok(());
        }
        let steps = [("files", &self.changes), ("bases", &self.bases)]
            .map(|(name, changes)| (staging.join(name), changes));
        steps.iter().try_for_each(|(tree, changes)| stage(tree, changes))?;
        let mut during = self.after.clone();
        self.changes.iter().for_each(|change| during.carry_over(&self.before, &change.path));
        let record = |manifest: &Manifest| {
            let staged = staging.join(manifest::FILE_NAME);
            fs::write(&staged, manifest.to_text())?;
            fs::rename(staged, folder.join(manifest::FILE_NAME))
        };
        record(&during)?;
        for (tree, changes) in &steps {
            for stale in changes.iter().filter(|change| change.new.is_none()) {
                remove_with_empty_parents(folder, Path::new(&stale.path))?;
            }
            move_into(tree, folder)?;
        }
        if during != self.after {
            record(&self.after)?;
        }
        Ok(())
    }
}

/// Writes the new texts below `tree`.
fn stage(tree: &Path, changes: &[Change]) -> io::Result<()> {
    fs::create_dir_all(tree)?;
    let mut last_parent = tree.to_owned();
    for (path, text) in
        changes.iter().filter_map(|change| Some((tree.join(&change.path), change.new.as_deref()?)))
    {
        if let Some(parent) = path.parent().filter(|&parent| parent != last_parent) {
            fs::create_dir_all(parent)?;
            last_parent = parent.into();
        }
        fs::write(path, text)?;
    }
    Ok(())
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

pub(super) fn failure(action: &str, path: &Path, error: &io::Error) -> Vec<Diagnostic> {
    let message = format!("cannot {action} {}: {error}", path.display());
    vec![Diagnostic::error(Loc::NONE, message)]
}
