//! Proves that an integer is the number of elements at a pointer.
//!
//! The proof is a use of the two as one range: an index that is tested against the integer, an end
//! that is computed from both, a step of one against the other, or a call of a function or a store
//! in two members for which that holds. Any other index or step of a parameter spoils it.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::c::{BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Role, StmtKind, SymbolId};
use crate::ctypes::constant::evaluate;
use crate::ctypes::{RecordId, TypeId};
use crate::link::Program;

/// Past this many, what meets in one variable says nothing about any of them.
const MAX_SOURCES: usize = 16;

/// Whose parameters or members two positions are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Function(SymbolId),
    Record(RecordId),
    /// The functions that pointers of this bare type call.
    Callback(TypeId),
}

/// The positions of a pointer, and of its count or the pointer to its count.
type Pair = (usize, usize);

#[derive(Default)]
pub struct Lengths {
    pairs: FxHashMap<Owner, FxHashSet<Pair>>,
}

impl Lengths {
    pub fn counts(&self, owner: Owner, pointer: usize, count: usize) -> bool {
        self.pairs.get(&owner).is_some_and(|pairs| pairs.contains(&(pointer, count)))
    }

    /// `addressed` are the functions that pointers may call.
    pub fn prove(program: &Program, addressed: &FxHashSet<SymbolId>) -> Lengths {
        let ids: Vec<SymbolId> = program.symbols.indices().filter(|&id| program.is_function(id)).collect();
        let surveys: Vec<Survey> = ids.par_iter().filter_map(|&id| Survey::new(program, id)).collect();
        let mut dependents: FxHashMap<Owner, Vec<usize>> = FxHashMap::default();
        for (index, survey) in surveys.iter().enumerate() {
            let owners: FxHashSet<Owner> = survey.hand_overs.iter().map(|(owner, _)| *owner).collect();
            owners.into_iter().for_each(|owner| dependents.entry(owner).or_default().push(index));
        }
        let mut lengths = Lengths::default();
        let mut pending: Vec<usize> = (0..surveys.len()).collect();
        while !pending.is_empty() {
            let found: Vec<(Owner, Pair)> =
                pending.par_iter().flat_map_iter(|&index| surveys[index].pairs(&lengths)).collect();
            pending.clear();
            for (owner, pair) in found {
                if lengths.pairs.entry(owner).or_default().insert(pair) {
                    pending.extend(dependents.get(&owner).into_iter().flatten());
                }
            }
            pending.sort_unstable();
            pending.dedup();
        }
        // The library's own functions show what a caller's function of the same type is given.
        for &id in addressed {
            let pairs = lengths.pairs.get(&Owner::Function(id)).cloned().unwrap_or_default();
            lengths
                .pairs
                .entry(Owner::Callback(program.bare(program.symbols[id].ty)))
                .or_default()
                .extend(pairs);
        }
        lengths
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(LocalId),
    Member(RecordId, usize),
    /// What this local points to.
    Pointee(LocalId),
}

/// The values that one call passes, or that a function stores in one record's members, by position.
type HandOver = (Owner, Vec<(usize, ExprId)>);

struct Survey<'a> {
    program: &'a Program,
    id: SymbolId,
    body: &'a Body,
    values: FxHashMap<LocalId, Vec<ExprId>>,
    /// Each pointer with an index or a step that is added to it.
    indexes: Vec<(ExprId, ExprId, ExprId)>,
    /// What each variable is tested to be less than, and whether something is added to it first.
    limits: FxHashMap<Variable, Vec<(ExprId, bool)>>,
    /// Each variable that is stepped, with the amount: pointers forward and integers back.
    advances: Vec<(ExprId, ExprId)>,
    countdowns: Vec<(ExprId, ExprId)>,
    compared: FxHashSet<ExprId>,
    followed: FxHashSet<LocalId>,
    library_ranges: Vec<(ExprId, ExprId)>,
    hand_overs: Vec<HandOver>,
}

