//! Expressions of type `$T *`, without side effects.

use super::scenario::{Address, Pointer, Rule, Scenario};

const MAX_DEPTH: usize = 2;

pub const RULES: &[Rule<Pointer>] = &[
    |s| moved(s, false, |p, n| format!("({p} + {n})")),
    |s| moved(s, false, |p, n| format!("(&{p}[{n}])")),
    |s| moved(s, true, |p, n| format!("({n} + {p})")),
    |s| moved(s, true, |p, n| format!("(&{p}[{n}])")),
    |s| {
        s.define("static $T *moved@($T *p, int n) { return p + n; }");
        moved(s, true, |p, n| format!("moved@({p}, {n})"))
    },
    |s| {
        let (text, address) = s.address()?;
        let distance = s.random.usize(..=address.index) as isize;
        Some(Pointer {
            text: format!("({text} - {})", s.integer(distance)),
            address: Some(address.plus(-distance)),
        })
    },
    |s| {
        let (text, address) = s.address()?;
        let distance = s.rest(address).len() as isize;
        Some(Pointer {
            text: format!("({text} + {})", s.integer(distance)),
            address: Some(address.plus(distance)),
        })
    },
    |s| {
        let (first, second, choice) = (s.pointer()?, s.pointer()?, s.random.bool());
        let text = format!("(hidden({}) ? {} : {})", u8::from(choice), first.text, second.text);
        Some(Pointer { text, ..if choice { first } else { second } })
    },
    |s| {
        let (first, second) = (s.pointer()?, s.pointer()?);
        s.define("static $T *either@($T *a, $T *b) { return a ? a : b; }");
        Some(Pointer {
            text: format!("either@({}, {})", first.text, second.text),
            address: first.address.or(second.address),
        })
    },
    |_| Some(Pointer { text: "(($T *)NULL)".into(), address: None }),
    |s| passed(s, "", "(($T *)(void *)?)"),
    |s| passed(s, "", "(($T *)($T const *)?)"),
    |s| passed(s, "", "(hidden(0), ?)"),
    |s| passed(s, "", "({ $T *inner = ?; inner; })"),
    |s| passed(s, "static void *untyped@(void *p) { return p; }", "(($T *)untyped@(?))"),
    |s| {
        passed(
            s,
            "static $T *same@($T *p) { return p; }\nstatic $T *(*indirect@[])($T *) = {same@};",
            "indirect@[0](?)",
        )
    },
    |s| {
        passed(
            s,
            "struct view@ { $T *at; long size; };\nstatic struct view@ view@($T *p) { return (struct view@){p, 1}; }",
            "view@(?).at",
        )
    },
    |s| {
        passed(
            s,
            "static $T *deep@($T *p, int n) { volatile char pad[512]; pad[n] = 1; return n ? deep@(p, n - pad[n]) : p; }",
            "deep@(?, 200)",
        )
    },
    // One `void *` carries two types, and gives each back as it came.
    |s| {
        s.define("static void *carry@(void *p) { void *held = p; return held; }");
        s.define("static int other@(void) { struct other { long n; } o = {1}; return ((struct other *)carry@(&o))->n; }");
        passed(s, "", "(other@(), ($T *)carry@(?))")
    },
];

pub const FIRST_MEMBER_CASTS: &[Rule<Pointer>] = &[
    |s| passed(s, "", "(($T *)(struct head@ *)?)"),
    |s| {
        passed(s, "static $T *whole@(struct head@ *head) { return ($T *)head; }", "whole@((struct head@ *)?)")
    },
    |s| {
        let pointer = passed(s, "", "(($T *)&?->head)")?;
        (!s.rest(pointer.address?).is_empty()).then_some(pointer)
    },
];

pub const RAW_RULES: &[Rule<Pointer>] =
    &[|s| passed(s, "", "(($T *)(uintptr_t)?)"), |s| passed(s, "", "(($T *)(char *)?)")];

fn moved(s: &mut Scenario, may_go_back: bool, write: fn(&str, &str) -> String) -> Option<Pointer> {
    let (text, address) = s.address()?;
    let distance = s.distance(address, may_go_back, true)?;
    Some(Pointer { text: write(&text, &s.integer(distance)), address: Some(address.plus(distance)) })
}

/// The same value, by way of `template`.
pub fn passed(s: &mut Scenario, definition: &str, template: &str) -> Option<Pointer> {
    let pointer = s.pointer()?;
    s.define(definition);
    Some(Pointer { text: template.replace('?', &pointer.text), ..pointer })
}

impl Scenario {
    pub fn pointer(&mut self) -> Option<Pointer> {
        if self.depth < MAX_DEPTH && !self.expressions.is_empty() && self.random.bool() {
            self.depth += 1;
            let pointer = self.apply_one(&self.expressions.clone());
            self.depth -= 1;
            return pointer;
        }
        if self.random.u8(..5) == 0 {
            let object = self.random.usize(..self.objects.len());
            let text = self.objects[object].name.clone()?;
            return Some(Pointer { text, address: Some(Address { object, index: 0 }) });
        }
        let holder = self.pick(&self.holders.clone());
        self.is_alive(holder.address).then(|| Pointer { text: holder.value(), address: holder.address })
    }

    /// A pointer that is not null.
    pub fn address(&mut self) -> Option<(String, Address)> {
        let pointer = self.pointer()?;
        Some((pointer.text, pointer.address?))
    }

    /// Two pointers into one object, the lower first.
    pub fn span(&mut self) -> Option<[(String, Address); 2]> {
        let mut pair = [self.address()?, self.address()?];
        pair.sort_by_key(|(_, address)| address.index);
        (pair[0].1.object == pair[1].1.object).then_some(pair)
    }

    /// A new object. Its text may allocate, and so has to be used exactly once.
    pub fn source(&mut self) -> Option<Pointer> {
        self.apply_one(&self.sources.clone())
    }

    pub fn right_side(&mut self) -> Option<Pointer> {
        if self.random.u8(..4) == 0 { self.source() } else { self.pointer() }
    }

    /// A step that stays within the object.
    pub fn distance(&mut self, from: Address, may_go_back: bool, may_reach_end: bool) -> Option<isize> {
        let least = if may_go_back { -(from.index as isize) } else { 0 };
        let most = self.rest(from).len() as isize - isize::from(!may_reach_end);
        (least <= most).then(|| self.random.isize(least..=most))
    }
}
