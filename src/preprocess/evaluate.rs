//! Evaluates the expanded expression of an `#if` by precedence climbing, in 64 bits (C11 6.10.1).

use super::literal::{self, Encoding};
use super::{Punct, Token, TokenKind, limits};
use crate::source::{Diagnostic, Loc};

/// `start` is where to report an empty expression.
pub fn evaluate(tokens: &[Token], start: Loc) -> Result<i128, Diagnostic> {
    let mut evaluator = Evaluator { rest: tokens, last_loc: start, depth: 0 };
    let value = evaluator.expression(COMMA, true)?;
    match evaluator.rest.first() {
        Some(extra) => Err(unexpected(extra, "an operator")),
        None => Ok(value.number()),
    }
}

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn truth(truth: bool) -> Value {
        Value { bits: truth.into(), unsigned: false }
    }

    fn is_true(self) -> bool {
        self.bits != 0
    }

    fn number(self) -> i128 {
        match self.unsigned {
            true => self.bits.into(),
            false => (self.bits as i64).into(),
        }
    }

    fn with_bits(self, bits: u64) -> Value {
        Value { bits, ..self }
    }

    /// After the usual arithmetic conversions with `other`.
    fn converted(self, other: Value) -> Value {
        let unsigned = self.unsigned || other.unsigned;
        Value { unsigned, ..self }
    }

    /// As in gcc, a negative count shifts the other way.
    fn shifted_left(self, count: i128) -> Value {
        let distance = count.unsigned_abs().min(64);
        self.with_bits(match count {
            0.. => self.number() << distance,
            _ => self.number() >> distance,
        } as u64)
    }
}

const COMMA: u8 = 0;
const CONDITIONAL: u8 = 1;
const UNARY: u8 = 12;

fn precedence(operator: Punct) -> Option<u8> {
    use Punct::*;
    Some(match operator {
        Comma => COMMA,
        Question => CONDITIONAL,
        PipePipe => 2,
        AmpAmp => 3,
        Pipe => 4,
        Caret => 5,
        Amp => 6,
        EqEq | NotEq => 7,
        Less | Greater | LessEq | GreaterEq => 8,
        Shl | Shr => 9,
        Plus | Minus => 10,
        Star | Slash | Percent => 11,
        _ => return None,
    })
}

/// `None` for a division by zero.
fn apply(operator: Punct, left: Value, right: Value) -> Option<Value> {
    use Punct::*;
    let common = left.converted(right);
    let (a, b) = (common.number(), right.converted(left).number());
    let arithmetic = |number: i128| common.with_bits(number as u64);
    Some(match operator {
        PipePipe => Value::truth(a != 0 || b != 0),
        AmpAmp => Value::truth(a != 0 && b != 0),
        EqEq => Value::truth(a == b),
        NotEq => Value::truth(a != b),
        Less => Value::truth(a < b),
        Greater => Value::truth(a > b),
        LessEq => Value::truth(a <= b),
        GreaterEq => Value::truth(a >= b),
        Shl => left.shifted_left(right.number()),
        Shr => left.shifted_left(-right.number()),
        Pipe => arithmetic(a | b),
        Caret => arithmetic(a ^ b),
        Amp => arithmetic(a & b),
        Plus => arithmetic(a + b),
        Minus => arithmetic(a - b),
        Star => arithmetic(a.wrapping_mul(b)),
        Slash => arithmetic(a.checked_div(b)?),
        Percent => arithmetic(a.checked_rem(b)?),
        _ => right,
    })
}

struct Evaluator<'t> {
    rest: &'t [Token],
    last_loc: Loc,
    depth: usize,
}

type Evaluated = Result<Value, Diagnostic>;

