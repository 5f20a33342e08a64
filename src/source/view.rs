//! How one unit sees files, where that differs from the disk and the bundled headers as they are.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Further names for bundled headers.
    pub header_map: Vec<(PathBuf, PathBuf)>,
    /// Of the bundled headers, only the translator's own can be found.
    pub hides_library: bool,
    /// Searched for a header that is not bundled.
    pub last_dirs: Vec<PathBuf>,
    /// Stands in for the disk.
    pub snapshot: Option<Arc<[SavedFile]>>,
}

/// A file as a unit once read it. Objects store this, so a change needs a new object format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFile {
    /// The paths by which the unit reached it.
    pub spellings: Vec<PathBuf>,
    pub canonical_path: PathBuf,
    pub bytes: Vec<u8>,
}
