//! Spells a cursor whose slice is known as that slice and an index.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::cursor_parts;
use crate::go::{BinaryOp, Expr, Func, Local, LocalId, StmtKind, Type, UnaryOp, walk_stmts_mut};
use crate::name::Name;
use crate::postproc::facts::{has_effect, is_call_of};
use crate::stack::deeper;
use crate::{libc, name};

/// `bases` has the slice of each local that becomes an index.
pub fn rewrite(func: &mut Func, bases: &FxHashMap<LocalId, Expr>) {
    for &local in bases.keys() {
        (func.locals[local].ty, func.locals[local].zero) = (Type::int(), Expr::literal(0));
    }
    let folder = Folder { bases, locals: &func.locals };
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        stmt.for_each_expr_mut(&mut |expr| folder.fold(expr));
        let index = |value: &mut Expr| {
            *value = cursor_parts(value).map_or(Expr::literal(0), |(_, index)| folder.as_int(index.clone()))
        };
        match &mut stmt.kind {
            StmtKind::Declare { local, value: Some(value), .. } if bases.contains_key(local) => index(value),
            StmtKind::Assign(targets, values)
                if let Some((_, target @ Expr::Local(_))) = cursor_parts(&targets[0]) =>
            {
                index(&mut values[0]);
                stmt.kind = StmtKind::assign(target.clone(), values.remove(0));
            }
            _ => {}
        }
    });
}

/// What is known of a number's Go type.
#[derive(Clone, Copy, PartialEq)]
enum Number {
    Int,
    UntypedInteger,
    Other,
}

struct Folder<'a> {
    bases: &'a FxHashMap<LocalId, Expr>,
    locals: &'a IndexVec<LocalId, Local>,
}

