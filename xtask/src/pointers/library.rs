//! Calls of the library functions that the translator rewrites, or lends managed memory to.

use super::scenario::{Address, Element, Lifetime, Object, Pointer, Rule, Scenario, letter};
use super::statements::{live_holder, plain_holder, typed_holder};
use super::storage;

pub const MEMORY_RULES: &[Rule<()>] =
    &[copy, copy, clear, compare, sort, search, reallocate, reallocate, release];

pub const STRING_RULES: &[Rule<()>] = &[
    |s| use_strings(s, "show(strlen(?));"),
    |s| use_strings(s, "printf(\" [%s|%.2s]\", ?, #);"),
    |s| use_strings(s, "fputs(?, stdout);"),
    |s| use_strings(s, "show(strcmp(?, #) == 0); show(strcmp(?, \"3\") < 0);"),
    |s| use_strings(s, "show(strncmp(?, #, 2) > 0); show(strspn(?, #));"),
    |s| use_strings(s, "show(atoi(?) % 1000); show(strchr(?, '2') != NULL);"),
    |s| use_strings(s, "for (const char *at = ?; *at; at++) show(*at);"),
    |s| use_strings(s, "for (int i = 0; ?[i] != '\\0'; i++) show(?[i]);"),
    |s| use_strings(s, "show(strchr(?, '\\0') - ?);"),
    |s| copy_string(s, false, "strcpy(?, #);"),
    |s| copy_string(s, false, "show(sprintf(?, \"%s\", #));"),
    |s| copy_string(s, false, "memcpy(?, #, strlen(#) + 1);"),
    |s| copy_string(s, false, "{ char *to = ?; const char *from = #; while ((*to++ = *from++)) {} }"),
    |s| copy_string(s, true, "show(strlen(strcat(?, #)));"),
    parse_number,
];

pub const SEARCHES: &[Rule<Pointer>] = &[
    |s| find(s, "strchr(?, #)", |values, wanted| values.iter().position(|&value| value == wanted)),
    |s| find(s, "strrchr(?, #)", |values, wanted| values.iter().rposition(|&value| value == wanted)),
    |s| {
        find(s, "((char *)memchr(?, #, %))", |values, wanted| {
            values.iter().position(|&value| value == wanted)
        })
    },
    |s| {
        let (text, address, values) = string(s)?;
        let wanted = s.random.u8(1..3);
        let found = values.iter().position(|&value| value == wanted);
        Some(Pointer {
            text: format!("strstr({text}, \"{}\")", char::from(letter(wanted))),
            address: found.map(|index| address.plus(index as isize)),
        })
    },
    |s| {
        let (text, address, values) = string(s)?;
        Some(Pointer {
            text: format!("({text} + strlen({text}))"),
            address: Some(address.plus(values.len() as isize - 1)),
        })
    },
];

/// A pointer, and how many elements from it on to use.
fn range(s: &mut Scenario) -> Option<(String, Address, usize)> {
    let (text, address) = s.address()?;
    Some((text, address, s.distance(address, false, true)? as usize))
}

fn size(s: &mut Scenario, count: usize) -> String {
    let template = match s.element {
        Element::Char => "?",
        _ if count == 1 => "sizeof($T)",
        _ => s.pick(&["? * sizeof($T)", "sizeof($T) * ?"]),
    };
    template.replace('?', &s.integer(count as isize))
}

fn copy(s: &mut Scenario) -> Option<()> {
    let ((target, to), (source, from, count)) = (s.address()?, range(s)?);
    let values = s.rest(from)[..count].to_vec();
    s.store(to, &values)?;
    let function = if to.object == from.object { "memmove" } else { "memcpy" };
    let size = size(s, count);
    s.emit(format!("{function}({target}, {source}, {size});"))
}

fn clear(s: &mut Scenario) -> Option<()> {
    let (text, address, count) = range(s)?;
    let value = if s.element == Element::Char { s.value() } else { 0 };
    s.store(address, &vec![value; count])?;
    let (byte, size) = (if value == 0 { 0 } else { letter(value) }, size(s, count));
    s.emit(format!("memset({text}, {byte}, {size});"))
}

/// Only where no padding or address is among the bytes.
fn compare(s: &mut Scenario) -> Option<()> {
    matches!(s.element, Element::Char | Element::Number(_)).then_some(())?;
    let ((left, address), (right, _, count)) = (s.address()?, range(s)?);
    let size = size(s, count.min(s.rest(address).len()));
    s.emit(format!("show(memcmp({left}, {right}, {size}) > 0);"))
}

