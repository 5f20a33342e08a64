//! The types and values of numbers, characters and strings (C23 6.4.4, 6.4.5).

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};

use crate::ctypes::{FloatKind, IntKind, TypeId, TypeKind};
use crate::ir::constant::Constant;
use crate::ir::{ExprId, ExprKind, IntStyle};
use crate::parse::{Parsed, Parser};
use crate::preprocess::TokenKind;
use crate::preprocess::literal::{self, Encoding, Integer, IntegerSize};
use crate::source::Loc;

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Parsed<ExprId> {
        let token = self.advance();
        let (spelling, loc) = (token.text.bytes(), token.loc);
        let (value, imaginary) = if literal::is_floating(spelling) {
            let Some((value, kind, imaginary)) = floating(token.text.as_str()) else {
                return self
                    .error(loc, format!("`{}` is not a floating constant of a supported type", token.text));
            };
            (self.constant(value, kind.type_id(), loc), imaginary)
        } else {
            let integer = literal::integer(spelling).or_else(|message| self.error(loc, message))?;
            (self.integer_literal(integer, spelling, loc), integer.imaginary)
        };
        if !imaginary {
            return Ok(value);
        }
        let real = self.zero(self.type_of(value), loc);
        let ty = self.complex_of(self.type_of(value));
        Ok(self.join_parts(ty, real, value, loc))
    }

    fn integer_literal(&mut self, integer: Integer, spelling: &[u8], loc: Loc) -> ExprId {
        use IntKind::*;
        let mut value = integer.value;
        let ty = if integer.size == IntegerSize::BitPrecise {
            let bits = (128 - value.leading_zeros()).max(1) + u32::from(!integer.unsigned);
            self.types.plain(TypeKind::BitInt { bits: bits.min(128) as u8, signed: !integer.unsigned })
        } else {
            // gcc keeps the low 64 bits of a longer constant.
            value &= u128::from(u64::MAX);
            let candidates = &[Int, UInt, Long, ULong, LongLong, ULongLong][2 * integer.size as usize..];
            let fits = |kind: &&IntKind| {
                let allowed = if kind.is_signed() {
                    !integer.unsigned
                } else {
                    integer.unsigned || integer.radix != 10
                };
                allowed && value >> (kind.bits() - u32::from(kind.is_signed())) == 0
            };
            candidates.iter().find(fits).unwrap_or(&Int128).type_id()
        };
        let style = match integer.radix {
            16 => {
                let digits = spelling[2..].iter().filter(|byte| byte.is_ascii_hexdigit());
                IntStyle::Hex(digits.count().min(32) as u8)
            }
            8 if value != 0 => IntStyle::Octal,
            2 => IntStyle::Binary,
            _ => IntStyle::Decimal,
        };
        self.node(self.integer_kind(value as i128, ty, style), ty, loc)
    }

    pub(super) fn character(&mut self) -> Parsed<ExprId> {
        let token = self.advance();
        let value =
            literal::character(token.text.bytes()).or_else(|message| self.error(token.loc, message))?;
        let ty = match Encoding::of(token.text.bytes()) {
            Encoding::Plain => TypeId::INT,
            Encoding::Utf8 => TypeId::UCHAR,
            wide => unit_type(wide),
        };
        Ok(self.node(ExprKind::Int(value as u64, IntStyle::Character), ty, token.loc))
    }

    pub(super) fn string(&mut self) -> Parsed<ExprId> {
        let (loc, start) = (self.loc(), self.cursor.position);
        let (bytes, encoding) = self.joined_strings()?;
        let string = self.string_node(bytes.into(), unit_type(encoding), loc);
        if encoding == Encoding::Plain {
            self.name_parts(string, start);
        }
        Ok(string)
    }

    pub(in crate::parse) fn string_node(&mut self, bytes: Box<[u8]>, unit: TypeId, loc: Loc) -> ExprId {
        let length = bytes.len() as u64 / self.types.size_of(unit).unwrap_or(1) + 1;
        let ty = self.types.array_of(unit, length);
        self.node(ExprKind::String(bytes.into()), ty, loc)
    }

    /// A string that is part of the syntax, not an expression.
    pub(in crate::parse) fn string_bytes(&mut self) -> Parsed<Vec<u8>> {
        if self.cursor.token.kind != TokenKind::String {
            return self.expected("a string");
        }
        Ok(self.joined_strings()?.0)
    }

    fn joined_strings(&mut self) -> Parsed<(Vec<u8>, Encoding)> {
        let rest = &self.cursor.tokens[self.cursor.position..];
        let pieces = rest
            .iter()
            .filter(|token| token.kind != TokenKind::Pragma)
            .take_while(|token| token.kind == TokenKind::String);
        let prefixed = pieces
            .map(|token| Encoding::of(token.text.bytes()))
            .find(|&encoding| encoding != Encoding::Plain);
        let encoding = prefixed.unwrap_or(Encoding::Plain);
        let mut units = Vec::with_capacity(self.cursor.token.text.bytes().len());
        while self.cursor.token.kind == TokenKind::String {
            let token = self.advance();
            literal::string(token.text.bytes(), encoding, &mut units)
                .or_else(|message| self.error(token.loc, message))?;
        }
        let bytes = match encoding.unit_bits() as usize / 8 {
            1 => units.iter().map(|&unit| unit as u8).collect(),
            width => units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(width)).collect(),
        };
        Ok((bytes, encoding))
    }

    /// One element of a string, which is zero past its end.
    pub(in crate::parse) fn string_unit(
        &mut self,
        bytes: &[u8],
        index: u64,
        unit: TypeId,
        loc: Loc,
    ) -> ExprId {
        let width = self.types.size_of(unit).unwrap_or(1) as usize;
        let chunk = bytes.chunks(width).nth(index as usize).unwrap_or_default();
        let value = chunk.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
        let value = self.types.int_range(unit).map_or(value, |range| range.wrap(value));
        let ty = self.types.unqualified(unit);
        self.node(ExprKind::Int(value as u64, IntStyle::Character), ty, loc)
    }
}

