//! The kinds of C at which an upgrade is easily wrong. A scenario takes a few rules from one or two.

use super::scenario::{Pointer, Rule, Scenario};
use super::{addresses, allocation, bases, bytes, nulls, rows, snippets, storage, strays};

/// One scenario in this many takes a theme's rules that need raw memory.
const RAW_ODDS: u8 = 8;

#[derive(Clone, Copy)]
pub struct Rules {
    pub sources: &'static [Rule<Pointer>],
    pub holders: &'static [Rule<()>],
    pub expressions: &'static [Rule<Pointer>],
    pub steps: &'static [Rule<()>],
}

impl Rules {
    pub const NONE: Rules = Rules { sources: &[], holders: &[], expressions: &[], steps: &[] };
}

/// The rules that leave memory managed, those that need not, and the snippets of both sorts.
const THEMES: &[(Rules, Rules, &str)] = &[
    (bytes::RULES, bytes::RAW_RULES, include_str!("snippets/bytes.c")),
    (rows::RULES, rows::RAW_RULES, include_str!("snippets/rows.c")),
    (strays::RULES, Rules::NONE, include_str!("snippets/strays.c")),
    (strays::RULES, Rules::NONE, include_str!("snippets/strays.c")),
    (nulls::RULES, Rules::NONE, include_str!("snippets/nulls.c")),
    (storage::VOLATILE, Rules::NONE, include_str!("snippets/volatile.c")),
    (addresses::RULES, addresses::RAW_RULES, include_str!("snippets/addresses.c")),
    (bases::RULES, Rules::NONE, include_str!("snippets/bases.c")),
    (allocation::RULES, allocation::RAW_RULES, include_str!("snippets/allocation.c")),
    (storage::DERIVED, storage::OVERLAID, include_str!("snippets/shapes.c")),
    (Rules::NONE, Rules::NONE, include_str!("snippets/library.c")),
    (Rules::NONE, Rules::NONE, include_str!("snippets/generics.c")),
    (Rules::NONE, Rules::NONE, include_str!("snippets/generics.c")),
    (Rules::NONE, Rules::NONE, include_str!("snippets/idioms.c")),
    (Rules::NONE, Rules::NONE, include_str!("snippets/idioms.c")),
    (storage::BIG, Rules::NONE, include_str!("snippets/locals.c")),
];

/// Adds some rules of one theme to the scenario's.
pub fn mix_in(s: &mut Scenario, holders: &mut Vec<Rule<()>>) {
    let (managed, raw, file) = s.pick(THEMES);
    take(s, managed, &snippets::parse(file, false), holders);
    if s.random.u8(..RAW_ODDS) == 0 {
        take(s, raw, &snippets::parse(file, true), holders);
    }
}

fn take(s: &mut Scenario, rules: Rules, snippets: &[snippets::Snippet], holders: &mut Vec<Rule<()>>) {
    let (sources, expressions) = (s.some_of(rules.sources, 1, 2), s.some_of(rules.expressions, 0, 1));
    let (steps, snippets) = (s.some_of(rules.steps, 1, 2), s.some_of(snippets, 1, 2));
    holders.extend(s.some_of(rules.holders, 1, 1));
    s.sources.extend(sources);
    s.expressions.extend(expressions);
    s.steps.extend(steps);
    s.snippets.extend(snippets);
    s.steps.push(snippets::apply);
}
