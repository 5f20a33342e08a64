//! The calls that gcc computes while compiling, so that programs use them as constants.

use crate::ctypes::TypeId;
use crate::ir::constant::{Constant, fold_convert};
use crate::ir::{ExprId, ExprKind};
use crate::name::Name;
use crate::parse::{Parsed, Parser};
use crate::source::Loc;

impl Parser<'_> {
    /// A call that was spelled `__builtin_...`.
    pub(in crate::parse) fn call_folding(
        &mut self,
        callee: ExprId,
        arguments: Vec<ExprId>,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let call = self.call(callee, arguments, loc)?;
        let (&ExprKind::Symbol(function), ExprKind::Call(_, arguments)) =
            (self.kind_of(callee), self.kind_of(call))
        else {
            return Ok(call);
        };
        Ok(self
            .fold_call(self.unit.symbols[function].name, &arguments.clone(), self.type_of(call), loc)
            .unwrap_or(call))
    }

    /// The arguments have their parameters' types.
    pub(in crate::parse) fn fold_call(
        &mut self,
        function: Name,
        arguments: &[ExprId],
        ty: TypeId,
        loc: Loc,
    ) -> Option<ExprId> {
        let name = function.as_str().trim_start_matches("__builtin_");
        let value = match (name, arguments) {
            ("strlen", &[text]) => Constant::Int(self.literal_text(text)?.len() as i128),
            ("strcmp", &[a, b]) => Constant::Int(self.literal_text(a)?.cmp(self.literal_text(b)?) as i128),
            (_, &[only]) => match self.evaluate(only)? {
                Constant::Int(value) => {
                    Constant::Int(of_integer(name, value, self.types.int_range(self.type_of(only))?.bits)?)
                }
                Constant::Float(value) => Constant::Float(of_float(name, value)?),
                Constant::LongDouble(bits) => {
                    Constant::LongDouble((name == "fabsl").then_some(bits & !(1 << 79))?)
                }
            },
            (_, &[a, b]) => match (self.evaluate(a)?, self.evaluate(b)?) {
                (Constant::Float(a), Constant::Float(b)) => Constant::Float(of_floats(name, a, b)?),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.constant(fold_convert(&self.types, value, ty, ty)?, ty, loc))
    }

    /// The bytes of a string literal, up to its first NUL.
    pub(super) fn literal_text(&self, mut pointer: ExprId) -> Option<&[u8]> {
        while let ExprKind::Convert(inner) | ExprKind::Decay(inner) = *self.kind_of(pointer) {
            pointer = inner;
        }
        match self.kind_of(pointer) {
            ExprKind::String(bytes) => bytes.split(|&byte| byte == 0).next(),
            _ => None,
        }
    }
}

fn of_integer(name: &str, value: i128, bits: u32) -> Option<i128> {
    let spare = 128 - bits;
    let unsigned = (value as u128) << spare >> spare;
    let count = match name.trim_end_matches('l') {
        "abs" | "labs" | "llabs" => return Some(value.wrapping_abs()),
        "bswap16" | "bswap32" | "bswap64" | "bswap128" => {
            return Some((unsigned.swap_bytes() >> spare) as i128);
        }
        "clz" => unsigned.leading_zeros() - spare,
        "ctz" => unsigned.trailing_zeros().min(bits),
        "clrsb" => value.max(!value).leading_zeros().checked_sub(spare + 1)?,
        "ffs" if value == 0 => 0,
        "ffs" => unsigned.trailing_zeros() + 1,
        "popcount" => unsigned.count_ones(),
        "parity" => unsigned.count_ones() % 2,
        _ => return None,
    };
    Some(count.into())
}

/// Like gcc, leaves a domain or range error to run time.
fn of_float(name: &str, value: f64) -> Option<f64> {
    let function: fn(f64) -> f64 = match name.trim_end_matches('f') {
        "fabs" => return Some(value.abs()),
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "trunc" => f64::trunc,
        "round" => f64::round,
        "sqrt" => f64::sqrt,
        "cbrt" => f64::cbrt,
        "exp" => f64::exp,
        "exp2" => f64::exp2,
        "log" => f64::ln,
        "log2" => f64::log2,
        "log10" => f64::log10,
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tan" => f64::tan,
        "asin" => f64::asin,
        "acos" => f64::acos,
        "atan" => f64::atan,
        "sinh" => f64::sinh,
        "cosh" => f64::cosh,
        "tanh" => f64::tanh,
        _ => return None,
    };
    Some(function(value)).filter(|result| result.is_finite())
}

fn of_floats(name: &str, a: f64, b: f64) -> Option<f64> {
    let function: fn(f64, f64) -> f64 = match name.trim_end_matches('f') {
        "copysign" => return Some(a.copysign(b)),
        "pow" => f64::powf,
        "atan2" => f64::atan2,
        "hypot" => f64::hypot,
        "fmod" => |a, b| a % b,
        _ => return None,
    };
    Some(function(a, b)).filter(|result| result.is_finite())
}
