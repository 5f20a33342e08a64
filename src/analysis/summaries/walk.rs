//! Follows the addresses in one function, given the summaries of those that it calls.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{HeapCall, Sources, Summaries, Summary, Uses};
use crate::analysis::addresses;
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Intrinsic, LocalId, Mapping, Passing, Program, Role, Stmt, StmtKind,
    SymbolId, UnaryOp, Variable, walk_stmts,
};
use crate::source::Loc;

/// `observe` is told each use of a parameter, with its position and place.
pub(super) fn summarise(
    program: &Program,
    heap_call: HeapCall,
    callees: &Summaries,
    (symbol, body): (SymbolId, &Body),
    observe: &mut dyn FnMut(usize, Uses, Loc),
) -> Summary {
    let mut walk = Walk {
        program,
        is_addressed: kept_addresses(program, body),
        observe,
        loc: Loc::NONE,
        heap_call,
        callees,
        symbol,
        body,
        locals: index_vec![Origins::default(); body.locals.len()],
        blocks: FxHashMap::default(),
        uses: [Uses::empty(); MAX_ORIGINS],
        result: Origins::default(),
        has_changed: true,
    };
    walk.summary()
}

/// The functions whose summaries those of `function`'s parameters may depend on.
pub(super) fn given_parameters(program: &Program, function: SymbolId) -> impl Iterator<Item = SymbolId> {
    let takes_address = |id: &SymbolId| {
        let params = program.types.signature(program.symbols[*id].ty).map(|signature| &signature.params);
        params.is_some_and(|params| params.iter().any(|&ty| carries_address(program, ty)))
    };
    program.uses[function].iter().copied().filter(takes_address)
}

/// Only a pointer or a 64-bit integer can carry an address.
fn carries_address(program: &Program, ty: TypeId) -> bool {
    program.types.is_pointer(ty) || program.types.int_range(ty).is_some_and(|range| range.bits >= 64)
}

/// The `end` of `strtol(text, &end, 10)`, which the call only assigns.
fn end_pointer(body: &Body, passing: Passing, arg: ExprId) -> Option<LocalId> {
    let ExprKind::AddressOf(place) = *body.kind(arg) else { return None };
    let ExprKind::Local(local) = *body.kind(place) else { return None };
    (passing.into.is_some() && !passing.kept).then_some(local)
}

/// For each local, whether its address is taken for more than that.
fn kept_addresses(program: &Program, body: &Body) -> IndexVec<LocalId, bool> {
    let mut end_pointers = FxHashSet::default();
    for (call, expr) in body.exprs.iter_enumerated() {
        if let ExprKind::Call(_, args) = &expr.kind
            && let Some(mapping) =
                program.callee(body, call).and_then(|id| program.mapping(id)).filter(|mapping| {
                    mapping.borrows
                        && mapping.role.is_none_or(|role| role.writes_nothing() || role.writes_text())
                })
        {
            let ends = args
                .iter()
                .zip(&mapping.params)
                .filter(|&(&arg, &passing)| end_pointer(body, passing, arg).is_some());
            end_pointers.extend(ends.map(|(&arg, _)| arg));
        }
    }
    let mut is_addressed = index_vec![false; body.locals.len()];
    for (expr, variable) in addresses::taken_in(&program.types, body) {
        if let Variable::Local(local) = variable {
            is_addressed[local] |= !end_pointers.contains(&expr);
        }
    }
    is_addressed
}

const MAX_ORIGINS: usize = 64;

/// The parameters and allocations that a value may come from, one bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Origins {
    /// It may be their very address, or another in their object.
    same: u64,
    moved: u64,
    others: Sources,
}

impl Origins {
    fn other(others: Sources) -> Origins {
        Origins { others, ..Origins::default() }
    }

    fn all(self) -> u64 {
        self.same | self.moved
    }

    fn moved(self) -> Origins {
        Origins { same: 0, moved: self.all(), ..self }
    }

    fn or(self, other: Origins) -> Origins {
        Origins {
            same: self.same | other.same,
            moved: self.moved | other.moved,
            others: self.others | other.others,
        }
    }
}

fn bits(mask: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

struct Walk<'w> {
    program: &'w Program,
    is_addressed: IndexVec<LocalId, bool>,
    observe: &'w mut dyn FnMut(usize, Uses, Loc),
    loc: Loc,
    heap_call: HeapCall<'w>,
    callees: &'w Summaries,
    symbol: SymbolId,
    body: &'w Body,
    locals: IndexVec<LocalId, Origins>,
    /// The bit of each call that gives a fresh block. These follow the parameters' bits.
    blocks: FxHashMap<ExprId, usize>,
    uses: [Uses; MAX_ORIGINS],
    result: Origins,
    has_changed: bool,
}