impl<'a> Survey<'a> {
    fn new(program: &'a Program, id: SymbolId) -> Option<Survey<'a>> {
        let body = program.body(id)?;
        let mut survey = Survey {
            program,
            id,
            body,
            values: Default::default(),
            indexes: Vec::new(),
            limits: Default::default(),
            advances: Vec::new(),
            countdowns: Vec::new(),
            compared: Default::default(),
            followed: Default::default(),
            library_ranges: Vec::new(),
            hand_overs: Vec::new(),
        };
        let mut stores: FxHashMap<RecordId, Vec<(usize, ExprId)>> = FxHashMap::default();
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) => {
                if let StmtKind::Declare(local, Some(value)) = stmt.kind {
                    survey.store(Variable::Local(local), value, &mut stores);
                }
            }
            Node::Expr(expr) => survey.visit(expr, &mut stores),
        });
        let stores = stores.into_iter().filter(|(_, values)| values.len() > 1);
        survey.hand_overs.extend(stores.map(|(record, values)| (Owner::Record(record), values)));
        Some(survey)
    }

    fn is_pointer(&self, expr: ExprId) -> bool {
        self.program.types.is_pointer(self.body.exprs[expr].ty)
    }

    fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(&self.program.types, self.body, expr)?.as_int()
    }

    fn element_size(&self, pointer: ExprId) -> Option<u64> {
        let types = &self.program.types;
        types.pointee(self.body.exprs[pointer].ty).map(|target| types.size_of(target).unwrap_or(1))
    }

    /// Without the conversions that keep a number's or a range's meaning.
    fn stripped(&self, mut expr: ExprId) -> ExprId {
        loop {
            expr = match *self.body.kind(expr) {
                ExprKind::Convert(operand) if self.element_size(expr) == self.element_size(operand) => {
                    operand
                }
                ExprKind::Update { target, yields_old: true, .. } => target,
                _ => return expr,
            }
        }
    }

    fn variable(&self, expr: ExprId) -> Option<Variable> {
        match *self.body.kind(self.stripped(expr)) {
            ExprKind::Local(local) => Some(Variable::Local(local)),
            ExprKind::Member(record, index) => Some(Variable::Member(
                self.program.types.record_id(self.body.exprs[record].ty)?,
                index as usize,
            )),
            ExprKind::Deref(pointer) if let Some(Variable::Local(local)) = self.variable(pointer) => {
                Some(Variable::Pointee(local))
            }
            _ => None,
        }
    }

    fn store(&mut self, to: Variable, value: ExprId, stores: &mut FxHashMap<RecordId, Vec<(usize, ExprId)>>) {
        match to {
            Variable::Local(local) => self.values.entry(local).or_default().push(value),
            Variable::Member(record, index) => stores.entry(record).or_default().push((index, value)),
            Variable::Pointee(_) => {}
        }
        // A counter that starts at the last element.
        if let ExprKind::Binary(BinaryOp::Sub, count, one) = *self.body.kind(self.stripped(value))
            && self.constant(one) == Some(1)
        {
            self.limits.entry(to).or_default().push((count, false));
        }
    }

    fn visit(&mut self, expr: ExprId, stores: &mut FxHashMap<RecordId, Vec<(usize, ExprId)>>) {
        match *self.body.kind(expr) {
            ExprKind::Assign(target, value) if let Some(to) = self.variable(target) => {
                self.store(to, value, stores)
            }
            ExprKind::Aggregate(ref entries)
                if let Some(id) = self.program.types.record_id(self.body.exprs[expr].ty) =>
            {
                self.hand_overs.push((
                    Owner::Record(id),
                    entries.iter().map(|&(at, value)| (at as usize, value)).collect(),
                ));
            }
            ExprKind::Index(base, index) | ExprKind::Offset(BinaryOp::Add, base, index)
                if self.is_pointer(base) =>
            {
                self.indexes.push((base, index, expr));
            }
            ExprKind::Deref(pointer) if let Some(Variable::Local(local)) = self.variable(pointer) => {
                self.followed.insert(local);
            }
            ExprKind::Update { op, target, value, .. } => match (op, self.is_pointer(target)) {
                (BinaryOp::Add, true) => self.advances.push((target, value)),
                (BinaryOp::Sub, false) => self.countdowns.push((target, value)),
                _ => {}
            },
            ExprKind::Difference(left, right) => {
                self.compared.extend([left, right].map(|side| self.stripped(side)))
            }
            ExprKind::Binary(op, left, right) if op.is_comparison() && self.is_pointer(left) => {
                self.compared.extend([left, right].map(|side| self.stripped(side)));
            }
            ExprKind::Binary(BinaryOp::Lt | BinaryOp::Ge | BinaryOp::Ne, less, limit)
            | ExprKind::Binary(BinaryOp::Gt | BinaryOp::Le, limit, less) => {
                let (counter, has_addend) = match *self.body.kind(self.stripped(less)) {
                    ExprKind::Binary(BinaryOp::Add, counter, _) => (counter, true),
                    _ => (less, false),
                };
                if let Some(counter) = self.variable(counter).filter(|_| self.constant(limit).is_none()) {
                    self.limits.entry(counter).or_default().push((limit, has_addend));
                }
            }
            ExprKind::Call(callee, ref args) if let ExprKind::Symbol(id) = *self.body.kind(callee) => {
                match self.program.mapping(id) {
                    Some(mapping) => self.library_call(mapping.role, args),
                    None if args.len() > 1 => {
                        self.hand_overs
                            .push((Owner::Function(id), args.iter().copied().enumerate().collect()));
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// A library function with one size applies it to its first pointer, or to both if it copies.
    fn library_call(&mut self, role: Option<Role>, args: &[ExprId]) {
        let is_size = |&&arg: &&ExprId| {
            self.program.bare(self.body.exprs[arg].ty) == TypeId::ULONG && self.constant(arg) != Some(1)
        };
        let [&size] = args.iter().filter(is_size).collect::<Vec<_>>()[..] else { return };
        let pointers = args.iter().filter(|&&arg| self.is_pointer(arg));
        for &arg in pointers.take(if role == Some(Role::Copy) { 2 } else { 1 }).collect::<Vec<_>>() {
            let pointer = crate::pointers::uncast(&self.program.types, self.body, arg);
            let element = self.element_size(pointer).map(i128::from);
            let count = match *self.body.kind(self.stripped(size)) {
                ExprKind::Binary(BinaryOp::Mul, count, factor) if self.constant(factor) == element => count,
                ExprKind::Binary(BinaryOp::Mul, factor, count) if self.constant(factor) == element => count,
                _ if element == Some(1) => size,
                _ => continue,
            };
            self.library_ranges.push((pointer, count));
        }
    }

    /// The variables whose value `expr` may be a copy of.
    fn sources(&self, expr: ExprId) -> Vec<Variable> {
        let (mut found, mut pending) = (Vec::new(), vec![expr]);
        while let Some(expr) = pending.pop().filter(|_| found.len() < MAX_SOURCES) {
            if let ExprKind::Conditional(_, then, otherwise) = *self.body.kind(self.stripped(expr)) {
                pending.extend([then, otherwise]);
            } else if let Some(variable) = self.variable(expr).filter(|variable| !found.contains(variable)) {
                found.push(variable);
                if let Variable::Local(local) = variable {
                    pending.extend(self.values.get(&local).into_iter().flatten().take(MAX_SOURCES));
                }
            }
        }
        found
    }

    /// The same for a count that may be passed by its address.
    fn count_sources(&self, expr: ExprId) -> Vec<Variable> {
        match (self.body.kind(self.stripped(expr)), self.variable(expr)) {
            (&ExprKind::AddressOf(place), _) => self.sources(place),
            (_, Some(Variable::Local(local))) if self.is_pointer(expr) => vec![Variable::Pointee(local)],
            _ => self.sources(expr),
        }
    }

    /// Whether `sum` is only there for other pointers to be compared with.
    fn is_end(&self, sum: ExprId) -> bool {
        let holds_it = |&side: &ExprId| match self.variable(side) {
            Some(Variable::Local(local)) => {
                !self.followed.contains(&local)
                    && self
                        .values
                        .get(&local)
                        .is_some_and(|values| values.iter().any(|&v| self.stripped(v) == sum))
            }
            _ => false,
        };
        self.compared.contains(&sum) || self.compared.iter().take(MAX_SOURCES * MAX_SOURCES).any(holds_it)
    }

    /// The counts that `index` is known to stay below.
    fn bounds(&self, index: ExprId) -> Vec<Variable> {
        let (counter, needs_addend) = match *self.body.kind(self.stripped(index)) {
            ExprKind::Binary(BinaryOp::Add, counter, _) => (counter, true),
            ExprKind::Binary(BinaryOp::Sub, counter, _) => (counter, false),
            _ => (index, false),
        };
        let limits =
            self.variable(counter).and_then(|counter| self.limits.get(&counter)).into_iter().flatten();
        let limits = limits.take(MAX_SOURCES).filter(|(_, has_addend)| *has_addend || !needs_addend);
        limits.flat_map(|&(limit, _)| self.sources(limit)).collect()
    }

    /// Each pointer and count that are used as a range, and whether the pointer runs through it.
    fn ranges(&self, known: &Lengths) -> Vec<(Variable, Variable, bool)> {
        let mut ranges = Vec::new();
        let mut add = |pointer: ExprId, counts: Vec<Variable>, runs: bool| {
            for pointer in if counts.is_empty() { Vec::new() } else { self.sources(pointer) } {
                ranges.extend(counts.iter().map(|&count| (pointer, count, runs)));
            }
        };
        for &(base, index, sum) in &self.indexes {
            let is_end = matches!(self.body.kind(sum), ExprKind::Offset(..)) && self.is_end(sum);
            add(base, if is_end { self.sources(index) } else { self.bounds(index) }, is_end);
        }
        for &(pointer, step) in self.advances.iter().take(MAX_SOURCES * MAX_SOURCES) {
            let matches = |amount: ExprId| match self.constant(step) {
                Some(step) => self.constant(amount) == Some(step),
                None => self.body.same_value(&self.program.types, self.stripped(step), self.stripped(amount)),
            };
            let counts = self.countdowns.iter().filter(|(_, amount)| matches(*amount));
            add(
                pointer,
                counts.filter_map(|&(count, _)| self.variable(count)).take(MAX_SOURCES).collect(),
                true,
            );
        }
        for &(pointer, count) in &self.library_ranges {
            add(pointer, self.sources(count), false);
        }
        for (owner, values) in &self.hand_overs {
            let at = |position| values.iter().filter(move |(at, _)| *at == position).map(|&(_, value)| value);
            for &(pointer, count) in known.pairs.get(owner).into_iter().flatten() {
                let counts: Vec<_> =
                    at(count).take(MAX_SOURCES).flat_map(|count| self.count_sources(count)).collect();
                at(pointer).take(MAX_SOURCES).for_each(|pointer| add(pointer, counts.clone(), false));
            }
        }
        ranges
    }

    fn pairs(&self, known: &Lengths) -> Vec<(Owner, Pair)> {
        let mut runs: FxHashMap<(Variable, Variable), bool> = FxHashMap::default();
        self.ranges(known)
            .into_iter()
            .for_each(|(pointer, count, ran)| *runs.entry((pointer, count)).or_default() |= ran);
        let position = |local| self.body.params.iter().position(|&param| param == local);
        let pair = |((pointer, count), runs): ((Variable, Variable), bool)| match (pointer, count) {
            (Variable::Member(record, pointer), Variable::Member(other, count)) if record == other => {
                Some((Owner::Record(record), (pointer, count)))
            }
            (Variable::Local(first), Variable::Local(second) | Variable::Pointee(second)) => {
                let pair = (position(first)?, position(second)?);
                self.stays_within(pointer, count, runs).then_some((Owner::Function(self.id), pair))
            }
            _ => None,
        };
        runs.into_iter().filter_map(pair).collect()
    }

    fn stays_within(&self, pointer: Variable, count: Variable, runs: bool) -> bool {
        let is_ours = |base: ExprId| self.sources(base).contains(&pointer);
        let is_within = |&(_, index, sum): &(ExprId, ExprId, ExprId)| match *self
            .body
            .kind(self.stripped(index))
        {
            _ if self.constant(index).is_some() || self.bounds(index).contains(&count) => true,
            ExprKind::Binary(BinaryOp::Sub, last, _) => self.sources(last).contains(&count),
            _ => self.sources(index).contains(&count) && (self.is_end(sum) || self.is_counted_down(index)),
        };
        (runs || !self.advances.iter().any(|&(stepped, _)| is_ours(stepped)))
            && self.indexes.iter().filter(|(base, ..)| is_ours(*base)).all(is_within)
    }

    fn is_counted_down(&self, index: ExprId) -> bool {
        self.countdowns.iter().any(|&(counter, _)| self.variable(counter) == self.variable(index))
    }
}
