//! The solver's rules: which facts cross each kind of link, and what follows from the facts of one node.

use super::facts::{Cause, Facts, Reason, union_of};
use super::graph::{Graph, Link, Node};
use super::{Slot, Ty, extents, texts};

/// A pointer that has all the first facts and any of the second is raw, for that reason.
const DEMOTIONS: &[(Facts, Facts, Reason)] = &[
    (Facts::PART, Facts::INDEXED.union(Facts::RANGE), Reason::LeavesMember),
    (Facts::GUARDED, Facts::IDENTITY, Reason::Distance),
    (Facts::GUARDED_BELOW, Facts::ORDERED, Reason::Distance),
    (Facts::NULL_PART, Facts::RANKED, Reason::Distance),
    (Facts::MEASURED_BACK, Facts::BACKSTEP, Reason::LeavesMember),
    (Facts::ONE_WORD, Facts::INDEXED.union(Facts::SPAN), Reason::Library),
    (
        Facts::LENT,
        union_of(&[Facts::FREED, Facts::WRITTEN, Facts::BACKSTEP, Facts::NUMBERED]),
        Reason::Library,
    ),
    (Facts::OVERALIGNED, Facts::ALIGNMENT_TESTED.union(Facts::NUMBERED), Reason::Aligned),
    (Facts::SOLITARY, Facts::INDEXED.union(Facts::RANGE).union(Facts::SPAN), Reason::Cast),
    (Facts::INEXACT, Facts::VIEW_SOURCE, Reason::Oversized),
    (Facts::REINTERPRETED, Facts::ORIGINAL, Reason::Cast),
    (Facts::VARIABLE_ARRAY.union(Facts::STORED), Facts::IDENTITY, Reason::Reused),
    (Facts::OBSERVED, Facts::FROM_WORD, Reason::ToInteger),
    (Facts::WIDELY_ALIGNED, Facts::VARIABLE.union(Facts::VARIABLE_ARRAY), Reason::Aligned),
    (Facts::BOXED, Facts::NEEDS_BASE.union(Facts::RECAST), Reason::Variadic),
];

/// Whether a pointer that may point to raw memory needs more than a slice of it, and so is better off raw
/// unless it may also point to Go's.
pub fn strains_raw_slice(facts: Facts) -> bool {
    let needs = Facts::NEEDS_BASE | Facts::BACKSTEP | Facts::ORIGINAL;
    facts.contains(Facts::FROM_RAW)
        && (facts.contains(Facts::FREED) || facts.contains(Facts::INDEXED) && facts.intersects(needs))
}

/// What a pointer with `facts` gives to the `next` one, which a link leads to.
pub fn passed_on(facts: Facts, link: Link, next: Facts) -> Facts {
    match link {
        Link::Flow => return facts & Facts::FORWARD,
        Link::Same => return facts & (Facts::FORWARD | Facts::WORD),
        Link::Ascent => return facts & Facts::FROM_REMEMBERED,
        _ => {}
    }
    let mut passed = facts & (Facts::INWARD - Facts::BORROWED);
    // If a loan may have left its object, so may the address of a part that is not proved to exist.
    passed.set(
        Facts::BORROWED,
        facts.contains(Facts::BORROWED) && next.intersects(Facts::UNPROVED_PART | Facts::UNPROVED_HEAD),
    );
    let shares_bounds = link == Link::Trailing || link == Link::Row && next.contains(Facts::RUNS_ON);
    passed.set(Facts::FROM_RAW | Facts::BOUNDLESS, shares_bounds && facts.contains(Facts::FROM_RAW));
    let may_be_null = facts.intersects(Facts::NULLABLE | Facts::NULL_SUM | Facts::SMALL_NUMBER);
    passed.set(Facts::NULL_PART, may_be_null && next.contains(Facts::UNPROVED_PART));
    let may_be_number = facts.intersects(Facts::NUMBER | Facts::SMALL_NUMBER);
    passed.set(Facts::NUMBER_PART, may_be_number && next.contains(Facts::UNPROVED_OWNER));
    let may_be_outside = facts.intersects(Facts::OFFSET | Facts::FROM_GUARDED);
    passed.set(Facts::GUARDED | Facts::FROM_GUARDED, may_be_outside && next.contains(Facts::UNPROVED_TARGET));
    passed.set(Facts::GUARDED_BELOW, facts.contains(Facts::BEFORE) && next.contains(Facts::UNPROVED_TARGET));
    let is_before_null = facts.contains(Facts::NULL_SUM | Facts::BEFORE);
    passed.set(Facts::MAY_REACH_NULL, is_before_null && next.contains(Facts::UNPROVED_PART | Facts::PART));
    passed.set(
        Facts::NULLABLE,
        (may_be_null || facts.contains(Facts::FROM_WORD)) && next.contains(Facts::UNPROVED_HEAD),
    );
    passed
}

