//! Library calls that Go has its own words for, one kind to a file.
//!
//! A rewrite only picks the spelling: the pointer analysis has already decided whose memory it is.
//!
//! | C | Go | File |
//! |---|---|---|
//! | `malloc`, `realloc`, `strdup` | `new`, `make` | `allocation`, with `counts` and `wrappers` |
//! | `free` | Nothing, or a nil | `release` |
//! | `memcpy`, `memset` | `copy`, `clear`, an assignment | `copies` |
//! | `memcmp` | `==` | `equality` |
//! | `strlen`, `strcmp`, `strtok` | `len`, a comparison, `libc.Split` | `text` |
//! | `strdup`, `strcpy`, `strcat`, `sprintf` | `=`, `+` | `building` |
//! | `isspace` | `libc.IsSpace` | `predicates` |
//! | `printf`, `fprintf` | `fmt` | `printing` |
//! | `assert` | `libc.Assert` | `assertions` |
//! | `qsort`, `bsearch` | Generic calls | `sorting` |
//! | The first three on a type parameter | `libc.Allocate` and its kin | `generic` |
//! | A function that a hint gives Go's types | Its call | `native` |

mod allocation;
mod assertions;
mod building;
mod copies;
mod counts;
mod equality;
mod generic;
mod native;
mod predicates;
mod printing;
mod release;
mod sorting;
mod text;
mod wrappers;

use crate::ctypes::TypeId;
use crate::gotypes::Value;
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ExprId, ExprKind, Role};
use crate::lower::{Call, Lowering, Rewriter, Rewritten};
use crate::pointers::{Count, Forwarded, Ty, element_count};

pub struct Rewrites;

impl Rewriter for Rewrites {
    fn library_call(&self, lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
        if let Some(rewritten) =
            building::allocate(lowering, call).or_else(|| generic::library_call(lowering, call))
        {
            return Some(rewritten);
        }
        match call.role {
            Role::Allocate
            | Role::AllocateZeroed
            | Role::StackAllocate
            | Role::Reallocate
            | Role::DuplicateText => allocation::allocate(lowering, call),
            Role::Release => release::release(lowering, call),
            Role::Copy | Role::Fill => copies::copy_or_clear(lowering, call),
            Role::Sort | Role::Search => sorting::sort_or_search(lowering, call),
            Role::Split => text::split(lowering, call),
            Role::Length => text::length(lowering, call),
            Role::CompareBytes | Role::CompareText | Role::Pure => None,
            Role::CopyText | Role::AppendText | Role::PrintText => None,
            Role::Spawn | Role::SetJump | Role::Errno => None,
        }
    }

    fn forwarded_call(
        &self,
        lowering: &mut Lowering,
        forwarded: &Forwarded,
        expr: ExprId,
        wanted: Option<Ty>,
    ) -> Option<Rewritten> {
        wrappers::forwarded_call(lowering, forwarded, expr, wanted)
    }

    fn call_test(
        &self,
        lowering: &mut Lowering,
        op: BinaryOp,
        call: ExprId,
        zero: Option<ExprId>,
    ) -> Option<Value> {
        let ExprKind::Call(callee, ref args) = *lowering.body.kind(call) else {
            return None;
        };
        if zero.is_some_and(|zero| lowering.constant(zero) != Some(0)) {
            return None;
        }
        text::comparison(lowering, op, callee, args)
            .or_else(|| equality::test(lowering, op, callee, args))
            .or_else(|| predicates::test(lowering, op, callee, args))
    }

    fn statement(&self, lowering: &mut Lowering, expr: ExprId) -> Option<()> {
        match *lowering.body.kind(expr) {
            ExprKind::Call(_, ref args) => {
                building::write(lowering, expr, args).or_else(|| printing::print(lowering, expr, args))
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                assertions::assertion(lowering, condition, then, otherwise)
            }
            _ => None,
        }
    }

    fn relaid_bytes(&self, lowering: &mut Lowering, size: ExprId) -> Option<Value> {
        counts::relaid_bytes(lowering, size)
    }
}

/// How many `element`s the product of `sizes` has room for, if that can be read off.
fn count_of(lowering: &Lowering, sizes: &[ExprId], element: Ty) -> Option<Count> {
    if element.c == TypeId::PARAMETER {
        let factors = sizes.iter().filter_map(|&size| lowering.pointers.generic_count(lowering.symbol, size));
        return Some(Count { factors: factors.flatten().copied().collect(), times: 1, by_sizeof: true });
    }
    element_count(lowering.types, lowering.body, sizes, lowering.types.size_of(element.c)?)
}

fn lower_count(lowering: &mut Lowering, count: &Count) -> Value {
    let times = lowering.go.literal(Constant::Int(count.times.into()), TypeId::ULONG);
    let factors = lowering.arguments(&count.factors, |lowering, _, factor| lowering.index(factor));
    factors.into_iter().rfold(times, |product, factor| lowering.product(factor, product))
}
