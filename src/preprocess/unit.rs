//! The state of one translation unit, and the loop that walks its files.
//!
//! Runs of tokens that hold no macro, comment or directive are copied to the result in one go.
//! After an error the unit goes on, to report more, unless `stop` has emptied its input.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expand::Expander;
use super::include::SearchPath;
use super::lexer::LexedFile;
use super::macro_table::MacroTable;
use super::scan::Syntax;
use super::*;
use crate::name;
use crate::name::Name;
use crate::source::Loc;

pub struct Unit<'p> {
    pub shared: &'p Preprocessor<'p>,
    pub spec: &'p UnitSpec,
    pub syntax: Syntax,
    pub search_path: SearchPath<'p>,
    pub file: OpenFile<'p>,
    /// The files that include `file`, outermost first.
    pub includers: Vec<OpenFile<'p>>,
    pub entered: FxHashSet<FileId>,
    pub once_only: FxHashSet<FileId>,
    pub macros: MacroTable<'p>,
    /// The stacks of `#pragma push_macro`.
    pub pushed_macros: FxHashMap<Name, Vec<Option<MacroId>>>,
    pub expander: Expander,
    pub counter: u32,
    pub directives_run: usize,
    /// The length of the spellings that `#` and `##` have added to the interner.
    pub bytes_made: usize,
    pub out: Preprocessed,
    pub stopped: bool,
    pub errors: Vec<Diagnostic>,
    /// The names of the include guards of the files that were read.
    pub guards: FxHashSet<Name>,
}

pub struct OpenFile<'p> {
    pub source: &'p SourceFile,
    pub lexed: &'p LexedFile,
    /// As this unit spells it.
    pub path: Arc<Path>,
    /// For `__FILE__`: `path`, or what `#line` said.
    pub presumed_path: Arc<Path>,
    /// What `#line` adds to a physical line, modulo 2^32.
    pub line_shift: u32,
    /// The index in the search path at which `#include_next` goes on.
    pub next_folder: usize,
    /// `BUNDLED` while a line marker says that the text came from a bundled header.
    pub origin: TokenFlags,
    /// What its next token had inherited when a bundled header was entered.
    pub held_flags: TokenFlags,
    pub next_token: usize,
    pub next_comment: usize,
    pub next_directive: usize,
}

impl<'p> OpenFile<'p> {
    pub fn new(source: &'p SourceFile, lexed: &'p LexedFile, path: Arc<Path>) -> OpenFile<'p> {
        OpenFile {
            source,
            lexed,
            presumed_path: path.clone(),
            path,
            line_shift: 0,
            next_folder: 0,
            origin: TokenFlags::empty(),
            held_flags: TokenFlags::empty(),
            next_token: 0,
            next_comment: 0,
            next_directive: 0,
        }
    }

    /// The index of the next directive's `#`, or else the number of tokens.
    fn text_end(&self) -> usize {
        let directive = self.lexed.directives.get(self.next_directive);
        directive.map_or(self.lexed.tokens.len(), |next| next.tokens.start)
    }

    /// The tokens ahead, up to a directive or the end.
    #[inline]
    pub fn text(&self) -> &'p [Token] {
        &self.lexed.tokens[self.next_token..self.text_end()]
    }

    pub fn has_directive_ahead(&self) -> bool {
        self.next_directive < self.lexed.directives.len()
    }

    pub fn is_bundled(&self) -> bool {
        self.source.bundled || !self.origin.is_empty()
    }
}

