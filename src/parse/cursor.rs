//! Moves over the tokens, reports errors, and finds the place to resume after one.

use super::keywords::{self, Keyword, Reserved};
use super::{Parsed, Parser, Reported};
use crate::name::Name;
use crate::preprocess::{ExpansionId, Punct, Token, TokenFlags, TokenKind};
use crate::source::{Diagnostic, Loc};

/// For statements, expressions, declarators and initialisers together.
const MAX_NESTING: u32 = 10_000;
/// For `else if` and for operators that group to the left, which nest in the tree but not in the text.
const MAX_CHAIN: u32 = 25_000;
const MAX_ERRORS: usize = 20;

pub(super) struct Cursor<'a> {
    pub tokens: &'a [Token],
    /// Never that of a pragma.
    pub position: usize,
    pub token: Token,
    keyword: Option<(Keyword, Reserved)>,
    nesting: u32,
    /// The `else if`s around the current token.
    branches: u32,
    /// The most operators in a row within the expression in progress.
    links: u32,
    gave_up: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Cursor<'a> {
        Cursor {
            tokens,
            position: 0,
            token: tokens[0],
            keyword: None,
            nesting: 0,
            branches: 0,
            links: 0,
            gave_up: false,
        }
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

    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        if !self.cursor.gave_up {
            let expansion = self.expansion_at(diagnostic.loc);
            self.errors.push(self.input.with_macro_chain(diagnostic, expansion));
            self.cursor.gave_up = self.errors.len() >= MAX_ERRORS;
        }
        Reported
    }

    /// All tokens of a macro's body have the place of its use, so this is the innermost expansion
    /// that holds those on both sides of the cursor.
    fn expansion_at(&self, loc: Loc) -> ExpansionId {
        let so_far = self.cursor.tokens[..=self.cursor.position].iter();
        let mut there = so_far.rev().filter(|token| token.loc == loc).map(|token| token.expansion);
        let mut one = there.next().unwrap_or(ExpansionId::NONE);
        let mut other = there.next().filter(|_| self.loc() == loc).unwrap_or(one);
        // An expansion is numbered after its parent.
        while one != other {
            (one, other) = (one.min(other), self.input.expansions[one.max(other)].parent);
        }
        one
    }

    #[cold]
    pub(super) fn error<T>(&mut self, loc: Loc, message: impl Into<String>) -> Parsed<T> {
        Err(self.report(Diagnostic::error(loc, message)))
    }

    pub(super) fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        let back = usize::from(self.at_end());
        self.expected_at(self.cursor.tokens[self.cursor.position.saturating_sub(back)].loc, what)
    }

    #[cold]
    fn expected_at<T>(&mut self, loc: Loc, what: &str) -> Parsed<T> {
        let Token { kind, text, .. } = self.cursor.token;
        match kind {
            TokenKind::End => {
                let failure = self.error(loc, format!("expected {what} before the end of the file"));
                self.cursor.gave_up = true;
                failure
            }
            TokenKind::Stray if text.bytes().iter().any(|b| b"'\"".contains(b)) => {
                self.error(self.loc(), "this literal has no closing quote")
            }
            TokenKind::Stray => self.error(self.loc(), format!("stray `{text}` in the program")),
            _ => self.error(loc, format!("expected {what} before `{text}`")),
        }
    }

    /// Runs a production that can contain itself.
    #[inline]
    pub(super) fn nested<T>(&mut self, production: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.cursor.nesting >= MAX_NESTING {
            return self.give_up(format!("the code is nested more than {MAX_NESTING} levels deep"));
        }
        self.cursor.nesting += 1;
        let result = if self.cursor.nesting.is_multiple_of(8) {
            crate::stack::deeper(|| production(self))
        } else {
            production(self)
        };
        self.cursor.nesting -= 1;
        result
    }

    /// Runs the production of an `if` behind an `else`, which is no level of nesting.
    pub(super) fn chained_branch<T>(&mut self, production: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.cursor.branches >= MAX_CHAIN {
            return self.give_up(format!("this `if` has more than {MAX_CHAIN} branches"));
        }
        (self.cursor.branches, self.cursor.nesting) = (self.cursor.branches + 1, self.cursor.nesting - 1);
        let result = crate::stack::deeper(|| production(self));
        (self.cursor.branches, self.cursor.nesting) = (self.cursor.branches - 1, self.cursor.nesting + 1);
        result
    }

    /// Runs a production whose operators do not follow those of its neighbours.
    #[inline]
    pub(super) fn own_chain<T>(&mut self, production: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.cursor.links);
        let result = production(self);
        self.cursor.links = self.cursor.links.max(outer);
        result
    }

    /// Counts an operator that takes all before it as an operand.
    #[inline]
    pub(super) fn link(&mut self) -> Parsed<()> {
        self.cursor.links += 1;
        if self.cursor.links > MAX_CHAIN {
            return self.give_up(format!("this expression has more than {MAX_CHAIN} operators in a row"));
        }
        Ok(())
    }

    /// Reports that a limit is passed, after which nothing more is read.
    #[cold]
    pub(super) fn give_up<T>(&mut self, message: String) -> Parsed<T> {
        let failure = self.error(self.loc(), message);
        self.cursor.gave_up = true;
        failure
    }

    /// Runs the production of a statement or declaration, and skips its rest if it fails.
    pub(super) fn recovering(&mut self, production: impl FnOnce(&mut Self) -> Parsed<()>) {
        let (start, depth) = (self.cursor.position, self.scopes.depth());
        if production(self).is_ok() {
            return;
        }
        while self.scopes.depth() > depth {
            self.scopes.pop();
        }
        let end = if self.cursor.gave_up { self.cursor.tokens.len() - 1 } else { self.end_of_failed(start) };
        self.seek(end);
    }

    fn end_of_failed(&self, start: usize) -> usize {
        let tokens = self.cursor.tokens;
        let (mut braces, mut parentheses) = (0, 0);
        let is_loop = self.keyword_of(tokens[start]) == Some(Keyword::For);
        for (index, pair) in (start..).zip(tokens[start..].windows(2)) {
            let TokenKind::Punct(punct) = pair[0].kind else {
                continue;
            };
            match punct {
                Punct::LBrace => braces += 1,
                Punct::RBrace if braces == 0 => return index.max(start + 1),
                Punct::RBrace => braces -= 1,
                Punct::LParen => parentheses += 1,
                Punct::RParen => parentheses -= 1,
                _ => {}
            }
            let ends = match punct {
                Punct::Semicolon => !is_loop || parentheses <= 0,
                Punct::RBrace => pair[1].flags.contains(TokenFlags::LINE_START),
                _ => false,
            };
            let continues = self.keyword_of(pair[1]) == Some(Keyword::Else);
            if ends && !continues && braces == 0 && index + 1 >= self.cursor.position {
                return index + 1;
            }
        }
        tokens.len() - 1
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
