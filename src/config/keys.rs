//! Warns of unknown keys, and of settings of cxgo's that have no meaning here.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::document::{Document, Text};
use super::schema::{Settings, items};
use crate::source::Diagnostic;

const IDENT: &str = "name index rename alias type flatten fields";
const DECLARATION: &str = "name rename export method type length free parts";
const REPLACE: &str = "old regexp new";

/// The keys of each kind of mapping, by the key that it is listed under.
pub const KEYS: [(&str, &str); 13] = [
    (
        "",
        "vcs branch root out package subpackage include sys_include ignore_include_dir include_map no_libs \
        host_headers define predef int_size ptr_size wchar_size use_go_int flatten_all flatten forward_decl \
        implicit_returns int_reformat keep_free hooks line_directives naming strip_prefix rename initialisms \
        unexported_fields do_not_edit file_pref src_files exec_before exec_after idents skip replace rewrite api files \
        unchecked optimize allocators unions",
    ),
    ("define", "name value"),
    ("src_files", "name content perm"),
    (
        "files",
        "name disabled content go predef flatten_all flatten forward_decl max_decl skip idents replace",
    ),
    ("idents", IDENT),
    ("fields", IDENT),
    ("replace", REPLACE),
    ("rename", REPLACE),
    ("rewrite", "declare with match new when"),
    ("api", "headers instance declarations errors"),
    ("declarations", DECLARATION),
    ("parts", DECLARATION),
    ("errors", "functions ok from message"),
];

pub(super) fn check(document: &Document, settings: &Settings) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    add_unknown(document, "", &document.parse()?, &mut warnings);
    for (text, key, sizes, why) in [
        (&settings.int_size, "int_size", &[4, 8][..], "an `int` is held in 4 or 8 bytes"),
        (&settings.ptr_size, "ptr_size", &[8], "the headers and the runtime are those of 64-bit systems"),
        (
            &settings.wchar_size,
            "wchar_size",
            &[4],
            "wide strings and their functions have 4-byte units, as with gcc",
        ),
    ] {
        if document.number(text)?.is_some_and(|asked| asked != 0 && !sizes.contains(&asked)) {
            warnings
                .push(Diagnostic::warning(document.loc(text), format!("this `{key}` is not applied: {why}")));
        }
    }
    let prototypes =
        items(&settings.files).iter().map(|file| &file.forward_decl).chain([&settings.forward_decl]);
    let prototypes = prototypes
        .map(|switch| (switch, "`forward_decl` is not applied: Go rejects a function without a body"));
    for (switch, message) in prototypes.chain([(&settings.hooks, "`hooks` is not applied: use `rewrite`")]) {
        warnings.extend(document.if_set(switch).map(|loc| Diagnostic::warning(loc, message)));
    }
    warnings.sort_by_key(|warning| warning.loc);
    Ok(warnings)
}

fn add_unknown(document: &Document, parent: &str, keys: &Keys, warnings: &mut Vec<Diagnostic>) {
    let Some((_, known)) = KEYS.iter().find(|(owner, _)| *owner == parent) else {
        return;
    };
    for (key, inner) in &keys.0 {
        let name = key.as_str();
        if known.split(' ').any(|known| known == name) {
            add_unknown(document, name, inner, warnings);
        } else {
            let warning = Diagnostic::warning(document.loc(key), format!("unknown key `{name}`"));
            warnings.push(warning.help(format!("the keys here are {}", known.replace(' ', ", "))));
        }
    }
}

/// The keys of a mapping, or of all the mappings in a list. A scalar has none.
#[derive(Default)]
struct Keys(Vec<(Text, Keys)>);

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Keys, D::Error> {
        deserializer.deserialize_any(Keys::default())
    }
}

macro_rules! accept_scalars {
    ($($method:ident($($ty:ty)?)),*) => {
        $(fn $method<E: Error>(self $(, _: $ty)?) -> Result<Keys, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Keys {
    type Value = Keys;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Keys, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Keys, A::Error> {
        while let Some(Keys(entries)) = list.next_element()? {
            self.0.extend(entries);
        }
        Ok(self)
    }

    accept_scalars!(
        visit_unit(),
        visit_none(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );
}
