//! Checks that the whole program uses a vector only in ways that a slice can follow.

use rustc_hash::{FxHashMap, FxHashSet};

use super::statements::{Found, Function};
use super::{Edit, Vector};
use crate::analysis::addresses::pinned_holders;
use crate::analysis::cfg::{Step, reachable};
use crate::analysis::counted::{self, Counts};
use crate::ctypes::{RecordId, TypeId, Types};
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, Node, Role, StmtKind, SymbolId};
use crate::pointers::{Owner, Pointers};

/// What the checks of all vectors share.
#[derive(Default)]
pub struct Survey {
    /// The definitions that name each variable or member.
    users: FxHashMap<Holder, Vec<SymbolId>>,
    callers: FxHashMap<SymbolId, Vec<SymbolId>>,
    pinned: FxHashSet<Holder>,
    copied: FxHashSet<RecordId>,
    /// The functions that assign or clear each struct as a whole.
    overwriters: FxHashMap<RecordId, Vec<SymbolId>>,
}

impl Survey {
    pub fn new(pointers: &Pointers) -> Survey {
        let (program, types) = (pointers.program(), &pointers.program().types);
        let mut survey = Survey::default();
        for symbol in program.symbols.indices().filter(|&id| !pointers.is_left_out(id)) {
            let Some(body) = program.body(symbol) else { continue };
            let function = Function { pointers, symbol, body };
            program.uses[symbol]
                .iter()
                .for_each(|&used| survey.callers.entry(used).or_default().push(symbol));
            let (mut records, mut unread, mut overwritten) =
                (Vec::new(), FxHashSet::default(), FxHashSet::default());
            let mut name = |holder| {
                let users: &mut Vec<SymbolId> = survey.users.entry(holder).or_default();
                users.extend((users.last() != Some(&symbol)).then_some(symbol));
            };
            name(Holder::Symbol(symbol));
            body.walk(&mut |node| match node {
                // The local ends with the call, so its value only moves.
                Node::Stmt(stmt) if let StmtKind::Return(Some(value)) = stmt.kind => {
                    unread.extend(matches!(body.kind(value), ExprKind::Local(_)).then_some(value))
                }
                Node::Stmt(stmt) if let StmtKind::Declare(local, _) = stmt.kind => {
                    name(Holder::Local(symbol, local))
                }
                Node::Stmt(_) => {}
                Node::Expr(expr) => {
                    let ty = body.exprs[expr].ty;
                    function.holder(expr).into_iter().for_each(&mut name);
                    survey.pinned.extend(
                        pinned_holders(program, symbol, body, expr)
                            .into_iter()
                            .chain(Holder::volatile_in(program, symbol, body, expr)),
                    );
                    unread.extend(body.located_operand(types, expr));
                    match body.kind(expr) {
                        ExprKind::Aggregate(entries) if let Some(record) = types.record_id(ty) => entries
                            .iter()
                            .for_each(|&(index, _)| name(Holder::Member(record, index as usize))),
                        ExprKind::Call(_, args) if program.role_of_call(body, expr) == Some(Role::Copy) => {
                            let targets = args
                                .iter()
                                .filter_map(|&arg| types.pointee(body.exprs[function.uncast(arg)].ty));
                            targets.for_each(|target| add_records(types, target, &mut survey.copied))
                        }
                        ExprKind::CompoundLiteral(..) => {}
                        _ if let Some(whole) = overwritten_type(function, expr) => {
                            add_records(types, whole, &mut overwritten)
                        }
                        _ => records
                            .extend((types.record_id(ty).is_some() && body.is_lvalue(expr)).then_some(expr)),
                    }
                    if let ExprKind::Assign(_, value) = *body.kind(expr)
                        && matches!(body.kind(value), ExprKind::Assign(..))
                    {
                        records.push(value);
                    }
                }
            });
            overwritten
                .into_iter()
                .for_each(|record| survey.overwriters.entry(record).or_default().push(symbol));
            for read in records.into_iter().filter(|expr| !unread.contains(expr)) {
                add_records(types, body.exprs[read].ty, &mut survey.copied);
            }
        }
        survey
    }

    fn users(&self, holder: Holder) -> impl Iterator<Item = SymbolId> {
        self.users.get(&holder).into_iter().flatten().copied()
    }
}

