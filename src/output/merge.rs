//! Merges a new translation into a file that was edited.
//!
//! That takes the translation which the edits started from, its base. The folder keeps one for each translated file.

use similar::{DiffTag, TextDiff, TextMerge};

const BASES: &str = ".cxgo-rs-base";
const EDITED: &str = "edited";
const TRANSLATED: &str = "translated";

/// Where the base of a file is kept, unless it is one of the runtime's.
pub(super) fn base_path(path: &str) -> Option<String> {
    (path.ends_with(".go") && !path.contains('/')).then(|| format!("{BASES}/{path}.base"))
}

/// Without a base, nothing tells an edit from a change to the translation, so each difference is a conflict.
pub(super) fn merged(base: Option<&str>, edited: &str, translated: &str) -> String {
    if let Some(base) = base {
        return TextMerge::from_lines(base, edited, translated)
            .labels("base", EDITED, TRANSLATED)
            .to_string();
    }
    let edited = if edited.ends_with('\n') { edited.to_owned() } else { format!("{edited}\n") };
    let [own, new] = [&edited[..], translated].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let part = |change: &similar::DiffOp| {
        let (own, new) = (own[change.old_range()].concat(), new[change.new_range()].concat());
        match change.tag() {
            DiffTag::Equal => own,
            _ => format!("<<<<<<< {EDITED}\n{own}=======\n{new}>>>>>>> {TRANSLATED}\n"),
        }
    };
    TextDiff::configure().diff_slices(&own, &new).ops().iter().map(part).collect()
}

/// The number of the first line that opens a conflict.
pub(super) fn first_conflict(text: &str) -> Option<usize> {
    text.lines().position(|line| line.strip_prefix("<<<<<<< ") == Some(EDITED)).map(|index| index + 1)
}
