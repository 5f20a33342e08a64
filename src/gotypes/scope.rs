//! A Go scope, in which no two declarations share a name.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::go::identifiers::{is_reserved, sanitize};
use crate::name::Name;

/// Hands out distinct names.
#[derive(Default)]
pub struct Scope {
    pub(super) taken: FxHashSet<Name>,
    /// Only `redeem` hands these out.
    pub(super) promised: FxHashSet<Name>,
    next_number: FxHashMap<Name, u32>,
}

impl Scope {
    pub(super) fn redeem(&mut self, name: &str) -> Name {
        self.promised.remove(&Name::new(name));
        self.claim(name, "")
    }

    fn take(&mut self, name: Name) -> bool {
        !self.promised.contains(&name) && self.taken.insert(name)
    }

    /// `wish`, or else `wish` with `suffix`, or else with a number.
    pub fn claim(&mut self, wish: &str, suffix: &str) -> Name {
        let wish = sanitize(wish);
        let reserved = is_reserved(&wish);
        let first = Name::new(&wish);
        if !reserved && self.take(first) {
            return first;
        }
        let mut name = Name::new(&format!("{wish}{}", if reserved { "_" } else { suffix }));
        while !self.take(name) {
            let number = self.next_number.entry(first).or_insert(1);
            *number += 1;
            name = Name::new(&format!("{wish}_{number}"));
        }
        name
    }
}
