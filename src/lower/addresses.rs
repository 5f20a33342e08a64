//! The addresses of parts of objects. C may form one without the object, where Go's `&` would panic,
//! and may use one to go on to the parts around it.

use super::Lowering;
use super::places::Place;
use crate::analysis::Proved;
use crate::ctypes::TypeId;
use crate::go::{self, Expr, Package, Type};
use crate::gotypes::{Access, Purpose, Value, libc_type};
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ExprId, ExprKind};
use crate::pointers::{Margins, Ty, outermost_array};
use crate::{libc, name};

impl Lowering<'_> {
    /// The lvalue `expr`, for an address that becomes a `to` and may never be followed.
    pub(super) fn formed_place(&mut self, expr: ExprId, to: Ty) -> Place {
        let (c, proved) = (self.c_type(expr), self.proved(expr));
        let place = match *self.body.kind(expr) {
            ExprKind::Member(record, index) => {
                let record = self.formed_place(record, to);
                self.member(record, index as usize)
            }
            ExprKind::Index(base, index) if self.is_go_array(base) => {
                let array = self.formed_place(base, to);
                let (array, index) = (self.before_index(array, base, Some(index)), self.index(index));
                let is_exact = !self.pointers.is_managed(to)
                    || array.oversized
                    || self.pointers.proofs.subscript_may_wrap_back(self.symbol, expr);
                if is_exact || proved.contains(Proved::EXISTS) {
                    self.element(array, index, !proved.contains(Proved::EXISTS) || self.is_unchecked(expr))
                } else {
                    let array = self.addressable(array);
                    let elements = array.expr.clone().without_deref().slice(None, None);
                    array.part(libc!("ElemOrGuard").call([elements, index.expr]).dereference())
                }
            }
            ExprKind::Deref(base) | ExprKind::Index(base, _) if self.may_be_missing(expr, base) => {
                let (pointer, index) = match *self.body.kind(expr) {
                    ExprKind::Index(_, index) => self.pointer_and_index(base, index),
                    _ => (self.pointer(base, self.ty(base)), self.go.zero(Ty::plain(TypeId::INT))),
                };
                let is_whole = matches!(self.body.kind(expr), ExprKind::Deref(_));
                let (target, oversized) =
                    (self.pointers.pointee(pointer.ty), self.may_be_oversized(pointer.ty));
                let mut place =
                    Place::variable(self.go.address_or_guard(pointer, index).dereference(), target);
                (place.oversized, place.shared) = (oversized && is_whole, true);
                place
            }
            _ => return self.place_for(expr, Purpose::Address),
        };
        place.with_type(c)
    }

    /// Whether Go could panic on finding `place`, which `pointer` leads to.
    fn may_be_missing(&self, place: ExprId, pointer: ExprId) -> bool {
        let (proved, ty) = (self.proved(place), Ty::pointer(self.ty(pointer).slot));
        let properties = self.pointers.properties(ty);
        if proved.contains(Proved::EXISTS) {
            false
        } else if properties.is_go_slice() && proved.contains(Proved::EXISTS_UNLESS_NULL) {
            self.pointers.may_be_null(ty)
        } else {
            properties.has_bounds
                || properties.is_integer
                || self.pointers.may_be_null(ty) && !proved.contains(Proved::NON_NULL)
        }
    }

    /// Whether the address of `place` may be null, and the program can observe that through a `to`.
    pub(super) fn may_be_null_start(&self, place: ExprId, to: Ty) -> bool {
        let Some((target, _)) = self.pointers.proofs.start_of_target(self.symbol, place) else {
            return self.pointers.is_compared(to) && self.may_start_before_null(place);
        };
        let (ExprKind::Deref(pointer) | ExprKind::Index(pointer, _)) = *self.body.kind(target) else {
            return false;
        };
        self.pointers.is_null_seen(to)
            && self.pointers.may_be_null(self.ty(pointer))
            && !self.proved(target).contains(Proved::NON_NULL)
    }

    /// Whether `place` is a member of a word's target, which may lie just before null as `container_of(NULL)` does.
    fn may_start_before_null(&self, mut place: ExprId) -> bool {
        while let ExprKind::Member(outer, _) = *self.body.kind(place) {
            place = outer;
        }
        matches!(*self.body.kind(place), ExprKind::Deref(pointer)
            if self.pointers.properties(self.ty(pointer)).is_integer && self.may_be_missing(place, pointer))
    }

    /// Whether `expr` is a part's address that may start from null, and whose number the program can see.
    pub(super) fn needs_exact_address(&self, expr: ExprId) -> bool {
        let (ExprKind::AddressOf(place) | ExprKind::Decay(place)) = *self.body.kind(expr) else {
            return false;
        };
        let ty = self.ty(expr);
        if !self.pointers.is_exact(ty) {
            return false;
        }
        let mut whole = place;
        loop {
            whole = match *self.body.kind(whole) {
                ExprKind::Member(outer, _) => outer,
                ExprKind::Index(array, _) if !self.types.is_pointer(self.c_type(array)) => {
                    if self.types.size_of(self.c_type(whole)).is_none() {
                        return false;
                    }
                    array
                }
                ExprKind::Deref(pointer) | ExprKind::Index(pointer, _) => {
                    return whole != place
                        && !self.pointers.is_managed(self.ty(pointer))
                        && self.may_be_missing(whole, pointer);
                }
                _ => return false,
            }
        }
    }

    /// Such an address, as a `uintptr`.
    pub(super) fn exact_address(&mut self, expr: ExprId) -> Option<Expr> {
        match *self.body.kind(expr) {
            ExprKind::AddressOf(place) | ExprKind::Decay(place) if self.needs_exact_address(expr) => {
                Some(self.address_number(place))
            }
            _ => None,
        }
    }

    fn address_number(&mut self, place: ExprId) -> Expr {
        match *self.body.kind(place) {
            ExprKind::Member(outer, index) => {
                let start = self.address_number(outer);
                let Some(record) = self.types.record_id(self.c_type(outer)) else { return start };
                let member = &self.go.layouts[record].members[index as usize];
                let offset = match self.types.records[record].fields[index as usize].offset {
                    0 => return start,
                    _ if member.access == Access::Field => {
                        let field = self.go.zero(self.ty(outer)).expr.select(member.name);
                        Expr::Imported(Package::unsafe_(), name!("Offsetof")).call([field])
                    }
                    offset => Expr::literal(offset),
                };
                start.binary(go::BinaryOp::Add, offset)
            }
            ExprKind::Index(array, index) if !self.types.is_pointer(self.c_type(array)) => {
                let word = libc_type(name!("Word"), vec![self.go.go_type(self.ty(place))]);
                let (start, index) = (self.address_number(array).convert(word), self.index(index));
                start.method(name!("Add"), [self.go.go_int(index)]).convert(Type::uintptr())
            }
            ExprKind::Index(pointer, index) => {
                let element = self.offset(place, pointer, BinaryOp::Add, index, self.ty(pointer));
                self.go.uintptr(element)
            }
            ExprKind::Deref(pointer) => {
                let pointer = self.pointer(pointer, self.ty(pointer));
                self.go.word(pointer).0.convert(Type::uintptr())
            }
            _ => unreachable!("the address starts from a pointer"),
        }
    }

    /// `&array[index]`, with bounds that include the rows or members around the array that it may reach.
    pub(super) fn pointer_running_on(
        &mut self,
        array: ExprId,
        margins: Margins,
        index: Option<ExprId>,
        to: Ty,
    ) -> Value {
        let element = self.ty(array).with(self.types.element(self.c_type(array)).unwrap_or(TypeId::CHAR));
        let (whole, size) = (
            outermost_array(self.program, self.body, array),
            self.types.size_of(element.c).unwrap_or(1).max(1),
        );
        let (mut all, mut start, proved) = self.elements_around(array, (whole, size), to);
        if whole != array || matches!(self.body.kind(array), ExprKind::Index(..) | ExprKind::Deref(_)) {
            all = libc!("Reslice").instance(self.go.go_type(element)).call([all]);
        }
        let [before, after] = [margins.before, margins.after].map(|bytes| bytes / size);
        if before + after > 0 {
            all = libc!("Widen").call([all, Expr::literal(before), Expr::literal(after)]);
            start = self.plus(start, Some(self.long(before)));
        }
        let proved = if index.is_some() { Proved::empty() } else { proved };
        if index.is_some_and(|index| self.address_effects(array).is_overtaken_by(self.effects(index))) {
            all = self.declare_go(name!("rows"), self.go.go_type(element).slice(), all);
            start = start.map(|start| self.spill(start, name!("start")));
        }
        let index = index.map(|index| self.index(index));
        self.go.pointer_from_element(all, self.plus(start, index).map(|start| (start, proved)), element, to)
    }

    /// A slice of `whole`, or of the rows that it is one of, and how many elements of `size` come before `place`.
    fn elements_around(
        &mut self,
        place: ExprId,
        (whole, size): (ExprId, u64),
        to: Ty,
    ) -> (Expr, Option<Value>, Proved) {
        let (proved, stride) =
            (self.proved(place), self.types.size_of(self.c_type(place)).unwrap_or(0) / size);
        let (rows, index) = match *self.body.kind(place) {
            ExprKind::Member(outer, index) if place != whole => {
                let (all, start, proved) = self.elements_around(outer, (whole, size), to);
                let record = self.types.record_id(self.c_type(outer)).expect("a member has a record");
                let offset = self.long(self.types.records[record].fields[index as usize].offset / size);
                // Even one past the last element, a later member lies further on.
                let proved = if proved.contains(Proved::EXISTS) { proved } else { Proved::empty() };
                return (all, self.plus(start, Some(offset)), proved);
            }
            ExprKind::Index(outer, index) if place != whole => {
                let (all, start, outer_proved) = self.elements_around(outer, (whole, size), to);
                let index = self.index(index);
                let proved = if outer_proved.contains(Proved::EXISTS) { proved } else { Proved::empty() };
                return (all, self.plus(start, self.times(Some(index), stride)), proved);
            }
            ExprKind::Index(pointer, index) => {
                let (rows, index) = self.pointer_and_index(pointer, index);
                (rows, Some(index))
            }
            ExprKind::Deref(pointer) => (self.pointer(pointer, self.ty(pointer)), None),
            _ => {
                let array = self.formed_place(place, to);
                let all = self.addressable(array).exposed().without_deref().slice(None, None);
                let all =
                    if self.may_be_null_start(place, to) { libc!("SliceOrNil").call([all]) } else { all };
                return (all, None, Proved::EXISTS | Proved::WITHIN);
            }
        };
        let is_used_twice = self.pointers.properties(rows.ty).has_base;
        let rows = if is_used_twice && rows.expr.has_call() { self.spill(rows, name!("rows")) } else { rows };
        let (all, position) = self.go.slice_and_position(rows);
        let long = |position: Expr| {
            Value::plain(position.convert(self.go.go_type(Ty::plain(TypeId::LONG))), TypeId::LONG)
        };
        (all, self.times(self.plus(position.map(long), index), stride), proved)
    }

    fn long(&self, value: u64) -> Value {
        self.go.literal(Constant::Int(value.into()), TypeId::LONG)
    }

    fn times(&self, start: Option<Value>, length: u64) -> Option<Value> {
        start.filter(|start| !start.expr.is_literal("0")).map(|start| self.product(start, self.long(length)))
    }

    /// `None` is zero.
    fn plus(&self, first: Option<Value>, second: Option<Value>) -> Option<Value> {
        match [first, second].map(|term| term.filter(|term| !term.expr.is_literal("0"))) {
            [Some(first), Some(second)] => {
                let [first, second] = [first, second].map(|term| self.go.convert_to(term, TypeId::LONG));
                Some(self.go.arithmetic(BinaryOp::Add, first, second))
            }
            [first, second] => first.or(second),
        }
    }
}
