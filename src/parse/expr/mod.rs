//! Expressions (C11 6.5). This file is their grammar, with binary operators parsed by precedence
//! climbing; its neighbours check the operands and build the nodes.

mod access;
mod complex;
mod convert;
mod literal;
mod named;
mod operators;
mod primary;
mod size;
mod static_value;
mod vector;
mod written;

pub(super) use named::NamedConstants;

use super::keywords::Keyword;
use super::{Parsed, Parser};
use crate::ir::{BinaryOp, ComplexPart, ExprId, ExprKind, LogicalOp, UnaryOp};
use crate::preprocess::{Punct, TokenKind};

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
}

/// The operator and its precedence, from 1 up.
fn infix(kind: TokenKind) -> Option<(Infix, u8)> {
    let TokenKind::Punct(punct) = kind else {
        return None;
    };
    let (op, precedence) = match punct {
        Punct::PipePipe => return Some((Infix::Logical(LogicalOp::Or), 1)),
        Punct::AmpAmp => return Some((Infix::Logical(LogicalOp::And), 2)),
        Punct::Pipe => (BinaryOp::Or, 3),
        Punct::Caret => (BinaryOp::Xor, 4),
        Punct::Amp => (BinaryOp::And, 5),
        Punct::EqEq => (BinaryOp::Eq, 6),
        Punct::NotEq => (BinaryOp::Ne, 6),
        Punct::Less => (BinaryOp::Lt, 7),
        Punct::LessEq => (BinaryOp::Le, 7),
        Punct::Greater => (BinaryOp::Gt, 7),
        Punct::GreaterEq => (BinaryOp::Ge, 7),
        Punct::Shl => (BinaryOp::Shl, 8),
        Punct::Shr => (BinaryOp::Shr, 8),
        Punct::Plus => (BinaryOp::Add, 9),
        Punct::Minus => (BinaryOp::Sub, 9),
        Punct::Star => (BinaryOp::Mul, 10),
        Punct::Slash => (BinaryOp::Div, 10),
        Punct::Percent => (BinaryOp::Rem, 10),
        _ => return None,
    };
    Some((Infix::Binary(op), precedence))
}

fn compound_assignment(kind: TokenKind) -> Option<BinaryOp> {
    let TokenKind::Punct(punct) = kind else {
        return None;
    };
    Some(match punct {
        Punct::PlusEq => BinaryOp::Add,
        Punct::MinusEq => BinaryOp::Sub,
        Punct::StarEq => BinaryOp::Mul,
        Punct::SlashEq => BinaryOp::Div,
        Punct::PercentEq => BinaryOp::Rem,
        Punct::ShlEq => BinaryOp::Shl,
        Punct::ShrEq => BinaryOp::Shr,
        Punct::AmpEq => BinaryOp::And,
        Punct::PipeEq => BinaryOp::Or,
        Punct::CaretEq => BinaryOp::Xor,
        _ => return None,
    })
}

