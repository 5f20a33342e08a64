//! The values of integer and boolean expressions. Typed arithmetic wraps, as it does at run time.

use rustc_hash::FxHashMap;

use super::{Value, View, builtin_call, unsafe_call};
use crate::go::{BinaryOp, Expr, LocalId, Surroundings, Type, UnaryOp};
use crate::stack::deeper;

#[derive(Clone, Debug, PartialEq)]
pub enum Constancy {
    Variable,
    Known(Constant),
    /// It may be a constant, such as a float or a string.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    /// 0 or 1 for a boolean.
    pub value: i128,
    /// `None` for an untyped integer.
    pub ty: Option<Type>,
}

/// The locals that always hold one value.
pub type KnownLocals = FxHashMap<LocalId, i128>;

impl View<'_> {
    /// Whether Go takes it for a constant.
    pub fn constancy(self, expr: &Expr) -> Constancy {
        Evaluator { view: self, known: &KnownLocals::default(), iota: 0 }.evaluate(expr)
    }

    /// The value that it has whenever it runs.
    pub fn value(self, expr: &Expr, known: &KnownLocals) -> Option<i128> {
        match (Evaluator { view: self, known, iota: 0 }).evaluate(expr) {
            Constancy::Known(constant) => Some(constant.value),
            _ => None,
        }
    }

    /// A constant of exactly that type.
    pub fn constant(self, value: i128, ty: &Type) -> Expr {
        let untyped = match value {
            _ if self.package.is_bool(ty) => Expr::Name(crate::name::Name::new(&(value != 0).to_string())),
            0.. => Expr::literal(value),
            _ => Expr::literal(-value).unary(UnaryOp::Negate),
        };
        untyped.convert(ty.clone())
    }
}

struct Evaluator<'a> {
    view: View<'a>,
    known: &'a KnownLocals,
    iota: usize,
}

fn untyped(value: i128) -> Constancy {
    Constancy::Known(Constant { value, ty: None })
}

fn truth(holds: bool) -> Constancy {
    Constancy::Known(Constant { value: holds.into(), ty: Some(Type::bool()) })
}

