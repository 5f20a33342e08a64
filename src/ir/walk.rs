//! Walks over everything that a body can execute.

use super::{Body, ExprId, ExprKind, Stmt, walk_stmts};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(ExprId),
}

impl Body {
    /// Visits each statement before its parts, and each expression after its operands.
    pub fn walk(&self, visit: &mut impl FnMut(Node<'_>)) {
        self.walk_list(&self.stmts, visit);
        if let Some(value) = self.value {
            self.walk_expr(value, visit);
        }
    }

    pub fn walk_list(&self, stmts: &[Stmt], visit: &mut impl FnMut(Node<'_>)) {
        walk_stmts(stmts, &mut |stmt| {
            visit(Node::Stmt(stmt));
            stmt.kind.for_each_expr(|expr| self.walk_expr(expr, visit));
        });
    }

    pub fn walk_expr(&self, id: ExprId, visit: &mut impl FnMut(Node<'_>)) {
        let kind = &self.exprs[id].kind;
        if let ExprKind::Statements(stmts, _) = kind {
            self.walk_list(stmts, visit);
        }
        kind.for_each_operand(|operand| self.walk_expr(operand, visit));
        visit(Node::Expr(id));
    }

    /// Each after its operands.
    pub fn expressions(&self) -> Vec<ExprId> {
        let mut all = Vec::new();
        self.walk(&mut |node| {
            if let Node::Expr(id) = node {
                all.push(id);
            }
        });
        all
    }

    /// Whether `id` or anything inside it satisfies `test`.
    pub fn contains(&self, id: ExprId, mut test: impl FnMut(&ExprKind) -> bool) -> bool {
        let mut found = false;
        self.walk_expr(id, &mut |node| {
            if let Node::Expr(inner) = node {
                found = found || test(&self.exprs[inner].kind);
            }
        });
        found
    }

    pub fn kind(&self, id: ExprId) -> &ExprKind {
        &self.exprs[id].kind
    }
}