impl<'p> Unit<'p> {
    pub fn new(shared: &'p Preprocessor<'p>, spec: &'p UnitSpec) -> Unit<'p> {
        let (nowhere, syntax) = (shared.sources.file(Loc::NONE), Syntax::of(spec.dialect));
        Unit {
            shared,
            spec,
            syntax,
            search_path: SearchPath::new(spec),
            file: OpenFile::new(nowhere, shared.lexed(nowhere, syntax), nowhere.path.clone()),
            includers: Vec::new(),
            entered: FxHashSet::default(),
            once_only: FxHashSet::default(),
            macros: MacroTable::new(),
            pushed_macros: FxHashMap::default(),
            expander: Expander::default(),
            counter: 0,
            directives_run: 0,
            bytes_made: 0,
            out: Preprocessed::default(),
            stopped: false,
            errors: Vec::new(),
            guards: FxHashSet::default(),
        }
    }

    pub fn run(
        mut self,
        source: &'p SourceFile,
        lexed: &'p LexedFile,
    ) -> Result<Preprocessed, Vec<Diagnostic>> {
        self.out.tokens.reserve(lexed.tokens.len() * 3 / 2);
        self.out.expansions.push(Expansion { definition: MacroId::new(0), parent: ExpansionId::NONE });
        self.define_builtins();
        self.read_prelude();
        self.read(OpenFile::new(source, lexed, self.spec.path.as_path().into()));
        let end = Token {
            kind: TokenKind::End,
            flags: TokenFlags::LINE_START,
            text: name!(""),
            loc: lexed.tokens.last().map_or(source.start, |last| last.loc),
            expansion: ExpansionId::NONE,
        };
        self.out.tokens.push(end);
        if self.errors.is_empty() {
            self.sample_macros(end);
            return Ok(self.out);
        }
        self.errors.append(&mut self.out.warnings);
        Err(self.errors)
    }

    /// Reads a file that nothing includes, to its end.
    pub fn read(&mut self, file: OpenFile<'p>) {
        if self.stopped {
            return;
        }
        self.note_entry(&file, Loc::NONE);
        self.file = file;
        self.expander.inherited = TokenFlags::empty();
        while !self.stopped {
            if self.has_pending_token() {
                self.emit_next();
                continue;
            }
            self.emit_comments();
            self.check_size();
            let text = self.file.text();
            if !text.is_empty() {
                self.emit_text(text);
            } else if self.file.has_directive_ahead() {
                self.run_directive();
            } else if !self.leave_file() {
                break;
            }
        }
    }

    /// Emits `text` up to its first comment, or through the start of its first macro.
    fn emit_text(&mut self, text: &[Token]) {
        let file = &mut self.file;
        let text = match file.lexed.comments.get(file.next_comment) {
            Some(comment) => &text[..text.len().min(comment.before_token - file.next_token)],
            None => text,
        };
        let is_macro = |token: &Token| self.macros.may_define(token.text);
        let plain = match self.expander.inherited | file.origin {
            flags if flags.is_empty() => text.iter().position(is_macro).unwrap_or(text.len()),
            _ => 0,
        };
        self.out.tokens.extend_from_slice(&text[..plain]);
        file.next_token += plain;
        if plain < text.len() {
            self.expander.work = 0;
            self.emit_next();
        }
    }

    fn emit_next(&mut self) {
        if let Some(mut token) = self.next_written()
            && !self.expand(&mut token)
        {
            self.out.tokens.push(token);
        }
    }

    /// Emits the comments that have been passed. Those inside a macro's arguments thus follow
    /// its expansion.
    pub fn emit_comments(&mut self) {
        while let Some(comment) = self.file.lexed.comments.get(self.file.next_comment)
            && comment.before_token <= self.file.next_token
        {
            self.file.next_comment += 1;
            let kind = AsideKind::Comment { length: comment.length, trailing: comment.trailing };
            self.emit_aside(comment.loc, comment.blank_line_before, kind);
        }
    }

    pub fn emit_aside(&mut self, loc: Loc, blank_line_before: bool, kind: AsideKind) {
        let inherited = &mut self.expander.inherited;
        let inherits_blank_line = inherited.contains(TokenFlags::BLANK_LINE_BEFORE);
        inherited.remove(TokenFlags::BLANK_LINE_BEFORE);
        self.out.asides.push(Aside {
            before_token: self.out.tokens.len() as u32,
            loc,
            blank_line_before: blank_line_before || inherits_blank_line,
            kind,
        });
    }

    fn check_size(&mut self) {
        let out = &self.out;
        let items = out.tokens.len() + out.asides.len() + out.expansions.len();
        if items + self.bytes_made / size_of::<Token>() > limits::UNIT_TOKENS {
            let passed = self.file.lexed.tokens[..self.file.next_token].last();
            let loc = passed.map_or(self.file.source.start, |token| token.loc);
            self.stop(limits::too_many_tokens(loc));
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if self.out.warnings.len() < limits::WARNINGS {
            self.out.warnings.push(warning);
        }
    }

    pub fn report(&mut self, error: Diagnostic) {
        if self.errors.len() + 1 == limits::ERRORS {
            self.stop(error);
        } else if !self.stopped {
            self.errors.push(error);
        }
    }

    pub fn error(&mut self, loc: Loc, message: impl Into<String>) {
        self.report(Diagnostic::error(loc, message));
    }

    /// Reports an error after which nothing more is read.
    pub fn stop(&mut self, error: Diagnostic) {
        if !self.stopped {
            self.errors.push(error);
        }
        self.stopped = true;
        self.expander.pending.clear();
        self.includers.clear();
        let file = &mut self.file;
        file.next_token = file.lexed.tokens.len();
        file.next_comment = file.lexed.comments.len();
        file.next_directive = file.lexed.directives.len();
    }
}
