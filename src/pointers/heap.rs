//! Calls that allocate or free, whether directly, through a wrapper or through a hook.

use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::graph::{Deferred, Graph, Sizes};
use super::hooks::Hooks;
use super::{Slot, Ty};
use crate::analysis::allocators::{Allocator, Allocators};
use crate::ir::{Body, ExprId, ExprKind, Role, SymbolId};

/// A call whose arguments have been visited.
pub struct HeapCall<'a> {
    pub caller: SymbolId,
    pub body: &'a Body,
    pub expr: ExprId,
    pub args: Vec<(ExprId, Ty)>,
    pub result: Ty,
    /// The most that each argument can be, if it is a small natural number.
    pub limits: Vec<Option<u32>>,
    /// Its block is one of `analysis::built_texts`.
    pub is_built_text: bool,
}

/// Go allocates this much without fail, as far as any program can count on that.
pub const SURE_SIZE: u64 = 1 << 30;
/// From this size on, the runtime's `Release` may give a block's pages back.
pub const LARGE_SIZE: u64 = 16 << 10;

impl<'a> HeapCall<'a> {
    pub fn apply(&self, graph: &mut Graph<'a>, allocator: &Allocator) {
        graph.loc = self.body.exprs[self.expr].loc;
        let mut passed = allocator.passed.iter().map(|&position| self.args[position]);
        if matches!(allocator.role, Role::Release | Role::Reallocate)
            && let Some((_, old)) = passed.next()
        {
            graph.mark(old.slot, Facts::FREED);
            if allocator.role == Role::Release {
                return;
            }
            graph.flow(old, self.result);
            graph.mark(self.result.slot, Facts::INDEXED | Facts::FREED | Facts::ORIGINAL);
        }
        let may_give_null = self.may_fail(allocator) && allocator.may_give_null;
        let contents = if self.is_built_text { Facts::EMPTY } else { Facts::BYTES };
        graph.mark(self.result.slot, contents | Facts::ALLOCATED | Facts::TO_OTHER_OBJECT);
        graph.mark(
            self.result.slot,
            if allocator.role == Role::StackAllocate { Facts::ON_STACK } else { Facts::empty() },
        );
        graph.mark(self.result.slot, if may_give_null { Facts::FALLIBLE } else { Facts::empty() });
        if self.limit(allocator).is_none_or(|size| size >= LARGE_SIZE) {
            graph.mark(self.result.slot, Facts::LARGE);
        }
        let sizes = Sizes::new(self.body, passed.map(|(size, _)| size).collect());
        graph.deferred.push(Deferred::Allocation {
            node: self.result.slot,
            sizes,
            is_zeroed: allocator.zeroes,
        });
    }

    /// The most bytes that the call can ask for.
    fn limit(&self, allocator: &Allocator) -> Option<u64> {
        let mut factors = allocator.passed.iter().skip(usize::from(allocator.role == Role::Reallocate));
        factors.try_fold(1u64, |size, &position| size.checked_mul(self.limits[position]?.into()))
    }

    /// `realloc` also gives null for a size of zero.
    fn may_fail(&self, allocator: &Allocator) -> bool {
        match allocator.role {
            Role::Release => false,
            Role::Reallocate => true,
            _ => self.limit(allocator).is_none_or(|size| size > SURE_SIZE),
        }
    }

    /// Whether the call has the arguments and the result that `allocator` works with.
    pub fn suits(&self, graph: &Graph, allocator: &Allocator) -> bool {
        let takes_block = matches!(allocator.role, Role::Release | Role::Reallocate);
        let fits = |(index, &position): (usize, &usize)| {
            self.args
                .get(position)
                .is_some_and(|(_, ty)| graph.program.types.is_pointer(ty.c) == (takes_block && index == 0))
        };
        // gcc goes from right to left, and the rewritten call evaluates what it passes on last.
        let has_effect = |&position: &usize| self.body.contains(self.args[position].0, ExprKind::has_effect);
        let mut effects =
            (0..self.args.len()).filter(has_effect).skip_while(|at| allocator.passed.contains(at));
        // The product of two negative numbers is a size, though neither is a count.
        let may_be_negative = |&&at: &&usize| {
            self.args
                .get(at)
                .and_then(|(_, ty)| graph.program.types.int_range(ty.c))
                .is_some_and(|range| range.signed)
                && self.limits[at].is_none()
        };
        allocator.passed.iter().enumerate().all(fits)
            && allocator.passed.iter().filter(may_be_negative).count() < 2
            && !effects.any(|at| allocator.passed.contains(&at))
            && (allocator.role == Role::Release || self.result.slot.is_node())
    }

    /// Connects the arguments that are not passed on, or all of them, to `function`.
    pub fn connect(&self, graph: &mut Graph, function: Ty, allocator: Option<&Allocator>) {
        graph.loc = self.body.exprs[self.expr].loc;
        let signature = graph.signature(function);
        for (position, (&(_, arg), &param)) in self.args.iter().zip(&signature[1..]).enumerate() {
            if !allocator.is_some_and(|allocator| allocator.passed.contains(&position)) {
                graph.flow(arg, param);
            }
        }
        if allocator.is_none() {
            graph.flow(signature[0], self.result);
        }
    }
}

pub struct Forwarded {
    pub allocator: Allocator,
    /// `None` for a call through a hook.
    pub wrapper: Option<SymbolId>,
    /// The block that is allocated or freed.
    pub block: Ty,
    /// The allocation may fail, and then the wrapper has something to do.
    pub handles_failure: bool,
}

#[derive(Default)]
pub struct Heap<'a> {
    pub allocators: Allocators,
    /// Each node that takes a function's address.
    pub function_addresses: Vec<(Slot, SymbolId)>,
    pub hooks: Hooks<'a>,
    /// The calls that count as the library's although they are to the program's functions.
    pub forwarded: FxHashMap<(SymbolId, ExprId), Forwarded>,
    /// The string that `strtok` keeps.
    pub split_rest: Option<Ty>,
}

impl<'a> Heap<'a> {
    pub fn new(allocators: Allocators) -> Heap<'a> {
        Heap { allocators, ..Heap::default() }
    }

    pub fn forward(&mut self, call: &HeapCall, wrapper: Option<SymbolId>, allocator: Allocator) {
        let block =
            if allocator.role == Role::Release { call.args[allocator.passed[0]].1 } else { call.result };
        let handles_failure = allocator.handles_failure && call.may_fail(&allocator);
        self.forwarded
            .insert((call.caller, call.expr), Forwarded { allocator, wrapper, block, handles_failure });
    }
}
