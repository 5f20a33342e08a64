//! Finds the kind and length of the one preprocessing token that a text starts with (C23 6.4).

use super::{Punct, TokenKind, literal};
use crate::name::Name;
use crate::project::{Dialect, Standard};

/// The ways in which the dialect changes how a file is split into tokens and directives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Syntax {
    pub trigraphs: bool,
    /// Otherwise `//*` is a division before a comment.
    pub line_comments: bool,
    pub raw_strings: bool,
    pub elifdef: bool,
    unicode_strings: bool,
    utf8_characters: bool,
    separators: Separators,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Separators {
    Never,
    /// Except where gnu17 reads a number and then a character constant, as in `1'a'`.
    UnlessCharacter,
    Always,
}

impl Syntax {
    pub fn of(dialect: Dialect) -> Syntax {
        let since = |first| dialect.standard.is_none_or(|standard| standard >= first);
        let gnu = !dialect.strict;
        Syntax {
            trigraphs: dialect.strict && !since(Standard::C23),
            line_comments: gnu || since(Standard::C99),
            raw_strings: gnu && since(Standard::C99),
            elifdef: gnu || since(Standard::C23),
            unicode_strings: since(if gnu { Standard::C99 } else { Standard::C11 }),
            utf8_characters: since(Standard::C23),
            separators: match dialect.standard {
                None => Separators::UnlessCharacter,
                Some(Standard::C23) => Separators::Always,
                Some(_) => Separators::Never,
            },
        }
    }
}

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

fn is_word_byte(byte: u8) -> bool {
    IS_WORD_BYTE[usize::from(byte)]
}

/// `text` is not empty and starts with neither white space nor a comment.
#[inline(always)]
pub fn token(text: &[u8], syntax: Syntax) -> (TokenKind, usize) {
    match text {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number(text, syntax)),
        [first, ..] if is_word_byte(*first) => word(text, syntax),
        [b'"' | b'\'', ..] => quoted(text, 0),
        _ => match punctuator(text) {
            Some((punct, length)) => (TokenKind::Punct(punct), length),
            None if extended_letter(text).is_some() => word(text, syntax),
            None => (TokenKind::Stray, first_char(text).map_or(1, char::len_utf8)),
        },
    }
}

/// An identifier's name, with `\u` and `\U` turned into UTF-8 so that both spellings are one name.
pub fn identifier_name(mut spelling: &[u8]) -> Name {
    if !spelling.contains(&b'\\') {
        return Name::from_bytes(spelling);
    }
    let mut name = Vec::with_capacity(spelling.len());
    while let [first, rest @ ..] = spelling {
        spelling = rest;
        if *first == b'\\'
            && let Some((letter, length)) = literal::universal_character(rest)
        {
            name.extend(letter.encode_utf8(&mut [0; 4]).bytes());
            spelling = &rest[length..];
        } else {
            name.push(*first);
        }
    }
    Name::from_bytes(&name)
}

/// An identifier, or a literal with a prefix.
#[inline(always)]
fn word(text: &[u8], syntax: Syntax) -> (TokenKind, usize) {
    let mut end = 0;
    loop {
        let rest = &text[end..];
        let plain = rest.iter().position(|&byte| !is_word_byte(byte));
        end += plain.unwrap_or(rest.len());
        match text.get(end) {
            Some(&quote @ (b'"' | b'\'')) if is_prefix(&text[..end], quote, syntax) => {
                return quoted(text, end);
            }
            Some(b'\\' | 0x80..) => match extended_letter(&text[end..]) {
                Some(length) => end += length,
                None => break,
            },
            _ => break,
        }
    }
    (TokenKind::Identifier, end)
}

fn is_prefix(word: &[u8], quote: u8, syntax: Syntax) -> bool {
    match word {
        b"L" => true,
        b"u8" if quote == b'\'' => syntax.utf8_characters,
        b"u" | b"U" | b"u8" => syntax.unicode_strings,
        _ => false,
    }
}

/// As in gcc, a quote without a partner takes the rest of its line.
fn quoted(text: &[u8], open: usize) -> (TokenKind, usize) {
    let quote = text[open];
    let mut end = open + 1;
    loop {
        match text[end..] {
            [] | [b'\n' | b'\r', ..] => return (TokenKind::Stray, end),
            [b'\\', escaped, ..] if !matches!(escaped, b'\n' | b'\r') => end += 2,
            [b'"', ..] if quote == b'"' => return (TokenKind::String, end + 1),
            [b'\'', ..] if quote == b'\'' => return (TokenKind::Character, end + 1),
            _ => end += 1,
        }
    }
}

