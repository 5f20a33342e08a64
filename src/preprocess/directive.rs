//! Runs one directive. Conditionals, files and pragmas have modules of their own.

use std::path::Path;

use super::definition::{Macro, macro_name};
use super::directive_table::{Directive, DirectiveKind};
use super::macro_table::{Entry, Meaning};
use super::unit::Unit;
use super::*;

impl<'p> Unit<'p> {
    /// Runs the directive that the file has reached.
    pub fn run_directive(&mut self) {
        use DirectiveKind::*;
        self.emit_comments();
        let (lexed, index) = (self.file.lexed, self.file.next_directive);
        let directive = &lexed.directives[index];
        let hash = lexed.tokens[directive.tokens.start];
        let (word, operands) = directive.split(&lexed.tokens);
        self.expander.inherited |= hash.flags & TokenFlags::BLANK_LINE_BEFORE;
        self.file.next_token = directive.tokens.end;
        self.file.next_directive += 1;

        self.directives_run += 1;
        if self.directives_run > limits::DIRECTIVES {
            return self.stop(limits::too_many_directives(word.loc));
        }
        match directive.kind {
            If | Ifdef | Ifndef => self.enter_conditional(index),
            Elif | Elifdef | Elifndef | Else => self.leave_conditional(index),
            Endif | Ignored => {}
            Define => self.define(directive),
            Undef => match macro_name(word, operands) {
                Ok(name) => self.macros.set(name.text, None),
                Err(error) => self.report(*error),
            },
            Include | IncludeNext | Import => self.include(directive.kind, word, operands),
            Embed => self.embed(word, operands),
            Line => {
                let operands = self.expand_line(operands);
                self.renumber(directive, word, &operands);
            }
            LineMarker => {
                let line = &lexed.tokens[directive.tokens.clone()];
                self.renumber(directive, word, &line[1..]);
            }
            Error | Warning => {
                let text = spell(operands);
                let message = format!("#{} {}", word.text, String::from_utf8_lossy(&text));
                match directive.kind {
                    Error => self.error(word.loc, message.trim_end()),
                    _ => self.warn(Diagnostic::warning(word.loc, message.trim_end())),
                }
            }
            Pragma => self.pragma(hash, operands),
            Unknown => self.error(word.loc, format!("unknown directive `#{}`", word.text)),
        }
    }

    pub fn define(&mut self, directive: &'p Directive) {
        let (word, operands) = directive.split(&self.file.lexed.tokens);
        let parse = || Macro::parse(word, operands);
        let definition = match directive.definition.get_or_init(parse) {
            Ok(definition) => definition,
            Err(error) => return self.report(Diagnostic::clone(error)),
        };
        let (name, bundled) = (definition.name, self.file.is_bundled());
        if let Some(id) = self.macros.get(name.text)
            && let Meaning::Written(earlier) = self.macros.entries[id].meaning
        {
            if earlier.is_same_as(definition) {
                self.file.next_comment = directive.comments_end;
                return;
            }
            // A program cannot know how our headers spell a macro, so it may well differ.
            if !bundled && !self.out.macros[id].bundled {
                let message = format!("macro `{}` is redefined", name.text);
                let warning = Diagnostic::warning(name.loc, message);
                self.warn(warning.note(earlier.name.loc, "the earlier definition is here"));
            }
        }
        let info = MacroInfo {
            name: name.text,
            loc: name.loc,
            function_like: definition.parameters.is_some(),
            parameters: definition.parameters.as_ref().filter(|_| !bundled && !definition.variadic).cloned(),
            bundled,
        };
        let id = self.add_macro(info, Meaning::Written(definition));
        if !bundled {
            self.guards.extend(self.file.lexed.guard);
            let hash = self.file.lexed.tokens[directive.tokens.start];
            self.emit_aside(hash.loc, false, AsideKind::Define(id));
        }
    }

    pub fn add_macro(&mut self, info: MacroInfo, meaning: Meaning<'p>) -> MacroId {
        let id = self.macros.entries.push(Entry { meaning, busy: false });
        self.macros.set(info.name, Some(id));
        self.out.macros.push(info)
    }

    /// `#line` (C11 6.10.4) and line markers.
    fn renumber(&mut self, directive: &Directive, word: Token, operands: &[Token]) {
        let digits = operands.first().map(|n| n.text.as_str().replace('\'', ""));
        let Some(number) = digits.and_then(|digits| digits.parse::<u64>().ok()) else {
            return self.error(word.loc, "expected a line number in decimal digits");
        };
        if let Some(name) = operands.get(1) {
            let Some(path) = plain_string(name) else {
                return self.error(name.loc, "expected a file's name in quotes");
            };
            let path = Path::new(&path);
            let bundled = path.starts_with(BUNDLED_ROOT);
            self.file.origin.set(TokenFlags::BUNDLED, bundled);
            self.file.presumed_path = path.into();
        }
        let (file, number) = (&mut self.file, number as u32);
        let next_line = file.source.physical_line(directive.line_end) + 1;
        file.line_shift = number.wrapping_sub(next_line);
        let path = file.presumed_path.clone();
        file.source.renumber(next_line, path, number);
    }
}

/// The value of a string literal that has no prefix.
pub fn plain_string(token: &Token) -> Option<String> {
    let (spelling, mut units) = (token.text.bytes(), Vec::new());
    if token.kind != TokenKind::String || !spelling.starts_with(b"\"") {
        return None;
    }
    literal::string(spelling, literal::Encoding::Plain, &mut units).ok()?;
    let bytes: Vec<u8> = units.into_iter().map(|unit| unit as u8).collect();
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The tokens as text, with one space wherever there was any.
pub fn spell(tokens: &[Token]) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens {
        if token.has_space_before() && !text.is_empty() {
            text.push(b' ');
        }
        text.extend_from_slice(token.text.bytes());
    }
    text
}
