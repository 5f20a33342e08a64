//! Finds the subtractions of pointers that may well span two blocks.

use rustc_hash::FxHashMap;

use super::Proved;
use super::paths::Storage;
use super::walk::Walker;
use crate::ir::{ExprId, ExprKind, LocalId, Node, Role, Stmt, StmtKind, called, uncast};

/// Bounds the pairs of a call's arguments.
const MAX_POINTERS: usize = 8;

impl Walker<'_> {
    pub fn difference(&mut self, expr: ExprId, left: ExprId, right: ExprId) {
        if self.is_newer(left, right) || self.is_newer(right, left) {
            self.prove(expr, Proved::APART);
        }
    }

    /// The callee may subtract them.
    pub fn find_arguments_apart(&mut self, args: &[ExprId]) {
        let pointers =
            Vec::from_iter(args.iter().copied().filter(|&arg| self.is_pointer(arg)).take(MAX_POINTERS));
        for &new in &pointers {
            for &old in &pointers {
                if new != old && self.is_newer(new, old) {
                    self.prove(new, Proved::APART);
                    self.prove(old, Proved::APART);
                }
            }
        }
    }

    /// No pointer that is older than a block points into it, as in `moved - old` after `realloc`.
    fn is_newer(&mut self, new: ExprId, old: ExprId) -> bool {
        let Some(since) = self.written_since_allocation(new) else { return false };
        self.path(uncast(self.types, self.body, old)).is_some_and(|old| self.paths.reads(old) & since == 0)
    }

    /// If `pointer` points into a new block, the storage that may have been given such a pointer.
    pub fn written_since_allocation(&mut self, pointer: ExprId) -> Option<Storage> {
        let mut pointer = uncast(self.types, self.body, pointer);
        if let ExprKind::Offset(_, base, _) = *self.body.kind(pointer) {
            pointer = uncast(self.types, self.body, base);
        }
        let ExprKind::Call(callee, _) = *self.body.kind(pointer) else {
            let path = self.path(pointer)?;
            return self.state.written_since_new(path);
        };
        let allocates =
            matches!(self.role(callee), Some(Role::Allocate | Role::AllocateZeroed | Role::Reallocate))
                || called(self.program, self.body, callee).is_some_and(|id| self.allocators.contains(&id));
        allocates.then_some(0)
    }

    /// A distance that is kept, and indexes a pointer that steps on afterwards, walks a second array in
    /// step with the first: `k = to - from; while (*from) { from[k] = *from; from++; }`.
    pub fn find_strides_across(&mut self) {
        let body = self.body;
        if !body.exprs.iter().any(|expr| matches!(expr.kind, ExprKind::Difference(..))) {
            return;
        }
        let bare = |mut expr: ExprId| {
            while let ExprKind::Convert(operand) = *body.kind(expr) {
                expr = operand;
            }
            expr
        };
        let local = |expr: ExprId| match *body.kind(bare(expr)) {
            ExprKind::Local(local) => Some(local),
            _ => None,
        };
        // Expressions are numbered in the order of the source.
        let (mut distances, mut last_steps, mut subscripts) =
            (FxHashMap::default(), FxHashMap::default(), Vec::new());
        let mut store = |target: Option<LocalId>, value: ExprId| {
            if let (Some(target), ExprKind::Difference(..)) = (target, body.kind(bare(value))) {
                distances.insert(target, bare(value));
            }
        };
        body.walk(&mut |node| match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare(target, Some(value)), .. }) => {
                store(Some(target), value)
            }
            Node::Stmt(_) => {}
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, value) => store(local(target), value),
                ExprKind::Update { target, value, .. } if self.literal(bare(value)).constant().is_some() => {
                    let last = last_steps.entry(local(target)).or_insert(expr);
                    *last = expr.max(*last);
                }
                ExprKind::Index(pointer, index) | ExprKind::Offset(_, pointer, index) => {
                    subscripts.extend(local(pointer).zip(local(index)))
                }
                _ => {}
            },
        });
        for (pointer, index) in subscripts {
            if let Some(&difference) =
                distances.get(&index).filter(|&d| last_steps.get(&Some(pointer)) > Some(d))
            {
                self.prove(difference, Proved::APART);
            }
        }
    }
}
