//! Statements that use and move pointers without the library.

use super::scenario::{Address, Element, Lifetime, Rule, Scenario};

pub const RULES: &[Rule<()>] = &[
    |s| write(s, Reach::Target),
    |s| write(s, Reach::Forward),
    |s| write(s, Reach::Anywhere),
    |s| show(s, Reach::Forward),
    |s| show(s, Reach::Anywhere),
    |s| step(s, 1, &["?++;", "++?;", "? += 1;", "? = ? + 1;", "? = &?[1];"]),
    |s| step(s, -1, &["?--;", "--?;", "? -= 1;", "? += -1;"]),
    |s| step(s, 2, &["? += 2;", "? += hidden(2);", "?++, ?++;"]),
    |s| {
        s.define("static void advance@($T **p) { (*p)++; }");
        step(s, 1, &["advance@(&?);"])
    },
    push,
    pop,
    copy_element,
    equality,
    equality,
    order,
    null_test,
    walk_between,
    walk_by_count,
    out_parameter,
    swap,
    chain,
    member,
    read_bytes,
    |s| s.emit("churn();".into()),
];

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Target,
    Forward,
    Anywhere,
}

fn element(s: &mut Scenario, reach: Reach) -> Option<(String, Address)> {
    let (text, address) = s.address()?;
    if reach == Reach::Target {
        return (!s.rest(address).is_empty()).then(|| (format!("*{text}"), address));
    }
    let distance = s.distance(address, reach == Reach::Anywhere, false)?;
    let index = s.integer(distance);
    let text =
        if s.random.u8(..4) == 0 { format!("*({text} + {index})") } else { format!("{text}[{index}]") };
    Some((text, address.plus(distance)))
}

/// The number and place of a holder whose type is `$T *`.
pub fn typed_holder(s: &mut Scenario) -> Option<(usize, String)> {
    let number = s.random.usize(..s.holders.len());
    let holder = &s.holders[number];
    (!holder.is_void).then(|| (number, holder.place.clone()))
}

/// The same, and what it points to.
pub fn live_holder(s: &mut Scenario) -> Option<(usize, String, Address)> {
    let (number, place) = typed_holder(s)?;
    let address = s.holders[number].address;
    Some((number, place, address.filter(|_| s.is_alive(address))?))
}

/// Whether a holder's address is a `$T **`.
pub fn plain_holder(s: &Scenario, number: usize) -> bool {
    !s.holders[number].is_volatile
}

pub fn assign(s: &mut Scenario) -> Option<()> {
    let (number, pointer) = (s.random.usize(..s.holders.len()), s.right_side()?);
    s.holders[number].address = pointer.address;
    s.emit(format!("{} = {};", s.holders[number].place, pointer.text))
}

pub fn read(s: &mut Scenario) -> Option<()> {
    show(s, Reach::Target)
}

fn show(s: &mut Scenario, reach: Reach) -> Option<()> {
    let (element, _) = element(s, reach)?;
    s.emit(format!("show({});", s.weight(&element)))
}

fn write(s: &mut Scenario, reach: Reach) -> Option<()> {
    let ((element, address), value) = (element(s, reach)?, s.value());
    s.store(address, &[value])?;
    s.emit(format!("{element} = {};", s.constant(value)))
}

fn copy_element(s: &mut Scenario) -> Option<()> {
    let ((target, to), (source, from)) = (element(s, Reach::Target)?, element(s, Reach::Target)?);
    s.store(to, &[s.rest(from)[0]])?;
    s.emit(format!("{target} = {source};"))
}

fn step(s: &mut Scenario, distance: isize, templates: &[&str]) -> Option<()> {
    let (number, place, address) = live_holder(s)?;
    let (moved, template) = (address.plus(distance), s.pick(templates));
    (plain_holder(s, number) || !template.contains("(&?)")).then_some(())?;
    (moved.index <= s.objects[moved.object].values.len()).then_some(())?;
    s.holders[number].address = Some(moved);
    s.emit(template.replace('?', &place))
}

fn push(s: &mut Scenario) -> Option<()> {
    let ((number, place, address), value) = (live_holder(s)?, s.value());
    s.store(address, &[value])?;
    s.holders[number].address = Some(address.plus(1));
    s.emit(format!("*{place}++ = {};", s.constant(value)))
}

fn pop(s: &mut Scenario) -> Option<()> {
    let statement = format!("{{ $T popped = *--?; show({}); }}", s.weight("popped"));
    step(s, -1, &[&statement])
}

/// Two pointers of which C says whether they are equal.
pub fn comparable(s: &mut Scenario) -> Option<(String, String)> {
    let (left, right) = (s.pointer()?, s.pointer()?);
    // An object's end may be the start of the next one, and literals may overlap.
    if let (Some(a), Some(b)) = (left.address, right.address) {
        let is_literal = |address: Address| s.objects[address.object].lifetime == Lifetime::Literal;
        let may_meet = s.rest(a).is_empty() || s.rest(b).is_empty() || is_literal(a) && is_literal(b);
        (a.object == b.object || !may_meet).then_some(())?;
    }
    Some((left.text, right.text))
}

