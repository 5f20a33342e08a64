//! `#embed` and `__has_embed` (C23 6.10.4): a file's bytes as a list of numbers.

use super::definition::parenthesized;
use super::include::HeaderName;
use super::unit::Unit;
use super::*;
use crate::name;
use crate::name::Name;

#[derive(Default)]
struct Parameters<'t> {
    limit: Option<usize>,
    prefix: &'t [Token],
    suffix: &'t [Token],
    if_empty: &'t [Token],
    unknown: Option<Token>,
}

impl Parameters<'_> {
    fn limited<'b>(&self, bytes: &'b [u8]) -> &'b [u8] {
        &bytes[..bytes.len().min(self.limit.unwrap_or(usize::MAX))]
    }
}

impl Unit<'_> {
    pub fn embed(&mut self, word: Token, operands: &[Token]) {
        let operands = self.expand_line(operands);
        if let Err(error) = self.try_embed(word, &operands) {
            self.stop(error);
        }
    }

    fn try_embed(&mut self, word: Token, operands: &[Token]) -> Result<(), Diagnostic> {
        let (name, rest) = HeaderName::parse(word, operands)?;
        let parameters = self.embed_parameters(rest)?;
        if let Some(unknown) = parameters.unknown {
            let message = format!("unknown `#embed` parameter `{}`", unknown.text);
            return Err(Diagnostic::error(unknown.loc, message));
        }
        let found = self.find(&name, false)?;
        let source = found.ok_or_else(|| name.missing())?.source;
        if self.entered.insert(source.id) {
            self.out.files.push(source.id);
        }
        let bytes = parameters.limited(&source.bytes);
        if bytes.len() > limits::EMBED_BYTES {
            let message = format!("cannot embed more than {} MB", limits::EMBED_BYTES >> 20);
            return Err(Diagnostic::error(name.loc, message).help("read the file at run time"));
        }

        let made = |kind, text| Token { kind, text, ..word };
        let numbers: [Token; 256] =
            std::array::from_fn(|byte| made(TokenKind::Number, Name::new(&byte.to_string())));
        let comma = made(TokenKind::Punct(Punct::Comma), name!(","));
        let pending = &mut self.expander.pending;
        if bytes.is_empty() {
            pending.extend(parameters.if_empty.iter().rev());
            return Ok(());
        }
        pending.extend(parameters.suffix.iter().rev());
        let list = bytes.iter().rev().map(|&byte| numbers[usize::from(byte)]);
        pending.extend(list.flat_map(|number| [comma, number]).skip(1));
        pending.extend(parameters.prefix.iter().rev());
        Ok(())
    }

    /// `__STDC_EMBED_NOT_FOUND__`, `__STDC_EMBED_FOUND__` or `__STDC_EMBED_EMPTY__`.
    pub fn has_embed(&mut self, word: Token, operands: &[Token]) -> Result<u32, Diagnostic> {
        let (name, rest) = HeaderName::parse(word, operands)?;
        let parameters = self.embed_parameters(rest)?;
        Ok(match self.find(&name, false)? {
            Some(found) if parameters.unknown.is_none() => {
                1 + u32::from(parameters.limited(&found.source.bytes).is_empty())
            }
            _ => 0,
        })
    }

    fn embed_parameters<'t>(&mut self, mut rest: &'t [Token]) -> Result<Parameters<'t>, Diagnostic> {
        let mut parameters = Parameters::default();
        while let [name, after @ ..] = rest {
            let Some((value, after)) = parenthesized(after) else {
                parameters.unknown = Some(*name);
                break;
            };
            rest = after;
            match builtin::without_underscores(name.text.as_str()) {
                "prefix" => parameters.prefix = value,
                "suffix" => parameters.suffix = value,
                "if_empty" => parameters.if_empty = value,
                "limit" => {
                    let limit = usize::try_from(self.evaluate_line(*name, value)?);
                    let negative = |_| Diagnostic::error(name.loc, "the limit is negative");
                    parameters.limit = Some(limit.map_err(negative)?);
                }
                _ => parameters.unknown = Some(*name),
            }
        }
        Ok(parameters)
    }
}
