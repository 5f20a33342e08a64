//! A Go local is live where some path reads it before it gets a new value. Control flow must be legal.

use rustc_hash::FxHashMap;

use crate::go::{Expr, LabelId, LocalId, Stmt, StmtKind, walk_stmts};

/// One bit for each local that is followed. A fixed number keeps the time linear.
type Set = u128;
/// Each takes the reads one jump further back. After that many, all locals count as live.
const MOST_ROUNDS: usize = 50;

pub struct Liveness {
    bits: FxHashMap<LocalId, Set>,
    /// At each label, and at each loop's test.
    before: FxHashMap<LabelId, Set>,
    /// Where `break` leads, and `continue`.
    exits: FxHashMap<LabelId, (Set, Set)>,
    at_entry: Set,
    has_changed: bool,
}

impl Liveness {
    /// Follows the first 128 of `locals`, whose addresses must not be taken. All others count as live.
    pub fn new(body: &[Stmt], locals: impl IntoIterator<Item = LocalId>) -> Liveness {
        let bits = locals.into_iter().zip(0..Set::BITS).map(|(local, bit)| (local, 1 << bit)).collect();
        let (before, exits) = Default::default();
        let mut liveness = Liveness { bits, before, exits, at_entry: 0, has_changed: false };
        for _ in 0..MOST_ROUNDS {
            liveness.at_entry = liveness.list(body, 0, 0);
            if !std::mem::take(&mut liveness.has_changed) {
                return liveness;
            }
        }
        Liveness { bits: FxHashMap::default(), ..liveness }
    }

    pub fn is_live_at_entry(&self, local: LocalId) -> bool {
        self.bits.get(&local).is_none_or(|bit| self.at_entry & bit != 0)
    }

    pub fn is_live_before(&self, label: LabelId, local: LocalId) -> bool {
        self.bits.get(&local).is_none_or(|bit| self.known(label) & bit != 0)
    }

    fn known(&self, label: LabelId) -> Set {
        self.before.get(&label).copied().unwrap_or(0)
    }

    fn note(&mut self, label: LabelId, live: Set) -> Set {
        self.has_changed |= self.before.insert(label, live) != Some(live);
        live
    }

    fn bit(&self, local: LocalId) -> Set {
        self.bits.get(&local).copied().unwrap_or(0)
    }

    fn reads(&self, root: &Expr) -> Set {
        let mut read = 0;
        root.walk(&mut |expr| match expr {
            Expr::Local(local) => read |= self.bit(*local),
            Expr::Closure(closure) => walk_stmts(&closure.body, &mut |stmt| {
                stmt.for_each_expr(&mut |inner| read |= self.reads(inner))
            }),
            _ => {}
        });
        read
    }

    /// `next_clause` is where `fallthrough` leads.
    fn list(&mut self, list: &[Stmt], after: Set, next_clause: Set) -> Set {
        crate::stack::deeper(|| list.iter().rfold(after, |live, stmt| self.stmt(stmt, live, next_clause)))
    }

    fn stmt(&mut self, stmt: &Stmt, after: Set, next_clause: Set) -> Set {
        let (mut read, mut set) = (0, 0);
        let whole = if let StmtKind::Assign(targets, _) = &stmt.kind { &targets[..] } else { &[] };
        stmt.for_each_expr(&mut |expr| match *expr {
            Expr::Local(local) if whole.as_ptr_range().contains(&std::ptr::from_ref(expr)) => {
                set |= self.bit(local)
            }
            _ => read |= self.reads(expr),
        });
        read | match &stmt.kind {
            StmtKind::Declare { local, .. } => after & !self.bit(*local),
            StmtKind::Block(body) => self.list(body, after, next_clause),
            StmtKind::If(branch) => {
                self.list(&branch.then, after, 0) | self.list(&branch.otherwise, after, 0)
            }
            StmtKind::For(repeat) => {
                let next = self.list(&repeat.post, self.known(repeat.label), 0);
                self.exits.insert(repeat.label, (after, next));
                let may_end = repeat.condition.is_some() || repeat.range.is_some();
                let live = read | self.list(&repeat.body, next, 0) | if may_end { after } else { 0 };
                let live = self.note(repeat.label, live);
                self.list(&repeat.init, live, 0)
            }
            StmtKind::Switch(switch) => {
                self.exits.insert(switch.label, (after, 0));
                let has_default = switch.clauses.iter().any(|clause| clause.values.is_empty());
                let (mut live, mut next) = (if has_default { 0 } else { after }, 0);
                for clause in switch.clauses.iter().rev() {
                    next = self.list(&clause.body, after, next);
                    live |= next;
                }
                live
            }
            StmtKind::Label(label) => self.note(*label, after),
            StmtKind::Goto(label) => self.known(*label),
            StmtKind::Break(label) | StmtKind::Continue(label) => {
                let (end, next) =
                    label.and_then(|label| self.exits.get(&label).copied()).unwrap_or((Set::MAX, Set::MAX));
                if matches!(stmt.kind, StmtKind::Break(_)) { end } else { next }
            }
            StmtKind::Fallthrough => next_clause,
            StmtKind::Return(_) => 0,
            _ => after & !set,
        }
    }
}
