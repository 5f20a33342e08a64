//! The macros whose replacement is computed, such as `__LINE__` and `__has_include`.

use super::expand::SPACING;
use super::include::HeaderName;
use super::macro_table::Meaning;
use super::unit::Unit;
use super::{Extensions, *};
use crate::name::Name;
use crate::source::Loc;

#[derive(Clone, Copy)]
pub enum Builtin {
    Value(Value),
    Operator(Operator),
}

#[derive(Clone, Copy)]
pub enum Value {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
}

/// These take operands in parentheses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    HasBuiltin,
    HasAttribute,
    HasStandardAttribute,
}

const VALUES: [(&str, Value); 6] = [
    ("__FILE__", Value::File),
    ("__FILE_NAME__", Value::FileName),
    ("__BASE_FILE__", Value::BaseFile),
    ("__LINE__", Value::Line),
    ("__COUNTER__", Value::Counter),
    ("__INCLUDE_LEVEL__", Value::IncludeLevel),
];

const OPERATORS: [(&str, Operator); 8] = [
    ("_Pragma", Operator::Pragma),
    ("__has_include", Operator::HasInclude),
    ("__has_include_next", Operator::HasIncludeNext),
    ("__has_embed", Operator::HasEmbed),
    ("__has_builtin", Operator::HasBuiltin),
    ("__has_attribute", Operator::HasAttribute),
    ("__has_cpp_attribute", Operator::HasAttribute),
    ("__has_c_attribute", Operator::HasStandardAttribute),
];

impl Unit<'_> {
    pub fn define_builtins(&mut self) {
        let values = VALUES.map(|(name, value)| (name, Builtin::Value(value)));
        let operators = OPERATORS.map(|(name, operator)| (name, Builtin::Operator(operator)));
        for (name, builtin) in values.into_iter().chain(operators) {
            let info = MacroInfo {
                name: Name::new(name),
                loc: Loc::NONE,
                function_like: matches!(builtin, Builtin::Operator(_)),
                parameters: None,
                bundled: true,
            };
            self.add_macro(info, Meaning::Builtin(builtin));
        }
    }

    /// Returns false if `name` stays as it is.
    pub fn expand_builtin(&mut self, builtin: Builtin, id: MacroId, name: Token) -> bool {
        match builtin {
            Builtin::Value(value) => {
                let replacement = self.value(value, name.loc);
                self.replace_builtin(id, name, replacement);
            }
            // A pragma in an argument acts where the argument lands.
            Builtin::Operator(Operator::Pragma) if self.expander.is_isolated() => return false,
            Builtin::Operator(operator) => self.nested(name, |unit| {
                if let Err(error) = unit.apply_operator(operator, id, name) {
                    unit.report(error);
                    unit.replace_builtin(id, name, number(0));
                }
            }),
        }
        true
    }

    fn replace_builtin(&mut self, id: MacroId, name: Token, (kind, text): (TokenKind, Name)) {
        let expansion = self.record_expansion(id, name);
        if self.charge(1, name.loc) {
            self.expander.pending.push(Token {
                kind,
                flags: (name.flags & SPACING) | TokenFlags::BUNDLED,
                text,
                loc: name.loc,
                expansion,
            });
        }
    }

    fn value(&mut self, value: Value, loc: Loc) -> (TokenKind, Name) {
        let path = &*self.file.presumed_path;
        match value {
            Value::File => string(path),
            Value::FileName => string(path.file_name().map_or(path, Path::new)),
            Value::BaseFile => string(&self.spec.path),
            Value::Line => {
                let loc = self.expander.line_anchor.unwrap_or(loc);
                let line = self.shared.sources.file(loc).physical_line(loc);
                number(line.wrapping_add(self.file.line_shift))
            }
            Value::Counter => {
                self.counter += 1;
                number(self.counter - 1)
            }
            Value::IncludeLevel => number(self.includers.len() as u32),
        }
    }

    fn apply_operator(&mut self, operator: Operator, id: MacroId, name: Token) -> Result<(), Diagnostic> {
        let Some(operands) = self.read_operands() else {
            let message = format!("`{}` needs its operand in parentheses", name.text);
            return Err(Diagnostic::error(name.loc, message));
        };
        let answer = match operator {
            Operator::Pragma => return self.pragma_operator(name, &operands),
            Operator::HasInclude | Operator::HasIncludeNext => {
                let (header, _) = HeaderName::parse(name, &operands)?;
                let found = self.find(&header, operator == Operator::HasIncludeNext)?;
                found.is_some().into()
            }
            Operator::HasEmbed => self.has_embed(name, &operands)?,
            Operator::HasBuiltin => self.has_builtin(qualified_name(name, &operands)?.1)?.into(),
            Operator::HasAttribute | Operator::HasStandardAttribute => {
                let (vendor, attribute) = qualified_name(name, &operands)?;
                attribute_version(
                    self.shared.extensions,
                    vendor,
                    attribute,
                    operator == Operator::HasAttribute,
                )
            }
        };
        self.replace_builtin(id, name, number(answer));
        Ok(())
    }

    /// The expanded tokens inside the parentheses that come next.
    fn read_operands(&mut self) -> Option<Vec<Token>> {
        self.next_expanded().filter(|open| open.is(Punct::LParen))?;
        let (mut operands, mut depth) = (Vec::new(), 1);
        loop {
            let token = self.next_expanded()?;
            depth += token.parenthesis_step();
            if depth == 0 {
                return Some(operands);
            }
            operands.push(token);
        }
    }

    /// A builtin is known to the parser, or declared in a bundled header.
    fn has_builtin(&self, name: Name) -> Result<bool, Diagnostic> {
        let tokens = &self.open_builtins()?.lexed.tokens;
        let declares = |pair: &[Token]| pair[0].text == name && pair[1].is(Punct::LParen);
        Ok((self.shared.extensions.has_builtin)(name)
            || (name != crate::name!("__go") && tokens.windows(2).any(declares)))
    }
}

