//! What can be told about an expression without a type checker.

use crate::go::{BinaryOp, Expr, LocalId, Type, UnaryOp};
use crate::name;
use crate::name::Name;
use crate::stack::deeper;

pub fn mentions(expr: &Expr, local: LocalId) -> bool {
    expr.any(&mut |part| *part == Expr::Local(local))
}

/// Whether this node itself does more than compute a value. Go refuses a call of one of the other
/// built-in functions as a statement.
pub fn is_effect(expr: &Expr) -> bool {
    match expr {
        Expr::Call(callee, _) => match &**callee {
            Expr::Name(name) => !matches!(
                name.bytes(),
                b"append"
                    | b"cap"
                    | b"complex"
                    | b"imag"
                    | b"len"
                    | b"make"
                    | b"max"
                    | b"min"
                    | b"new"
                    | b"real"
            ),
            Expr::Imported(package, _) => package.runtime || package.path != name!("unsafe"),
            _ => true,
        },
        Expr::Closure(_) => true,
        _ => false,
    }
}

pub fn has_effect(expr: &Expr) -> bool {
    expr.any(&mut is_effect)
}

/// The smallest part of an expression that has all its effects.
pub fn effect_part(expr: &Expr) -> Option<&Expr> {
    if is_effect(expr) {
        return Some(expr);
    }
    if let Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, left, right) = expr {
        return if has_effect(right) { Some(expr) } else { deeper(|| effect_part(left)) };
    }
    let mut found = None;
    expr.for_each_operand(|operand| {
        if let Some(part) = deeper(|| effect_part(operand)) {
            found = Some(if found.is_some() { expr } else { part });
        }
    });
    found
}

/// Whether an expression may take its type from its context (Go spec, "Constants" and "Operators").
pub fn may_be_untyped(expr: &Expr) -> bool {
    deeper(|| match expr {
        Expr::Literal(_) | Expr::Name(_) | Expr::Imported(..) => true,
        Expr::Unary(UnaryOp::Deref | UnaryOp::Address, _) => false,
        Expr::Unary(_, operand) | Expr::Binary(BinaryOp::Shl | BinaryOp::Shr, operand, _) => {
            may_be_untyped(operand)
        }
        Expr::Binary(op, left, right) => is_test(*op) || may_be_untyped(right) && may_be_untyped(left),
        Expr::Call(callee, arguments) => {
            matches!(**callee, Expr::Name(name) if matches!(name.bytes(), b"min" | b"max" | b"complex" | b"real" | b"imag"))
                && arguments.iter().all(may_be_untyped)
        }
        _ => false,
    })
}

fn is_test(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Eq | Ne | Lt | Le | Gt | Ge | LogicalAnd | LogicalOr)
}

/// Whether `x := value` gives `x` the type `ty`, where `x = value` is legal.
pub fn gives_type(value: &Expr, ty: &Type) -> bool {
    match (spelling(ty), value) {
        (b"any", _) => false,
        (b"bool", _) => true,
        (b"string", Expr::Literal(_)) => true,
        (b"int", Expr::Literal(text)) => text.bytes().all(|byte| byte.is_ascii_digit()),
        (b"float64", Expr::Literal(text)) => text.contains('.') && !text.starts_with('\''),
        _ => !may_be_untyped(value),
    }
}

fn spelling(ty: &Type) -> &'static [u8] {
    match ty {
        Type::Named(name) => name.bytes(),
        _ => b"",
    }
}

pub fn is_integer(ty: &Type) -> bool {
    let name = spelling(ty);
    let signed = name.strip_prefix(b"u").unwrap_or(name);
    matches!(name, b"byte" | b"rune" | b"uintptr")
        || matches!(signed, b"int" | b"int8" | b"int16" | b"int32" | b"int64")
}

pub fn is_number(ty: &Type) -> bool {
    is_integer(ty) || matches!(spelling(ty), b"float32" | b"float64")
}

pub fn is_literal(expr: &Expr, text: &str) -> bool {
    matches!(expr, Expr::Literal(literal) if **literal == *text)
}

pub fn is_call_of(expr: &Expr, function: Name) -> bool {
    matches!(expr, Expr::Call(callee, _) if **callee == Expr::Name(function))
}

pub fn blank() -> Expr {
    Expr::Name(name!("_"))
}

/// Takes an expression out of its place, which must then be filled or dropped.
pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, blank())
}

/// Orderings stay as they are: with a NaN, `!(a < b)` is not `a >= b`.
pub fn negated(condition: Expr) -> Expr {
    fn flips_cleanly(test: &Expr) -> bool {
        match test {
            Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, left, right) => {
                flips_cleanly(right) && deeper(|| flips_cleanly(left))
            }
            Expr::Binary(op, ..) => matches!(op, BinaryOp::Eq | BinaryOp::Ne),
            _ => true,
        }
    }
    fn flipped(test: Expr) -> Expr {
        match test {
            Expr::Binary(BinaryOp::LogicalAnd, left, right) => {
                deeper(|| flipped(*left)).binary(BinaryOp::LogicalOr, flipped(*right))
            }
            Expr::Binary(BinaryOp::LogicalOr, left, right) => {
                deeper(|| flipped(*left)).binary(BinaryOp::LogicalAnd, flipped(*right))
            }
            other => other.negated(),
        }
    }
    if flips_cleanly(&condition) { flipped(condition) } else { condition.negated() }
}
