//! Finds the distances between members that a program works out, and may use at run time.
//!
//! An index that is not a constant may then carry a pointer from an array member through the members after it.

use super::collect::Collector;
use super::extents::UNBOUNDED;
use crate::ctypes::{RecordId, TypeId, Types};
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, IntStyle, Node, Program, StmtKind, uncast};

impl Collector<'_, '_> {
    /// A size that one of the program's functions is given is kept in its parameter.
    pub fn note_passed_sizes(&mut self, args: &[ExprId]) {
        let sizes = args.iter().filter_map(|&arg| kept_size(self.types, self.body, arg));
        self.graph.extents.measured.extend(sizes.filter_map(|ty| self.types.record_id(ty)));
    }

    /// A call that is given a member and the size of its whole struct, or of a run of members, may use all of that.
    pub fn note_measured_arguments(&mut self, args: &[ExprId]) {
        for pointer in args.iter().map(|&arg| uncast(self.types, self.body, arg)) {
            let Some((record, index)) = member(self.types, self.body, pointer) else { continue };
            let measure =
                |&size: &ExprId| self.whole_size(record, size).max(self.run_size(record, index, size));
            if let Some(bytes) = args.iter().filter_map(measure).max() {
                self.graph.extents.need_unchecked(self.slots.exprs[pointer], bytes);
            }
        }
    }

    /// The bytes of a `size` that is worked out from the record's own.
    fn whole_size(&self, record: TypeId, size: ExprId) -> Option<u32> {
        let is_size = |kind: &ExprKind| matches!(*kind, ExprKind::Int(_, IntStyle::SizeOf(ty)) if self.program.bare(ty) == self.program.bare(record));
        self.body.contains(size, is_size).then_some(())?;
        self.constant(size).map_or(Some(UNBOUNDED), |bytes| bytes.try_into().ok())
    }

    /// The most that `size` can be, if from the member at `index` it ends where a later one does.
    fn run_size(&self, record: TypeId, index: u32, size: ExprId) -> Option<u32> {
        let record = &self.types.records[self.types.record_id(record)?];
        let bytes = u32::try_from(self.proofs.max(self.symbol, size)?).ok()?;
        let end = record.fields[index as usize].offset + u64::from(bytes);
        let mut later = record.fields.iter().skip(index as usize + 2);
        let is_size = self.program.bare(self.body.exprs[size].ty) == TypeId::ULONG;
        (is_size && (end == record.size || later.any(|field| field.offset == end))).then_some(bytes)
    }
}

/// The records that these bodies measure, or enumerators and other named constants.
pub fn measured<'a>(program: &'a Program, bodies: impl Iterator<Item = &'a Body>) -> Vec<RecordId> {
    let constants = program.constants.iter().map(|constant| &constant.body);
    bodies.chain(constants).flat_map(|body| measured_records(&program.types, body)).collect()
}

fn measured_records(types: &Types, body: &Body) -> Vec<RecordId> {
    let mut measured = Vec::from_iter(body.value.and_then(|value| kept_size(types, body, value)));
    body.walk(&mut |node| {
        if let Node::Expr(expr) = node
            && let ExprKind::Aggregate(ref entries) = *body.kind(expr)
        {
            measured.extend(entries.iter().filter_map(|&(_, entry)| kept_size(types, body, entry)));
        }
        measured.extend(match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(_, Some(value)) | StmtKind::Return(Some(value)) => {
                    kept_size(types, body, value)
                }
                _ => None,
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Int(_, IntStyle::OffsetOf(record)) => Some(record),
                ExprKind::Binary(BinaryOp::Sub, left, right)
                    if let [Some(left), Some(right)] =
                        [left, right].map(|side| numbered_pointer(types, body, side)) =>
                {
                    parted_record(types, body, left, right)
                }
                ExprKind::Binary(BinaryOp::Sub | BinaryOp::Div, left, _) => sized_type(body, left),
                ExprKind::Binary(op, left, right) if op.is_comparison() => {
                    kept_size(types, body, left).or(kept_size(types, body, right))
                }
                ExprKind::Offset(_, _, amount) => kept_size(types, body, amount),
                ExprKind::Assign(_, value) => kept_size(types, body, value),
                ExprKind::Difference(left, right) => parted_record(types, body, left, right),
                // A hand-written `offsetof`.
                ExprKind::AddressOf(_) | ExprKind::Decay(_) => match path(types, body, expr) {
                    (members, Some(base))
                        if matches!(body.kind(uncast(types, body, base)), ExprKind::Null) =>
                    {
                        members.last().map(|member| body.exprs[member.0].ty)
                    }
                    _ => None,
                },
                _ => None,
            },
        })
    });
    measured.into_iter().filter_map(|ty| types.record_id(ty)).collect()
}

