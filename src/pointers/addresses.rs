//! What taking the address of a member, an element or an array says about the pointer that results.

use super::collect::Collector;
use super::extents::Part;
use super::facts::{Facts, Reason};
use super::margins::{self, outermost_array};
use super::places::{Owner, Place};
use super::{Slot, Ty};
use crate::analysis::Proved;
use crate::ctypes::{ArrayLength, TypeKind};
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder};

impl Collector<'_, '_> {
    /// The program uses the pointer `expr` as a number, as a hand-written `offsetof` does.
    pub fn note_number_seen(&mut self, expr: ExprId) {
        let expr = crate::ir::uncast(self.types, self.body, expr);
        if let ExprKind::AddressOf(part) | ExprKind::Decay(part) = *self.body.kind(expr)
            && let whole = self.body.root(self.types, part)
            && whole != part
            && matches!(self.body.kind(whole), ExprKind::Deref(_) | ExprKind::Index(..))
            && !self.proved(whole).contains(Proved::EXISTS)
        {
            self.graph.mark(self.slots.exprs[expr], Facts::EXACT);
        }
    }

    /// `UNPROVED_ELEMENT` if `place` is, or is part of, an element that may lie outside its array.
    fn unproved_element(&self, mut place: ExprId) -> Facts {
        loop {
            place = match *self.body.kind(place) {
                ExprKind::Index(..) if !self.proved(place).contains(Proved::EXISTS) => {
                    return Facts::UNPROVED_ELEMENT;
                }
                ExprKind::Deref(sum)
                    if matches!(self.body.kind(sum), ExprKind::Offset(..))
                        && !self.proved(place).contains(Proved::EXISTS) =>
                {
                    return Facts::UNPROVED_ELEMENT;
                }
                ExprKind::Member(outer, _) => outer,
                ExprKind::Index(array, _) if !self.types.is_pointer(self.body.exprs[array].ty) => array,
                _ => return Facts::empty(),
            }
        }
    }

    /// Whether `place` is, or is part of, an element whose index may be negative.
    fn may_lie_before_array(&self, place: ExprId) -> bool {
        let mut parts =
            std::iter::successors(Some(place), |&part| self.body.located_operand(self.types, part));
        parts.any(|part| match *self.body.kind(part) {
            _ if self.proved(part).contains(Proved::EXISTS) => false,
            ExprKind::Index(_, index) => !self.proofs.is_natural(self.symbol, index),
            ExprKind::Deref(sum) if let ExprKind::Offset(op, _, amount) = *self.body.kind(sum) => {
                op == BinaryOp::Sub || !self.proofs.is_natural(self.symbol, amount)
            }
            _ => false,
        })
    }

    /// Whether the address of `member` may be the guard's, which is not the one that C would compare.
    fn guarded_member(&self, member: ExprId) -> Facts {
        let root = self.body.root(self.types, member);
        if !self.unproved_element(member).is_empty() {
            let mut facts = Facts::GUARDED | Facts::FROM_GUARDED;
            facts.set(Facts::GUARDED_BELOW, self.may_lie_before_array(member));
            facts
        } else if matches!(self.body.kind(root), ExprKind::Deref(_))
            && !self.proved(root).contains(Proved::EXISTS)
        {
            Facts::UNPROVED_TARGET
        } else {
            Facts::empty()
        }
    }

    pub fn address(&mut self, operand: ExprId) -> Slot {
        let c = self.body.exprs[operand].ty;
        self.graph.loc = self.body.exprs[operand].loc;
        match *self.body.kind(operand) {
            _ if self.is_open(operand) => {
                self.note_whole_tail(operand);
                self.place(operand).ty.slot
            }
            ExprKind::Deref(pointer) => self.pointer(pointer).slot,
            ExprKind::Symbol(id) if self.program.is_function(id) => {
                let function = self.use_function(id, operand, &[], None).with(c);
                let node = self.graph.pointer_to(function);
                self.graph
                    .generics
                    .addresses
                    .extend(self.graph.generics.is_generic(id).then_some((node, id)));
                self.heap.function_addresses.push((node, id));
                node
            }
            ExprKind::Index(base, index) => {
                let pointer = self.indexed_pointer(base).unwrap_or_else(|| Ty::pointer(self.decay(base)));
                self.offset(operand, pointer, BinaryOp::Add, index)
            }
            ref kind => {
                let is_part = matches!(kind, ExprKind::Member(..) | ExprKind::ComplexPart(..));
                let place = self.place(operand);
                let node = self.interior(place, place.ty, operand);
                if is_part {
                    self.member_address(node, place, operand);
                    self.note_unit_written(operand, None);
                }
                if self.body.offset_from_null(self.types, operand).is_some() {
                    self.graph.demote(node, Facts::WORD, Reason::FromInteger);
                }
                node
            }
        }
    }

