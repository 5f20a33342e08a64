//! Moves over the tokens.

use super::keywords::{self, Keyword, Reserved};
use super::{Parsed, Parser};
use crate::name::Name;
use crate::preprocess::{ExpansionId, Punct, Token, TokenFlags, TokenKind};
use crate::source::Loc;

pub(super) struct Cursor<'a> {
    pub tokens: &'a [Token],
    /// Never that of a pragma.
    pub position: usize,
    pub token: Token,
    keyword: Option<(Keyword, Reserved)>,
    pub gave_up: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Cursor<'a> {
        Cursor { tokens, position: 0, token: tokens[0], keyword: None, gave_up: false }
    }
}

impl Parser<'_> {
    /// Makes this token current, obeying the pragmas on the way.
    pub(super) fn seek(&mut self, mut position: usize) {
        let tokens = self.cursor.tokens;
        while tokens[position].kind == TokenKind::Pragma {
            self.pragma(tokens[position]);
            position += 1;
        }
        self.cursor.position = position;
        self.cursor.token = tokens[position];
        self.cursor.keyword = self.reserved(tokens[position]);
    }

    pub(super) fn advance(&mut self) -> Token {
        let token = self.cursor.token;
        if token.kind != TokenKind::End {
            self.seek(self.cursor.position + 1);
        }
        token
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token {
        self.token_from(self.cursor.position + 1)
    }

    /// The first token from this position on that is not a pragma.
    pub(super) fn token_from(&self, position: usize) -> Token {
        let tokens = self.cursor.tokens;
        let mut ahead = tokens[position.min(tokens.len() - 1)..].iter();
        *ahead.find(|token| token.kind != TokenKind::Pragma).unwrap_or(&self.cursor.token)
    }

    pub(super) fn loc(&self) -> Loc {
        self.cursor.token.loc
    }

    pub(super) fn at_end(&self) -> bool {
        self.cursor.token.kind == TokenKind::End
    }

    pub(super) fn at(&self, punct: Punct) -> bool {
        self.cursor.token.kind == TokenKind::Punct(punct)
    }

    pub(super) fn next_is(&self, punct: Punct) -> bool {
        self.peek().kind == TokenKind::Punct(punct)
    }

    pub(super) fn eat(&mut self, punct: Punct) -> bool {
        let found = self.at(punct);
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn expect(&mut self, punct: Punct) -> Parsed<()> {
        if self.eat(punct) {
            return Ok(());
        }
        let spelling = match punct {
            Punct::LParen => "`(`",
            Punct::RParen => "`)`",
            Punct::RBracket => "`]`",
            Punct::LBrace => "`{`",
            Punct::RBrace => "`}`",
            Punct::Colon => "`:`",
            Punct::Comma => "`,`",
            Punct::Eq => "`=`",
            _ => "`;`",
        };
        // A missing end belongs to the line that lacks it.
        let starts_line = self.cursor.token.flags.contains(TokenFlags::LINE_START) || self.at_end();
        let back = usize::from(starts_line && punct != Punct::LBrace);
        let loc = self.cursor.tokens[self.cursor.position.saturating_sub(back)].loc;
        self.expected_at(loc, spelling)
    }

    /// Parses what stands between parentheses.
    pub(super) fn parenthesised<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(Punct::LParen)?;
        let value = inside(self)?;
        self.expect(Punct::RParen)?;
        Ok(value)
    }

    /// The position after the bracket that matches the one at `position`.
    pub(super) fn past_brackets(&self, position: usize) -> usize {
        let (tokens, mut depth) = (self.cursor.tokens, 0);
        let closing = tokens[position..].iter().position(|token| {
            depth += bracket_step(token);
            depth <= 0
        });
        closing.map_or(usize::MAX, |distance| position + distance + 1).min(tokens.len() - 1)
    }

    pub(super) fn skip_brackets(&mut self) {
        let end = self.past_brackets(self.cursor.position);
        while self.cursor.position < end {
            self.advance();
        }
    }

    fn reserved(&self, token: Token) -> Option<(Keyword, Reserved)> {
        (token.kind == TokenKind::Identifier).then(|| keywords::lookup(token.text, self.dialect))?
    }

    fn unless_hidden(&self, name: Name, entry: Option<(Keyword, Reserved)>) -> Option<Keyword> {
        let (keyword, reserved) = entry?;
        (reserved != Reserved::Soft || self.scopes.ordinary(name).is_none()).then_some(keyword)
    }

    pub(super) fn keyword(&self) -> Option<Keyword> {
        self.unless_hidden(self.cursor.token.text, self.cursor.keyword)
    }

    pub(super) fn keyword_of(&self, token: Token) -> Option<Keyword> {
        self.unless_hidden(token.text, self.reserved(token))
    }

    pub(super) fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = self.keyword() == Some(keyword);
        if found {
            self.advance();
        }
        found
    }

    /// Whether the current token can be declared.
    pub(super) fn at_identifier(&self) -> bool {
        self.cursor.token.kind == TokenKind::Identifier
            && self.cursor.keyword.is_none_or(|(_, reserved)| reserved == Reserved::Soft)
    }

    pub(super) fn identifier(&mut self) -> Parsed<Token> {
        if self.at_identifier() { Ok(self.advance()) } else { self.expected("a name") }
    }

    /// Whether the token stands in a bundled header, as opposed to coming from one's macro.
    pub(super) fn is_bundled(&self, token: Token) -> bool {
        if token.expansion == ExpansionId::NONE {
            token.flags.contains(TokenFlags::BUNDLED)
        } else {
            self.sources.is_bundled(token.loc)
        }
    }
}

/// How a token changes the depth of brackets.
pub(super) fn bracket_step(token: &Token) -> i32 {
    match token.kind {
        TokenKind::Punct(Punct::LParen | Punct::LBracket | Punct::LBrace) => 1,
        TokenKind::Punct(Punct::RParen | Punct::RBracket | Punct::RBrace) => -1,
        _ => 0,
    }
}
