//! A copy of a pointer that is walked after the original has changed.

use super::scenario::Scenario;
use super::statements::{live_holder, plain_holder};
use super::themes::Rules;

pub const RULES: Rules = Rules { steps: &[outlive], ..Rules::NONE };

fn outlive(s: &mut Scenario) -> Option<()> {
    let (number, place, address) = live_holder(s)?;
    let count = s.distance(address, false, true).filter(|&count| count > 0)?;
    let new = s.right_side()?;
    let (definition, change) = match s.random.u8(..if plain_holder(s, number) { 5 } else { 2 }) {
        0 => ("", "# = ?;"),
        1 => ("", "for (int k = 0; k < hidden(1); k++) # = ?;"),
        2 => ("", "$T **slot = &#; *slot = ?;"),
        3 => ("static $T **slot_of@($T **slot) { return slot; }", "*slot_of@(&#) = ?;"),
        _ => ("static void put@($T **slot, $T *p) { *slot = p; }", "put@(&#, ?);"),
    };
    s.define(definition);
    s.holders[number].address = new.address;
    let (change, count) = (change.replace('#', &place).replace('?', &new.text), s.integer(count));
    let (walk, element) = s.pick(&[
        ("for (int k = 0; k < #; k++) copy++; copy--;", "*copy"),
        ("copy += #;", "copy[-1]"),
        ("$T *end = copy + #; while (copy < end) copy++; --copy;", "*copy"),
    ]);
    let mut parts = [change, walk.replace('#', &count)];
    s.random.shuffle(&mut parts);
    s.emit(format!("{{ $T *copy = {place}; {} show({}); }}", parts.join(" "), s.weight(element)))
}