/// What a pointer with `facts` needs of the one that a link comes from.
pub fn passed_back(facts: Facts, link: Link) -> Facts {
    match link {
        Link::Flow | Link::Same => facts & Facts::BACKWARD,
        Link::Ascent => facts & (Facts::OUTWARD - Facts::RAW),
        Link::Row if facts.contains(Facts::RUNS_ON) => {
            let direction = Facts::BACKSTEP | Facts::STEPS_BACK;
            let mut needs = facts & (Facts::OUTWARD | direction) | Facts::INDEXED | Facts::LEAPS;
            // The row may be the one past the end, whose address a slice loses.
            needs.set(Facts::COMPARED, facts.intersects(Facts::NEEDS_BASE | Facts::IDENTITY));
            needs
        }
        _ => facts & Facts::OUTWARD,
    }
}

/// Applies the rules that involve one node only.
pub fn deduce(graph: &mut Graph, slot: Slot) -> (Facts, Option<Cause>) {
    let program = graph.program;
    if graph.facts(slot).contains(Facts::COMPUTED)
        && graph.facts(slot).intersects(Facts::OFFSET | Facts::INTERIOR)
    {
        graph.mark(slot, Facts::DISTANCE_SEEN);
    }
    let holds_numbers = graph.facts(slot).contains(Facts::FREED)
        && !program.has_go_callers
        && graph.own_content(slot).is_some_and(|content| program.types.is_arithmetic(content.c));
    let has_api = graph.has_api;
    let is_typed_data = || {
        let target = graph.node(slot).target.c;
        !program.types.is_void(target) && program.types.signature(target).is_none()
    };
    let is_word_by_type = graph.facts(slot).contains(Facts::FROM_WORD) && (has_api || !is_typed_data());
    let holds_pointers = graph.facts(slot).intersects(Facts::DISTANCE_SEEN | Facts::BLOCK_ALIGNED)
        && !graph.is_whole_parameter(Ty::pointer(slot))
        && graph.own_content(slot).is_none_or(|content| program.types.holds_pointers(content.c));
    let is_ignored = !graph.ignored.is_empty() && graph.ignored.contains(&graph.node(slot).loc);
    let node = graph.node_mut(slot);
    let mut facts = node.facts;
    let is_compared = facts.intersects(Facts::NEEDS_BASE | Facts::IDENTITY);
    if facts.contains(Facts::ROW | Facts::BACKSTEP)
        || facts.contains(Facts::ROW | Facts::UNPROVED_ELEMENT) && is_compared
        || extents::runs_back(facts)
    {
        facts |= Facts::RUNS_ON | Facts::OFFSET;
    }
    // Only a slice tells `free` how many pages to give back.
    if holds_numbers && facts.contains(Facts::FREED | Facts::LARGE | Facts::LOADED) {
        facts |= Facts::SPAN;
    }
    if facts.contains(Facts::REMEMBERED) && facts.intersects(Facts::ALLOCATED | Facts::DUPLICATED) {
        facts |= Facts::FROM_REMEMBERED;
    }
    if facts.contains(Facts::FALLIBLE | Facts::NULL_TESTED | Facts::BYTES) {
        facts |= Facts::NULLABLE;
    }
    if facts.contains(Facts::UNPROVED_SUM | Facts::NULLABLE) {
        facts |= Facts::PAST_NULL;
    }
    // Only raw memory has C's sizes and alignment, once it holds pointers.
    if holds_pointers && (facts.contains(Facts::DISTANCE_SEEN) || facts.contains(Facts::ALLOCATED)) {
        facts |= node.blame(facts, Reason::ToInteger);
    }
    // A slice knows neither what lies before it nor, when it is empty, its address.
    if facts.contains(Facts::OFFSET)
        && facts.intersects(Facts::COMPARED | Facts::BACKSTEP | Facts::ALIGNMENT_TESTED)
        || facts.contains(Facts::BEFORE | Facts::LEAPS)
    {
        facts |= Facts::NEEDS_BASE;
    }
    if facts.contains(Facts::NEEDS_BASE) {
        facts |= Facts::INDEXED | Facts::BYTES;
    }
    for &(kind, needs, reason) in DEMOTIONS {
        if facts.contains(kind) && facts.intersects(needs) && !is_ignored {
            facts |= node.blame(facts, reason);
        }
    }
    // It steps back into the previous member. If that holds pointers, only raw memory has C's layout.
    if facts.contains(Facts::FOLLOWS_ALIKE | Facts::STEPS_BACK) && !facts.contains(Facts::MEMBER_ARRAY) {
        facts |= node.blame(facts, Reason::LeavesMember);
    }
    // Go code would take the length of a slice of raw memory at its word.
    let has_no_slice = program.has_go_callers || facts.intersects(Facts::BOUNDLESS | Facts::RECAST);
    if facts.contains(Facts::FROM_RAW)
        && (facts.contains(Facts::RUNS_ON) || facts.contains(Facts::INDEXED) && has_no_slice)
        || program.has_go_callers && strains_raw_slice(facts)
    {
        facts |= Facts::RAW;
    }
    // The address of a part of a number is a number too, where the program can tell.
    let shows = Facts::NUMBERED | Facts::PART_NUMBERED | Facts::IDENTITY | Facts::TO_WORD;
    if facts.contains(Facts::NUMBER_PART) && facts.intersects(shows) {
        facts |= Facts::EXACT | Facts::WORD | Facts::SMALL_NUMBER;
    }
    let needs_true_number = facts.intersects(Facts::NUMBER | Facts::KEEPS_BITS)
        || facts.contains(Facts::RAW | Facts::INDEXED)
        || facts.contains(Facts::SMALL_NUMBER)
            && facts.intersects(Facts::RAW | Facts::INDEXED | Facts::ORDERED | Facts::RANKED);
    if is_word_by_type || facts.contains(Facts::FROM_WORD) && needs_true_number {
        facts |= Facts::WORD;
    }
    if facts.contains(Facts::WORD) {
        facts |= Facts::FROM_WORD | Facts::RAW | Facts::STORED | Facts::TO_WORD;
    }
    if facts.contains(Facts::UNPROVED_PART | Facts::NUMBERED) {
        facts |= Facts::PART_NUMBERED;
    }
    if facts.contains(Facts::NULL_PART | Facts::PART)
        && facts.intersects(Facts::PART_NUMBERED | Facts::STEPS_BACK | Facts::TO_WORD)
        || facts.contains(Facts::NULL_PART | Facts::RANKED)
        || facts.contains(Facts::MAY_REACH_NULL) && facts.intersects(Facts::IDENTITY | Facts::NULL_TESTED)
    {
        facts |= Facts::EXACT | node.blame(facts, Reason::Distance);
    }
    if facts.contains(Facts::UNPROVED_SUM | Facts::NULLABLE | Facts::RAW) || facts.contains(Facts::EXACT) {
        facts |= Facts::NULL_SUM;
    }
    let may_leave = facts.intersects(Facts::MAY_LEAVE | Facts::UNPROVED_ELEMENT | Facts::WORD);
    if facts.contains(Facts::BORROWED) || facts.contains(Facts::FROM_CALLER) && may_leave {
        facts |= Facts::BORROWED | Facts::RAW | Facts::STORED;
    }
    // Go dies if it finds a small number in a pointer, so this is a word, and must not point to the stack.
    if facts.contains(Facts::NULL_SUM | Facts::RAW)
        || facts.contains(Facts::OVERALIGNED | Facts::ALIGNMENT_TESTED)
        || facts.contains(Facts::RAW) && facts.intersects(Facts::NUMBERED | Facts::WIDELY_ALIGNED)
    {
        facts |= Facts::STORED;
    }
    if facts.contains(Facts::RAW) {
        facts |= Facts::FROM_RAW;
    }
    if facts.intersects(Facts::FROM_RAW | Facts::OFFSET | Facts::COMPARED | Facts::ONE_WORD)
        || texts::outgrows_string(facts, program)
        || facts.contains(Facts::NULL_SENSITIVE | Facts::NULLABLE)
    {
        facts |= Facts::BYTES;
    }
    node.facts = facts;
    (facts, node.cause)
}

impl Node {
    /// Returns `RAW`. If `facts` lack that, this is the reason for it.
    fn blame(&mut self, facts: Facts, reason: Reason) -> Facts {
        if self.cause.is_none() || !facts.intersects(Facts::RAW | Facts::WORD) {
            (self.cause, self.via) = (Some(Cause { reason, loc: self.loc }), Slot::NONE);
        }
        Facts::RAW
    }
}
