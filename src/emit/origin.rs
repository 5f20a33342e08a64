//! `//line` directives. One is written wherever Go's own count of lines would leave the C's.

use std::fmt::Write;

use super::align;
use super::printer::Printer;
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
pub fn close(text: &str, go_file: &str) -> String {
    let (mut closed, mut is_in_c, mut number) = (String::with_capacity(text.len()), false, 1);
    for line in text.split_inclusive('\n') {
        is_in_c |= line.starts_with("//line ");
        if line == "}\n" && std::mem::take(&mut is_in_c) {
            number += 1;
            _ = writeln!(closed, "//line {}:{number}", crate::go::line_directive_path(go_file));
        }
        closed.push_str(line);
        number += 1;
    }
    closed
}
