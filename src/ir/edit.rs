//! Changes to a body's nodes, and walks that change its statements.

use super::{Body, Expr, ExprId, ExprKind, Stmt, StmtKind};
use crate::ctypes::TypeId;

impl Body {
    /// A copy of an expression that has no statements inside it.
    pub fn duplicate(&mut self, id: ExprId) -> ExprId {
        let mut expr = self.exprs[id].clone();
        expr.kind.for_each_operand_mut(|operand| *operand = self.duplicate(*operand));
        self.exprs.push(expr)
    }

    /// A new node, at the place in the C of the node `at`.
    pub fn add(&mut self, kind: ExprKind, ty: TypeId, at: ExprId) -> ExprId {
        self.exprs.push(Expr { kind, ty, loc: self.exprs[at].loc })
    }

    /// Empties a node that has lost its parent, for the analyses that look at every node.
    pub fn retire(&mut self, id: ExprId) {
        self.exprs[id] = Expr { kind: ExprKind::Null, ty: TypeId::VOID_POINTER, loc: self.exprs[id].loc };
    }

    /// Visits each list of statements after those inside it, also in statement expressions.
    pub fn for_each_list_mut(&mut self, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
        visit_lists(&mut self.stmts, visit);
        for expr in &mut self.exprs {
            if let ExprKind::Statements(stmts, _) = &mut expr.kind {
                let mut list = std::mem::take(stmts).into_vec();
                visit_lists(&mut list, visit);
                *stmts = list.into();
            }
        }
    }

    /// The same outside expressions, for a change that also needs the rest of the body.
    pub fn edit_lists(&mut self, mut edit: impl FnMut(&mut Body, &mut Vec<Stmt>)) {
        let mut stmts = std::mem::take(&mut self.stmts);
        visit_lists(&mut stmts, &mut |list| edit(self, list));
        self.stmts = stmts;
    }
}

pub fn visit_lists(list: &mut Vec<Stmt>, visit: &mut impl FnMut(&mut Vec<Stmt>)) {
    for stmt in list.iter_mut() {
        let inner = match &mut stmt.kind {
            StmtKind::Block(body) | StmtKind::DoWhile(body, _) | StmtKind::Switch(_, body) => {
                [Some(body), None]
            }
            StmtKind::If(_, first, second) | StmtKind::For { init: first, body: second, .. } => {
                [Some(first), Some(second)]
            }
            _ => continue,
        };
        inner.into_iter().flatten().for_each(|inner| crate::stack::deeper(|| visit_lists(inner, visit)));
    }
    visit(list);
}
