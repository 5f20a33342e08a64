//! The directives of a file, with each conditional branch linked to the next.
//!
//! How conditionals nest does not depend on macros, so it is checked here, once for all units.

use std::ops::Range;
use std::sync::OnceLock;

use super::definition::Macro;
use super::scan::Syntax;
use super::{Punct, Token, TokenKind, limits};
use crate::name;
use crate::name::Name;
use crate::source::{Diagnostic, Loc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    Define,
    Undef,
    Include,
    IncludeNext,
    Import,
    Embed,
    Line,
    /// `# 12 "file.c"`, as in the output of `-E`.
    LineMarker,
    Error,
    Warning,
    Pragma,
    Ignored,
    Unknown,
}

impl DirectiveKind {
    /// `word` is the token after the `#`.
    pub fn of(word: Option<&Token>, syntax: Syntax) -> DirectiveKind {
        use DirectiveKind::*;
        let Some(word) = word else { return Ignored };
        match word.text.bytes() {
            b"if" => If,
            b"ifdef" => Ifdef,
            b"ifndef" => Ifndef,
            b"elif" => Elif,
            b"elifdef" if syntax.elifdef => Elifdef,
            b"elifndef" if syntax.elifdef => Elifndef,
            b"else" => Else,
            b"endif" => Endif,
            b"define" => Define,
            b"undef" => Undef,
            b"include" => Include,
            b"include_next" => IncludeNext,
            b"import" => Import,
            b"embed" => Embed,
            b"line" => Line,
            b"error" => Error,
            b"warning" => Warning,
            b"pragma" => Pragma,
            b"ident" | b"sccs" => Ignored,
            _ if word.kind == TokenKind::Number => LineMarker,
            _ => Unknown,
        }
    }

    pub fn names_a_file(self) -> bool {
        use DirectiveKind::*;
        matches!(self, Include | IncludeNext | Import | Embed)
    }
}

pub struct Directive {
    pub kind: DirectiveKind,
    /// From the `#` to the end of the line.
    pub tokens: Range<usize>,
    /// The number of comments in the file up to the end of the line.
    pub comments_end: usize,
    pub line_end: Loc,
    /// For a branch, the index of the `#elif`, `#else` or `#endif` that ends it.
    pub next_branch: usize,
    /// For a `#define`, what it says, once a unit has needed that.
    pub definition: OnceLock<Result<Macro, Box<Diagnostic>>>,
}

impl Directive {
    pub fn new(kind: DirectiveKind, tokens: Range<usize>, comments_end: usize, line_end: Loc) -> Directive {
        Directive { kind, tokens, comments_end, line_end, next_branch: 0, definition: OnceLock::new() }
    }

    /// The directive's name (the `#` if it has none) and the tokens after that.
    pub fn split<'t>(&self, file_tokens: &'t [Token]) -> (Token, &'t [Token]) {
        let line = &file_tokens[self.tokens.clone()];
        let word = line.len().min(2) - 1;
        (line[word], &line[word + 1..])
    }
}

#[derive(Default)]
pub struct DirectiveTable {
    directives: Vec<Directive>,
    /// For each open conditional, the indices of its first and latest branches.
    open: Vec<(usize, usize)>,
}

impl DirectiveTable {
    pub fn push(&mut self, directive: Directive, tokens: &[Token]) -> Result<(), Diagnostic> {
        use DirectiveKind::*;
        let index = self.directives.len();
        if index == limits::DIRECTIVES {
            return Err(limits::too_many_directives(directive.line_end));
        }
        match directive.kind {
            If | Ifdef | Ifndef => self.open.push((index, index)),
            Elif | Elifdef | Elifndef | Else | Endif => {
                let (word, _) = directive.split(tokens);
                let error = |why| Diagnostic::error(word.loc, format!("`#{}` {why}", word.text));
                let (first, latest) = self.open.pop().ok_or_else(|| error("without `#if`"))?;
                let latest = &mut self.directives[latest];
                latest.next_branch = index;
                if directive.kind != Endif {
                    if latest.kind == Else {
                        let earlier = latest.split(tokens).0.loc;
                        return Err(error("after `#else`").note(earlier, "the `#else` is here"));
                    }
                    self.open.push((first, index));
                }
            }
            _ => {}
        }
        self.directives.push(directive);
        Ok(())
    }

    /// The directives and the include guard.
    pub fn finish(self, tokens: &[Token]) -> Result<(Vec<Directive>, Option<Name>), Diagnostic> {
        if let Some(&(first, _)) = self.open.last() {
            let (word, _) = self.directives[first].split(tokens);
            let message = format!("this `#{}` has no `#endif`", word.text);
            return Err(Diagnostic::error(word.loc, message));
        }
        let guard = self.guard(tokens);
        Ok((self.directives, guard))
    }

    fn guard(&self, tokens: &[Token]) -> Option<Name> {
        let first = self.directives.first()?;
        let last = &self.directives[first.next_branch];
        let encloses_file = first.tokens.start == 0 && last.tokens.end == tokens.len();
        let tested = match (first.kind, first.split(tokens).1) {
            (DirectiveKind::Ifndef, [tested]) => tested,
            (DirectiveKind::If, [not, defined, tested] | [not, defined, _, tested, _])
                if not.is(Punct::Bang) && defined.text == name!("defined") =>
            {
                tested
            }
            _ => return None,
        };
        encloses_file.then_some(tested.text)
    }
}
