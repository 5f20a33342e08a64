//! `free` on managed memory.
//!
//! The call goes, and the collector takes the block. But C may keep pointers that it never uses again,
//! and those would hold it.
//!
//! | Before | After | Why |
//! |---|---|---|
//! | `free(node)` | `node.Next = nil` | One stale pointer would hold a whole list |
//! | `free(s->items)` | `s.Items = nil` | The struct would hold the block |
//! | `free(p)` | `libc.Release(p)` | A large block's holder is not at hand, so it gives its pages back |
//! | `free(p)` | `libc.Discard(p)` | The block may be raw, or be kept alive for the sake of its address |
//!
//! Each of the first three behaves as doing nothing would, if the function does not follow the pointer again. The second also
//! needs that the pointer is never compared with another, and the third that the elements hold no pointers.

use super::{Call, Rewritten};
use crate::analysis::Proved;
use crate::go::{Expr, StmtKind};
use crate::gotypes::{Access, Value};
use crate::ir::{ExprId, ExprKind, uncast};
use crate::lower::Lowering;
use crate::name::Name;
use crate::pointers::{LARGE_SIZE, Ty, is_plain};
use crate::{builtin, libc, name};

/// A stale pointer to a smaller object holds little more than it takes itself.
const MIN_DROPPED_SIZE: u64 = 1 << 10;

pub fn release(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let pointer = call.args[0];
    if !lowering.types.is_pointer(lowering.c_type(pointer))
        || !lowering.pointers.is_managed(lowering.ty(pointer))
    {
        return None;
    }
    let block = uncast(lowering.types, lowering.body, pointer);
    let (ty, is_repeatable) = (lowering.ty(block), lowering.is_repeatable(block));
    if lowering.pointers.properties(ty).is_go_string() {
        lowering.discard(pointer);
        return Some(None);
    }
    if lowering.pointers.may_be_raw(ty) || lowering.pointers.may_be_remembered(ty) {
        let block = lowering.borrowed(block);
        lowering.emit_call(libc!("Discard").call([lowering.go.view(block)]));
        return Some(None);
    }
    let drops_holder = is_repeatable && can_drop_holder(lowering, block);
    let releases_pages =
        !drops_holder && lowering.pointers.may_be_large_and_held(ty) && holds_plain_elements(lowering, ty);
    if !(is_repeatable || releases_pages)
        || lowering.pointers.proofs.is_followed_later(lowering.symbol, block)
    {
        lowering.discard(pointer);
        return Some(None);
    }
    let links = links(lowering, block);
    if links.is_empty() && !releases_pages {
        if drops_holder {
            drop_holder(lowering, block);
        }
        return Some(None);
    }
    let mut freed = lowering.pointer(block, ty);
    // Its holder, or the links that it is found through, are about to be cleared.
    let is_variable = matches!(lowering.body.kind(block), ExprKind::Local(_) | ExprKind::Symbol(_));
    if drops_holder || !releases_pages && !is_variable {
        freed = lowering.spill(freed, name!("freed"));
    }
    if drops_holder {
        drop_holder(lowering, block);
    }
    if releases_pages && lowering.pointers.properties(ty).is_go_pointer() {
        lowering.emit_call(libc!("ReleaseObject").call([freed.expr]));
    } else if releases_pages {
        lowering.emit_call(libc!("Release").call([lowering.go.view(freed)]));
    } else {
        cut_links(lowering, block, freed, &links);
    }
    Some(None)
}

fn holds_plain_elements(lowering: &Lowering, block: Ty) -> bool {
    let (pointers, element) = (lowering.pointers, lowering.pointers.pointee(block).c);
    let is_large_object =
        pointers.properties(block).is_go_pointer() && lowering.types.size_of(element) >= Some(LARGE_SIZE);
    let knows_size = is_large_object || pointers.properties(block).holds_slice;
    // After a cast, the last struct may reach past the block.
    let may_overhang =
        pointers.may_be_reinterpreted(block) && (is_large_object || !lowering.types.is_arithmetic(element));
    knows_size && !may_overhang && is_plain(lowering.types, element)
}

/// The block's fields that lead to its own kind, each with its zero.
fn links(lowering: &Lowering, block: ExprId) -> Vec<(Name, Expr)> {
    let (go, pointers, ty) = (lowering.go, lowering.pointers, lowering.ty(block));
    let properties = pointers.properties(ty);
    // After a cast, the block may be of another type.
    let is_exact =
        (properties.is_go_pointer() || properties.is_go_slice()) && !pointers.may_be_reinterpreted(ty);
    let Some(record) = lowering.types.record_id(pointers.pointee(ty).c).filter(|_| is_exact) else {
        return Vec::new();
    };
    let field = |&index: &usize| {
        let member = &go.layouts[record].members[index];
        let zero = go.zero(pointers.member(pointers.pointee(ty).slot, record, index)).expr;
        (member.access == Access::Field)
            .then(|| (member.name, member.position.map_or(zero, |_| builtin!("nil"))))
    };
    pointers.links_to_own_kind(record).iter().filter_map(field).collect()
}

fn cut_links(lowering: &mut Lowering, block: ExprId, freed: Value, links: &[(Name, Expr)]) {
    if lowering.pointers.properties(freed.ty).is_go_slice() {
        return lowering.emit(StmtKind::Expr(builtin!("clear").call([freed.expr])));
    }
    let cut = |(name, zero): &(Name, Expr)| {
        StmtKind::assign(freed.expr.clone().dereference().select(*name), zero.clone())
    };
    if lowering.proved(block).contains(Proved::NON_NULL) {
        return links.iter().for_each(|link| lowering.emit(cut(link)));
    }
    let cuts = links.iter().map(|link| cut(link).into()).collect();
    lowering.emit(StmtKind::branch(lowering.go.null_test(freed).negated(), cuts, Vec::new()));
}

/// Whether `block` is read from memory that is worth clearing, and that the program uses for nothing else.
fn can_drop_holder(lowering: &Lowering, block: ExprId) -> bool {
    let (pointers, types, body, ty) = (lowering.pointers, lowering.types, lowering.body, lowering.ty(block));
    let is_in_memory = !matches!(body.kind(block), ExprKind::Local(_)) && body.is_lvalue(block);
    let properties = pointers.properties(ty);
    let is_worthwhile = properties.is_go_slice()
        || properties.is_go_pointer() && types.size_of(pointers.pointee(ty).c) >= Some(MIN_DROPPED_SIZE);
    is_in_memory && is_worthwhile && !pointers.is_related_to_others(ty)
}

fn drop_holder(lowering: &mut Lowering, block: ExprId) {
    let (pointers, ty) = (lowering.pointers, lowering.ty(block));
    let (types, body) = (lowering.types, lowering.body);
    // A local struct holds one block, and only until its function returns.
    let is_local_member = matches!(*body.kind(block), ExprKind::Member(outer, _) if matches!(body.kind(outer), ExprKind::Local(_)));
    if is_local_member || lowering.assigned_next.is_some_and(|next| body.same_value(types, next, block)) {
        return;
    }
    let left = if pointers.is_tested_for_null(ty) {
        let helper =
            if pointers.properties(ty).is_go_slice() { libc!("Freed") } else { libc!("FreedObject") };
        helper.call([lowering.pointer(block, ty).expr])
    } else {
        lowering.go.zero(ty).expr
    };
    let place = lowering.place(block);
    lowering.emit(lowering.store(place, Value::new(left, ty)));
}
