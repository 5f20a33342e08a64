//! Infinities, NaNs, and the classification of floats (C11 7.12.3, 7.12.14) by comparisons.

use crate::ctypes::{FloatKind, TypeId, TypeKind};
use crate::ir::constant::{Constant, fold_convert};
use crate::ir::{BinaryOp, ExprId, LogicalOp, Stmt, UnaryOp};
use crate::name;
use crate::name::Name;
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Token, literal};
use crate::source::Loc;

#[derive(Clone, Copy)]
pub(super) enum FloatBuiltin {
    Infinity(FloatKind),
    Nan(FloatKind),
    Test(Class),
    InfinitySign,
    SignBit,
    Classify,
    Compare(BinaryOp),
    LessOrGreater,
    Unordered,
}

#[derive(Clone, Copy)]
pub(super) enum Class {
    Nan,
    Infinite,
    Finite,
    Normal,
}

impl FloatBuiltin {
    pub fn named(name: &str) -> Option<FloatBuiltin> {
        use FloatBuiltin::*;
        Some(match name {
            "inff" | "huge_valf" => Infinity(FloatKind::Float),
            "inf" | "huge_val" => Infinity(FloatKind::Double),
            "infl" | "huge_vall" => Infinity(FloatKind::LongDouble),
            "nanf" | "nansf" => Nan(FloatKind::Float),
            "nan" | "nans" => Nan(FloatKind::Double),
            "nanl" | "nansl" => Nan(FloatKind::LongDouble),
            "isnan" | "isnanf" | "isnanl" => Test(Class::Nan),
            "isinf" | "isinff" | "isinfl" => Test(Class::Infinite),
            "isfinite" | "finite" | "finitef" | "finitel" => Test(Class::Finite),
            "isnormal" => Test(Class::Normal),
            "isinf_sign" => InfinitySign,
            "signbit" => SignBit,
            "fpclassify" => Classify,
            "isgreater" => Compare(BinaryOp::Gt),
            "isgreaterequal" => Compare(BinaryOp::Ge),
            "isless" => Compare(BinaryOp::Lt),
            "islessequal" => Compare(BinaryOp::Le),
            "islessgreater" => LessOrGreater,
            "isunordered" => Unordered,
            _ => return None,
        })
    }
}

