//! The definitions and uses of each local of a body.

use index_vec::{IndexVec, index_vec};

use crate::ctypes::Types;
use crate::ir::{Body, ExprId, ExprKind, IntStyle, LocalId, Node, StmtKind, Variable};

/// Something that gives the whole local a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Argument,
    /// A `Declare` or a compound literal, with its initialiser.
    Declaration(Option<ExprId>),
    /// An `Assign` or an `Update`.
    Store(ExprId),
}

#[derive(Clone, Default)]
pub struct Usage {
    /// Then anything may also read or write it through a pointer.
    pub is_addressed: bool,
    pub definitions: Vec<Definition>,
    /// The nodes that name it, apart from the target of an `Assign`.
    pub uses: Vec<ExprId>,
}

pub fn usages(types: &Types, body: &Body) -> IndexVec<LocalId, Usage> {
    let addressed = super::addresses::addressed_locals(types, body);
    let mut all = index_vec![Usage::default(); body.locals.len()];
    all.iter_mut().zip(addressed).for_each(|(usage, is_addressed)| usage.is_addressed = is_addressed);
    body.params.iter().for_each(|&param| all[param].definitions.push(Definition::Argument));
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) if let StmtKind::Declare(local, value) = stmt.kind => {
            all[local].definitions.push(Definition::Declaration(value))
        }
        Node::Stmt(_) => {}
        Node::Expr(expr) => match *body.kind(expr) {
            ExprKind::Local(local) | ExprKind::Int(_, IntStyle::LengthOf(Variable::Local(local))) => {
                all[local].uses.push(expr)
            }
            ExprKind::CompoundLiteral(local, value) => {
                all[local].definitions.push(Definition::Declaration(Some(value)));
                all[local].uses.push(expr);
            }
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. }
                if let ExprKind::Local(local) = *body.kind(target) =>
            {
                let Usage { definitions, uses, .. } = &mut all[local];
                definitions.push(Definition::Store(expr));
                if matches!(body.kind(expr), ExprKind::Assign(..))
                    && let Some(at) = uses.iter().rposition(|&used| used == target)
                {
                    uses.remove(at);
                }
            }
            _ => {}
        },
    });
    all
}
