//! The keys of `cxgo.yml` that have an effect, and loading them with their places in the file.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{Location, MessageFormatter, Spanned, UserMessageFormatter};

use crate::source::{Diagnostic, Loc, Sources};

// Lists and flags are `Option`s so that YAML's null leaves them empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub root: Text,
    pub out: Text,
    pub package: Text,
    pub include: Option<Vec<Text>>,
    pub sys_include: Option<Vec<Text>>,
    pub ignore_include_dir: Option<bool>,
    pub define: Option<Vec<Define>>,
    pub predef: Text,
    pub files: Option<Vec<FileEntry>>,
}

#[derive(Deserialize)]
pub(super) struct Define {
    pub name: Text,
    #[serde(default)]
    pub value: Text,
}

#[derive(Deserialize)]
pub(super) struct FileEntry {
    pub name: Text,
    pub disabled: Option<bool>,
    #[serde(default)]
    pub go: Text,
    #[serde(default)]
    pub predef: Text,
    /// Makes the entry a Go file's and not a C file's.
    #[serde(default)]
    pub content: Text,
}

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
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let mut scalar = Spanned::<String>::deserialize(deserializer)?;
        let is_bare = scalar.defined.span().len() == scalar.value.len() as u64;
        if is_bare && matches!(&*scalar.value, "null" | "~") {
            scalar.value.clear();
        }
        Ok(Text {
            value: scalar.value,
            location: Some(scalar.defined),
        })
    }
}

pub(super) struct Document<'s> {
    bytes: &'s [u8],
    text: String,
    start: Loc,
}

impl<'s> Document<'s> {
    pub fn open(path: &Path, sources: &'s Sources) -> Result<Document<'s>, Diagnostic> {
        let unreadable = |reason: &str| {
            Diagnostic::error(
                Loc::NONE,
                format!("cannot read {}: {reason}", path.display()),
            )
        };
        let file = sources
            .open(path)
            .map_err(|error| unreadable(&error.to_string()))?
            .ok_or_else(|| unreadable("there is no such file"))?;
        let bytes = &file.bytes[file.text_offset()..];
        if bytes.contains(&0) {
            return Err(unreadable("it is UTF-16 or binary").help("save it as UTF-8"));
        }
        // Bytes that are not UTF-8 are read as Latin-1.
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
        }
        let start = Loc(file.start.0 + file.text_offset() as u32);
        Ok(Document { bytes, text, start })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let options = serde_saphyr::options! { null_as_string: true };
        serde_saphyr::from_str_with_options(&self.text, options).map_err(|error| {
            let message = UserMessageFormatter.format_message(error.without_snippet());
            Diagnostic::error(self.loc_of(error.location()), message)
        })
    }

    pub fn loc(&self, text: &Text) -> Loc {
        self.loc_of(text.location)
    }

    pub fn error(&self, text: &Text, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.loc(text), message)
    }

    /// YAML counts characters, and a `Loc` the bytes of the file.
    fn loc_of(&self, location: Option<Location>) -> Loc {
        let characters = location.map_or(0, |location| location.span().offset());
        let widths = self.bytes.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().chars().map(char::len_utf8);
            valid.chain(chunk.invalid().iter().map(|_| 1))
        });
        Loc(self.start.0 + widths.take(characters as usize).sum::<usize>() as u32)
    }
}
