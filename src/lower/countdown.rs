//! Moves the update of a loop's condition into its body.
//!
//! `while (n-- > 0) f();` becomes `for n > 0 { n--; f() }`.
//!
//! The two differ only in the value of `n` once the condition has failed. So `n` must be a local whose
//! address is never kept, and that is not live there.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::analysis::liveness::Liveness;
use crate::ir::{BinaryOp, ExprId, ExprKind, LocalId, Node, StmtKind};
use crate::pointers::Home;

impl Lowering<'_> {
    /// The update that may move out of a loop's condition.
    pub(super) fn countdown(&self, condition: ExprId) -> Option<ExprId> {
        self.postfix_update(condition)?;
        self.countdowns.get_or_init(|| self.find_countdowns()).get(&condition).copied()
    }

    /// The `n--` and the `n` of a condition such as `n--` or `n-- > 0`.
    fn postfix_update(&self, condition: ExprId) -> Option<(ExprId, LocalId)> {
        let update = match *self.body.kind(condition) {
            ExprKind::Binary(op, left, right) if op.is_comparison() && self.constant(right).is_some() => {
                self.peel(left)
            }
            _ => self.peel(condition),
        };
        match *self.body.kind(update) {
            ExprKind::Update { op: BinaryOp::Add | BinaryOp::Sub, target, yields_old: true, .. }
                if let ExprKind::Local(local) = *self.body.kind(target)
                    && self.home(local) == Home::Private =>
            {
                Some((update, local))
            }
            _ => None,
        }
    }

    fn find_countdowns(&self) -> FxHashMap<ExprId, ExprId> {
        let (mut updates, mut counters) = (FxHashMap::default(), Vec::new());
        self.body.walk(&mut |node| {
            if let Node::Stmt(stmt) = node
                && let StmtKind::For { condition: Some(condition), .. } = stmt.kind
                && let Some((update, local)) = self.postfix_update(condition)
            {
                updates.insert(condition, (update, local));
                counters.push(local);
            }
        });
        let graph = self.pointers.proofs.flow.graph(self.body);
        let liveness = Liveness::new(self.types, &graph, counters);
        let exits = graph.edges().iter().filter_map(|edge| {
            let (condition, truth) = edge.condition?;
            let &(update, local) = updates.get(&condition)?;
            (!truth && !liveness.is_live_at_start(edge.to, local)).then_some((condition, update))
        });
        exits.collect()
    }
}
