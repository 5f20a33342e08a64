//! Pointers that leave their object, and are read only once they are back.

use super::expressions::passed;
use super::scenario::{Address, Pointer, Scenario};
use super::statements::live_holder;
use super::themes::Rules;

pub const RULES: Rules = Rules {
    expressions: &[
        |s| there_and_back(s, "", "(? + # - #)"),
        |s| there_and_back(s, "", "(&(? - #)[#])"),
        |s| there_and_back(s, "", "({ $T *out = ? + #; out - #; })"),
        |s| there_and_back(s, SHIFTED, "shifted@(shifted@(?, -(long)#), #)"),
        |s| there_and_back(s, WRAPPED, "wrapped@(? + #, -(size_t)#)"),
        |s| passed(s, "static $T *from_one@($T *v) { return &v[1]; }", "from_one@(? - 1)"),
        wrapped_step,
    ],
    steps: &[excursion, excursion, read_from_outside],
    ..Rules::NONE
};

const SHIFTED: &str = "static $T *shifted@($T *p, long n) { return p + n; }";
const WRAPPED: &str = "static $T *wrapped@($T *p, size_t n) { return p + n; }";

impl Scenario {
    /// A distance that leaves the object in either direction.
    pub fn far(&mut self, address: Address) -> isize {
        self.objects[address.object].values.len() as isize + self.pick(&[1, 1, 2, 7, 60, 5000])
    }

    /// Where gcc sees a pointer leave a struct, it loses track of the member that it comes back to.
    fn leaving(&mut self, address: Address, distance: isize) -> String {
        if !self.objects[address.object].is_in_struct {
            return self.integer(distance);
        }
        let name = self.fresh("i");
        self.emit(format!("volatile int {name} = {distance};"));
        name
    }
}

fn there_and_back(s: &mut Scenario, definition: &str, template: &str) -> Option<Pointer> {
    let (text, address) = s.address()?;
    let distance = s.far(address);
    s.define(definition);
    Some(Pointer {
        text: template.replace('#', &s.leaving(address, distance)).replace('?', &text),
        address: Some(address),
    })
}

/// A step back within the object, by adding a `size_t`.
fn wrapped_step(s: &mut Scenario) -> Option<Pointer> {
    let (text, address) = s.address()?;
    let (distance, name) = (s.random.usize(..=address.index) as isize, s.fresh("i"));
    let template = s.pick(&["size_t # = -?;", "size_t # = hidden(-?);", "size_t # = 0; # -= ?;"]);
    s.emit(template.replace('#', &name).replace('?', &distance.to_string()));
    Some(Pointer { text: format!("({text} + {name})"), address: Some(address.plus(-distance)) })
}

/// Other statements run while a holder is outside its object.
fn excursion(s: &mut Scenario) -> Option<()> {
    let (number, place, address) = live_holder(s)?;
    (s.holders.len() > 1).then_some(())?;
    let holder = s.holders.remove(number);
    let distance = s.far(address);
    let distance = s.leaving(address, distance);
    let (out, back) = s.pick(&[
        ("? += #;", "? -= #;"),
        ("? -= #;", "? += #;"),
        ("? = &?[#];", "? += -(size_t)#;"),
        ("? += -(long)#;", "? = ? + #;"),
        ("for (long k = 0; k < #; k++) ?++;", "? -= #;"),
        ("? -= #;", "for (long k = 0; k < #; k++) ++?;"),
    ]);
    let statement = |template: &str| template.replace('#', &distance).replace('?', &place);
    s.emit(statement(out));
    for _ in 0..s.random.usize(..3) {
        s.step();
    }
    if let Some((inside, _)) = s.address().filter(|(_, other)| other.object == address.object) {
        let operator = s.pick(&["-", "<", ">=", "=="]);
        s.emit(format!("show({place} {operator} {inside});"));
    }
    s.holders.push(holder);
    s.emit(statement(back))
}

fn read_from_outside(s: &mut Scenario) -> Option<()> {
    let (text, address) = s.address()?;
    let (inside, far) = (s.distance(address, true, false)?, s.far(address) * s.pick(&[-1, 1]));
    let (out, back) = (s.leaving(address, far), s.integer(inside - far));
    s.emit(format!("{{ $T *out = {text} + {out}; show({}); }}", s.weight(&format!("out[{back}]"))))
}