/// The type of what an assignment or a call replaces or moves as a whole.
fn overwritten_type(function: Function, expr: ExprId) -> Option<TypeId> {
    let (body, program) = (function.body, function.pointers.program());
    match body.kind(expr) {
        ExprKind::Assign(..) => Some(body.exprs[expr].ty).filter(|&ty| program.types.record_id(ty).is_some()),
        ExprKind::Call(_, args)
            if matches!(program.role_of_call(body, expr), Some(Role::Fill | Role::Sort)) =>
        {
            program.types.pointee(body.exprs[function.uncast(*args.first()?)].ty)
        }
        _ => None,
    }
}

fn holds(types: &Types, ty: TypeId, holder: Holder) -> bool {
    let mut records = FxHashSet::default();
    add_records(types, ty, &mut records);
    matches!(holder, Holder::Member(record, _) if records.contains(&record))
}

/// Adds the records that a value of the type holds.
fn add_records(types: &Types, ty: TypeId, records: &mut FxHashSet<RecordId>) {
    if let Some(id) = types.record_id(types.innermost(ty)).filter(|&id| records.insert(id)) {
        types.records[id]
            .fields
            .iter()
            .for_each(|field| crate::stack::deeper(|| add_records(types, field.ty, records)));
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
    let is_sound = pointers.program().types.is_integer(count)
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
            Holder::Symbol(_) => true,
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
                self.found.falls = true;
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
                    |&(own, value): &(Holder, ExprId)| own == holder && function.constant(value).is_none();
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
        let callers_of = |wanted: &dyn Fn(Edit) -> bool| {
            let starts =
                self.found.edits.iter().filter(|&&(_, edit)| wanted(edit)).map(|&((symbol, _), _)| symbol);
            let record = if let Holder::Member(record, _) = self.vector.count { Some(record) } else { None };
            let starts = starts.chain(
                record.and_then(|record| self.survey.overwriters.get(&record)).into_iter().flatten().copied(),
            );
            reachable(program.symbols.len(), starts, |id| {
                self.survey.callers.get(&id).into_iter().flatten().copied()
            })
        };
        let (changers, shrinkers) = (
            callers_of(&|edit| edit != Edit::Drop),
            callers_of(&|edit| !matches!(edit, Edit::Drop | Edit::Push(..))),
        );
        functions.iter().filter(|function| program.is_function(function.symbol)).all(|&function| {
            let is_call_of = |set: &[bool], call: ExprId| {
                matches!(function.body.kind(call), ExprKind::Call(..))
                    && match program.callee(function.body, call) {
                        Some(id) if program.is_defined(id) => set[id.index()],
                        // It may run a function that it has been given.
                        Some(id) => {
                            program.mapping(id).is_none_or(|own| {
                                !own.prints
                                    && own.role.is_none_or(|role| {
                                        matches!(
                                            role,
                                            Role::Sort | Role::Search | Role::Spawn | Role::SetJump
                                        )
                                    })
                            }) && self.has_callback(set)
                        }
                        None => self.has_callback(set),
                    }
            };
            let objects = Objects::new(self.vector, function, &|call| is_call_of(&shrinkers.raw, call));
            let proved = counted::prove(
                &program.types,
                &self.pointers.proofs.flow.graph(function.body),
                &objects,
                &[],
            );
            self.are_sound_in(function, &proved, &|call| is_call_of(&changers.raw, call))
        })
    }

    /// Whether the address of any of the functions is taken.
    fn has_callback(&self, set: &[bool]) -> bool {
        self.survey.pinned.iter().any(|holder| matches!(holder, Holder::Symbol(id) if set[id.index()]))
    }

    fn are_sound_in(
        &self,
        function: Function,
        proved: &FxHashMap<ExprId, bool>,
        changes: &dyn Fn(ExprId) -> bool,
    ) -> bool {
        let (body, program) = (function.body, self.pointers.program());
        let is = |expr, holder| function.holder(expr) == Some(holder);
        let is_element = |place| matches!(*body.kind(body.root(&program.types, place)), ExprKind::Index(base, _) if is(base, self.vector.buffer));
        let is_proved = |expr| proved.get(&expr) == Some(&true);
        let has_change = |root| {
            let mut found = false;
            body.walk_expr(root, &mut |node| found |= !matches!(node, Node::Expr(expr) if !changes(expr)));
            found
        };
        let (mut unexplained, mut is_sound) = (0, true);
        for &((symbol, expr), edit) in &self.found.edits {
            is_sound &= match edit {
                _ if symbol != function.symbol => true,
                Edit::Push(_, value) => {
                    !has_change(value)
                        && !body.contains(value, |kind| {
                            matches!(kind, ExprKind::Assign(..) | ExprKind::Update { .. })
                        })
                }
                Edit::Pop(_) => matches!(body.kind(expr), ExprKind::Index(..)) || is_proved(expr),
                _ => true,
            };
        }
        for expr in body.expressions().into_iter().filter(|&expr| !self.is_explained(&function, expr)) {
            match *body.kind(expr) {
                _ if is(expr, self.vector.buffer) => unexplained += 1,
                ExprKind::Index(base, index) if is(base, self.vector.buffer) => {
                    unexplained -= 1;
                    is_sound &= (!self.found.falls || is_proved(expr)) && !has_change(index);
                }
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
                    is_sound &=
                        self.is_explained(&function, element) || is_proved(element) && !has_change(value)
                }
                ExprKind::Call(_, ref args)
                    if let (Some(Role::Sort), &[base, count, ..]) =
                        (program.role_of_call(body, expr), &args[..])
                        && let (base, count) = (function.uncast(base), function.unconverted(count))
                        && is(base, self.vector.buffer) =>
                {
                    unexplained -= 1;
                    is_sound &=
                        is(count, self.vector.count) && function.are_siblings(base, count) && !changes(expr);
                }
                _ => {}
            }
        }
        is_sound && unexplained == 0
    }
}

