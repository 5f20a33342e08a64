//! The output buffer: lines, indentation, notes, and trying whether something fits on a line.

use super::origin::Origin;
use super::{align, comment};
use crate::go::{DeclKind, Func, LabelId, LocalId, Package};
use crate::name::Name;
use crate::source::{Line, Notes};

const LINE_WIDTH: usize = 100;
const TAB_WIDTH: usize = 4;
/// The room that a line has however far it is indented.
const LEAST_ROOM: usize = 60;
/// Deeper than this nothing is wrapped, so that nesting cannot make the text quadratic.
const DEEPEST_WRAP: usize = 24;

pub struct Printer<'a> {
    pub out: String,
    pub indent: usize,
    /// Where the current line's text starts, after its indentation.
    line_start: usize,
    /// While something is tried on one line: the length of `out` at which to give up.
    limit: Option<usize>,
    pub packages: Vec<Package>,
    pub references: Vec<Name>,
    func: Option<&'a Func>,
    pub origin: Origin,
}

impl<'a> Printer<'a> {
    pub fn new(decl: &'a DeclKind) -> Printer<'a> {
        let func = match decl {
            DeclKind::Func(func) => Some(&**func),
            _ => None,
        };
        Printer {
            out: String::new(),
            indent: 0,
            line_start: 0,
            limit: None,
            packages: Vec::new(),
            references: Vec::new(),
            func,
            origin: Origin::default(),
        }
    }

    pub fn func(&self) -> &'a Func {
        self.func.expect("only functions have locals and labels")
    }

    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn name(&mut self, name: Name) {
        self.text(name.as_str());
    }

    /// A package-level or predeclared name, where it is used.
    pub fn reference(&mut self, name: Name) {
        self.references.push(name);
        self.name(name);
    }

    pub fn local(&mut self, local: LocalId) {
        self.name(self.func().locals[local].name);
    }

    pub fn label(&mut self, label: LabelId) {
        self.name(self.func().labels[label]);
    }

    pub fn imported(&mut self, package: Package, name: Name) {
        if !self.packages.contains(&package) {
            self.packages.push(package);
        }
        self.name(package.name);
        self.text(".");
        self.name(name);
    }

    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            if self.overflowed() {
                return;
            }
            if position > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    pub fn new_line(&mut self) {
        self.out.push('\n');
        self.start_line();
    }

    /// A new line whose columns do not line up with those above.
    pub fn new_section(&mut self) {
        self.out.extend(['\n', align::SECTION]);
        self.start_line();
    }

    fn start_line(&mut self) {
        (0..self.indent).for_each(|_| self.out.push('\t'));
        self.line_start = self.out.len();
    }

    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 1;
        print(self);
        self.indent -= 1;
    }

    pub fn line_start(&self) -> usize {
        self.line_start
    }

    /// How many bytes a line of the current indentation holds.
    pub fn room(&self) -> usize {
        LINE_WIDTH.saturating_sub(self.indent * TAB_WIDTH).max(LEAST_ROOM)
    }

    pub fn may_break(&self) -> bool {
        self.limit.is_none() && self.indent <= DEEPEST_WRAP && !self.origin.is_known()
    }

    /// Prints without line breaks if that fits on the current line, and otherwise prints nothing.
    pub fn fits(&mut self, print: impl FnOnce(&mut Self)) -> bool {
        if !self.may_break() {
            print(self);
            return true;
        }
        let start = self.out.len();
        self.limit = Some(self.line_start + self.room());
        print(self);
        let fitted = !self.overflowed();
        self.limit = None;
        if !fitted {
            self.out.truncate(start);
        }
        fitted
    }

    /// Prints without line breaks, except inside closures.
    pub fn unbroken(&mut self, print: impl FnOnce(&mut Self)) {
        let outer = self.limit;
        self.limit.get_or_insert(usize::MAX);
        print(self);
        if outer.is_none() {
            self.limit = None;
        }
    }

    /// Prints what needs lines of its own, or fails the current attempt to fit on one.
    pub fn with_lines(&mut self, print: impl FnOnce(&mut Self)) {
        if self.limit.is_some_and(|limit| limit < usize::MAX) {
            self.limit = Some(0);
            return;
        }
        let outer = self.limit.take();
        print(self);
        self.limit = outer;
    }

    /// Whether the current attempt has failed, so that printing more is wasted.
    pub fn overflowed(&self) -> bool {
        self.limit.is_some_and(|limit| self.out.len() > limit)
    }

    /// Prints the comments and empty lines above an item. No empty line follows an opening
    /// bracket, a label, a `case` or another empty line.
    pub fn notes_above(&mut self, notes: &Notes, gap: &mut Gap) {
        self.origin.follow(notes);
        for line in notes.iter().flat_map(|notes| &notes.above) {
            match line {
                Line::Origin(..) => {}
                Line::Blank if *gap == Gap::Unwanted => {}
                Line::Blank => *gap = Gap::Due,
                Line::Comment(text) => comment::lines(text).for_each(|line| self.comment_line(&line, gap)),
            }
        }
    }

    pub fn comment_line(&mut self, text: &str, gap: &mut Gap) {
        self.item_line(gap);
        comment::push(&mut self.out, text);
    }

    /// Starts a line, after the empty one that is due.
    pub fn item_line(&mut self, gap: &mut Gap) {
        if *gap == Gap::Due {
            self.out.push('\n');
        }
        match std::mem::replace(gap, Gap::Allowed) {
            Gap::Section => self.new_section(),
            _ => self.new_line(),
        }
    }

    /// Ends the item that began at `start` with its comment. If the item took several lines, the
    /// comment goes above it.
    pub fn trailing_comment(&mut self, notes: &Notes, start: usize) {
        let Some(text) = comment::trailing(notes) else {
            return;
        };
        if self.line_start <= start {
            self.out.push(align::CELL);
            comment::push(&mut self.out, &text);
        } else {
            let mut above = String::new();
            comment::push(&mut above, &text);
            above.push('\n');
            above.extend(std::iter::repeat_n('\t', self.indent));
            self.out.insert_str(start, &above);
            self.line_start += above.len();
        }
    }
}

/// The state of the empty line before the next item of a list.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Unwanted,
    Allowed,
    /// Allowed, and the next item's columns do not line up with those above.
    Section,
    Due,
}
