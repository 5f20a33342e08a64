//! Expressions that give a value.
//!
//! `natural` gives an expression's value in whichever type holds it with the fewest conversions:
//! a promoted `char` stays a byte and a comparison a `bool`. `value_as` converts where it must.

use super::Lowering;
use crate::ctypes::{Qualifiers, TypeId, TypeKind};
use crate::go::{Expr, quote};
use crate::gotypes::Value;
use crate::ir::constant::{Constant, evaluate};
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, IntStyle, UnaryOp};
use crate::pointers::Ty;
use crate::{libc, name};

impl Lowering<'_> {
    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(self.types, self.body, expr)?.as_int()
    }

    pub(super) fn holds(&self, ty: TypeId, value: i128) -> bool {
        self.types
            .int_range(ty)
            .is_some_and(|range| range.wrap(value) == value && (range.signed || value >= 0))
    }

    /// Looks through conversions that change no value.
    pub fn peel(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Convert(operand) = *self.body.kind(expr) {
            let (from, to) = (self.c_type(operand), self.c_type(expr));
            let is_leaf = matches!(
                self.body.kind(operand),
                ExprKind::Enumerator(..) | ExprKind::Named(..) | ExprKind::Int(..)
            );
            let fits = is_leaf
                && !self.go.is_bool(to)
                && self.constant(operand).is_some_and(|value| self.holds(to, value));
            if !fits
                && !self.go.preserves(from, to)
                && (self.types.kind(from) != self.types.kind(to) || self.types.is_pointer(to))
            {
                break;
            }
            expr = operand;
        }
        expr
    }

    pub fn value_as(&mut self, expr: ExprId, to: Ty) -> Value {
        let c = self.c_type(expr);
        if self.types.is_pointer(c) && self.types.is_pointer(to.c) {
            return self.pointer(expr, to);
        }
        if self.go.is_bool(to.c) && self.go.is_arithmetic(c) {
            return self.truth(expr, false);
        }
        if let ExprKind::Aggregate(_) | ExprKind::String(_) = self.body.kind(expr) {
            return self.initialiser(expr, to, None);
        }
        let mut value = self.natural(expr);
        // A value on its way to a real or a pointer has to pass through its own type's range.
        if self.types.int_range(to.c).is_none() && self.go.is_bool(value.ty.c) {
            value = self.go.convert_to(value, TypeId::INT);
        }
        self.go.convert(value, to)
    }

    pub fn value(&mut self, expr: ExprId) -> Value {
        self.value_as(expr, self.ty(expr))
    }

    /// An index, count or offset, in any Go integer type.
    pub fn index(&mut self, expr: ExprId) -> Value {
        if let Some(factors) = self.pointers.generic_count(self.symbol, expr) {
            return self.count_of_elements(factors);
        }
        self.plain_index(expr)
    }

    /// The product of the factors that a size in bytes has besides the size of a type parameter.
    pub fn count_of_elements(&mut self, factors: &[ExprId]) -> Value {
        let one = self.go.literal(Constant::Int(1), TypeId::ULONG);
        let factors = self.arguments(factors, |this, _, factor| this.plain_index(factor));
        factors.into_iter().rfold(one, |product, factor| self.product(factor, product))
    }

    fn plain_index(&mut self, expr: ExprId) -> Value {
        // Addresses wrap at 64 bits, so the sign that a conversion to `size_t` drops does not matter.
        let expr = match *self.body.kind(expr) {
            ExprKind::Convert(operand)
                if self.types.size_of(self.c_type(expr)) == Some(8)
                    && self.types.int_range(self.c_type(operand)).is_some_and(|range| range.bits <= 64) =>
            {
                operand
            }
            _ => expr,
        };
        let value = self.natural(expr);
        self.go.as_index(value)
    }

    pub fn natural(&mut self, expr: ExprId) -> Value {
        let expr = self.peel(expr);
        let value = crate::stack::deeper(|| self.by_kind(expr));
        let lacks_sign = [value.ty.c, self.c_type(expr)].iter().all(|&ty| self.go.is_plain_char(ty))
            && self.pointers.proofs.min(self.symbol, expr) >= Some(0);
        if lacks_sign && value.constant.is_none() {
            Value { ty: Ty::plain(TypeId::UCHAR), ..value }
        } else {
            value
        }
    }

    fn by_kind(&mut self, expr: ExprId) -> Value {
        let ty = self.go.integers.operation(self.symbol, expr).map_or(self.ty(expr), Ty::plain);
        match *self.body.kind(expr) {
            ExprKind::Int(count, IntStyle::LengthOf(array)) => self.array_length(array, count),
            ExprKind::Int(bytes, IntStyle::SizeOf(measured)) if self.spells_sizes => {
                self.go.convert(self.go.size_of(measured, bytes), ty)
            }
            ExprKind::Int(bytes, IntStyle::OffsetOf(record)) if self.spells_sizes => {
                self.go.convert(self.go.offset_in(record, bytes), ty)
            }
            ExprKind::Int(_, style) => self.go.int_literal(self.constant(expr).unwrap_or(0), ty.c, style),
            ExprKind::BigInt(ref bits) => self.go.literal(Constant::Int(**bits as i128), ty.c),
            ExprKind::Float(value) => self.go.literal(Constant::Float(value), ty.c),
            ExprKind::LongDouble(ref bits) => self.go.literal(Constant::LongDouble(**bits), ty.c),
            ExprKind::Enumerator(id, index) => self.enumerator(id, index as usize, ty),
            ExprKind::Named(id, expansion) => self.named_constant(id, expansion),
            ExprKind::Deref(pointer)
                if let ExprKind::Update { yields_old: true, target, .. } = *self.body.kind(pointer)
                    && !self.postponable.contains(&pointer)
                    && self.go.is_arithmetic(ty.c)
                    && [expr, target].iter().all(|&place| {
                        (self.types[self.c_type(place)].qualifiers - Qualifiers::CONST).is_empty()
                    }) =>
            {
                self.read_then_step(pointer, ty.c)
            }
            ExprKind::Index(text, index)
                if let ExprKind::String(units) = self.body.kind(text)
                    && self.go.is_plain_char(ty.c)
                    && self.is_below(index, units.len() as u32) =>
            {
                let text =
                    self.with_named_parts(units, Value::plain(Expr::literal(quote(units)), TypeId::VOID));
                Value::new(text.expr.index(self.index(index).expr), ty)
            }
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_) => self.read_vector(expr).unwrap_or_else(|| {
                let place = self.place(expr);
                self.load(place)
            }),
            ExprKind::CompoundLiteral(_, value) => self.value_as(value, ty),
            ExprKind::ComplexPart(part, whole) => self.complex_part(part, whole, ty),
            ExprKind::String(_) | ExprKind::Aggregate(_) => self.initialiser(expr, ty, None),
            ExprKind::Null
            | ExprKind::AddressOf(_)
            | ExprKind::Decay(_)
            | ExprKind::Offset(..)
            | ExprKind::LabelAddress(_) => self.pointer(expr, ty),
            ExprKind::Convert(_)
                if self.pointers.ascent(self.symbol, expr).is_some()
                    || self.pointers.tail_owner(self.symbol, expr).is_some() =>
            {
                self.pointer(expr, ty)
            }
            ExprKind::Convert(operand) if self.is_observation(operand, ty) => self.observed(expr, operand),
            ExprKind::Convert(operand) if self.go.integers.is_needless_conversion(self.symbol, expr) => {
                self.natural(operand)
            }
            ExprKind::Convert(operand) => self.conversion(operand, ty),
            ExprKind::Bitcast(operand) => {
                let value = self.value(operand);
                Value::new(
                    libc!("Bitcast").instance(self.go.go_type(ty)).call([self.go.typed(value).expr]),
                    ty,
                )
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => self.truth(expr, false),
            ExprKind::Binary(op, ..) if op.is_comparison() => self.truth(expr, false),
            ExprKind::Unary(op, operand) => {
                let value = self.value_as(operand, ty);
                self.go.unary(op, value)
            }
            ExprKind::Binary(op, left, right) => self.binary(expr, op, left, right, ty),
            ExprKind::Difference(left, right) => self.difference(expr, left, right),
            ExprKind::Assign(target, value) => self.assignment_value(target, value),
            ExprKind::Update { .. } => self.update_value(expr),
            ExprKind::Conditional(..) => self.conditional(expr, ty),
            ExprKind::Comma(left, right) => {
                self.discard(left);
                self.natural(right)
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                value.map_or_else(|| self.go.zero(ty), |value| self.natural(value))
            }
            ExprKind::Call(callee, ref args) => self.call_value(expr, callee, args, ty),
            ExprKind::Intrinsic(intrinsic, ref args) => {
                self.intrinsic(intrinsic, args, ty).unwrap_or_else(|| self.go.zero(ty))
            }
            ExprKind::Unsupported(_) => {
                unreachable!("the link step leaves out what has no translation")
            }
        }
    }

    fn conversion(&mut self, operand: ExprId, to: Ty) -> Value {
        if self.types.is_void(to.c) {
            self.discard(operand);
            return self.go.zero(to);
        }
        // Only the low bits matter to the next conversion, so a wider one between can go.
        if let ExprKind::Convert(inner) = *self.body.kind(operand)
            && let [Some(from), Some(middle), Some(last)] =
                [self.c_type(inner), self.c_type(operand), to.c].map(|c| self.types.int_range(c))
            && from.bits.max(middle.bits) <= 64
            && middle.bits >= last.bits
            && last.bits > 1
        {
            return self.value_as(inner, to);
        }
        self.value_as(operand, to)
    }

    /// Whether Go's arithmetic in the type wraps as a conversion to it does.
    pub fn is_modular(&self, ty: TypeId) -> bool {
        matches!(
            self.types.kind(ty),
            TypeKind::Int(_) | TypeKind::Enum(_) | TypeKind::BitInt { bits: 64, .. }
        ) && !self.go.is_wide(ty)
    }

    /// Lowers two operands so that the left one is evaluated first wherever that shows.
    pub(super) fn operands(
        &mut self,
        left: ExprId,
        right: ExprId,
        mut lower: impl FnMut(&mut Self, ExprId) -> Value,
    ) -> (Value, Value) {
        let mut first = lower(self, left);
        if self.effects(left).is_overtaken_by(self.effects(right)) {
            first = self.spill(first, name!("left"));
        }
        (first, lower(self, right))
    }

    /// The same for `left op right`. Where the two can change places, gcc reads a plain variable last.
    pub(super) fn operands_of(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        mut lower: impl FnMut(&mut Self, ExprId) -> Value,
    ) -> (Value, Value) {
        if !op.can_swap_operands() || !self.is_plain_variable(op, left, right) {
            return self.operands(left, right, lower);
        }
        let (first, second) = (lower(self, left), lower(self, right));
        let is_read_early =
            self.effects(right).changes(self.effects(left)) && self.reads_in_turn(&first.expr);
        (first, if is_read_early { self.spill(second, name!("right")) } else { second })
    }

    /// Looks through the conversion that a change of type has put around a read.
    pub(super) fn as_written(&self, expr: ExprId) -> ExprId {
        match *self.body.kind(expr) {
            ExprKind::Convert(read)
                if Holder::of(self.program, self.symbol, self.body, read)
                    .is_some_and(|holder| self.program.retyped.contains(&holder)) =>
            {
                read
            }
            _ => expr,
        }
    }

    /// Looks through the C's own conversions that change no value.
    fn unpromoted(&self, mut expr: ExprId) -> ExprId {
        let innermost = self.peel(expr);
        while expr != innermost
            && self.as_written(expr) == expr
            && let ExprKind::Convert(operand) = *self.body.kind(expr)
        {
            expr = operand;
        }
        expr
    }

    /// Whether gcc reduces `left` to a variable before it orders the operands. A change of size hides one.
    fn is_plain_variable(&self, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        // gcc compares and masks two values of one type without promoting them.
        let is_unpromoted = !matches!(op, BinaryOp::Add | BinaryOp::Mul)
            && self.types.is_integer(self.c_type(left))
            && self.types.kind(self.c_type(self.unpromoted(left)))
                == self.types.kind(self.c_type(self.unpromoted(right)));
        let mut expr = if is_unpromoted { self.unpromoted(left) } else { left };
        loop {
            expr = self.as_written(expr);
            expr = match *self.body.kind(expr) {
                ExprKind::Symbol(_) | ExprKind::Local(_) => return !self.has_atomic_type(expr),
                ExprKind::Comma(_, value) => value,
                ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, value, zero)
                    if self.constant(zero) == Some(0) =>
                {
                    value
                }
                ExprKind::Statements(ref stmts, Some(value)) if stmts.is_empty() => value,
                ExprKind::Convert(operand)
                    if let [from, to] = [operand, expr].map(|side| self.c_type(side))
                        && self.types.size_of(from) == self.types.size_of(to)
                        && self.types.is_float(from) == self.types.is_float(to) =>
                {
                    operand
                }
                _ => return false,
            }
        }
    }

    /// Two natural values in one type: one of their own if it holds both, or else `common`.
    pub(super) fn in_common_type(&self, first: Value, second: Value, common: TypeId) -> (Value, Value) {
        let takes = |wide: &Value, other: &Value| match other.int() {
            Some(value) => {
                (wide.constant.is_none() || wide.is_typed())
                    && self.holds(wide.ty.c, value)
                    && (!other.is_typed()
                        || self.go.same_type(wide.ty, other.ty)
                        || self.go.is_bool(wide.ty.c))
                    && !(self.go.is_bool(wide.ty.c) && wide.constant.is_some())
            }
            None => wide.constant.is_none() && self.go.preserves(other.ty.c, wide.ty.c),
        };
        let ty = if takes(&first, &second) {
            first.ty
        } else if takes(&second, &first) {
            second.ty
        } else {
            Ty::plain(common)
        };
        (self.go.convert(first, ty), self.go.convert(second, ty))
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId, ty: Ty) -> Value {
        let is_sizeof = |expr| matches!(self.body.kind(expr), ExprKind::Int(_, IntStyle::SizeOf(_)));
        if let (BinaryOp::Div, true, Some(total), Some(size @ 1..)) =
            (op, is_sizeof(left) && is_sizeof(right), self.literal(left), self.literal(right))
        {
            return self.go.literal(Constant::Int(total / size), ty.c);
        }
        if let Some(pointer) = crate::pointers::alignment_test(self.types, self.body, expr) {
            let pointer = self.natural(pointer);
            let pointer = self.go.for_alignment_test(pointer);
            let (address, mask) = (self.go.convert(pointer, ty), self.value_as(right, ty));
            return self.go.arithmetic(op, address, mask);
        }
        if op.is_shift() {
            let (value, count) =
                self.operands(
                    left,
                    right,
                    |this, e| {
                        if e == left { this.value_as(e, ty) } else { this.natural(e) }
                    },
                );
            let width = self.types.int_range(ty.c).map_or(0, |range| range.bits);
            let is_masked = matches!(*self.body.kind(self.peel(right)), ExprKind::Binary(BinaryOp::And, _, mask)
                if self.constant(mask).is_some_and(|mask| (0..width.into()).contains(&mask)));
            if (is_masked
                || self.is_below(right, width)
                || self.go.integers.is_plain_shift(self.symbol, expr))
                && self.is_modular(ty.c)
                && self.is_modular(count.ty.c)
                && count.constant.is_none()
            {
                return Value::new(
                    self.go.typed(value).expr.binary(crate::gotypes::go_operator(op), count.expr),
                    ty,
                );
            }
            return self.go.arithmetic(op, value, count);
        }
        let is_retyped = ty.c != self.c_type(expr);
        if let (BinaryOp::And, Some(cleared)) = (op, self.complemented(right)) {
            let (value, mask) = self.operands_of(op, left, cleared, |this, operand| this.natural(operand));
            let (value, mask) = match is_retyped {
                true => (self.go.convert(value, ty), self.go.convert(mask, ty)),
                false => self.in_bitwise_type(value, mask, ty),
            };
            return self.go.and_not(value, mask);
        }
        let is_bitwise = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) && !is_retyped;
        let lower = |this: &mut Self, operand| {
            if is_bitwise { this.natural(operand) } else { this.value_as(operand, ty) }
        };
        let (first, second) = self.operands_of(op, left, right, lower);
        let (first, second) =
            if is_bitwise { self.in_bitwise_type(first, second, ty) } else { (first, second) };
        self.go.arithmetic(op, first, second)
    }

    /// Whether the integer is proved to be natural, and less than `limit`.
    pub(super) fn is_below(&self, expr: ExprId, limit: u32) -> bool {
        let proofs = &self.pointers.proofs;
        proofs.min(self.symbol, expr) >= Some(0)
            && proofs.max(self.symbol, expr).is_some_and(|max| max < limit as i32)
    }

    pub(super) fn literal(&self, expr: ExprId) -> Option<i128> {
        matches!(self.body.kind(expr), ExprKind::Int(..)).then(|| self.constant(expr))?
    }

    /// A bit operation gives a value that its operands' type holds.
    fn in_bitwise_type(&self, first: Value, second: Value, ty: Ty) -> (Value, Value) {
        let is_plain = |value: &Value| self.is_modular(value.ty.c);
        if is_plain(&first) && is_plain(&second) {
            return self.in_common_type(first, second, ty.c);
        }
        (self.go.convert(first, ty), self.go.convert(second, ty))
    }

    /// The `x` of `~x`, if converting it gives the complement of the converted `~x`.
    pub(super) fn complemented(&self, expr: ExprId) -> Option<ExprId> {
        match *self.body.kind(expr) {
            _ if !self.is_modular(self.c_type(expr)) => None,
            ExprKind::Unary(UnaryOp::Complement, operand) => Some(operand),
            ExprKind::Convert(operand) if self.types.int_range(self.c_type(operand))?.signed => {
                let is_widened =
                    self.types.size_of(self.c_type(expr)) >= self.types.size_of(self.c_type(operand));
                let keeps_bits = is_widened || self.constant(expr) == self.constant(operand);
                self.complemented(operand).filter(|&inner| keeps_bits && self.constant(inner) >= Some(0))
            }
            _ => None,
        }
    }
}
