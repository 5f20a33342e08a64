//! What each function may do with the memory behind each parameter, and where its result comes from.
//!
//! A value is followed through private variables, arithmetic, casts and direct calls. Once it is
//! stored anywhere else or given to unknown code, it is kept, and anything may happen to it.

mod walk;

use index_vec::{IndexVec, index_vec};

use super::call_graph::CallGraph;
use super::cfg::reachable;
use crate::ir::{ExprId, Program, Role, SymbolId};
use crate::source::Loc;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Uses: u16 {
        const READ = 1 << 0;
        const WRITTEN = 1 << 1;
        /// The address may outlast the call.
        const KEPT = 1 << 2;
        /// The function itself passes it to `free` or `realloc`.
        const FREED = 1 << 3;
        /// It is indexed or stepped as the type that it is declared to point to.
        const INDEXED = 1 << 4;
        /// It is moved in any way, or given to a library function that takes any number of elements.
        const MOVED = 1 << 5;
        /// The result may be this address, or another one in its object.
        const RETURNED = 1 << 6;
        const RETURNED_MOVED = 1 << 7;
        /// It is indexed so by a variable, or stepped on in place.
        const ITERATED = 1 << 8;
        /// It is moved back by a subtraction, and it is moved in another way.
        const RETREATED = 1 << 9;
        const ADVANCED = 1 << 10;
        /// It is converted to an integer, or to a pointer to another type.
        const CAST = 1 << 11;
        const NULL_TESTED = 1 << 12;
        /// It is compared with a pointer from elsewhere, or subtracted.
        const COMPARED = 1 << 13;
        /// It is written where that can be seen, and not only because it is kept.
        const SEEN_WRITTEN = 1 << 14;
    }
}

impl Uses {
    const ESCAPES: Uses = Uses::READ.union(Uses::WRITTEN).union(Uses::KEPT);
    const STORE: Uses = Uses::WRITTEN.union(Uses::SEEN_WRITTEN);
    const TYPED: Uses = Uses::INDEXED.union(Uses::ITERATED);
    pub const RESULT: Uses = Uses::RETURNED.union(Uses::RETURNED_MOVED);

    /// Whether at most the one target is read or written, during the call.
    pub fn stays_on_target(self) -> bool {
        !self.outlasts_call() && !self.intersects(Uses::MOVED | Uses::CAST | Uses::COMPARED)
    }

    pub fn outlasts_call(self) -> bool {
        self.intersects(Uses::KEPT | Uses::FREED | Uses::RESULT)
    }
}

bitflags::bitflags! {
    /// Where a result may come from, besides the parameters, null and static storage.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sources: u8 {
        /// The start of a block that this call allocates and does not keep.
        const FRESH = 1 << 0;
        /// A block that this call allocates, and keeps or points into.
        const ALLOCATED = 1 << 1;
        const LOADED = 1 << 2;
        const STATIC = 1 << 3;
        /// A new block that nothing has written to.
        const BLANK = 1 << 4;
    }
}

#[derive(Clone, Default, PartialEq)]
struct Summary {
    params: Vec<Uses>,
    result: Sources,
}

/// What a call counts as: a role of the allocator's, and the position of the block that it takes.
pub type HeapCall<'h> = &'h dyn Fn(SymbolId, ExprId) -> Option<(Role, Option<usize>)>;

/// The same, for a call of the library's own function.
pub fn library_heap_call(
    program: &Program,
    function: SymbolId,
    call: ExprId,
) -> Option<(Role, Option<usize>)> {
    match program.role_of_call(program.body(function)?, call)? {
        role @ (Role::Allocate | Role::AllocateZeroed) => Some((role, None)),
        role @ (Role::Reallocate | Role::Release) => Some((role, Some(0))),
        _ => None,
    }
}

pub struct Summaries(IndexVec<SymbolId, Summary>);

impl Summaries {
    pub fn new(program: &Program, calls: &CallGraph, heap_call: HeapCall) -> Summaries {
        let mut all = Summaries(index_vec![Summary::default(); program.symbols.len()]);
        calls.solve(|symbol| {
            let Some(body) = program.body(symbol).filter(|_| calls.has(symbol)) else { return false };
            let mut summary = walk::summarise(program, heap_call, &all, (symbol, body), &mut |_, _, _| {});
            // Sources are only added, so that the solution ends.
            summary.result |= all.0[symbol].result;
            std::mem::replace(&mut all.0[symbol], summary) != all.0[symbol]
        });
        all
    }

    /// The summaries of the parameters of `functions` alone. This needs no pointer analysis.
    pub fn of_parameters(program: &Program, functions: impl IntoIterator<Item = SymbolId>) -> Summaries {
        let is_needed = reachable(program.symbols.len(), functions, |id| walk::given_parameters(program, id));
        let calls = CallGraph::among(program, &|id| is_needed[id] && program.is_function(id));
        Summaries::new(program, &calls, &|function, call| library_heap_call(program, function, call))
    }

    /// Where `function` first makes one of these uses of a parameter, itself or by a call.
    pub fn first_use(
        &self,
        program: &Program,
        function: SymbolId,
        position: usize,
        wanted: Uses,
    ) -> Option<Loc> {
        let (body, mut first) = (program.body(function)?, None);
        let heap_call = |function, call| library_heap_call(program, function, call);
        walk::summarise(program, &heap_call, self, (function, body), &mut |param, uses, loc| {
            first = first.or((param == position && uses.intersects(wanted)).then_some(loc));
        });
        first
    }

    pub fn uses(&self, function: SymbolId, position: usize) -> Uses {
        self.0[function].params.get(position).copied().unwrap_or(Uses::ESCAPES)
    }

    pub fn result(&self, function: SymbolId) -> Sources {
        self.0[function].result
    }

    /// Whether the result is null or a new block that only the caller knows.
    pub fn returns_fresh(&self, function: SymbolId) -> bool {
        let Summary { params, result } = &self.0[function];
        *result - Sources::BLANK == Sources::FRESH && !params.iter().any(|uses| uses.intersects(Uses::RESULT))
    }
}
