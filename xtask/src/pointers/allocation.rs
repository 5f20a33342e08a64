//! Allocators that can fail, and blocks that move while other pointers are in them.

use super::scenario::{Address, Lifetime, Object, Scenario};
use super::statements::{live_holder, typed_holder};
use super::storage::{
    allocated, {self},
};
use super::themes::Rules;

pub const RULES: Rules = Rules {
    sources: &[
        |s| {
            s.define("static int failures@;\nstatic void *counted@(size_t size) { void *p = malloc(size); if (!p) failures@++; return p; }");
            allocated(s, "counted@(? * sizeof($T))", false)
        },
        |s| {
            s.define("static void *retried@(size_t size) { void *p = malloc(size << 50); if (!p) p = malloc(size); return p; }");
            allocated(s, "retried@(? * sizeof($T))", false)
        },
        |s| {
            s.define("static $T *table@(size_t count) { return calloc(count, sizeof($T)); }");
            allocated(s, "table@(?)", true)
        },
        |s| allocated(s, "realloc(malloc(0), ? * sizeof($T))", false),
        |s| allocated(s, "realloc(calloc(300, sizeof($T)), ? * sizeof($T))", true),
    ],
    steps: &[
        |s| rebase(s, "ptrdiff_t offset = ? - #; # = realloc(#, %); ? = # + offset;"),
        |s| rebase(s, "$T *moved = resize(#, %); ? = moved + (? - #); # = moved;"),
        failed_growth,
    ],
    ..Rules::NONE
};

pub const RAW_RULES: Rules = Rules {
    // Without `volatile`, gcc would take the pointer to be still in the old block.
    steps: &[|s| {
        rebase(s, "$T *moved = realloc(#, %); $T *volatile old = ?; ? = old + (moved - #); # = moved;")
    }],
    ..Rules::NONE
};

/// In `template`, `#` holds the block's start, `?` points into it and `%` is the new size.
fn rebase(s: &mut Scenario, template: &str) -> Option<()> {
    let ((first, base, address), (second, cursor)) = (live_holder(s)?, typed_holder(s)?);
    (first != second && address.index == 0 && s.objects[address.object].lifetime == Lifetime::Heap)
        .then_some(())?;
    let (mut values, length) = (s.rest(address).to_vec(), s.random.usize(1..14));
    let kept = values.len().min(length);
    let index = s.random.usize(..=kept);
    values.resize_with(length, || s.value());
    // Enough room may be left over to make the block move.
    let size = format!("{} * sizeof($T)", length + s.pick(&[0, 0, 3000]));
    let statement = template.replace('%', &size).replace('#', &base).replace('?', &cursor);
    s.emit(format!("{cursor} = {base} + {index};"));
    s.emit(format!("{{ {statement} }}"));
    storage::fill(s, &base, kept, &values[kept..]);
    s.objects[address.object].lifetime = Lifetime::Freed;
    let start = Address { object: s.objects.len(), index: 0 };
    (s.holders[first].address, s.holders[second].address) = (Some(start), Some(Address { index, ..start }));
    s.objects.push(Object::new(values, Lifetime::Heap));
    Some(())
}

/// The block stays as it was.
fn failed_growth(s: &mut Scenario) -> Option<()> {
    let (_, place, address) = live_holder(s)?;
    (address.index == 0 && s.objects[address.object].lifetime == Lifetime::Heap).then_some(())?;
    s.emit(format!(
        "{{ $T *grown = realloc({place}, absurd * sizeof($T)); if (grown) {place} = grown; show(!grown); }}"
    ))
}