/// The pointer that an integer is converted from.
fn numbered_pointer(types: &Types, body: &Body, mut number: ExprId) -> Option<ExprId> {
    while let (ExprKind::Convert(inner), false) = (body.kind(number), types.is_pointer(body.exprs[number].ty))
    {
        number = *inner;
    }
    types.is_pointer(body.exprs[number].ty).then_some(number)
}

/// The record in which two pointers lead to different members, or to members of different elements.
fn parted_record(types: &Types, body: &Body, left: ExprId, right: ExprId) -> Option<TypeId> {
    let [left, right] = [left, right].map(|side| path(types, body, side).0);
    let parts = |&(whole, index): &(ExprId, u32)| {
        right.iter().any(|&(other, at)| {
            let is_element = |whole| matches!(body.kind(whole), ExprKind::Index(..));
            types.record_id(body.exprs[other].ty) == types.record_id(body.exprs[whole].ty)
                && (at != index
                    || is_element(whole) && is_element(other) && !body.same_value(types, whole, other))
        })
    };
    left.into_iter().find(parts).map(|(whole, _)| body.exprs[whole].ty)
}

/// The `T` of `sizeof(T)`.
fn sized_type(body: &Body, mut size: ExprId) -> Option<TypeId> {
    loop {
        size = match *body.kind(size) {
            ExprKind::Int(_, IntStyle::SizeOf(ty)) => return Some(ty),
            ExprKind::Convert(inner) | ExprKind::Named(_, inner) => inner,
            _ => return None,
        }
    }
}

/// A whole struct's size is the distance from its first member to its end.
fn kept_size(types: &Types, body: &Body, value: ExprId) -> Option<TypeId> {
    let ty = sized_type(body, value)?;
    types.is_array(types.records[types.record_id(ty)?].fields.first()?.ty).then_some(ty)
}

/// The record and the index of the member that `pointer` is the address of.
fn member(types: &Types, body: &Body, pointer: ExprId) -> Option<(TypeId, u32)> {
    let (ExprKind::AddressOf(place) | ExprKind::Decay(place)) = *body.kind(uncast(types, body, pointer))
    else {
        return None;
    };
    let ExprKind::Member(record, index) = *body.kind(place) else { return None };
    Some((body.exprs[record].ty, index))
}

/// The members that `pointer` leads through, the innermost first, and the pointer that they start from.
fn path(types: &Types, body: &Body, pointer: ExprId) -> (Vec<(ExprId, u32)>, Option<ExprId>) {
    let (mut members, mut pointer) = (Vec::new(), uncast(types, body, pointer));
    while let ExprKind::Offset(_, base, _) = *body.kind(pointer) {
        pointer = uncast(types, body, base);
    }
    let (ExprKind::AddressOf(mut place) | ExprKind::Decay(mut place)) = *body.kind(pointer) else {
        return (members, None);
    };
    loop {
        place = match *body.kind(place) {
            ExprKind::Index(array, _) if types.is_array(body.exprs[array].ty) => array,
            ExprKind::Member(record, index) => {
                members.push((record, index));
                record
            }
            ExprKind::Deref(base) | ExprKind::Index(base, _) => return (members, Some(base)),
            _ => return (members, None),
        }
    }
}
