//! Where a function takes the storage for its off-heap locals.
//!
//! Often only a slow path needs one. Storage is taken before the innermost statement that is in no loop,
//! that dominates every mention of the local, and whose list holds them all.

use rustc_hash::FxHashMap;

use crate::analysis::cfg::{BlockId, Cfg, Dominators, Loops, Statement, StatementId, Step};
use crate::ir::{ExprId, ExprKind, IntStyle, LocalId, Node, StmtKind, Variable};

/// A statement, and the block of the step of it that needs the storage.
pub type Mention = (StatementId, BlockId);

pub struct Sites<'a> {
    graph: &'a Cfg<'a>,
    dominators: Dominators,
    loops: Loops,
    first_goto: Option<StatementId>,
    first_label: Option<StatementId>,
    pub mentions: FxHashMap<LocalId, Vec<Mention>>,
}

impl<'a> Sites<'a> {
    pub fn new(graph: &'a Cfg<'a>) -> Sites<'a> {
        let (body, mut mentions) = (graph.body, FxHashMap::<LocalId, Vec<Mention>>::default());
        let mentioned = |expr: ExprId| match *body.kind(expr) {
            ExprKind::Local(local)
            | ExprKind::CompoundLiteral(local, _)
            | ExprKind::Int(_, IntStyle::LengthOf(Variable::Local(local))) => Some(local),
            _ => None,
        };
        let mut statements = FxHashMap::default();
        for (id, statement) in graph.statements.iter_enumerated() {
            let mut add = |local| mentions.entry(local).or_default().push((id, statement.block));
            if let StmtKind::Declare(local, Some(_)) = statement.stmt.kind {
                add(local);
            }
            statement.stmt.kind.for_each_expr(|root| {
                body.walk_expr(root, &mut |node| {
                    if let Node::Expr(expr) = node
                        && let Some(local) = mentioned(expr)
                    {
                        add(local);
                        statements.insert(expr, (local, id));
                    }
                })
            });
        }
        // A jump into a loop comes to its condition without passing its start.
        for block in graph.blocks() {
            for step in graph.steps(block) {
                if let Step::Locate(place, _) = step
                    && let Some(&(local, id)) = statements.get(place)
                {
                    mentions.entry(local).or_default().push((id, block));
                }
            }
        }
        let first_goto =
            graph.statements.position(|statement| matches!(statement.stmt.kind, StmtKind::Goto(_)));
        let first_label =
            graph.statements.position(|statement| matches!(statement.stmt.kind, StmtKind::Label(_)));
        Sites {
            graph,
            first_goto,
            first_label,
            dominators: Dominators::new(graph),
            loops: Loops::new(graph),
            mentions,
        }
    }

    /// Go lets no `goto` pass a declaration, so the rest of the function would need a block around it.
    fn is_jumped_over(&self, site: StatementId, last_mention: StatementId) -> bool {
        self.first_goto.is_some_and(|goto| goto < site)
            && self.first_label.is_some_and(|label| label < last_mention)
    }

    /// The place for storage that `mentions` need, or `None` for the function's start.
    pub fn before(&self, mentions: &[Mention]) -> Option<Mention> {
        let (statements, first, last) =
            (&self.graph.statements, mentions.iter().min()?.0, mentions.iter().max()?.0);
        let outward = std::iter::successors(Some(first), |&id| statements[id].parent);
        outward.map(|id| (id, statements[id].block)).find(|&(id, block)| {
            let Statement { stmt, parent, list_end, .. } = statements[id];
            let is_label = matches!(stmt.kind, StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default);
            let is_awkward = is_label || parent.is_none() && self.is_jumped_over(id, last);
            last < list_end
                && !is_awkward
                && !self.loops.contain(block)
                && mentions.iter().all(|&(_, later)| self.dominators.dominates(block, later))
        })
    }
}