/// The vectors that one function names, each by the first lvalue of its count or its buffer.
struct Objects<'a> {
    function: Function<'a>,
    vector: Vector,
    places: Vec<ExprId>,
    /// The stores and calls that may lower any count.
    lowering: FxHashSet<ExprId>,
}

impl<'a> Objects<'a> {
    const MOST: usize = 16;

    fn new(vector: Vector, function: Function<'a>, shrinks: &dyn Fn(ExprId) -> bool) -> Objects<'a> {
        let (body, program) = (function.body, function.pointers.program());
        let mut objects = Objects { function, vector, places: Vec::new(), lowering: FxHashSet::default() };
        for expr in body.expressions() {
            let is_lowering = match *body.kind(expr) {
                _ if overwritten_type(function, expr)
                    .is_some_and(|whole| holds(&program.types, whole, vector.count)) =>
                {
                    true
                }
                ExprKind::Assign(target, _) => function.holder(target) == Some(vector.count),
                ExprKind::Update { op, target, .. } => {
                    op != BinaryOp::Add && function.holder(target) == Some(vector.count)
                }
                ExprKind::Call(..) => shrinks(expr),
                _ => false,
            };
            objects.lowering.extend(is_lowering.then_some(expr));
            if function.holder(expr) == Some(vector.count)
                && objects.is_steady(expr)
                && objects.find(expr).is_none()
                && objects.places.len() < Self::MOST
            {
                objects.places.push(expr);
            }
        }
        objects
    }

    /// Whether it is a variable, or a member that is found through variables and one local pointer.
    fn is_steady(&self, place: ExprId) -> bool {
        let (function, types) = (self.function, &self.function.pointers.program().types);
        let mut root = place;
        while let ExprKind::Member(outer, _) = *function.body.kind(root) {
            root = outer;
        }
        match *function.body.kind(root) {
            ExprKind::Deref(pointer) => matches!(*function.body.kind(pointer), ExprKind::Local(local)
                if !function.pointers.proofs.is_addressed(function.symbol, local) && !types.is_volatile(function.body.locals[local].ty)),
            ref other => matches!(other, ExprKind::Local(_) | ExprKind::Symbol(_)),
        }
    }

    fn find(&self, place: ExprId) -> Option<usize> {
        self.places.iter().position(|&known| self.function.are_siblings(known, place))
    }
}

impl Counts for Objects<'_> {
    fn count(&self, place: ExprId) -> Option<usize> {
        (self.function.holder(place) == Some(self.vector.count)).then(|| self.find(place))?
    }

    fn count_for(&self, pointer: ExprId) -> Option<usize> {
        (self.function.holder(pointer) == Some(self.vector.buffer)).then(|| self.find(pointer))?
    }

    fn is_disturbed(&self, count: usize, step: Step) -> bool {
        let body = self.function.body;
        let set = match step {
            Step::Store(expr) | Step::Call(expr) if self.lowering.contains(&expr) => return true,
            Step::Declare(local, _) => local,
            Step::Store(store)
                if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = *body.kind(store)
                    && let ExprKind::Local(local) = *body.kind(target)
                    && self.function.holder(target) != Some(self.vector.count) =>
            {
                local
            }
            _ => return false,
        };
        body.contains(self.places[count], |kind| matches!(*kind, ExprKind::Local(local) if local == set))
    }
}
