//! Small proofs about the code around an expression, each of which allows a plainer spelling.

use super::Context;
use crate::go::Proofs;
use crate::ir::{Body, ExprId, ExprKind, Node, Role, SymbolId};
use crate::pointers::Home;

impl Context<'_> {
    pub(super) fn cursor_proofs(&self, function: SymbolId, body: &Body) -> Proofs {
        let types = self.go.types;
        let is_stored_pointer = |expr: ExprId| match *body.kind(expr) {
            _ if !types.is_pointer(body.exprs[expr].ty) => false,
            ExprKind::Local(local) => self.go.pointers.local_home(function, local) != Home::Private,
            ref other => matches!(other, ExprKind::Symbol(_) | ExprKind::Member(..)),
        };
        let loads_pointer = |root| {
            let mut found = false;
            body.walk_expr(root, &mut |node| found |= matches!(node, Node::Expr(e) if is_stored_pointer(e)));
            found
        };
        let follows_array_pointer = body.exprs.iter().any(|expr| {
            matches!(expr.kind, ExprKind::Deref(base) | ExprKind::Index(base, _)
                if types.is_array(expr.ty) && types.is_pointer(body.exprs[base].ty) && loads_pointer(base))
        });
        let names_its_stores = self.stores_pointers_only_by_name(function, body);
        Proofs { names_its_stores, slices_only_arrays: !follows_array_pointer }
    }

    /// Whether a call of the function changes no pointer in memory, except by `x->member = p`.
    fn stores_pointers_only_by_name(&self, function: SymbolId, body: &Body) -> bool {
        let (program, types) = (self.go.program, self.go.types);
        let frees = |id| {
            program.mapping(id).is_some_and(|m| matches!(m.role, Some(Role::Release | Role::Reallocate)))
        };
        let is_harmless = |expr| match *body.kind(expr) {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => match *body.kind(target) {
                _ if types.is_arithmetic(body.exprs[target].ty) => true,
                ExprKind::Member(..) => {
                    types.is_pointer(body.exprs[target].ty)
                        && !self.go.pointers.is_aliased(self.go.pointers.expr_slot(function, target))
                }
                ExprKind::Local(local) => self.go.pointers.local_home(function, local) == Home::Private,
                _ => false,
            },
            ExprKind::Call(callee, _) => matches!(*body.kind(callee), ExprKind::Symbol(id)
                if program.is_function(id) && !self.effects.of_node(function, body, expr).writes.has_memory() && !frees(id)),
            ExprKind::Intrinsic(..) => false,
            _ => true,
        };
        let mut only_by_name = true;
        body.walk(&mut |node| only_by_name &= !matches!(node, Node::Expr(expr) if !is_harmless(expr)));
        only_by_name
    }
}
