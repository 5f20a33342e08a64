//! What C's customary names suggest. A name may choose between spellings that lose nothing, or add a check.

use super::plan::Stream;
use crate::go::words;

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

pub fn is_truth(typedef: &str) -> bool {
    contains(typedef, "bool")
}

pub fn is_any_pointer(typedef: &str) -> bool {
    contains(typedef, "void ptr pointer any data")
}

pub fn is_buffer(member: &str) -> bool {
    contains(member, "buf") || mentions(member, "data next bytes")
}

pub fn is_end(param: &str) -> bool {
    mentions(param, "end limit stop e ep endp pend endptr")
}

pub fn is_position(param: &str) -> bool {
    is_end(param) || mentions(param, "start at range pos position cur current cursor from to p s")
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

/// What the name of a length says that it counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// This buffer, as `dstCapacity` and `maxOutputSize` count `dest`.
    This,
    /// Nothing in particular, as `len`.
    Any,
    /// Something else, as `frame_size`.
    Other,
}

const LENGTHS: &str = "length capacity count bytes size avail available nbytes nbyte len cnt num cap sz n l";

/// The words of a name, with run-together ones such as `buflen` apart and synonyms made one.
fn terms(name: &str) -> Vec<String> {
    let split = |word: &str| {
        let word = word.to_lowercase();
        let parts = LENGTHS.split(' ').filter(|_| !mentions(&word, LENGTHS)).find_map(|length| {
            let rest = word
                .strip_suffix(length)
                .filter(|_| length.len() > 1)
                .or(word.strip_prefix(length).filter(|_| length.len() > 2))?;
            Some(vec![rest.to_owned(), length.to_owned()])
        });
        parts.unwrap_or(vec![word])
    };
    let synonym = |word: String| match &*word {
        "src" | "source" | "input" => "in".into(),
        "dst" | "dest" | "destination" | "output" => "out".into(),
        "buffer" | "buff" => "buf".into(),
        "string" => "str".into(),
        _ if mentions(&word, LENGTHS) => word,
        _ => word.strip_suffix('s').filter(|stem| stem.len() > 2).map_or(word.clone(), Into::into),
    };
    words(without_type_letters(name)).flat_map(split).map(synonym).collect()
}

/// `None` if `count` is not named like a length.
pub fn counting(count: &str, buffer: &str) -> Option<Counting> {
    let (lengths, mut subject): (Vec<String>, Vec<String>) =
        terms(count).into_iter().partition(|term| mentions(term, LENGTHS));
    subject.retain(|term| !mentions(term, "max maximum of p pn ptr pointer"));
    let named = terms(buffer);
    match subject
        .iter()
        .all(|term| named.iter().any(|word| word == term || term.len() > 3 && word.starts_with(term)))
    {
        _ if lengths.is_empty() => None,
        true if subject.is_empty() => Some(Counting::Any),
        true => Some(Counting::This),
        false => Some(Counting::Other),
    }
}

pub fn is_text_length(count: &str) -> bool {
    terms(count).iter().any(|term| mentions(term, "l len length bytes nbytes nbyte"))
}

pub fn is_number_of_things(count: &str) -> bool {
    terms(count).iter().any(|term| mentions(term, "count cnt num"))
        || terms(count).len() > 1 && mentions(count, "n")
}

/// As `out_size` and `n` may, and `errnum` does not.
pub fn may_count_result(count: &str) -> bool {
    counting(count, "")
        .is_some_and(|counting| counting == Counting::Any || !mentions(&terms(count).join("_"), "num"))
}

pub fn counts_bytes(count: &str) -> bool {
    contains(count, "byte")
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
