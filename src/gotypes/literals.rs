//! Spells C's constants in Go.

use super::{Form, GoTypes, Value};
use crate::ctypes::{FloatKind, IntKind, TypeId, TypeKind};
use crate::go::{Element, Expr, Key, Package, Type, UnaryOp, quote_char};
use crate::ir::IntStyle;
use crate::ir::constant::Constant;
use crate::name::Name;
use crate::pointers::Ty;
use crate::{builtin, name};

fn math(name: Name) -> Expr {
    Expr::Imported(Package::math(), name)
}

fn signed(negative: bool, magnitude: Expr) -> Expr {
    if negative { magnitude.unary(UnaryOp::Negate) } else { magnitude }
}

/// Whether a short decimal spelling of `value` is exactly `value`.
pub fn is_exact(value: f64) -> bool {
    value.abs() < 65536.0 && (value * 16.0).fract() == 0.0
        || value.fract() == 0.0 && value.abs() <= 16777216.0
}

impl GoTypes<'_> {
    /// Whether the type is a struct in Go, with methods in place of operators.
    pub fn is_wide(&self, ty: TypeId) -> bool {
        matches!(
            self.types.kind(self.program.bare(ty)),
            TypeKind::Int(IntKind::Int128 | IntKind::UInt128) | TypeKind::Float(FloatKind::LongDouble)
        )
    }

    pub fn is_plain_char(&self, ty: TypeId) -> bool {
        match *self.types.kind(ty) {
            TypeKind::Enum(id) => self.types.enums[id].underlying == IntKind::Char,
            ref kind => *kind == TypeKind::Int(IntKind::Char),
        }
    }

    /// The number that Go holds for `value`. Plain `char` is signed in C and a `byte` in Go.
    pub fn go_value(&self, value: i128, ty: TypeId) -> i128 {
        if self.is_plain_char(ty) { value & 0xff } else { value }
    }

    pub fn literal(&self, constant: Constant, ty: TypeId) -> Value {
        let (expr, form) = match constant {
            Constant::Int(value) => {
                let looks_like_bits =
                    value > 0xffff && (value.count_ones() > 24 || value.trailing_zeros() >= 16);
                return self.int_literal(
                    value,
                    ty,
                    if looks_like_bits { IntStyle::Hex(1) } else { IntStyle::Decimal },
                );
            }
            Constant::Float(value) => self.float_literal(value, ty),
            Constant::LongDouble(bits) => {
                let fields = [(name!("Mantissa"), bits as u64), (name!("SignExponent"), (bits >> 64) as u64)];
                (self.wide_literal(ty, fields), Form::Computed)
            }
        };
        Value { expr, ty: Ty::plain(ty), constant: Some(constant), form }
    }

    pub fn int_literal(&self, value: i128, ty: TypeId, style: IntStyle) -> Value {
        let number = self.go_value(value, ty);
        let magnitude = number.unsigned_abs();
        let (expr, form) = if *self.types.kind(ty) == TypeKind::Bool {
            (if value == 0 { builtin!("false") } else { builtin!("true") }, Form::TypedConstant)
        } else if self.is_wide(ty) {
            (
                self.wide_literal(ty, [(name!("Lo"), value as u64), (name!("Hi"), (value >> 64) as u64)]),
                Form::Computed,
            )
        } else {
            let digits = match (style, number) {
                (IntStyle::Character, 1..=0xd7ff | 0xe000..=0x10ffff) => {
                    Expr::literal(quote_char(number as u32))
                }
                (IntStyle::Hex(digits), _) => {
                    Expr::literal(format!("{magnitude:#0width$x}", width = usize::from(digits) + 2))
                }
                (IntStyle::Octal, 8..) => Expr::literal(format!("{magnitude:#o}")),
                (IntStyle::Binary, _) => Expr::literal(format!("{magnitude:#b}")),
                _ => Expr::literal(magnitude),
            };
            (signed(number < 0, digits), Form::Untyped)
        };
        Value { expr, ty: Ty::plain(ty), constant: Some(Constant::Int(value)), form }
    }

    fn wide_literal(&self, ty: TypeId, fields: [(Name, u64); 2]) -> Expr {
        let spell = |value: u64| {
            if value < 1000 { value.to_string() } else { format!("{value:#x}") }
        };
        let elements = fields
            .into_iter()
            .filter(|&(_, value)| value != 0)
            .map(|(name, value)| Element { key: Key::Field(name), value: Expr::literal(spell(value)) });
        Expr::Composite(self.go_type(Ty::plain(ty)), elements.collect())
    }

    fn float_literal(&self, value: f64, ty: TypeId) -> (Expr, Form) {
        let single = *self.types.kind(ty) == TypeKind::Float(FloatKind::Float);
        let negative = value.is_sign_negative();
        // Go's constants have no infinities, NaNs or negative zero.
        let computed = if value.is_nan() {
            math(name!("Float64frombits")).call([Expr::literal(format!("{:#x}", value.to_bits()))])
        } else if value.is_infinite() {
            math(name!("Inf")).call([signed(negative, Expr::literal(1))])
        } else if value == 0.0 && negative {
            math(name!("Copysign")).call([Expr::literal(0), signed(true, Expr::literal(1))])
        } else {
            let digits =
                if single { format!("{:?}", value.abs() as f32) } else { format!("{:?}", value.abs()) };
            return (signed(negative, Expr::literal(digits)), Form::UntypedFloat { exact: is_exact(value) });
        };
        (if single { computed.convert(Type::Named(name!("float32"))) } else { computed }, Form::Computed)
    }
}