    /// `node` is the address of `place`, the lvalue `member`.
    fn member_address(&mut self, node: Slot, place: Place, member: ExprId) {
        let (margins, size) =
            (margins::margins(self.types, self.body, member), self.types.size_of(place.ty.c).unwrap_or(0));
        self.graph.mark(node, Facts::PART | self.guarded_member(member));
        if let Some(Holder::Member(record, index)) = Holder::of(self.program, self.symbol, self.body, member)
        {
            self.graph.owners.parts.push((node, (record, index)));
        }
        self.graph.extents.parts.push(Part {
            node,
            size,
            whole_size: size,
            margins,
            is_subscripted: false,
            owners: Vec::new(),
        });
        self.graph
            .extents
            .embeddings
            .extend(self.types.record_id(place.ty.c).map(|record| (record, margins)));
        let whole = match (
            self.body.whole_at_same_address(self.types, member).map(|whole| self.body.kind(whole)),
            place.owner,
        ) {
            (Some(ExprKind::Deref(_)), Owner::Pointer(pointer)) => pointer,
            (Some(&ExprKind::Local(local)), _) => self.slots.homes[local],
            (Some(&ExprKind::Symbol(id)), _) => self.symbol_homes[id],
            _ => Slot::NONE,
        };
        if whole.is_node() {
            return self.graph.overlays.heads.push((whole, node));
        }
        // The address of a later member, or of the first member of an element.
        match self.body.whole_at_same_address(self.types, member) {
            Some(outer) => {
                let outer = self.graph.pointer_to(Ty::plain(self.body.exprs[outer].ty));
                self.graph.overlays.heads.push((outer, node));
                self.graph.overlays.inner.push(outer);
            }
            None => self.graph.overlays.inner.push(node),
        }
    }

    pub fn decay(&mut self, array: ExprId) -> Slot {
        let place = self.place(array);
        let c = place.ty.c;
        if self.is_open(array) {
            return place.ty.slot;
        }
        let element = place.ty.with(self.types.element(c).unwrap_or(c));
        self.graph.loc = self.body.exprs[array].loc;
        if let ExprKind::String(units) = self.body.kind(array) {
            let literal = self.graph.pointer_to(element);
            let facts = match &units[..] {
                [] => Facts::EMPTY,
                units if units.contains(&0) => Facts::BYTES,
                _ => Facts::empty(),
            };
            self.graph.mark(literal, facts | Facts::TO_OTHER_OBJECT);
            return literal;
        }
        let whole = outermost_array(self.program, self.body, array);
        let node =
            self.interior(Place { last: place.last || self.ends_its_object(whole), ..place }, element, array);
        self.graph.overlays.inner.push(node);
        let is_row =
            whole != array || matches!(self.body.kind(array), ExprKind::Index(..) | ExprKind::Deref(_));
        if let ExprKind::Member(outer, _) = *self.body.kind(whole) {
            let is_stub = matches!(
                self.types.kind(self.body.exprs[whole].ty),
                TypeKind::Array(_, ArrayLength::Fixed(0 | 1))
            );
            let is_in_union = self
                .types
                .record_id(self.body.exprs[outer].ty)
                .is_some_and(|id| self.types.records[id].is_union && !self.plan.split_unions.contains(&id));
            if is_stub || is_in_union {
                self.graph.mark(node, Facts::PART);
            }
        } else if !is_row {
            return node;
        }
        let margins = margins::margins(self.types, self.body, whole);
        let [size, whole_size] =
            [array, whole].map(|array| self.types.size_of(self.body.exprs[array].ty).unwrap_or(0));
        if margins.before + margins.after > 0 {
            self.graph
                .extents
                .records_with_margins
                .push(self.body.exprs[self.body.root(self.types, whole)].ty);
        }
        let mut facts = if is_row { self.unproved_element(array) } else { self.guarded_member(array) };
        if matches!(self.body.kind(array), ExprKind::Deref(_)) && !self.proved(array).contains(Proved::EXISTS)
        {
            facts |= Facts::UNPROVED_ELEMENT;
        }
        facts.set(Facts::FOLLOWS_ALIKE, margins.follows_alike);
        facts.set(Facts::ROW, is_row && size > 0);
        facts.set(Facts::MEMBER_ARRAY, margins.before > 0 && margins::is_plain(self.types, c));
        self.graph.mark(node, facts);
        let owners = margins::owners(self.types, self.body, whole);
        let record = self.types.record_id(element.c).filter(|_| !owners.is_empty());
        self.graph.extents.embeddings.extend(record.map(|record| (record, margins)));
        self.graph.extents.parts.push(Part {
            node,
            size,
            whole_size,
            margins,
            is_subscripted: false,
            owners,
        });
        self.graph.extents.arrays.insert((self.symbol, array), node);
        node
    }

    /// Whether `place` is the last member of a pointer's target, at any depth.
    fn ends_its_object(&self, place: ExprId) -> bool {
        match *self.body.kind(place) {
            ExprKind::Member(outer, index) => {
                let record =
                    self.types.record_id(self.body.exprs[outer].ty).map(|id| &self.types.records[id]);
                record.is_some_and(|record| record.is_union || index as usize + 1 == record.fields.len())
                    && self.ends_its_object(outer)
            }
            ref other => matches!(other, ExprKind::Deref(_)),
        }
    }
}
