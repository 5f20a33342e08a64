//! Finds headers, and enters and leaves them.
//!
//! `"x"` is looked for beside the including file, then in the quote folders, and then like `<x>`:
//! in the include folders, and last among the bundled headers.

use std::path::PathBuf;
use std::{io, mem};

use super::directive::spell;
use super::directive_table::DirectiveKind;
use super::unit::{OpenFile, Unit};
use super::*;
use crate::source::Loc;

pub struct SearchPath<'p> {
    folders: Vec<&'p Path>,
    /// The index at which the search for `<x>` starts.
    first_angled: usize,
}

impl<'p> SearchPath<'p> {
    pub fn new(spec: &'p UnitSpec) -> SearchPath<'p> {
        let mut folders: Vec<&Path> = spec.quote_dirs.iter().map(PathBuf::as_path).collect();
        let first_angled = folders.len();
        for folder in &spec.include_dirs {
            // A repeated folder would make `#include_next` find the same header again.
            if !folders[first_angled..].contains(&folder.as_path()) {
                folders.push(folder);
            }
        }
        folders.push(Path::new(BUNDLED_ROOT));
        SearchPath { folders, first_angled }
    }
}

pub struct HeaderName {
    pub path: PathBuf,
    pub angled: bool,
    pub loc: Loc,
}

impl HeaderName {
    /// The name that `tokens`, already expanded, start with, and the tokens after it.
    pub fn parse(word: Token, tokens: &[Token]) -> Result<(HeaderName, &[Token]), Diagnostic> {
        let loc = tokens.first().unwrap_or(&word).loc;
        let length = match tokens.first() {
            Some(first) if first.kind == TokenKind::String => Some(0),
            _ => tokens.iter().position(|token| token.is(Punct::Greater)),
        };
        let (name, rest) = tokens.split_at(length.map_or(0, |last| last + 1));
        let (path, angled) = match spell(name).as_slice() {
            [b'"', text @ .., b'"'] if !text.is_empty() => (path_of(text), false),
            [b'<', text @ .., b'>'] if !text.is_empty() => (path_of(text.trim_ascii_end()), true),
            _ => return Err(Diagnostic::error(loc, "expected \"FILE\" or <FILE>")),
        };
        Ok((HeaderName { path, angled, loc }, rest))
    }

    pub fn missing(&self) -> Diagnostic {
        let message = format!("cannot find `{}`", self.path.display());
        let help = match self.angled {
            true => "name its folder with -I, or map it onto Go with a header in `include/`",
            false => "name its folder with -I; if the build generates it, do that first",
        };
        Diagnostic::error(self.loc, message).help(help)
    }
}

#[cfg(unix)]
fn path_of(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub struct Found<'p> {
    pub source: &'p SourceFile,
    path: PathBuf,
    next_folder: usize,
}

pub fn unreadable(loc: Loc, path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::error(loc, format!("cannot read `{}`: {error}", path.display()))
}

pub fn open_unit<'s>(sources: &'s Sources, path: &Path) -> Result<&'s SourceFile, Diagnostic> {
    let absent = || match path.is_dir() {
        true => io::Error::other("it is a folder"),
        false => io::Error::other("there is no such file"),
    };
    let opened = sources.open(path).and_then(|file| file.ok_or_else(absent));
    opened.map_err(|error| unreadable(Loc::NONE, path, error))
}

impl<'p> Unit<'p> {
    /// With `next`, the search goes on after the folder that the current file was found in.
    pub fn find(&self, name: &HeaderName, next: bool) -> Result<Option<Found<'p>>, Diagnostic> {
        let (beside, first) = if next && !self.includers.is_empty() {
            (None, self.file.next_folder)
        } else if name.angled {
            (None, self.search_path.first_angled)
        } else {
            (self.file.path.parent(), 0)
        };
        self.search(name, beside, first)
    }

    /// Looks in `beside`, and then in the search path from index `first` on.
    pub fn search(
        &self,
        name: &HeaderName,
        beside: Option<&Path>,
        first: usize,
    ) -> Result<Option<Found<'p>>, Diagnostic> {
        let folders = self.search_path.folders.iter().copied().zip(1..).skip(first);
        for (folder, next_folder) in beside.map(|folder| (folder, 0)).into_iter().chain(folders) {
            let path = folder.join(&name.path);
            let opened = self.shared.sources.open(&path);
            if let Some(source) = opened.map_err(|error| unreadable(name.loc, &path, error))? {
                return Ok(Some(Found { source, path, next_folder }));
            }
        }
        Ok(None)
    }

    pub fn include(&mut self, kind: DirectiveKind, word: Token, operands: &[Token]) {
        if let Err(error) = self.try_include(kind, word, operands) {
            // Without its header, the rest of the unit would give errors that mislead.
            self.stop(error);
        }
    }

    fn try_include(
        &mut self,
        kind: DirectiveKind,
        word: Token,
        operands: &[Token],
    ) -> Result<(), Diagnostic> {
        let (name, _) = HeaderName::parse(word, &self.expand_line(operands))?;
        let found = self.find(&name, kind == DirectiveKind::IncludeNext)?;
        let found = found.ok_or_else(|| name.missing())?;
        if kind == DirectiveKind::Import {
            self.once_only.insert(found.source.id);
        }
        let Some(file) = self.open(found) else {
            return Ok(());
        };
        if self.includers.len() + 1 == limits::INCLUDE_DEPTH {
            let message = format!("`#include` is nested {} deep", limits::INCLUDE_DEPTH);
            let help = "a header that includes itself needs an include guard";
            return Err(Diagnostic::error(name.loc, message).help(help));
        }
        self.note_entry(&file, name.loc);
        if !self.stopped {
            self.file.held_flags = self.expander.inherited;
            self.includers.push(mem::replace(&mut self.file, file));
        }
        Ok(())
    }

    /// `None` if `#pragma once` or its guard makes the file empty this time.
    pub fn open(&self, found: Found<'p>) -> Option<OpenFile<'p>> {
        let (id, lexed) = (found.source.id, self.shared.lexed(found.source, self.syntax));
        let guarded = lexed.guard.and_then(|name| self.macros.get(name)).is_some();
        if guarded || (self.once_only.contains(&id) && self.entered.contains(&id)) {
            return None;
        }
        Some(OpenFile {
            next_folder: found.next_folder,
            ..OpenFile::new(found.source, lexed, found.path.into())
        })
    }

    pub fn note_entry(&mut self, file: &OpenFile<'p>, included_from: Loc) {
        file.source.set_included_from(included_from);
        if self.entered.insert(file.source.id) {
            self.out.files.push(file.source.id);
        }
        if let Some(error) = &file.lexed.error {
            self.stop(error.clone());
        }
    }

    /// Returns to the including file, if there is one.
    pub fn leave_file(&mut self) -> bool {
        self.emit_comments();
        let Some(includer) = self.includers.pop() else {
            return false;
        };
        if self.file.source.bundled {
            // The layout of a bundled header must not show in the user's code.
            self.expander.inherited = includer.held_flags;
        }
        self.file = includer;
        true
    }
}