fn number(value: u32) -> (TokenKind, Name) {
    (TokenKind::Number, Name::new(&value.to_string()))
}

fn string(path: &Path) -> (TokenKind, Name) {
    let mut spelling = Vec::new();
    literal::push_quoted(path.as_os_str().as_encoded_bytes(), &mut spelling);
    (TokenKind::String, Name::from_bytes(&spelling))
}

/// `name` or `vendor::name`.
fn qualified_name(operator: Token, operands: &[Token]) -> Result<(Option<Name>, Name), Diagnostic> {
    match operands {
        [name] if name.kind == TokenKind::Identifier => Ok((None, name.text)),
        [vendor, first, second, name] if first.is(Punct::Colon) && second.is(Punct::Colon) => {
            Ok((Some(vendor.text), name.text))
        }
        _ => {
            let message = format!("`{}` takes a name", operator.text);
            Err(Diagnostic::error(operator.loc, message))
        }
    }
}

/// `__name__` and `name` are one attribute or parameter (C23 6.7.13.1).
pub fn without_underscores(name: &str) -> &str {
    let inner = name.strip_prefix("__").and_then(|n| n.strip_suffix("__"));
    inner.unwrap_or(name)
}

/// The date of a standard attribute, 1 for a GNU one that the parser knows, and otherwise 0.
fn attribute_version(known: Extensions, vendor: Option<Name>, name: Name, gnu_by_default: bool) -> u32 {
    let vendor = vendor.map(|vendor| without_underscores(vendor.as_str()));
    let name = without_underscores(name.as_str());
    match (vendor, name) {
        (None, "deprecated" | "fallthrough" | "maybe_unused") => 201904,
        (None, "nodiscard") => 202003,
        (None, "noreturn" | "_Noreturn") if !gnu_by_default => 202202,
        (None, _) if !gnu_by_default => 0,
        (None | Some("gnu"), _) => (known.has_attribute)(Name::new(name)).into(),
        _ => 0,
    }
}
