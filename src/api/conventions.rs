//! What C's customary names suggest. None of this changes what a call does to its arguments.

use super::plan::Stream;
use crate::gotypes::words;

fn mentions(name: &str, list: &str) -> bool {
    words(name).any(|word| list.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}

/// Also where the words run together, as in `gzclose`.
fn contains(name: &str, list: &str) -> bool {
    let name = name.to_lowercase();
    list.split(' ').any(|known| name.contains(known))
}

pub fn releases(function: &str) -> bool {
    contains(function, "free destroy close dispose finalize")
        || mentions(function, "delete release unref end finish cleanup")
}

pub fn destroys(callback: &str) -> bool {
    releases(callback) || contains(callback, "destr dtor") || mentions(callback, "del deleter")
}

pub fn is_truth(typedef: &str) -> bool {
    contains(typedef, "bool")
}

pub fn is_any_pointer(typedef: &str) -> bool {
    contains(typedef, "void ptr pointer any data")
}

pub fn gives_text(function: &str) -> bool {
    mentions(function, "text str string name")
}

pub fn is_buffer(member: &str) -> bool {
    contains(member, "buf") || mentions(member, "data next bytes")
}

pub fn is_end(param: &str) -> bool {
    mentions(param, "end limit stop e ep endp pend endptr")
}

/// As `xmlChar` is, and `u_char` is not.
pub fn is_character(typedef: &str) -> bool {
    mentions(typedef, "char") && !mentions(typedef, "u unsigned s signed")
}

pub fn is_verb(word: &str) -> bool {
    mentions(word, "get set is has add make new create read write do to init parse print find count")
}

/// `pzName` is a pointer to a string called `Name`, and `pnName` one to its number.
pub fn without_type_letters(name: &str) -> &str {
    let rest = name.trim_start_matches(['p', 'a', 'z', 'x', 'i']);
    let is_marked = rest.len() > 1 && rest.strip_prefix('n').unwrap_or(rest).starts_with(char::is_uppercase);
    if is_marked { rest } else { name }
}

/// Whether `name` is what authors call the length of `buffer`.
pub fn is_length(name: &str, buffer: &str) -> bool {
    const LENGTHS: &str = "n len length size sz count cnt num nbyte nbytes bytes cap capacity";
    let plain = |name: &str| without_type_letters(name).to_lowercase().replace('_', "");
    let (name, buffer) = (plain(name), plain(buffer));
    LENGTHS.split(' ').any(|word| {
        let rest = name.strip_suffix(word).or(name.strip_prefix(word));
        rest.is_some_and(|rest| {
            rest.is_empty() || rest == "out" || rest.len() > 2 && buffer.starts_with(rest)
        })
    })
}

pub fn stream(function: &str, param: &str) -> Stream {
    let suggests = |list| mentions(param, list) || mentions(function, list);
    match (
        suggests("in input read load parse scan src"),
        suggests("out output write print dump save log dst"),
    ) {
        (true, false) => Stream::Reader,
        (false, true) => Stream::Writer,
        _ => Stream::File,
    }
}
