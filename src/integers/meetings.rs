//! Lists the places in a function where two integers must have one Go type, or else cost a conversion.
//!
//! The list follows what the lowering writes. Where the two disagree, the Go has a conversion more, and is still right.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::INT;
use crate::analysis::addresses::pinned_holders;
use crate::analysis::{Exactness, Interval, Range, Ranges};
use crate::ctypes::{EnumId, TypeId, TypeKind};
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, IntStyle, Program, Role, Stmt, StmtKind, SymbolId, UnaryOp,
    uncast, walk_stmts,
};
use crate::pointers::{Pointers, Ty};
use crate::stack::deeper;
use crate::vectors::Vectors;

/// What gives a value its Go type.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// Its context: it is a constant without a type, or no integer.
    Any,
    Fixed(TypeId),
    /// With the type that C gives it.
    Holder(Holder, TypeId),
    /// By its place among the function's operations.
    Operation(usize),
}

pub struct Operation {
    pub expr: ExprId,
    pub ty: TypeId,
    /// What another type has to hold.
    pub values: Interval,
    /// Or else the bits that it has to have, if only so many low bits of the result are used.
    pub used_bits: Option<u32>,
    /// It has to have more bits than this in any case.
    pub shift: u32,
}

/// How much of a value its consumer needs.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Value,
    LowBits(u32),
    /// It is a subscript or moves a pointer, which wraps at 64 bits. A signed one has not overflowed (C11 6.5p5).
    Index,
}

#[derive(Default)]
pub struct Meetings {
    pub pairs: Vec<(End, End)>,
    pub operations: Vec<Operation>,
    /// The holders that must keep C's type.
    pub pinned: Vec<Holder>,
    pub updated: Vec<(Holder, Exactness)>,
    /// What is compared by order, for which a `char` needs its sign.
    pub ordered: Vec<End>,
    pub needless_conversions: FxHashSet<ExprId>,
    pub plain_shifts: FxHashSet<ExprId>,
}

struct Finder<'a> {
    program: &'a Program,
    pointers: &'a Pointers<'a>,
    untyped_enums: &'a FxHashSet<EnumId>,
    vectors: &'a Vectors,
    symbol: SymbolId,
    body: &'a Body,
    ranges: IndexVec<ExprId, (Range, Exactness)>,
    found: Meetings,
}

pub fn find(
    pointers: &Pointers,
    ranges: &Ranges,
    (untyped_enums, vectors): (&FxHashSet<EnumId>, &Vectors),
    symbol: SymbolId,
) -> Meetings {
    let (program, mut found) = (pointers.program(), Meetings::default());
    let Some(body) = program.body(symbol) else { return found };
    for expr in body.exprs.indices() {
        found.pinned.extend(pinned_holders(program, symbol, body, expr));
        found.pinned.extend(Holder::volatile_in(program, symbol, body, expr));
    }
    if !program.is_function(symbol) {
        return found;
    }
    let _whereabouts = program.symbols[symbol].whereabouts();
    let mut finder = Finder {
        program,
        pointers,
        untyped_enums,
        vectors,
        symbol,
        body,
        ranges: ranges.of_body(symbol),
        found,
    };
    finder.statements(&body.stmts);
    finder.found
}

