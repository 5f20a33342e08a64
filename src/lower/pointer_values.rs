//! Expressions that make pointers. Each is built directly in the representation that is wanted.

use super::Lowering;
use crate::analysis::Proved;
use crate::ctypes::{RecordId, TypeId};
use crate::go::{self, Expr};
use crate::gotypes::{Purpose, Value};
use crate::ir::{BinaryOp, ExprId, ExprKind};
use crate::pointers::{Ascent, Pinning, Slot, Ty};
use crate::{libc, name};

impl Lowering<'_> {
    /// The pointer `expr` as a `to`, which the analysis must have seen it flow to.
    pub fn pointer(&mut self, expr: ExprId, to: Ty) -> Value {
        let own = self.ty(expr);
        if own.slot.is_node() && self.pointers.properties(to).has_bounds && !self.pointers.is_managed(own) {
            let raw = self.pointer(expr, own);
            return self.go.convert(raw, to);
        }
        if let Some(word) = self.exact_address(expr) {
            return self.go.pointer_from_word((word, true), to);
        }
        match *self.body.kind(expr) {
            ExprKind::Null => self.go.zero(to),
            ExprKind::Convert(_) if let Some(ascent) = self.pointers.ascent(self.symbol, expr) => {
                self.owner(expr, ascent, to)
            }
            ExprKind::Convert(_) if let Some(owner) = self.pointers.tail_owner(self.symbol, expr) => {
                let tail = self.tail(owner, own);
                self.go.convert(tail, to)
            }
            ExprKind::Convert(operand) if self.types.is_pointer(self.c_type(operand)) => {
                self.pointer(operand, to)
            }
            ExprKind::Convert(operand) => {
                let integer = self.natural(operand);
                let word = self.go.convert(
                    integer,
                    if to.slot.is_node() && !self.pointers.properties(to).is_integer { own } else { to },
                );
                self.go.convert(word, to)
            }
            ExprKind::LabelAddress(index) => {
                self.go.pointer_from_word((Expr::literal(index + 1).convert(go::Type::uintptr()), true), to)
            }
            ExprKind::AddressOf(place) => self.address(expr, place, to),
            ExprKind::Decay(array) => self.array_pointer(array, None, to),
            ExprKind::Offset(op, base, amount) => match *self.body.kind(base) {
                ExprKind::Decay(array)
                    if op == BinaryOp::Add && self.is_go_array(array) && !self.needs_exact_address(base) =>
                {
                    self.array_pointer(array, Some((amount, self.proved(expr))), to)
                }
                _ => self.offset(expr, base, op, amount, to),
            },
            ExprKind::Call(callee, ref args) => self.call_value(expr, callee, args, to),
            _ => {
                let value = self.natural(expr);
                self.go.convert(value, to)
            }
        }
    }

    /// The pointer of a subscript or sum, and the amount in Go's elements.
    pub(super) fn pointer_and_index(&mut self, base: ExprId, index: ExprId) -> (Value, Value) {
        let c = self.c_type(base);
        let (pointer, amount) = self.operands(base, index, |this, operand| match operand {
            _ if operand == index => this.index(index),
            _ if this.types.is_pointer(c) => this.pointer(base, this.ty(base)),
            _ => this.open_array(base),
        });
        (pointer, self.scaled(amount, self.types.pointee(c).or(self.types.element(c)).unwrap_or(c)))
    }

    /// `amount` steps of `stride`, which may be an array of variable size.
    pub(super) fn scaled(&mut self, amount: Value, stride: TypeId) -> Value {
        let units = self.unit_count(stride);
        self.product(amount, units)
    }

    /// `whole` is `base op amount`, or the element at that address.
    pub(super) fn offset(
        &mut self,
        whole: ExprId,
        base: ExprId,
        op: BinaryOp,
        amount: ExprId,
        to: Ty,
    ) -> Value {
        let (pointer, amount) = self.pointer_and_index(base, amount);
        self.go.offset(pointer, op, (amount, self.proved(whole)), to)
    }

    /// The pointer to the first element of an array of unknown or variable size.
    fn open_array(&mut self, array: ExprId) -> Value {
        let ty = Ty::pointer(self.ty(array).slot);
        match *self.body.kind(array) {
            _ if let Some(owner) = self.pointers.tail_owner(self.symbol, array) => self.tail(owner, ty),
            ExprKind::Local(local) => Value::new(Expr::Local(self.variable(local)), ty),
            ExprKind::Deref(pointer) => self.pointer(pointer, ty),
            ExprKind::Index(base, index) => self.offset(array, base, BinaryOp::Add, index, ty),
            ExprKind::Member(record, index) => {
                let record = self.formed_place(record, ty);
                let first = self.member(record, index as usize);
                let element = first.ty;
                self.go.pointer_from_address(first.exposed().address(), element, ty)
            }
            _ => {
                let first = self.place_for(array, Purpose::Address).expr.index(Expr::literal(0)).address();
                self.go.pointer_from_address(first, self.pointers.pointee(ty), ty)
            }
        }
    }

    fn array_pointer(&mut self, array: ExprId, index: Option<(ExprId, Proved)>, to: Ty) -> Value {
        let c = self.c_type(array);
        if self.program.is_open_array(c) || self.pointers.tail_owner(self.symbol, array).is_some() {
            let pointer = self.open_array(array);
            return self.go.convert(pointer, to);
        }
        let element_type = self.types.element(c).unwrap_or(c);
        if let ExprKind::String(units) = self.body.kind(array) {
            let element = Ty::plain(element_type);
            let is_byte_slice = self.pointers.properties(to).is_go_slice()
                && self.go.same_type(self.pointers.pointee(to), Ty::plain(TypeId::CHAR));
            // The linker lays out this form by itself, where a helper's call in each row of a table compiles slowly.
            if self.body.value.is_some()
                && index.is_none()
                && is_byte_slice
                && self.types.size_of(element_type) == Some(1)
            {
                return Value::new(
                    Expr::literal(crate::go::quote(&[units, &[0][..]].concat())).convert(self.go.go_type(to)),
                    to,
                );
            }
            let is_text = self.pointers.properties(to).is_go_string();
            let Some((index, proved)) = index.filter(|_| !is_text) else {
                return self.with_named_parts(units, self.go.pointer_from_literal(units, element, to));
            };
            let index = self.index(index);
            if !proved.contains(Proved::EXISTS) && !self.pointers.is_managed(to) {
                let start = libc!("First").call([self.go.literal_slice(units, element)]);
                return self.go.pointer_from_address(libc!("Add").call([start, index.expr]), element, to);
            }
            let units = self.go.literal_slice(units, element);
            return self.go.pointer_from_element(units, Some((index, proved)), element, to);
        }
        if let (Some(elements), None) = (self.literal_value(array), index)
            && self.pointers.properties(to).is_go_slice()
            && self.go.same_type(self.pointers.pointee(to), self.ty(array).with(element_type))
            && let Expr::Composite(go::Type::Array(go::Length { value: length, .. }, element), mut entries) =
                self.value(elements).expr
        {
            if entries.len() as u64 != length {
                let zero = self.go.zero(self.ty(array).with(element_type)).expr;
                let is_last = |entry: &go::Element| entry.key == go::Key::Index(length - 1);
                if !entries.last().is_some_and(is_last) {
                    entries.push(go::Element { key: go::Key::Index(length - 1), value: zero });
                }
            }
            return Value::new(Expr::Composite(go::Type::Slice(element), entries), to);
        }
        if let Some(margins) = self.pointers.run_on(self.symbol, array) {
            return self.pointer_running_on(array, margins, index.map(|(index, _)| index), to);
        }
        let is_raw = self.pointers.is_raw_part(self.symbol, array);
        let place = self.formed_place(array, if is_raw { Ty::foreign(TypeId::VOID_POINTER) } else { to });
        let place = self.addressable(place);
        let place = self.before_index(place, array, index.map(|(index, _)| index));
        let element = place.ty.with(element_type);
        let size = self.types.size_of(element_type).unwrap_or(1) as u32;
        let wraps =
            index.is_some_and(|(index, _)| self.pointers.proofs.may_wrap_back(self.symbol, index, size));
        let index = index.map(|(index, proved)| (self.index(index), proved));
        let length = self.length(c);
        if self.may_be_null_start(array, to) {
            if is_raw || !self.pointers.is_managed(to) {
                let first =
                    crate::libc!("OrNil").call([self.go.first_element(place.exposed(), length, element)]);
                let address = index
                    .into_iter()
                    .filter(|(index, _)| index.int() != Some(0))
                    .fold(first, |first, (index, _)| crate::libc!("Add").call([first, index.expr]));
                return self.go.pointer_from_address(address, element, to);
            }
            let elements =
                crate::libc!("SliceOrNil").call([place.exposed().without_deref().slice(None, None)]);
            return self.go.pointer_from_element(
                elements,
                index.map(|(index, _)| (index, Proved::empty())),
                element,
                to,
            );
        }
        if (is_raw || wraps || place.oversized || length <= 1) && !self.pointers.properties(to).has_bounds {
            return self.go.pointer_past(place.exposed(), length, index.map(|(index, _)| index), element, to);
        }
        self.go.pointer_from_array(place.exposed(), length, index, element, to)
    }

    /// The initialiser of a compound literal that Go's own literal can stand for.
    fn literal_value(&self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::CompoundLiteral(local, value) = *self.body.kind(expr) else {
            return None;
        };
        let ExprKind::Aggregate(entries) = self.body.kind(value) else {
            return None;
        };
        let only_fields = self.types.record_id(self.c_type(value)).is_none_or(|record| {
            entries.iter().all(|&(index, _)| {
                self.go.layouts[record].members[index as usize].access == crate::gotypes::Access::Field
            })
        });
        let is_dense = entries.iter().zip(0..).all(|(&(index, _), position)| index == position);
        let is_plain = only_fields && (is_dense || !self.types.is_array(self.c_type(value)));
        // A jump back reaches the same object again, where Go's literal would make another.
        let runs_once = self.body.labels.is_empty() && self.frame.jump.is_none();
        (is_plain && runs_once && self.home(local) == crate::pointers::Home::Addressed).then_some(value)
    }

    fn address(&mut self, expr: ExprId, operand: ExprId, to: Ty) -> Value {
        match *self.body.kind(operand) {
            _ if self.program.is_open_array(self.c_type(operand)) => self.array_pointer(operand, None, to),
            ExprKind::Deref(pointer) => self.pointer(pointer, to),
            ExprKind::Symbol(id) if self.program.is_function(id) => {
                let (ty, type_arguments) = self.pointers.function_at(self.symbol, operand, id);
                self.go.note_type_arguments(&type_arguments);
                self.go.function_pointer(
                    self.instance(Expr::Name(self.go.names.symbols[id]), &type_arguments),
                    ty,
                    to,
                )
            }
            ExprKind::Index(base, index) if self.is_go_array(base) => {
                self.array_pointer(base, Some((index, self.proved(operand))), to)
            }
            ExprKind::Index(base, index) => self.offset(operand, base, BinaryOp::Add, index, to),
            ExprKind::String(ref units) => {
                let element = self.types.element(self.c_type(operand)).unwrap_or(TypeId::CHAR);
                let first = self.go.pointer_from_literal(
                    units,
                    Ty::plain(element),
                    Ty::foreign(TypeId::VOID_POINTER),
                );
                self.go.pointer_from_address(
                    first.expr.convert(self.go.go_type(self.ty(operand)).pointer()),
                    self.ty(operand),
                    to,
                )
            }
            _ => {
                if let Some(offset) = self.body.offset_from_null(self.types, operand) {
                    let record = self.c_type(self.body.root(self.types, operand));
                    return self.go.convert(self.go.offset_in(record, offset), to);
                }
                if let Some(value) = self.literal_value(operand) {
                    let literal = self.value_as(value, self.ty(operand));
                    return self.go.pointer_from_address(literal.expr.address(), literal.ty, to);
                }
                if let Some(whole) = self.union_behind_word(operand)
                    && self.pointers.properties(to).is_integer
                {
                    let whole = self.pointer(whole, self.ty(whole));
                    return self.go.pointer_from_word(self.go.word(whole), to);
                }
                if self.is_record_in_union(operand) {
                    let place = self.place_for(operand, Purpose::Address);
                    return self.go.pointer_from_address(place.expr.address(), place.ty, to);
                }
                if let Some(whole) = self.nullable_whole(expr, operand) {
                    let whole = self.pointer(whole, self.ty(whole));
                    let target = self.pointers.pointee(whole.ty);
                    let member = self.go.go_type(self.ty(operand));
                    let is_word = self.pointers.properties(whole.ty).is_integer;
                    if is_word && !self.pointers.properties(to).has_bounds {
                        return self.go.convert(whole, to);
                    }
                    let address = match self.go.address(whole) {
                        address if self.types.is_void(target.c) => address.convert(member.pointer()),
                        address => crate::libc!("Cast").instance(member).call([address]),
                    };
                    return self.go.pointer_from_address(address, self.ty(operand), to);
                }
                let place = self.formed_place(operand, self.ty(expr));
                let place = self.addressable(place);
                let target = place.ty;
                let address = place.exposed().address();
                let may_be_null = self.may_be_null_start(operand, self.ty(expr));
                self.go.pointer_from_address(
                    if may_be_null { crate::libc!("OrNil").call([address]) } else { address },
                    target,
                    to,
                )
            }
        }
    }

    /// The `p` of `p->member`, if it is a word that points to a union.
    fn union_behind_word(&self, mut place: ExprId) -> Option<ExprId> {
        while let ExprKind::Member(outer, _) = *self.body.kind(place)
            && self.types.records[self.types.record_id(self.c_type(outer))?].is_union
        {
            place = outer;
        }
        match *self.body.kind(place) {
            ExprKind::Deref(pointer) if self.pointers.properties(self.ty(pointer)).is_integer => {
                Some(pointer)
            }
            _ => None,
        }
    }

    /// Whether `place` is `p->member` for a struct in a union, whose method only converts `p`.
    fn is_record_in_union(&self, place: ExprId) -> bool {
        let is_record = |place| self.types.record_id(self.c_type(place)).map(|id| &self.types.records[id]);
        matches!(*self.body.kind(place), ExprKind::Member(outer, _)
            if is_record(place).is_some()
                && is_record(outer).is_some_and(|record| record.is_union)
                && matches!(*self.body.kind(outer), ExprKind::Deref(pointer) if !self.pointers.is_managed(self.ty(pointer))))
    }

    /// The pointer in `&p->first`, where `p` may be null and that would show in the result.
    fn nullable_whole(&self, address: ExprId, place: ExprId) -> Option<ExprId> {
        let whole = self.body.whole_at_same_address(self.types, place)?;
        let mut outers =
            std::iter::successors(Some(place), |&part| self.body.located_operand(self.types, part));
        if outers
            .any(|part| self.types.record_id(self.c_type(part)).is_some_and(|id| self.pointers.is_split(id)))
        {
            return None;
        }
        let ExprKind::Deref(pointer) = *self.body.kind(whole) else {
            return None;
        };
        let ty = self.ty(pointer);
        let may_be_null = self.pointers.may_be_null(ty) && !self.proved(whole).contains(Proved::NON_NULL);
        (may_be_null && self.pointers.is_null_seen(self.ty(address)) && ty.slot != Slot::NONE)
            .then_some(pointer)
    }

    /// The struct that a pointer to one of its members points into.
    fn owner(
        &mut self,
        cast: ExprId,
        Ascent { pointer, member: (record, index), .. }: Ascent,
        to: Ty,
    ) -> Value {
        let (whole, member) = (self.pointers.pointee(self.ty(cast)), self.pointer(pointer, self.ty(pointer)));
        let field = self.go.zero(whole).expr.select(self.go.layouts[record].members[index].name);
        let offset = Expr::Imported(go::Package::unsafe_(), name!("Offsetof")).call([field]);
        let owner = libc!("Owner").instance(self.go.go_type(whole)).call([self.go.address(member), offset]);
        self.go.pointer_from_address(owner, whole, to)
    }

    /// The elements that follow the struct at `pointer` in its block.
    fn tail(&mut self, (pointer, record): (ExprId, RecordId), own: Ty) -> Value {
        let (pointer, name) = (self.pointer(pointer, self.ty(pointer)), self.go.layouts[record].tail);
        let name = name.expect("the struct has a tail");
        let elements = Expr::Select(Box::new(self.go.address(pointer)), name).call([]);
        self.go.pointer_from_slice(elements, self.pointers.pointee(own), own)
    }

    pub(super) fn difference(&mut self, expr: ExprId, left: ExprId, right: ExprId) -> Value {
        let common = Ty::pointer(self.ty(expr).slot);
        let (first, second) = self.operands(left, right, |this, operand| this.pointer(operand, common));
        let distance = match self.bases.shared.operands.contains(&expr) {
            true => self.go.index_difference(first, second),
            false => self.go.difference(first, second),
        };
        let stride = self.unit_count(self.types.pointee(self.c_type(left)).unwrap_or(TypeId::CHAR));
        match stride.int() {
            Some(1) => distance,
            _ => {
                let [distance, stride] =
                    [distance, stride].map(|value| self.go.convert_to(value, TypeId::LONG));
                self.go.arithmetic(BinaryOp::Div, distance, stride)
            }
        }
    }

    /// Whether a conversion to `to` makes a number of the address of one of Go's objects.
    pub(super) fn is_observation(&self, operand: ExprId, to: Ty) -> bool {
        let from = self.ty(operand);
        self.types.is_pointer(from.c)
            && self.pointers.is_managed(from)
            && self.go.is_arithmetic(to.c)
            && !self.go.is_bool(to.c)
    }

    pub(super) fn observed(&mut self, conversion: ExprId, pointer: ExprId) -> Value {
        let pointer = self.pointer(pointer, self.ty(pointer));
        let pinned = match self.pointers.pinning(self.symbol, conversion) {
            Pinning::OffStack => libc!("Pin"),
            Pinning::UntilFreed => libc!("Remember"),
        };
        let pointer = Value::new(pinned.call([self.go.typed(pointer.clone()).expr]), pointer.ty);
        self.go.convert(self.go.for_alignment_test(pointer), self.ty(conversion))
    }

    /// A pointer argument for Go code that takes any shape. Literals stay Go strings.
    pub fn borrowed(&mut self, arg: ExprId) -> Value {
        let arg = crate::ir::uncast(self.types, self.body, arg);
        let value = self.pointer(arg, self.ty(arg));
        // Go's escape analysis sees what the library keeps, so a local's address need not be hidden from it.
        match value.expr {
            Expr::Call(ref function, ref args) if matches!(**function, Expr::Imported(_, name) if name == name!("NoEscape")) => {
                Value::new(args[0].clone(), value.ty)
            }
            _ => value,
        }
    }
}
