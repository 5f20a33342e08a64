//! Indexes that move by the same distance in each round of a counted loop.
//!
//! Such an index is sums and products with the counter in one place. It may be widened once, from 32 bits to 64, and is
//! not multiplied after that. So it leaves its line only by jumps of 2^32 in one direction, and has made none if its
//! last value is where its first step points.

use super::counted::Invariance;
use crate::go::*;
use crate::optimize::facts::Constancy;
use crate::postproc::facts::mentions;
use crate::stack::deeper;

/// How an expression follows the counter.
#[derive(Clone, Copy)]
pub struct Line {
    /// For each step of the counter, if that is a constant.
    pub slope: Option<i64>,
    is_counter: bool,
    may_jump: bool,
    bits: u32,
}

/// Larger constants stay in the index.
const FARTHEST: i128 = 1 << 20;

impl Invariance<'_> {
    pub fn line(&self, expr: &Expr, counter: LocalId) -> Option<Line> {
        let package = self.view.package;
        let inner =
            |operand| deeper(|| self.line(operand, counter)).map(|line| Line { is_counter: false, ..line });
        match expr {
            Expr::Local(local) if *local == counter => {
                let (bits, _) = package.integer(&self.view.locals[counter].ty)?;
                Some(Line { slope: Some(1), is_counter: true, may_jump: false, bits })
            }
            Expr::Convert(ty, operand) => {
                let (line, (bits, _)) = (deeper(|| self.line(operand, counter))?, package.integer(ty)?);
                let may_jump = line.may_jump || bits > line.bits && !line.is_counter;
                (bits >= line.bits).then_some(Line { bits, may_jump, is_counter: false, ..line })
            }
            Expr::Binary(op @ (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul), left, right) => {
                let is_left = mentions(left, counter);
                let (moving, steady) = if is_left { (left, right) } else { (right, left) };
                let line = inner(moving).filter(|_| self.holds(steady))?;
                let factor = match op {
                    BinaryOp::Mul if line.may_jump => return None,
                    BinaryOp::Mul => self.small_constant(steady),
                    BinaryOp::Sub if !is_left => Some(-1),
                    _ => Some(1),
                };
                let slope = line
                    .slope
                    .zip(factor)
                    .map(|(a, b)| a * b)
                    .filter(|slope| i128::from(slope.abs()) <= FARTHEST);
                Some(Line { slope, ..line })
            }
            _ => None,
        }
    }

    fn small_constant(&self, expr: &Expr) -> Option<i64> {
        match self.view.constancy(expr) {
            Constancy::Known(constant) if constant.value.abs() <= FARTHEST => Some(constant.value as i64),
            _ => None,
        }
    }

    /// An index of 64 bits without the constants that it adds, and their sum.
    pub fn without_constants(&self, index: &Expr) -> (Expr, i64) {
        let bits = self.view.type_of(index).and_then(|ty| self.view.package.integer(&ty));
        let Expr::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), left, right) = index else {
            return (index.clone(), 0);
        };
        let (sign, split) =
            (if *op == BinaryOp::Add { 1 } else { -1 }, |side| deeper(|| self.without_constants(side)));
        let is_typed = |side| self.view.type_of(side).is_some();
        match (self.small_constant(left), self.small_constant(right)) {
            _ if bits.is_none_or(|(bits, _)| bits < 64) => (index.clone(), 0),
            (None, Some(constant)) if is_typed(left) => {
                let (rest, sum) = split(left);
                (rest, sum + sign * constant)
            }
            (Some(constant), None) if is_typed(right) => {
                let (rest, sum) = split(right);
                (if sign == 1 { rest } else { Expr::literal(0).binary(*op, rest) }, constant + sign * sum)
            }
            _ => {
                let ((left, first), (right, second)) = (split(left), split(right));
                (left.binary(*op, right), first + sign * second)
            }
        }
    }
}
