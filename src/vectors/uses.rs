//! Checks that the whole program uses a vector only in ways that a slice can follow.

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::Objects;
use super::statements::{Found, Function};
use super::survey::Survey;
use super::{Edit, Vector};
use crate::analysis::cfg::reachable;
use crate::analysis::counted;
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, Node, Role, StmtKind, SymbolFlags, SymbolId};
use crate::pointers::{Owner, Pointers};

/// Some functions, and all that call them.
struct Callers {
    members: IndexVec<SymbolId, bool>,
    /// Any call may lead to one, since its address is taken.
    is_any: bool,
}

impl Callers {
    fn may_run(&self, function: Function, call: ExprId) -> bool {
        let program = function.pointers.program();
        let calls_back = |role| matches!(role, Role::Sort | Role::Search | Role::Spawn | Role::SetJump);
        matches!(function.body.kind(call), ExprKind::Call(..))
            && match program.callee(function.body, call).map(|id| (id, program.mapping(id))) {
                Some((_, Some(library))) => {
                    self.is_any && !library.prints && library.role.is_none_or(calls_back)
                }
                Some((id, None)) => self.is_any || self.members[id],
                None => self.is_any,
            }
    }

    /// Statements inside the expression count as such a call.
    fn may_run_in(&self, function: Function, root: ExprId) -> bool {
        let mut found = false;
        function.body.walk_expr(root, &mut |node| {
            found |= !matches!(node, Node::Expr(expr) if !self.may_run(function, expr))
        });
        found
    }
}

struct Checker<'a> {
    pointers: &'a Pointers<'a>,
    survey: &'a Survey,
    vector: Vector,
    found: Found,
}

pub fn check(pointers: &Pointers, survey: &Survey, vector: Vector) -> Option<Found> {
    let mut checker = Checker { pointers, survey, vector, found: Found::default() };
    let mut users = Vec::from_iter(survey.users(vector.buffer).chain(survey.users(vector.count)));
    users.sort();
    users.dedup();
    let functions = Vec::from_iter(users.into_iter().filter_map(|symbol| checker.function(symbol)));
    for function in &functions {
        function.for_each_list(&mut |mut list| {
            while let [first, ..] = list {
                let mut is_gone = false;
                first.kind.for_each_expr(|expr| is_gone |= checker.is_explained(function, expr));
                list = &list[if is_gone { 1 } else { function.classify(list, vector, &mut checker.found) }..];
            }
        });
        checker.initialisers(function)?;
        checker.pops(function);
    }
    checker.close_capacities()?;
    let count = vector.count.plain_type(pointers.program())?;
    let is_sound = !checker.found.may_fail
        && pointers.program().types.is_integer(count)
        && pointers.program().types.size_of(count) >= Some(4)
        && [vector.buffer, vector.count]
            .iter()
            .chain(&checker.found.capacities)
            .all(|&holder| checker.can_change(holder));
    (is_sound && checker.are_uses_sound(&functions)).then_some(checker.found)
}

