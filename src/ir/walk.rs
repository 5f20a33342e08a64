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

impl Body {
    /// Whether two expressions without side effects are written alike.
    pub fn same_value(&self, types: &crate::ctypes::Types, a: ExprId, b: ExprId) -> bool {
        let same = |a, b| self.same_value(types, a, b);
        types.kind(self.exprs[a].ty) == types.kind(self.exprs[b].ty)
            && match (self.kind(a), self.kind(b)) {
                (ExprKind::Int(a, _), ExprKind::Int(b, _)) => a == b,
                (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
                (ExprKind::Symbol(a), ExprKind::Symbol(b)) => a == b,
                (ExprKind::Enumerator(a, i), ExprKind::Enumerator(b, j)) => a == b && i == j,
                (&ExprKind::Member(a, i), &ExprKind::Member(b, j)) => i == j && same(a, b),
                (&ExprKind::Named(_, a), &ExprKind::Named(_, b))
                | (&ExprKind::Deref(a), &ExprKind::Deref(b))
                | (&ExprKind::AddressOf(a), &ExprKind::AddressOf(b))
                | (&ExprKind::Decay(a), &ExprKind::Decay(b))
                | (&ExprKind::Convert(a), &ExprKind::Convert(b)) => same(a, b),
                (&ExprKind::Unary(op, a), &ExprKind::Unary(other, b)) => op == other && same(a, b),
                (&ExprKind::Index(a, i), &ExprKind::Index(b, j)) => same(a, b) && same(i, j),
                (&ExprKind::Binary(op, a, i), &ExprKind::Binary(other, b, j)) => {
                    op == other && same(a, b) && same(i, j)
                }
                _ => false,
            }
    }
}
