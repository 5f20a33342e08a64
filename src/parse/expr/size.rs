//! `sizeof`, `_Alignof` and `offsetof` (C11 6.5.3.4, 7.19).

use crate::ctypes::{ArrayLength, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, IntStyle, Variable};
use crate::parse::frame::Mark;
use crate::parse::{Parsed, Parser};
use crate::preprocess::Punct;
use crate::source::Loc;

impl Parser<'_> {
    /// "(" type-name ")" | unary
    fn measured(&mut self, mark: Mark) -> Parsed<(TypeId, Option<ExprId>)> {
        let loc = self.loc();
        let operand = if self.at_parenthesised_type() {
            let (ty, is_static) = self.parenthesised(Self::literal_type)?;
            if !self.at(Punct::LBrace) {
                return Ok((ty, None));
            }
            let literal = self.compound_literal(ty, is_static, mark, loc)?;
            self.postfix_operators(literal)?
        } else {
            self.nested(Self::unary_expression)?
        };
        if matches!(self.kind_of(operand), ExprKind::Member(..)) && self.bit_width(operand).is_some() {
            return self.error(loc, "a bit-field has no size or alignment");
        }
        Ok((self.type_of(operand), Some(operand)))
    }

    pub(super) fn sizeof_expression(&mut self) -> Parsed<ExprId> {
        let (loc, mark) = (self.advance().loc, self.mark());
        let (ty, operand) = self.measured(mark)?;
        if !self.types.is_variable_length(ty) {
            let array = operand.filter(|_| self.types.is_array(ty));
            let variable = array.and_then(|array| match *self.kind_of(array) {
                ExprKind::Local(id) if !self.frame.initialising.contains(&id) => Some(Variable::Local(id)),
                ExprKind::Symbol(id) => Some(Variable::Symbol(id)),
                _ => None,
            });
            self.discard(mark);
            let size = self.size(ty, loc)?;
            if let Some(variable) = variable {
                self.frame.measured = Some((size, variable));
            }
            return Ok(size);
        }
        let mut prelude = self.pending_prelude(mark);
        if let Some(operand) = operand {
            let pointer = self.value_of(operand);
            self.keep_effects(pointer, &mut prelude);
        }
        let size = self.size(ty, loc)?;
        Ok(self.after_prelude(prelude, size))
    }

    /// The quotient, if it is `sizeof a / sizeof a[0]`.
    pub(super) fn element_count(&mut self, total: ExprId, divisor: ExprId) -> Option<ExprId> {
        let (_, variable) = self.frame.measured.filter(|&(size, _)| size == total)?;
        let (&ExprKind::Int(bytes, IntStyle::SizeOf(array)), &ExprKind::Int(size @ 1.., IntStyle::SizeOf(_))) =
            (self.kind_of(total), self.kind_of(divisor))
        else {
            return None;
        };
        let count = ExprKind::Int(bytes / size, IntStyle::LengthOf(variable));
        (self.types.size_of(self.types.element(array)?) == Some(size))
            .then(|| self.node(count, TypeId::ULONG, self.loc_of(total)))
    }

    fn size(&mut self, ty: TypeId, loc: Loc) -> Parsed<ExprId> {
        if let Some(size) = self.types.size_of(ty) {
            return Ok(self.node(ExprKind::Int(size, IntStyle::SizeOf(ty)), TypeId::ULONG, loc));
        }
        let (element, length) = match *self.types.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) => {
                (element, self.integer(length.into(), TypeId::ULONG, loc))
            }
            TypeKind::Array(element, ArrayLength::Variable(Some(length))) => {
                (element, self.node(ExprKind::Local(length), TypeId::ULONG, loc))
            }
            _ => {
                return self
                    .error(loc, format!("the incomplete type `{}` has no size", self.types.describe(ty)));
            }
        };
        let element = self.size(element, loc)?;
        Ok(self.arithmetic(BinaryOp::Mul, length, element, loc))
    }

    pub(super) fn alignof_expression(&mut self) -> Parsed<ExprId> {
        let (loc, mark) = (self.advance().loc, self.mark());
        let (ty, operand) = self.measured(mark)?;
        let declared = operand.and_then(|operand| match *self.kind_of(operand) {
            ExprKind::Local(id) => self.frame.body.locals[id].align,
            ExprKind::Symbol(id) => self.unit.symbols[id].align,
            ExprKind::Member(record, index) => {
                let record = self.types.record_id(self.type_of(record))?;
                self.tagged.member_alignments.get(&(record, index)).copied()
            }
            _ => None,
        });
        self.discard(mark);
        Ok(self.integer(declared.unwrap_or(self.types.align_of(ty)).into(), TypeId::ULONG, loc))
    }

    /// type-name "," name ("." name | "[" expression "]")*
    pub(in crate::parse) fn offsetof_operands(&mut self, loc: Loc) -> Parsed<ExprId> {
        let record = self.type_name()?;
        let mut ty = record;
        self.expect(Punct::Comma)?;
        let mut fixed = self.member_offset(&mut ty)?;
        let mut variable = Vec::new();
        loop {
            if self.eat(Punct::Dot) {
                fixed = fixed.wrapping_add(self.member_offset(&mut ty)?);
            } else if self.eat(Punct::LBracket) {
                let index = self.expression()?;
                self.expect(Punct::RBracket)?;
                let Some(element) = self.types.element(ty) else {
                    return self.error(loc, format!("`{}` is not an array", self.types.describe(ty)));
                };
                ty = element;
                let (index, size) =
                    (self.convert_implicitly(index, TypeId::ULONG)?, self.size(element, loc)?);
                let product = self.arithmetic(BinaryOp::Mul, index, size, loc);
                match self.evaluate(product).and_then(|value| value.as_int()) {
                    Some(value) => fixed = fixed.wrapping_add(value as u64),
                    None => variable.push(product),
                }
            } else {
                let fixed = self.node(ExprKind::Int(fixed, IntStyle::OffsetOf(record)), TypeId::ULONG, loc);
                return Ok(variable
                    .into_iter()
                    .fold(fixed, |sum, term| self.arithmetic(BinaryOp::Add, sum, term, loc)));
            }
        }
    }

    /// Reads a member's name, and replaces `ty` by its type.
    fn member_offset(&mut self, ty: &mut TypeId) -> Parsed<u64> {
        let name = self.identifier()?;
        let mut offset = 0;
        loop {
            let field = self.field_towards(*ty, name)?.1;
            (*ty, offset) = (field.ty, offset + field.offset);
            if field.bits.is_some() {
                return self.error(name.loc, "a bit-field has no offset");
            } else if field.name.is_some() {
                return Ok(offset);
            }
        }
    }
}
