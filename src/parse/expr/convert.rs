//! Conversions (C11 6.3): decay, promotion, those of assignment, and casts.

use crate::ctypes::{IntKind, TypeId, TypeKind};
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ExprId, ExprKind};
use crate::parse::{Parsed, Parser};
use crate::source::Loc;

impl Parser<'_> {
    /// Turns an array or a function into a pointer.
    pub(in crate::parse) fn value_of(&mut self, expr: ExprId) -> ExprId {
        match *self.types.kind(self.type_of(expr)) {
            TypeKind::Array(element, _) => {
                let ty = self.types.pointer_to(element);
                self.node(ExprKind::Decay(expr), ty, self.loc_of(expr))
            }
            TypeKind::Function(_) => self.address(expr),
            _ => expr,
        }
    }

    /// The width of the bit-field that the value comes from.
    pub(in crate::parse) fn bit_width(&self, mut expr: ExprId) -> Option<u8> {
        loop {
            match *self.kind_of(expr) {
                ExprKind::Member(record, index) => {
                    let record = self.types.record_id(self.type_of(record))?;
                    return Some(self.types.records[record].fields[index as usize].bits?.width);
                }
                ExprKind::Assign(inner, _)
                | ExprKind::Update { target: inner, .. }
                | ExprKind::Comma(_, inner) => expr = inner,
                _ => return None,
            }
        }
    }

    /// gcc promotes a bit-field by its width, whatever its declared type.
    pub(super) fn promoted_type(&mut self, expr: ExprId) -> TypeId {
        let ty = self.types.unqualified(self.type_of(expr));
        if let Some(bits) = self.bit_width(expr)
            && let Some(range) = self.types.int_range(ty)
            && u32::from(bits) < range.bits
            && !matches!(self.types.kind(ty), TypeKind::BitInt { .. })
        {
            return match bits {
                ..32 => TypeId::INT,
                32 => IntKind::holding(32, range.signed).type_id(),
                _ => self.types.plain(TypeKind::BitInt { bits, signed: range.signed }),
            };
        }
        self.types.promoted(ty)
    }

    pub(super) fn promote(&mut self, expr: ExprId) -> ExprId {
        let ty = self.promoted_type(expr);
        self.convert_scalar(expr, ty)
    }

    /// The type in which a value travels among variadic arguments.
    pub(in crate::parse) fn argument_type(&self, ty: TypeId) -> TypeId {
        match *self.types.kind(ty) {
            TypeKind::BitInt { bits, signed } => IntKind::holding(u32::from(bits).max(32), signed).type_id(),
            TypeKind::NullPointer => TypeId::VOID_POINTER,
            _ => self.types.promoted_argument(ty),
        }
    }

    pub(in crate::parse) fn promote_argument(&mut self, expr: ExprId) -> ExprId {
        let ty = self.promoted_type(expr);
        self.convert_scalar(expr, self.argument_type(ty))
    }

    pub(in crate::parse) fn is_null_constant(&self, expr: ExprId) -> bool {
        let ty = self.type_of(expr);
        match self.kind_of(expr) {
            ExprKind::Null => self.types.pointee(ty) == Some(TypeId::VOID),
            _ => self.types.is_integer(ty) && self.evaluate(expr) == Some(Constant::Int(0)),
        }
    }

    /// A conversion that is known to be allowed.
    pub(in crate::parse) fn convert_scalar(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let from = self.type_of(expr);
        if from == to || self.types.kind(from) == self.types.kind(to) {
            return expr;
        }
        let (to, loc) = (self.types.unqualified(to), self.loc_of(expr));
        if self.types.is_pointer(to)
            && (matches!(self.kind_of(expr), ExprKind::Null) || self.is_null_constant(expr))
        {
            return self.node(ExprKind::Null, to, loc);
        }
        if !self.types.is_void(to)
            && (self.types.record_id(from).is_some()
                || self.types.record_id(to).is_some()
                || self.constant_magnitude(expr).is_some())
        {
            return self.convert_by_parts(expr, to);
        }
        self.node(ExprKind::Convert(expr), to, loc)
    }

    /// Whether gcc converts between the types with at most a warning.
    pub(in crate::parse) fn converts(&self, from: TypeId, to: TypeId) -> bool {
        let is_number = |ty| self.types.is_real(ty) || self.complex_part_type(ty).is_some();
        let is_word = |ty| self.types.is_pointer(ty) || self.types.is_integer(ty);
        (is_word(from) && is_word(to))
            || (is_number(from) && is_number(to))
            || (self.types.kind(from) == self.types.kind(to) && self.types.is_complete(to))
    }

    /// As if by assignment (C11 6.5.16.1).
    pub(in crate::parse) fn convert_implicitly(&mut self, expr: ExprId, to: TypeId) -> Parsed<ExprId> {
        let expr = self.value_of(expr);
        let from = self.type_of(expr);
        if self.converts(from, to) {
            return Ok(self.convert_scalar(expr, to));
        }
        if self.types.is_vector(from) && self.types.is_vector(to) {
            return self.bitcast(expr, to, self.loc_of(expr));
        }
        // On the target a `va_list` is an array.
        if *self.types.kind(from) == TypeKind::VaList && self.types.is_pointer(to) {
            let pointer = self.address(expr);
            return Ok(self.convert_scalar(pointer, to));
        }
        if *self.types.kind(to) == TypeKind::VaList && self.types.is_pointer(from) {
            let pointer = self.types.pointer_to(to);
            let pointer = self.convert_scalar(expr, pointer);
            return self.dereference(pointer, self.loc_of(expr));
        }
        self.inconvertible(expr, to, self.loc_of(expr))
    }

    pub(super) fn inconvertible<T>(&mut self, expr: ExprId, to: TypeId, loc: Loc) -> Parsed<T> {
        let (from, to) = (self.types.describe(self.type_of(expr)), self.types.describe(to));
        self.error(loc, format!("cannot convert `{from}` to `{to}`"))
    }

    /// C11 6.5.4.
    pub(in crate::parse) fn cast(&mut self, expr: ExprId, to: TypeId, loc: Loc) -> Parsed<ExprId> {
        let (expr, to) = (self.value_of(expr), self.types.unqualified(to));
        let from = self.type_of(expr);
        if self.types.is_void(to) {
            return Ok(self.convert_scalar(expr, to));
        }
        if self.types.is_pointer(from)
            && self.types.is_integer(to)
            && let Some((None, address)) = self.constant_address(expr)
        {
            let address = self.integer(address.into(), TypeId::LONG, loc);
            let address = self.convert_scalar(address, to);
            let address = self.folded(address);
            return Ok(self.as_offset(address, expr, None));
        }
        if !self.converts(from, to) {
            if self.types.is_vector(from) || self.types.is_vector(to) {
                return self.bitcast(expr, to, loc);
            }
            if let Some(union) = self.union_holding(expr, to) {
                return Ok(union);
            }
        }
        let converted = self.convert_implicitly(expr, to)?;
        // A cast that changes no value still ends a bit-field's promotion, and drops qualifiers.
        let needs_node = self.types.is_scalar(to) && (from != to || self.bit_width(expr).is_some());
        if converted != expr || !needs_node {
            return Ok(converted);
        }
        let kind = if matches!(self.kind_of(expr), ExprKind::Null) {
            ExprKind::Null
        } else {
            ExprKind::Convert(expr)
        };
        Ok(self.node(kind, to, loc))
    }

    /// A union whose member of the value's type holds it.
    pub(super) fn union_holding(&mut self, value: ExprId, union: TypeId) -> Option<ExprId> {
        let id = self.types.record_id(union).filter(|_| self.is_union(union))?;
        let (fields, from) = (&self.types.records[id].fields, self.type_of(value));
        let exact = fields.iter().position(|field| self.types.compatible_unqualified(field.ty, from));
        let is_pointer = self.types.is_pointer(from) || self.is_null_constant(value);
        let lenient = || fields.iter().position(|field| is_pointer && self.types.is_pointer(field.ty));
        let index = exact.or_else(|| lenient().filter(|_| self.tagged.transparent.contains(&id)))?;
        let value = self.convert_scalar(value, fields[index].ty);
        Some(self.node(ExprKind::Aggregate(Box::new([(index as u64, value)])), union, self.loc_of(value)))
    }

    /// Checks that the value can be tested.
    pub(in crate::parse) fn truth_value(&mut self, expr: ExprId) -> Parsed<ExprId> {
        let expr = self.value_of(expr);
        let (ty, loc) = (self.type_of(expr), self.loc_of(expr));
        if let ExprKind::Convert(narrow) = *self.kind_of(expr)
            && (ty, self.type_of(narrow)) == (TypeId::LONG, TypeId::INT)
        {
            // What `__builtin_expect` leaves behind.
            Ok(narrow)
        } else if self.types.is_scalar(ty) {
            Ok(expr)
        } else if self.complex_part_type(ty).is_some() {
            Ok(self.convert_by_parts(expr, TypeId::BOOL))
        } else {
            self.error(loc, format!("a value of type `{}` cannot be a condition", self.types.describe(ty)))
        }
    }

    /// The expression's value as one literal, if it is constant.
    pub(in crate::parse) fn folded(&mut self, expr: ExprId) -> ExprId {
        match self.evaluate(expr) {
            Some(value) if !matches!(self.kind_of(expr), ExprKind::Named(..) | ExprKind::Int(..)) => {
                self.constant(value, self.type_of(expr), self.loc_of(expr))
            }
            _ => expr,
        }
    }

    /// Compares or combines two real values that need no checking.
    pub(in crate::parse) fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        loc: Loc,
    ) -> ExprId {
        let (mut left_ty, mut right_ty) = (self.promoted_type(left), self.promoted_type(right));
        if !op.is_shift() {
            left_ty = self.types.common_real(left_ty, right_ty);
            right_ty = left_ty;
        }
        let kind =
            ExprKind::Binary(op, self.convert_scalar(left, left_ty), self.convert_scalar(right, right_ty));
        let result = self.node(kind, if op.is_comparison() { TypeId::INT } else { left_ty }, loc);
        // gcc's folding does not mask an overlong count, as the machine and so the Go does.
        let width = || self.types.int_range(left_ty).map_or(0, |range| range.bits);
        match op.is_shift().then(|| self.evaluate(right)).flatten() {
            Some(Constant::Int(count)) if count >= width().into() => self.folded(result),
            _ => result,
        }
    }
}
