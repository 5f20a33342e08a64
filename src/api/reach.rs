//! The mutable globals that each exported function can get at.

use index_vec::IndexVec;

use crate::analysis::addresses::changeable_symbols;
use crate::analysis::reachability::Reachability;
use crate::ctypes::Qualifiers;
use crate::ir::{Program, SymbolFlags, SymbolId};
use crate::pointers::Pointers;

/// So many of a function's globals are known by name.
pub const LISTED_GLOBALS: usize = 6;

pub struct Reach {
    graph: Reachability,
    /// The variables that can change, and those whose initialisers point to them.
    pub mutable: Vec<SymbolId>,
    /// The first mutable globals that each symbol reaches; one more than is listed, if there are more.
    globals: IndexVec<SymbolId, Vec<SymbolId>>,
}

impl Reach {
    pub fn new(program: &Program, pointers: &Pointers, exports: &[SymbolId]) -> Reach {
        let graph = Reachability::new(program, exports);
        let is_shared = |id: SymbolId| {
            program.is_defined(id)
                && !program.is_function(id)
                && !program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
        };
        let live = || program.symbols.indices().filter(|&id| graph.is_live[id]);
        let changed = live().flat_map(|id| changeable_symbols(program, id));
        // C may cast `const` away again.
        let changed = changed
            .chain(live().filter(|&id| pointers.is_written_through_address(id)))
            .chain(exports.iter().copied());
        let is_const =
            |id: SymbolId| program.types.qualifiers(program.symbols[id].ty).contains(Qualifiers::CONST);
        let is_mutable = graph.leading_to(changed.filter(|&id| is_shared(id) && !is_const(id)), is_shared);
        let mutable = Vec::from_iter(program.symbols.indices().filter(|&id| is_mutable[id]));
        Reach { globals: graph.first_targets(&mutable, LISTED_GLOBALS + 1), graph, mutable }
    }

    pub fn is_live(&self, id: SymbolId) -> bool {
        self.graph.is_live[id]
    }

    pub fn globals(&self, id: SymbolId) -> &[SymbolId] {
        &self.globals[id]
    }

    /// For each symbol, whether it reaches one that passes the test.
    pub fn reaching(&self, test: impl Fn(SymbolId) -> bool) -> Vec<bool> {
        let targets = self.graph.is_live.indices().filter(|&id| self.is_live(id) && test(id));
        self.graph.leading_to(targets, |_| true).raw
    }
}