fn is_integer_literal(text: &str) -> bool {
    match text.as_bytes() {
        [b'0', b'x' | b'o' | b'b', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        digits => digits.iter().all(u8::is_ascii_digit),
    }
}

impl Folder<'_> {
    fn classify(&self, number: &Expr) -> Number {
        deeper(|| match number {
            Expr::Literal(text) if is_integer_literal(text) => Number::UntypedInteger,
            Expr::Local(local) if self.bases.contains_key(local) => Number::Int,
            Expr::Convert(ty, _) if *ty == Type::int() => Number::Int,
            Expr::Unary(UnaryOp::Negate, operand) => self.classify(operand),
            Expr::Binary(BinaryOp::Add | BinaryOp::Sub, left, right) => {
                match (self.classify(left), self.classify(right)) {
                    (Number::Int, _) | (_, Number::Int) => Number::Int,
                    (Number::UntypedInteger, other) => other,
                    _ => Number::Other,
                }
            }
            _ => Number::Other,
        })
    }

    /// Whether `x := index` makes an `int`.
    fn is_int(&self, index: &Expr) -> bool {
        self.classify(index) != Number::Other
    }

    /// Whether it is no constant, which Go rejects as an index if it is out of range.
    fn is_variable(&self, index: &Expr) -> bool {
        match index {
            Expr::Local(_) => true,
            Expr::Call(_, args) if is_call_of(index, name!("len")) => {
                matches!(args[..], [Expr::Local(local)] if matches!(self.locals[local].ty, Type::Slice(_))
                    || self.locals[local].ty == Type::Named(name!("string")))
            }
            _ => {
                let mut found = false;
                index.for_each_operand(|operand| found = found || deeper(|| self.is_variable(operand)));
                found
            }
        }
    }

    fn as_int(&self, index: Expr) -> Expr {
        match index {
            _ if self.is_int(&index) => index,
            Expr::Convert(Type::Named(name), inner) if matches!(name.bytes(), b"int64" | b"uint64") => {
                self.as_int(*inner)
            }
            _ => index.convert(Type::int()),
        }
    }

    /// `amount` is an `int`, or an untyped constant.
    fn sum(&self, index: &Expr, amount: &Expr) -> Expr {
        match amount {
            _ if index.is_literal("0") && !matches!(amount, Expr::Unary(..)) => amount.clone(),
            // The least `int` has no magnitude that is one.
            Expr::Unary(UnaryOp::Negate, back) if !back.is_literal("9223372036854775808") => {
                self.as_int(index.clone()).binary(BinaryOp::Sub, (**back).clone())
            }
            _ => self.as_int(index.clone()).binary(BinaryOp::Add, amount.clone()),
        }
    }

    fn fold(&self, expr: &mut Expr) {
        expr.for_each_operand_mut(|operand| deeper(|| self.fold(operand)));
        if let Some(folded) = self.folded(expr) {
            *expr = folded;
        }
    }

    fn folded(&self, expr: &Expr) -> Option<Expr> {
        Some(match expr {
            Expr::Local(local) => libc!("CursorAt").call([self.bases.get(local)?.clone(), expr.clone()]),
            Expr::Unary(UnaryOp::Deref, pointer) if matches!(**pointer, Expr::Unary(UnaryOp::Address, _)) => {
                (**pointer).clone().dereference()
            }
            Expr::Unary(UnaryOp::Not, test) => match &**test {
                // With a NaN, `!(a < b)` is not `a >= b`.
                Expr::Binary(BinaryOp::Lt, left, right)
                    if [left, right].iter().any(|side| self.classify(side) == Number::Int) =>
                {
                    Expr::Binary(BinaryOp::Ge, left.clone(), right.clone())
                }
                Expr::Binary(BinaryOp::Eq, ..) => (**test).clone().negated(),
                _ => return None,
            },
            Expr::Convert(ty @ Type::Named(_), inner) => match &**inner {
                Expr::Convert(Type::Named(wide), index) if *wide == name!("int64") && self.is_int(index) => {
                    if *ty == Type::int() {
                        (**index).clone()
                    } else {
                        (**index).clone().convert(ty.clone())
                    }
                }
                _ => return None,
            },
            Expr::Select(owner, field) => match (cursor_parts(owner), field.bytes(), &**owner) {
                (Some((base, index)), b"Base", _) if !has_effect(index) => base.clone(),
                (Some((base, index)), b"Index", _) if !has_effect(base) => self.as_int(index.clone()),
                (None, _, Expr::Unary(UnaryOp::Address, element)) if matches!(**element, Expr::Index(..)) => {
                    Expr::Select(element.clone(), *field)
                }
                _ => return None,
            },
            Expr::Call(function, args) => {
                let Expr::Select(cursor, method) = &**function else {
                    return None;
                };
                self.method(cursor_parts(cursor)?, *method, args)?
            }
            _ => return None,
        })
    }

    fn method(&self, (base, index): (&Expr, &Expr), method: Name, args: &[Expr]) -> Option<Expr> {
        let element = |index: Expr| {
            let elements = if let Expr::Slice(array, None, None) = base { array } else { base };
            self.is_variable(&index).then(|| elements.clone().index(index).address())
        };
        let other = || {
            cursor_parts(&args[0])
                .filter(|(other, _)| *other == base && !base.has_call())
                .map(|(_, index)| self.as_int(index.clone()))
        };
        let own = || self.as_int(index.clone());
        Some(match method.bytes() {
            b"Ptr" => element(index.clone())?,
            b"At" => element(self.sum(index, &args[0]))?,
            b"Add" => libc!("CursorAt").call([base.clone(), self.sum(index, &args[0])]),
            // The cursor may be outside its slice, where `base[index:]` would panic.
            b"Slice" => libc!("Skip").call([base.clone(), index.clone()]),
            b"Elem" => libc!("Elem").call([base.clone(), index.clone()]),
            b"Before" => own().binary(BinaryOp::Lt, other()?),
            b"Equal" => own().binary(BinaryOp::Eq, other()?),
            b"Sub" if self.is_variable(index) => {
                let other = other()?;
                let distance = if other.is_literal("0") { own() } else { own().binary(BinaryOp::Sub, other) };
                distance.convert(Type::Named(name!("int64")))
            }
            _ => return None,
        })
    }
}
