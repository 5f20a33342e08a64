//! Calls through function pointers that could be allocators.
//!
//! Which functions a pointer can hold is known only once every body has been seen. So in the first pass such
//! calls wait until then. Each decision is checked in the solved graph, and taken back if it does not hold.

use rustc_hash::{FxHashMap, FxHashSet};

use super::collect::Collector;
use super::facts::Facts;
use super::graph::Graph;
use super::heap::{Heap, HeapCall};
use super::{Pointers, Slot, Ty};
use crate::analysis::allocators::{Allocator, has_allocator_type};
use crate::ir::{ExprId, ExprKind, SymbolId};

/// What a function pointer may hold, apart from null.
#[derive(Clone, Debug, PartialEq)]
pub enum Hook {
    Nothing,
    /// Wrappers that all do the same.
    Allocator(Allocator),
    Only(SymbolId),
}

pub type Decisions = FxHashMap<(SymbolId, ExprId), Hook>;

#[derive(Default)]
pub struct Hooks<'a> {
    waiting: Vec<(Ty, HeapCall<'a>)>,
    /// The calls that have been taken for hooks, with their pointers.
    taken: Vec<((SymbolId, ExprId), Slot)>,
    pub decisions: Decisions,
}

pub enum Hooked {
    No,
    /// With the slot of the result.
    Done(Slot),
    To(SymbolId),
}

impl<'a> Collector<'_, 'a> {
    pub fn hook_call(&mut self, expr: ExprId, callee: ExprId, pointer: Ty, args: &[ExprId]) -> Hooked {
        let function = self.graph.target(pointer);
        let Some(decisions) = &self.plan.hooks else {
            if !pointer.slot.is_node()
                || !has_allocator_type(self.types, function.c)
                || self.body.contains(callee, ExprKind::has_effect)
            {
                return Hooked::No;
            }
            let call = self.heap_call(expr, args);
            // What it is connected to is not known yet, so its function cannot be generic.
            for &(_, ty) in call.args.iter().chain([&(expr, call.result)]) {
                self.graph.share(ty);
            }
            let result = call.result.slot;
            self.heap.hooks.waiting.push((pointer, call));
            return Hooked::Done(result);
        };
        let Some(hook) = decisions.get(&(self.symbol, expr)) else { return Hooked::No };
        if let Hook::Only(id) = *hook {
            if !self.graph.generics.is_generic(id) {
                return Hooked::No;
            }
            self.heap.hooks.take((self.symbol, expr), pointer.slot, hook.clone());
            return Hooked::To(id);
        }
        let call = self.heap_call(expr, args);
        self.heap.connect_hook(self.graph, pointer, &call, Some(hook.clone()));
        Hooked::Done(call.result.slot)
    }
}

impl Hooks<'_> {
    fn take(&mut self, call: (SymbolId, ExprId), pointer: Slot, hook: Hook) {
        self.taken.push((call, pointer));
        self.decisions.insert(call, hook);
    }
}

impl<'a> Heap<'a> {
    fn connect_hook(&mut self, graph: &mut Graph<'a>, pointer: Ty, call: &HeapCall<'a>, hook: Option<Hook>) {
        match &hook {
            Some(Hook::Allocator(allocator)) => {
                call.connect(graph, graph.target(pointer), Some(allocator));
                call.apply(graph, allocator);
                self.forward(call, None, allocator.clone());
            }
            Some(Hook::Nothing) => {}
            _ => call.connect(graph, graph.target(pointer), None),
        }
        hook.into_iter().for_each(|hook| self.hooks.take((call.caller, call.expr), pointer.slot, hook));
    }

    /// What each region of function pointers holds, where that is something and may not be a hook.
    fn held(&self, graph: &Graph) -> FxHashMap<Slot, Option<Hook>> {
        let mut regions = FxHashMap::default();
        for &(node, function) in &self.function_addresses {
            let hook =
                Some(self.allocators.get(&function).cloned().map_or(Hook::Only(function), Hook::Allocator));
            regions
                .entry(graph.region(node))
                .or_insert(hook.clone())
                .take_if(|known| Some(&*known) != hook.as_ref());
        }
        let casts = graph.casts.iter().flat_map(|cast| [cast.from, cast.to]);
        regions.extend(casts.chain(graph.generics.twinned()).map(|node| (graph.region(node), None)));
        regions
    }

    pub fn settle_waiting_calls(&mut self, graph: &mut Graph<'a>) {
        let waiting = std::mem::take(&mut self.hooks.waiting);
        let held = if waiting.is_empty() { FxHashMap::default() } else { self.held(graph) };
        let hooks = Vec::from_iter(waiting.iter().map(|(pointer, call)| {
            let hook = held.get(&graph.region(pointer.slot)).cloned().unwrap_or(Some(Hook::Nothing));
            hook.filter(|hook| match hook {
                Hook::Allocator(allocator) => call.suits(graph, allocator),
                _ => !graph.program.has_go_callers,
            })
        }));
        for ((pointer, call), hook) in waiting.into_iter().zip(hooks) {
            self.connect_hook(graph, pointer, &call, hook);
        }
    }

    /// The calls for which, in the solved graph, something else can reach the pointer.
    pub fn broken_hooks(&self, graph: &Graph) -> FxHashSet<(SymbolId, ExprId)> {
        let held = if self.hooks.taken.is_empty() { FxHashMap::default() } else { self.held(graph) };
        let holds = |call, pointer: Slot| {
            let region = graph.region(pointer);
            !graph.facts(pointer).intersects(Facts::FROM_WORD | Facts::FROM_GO)
                && held.get(&region).unwrap_or(&Some(Hook::Nothing)).as_ref()
                    == self.hooks.decisions.get(call)
        };
        self.hooks
            .taken
            .iter()
            .filter(|(call, pointer)| !holds(call, *pointer))
            .map(|&(call, _)| call)
            .collect()
    }
}

impl Pointers<'_> {
    /// What the pointer of a call is proved to hold.
    pub fn hook(&self, symbol: SymbolId, call: ExprId) -> Option<&Hook> {
        self.heap.hooks.decisions.get(&(symbol, call))
    }
}
