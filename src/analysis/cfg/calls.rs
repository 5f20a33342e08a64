//! What a call does to control: it may never return, or be sure to, with nothing else to show.

use index_vec::IndexVec;

use super::{Cfg, build};
use crate::analysis::call_graph::CallGraph;
use crate::ir::{Body, ExprId, ExprKind, Program, Role, StmtKind, SymbolFlags, SymbolId, walk_stmts};

/// Makes the graphs of a program.
pub struct ControlFlow<'a> {
    pub(super) program: &'a Program,
    pub calls: CallGraph,
    never_returns: IndexVec<SymbolId, bool>,
    only_computes: IndexVec<SymbolId, bool>,
}

impl<'a> ControlFlow<'a> {
    pub fn new(program: &'a Program) -> ControlFlow<'a> {
        let (calls, ids) = (CallGraph::new(program), || program.symbols.indices());
        let mut flow = ControlFlow {
            program,
            calls: CallGraph::default(),
            never_returns: ids()
                .map(|id| program.symbols[id].flags.contains(SymbolFlags::NO_RETURN))
                .collect(),
            only_computes: ids()
                .map(|id| {
                    program.mapping(id).and_then(|mapping| mapping.role).is_some_and(Role::writes_nothing)
                })
                .collect(),
        };
        calls.solve(|id| {
            let Some(body) = program.body(id).filter(|_| program.is_function(id)) else { return false };
            let before = (flow.never_returns[id], flow.only_computes[id]);
            flow.never_returns[id] = before.0 || flow.is_proved_not_to_return(id, body);
            flow.only_computes[id] = before.1 || flow.is_proved_only_to_compute(body);
            before != (flow.never_returns[id], flow.only_computes[id])
        });
        ControlFlow { calls, ..flow }
    }

    fn is_proved_not_to_return(&self, function: SymbolId, body: &Body) -> bool {
        // These two tests spare most functions a graph.
        let mut is_candidate = self.program.uses[function].iter().any(|&id| self.never_returns[id]);
        if is_candidate {
            walk_stmts(&body.stmts, &mut |stmt| is_candidate &= !matches!(stmt.kind, StmtKind::Return(_)));
        }
        is_candidate && {
            let graph = self.graph(body);
            !graph.reachable()[graph.exit()]
        }
    }

    fn is_proved_only_to_compute(&self, body: &Body) -> bool {
        let types = &self.program.types;
        let computes = |expr: ExprId| match *body.kind(expr) {
            _ if types.is_volatile(body.exprs[expr].ty) => false,
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                body.root_local(types, target).is_some()
            }
            ExprKind::Call(..) => self.only_computes(body, expr),
            ref other => !other.has_effect(),
        };
        body.exprs.indices().all(computes) && !self.graph(body).edges().iter().any(|edge| edge.leads_back())
    }

    pub fn never_returns(&self, function: SymbolId) -> bool {
        self.never_returns[function]
    }

    /// Whether `expr` is a call that never returns.
    pub fn ends_control(&self, body: &Body, expr: ExprId) -> bool {
        self.program.callee(body, expr).is_some_and(|id| self.never_returns[id])
    }

    /// Whether `expr` is a call that always returns, and writes none of its caller's memory.
    pub fn only_computes(&self, body: &Body, expr: ExprId) -> bool {
        self.program.callee(body, expr).is_some_and(|id| self.only_computes[id])
    }

    pub fn graph<'b>(&self, body: &'b Body) -> Cfg<'b> {
        build::graph(self, body)
    }
}
