//! Takes out the detours of a pointer through other types, which would make its memory raw.
//!
//! | Before | After |
//! |---|---|
//! | `free((char *)p)` | `free(p)` |
//! | `(T *)(uintptr_t)p` | `(T *)p` |
//! | `(T *)(((uintptr_t)p + 31) & ~31)` | `(T *)(p + (-(uintptr_t)p & 31))` |
//! | `(void *)((char *)data + n)` | `data + n`, as GNU C allows of a `void *` |
//!
//! The two behave the same if each type on the way holds a whole address. A pointer that is rounded
//! must point to bytes and have no effects.

use rayon::prelude::*;

use crate::ctypes::{TypeId, Types};
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, Definition, ExprId, ExprKind, IntStyle, Program, UnaryOp};

/// No block is padded by more for the sake of alignment.
const MAX_PADDING: u64 = 1 << 20;

pub fn shorten(program: &mut Program) {
    let types = &program.types;
    program.symbols.raw.par_iter_mut().for_each(|symbol| {
        let _whereabouts = symbol.whereabouts();
        let Definition::Body(body) = &mut symbol.definition else { return };
        for cast in body.exprs.indices() {
            if let ExprKind::Convert(operand) = *body.kind(cast)
                && is_data_pointer(types, body.exprs[cast].ty)
            {
                if let Some(source) = pointer_behind(types, body, operand) {
                    retire_above(body, operand, source);
                    body.exprs[cast].kind = ExprKind::Convert(source);
                } else if let Some(rounding) = rounding_up(types, body, operand) {
                    replace_rounding(body, cast, operand, rounding);
                }
                keep_untyped(types, body, cast);
            }
        }
    });
}

pub(super) fn is_data_pointer(types: &Types, ty: TypeId) -> bool {
    types.pointee(ty).is_some_and(|target| types.signature(target).is_none())
}

fn is_whole_word(types: &Types, ty: TypeId) -> bool {
    types.int_range(ty).is_some_and(|range| range.bits == 64)
}

/// The innermost pointer whose address `expr` has through conversions alone.
fn pointer_behind(types: &Types, body: &Body, expr: ExprId) -> Option<ExprId> {
    let keeps_address = |&expr: &ExprId| {
        let ty = body.exprs[expr].ty;
        is_data_pointer(types, ty) || is_whole_word(types, ty)
    };
    let operand = |&expr: &ExprId| match *body.kind(expr) {
        ExprKind::Convert(operand) => Some(operand),
        _ => None,
    };
    let chain = std::iter::successors(Some(expr), operand).take_while(keeps_address);
    chain.filter(|&link| types.is_pointer(body.exprs[link].ty)).last()
}

/// Retires the nodes from `top` down that do not belong to `kept`.
fn retire_above(body: &mut Body, top: ExprId, kept: ExprId) {
    let mut pending = vec![top];
    while let Some(node) = pending.pop() {
        if node != kept {
            body.kind(node).for_each_operand(|operand| pending.push(operand));
            body.retire(node);
        }
    }
}

fn keep_untyped(types: &Types, body: &mut Body, cast: ExprId) {
    let target = |expr: ExprId| types.pointee(body.exprs[expr].ty);
    if let ExprKind::Convert(sum) = *body.kind(cast)
        && let ExprKind::Offset(op, bytes, amount) = *body.kind(sum)
        && let ExprKind::Convert(base) = *body.kind(bytes)
        && [cast, base].into_iter().all(|end| target(end).is_some_and(|target| types.is_void(target)))
        && target(bytes).is_some_and(|unit| types.size_of(unit) == Some(1))
    {
        (body.exprs[sum].kind, body.exprs[sum].ty) =
            (ExprKind::Offset(op, base, amount), body.exprs[base].ty);
        body.retire(bytes);
    }
}

/// `(pointer + added) & ~mask`
#[derive(Clone, Copy)]
struct Rounding {
    pointer: ExprId,
    added: u64,
    mask: u64,
}

fn rounding_up(types: &Types, body: &Body, expr: ExprId) -> Option<Rounding> {
    let constant = |expr| Some(evaluate(types, body, expr)?.as_int()? as u64);
    let ExprKind::Binary(op, left, right) = *body.kind(without_conversions(types, body, expr)?) else {
        return None;
    };
    let (sum, mask) = match (op, body.kind(left)) {
        (BinaryOp::And, _) => (left, !constant(right)?),
        (BinaryOp::Mul, &ExprKind::Binary(BinaryOp::Div, sum, unit)) if constant(unit) == constant(right) => {
            (sum, constant(unit)?.checked_sub(1)?)
        }
        (BinaryOp::Shl, &ExprKind::Binary(BinaryOp::Shr, sum, bits)) if constant(bits) == constant(right) => {
            (sum, 1u64.checked_shl(constant(bits)?.try_into().ok()?)? - 1)
        }
        _ => return None,
    };
    let (mut address, mut added) = (without_conversions(types, body, sum)?, 0u64);
    while let ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), left, right) = *body.kind(address) {
        let term = constant(right)?;
        added = added.wrapping_add(if op == BinaryOp::Add { term } else { term.wrapping_neg() });
        address = without_conversions(types, body, left)?;
    }
    let pointer = pointer_behind(types, body, address)?;
    let target = types.pointee(body.exprs[pointer].ty)?;
    let mut is_repeatable = !body.contains(pointer, ExprKind::has_effect);
    body.walk_expr(pointer, &mut |node| {
        is_repeatable &=
            !matches!(node, crate::ir::Node::Expr(part) if types.is_volatile(body.exprs[part].ty));
    });
    let is_bytes = types.is_void(target) || types.is_integer(target) && types.size_of(target) == Some(1);
    let is_upward = (mask..=MAX_PADDING).contains(&added) && (mask + 1).is_power_of_two();
    (is_bytes && is_repeatable && is_upward).then_some(Rounding { pointer, added, mask })
}

/// `None` unless `expr` is an integer that holds a whole address.
fn without_conversions(types: &Types, body: &Body, mut expr: ExprId) -> Option<ExprId> {
    is_whole_word(types, body.exprs[expr].ty).then_some(())?;
    while let ExprKind::Convert(operand) = *body.kind(expr)
        && is_whole_word(types, body.exprs[operand].ty)
    {
        expr = operand;
    }
    Some(expr)
}

fn replace_rounding(body: &mut Body, cast: ExprId, old: ExprId, Rounding { pointer, added, mask }: Rounding) {
    retire_above(body, old, pointer);
    let copy = body.duplicate(pointer);
    let mut number = |kind| body.add(kind, TypeId::ULONG, cast);
    let address = number(ExprKind::Convert(copy));
    let mut padding = number(ExprKind::Unary(UnaryOp::Negate, address));
    let surplus = added - mask;
    for (op, operand) in [(BinaryOp::Sub, surplus), (BinaryOp::And, mask), (BinaryOp::Add, surplus)] {
        if operand > 0 || op == BinaryOp::And {
            let operand = number(ExprKind::Int(operand, IntStyle::Decimal));
            padding = number(ExprKind::Binary(op, padding, operand));
        }
    }
    let bytes = body.add(ExprKind::Convert(pointer), TypeId::CHAR_POINTER, cast);
    let sum = body.add(ExprKind::Offset(BinaryOp::Add, bytes, padding), TypeId::CHAR_POINTER, cast);
    body.exprs[cast].kind = ExprKind::Convert(sum);
}