impl Evaluator<'_> {
    fn evaluate(&self, expr: &Expr) -> Constancy {
        let (package, of) = (self.view.package, |operand| deeper(|| self.evaluate(operand)));
        match expr {
            Expr::Literal(text) => integer_literal(text).map_or(Constancy::Unknown, untyped),
            Expr::Local(local) => match self.known.get(local) {
                Some(&value) => self.typed(value, Some(self.view.locals[*local].ty.clone())),
                None => Constancy::Variable,
            },
            Expr::Name(name) if name.bytes() == b"true" => truth(true),
            Expr::Name(name) if name.bytes() == b"false" => truth(false),
            Expr::Name(name) if name.bytes() == b"nil" => Constancy::Variable,
            Expr::Name(name) if name.bytes() == b"iota" => untyped(self.iota as i128),
            Expr::Name(_) | Expr::Imported(..) => match package.value(expr) {
                Some(Value::Constant { ty, value, iota, evaluated }) => {
                    let inner = Evaluator { iota: *iota, ..*self };
                    let evaluate = || match (deeper(|| inner.evaluate(value)), ty) {
                        (Constancy::Known(own), Some(_)) => self.typed(own.value, ty.clone()),
                        (other, _) => other,
                    };
                    evaluated.get_or_init(evaluate).clone()
                }
                Some(_) => Constancy::Variable,
                None => Constancy::Unknown,
            },
            Expr::Convert(ty, operand) => match &*package.underlying(ty) {
                Type::Pointer(_) | Type::Slice(_) | Type::Func(_) | Type::Array(..) => Constancy::Variable,
                other if other.is_interface() || *other == Type::unsafe_pointer() => Constancy::Variable,
                _ => match of(operand) {
                    Constancy::Known(own) => self.typed(own.value, Some(ty.clone())),
                    other => other,
                },
            },
            Expr::Unary(op @ (UnaryOp::Negate | UnaryOp::Complement | UnaryOp::Not), operand) => {
                match of(operand) {
                    Constancy::Known(Constant { value, ty }) => match op {
                        UnaryOp::Negate => self.typed(-value, ty),
                        UnaryOp::Complement => self.typed(!value, ty),
                        _ => self.typed(1 - value, ty),
                    },
                    other => other,
                }
            }
            // Long chains lean to the left, so the right operand is the shorter way to an answer.
            Expr::Binary(op, left, right) => match of(right) {
                Constancy::Variable => Constancy::Variable,
                right => match (of(left), right) {
                    (Constancy::Variable, _) => Constancy::Variable,
                    (Constancy::Known(left), Constancy::Known(right)) => {
                        self.binary(*op, left, right).unwrap_or(Constancy::Unknown)
                    }
                    _ => Constancy::Unknown,
                },
            },
            Expr::Call(..) => self.call(expr),
            _ => Constancy::Variable,
        }
    }

    fn call(&self, call: &Expr) -> Constancy {
        let view = self.view;
        match unsafe_call(call).or_else(|| builtin_call(call)) {
            Some(("Sizeof", [operand])) => {
                match view.type_of(operand).and_then(|ty| view.package.layout(&ty)) {
                    Some((size, _)) => self.typed(size.into(), Some(Type::uintptr())),
                    None => Constancy::Unknown,
                }
            }
            Some(("Offsetof" | "Alignof", _)) => Constancy::Unknown,
            Some(("len" | "cap", [operand])) => match view.underlying_type(operand) {
                Some(Type::Slice(_)) => Constancy::Variable,
                Some(ty) if ty == Type::string() && self.evaluate(operand) == Constancy::Variable => {
                    Constancy::Variable
                }
                Some(Type::Array(length, _)) if !operand.has_call() => {
                    self.typed(length.value.into(), Some(Type::int()))
                }
                _ => Constancy::Unknown,
            },
            Some((name @ ("min" | "max" | "real" | "imag" | "complex"), operands)) => {
                let values = Vec::from_iter(operands.iter().map(|operand| deeper(|| self.evaluate(operand))));
                match (name, &values[..]) {
                    _ if values.contains(&Constancy::Variable) => Constancy::Variable,
                    ("min" | "max", [Constancy::Known(a), Constancy::Known(b)]) => {
                        let value = if name == "min" { a.value.min(b.value) } else { a.value.max(b.value) };
                        self.typed(value, a.ty.clone().or(b.ty.clone()))
                    }
                    _ => Constancy::Unknown,
                }
            }
            _ => Constancy::Variable,
        }
    }

    fn typed(&self, value: i128, ty: Option<Type>) -> Constancy {
        let package = self.view.package;
        let value = match ty.as_ref().map(|ty| (package.integer(ty), ty)) {
            Some((Some((bits, true)), _)) => value << (128 - bits) >> (128 - bits),
            Some((Some((bits, false)), _)) => value & ((1 << bits) - 1),
            Some((None, ty)) if !package.is_bool(ty) => return Constancy::Unknown,
            _ => value,
        };
        Constancy::Known(Constant { value, ty })
    }

    fn binary(&self, op: BinaryOp, left: Constant, right: Constant) -> Option<Constancy> {
        use BinaryOp::*;
        let (a, b) = (left.value, right.value);
        if matches!(op, Shl | Shr) {
            // Unless the count is a constant too, the context gives an untyped left operand its type.
            let count = u32::try_from(b)
                .ok()
                .filter(|&count| count < 64 && (left.ty.is_some() || right.ty.is_none()))?;
            return Some(
                self.typed(if op == Shl { a.checked_mul(1 << count)? } else { a >> count }, left.ty),
            );
        }
        let ty = left.ty.or(right.ty);
        let value = match op {
            Add => a.checked_add(b)?,
            Sub => a.checked_sub(b)?,
            Mul if ty.is_some() => a.wrapping_mul(b),
            Mul => a.checked_mul(b)?,
            Div => a.checked_div(b)?,
            Rem => a.checked_rem(b)?,
            And | LogicalAnd => a & b,
            AndNot => a & !b,
            Or | LogicalOr => a | b,
            Xor => a ^ b,
            Eq => return Some(truth(a == b)),
            Ne => return Some(truth(a != b)),
            Lt => return Some(truth(a < b)),
            Le => return Some(truth(a <= b)),
            Gt => return Some(truth(a > b)),
            Ge => return Some(truth(a >= b)),
            Shl | Shr => return None,
        };
        Some(self.typed(value, ty))
    }
}

fn integer_literal(text: &str) -> Option<i128> {
    let (digits, radix) = match text.as_bytes() {
        [b'\'', plain @ 0..0x80, b'\''] => return Some((*plain).into()),
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', b'o' | b'O', ..] => (&text[2..], 8),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    i128::from_str_radix(digits, radix).ok()
}
