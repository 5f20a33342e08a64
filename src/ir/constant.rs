//! Arithmetic on constants, with the results of gcc's own folding.
//!
//! Integers are computed in 128 bits and wrapped to their type. A `float` is computed as a `double`
//! and then rounded, which is exact for the four operations; a `long double` is done in software.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended as Extended};
use rustc_apfloat::{Float, FloatConvert};

use crate::ctypes::{FloatKind, IntRange, TypeId, TypeKind, Types};
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, LogicalOp, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// Wrapped to its type. An unsigned 128-bit value keeps its bits.
    Int(i128),
    /// A `double`, or a `float` rounded to one.
    Float(f64),
    /// The 80 bits.
    LongDouble(u128),
}

impl Constant {
    pub fn is_zero(self) -> bool {
        match self {
            Constant::Int(value) => value == 0,
            Constant::Float(value) => value == 0.0,
            Constant::LongDouble(bits) => Extended::from_bits(bits).is_zero(),
        }
    }

    pub fn as_int(self) -> Option<i128> {
        match self {
            Constant::Int(value) => Some(value),
            _ => None,
        }
    }

    fn truth(value: bool) -> Constant {
        Constant::Int(value.into())
    }
}

pub fn fold_unary(types: &Types, op: UnaryOp, value: Constant, ty: TypeId) -> Option<Constant> {
    Some(match (op, value) {
        (UnaryOp::Not, _) => Constant::truth(value.is_zero()),
        (UnaryOp::Negate, Constant::Int(value)) => {
            Constant::Int(types.int_range(ty)?.wrap(value.wrapping_neg()))
        }
        (UnaryOp::Negate, Constant::Float(value)) => Constant::Float(-value),
        (UnaryOp::Negate, Constant::LongDouble(bits)) => Constant::LongDouble(bits ^ 1 << 79),
        (UnaryOp::Complement, Constant::Int(value)) => Constant::Int(types.int_range(ty)?.wrap(!value)),
        (UnaryOp::Complement, _) => return None,
    })
}

/// `ty` is the left operand's type. `None` for an integer division by zero.
pub fn fold_binary(
    types: &Types,
    op: BinaryOp,
    left: Constant,
    right: Constant,
    ty: TypeId,
) -> Option<Constant> {
    match (left, right) {
        (Constant::Int(a), Constant::Int(b)) => fold_integers(op, a, b, types.int_range(ty)?),
        (Constant::Float(a), Constant::Float(b)) => {
            let result = match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div => a / b,
                _ => return compare(op, a.partial_cmp(&b)),
            };
            // The host decides a new NaN's sign; on the target it is set.
            let invalid = result.is_nan() && !a.is_nan() && !b.is_nan();
            let result = if invalid { -f64::NAN } else { result };
            fold_convert(types, Constant::Float(result), TypeId::DOUBLE, ty)
        }
        (Constant::LongDouble(a), Constant::LongDouble(b)) => {
            let (a, b) = (Extended::from_bits(a), Extended::from_bits(b));
            let result = match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div => a / b,
                _ => return compare(op, a.partial_cmp(&b)),
            };
            Some(Constant::LongDouble(result.value.to_bits()))
        }
        _ => None,
    }
}

fn fold_integers(op: BinaryOp, a: i128, b: i128, range: IntRange) -> Option<Constant> {
    let (unsigned_a, unsigned_b) = (a as u128, b as u128);
    // gcc folds an overlong shift as if it went bit by bit, and leaves a negative count to the
    // machine, which masks it.
    let count = if b < 0 { b as u32 % range.bits.next_power_of_two() } else { b.min(128) as u32 };
    let result = match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div | BinaryOp::Rem if b == 0 => return None,
        BinaryOp::Div if range.signed => a.wrapping_div(b),
        BinaryOp::Div => (unsigned_a / unsigned_b) as i128,
        BinaryOp::Rem if range.signed => a.wrapping_rem(b),
        BinaryOp::Rem => (unsigned_a % unsigned_b) as i128,
        BinaryOp::Shl => a.unbounded_shl(count),
        BinaryOp::Shr if range.signed => a.unbounded_shr(count),
        BinaryOp::Shr => unsigned_a.unbounded_shr(count) as i128,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        _ if range.signed => return compare(op, Some(a.cmp(&b))),
        _ => return compare(op, Some(unsigned_a.cmp(&unsigned_b))),
    };
    Some(Constant::Int(range.wrap(result)))
}

fn compare(op: BinaryOp, order: Option<Ordering>) -> Option<Constant> {
    Some(Constant::truth(match op {
        BinaryOp::Eq => order.is_some_and(Ordering::is_eq),
        BinaryOp::Ne => !order.is_some_and(Ordering::is_eq),
        BinaryOp::Lt => order.is_some_and(Ordering::is_lt),
        BinaryOp::Le => order.is_some_and(Ordering::is_le),
        BinaryOp::Gt => order.is_some_and(Ordering::is_gt),
        BinaryOp::Ge => order.is_some_and(Ordering::is_ge),
        _ => return None,
    }))
}

