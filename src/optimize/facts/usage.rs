//! What some statements do to each local.

use index_vec::{IndexVec, index_vec};

use super::View;
use crate::go::{Expr, LocalId, Stmt, StmtKind, UnaryOp, walk_stmts};
use crate::postproc::lists::targets;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Its declarations, and the stores to it or to a part of it.
    pub definitions: u32,
    /// The address of it or of a part of it is taken.
    pub is_exposed: bool,
    pub mentions: u32,
}

impl Usage {
    /// Whether the statements leave it as they found it.
    pub fn is_steady(self) -> bool {
        self.definitions == 0 && !self.is_exposed
    }
}

impl View<'_> {
    pub fn usage(self, stmts: &[Stmt]) -> IndexVec<LocalId, Usage> {
        let mut all = index_vec![Usage::default(); self.locals.len()];
        walk_stmts(stmts, &mut |stmt| {
            self.for_each_definition(stmt, |local| all[local].definitions += 1);
            stmt.for_each_expr(&mut |root| {
                root.walk(&mut |expr| match expr {
                    Expr::Local(local) => all[*local].mentions += 1,
                    _ => self.exposed(expr).into_iter().for_each(|local| all[local].is_exposed = true),
                })
            });
        });
        all
    }

    /// The locals that the statement itself sets, in whole or in part.
    pub fn for_each_definition(self, stmt: &Stmt, mut visit: impl FnMut(LocalId)) {
        match &stmt.kind {
            StmtKind::Declare { local, .. } => visit(*local),
            StmtKind::DeclareSeveral(locals, _) => locals.iter().flatten().copied().for_each(visit),
            StmtKind::For(repeat) => repeat.range.iter().flat_map(|range| range.variables()).for_each(visit),
            _ => targets(stmt).iter().filter_map(|target| self.holder(target)).for_each(visit),
        }
    }

    /// The local whose address this node may take.
    pub fn exposed(self, expr: &Expr) -> Option<LocalId> {
        match expr {
            Expr::Unary(UnaryOp::Address, place) => self.holder(place),
            Expr::Slice(whole, ..) => self.holder_of_part(whole),
            Expr::Call(callee, _) if let Expr::Select(owner, _) = &**callee => {
                self.holder(owner).filter(|_| {
                    self.callee(expr).map_or_else(
                        || self.holder_of_part(owner).is_some(),
                        |callee| callee.takes_address(self.package),
                    )
                })
            }
            _ => None,
        }
    }

    /// The local that the place may be, or be a part of.
    pub fn holder(self, place: &Expr) -> Option<LocalId> {
        match place {
            Expr::Local(local) => Some(*local),
            Expr::Select(whole, _) | Expr::Index(whole, _) => self.holder_of_part(whole),
            _ => None,
        }
    }

    fn holder_of_part(self, whole: &Expr) -> Option<LocalId> {
        let holder = crate::stack::deeper(|| self.holder(whole))?;
        self.type_of(whole).is_none_or(|ty| self.package.may_have_parts(&ty)).then_some(holder)
    }
}
