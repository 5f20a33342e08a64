//! What lies around a row or an array member, going by the types alone.

use crate::ctypes::{ArrayLength, RecordId, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::{Body, ExprId, ExprKind, Program};

/// The bytes before and after an array member that a pointer into it may reach: those of the adjacent
/// members that hold no pointers.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub before: u64,
    pub after: u64,
    /// The bytes of all the members after it, with pointers or without.
    pub(super) rest: u64,
    /// The type of the variable or target that it lies in.
    pub whole: Option<TypeId>,
    /// Its struct is an element of an array inside `whole`.
    pub is_in_element: bool,
    /// The record, reached through a pointer, in which only padding follows the margin.
    pub(super) ends: Option<RecordId>,
    /// The record, reached through a pointer, that starts where the margin does.
    pub(super) starts: Option<RecordId>,
    /// A pointer, or something else that Go lays out by itself, ends the margin after it.
    pub is_blocked: bool,
    /// Such a member ends the margin before it.
    pub(super) is_blocked_before: bool,
    /// The member just before it is of its elements' type, or an array of that.
    pub follows_alike: bool,
    /// The member just after it is an array of its type.
    pub(super) precedes_alike: bool,
    /// The member just after it is of its elements' type.
    pub(super) precedes_element: bool,
}

/// The array that `array` is a row of, through any number of dimensions, or else itself. An element
/// that is a struct of nothing but such rows counts as one more dimension.
pub fn outermost_array(program: &Program, body: &Body, mut array: ExprId) -> ExprId {
    let (types, is_go_array) =
        (&program.types, |ty| program.types.is_array(ty) && !program.is_open_array(ty));
    let unit = program.bare(types.innermost(body.exprs[array].ty));
    loop {
        let mut element = array;
        while let ExprKind::Member(outer, _) = *body.kind(element)
            && is_go_array(body.exprs[array].ty)
            && is_made_of(program, body.exprs[outer].ty, unit)
        {
            element = outer;
        }
        match *body.kind(element) {
            ExprKind::Index(rows, _) if is_go_array(body.exprs[rows].ty) => array = rows,
            ExprKind::Index(..) => return element,
            _ => return array,
        }
    }
}

/// The records that `place` is a member of, at any depth.
pub fn owners(types: &Types, body: &Body, place: ExprId) -> Vec<RecordId> {
    let outer = |place: &ExprId| match *body.kind(*place) {
        ExprKind::Member(outer, _) => Some(outer),
        _ => None,
    };
    std::iter::successors(outer(&place), outer)
        .filter_map(|outer| types.record_id(body.exprs[outer].ty))
        .collect()
}

/// Whether `ty` is nothing but a run of `unit`s, which hold no pointers.
fn is_made_of(program: &Program, ty: TypeId, unit: TypeId) -> bool {
    let (types, ty) = (&program.types, program.bare(program.types.innermost(ty)));
    match types.record_id(ty).map(|id| &types.records[id]) {
        _ if ty == unit => is_plain(types, unit),
        Some(record) => {
            !record.is_union
                && !types.has_padding(ty)
                && record.fields.iter().all(|field| is_made_of(program, field.ty, unit))
        }
        None => false,
    }
}

/// Whether Go lays the type out as C does, whatever the analysis finds.
pub fn is_plain(types: &Types, ty: TypeId) -> bool {
    let ty = types.innermost(ty);
    match types.record_id(ty).map(|id| &types.records[id]) {
        Some(record) => {
            record.go_name.is_none() && record.fields.iter().all(|field| is_plain(types, field.ty))
        }
        None => !types.is_pointer(ty) && *types.kind(ty) != TypeKind::VaList,
    }
}

pub fn margins(types: &Types, body: &Body, member: ExprId) -> Margins {
    let size_of = |ty| types.size_of(ty).unwrap_or(0);
    let (mut margins, mut place) = (Margins::default(), member);
    // The member's offset in `place`, and whether each margin has reached that end of `place`.
    let (size, mut start, mut open) = (size_of(body.exprs[member].ty), 0, [true, true]);
    while let ExprKind::Member(outer, index) = *body.kind(place)
        && let Some(id) = types.record_id(body.exprs[outer].ty).filter(|&id| !types.records[id].is_union)
    {
        let (earlier, rest) = types.records[id].fields.split_at(index as usize);
        start += rest[0].offset;
        if place == member {
            let is_alike =
                |ty| types.compatible_unqualified(types.innermost(ty), types.innermost(rest[0].ty));
            margins.follows_alike = earlier.last().is_some_and(|field| is_alike(field.ty));
            if let Some(next) = rest.get(1).filter(|field| is_alike(field.ty)) {
                margins.precedes_alike = types.is_array(next.ty);
                margins.precedes_element = !margins.precedes_alike;
            }
        }
        for field in earlier.iter().rev() {
            open[0] &= is_plain(types, field.ty);
            margins.before = if open[0] { start - field.offset } else { margins.before };
        }
        for field in &rest[1..] {
            if open[1] {
                open[1] = is_plain(types, field.ty);
                let end = field.offset + if open[1] { size_of(field.ty) } else { 0 };
                margins.after = reach_through_padding(margins.after, start + size, end, open[1]);
                margins.after = margins.after.min(types.records[id].size.saturating_sub(start + size));
            }
        }
        let end = rest.last().map_or(0, |last| last.offset + size_of(last.ty));
        let end = end.next_multiple_of(8).min(types.records[id].size);
        margins.rest = margins.rest.max(end.saturating_sub(start + size));
        if open[0] && matches!(body.kind(outer), ExprKind::Deref(_)) {
            margins.starts = Some(id);
        }
        if open[1] && matches!(body.kind(outer), ExprKind::Deref(_)) {
            margins.ends = Some(id);
        } else if open[1] {
            margins.after = reach_through_padding(margins.after, start + size, types.records[id].size, false);
        }
        place = outer;
    }
    if let ExprKind::Index(rows, index) = *body.kind(place)
        && let TypeKind::Array(element, ArrayLength::Fixed(length)) = *types.kind(body.exprs[rows].ty)
        && let Some(index) =
            evaluate(types, body, index).and_then(|index| u64::try_from(index.as_int()?).ok())
        && place != member
        && is_plain(types, element)
    {
        margins.after = (length.saturating_sub(index) * size_of(element)).saturating_sub(start + size);
    }
    let mut whole = place;
    while let ExprKind::Member(outer, _) | ExprKind::Index(outer, _) = *body.kind(whole)
        && !types.is_pointer(body.exprs[outer].ty)
    {
        whole = outer;
    }
    margins.whole = (place != member).then_some(body.exprs[whole].ty);
    margins.is_in_element = whole != place;
    Margins { is_blocked: !open[1], is_blocked_before: !open[0], ..margins }
}

/// The margin after `start` that reaches to `end`. Go is sure to pad only up to a word's boundary.
fn reach_through_padding(margin: u64, start: u64, end: u64, is_member: bool) -> u64 {
    let end = if is_member { end } else { end.min((start + margin).next_multiple_of(8)) };
    end.saturating_sub(start).max(margin)
}
