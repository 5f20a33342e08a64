//! Byte operations that are more than an assignment: they reach padding, or overlap.

use super::scenario::{Element, Scenario};
use super::themes::Rules;

pub const RULES: Rules = Rules {
    steps: &[
        |s| shift(s, "memmove(?, #, % * sizeof($T));"),
        |s| shift(s, "{ $T *to = ?; $T *from = #; memmove(to, from, sizeof *to * %); }"),
        |s| {
            padding(
                s,
                "memset(at, 0x55, sizeof *at); memset(at, 0, sizeof *at); memset(&like, 0, sizeof like); ? #",
            )
        },
        |s| {
            padding(
                s,
                "memset(at, 0x77, sizeof *at); memset(&like, 0x55, sizeof like); # memcpy(at, &like, sizeof *at);",
            )
        },
    ],
    ..Rules::NONE
};

pub const RAW_RULES: Rules = Rules {
    steps: &[|s| {
        shift(
            s,
            "{ struct block { $T items[%]; } *to = (void *)?, *from = (void *)#; memmove(to, from, sizeof *to); }",
        )
    }],
    ..Rules::NONE
};

/// In `template`, `%` elements move from `#` to `?`, which is one element away.
fn shift(s: &mut Scenario, template: &str) -> Option<()> {
    let (text, address) = s.address()?;
    let count = s.distance(address, false, false).filter(|&count| count > 0)?;
    let mut ends = [(format!("({text} + 1)"), address.plus(1)), (text, address)];
    s.random.shuffle(&mut ends);
    let [(target, to), (source, from)] = ends;
    let values = s.rest(from)[..count as usize].to_vec();
    s.store(to, &values)?;
    s.emit(template.replace('%', &count.to_string()).replace('?', &target).replace('#', &source))
}

/// In `template`, `?` sets the members of `*at` and `#` those of `like`. Their bytes end up equal.
fn padding(s: &mut Scenario, template: &str) -> Option<()> {
    (s.element == Element::Record).then_some(())?;
    let ((text, address), value) = (s.address()?, s.value());
    s.store(address, &[value])?;
    let set = |record: &str| format!("{record}key = {value}; {record}head.tag = -{value};");
    let statements = template.replace('?', &set("at->")).replace('#', &set("like."));
    let seen = s.pick(&["memcmp(at, &like, sizeof like) == 0", "((unsigned char *)at)[sizeof(short)]"]);
    s.emit(format!("{{ $T *at = {text}; $T like; {statements} show({seen}); }}"))
}
