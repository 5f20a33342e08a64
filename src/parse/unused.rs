//! Passes over the prototypes that a unit never names, if a bundled header or an earlier unit has them.
//!
//! They are most of the tokens of a small file, and would be most of the memory of a large program. Nothing can come to
//! miss one: a builtin, or another unit, that needs a function after all finds it in the unit that declares the whole
//! library, or in the earlier unit. That one also has the comments.

use super::Parser;
use super::keywords::{Keyword, Storage};
use super::scope::Namespace;
use crate::name::Name;
use crate::preprocess::{Preprocessed, Punct, TokenKind};
use crate::source::Loc;

/// Whether an earlier unit has the prototype whose name stands at that place.
pub type IsRepeated<'a> = &'a dyn Fn(Loc, Name) -> bool;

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
        let Some(end) = self.end_of_unused_prototype() else { return false };
        let is_bundled = self.is_bundled(self.cursor.token);
        self.seek(end);
        if !is_bundled {
            let mut notes = self.notes.held.take();
            self.close_notes(&mut notes);
            self.take_comment_below(&mut notes, false);
        }
        true
    }

    /// Only for `type name(...) attributes;` that can declare nothing else, not even a tag.
    fn end_of_unused_prototype(&self) -> Option<usize> {
        let mentions = self.mentions.as_ref()?;
        let tokens = &self.cursor.tokens[self.cursor.position..];
        let open =
            tokens.iter().position(|token| token.kind != TokenKind::Identifier && !token.is(Punct::Star))?;
        let name = tokens[open.checked_sub(1)?];
        let is_name = name.kind == TokenKind::Identifier && self.keyword_of(name).is_none();
        if !is_name || !tokens[open].is(Punct::LParen) || mentions.0[name.text.index()] > 1 {
            return None;
        }
        if !self.is_bundled(self.cursor.token) && !(self.is_repeated)(name.loc, name.text) {
            return None;
        }
        let is_known_tag = |distance: usize| {
            tokens.get(distance).is_some_and(|tag| self.scopes.find(tag.text, Namespace::Tag).is_some())
        };
        let mut depth = 0;
        for (distance, token) in tokens.iter().enumerate() {
            depth += token.parenthesis_step();
            match token.kind {
                TokenKind::Punct(Punct::Semicolon) => return Some(self.cursor.position + distance + 1),
                TokenKind::Punct(Punct::Comma) if depth == 0 => return None,
                TokenKind::Punct(Punct::LBrace | Punct::Eq) | TokenKind::Pragma => return None,
                TokenKind::Identifier => match self.keyword_of(*token) {
                    Some(Keyword::Storage(Storage::Typedef)) => return None,
                    Some(Keyword::Struct | Keyword::Union | Keyword::Enum) if !is_known_tag(distance + 1) => {
                        return None;
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        None
    }
}
