//! Builds a macro's replacement on the scratch stack: arguments, `#`, `##` and `__VA_OPT__`.
//!
//! Whatever turns out empty leaves a placemarker (C11 6.10.3.3), so `##` always has two operands.
//! The placemarker also keeps the space before it, which a later `#` may show.

use std::ops::Range;

use super::definition::{Action, Part};
use super::expand::{Argument, Call, SPACING};
use super::unit::Unit;
use super::*;
use crate::name::Name;

impl Token {
    pub(super) fn placemarker(self, flags: TokenFlags) -> Token {
        Token { kind: TokenKind::End, flags, text: crate::name!(""), ..self }
    }

    pub(super) fn is_placemarker(&self) -> bool {
        self.kind == TokenKind::End
    }
}

impl<'p> Unit<'p> {
    pub fn substitute(&mut self, call: Call<'p>, mut parts: &[Part]) {
        let mut pasting = false;
        while let [part, after @ ..] = parts {
            parts = after;
            let start = self.expander.scratch.len();
            let mut own = Token { loc: call.name.loc, expansion: call.expansion, ..part.token };
            match part.action {
                Action::Copy => self.expander.scratch.push(own),
                Action::Expanded(index) => {
                    let expanded = self.argument(call, index).expanded;
                    self.push_argument(expanded.unwrap_or_default(), own);
                }
                Action::Written(index) => {
                    let argument = self.argument(call, index);
                    if pasting && self.follows_gnu_comma(call, index) {
                        (pasting, own.flags) = (false, argument.spacing);
                        if argument.omitted {
                            self.expander.scratch[start - 1] = own.placemarker(own.flags);
                        }
                    }
                    self.push_argument(argument.written, own);
                }
                Action::Stringified(index) => {
                    let string = self.stringify(self.argument(call, index).written, own);
                    self.expander.scratch.push(string);
                }
                Action::Optional { length, stringified } => {
                    let content;
                    (content, parts) = parts.split_at(length as usize);
                    self.push_optional(call, content, stringified, own);
                }
            }
            if pasting {
                self.paste(call, start);
            }
            pasting = part.pastes;
        }
    }

    fn argument(&self, call: Call<'p>, index: u32) -> Argument {
        self.expander.arguments[call.first_argument + index as usize].clone()
    }

    /// In GNU C, `, ## __VA_ARGS__` pastes nothing, and loses its comma if the argument is omitted.
    fn follows_gnu_comma(&self, call: Call<'p>, index: u32) -> bool {
        let expander = &self.expander;
        let is_last = call.first_argument + index as usize + 1 == expander.arguments.len();
        let after_comma = expander.scratch.last().is_some_and(|t| t.is(Punct::Comma));
        call.definition.variadic && is_last && after_comma
    }

    fn push_argument(&mut self, range: Range<usize>, parameter: Token) {
        let start = self.expander.scratch.len();
        if self.charge(range.len(), parameter.loc) {
            self.expander.scratch.extend_from_within(range);
        }
        self.stand_for(parameter, start);
    }

    /// Gives the tokens from `start` on the spacing of the one that they replace.
    fn stand_for(&mut self, replaced: Token, start: usize) {
        let scratch = &mut self.expander.scratch;
        match scratch.get_mut(start) {
            Some(first) => first.flags |= replaced.flags & SPACING,
            None => scratch.push(replaced.placemarker(replaced.flags)),
        }
    }

    /// C23 6.10.5.1.
    fn push_optional(&mut self, call: Call<'p>, content: &[Part], stringified: bool, own: Token) {
        let expander = &self.expander;
        let start = expander.scratch.len();
        let variadic = expander.arguments.last().and_then(|a| a.expanded.clone());
        let variadic = &expander.scratch[variadic.unwrap_or_default()];
        if !variadic.iter().all(Token::is_placemarker) {
            self.substitute(call, content);
        }
        if stringified {
            let string = self.stringify(start..self.expander.scratch.len(), own);
            self.expander.scratch.truncate(start);
            self.expander.scratch.push(string);
        }
        self.stand_for(own, start);
    }

    /// C11 6.10.3.2.
    fn stringify(&mut self, range: Range<usize>, operator: Token) -> Token {
        let mut spelling = vec![b'"'];
        let mut space = false;
        for index in range {
            let token = self.expander.scratch[index];
            space |= token.has_space_before();
            let bytes = token.text.bytes();
            if token.is_placemarker() || !self.charge(bytes.len(), operator.loc) {
                continue;
            }
            if std::mem::take(&mut space) && spelling.len() > 1 {
                spelling.push(b' ');
            }
            let is_literal = matches!(token.kind, TokenKind::String | TokenKind::Character);
            for &byte in bytes {
                if byte == b'"' || (is_literal && byte == b'\\') {
                    spelling.push(b'\\');
                }
                spelling.push(byte);
            }
        }
        // Like gcc, drop a last backslash that would escape the closing quote.
        if spelling.iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 1 {
            spelling.pop();
        }
        spelling.push(b'"');
        self.bytes_made += spelling.len();
        Token { kind: TokenKind::String, text: Name::from_bytes(&spelling), ..operator }
    }

    /// Joins the token at `index` in the scratch stack to the one before it (C11 6.10.3.3).
    fn paste(&mut self, call: Call<'p>, index: usize) {
        let right = self.expander.scratch.remove(index);
        let left = self.expander.scratch[index - 1];
        let mut joined = match (left.is_placemarker(), right.is_placemarker()) {
            (_, true) => left,
            (true, false) => right,
            (false, false) => self.join(call, left.text, right.text).unwrap_or(left),
        };
        joined.flags = (joined.flags - SPACING) | (left.flags & SPACING);
        self.expander.scratch[index - 1] = joined;
    }

    fn join(&mut self, call: Call<'p>, left: Name, right: Name) -> Option<Token> {
        let loc = call.name.loc;
        if !self.charge(left.bytes().len() + right.bytes().len(), loc) {
            return None;
        }
        let spelling = [left.bytes(), right.bytes()].concat();
        self.bytes_made += spelling.len();
        let (kind, length) = scan::token(&spelling, self.syntax);
        if length < spelling.len() || kind == TokenKind::Stray {
            let message = format!("pasting `{left}` and `{right}` does not give a token");
            let error = Diagnostic::error(loc, message);
            self.report(self.out.with_macro_chain(error, call.expansion));
            return None;
        }
        let text = match kind {
            TokenKind::Identifier => scan::identifier_name(&spelling),
            _ => Name::from_bytes(&spelling),
        };
        Some(Token {
            kind,
            flags: call.definition.name.flags & TokenFlags::BUNDLED,
            text,
            loc,
            expansion: call.expansion,
        })
    }
}
