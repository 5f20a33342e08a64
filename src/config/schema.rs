//! The keys of `cxgo.yml` that have an effect. Lists and flags are `Option`s, so that YAML's null
//! leaves them empty.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use super::document::Text;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub vcs: Text,
    pub branch: Text,
    pub root: Text,
    pub out: Text,
    pub package: Text,
    pub subpackage: Option<bool>,
    pub include: Option<Vec<Text>>,
    pub sys_include: Option<Vec<Text>>,
    pub ignore_include_dir: Option<bool>,
    pub include_map: Option<BTreeMap<String, Text>>,
    pub no_libs: Option<bool>,
    pub host_headers: Option<bool>,
    pub define: Option<Vec<Define>>,
    pub predef: Text,
    pub int_size: Text,
    pub ptr_size: Text,
    pub wchar_size: Text,
    pub use_go_int: Option<bool>,
    pub flatten_all: Option<bool>,
    pub flatten: Option<Vec<Text>>,
    pub forward_decl: Switch,
    pub int_reformat: Option<bool>,
    pub keep_free: Option<bool>,
    pub line_directives: Option<bool>,
    pub unchecked: AllOrListed,
    pub optimize: Option<bool>,
    pub allocators: Option<Vec<Text>>,
    pub unions: Option<Vec<Text>>,
    pub hooks: Switch,
    pub naming: Text,
    pub strip_prefix: Option<Vec<Text>>,
    pub rename: Option<Vec<Replace>>,
    pub initialisms: Option<Vec<Text>>,
    pub unexported_fields: Option<bool>,
    pub do_not_edit: Option<bool>,
    pub file_pref: Text,
    pub src_files: Option<Vec<SourceFile>>,
    pub exec_before: Option<Vec<Text>>,
    pub exec_after: Option<Vec<Text>>,
    pub idents: Option<Vec<IdentEntry>>,
    pub skip: Option<Vec<Text>>,
    pub replace: Option<Vec<Replace>>,
    pub rewrite: Option<Vec<RewriteEntry>>,
    pub api: Option<super::api::ApiEntry>,
    pub files: Option<Vec<FileEntry>>,
}

/// A flag that a message may have to point at.
pub(super) type Switch = Option<Spanned<Option<bool>>>;

/// `true`, or a list of functions.
#[derive(Default)]
pub(super) struct AllOrListed {
    pub all: bool,
    pub listed: Vec<Text>,
}

impl<'de> Deserialize<'de> for AllOrListed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<AllOrListed, D::Error> {
        deserializer.deserialize_any(AllOrListed::default())
    }
}

impl<'de> Visitor<'de> for AllOrListed {
    type Value = AllOrListed;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("true, false or a list of functions")
    }

    fn visit_bool<E: Error>(self, all: bool) -> Result<AllOrListed, E> {
        Ok(AllOrListed { all, ..self })
    }

    fn visit_unit<E: Error>(self) -> Result<AllOrListed, E> {
        Ok(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<AllOrListed, E> {
        match text {
            "" | "null" | "~" => Ok(self),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<AllOrListed, A::Error> {
        while let Some(name) = list.next_element()? {
            self.listed.push(name);
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
pub(super) struct Define {
    pub name: Text,
    #[serde(default)]
    pub value: Text,
}

#[derive(Deserialize)]
pub(super) struct SourceFile {
    pub name: Text,
    #[serde(default)]
    pub content: Text,
    #[serde(default)]
    pub perm: Text,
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
    #[serde(default)]
    pub max_decl: Text,
    pub flatten_all: Option<bool>,
    pub flatten: Option<Vec<Text>>,
    pub forward_decl: Switch,
    pub skip: Option<Vec<Text>>,
    pub idents: Option<Vec<IdentEntry>>,
    pub replace: Option<Vec<Replace>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct IdentEntry {
    pub name: Text,
    pub index: Text,
    pub rename: Text,
    pub alias: Option<bool>,
    pub r#type: Text,
    pub flatten: Option<bool>,
    pub fields: Option<Vec<IdentEntry>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Replace {
    pub old: Text,
    pub regexp: Text,
    pub new: Text,
}

#[derive(Deserialize)]
pub(super) struct RewriteEntry {
    #[serde(default)]
    pub declare: Text,
    #[serde(default)]
    pub with: Text,
    pub r#match: Text,
    pub new: Text,
    #[serde(default)]
    pub when: Text,
}

pub(super) fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}
