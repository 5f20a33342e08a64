//! The config's `api`.

use std::path::Path;

use globset::Glob;
use serde::Deserialize;

use super::document::{Document, Text};
use super::schema::items;
use crate::go::identifiers::is_package_name;
use crate::project::api::{Kind, Settings, Status, Wish};
use crate::source::Diagnostic;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ApiEntry {
    headers: Option<Vec<Text>>,
    instance: Option<bool>,
    declarations: Option<Vec<DeclarationEntry>>,
    errors: Option<Vec<ErrorEntry>>,
}

#[derive(Deserialize)]
struct DeclarationEntry {
    name: Text,
    #[serde(default)]
    rename: Text,
    export: Option<bool>,
    method: Option<bool>,
    #[serde(default)]
    r#type: Text,
    #[serde(default)]
    length: Text,
    #[serde(default)]
    free: Text,
    parts: Option<Vec<DeclarationEntry>>,
}

#[derive(Deserialize)]
struct ErrorEntry {
    functions: Vec<Text>,
    ok: Option<Vec<Text>>,
    #[serde(default)]
    from: Text,
    #[serde(default)]
    message: Text,
}

impl Document {
    pub fn api(&self, entry: &ApiEntry, root: &Path) -> Result<Settings, Diagnostic> {
        Ok(Settings {
            headers: super::under(root, &entry.headers),
            instance: entry.instance == Some(true),
            wishes: self.wishes(&entry.declarations, true)?,
            statuses: items(&entry.errors)
                .iter()
                .map(|entry| self.status(entry))
                .collect::<Result<_, _>>()?,
            ..Settings::default()
        })
    }

    fn wishes(
        &self,
        entries: &Option<Vec<DeclarationEntry>>,
        are_declarations: bool,
    ) -> Result<Vec<Wish>, Diagnostic> {
        let wish = |entry: &DeclarationEntry| {
            let is_valid = |name: &&str| {
                is_package_name(name) && (!are_declarations || name.starts_with(char::is_uppercase))
            };
            if let Some(name) = entry.rename.given().filter(|name| !is_valid(name)) {
                return Err(self.error(&entry.rename, format!("`{name}` is not a name that Go exports")));
            }
            Ok(Wish {
                name: entry.name.as_str().into(),
                loc: self.loc(&entry.name),
                rename: entry.rename.given().map(Into::into),
                export: entry.export,
                method: entry.method,
                kind: self.one_of(&entry.r#type, &Kind::NAMES)?,
                length: entry.length.given().map(Into::into),
                free: entry.free.given().map(Into::into),
                fields: self.wishes(&entry.parts, false)?,
            })
        };
        items(entries).iter().map(wish).collect()
    }

    fn status(&self, entry: &ErrorEntry) -> Result<Status, Diagnostic> {
        let matcher = |pattern: &Text| match Glob::new(pattern.as_str()) {
            Ok(glob) => Ok(glob.compile_matcher()),
            Err(error) => Err(self.error(pattern, format!("this is not a pattern: {}", error.kind()))),
        };
        Ok(Status {
            functions: entry.functions.iter().map(matcher).collect::<Result<_, _>>()?,
            loc: self.loc(entry.functions.first().unwrap_or(&entry.message)),
            ok: items(&entry.ok).iter().map(|text| text.as_str().into()).collect(),
            from: entry.from.given().map(Into::into),
            message: entry.message.given().map(Into::into),
        })
    }
}
