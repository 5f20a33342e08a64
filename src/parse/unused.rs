//! Passes over the prototypes that a unit never names, if a bundled header or an earlier unit has them.
//!
//! They are most of the tokens of a small file, and would be most of the memory of a large program. Nothing can come to
//! miss one: a builtin, or another unit, that needs a function after all finds it in the unit that declares the whole
//! library, or in the earlier unit. That one also has the comments.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::keywords::{Keyword, Storage};
use super::scope::Namespace;
use super::{Parsed, Parser};
use crate::ir::Prototype;
use crate::name::Name;
use crate::preprocess::{Preprocessed, Punct, TokenKind};

/// Whether an earlier unit has the prototype.
pub type IsRepeated<'a> = &'a dyn Fn(Prototype) -> bool;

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
    /// Reads a declaration at file scope, unless it is such a prototype.
    pub(super) fn needed_declaration(&mut self) -> Parsed<()> {
        let is_bundled = self.is_bundled(self.cursor.token);
        let Some((end, is_named_again)) = self.end_of_prototype(is_bundled) else {
            return self.declaration(&mut Vec::new());
        };
        if is_bundled {
            self.seek(end);
            return Ok(());
        }
        let mut hasher = FxHasher::default();
        self.cursor.tokens[self.cursor.position..end].iter().for_each(|token| token.text.hash(&mut hasher));
        let prototype = Prototype { start: self.loc(), digest: hasher.finish() };
        if !is_named_again && (self.is_repeated)(prototype) {
            self.seek(end);
            let mut notes = self.notes.held.take();
            self.close_notes(&mut notes);
            self.take_comment_below(&mut notes, false);
            return Ok(());
        }
        self.declaration(&mut Vec::new())?;
        // A definition in the old style also has a `;` before any brace.
        self.unit.prototypes.extend((self.cursor.position == end).then_some(prototype));
        Ok(())
    }

    /// Only for `type name(...) attributes;` that can declare nothing else, not even a tag. Also says whether the unit
    /// names it again, which a bundled one must not.
    fn end_of_prototype(&self, is_bundled: bool) -> Option<(usize, bool)> {
        let mentions = self.mentions.as_ref()?;
        let tokens = &self.cursor.tokens[self.cursor.position..];
        let open =
            tokens.iter().position(|token| token.kind != TokenKind::Identifier && !token.is(Punct::Star))?;
        let name = tokens[open.checked_sub(1)?];
        let is_name = name.kind == TokenKind::Identifier && self.keyword_of(name).is_none();
        let is_named_again = is_name && mentions.0[name.text.index()] > 1;
        if !is_name || !tokens[open].is(Punct::LParen) || is_bundled && is_named_again {
            return None;
        }
        let is_known_tag = |distance: usize| {
            tokens.get(distance).is_some_and(|tag| self.scopes.find(tag.text, Namespace::Tag).is_some())
        };
        let mut depth = 0;
        for (distance, token) in tokens.iter().enumerate() {
            depth += token.parenthesis_step();
            match token.kind {
                TokenKind::Punct(Punct::Semicolon) => {
                    return Some((self.cursor.position + distance + 1, is_named_again));
                }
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
