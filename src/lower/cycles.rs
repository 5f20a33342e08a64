//! Finds the symbols that refer to each other in a circle.
//!
//! Go rejects a variable whose initialiser reaches the variable again, even through functions.
//! The entries that close such a circle are assigned in `init` instead.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::ir::{Program, SymbolId};

/// Each symbol's strongly connected component.
pub struct Cycles(Vec<usize>);

impl Cycles {
    pub fn new(program: &Program) -> Cycles {
        let edges = program
            .uses
            .iter_enumerated()
            .flat_map(|(user, used)| used.iter().map(move |used| (user.raw(), used.raw())));
        let graph = DiGraph::<(), ()>::from_edges(edges);
        let mut components: Vec<usize> = (0..program.symbols.len()).collect();
        for members in kosaraju_scc(&graph) {
            for member in &members {
                components[member.index()] = members[0].index();
            }
        }
        Cycles(components)
    }

    /// Given that `user` uses `used`, whether `used` leads back to `user`.
    pub fn leads_back(&self, user: SymbolId, used: SymbolId) -> bool {
        self.0[user.index()] == self.0[used.index()]
    }
}
