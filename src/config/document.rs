//! Loads YAML with the place of each scalar in the file.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{Location, MessageFormatter, Spanned, UserMessageFormatter};

use super::schema::Switch;
use crate::source::{Diagnostic, Loc, Sources};

/// A scalar as it is spelled, so that `NULL`, `TRUE` and `0x10` stay C. Bare `null` and `~` are empty.
#[derive(Default)]
pub(super) struct Text {
    value: String,
    location: Option<Location>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.value
    }

    /// `None` if it is absent or empty.
    pub fn given(&self) -> Option<&str> {
        Some(self.as_str()).filter(|text| !text.is_empty())
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let mut scalar = Spanned::<String>::deserialize(deserializer)?;
        let is_bare = scalar.defined.span().len() == scalar.value.len() as u64;
        if is_bare && matches!(&*scalar.value, "null" | "~") {
            scalar.value.clear();
        }
        Ok(Text { value: scalar.value, location: Some(scalar.defined) })
    }
}

pub(super) struct Document {
    pub text: String,
    /// YAML counts characters, and a `Loc` the bytes of the file. This has one for each character,
    /// and one for the end.
    locs: Vec<Loc>,
}

impl Document {
    pub fn open(path: &Path, sources: &Sources) -> Result<Document, Diagnostic> {
        let unreadable =
            |reason: &str| Diagnostic::error(Loc::NONE, format!("cannot read {}: {reason}", path.display()));
        let file = sources
            .open(path)
            .map_err(|error| unreadable(&error.to_string()))?
            .ok_or_else(|| unreadable("there is no such file"))?;
        let bytes = &file.bytes[file.text_offset()..];
        if bytes.contains(&0) {
            return Err(unreadable("it is UTF-16 or binary").help("save it as UTF-8"));
        }
        let mut text = String::with_capacity(bytes.len());
        let mut next = Loc(file.start.0 + file.text_offset() as u32);
        let mut locs = vec![next];
        for chunk in bytes.utf8_chunks() {
            let valid = chunk.valid().chars().map(|c| (c, c.len_utf8()));
            let latin_1 = chunk.invalid().iter().map(|&byte| (char::from(byte), 1));
            for (character, width) in valid.chain(latin_1) {
                text.push(character);
                next.0 += width as u32;
                locs.push(next);
            }
        }
        Ok(Document { text, locs })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let options = serde_saphyr::options! { null_as_string: true };
        serde_saphyr::from_str_with_options(&self.text, options).map_err(|error| {
            if let Some(colon) = self.text.find(":\u{a0}") {
                return Diagnostic::error(
                    self.loc_of_byte(colon + 1),
                    "YAML needs an ordinary space here, not a no-break one",
                );
            }
            let message = UserMessageFormatter.format_message(error.without_snippet());
            Diagnostic::error(self.loc_of(error.location()), message)
        })
    }

    pub fn loc(&self, text: &Text) -> Loc {
        self.loc_of(text.location)
    }

    /// Where the flag is set, if it is.
    pub fn if_set(&self, switch: &Switch) -> Option<Loc> {
        let set = switch.as_ref().filter(|switch| switch.value == Some(true))?;
        Some(self.loc_of(Some(set.defined)))
    }

    pub fn error(&self, text: &Text, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.loc(text), message)
    }

    /// A whole number, which is octal after `0` or `0o`, as cxgo reads it.
    pub fn number(&self, text: &Text) -> Result<Option<u32>, Diagnostic> {
        let parse = |digits: &str| match digits.strip_prefix('0') {
            Some(octal) if !octal.is_empty() => u32::from_str_radix(octal.trim_start_matches('o'), 8),
            _ => digits.parse(),
        };
        let number = text.given().map(parse).transpose();
        number.map_err(|_| self.error(text, format!("`{}` is not a count", text.as_str())))
    }

    /// The place of the character that starts at or after a byte of `text`.
    pub fn loc_of_byte(&self, offset: usize) -> Loc {
        self.locs[self.text.char_indices().take_while(|&(at, _)| at < offset).count()]
    }

    fn loc_of(&self, location: Option<Location>) -> Loc {
        let characters = location.map_or(0, |location| location.span().offset());
        self.locs[(characters as usize).min(self.locs.len() - 1)]
    }
}