impl Parser<'_> {
    /// expression: assignment ("," assignment)*
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        self.own_chain(Self::commas)
    }

    fn commas(&mut self) -> Parsed<ExprId> {
        let mut left = self.assignment()?;
        while self.at(Punct::Comma) {
            self.link()?;
            let loc = self.advance().loc;
            let right = self.assignment()?;
            let (first, second) = (self.value_of(left), self.value_of(right));
            let ty = self.types.unqualified(self.type_of(second));
            left = self.node(ExprKind::Comma(first, second), ty, loc);
        }
        Ok(left)
    }

    /// assignment: conditional (assignment-operator assignment)?
    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        let target = self.conditional()?;
        let op = compound_assignment(self.cursor.token.kind);
        if op.is_none() && !self.at(Punct::Eq) {
            return Ok(target);
        }
        let loc = self.advance().loc;
        let value = self.nested(Self::assignment)?;
        match op {
            Some(op) => self.update(op, target, value, false, loc),
            None => self.assign(target, value, loc),
        }
    }

    /// conditional: binary ("?" expression? ":" conditional)?
    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let start = self.cursor.position;
        let mut condition = self.own_chain(|parser| parser.binary_expression(1))?;
        if !self.at(Punct::Question) {
            return Ok(condition);
        }
        let loc = self.advance().loc;
        let mut prelude = Vec::new();
        let then = if self.at(Punct::Colon) {
            condition = self.value_of(condition);
            if self.bit_width(condition).is_some() {
                condition = self.promote(condition);
            }
            condition = self.folded(condition);
            condition = self.reusable(condition, &mut prelude);
            self.copy(condition)
        } else {
            self.nested(Self::expression)?
        };
        self.expect(Punct::Colon)?;
        let otherwise = self.nested(Self::conditional)?;
        let choice = self.choice(condition, then, otherwise, loc)?;
        let choice = self.after_prelude(prelude, choice);
        Ok(self.named(choice, start))
    }

    fn binary_expression(&mut self, least: u8) -> Parsed<ExprId> {
        let start = self.cursor.position;
        let mut left = self.cast_expression()?;
        while let Some((op, precedence)) = infix(self.cursor.token.kind)
            && precedence >= least
        {
            let loc = self.advance().loc;
            let right = self.own_chain(|parser| parser.binary_expression(precedence + 1))?;
            self.link()?;
            left = match op {
                Infix::Binary(BinaryOp::Div) => match self.element_count(left, right) {
                    Some(count) => count,
                    None => self.binary(BinaryOp::Div, left, right, loc)?,
                },
                Infix::Binary(op) => self.binary(op, left, right, loc)?,
                Infix::Logical(op) => self.logical(op, left, right, loc)?,
            };
            left = self.named(left, start);
        }
        Ok(left)
    }

    /// cast: "(" type-name ")" cast | unary
    fn cast_expression(&mut self) -> Parsed<ExprId> {
        let start = self.cursor.position;
        let expr = self.nested(|parser| {
            if parser.at_parenthesised_type() { parser.cast_or_literal() } else { parser.unary_expression() }
        })?;
        Ok(self.named(expr, start))
    }

    fn at_parenthesised_type(&self) -> bool {
        self.at(Punct::LParen) && self.starts_specifiers(self.peek())
    }

    fn cast_or_literal(&mut self) -> Parsed<ExprId> {
        let (mark, loc) = (self.mark(), self.loc());
        let (ty, is_static) = self.parenthesised(Self::literal_type)?;
        if self.at(Punct::LBrace) {
            let literal = self.compound_literal(ty, is_static, mark, loc)?;
            return self.postfix_operators(literal);
        }
        let prelude = self.pending_prelude(mark);
        let operand = self.cast_expression()?;
        let cast = self.cast(operand, ty, loc)?;
        Ok(self.after_prelude(prelude, cast))
    }

    fn unary_expression(&mut self) -> Parsed<ExprId> {
        use Punct::*;
        let loc = self.loc();
        match (self.cursor.token.kind, self.keyword()) {
            (TokenKind::Punct(AmpAmp), _) => {
                self.advance();
                self.label_address(loc)
            }
            (
                TokenKind::Punct(punct @ (PlusPlus | MinusMinus | Amp | Star | Plus | Minus | Tilde | Bang)),
                _,
            ) => {
                self.advance();
                let operand = self.cast_expression()?;
                match punct {
                    PlusPlus => self.increment(BinaryOp::Add, operand, false, loc),
                    MinusMinus => self.increment(BinaryOp::Sub, operand, false, loc),
                    Amp => self.checked_address(operand, loc),
                    Star => self.dereference(operand, loc),
                    Plus => self.unary_plus(operand, loc),
                    Minus => self.unary(UnaryOp::Negate, operand, loc),
                    Tilde => self.unary(UnaryOp::Complement, operand, loc),
                    _ => self.unary(UnaryOp::Not, operand, loc),
                }
            }
            (_, Some(Keyword::Sizeof)) => self.sizeof_expression(),
            (_, Some(Keyword::Alignof)) => self.alignof_expression(),
            (_, Some(keyword @ (Keyword::Extension | Keyword::Real | Keyword::Imag))) => {
                self.advance();
                let operand = self.cast_expression()?;
                match keyword {
                    Keyword::Real => self.checked_part(ComplexPart::Real, operand, loc),
                    Keyword::Imag => self.checked_part(ComplexPart::Imaginary, operand, loc),
                    _ => Ok(operand),
                }
            }
            _ => {
                let primary = self.primary_expression()?;
                self.postfix_operators(primary)
            }
        }
    }

    /// ("[" expression "]" | "(" arguments ")" | "." name | "->" name | "++" | "--")*
    fn postfix_operators(&mut self, mut expr: ExprId) -> Parsed<ExprId> {
        loop {
            let (TokenKind::Punct(punct), loc) = (self.cursor.token.kind, self.loc()) else {
                return Ok(expr);
            };
            expr = match punct {
                Punct::LBracket => {
                    self.advance();
                    let index = self.expression()?;
                    self.expect(Punct::RBracket)?;
                    self.index(expr, index, loc)?
                }
                Punct::LParen => {
                    let arguments = self.arguments()?;
                    self.call(expr, arguments, self.loc_of(expr))?
                }
                Punct::Dot | Punct::Arrow => {
                    self.advance();
                    let record = if punct == Punct::Arrow { self.dereference(expr, loc)? } else { expr };
                    let name = self.identifier()?;
                    self.named_member(record, name)?
                }
                Punct::PlusPlus | Punct::MinusMinus => {
                    self.advance();
                    let op = if punct == Punct::PlusPlus { BinaryOp::Add } else { BinaryOp::Sub };
                    self.increment(op, expr, true, loc)?
                }
                _ => return Ok(expr),
            };
            self.link()?;
        }
    }

    /// "(" assignment,* ")"
    pub(super) fn arguments(&mut self) -> Parsed<Vec<ExprId>> {
        self.parenthesised(|parser| {
            let mut arguments = Vec::new();
            let mut more = !parser.at(Punct::RParen);
            while more {
                let argument = parser.assignment()?;
                arguments.push(parser.value_of(argument));
                more = parser.eat(Punct::Comma);
            }
            Ok(arguments)
        })
    }

    /// Parses a constant expression and keeps only its value.
    pub(super) fn integer_constant(&mut self) -> Parsed<i128> {
        let mark = self.mark();
        let expr = self.conditional()?;
        let value = self.require_integer(expr)?;
        self.discard(mark);
        Ok(value)
    }

    pub(super) fn require_integer(&mut self, expr: ExprId) -> Parsed<i128> {
        match self.evaluate_leniently(expr).and_then(|value| value.as_int()) {
            Some(value) => Ok(value),
            None => self.error(self.loc_of(expr), "this must be an integer constant"),
        }
    }
}
