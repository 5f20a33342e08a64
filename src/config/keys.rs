//! Warns about each key that has no effect: cxgo's that we do not act on, and unknown ones.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::schema::{Document, Text};
use crate::source::Diagnostic;

/// The keys of one kind of mapping, separated by spaces.
struct Vocabulary {
    effective: &'static str,
    only_in_cxgo: &'static str,
}

const TOP: Vocabulary = Vocabulary {
    effective: "root out package include sys_include ignore_include_dir define predef files",
    only_in_cxgo: "vcs branch subpackage include_map no_libs int_size ptr_size wchar_size use_go_int \
        unexported_fields forward_decl flatten_all implicit_returns int_reformat keep_free do_not_edit \
        file_pref src_files exec_before exec_after idents replace skip flatten hooks",
};
const DEFINE: Vocabulary = Vocabulary {
    effective: "name value",
    only_in_cxgo: "",
};
const FILE: Vocabulary = Vocabulary {
    effective: "name disabled go predef",
    only_in_cxgo: "content flatten_all forward_decl max_decl skip idents replace",
};

pub(super) fn check(document: &Document) -> Result<Vec<Diagnostic>, Diagnostic> {
    let top: Keys = document.parse()?;
    let lists: Lists = document.parse()?;
    let defines = lists.define.iter().flatten().map(|keys| (keys, &DEFINE));
    let files = lists.files.iter().flatten().map(|keys| (keys, &FILE));
    let mut warnings = Vec::new();
    for (keys, vocabulary) in [(&top, &TOP)].into_iter().chain(defines).chain(files) {
        warnings.extend(
            keys.0
                .iter()
                .filter_map(|key| vocabulary.warning(document, key)),
        );
    }
    warnings.sort_by_key(|warning| warning.loc);
    Ok(warnings)
}

impl Vocabulary {
    fn warning(&self, document: &Document, key: &Text) -> Option<Diagnostic> {
        let name = key.as_str();
        let is_in = |list: &str| list.split_whitespace().any(|known| known == name);
        if is_in(self.effective) {
            return None;
        }
        let loc = document.loc(key);
        Some(if is_in(self.only_in_cxgo) {
            Diagnostic::warning(
                loc,
                format!("cxgo's key `{name}` is not supported yet and has no effect"),
            )
        } else {
            let known = self.effective.replace(' ', ", ");
            Diagnostic::warning(loc, format!("unknown key `{name}`"))
                .help(format!("the keys here are {known}"))
        })
    }
}

#[derive(Deserialize)]
struct Lists {
    define: Option<Vec<Keys>>,
    files: Option<Vec<Keys>>,
}

/// The keys of a mapping, whatever its values.
#[derive(Default)]
struct Keys(Vec<Text>);

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Keys, D::Error> {
        deserializer.deserialize_map(Keys::default())
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = Keys;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Keys, A::Error> {
        while let Some((key, IgnoredAny)) = map.next_entry()? {
            self.0.push(key);
        }
        Ok(self)
    }
}
