//! `#pragma` and `_Pragma`. Those that are not the preprocessor's own go on to the parser.

use super::directive::{plain_string, spell};
use super::unit::Unit;
use super::*;
use crate::name::Name;

impl Unit<'_> {
    /// `start` is the `#` or the `_Pragma`.
    pub fn pragma(&mut self, start: Token, operands: &[Token]) {
        let word = |index: usize| operands.get(index).map_or("", |token| token.text.as_str());
        let string = || operands.get(2).and_then(plain_string);
        match (word(0), word(1)) {
            ("once", _) => _ = self.once_only.insert(self.file.source.id),
            (action @ ("push_macro" | "pop_macro"), _) => match string() {
                Some(name) if action == "push_macro" => self.push_macro(Name::new(&name)),
                Some(name) => self.pop_macro(Name::new(&name)),
                None => self.error(start.loc, format!("expected `{action}(\"NAME\")`")),
            },
            ("GCC", "error") => self.error(start.loc, string().unwrap_or_default()),
            ("GCC", "warning") => {
                self.warn(Diagnostic::warning(start.loc, string().unwrap_or_default()));
            }
            // These only choose which diagnostics gcc gives.
            ("GCC", "system_header" | "poison" | "dependency") => {}
            _ => self.out.tokens.push(Token {
                kind: TokenKind::Pragma,
                flags: (start.flags - TokenFlags::BLANK_LINE_BEFORE) | self.file.origin,
                text: Name::from_bytes(&spell(operands)),
                ..start
            }),
        }
    }

    /// C11 6.10.9.
    pub fn pragma_operator(&mut self, name: Token, operands: &[Token]) -> Result<(), Diagnostic> {
        let mut rest = match operands {
            [string] if string.kind == TokenKind::String => literal::contents(string.text.bytes()),
            _ => return Err(Diagnostic::error(name.loc, "`_Pragma` takes one string")),
        };
        let mut text = Vec::with_capacity(rest.len());
        while let [b'\\', byte @ (b'"' | b'\\'), after @ ..] | [byte, after @ ..] = rest {
            text.push(*byte);
            rest = after;
        }
        let lexed = lexer::lex_text(&text, name.loc, TokenFlags::empty(), self.syntax);
        if let Some(error) = lexed.error {
            return Err(Diagnostic::error(name.loc, error.message));
        }
        self.pragma(name, &lexed.tokens);
        self.expander.inherited |= name.flags & expand::SPACING;
        Ok(())
    }

    fn push_macro(&mut self, name: Name) {
        let stack = self.pushed_macros.entry(name).or_default();
        stack.push(self.macros.get(name));
    }

    fn pop_macro(&mut self, name: Name) {
        if let Some(saved) = self.pushed_macros.get_mut(&name).and_then(Vec::pop) {
            self.macros.set(name, saved);
        }
    }
}
