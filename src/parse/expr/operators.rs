//! The typing of unary, binary, conditional and assignment operators (C11 6.5.3 to 6.5.16).

use crate::ctypes::{Qualifiers, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, LogicalOp, StmtKind, UnaryOp};
use crate::parse::frame::statement;
use crate::parse::{Parsed, Parser};
use crate::source::Loc;

pub(super) fn takes_only_integers(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Rem | Shl | Shr | And | Or | Xor)
}

impl Parser<'_> {
    pub(super) fn invalid_operands<T>(&mut self, operands: &[ExprId], loc: Loc) -> Parsed<T> {
        let types: Vec<String> =
            operands.iter().map(|&id| format!("`{}`", self.types.describe(self.type_of(id)))).collect();
        self.error(loc, format!("this operator does not take {}", types.join(" and ")))
    }

    pub(super) fn unary_plus(&mut self, operand: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.type_of(operand);
        if self.types.is_real(ty) || self.types.is_vector(ty) || self.complex_part_type(ty).is_some() {
            Ok(self.promote(operand))
        } else {
            self.invalid_operands(&[operand], loc)
        }
    }

    pub(in crate::parse) fn unary(&mut self, op: UnaryOp, operand: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.type_of(operand);
        if op == UnaryOp::Not {
            let operand = self.truth_value(operand)?;
            Ok(self.node(ExprKind::Unary(op, operand), TypeId::INT, loc))
        } else if self.types.is_integer(ty) || (op == UnaryOp::Negate && self.types.is_arithmetic(ty)) {
            let ty = self.promoted_type(operand);
            let operand = self.convert_scalar(operand, ty);
            Ok(self.node(ExprKind::Unary(op, operand), ty, loc))
        } else if self.types.is_vector(ty) {
            self.vector_unary(op, operand, loc)
        } else if self.complex_part_type(ty).is_some() {
            self.complex_unary(op, operand, loc)
        } else {
            self.invalid_operands(&[operand], loc)
        }
    }

    pub(in crate::parse) fn logical(
        &mut self,
        op: LogicalOp,
        left: ExprId,
        right: ExprId,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let kind = ExprKind::Logical(op, self.truth_value(left)?, self.truth_value(right)?);
        Ok(self.node(kind, TypeId::INT, loc))
    }

    fn are_real_operands(&self, op: BinaryOp, left: TypeId, right: TypeId) -> bool {
        let accepts = |ty| self.types.is_integer(ty) || (self.types.is_float(ty) && !takes_only_integers(op));
        accepts(left) && accepts(right)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, loc: Loc) -> Parsed<ExprId> {
        let (left, right) = (self.value_of(left), self.value_of(right));
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        if self.are_real_operands(op, left_ty, right_ty) {
            Ok(self.arithmetic(op, left, right, loc))
        } else if self.types.is_pointer(left_ty) || self.types.is_pointer(right_ty) {
            self.pointer_binary(op, left, right, loc)
        } else if self.types.is_vector(left_ty) || self.types.is_vector(right_ty) {
            self.vector_binary(op, left, right, loc)
        } else {
            self.complex_binary(op, left, right, loc)
        }
    }

    fn pointer_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, loc: Loc) -> Parsed<ExprId> {
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        if !self.converts(left_ty, right_ty) {
            return self.invalid_operands(&[left, right], loc);
        }
        match (op, self.types.is_pointer(left_ty), self.types.is_pointer(right_ty)) {
            (BinaryOp::Add | BinaryOp::Sub, true, false) => self.offset(op, left, right, loc),
            (BinaryOp::Add, false, true) => self.offset(op, right, left, loc),
            (BinaryOp::Sub, true, true) => self.difference(left, right, loc),
            _ if op.is_comparison() => {
                let ty = self.common_pointer(left, right);
                let kind =
                    ExprKind::Binary(op, self.convert_scalar(left, ty), self.convert_scalar(right, ty));
                Ok(self.node(kind, TypeId::INT, loc))
            }
            _ => self.invalid_operands(&[left, right], loc),
        }
    }

    pub(super) fn require_steppable(&mut self, pointer: TypeId, loc: Loc) -> Parsed<()> {
        let target = self.types.pointee(pointer).unwrap_or(TypeId::VOID);
        if self.types.is_complete(target) || self.types.size_of(target).is_some() {
            return Ok(());
        }
        self.error(
            loc,
            format!("arithmetic on a pointer to the incomplete type `{}`", self.types.describe(target)),
        )
    }

    fn offset(&mut self, op: BinaryOp, pointer: ExprId, count: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.types.unqualified(self.type_of(pointer));
        self.require_steppable(ty, loc)?;
        Ok(self.node(ExprKind::Offset(op, pointer, count), ty, loc))
    }

    fn difference(&mut self, left: ExprId, right: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.type_of(left);
        let targets = [left, right].map(|id| self.types.pointee(self.type_of(id)).unwrap_or(TypeId::VOID));
        let [left_target, right_target] = targets.map(|target| self.types.unqualified(target));
        if !self.types.compatible(left_target, right_target) {
            return self.invalid_operands(&[left, right], loc);
        }
        self.require_steppable(ty, loc)?;
        if let Some((object, start)) = self.constant_address(right)
            && let Some((same, end)) = self.constant_address(left)
            && object == same
            && let Some(size @ 1..) = self.types.size_of(left_target)
        {
            let distance = self.integer((end.wrapping_sub(start) / size as i64).into(), TypeId::LONG, loc);
            return Ok(self.as_offset(distance, left, Some(right)));
        }
        let right = self.convert_scalar(right, ty);
        Ok(self.node(ExprKind::Difference(left, right), TypeId::LONG, loc))
    }

    /// Of two values of which one at least is a pointer (C11 6.5.15p6).
    fn common_pointer(&mut self, a: ExprId, b: ExprId) -> TypeId {
        let (a_ty, b_ty) = (self.types.unqualified(self.type_of(a)), self.types.unqualified(self.type_of(b)));
        let (a_target, b_target) = match (self.types.pointee(a_ty), self.types.pointee(b_ty)) {
            (Some(a_target), Some(b_target)) if a_target != b_target => (a_target, b_target),
            (Some(_), _) if *self.types.kind(a_ty) != TypeKind::NullPointer => return a_ty,
            (_, Some(_)) => return b_ty,
            _ => return a_ty,
        };
        if self.is_null_constant(b) {
            return a_ty;
        } else if self.is_null_constant(a) {
            return b_ty;
        }
        let qualifiers = self.types.qualifiers(a_target) | self.types.qualifiers(b_target);
        let (a_target, b_target) = (self.types.unqualified(a_target), self.types.unqualified(b_target));
        let target = if self.types.compatible(a_target, b_target) {
            self.types.composite(a_target, b_target)
        } else {
            TypeId::VOID
        };
        let target = self.types.qualified(target, qualifiers);
        self.types.with_kind(a_ty, TypeKind::Pointer(target))
    }

    pub(in crate::parse) fn choice(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let condition = self.truth_value(condition)?;
        let (then, mut otherwise) = (self.value_of(then), self.value_of(otherwise));
        let (a, b) = (self.promoted_type(then), self.promoted_type(otherwise));
        let ty = if self.types.is_real(a) && self.types.is_real(b) {
            self.types.common_real(a, b)
        } else if self.types.is_void(a) || self.types.is_void(b) {
            TypeId::VOID
        } else if self.types.is_vector(a) && self.types.is_vector(b) {
            otherwise = self.convert_implicitly(otherwise, a)?;
            a
        } else if !self.converts(a, b) {
            return self.invalid_operands(&[then, otherwise], loc);
        } else if self.types.is_pointer(a) || self.types.is_pointer(b) {
            self.common_pointer(then, otherwise)
        } else {
            self.common_complex(a, b).unwrap_or(a)
        };
        let kind = ExprKind::Conditional(
            condition,
            self.convert_scalar(then, ty),
            self.convert_scalar(otherwise, ty),
        );
        Ok(self.node(kind, ty, loc))
    }

    /// The target's type without qualifiers.
    fn modifiable(&mut self, target: ExprId, loc: Loc) -> Parsed<TypeId> {
        let ty = self.type_of(target);
        if !self.frame.body.is_lvalue(target) {
            self.error(loc, "this is not an object that can be assigned to")
        } else if self.types.is_array(ty) || !self.types.is_complete(ty) {
            self.error(loc, format!("cannot assign to `{}`", self.types.describe(ty)))
        } else if self.types[ty].qualifiers.contains(Qualifiers::CONST) {
            self.error(
                loc,
                format!("cannot assign to a read-only object of type `{}`", self.types.describe(ty)),
            )
        } else {
            Ok(self.types.unqualified(ty))
        }
    }

    pub(in crate::parse) fn assign(&mut self, target: ExprId, value: ExprId, loc: Loc) -> Parsed<ExprId> {
        let ty = self.modifiable(target, loc)?;
        let value = self.convert_implicitly(value, ty)?;
        Ok(self.node(ExprKind::Assign(target, value), ty, loc))
    }

    pub(super) fn increment(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        yields_old: bool,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let one = self.integer(1, TypeId::INT, loc);
        self.update(op, target, one, yields_old, loc)
    }

    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        yields_old: bool,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let ty = self.modifiable(target, loc)?;
        let value = self.value_of(value);
        let value_ty = self.promoted_type(value);
        let is_complex = |ty| matches!(self.types.kind(ty), TypeKind::Complex(_));
        let value = if self.are_real_operands(op, ty, value_ty) {
            let target_ty = self.promoted_type(target);
            let common = if op.is_shift() { value_ty } else { self.types.common_real(target_ty, value_ty) };
            self.convert_scalar(value, common)
        } else if self.types.is_pointer(ty)
            && self.types.is_integer(value_ty)
            && matches!(op, BinaryOp::Add | BinaryOp::Sub)
        {
            self.require_steppable(ty, loc)?;
            value
        } else if is_complex(ty) && is_complex(value_ty) && !takes_only_integers(op) {
            let common = self.common_complex(ty, value_ty).unwrap_or(ty);
            self.convert_scalar(value, common)
        } else {
            return self.update_in_steps(op, target, value, yields_old, loc);
        };
        Ok(self.node(ExprKind::Update { op, target, value, yields_old }, ty, loc))
    }

    /// `target = target op value`, with the target evaluated once.
    fn update_in_steps(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        mut value: ExprId,
        yields_old: bool,
        loc: Loc,
    ) -> Parsed<ExprId> {
        if self.types[self.type_of(target)].qualifiers.contains(Qualifiers::ATOMIC) {
            self.refuse(
                loc,
                "this update of an atomic object is not supported",
                "use a loop with `atomic_compare_exchange_weak`",
            )?;
        }
        let mut prelude = Vec::new();
        if self.has_effects(value) {
            value = self.spill(value, crate::name!("value"), &mut prelude);
        }
        let place = self.reusable_place(target, &mut prelude);
        let mut old = self.copy(place);
        if yields_old {
            old = self.spill(old, crate::name!("old"), &mut prelude);
        }
        let new = self.binary(op, old, value, loc)?;
        let mut result = self.assign(place, new, loc)?;
        if yields_old {
            prelude.push(statement(StmtKind::Expr(result), loc));
            result = self.copy(old);
        }
        Ok(self.after_prelude(prelude, result))
    }
}
