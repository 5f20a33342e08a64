//! Interned spellings, shared by all threads.
//!
//! A `Name`'s number depends on thread timing, so output must never be ordered by it.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Mutex;

use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARD_COUNT: usize = 64;

type Shard = Mutex<FxHashMap<&'static [u8], Name>>;

static SHARDS: [Shard; SHARD_COUNT] =
    [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARD_COUNT];
/// `Err` holds a spelling that is not UTF-8.
static SPELLINGS: boxcar::Vec<Result<&'static str, &'static [u8]>> = boxcar::Vec::new();

/// The spelling of an identifier or literal. Literals may hold bytes that are not UTF-8.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub fn new(text: &str) -> Name {
        Name::from_bytes(text.as_bytes())
    }

    pub fn from_bytes(bytes: &[u8]) -> Name {
        let shard = (FxBuildHasher.hash_one(bytes) >> 32) as usize % SHARD_COUNT;
        let mut names = SHARDS[shard].lock().unwrap_or_else(|e| e.into_inner());
        if let Some(&name) = names.get(bytes) {
            return name;
        }
        let kept: &'static [u8] = Box::leak(bytes.into());
        let name = Name(SPELLINGS.push(str::from_utf8(kept).map_err(|_| kept)) as u32);
        names.insert(kept, name);
        name
    }

    pub fn bytes(self) -> &'static [u8] {
        SPELLINGS[self.index()].map_or_else(|bytes| bytes, str::as_bytes)
    }

    /// The spelling up to its first byte that is not UTF-8; all of it for an identifier.
    pub fn as_str(self) -> &'static str {
        SPELLINGS[self.index()].unwrap_or_else(|bytes| bytes.utf8_chunks().next().map_or("", |c| c.valid()))
    }

    /// A small number, for tables indexed by name.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The `Name` of a string literal, interned once.
#[macro_export]
macro_rules! name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<$crate::name::Name> =
            std::sync::LazyLock::new(|| $crate::name::Name::new($text));
        *NAME
    }};
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.bytes()))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
