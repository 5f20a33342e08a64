//! Hands out names: those of a package, of a type's fields and methods, and of a function's locals
//! and labels.
//!
//! Each `claim` tries the names that a declaration wishes for, and then numbered ones. They differ
//! only in how those are spelled. None gives one of Go's reserved words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::identifiers::{is_reserved, sanitize};
use crate::name::Name;

/// A Go scope, in which no two declarations share a name.
#[derive(Clone, Default)]
pub struct Scope {
    taken: FxHashSet<Name>,
    /// Only `claim_promised` hands these out.
    promised: FxHashSet<Name>,
    /// The last number tried behind each stem, so that many clashes take linear time.
    numbers: FxHashMap<String, u32>,
}

impl Scope {
    /// Takes exactly this name. Returns whether it was free.
    pub fn reserve(&mut self, name: Name) -> bool {
        !self.promised.contains(&name) && self.taken.insert(name)
    }

    pub fn contains(&self, name: Name) -> bool {
        self.taken.contains(&name)
    }

    /// Keeps names for declarations that claim them later.
    pub fn promise(&mut self, names: impl IntoIterator<Item = Name>) {
        self.promised.extend(names);
    }

    pub fn claim_promised(&mut self, name: &str) -> Name {
        self.promised.remove(&Name::new(name));
        self.claim(name, "")
    }

    /// For a declaration or a field: `wish`, then `wish` with `suffix`, then `wish_2` and so on.
    pub fn claim(&mut self, wish: &str, suffix: &str) -> Name {
        let wish = sanitize(wish);
        self.take(&wish, |_| true).unwrap_or_else(|| {
            let suffix = if is_reserved(&wish) { "_" } else { suffix };
            self.take(&format!("{wish}{suffix}"), |_| true)
                .unwrap_or_else(|| self.number(wish + "_", |_| true))
        })
    }

    /// For a local or a label: `len_` for one of Go's own words; otherwise `i`, `i2`, `i3` and so on.
    pub fn claim_local(&mut self, wish: Name) -> Name {
        let stem = match sanitize(wish.as_str()) {
            blank if blank == "_" => "v".to_owned(),
            stem => stem,
        };
        let suffix = if is_reserved(&stem) { "_" } else { "" };
        let separator = if stem.ends_with(char::is_numeric) { "_" } else { "" };
        self.take(&format!("{stem}{suffix}"), |_| true)
            .unwrap_or_else(|| self.number(stem + separator, |_| true))
    }

    /// The first of `wishes` that is free and allowed, or else the first one with a number.
    pub fn claim_first(&mut self, wishes: &[String], is_allowed: impl Fn(Name) -> bool) -> Name {
        let wished = wishes.iter().find_map(|wish| self.take(wish, &is_allowed));
        wished.unwrap_or_else(|| self.number(wishes[0].clone(), is_allowed))
    }

    fn take(&mut self, text: &str, is_allowed: impl Fn(Name) -> bool) -> Option<Name> {
        let name = Name::new(text);
        (!is_reserved(text) && is_allowed(name) && self.reserve(name)).then_some(name)
    }

    fn number(&mut self, stem: String, is_allowed: impl Fn(Name) -> bool) -> Name {
        let mut number = self.numbers.get(&stem).copied().unwrap_or(1);
        loop {
            number += 1;
            if let Some(name) = self.take(&format!("{stem}{number}"), &is_allowed) {
                self.numbers.insert(stem, number);
                return name;
            }
        }
    }
}

/// Reserves the names.
impl Extend<Name> for Scope {
    fn extend<I: IntoIterator<Item = Name>>(&mut self, names: I) {
        self.taken.extend(names);
    }
}

impl FromIterator<Name> for Scope {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Scope {
        Scope { taken: names.into_iter().collect(), ..Scope::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_get_a_suffix_and_then_a_number() {
        let mut scope = Scope::default();
        let names =
            ["node", "node", "node", "len", "len", "a$b"].map(|wish| scope.claim(wish, "_t").as_str());
        assert_eq!(names, ["node", "node_t", "node_2", "len_", "len_2", "a_b"]);
    }

    #[test]
    fn a_promised_name_waits_for_its_owner() {
        let mut scope = Scope::default();
        scope.promise([Name::new("Open")]);
        let names = [scope.claim("Open", ""), scope.claim_promised("Open"), scope.claim_promised("Open")];
        assert_eq!(names.map(Name::as_str), ["Open_2", "Open", "Open_3"]);
    }

    #[test]
    fn locals_avoid_taken_names() {
        let mut scope = Scope::from_iter(["i", "i2", "x1"].map(Name::new));
        let wishes = ["len", "len", "i", "i", "x1", "$", "type"];
        let names = wishes.map(|wish| scope.claim_local(Name::new(wish)).as_str());
        assert_eq!(names, ["len_", "len2", "i3", "i4", "x1_2", "v", "type_"]);
    }

    #[test]
    fn alternatives_come_before_numbers() {
        let (mut scope, wishes) = (Scope::default(), ["Seek", "FileSeek"].map(String::from));
        let names = [(); 2].map(|()| scope.claim_first(&wishes, |name| name.as_str() != "Seek").as_str());
        assert_eq!(names, ["FileSeek", "Seek2"]);
    }
}
