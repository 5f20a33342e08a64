//! Follows the flow of control, to find the cursors that are used where an index cannot stand for them.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::groups::Group;
use super::{cursor_parts, origin, step_parts};
use crate::go::{Expr, Func, LabelId, LocalId, Stmt, StmtKind, Type};
use crate::name;
use crate::name::Name;
use crate::stack::deeper;

/// A set, with a bit for each cursor. Those that do not fit stay cursors, which keeps the work linear.
type Cursors = u128;

/// Each pass follows one more jump backwards.
const MAX_PASSES: usize = 32;

/// What may be true of each cursor at one point. Nothing is, where control does not arrive.
#[derive(Clone, Copy, Default, PartialEq)]
struct State {
    /// It points into its base.
    current: Cursors,
    /// It points into what its base was before a change.
    stale: Cursors,
    null: Cursors,
}

impl State {
    fn join(self, other: State) -> State {
        State {
            current: self.current | other.current,
            stale: self.stale | other.stale,
            null: self.null | other.null,
        }
    }

    fn forget(&mut self, cursor: Cursors) {
        *self =
            State { current: self.current & !cursor, stale: self.stale & !cursor, null: self.null & !cursor };
    }

    /// What is true of `from`, said of `to`.
    fn copied(self, from: Cursors, to: Cursors) -> State {
        let copy = |set: Cursors| if set & from == 0 { 0 } else { to };
        State { current: copy(self.current), stale: copy(self.stale), null: copy(self.null) }
    }
}

/// The groups in which each use of a member finds it pointing into the base.
pub fn sound_groups(func: &Func, mut groups: Vec<Group>) -> Vec<Group> {
    let mut flow = Flow::new(func);
    groups.retain(|group| flow.track(group));
    if groups.is_empty() || !flow.settle() {
        return Vec::new();
    }
    groups.retain(|group| group.members.iter().all(|member| flow.bits[member] & flow.misused == 0));
    groups
}

struct Flow<'a> {
    func: &'a Func,
    bits: FxHashMap<LocalId, Cursors>,
    /// The cursors whose base depends on each local, on each field, and on any field.
    by_local: FxHashMap<LocalId, Cursors>,
    by_field: FxHashMap<Name, Cursors>,
    by_any_field: Cursors,
    /// The cursors whose base may trap while they have no value.
    through_owner: Cursors,
    state: State,
    /// What jumps bring to a label, or to the end of a loop or switch.
    at_label: IndexVec<LabelId, State>,
    at_post: IndexVec<LabelId, State>,
    at_head: IndexVec<LabelId, State>,
    at_case: State,
    has_grown: bool,
    misused: Cursors,
}

impl<'a> Flow<'a> {
    fn new(func: &'a Func) -> Self {
        let states = || index_vec![State::default(); func.labels.len()];
        Flow {
            func,
            bits: FxHashMap::default(),
            by_local: FxHashMap::default(),
            by_field: FxHashMap::default(),
            by_any_field: 0,
            through_owner: 0,
            state: State::default(),
            at_label: states(),
            at_post: states(),
            at_head: states(),
            at_case: State::default(),
            has_grown: false,
            misused: 0,
        }
    }

    /// Returns whether there is room for the group.
    fn track(&mut self, group: &Group) -> bool {
        if self.bits.len() + group.members.len() > Cursors::BITS as usize {
            return false;
        }
        let has_owner = group.base.any(&mut |part| matches!(part, Expr::Select(..)));
        for &member in &group.members {
            let bit = 1 << self.bits.len();
            self.bits.insert(member, bit);
            if let Some(local) = group.inputs.local {
                *self.by_local.entry(local).or_default() |= bit;
            }
            for &field in &group.inputs.fields {
                *self.by_field.entry(field).or_default() |= bit;
                self.by_any_field |= bit;
            }
            self.through_owner |= if has_owner { bit } else { 0 };
        }
        true
    }

    /// Returns whether the states reached a fixed point.
    fn settle(&mut self) -> bool {
        (0..MAX_PASSES).any(|_| {
            (self.state, self.has_grown) = (State { null: self.through_owner, ..State::default() }, false);
            self.list(&self.func.body);
            !self.has_grown
        })
    }

    fn list(&mut self, stmts: &[Stmt]) {
        deeper(|| stmts.iter().for_each(|stmt| self.stmt(stmt)));
    }

    fn jump(&mut self, target: impl FnOnce(&mut Self) -> &mut State) {
        let state = std::mem::take(&mut self.state);
        let target = target(self);
        let old = std::mem::replace(target, target.join(state));
        self.has_grown |= old != old.join(state);
    }

