//! The objects that pointers point into, and the places that hold the pointers.

use super::scenario::{Address, Holder, Lifetime, Object, Pointer, Rule, Scenario, VALUES, letter};
use super::themes::Rules;

/// Each makes a new object, and gives its start.
pub const SOURCES: &[Rule<Pointer>] = &[
    |s| array(s, "$T #[%] = {?};", "#"),
    |s| array(s, "static $T #[] = {?};", "#"),
    |s| array(s, "struct { int before; $T items[%]; int after; } # = {1, {?}, 2};", "#.items"),
    |s| array(s, "struct { int before; $T items[%]; } #[2] = {[1] = {1, {?}}};", "#[1].items"),
    |s| array(s, "$T #[2][%] = {{?}, {?}};", "#[1]"),
    |s| array(s, "$T *# = ($T[]){?};", "#"),
    |s| filled(s, "$T *# = alloca(% * sizeof *#);", "#"),
    |s| filled(s, "struct { int size; $T items[%]; } *# = malloc(sizeof *#);", "#->items"),
    |s| single(s, "$T # = ?;", "(&#)"),
    |s| single(s, "static $T # = ?;", "(&#)"),
    heap,
    heap,
    heap,
    heap,
];

/// These need raw memory, as do the other `RAW` lists.
pub const RAW_SOURCES: &[Rule<Pointer>] = &[
    |s| array(s, "$T #[2][%] = {{?}, {?}};", "#[0]"),
    |s| filled(s, "struct { int size; $T items[]; } *# = malloc(sizeof *# + % * sizeof($T));", "#->items"),
    |s| filled(s, "$T #[hidden(%)];", "#"),
    |s| single(s, "struct { int before; $T item; int after; } # = {1, ?, 2};", "(&#.item)"),
];

pub const STRING_SOURCES: &[Rule<Pointer>] = &[
    literal,
    literal,
    |s| {
        let (text, values) = string(s);
        let name = s.fresh("a");
        s.emit(format!("char {name}[] = {text};"));
        Some(object(s, name, values, Lifetime::Scope))
    },
    |s| {
        let (text, values) = string(s);
        Some(object(s, format!("strdup({text})"), values, Lifetime::Heap))
    },
];

/// Each declares a holder and gives it its first value.
pub const HOLDERS: &[Rule<()>] = &[
    |s| holder(s, "", "$T *# = ?;", "#"),
    |s| holder(s, "", "$T *# = ?;", "#"),
    |s| holder(s, "", "$T *#; # = ?;", "#"),
    |s| holder(s, "static $T *#@;", "#@ = ?;", "#@"),
    |s| holder(s, "", "struct { int size; $T *at; } # = {0, ?};", "#.at"),
    |s| holder(s, BOX, "struct box@ *# = calloc(1, sizeof *#); #->at = ?;", "#->at"),
    |s| holder(s, BOX, "struct box@ #_first = {?}, # = #_first;", "#.at"),
    |s| holder(s, BOX, "struct box@ #_first = {?}, #; memcpy(&#, &#_first, sizeof #);", "#.at"),
    |s| holder(s, BOX, "struct box@ #_last = {?}, # = {.next = &#_last};", "#.next->at"),
    |s| holder(s, "", "$T *#[3] = {NULL, ?};", "#[1]"),
    |s| holder(s, "", "$T **# = cleared(2, sizeof *#); #[1] = ?; # = resize(#, 9 * sizeof *#);", "#[1]"),
    |s| holder(s, "", "$T *#_target = ?; $T **# = &#_target;", "(*#)"),
    |s| holder(s, "", "$T *#_target = ?; void *# = &#_target;", "(*($T **)#)"),
    |s| holder(s, "", "void *# = ?;", "#"),
    |s| holder(s, "", "$T *volatile #_first = ?; $T *# = #_first;", "#"),
];

pub const RAW_HOLDERS: &[Rule<()>] = &[
    |s| holder(s, "", "union { $T *at; long number; } # = {?};", "#.at"),
    |s| holder(s, "static _Thread_local $T *#@;", "#@ = ?;", "#@"),
];

