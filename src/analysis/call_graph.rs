//! Which functions name which, and the cycles among them.

use index_vec::{IndexVec, index_vec};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::ir::{Program, SymbolId};

#[derive(Default)]
pub struct CallGraph {
    /// The strongly connected components, callees before their callers.
    components: Vec<Vec<SymbolId>>,
    component_of: IndexVec<SymbolId, usize>,
    callers: IndexVec<SymbolId, Vec<SymbolId>>,
    is_node: IndexVec<SymbolId, bool>,
}

impl CallGraph {
    pub fn new(program: &Program) -> CallGraph {
        CallGraph::among(program, &|id| program.is_function(id))
    }

    /// With only the calls between the functions that pass the test.
    pub fn among(program: &Program, test: &dyn Fn(SymbolId) -> bool) -> CallGraph {
        let mut graph = DiGraph::<(), ()>::new();
        let mut callers = index_vec![Vec::new(); program.symbols.len()];
        program.symbols.indices().for_each(|_| _ = graph.add_node(()));
        for caller in program.symbols.indices().filter(|&id| test(id)) {
            for &callee in program.uses[caller].iter().filter(|&&id| test(id)) {
                graph.add_edge(NodeIndex::new(caller.index()), NodeIndex::new(callee.index()), ());
                callers[callee].push(caller);
            }
        }
        let symbols = |nodes: Vec<NodeIndex>| nodes.iter().map(|node| SymbolId::new(node.index())).collect();
        let components: Vec<Vec<SymbolId>> =
            petgraph::algo::kosaraju_scc(&graph).into_iter().map(symbols).collect();
        let mut component_of = index_vec![0; program.symbols.len()];
        for (number, component) in components.iter().enumerate() {
            component.iter().for_each(|&id| component_of[id] = number);
        }
        CallGraph {
            components,
            component_of,
            callers,
            is_node: program.symbols.indices().map(test).collect(),
        }
    }

    pub fn has(&self, function: SymbolId) -> bool {
        self.is_node[function]
    }

    pub fn share_cycle(&self, a: SymbolId, b: SymbolId) -> bool {
        self.component_of[a] == self.component_of[b]
    }

    /// Calls `update` on each symbol, callees first, and again while it reports a change to a callee.
    pub fn solve(&self, mut update: impl FnMut(SymbolId) -> bool) {
        let mut is_pending = index_vec![true; self.callers.len()];
        for component in &self.components {
            let mut pending = std::collections::VecDeque::from(component.clone());
            while let Some(id) = pending.pop_front() {
                is_pending[id] = false;
                if update(id) {
                    let waiting = self.callers[id].iter().copied();
                    pending
                        .extend(waiting.filter(|&caller| !std::mem::replace(&mut is_pending[caller], true)));
                }
            }
        }
    }
}
