//! The macros of one unit. Most identifiers are not macros, and a small bit set says so at once.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::MacroId;
use super::builtin::Builtin;
use super::definition::Macro;
use crate::name::Name;

const FILTER_WORDS: usize = 2048;

#[derive(Clone, Copy)]
pub enum Meaning<'p> {
    Written(&'p Macro),
    Builtin(Builtin),
}

pub struct Entry<'p> {
    pub meaning: Meaning<'p>,
    /// Its expansion is being rescanned.
    pub busy: bool,
}

pub struct MacroTable<'p> {
    /// Every definition so far, with the ids of `Preprocessed::macros`.
    pub entries: IndexVec<MacroId, Entry<'p>>,
    current: FxHashMap<Name, MacroId>,
    /// Has the bit of each name that was ever defined.
    filter: Box<[u64; FILTER_WORDS]>,
}

impl MacroTable<'_> {
    pub fn new() -> Self {
        const USUAL_COUNT: usize = 1024;
        MacroTable {
            entries: IndexVec::with_capacity(USUAL_COUNT),
            current: FxHashMap::with_capacity_and_hasher(USUAL_COUNT, Default::default()),
            filter: Box::new([0; FILTER_WORDS]),
        }
    }

    #[inline]
    pub fn may_define(&self, name: Name) -> bool {
        let (word, bit) = filter_bit(name);
        self.filter[word] & bit != 0
    }

    #[inline]
    pub fn get(&self, name: Name) -> Option<MacroId> {
        if !self.may_define(name) {
            return None;
        }
        self.current.get(&name).copied()
    }

    pub fn set(&mut self, name: Name, definition: Option<MacroId>) {
        let (word, bit) = filter_bit(name);
        self.filter[word] |= bit;
        match definition {
            Some(id) => self.current.insert(name, id),
            None => self.current.remove(&name),
        };
    }
}

fn filter_bit(name: Name) -> (usize, u64) {
    (name.index() / 64 % FILTER_WORDS, 1 << (name.index() % 64))
}
