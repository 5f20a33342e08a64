//! The C tree and the Go tree, side by side, and the author's notes that pass from one to the other.

pub mod c;
pub mod go;
mod notes;

pub use notes::{Line, NoteText, Notes};
