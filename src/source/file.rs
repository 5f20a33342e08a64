//! One file's bytes and lines. The table of lines is built when a position is first asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::Loc;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const UNREAD: u32 = u32::MAX;

index_vec::define_index_type! {
    /// Its number depends on thread timing, so output must never be ordered by it.
    pub struct FileId = u32;
}

/// A place as the user knows it, after `#line`. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub path: Arc<Path>,
    pub line: u32,
    /// In characters, with a tab as one.
    pub column: u32,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

pub struct SourceFile {
    pub id: FileId,
    /// The spelling by which the file was first reached, or its real place if threads read it.
    pub path: Arc<Path>,
    /// The same for every spelling. `None` for text that is not on disk.
    pub canonical_path: Option<PathBuf>,
    /// A bundled header, `predef` or the command line's macros.
    pub bundled: bool,
    pub start: Loc,
    pub bytes: Cow<'static, [u8]>,
    line_starts: OnceLock<Vec<u32>>,
    /// For each physical line that follows a `#line`, the path and number that it was given.
    renumberings: RwLock<BTreeMap<u32, (Arc<Path>, u32)>>,
    /// A `Loc`, or `UNREAD`.
    included_from: AtomicU32,
}

impl SourceFile {
    pub(super) fn new(
        id: FileId,
        start: Loc,
        path: &Path,
        canonical_path: Option<PathBuf>,
        bytes: Cow<'static, [u8]>,
    ) -> SourceFile {
        SourceFile {
            id,
            path: path.into(),
            bundled: canonical_path.is_none(),
            canonical_path,
            start,
            bytes,
            line_starts: OnceLock::new(),
            renumberings: RwLock::default(),
            included_from: AtomicU32::new(UNREAD),
        }
    }

    /// The position after the last byte, which still belongs to this file.
    pub fn end(&self) -> Loc {
        Loc(self.start.0 + self.bytes.len() as u32)
    }

    /// The offset of the text, past a byte order mark.
    pub fn text_offset(&self) -> usize {
        usize::from(self.bytes.starts_with(BYTE_ORDER_MARK)) * BYTE_ORDER_MARK.len()
    }

    pub(super) fn offset(&self, loc: Loc) -> usize {
        (loc.0.saturating_sub(self.start.0) as usize).min(self.bytes.len())
    }

    /// The line of `loc` in the file itself, whatever `#line` says.
    pub fn physical_line(&self, loc: Loc) -> u32 {
        let offset = self.offset(loc) as u32;
        self.line_starts()[1..].partition_point(|&start| start <= offset) as u32 + 1
    }

    /// The offsets of a physical line, without its ending.
    pub(super) fn line_range(&self, line: u32) -> Range<usize> {
        let start = self.line_starts()[line as usize - 1] as usize;
        let rest = &self.bytes[start..];
        start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    /// The path and line of `loc`, after `#line`.
    pub fn presumed_line(&self, loc: Loc) -> (Arc<Path>, u32) {
        let line = self.physical_line(loc);
        let renumberings = self.renumberings.read();
        let renumberings = renumberings.unwrap_or_else(PoisonError::into_inner);
        match renumberings.range(..=line).next_back() {
            Some((from, (path, number))) => (path.clone(), number.wrapping_add(line - from)),
            None => (self.path.clone(), line),
        }
    }

    pub(super) fn position(&self, loc: Loc) -> Position {
        let (path, line) = self.presumed_line(loc);
        let start = self.line_starts()[self.physical_line(loc) as usize - 1] as usize;
        let before = self.bytes.get(start..self.offset(loc)).unwrap_or_default();
        let column = String::from_utf8_lossy(before).chars().count() as u32 + 1;
        Position { path, line, column }
    }

    /// Records that `#line` gave a physical line this path and number.
    pub fn renumber(&self, physical_line: u32, path: Arc<Path>, number: u32) {
        let renumberings = self.renumberings.write();
        let mut renumberings = renumberings.unwrap_or_else(PoisonError::into_inner);
        renumberings.insert(physical_line, (path, number));
    }

    /// Records the `#include` that reads the file, or `Loc::NONE`. The first call wins, so that
    /// chains have no cycles.
    pub fn set_included_from(&self, loc: Loc) {
        _ = (self.included_from).compare_exchange(UNREAD, loc.0, Relaxed, Relaxed);
    }

    pub fn included_from(&self) -> Option<Loc> {
        let loc = Loc(self.included_from.load(Relaxed));
        (loc.0 != UNREAD && loc != Loc::NONE).then_some(loc)
    }

    pub(super) fn forget_includer(&self) {
        self.included_from.store(UNREAD, Relaxed);
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = &*self.bytes;
            let ends =
                memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
            let starts = std::iter::once(self.text_offset()).chain(ends.map(|end| end + 1));
            starts.map(|start| start as u32).collect()
        })
    }
}
