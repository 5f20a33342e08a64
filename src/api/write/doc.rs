//! Builds the doc comment of a declaration.

use crate::source::{Line, NoteText, Notes};

const COMMENT_WIDTH: usize = 96;

/// A comment, paragraph by paragraph.
#[derive(Default)]
pub struct Doc(Vec<Line>);

impl Doc {
    pub fn new(text: &str) -> Doc {
        Doc::default().say(text)
    }

    /// Adds an author's lines as they are.
    pub fn quote(mut self, lines: &[String]) -> Doc {
        if lines.iter().any(|line| line.contains(char::is_alphanumeric)) {
            let gap = (!self.0.is_empty()).then(String::new);
            let margin = |line: &String| line.len() - line.trim_start_matches(' ').len();
            let margin = lines.iter().filter(|line| !line.trim().is_empty()).map(margin).min().unwrap_or(0);
            let lines = lines.iter().map(|line| line.get(margin..).unwrap_or_default().to_owned());
            self.0.extend(gap.into_iter().chain(lines).map(Line::Comment));
            // Without a full stop, Go takes a lone line for a heading.
            if let [.., Line::Comment(gap), Line::Comment(last)] = &mut self.0[..]
                && gap.is_empty()
                && last.ends_with(char::is_alphanumeric)
            {
                last.push('.');
            }
        }
        self
    }

    /// Adds a paragraph, wrapped.
    pub fn say(self, text: &str) -> Doc {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        self.quote(&lines)
    }

    pub fn into_notes(self) -> Notes {
        (!self.0.is_empty()).then(|| Box::new(NoteText { above: self.0, trailing: None }))
    }
}
