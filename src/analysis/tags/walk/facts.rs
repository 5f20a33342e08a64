//! What is known of each object, and which stores and calls end that.

use super::*;

impl Walk<'_, '_> {
    pub(super) fn path(&self, mut expr: ExprId) -> Option<Path> {
        if let ExprKind::Deref(pointer) = *self.body.kind(expr)
            && !self.types.is_pointer(self.body.exprs[expr].ty)
        {
            expr = pointer;
        }
        let mut is_steady = self.body.is_lvalue(expr) && !self.body.contains(expr, ExprKind::has_effect);
        self.body.walk_expr(expr, &mut |node| {
            is_steady &= !matches!(node, Node::Expr(part) if self.types.is_volatile(self.body.exprs[part].ty))
        });
        match *self.body.kind(expr) {
            ExprKind::Local(local) if !self.usages[local].is_addressed => Some(Path::Local(local)),
            _ => is_steady.then_some(Path::InMemory(expr)),
        }
    }

    pub(super) fn is_same(&self, a: Path, b: Path) -> bool {
        match (a, b) {
            (Path::Local(a), Path::Local(b)) => a == b,
            (Path::InMemory(a), Path::InMemory(b)) => self.body.same_value(self.types, a, b),
            _ => false,
        }
    }

    pub(super) fn known(&self, path: Option<Path>) -> Known {
        let Some(facts) = &self.facts else { return Known::default() };
        let fact = facts.iter().find(|(other, _)| path.is_some_and(|path| self.is_same(path, *other)));
        fact.map_or(Known::of(Tags::all()), |(_, known)| known.clone())
    }

    pub(super) fn learn(&mut self, path: Path, known: Known) {
        let Some(mut facts) = self.facts.take() else { return };
        facts.retain(|&(other, _)| !self.is_same(path, other));
        facts.drain(..facts.len().saturating_sub(MAX_FACTS));
        facts.push((path, known));
        self.facts = Some(facts);
    }

    pub(super) fn join(&mut self, other: Facts) {
        self.facts = match (self.facts.is_some(), other) {
            (true, Some(other)) => Some(
                other.into_iter().map(|(path, known)| (path, known.merge(&self.known(Some(path))))).collect(),
            ),
            (false, other) => other,
            (true, None) => self.facts.take(),
        };
    }

    /// Whether the lvalue is a member, and lies in no union but the subject's.
    pub(super) fn is_own_member(&self, place: ExprId) -> bool {
        let outer = |&part: &ExprId| match *self.body.kind(part) {
            ExprKind::Member(outer, _) => Some(outer),
            ExprKind::Index(array, _) if self.types.is_array(self.body.exprs[array].ty) => Some(array),
            _ => None,
        };
        matches!(self.body.kind(place), ExprKind::Member(..))
            && !std::iter::successors(outer(&place), outer).any(|part| {
                self.holder_of(part, self.context.subject.union).is_none()
                    && self
                        .types
                        .record_id(self.body.exprs[part].ty)
                        .is_some_and(|id| self.types.records[id].is_union)
            })
    }

    /// Forgets what one node may change.
    pub(super) fn forget(&mut self, node: Node) {
        let (body, program) = (self.body, self.context.program);
        let (local, is_whole) = match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare(local, _), .. }) => (Some(local), false),
            Node::Stmt(Stmt { kind: StmtKind::Label(_), .. }) => {
                return self.facts.iter_mut().for_each(Vec::clear);
            }
            Node::Stmt(_) => return,
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                    let local =
                        body.root_local(self.types, target).filter(|&local| !self.usages[local].is_addressed);
                    match self.holder_of(target, self.context.subject.tag) {
                        // Only a new object gets a tag, and this may be its second.
                        Some(whole) => {
                            return self
                                .path(whole)
                                .into_iter()
                                .for_each(|path| self.learn(path, Known::of(Tags::all())));
                        }
                        None if local.is_some() && !matches!(body.kind(target), ExprKind::Local(_)) => {
                            (None, false)
                        }
                        None => (
                            local,
                            local.is_none()
                                && holds(self.types, body.exprs[target].ty, self.context.subject.holder),
                        ),
                    }
                }
                ExprKind::Call(..) if self.context.flow.only_computes(body, expr) => return,
                ExprKind::Call(..) => (None, self.findings.is_replaced),
                ExprKind::CompoundLiteral(local, _) => (Some(local), false),
                ExprKind::Intrinsic(..) => (None, false),
                _ => return,
            },
        };
        let written = match node {
            Node::Expr(expr)
                if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = *body.kind(expr) =>
            {
                Some(program.bare(body.exprs[target].ty))
                    .filter(|&ty| self.types.is_scalar(ty) && self.types.size_of(ty) > Some(1))
                    .filter(|_| self.is_own_member(target))
            }
            _ => None,
        };
        let is_private = local.is_some_and(|local| !self.usages[local].is_addressed);
        // A store to a member of one scalar type changes no other, or else the struct's layout is observed.
        let may_change = |part: ExprId| match *body.kind(part) {
            ExprKind::Local(own) if Some(own) == local => true,
            _ if is_private || !body.is_lvalue(part) => false,
            ExprKind::Local(own)
                if !self.usages[own].is_addressed && self.types.is_scalar(body.locals[own].ty) =>
            {
                false
            }
            _ => written.is_none_or(|ty| {
                self.types.size_of(ty) == self.types.size_of(body.exprs[part].ty)
                    && self.types.is_pointer(ty) == self.types.is_pointer(body.exprs[part].ty)
            }),
        };
        let Some(mut facts) = self.facts.take() else { return };
        facts.retain(|&(path, _)| match path {
            Path::Local(own) => {
                Some(own) != local && !(is_whole && self.types.is_pointer(body.locals[own].ty))
            }
            Path::InMemory(expr) => {
                let mut is_changed = is_whole;
                body.walk_expr(expr, &mut |node| {
                    is_changed |= matches!(node, Node::Expr(part) if may_change(part))
                });
                !is_changed
            }
        });
        self.facts = Some(facts);
    }

    /// Forgets what a statement may change, for a place that any part of it may lead to.
    pub(super) fn forget_all(&mut self, stmt: &Stmt) {
        let body = self.body;
        body.walk_list(std::slice::from_ref(stmt), &mut |node| self.forget(node));
        self.expose_new_objects();
    }

    pub(super) fn expose_new_objects(&mut self) {
        self.facts.iter_mut().flatten().for_each(|(_, known)| known.is_new = false);
    }
}
