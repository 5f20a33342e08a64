//! GNU vectors. Every operation becomes an aggregate of the same operation on each element.

use crate::ctypes::{IntKind, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, Stmt, UnaryOp};
use crate::parse::{Parsed, Parser};
use crate::source::Loc;

impl Parser<'_> {
    fn vector_shape(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match *self.types.kind(ty) {
            TypeKind::Vector(element, length) => Some((element, length)),
            _ => None,
        }
    }

    pub(super) fn bitcast(&mut self, value: ExprId, to: TypeId, loc: Loc) -> Parsed<ExprId> {
        let from = self.type_of(value);
        let is_bits = |ty| self.types.is_vector(ty) || self.types.is_integer(ty);
        if !is_bits(from) || !is_bits(to) || self.types.size_of(from) != self.types.size_of(to) {
            return self.inconvertible(value, to, loc);
        }
        let to = self.types.unqualified(to);
        Ok(self.node(ExprKind::Bitcast(value), to, loc))
    }

    /// One element of a reusable vector, or a reusable scalar that stands for all of them.
    fn lane(&mut self, operand: ExprId, index: u32) -> Parsed<ExprId> {
        let (operand, loc) = (self.copy(operand), self.loc_of(operand));
        if !self.types.is_vector(self.type_of(operand)) {
            return Ok(operand);
        }
        let index = self.integer(index.into(), TypeId::INT, loc);
        self.index(operand, index, loc)
    }

    fn by_lanes(
        &mut self,
        ty: TypeId,
        prelude: Vec<Stmt>,
        loc: Loc,
        mut lane: impl FnMut(&mut Self, u32) -> Parsed<ExprId>,
    ) -> Parsed<ExprId> {
        let ty = self.types.unqualified(ty);
        let (element, length) = self.vector_shape(ty).unwrap_or((ty, 0));
        let mut values = Vec::new();
        for index in 0..length {
            let value = lane(self, index)?;
            values.push((index.into(), self.convert_scalar(value, element)));
        }
        let vector = self.node(ExprKind::Aggregate(values.into()), ty, loc);
        Ok(self.after_prelude(prelude, vector))
    }

    pub(super) fn vector_unary(&mut self, op: UnaryOp, operand: ExprId, loc: Loc) -> Parsed<ExprId> {
        let mut prelude = Vec::new();
        let operand = self.reusable(operand, &mut prelude);
        self.by_lanes(self.type_of(operand), prelude, loc, |parser, index| {
            let value = parser.lane(operand, index)?;
            parser.unary(op, value, loc)
        })
    }

    pub(super) fn vector_binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let mut ty = if self.types.is_vector(left_ty) { left_ty } else { right_ty };
        let (element, length) = self.vector_shape(ty).unwrap_or((ty, 0));
        let fits = |operand| match self.vector_shape(operand) {
            Some((_, own)) => own == length && self.types.size_of(operand) == self.types.size_of(ty),
            None => self.types.is_real(operand),
        };
        if !fits(left_ty) || !fits(right_ty) {
            return self.invalid_operands(&[left, right], loc);
        }
        if op.is_comparison() {
            let bits = self.types.size_of(element).unwrap_or(1) as u32 * 8;
            ty = self.types.plain(TypeKind::Vector(IntKind::holding(bits, true).type_id(), length));
        }
        let mut prelude = Vec::new();
        let is_read_last = self.is_read_last(op, left) && self.types.is_vector(left_ty);
        let left = if is_read_last || !self.has_effects(right) {
            left
        } else {
            self.in_turn(left, right, &mut prelude)
        };
        let [left, right] = [left, right].map(|mut operand| {
            if self.types.is_real(self.type_of(operand)) {
                operand = self.convert_scalar(operand, element);
            }
            self.reusable(operand, &mut prelude)
        });
        self.by_lanes(ty, prelude, loc, |parser, index| {
            let (a, b) = (parser.lane(left, index)?, parser.lane(right, index)?);
            let value = parser.binary(op, a, b, loc)?;
            // True is all ones.
            if op.is_comparison() { parser.unary(UnaryOp::Negate, value, loc) } else { Ok(value) }
        })
    }

    pub(in crate::parse) fn convert_vector(
        &mut self,
        operand: ExprId,
        to: TypeId,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let lengths = [self.type_of(operand), to].map(|ty| self.vector_shape(ty).map(|shape| shape.1));
        if lengths[0].is_none() || lengths[0] != lengths[1] {
            return self.inconvertible(operand, to, loc);
        }
        let mut prelude = Vec::new();
        let operand = self.reusable(operand, &mut prelude);
        self.by_lanes(to, prelude, loc, |parser, index| parser.lane(operand, index))
    }

    /// `__builtin_shuffle`: the mask counts through one or two vectors, and wraps.
    pub(in crate::parse) fn shuffle(&mut self, operands: &[ExprId], loc: Loc) -> Parsed<ExprId> {
        let length_of = |&id: &ExprId| self.vector_shape(self.type_of(id)).map(|shape| shape.1);
        let length = operands.first().and_then(length_of);
        let (Some(length), 2 | 3, true) =
            (length, operands.len(), operands.iter().all(|id| length_of(id) == length))
        else {
            return self
                .error(loc, "`__builtin_shuffle` takes one or two vectors and a mask, all of one length");
        };
        let mut prelude = Vec::new();
        let operands: Vec<ExprId> = operands.iter().map(|&id| self.reusable(id, &mut prelude)).collect();
        let (sources, mask) = (&operands[..operands.len() - 1], operands[operands.len() - 1]);
        self.by_lanes(self.type_of(sources[0]), prelude, loc, |parser, index| {
            let mask_bits = |parser: &mut Self, bits: u32| {
                let (choice, bits) =
                    (parser.lane(mask, index)?, parser.integer(bits.into(), TypeId::INT, loc));
                parser.binary(BinaryOp::And, choice, bits, loc)
            };
            let mut picks = Vec::new();
            for &source in sources {
                let (source, position) = (parser.copy(source), mask_bits(parser, length - 1)?);
                picks.push(parser.index(source, position, loc)?);
            }
            let [first, second] = picks[..] else {
                return Ok(picks[0]);
            };
            let takes_second = mask_bits(parser, length)?;
            parser.choice(takes_second, second, first, loc)
        })
    }

    /// `__builtin_shufflevector`: two vectors, then constant positions in both together.
    pub(in crate::parse) fn shuffle_vector(&mut self, operands: &[ExprId], loc: Loc) -> Parsed<ExprId> {
        let shape = |index: usize| self.vector_shape(self.type_of(*operands.get(index)?));
        let (Some((element, first_length)), Some((_, second_length))) = (shape(0), shape(1)) else {
            return self.error(loc, "`__builtin_shufflevector` takes two vectors and constant positions");
        };
        let mut prelude = Vec::new();
        let [first, second] = [operands[0], operands[1]].map(|id| self.reusable(id, &mut prelude));
        let ty = self.vector_type(element, operands.len() as u32 - 2, loc)?;
        self.by_lanes(ty, prelude, loc, |parser, index| {
            match parser.require_integer(operands[index as usize + 2])? {
                -1 => parser.lane(first, 0),
                position @ 0.. if position < first_length.into() => parser.lane(first, position as u32),
                position @ 0.. if position < (first_length + second_length).into() => {
                    parser.lane(second, position as u32 - first_length)
                }
                _ => parser.error(loc, "this position is outside the vectors"),
            }
        })
    }
}