    fn arrive(&mut self, other: State) {
        self.state = self.state.join(other);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Declare { local, value, .. } if let Some(&bit) = self.bits.get(local) => {
                self.set(bit, value.as_ref())
            }
            StmtKind::Assign(targets, values)
                if let Expr::Local(local) = &targets[0]
                    && let Some(&bit) = self.bits.get(local) =>
            {
                self.set(bit, values.first())
            }
            StmtKind::For(repeat) => {
                self.list(&repeat.init);
                self.arrive(self.at_head[repeat.label]);
                repeat.condition.iter().for_each(|condition| self.uses(condition));
                let failed = if repeat.condition.is_some() { self.state } else { State::default() };
                self.list(&repeat.body);
                self.arrive(self.at_post[repeat.label]);
                self.list(&repeat.post);
                self.jump(|flow| &mut flow.at_head[repeat.label]);
                self.state = failed.join(self.at_label[repeat.label]);
            }
            kind => {
                stmt.for_each_expr(&mut |expr| self.uses(expr));
                self.after_operands(kind);
            }
        }
    }

    fn after_operands(&mut self, kind: &StmtKind) {
        let entry = self.state;
        match *kind {
            StmtKind::Declare { local, ref value, .. } => {
                self.outdate(self.by_local.get(&local).copied());
                value.iter().for_each(|_| self.write(&Expr::Local(local)));
            }
            StmtKind::Assign(ref targets, _) => targets.iter().for_each(|target| self.write(target)),
            StmtKind::Update(_, ref target, _) => self.write(target),
            StmtKind::Block(ref body) => self.list(body),
            StmtKind::If(ref branch) => {
                self.list(&branch.then);
                let then = std::mem::replace(&mut self.state, entry);
                self.list(&branch.otherwise);
                self.arrive(then);
            }
            StmtKind::OpenSwitch(label, _, ref body) => {
                let outer = std::mem::replace(&mut self.at_case, entry);
                self.list(body);
                self.at_case = outer;
                self.arrive(entry.join(self.at_label[label]));
            }
            StmtKind::Case(_) => self.arrive(self.at_case),
            // As if each clause might both leave and fall through.
            StmtKind::Switch(ref switch) => {
                let mut end = entry;
                for clause in &switch.clauses {
                    self.state = end;
                    self.list(&clause.body);
                    end = end.join(self.state);
                }
                self.state = end.join(self.at_label[switch.label]);
            }
            StmtKind::Label(label) => self.arrive(self.at_label[label]),
            StmtKind::Goto(label) | StmtKind::Break(Some(label)) => {
                self.jump(|flow| &mut flow.at_label[label])
            }
            StmtKind::Continue(Some(label)) => self.jump(|flow| &mut flow.at_post[label]),
            StmtKind::Return(_) => self.state = State::default(),
            _ => {}
        }
    }

    fn set(&mut self, cursor: Cursors, value: Option<&Expr>) {
        value.into_iter().for_each(|value| self.uses_of_steps(value));
        let given = match value.map(origin) {
            None => State { null: cursor & self.through_owner, ..State::default() },
            Some(Expr::Local(other)) => self.state.copied(self.bits[other], cursor),
            Some(start) if cursor_parts(start).is_some() => {
                self.uses(start);
                State { current: cursor, ..State::default() }
            }
            Some(_) => State { null: cursor, ..State::default() },
        };
        self.state.forget(cursor);
        self.arrive(given);
    }

    fn write(&mut self, target: &Expr) {
        match target {
            Expr::Local(local) => {
                let declared = &self.func.locals[*local];
                if !matches!(declared.ty, Type::Array(..)) {
                    self.outdate(self.by_local.get(local).copied());
                }
                // An initialiser that runs again sets members that it does not name.
                self.outdate((declared.addressed && !declared.ty.is_number()).then_some(self.by_any_field));
            }
            Expr::Select(_, field) => self.outdate(self.by_field.get(field).copied()),
            _ => {}
        }
    }

    fn outdate(&mut self, cursors: Option<Cursors>) {
        self.state.stale |= self.state.current & cursors.unwrap_or(0);
    }

    fn bit(&self, expr: &Expr) -> Option<Cursors> {
        if let Expr::Local(local) = expr { self.bits.get(local).copied() } else { None }
    }

    fn uses(&mut self, expr: &Expr) {
        match expr {
            _ if let Some(bit) = self.bit(expr) => self.misused |= bit & (self.state.stale | self.state.null),
            Expr::Select(cursor, field) if *field == name!("Index") && self.bit(cursor).is_some() => {}
            Expr::Call(function, args)
                if let Expr::Select(cursor, method) = &**function
                    && matches!(method.bytes(), b"Ptr" | b"At")
                    && let Some(bit) = self.bit(origin(cursor)) =>
            {
                self.misused |= bit & self.state.stale;
                self.uses_of_steps(cursor);
                args.iter().for_each(|arg| deeper(|| self.uses(arg)));
            }
            _ => expr.for_each_operand(|operand| deeper(|| self.uses(operand))),
        }
    }

    /// The uses in the amounts of a chain of `Add`s.
    fn uses_of_steps(&mut self, mut expr: &Expr) {
        while let Some((cursor, amount)) = step_parts(expr) {
            deeper(|| self.uses(amount));
            expr = cursor;
        }
    }
}
