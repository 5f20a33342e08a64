//! Passes over the prototypes of the bundled headers that a unit never names.
//!
//! They are most of the tokens of a small file. Nothing can come to miss one: a builtin, or another
//! unit, that needs a function after all finds it in the unit that declares the whole library.

use super::Parser;
use super::keywords::{Keyword, Storage};
use crate::name::Name;
use crate::preprocess::{Preprocessed, Punct, TokenKind};

/// How often each identifier stands in a unit, by `Name::index`, up to 255.
pub(super) struct Mentions(Vec<u8>);

impl Mentions {
    pub fn count(input: &Preprocessed) -> Mentions {
        let mut mentions = Mentions(Vec::new());
        let lists = input.samples.iter().map(|(_, tokens)| tokens).chain([&input.tokens]);
        for tokens in lists {
            for token in tokens.iter().filter(|token| token.kind == TokenKind::Identifier) {
                if mentions.add(token.text) == 1
                    && let Some(plain) = token.text.bytes().strip_prefix(b"__builtin_")
                {
                    mentions.add(Name::from_bytes(plain));
                }
            }
        }
        mentions
    }

    #[inline]
    fn add(&mut self, name: Name) -> u8 {
        if self.0.len() <= name.index() {
            self.0.resize((name.index() + 1).next_power_of_two(), 0);
        }
        let count = &mut self.0[name.index()];
        *count = count.saturating_add(1);
        *count
    }
}

impl Parser<'_> {
    pub(super) fn skip_unused_prototype(&mut self) -> bool {
        let end = self.end_of_unused_prototype();
        end.inspect(|&end| self.seek(end)).is_some()
    }

    /// Only for `type name(...) attributes;` that can declare nothing else, not even a tag.
    fn end_of_unused_prototype(&self) -> Option<usize> {
        let mentions = self.mentions.as_ref().filter(|_| self.is_bundled(self.cursor.token))?;
        let tokens = &self.cursor.tokens[self.cursor.position..];
        let open =
            tokens.iter().position(|token| token.kind != TokenKind::Identifier && !token.is(Punct::Star))?;
        let name = tokens[open.checked_sub(1)?];
        let is_name = name.kind == TokenKind::Identifier && self.keyword_of(name).is_none();
        if !is_name || !tokens[open].is(Punct::LParen) || mentions.0[name.text.index()] > 1 {
            return None;
        }
        let mut depth = 0;
        for (distance, token) in tokens.iter().enumerate() {
            depth += token.parenthesis_step();
            match token.kind {
                TokenKind::Punct(Punct::Semicolon) => return Some(self.cursor.position + distance + 1),
                TokenKind::Punct(Punct::Comma) if depth == 0 => return None,
                TokenKind::Punct(Punct::LBrace | Punct::Eq) | TokenKind::Pragma => return None,
                TokenKind::Identifier if self.keyword_of(*token).is_some_and(declares_more) => return None,
                _ => {}
            }
        }
        None
    }
}

fn declares_more(keyword: Keyword) -> bool {
    matches!(keyword, Keyword::Storage(Storage::Typedef) | Keyword::Struct | Keyword::Union | Keyword::Enum)
}
