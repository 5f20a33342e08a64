//! Finds the cursors that are used where an index cannot stand for them: after their base may have
//! changed, or while they may be null.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bases::Inputs;
use super::{Base, Function, Group};
use crate::analysis::cfg::{BlockId, Cfg, Edge, Purpose, Step};
use crate::analysis::dataflow::{self, Analysis};
use crate::ir::{ExprId, ExprKind, LocalId, Node, StmtKind};

/// A set, with a bit for each cursor. Those that do not fit stay cursors, which keeps the time linear.
type Cursors = u128;

/// What may be true of each cursor at one point. Nothing is where no path leads, or before it is set.
#[derive(Clone, Copy, Default, PartialEq)]
struct State {
    /// It points into its base.
    current: Cursors,
    /// It points into what its base was before a change.
    stale: Cursors,
    null: Cursors,
}

impl State {
    fn map(self, change: impl Fn(Cursors) -> Cursors) -> State {
        State { current: change(self.current), stale: change(self.stale), null: change(self.null) }
    }

    fn or(self, other: State) -> State {
        State {
            current: self.current | other.current,
            stale: self.stale | other.stale,
            null: self.null | other.null,
        }
    }
}

struct Uses<'a> {
    function: &'a Function<'a>,
    graph: &'a Cfg<'a>,
    bits: IndexVec<LocalId, Cursors>,
    /// The members of each group, and what their base depends on.
    bases: Vec<(Cursors, Inputs)>,
    /// The cursors that count as null until they are set, since finding their base may panic.
    null_until_set: Cursors,
    /// The cursors whose base each store and call may change.
    outdated: FxHashMap<ExprId, Cursors>,
    /// The origins whose values are dropped or go to another member, so that only their index is read.
    copied: FxHashSet<ExprId>,
    /// The origins of the pointers that are read or written through.
    followed: FxHashSet<ExprId>,
    misused: Cursors,
}

pub(super) fn keep_sound(function: &Function, graph: &Cfg, mut groups: Vec<Group>) -> Vec<Group> {
    let mut uses = Uses {
        function,
        graph,
        bits: index_vec![0; function.body.locals.len()],
        bases: Vec::new(),
        null_until_set: 0,
        outdated: FxHashMap::default(),
        copied: FxHashSet::default(),
        followed: FxHashSet::default(),
        misused: 0,
    };
    let (mut free_bits, mut entry) = (0..Cursors::BITS, State::default());
    groups.retain(|group| {
        if group.members.len() > free_bits.len() {
            return false;
        }
        group.members.iter().zip(&mut free_bits).for_each(|(&member, bit)| uses.bits[member] = 1 << bit);
        let members = group.members.iter().fold(0, |all, &member| all | uses.bits[member]);
        let inputs = function.inputs(group.base);
        uses.null_until_set |= if inputs.may_panic { members } else { 0 };
        uses.bases.push((members, inputs));
        if let Base::Argument(param) = group.base {
            entry.current |= uses.bits[param];
        }
        true
    });
    entry.null = uses.null_until_set;
    uses.classify_steps();
    uses.check_unsequenced_operands(&groups);
    dataflow::solve(graph, &mut uses, entry);
    groups.retain(|group| group.members.iter().all(|&member| uses.bits[member] & uses.misused == 0));
    groups
}

