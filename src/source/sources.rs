//! All the files of one run. Each is read once and given the next free range of `Loc`s, so the
//! file of a `Loc` is found by binary search, with no lock.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::{BUNDLED_ROOT, FileId, Loc, Position, SavedFile, SourceFile, View, bundled};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// A way to the files of a run. Those made from it by `through` share its files and `Loc`s.
#[derive(Default)]
pub struct Sources {
    store: Arc<Store>,
    view: View,
    /// The real working folder, if files are named by where they are and not by their spelling.
    naming_base: Option<PathBuf>,
    /// `None` remembers that there is no such file.
    by_spelling: Mutex<FxHashMap<OsString, Option<FileId>>>,
}

struct Store {
    /// In the order of their `Loc`s. The first is an empty file that holds `Loc::NONE`.
    files: boxcar::Vec<SourceFile>,
    by_identity: Mutex<FxHashMap<Identity, FileId>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Disk(PathBuf),
    /// With a hash of the content, since two objects may hold two versions of a header.
    Saved(PathBuf, u128),
    Bundled(PathBuf),
    Text(&'static str, String),
}

impl Default for Store {
    fn default() -> Store {
        let (id, path) = (FileId::new(0), Path::new(""));
        let nowhere = SourceFile::new(id, Loc::NONE, path, None, Cow::default());
        Store { files: boxcar::vec![nowhere], by_identity: Mutex::default() }
    }
}

impl Sources {
    pub fn through(&self, view: &View) -> Sources {
        Sources {
            store: self.store.clone(),
            view: view.clone(),
            naming_base: self.naming_base.clone(),
            by_spelling: Mutex::default(),
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Threads may reach a file by several spellings, so here a new file's path is its real one.
    pub fn for_threads(&self) -> Sources {
        Sources { naming_base: Some(fs::canonicalize(".").unwrap_or_default()), ..self.through(&self.view) }
    }

    /// The file at `path`, on disk or under `BUNDLED_ROOT`, or `None` if there is no such file.
    pub fn open(&self, path: &Path) -> io::Result<Option<&SourceFile>> {
        if let Some(known) = lock(&self.by_spelling).get(path.as_os_str()) {
            return Ok(known.map(|id| self.get(id)));
        }
        let mut saved = self.view.snapshot.iter().flat_map(|files| files.iter());
        let saved = saved.find(|file| file.spellings.iter().any(|known| known == path));
        let file = match (saved, path.strip_prefix(BUNDLED_ROOT)) {
            (Some(saved), _) => Some(self.open_saved(saved, path)?),
            (None, Ok(header)) => self.open_last_resort(&without_dots(header))?,
            (None, Err(_)) => self.open_on_disk(path)?,
        };
        lock(&self.by_spelling).insert(path.into(), file.map(|file| file.id));
        Ok(file)
    }

    /// The user's files that were opened this way, in the order of their first reading.
    pub fn snapshot(&self) -> Vec<SavedFile> {
        let mut spellings: BTreeMap<FileId, Vec<PathBuf>> = BTreeMap::new();
        for (spelling, &id) in &*lock(&self.by_spelling) {
            if let Some(id) = id {
                spellings.entry(id).or_default().push(spelling.into());
            }
        }
        let save = |(id, mut spellings): (FileId, Vec<PathBuf>)| {
            spellings.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            Some(SavedFile {
                spellings,
                canonical_path: self.get(id).canonical_path.clone()?,
                bytes: self.get(id).bytes.to_vec(),
            })
        };
        spellings.into_iter().filter_map(save).collect()
    }

    /// Lets the next unit to read each file be the one that messages name as including it.
    pub fn forget_includers(&self) {
        for (_, file) in &self.store.files {
            file.forget_includer();
        }
    }

    /// Text that the translator supplies. It counts as bundled, and equal texts are one file.
    pub fn add_text(&self, label: &'static str, text: &str) -> io::Result<&SourceFile> {
        let identity = Identity::Text(label, text.into());
        self.add(identity, Path::new(label), || Ok(Vec::from(text).into()))
    }

    /// The size of the user's files that have been read.
    pub fn bytes_read(&self) -> u64 {
        let own = self.store.files.iter().filter(|(_, file)| !file.bundled);
        own.map(|(_, file)| file.bytes.len() as u64).sum()
    }

    pub fn get(&self, id: FileId) -> &SourceFile {
        &self.store.files[id.index()]
    }

    pub fn file(&self, loc: Loc) -> &SourceFile {
        let (mut low, mut high) = (0, self.store.files.count());
        while high - low > 1 {
            let middle = low.midpoint(high);
            match self.store.files.get(middle) {
                Some(file) if file.start <= loc => low = middle,
                _ => high = middle,
            }
        }
        &self.store.files[low]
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

    fn open_last_resort(&self, header: &Path) -> io::Result<Option<&SourceFile>> {
        let mapped = self.view.header_map.iter().find(|(name, _)| name == header);
        let bundled = mapped.map_or(header, |(_, target)| target);
        let is_ours = bundled.starts_with("cxgo") || bundled == Path::new("cxgo.h");
        if let Some(bytes) = bundled::header(bundled).filter(|_| is_ours || !self.view.hides_library) {
            let path = Path::new(BUNDLED_ROOT).join(bundled);
            let identity = Identity::Bundled(bundled.into());
            return self.add(identity, &path, || Ok(bytes.into())).map(Some);
        }
        let folders = self.view.last_dirs.iter();
        let mut found = folders.filter_map(|folder| self.open_on_disk(&folder.join(header)).transpose());
        found.next().transpose()
    }

    fn open_saved(&self, saved: &SavedFile, path: &Path) -> io::Result<&SourceFile> {
        let identity = Identity::Saved(saved.canonical_path.clone(), xxh3_128(&saved.bytes));
        self.add(identity, path, || Ok(saved.bytes.clone().into()))
    }

    fn open_on_disk(&self, path: &Path) -> io::Result<Option<&SourceFile>> {
        if self.view.snapshot.is_some() {
            return Ok(None);
        }
        match self.read_from_disk(path) {
            Err(error) if is_absence(&error) => Ok(None),
            opened => opened.map(Some),
        }
    }

    fn read_from_disk(&self, path: &Path) -> io::Result<&SourceFile> {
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
        let mut index = lock(&self.store.by_identity);
        if let Some(&id) = index.get(&identity) {
            return Ok(self.get(id));
        }
        let bytes = read()?;
        let id = FileId::new(self.store.files.count());
        let start = Loc(self.get(id - 1).end().0 + 1);
        if u64::from(start.0) + bytes.len() as u64 >= u32::MAX.into() {
            return Err(io::Error::other("all files together are larger than 4 GB"));
        }
        let canonical = match &identity {
            Identity::Disk(canonical) | Identity::Saved(canonical, _) => Some(canonical.clone()),
            Identity::Bundled(_) | Identity::Text(..) => None,
        };
        let real = canonical.as_ref().zip(self.naming_base.as_ref());
        let path = real.map_or(path.into(), |(real, base)| shortest_path(real, base));
        let file = SourceFile::new(id, start, &path, canonical, bytes);
        self.store.files.push(file);
        index.insert(identity, id);
        Ok(self.get(id))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An absolute path as it is, or relative to `base` if that has fewer parts.
fn shortest_path(path: &Path, base: &Path) -> PathBuf {
    let relative = base.ancestors().enumerate().find_map(|(levels, ancestor)| {
        let rest = path.strip_prefix(ancestor).ok()?.components();
        Some(std::iter::repeat_n(Component::ParentDir, levels).chain(rest).collect::<PathBuf>())
    });
    let is_shorter = |relative: &PathBuf| relative.iter().count() < path.iter().count();
    relative.filter(is_shorter).unwrap_or_else(|| path.into())
}

/// A folder with a header's name does not end the search for that header.
fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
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
