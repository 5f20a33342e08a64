//! Splits a whole file into tokens, comments and directives, whatever macros a unit defines.
//!
//! Nothing but an open comment is an error here, since the text may lie in a skipped group.

use memchr::{memchr, memchr_iter, memchr2, memmem};

use super::directive_table::{Directive, DirectiveKind, DirectiveTable};
use super::name_cache::NameCache;
use super::scan::{self, Syntax};
use super::splice::{Offsets, Spliced};
use super::{ExpansionId, Punct, Token, TokenFlags, TokenKind, limits, literal};
use crate::name;
use crate::name::Name;
use crate::source::{Diagnostic, Loc, SourceFile};

#[derive(Default)]
pub struct LexedFile {
    /// Those of directives too.
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    pub directives: Vec<Directive>,
    /// The macro whose definition makes the whole file empty.
    pub guard: Option<Name>,
    /// Why the file cannot be used.
    pub error: Option<Diagnostic>,
}

pub struct Comment {
    pub before_token: usize,
    pub loc: Loc,
    pub length: u32,
    pub trailing: bool,
    pub blank_line_before: bool,
}

const NEW_LINE: TokenFlags = TokenFlags::LINE_START.union(TokenFlags::SPACE_BEFORE);

pub fn lex(source: &SourceFile, syntax: Syntax) -> LexedFile {
    let original = &source.bytes[source.text_offset()..];
    let start = Loc(source.start.0 + source.text_offset() as u32);
    let origin = match source.bundled {
        true => TokenFlags::BUNDLED,
        false => TokenFlags::empty(),
    };
    lex_text(original, start, origin, syntax)
}

/// `origin` is a flag for every token.
pub fn lex_text(original: &[u8], start: Loc, origin: TokenFlags, syntax: Syntax) -> LexedFile {
    let spliced = Spliced::new(original, syntax.trigraphs);
    let mut lexer = Lexer {
        original,
        text: &spliced.text,
        offsets: spliced.offsets(),
        start,
        origin,
        syntax,
        tokens: Vec::with_capacity(original.len() / 4),
        comments: Vec::new(),
        directives: DirectiveTable::default(),
        open_directive: None,
    };
    let lexed = NameCache::with(|names| lexer.split(names));
    match lexed.and_then(|()| lexer.directives.finish(&lexer.tokens)) {
        Ok((directives, guard)) => {
            LexedFile { tokens: lexer.tokens, comments: lexer.comments, directives, guard, error: None }
        }
        Err(error) => LexedFile { error: Some(error), ..LexedFile::default() },
    }
}

struct Lexer<'a> {
    original: &'a [u8],
    text: &'a [u8],
    offsets: Offsets<'a>,
    start: Loc,
    origin: TokenFlags,
    syntax: Syntax,
    tokens: Vec<Token>,
    comments: Vec<Comment>,
    directives: DirectiveTable,
    /// Inside a directive: the index of its `#`, and the number of comments before it.
    open_directive: Option<(usize, usize)>,
}

