//! Binary expressions.
//!
//! `gofmt` shows grouping by spacing. At the top of a statement, arithmetic operators have spaces,
//! except that `*` loses them beside `+`. In an index, among several arguments or under another
//! operator, they have none. Comparisons and logical operators always have them.

use super::expr::Context;
use super::printer::Printer;
use crate::go::{BinaryOp, Expr, UnaryOp};
use crate::stack::deeper;

const COMPARISON: u8 = 3;
const ADDITION: u8 = 4;
const MULTIPLICATION: u8 = 5;
pub const UNARY: u8 = 6;
pub const PRIMARY: u8 = 7;

pub fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        LogicalOr => 1,
        LogicalAnd => 2,
        Eq | Ne | Lt | Le | Gt | Ge => COMPARISON,
        Add | Sub | Or | Xor => ADDITION,
        Mul | Div | Rem | Shl | Shr | And | AndNot => MULTIPLICATION,
    }
}

/// The operators of an expression that are outside all brackets.
#[derive(Clone, Copy, Default)]
struct Operators {
    adds: bool,
    multiplies: bool,
    /// The highest precedence of one that would fuse with the sign after it, as in `a / *p`.
    fusing: u8,
}

impl Operators {
    /// Those of `operand`, unless it binds too loosely to go without parentheses.
    fn of(mut operand: &Expr, mut least: u8) -> Operators {
        let mut found = Operators::default();
        while let Expr::Binary(op, left, right) = operand
            && precedence(*op) >= least
        {
            found = found.followed_by(*op, right);
            (operand, least) = (left, precedence(*op));
        }
        found
    }

    fn followed_by(self, op: BinaryOp, right: &Expr) -> Operators {
        let level = precedence(op);
        let inner = Operators::of(right, level + 1);
        let fuses = matches!(
            (op, right),
            (BinaryOp::Div, Expr::Unary(UnaryOp::Deref, _))
                | (BinaryOp::And, Expr::Unary(UnaryOp::Address | UnaryOp::Complement, _))
                | (BinaryOp::Sub, Expr::Unary(UnaryOp::Negate, _))
        );
        Operators {
            adds: self.adds || inner.adds || level == ADDITION,
            multiplies: self.multiplies || inner.multiplies || level == MULTIPLICATION,
            fusing: self.fusing.max(inner.fusing).max(if fuses { level } else { 0 }),
        }
    }

    /// The highest precedence that has spaces.
    fn spaced(self, depth: u32) -> u8 {
        match self {
            _ if self.fusing > 0 => self.fusing,
            _ if depth > 1 => COMPARISON,
            _ if self.adds && self.multiplies => ADDITION,
            _ => MULTIPLICATION,
        }
    }
}

impl Printer<'_> {
    pub fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr, context: Context) {
        if !self.fits(|p| _ = p.chain(op, left, right, context)) {
            self.chain(op, left, right, context);
        }
    }

    /// Prints a run of operators of one precedence, breaking lines unless it is being tried on one.
    fn chain(&mut self, op: BinaryOp, left: &Expr, right: &Expr, context: Context) -> Operators {
        let level = precedence(op);
        let before = match left {
            Expr::Binary(inner, first, second) if precedence(*inner) == level => {
                deeper(|| self.chain(*inner, first, second, context))
            }
            _ => {
                self.operand(left, level, context.nested());
                Operators::of(left, level)
            }
        };
        if self.overflowed() {
            return before;
        }
        let operators = before.followed_by(op, right);
        let spaced = level <= operators.spaced(context.depth);
        let space = if spaced { " " } else { "" };
        self.text(space);
        self.text(op.spelling());

        let print_right = |p: &mut Self| p.operand(right, level + 1, context.nested());
        let on_this_line = |p: &mut Self| {
            // Two minus signs would be a decrement.
            p.text(if op == BinaryOp::Sub && starts_negated(right) { " " } else { space });
            print_right(p);
        };
        let joins_text = matches!(right, Expr::Literal(text) if text.starts_with('"'));
        if level == COMPARISON || !spaced && !joins_text || !self.may_break() {
            on_this_line(self);
        } else if level < COMPARISON || !self.fits(on_this_line) {
            self.indented(|p| {
                p.new_line();
                print_right(p);
            });
        }
        operators
    }
}

fn starts_negated(mut subtrahend: &Expr) -> bool {
    while let Expr::Binary(op, left, _) = subtrahend
        && precedence(*op) == MULTIPLICATION
    {
        subtrahend = left;
    }
    matches!(subtrahend, Expr::Unary(UnaryOp::Negate, _))
}
