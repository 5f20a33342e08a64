//! Hands the preprocessor's comments to the statements, members and items that they describe.
//!
//! The asides are read once, in order. A construct takes those before its first token when it
//! opens, and those inside it and at the end of its line when it closes. A `#define` becomes an
//! item of its own, with the comments directly above and behind it.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::ir::{Item, ItemKind};
use crate::preprocess::{Aside, AsideKind, MacroId, TokenFlags};
use crate::source::{Line, Loc, NoteText, Notes};

#[derive(Default)]
pub(super) struct NoteReader {
    next_aside: usize,
    /// The notes of the declaration in progress, for the first thing that it defines.
    pub held: Notes,
    /// The place in `Unit::items` of each `#define`.
    pub define_items: FxHashMap<MacroId, usize>,
}

impl<'a> Parser<'a> {
    fn aside_before(&self, token_index: usize) -> Option<&'a Aside> {
        let aside = self.input.asides.get(self.notes.next_aside)?;
        (aside.before_token as usize <= token_index).then_some(aside)
    }

    /// The notes above the current token.
    pub(super) fn open_notes(&mut self) -> Notes {
        let mut above = self.lines_before(self.cursor.position);
        if self.cursor.token.flags.contains(TokenFlags::BLANK_LINE_BEFORE) {
            push_blank(&mut above);
        }
        notes_of(above, None)
    }

    /// The comments above a closing brace, or the end of the file.
    pub(super) fn final_notes(&mut self) -> Notes {
        let above = self.lines_before(self.cursor.position);
        notes_of(above, None)
    }

    /// As `open_notes`, but what an empty line sets apart from the declaration is its own item.
    pub(super) fn open_item_notes(&mut self) -> Notes {
        let mut notes = self.open_notes()?;
        let last_blank = notes.above.iter().rposition(|line| *line == Line::Blank);
        let apart = notes.above.drain(..last_blank.unwrap_or(0)).collect();
        self.push_notes_item(notes_of(apart, None));
        Some(notes)
    }

    /// Adds the comments inside the construct that just ended, and those that end its line.
    pub(super) fn close_notes(&mut self, notes: &mut Notes) {
        if self.aside_before(self.cursor.position).is_none() {
            return;
        }
        let mut inside = self.lines_before(self.cursor.position.saturating_sub(1));
        inside.retain(|line| *line != Line::Blank);
        let trailing = self.trailing_comments(false);
        append_notes(notes, notes_of(inside, trailing));
    }

    pub(super) fn push_item(&mut self, kind: ItemKind, loc: Loc, notes: Notes) -> usize {
        self.unit.items.push(Item { kind, loc, notes });
        self.unit.items.len() - 1
    }

    /// Keeps comments that no declaration took.
    pub(super) fn push_notes_item(&mut self, notes: Notes) {
        if has_comment(&notes) {
            let index = self.cursor.position.saturating_sub(1);
            let last_aside = self.notes.next_aside.checked_sub(1).map(|i| self.input.asides[i].loc);
            self.push_item(ItemKind::Notes, last_aside.unwrap_or(self.input.tokens[index].loc), notes);
        }
    }

    pub(super) fn finish_items(&mut self) {
        let last = self.final_notes();
        self.push_notes_item(last);
        self.place_constants();
        self.unit.items.retain(|item| item.kind != ItemKind::Notes || has_comment(&item.notes));
    }

    fn lines_before(&mut self, token_index: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut last_comment = None;
        while let Some(aside) = self.aside_before(token_index) {
            if let Some(previous) = last_comment.take()
                && self.scopes.at_file_scope()
                && self.sources.file_id(previous) != self.sources.file_id(aside.loc)
            {
                self.push_item(ItemKind::Notes, previous, notes_of(std::mem::take(&mut lines), None));
            }
            self.notes.next_aside += 1;
            if aside.blank_line_before {
                push_blank(&mut lines);
            }
            match aside.kind {
                AsideKind::Comment { length, .. } => {
                    lines.extend(
                        comment_lines(self.sources.text(aside.loc, length)).into_iter().map(Line::Comment),
                    );
                    last_comment = Some(aside.loc);
                }
                AsideKind::Define(id) => {
                    let group = lines.iter().rposition(|line| *line == Line::Blank);
                    let above = lines.split_off(group.unwrap_or(0));
                    if self.scopes.at_file_scope() {
                        self.push_item(
                            ItemKind::Notes,
                            aside.loc,
                            notes_of(std::mem::take(&mut lines), None),
                        );
                    }
                    let mut notes = notes_of(above, self.trailing_comments(true));
                    self.take_comment_below(&mut notes, true);
                    let info = &self.input.macros[id];
                    let item = self.push_item(ItemKind::Omitted(info.name), info.loc, notes);
                    self.notes.define_items.insert(id, item);
                }
            }
        }
        lines
    }

    /// Some authors describe a `#define` or a prototype below it. Such a comment starts on the
    /// next line, and an empty line follows it.
    pub(super) fn take_comment_below(&mut self, notes: &mut Notes, of_define: bool) {
        let Some(&Aside {
            loc,
            blank_line_before: false,
            kind: AsideKind::Comment { length, trailing: false },
            ..
        }) = self.aside_before(self.cursor.position)
        else {
            return;
        };
        let file = self.sources.file(loc);
        let (before, rest) = file.bytes.split_at((loc.0 - file.start.0) as usize);
        let (comment, after) = rest.split_at(length as usize);
        let code = before.trim_ascii_end();
        let follows = match self.directive_before(Loc(file.start.0 + code.len() as u32)) {
            Some(directive) => of_define && directive.starts_with(b"define"),
            None => !of_define && code.ends_with(b";"),
        };
        let gap = after.iter().take_while(|byte| byte.is_ascii_whitespace());
        if follows && !has_comment(notes) && gap.filter(|&&byte| byte == b'\n').count() > 1 {
            self.notes.next_aside += 1;
            let lines = comment_lines(comment).into_iter().map(Line::Comment);
            append_notes(notes, notes_of(lines.collect(), None));
        }
    }

    /// The next comments, if they stand behind code or, with `of_define`, behind a `#define`.
    fn trailing_comments(&mut self, of_define: bool) -> Option<String> {
        let mut joined = String::new();
        while let Some(aside) = self.aside_before(self.cursor.position)
            && let AsideKind::Comment { length, trailing: true } = aside.kind
            && self
                .directive_before(aside.loc)
                .map_or(!of_define, |name| of_define && name.starts_with(b"define"))
        {
            self.notes.next_aside += 1;
            for line in comment_lines(self.sources.text(aside.loc, length)) {
                if !joined.is_empty() && !line.is_empty() {
                    joined.push(' ');
                }
                joined += line.trim_start();
            }
        }
        (!joined.is_empty()).then_some(joined)
    }

    /// What follows the `#` if this position lies on a directive's line.
    fn directive_before(&self, loc: Loc) -> Option<&'a [u8]> {
        const MAX_LOOK_BACK: u32 = 1000;
        let length = (loc.0 - self.sources.file(loc).start.0).min(MAX_LOOK_BACK);
        let before = self.sources.text(Loc(loc.0 - length), length);
        let is_unspliced = |&end: &usize| {
            let is_second_half = before[end] == b'\n' && before[..end].ends_with(b"\r");
            !before[..end - usize::from(is_second_half)].ends_with(b"\\")
        };
        let start = memchr::memrchr2_iter(b'\n', b'\r', before).find(is_unspliced);
        let line = &before[start.map_or(0, |end| end + 1)..];
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        Some(line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start())
    }
}

