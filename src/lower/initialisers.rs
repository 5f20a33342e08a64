//! Initialiser lists and strings, as Go's composite literals.

use super::assignments::Sink;
use super::places::Place;
use super::{Evaluation, Lowering};
use crate::ctypes::{RecordId, TypeId};
use crate::go::{Element, Expr, Key, StmtKind, Type, quote};
use crate::gotypes::{Access, Value};
use crate::ir::constant::Constant;
use crate::ir::{ExprId, ExprKind, Holder, IntStyle};
use crate::name::Name;
use crate::pointers::Ty;

/// Shorter text reads well as characters, and longer text as one string.
const MAX_CHARACTER_LIST: usize = 4;
const MAX_ASSIGNED_TEXT: u64 = 4096;

impl Lowering<'_> {
    /// With `patched`, the place of a static object, entries that Go cannot put in its literal
    /// are emitted as assignments to that place.
    pub(super) fn initialiser(&mut self, expr: ExprId, to: Ty, patched: Option<&Place>) -> Value {
        let literal = match self.body.kind(expr) {
            ExprKind::String(units) => {
                let text = self.string_array(units, to);
                match patched.filter(|_| self.needs_patch(expr)) {
                    Some(place) => return self.patch_text(place, Value::new(text, to)),
                    None => text,
                }
            }
            ExprKind::Aggregate(entries) => match self.types.record_id(to.c) {
                Some(record) => self.record_literal(record, entries, to, patched),
                None => self.array_literal(entries, to, patched),
            },
            _ => match patched.filter(|_| self.needs_patch(expr)) {
                Some(place) => {
                    let value = self.value_as(expr, to);
                    self.emit(self.store(place.clone(), value));
                    return self.go.zero(to);
                }
                None => return self.value_as(expr, to),
            },
        };
        Value::new(literal, to)
    }

    /// Stores the entries of a list one by one, so that each sees those before it, as in `{x, s.a + 1}`.
    pub(super) fn assign_entries(&mut self, value: ExprId, place: Place) {
        let ExprKind::Aggregate(entries) = self.body.kind(value) else {
            return self.deliver(value, &Sink::Place(place));
        };
        for &(index, entry) in entries {
            let part = match self.types.record_id(place.ty.c) {
                _ if self.types.size_of(self.c_type(entry)).is_none_or(|size| size == 0) => {
                    self.discard(entry);
                    continue;
                }
                Some(record) if self.go.vectors.is_removed(Holder::Member(record, index as usize)) => {
                    continue;
                }
                Some(record) if self.go.vectors.is_buffer(Holder::Member(record, index as usize)) => {
                    let buffer = self.member(place.clone(), index as usize);
                    self.emit(self.store(buffer.clone(), self.go.zero(buffer.ty)));
                    continue;
                }
                Some(_) => self.member(place.clone(), index as usize),
                None => self.element_at(place.clone(), index),
            };
            self.assign_entries(entry, part);
        }
    }

    /// Whether an initialiser leaves nothing to be zero by default. Otherwise gcc clears the object first.
    pub(super) fn lists_every_part(&self, value: ExprId) -> bool {
        let ExprKind::Aggregate(entries) = self.body.kind(value) else { return true };
        let ty = self.c_type(value);
        let is_whole = match self.types.record_id(ty).map(|id| &self.types.records[id]) {
            Some(record) if record.is_union => {
                entries.iter().any(|&(_, entry)| self.types.size_of(self.c_type(entry)) == Some(record.size))
            }
            Some(record) => entries.len() == record.fields.len(),
            None => entries.len() as u64 == self.length(ty),
        };
        is_whole && entries.iter().all(|&(_, entry)| self.lists_every_part(entry))
    }

    fn element_at(&mut self, array: Place, index: u64) -> Place {
        self.element(array, self.go.literal(Constant::Int(index.into()), TypeId::LONG), false)
    }

    /// Assigning a whole array would touch all its pages, so a long one gets only the text.
    fn patch_text(&mut self, place: &Place, text: Value) -> Value {
        let ty = text.ty;
        match text.expr {
            Expr::Composite(Type::Array(length, element), units) if length.value > MAX_ASSIGNED_TEXT => {
                let all = place.expr.clone().slice(None, None);
                let text = Expr::Composite(Type::Slice(element), units);
                self.emit(StmtKind::Expr(Expr::Name(crate::name!("copy")).call([all, text])));
            }
            expr => self.emit(self.store(place.clone(), Value::new(expr, ty))),
        }
        self.go.zero(ty)
    }

    fn string_array(&self, units: &[u8], to: Ty) -> Expr {
        let element = self.types.element(to.c).unwrap_or(TypeId::CHAR);
        let (size, length) = (self.types.size_of(element).unwrap_or(1) as usize, self.length(to.c) as usize);
        let is_bytes = self.program.bare(element) == TypeId::UCHAR;
        if is_bytes && units.len() > MAX_CHARACTER_LIST && length <= units.len() + 8 {
            let mut padded = units.to_vec();
            padded.resize(length, 0);
            let bytes = Type::Slice(Box::new(self.go.go_type(Ty::plain(TypeId::UCHAR))));
            return Expr::literal(quote(&padded)).convert(bytes).convert(self.go.go_type(to));
        }
        let elements = units.chunks(size).take(length).map(|unit| {
            let bits = unit.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
            let value = self.types.int_range(element).map_or(bits, |range| range.wrap(bits));
            Element { key: Key::None, value: self.go.int_literal(value, element, IntStyle::Character).expr }
        });
        Expr::Composite(self.go.go_type(to), elements.collect())
    }

    /// Which entries need a temporary to keep their turn. Go sets those that are `deferred` after the others.
    fn overtaken_entries(&self, entries: &[(u64, ExprId)], deferred: impl Fn(u64) -> bool) -> Vec<bool> {
        let (mut overtaken, mut later) = (vec![false; entries.len()], Evaluation::default());
        for (position, &(index, expr)) in entries.iter().enumerate().rev() {
            let mut own = self.effects(expr);
            // Entries are sequenced, as statements are (C11 6.7.9p23).
            own.has_block = true;
            own.spills |= own.calls
                && self.types.is_pointer(self.c_type(expr))
                && self.pointers.properties(self.ty(expr)).holds_slice;
            overtaken[position] = own.is_overtaken_by(later) || deferred(index) && own.conflicts_with(later);
            later.merge(own);
            // A temporary is a statement, which runs before the entries that have none.
            later.statements |= overtaken[position];
        }
        overtaken
    }

    fn entry(&mut self, expr: ExprId, is_overtaken: bool, to: Ty, patched: Option<&Place>) -> Value {
        let value = self.initialiser(expr, to, patched);
        if is_overtaken { self.spill(value, crate::name!("entry")) } else { value }
    }

    fn array_literal(&mut self, entries: &[(u64, ExprId)], to: Ty, patched: Option<&Place>) -> Expr {
        let element = to.with(self.types.element(to.c).unwrap_or(to.c));
        let (mut elements, mut next) = (Vec::with_capacity(entries.len()), 0);
        // A list of several zeros stays as its author wrote it.
        let mut is_blank = entries.len() == 1 || patched.is_some();
        for (&(index, expr), is_overtaken) in entries.iter().zip(self.overtaken_entries(entries, |_| false)) {
            let place = patched.map(|array| self.element_at(array.clone(), index));
            let value = self.entry(expr, is_overtaken, element, place.as_ref());
            is_blank &= value.expr.is_zero();
            let key = if index == next { Key::None } else { Key::Index(index) };
            elements.push(Element { key, value: value.expr });
            next = index + 1;
        }
        if is_blank {
            elements.clear();
        }
        Expr::Composite(self.go.go_type(to), elements)
    }

    fn record_literal(
        &mut self,
        record: RecordId,
        entries: &[(u64, ExprId)],
        to: Ty,
        patched: Option<&Place>,
    ) -> Expr {
        let members = &self.go.layouts[record].members;
        let (mut fields, mut others) = (Vec::new(), Vec::new());
        let overtaken =
            self.overtaken_entries(entries, |index| members[index as usize].access != Access::Field);
        for (&(index, expr), is_overtaken) in entries.iter().zip(overtaken) {
            let (member, ty) = (&members[index as usize], self.go.member(to.slot, record, index as usize));
            let holder = Holder::Member(record, index as usize);
            if self.go.vectors.is_removed(holder) {
                continue;
            }
            if self.go.vectors.is_buffer(holder) {
                fields.push((member.name, self.go.zero(ty)));
                continue;
            }
            if self.types.size_of(ty.c).is_none_or(|size| size == 0) {
                self.discard(expr);
                continue;
            }
            let place = patched.map(|whole| self.member(whole.clone(), index as usize));
            let value = self.entry(expr, is_overtaken, ty, place.as_ref());
            if let Some(position) = member.position {
                let [slice, index] = self.initial_parts(value).map(|part| Value::plain(part, TypeId::VOID));
                fields.extend([(member.name, slice), (position, index)]);
            } else if member.access == Access::Field {
                fields.push((member.name, value));
            } else if !value.expr.is_zero() {
                member.initialised.mark();
                others.push((member.initialiser, value.expr));
            }
        }
        if fields.iter().all(|(_, value)| value.expr.is_zero()) {
            fields.clear();
        }
        let is_own = self.types.records[record].go_name.is_none();
        let is_complete = is_own
            && fields.len()
                == self.go.layouts[record].parts.len()
                    + members.iter().filter(|member| member.position.is_some()).count();
        let elements = fields.into_iter().filter(|(_, value)| is_complete || !value.expr.is_zero()).map(
            |(name, value)| Element {
                key: if is_complete { Key::None } else { Key::Field(name) },
                value: value.expr,
            },
        );
        let literal = Expr::Composite(self.go.go_type(to), self.with_embedded(record, elements.collect()));
        others.into_iter().fold(literal, |literal, (method, value)| literal.method(method, [value]))
    }

    /// Evaluates a call twice where the two parts need it, since a static initialiser has no statements.
    pub(super) fn initial_parts(&mut self, cursor: Value) -> [Expr; 2] {
        match self.go.parts_of(cursor.clone()).try_into() {
            Ok(parts) => parts,
            Err(_) if self.body.value.is_some() => {
                ["Base", "Index"].map(|part| cursor.expr.clone().select(Name::new(part)))
            }
            Err(_) => self.both_parts(cursor),
        }
    }

    /// Moves the fields of an embedded struct into a literal of their own.
    fn with_embedded(&self, record: RecordId, mut elements: Vec<Element>) -> Vec<Element> {
        let layout = &self.go.layouts[record];
        let Some((run, name)) = layout.embedded.clone() else {
            return elements;
        };
        let is_inside = |(position, element): &(usize, &Element)| match element.key {
            Key::Field(field) => layout.members[run.clone()].iter().any(|member| member.name == field),
            _ => run.contains(position),
        };
        let inside: Vec<usize> = elements.iter().enumerate().filter(is_inside).map(|(at, _)| at).collect();
        if let (Some(&first), Some(&last)) = (inside.first(), inside.last()) {
            let key = if elements[first].key == Key::None { Key::None } else { Key::Field(name) };
            let value = Expr::Composite(Type::Named(name), elements.drain(first..=last).collect());
            elements.insert(first, Element { key, value });
        }
        elements
    }
}