/// `None` unless both types are real. A float that an integer type cannot hold saturates.
pub fn fold_convert(types: &Types, value: Constant, from: TypeId, to: TypeId) -> Option<Constant> {
    match *types.kind(to) {
        TypeKind::Bool => Some(Constant::truth(!value.is_zero())),
        TypeKind::Float(kind) => {
            let signed = types.int_range(from).is_none_or(|range| range.signed);
            Some(to_floating(value, signed, kind))
        }
        _ => {
            let range = types.int_range(to)?;
            let real = match value {
                Constant::Int(value) => return Some(Constant::Int(range.wrap(value))),
                Constant::Float(value) => widen(value),
                Constant::LongDouble(bits) => Extended::from_bits(bits),
            };
            Some(Constant::Int(if range.signed {
                real.to_i128(range.bits as usize).value
            } else {
                real.to_u128(range.bits as usize).value as i128
            }))
        }
    }
}

fn widen(value: f64) -> Extended {
    Double::from_bits(value.to_bits().into()).convert(&mut false).value
}

fn to_floating(value: Constant, signed: bool, kind: FloatKind) -> Constant {
    use Constant::{Float, Int, LongDouble};
    match (value, kind) {
        (Int(n), FloatKind::Float) if signed => Float((n as f32).into()),
        (Int(n), FloatKind::Float) => Float((n as u128 as f32).into()),
        (Int(n), FloatKind::Double) if signed => Float(n as f64),
        (Int(n), FloatKind::Double) => Float(n as u128 as f64),
        (Int(n), FloatKind::LongDouble) if signed => LongDouble(Extended::from_i128(n).value.to_bits()),
        (Int(n), FloatKind::LongDouble) => LongDouble(Extended::from_u128(n as u128).value.to_bits()),
        (Float(x), FloatKind::Float) => Float((x as f32).into()),
        (Float(x), FloatKind::LongDouble) => LongDouble(widen(x).to_bits()),
        (LongDouble(bits), FloatKind::Float) => {
            let narrow: Single = Extended::from_bits(bits).convert(&mut false).value;
            Float(f32::from_bits(narrow.to_bits() as u32).into())
        }
        (LongDouble(bits), FloatKind::Double) => {
            let narrow: Double = Extended::from_bits(bits).convert(&mut false).value;
            Float(f64::from_bits(narrow.to_bits() as u64))
        }
        (Float(_), FloatKind::Double) | (LongDouble(_), FloatKind::LongDouble) => value,
    }
}

/// The value of a real expression that reads no object and has no side effects.
pub fn evaluate(types: &Types, body: &Body, id: ExprId) -> Option<Constant> {
    let expr = &body.exprs[id];
    let operand = |id| crate::stack::deeper(|| evaluate(types, body, id));
    let type_of = |id: ExprId| body.exprs[id].ty;
    match expr.kind {
        ExprKind::Int(bits, _) => {
            let range = types.int_range(expr.ty)?;
            let value = if range.signed { (bits as i64).into() } else { bits.into() };
            Some(Constant::Int(range.wrap(value)))
        }
        ExprKind::BigInt(ref bits) => Some(Constant::Int(**bits as i128)),
        ExprKind::Float(value) => Some(Constant::Float(value)),
        ExprKind::LongDouble(ref bits) => Some(Constant::LongDouble(**bits)),
        ExprKind::Enumerator(owner, index) => {
            Some(Constant::Int(types.enums[owner].enumerators[index as usize].value))
        }
        ExprKind::Named(_, value) => operand(value),
        ExprKind::Convert(value) => fold_convert(types, operand(value)?, type_of(value), expr.ty),
        ExprKind::Unary(op, value) => fold_unary(types, op, operand(value)?, type_of(value)),
        ExprKind::Binary(op, left, right) => {
            // Chains lean left, so their right operand is the quicker to fail.
            let right = operand(right)?;
            fold_binary(types, op, operand(left)?, right, type_of(left))
        }
        ExprKind::Logical(op, left, right) => {
            let left = !operand(left)?.is_zero();
            let decided = left == (op == LogicalOp::Or);
            Some(Constant::truth(if decided { left } else { !operand(right)?.is_zero() }))
        }
        ExprKind::Conditional(condition, then, otherwise) => {
            operand(if operand(condition)?.is_zero() { otherwise } else { then })
        }
        _ => None,
    }
}

/// A constant's or string's value, in a form that can be hashed and that tells 0.0 from -0.0.
#[derive(PartialEq, Eq, Hash)]
pub enum Essence<'a> {
    Text(&'a [u8]),
    Bits(u128),
    Unknown,
}

impl<'a> Essence<'a> {
    pub fn of(types: &Types, body: &'a Body, id: ExprId) -> Essence<'a> {
        match (body.kind(id), evaluate(types, body, id)) {
            (ExprKind::String(literal), _) => Essence::Text(literal),
            (_, Some(Constant::Int(value))) => Essence::Bits(value as u128),
            (_, Some(Constant::Float(value))) => Essence::Bits(value.to_bits().into()),
            (_, Some(Constant::LongDouble(bits))) => Essence::Bits(bits),
            (_, None) => Essence::Unknown,
        }
    }
}
