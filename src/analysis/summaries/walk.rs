//! Follows the addresses in one function, given the summaries of those that it calls.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::{HeapCall, Sources, Summaries, Summary, Uses};
use crate::analysis::Proofs;
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Intrinsic, LocalId, Mapping, Program, Role, Stmt, StmtKind, SymbolId,
    UnaryOp, walk_stmts,
};

pub(super) fn summarise(
    program: &Program,
    proofs: &Proofs,
    heap_call: HeapCall,
    callees: &Summaries,
    symbol: SymbolId,
    body: &Body,
) -> Summary {
    let mut walk = Walk {
        program,
        proofs,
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
    proofs: &'w Proofs<'w>,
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
        self.note(result.same, Uses::RETURNED);
        self.note(result.moved, Uses::RETURNED_MOVED);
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
        bits(origins).for_each(|bit| self.uses[bit] |= uses);
    }

    /// Only a pointer or a 64-bit integer can carry an address.
    fn carries_address(&self, ty: TypeId) -> bool {
        self.program.types.is_pointer(ty)
            || self.program.types.int_range(ty).is_some_and(|range| range.bits >= 64)
    }

    fn is_private(&self, local: LocalId) -> bool {
        self.program.types.is_scalar(self.body.locals[local].ty)
            && !self.proofs.is_addressed(self.symbol, local)
    }

    fn assign_local(&mut self, local: LocalId, value: Origins) {
        if !self.is_private(local) {
            self.note(value.all(), Uses::ESCAPES);
        } else if self.carries_address(self.body.locals[local].ty) {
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
            StmtKind::Return(Some(value)) => self.result = self.value(value).or(self.result),
            ref other => other.for_each_expr(|expr| _ = self.value(expr)),
        });
    }

    /// The origins of an lvalue's address.
    fn place(&mut self, place: ExprId) -> Origins {
        let types = &self.program.types;
        match *self.body.kind(place) {
            ExprKind::Deref(pointer) => self.value(pointer),
            ExprKind::Index(base, index) if types.is_pointer(self.body.exprs[base].ty) => {
                self.sum(base, index)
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

    fn sum(&mut self, base: ExprId, amount: ExprId) -> Origins {
        let (pointer, offset) = (self.value(base), self.value(amount));
        if evaluate(&self.program.types, self.body, amount).is_some_and(|amount| amount.is_zero()) {
            return pointer;
        }
        self.note(pointer.all(), Uses::MOVED);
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
            self.note(place.all(), Uses::WRITTEN);
            self.note(value.all(), Uses::ESCAPES);
        }
        value
    }

    fn value(&mut self, expr: ExprId) -> Origins {
        let origins = crate::stack::deeper(|| self.evaluate(expr));
        if self.carries_address(self.body.exprs[expr].ty) { origins } else { Origins::default() }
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
            Convert(operand) => self.value(operand),
            Offset(_, base, amount) => self.sum(base, amount),
            Assign(target, value) => {
                let value = self.value(value);
                self.store(target, value)
            }
            Update { op, target, value, .. } => {
                let stepped = if op == BinaryOp::Add { self.value(target).same } else { 0 };
                self.note(self.declared_as(stepped, self.body.exprs[target].ty), Uses::ITERATED);
                let sum = self.sum(target, value);
                self.store(target, sum).or(self.value(target))
            }
            Conditional(condition, then, otherwise) => {
                self.value(condition);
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
                    self.note(value.all(), if keeps { Uses::ESCAPES } else { Uses::WRITTEN });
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
            let mut uses = Uses::READ | Uses::MOVED;
            uses.set(Uses::WRITTEN, params.get(position).map_or(!mapping.prints, |&param| !is_const(param)));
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
                self.note(values[usize::from(source)].all(), Uses::KEPT);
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
