//! What the command line and the config ask of the API.

use std::path::PathBuf;

use globset::GlobMatcher;

use crate::source::Loc;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Without any, every external symbol is exported, and the translation keeps its names.
    pub headers: Vec<PathBuf>,
    /// Mutable globals become the fields of a struct.
    pub instance: bool,
    pub wishes: Vec<Wish>,
    pub statuses: Vec<Status>,
    /// The user's Go files in the output folder.
    pub taken_files: Vec<String>,
    /// The record of the API that the output folder holds.
    pub earlier: Option<String>,
}

impl Settings {
    /// Whether the package exports nothing but the API.
    pub fn is_closed(&self) -> bool {
        !self.headers.is_empty()
    }

    pub fn wish(&self, name: &str) -> Option<&Wish> {
        named(&self.wishes, name)
    }
}

/// What a config says of one declaration, parameter, result or member.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub name: String,
    pub loc: Loc,
    pub rename: Option<String>,
    pub export: Option<bool>,
    pub method: Option<bool>,
    pub kind: Option<Kind>,
    /// The sibling or function that counts its elements, or `none`.
    pub length: Option<String>,
    /// The function that releases it.
    pub free: Option<String>,
    pub fields: Vec<Wish>,
}

impl Wish {
    pub fn field(&self, name: &str) -> Option<&Wish> {
        named(&self.fields, name)
    }
}

fn named<'w>(wishes: &'w [Wish], name: &str) -> Option<&'w Wish> {
    wishes.iter().rfind(|wish| wish.name == name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Bool,
    String,
    Slice,
    Pointer,
    Out,
    InOut,
    Any,
    Reader,
    Writer,
    Zero,
}

impl Kind {
    pub const NAMES: [(&str, Kind); 11] = [
        ("number", Kind::Number),
        ("bool", Kind::Bool),
        ("string", Kind::String),
        ("slice", Kind::Slice),
        ("pointer", Kind::Pointer),
        ("out", Kind::Out),
        ("inout", Kind::InOut),
        ("any", Kind::Any),
        ("reader", Kind::Reader),
        ("writer", Kind::Writer),
        ("zero", Kind::Zero),
    ];
}

/// Makes an `error` of the status that some functions give.
#[derive(Clone, Debug)]
pub struct Status {
    pub functions: Vec<GlobMatcher>,
    pub loc: Loc,
    /// Each is a number, a constant or a range such as `0..`.
    pub ok: Vec<String>,
    /// The out-parameter that holds it, if the result does not.
    pub from: Option<String>,
    /// The function that describes a status, or the failure of the first parameter.
    pub message: Option<String>,
}
