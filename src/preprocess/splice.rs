//! Translation phases 1 and 2 (C11 5.1.1.2): trigraphs are replaced and spliced lines are joined.
//!
//! Doing this first keeps both out of the lexer. A list of shifts leads back to the file's offsets.

use std::borrow::Cow;

pub struct Spliced<'a> {
    pub text: Cow<'a, [u8]>,
    /// In order: from this offset of `text` on, the original is this many bytes further.
    shifts: Vec<(usize, usize)>,
}

impl<'a> Spliced<'a> {
    pub fn new(original: &'a [u8], trigraphs: bool) -> Spliced<'a> {
        let (mut text, mut shifts, mut copied) = (Vec::new(), Vec::new(), 0);
        let other_mark = if trigraphs { b'?' } else { b'\\' };
        for at in memchr::memchr2_iter(b'\\', other_mark, original) {
            let (byte, after) = match original[at..] {
                [b'\\', ..] => (b'\\', at + 1),
                [b'?', b'?', third, ..] => match trigraph(third) {
                    Some(byte) => (byte, at + 3),
                    None => continue,
                },
                _ => continue,
            };
            let (replacement, resume) = match line_ending(&original[after..]) {
                Some(length) if byte == b'\\' => (None, after + length),
                _ if after == at + 1 => continue,
                _ => (Some(byte), after),
            };
            text.reserve(original.len() - copied);
            text.extend_from_slice(&original[copied..at]);
            text.extend(replacement);
            copied = resume;
            shifts.push((text.len(), copied - text.len()));
        }
        let text = if shifts.is_empty() {
            Cow::Borrowed(original)
        } else {
            text.extend_from_slice(&original[copied..]);
            Cow::Owned(text)
        };
        Spliced { text, shifts }
    }

    pub fn offsets(&self) -> Offsets<'_> {
        Offsets { ahead: &self.shifts, shift: 0 }
    }
}

/// Maps offsets of the spliced text, asked for in rising order, to those of the original.
pub struct Offsets<'a> {
    ahead: &'a [(usize, usize)],
    shift: usize,
}

impl Offsets<'_> {
    pub fn original(&mut self, offset: usize) -> usize {
        while let [(from, shift), rest @ ..] = self.ahead
            && *from <= offset
        {
            (self.shift, self.ahead) = (*shift, rest);
        }
        offset + self.shift
    }
}

/// The length of the line ending that `text` starts with. Like gcc, allows blanks before it.
fn line_ending(text: &[u8]) -> Option<usize> {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | 0x0b | 0x0c);
    let blanks = text.iter().take_while(is_blank).count();
    match text[blanks..] {
        [b'\r', b'\n', ..] => Some(blanks + 2),
        [b'\r' | b'\n', ..] => Some(blanks + 1),
        _ => None,
    }
}

fn trigraph(third: u8) -> Option<u8> {
    let index = memchr::memchr(third, b"=(/)'<!>-")?;
    Some(b"#[\\]^{|}~"[index])
}
