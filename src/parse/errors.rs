//! Reports errors, and finds the place to resume after one.

use super::keywords::Keyword;
use super::{Parsed, Parser, Reported};
use crate::preprocess::{ExpansionId, Punct, Token, TokenFlags, TokenKind};
use crate::source::{Diagnostic, Loc};

const MAX_ERRORS: usize = 20;

impl Parser<'_> {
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
    pub(super) fn expected_at<T>(&mut self, loc: Loc, what: &str) -> Parsed<T> {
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