pub const VOLATILE: Rules = Rules {
    holders: &[
        |s| holder(s, "", "$T *volatile # = ?;", "#"),
        |s| holder(s, "static $T *volatile #@;", "#@ = ?;", "#@"),
        |s| holder(s, "", "void *volatile # = ?;", "#"),
        |s| holder(s, "", "volatile struct { int size; $T *at; } # = {0, ?};", "#.at"),
        |s| holder(s, "", "$T *volatile #[2] = {NULL, ?};", "#[1]"),
        |s| holder(s, "", "$T *volatile #_target = ?; $T *volatile *# = &#_target;", "(*#)"),
    ],
    ..Rules::NONE
};

/// Locals that Go does not keep on its stack.
pub const BIG: Rules = Rules {
    sources: &[
        |s| filled(s, "$T #[140000 / sizeof($T)];", "#"),
        |s| filled(s, "$T #[140000 / sizeof($T)];", "(# + 8000)"),
        |s| filled(s, "struct { char before[140000]; $T items[%]; } #;", "#.items"),
    ],
    ..Rules::NONE
};

/// Storage that is reached by a cast from a struct's first member.
pub const DERIVED: Rules = Rules {
    sources: &[|s| {
        array(
            s,
            "struct #_whole { struct #_base { int kind; } base; $T items[%]; } #_all = {{1}, {?}}; struct #_base *# = &#_all.base;",
            "((struct #_whole *)#)->items",
        )
    }],
    holders: &[
        |s| {
            holder(
                s,
                HANDLE,
                "struct handle@ *# = malloc(sizeof(struct held@)); ((struct held@ *)#)->at = ?;",
                HELD,
            )
        },
        |s| holder(s, HANDLE, "struct held@ #_all = {{1}, ?}; struct handle@ *# = &#_all.handle;", HELD),
    ],
    ..Rules::NONE
};

/// Objects that are larger than their type, or have another.
pub const OVERLAID: Rules = Rules {
    sources: &[
        |s| {
            filled(
                s,
                "struct { int size; $T items[1]; } *#_all = malloc(sizeof *#_all + % * sizeof($T)); $T *# = #_all->items;",
                "#",
            )
        },
        |s| {
            filled(
                s,
                "union { struct #_message { int size; $T items[1]; } message; $T room[% + 4]; } #_all; struct #_message *#_at = &#_all.message; $T *# = #_at->items;",
                "#",
            )
        },
        |s| {
            filled(
                s,
                "struct { struct #_message { long size; $T items[1]; } message; $T more[%]; } #_all; struct #_message *#_at = &#_all.message; $T *# = #_at->items;",
                "#",
            )
        },
        |s| {
            filled(
                s,
                "struct #_room { long words[2 * %]; } *#_all = malloc(sizeof *#_all); void *#_untyped = #_all; $T *# = #_untyped;",
                "#",
            )
        },
    ],
    ..Rules::NONE
};

const HANDLE: &str = "struct handle@ { int kind; };\nstruct held@ { struct handle@ handle; $T *at; };";
const HELD: &str = "((struct held@ *)#)->at";
pub const BOX: &str = "struct box@ { $T *at; struct box@ *next; };";

/// In a template, `#` is the name, `%` the length and `?` the initial value.
fn expand(template: &str, name: &str, length: usize, initial: &str) -> String {
    template.replace('#', name).replace('%', &length.to_string()).replace('?', initial)
}

fn holder(s: &mut Scenario, definition: &str, declaration: &str, place: &str) -> Option<()> {
    let pointer = if s.objects.is_empty() { s.source() } else { s.right_side() }?;
    let name = s.fresh("p");
    s.define(expand(definition, &name, 0, ""));
    s.holders.push(Holder {
        place: expand(place, &name, 0, ""),
        is_void: declaration.starts_with("void"),
        is_volatile: [definition, declaration].iter().any(|text| text.contains("volatile")),
        address: pointer.address,
    });
    s.emit(expand(declaration, &name, 0, &pointer.text))
}

