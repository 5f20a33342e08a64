//! Files as bytes, positions in them, and diagnostics.

mod bundled;
mod diagnostic;
mod file;
mod notes;
mod render;
mod sources;
pub mod standard;
mod view;
mod whereabouts;

pub use bundled::BUNDLED_ROOT;
pub use diagnostic::{Diagnostic, Severity};
pub use file::{FileId, Position, SourceFile};
pub use notes::{Line, NoteText, Notes};
pub use sources::Sources;
pub use view::{SavedFile, View};
pub use whereabouts::{Place, Whereabouts};

/// A byte position in the concatenation of all files read in this run.
///
/// Every unit sees a file at the same positions. Their order across files depends on thread timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loc(pub u32);

impl Loc {
    pub const NONE: Loc = Loc(0);
}
