//! Makes an author's text safe inside `//` comments.

use std::borrow::Cow;

use crate::source::Notes;

const TAB_STOP: usize = 8;

/// `go vet` and `gofmt` find these even after a space or in the middle of a comment.
const DIRECTIVES: [(&str, &str); 2] = [("+build", "+ build"), ("//go:", "// go:")];

/// The text's lines, with only plain spaces as white space and none at the end.
pub fn lines(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    text.split('\n').map(harmless)
}

/// The trailing comment, if it has any text.
pub fn trailing(notes: &Notes) -> Option<Cow<'_, str>> {
    let text = harmless(notes.as_ref()?.trailing.as_ref()?.trim_start());
    (!text.is_empty()).then_some(text)
}

/// The space keeps the text from being a directive such as `//line` or `//export`.
pub fn push(out: &mut String, line: &str) {
    out.push_str(if line.is_empty() { "//" } else { "// " });
    out.push_str(line);
}

fn harmless(text: &str) -> Cow<'_, str> {
    // A fold, unlike `all`, becomes vector code. Each directive has one of the two characters.
    let is_plain = |byte| matches!(byte, b' '..=b'~') && byte != b'+' && byte != b'/';
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return text.trim_end().into();
    }
    let mut line = String::with_capacity(text.len());
    let mut column = 0;
    for c in text.chars() {
        let (shown, count) = match c {
            '\t' => (' ', TAB_STOP - column % TAB_STOP),
            _ if c.is_whitespace() || c.is_control() => (' ', 1),
            _ if is_invisible(c) => continue,
            _ => (c, 1),
        };
        line.extend(std::iter::repeat_n(shown, count));
        column += count;
    }
    line.truncate(line.trim_end().len());
    for (directive, text) in DIRECTIVES {
        if line.contains(directive) {
            line = line.replace(directive, text);
        }
    }
    line.into()
}

/// The byte order mark, which Go rejects, and the marks that reorder the text around them.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
