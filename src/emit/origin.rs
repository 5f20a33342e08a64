//! `//line` directives. One is written wherever Go's own count of lines would leave the C's.

use super::align;
use super::printer::Printer;
use crate::go::own_line_directive;
use crate::name::Name;
use crate::source::{Line, Notes};

#[derive(Default)]
pub struct Origin {
    /// The C file and line of the statement being printed.
    wanted: Option<(Name, u32)>,
    /// The last directive, and where in the output the line after it starts.
    written: Option<(Name, u32, usize)>,
}

impl Origin {
    pub fn is_known(&self) -> bool {
        self.wanted.is_some()
    }

    pub fn has_directives(&self) -> bool {
        self.written.is_some()
    }

    pub fn follow(&mut self, notes: &Notes) {
        for line in notes.iter().flat_map(|notes| &notes.above) {
            if let Line::Origin(file, line) = *line {
                self.wanted = Some((file, line));
            }
        }
    }
}

impl Printer<'_> {
    /// Puts a directive above the line that has just been started. Go sees one only in column 1.
    pub fn place_line(&mut self) {
        let Some((file, line)) = self.origin.wanted else { return };
        let counted = self.origin.written.map(|(file, first, start)| {
            (file, first + self.out.get(start..).map_or(0, |text| text.matches('\n').count()) as u32)
        });
        if counted != Some((file, line)) {
            self.out.truncate(self.out.trim_end_matches(['\t', align::SECTION]).len());
            self.out.push(align::SECTION);
            self.text(&format!("//line {file}:{line}"));
            self.origin.written = Some((file, line, self.out.len() + 1));
            self.new_section();
        }
    }
}

/// Ends each function that has directives with one that returns to the Go file's own lines.
pub struct Closer<'c> {
    go_file: &'c str,
    /// How much of the file has been counted, and its lines.
    counted: usize,
    lines: usize,
}

impl Closer<'_> {
    pub fn new(go_file: &str) -> Closer<'_> {
        Closer { go_file, counted: 0, lines: 0 }
    }

    /// Puts the directive above the closing brace that `file` ends with.
    pub fn close_function(&mut self, file: &mut String) {
        let brace = file.len() - "}\n".len();
        self.lines += memchr::memchr_iter(b'\n', &file.as_bytes()[self.counted..brace]).count();
        self.counted = brace;
        file.insert_str(brace, &own_line_directive(self.go_file, self.lines + 1));
    }
}