/// Only an object in scope can be named again.
fn object(s: &mut Scenario, text: String, values: Vec<u8>, lifetime: Lifetime) -> Pointer {
    let address = Address { object: s.objects.len(), index: 0 };
    let name = (lifetime == Lifetime::Scope).then(|| text.clone());
    s.objects.push(Object { name, ..Object::new(values, lifetime) });
    Pointer { text, address: Some(address) }
}

fn declared(s: &mut Scenario, declaration: &str, text: String, values: Vec<u8>) -> Pointer {
    let (number, is_in_struct) = (s.objects.len(), declaration.contains("struct") || values.len() == 1);
    let pointer = object(s, text, values, Lifetime::Scope);
    s.objects[number].is_in_struct = is_in_struct;
    pointer
}

fn values(s: &mut Scenario) -> Vec<u8> {
    let mut values: Vec<_> = (0..s.random.usize(..9)).map(|_| s.value()).collect();
    // So that most pointers to `char` are strings.
    values.push(0);
    values
}

pub fn array(s: &mut Scenario, declaration: &str, place: &str) -> Option<Pointer> {
    let (name, values) = (s.fresh("a"), values(s));
    let list: Vec<_> = values.iter().map(|&value| s.initialiser(value)).collect();
    s.emit(expand(declaration, &name, values.len(), &list.join(", ")));
    Some(declared(s, declaration, expand(place, &name, 0, ""), values))
}

pub fn filled(s: &mut Scenario, declaration: &str, place: &str) -> Option<Pointer> {
    let (name, values) = (s.fresh("a"), values(s));
    let place = expand(place, &name, 0, "");
    s.emit(expand(declaration, &name, values.len(), ""));
    fill(s, &place, 0, &values);
    Some(declared(s, declaration, place, values))
}

pub fn fill(s: &mut Scenario, pointer: &str, start: usize, values: &[u8]) {
    let store = |(index, &value)| format!("{pointer}[{index}] = {};", s.constant(value));
    let stores: Vec<_> = (start..).zip(values).map(store).collect();
    s.emit(stores.join(" "));
}

fn single(s: &mut Scenario, declaration: &str, place: &str) -> Option<Pointer> {
    let (name, value) = (s.fresh("a"), s.value());
    s.emit(expand(declaration, &name, 1, &s.initialiser(value)));
    Some(declared(s, declaration, expand(place, &name, 1, ""), vec![value]))
}

fn heap(s: &mut Scenario) -> Option<Pointer> {
    let (call, is_cleared) = s.pick(&[
        ("calloc(?, sizeof($T))", true),
        ("cleared(?, sizeof($T))", true),
        ("malloc(? * sizeof($T))", false),
        ("($T *)malloc(sizeof($T) * ?)", false),
        ("must_allocate(? * sizeof($T))", false),
        ("hooks.allocate(? * sizeof($T))", false),
        ("realloc(NULL, ? * sizeof($T))", false),
    ]);
    allocated(s, call, is_cleared)
}

/// In `call`, `?` is the number of elements.
pub fn allocated(s: &mut Scenario, call: &str, is_cleared: bool) -> Option<Pointer> {
    let mut values = values(s);
    let count = s.integer(values.len() as isize);
    let mut text = expand(call, "", 0, &count);
    if is_cleared {
        values.fill(0);
    } else {
        let name = s.fresh("a");
        s.emit(format!("$T *{name} = {text};"));
        fill(s, &name, 0, &values);
        text = name;
    }
    Some(object(s, text, values, Lifetime::Heap))
}

/// A literal, and its values with the NUL.
pub fn string(s: &mut Scenario) -> (String, Vec<u8>) {
    let mut values: Vec<_> = (0..s.random.usize(..7)).map(|_| s.random.u8(1..VALUES)).collect();
    let text: String = values.iter().map(|&value| char::from(letter(value))).collect();
    values.push(0);
    (format!("\"{text}\""), values)
}

fn literal(s: &mut Scenario) -> Option<Pointer> {
    let (text, values) = string(s);
    Some(object(s, text, values, Lifetime::Literal))
}