fn notes_of(above: Vec<Line>, trailing: Option<String>) -> Notes {
    (!above.is_empty() || trailing.is_some()).then(|| Box::new(NoteText { above, trailing }))
}

fn push_blank(lines: &mut Vec<Line>) {
    if lines.last() != Some(&Line::Blank) {
        lines.push(Line::Blank);
    }
}

pub(super) fn has_comment(notes: &Notes) -> bool {
    notes
        .as_ref()
        .is_some_and(|notes| notes.trailing.is_some() || notes.above.iter().any(|line| *line != Line::Blank))
}

pub(super) fn append_notes(notes: &mut Notes, more: Notes) {
    let Some(more) = more else { return };
    let Some(notes) = notes else {
        return *notes = Some(more);
    };
    notes.above.extend(more.above);
    notes.trailing = match (notes.trailing.take(), more.trailing) {
        (Some(first), Some(second)) => Some(format!("{first} {second}")),
        (first, second) => first.or(second),
    };
}

/// A comment's text without its markers, its margin of stars and its common indentation.
fn comment_lines(comment: &[u8]) -> Vec<String> {
    let decoded: std::borrow::Cow<str> = match str::from_utf8(comment) {
        Ok(text) => text.into(),
        Err(_) => comment.iter().map(|&byte| char::from(byte)).collect::<String>().into(),
    };
    let decoded = if decoded.contains('\r') {
        decoded.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        decoded
    };
    if let Some(text) = decoded.strip_prefix("//") {
        let text = text.trim_start_matches('/');
        let text = text.strip_prefix("!<").or(text.strip_prefix("! ")).unwrap_or(text);
        let tidy = |line: &str| line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned();
        return text.split('\n').map(tidy).collect();
    }
    let text = decoded.strip_prefix("/*").unwrap_or(&decoded);
    let text = text.strip_suffix("*/").unwrap_or(text).trim_end_matches('*');
    let text = ["*<", "!<", "! ", "!\n"]
        .iter()
        .find_map(|marker| text.strip_prefix(marker).map(|_| &text[marker.trim_end().len()..]))
        .unwrap_or(text);
    let mut lines = text.split('\n').map(str::trim_end);
    let first = lines.next().unwrap_or("").trim_start_matches('*').trim_start();
    let mut rest: Vec<&str> = lines.collect();
    if rest.iter().all(|line| line.is_empty() || line.trim_start().starts_with('*')) {
        for line in &mut rest {
            *line = line.trim_start().trim_start_matches('*');
        }
    }
    let indentation = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = rest.iter().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    let rest = rest.iter().map(|line| line.get(common..).unwrap_or(""));
    let mut all: Vec<String> =
        [first].into_iter().chain(rest).skip_while(|line| line.is_empty()).map(str::to_owned).collect();
    while all.last().is_some_and(String::is_empty) {
        all.pop();
    }
    all
}
