//! What C can see of an address, short of its value.

use super::expressions::passed;
use super::scenario::{Lifetime, Pointer, Scenario};
use super::statements::comparable;
use super::storage::{array, filled};
use super::themes::Rules;

pub const RULES: Rules = Rules {
    sources: &[
        |s| aligned(s, 64, |s| array(s, "_Alignas(64) $T #[%] = {?};", "#")),
        |s| aligned(s, 32, |s| array(s, "static $T #[] __attribute__((aligned(32))) = {?};", "#")),
        |s| {
            aligned(s, 32, |s| {
                array(s, "struct { char tag; _Alignas(32) $T items[%]; } # = {1, {?}};", "#.items")
            })
        },
    ],
    expressions: &[|s| {
        passed(
            s,
            "static $T *second@(int n, ...) { va_list list; va_start(list, n); (void)va_arg(list, long); $T *p = va_arg(list, $T *); va_end(list); return p; }",
            "second@(2, 0L, ($T *)?)",
        )
    }],
    steps: &[low_bits, printed],
    ..Rules::NONE
};

pub const RAW_RULES: Rules = Rules {
    sources: &[
        |s| aligned(s, 128, |s| filled(s, "_Alignas(128) $T #[hidden(%)];", "#")),
        |s| aligned(s, 256, |s| filled(s, "$T *# = aligned_alloc(256, 256);", "#")),
    ],
    expressions: &[|s| {
        passed(
            s,
            "static uintptr_t as_number@(int n, ...) { va_list list; va_start(list, n); uintptr_t p = va_arg(list, uintptr_t); va_end(list); return p; }",
            "(($T *)as_number@(1, ?))",
        )
    }],
    steps: &[low_bits, |s| {
        let [(low, _), (high, _)] = s.span()?;
        s.emit(format!("show((uintptr_t){high} - (uintptr_t){low});"))
    }],
    ..Rules::NONE
};

const MALLOC_ALIGNMENT: usize = 16;

fn aligned(
    s: &mut Scenario,
    alignment: usize,
    make: fn(&mut Scenario) -> Option<Pointer>,
) -> Option<Pointer> {
    let pointer = make(s)?;
    s.objects.last_mut()?.alignment = Some(alignment);
    Some(pointer)
}

fn low_bits(s: &mut Scenario) -> Option<()> {
    let (text, address) = s.address()?;
    let object = &s.objects[address.object];
    let known = object.alignment.or((object.lifetime == Lifetime::Heap).then_some(MALLOC_ALIGNMENT));
    let alignment = known.map_or("_Alignof($T)".into(), |alignment| alignment.to_string());
    if s.random.bool() {
        return s.emit(format!("show((uintptr_t){text} % {alignment});"));
    }
    s.define(
        "static int low_bits@($T const *p, size_t alignment) { return (uintptr_t)p & (alignment - 1); }",
    );
    s.emit(format!("show(low_bits@({text}, {alignment}));"))
}

/// Go's stack may move between the two calls.
fn printed(s: &mut Scenario) -> Option<()> {
    let (left, right) = comparable(s)?;
    let between = s.pick(&["", "grow_stack(200); ", "churn(); "]);
    s.emit(format!(
        "{{ char one[24], other[24]; sprintf(one, \"%p\", (void *){left}); {between}sprintf(other, \"%p\", (void *){right}); show(!strcmp(one, other)); }}"
    ))
}
