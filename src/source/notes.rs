//! Comments and empty lines around a statement, member or declaration.

/// `None` when there is nothing, which is the common case.
pub type Notes = Option<Box<NoteText>>;

/// Text is without comment markers and decorative margins, and is not yet safe to print as Go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NoteText {
    pub above: Vec<Line>,
    /// The comment at the end of the first line, joined into one line.
    pub trailing: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Blank,
    Comment(String),
    /// The C file and line of a statement, for a `//line` directive.
    Origin(crate::name::Name, u32),
}

impl NoteText {
    /// Whether it has no comment.
    pub fn is_blank(&self) -> bool {
        self.trailing.is_none() && self.above.iter().all(|line| *line == Line::Blank)
    }
}
