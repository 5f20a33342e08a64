//! Null pointers that no assignment wrote, and the ways to tell that a pointer is null.

use super::scenario::{Element, Holder, Scenario};
use super::statements::{plain_holder, typed_holder};
use super::storage::BOX;
use super::themes::Rules;

pub const RULES: Rules = Rules {
    holders: &[
        |s| unset(s, "static $T *#@;", "", "#@"),
        |s| unset(s, "static struct { int size; $T *at; } #@;", "", "#@.at"),
        |s| unset(s, "", "static $T *#[2];", "#[1]"),
        |s| unset(s, "", "struct { int size; $T *at; } # = {1};", "#.at"),
        |s| unset(s, "", "$T **# = calloc(3, sizeof *#);", "#[2]"),
        |s| unset(s, BOX, "struct box@ *# = cleared(1, sizeof *#);", "#->at"),
        |s| unset(s, BOX, "struct box@ # = {.next = &#};", "#.next->at"),
        |s| unset(s, BOX, "struct box@ #; memset(&#, 0, sizeof #);", "#.at"),
    ],
    steps: &[test_holder, test_holder, test_element, test_through_address, clear],
    ..Rules::NONE
};

/// Makes `untyped` a `void *` that carries two types.
const IS_NULL: &str = "struct other@ { double weight; };
static int is_null@(int is_other, void *untyped) { return !untyped ? 1 : is_other ? ((struct other@ *)untyped)->weight : 0; }
static int is_null_other@(void) { struct other@ other = {2}; return is_null@(1, &other); }";

fn unset(s: &mut Scenario, definition: &str, declaration: &str, place: &str) -> Option<()> {
    // Expressions need an object to start from.
    (!s.objects.is_empty()).then_some(())?;
    let name = s.fresh("p");
    s.define(definition.replace('#', &name));
    s.holders.push(Holder {
        place: place.replace('#', &name),
        is_void: false,
        is_volatile: false,
        address: None,
    });
    if !declaration.is_empty() {
        s.emit(declaration.replace('#', &name));
    }
    test(s, &place.replace('#', &name), true, s.element == Element::Char)
}

fn test(s: &mut Scenario, pointer: &str, is_null: bool, is_text: bool) -> Option<()> {
    let template = match s.random.u8(..6) {
        0 if is_null => "printf(\" %p\", (void *)?);",
        1 if is_null && is_text => "printf(\" [%s]\", ?);",
        2 => "{ const void *untyped = ?; show(untyped == NULL); }",
        3 => {
            s.define(IS_NULL);
            "show(is_null@(0, (void *)?) + is_null_other@());"
        }
        _ => s.pick(&["show(!?);", "if (? != 0) show(2);"]),
    };
    s.emit(template.replace('?', pointer))
}

fn test_holder(s: &mut Scenario) -> Option<()> {
    let pointer = s.pointer()?;
    test(s, &pointer.text, pointer.address.is_none(), s.element == Element::Char)
}

/// Zero elements come from `calloc`, `memset` and short initialisers.
fn test_element(s: &mut Scenario) -> Option<()> {
    let (text, address) = s.address()?;
    let is_null = *s.rest(address).first()? == 0;
    match s.element {
        Element::Text => test(s, &format!("*{text}"), is_null, true),
        Element::Named => test(s, &format!("{text}->name"), is_null, true),
        _ => None,
    }
}

fn test_through_address(s: &mut Scenario) -> Option<()> {
    let (number, place) = typed_holder(s)?;
    (plain_holder(s, number) && s.is_alive(s.holders[number].address)).then_some(())?;
    s.define(IS_NULL);
    s.define("static int is_empty@($T **slot) { return is_null@(0, *slot); }");
    s.emit(format!("show(is_empty@(&{place}) + is_null_other@());"))
}

fn clear(s: &mut Scenario) -> Option<()> {
    let (number, place) = typed_holder(s)?;
    plain_holder(s, number).then_some(())?;
    s.holders[number].address = None;
    s.emit(format!("memset(&{place}, 0, sizeof {place});"));
    test(s, &place, true, s.element == Element::Char)
}
