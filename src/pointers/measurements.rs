//! Finds the structs in which a program works out a distance that it may use at run time.
//!
//! A size that is not a constant may then carry a pointer from an array member through the members after it.

use super::uncast;
use crate::ast::c::{BinaryOp, Body, ExprId, ExprKind, IntStyle, Node, StmtKind};
use crate::ctypes::{RecordId, TypeId, Types};

pub fn measured_records(types: &Types, body: &Body) -> Vec<RecordId> {
    let mut measured = Vec::from_iter(body.value.and_then(|value| kept_size(types, body, value)));
    body.walk(&mut |node| {
        measured.extend(match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(_, Some(value)) | StmtKind::Return(Some(value)) => {
                    kept_size(types, body, value)
                }
                _ => None,
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Int(_, IntStyle::OffsetOf(record)) => Some(record),
                ExprKind::Binary(BinaryOp::Sub, left, _) => sized_type(body, left),
                ExprKind::Assign(_, value) => kept_size(types, body, value),
                ExprKind::Difference(left, right) => {
                    let members = member(types, body, left).zip(member(types, body, right));
                    members.filter(|(left, right)| left.1 != right.1).map(|(left, _)| left.0)
                }
                _ => None,
            },
        })
    });
    measured.into_iter().filter_map(|ty| types.record_id(ty)).collect()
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
