//! Parses a `#define` (C23 6.10.5) into parts that say what to do with each token of its body.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Punct, Token, TokenFlags, TokenKind};
use crate::name;
use crate::name::Name;
use crate::source::Diagnostic;

pub struct Macro {
    pub name: Token,
    /// `None` for an object-like macro. `...` counts as the last parameter.
    pub parameters: Option<Arc<[Name]>>,
    pub variadic: bool,
    pub body: Box<[Part]>,
}

#[derive(Clone, Copy)]
pub struct Part {
    /// Of its flags, only `SPACE_BEFORE` and `BUNDLED` can be set.
    pub token: Token,
    pub action: Action,
    /// `##` follows.
    pub pastes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Copy,
    /// The argument with this index, after its macros are expanded.
    Expanded(u32),
    /// The argument as written, being an operand of `##`.
    Written(u32),
    Stringified(u32),
    /// `__VA_OPT__`, whose content is the next `length` parts.
    Optional {
        length: u32,
        stringified: bool,
    },
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

fn fail<T>(token: &Token, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(token.loc, message)))
}

/// The name that the directive `word` is about.
pub fn macro_name(word: Token, operands: &[Token]) -> Parsed<Token> {
    match operands.first() {
        Some(name) if name.kind == TokenKind::Identifier => Ok(*name),
        Some(other) => fail(other, "a macro's name must be an identifier"),
        None => fail(&word, format!("`#{}` needs a macro's name", word.text)),
    }
}

impl Macro {
    pub fn parse(word: Token, operands: &[Token]) -> Parsed<Macro> {
        let name = macro_name(word, operands)?;
        if name.text == name!("defined") {
            return fail(&name, "`defined` cannot be a macro's name");
        }
        let mut parser = Parser::default();
        let (parameters, body) = match &operands[1..] {
            [open, rest @ ..] if open.is(Punct::LParen) && !open.has_space_before() => {
                let (parameters, body) = parser.parameters(open, rest)?;
                (Some(parameters.into()), body)
            }
            body => (None, body),
        };
        parser.parts.reserve_exact(body.len());
        parser.sequence(body, false)?;
        Ok(Macro { name, parameters, variadic: parser.variadic, body: parser.parts.into() })
    }

    /// Whether one may be redefined as the other in silence (C11 6.10.3p2).
    pub fn is_same_as(&self, other: &Macro) -> bool {
        let essence = |part: &Part| {
            let token = part.token;
            (token.text, token.has_space_before(), part.action, part.pastes)
        };
        let bodies = [self, other].map(|definition| definition.body.iter().map(essence));
        let [mine, theirs] = bodies;
        (&self.parameters, self.variadic) == (&other.parameters, other.variadic) && mine.eq(theirs)
    }
}

#[derive(Default)]
struct Parser {
    function_like: bool,
    variadic: bool,
    parameter_indices: FxHashMap<Name, u32>,
    parts: Vec<Part>,
}

impl Parser {
    /// The parameters, and the tokens after their `)`.
    fn parameters<'t>(&mut self, open: &Token, mut rest: &'t [Token]) -> Parsed<(Vec<Name>, &'t [Token])> {
        self.function_like = true;
        let mut names = Vec::new();
        if let [close, body @ ..] = rest
            && close.is(Punct::RParen)
        {
            return Ok((names, body));
        }
        while let [first, after @ ..] = rest {
            let name = match first.kind {
                TokenKind::Identifier => first.text,
                TokenKind::Punct(Punct::Ellipsis) => name!("__VA_ARGS__"),
                _ => return fail(first, "expected a parameter's name"),
            };
            let index = names.len() as u32;
            if self.parameter_indices.insert(name, index).is_some() {
                return fail(first, format!("duplicate macro parameter `{name}`"));
            }
            names.push(name);
            (self.variadic, rest) = match after {
                _ if first.is(Punct::Ellipsis) => (true, after),
                [dots, after @ ..] if dots.is(Punct::Ellipsis) => (true, after),
                _ => (false, after),
            };
            match rest {
                [close, body @ ..] if close.is(Punct::RParen) => return Ok((names, body)),
                [comma, after @ ..] if comma.is(Punct::Comma) && !self.variadic => rest = after,
                [other, ..] => return fail(other, "expected `)` after the macro's parameters"),
                [] => {}
            }
        }
        fail(open, "the macro's parameters have no closing `)`")
    }

    /// Appends the parts of a body, or of the content of `__VA_OPT__`.
    fn sequence(&mut self, mut rest: &[Token], optional: bool) -> Parsed<()> {
        let mut previous: Option<usize> = None;
        while let [first, after @ ..] = rest {
            rest = after;
            if first.is(Punct::HashHash) {
                let Some(left) = previous.filter(|_| !rest.is_empty()) else {
                    return fail(first, "`##` needs a token on each side");
                };
                let left = &mut self.parts[left];
                left.pastes = true;
                if let Action::Expanded(index) = left.action {
                    left.action = Action::Written(index);
                }
                continue;
            }

            let mut token = *first;
            token.flags &= TokenFlags::SPACE_BEFORE | TokenFlags::BUNDLED;
            if previous.is_none() {
                token.flags -= TokenFlags::SPACE_BEFORE;
            }
            let stringified = self.function_like && first.is(Punct::Hash);
            if stringified && let [operand, after @ ..] = rest {
                (token.text, rest) = (operand.text, after);
            }
            let pasted = previous.is_some_and(|left| self.parts[left].pastes);
            let action = match self.parameter_indices.get(&token.text) {
                Some(&index) if stringified => Action::Stringified(index),
                Some(&index) if pasted => Action::Written(index),
                Some(&index) => Action::Expanded(index),
                None => Action::Copy,
            };
            let index = self.parts.len();
            previous = Some(index);
            self.parts.push(Part { token, action, pastes: false });

            if self.variadic && token.text == name!("__VA_OPT__") {
                if optional {
                    return fail(first, "`__VA_OPT__` cannot be nested");
                }
                let Some((content, after)) = parenthesized(rest) else {
                    return fail(first, "`__VA_OPT__` needs its content in parentheses");
                };
                self.sequence(content, true)?;
                self.parts[index].action =
                    Action::Optional { length: (self.parts.len() - index - 1) as u32, stringified };
                rest = after;
            } else if stringified && action == Action::Copy {
                return fail(first, "`#` must be followed by a macro parameter");
            }
        }
        Ok(())
    }
}

/// What lies inside the parentheses that `tokens` starts with, and what follows them.
pub fn parenthesized(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    tokens.first().filter(|open| open.is(Punct::LParen))?;
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += token.parenthesis_step();
        depth == 0
    })?;
    Some((&tokens[1..close], &tokens[close + 1..]))
}
