//! Diagnostics as text: a first line that editors can follow, then the source that it points at.

use std::fmt::Write;

use annotate_snippets::renderer::{AnsiColor, Style};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Loc, Severity, Sources};

/// How much of a generated, very long line is decoded on each side of the place.
const CONTEXT_BYTES: usize = 400;
const MAX_INCLUDES_SHOWN: usize = 10;

impl Sources {
    /// Every line of the result ends with a newline.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let mut report = Report { sources: self, colour, text: String::new() };
        let (label, level, hue) = match diagnostic.severity {
            Severity::Error => ("error", Level::ERROR, AnsiColor::BrightRed),
            Severity::Warning => ("warning", Level::WARNING, AnsiColor::Yellow),
        };
        report.heading(diagnostic.loc, label, hue, &diagnostic.message);
        report.excerpt(diagnostic.loc, level);
        report.origin(diagnostic.loc);
        for (loc, note) in &diagnostic.notes {
            report.heading(*loc, "note", AnsiColor::BrightGreen, note);
            report.excerpt(*loc, Level::NOTE);
        }
        if let Some(help) = &diagnostic.help {
            report.heading(Loc::NONE, "help", AnsiColor::BrightCyan, help);
        }
        report.text
    }
}

struct Report<'s> {
    sources: &'s Sources,
    colour: bool,
    text: String,
}

impl Report<'_> {
    fn heading(&mut self, loc: Loc, label: &str, hue: AnsiColor, message: &str) {
        let style = match self.colour {
            true => hue.on_default().bold(),
            false => Style::new(),
        };
        if loc != Loc::NONE {
            let position = self.sources.position(loc).to_string();
            _ = write!(self.text, "{}: ", printable(&position));
        }
        let message = printable(message);
        _ = writeln!(self.text, "{style}{label}:{style:#} {message}");
    }

    fn excerpt(&mut self, loc: Loc, level: Level<'_>) {
        if loc == Loc::NONE {
            return;
        }
        let file = self.sources.file(loc);
        let line = file.physical_line(loc);
        let range = file.line_range(line);
        let place = file.offset(loc).clamp(range.start, range.end);
        let start = range.start.max(place.saturating_sub(CONTEXT_BYTES));
        let end = range.end.min(place + CONTEXT_BYTES);
        let before = String::from_utf8_lossy(&file.bytes[start..place]);
        let after = String::from_utf8_lossy(&file.bytes[place..end]);

        let span = before.len()..before.len() + word_length(&after);
        let snippet = Snippet::source(format!("{before}{after}\n"))
            .line_start(line as usize)
            .annotation(AnnotationKind::Primary.span(span));
        let renderer = match self.colour {
            true => Renderer::styled(),
            false => Renderer::plain(),
        };
        let excerpt = renderer.render(&[Group::with_level(level).element(snippet)]);
        _ = writeln!(self.text, "{excerpt}");
    }

    /// Says where the excerpt really is if `#line` moved it, and how its file was reached.
    fn origin(&mut self, loc: Loc) {
        let file = self.sources.file(loc);
        let line = file.physical_line(loc);
        if file.presumed_line(loc) != (file.path.clone(), line) {
            self.place("written at", &format!("{}:{line}", file.path.display()));
        }
        let sources = self.sources;
        let includer = |&loc: &Loc| sources.file(loc).included_from();
        let chain = std::iter::successors(file.included_from(), includer);
        for include in chain.take(MAX_INCLUDES_SHOWN) {
            self.place("included from", &sources.position(include).to_string());
        }
    }

    fn place(&mut self, relation: &str, place: &str) {
        _ = writeln!(self.text, "  {relation} {}", printable(place));
    }
}

/// The length of the word that `text` starts with, or else of its first character.
fn word_length(text: &str) -> usize {
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let first = text.chars().next().map_or(0, char::len_utf8);
    word.unwrap_or(text.len()).max(first)
}

/// Keeps the user's text from sending commands to the terminal.
fn printable(text: &str) -> String {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace(is_command, "\u{fffd}")
}
