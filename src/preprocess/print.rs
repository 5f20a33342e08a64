//! The text of `-E`: tokens on their own lines, with line markers, so that it reads back the same.

use std::io::Write;
use std::sync::Arc;

use super::scan::{self, Syntax};
use super::*;
use crate::project::{Dialect, Standard};

/// Up to this many lines are skipped with newlines rather than with a marker.
const LONGEST_GAP: u32 = 8;

pub fn print(unit: &Preprocessed, sources: &Sources) -> Vec<u8> {
    let mut printer = Printer { sources, text: Vec::new(), place: None, last_token_start: None };
    for token in &unit.tokens {
        match token.kind {
            TokenKind::End => printer.end_line(),
            TokenKind::Pragma => {
                printer.end_line();
                printer.go_to(token);
                printer.push(b"#pragma ", false);
                printer.text.extend_from_slice(token.text.bytes());
                printer.end_line();
            }
            _ => printer.token(token),
        }
    }
    printer.text
}

struct Printer<'s> {
    sources: &'s Sources,
    text: Vec<u8>,
    /// The path and line that a reader gives to the current line.
    place: Option<(Arc<Path>, u32)>,
    /// `None` while the current line is empty.
    last_token_start: Option<usize>,
}

impl Printer<'_> {
    fn token(&mut self, token: &Token) {
        let starts_line = token.flags.contains(TokenFlags::LINE_START);
        // A `#` that came out of a macro would become a directive at the start of a line.
        if self.last_token_start.is_none() || (starts_line && !token.is(Punct::Hash)) {
            self.go_to(token);
        }
        self.push(token.text.bytes(), token.has_space_before());
    }

    fn push(&mut self, spelling: &[u8], space_before: bool) {
        let mut start = self.text.len();
        self.text.extend_from_slice(spelling);
        if let Some(last) = self.last_token_start
            && (space_before || would_merge(&self.text[last..], start - last))
        {
            self.text.insert(start, b' ');
            start += 1;
        }
        self.last_token_start = Some(start);
    }

    fn end_line(&mut self) {
        if self.last_token_start.take().is_some() {
            self.text.push(b'\n');
            if let Some((_, line)) = &mut self.place {
                *line = line.wrapping_add(1);
            }
        }
    }

    fn go_to(&mut self, token: &Token) {
        let (path, line) = self.sources.file(token.loc).presumed_line(token.loc);
        self.end_line();
        match &self.place {
            Some((at, from)) if *at == path && line.wrapping_sub(*from) <= LONGEST_GAP => {
                let gap = line.wrapping_sub(*from) as usize;
                self.text.extend(std::iter::repeat_n(b'\n', gap));
            }
            _ => {
                _ = write!(self.text, "# {line} ");
                literal::push_quoted(path.as_os_str().as_encoded_bytes(), &mut self.text);
                self.text.push(b'\n');
            }
        }
        self.place = Some((path, line));
    }
}

/// Whether two tokens, of which the first has this length, read otherwise with no space between.
fn would_merge(both: &[u8], first_length: usize) -> bool {
    let greediest = Syntax::of(Dialect { standard: Some(Standard::C23), strict: false });
    let starts_something = matches!(
        both[first_length - 1..],
        [b'/', b'/' | b'*', ..] | [b'.', b'.', ..] | [b'R', b'"', ..] | [b':', b'%', ..]
    );
    starts_something || scan::token(both, greediest).1 != first_length
}
