//! All the files of one run. Each is read once and given the next free range of `Loc`s, so the
//! file of a `Loc` is found by binary search, with no lock.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{BUNDLED_ROOT, FileId, Loc, Position, SourceFile, bundled};

const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct Sources {
    /// In the order of their `Loc`s. The first is an empty file that holds `Loc::NONE`.
    files: boxcar::Vec<SourceFile>,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    /// `None` remembers that there is no such file.
    by_spelling: FxHashMap<OsString, Option<FileId>>,
    by_identity: FxHashMap<Identity, FileId>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Disk(PathBuf),
    Bundled(PathBuf),
    Text(&'static str, String),
}

impl Default for Sources {
    fn default() -> Sources {
        let (id, path) = (FileId::new(0), Path::new(""));
        let nowhere = SourceFile::new(id, Loc::NONE, path, None, Cow::default());
        Sources {
            files: boxcar::vec![nowhere],
            index: Mutex::default(),
        }
    }
}

impl Sources {
    /// The file at `path`, on disk or under `BUNDLED_ROOT`, or `None` if there is no such file.
    pub fn open(&self, path: &Path) -> io::Result<Option<&SourceFile>> {
        if let Some(known) = self.index().by_spelling.get(path.as_os_str()) {
            return Ok(known.map(|id| self.get(id)));
        }
        let file = match path.strip_prefix(BUNDLED_ROOT) {
            Ok(header) => self.open_bundled(&without_dots(header))?,
            Err(_) => match self.open_on_disk(path) {
                Err(error) if is_absence(&error) => None,
                opened => Some(opened?),
            },
        };
        let id = file.map(|file| file.id);
        self.index().by_spelling.insert(path.into(), id);
        Ok(file)
    }

    /// Text that the translator supplies. It counts as bundled, and equal texts are one file.
    pub fn add_text(&self, label: &'static str, text: &str) -> io::Result<&SourceFile> {
        let identity = Identity::Text(label, text.into());
        self.add(identity, Path::new(label), || Ok(Vec::from(text).into()))
    }

    pub fn get(&self, id: FileId) -> &SourceFile {
        &self.files[id.index()]
    }

    pub fn file(&self, loc: Loc) -> &SourceFile {
        let (mut low, mut high) = (0, self.files.count());
        while high - low > 1 {
            let middle = low.midpoint(high);
            match self.files.get(middle) {
                Some(file) if file.start <= loc => low = middle,
                _ => high = middle,
            }
        }
        &self.files[low]
    }

    pub fn file_id(&self, loc: Loc) -> FileId {
        self.file(loc).id
    }

    /// The bytes as they are in the file, line splices and carriage returns included.
    pub fn text(&self, loc: Loc, length: u32) -> &[u8] {
        let file = self.file(loc);
        let rest = &file.bytes[file.offset(loc)..];
        &rest[..rest.len().min(length as usize)]
    }

    pub fn position(&self, loc: Loc) -> Position {
        self.file(loc).position(loc)
    }

    /// The path of the file itself, whatever `#line` says.
    pub fn path(&self, loc: Loc) -> &Path {
        &self.file(loc).path
    }

    pub fn is_bundled(&self, loc: Loc) -> bool {
        self.file(loc).bundled
    }

    fn open_bundled(&self, header: &Path) -> io::Result<Option<&SourceFile>> {
        let Some(bytes) = bundled::header(header) else {
            return Ok(None);
        };
        let path = Path::new(BUNDLED_ROOT).join(header);
        let identity = Identity::Bundled(header.into());
        self.add(identity, &path, || Ok(bytes.into())).map(Some)
    }

    fn open_on_disk(&self, path: &Path) -> io::Result<&SourceFile> {
        let file = fs::File::open(path)?;
        // A pipe, such as /dev/stdin, has no canonical path.
        let canonical = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        self.add(Identity::Disk(canonical), path, || {
            let size = file.metadata()?.len();
            let mut bytes = Vec::new();
            if size <= MAX_FILE_BYTES {
                bytes.reserve_exact(size as usize + 1);
                file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            }
            if size.max(bytes.len() as u64) > MAX_FILE_BYTES {
                let limit = MAX_FILE_BYTES >> 20;
                return Err(io::Error::other(format!("it is larger than {limit} MB")));
            }
            Ok(bytes.into())
        })
    }

    fn add(
        &self,
        identity: Identity,
        path: &Path,
        read: impl FnOnce() -> io::Result<Cow<'static, [u8]>>,
    ) -> io::Result<&SourceFile> {
        let mut index = self.index();
        if let Some(&id) = index.by_identity.get(&identity) {
            return Ok(self.get(id));
        }
        let bytes = read()?;
        let id = FileId::new(self.files.count());
        let start = Loc(self.get(id - 1).end().0 + 1);
        if u64::from(start.0) + bytes.len() as u64 >= u32::MAX.into() {
            return Err(io::Error::other("all files together are larger than 4 GB"));
        }
        let canonical = match &identity {
            Identity::Disk(canonical) => Some(canonical.clone()),
            Identity::Bundled(_) | Identity::Text(..) => None,
        };
        let file = SourceFile::new(id, start, path, canonical, bytes);
        self.files.push(file);
        index.by_identity.insert(identity, id);
        Ok(self.get(id))
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A folder with a header's name does not end the search for that header.
fn is_absence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory
    )
}

fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => _ = clean.pop(),
            _ => clean.push(component),
        }
    }
    clean
}
