//! The naming policy: the Go name that a C name asks for, before clashes are settled.
//!
//! A package-level name passes through the config's rules and loses its prefix. In Go's style every
//! name is then cut into words, at underscores and changes of case, and joined as `mixedCaps`.

use std::borrow::Cow;

use crate::project::{NameStyle, Naming};

/// Go writes these in one case throughout ("Initialisms" in Go's code review comments).
const INITIALISMS: &str = "ACL API ASCII CPU CRC CSS CSV DNS EOF GID GUID HTML HTTP HTTPS ID IO IP JSON \
    OS PDF PID PNG RAM RGB RGBA RPC SQL SSH SSL SVG TCP TLS TTL UDP UI UID URI URL UTF UUID VM XML";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Exported,
    Private,
}

impl Visibility {
    pub fn exported_if(condition: bool) -> Visibility {
        match condition {
            true => Visibility::Exported,
            false => Visibility::Private,
        }
    }
}

impl Naming {
    /// For a function, variable or constant of the package.
    pub fn global(&self, name: &str, visibility: Visibility) -> String {
        self.styled(&self.shortened(name), visibility).into_owned()
    }

    /// Go's style always capitalises a type, so that `node *Node` needs no other name.
    pub fn type_name(&self, name: &str) -> String {
        let name = self.shortened(name);
        let stem = name.strip_suffix("_t").filter(|stem| stem.len() > 1);
        let stem = stem.filter(|_| self.style == NameStyle::Go);
        self.styled(stem.unwrap_or(&name), Visibility::Exported).into_owned()
    }

    pub fn field(&self, name: &str) -> String {
        let name = self.styled(name, Visibility::exported_if(!self.unexported_fields));
        match self.unexported_fields {
            true => name.into_owned(),
            false => capitalised(&name),
        }
    }

    /// For a parameter, local or label.
    pub fn local<'n>(&self, name: &'n str) -> Cow<'n, str> {
        self.styled(name, Visibility::Private)
    }

    fn shortened(&self, name: &str) -> String {
        let mut name = name.to_owned();
        for rule in &self.rules {
            name = rule.pattern.replace_all(&name, &*rule.new).into_owned();
        }
        let rests = self.prefixes.iter().filter_map(|p| without_prefix(&name, p));
        let shortest = rests.min_by_key(|rest| rest.len());
        shortest.unwrap_or(&name).to_owned()
    }

    fn styled<'n>(&self, name: &'n str, visibility: Visibility) -> Cow<'n, str> {
        if self.style == NameStyle::C {
            return name.into();
        }
        let mut joined = String::with_capacity(name.len());
        for word in words(name) {
            if joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
                joined.push('_');
            }
            if joined.is_empty() && visibility == Visibility::Private {
                joined += &word.to_lowercase();
            } else if self.is_initialism(word) {
                joined += &word.to_uppercase();
            } else {
                joined += &capitalised(&word.to_lowercase());
            }
        }
        match joined.starts_with(char::is_alphabetic) {
            true => joined.into(),
            false => name.into(),
        }
    }

    fn is_initialism(&self, word: &str) -> bool {
        let letters = word.trim_end_matches(char::is_numeric);
        let own = self.initialisms.iter().map(String::as_str);
        own.chain(INITIALISMS.split(' '))
            .any(|known| known.eq_ignore_ascii_case(letters) || known.eq_ignore_ascii_case(word))
    }
}

/// What follows the prefix, in any case, if the prefix ends a word and a letter is next.
fn without_prefix<'n>(name: &'n str, prefix: &str) -> Option<&'n str> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    let ends_word = start.ends_with('_')
        || rest.starts_with('_')
        || words(name).any(|word| word.as_ptr() == rest.as_ptr());
    let rest = rest.trim_start_matches('_');
    (start.eq_ignore_ascii_case(prefix) && ends_word && rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// `BZ2_readXMLFile` has the words `BZ2`, `read`, `XML` and `File`.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(['_', '$']).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let mut letters = rest.char_indices().peekable();
            let (_, mut previous) = letters.next()?;
            let mut end = rest.len();
            while let Some((offset, letter)) = letters.next() {
                let before_small = letters.peek().is_some_and(|(_, next)| next.is_lowercase());
                if letter.is_uppercase() && (previous.is_lowercase() || before_small) {
                    end = offset;
                    break;
                }
                previous = letter;
            }
            let (word, after) = rest.split_at(end);
            rest = after;
            Some(word)
        })
    })
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_style_joins_words() {
        let naming = Naming {
            style: NameStyle::Go,
            prefixes: vec!["png".into(), "png_set_".into()],
            ..Naming::default()
        };
        for (c, exported, private) in [
            ("user_id", "UserID", "userID"),
            ("MAX_URL_LENGTH", "MaxURLLength", "maxURLLength"),
            ("readXMLFile", "ReadXMLFile", "readXMLFile"),
            ("utf8_to_utf16", "UTF8ToUTF16", "utf8ToUTF16"),
            ("__version_1_2", "Version1_2", "version1_2"),
            ("_1st", "_1st", "_1st"),
            ("PNG_COLOR", "Color", "color"),
            ("png_set_gamma", "Gamma", "gamma"),
            ("pngRead", "Read", "read"),
            ("pngify", "Pngify", "pngify"),
            ("png_16", "PNG16", "png16"),
        ] {
            assert_eq!(naming.global(c, Visibility::Exported), exported);
            assert_eq!(naming.global(c, Visibility::Private), private);
        }
        assert_eq!(naming.type_name("png_row_info_t"), "RowInfo");
    }
}
