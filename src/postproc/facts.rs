//! An expression's effects, and small operations on expressions that several passes share.

use index_vec::IndexVec;

use crate::go::{BinaryOp, Expr, Func, LocalId, Stmt, UnaryOp, walk_stmts};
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

/// Whether an expression reads anything that a call could change.
pub fn loads(expr: &Expr, func: &Func) -> bool {
    deeper(|| match expr {
        Expr::Local(local) => func.locals[*local].addressed,
        Expr::Literal(_) => false,
        Expr::Name(name) => !matches!(name.bytes(), b"nil" | b"true" | b"false"),
        Expr::Convert(_, operand)
        | Expr::Unary(UnaryOp::Negate | UnaryOp::Complement | UnaryOp::Not, operand) => loads(operand, func),
        Expr::Binary(_, left, right) => loads(left, func) || loads(right, func),
        Expr::Call(callee, arguments) => {
            let callee_loads = match &**callee {
                Expr::Imported(..) => false,
                Expr::Select(receiver, _) => loads(receiver, func),
                _ => true,
            };
            callee_loads || arguments.iter().any(|argument| loads(argument, func))
        }
        _ => true,
    })
}

/// Adds to each local the times that the statements name it.
pub fn count_mentions(stmts: &[Stmt], mentions: &mut IndexVec<LocalId, usize>) {
    walk_stmts(stmts, &mut |stmt| {
        stmt.for_each_expr(&mut |root| {
            root.walk(&mut |expr| {
                if let Expr::Local(local) = expr {
                    mentions[*local] += 1;
                }
            })
        })
    });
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
