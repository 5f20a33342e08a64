//! Statements that read the scenario's memory and leave it as it is, so they need no model.
//!
//! In the files of `snippets/`, an empty line ends a snippet. It is a comment, the definitions that it
//! needs, and on its last line the statement. The comment ends in `[raw]` if the C needs raw memory.
//!
//! | In the statement | Is |
//! |---|---|
//! | `$P`, `$N` | A pointer, and a count of at least one element that can be read there |
//! | `$Q`, `$M` | Another such pair |
//! | `$F` | A distance that takes `$P` out of its object in either direction |
//! | `$S` | A string |
//! | `$A`, `$B` | Two values of `$T` |
//! | `$K` | A constant from 2 to 5 |
//! | `$W(element)` | A number for the element, which may be evaluated twice. Also in the definitions |

use super::scenario::{Address, Element, Scenario};
use super::{library, storage};

#[derive(Clone, Copy)]
pub struct Snippet {
    definitions: &'static str,
    statement: &'static str,
}

pub fn parse(file: &'static str, raw: bool) -> Vec<Snippet> {
    let snippet = |text: &'static str| {
        let (comment, code) = text.trim().split_once('\n')?;
        let (definitions, statement) = code.rsplit_once('\n').unwrap_or(("", code));
        (comment.ends_with("[raw]") == raw).then_some(Snippet { definitions, statement })
    };
    file.split("\n\n").filter_map(snippet).collect()
}

pub fn apply(s: &mut Scenario) -> Option<()> {
    let number = s.random.choice(0..s.snippets.len())?;
    let Snippet { definitions, statement } = s.snippets[number];
    let mut text = statement.to_owned();
    for (pointer, count) in [("$P", "$N"), ("$Q", "$M")] {
        if statement.contains(pointer) {
            let (place, address, length) = readable(s)?;
            fill(s, &mut text, count, |s| s.integer(length));
            fill(s, &mut text, "$F", |s| {
                let distance = s.far(address);
                s.integer(distance)
            });
            text = text.replace(pointer, &place);
        }
    }
    fill(s, &mut text, "$S", string);
    for name in ["$A", "$B"] {
        fill(s, &mut text, name, |s| {
            let value = s.value();
            s.constant(value)
        });
    }
    fill(s, &mut text, "$K", |s| s.random.u8(2..=5).to_string());
    // They are long, and a third use would show little.
    if s.random.u8(..3) != 0 {
        s.snippets.swap_remove(number);
    }
    s.define(weighed(s, definitions));
    s.emit(format!("{{ {} }}", weighed(s, &text)))
}

fn fill(s: &mut Scenario, text: &mut String, name: &str, make: impl FnOnce(&mut Scenario) -> String) {
    if text.contains(name) {
        *text = text.replace(name, &make(s));
    }
}

/// A pointer, and a count of at least one element that it has.
pub fn readable(s: &mut Scenario) -> Option<(String, Address, isize)> {
    let (text, address) = s.address()?;
    let most = s.rest(address).len() as isize;
    (most > 0).then(|| (text, address, s.random.isize(1..=most)))
}

fn string(s: &mut Scenario) -> String {
    let own = (s.element == Element::Char).then(|| library::string(s)).flatten();
    own.map_or_else(|| storage::string(s).0, |(text, ..)| text)
}

fn weighed(s: &Scenario, text: &str) -> String {
    let Some((before, rest)) = text.split_once("$W(") else { return text.into() };
    let mut depth = 1;
    let closes = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    let (element, after) = rest.split_once(closes).expect("a snippet's brackets match");
    format!("{before}({}){}", s.weight(element), weighed(s, after))
}
