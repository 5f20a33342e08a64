//! Removes what control never reaches, but for its comments.
//!
//! `return a; f()` becomes `return a`.
//!
//! The flow graph follows Go's "terminating statements" and knows no condition's value, so
//! `go vet` finds nothing left. Every function is first given a final `return`, which therefore
//! stays exactly where Go asks for one. A dead declaration goes too: `hoist` declares a local
//! that is still in use.

use index_vec::{IndexVec, index_vec};

use super::lists::{is_empty, is_jump, push_notes, take_comments};
use crate::go::*;
use crate::stack::deeper;

// A stretch of straight code. The first ones follow the labels of the same number; for a loop or
// a switch, that is its end.
index_vec::define_index_type! { struct Node = u32; }

pub fn remove(func: &mut Func) {
    let successors = index_vec![Vec::new(); func.labels.len()];
    let mut graph = Graph { successors, nodes: Vec::new() };
    let entry = graph.node_after([]);
    graph.function(&mut func.body, &func.signature.results, entry);

    let mut reached = index_vec![false; graph.successors.len()];
    let mut pending = vec![entry];
    while let Some(node) = pending.pop() {
        reached[node] = true;
        pending.append(&mut graph.successors[node]);
    }
    if graph.nodes.iter().any(|&node| !reached[node]) {
        sweep(&mut func.body, &mut graph.nodes.iter().map(|&node| reached[node]));
    }
}

struct Graph {
    successors: IndexVec<Node, Vec<Node>>,
    /// Of each statement, in the order of `walk_stmts`.
    nodes: Vec<Node>,
}

fn node_of(label: LabelId) -> Node {
    Node::new(label.index())
}

impl Graph {
    fn node_after<const N: usize>(&mut self, predecessors: [Node; N]) -> Node {
        let node = self.successors.push(Vec::new());
        for predecessor in predecessors {
            self.successors[predecessor].push(node);
        }
        node
    }

    fn link(&mut self, from: Node, label: LabelId) {
        self.successors[from].push(node_of(label));
    }

    fn function(&mut self, body: &mut Vec<Stmt>, results: &Results, entry: Node) {
        let ends = matches!(body.last().map(|last| &last.kind), Some(StmtKind::Return(_)));
        if !ends {
            let values: Vec<Expr> = match results {
                Results::Unnamed(results) => results.iter().map(|result| result.zero.clone()).collect(),
                Results::Named(results) => results.iter().copied().map(Expr::Local).collect(),
            };
            body.extend((!values.is_empty()).then(|| StmtKind::Return(values).into()));
        }
        self.list(body, entry);
    }

    /// Returns the node at the list's end.
    fn list(&mut self, list: &mut [Stmt], entry: Node) -> Node {
        deeper(|| list.iter_mut().fold(entry, |node, stmt| self.stmt(stmt, node)))
    }

    fn stmt(&mut self, stmt: &mut Stmt, mut node: Node) -> Node {
        if let StmtKind::Label(label) = stmt.kind {
            self.link(node, label);
            node = node_of(label);
        }
        self.nodes.push(node);
        stmt.for_each_closure_mut(|closure| {
            self.function(&mut closure.body, &closure.signature.results, node)
        });
        match &mut stmt.kind {
            StmtKind::Block(body) => self.list(body, node),
            StmtKind::If(branch) => {
                let ends = [self.list(&mut branch.then, node), self.list(&mut branch.otherwise, node)];
                if ends.contains(&node) { node } else { self.node_after(ends) }
            }
            StmtKind::For(repeat) => {
                self.list(&mut repeat.body, node);
                self.list(&mut repeat.post, node);
                if repeat.condition.is_some() || repeat.range.is_some() {
                    node
                } else {
                    node_of(repeat.label)
                }
            }
            StmtKind::Switch(switch) => {
                for clause in &mut switch.clauses {
                    let end = self.list(&mut clause.body, node);
                    self.link(end, switch.label);
                }
                let has_default = switch.clauses.iter().any(|clause| clause.values.is_empty());
                if has_default { node_of(switch.label) } else { node }
            }
            StmtKind::Goto(label) | StmtKind::Break(Some(label)) => {
                self.link(node, *label);
                self.node_after([])
            }
            kind if is_jump(kind) => self.node_after([]),
            _ => node,
        }
    }
}

/// No jump enters a list, so all that is inside a dead statement is dead.
fn sweep(list: &mut [Stmt], reached: &mut impl Iterator<Item = bool>) {
    for stmt in list {
        if reached.next() == Some(true) || is_empty(stmt) {
            stmt.for_each_scope_mut(|inner| sweep(inner, reached));
            continue;
        }
        let mut comments = Vec::new();
        push_notes(&mut comments, take_comments(&mut stmt.notes));
        stmt.for_each_scope_mut(|inner| {
            walk_stmts_mut(inner, &mut |dead| {
                reached.next();
                push_notes(&mut comments, take_comments(&mut dead.notes));
            })
        });
        *stmt = StmtKind::Block(comments).into();
    }
}