impl<'t> Evaluator<'t> {
    fn take(&mut self, expected: &str) -> Result<&'t Token, Diagnostic> {
        let Some(token) = self.rest.split_off_first() else {
            let message = format!("expected {expected} before the end of the line");
            return Err(Diagnostic::error(self.last_loc, message));
        };
        self.last_loc = token.loc;
        Ok(token)
    }

    fn expect(&mut self, punct: Punct, expected: &str) -> Result<(), Diagnostic> {
        match self.take(expected)? {
            token if token.is(punct) => Ok(()),
            token => Err(unexpected(token, expected)),
        }
    }

    /// Takes operators of precedence `lowest` and above. `live` is false in an operand that C
    /// does not evaluate.
    fn expression(&mut self, lowest: u8, live: bool) -> Evaluated {
        if self.depth == limits::NESTING {
            let message = format!("the expression is nested more than {} deep", self.depth);
            return Err(Diagnostic::error(self.last_loc, message));
        }
        self.depth += 1;
        let value = crate::stack::deeper(|| self.operators(lowest, live));
        self.depth -= 1;
        value
    }

    fn operators(&mut self, lowest: u8, live: bool) -> Evaluated {
        let mut left = self.operand(live)?;
        while let Some(&TokenKind::Punct(operator)) = self.rest.first().map(|token| &token.kind)
            && let Some(level) = precedence(operator).filter(|&level| level >= lowest)
        {
            let loc = self.take("an operator")?.loc;
            if operator == Punct::Question {
                left = self.conditional(left.is_true(), live)?;
                continue;
            }
            let decided = match operator {
                Punct::AmpAmp => !left.is_true(),
                Punct::PipePipe => left.is_true(),
                _ => false,
            };
            let right = self.expression(level + 1, live && !decided)?;
            left = match apply(operator, left, right) {
                Some(value) => value,
                None if live => return Err(Diagnostic::error(loc, "division by zero in `#if`")),
                None => left.converted(right),
            };
        }
        Ok(left)
    }

    fn conditional(&mut self, condition: bool, live: bool) -> Evaluated {
        let then = self.expression(COMMA, live && condition)?;
        self.expect(Punct::Colon, "`:`")?;
        let otherwise = self.expression(CONDITIONAL, live && !condition)?;
        Ok(match condition {
            true => then.converted(otherwise),
            false => otherwise.converted(then),
        })
    }

    fn operand(&mut self, live: bool) -> Evaluated {
        let token = self.take("a value")?;
        let located = |message| Diagnostic::error(token.loc, message);
        match token.kind {
            TokenKind::Number => number(token.text.bytes()).map_err(located),
            TokenKind::Character => character(token.text.bytes()).map_err(located),
            TokenKind::Identifier if self.rest.first().is_some_and(|t| t.is(Punct::LParen)) => {
                let name = token.text;
                Err(located(format!("`{name}` is not a function-like macro")))
            }
            TokenKind::Identifier => Ok(Value::truth(false)),
            TokenKind::Punct(Punct::LParen) => {
                let value = self.expression(COMMA, live)?;
                self.expect(Punct::RParen, "`)`").map(|()| value)
            }
            TokenKind::Punct(sign @ (Punct::Plus | Punct::Minus | Punct::Tilde | Punct::Bang)) => {
                let value = self.expression(UNARY, live)?;
                Ok(match sign {
                    Punct::Minus => value.with_bits(value.bits.wrapping_neg()),
                    Punct::Tilde => value.with_bits(!value.bits),
                    Punct::Bang => Value::truth(!value.is_true()),
                    _ => value,
                })
            }
            _ => Err(unexpected(token, "a value")),
        }
    }
}

fn unexpected(token: &Token, expected: &str) -> Diagnostic {
    let message = format!("expected {expected}, found `{}`", token.text);
    Diagnostic::error(token.loc, message)
}

fn number(spelling: &[u8]) -> Result<Value, String> {
    let not_an_integer = || "`#if` computes with integers only".to_string();
    if literal::is_floating(spelling) {
        return Err(not_an_integer());
    }
    let integer = literal::integer(spelling)?;
    let value =
        Value { bits: integer.value as u64, unsigned: integer.unsigned || (integer.value as i64) < 0 };
    (!integer.imaginary).then_some(value).ok_or_else(not_an_integer)
}

fn character(spelling: &[u8]) -> Result<Value, String> {
    Ok(Value {
        bits: literal::character(spelling)? as u64,
        unsigned: !matches!(Encoding::of(spelling), Encoding::Plain | Encoding::Wide),
    })
}
