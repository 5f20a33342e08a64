//! One function of a generated program, and the model of its memory.
//!
//! In the C text, `$T` stands for the element type and `@` for the scenario's number.

use fastrand::Rng;

use super::snippets::Snippet;
use super::{expressions, library, rows, statements, storage, themes};

const STEPS: usize = 20;
/// Elements hold a value below this. Zero is the one whose bytes are all zero.
pub const VALUES: u8 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Number(&'static str),
    Char,
    Record,
    /// A struct that holds a pointer.
    Named,
    /// A pointer to a literal.
    Text,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lifetime {
    /// Read-only, and may share its address with other literals.
    Literal,
    Scope,
    Heap,
    Freed,
}

pub struct Object {
    pub values: Vec<u8>,
    pub lifetime: Lifetime,
    /// An expression for its first element, if it has one that can be repeated.
    pub name: Option<String>,
    /// If it is made of rows: an expression for the row numbered `~`, and their length.
    pub rows: Option<(String, usize)>,
    /// What its declaration asks for.
    pub alignment: Option<usize>,
    /// It may be a variable of struct type, or lie in one.
    pub is_in_struct: bool,
}

impl Object {
    pub fn new(values: Vec<u8>, lifetime: Lifetime) -> Object {
        Object { values, lifetime, name: None, rows: None, alignment: None, is_in_struct: false }
    }
}

/// Up to one past the object's end.
#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    pub object: usize,
    pub index: usize,
}

/// An expression without side effects, and its value. `None` is null.
#[derive(Clone)]
pub struct Pointer {
    pub text: String,
    pub address: Option<Address>,
}

/// A place that holds a pointer.
#[derive(Clone)]
pub struct Holder {
    pub place: String,
    pub is_void: bool,
    pub is_volatile: bool,
    pub address: Option<Address>,
}

/// A way to make something. It gives `None`, with the model unchanged, where it does not apply.
pub type Rule<T> = fn(&mut Scenario) -> Option<T>;

pub struct Scenario {
    pub random: Rng,
    pub element: Element,
    pub objects: Vec<Object>,
    pub holders: Vec<Holder>,
    pub sources: Vec<Rule<Pointer>>,
    pub expressions: Vec<Rule<Pointer>>,
    pub steps: Vec<Rule<()>>,
    pub snippets: Vec<Snippet>,
    /// Of the expression that is being made.
    pub depth: usize,
    definitions: Vec<String>,
    body: String,
    names: usize,
}

pub fn write(number: usize, mut random: Rng) -> String {
    use Element::*;
    let elements = [
        Number("int"),
        Number("double"),
        Number("unsigned char"),
        Char,
        Char,
        Char,
        Record,
        Record,
        Named,
        Text,
    ];
    let mut s = Scenario {
        element: elements[random.usize(..elements.len())],
        random,
        objects: Vec::new(),
        holders: Vec::new(),
        sources: Vec::new(),
        expressions: Vec::new(),
        steps: Vec::new(),
        snippets: Vec::new(),
        depth: 0,
        definitions: Vec::new(),
        body: String::new(),
        names: 0,
    };
    let (element_type, definition) = match s.element {
        Number(name) => (name, ""),
        Char => ("char", ""),
        Record => {
            ("struct item@", "struct head@ { short tag; };\nstruct item@ { struct head@ head; int key; };")
        }
        Named => ("struct item@", "struct item@ { const char *name; int key; };"),
        Text => ("const char *", ""),
    };
    s.define(definition);
    if matches!(s.element, Named | Text) {
        s.define("static int weigh@(const char *s) { return s ? s[0] + 256 * (int)strlen(s) : 0; }");
    }
    s.sources = s.some_of(storage::SOURCES, 1, 3);
    s.expressions = s.some_of(expressions::RULES, 0, 3);
    let mut steps = s.some_of(statements::RULES, 1, 4);
    steps.extend(s.some_of(library::MEMORY_RULES, 0, 1));
    if s.element == Record {
        let casts = s.some_of(expressions::FIRST_MEMBER_CASTS, 0, 1);
        s.expressions.extend(casts);
    }
    if s.element == Char {
        let searches = s.some_of(library::SEARCHES, 0, 1);
        s.expressions.extend(searches);
        steps.extend(s.some_of(library::STRING_RULES, 0, 3));
        if s.random.bool() {
            s.sources = s.some_of(storage::STRING_SOURCES, 1, 2);
        }
    }
    steps.extend([statements::assign, statements::read]);
    s.steps = steps;

    let mut holders = s.some_of(storage::HOLDERS, 1, 2);
    // A few scenarios mix raw pointers in.
    match s.random.u8(..24) {
        0 | 1 => {
            let source = s.pick(storage::RAW_SOURCES);
            s.sources.push(source);
        }
        2 => s.expressions.extend(expressions::RAW_RULES),
        3 => holders.push(s.pick(storage::RAW_HOLDERS)),
        _ => {}
    }
    for _ in 0..s.pick(&[0, 1, 1, 1, 2, 2]) {
        themes::mix_in(&mut s, &mut holders);
    }
    let wanted = s.random.usize(2..5);
    while s.holders.len() < wanted {
        s.apply_one(&holders);
    }
    for _ in 0..STEPS {
        s.step();
    }
    s.show_everything();
    let (definitions, body) = (s.definitions.join("\n"), s.body);
    format!("\n/* Scenario {number} */\n{definitions}\nstatic void scenario@(void)\n{{\n    printf(\"{number}:\");\n{body}    puts(\"\");\n}}\n")
        .replace("$T", element_type)
        .replace('@', &format!("_{number}"))
}