impl<'a> Checker<'a> {
    fn function(&self, symbol: SymbolId) -> Option<Function<'a>> {
        Some(Function { pointers: self.pointers, symbol, body: self.pointers.program().body(symbol)? })
    }

    fn is_explained(&self, function: &Function, expr: ExprId) -> bool {
        self.found.explained.contains(&(function.symbol, expr))
    }

    fn can_change(&self, holder: Holder) -> bool {
        let (pointers, program) = (self.pointers, self.pointers.program());
        let is_private = match holder {
            Holder::Member(record, _) => {
                pointers.proofs.is_sealed(record)
                    && pointers.observation(record).is_none()
                    && !pointers.may_be_off_heap(record)
                    && pointers.type_parameter_count(Owner::Record(record)) == 0
                    && !self.survey.copied.contains(&record)
                    && matches!(self.vector.buffer, Holder::Member(own, _) if own == record)
            }
            Holder::Local(..) => self.found.declared.contains(&holder),
            Holder::Symbol(id) => !program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL),
        };
        is_private
            && holder.plain_type(program).is_some()
            && !holder.is_named_by_go(program)
            && !self.survey.pinned.contains(&holder)
    }

    /// Each value that an initialiser gives, with its holder.
    fn initial_values(function: &Function) -> Vec<(Holder, ExprId)> {
        let (body, types) = (function.body, &function.pointers.program().types);
        let mut all = Vec::from_iter(body.value.map(|value| (Holder::Symbol(function.symbol), value)));
        for expr in body.expressions() {
            if let (ExprKind::Aggregate(entries), Some(record)) =
                (body.kind(expr), types.record_id(body.exprs[expr].ty))
            {
                all.extend(
                    entries.iter().map(|&(index, entry)| (Holder::Member(record, index as usize), entry)),
                );
            }
        }
        all
    }

    fn initialisers(&mut self, function: &Function) -> Option<()> {
        for (holder, value) in Self::initial_values(function) {
            if holder == self.vector.count && function.constant(value) != Some(0)
                || holder == self.vector.buffer
                    && !(matches!(function.body.kind(value), ExprKind::Null)
                        || function.is_empty_block(value)
                            && function
                                .heap_arguments(value, Role::Allocate)?
                                .iter()
                                .all(|&size| function.constant(size).is_some()))
            {
                return None;
            }
        }
        Some(())
    }

    /// `buffer[--count]`, as a whole statement's value.
    fn pops(&mut self, function: &Function) {
        let body = function.body;
        body.walk(&mut |node| {
            let value = match node {
                Node::Stmt(stmt) if let StmtKind::Return(value) | StmtKind::Declare(_, value) = stmt.kind => {
                    value
                }
                Node::Stmt(stmt) => function
                    .store(stmt)
                    .and_then(|(holder, _, value)| value.filter(|_| matches!(holder, Holder::Local(..)))),
                Node::Expr(_) => None,
            };
            if let Some(element) = value.map(|value| function.unconverted(value))
                && let ExprKind::Index(buffer, index) = *body.kind(element)
                && let Some((count, false)) = function.stepped(function.unconverted(index), BinaryOp::Sub)
                && [buffer, count].map(|part| function.holder(part))
                    == [self.vector.buffer, self.vector.count].map(Some)
                && function.are_siblings(buffer, count)
            {
                self.found.edits.push(((function.symbol, element), Edit::Pop(count)));
                self.found.explained.extend(
                    [element, buffer, function.unconverted(index)].map(|expr| (function.symbol, expr)),
                );
            }
        });
    }

    /// Drops the other stores of each capacity, and fails if anything else mentions one.
    fn close_capacities(&mut self) -> Option<()> {
        let mut done = FxHashSet::default();
        while let Some(holder) = self.found.capacities.difference(&done).min().copied() {
            done.insert(holder);
            for function in
                Vec::from_iter(self.survey.users(holder).filter_map(|symbol| self.function(symbol)))
            {
                function.for_each_list(&mut |list| {
                    for stmt in list {
                        if function.store(stmt).is_some_and(|(own, _, value)| {
                            own == holder
                                && value.is_none_or(|value| {
                                    function.is_size(value)
                                        || matches!(function.body.kind(value), ExprKind::Null)
                                })
                        }) {
                            function.drop_store(stmt, Edit::Drop, self.vector, &mut self.found);
                        }
                    }
                });
                let is_computed =
                    |&(own, value): &(Holder, ExprId)| own == holder && !function.is_modest(value);
                if Self::initial_values(&function).iter().any(is_computed) {
                    return None;
                }
            }
        }
        let is_left =
            |holder: Holder| {
                self.survey.users(holder).filter_map(|symbol| self.function(symbol)).any(|function| {
                    function.body.expressions().into_iter().any(|expr| {
                        function.holder(expr) == Some(holder) && !self.is_explained(&function, expr)
                    })
                })
            };
        (!done.into_iter().any(is_left)).then_some(())
    }

    fn are_uses_sound(&self, functions: &[Function]) -> bool {
        let program = self.pointers.program();
        let record = if let Holder::Member(record, _) = self.vector.count { Some(record) } else { None };
        let editors = |wanted: fn(Edit) -> bool| {
            let edits = self.found.edits.iter().filter(move |&&(_, edit)| wanted(edit));
            let overwriters = record.and_then(|record| self.survey.overwriters.get(&record));
            edits.map(|&((symbol, _), _)| symbol).chain(overwriters.into_iter().flatten().copied())
        };
        let shrinkers = self.callers_of(editors(|edit| !matches!(edit, Edit::Drop | Edit::Push(..))));
        let changers = self.callers_of(editors(|edit| edit != Edit::Drop));
        let mut observers = self.callers_of(editors(|_| true).chain(self.survey.users(self.vector.count)));
        // After `longjmp` or `exit`, the code that goes on may look at the count.
        observers.is_any |= program.uses_role(Role::SetJump);
        observers.is_any |= program
            .symbols
            .iter_enumerated()
            .any(|(id, own)| own.destructor.is_some() && observers.members[id]);
        functions.iter().filter(|function| program.is_function(function.symbol)).all(|&function| {
            let objects = Objects::new(self.vector, function, &|call| shrinkers.may_run(function, call));
            let graph = self.pointers.proofs.flow.graph(function.body);
            let proved = counted::prove(&program.types, &graph, &objects, &[]);
            self.are_edits_sound(function, &proved, &observers)
                && self.are_sound_in(function, &proved, &changers)
        })
    }

    fn callers_of(&self, functions: impl Iterator<Item = SymbolId>) -> Callers {
        let callers = |id| self.survey.callers.get(&id).into_iter().flatten().copied();
        let members = reachable(self.pointers.program().symbols.len(), functions, callers);
        let is_callback = |holder: &Holder| matches!(*holder, Holder::Symbol(id) if members[id]);
        Callers { is_any: self.survey.pinned.iter().any(is_callback), members }
    }

    /// gcc finds the element and counts it before it makes a call for its value, where `append` does that last.
    fn are_edits_sound(
        &self,
        function: Function,
        proved: &FxHashMap<ExprId, bool>,
        observers: &Callers,
    ) -> bool {
        let body = function.body;
        self.found.edits.iter().all(|&((symbol, expr), edit)| match edit {
            _ if symbol != function.symbol => true,
            Edit::Push(buffer, value) => {
                !observers.may_run_in(function, value)
                    && !body.contains(value, |kind| {
                        matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. })
                    })
                    && (Objects::is_steady(function, buffer) || !body.contains(value, ExprKind::has_effect))
            }
            Edit::Pop(_) => {
                matches!(body.kind(expr), ExprKind::Index(..)) || proved.get(&expr) == Some(&true)
            }
            Edit::Drop | Edit::Empty(_) | Edit::Replace(_) => true,
        })
    }

    fn are_sound_in(&self, function: Function, proved: &FxHashMap<ExprId, bool>, changers: &Callers) -> bool {
        let (body, program) = (function.body, self.pointers.program());
        let is = |expr, holder| function.holder(expr) == Some(holder);
        let is_element = |place| matches!(*body.kind(body.root(&program.types, place)), ExprKind::Index(base, _) if is(base, self.vector.buffer));
        let is_proved = |expr| proved.get(&expr) == Some(&true);
        let has_change = |root| changers.may_run_in(function, root);
        let (mut unexplained, mut is_sound) = (0, true);
        for expr in body.expressions().into_iter().filter(|&expr| !self.is_explained(&function, expr)) {
            match *body.kind(expr) {
                _ if is(expr, self.vector.buffer) => unexplained += 1,
                ExprKind::Index(base, index) if is(base, self.vector.buffer) => {
                    unexplained -= 1;
                    is_sound &= is_proved(expr) && !has_change(index);
                }
                // `append` may move the element while the subscript of an array in it is computed.
                ExprKind::Index(array, index) if is_element(array) => is_sound &= !has_change(index),
                ExprKind::AddressOf(place) | ExprKind::Decay(place) => is_sound &= !is_element(place),
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. }
                    if is(target, self.vector.count) =>
                {
                    is_sound = false
                }
                ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. }
                    if is_element(target) =>
                {
                    let element = body.root(&program.types, target);
                    is_sound &= self.is_explained(&function, element) || !has_change(value)
                }
                ExprKind::Call(_, ref args)
                    if let (Some(Role::Sort), &[base, count, ..]) =
                        (program.role_of_call(body, expr), &args[..])
                        && let (base, count) = (function.uncast(base), function.unconverted(count))
                        && is(base, self.vector.buffer) =>
                {
                    unexplained -= 1;
                    is_sound &= is(count, self.vector.count)
                        && function.are_siblings(base, count)
                        && !has_change(expr);
                }
                _ => {}
            }
        }
        is_sound && unexplained == 0
    }
}
