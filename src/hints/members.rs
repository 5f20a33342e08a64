//! Checks a member that the user has made a `bool` for code that reaches its bytes through a `void *`.
//!
//! Only the analysis of pointers can follow those, so this comes after the change of type.

use super::Wanted;
use super::verdict::no_bool;
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{Holder, Program};
use crate::pointers::{Observation, Pointers};
use crate::refine::truths::Obstacle;
use crate::source::Diagnostic;

pub fn check(program: &Program, pointers: &Pointers, truths: &[Wanted]) -> Vec<Diagnostic> {
    let refusal = |wanted: &Wanted| {
        let Holder::Member(record, index) = wanted.holder else { return None };
        let (observation, place) = pointers.observation(record)?;
        let is_overlaid = match observation {
            Observation::Neighbours => false,
            Observation::Struct => has_lookalike(program, pointers, record, index),
            Observation::Bytes | Observation::InUnion => true,
        };
        is_overlaid.then(|| no_bool(wanted, &Obstacle::Overlaid(place)))
    };
    truths.iter().filter_map(refusal).collect()
}

/// Whether another struct that is cast begins with the same members, and has an integer for this one.
fn has_lookalike(program: &Program, pointers: &Pointers, record: RecordId, index: usize) -> bool {
    let records = &program.types.records;
    let before = &records[record].fields[..index];
    let is_wide_integer = |ty| program.types.is_integer(ty) && program.bare(ty) != TypeId::BOOL;
    records.iter_enumerated().any(|(id, other)| {
        pointers.observation(id).is_some_and(|(observation, _)| observation >= Observation::Struct)
            && other.go_name.is_none()
            && other.fields.get(index).is_some_and(|field| is_wide_integer(field.ty))
            && before.iter().zip(&other.fields).all(|(a, b)| program.bare(a.ty) == program.bare(b.ty))
    })
}