impl Uses<'_> {
    /// The member whose value `origin` is, if any.
    fn bit(&self, origin: ExprId) -> Cursors {
        self.function.local_of(origin).map_or(0, |local| self.bits[local])
    }

    fn groups_where(&self, test: impl Fn(&Inputs) -> bool) -> Cursors {
        self.bases.iter().filter(|(_, inputs)| test(inputs)).fold(0, |all, (members, _)| all | members)
    }

    /// The cursors whose base starts from a local that is out of scope at the step with this number.
    fn out_of_scope(&self, step: u32) -> Cursors {
        self.groups_where(|inputs| inputs.root.is_some_and(|root| !self.graph.scope(root).contains(&step)))
    }

    /// Fills `outdated`, `copied` and `followed`.
    fn classify_steps(&mut self) {
        let (function, graph, body) = (self.function, self.graph, self.function.body);
        for &step in graph.blocks().flat_map(|block| graph.steps(block)) {
            if let Step::Store(expr) | Step::Call(expr) = step {
                let cursors = self.groups_where(function.changes(expr));
                self.outdated.extend((cursors != 0).then_some((expr, cursors)));
            }
            let unused = match step {
                Step::Statement(id) => match graph.statements[id].stmt.kind {
                    StmtKind::Expr(expr) | StmtKind::For { step: Some(expr), .. } => expr,
                    _ => continue,
                },
                Step::Declare(local, Some(value)) if self.bits[local] != 0 => value,
                Step::Store(expr) | Step::Compute(expr) => match *body.kind(expr) {
                    ExprKind::Assign(_, value) if self.bit(expr) != 0 => value,
                    ExprKind::Update { target, .. } => target,
                    ExprKind::Comma(left, _) => left,
                    _ => continue,
                },
                Step::Locate(place, Purpose::Access)
                    if let ExprKind::Deref(pointer) | ExprKind::Index(pointer, _) = *body.kind(place) =>
                {
                    self.followed.extend(
                        function.origins(pointer).filter(|&origin| function.local_of(origin).is_some()),
                    );
                    continue;
                }
                _ => continue,
            };
            for origin in function.origins(unused) {
                self.copied.extend((self.bit(origin) != 0).then_some(origin));
            }
        }
    }

    /// The graph puts operands in one order, but the Go may read a base at any time between them. So no
    /// operand may change the base of a cursor that another one uses.
    fn check_unsequenced_operands(&mut self, groups: &[Group]) {
        let body = self.function.body;
        // The cursors that each expression and its operands use, and those that they outdate.
        let mut sets: IndexVec<ExprId, (Cursors, Cursors)> = index_vec![(0, 0); body.exprs.len()];
        for (group, &(members, _)) in groups.iter().zip(&self.bases) {
            group.starts.iter().for_each(|&start| sets[start].0 |= members);
        }
        body.walk(&mut |node| {
            let Node::Expr(expr) = node else { return };
            let (kind, own) = (body.kind(expr), self.outdated.get(&expr).copied().unwrap_or(0));
            let is_sequenced = matches!(
                kind,
                ExprKind::Logical(..)
                    | ExprKind::Conditional(..)
                    | ExprKind::Comma(..)
                    | ExprKind::Statements(..)
            );
            let (mut used, mut outdated) = (0, 0);
            let mut add = |(more_used, more_outdated): (Cursors, Cursors)| {
                self.misused |= if is_sequenced { 0 } else { used & more_outdated | more_used & outdated };
                (used, outdated) = (used | more_used, outdated | more_outdated);
            };
            match *kind {
                // Setting a cursor is no use of it.
                ExprKind::Assign(target, value) if matches!(body.kind(target), ExprKind::Local(_)) => {
                    add(sets[value])
                }
                _ => kind.for_each_operand(|operand| add(sets[operand])),
            }
            match *kind {
                // The value of a store may be read back from its target.
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                    self.misused |= sets[target].0 & own
                }
                // The result of a library call may be worked out from an argument.
                ExprKind::Call(..) if self.function.is_library_pointer(expr) => self.misused |= used & own,
                ExprKind::Statements(ref stmts, _) => body.walk_list(stmts, &mut |inner| {
                    if let Node::Stmt(stmt) = inner {
                        stmt.kind.for_each_expr(|part| {
                            (used, outdated) = (used | sets[part].0, outdated | sets[part].1)
                        });
                    }
                }),
                _ => {}
            }
            sets[expr] = (sets[expr].0 | used | self.bit(expr), outdated | own);
        });
    }

    fn check(&mut self, origin: ExprId, state: State) {
        let bit = self.bit(origin);
        if bit != 0 && !self.copied.contains(&origin) {
            self.misused |=
                bit & if self.followed.contains(&origin) { state.stale } else { state.stale | state.null };
        }
    }

    fn assign(&self, cursor: Cursors, value: ExprId, state: State) -> State {
        self.function.origins(value).fold(state.map(|set| set & !cursor), |after, origin| {
            after.or(match self.bit(origin) {
                0 if matches!(self.function.body.kind(origin), ExprKind::Null) => {
                    State { null: cursor, ..State::default() }
                }
                0 => State { current: cursor, ..State::default() },
                other => state.map(|set| if set & other == 0 { 0 } else { cursor }),
            })
        })
    }
}

impl Analysis for Uses<'_> {
    type State = State;

    fn unreached(&self) -> State {
        State::default()
    }

    fn transfer(&mut self, block: BlockId, mut state: State) -> State {
        for (number, step) in self.graph.numbered_steps(block) {
            state.stale |= state.current & self.out_of_scope(number);
            match step {
                Step::Load(place) => self.check(place, state),
                Step::Store(expr) | Step::Call(expr) => {
                    state.stale |= state.current & self.outdated.get(&expr).copied().unwrap_or(0);
                    if let ExprKind::Assign(_, value) = *self.function.body.kind(expr)
                        && self.bit(expr) != 0
                    {
                        state = self.assign(self.bit(expr), value, state);
                    }
                    self.check(expr, state);
                }
                Step::Declare(local, Some(value)) if self.bits[local] != 0 => {
                    state = self.assign(self.bits[local], value, state)
                }
                Step::Declare(local, _) => state.null |= self.bits[local] & self.null_until_set,
                Step::Statement(_) | Step::Locate(..) | Step::Compute(_) | Step::Unordered => {}
            }
        }
        state
    }

    fn join(&mut self, _: &Edge, state: State, into: &mut State) -> bool {
        std::mem::replace(into, into.or(state)) != *into
    }
}