fn equality(s: &mut Scenario) -> Option<()> {
    let (left, right) = comparable(s)?;
    let operator = s.pick(&["==", "!=", "== (void *)"]);
    s.emit(format!("show({left} {operator} {right});"))
}

fn order(s: &mut Scenario) -> Option<()> {
    let mut pair = s.span()?;
    s.random.shuffle(&mut pair);
    let operator = s.pick(&["<", "<=", ">", ">=", "-", "-"]);
    s.emit(format!("show({} {operator} {});", pair[0].0, pair[1].0))
}

fn null_test(s: &mut Scenario) -> Option<()> {
    let template = s.pick(&["show(!?);", "show(? != NULL);", "if (?) show(1);", "show((_Bool)?);"]);
    let pointer = s.pointer()?;
    s.emit(template.replace('?', &pointer.text))
}

fn walk_between(s: &mut Scenario) -> Option<()> {
    let [(start, _), (end, _)] = s.span()?;
    let weight = s.weight("*at");
    let head = s.pick(&[
        "for ($T *at = start; at != end; at++) {",
        "for ($T *at = start; at < end; ++at) {",
        "for ($T *at = end; at > start;) { at--;",
        "for ($T *at = start; end - at >= 2; at += 2) {",
    ]);
    s.emit(format!("{{ $T *start = {start}; $T *end = {end}; {head} show({weight}); }} }}"))
}

fn walk_by_count(s: &mut Scenario) -> Option<()> {
    let (text, address) = s.address()?;
    let count = s.distance(address, false, true)?;
    let (name, head, element) = s.pick(&[
        ("forward", "for (int i = 0; i < n; i++)", "p[i]"),
        ("backward", "while (n-- > 0)", "p[n]"),
        ("stepping", "for (; n > 0; n--, p++)", "*p"),
    ]);
    s.define(format!("static void {name}@($T const *p, int n) {{ {head} show({}); }}", s.weight(element)));
    s.emit(format!("{name}@({text}, {count});"))
}

fn out_parameter(s: &mut Scenario) -> Option<()> {
    let (number, place) = typed_holder(s).filter(|&(number, _)| plain_holder(s, number))?;
    let pointer = s.right_side()?;
    s.holders[number].address = pointer.address;
    s.define("static int give@($T **out, $T *p) { if (out) *out = p; return out != NULL; }");
    s.emit(format!("show(give@(&{place}, {}) + give@(NULL, NULL));", pointer.text))
}

fn swap(s: &mut Scenario) -> Option<()> {
    let ((first, a, from), (second, b, to)) = (live_holder(s)?, live_holder(s)?);
    (plain_holder(s, first) && plain_holder(s, second)).then_some(())?;
    (s.holders[first].address, s.holders[second].address) = (Some(to), Some(from));
    s.define("static void swap@($T **a, $T **b) { $T *held = *a; *a = *b; *b = held; }");
    s.emit(format!("swap@(&{a}, &{b});"))
}

fn chain(s: &mut Scenario) -> Option<()> {
    let ((first, a), (second, b)) = (typed_holder(s)?, typed_holder(s)?);
    (first != second).then_some(())?;
    let pointer = s.right_side()?;
    (s.holders[first].address, s.holders[second].address) = (pointer.address, pointer.address);
    s.emit(format!("if (({a} = {b} = {}) == NULL) show(-1);", pointer.text))
}

/// A pointer to a member, kept across a write to the whole element.
fn member(s: &mut Scenario) -> Option<()> {
    matches!(s.element, Element::Record | Element::Named).then_some(())?;
    let ((element, address), value) = (element(s, Reach::Target)?, s.value());
    s.store(address, &[value])?;
    s.emit(format!("{{ int *key = &({element}).key; {element} = {}; show(*key); }}", s.constant(value)))
}

/// Looks at numbers through `unsigned char`, as C allows for any object.
fn read_bytes(s: &mut Scenario) -> Option<()> {
    matches!(s.element, Element::Number(_) | Element::Char).then_some(())?;
    let (text, address) = s.address()?;
    if s.random.bool() {
        let distance = s.distance(address, true, false)?;
        return s.emit(format!("show(((unsigned char *){text})[{} * (int)sizeof($T) - 1]);", distance + 1));
    }
    s.define(
        "static void dump@(const void *p, size_t n) { const unsigned char *b = p; while (n--) show(*b++); }",
    );
    let count = s.distance(address, false, true)?;
    s.emit(format!("dump@({text}, {count} * sizeof($T));"))
}