impl Walk<'_> {
    fn summary(&mut self) -> Summary {
        let params = &self.body.params;
        for (position, &param) in params.iter().enumerate() {
            let origins = match position < MAX_ORIGINS {
                true => Origins { same: 1 << position, ..Origins::default() },
                false => Origins::other(Sources::LOADED),
            };
            self.assign_local(param, origins);
        }
        while std::mem::take(&mut self.has_changed) {
            self.statements(&self.body.stmts);
        }
        let (result, mut sources) = (self.result, self.result.others);
        for bit in bits(result.all()).filter(|&bit| bit >= params.len()) {
            let is_shared = self.uses[bit].intersects(Uses::KEPT | Uses::RETURNED_MOVED);
            sources.set(
                Sources::BLANK,
                sources.contains(Sources::BLANK) || !self.uses[bit].contains(Uses::WRITTEN),
            );
            sources |= if is_shared { Sources::ALLOCATED } else { Sources::FRESH };
        }
        Summary { params: self.uses.iter().take(params.len()).copied().collect(), result: sources }
    }

    fn note(&mut self, origins: u64, uses: Uses) {
        for bit in bits(origins) {
            self.uses[bit] |= uses;
            (self.observe)(bit, uses, self.loc);
        }
    }

    /// Evaluates a condition.
    fn test(&mut self, condition: ExprId) {
        let value = self.value(condition);
        self.note(value.same, Uses::NULL_TESTED);
    }

    fn is_private(&self, local: LocalId) -> bool {
        self.program.types.is_scalar(self.body.locals[local].ty) && !self.is_addressed[local]
    }

    fn assign_local(&mut self, local: LocalId, value: Origins) {
        if !self.is_private(local) {
            self.note(value.all(), Uses::ESCAPES);
        } else if carries_address(self.program, self.body.locals[local].ty) {
            let all = self.locals[local].or(value);
            self.has_changed |= std::mem::replace(&mut self.locals[local], all) != all;
        }
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        walk_stmts(stmts, &mut |stmt| match stmt.kind {
            StmtKind::Declare(local, Some(value)) => {
                let value = self.value(value);
                self.assign_local(local, value);
            }
            StmtKind::Return(Some(value)) => {
                let result = self.value(value);
                self.note(result.same, Uses::RETURNED);
                self.note(result.moved, Uses::RETURNED_MOVED);
                self.result = result.or(self.result);
            }
            StmtKind::If(condition, ..) | StmtKind::DoWhile(_, condition) => self.test(condition),
            StmtKind::For { condition, step, .. } => {
                condition.into_iter().for_each(|condition| self.test(condition));
                step.into_iter().for_each(|step| _ = self.value(step));
            }
            ref other => other.for_each_expr(|expr| _ = self.value(expr)),
        });
    }

    /// The origins of an lvalue's address.
    fn place(&mut self, place: ExprId) -> Origins {
        let types = &self.program.types;
        match *self.body.kind(place) {
            ExprKind::Deref(pointer) => self.value(pointer),
            ExprKind::Index(base, index) if types.is_pointer(self.body.exprs[base].ty) => {
                self.sum(BinaryOp::Add, base, index)
            }
            ExprKind::Index(array, index) => {
                self.value(index);
                self.place(array).moved()
            }
            ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => self.place(outer).moved(),
            ExprKind::CompoundLiteral(_, value) => self.escape(value),
            ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::String(_) => Origins::other(Sources::STATIC),
            _ => self.escape(place),
        }
    }

    fn escape(&mut self, expr: ExprId) -> Origins {
        let value = self.value(expr);
        self.note(value.all(), Uses::ESCAPES);
        Origins::other(Sources::LOADED)
    }

    fn sum(&mut self, op: BinaryOp, base: ExprId, amount: ExprId) -> Origins {
        let (pointer, offset) = (self.value(base), self.value(amount));
        if evaluate(&self.program.types, self.body, amount).is_some_and(|amount| amount.is_zero()) {
            return pointer;
        }
        self.note(
            pointer.all(),
            Uses::MOVED | if op == BinaryOp::Sub { Uses::RETREATED } else { Uses::ADVANCED },
        );
        let is_constant = evaluate(&self.program.types, self.body, amount).is_some();
        self.note(
            self.declared_as(pointer.same, self.body.exprs[base].ty),
            if is_constant { Uses::INDEXED } else { Uses::TYPED },
        );
        pointer.or(Origins { others: Sources::empty(), ..offset }).moved()
    }

    /// Those of `origins` that are parameters of this type.
    fn declared_as(&self, origins: u64, ty: TypeId) -> u64 {
        let has_type = |&bit: &usize| {
            let param = self.body.params.get(bit);
            param.is_some_and(|&param| self.program.bare(self.body.locals[param].ty) == self.program.bare(ty))
        };
        bits(origins).filter(has_type).fold(0, |mask, bit| mask | 1 << bit)
    }

    fn store(&mut self, target: ExprId, value: Origins) -> Origins {
        if let ExprKind::Local(local) = *self.body.kind(target) {
            self.assign_local(local, value);
        } else {
            let place = self.place(target);
            self.note(place.all(), Uses::STORE);
            self.note(value.all(), Uses::ESCAPES);
        }
        value
    }

    fn value(&mut self, expr: ExprId) -> Origins {
        let origins = crate::stack::deeper(|| self.evaluate(expr));
        self.loc = self.body.exprs[expr].loc;
        if carries_address(self.program, self.body.exprs[expr].ty) { origins } else { Origins::default() }
    }

    fn evaluate(&mut self, expr: ExprId) -> Origins {
        use ExprKind::*;
        let types = &self.program.types;
        match *self.body.kind(expr) {
            Local(local) if self.is_private(local) => self.locals[local],
            Local(_) | Symbol(_) | Member(..) | Index(..) | Deref(_) | ComplexPart(..)
            | CompoundLiteral(..) => {
                let place = self.place(expr);
                self.note(place.all(), Uses::READ);
                Origins::other(Sources::LOADED)
            }
            AddressOf(place) | Decay(place) => self.place(place),
            Convert(operand) => {
                let (value, [from, to]) = (
                    self.value(operand),
                    [operand, expr].map(|side| self.program.bare(self.body.exprs[side].ty)),
                );
                if from != to && to != TypeId::VOID {
                    self.note(value.all(), if to == TypeId::BOOL { Uses::NULL_TESTED } else { Uses::CAST });
                }
                value
            }
            Unary(UnaryOp::Not, _) | Logical(..) => {
                self.body.kind(expr).for_each_operand(|operand| self.test(operand));
                Origins::default()
            }
            Binary(_, left, right) | Difference(left, right)
                if types.is_pointer(self.body.exprs[left].ty) =>
            {
                let [first, second] = [left, right].map(|operand| self.value(operand));
                if [left, right].iter().any(|&side| matches!(self.body.kind(side), Null)) {
                    self.note(first.same | second.same, Uses::NULL_TESTED);
                } else if first.all() != second.all() || !(first.others | second.others).is_empty() {
                    self.note(first.all() | second.all(), Uses::COMPARED);
                }
                Origins::default()
            }
            Offset(op, base, amount) => self.sum(op, base, amount),
            Assign(target, value) => {
                let value = self.value(value);
                self.store(target, value)
            }
            Update { op, target, value, .. } => {
                let stepped = if op == BinaryOp::Add { self.value(target).same } else { 0 };
                self.note(self.declared_as(stepped, self.body.exprs[target].ty), Uses::ITERATED);
                let sum = self.sum(op, target, value);
                self.store(target, sum).or(self.value(target))
            }
            Conditional(condition, then, otherwise) => {
                self.test(condition);
                self.value(then).or(self.value(otherwise))
            }
            Comma(left, right) => {
                self.value(left);
                self.value(right)
            }
            Statements(ref stmts, value) => {
                self.statements(stmts);
                value.map_or(Origins::default(), |value| self.value(value))
            }
            Binary(op, left, right) => {
                let [first, second] = [left, right].map(|operand| self.value(operand));
                let is_small =
                    || evaluate(types, self.body, right)?.as_int().filter(|mask| (0..4096).contains(mask));
                match op {
                    BinaryOp::Rem | BinaryOp::And if is_small().is_some() => Origins::default(),
                    BinaryOp::Sub if first.all() == second.all() => Origins::default(),
                    _ => first.or(second).moved(),
                }
            }
            Unary(UnaryOp::Negate | UnaryOp::Complement, operand) => self.value(operand).moved(),
            Call(callee, ref args) => self.call(expr, callee, args),
            Aggregate(_) | Bitcast(_) | Intrinsic(..) => {
                let keeps = !matches!(self.body.kind(expr), Intrinsic(self::Intrinsic::Overflow(_), _));
                self.body.kind(expr).for_each_operand(|operand| {
                    let value = self.value(operand);
                    self.note(value.all(), if keeps { Uses::ESCAPES } else { Uses::STORE });
                });
                Origins::other(Sources::LOADED)
            }
            ref other => {
                other.for_each_operand(|operand| _ = self.value(operand));
                Origins::default()
            }
        }
    }

    fn fresh_block(&mut self, call: ExprId, is_blank: bool) -> Origins {
        let next = self.body.params.len() + self.blocks.len();
        match *self.blocks.entry(call).or_insert(next) {
            bit @ ..MAX_ORIGINS => {
                self.uses[bit].insert(if is_blank { Uses::empty() } else { Uses::WRITTEN });
                Origins { same: 1 << bit, ..Origins::default() }
            }
            _ => Origins::other(Sources::ALLOCATED),
        }
    }

    fn call(&mut self, call: ExprId, callee: ExprId, args: &[ExprId]) -> Origins {
        let values: Vec<Origins> = args.iter().map(|&arg| self.value(arg)).collect();
        if let Some((role, block)) = (self.heap_call)(self.symbol, call) {
            let old = block.and_then(|position| values.get(position)).copied().unwrap_or_default();
            self.note(old.all(), if role == Role::Release { Uses::FREED } else { Uses::FREED | Uses::READ });
            return if role == Role::Release {
                Origins::default()
            } else {
                self.fresh_block(call, role != Role::Reallocate)
            };
        }
        match *self.body.kind(callee) {
            ExprKind::Symbol(id) if let Some(mapping) = self.program.mapping(id) => {
                self.library_call(call, id, mapping, args, &values)
            }
            ExprKind::Symbol(id) if self.program.is_function(id) && self.program.is_defined(id) => {
                self.direct_call(call, id, args, &values)
            }
            _ => {
                self.value(callee);
                values.iter().for_each(|value| self.note(value.all(), Uses::ESCAPES));
                Origins::other(Sources::LOADED)
            }
        }
    }

    fn direct_call(
        &mut self,
        call: ExprId,
        callee: SymbolId,
        args: &[ExprId],
        values: &[Origins],
    ) -> Origins {
        let Summary { params, result: sources } = &self.callees.0[callee];
        let declared = self.program.body(callee).map_or(0, |body| body.params.len()).min(MAX_ORIGINS);
        let mut result = Origins::other(*sources - Sources::FRESH - Sources::BLANK);
        if sources.contains(Sources::FRESH) {
            result = result.or(self.fresh_block(call, sources.contains(Sources::BLANK)));
        }
        for (position, (&arg, &value)) in args.iter().zip(values).enumerate() {
            let uses = if position < declared {
                params.get(position).copied().unwrap_or_default()
            } else {
                Uses::ESCAPES
            };
            self.note(value.all(), uses - Uses::RESULT - Uses::TYPED);
            self.note(self.declared_as(value.same, self.body.exprs[arg].ty), uses & Uses::TYPED);
            if uses.contains(Uses::RETURNED) {
                result = result.or(value);
            }
            if uses.contains(Uses::RETURNED_MOVED) {
                result = result.or(value.moved());
            }
        }
        result
    }

    fn library_call(
        &mut self,
        call: ExprId,
        id: SymbolId,
        mapping: &Mapping,
        args: &[ExprId],
        values: &[Origins],
    ) -> Origins {
        let types = &self.program.types;
        let params =
            types.signature(self.program.symbols[id].ty).map_or(&[][..], |signature| &signature.params);
        let is_const =
            |ty| types.pointee(ty).is_some_and(|target| types.qualifiers(target).contains(Qualifiers::CONST));
        let is_sorting = matches!(mapping.role, Some(Role::Sort | Role::Search));
        for (position, value) in values.iter().enumerate() {
            let passing = mapping.params.get(position).copied().unwrap_or_default();
            let mut uses = Uses::READ | Uses::MOVED | Uses::ADVANCED;
            uses.set(Uses::STORE, params.get(position).map_or(!mapping.prints, |&param| !is_const(param)));
            if !mapping.borrows
                || passing.kept
                || passing.word
                || is_sorting
                || mapping.role == Some(Role::Split)
            {
                uses |= Uses::ESCAPES;
            }
            if position == 0 && matches!(mapping.role, Some(Role::Copy | Role::Fill)) {
                uses -= Uses::READ;
            }
            self.note(value.all(), uses);
            if let Some(source) =
                passing.into.filter(|_| !matches!(self.body.kind(args[position]), ExprKind::Null))
            {
                let source = values[usize::from(source)];
                match end_pointer(self.body, passing, args[position]) {
                    Some(end) => self.assign_local(end, source.moved()),
                    None => self.note(source.all(), Uses::KEPT),
                }
            }
        }
        match (mapping.role, mapping.result.into) {
            (Some(Role::DuplicateText), _) => self.fresh_block(call, false),
            (Some(Role::Copy | Role::Fill), _) => values.first().copied().unwrap_or_default(),
            // `getcwd` and `realpath` allocate what they are not given.
            (_, Some(source))
                if args
                    .get(usize::from(source))
                    .is_some_and(|&arg| matches!(self.body.kind(arg), ExprKind::Null)) =>
            {
                Origins::other(Sources::LOADED)
            }
            (_, Some(source)) => {
                values.get(usize::from(source)).map_or(Origins::default(), |value| value.moved())
            }
            _ if mapping.result.text => Origins::other(Sources::STATIC),
            _ => Origins::other(Sources::LOADED),
        }
    }
}
