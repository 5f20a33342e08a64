//! The API's Go names: without the library's prefix, and for a method, without its type's name.

use rustc_hash::FxHashMap;

use super::conventions;
use crate::go::identifiers::{is_reserved, sanitize};
use crate::go::{Visibility, words};
use crate::project::{NameStyle, Naming};

/// `go vet` expects methods of these names to have the signatures of the standard library's.
const STANDARD_METHODS: &str = "As Format GobDecode GobEncode Is MarshalJSON MarshalXML ReadByte ReadFrom ReadRune \
    Scan Seek UnmarshalJSON UnmarshalXML UnreadByte UnreadRune Unwrap WriteByte WriteTo";

pub fn is_standard_method(name: &str) -> bool {
    STANDARD_METHODS.split(' ').any(|standard| standard == name)
}

pub struct Spelling {
    shortening: Naming,
    whole: Naming,
}

/// Up to the first underscore, or else the first word.
fn head(name: &str) -> &str {
    name.split_once('_').map_or_else(|| words(name).next().unwrap_or(name), |(head, _)| head)
}

/// The head that most of the names have.
fn usual_head<'n>(names: impl Iterator<Item = &'n str>) -> Option<String> {
    let (mut counts, mut total) = (FxHashMap::<String, usize>::default(), 0);
    for name in names {
        *counts.entry(head(name).to_lowercase()).or_default() += 1;
        total += 1;
    }
    counts.into_iter().find(|&(_, count)| count > 1 && count * 5 >= total * 3).map(|(head, _)| head)
}

impl Spelling {
    /// `titles` are what the library is called: its package's name and its headers'.
    pub fn new(configured: &Naming, titles: &[String], functions: &[&str], constants: &[&str]) -> Spelling {
        let mut prefixes: Vec<String> = titles.iter().map(|title| title.to_lowercase()).collect();
        let bare =
            |title: &String| title.strip_suffix("lib").or(title.strip_prefix("lib")).map(str::to_owned);
        prefixes.extend(prefixes.iter().filter_map(bare).filter(|title| title.len() > 1).collect::<Vec<_>>());
        let of_functions = usual_head(functions.iter().copied()).filter(|head| !conventions::is_verb(head));
        prefixes.extend(of_functions.clone());
        let is_related =
            |head: &String| prefixes.iter().any(|known| known.starts_with(head) || head.starts_with(known));
        let of_constants = usual_head(constants.iter().copied()).filter(is_related);
        // `BZ2_bzCompress` says it twice.
        let repeated = of_functions.and_then(|first| {
            let rests = functions.iter().filter_map(|name| name.split_once('_')).map(|(_, rest)| rest);
            usual_head(rests)
                .filter(|second| first.starts_with(second))
                .map(|second| format!("{first}_{second}"))
        });
        prefixes.extend(of_constants.into_iter().chain(repeated));
        prefixes.extend(configured.prefixes.iter().cloned());
        let mut whole =
            Naming { style: NameStyle::Go, prefixes: Vec::new(), taken: Vec::new(), ..configured.clone() };
        whole.initialisms.extend(["OK", "DB"].map(String::from));
        Spelling { shortening: Naming { prefixes, ..whole.clone() }, whole }
    }

    /// The names that a declaration could have, best first.
    pub fn global(&self, name: &str) -> Vec<String> {
        [&self.shortening, &self.whole]
            .map(|naming| exported(naming.global(name, Visibility::Exported)))
            .into()
    }

    pub fn type_name(&self, name: &str) -> Vec<String> {
        let name = name.strip_suffix("_s").filter(|stem| stem.len() > 1).unwrap_or(name);
        let name = if name.is_empty() { "object" } else { name };
        let mut names: Vec<String> =
            [&self.shortening, &self.whole].map(|naming| exported(naming.type_name(name))).into();
        names.push(format!("{}Type", names[0]));
        names
    }

    pub fn method(&self, name: &str, type_name: &str) -> Vec<String> {
        let mut names = self.global(name);
        let starts_word = |rest: &&str| rest.starts_with(char::is_uppercase);
        let shorter = names[0].strip_prefix(type_name).filter(starts_word).map(str::to_owned);
        names.splice(0..0, shorter);
        names.push(format!("{}C", self.global(name)[0]));
        names
    }

    pub fn field(&self, name: &str) -> String {
        exported(self.whole.global(name, Visibility::Exported))
    }

    pub fn local(&self, name: &str) -> String {
        let name = sanitize(&self.whole.local(name));
        let synonyms =
            [("len", "length"), ("string", "text"), ("type", "kind"), ("func", "fn"), ("cap", "capacity")];
        match synonyms.iter().find(|(word, _)| *word == name) {
            Some((_, synonym)) => (*synonym).into(),
            None if is_reserved(&name) => name + "Value",
            None => name,
        }
    }
}

fn exported(name: String) -> String {
    let name = sanitize(&name);
    if name.starts_with(char::is_uppercase) { name } else { format!("X{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_prefix_that_names_the_library_goes() {
        let first = |title: &str, functions: &[&str], constants: &[&str], name: &str| {
            Spelling::new(&Naming::default(), &[title.into()], functions, constants).global(name).remove(0)
        };
        assert_eq!(first("bzlib", &["BZ2_bzRead", "BZ2_bzWrite"], &[], "BZ2_bzRead"), "Read");
        assert_eq!(first("zlib", &["deflate", "crc32"], &["Z_OK", "Z_FINISH"], "Z_OK"), "OK");
        assert_eq!(first("paint", &[], &["COLOR_RED", "COLOR_BLUE"], "COLOR_RED"), "ColorRed");
        assert_eq!(first("point", &["get_x", "get_y"], &[], "get_x"), "GetX");
        assert_eq!(first("sums", &["add_numbers"], &[], "add_numbers"), "AddNumbers");
    }
}