fn unit_type(encoding: Encoding) -> TypeId {
    match encoding {
        Encoding::Plain | Encoding::Utf8 => TypeId::CHAR,
        Encoding::Utf16 => TypeId::USHORT,
        Encoding::Utf32 => TypeId::UINT,
        Encoding::Wide => TypeId::INT,
    }
}

/// The value, the type, and whether it is imaginary.
fn floating(spelling: &str) -> Option<(Constant, FloatKind, bool)> {
    let text = spelling.replace('\'', "").to_ascii_lowercase();
    let is_hex = text.starts_with("0x");
    let exponent = if is_hex { text.find('p')? } else { 0 };
    let in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | 'e' | 'p' | '+' | '-');
    let end = text[exponent..].find(|c| !in_number(c)).map_or(text.len(), |end| exponent + end);
    let (digits, suffix) = text.split_at(end);
    let size = suffix.strip_prefix(['i', 'j']).or(suffix.strip_suffix(['i', 'j']));
    let kind = match size.unwrap_or(suffix) {
        "f" | "f32" => FloatKind::Float,
        "" | "d" | "f64" | "f32x" => FloatKind::Double,
        "l" | "w" | "f64x" => FloatKind::LongDouble,
        _ => return None,
    };
    // Rust's own conversion is the faster, and it finds malformed decimals.
    let decimal = if is_hex { None } else { Some(digits.parse::<f64>().ok()?) };
    let value = match (kind, decimal) {
        (FloatKind::Float, Some(_)) => Constant::Float(digits.parse::<f32>().ok()?.into()),
        (FloatKind::Double, Some(value)) => Constant::Float(value),
        (FloatKind::Float, None) => {
            Constant::Float(f32::from_bits(digits.parse::<Single>().ok()?.to_bits() as u32).into())
        }
        (FloatKind::Double, None) => {
            Constant::Float(f64::from_bits(digits.parse::<Double>().ok()?.to_bits() as u64))
        }
        (FloatKind::LongDouble, _) => {
            Constant::LongDouble(digits.parse::<X87DoubleExtended>().ok()?.to_bits())
        }
    };
    Some((value, kind, size.is_some()))
}
