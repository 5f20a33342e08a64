//! Decides how each pointer is represented in Go. `docs/memory.md` gives the rules.
//!
//! Every level of every pointer in the program is a node. `collect` walks the bodies and records
//! what is done with each node and where its value flows, and `solve` spreads those facts along
//! the flows. Each node is visited once for each fact, so the time is linear. The lowering then
//! asks this module for representations and nothing else.

mod addresses;
mod adjacency;
mod advice;
mod aliases;
mod attempts;
mod border;
mod byte_sizes;
mod calls;
mod casts;
mod collect;
mod cycles;
mod dead_code;
mod distances;
mod explain;
mod extents;
mod facts;
mod flows;
mod generics;
mod graph;
mod heap;
mod hooks;
pub mod indexes;
mod layouts;
mod loans;
mod margins;
mod measurements;
pub mod native;
mod neighbours;
mod observed;
mod operands;
mod origins;
mod overlays;
mod owners;
mod pairs;
mod places;
mod plan;
mod representation;
mod roles;
mod routes;
mod rules;
mod sizes;
mod sole_types;
mod solve;
mod steps;
mod tails;
mod texts;
mod threads;
mod variadic_flows;
mod variadics;
mod wishes;

use std::sync::{Arc, OnceLock};

use index_vec::{IndexVec, index_vec};

use crate::analysis::effects::AliasClass;
use crate::analysis::layouts::Exposures;
use crate::analysis::summaries::library_heap_call;
use crate::analysis::{Proofs, allocators};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{Body, ExprId, ExprKind, LocalId, Program, Role, SymbolId};
use crate::project::PointerMode;
use facts::Facts;
use graph::Graph;

pub use allocators::Product;
pub use border::{Border, CallerUse};
pub use calls::end_pointer;
pub use explain::Share;
pub use generics::Owner;
pub use heap::{Forwarded, LARGE_SIZE, SURE_SIZE};
pub use hooks::Hook;
pub use layouts::Observation;
pub use loans::LoanStorage;
pub use margins::{Margins, is_plain, outermost_array};
pub use observed::Pinning;
pub use operands::alignment_test;
pub use owners::Ascent;
pub use representation::{Properties, Repr};
pub use routes::{Reached, Routes};
pub use sizes::{Count, element_count};
pub use wishes::declared_shape;

/// The analysis's handle on the pointers inside a type: a node for a pointer or an array of
/// them, a list of nodes for a function, and the type arguments of a generic record. Other records' pointers
/// belong to their fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u32);

impl Slot {
    /// Of a type without pointers, and of a null pointer constant.
    pub const NONE: Slot = Slot(u32::MAX);
    /// Of a type that Go code declares, where every pointer is raw.
    pub const FOREIGN: Slot = Slot(u32::MAX - 1);

    pub fn is_node(self) -> bool {
        self.0 < Slot::FOREIGN.0
    }
}

/// A C type with its pointers' representations, which together give a Go type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ty {
    pub c: TypeId,
    pub slot: Slot,
}

impl Ty {
    pub const fn plain(c: TypeId) -> Ty {
        Ty { c, slot: Slot::NONE }
    }

    pub const fn foreign(c: TypeId) -> Ty {
        Ty { c, slot: Slot::FOREIGN }
    }

    /// The pointer at a node. The node knows its target, so the C type does not matter.
    pub const fn pointer(slot: Slot) -> Ty {
        Ty { c: TypeId::VOID_POINTER, slot }
    }

    pub const fn with(self, c: TypeId) -> Ty {
        Ty { c, slot: self.slot }
    }
}

/// Go clears a variable each time that it is declared, and may allocate it. Past this size, that costs
/// more than a frame.
pub const MAX_CLEARED_BYTES: u64 = 8 << 10;

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// An ordinary Go variable whose address is never kept.
    Private,
    /// An ordinary Go variable.
    Addressed,
    /// Raw pointers reach it, but only ones on the stack.
    Stack,
    /// Its raw address may be stored anywhere.
    OffHeap,
}

#[derive(Default)]
struct BodySlots {
    /// For an array of unknown or variable size, the pointer to its first element.
    exprs: IndexVec<ExprId, Slot>,
    locals: IndexVec<LocalId, Slot>,
    homes: IndexVec<LocalId, Slot>,
}

impl BodySlots {
    fn empty(body: &Body) -> BodySlots {
        let locals = index_vec![Slot::NONE; body.locals.len()];
        BodySlots { exprs: index_vec![Slot::NONE; body.exprs.len()], homes: locals.clone(), locals }
    }
}

pub struct Pointers<'a> {
    pub proofs: Arc<Proofs<'a>>,
    graph: Graph<'a>,
    heap: heap::Heap<'a>,
    symbols: IndexVec<SymbolId, Slot>,
    homes: IndexVec<SymbolId, Slot>,
    bodies: IndexVec<SymbolId, BodySlots>,
    variadic_readers: rustc_hash::FxHashSet<SymbolId>,
    first_plan: plan::Plan,
    left_out: rustc_hash::FxHashSet<SymbolId>,
    alias_classes: OnceLock<Vec<AliasClass>>,
    own_links: OnceLock<IndexVec<RecordId, Vec<usize>>>,
    whole_holders: OnceLock<rustc_hash::FxHashSet<crate::ir::Holder>>,
}

