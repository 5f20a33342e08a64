//! Complex arithmetic that Go's operators cannot do, spelled out part by part.
//!
//! That is all arithmetic on complex integers and `long double`, which are records, and operations
//! with a real operand: it has no imaginary part to spoil a signed zero or an infinity (C11 G.5).

use super::operators::takes_only_integers;
use crate::ctypes::{Field, FloatKind, Record, TypeId, TypeKind};
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ComplexPart, ExprId, ExprKind, Intrinsic, LogicalOp, Stmt, UnaryOp};
use crate::name;
use crate::name::Name;
use crate::parse::{Parsed, Parser};
use crate::source::Loc;

/// Products and quotients of constants within this range fit a `float`.
const SAFE_MAGNITUDE: f64 = 1e18;

impl Parser<'_> {
    pub(in crate::parse) fn complex_of(&mut self, part: TypeId) -> TypeId {
        let kind = self.types.kind(part).clone();
        if let TypeKind::Float(kind @ (FloatKind::Float | FloatKind::Double)) = kind {
            return self.types.plain(TypeKind::Complex(kind));
        }
        let part = self.types.plain(kind);
        let size = self.types.size_of(part).unwrap_or(0);
        let id = *self.tagged.complex.entry(part).or_insert_with(|| {
            let field = |name, offset| Field {
                name: Some(name),
                ty: part,
                offset,
                bits: None,
                loc: Loc::NONE,
                notes: None,
            };
            let tag =
                format!("complex {}", self.types.describe(part)).replace(|c: char| !c.is_alphanumeric(), "_");
            self.types.records.push(Record {
                tag: Some(Name::new(&tag)),
                complete: true,
                fields: vec![field(name!("re"), 0), field(name!("im"), size)],
                size: 2 * size,
                align: self.types.align_of(part),
                is_complex: true,
                ..Record::default()
            })
        });
        self.types.plain(TypeKind::Record(id))
    }

    /// `Some` for every complex type.
    pub(in crate::parse) fn complex_part_type(&self, ty: TypeId) -> Option<TypeId> {
        match *self.types.kind(ty) {
            TypeKind::Complex(kind) => Some(kind.type_id()),
            TypeKind::Record(id) => {
                let record = &self.types.records[id];
                record.fields.first().filter(|_| record.is_complex).map(|field| field.ty)
            }
            _ => None,
        }
    }

    /// The type in which two numbers meet, if either is complex.
    pub(super) fn common_complex(&mut self, a: TypeId, b: TypeId) -> Option<TypeId> {
        let parts = (self.complex_part_type(a), self.complex_part_type(b));
        let (a, b) = (parts.0.unwrap_or(a), parts.1.unwrap_or(b));
        if parts == (None, None) || !self.types.is_real(a) || !self.types.is_real(b) {
            return None;
        }
        Some(self.complex_of(if a == b { a } else { self.types.common_real(a, b) }))
    }

    fn part(&mut self, which: ComplexPart, operand: ExprId, loc: Loc) -> ExprId {
        let whole = self.type_of(operand);
        let ty = self.complex_part_type(whole).unwrap_or(whole);
        if self.types.record_id(whole).is_some() {
            return self.member_at(operand, which as u32, ty, loc);
        }
        let ty = self.types.qualified(ty, self.types[whole].qualifiers);
        self.node(ExprKind::ComplexPart(which, operand), ty, loc)
    }

    pub(super) fn checked_part(&mut self, which: ComplexPart, operand: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.type_of(operand);
        let mut prelude = Vec::new();
        let (kept, dropped) = match self.written_parts(operand) {
            Some([real, imaginary]) if which == ComplexPart::Real => (real, imaginary),
            Some([real, imaginary]) => (imaginary, real),
            None if self.complex_part_type(ty).is_some() => {
                return Ok(self.part(which, operand, loc));
            }
            None if !self.types.is_real(ty) => return self.invalid_operands(&[operand], loc),
            None if which == ComplexPart::Real => return Ok(operand),
            None => (self.zero(ty, loc), operand),
        };
        self.keep_effects(dropped, &mut prelude);
        Ok(self.after_prelude(prelude, kept))
    }

    fn written_parts(&self, value: ExprId) -> Option<[ExprId; 2]> {
        match self.kind_of(value) {
            ExprKind::Intrinsic(Intrinsic::MakeComplex, parts) => Some([parts[0], parts[1]]),
            ExprKind::Aggregate(parts)
                if parts.len() == 2 && self.complex_part_type(self.type_of(value)).is_some() =>
            {
                Some([parts[0].1, parts[1].1])
            }
            _ => None,
        }
    }

    /// Of a constant with Go's complex type: the size of its larger part. Go would fold such
    /// values by itself, and reject a result that is not finite or does not fit its type.
    pub(super) fn constant_magnitude(&self, value: ExprId) -> Option<f64> {
        match self.written_parts(value)?.map(|part| self.evaluate(part)) {
            [Some(Constant::Float(real)), Some(Constant::Float(imaginary))] => {
                Some(real.abs().max(imaginary.abs()))
            }
            _ => None,
        }
    }

    /// The real part and, of a complex value, the imaginary part. Each must be used once.
    fn split(&mut self, value: ExprId, prelude: &mut Vec<Stmt>) -> (ExprId, Option<ExprId>) {
        if let Some([real, imaginary]) = self.written_parts(value) {
            return (real, Some(imaginary));
        }
        if self.complex_part_type(self.type_of(value)).is_none() {
            return (value, None);
        }
        let (value, loc) = (self.reusable(value, prelude), self.loc_of(value));
        let again = self.copy(value);
        (self.part(ComplexPart::Real, value, loc), Some(self.part(ComplexPart::Imaginary, again, loc)))
    }

    pub(in crate::parse) fn join_parts(
        &mut self,
        ty: TypeId,
        real: ExprId,
        imaginary: ExprId,
        loc: Loc,
    ) -> ExprId {
        let part = self.complex_part_type(ty).unwrap_or(ty);
        let [real, imaginary] = [real, imaginary].map(|value| {
            let value = self.convert_scalar(value, part);
            self.folded(value)
        });
        let kind = match self.types.record_id(ty) {
            Some(_) => ExprKind::Aggregate(Box::new([(0, real), (1, imaginary)])),
            None => ExprKind::Intrinsic(Intrinsic::MakeComplex, Box::new([real, imaginary])),
        };
        self.node(kind, ty, loc)
    }

    /// Converts between numbers, where one is complex.
    pub(super) fn convert_by_parts(&mut self, value: ExprId, to: TypeId) -> ExprId {
        let (mut prelude, loc) = (Vec::new(), self.loc_of(value));
        let (real, imaginary) = self.split(value, &mut prelude);
        let imaginary = imaginary.unwrap_or_else(|| self.integer(0, TypeId::INT, loc));
        let result = if self.complex_part_type(to).is_some() {
            self.join_parts(to, real, imaginary, loc)
        } else if *self.types.kind(to) == TypeKind::Bool {
            let imaginary = self.reusable(imaginary, &mut prelude);
            let either = self.node(ExprKind::Logical(LogicalOp::Or, real, imaginary), TypeId::INT, loc);
            self.convert_scalar(either, to)
        } else {
            self.keep_effects(imaginary, &mut prelude);
            self.convert_scalar(real, to)
        };
        self.after_prelude(prelude, result)
    }

    /// `~` is the conjugate.
    pub(super) fn complex_unary(&mut self, op: UnaryOp, operand: ExprId, loc: Loc) -> Parsed<ExprId> {
        let (ty, mut prelude) = (self.types.unqualified(self.type_of(operand)), Vec::new());
        let (mut real, Some(imaginary)) = self.split(operand, &mut prelude) else {
            return self.invalid_operands(&[operand], loc);
        };
        if op == UnaryOp::Negate {
            real = self.unary(op, real, loc)?;
        }
        let imaginary = self.unary(UnaryOp::Negate, imaginary, loc)?;
        let result = self.join_parts(ty, real, imaginary, loc);
        Ok(self.after_prelude(prelude, result))
    }

    pub(super) fn complex_binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        loc: Loc,
    ) -> Parsed<ExprId> {
        use BinaryOp::*;
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let is_defined = !takes_only_integers(op) && !matches!(op, Lt | Le | Gt | Ge);
        let Some(ty) = self.common_complex(left_ty, right_ty).filter(|_| is_defined) else {
            return self.invalid_operands(&[left, right], loc);
        };
        let (left_real, right_real) = (self.types.is_real(left_ty), self.types.is_real(right_ty));
        let mut prelude = Vec::new();
        let result = if !op.is_comparison() && (right_real || (left_real && op != Div)) {
            let left = self.in_turn(left, right, &mut prelude);
            self.with_real_operand(op, [left, right], ty, &mut prelude, loc)?
        } else {
            let [mut left, right] = [left, right].map(|operand| self.convert_scalar(operand, ty));
            let constants = self.constant_magnitude(left).zip(self.constant_magnitude(right));
            if self.types.record_id(ty).is_some() || constants.is_some() && matches!(op, Add | Sub) {
                if !self.is_read_last(op, left) {
                    left = self.in_turn(left, right, &mut prelude);
                }
                self.record_binary(op, [left, right], ty, &mut prelude, loc)?
            } else {
                if constants
                    .is_some_and(|(a, b)| a.max(b) > SAFE_MAGNITUDE || op == Div && b < 1.0 / SAFE_MAGNITUDE)
                {
                    left = self.spill(left, name!("value"), &mut prelude);
                }
                self.node(
                    ExprKind::Binary(op, left, right),
                    if op.is_comparison() { TypeId::INT } else { ty },
                    loc,
                )
            }
        };
        Ok(self.after_prelude(prelude, result))
    }

    fn with_real_operand(
        &mut self,
        op: BinaryOp,
        operands: [ExprId; 2],
        ty: TypeId,
        prelude: &mut Vec<Stmt>,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let [(mut a, b), (mut c, d)] = operands.map(|operand| self.split(operand, prelude));
        let scales = matches!(op, BinaryOp::Mul | BinaryOp::Div);
        let imaginary = match (b, d) {
            (Some(b), _) if scales => {
                c = self.reusable(c, prelude);
                let factor = self.copy(c);
                self.arithmetic(op, b, factor, loc)
            }
            (_, Some(d)) if scales => {
                a = self.reusable(a, prelude);
                let factor = self.copy(a);
                self.arithmetic(op, factor, d, loc)
            }
            (_, Some(d)) if op == BinaryOp::Sub => self.unary(UnaryOp::Negate, d, loc)?,
            (Some(only), _) | (_, Some(only)) => only,
            (None, None) => self.zero(TypeId::INT, loc),
        };
        let real = self.arithmetic(op, a, c, loc);
        Ok(self.join_parts(ty, real, imaginary, loc))
    }

    /// `(a + bi) op (c + di)`
    fn record_binary(
        &mut self,
        op: BinaryOp,
        operands: [ExprId; 2],
        ty: TypeId,
        prelude: &mut Vec<Stmt>,
        loc: Loc,
    ) -> Parsed<ExprId> {
        use BinaryOp::*;
        let [[a, b], [c, d]] = operands.map(|operand| {
            let (real, imaginary) = self.split(operand, prelude);
            [real, imaginary.unwrap_or(real)].map(|part| self.reusable(part, prelude))
        });
        let (real, imaginary) = match op {
            Mul => {
                let [ac, bd, ad, bc] =
                    [(a, c), (b, d), (a, d), (b, c)].map(|(x, y)| self.on_copies(Mul, x, y));
                (self.arithmetic(Sub, ac, bd, loc), self.arithmetic(Add, ad, bc, loc))
            }
            Div => return self.record_quotient([a, b, c, d], ty, loc),
            _ => (self.arithmetic(op, a, c, loc), self.arithmetic(op, b, d, loc)),
        };
        match op {
            Eq => self.logical(LogicalOp::And, real, imaginary, loc),
            Ne => self.logical(LogicalOp::Or, real, imaginary, loc),
            _ => Ok(self.join_parts(ty, real, imaginary, loc)),
        }
    }

    /// Smith's method, which gcc also uses for integers: divide through by the larger of `c` and `d`.
    fn record_quotient(&mut self, [a, b, c, d]: [ExprId; 4], ty: TypeId, loc: Loc) -> Parsed<ExprId> {
        use BinaryOp::*;
        let [by_d, by_c] = [(c, d), (d, c)].map(|(small, large)| {
            let mut prelude = Vec::new();
            let ratio = self.on_copies(Div, small, large);
            let ratio = self.spill(ratio, name!("ratio"), &mut prelude);
            let [small_scaled, a_scaled, b_scaled] =
                [small, a, b].map(|part| self.on_copies(Mul, part, ratio));
            let divisor = self.on_copies(Add, small_scaled, large);
            let divisor = self.spill(divisor, name!("divisor"), &mut prelude);
            let sums = if large == d {
                [(Add, a_scaled, b), (Sub, b_scaled, a)]
            } else {
                [(Add, b_scaled, a), (Sub, b, a_scaled)]
            };
            let [real, imaginary] = sums.map(|(op, x, y)| {
                let sum = self.on_copies(op, x, y);
                self.on_copies(Div, sum, divisor)
            });
            let quotient = self.join_parts(ty, real, imaginary, loc);
            self.after_prelude(prelude, quotient)
        });
        let (c_size, d_size) = (self.magnitude(c, loc)?, self.magnitude(d, loc)?);
        let d_is_larger = self.arithmetic(Lt, c_size, d_size, loc);
        self.choice(d_is_larger, by_d, by_c, loc)
    }

    fn magnitude(&mut self, value: ExprId, loc: Loc) -> Parsed<ExprId> {
        let zero = self.zero(TypeId::INT, loc);
        let is_negative = self.on_copies(BinaryOp::Lt, value, zero);
        let [negated, kept] = [value; 2].map(|value| self.copy(value));
        let negated = self.unary(UnaryOp::Negate, negated, loc)?;
        self.choice(is_negative, negated, kept, loc)
    }

    /// Real arithmetic that leaves its operands free for other uses.
    pub(in crate::parse) fn on_copies(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let (left, right) = (self.copy(left), self.copy(right));
        self.arithmetic(op, left, right, self.loc_of(left))
    }
}
