//! Cuts Go into words, literals, comments and single marks. Any text gives some tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, keyword or run of digits.
    Word,
    Quoted,
    Comment,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// A newline is a mark.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\u{feff}']);
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let through = |from: usize, end: &str| Some(rest[from..].find(end)? + from + end.len());
        let (kind, length) = match rest.chars().next()? {
            '/' if rest.starts_with("//") => (Kind::Comment, rest.find('\n')),
            '/' if rest.starts_with("/*") => (Kind::Comment, through(2, "*/")),
            '`' => (Kind::Quoted, through(1, "`")),
            '"' | '\'' => (Kind::Quoted, quoted_length(rest.as_bytes())),
            first if is_word(first) => (Kind::Word, rest.find(|c| !is_word(c))),
            mark => (Kind::Mark, Some(mark.len_utf8())),
        };
        let offset = text.len() - rest.len();
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some(Token { kind, text, offset })
    })
}

/// Without comments, and with `;` for each newline that ends a statement (Go: "Semicolons").
pub fn code(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut may_end = false;
    tokens(text).filter_map(move |token| match token.text {
        _ if token.kind == Kind::Comment => None,
        "\n" => std::mem::take(&mut may_end).then_some(Token { text: ";", ..token }),
        text => {
            may_end = token.kind != Kind::Mark || matches!(text, ")" | "]" | "}");
            Some(token)
        }
    })
}

fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut escaped = false;
    let is_end = |&byte: &u8| {
        let ends = byte == b'\n' || byte == bytes[0] && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    };
    Some(bytes[1..].iter().position(is_end)? + 2)
}
