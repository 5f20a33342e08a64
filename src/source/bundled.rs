//! The headers of `overrides/include`, embedded in the binary under a folder that no disk has.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use rustc_hash::FxHashMap;

/// The folder in which `Sources::open` finds the bundled headers.
pub const BUNDLED_ROOT: &str = "<cxgo>";

static HEADERS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/overrides/include");

/// The header at `path`, which is relative to the root.
pub(super) fn header(path: &Path) -> Option<&'static [u8]> {
    static BY_PATH: LazyLock<FxHashMap<&Path, &[u8]>> = LazyLock::new(|| {
        let mut by_path = FxHashMap::default();
        let mut entries: Vec<_> = HEADERS.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => _ = by_path.insert(file.path(), file.contents()),
            }
        }
        by_path
    });
    BY_PATH.get(path).copied()
}