impl Parser<'_> {
    pub(super) fn float_builtin(
        &mut self,
        builtin: FloatBuiltin,
        name: Token,
        arguments: &[ExprId],
    ) -> Parsed<ExprId> {
        use FloatBuiltin::*;
        let (loc, mut prelude) = (name.loc, Vec::new());
        let are_real = arguments.iter().all(|&argument| self.types.is_real(self.type_of(argument)));
        let result = match (builtin, arguments) {
            (Infinity(kind), []) => self.float(f64::INFINITY, kind.type_id(), loc),
            (Nan(kind), &[payload]) => return self.nan(kind, payload, name),
            _ if !are_real => return self.wrong_arguments(name),
            (Compare(op), &[left, right]) => self.arithmetic(op, left, right, loc),
            (LessOrGreater | Unordered, &[left, right]) => {
                let [x, y] = [left, right].map(|operand| self.float_operand(operand, &mut prelude));
                let [first, second] = match builtin {
                    Unordered => [x, y].map(|operand| self.on_copies(BinaryOp::Ne, operand, operand)),
                    _ => [BinaryOp::Lt, BinaryOp::Gt].map(|op| self.on_copies(op, x, y)),
                };
                self.logical(LogicalOp::Or, first, second, loc)?
            }
            (Test(class), &[operand]) => {
                let x = self.float_operand(operand, &mut prelude);
                self.is_in_class(class, x, loc)?
            }
            (InfinitySign, &[operand]) => {
                let x = self.float_operand(operand, &mut prelude);
                let [above, below] =
                    [f64::INFINITY, f64::NEG_INFINITY].map(|limit| self.against(BinaryOp::Eq, x, limit));
                self.arithmetic(BinaryOp::Sub, above, below, loc)
            }
            (SignBit, &[operand]) => return self.sign_bit(operand, name),
            (Classify, &[nan, infinite, normal, subnormal, zero, operand]) => {
                let x = self.float_operand(operand, &mut prelude);
                let is_zero = self.against(BinaryOp::Eq, x, 0.0);
                let mut result = self.choice(is_zero, zero, subnormal, loc)?;
                for (class, answer) in
                    [(Class::Normal, normal), (Class::Infinite, infinite), (Class::Nan, nan)]
                {
                    let test = self.is_in_class(class, x, loc)?;
                    result = self.choice(test, answer, result, loc)?;
                }
                result
            }
            _ => return self.wrong_arguments(name),
        };
        let result = self.folded(result);
        Ok(self.after_prelude(prelude, result))
    }

    fn float(&mut self, value: f64, ty: TypeId, loc: Loc) -> ExprId {
        let value = Constant::Float(value);
        self.constant(fold_convert(&self.types, value, TypeId::DOUBLE, ty).unwrap_or(value), ty, loc)
    }

    fn float_operand(&mut self, mut operand: ExprId, prelude: &mut Vec<Stmt>) -> ExprId {
        if !self.types.is_float(self.type_of(operand)) {
            operand = self.convert_scalar(operand, TypeId::DOUBLE);
        }
        self.reusable(operand, prelude)
    }

    fn against(&mut self, op: BinaryOp, x: ExprId, limit: f64) -> ExprId {
        let ty = self.types.unqualified(self.type_of(x));
        let limit = self.float(limit, ty, self.loc_of(x));
        self.on_copies(op, x, limit)
    }

    fn is_in_class(&mut self, class: Class, x: ExprId, loc: Loc) -> Parsed<ExprId> {
        use BinaryOp::*;
        let (op, first, second) = match class {
            Class::Nan => return Ok(self.on_copies(Ne, x, x)),
            Class::Infinite => {
                (LogicalOp::Or, self.against(Eq, x, f64::INFINITY), self.against(Eq, x, f64::NEG_INFINITY))
            }
            Class::Finite => {
                (LogicalOp::And, self.against(Lt, x, f64::INFINITY), self.against(Gt, x, f64::NEG_INFINITY))
            }
            Class::Normal => {
                let ty = self.types.unqualified(self.type_of(x));
                let least = match self.types.kind(ty) {
                    TypeKind::Float(FloatKind::Float) => Constant::Float(f32::MIN_POSITIVE.into()),
                    TypeKind::Float(FloatKind::Double) => Constant::Float(f64::MIN_POSITIVE),
                    _ => Constant::LongDouble(0x0001_8000_0000_0000_0000),
                };
                let least = self.constant(least, ty, loc);
                let negated = self.unary(UnaryOp::Negate, least, loc)?;
                let (above, below) = (self.on_copies(Ge, x, least), self.on_copies(Le, x, negated));
                (
                    LogicalOp::And,
                    self.is_in_class(Class::Finite, x, loc)?,
                    self.logical(LogicalOp::Or, above, below, loc)?,
                )
            }
        };
        self.logical(op, first, second, loc)
    }

    /// Always a quiet one.
    fn nan(&mut self, kind: FloatKind, payload: ExprId, name: Token) -> Parsed<ExprId> {
        let Some(text) = self.literal_text(payload) else {
            let function = [name!("nanf"), name!("nan"), name!("nanl")][kind as usize];
            return self.call_library(function, payload, name);
        };
        let payload = literal::integer(text).map_or(0, |integer| integer.value as u64);
        let value = match kind {
            FloatKind::Float => {
                Constant::Float(f32::from_bits(0x7fc0_0000 | (payload as u32 & 0x3f_ffff)).into())
            }
            FloatKind::Double => Constant::Float(f64::from_bits(0x7ff8 << 48 | (payload & u64::MAX >> 13))),
            FloatKind::LongDouble => Constant::LongDouble(0x7fff_c000 << 48 | u128::from(payload)),
        };
        Ok(self.constant(value, kind.type_id(), name.loc))
    }

    fn sign_bit(&mut self, operand: ExprId, name: Token) -> Parsed<ExprId> {
        let is_negative = match self.evaluate(operand) {
            Some(Constant::Float(value)) => value.is_sign_negative(),
            Some(Constant::LongDouble(bits)) => bits >> 79 == 1,
            _ => {
                let function = match self.types.kind(self.type_of(operand)) {
                    TypeKind::Float(FloatKind::Float) => name!("__builtin_signbitf"),
                    TypeKind::Float(FloatKind::LongDouble) => name!("__builtin_signbitl"),
                    _ => name!("__builtin_signbit"),
                };
                return self.call_library(function, operand, name);
            }
        };
        Ok(self.integer(is_negative.into(), TypeId::INT, name.loc))
    }

    fn call_library(&mut self, function: Name, argument: ExprId, name: Token) -> Parsed<ExprId> {
        match self.library_function(function, name.loc) {
            Some(callee) => self.call(callee, vec![argument], name.loc),
            None => {
                self.error(name.loc, format!("`{}` needs `{function}`, which is not declared", name.text))
            }
        }
    }
}