impl Scenario {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn some_of<T: Clone>(&mut self, choices: &[T], least: usize, most: usize) -> Vec<T> {
        (0..self.random.usize(least..=most)).filter_map(|_| self.random.choice(choices).cloned()).collect()
    }

    pub fn step(&mut self) {
        self.apply_one(&self.steps.clone());
    }

    pub fn apply_one<T>(&mut self, rules: &[Rule<T>]) -> Option<T> {
        (0..4).find_map(|_| self.pick(rules)(self))
    }

    /// Puts `text` before the function, once.
    pub fn define(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.definitions.contains(&text) {
            self.definitions.push(text);
        }
    }

    /// Always `Some`, to end a rule with.
    pub fn emit(&mut self, line: String) -> Option<()> {
        self.body += &format!("    {line}\n");
        Some(())
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// The ways to write `n` differ in what the translator can prove about its sign.
    pub fn integer(&mut self, n: isize) -> String {
        let (declared, initial) = match self.random.u8(..8) {
            0 => return format!("hidden({n})"),
            1 => ("int", n),
            2 if n >= 0 => (self.pick(&["size_t", "unsigned"]), n),
            3 => ("ptrdiff_t", n + 2),
            4 if self.random.u8(..4) == 0 => ("volatile int", n),
            _ => return n.to_string(),
        };
        let name = self.fresh("i");
        self.emit(format!("{declared} {name} = {initial};"));
        if initial != n {
            self.emit(format!("{name} -= 2;"));
        }
        name
    }

    pub fn initialiser(&self, value: u8) -> String {
        let letter = char::from(letter(value));
        let text = format!("\"{}\"", letter.to_string().repeat(value.into()));
        match self.element {
            Element::Record | Element::Named if value == 0 => "{0}".into(),
            Element::Char | Element::Text if value == 0 => "0".into(),
            Element::Number(_) => value.to_string(),
            Element::Char => format!("'{letter}'"),
            Element::Record => format!("{{{{-{value}}}, {value}}}"),
            Element::Named => format!("{{{text}, {value}}}"),
            Element::Text => text,
        }
    }

    pub fn constant(&self, value: u8) -> String {
        let is_struct = matches!(self.element, Element::Record | Element::Named);
        format!("{}{}", if is_struct { "($T)" } else { "" }, self.initialiser(value))
    }

    /// A number that grows with the value of `element`, which may be evaluated twice.
    pub fn weight(&self, element: &str) -> String {
        match self.element {
            Element::Number(_) | Element::Char => format!("(int){element}"),
            Element::Record => format!("({element}).key * 10 + ({element}).head.tag"),
            Element::Named => format!("({element}).key + weigh@(({element}).name)"),
            Element::Text => format!("weigh@({element})"),
        }
    }

    pub fn value(&mut self) -> u8 {
        self.random.u8(..VALUES)
    }

    /// The values from `address` to the end of its object.
    pub fn rest(&self, address: Address) -> &[u8] {
        &self.objects[address.object].values[address.index..]
    }

    /// `None` unless all of `values` can be stored from `address` on.
    pub fn store(&mut self, address: Address, values: &[u8]) -> Option<()> {
        let object = &mut self.objects[address.object];
        (object.lifetime != Lifetime::Literal).then_some(())?;
        let range = address.index..address.index + values.len();
        object.values.get_mut(range)?.copy_from_slice(values);
        Some(())
    }

    pub fn is_alive(&self, address: Option<Address>) -> bool {
        address.is_none_or(|address| self.objects[address.object].lifetime != Lifetime::Freed)
    }

    fn show_everything(&mut self) {
        for holder in self.holders.clone() {
            if let Some(address) = holder.address
                && self.is_alive(holder.address)
                && !self.rest(address).is_empty()
            {
                self.emit(format!("show({});", self.weight(&format!("*{}", holder.value()))));
            }
        }
        let named =
            self.objects.iter().filter_map(|object| Some((object.name.clone()?, object.values.len())));
        for (mut name, length) in named.collect::<Vec<_>>() {
            // In such a loop over a last member, gcc 12 at -O2 misses a struct that a pointer stored.
            if name.contains("->") && matches!(self.element, Element::Record | Element::Named) {
                let all = self.fresh("all");
                self.emit(format!("$T *{all} = {name};"));
                name = all;
            }
            let weight = self.weight(&format!("{name}[i]"));
            self.emit(format!("for (int i = 0; i < {length}; i++) show({weight});"));
        }
        rows::show_all(self);
    }
}

/// The `char` that stands for a value other than zero.
pub fn letter(value: u8) -> u8 {
    b'0' + value
}

impl Address {
    pub fn plus(self, distance: isize) -> Address {
        Address { index: self.index.wrapping_add_signed(distance), ..self }
    }
}

impl Holder {
    pub fn value(&self) -> String {
        if self.is_void { format!("(($T *){})", self.place) } else { self.place.clone() }
    }
}
