//! Small proofs about the code around an expression, each of which allows a plainer spelling.

use index_vec::IndexVec;

use super::{Context, Lowering};
use crate::go::Proofs;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Role, Stmt, StmtKind, SymbolId};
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
                if program.is_function(id) && !self.summaries[id].writes_memory() && !frees(id)),
            ExprKind::Intrinsic(..) => false,
            _ => true,
        };
        let mut only_by_name = true;
        body.walk(&mut |node| only_by_name &= !matches!(node, Node::Expr(expr) if !is_harmless(expr)));
        only_by_name
    }
}

impl Lowering<'_> {
    /// The `n--` of a loop condition like `n--` or `n-- > 0`, if nothing reads `n` once the
    /// condition has failed. Then the update can move into the body.
    pub(super) fn countdown(&self, condition: ExprId, step: Option<ExprId>, body: &[Stmt]) -> Option<ExprId> {
        let update = match *self.body.kind(condition) {
            ExprKind::Binary(op, left, right) if op.is_comparison() && self.constant(right).is_some() => {
                self.peel(left)
            }
            _ => self.peel(condition),
        };
        let ExprKind::Update { op: BinaryOp::Add | BinaryOp::Sub, target, yields_old: true, .. } =
            *self.body.kind(update)
        else {
            return None;
        };
        let ExprKind::Local(local) = *self.body.kind(target) else {
            return None;
        };
        if self.home(local) != Home::Private
            || !self.loops.is_empty()
            || !self.body.labels.is_empty()
            || self.frame.jump.is_some()
        {
            return None;
        }
        let last_mentions = self.last_mentions.get_or_init(|| {
            let mut last = index_vec::index_vec![None; self.body.locals.len()];
            note_mentions(self.body, &self.body.stmts, &mut last);
            last
        });
        let mut is_last_inside = false;
        let mut look =
            |node: Node| is_last_inside |= matches!(node, Node::Expr(e) if last_mentions[local] == Some(e));
        step.into_iter().chain([condition]).for_each(|expr| self.body.walk_expr(expr, &mut look));
        self.body.walk_list(body, &mut look);
        is_last_inside.then_some(update)
    }
}

/// Leaves each local's mention that runs last, loops aside.
fn note_mentions(body: &Body, stmts: &[Stmt], last: &mut IndexVec<LocalId, Option<ExprId>>) {
    for stmt in stmts {
        let [first, second] = stmt.kind.lists();
        let leads = matches!(stmt.kind, StmtKind::For { .. } | StmtKind::DoWhile(..));
        let (before, after) = if leads { (first, [second, &[]]) } else { (&[][..], [first, second]) };
        crate::stack::deeper(|| note_mentions(body, before, last));
        stmt.kind.for_each_expr(|root| {
            body.walk_expr(root, &mut |node| {
                if let Node::Expr(expr) = node
                    && let ExprKind::Local(local) = *body.kind(expr)
                {
                    last[local] = Some(expr);
                }
            })
        });
        after.into_iter().for_each(|list| crate::stack::deeper(|| note_mentions(body, list, last)));
    }
}