fn number(text: &[u8], syntax: Syntax) -> usize {
    let mut end = 1;
    loop {
        end += match text[end..] {
            [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
            [byte, ..] if is_word_byte(byte) || byte == b'.' => 1,
            [b'\'', ..] if is_separator(&text[end + 1..], syntax.separators) => 2,
            [b'\\' | 0x80.., ..] => match extended_letter(&text[end..]) {
                Some(length) => length,
                None => return end,
            },
            _ => return end,
        };
    }
}

fn is_separator(after: &[u8], separators: Separators) -> bool {
    let is_digit = |index| after.get(index).is_some_and(u8::is_ascii_hexdigit);
    match separators {
        Separators::Never => false,
        Separators::UnlessCharacter => is_digit(0) && (after.get(1) != Some(&b'\'') || is_digit(2)),
        Separators::Always => after.first().is_some_and(|&byte| is_word_byte(byte)),
    }
}

fn first_char(text: &[u8]) -> Option<char> {
    let start = &text[..text.len().min(4)];
    start.utf8_chunks().next()?.valid().chars().next()
}

/// The length of a letter outside ASCII, in UTF-8 or by its universal name (C11 annex D.1).
fn extended_letter(text: &[u8]) -> Option<usize> {
    let (letter, length) = match text {
        [b'\\', rest @ ..] => literal::universal_character(rest).map(|(c, n)| (c, n + 1))?,
        _ => first_char(text).map(|c| (c, c.len_utf8()))?,
    };
    let allowed = match u32::from(letter) {
        0xd7 | 0xf7 | 0x1680 | 0x180e => false,
        0xa8 | 0xaa | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0x1fff => true,
        0x200b..=0x200d | 0x202a..=0x202e | 0x203f | 0x2040 | 0x2054 | 0x2060..=0x218f => true,
        0x2460..=0x24ff | 0x2776..=0x2793 | 0x2c00..=0x2dff | 0x2e80..=0x2fff => true,
        0x3004..=0x3007 | 0x3021..=0x302f | 0x3031..=0xd7ff => true,
        0xf900..=0xfd3d | 0xfd40..=0xfdcf | 0xfdf0..=0xfe44 | 0xfe47..=0xfffd => true,
        code => (0x1_0000..0xf_0000).contains(&code) && code & 0xffff < 0xfffe,
    };
    allowed.then_some(length)
}

#[inline(always)]
fn punctuator(text: &[u8]) -> Option<(Punct, usize)> {
    use Punct::*;
    Some(match text {
        [b'(', ..] => (LParen, 1),
        [b')', ..] => (RParen, 1),
        [b'[', ..] => (LBracket, 1),
        [b']', ..] => (RBracket, 1),
        [b'{', ..] => (LBrace, 1),
        [b'}', ..] => (RBrace, 1),
        [b',', ..] => (Comma, 1),
        [b';', ..] => (Semicolon, 1),
        [b'?', ..] => (Question, 1),
        [b'~', ..] => (Tilde, 1),
        [b'.', b'.', b'.', ..] => (Ellipsis, 3),
        [b'.', ..] => (Dot, 1),
        [b'-', b'>', ..] => (Arrow, 2),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusEq, 2),
        [b'-', ..] => (Minus, 1),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusEq, 2),
        [b'+', ..] => (Plus, 1),
        [b'*', b'=', ..] => (StarEq, 2),
        [b'*', ..] => (Star, 1),
        [b'/', b'=', ..] => (SlashEq, 2),
        [b'/', ..] => (Slash, 1),
        [b'%', b':', b'%', b':', ..] => (HashHash, 4),
        [b'%', b':', ..] => (Hash, 2),
        [b'%', b'>', ..] => (RBrace, 2),
        [b'%', b'=', ..] => (PercentEq, 2),
        [b'%', ..] => (Percent, 1),
        [b'&', b'&', ..] => (AmpAmp, 2),
        [b'&', b'=', ..] => (AmpEq, 2),
        [b'&', ..] => (Amp, 1),
        [b'|', b'|', ..] => (PipePipe, 2),
        [b'|', b'=', ..] => (PipeEq, 2),
        [b'|', ..] => (Pipe, 1),
        [b'^', b'=', ..] => (CaretEq, 2),
        [b'^', ..] => (Caret, 1),
        [b'!', b'=', ..] => (NotEq, 2),
        [b'!', ..] => (Bang, 1),
        [b'=', b'=', ..] => (EqEq, 2),
        [b'=', ..] => (Eq, 1),
        [b'<', b'<', b'=', ..] => (ShlEq, 3),
        [b'<', b'<', ..] => (Shl, 2),
        [b'<', b'=', ..] => (LessEq, 2),
        [b'<', b':', ..] => (LBracket, 2),
        [b'<', b'%', ..] => (LBrace, 2),
        [b'<', ..] => (Less, 1),
        [b'>', b'>', b'=', ..] => (ShrEq, 3),
        [b'>', b'>', ..] => (Shr, 2),
        [b'>', b'=', ..] => (GreaterEq, 2),
        [b'>', ..] => (Greater, 1),
        [b':', b'>', ..] => (RBracket, 2),
        [b':', ..] => (Colon, 1),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'#', ..] => (Hash, 1),
        _ => return None,
    })
}