impl Lexer<'_> {
    fn check_encoding(&self) -> Result<(), Diagnostic> {
        let encoding = match self.original {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "UTF-16",
            [1..=0x7f, 0, _, 0, ..] | [0, 1..=0x7f, 0, _, ..] => "UTF-16",
            _ => return Ok(()),
        };
        let message = format!("this file is encoded in {encoding}");
        let help = format!("save it as UTF-8, for example with `iconv -f {encoding} -t UTF-8`");
        Err(Diagnostic::error(self.start, message).help(help))
    }

    fn split(&mut self, names: &mut NameCache) -> Result<(), Diagnostic> {
        self.check_encoding()?;
        let text = self.text;
        let (mut at, mut flags, mut line_is_empty) = (0, NEW_LINE, true);
        while at < text.len() {
            match text[at..] {
                [b' ' | b'\t' | 0x0b | 0x0c | 0, ..] | [b'\r', b'\n', ..] => {
                    flags |= TokenFlags::SPACE_BEFORE;
                    at += 1;
                    while text.get(at) == Some(&b' ') {
                        at += 1;
                    }
                }
                [b'\n' | b'\r', ..] => {
                    self.end_line(at)?;
                    flags |= NEW_LINE;
                    flags.set(TokenFlags::BLANK_LINE_BEFORE, line_is_empty);
                    (at, line_is_empty) = (at + 1, true);
                }
                [b'/', b'*' | b'/', ..] if self.is_comment(at) => {
                    at = self.comment(at, flags)?;
                    flags = (flags - TokenFlags::BLANK_LINE_BEFORE) | TokenFlags::SPACE_BEFORE;
                    line_is_empty = false;
                    self.check_size(at)?;
                }
                _ => {
                    at = self.token(at, flags, names);
                    (flags, line_is_empty) = (TokenFlags::empty(), false);
                    self.check_size(at)?;
                }
            }
        }
        self.end_line(at)
    }

    #[inline(always)]
    fn check_size(&mut self, at: usize) -> Result<(), Diagnostic> {
        match self.tokens.len() + self.comments.len() > limits::UNIT_TOKENS {
            true => Err(limits::too_many_tokens(self.loc(at))),
            false => Ok(()),
        }
    }

    fn loc(&mut self, at: usize) -> Loc {
        Loc(self.start.0 + self.offsets.original(at) as u32)
    }

    #[inline(always)]
    fn token(&mut self, at: usize, flags: TokenFlags, names: &mut NameCache) -> usize {
        let (loc, rest) = (self.loc(at), &self.text[at..]);
        let (mut kind, mut length) = scan::token(rest, self.syntax);
        if self.open_directive.is_some() {
            if let Some(whole) = self.header_name(rest) {
                (kind, length) = (TokenKind::String, whole);
            }
        } else if kind == TokenKind::Punct(Punct::Hash) && flags.contains(TokenFlags::LINE_START) {
            self.open_directive = Some((self.tokens.len(), self.comments.len()));
        }
        let text = if kind != TokenKind::Identifier {
            names.get(rest, length, Name::from_bytes)
        } else if rest.get(length) == Some(&b'"')
            && let Some((text, end)) = self.raw_string(&rest[..length], at + length + 1)
        {
            (kind, length) = (TokenKind::String, end - at);
            text
        } else {
            names.get(rest, length, scan::identifier_name)
        };
        self.tokens.push(Token { kind, flags: flags | self.origin, text, loc, expansion: ExpansionId::NONE });
        at + length
    }

    /// The length of a header's name, in which `\`, `'` and `//` mean nothing (C23 6.4.7).
    fn header_name(&self, rest: &[u8]) -> Option<usize> {
        let close = match rest[0] {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let line = &self.tokens[self.open_directive?.0 + 1..];
        let expected = match DirectiveKind::of(line.first(), self.syntax) {
            DirectiveKind::If | DirectiveKind::Elif => {
                let operators = [name!("__has_include"), name!("__has_include_next"), name!("__has_embed")];
                matches!(line, [.., operator, open]
                    if open.is(Punct::LParen) && operators.contains(&operator.text))
            }
            kind => kind.names_a_file() && line.len() == 1,
        };
        let inside = expected.then_some(&rest[1..])?;
        let end = memchr::memchr3(close, b'\n', b'\r', inside)?;
        (inside[end] == close).then_some(end + 2)
    }

    /// GNU C's `R"tag(text)tag"`, respelled as an ordinary literal, and the offset after it.
    #[cold]
    fn raw_string(&mut self, prefix: &[u8], after_quote: usize) -> Option<(Name, usize)> {
        const LONGEST_TAG: usize = 16;
        let encoding = prefix.strip_suffix(b"R")?;
        if !self.syntax.raw_strings || !matches!(encoding, b"" | b"L" | b"u" | b"U" | b"u8") {
            return None;
        }
        let rest = &self.text[after_quote..];
        let tag = &rest[..memchr(b'(', &rest[..rest.len().min(LONGEST_TAG + 1)])?];
        let closer = [b")", tag, b"\""].concat();
        let Some(length) = memmem::find(rest, &closer) else {
            // This is an error in gcc, and searching again from each later one would be quadratic.
            self.syntax.raw_strings = false;
            return None;
        };
        let close = after_quote + length;
        // Splices inside the literal are part of its value.
        let first = self.offsets.original(after_quote + tag.len()) + 1;
        let value = self.original.get(first..self.offsets.original(close))?;
        let mut spelling = encoding.to_vec();
        let lines = value.split_inclusive(|&byte| byte == b'\n');
        let lines = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
            Some(line) => [line, b"\n"],
            None => [line, b""],
        });
        literal::push_quoted(&lines.collect::<Vec<_>>().concat(), &mut spelling);
        Some((Name::from_bytes(&spelling), close + closer.len()))
    }

    fn is_comment(&self, at: usize) -> bool {
        self.syntax.line_comments || !self.text[at..].starts_with(b"//*")
    }

    fn comment(&mut self, at: usize, flags: TokenFlags) -> Result<usize, Diagnostic> {
        let (loc, body) = (self.loc(at), &self.text[at + 2..]);
        let body_length = if self.text[at + 1] == b'/' {
            memchr2(b'\n', b'\r', body).unwrap_or(body.len())
        } else {
            let slash = memchr_iter(b'/', body).find(|&slash| body[..slash].ends_with(b"*"));
            slash.ok_or_else(|| Diagnostic::error(loc, "unterminated comment"))? + 1
        };
        let end = at + 2 + body_length;
        if !self.origin.contains(TokenFlags::BUNDLED) {
            let length = self.loc(end - 1).0 + 1 - loc.0;
            self.comments.push(Comment {
                before_token: self.tokens.len(),
                loc,
                length,
                trailing: !flags.contains(TokenFlags::LINE_START),
                blank_line_before: flags.contains(TokenFlags::BLANK_LINE_BEFORE),
            });
        }
        Ok(end)
    }

    #[inline]
    fn end_line(&mut self, at: usize) -> Result<(), Diagnostic> {
        let Some((hash, comments_before)) = self.open_directive.take() else {
            return Ok(());
        };
        let kind = DirectiveKind::of(self.tokens.get(hash + 1), self.syntax);
        if kind != DirectiveKind::Define {
            self.comments.truncate(comments_before);
        }
        let (tokens, line_end) = (hash..self.tokens.len(), self.loc(at));
        let directive = Directive::new(kind, tokens, self.comments.len(), line_end);
        self.directives.push(directive, &self.tokens)
    }
}