fn define_order(s: &mut Scenario) {
    let (left, right) = (s.weight("*left"), s.weight("*($T const *)b"));
    s.define(format!(
        "static int order@(const void *a, const void *b) {{ $T const *left = a; return ({left}) - ({right}); }}"
    ));
}

fn sort(s: &mut Scenario) -> Option<()> {
    let (text, address, count) = range(s)?;
    let mut values = s.rest(address)[..count].to_vec();
    values.sort();
    s.store(address, &values)?;
    define_order(s);
    s.emit(format!("qsort({text}, {count}, sizeof($T), order@);"))
}

fn search(s: &mut Scenario) -> Option<()> {
    let ((number, place), (text, address), wanted) = (typed_holder(s)?, s.address()?, s.value());
    // Among equal elements, any may be found.
    let rising = s.rest(address).chunk_by(|a, b| a < b).next()?;
    let (count, found) = (rising.len(), rising.binary_search(&wanted).ok());
    s.holders[number].address = found.map(|index| address.plus(index as isize));
    define_order(s);
    let key = s.initialiser(wanted);
    s.emit(format!("{{ $T key = {key}; {place} = bsearch(&key, {text}, {count}, sizeof key, order@); }}"))
}

/// Ends the life of the block that starts at `address`.
fn free(s: &mut Scenario, address: Address) -> Option<()> {
    let lifetime = &mut s.objects[address.object].lifetime;
    (*lifetime == Lifetime::Heap && address.index == 0).then(|| *lifetime = Lifetime::Freed)
}

fn reallocate(s: &mut Scenario) -> Option<()> {
    let (number, place, address) = live_holder(s)?;
    free(s, address)?;
    let (mut values, length) = (s.rest(address).to_vec(), s.random.usize(1..14));
    let kept = values.len().min(length);
    values.resize_with(length, || s.value());
    let (function, size) = (s.pick(&["realloc", "resize"]), size(s, length));
    s.emit(format!("{place} = {function}({place}, {size});"));
    storage::fill(s, &place, kept, &values[kept..]);
    s.holders[number].address = Some(Address { object: s.objects.len(), index: 0 });
    s.objects.push(Object::new(values, Lifetime::Heap));
    Some(())
}

fn release(s: &mut Scenario) -> Option<()> {
    let pointer = s.pointer()?;
    pointer.address.map_or(Some(()), |address| free(s, address))?;
    let function = s.pick(&["free", "release", "hooks.release"]);
    s.emit(format!("{function}({});", pointer.text))
}

/// A pointer to a string, and its values with the NUL.
pub fn string(s: &mut Scenario) -> Option<(String, Address, Vec<u8>)> {
    let (text, address) = s.address()?;
    let length = s.rest(address).iter().position(|&value| value == 0)?;
    Some((text, address, s.rest(address)[..=length].to_vec()))
}

/// `?` and `#` are two strings.
fn use_strings(s: &mut Scenario, template: &str) -> Option<()> {
    let ((first, _, values), (second, ..)) = (string(s)?, string(s)?);
    // The letters are digits, and have to fit an `int`.
    (values.len() <= 10).then_some(())?;
    s.emit(template.replace('?', &first).replace('#', &second))
}

fn copy_string(s: &mut Scenario, appends: bool, template: &str) -> Option<()> {
    let (target, to, old) = string(s)?;
    let (source, values) = if s.random.bool() {
        storage::string(s)
    } else {
        let (text, _, values) = string(s).filter(|(_, from, _)| from.object != to.object)?;
        (text, values)
    };
    s.store(to.plus(if appends { old.len() as isize - 1 } else { 0 }), &values)?;
    s.emit(template.replace('?', &target).replace('#', &source))
}

fn parse_number(s: &mut Scenario) -> Option<()> {
    let ((number, place), (text, address, values)) = (typed_holder(s)?, string(s)?);
    plain_holder(s, number).then_some(())?;
    let digits = values.iter().take_while(|value| (1..4).contains(*value)).count();
    s.holders[number].address = Some(address.plus(digits as isize));
    s.emit(format!("show(strtol({text}, &{place}, 4));"))
}

/// In `template`, `?` is a string, `#` a character and `%` the string's size.
fn find(s: &mut Scenario, template: &str, position: fn(&[u8], u8) -> Option<usize>) -> Option<Pointer> {
    let ((text, address, values), wanted) = (string(s)?, s.value());
    let template = template.replace('%', &values.len().to_string()).replace('#', &s.constant(wanted));
    Some(Pointer {
        text: template.replace('?', &text),
        address: position(&values, wanted).map(|index| address.plus(index as isize)),
    })
}
