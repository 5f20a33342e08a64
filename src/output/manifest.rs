//! The record, kept in the output folder, of what we wrote there.
//!
//! A file is ours to replace or remove only while its hash is listed. During an update a file has
//! two hashes, so that either of its versions is recognised after a kill.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Component, Path};

use xxhash_rust::xxh3::xxh3_64;

pub(super) const FILE_NAME: &str = ".cxgo-rs-manifest";
const HEADING: &str =
    "# The files that cxgo-rs wrote here. It leaves all others alone. Commit this with them.\n";
const SHARE: &str = "# Managed pointers: ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Manifest {
    /// How many pointers the translation has managed.
    pub share: Option<String>,
    hashes: BTreeMap<String, BTreeSet<u64>>,
}

impl Manifest {
    /// Passes over damaged lines and paths that lead out of the folder: that protects more files.
    pub fn parse(text: &str) -> Manifest {
        let share = text.lines().find_map(|line| line.strip_prefix(SHARE)).map(String::from);
        let mut manifest = Manifest { share, ..Manifest::default() };
        for (hash, path) in text.lines().filter_map(|line| line.split_once(' ')) {
            let mut parts = Path::new(path).components();
            if let Ok(hash) = u64::from_str_radix(hash, 16)
                && !path.is_empty()
                && parts.all(|part| matches!(part, Component::Normal(_)))
            {
                manifest.hashes.entry(path.into()).or_default().insert(hash);
            }
        }
        manifest
    }

    pub fn to_text(&self) -> String {
        let mut text = HEADING.to_owned();
        text.extend(self.share.iter().map(|share| format!("{SHARE}{share}\n")));
        for (path, hashes) in &self.hashes {
            for hash in hashes {
                let _ = writeln!(text, "{hash:016x} {path}");
            }
        }
        text
    }

    pub fn add(&mut self, path: &str, content: &[u8]) {
        let hashes = self.hashes.entry(path.into()).or_default();
        hashes.insert(xxh3_64(content));
    }

    /// Adds what `other` lists for `path`.
    pub fn carry_over(&mut self, other: &Manifest, path: &str) {
        if let Some(hashes) = other.hashes.get(path) {
            self.hashes.entry(path.into()).or_default().extend(hashes);
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    pub fn lists(&self, path: &str) -> bool {
        self.hashes.contains_key(path)
    }

    /// Whether this is the one text that the file was last given.
    pub fn has_only(&self, path: &str, content: &[u8]) -> bool {
        self.hashes.get(path).is_some_and(|hashes| hashes.iter().eq([&xxh3_64(content)]))
    }

    pub fn recognises(&self, path: &str, content: &[u8]) -> bool {
        let hashes = self.hashes.get(path);
        let is_listed = |content: &[u8]| hashes.is_some_and(|hashes| hashes.contains(&xxh3_64(content)));
        is_listed(content) || is_listed(&without_returns(content))
    }
}

/// Git on Windows checks text out with CRLF, which is no edit.
pub(super) fn without_returns(content: &[u8]) -> Vec<u8> {
    let (mut kept, mut start) = (Vec::with_capacity(content.len()), 0);
    for end in memchr::memmem::find_iter(content, b"\r\n").chain([content.len()]) {
        kept.extend_from_slice(&content[start..end]);
        start = end + 1;
    }
    kept
}
