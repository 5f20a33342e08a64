//! The Go module on disk.
//!
//! A `Destination` settles the import path before translation, because the generated code names
//! the runtime by it. Afterwards it lists the files, and `write` brings the folder up to date.

mod cache;
mod destination;
mod folder;
mod manifest;
mod merge;
mod names;
mod plan;
mod runtime;
mod target;

pub use cache::cache_folder;
pub use destination::Destination;
pub use folder::{Overwrite, add, adopt, diff, foreign_go_files, maintain, recorded_share, write};
pub use names::{go_file_names, is_import_path};
pub use target::target_guard;

/// A file that belongs in the output folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    /// Relative to the folder, with `/` between its parts.
    pub path: String,
    pub text: String,
}