impl Finder<'_> {
    fn ty(&self, expr: ExprId) -> Ty {
        Ty { c: self.body.exprs[expr].ty, slot: self.pointers.expr_slot(self.symbol, expr) }
    }

    fn values(&self, expr: ExprId) -> Interval {
        self.ranges[expr].0.values
    }

    /// Whether Go has operators for the type.
    fn is_integer(&self, ty: TypeId) -> bool {
        match self.program.types.kind(ty) {
            TypeKind::Int(_) | TypeKind::Enum(_) => self.program.types.size_of(ty) <= Some(8),
            kind => matches!(kind, TypeKind::BitInt { bits: 64, .. }),
        }
    }

    fn fixed(&self, ty: TypeId) -> End {
        if self.is_integer(ty) { End::Fixed(ty) } else { End::Any }
    }

    fn meet(&mut self, one: End, other: End) {
        if one != End::Any && other != End::Any && one != other {
            self.found.pairs.push((one, other));
        }
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        walk_stmts(stmts, &mut |stmt| match stmt.kind {
            StmtKind::Declare(local, Some(value)) => {
                let (holder, ty) = (Holder::Local(self.symbol, local), self.body.locals[local].ty);
                // A constant gives a new variable the type `int`.
                if self.store(holder, value) == End::Any
                    && self.is_integer(ty)
                    && self.values(value) != Interval::exactly(0)
                {
                    self.meet(End::Holder(holder, ty), End::Fixed(INT));
                }
            }
            StmtKind::Return(Some(value)) => _ = self.store(Holder::Symbol(self.symbol), value),
            StmtKind::Case(..) => {}
            ref kind => {
                kind.for_each_expr(|expr| _ = self.end(expr));
                if let StmtKind::For { init, .. } = kind {
                    init.iter().for_each(|start| self.start_loop(start));
                }
            }
        });
    }

    /// A loop's header spells the type of a counter that starts at 0, too.
    fn start_loop(&mut self, start: &Stmt) {
        let (local, value) = match start.kind {
            StmtKind::Declare(local, Some(value)) if self.values(value) == Interval::exactly(0) => {
                (local, value)
            }
            StmtKind::Expr(expr)
                if let ExprKind::Assign(target, value) = *self.body.kind(expr)
                    && let ExprKind::Local(local) = *self.body.kind(target) =>
            {
                (local, value)
            }
            _ => return,
        };
        if self.values(value).constant().is_some() {
            self.meet(
                End::Holder(Holder::Local(self.symbol, local), self.body.locals[local].ty),
                End::Fixed(INT),
            );
        }
    }

    /// Returns the end of the value.
    fn store(&mut self, holder: Holder, value: ExprId) -> End {
        let (end, types) = (self.end(value), &self.program.types);
        match holder.plain_type(self.program).filter(|&ty| self.is_integer(ty)) {
            // The store itself converts, as in a call without a prototype.
            Some(ty) if types.int_range(ty) != types.int_range(self.ty(value).c) => {
                self.found.pinned.push(holder)
            }
            Some(ty) => self.meet(End::Holder(holder, ty), end),
            None => self.meet(self.fixed(self.ty(value).c), end),
        }
        end
    }

    fn end(&mut self, expr: ExprId) -> End {
        self.end_for(expr, Need::Value)
    }

    fn end_for(&mut self, expr: ExprId, need: Need) -> End {
        deeper(|| self.by_kind(expr, need))
    }

    fn bits(&self, expr: ExprId) -> u32 {
        self.program.types.int_range(self.ty(expr).c).map_or(0, |range| range.bits)
    }

    fn read(&mut self, expr: ExprId) -> End {
        let (types, ty) = (&self.program.types, self.ty(expr).c);
        let holder = Some(expr)
            .filter(|_| self.is_integer(ty))
            .and_then(|expr| Holder::of(self.program, self.symbol, self.body, expr));
        match holder.and_then(|holder| Some((holder, holder.plain_type(self.program)?))) {
            Some((holder, _)) if self.vectors.is_removed(holder) => return End::Fixed(INT),
            Some((holder, own)) if types.int_range(own) == types.int_range(ty) => {
                return End::Holder(holder, own);
            }
            Some((holder, _)) => self.found.pinned.push(holder),
            None => {}
        }
        self.fixed(ty)
    }

    fn by_kind(&mut self, expr: ExprId, need: Need) -> End {
        use ExprKind::*;
        let (ty, types) = (self.ty(expr).c, &self.program.types);
        if let Binary(op, _, count) | Update { op, value: count, .. } = *self.body.kind(expr)
            && op.is_shift()
            && let Some(shifted) = types.int_range(types.promoted(ty))
            && (Interval { min: 0, max: i128::from(shifted.bits) - 1 }).contains(self.values(count))
        {
            self.found.plain_shifts.insert(expr);
        }
        match *self.body.kind(expr) {
            Int(_, IntStyle::LengthOf(_)) => End::Fixed(INT),
            Int(_, IntStyle::SizeOf(measured))
                if types.record_id(measured).is_some_and(|id| self.pointers.is_off_heap(id)) =>
            {
                End::Fixed(ty)
            }
            Int(..) => End::Any,
            Enumerator(id, _) if self.program.is_named_enum(id) && !self.untyped_enums.contains(&id) => {
                End::Fixed(self.program.enum_types[id])
            }
            Enumerator(..) => End::Any,
            Named(_, value) => self.end(value),
            Convert(operand) => self.conversion(expr, operand, need),
            Binary(op, left, right) if op.is_comparison() => {
                let ends = [left, right].map(|side| self.end(side));
                self.meet(ends[0], ends[1]);
                self.found.ordered.extend(ends.into_iter().filter(|end| {
                    matches!(end, End::Holder(..)) && !matches!(op, BinaryOp::Eq | BinaryOp::Ne)
                }));
                End::Any
            }
            Binary(op, left, right) if self.is_integer(ty) => self.binary(expr, op, [left, right], need),
            Unary(UnaryOp::Negate | UnaryOp::Complement, operand) if self.is_integer(ty) => {
                let need = if need == Need::Index { Need::Value } else { need };
                let end = self.end_for(operand, need);
                self.operation(expr, &[(operand, end)], need, 0)
            }
            Conditional(condition, then, otherwise) if self.is_integer(ty) => {
                self.end(condition);
                let branches = [then, otherwise].map(|branch| (branch, self.end(branch)));
                self.operation(expr, &branches, Need::Value, 0)
            }
            Assign(target, value) => {
                let end = self.end(target);
                match end {
                    End::Holder(holder, _) => _ = self.store(holder, value),
                    _ => {
                        let value = self.end(value);
                        self.meet(end, value)
                    }
                }
                end
            }
            Update { op, target, value, .. } => self.update(expr, op, target, value),
            Index(base, amount) | Offset(_, base, amount) => {
                self.end(base);
                let result = if matches!(self.body.kind(expr), Offset(..)) { expr } else { base };
                self.amount(amount, [base, result]);
                self.fixed(ty)
            }
            AddressOf(place) if let Index(base, amount) = *self.body.kind(place) => {
                self.end(base);
                self.amount(amount, [base, expr]);
                End::Any
            }
            Difference(left, right) => {
                _ = (self.end(left), self.end(right));
                End::Fixed(INT)
            }
            Comma(first, value) => {
                self.end(first);
                self.end(value)
            }
            Statements(ref stmts, value) => {
                self.statements(stmts);
                value.map_or(End::Any, |value| self.end(value))
            }
            Call(callee, ref args) => self.call(expr, callee, args),
            Aggregate(ref entries) => {
                for &(index, entry) in entries {
                    match types.record_id(ty) {
                        Some(record) => _ = self.store(Holder::Member(record, index as usize), entry),
                        None => self.give(entry),
                    }
                }
                End::Any
            }
            ref other => {
                other.for_each_operand(|operand| _ = self.end(operand));
                self.read(expr)
            }
        }
    }

    /// The value goes to something that has its C type.
    fn give(&mut self, value: ExprId) {
        let end = self.end(value);
        self.meet(end, self.fixed(self.ty(value).c));
    }

    fn conversion(&mut self, expr: ExprId, operand: ExprId, need: Need) -> End {
        let (from, to) = (self.ty(operand).c, self.ty(expr).c);
        if !self.is_integer(from) || !self.is_integer(to) {
            self.end(operand);
            return self.fixed(to);
        }
        let keeps_value = Interval::of(self.program.types.int_range(to)).contains(self.values(operand));
        let keeps_bits = matches!(need, Need::LowBits(used) if used <= self.bits(expr));
        let passed = match need {
            Need::LowBits(used) if used <= self.bits(operand) && keeps_bits => need,
            _ if !keeps_value && self.bits(expr) <= self.bits(operand) => Need::LowBits(self.bits(expr)),
            _ => Need::Value,
        };
        let end = self.end_for(operand, passed);
        let is_constant = self.values(operand).constant().is_some() && end == End::Any;
        if keeps_value || keeps_bits {
            self.found.needless_conversions.extend((!is_constant).then_some(expr));
        } else if !is_constant {
            self.meet(end, End::Fixed(to));
            return End::Fixed(to);
        }
        end
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, [left, right]: [ExprId; 2], need: Need) -> End {
        use BinaryOp::*;
        let is_signed = self.program.types.int_range(self.ty(expr).c).is_some_and(|range| range.signed);
        // Numbers that have wrapped, such as those of a sequence, may still have a small difference.
        let may_come_back =
            op == Sub && [left, right].iter().all(|&side| self.ranges[side].0.may_have_wrapped());
        let shift = if op.is_shift() { self.values(right).max.clamp(0, 64) as u32 } else { 0 };
        let need = match (need, op) {
            (Need::LowBits(_), Add | Sub | Mul | And | Or | Xor) => need,
            (Need::LowBits(_), Shl) if self.found.plain_shifts.contains(&expr) => need,
            (Need::Index, Add | Sub | Mul) if self.bits(expr) == 64 => need,
            (Need::Index, Add | Sub | Mul) if is_signed && !self.program.signed_wraps && !may_come_back => {
                need
            }
            _ => Need::Value,
        };
        let sides = [
            (left, self.end_for(left, need)),
            (right, self.end_for(right, if op.is_shift() { Need::Value } else { need })),
        ];
        let ty = match sides[0].1 {
            End::Fixed(ty) | End::Holder(_, ty) => ty,
            End::Any | End::Operation(_) => self.ty(expr).c,
        };
        let fits_left = sides[1].1 == End::Any
            && Interval::of(self.program.types.int_range(ty)).contains(self.values(right));
        match op {
            Shl | Shr => self.operation(expr, &sides[..1], need, shift),
            // A bit operation has the type of its operands.
            And | Or | Xor if fits_left => sides[0].1,
            _ => self.operation(expr, &sides, need, 0),
        }
    }

    fn operation(&mut self, expr: ExprId, operands: &[(ExprId, End)], need: Need, shift: u32) -> End {
        let (ty, (range, exactness)) = (self.ty(expr).c, self.ranges[expr]);
        let has_type = operands.iter().any(|&(_, end)| end != End::Any);
        if !has_type && crate::ir::constant::evaluate(&self.program.types, self.body, expr).is_some() {
            return End::Any;
        }
        let (own, int) = (self.program.types.int_range(ty), self.program.types.int_range(INT));
        let (values, used_bits) = match (need, exactness) {
            (Need::LowBits(used), _) => (Interval::ANY, Some(used)),
            // `int` wraps as `long` does.
            (Need::Value, Exactness::MayWrap) if own == int => (Interval::of(int), None),
            (Need::Index, Exactness::MayWrap) => (Interval::of(int), None),
            (Need::Value, Exactness::MayWrap) => {
                operands.iter().for_each(|&(_, operand)| self.meet(operand, End::Fixed(ty)));
                return End::Fixed(ty);
            }
            _ => (
                operands
                    .iter()
                    .fold(range.values, |values, &(operand, _)| values.union(self.values(operand))),
                None,
            ),
        };
        let end = End::Operation(self.found.operations.len());
        self.found.operations.push(Operation { expr, ty, values, used_bits, shift });
        operands.iter().for_each(|&(_, operand)| self.meet(operand, end));
        end
    }

    fn update(&mut self, expr: ExprId, op: BinaryOp, target: ExprId, value: ExprId) -> End {
        let (end, types) = (self.end(target), &self.program.types);
        if types.is_pointer(self.ty(target).c) {
            self.amount(value, [target; 2]);
            return end;
        }
        let operand = self.end(value);
        self.meet(end, if op.is_shift() { End::Any } else { operand });
        if let End::Holder(holder, own) = end {
            let is_alike =
                [own, self.ty(value).c].iter().all(|&ty| types.int_range(ty) == types.int_range(INT));
            let fits = self.is_integer(self.ty(value).c)
                && Interval::of(types.int_range(INT)).contains(self.values(value));
            match self.ranges[expr].1 {
                Exactness::MayWrap if !is_alike => self.found.pinned.push(holder),
                _ if !fits => self.found.pinned.push(holder),
                exactness => self.found.updated.push((holder, exactness)),
            }
        }
        end
    }

    /// Go's own operators take any integer, but an index or a word is moved by an `int`.
    fn amount(&mut self, amount: ExprId, pointers: [ExprId; 2]) {
        let takes_int = |pointer: ExprId| {
            let properties = || self.pointers.properties(self.ty(pointer));
            self.program.types.is_pointer(self.ty(pointer).c)
                && (properties().has_base || properties().is_integer)
        };
        let wanted = if pointers.into_iter().any(takes_int) { End::Fixed(INT) } else { End::Any };
        let end = self.end_for(amount, Need::Index);
        self.meet(end, wanted);
    }

    /// The factors of a size that becomes a count of elements.
    fn factors(&mut self, size: ExprId) {
        match *self.body.kind(size) {
            ExprKind::Binary(BinaryOp::Mul, left, right) => {
                [left, right].into_iter().for_each(|factor| deeper(|| self.factors(factor)))
            }
            ExprKind::Convert(operand) if self.program.types.size_of(self.ty(size).c) == Some(8) => {
                _ = self.end(operand)
            }
            _ => _ = self.end(size),
        }
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) -> End {
        let (program, pointers, types) = (self.program, self.pointers, &self.program.types);
        self.end(callee);
        let (function, role) = (program.callee(self.body, expr), program.role_of_call(self.body, expr));
        let properties = |pointer: ExprId| {
            let ty = self.ty(uncast(types, self.body, pointer));
            types.is_pointer(ty.c).then(|| pointers.properties(ty))
        };
        let takes_counts = match role {
            Some(Role::Copy | Role::Fill) => {
                args.first().and_then(|&to| properties(to)).is_some_and(|to| to.holds_slice)
            }
            _ => {
                pointers.heap_call(self.symbol, expr).is_some()
                    && properties(expr).is_some_and(|block| block.is_managed)
            }
        };
        let is_len = role == Some(Role::Length)
            && args.first().and_then(|&text| properties(text)).is_some_and(|text| text.is_go_string());
        let params = function.and_then(|id| program.body(id)).map_or(&[][..], |body| &body.params);
        let called = self.ty(callee).c;
        let declared =
            types.signature(types.pointee(called).unwrap_or(called)).map_or(0, |own| own.params.len());
        for (position, &arg) in args.iter().enumerate() {
            match function.zip(params.get(position)) {
                Some((id, &param)) => _ = self.store(Holder::Local(id, param), arg),
                None if takes_counts => self.factors(arg),
                None if position < declared => self.give(arg),
                None => _ = self.end(arg),
            }
        }
        if is_len { End::Fixed(INT) } else { self.read(expr) }
    }
}
