//! A loop whose number of rounds is known before it starts, unless something leaves it early.

use index_vec::IndexVec;

use crate::go::*;
use crate::optimize::facts::{Constancy, Usage, View};
use crate::postproc::lists::is_empty;

pub struct Counted {
    /// An integer of 32 or 64 bits. Only the loop's `post` or its first statement changes it, by one.
    pub counter: LocalId,
    pub steps_first: bool,
    pub is_rising: bool,
    /// It has one value throughout the loop.
    pub limit: Expr,
    pub reaches_limit: bool,
}

/// What a loop leaves unchanged.
pub struct Invariance<'a> {
    pub view: View<'a>,
    /// Of the whole function.
    pub whole: &'a IndexVec<LocalId, Usage>,
    /// Of the loop.
    pub inside: IndexVec<LocalId, Usage>,
}

impl Invariance<'_> {
    pub fn is_steady(&self, local: LocalId) -> bool {
        self.inside[local].definitions == 0 && !self.whole[local].is_exposed
    }

    /// Whether it is a number or a slice that the loop does not change, and that can be computed at any time.
    pub fn holds(&self, expr: &Expr) -> bool {
        use BinaryOp::*;
        self.view.constancy(expr) != Constancy::Variable
            || crate::stack::deeper(|| match expr {
                Expr::Local(local) => self.is_steady(*local),
                Expr::Convert(ty, operand) => self.view.package.integer(ty).is_some() && self.holds(operand),
                Expr::Unary(UnaryOp::Negate | UnaryOp::Complement, operand) => self.holds(operand),
                Expr::Binary(Add | Sub | Mul | And | AndNot | Or | Xor, left, right) => {
                    self.holds(left) && self.holds(right)
                }
                Expr::Binary(Div | Rem | Shl | Shr, left, right) => {
                    self.holds(left) && matches!(self.view.constancy(right), Constancy::Known(_))
                }
                _ => false,
            })
    }

    pub fn counted(&self, repeat: &For) -> Option<Counted> {
        let Some(Expr::Binary(test, tested, limit)) = &repeat.condition else { return None };
        let &Expr::Local(counter) = &**tested else { return None };
        let step_of = |stmt: &Stmt| match &stmt.kind {
            StmtKind::Update(op, stepped, by) if *stepped == **tested && by.is_literal("1") => Some(*op),
            _ => None,
        };
        let first = repeat.body.iter().find(|stmt| !is_empty(stmt)).and_then(step_of);
        let (is_rising, reaches_limit) = match (first.or_else(|| repeat.post.iter().find_map(step_of))?, test)
        {
            (BinaryOp::Add, BinaryOp::Lt | BinaryOp::Le | BinaryOp::Ne) => (true, *test == BinaryOp::Le),
            (BinaryOp::Sub, BinaryOp::Gt | BinaryOp::Ge | BinaryOp::Ne) => (false, *test == BinaryOp::Ge),
            _ => return None,
        };
        let (bits, _) = self.view.package.integer(&self.view.locals[counter].ty)?;
        let is_proved_steady = matches!(repeat.limit, Limit::SteadyVariable | Limit::SteadyLength)
            && !self.view.has_effect(limit);
        let is_counted = bits >= 32
            && self.inside[counter].definitions == 1
            && !self.whole[counter].is_exposed
            && (self.holds(limit) || is_proved_steady);
        let (steps_first, limit) = (first.is_some(), (**limit).clone());
        is_counted.then_some(Counted { counter, steps_first, is_rising, limit, reaches_limit })
    }
}