pub fn analyse<'a>(program: &'a Program, exposures: &Exposures, mode: PointerMode) -> Pointers<'a> {
    // A library's caller may install any function as a hook.
    analyse_with_callers(program, exposures, mode, program.main.is_some(), None)
}

/// `knows_hooks` says that nothing outside the C can install an allocator. `add_callers` adds what
/// a library's callers do, and may be called again.
pub fn analyse_with_callers<'a>(
    program: &'a Program,
    exposures: &Exposures,
    mode: PointerMode,
    knows_hooks: bool,
    add_callers: Option<&mut dyn FnMut(&mut Border)>,
) -> Pointers<'a> {
    attempts::best(program, exposures, mode, knows_hooks, add_callers)
}

impl Pointers<'_> {
    pub fn program(&self) -> &Program {
        self.graph.program
    }

    pub fn symbol(&self, id: SymbolId) -> Ty {
        Ty { c: self.graph.program.symbols[id].ty, slot: self.symbols[id] }
    }

    /// A constant's definition is the body of no symbol, and has no slots.
    pub fn expr_slot(&self, body: SymbolId, expr: ExprId) -> Slot {
        self.bodies.get(body).map_or(Slot::NONE, |slots| slots.exprs[expr])
    }

    pub fn local_slot(&self, body: SymbolId, local: LocalId) -> Slot {
        self.bodies[body].locals[local]
    }

    /// The call of `malloc` or its kin that a call of a wrapper stands for.
    pub fn forwarded_call(&self, body: SymbolId, call: ExprId) -> Option<&Forwarded> {
        self.heap.forwarded.get(&(body, call))
    }

    /// For a call of `malloc`, its kin or a wrapper: the role, and the position of any block that it takes.
    pub fn heap_call(&self, body: SymbolId, call: ExprId) -> Option<(Role, Option<usize>)> {
        match self.forwarded_call(body, call).map(|call| &call.allocator) {
            Some(allocator) => {
                let takes_block = matches!(allocator.role, Role::Reallocate | Role::Release);
                Some((allocator.role, allocator.passed.first().copied().filter(|_| takes_block)))
            }
            None => library_heap_call(self.graph.program, body, call),
        }
    }

    pub fn is_allocator(&self, id: SymbolId) -> bool {
        self.heap.allocators.contains_key(&id)
    }

    /// Whether `id` is an allocator's wrapper that is no longer needed, since all its calls are rewritten.
    pub fn is_spent(&self, id: SymbolId) -> bool {
        let program = self.graph.program;
        let is_private =
            program.main.is_some() || program.symbols[id].linkage != crate::ir::Linkage::External;
        if !is_private
            || !self.heap.allocators.contains_key(&id)
            || self.heap.function_addresses.iter().any(|&(_, taken)| taken == id)
        {
            return false;
        }
        let is_rewritten = |user: SymbolId, call: ExprId| {
            self.heap.forwarded.get(&(user, call)).is_some_and(|call| {
                call.wrapper == Some(id) && self.is_managed(call.block) && !call.handles_failure
            })
        };
        let mut users =
            program.uses.iter_enumerated().filter(|(_, used)| used.contains(&id)).map(|(user, _)| user);
        users.all(|user| user != id && self.is_spent(user) || self.is_left_out(user) || program.body(user).is_none_or(|body| {
            body.exprs.iter_enumerated().all(|(call, expr)| {
                !matches!(expr.kind, ExprKind::Call(callee, _) if matches!(*body.kind(callee), ExprKind::Symbol(used) if used == id)) || is_rewritten(user, call)
            })
        }))
    }

    /// Whether nothing uses the definition, and it would make other pointers raw.
    pub fn is_left_out(&self, id: SymbolId) -> bool {
        self.left_out.contains(&id)
    }

    /// As the record declares it. `member` gives the type in one instance of a generic record.
    pub fn field(&self, record: RecordId, index: usize) -> Ty {
        self.graph.field(record, index)
    }

    /// The result, then the parameters.
    pub fn signature(&self, function: Ty) -> Vec<Ty> {
        self.graph.signature(function)
    }

    pub fn local_home(&self, body: SymbolId, local: LocalId) -> Home {
        self.home(self.bodies[body].homes[local])
    }

    /// Whether the C may store to the variable through a pointer.
    pub fn is_written_through_address(&self, id: SymbolId) -> bool {
        self.graph.facts(self.homes[id]).contains(Facts::WRITTEN)
    }

    pub fn symbol_home(&self, id: SymbolId) -> Home {
        self.home(self.homes[id])
    }

    fn home(&self, node: Slot) -> Home {
        let facts = self.graph.facts(node);
        if !node.is_node() {
            Home::Private
        } else if !facts.contains(Facts::RAW) {
            Home::Addressed
        } else if facts.contains(Facts::STORED) {
            Home::OffHeap
        } else {
            Home::Stack
        }
    }

    /// What the Go pointer points to. A managed `void *` takes the one type that it is used as.
    pub fn pointee(&self, pointer: Ty) -> Ty {
        let target = self.graph.target(pointer);
        let program = self.graph.program;
        let is_open = match program.types.is_void(target.c) {
            true => !self.graph.facts(self.graph.generics.model(pointer.slot)).contains(Facts::RAW),
            false => program.is_unprototyped(target.c),
        };
        pointer
            .slot
            .is_node()
            .then(|| self.graph.own_content(pointer.slot).filter(|_| is_open))
            .flatten()
            .unwrap_or(target)
    }

    /// Whether the memory behind `pointer` may be larger than its type.
    pub fn may_be_raw(&self, pointer: Ty) -> bool {
        !pointer.slot.is_node() || self.graph.facts(pointer.slot).contains(Facts::FROM_RAW)
    }

    /// Whether it is no word, but may hold a small number in the form that `Word.Held` gives it.
    pub fn may_hold_number(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::FROM_WORD | Facts::RAW)
            && !self.properties(pointer).is_integer
    }

    /// Whether each value that it gets is proved to be followed.
    pub fn is_followed(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::FOLLOWED)
    }

    pub fn may_be_raw_sum(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::FROM_RAW | Facts::SUM)
    }

    pub fn is_tested_for_null(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::NULL_TESTED)
    }

    /// Whether it is compared with null or with another pointer.
    pub fn is_compared(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).intersects(Facts::NULL_TESTED | Facts::IDENTITY)
    }

    pub fn may_be_offset(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::OFFSET)
    }

    pub fn may_be_null(&self, pointer: Ty) -> bool {
        !pointer.slot.is_node()
            || self.graph.facts(pointer.slot).intersects(Facts::NULLABLE | Facts::NULL_SUM | Facts::FROM_WORD)
    }

    /// Whether it is a part's address that must be the same number as in C, even if the object is null.
    pub fn is_exact(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::EXACT)
    }

    /// Whether Go code, or a comparison, can tell that it is null.
    pub fn is_null_seen(&self, pointer: Ty) -> bool {
        let tests = Facts::NULL_TESTED | Facts::IDENTITY | Facts::NULL_SENSITIVE | Facts::FREED | Facts::RAW;
        self.graph.facts(pointer.slot).intersects(tests)
    }

    /// Whether it is compared with another pointer, or subtracted.
    pub fn is_related_to_others(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).intersects(Facts::IDENTITY | Facts::NEEDS_BASE)
    }

    /// Whether the block has to have an address like `malloc`'s: aligned, and distinct from all others.
    pub fn needs_true_address(&self, block: Ty, may_be_empty: bool) -> bool {
        let facts = self.graph.facts(block.slot);
        facts.contains(Facts::ALIGNMENT_TESTED) && !self.is_word_aligned(self.pointee(block).c)
            || facts.contains(Facts::WIDELY_ALIGNED)
            || facts.intersects(Facts::REMEMBERED | Facts::NUMBERED)
            || may_be_empty && facts.contains(Facts::IDENTITY)
    }

    /// Whether the block holds pointers, and the program may see its address as a number.
    pub fn is_seen_with_pointers(&self, block: Ty) -> bool {
        self.graph.facts(block.slot).intersects(Facts::REMEMBERED | Facts::NUMBERED)
            && self.graph.program.types.holds_pointers(self.pointee(block).c)
    }

    fn is_word_aligned(&self, ty: TypeId) -> bool {
        self.graph.program.types.natural_align(ty) >= 8
    }

    /// Whether it may point to a large block that some pointer in memory also points to.
    pub fn may_be_large_and_held(&self, pointer: Ty) -> bool {
        let facts = self.graph.facts(pointer.slot);
        // Go code may have been handed the block, and be unaware that it is freed.
        !self.graph.program.has_go_callers
            && facts.contains(Facts::LARGE)
            && facts.intersects(Facts::STORED | Facts::LOADED)
    }

    /// Whether the runtime may keep the pointer's object alive, so that no other gets its address.
    pub fn may_be_remembered(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::FROM_REMEMBERED)
    }

    pub fn may_be_past_null(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::PAST_NULL)
    }

    pub fn may_be_reinterpreted(&self, pointer: Ty) -> bool {
        self.may_be_raw(pointer)
            || self.graph.facts(pointer.slot).intersects(Facts::REINTERPRETED | Facts::VIEWED)
    }

    pub fn measures_stack(&self, body: SymbolId, local: LocalId) -> bool {
        let home = self.bodies.get(body).and_then(|slots| slots.homes.get(local));
        self.graph.facts(home.copied().unwrap_or(Slot::NONE)).contains(Facts::MEASURES_STACK)
    }
}
