//! Reaching objects and functions: addresses, members, subscripts and calls (C11 6.5.2, 6.5.3.2).

use crate::ctypes::{Field, Qualifiers, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, IntStyle, SymbolId};
use crate::parse::{Parsed, Parser};
use crate::preprocess::Token;
use crate::source::{Diagnostic, Loc};

impl Parser<'_> {
    /// Puts a value into an object, unless it is one.
    fn addressable(&mut self, expr: ExprId) -> ExprId {
        if self.frame.body.is_lvalue(expr) {
            expr
        } else {
            self.object_holding(expr, self.type_of(expr), self.loc_of(expr))
        }
    }

    pub(in crate::parse) fn address(&mut self, place: ExprId) -> ExprId {
        if let ExprKind::Deref(pointer) = *self.kind_of(place) {
            return pointer;
        }
        let place = self.addressable(place);
        let ty = self.types.pointer_to(self.type_of(place));
        self.node(ExprKind::AddressOf(place), ty, self.loc_of(place))
    }

    pub(super) fn checked_address(&mut self, mut place: ExprId, loc: Loc) -> Parsed<ExprId> {
        if let ExprKind::Named(id, _) = *self.kind_of(place)
            && self.unit.constants[id].kind == crate::ir::ConstantKind::Constexpr
        {
            let body = self.static_value(place)?;
            let ty = self.types.qualified(self.type_of(place), Qualifiers::CONST);
            place = self.static_literal(body, ty, loc);
        }
        if !self.frame.body.is_lvalue(place) {
            return self.error(loc, "`&` needs an object or a function");
        }
        if self.bit_width(place).is_some() {
            return self.error(loc, "a bit-field has no address");
        }
        Ok(self.address(place))
    }

    pub(in crate::parse) fn dereference(&mut self, pointer: ExprId, loc: Loc) -> Parsed<ExprId> {
        let pointer = self.value_of(pointer);
        match self.types.pointee(self.type_of(pointer)) {
            Some(target) => Ok(self.node(ExprKind::Deref(pointer), target, loc)),
            None => {
                self.error(loc, format!("`{}` is not a pointer", self.types.describe(self.type_of(pointer))))
            }
        }
    }

    pub(super) fn index(&mut self, mut base: ExprId, mut index: ExprId, loc: Loc) -> Parsed<ExprId> {
        if self.types.is_integer(self.type_of(base)) {
            (base, index) = (index, base);
        }
        let base_ty = self.type_of(base);
        if !self.types.is_integer(self.type_of(index)) {
            return self.invalid_operands(&[base, index], loc);
        }
        let ty = match *self.types.kind(base_ty) {
            TypeKind::Pointer(target) => {
                self.require_steppable(base_ty, loc)?;
                target
            }
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
                base = self.addressable(base);
                self.types.qualified(element, self.types[base_ty].qualifiers)
            }
            _ => return self.invalid_operands(&[base, index], loc),
        };
        Ok(self.node(ExprKind::Index(base, index), ty, loc))
    }

    /// The field of this name, or the anonymous one that leads to it.
    pub(in crate::parse) fn field_towards(&mut self, ty: TypeId, name: Token) -> Parsed<(u32, &Field)> {
        let record = self.types.record_id(ty);
        if let Some(id) = record
            && let Some(&index) = self.tagged.members.get(&(id, name.text))
        {
            return Ok((index, &self.types.records[id].fields[index as usize]));
        }
        let complaint = match record {
            Some(id) if self.types.records[id].complete => "has",
            Some(_) => "is incomplete, so it has",
            None => "is not a struct or union, so it has",
        };
        self.error(name.loc, format!("`{}` {complaint} no member `{}`", self.types.describe(ty), name.text))
    }

    pub(super) fn named_member(&mut self, mut record: ExprId, name: Token) -> Parsed<ExprId> {
        loop {
            let (index, field) = self.field_towards(self.type_of(record), name)?;
            let (found, ty) = (field.name.is_some(), field.ty);
            record = self.member_at(record, index, ty, name.loc);
            if found {
                return Ok(record);
            }
        }
    }

    pub(super) fn member_at(&mut self, mut record: ExprId, index: u32, ty: TypeId, loc: Loc) -> ExprId {
        // An array in a value lives until the end of the full expression (C11 6.2.4p8).
        if self.types.is_array(ty) {
            record = self.addressable(record);
        }
        let inherited = self.types[self.type_of(record)].qualifiers - Qualifiers::ATOMIC;
        let ty = self.types.qualified(ty, inherited);
        self.node(ExprKind::Member(record, index), ty, loc)
    }

    pub(in crate::parse) fn call(
        &mut self,
        callee: ExprId,
        mut arguments: Vec<ExprId>,
        loc: Loc,
    ) -> Parsed<ExprId> {
        let callee = self.callee(callee);
        let ty = self.type_of(callee);
        let ty = self.types.pointee(ty).unwrap_or(ty);
        let Some(signature) = self.types.signature(ty) else {
            return self
                .error(loc, format!("`{}` is not a function", self.types.describe(self.type_of(callee))));
        };
        let (result, prototyped) = (signature.result, signature.prototyped);
        let (count, expected) = (arguments.len(), signature.params.len());
        if prototyped && (count < expected || (count > expected && !signature.variadic)) {
            let amount = if count < expected { "few" } else { "many" };
            let error = Diagnostic::error(
                loc,
                format!("too {amount} arguments: the function takes {expected}, not {count}"),
            );
            return Err(self.report(match *self.kind_of(callee) {
                ExprKind::Symbol(id) => error.note(self.unit.symbols[id].loc, "it is declared here"),
                _ => error,
            }));
        }
        self.require_complete_result(result, loc)?;
        for (index, argument) in arguments.iter_mut().enumerate() {
            let parameter =
                self.types.signature(ty).and_then(|signature| signature.params.get(index).copied());
            *argument = self.pass(*argument, parameter.filter(|_| prototyped))?;
        }
        Ok(self.node(ExprKind::Call(callee, arguments.into()), result, loc))
    }

    pub(in crate::parse) fn require_complete_result(&mut self, result: TypeId, loc: Loc) -> Parsed<()> {
        if self.types.is_complete(result) || self.types.is_void(result) {
            return Ok(());
        }
        self.error(loc, format!("the result has the incomplete type `{}`", self.types.describe(result)))
    }

    /// A function's symbol if `*` and `&` only hide one, or else a pointer.
    fn callee(&mut self, mut expr: ExprId) -> ExprId {
        let is_function = |parser: &Self, id| parser.types.signature(parser.type_of(id)).is_some();
        loop {
            match *self.kind_of(expr) {
                ExprKind::Deref(pointer) if is_function(self, expr) => expr = pointer,
                ExprKind::AddressOf(function) if is_function(self, function) => expr = function,
                ExprKind::Symbol(_) => return expr,
                _ => return self.value_of(expr),
            }
        }
    }

    fn pass(&mut self, argument: ExprId, parameter: Option<TypeId>) -> Parsed<ExprId> {
        let Some(parameter) = parameter else {
            let ty = self.type_of(argument);
            if !self.types.is_complete(ty) {
                return self.error(
                    self.loc_of(argument),
                    format!("cannot pass a value of type `{}`", self.types.describe(ty)),
                );
            }
            return Ok(self.promote_argument(argument));
        };
        if self.types.record_id(parameter).is_some_and(|id| self.tagged.transparent.contains(&id))
            && let Some(union) = self.union_holding(argument, parameter)
        {
            return Ok(union);
        }
        self.convert_implicitly(argument, parameter)
    }

    /// The members that a constant address leads through, the outermost first.
    fn members_in(&self, mut expr: ExprId) -> Vec<(TypeId, u32)> {
        use ExprKind::*;
        let mut members = Vec::new();
        while let Convert(inner)
        | AddressOf(inner)
        | Decay(inner)
        | Deref(inner)
        | Offset(_, inner, _)
        | Index(inner, _)
        | Member(inner, _) = *self.kind_of(expr)
        {
            if let Member(_, index) = *self.kind_of(expr) {
                members.insert(0, (self.type_of(inner), index));
            }
            expr = inner;
        }
        members
    }

    /// Marks `number`, the distance of `pointer` from `start` or null, as an `offsetof` if it is between members.
    pub(super) fn as_offset(&mut self, number: ExprId, pointer: ExprId, start: Option<ExprId>) -> ExprId {
        let (end, start) =
            (self.members_in(pointer), start.map(|start| self.members_in(start)).unwrap_or_default());
        let shared = end.iter().zip(&start).take_while(|(a, b)| a.1 == b.1).count();
        // With the same members on both sides, it leads to another element if it spans one.
        let span = self
            .evaluate(number)
            .and_then(|value| value.as_int())
            .map(i128::abs)
            .zip(self.types.pointee(self.type_of(pointer)).and_then(|ty| self.types.size_of(ty)));
        let spans = |member: &&(TypeId, u32)| {
            span.zip(self.types.size_of(member.0))
                .is_some_and(|((count, unit), size)| count * i128::from(unit) >= size.into())
        };
        match (end.get(shared).or(start.get(shared)).or(end.iter().find(spans)), self.kind_of(number)) {
            (Some(&(record, _)), &ExprKind::Int(value, _)) => self.node(
                ExprKind::Int(value, IntStyle::OffsetOf(record)),
                self.type_of(number),
                self.loc_of(number),
            ),
            _ => number,
        }
    }

    /// A pointer that is computed from constants alone, as in a hand-written `offsetof`: the object
    /// that it points into, if any, and its offset.
    pub(super) fn constant_address(&self, mut expr: ExprId) -> Option<(Option<SymbolId>, i64)> {
        let integer = |id| Some(self.evaluate(id)?.as_int()? as i64);
        let scaled = |count, ty| Some(integer(count)?.wrapping_mul(self.types.size_of(ty)? as i64));
        let (mut address, mut is_place) = (0i64, false);
        loop {
            let ty = self.type_of(expr);
            let (inner, step) = match (self.kind_of(expr), is_place) {
                (ExprKind::Null, false) => return Some((None, address)),
                (&ExprKind::Symbol(id), true) => return Some((Some(id), address)),
                (&ExprKind::Convert(inner), false) if self.types.is_pointer(self.type_of(inner)) => {
                    (inner, 0)
                }
                (&ExprKind::Convert(inner), false) => {
                    return Some((None, address.wrapping_add(integer(inner)?)));
                }
                (&ExprKind::AddressOf(inner) | &ExprKind::Decay(inner), false)
                | (&ExprKind::Deref(inner), true) => {
                    is_place = !is_place;
                    (inner, 0)
                }
                (&ExprKind::Offset(op, inner, count), false) => {
                    let step = scaled(count, self.types.pointee(ty)?)?;
                    (inner, if op == BinaryOp::Sub { step.wrapping_neg() } else { step })
                }
                (&ExprKind::Index(inner, count), true) => {
                    is_place = !self.types.is_pointer(self.type_of(inner));
                    (inner, scaled(count, ty)?)
                }
                (&ExprKind::Member(inner, index), true) => {
                    let record = self.types.record_id(self.type_of(inner))?;
                    (inner, self.types.records[record].fields[index as usize].offset as i64)
                }
                _ => return None,
            };
            (expr, address) = (inner, address.wrapping_add(step));
        }
    }
}
