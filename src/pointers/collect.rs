//! Walks each body, giving its expressions slots and recording what they do with pointers.

use std::cell::OnceCell;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::heap::Heap;
use super::signs::Signs;
use super::{BodySlots, Pointers, Slot, Ty, allocators, variadics};
use crate::ast::c::{
    BinaryOp, Body, ExprId, ExprKind, Stmt, StmtKind, SymbolFlags, SymbolId, UnaryOp, walk_stmts,
};
use crate::ctypes::{TypeId, Types};
use crate::link::Program;

pub struct Collector<'c, 'a> {
    pub graph: &'c mut Graph<'a>,
    pub program: &'a Program,
    pub types: &'a Types,
    pub symbols: &'c IndexVec<SymbolId, Slot>,
    pub symbol_homes: &'c mut IndexVec<SymbolId, Slot>,
    pub variadic_readers: &'c FxHashSet<SymbolId>,
    pub heap: &'c mut Heap<'a>,
    pub symbol: SymbolId,
    pub body: &'a Body,
    pub slots: BodySlots,
    signs: OnceCell<Signs<'a>>,
    result: Ty,
}

/// The `p` in `(uintptr_t)p & 7`, where `p` is a parameter that may point to any byte. The
/// program can expect no particular answer, so the address does not have to be a lasting one.
pub fn alignment_test(types: &Types, body: &Body, expr: ExprId) -> Option<ExprId> {
    let ExprKind::Binary(op, mut address, mask) = *body.kind(expr) else {
        return None;
    };
    while let ExprKind::Convert(operand) = *body.kind(address)
        && !types.is_pointer(body.exprs[address].ty)
    {
        address = operand;
    }
    let is_param = matches!(body.kind(address), ExprKind::Local(local) if body.params.contains(local));
    let target = types.pointee(body.exprs[address].ty).filter(|_| is_param && !op.is_comparison())?;
    let mask = crate::ctypes::constant::evaluate(types, body, mask)?.as_int()?;
    let is_test = matches!((op, mask), (BinaryOp::And, 1 | 3 | 7) | (BinaryOp::Rem, 2 | 4 | 8));
    (is_test && types.int_range(target).is_some_and(|range| range.bits == 8)).then_some(address)
}

pub fn collect(program: &Program, follows_hooks: bool) -> Pointers<'_> {
    let mut graph = Graph::new(program);
    let symbols: IndexVec<SymbolId, Slot> = program
        .symbols
        .iter_enumerated()
        .map(|(id, symbol)| {
            if !program.is_defined(id) {
                return Slot::FOREIGN;
            }
            graph.loc = symbol.loc;
            let ty = graph.fresh_storage(symbol.ty);
            if symbol.flags.contains(SymbolFlags::THREAD_LOCAL) {
                graph.off_heap.push((ty, graph.cause(Reason::ThreadLocal)));
            }
            ty.slot
        })
        .collect();
    let mut homes = index_vec![Slot::NONE; symbols.len()];
    let variadic_readers = variadics::readers(program);
    let mut heap = Heap::new(allocators::find(program), follows_hooks);
    // A wrapper is called only for raw memory.
    for id in program.symbols.indices().filter(|id| heap.allocators.contains_key(id)) {
        graph.loc = program.symbols[id].loc;
        let signature = graph.signature(Ty { c: program.symbols[id].ty, slot: symbols[id] });
        for part in std::iter::once(0).chain(heap.allocators[&id].passed.iter().map(|position| position + 1))
        {
            graph.demote(signature[part].slot, Facts::RAW, Reason::Allocator);
        }
    }
    let mut bodies = IndexVec::new();
    for (id, symbol) in program.symbols.iter_enumerated() {
        let Some(body) = program.body(id) else {
            bodies.push(BodySlots::default());
            continue;
        };
        let _whereabouts = crate::source::Whereabouts::in_symbol(symbol);
        graph.opaque_records = program.opaque_records(id);
        let mut collector = Collector {
            graph: &mut graph,
            program,
            types: &program.types,
            symbols: &symbols,
            symbol_homes: &mut homes,
            variadic_readers: &variadic_readers,
            heap: &mut heap,
            symbol: id,
            body,
            slots: BodySlots::default(),
            signs: OnceCell::new(),
            result: Ty::plain(TypeId::VOID),
        };
        collector.definition(Ty { c: symbol.ty, slot: symbols[id] }, program.main == Some(id));
        bodies.push(collector.slots);
    }
    heap.settle_waiting_calls(&mut graph);
    graph.opaque_records = &[];
    Pointers { graph, heap, symbols, homes, bodies, variadic_readers }
}

impl Collector<'_, '_> {
    fn definition(&mut self, ty: Ty, is_main: bool) {
        let body = self.body;
        self.slots.exprs = index_vec![Slot::NONE; body.exprs.len()];
        self.slots.homes = index_vec![Slot::NONE; body.locals.len()];
        let signature = self.graph.signature(ty);
        let reassigned: FxHashSet<_> = body
            .exprs
            .iter()
            .filter_map(|expr| match expr.kind {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => match *body.kind(target) {
                    ExprKind::Local(local) if body.params.contains(&local) => Some(local),
                    _ => None,
                },
                _ => None,
            })
            .collect();
        for (id, local) in body.locals.iter_enumerated() {
            self.graph.loc = local.loc;
            let slot = if let Some(position) = body.params.iter().position(|&param| param == id) {
                let incoming = signature[position + 1];
                // What the function does to its own copy need not show in its signature.
                if self.types.is_pointer(local.ty) && reassigned.contains(&id) {
                    let own = self.graph.fresh(local.ty);
                    self.graph.flow(incoming, own);
                    own.slot
                } else {
                    incoming.slot
                }
            } else if self.program.is_open_array(local.ty) {
                let element = self.graph.fresh_storage(self.program.unit_of(local.ty));
                let array = self.graph.pointer_to(element);
                self.graph.mark(array, Facts::INDEXED | Facts::BYTES | Facts::VARIABLE_ARRAY);
                array
            } else if self.types.is_array(local.ty) {
                self.graph.fresh_storage(local.ty).slot
            } else {
                self.graph.fresh(local.ty).slot
            };
            self.slots.locals.push(slot);
        }
        if is_main {
            for &list in signature.iter().skip(2) {
                let argument = self.graph.target(list);
                self.graph.mark(argument.slot, Facts::BYTES);
            }
        }
        if let Some(&result) = signature.first() {
            self.result = result;
        }
        self.statements(&body.stmts);
        if let Some(value) = body.value {
            self.store(value, ty);
        }
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        walk_stmts(stmts, &mut |stmt| match stmt.kind {
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(local, Some(value)) => {
                self.store(value, Ty { c: self.body.locals[local].ty, slot: self.slots.locals[local] });
            }
            StmtKind::Return(Some(value)) => self.store(value, self.result),
            StmtKind::For { condition, step, .. } => {
                condition.into_iter().for_each(|condition| self.test(condition));
                step.into_iter().for_each(|step| self.discard(step));
            }
            StmtKind::ComputedGoto(target) => {
                let target = self.pointer(target);
                self.graph.demote(target.slot, Facts::WORD, Reason::FromInteger);
            }
            _ => stmt.kind.for_each_expr(|expr| self.test(expr)),
        });
    }

    /// Records that `value`, which may be an initialiser list, ends up in storage of type `to`.
    pub fn store(&mut self, value: ExprId, to: Ty) {
        let ExprKind::Aggregate(entries) = self.body.kind(value) else {
            let from = self.value(value);
            self.graph.loc = self.body.exprs[value].loc;
            return self.graph.flow(from, to);
        };
        self.slots.exprs[value] = to.slot;
        for &(index, entry) in entries {
            let part = match self.types.record_id(to.c) {
                Some(record) => self.graph.field(record, index as usize),
                None => to.with(self.body.exprs[entry].ty),
            };
            self.store(entry, part);
        }
    }

    fn test(&mut self, condition: ExprId) {
        let ty = self.value(condition);
        self.graph.flow(ty, Ty::plain(TypeId::BOOL));
    }

    pub fn discard(&mut self, expr: ExprId) {
        match *self.body.kind(expr) {
            ExprKind::Call(callee, ref args) => self.slots.exprs[expr] = self.call(expr, callee, args, false),
            _ => _ = self.value(expr),
        }
    }

    /// Like `value`, for a pointer that is followed or stepped, so that even null needs a node.
    pub fn pointer(&mut self, expr: ExprId) -> Ty {
        let mut ty = self.value(expr);
        if ty.slot == Slot::NONE {
            ty = self.graph.fresh(ty.c);
            self.graph.demote(ty.slot, Facts::WORD, Reason::FromInteger);
            self.slots.exprs[expr] = ty.slot;
        }
        ty
    }

    pub fn value(&mut self, expr: ExprId) -> Ty {
        let slot = self.slot_of(expr);
        self.slots.exprs[expr] = slot;
        Ty { c: self.body.exprs[expr].ty, slot }
    }

    pub fn fresh_for(&mut self, expr: ExprId) -> Ty {
        self.graph.loc = self.body.exprs[expr].loc;
        self.graph.fresh(self.body.exprs[expr].ty)
    }

    fn slot_of(&mut self, expr: ExprId) -> Slot {
        let c = self.body.exprs[expr].ty;
        match *self.body.kind(expr) {
            ExprKind::Local(_)
            | ExprKind::Symbol(_)
            | ExprKind::Member(..)
            | ExprKind::Index(..)
            | ExprKind::Deref(_)
            | ExprKind::CompoundLiteral(..)
            | ExprKind::ComplexPart(..) => {
                return self.place(expr).ty.slot;
            }
            ExprKind::AddressOf(operand) => return self.address(operand),
            ExprKind::Decay(array) => return self.decay(array),
            ExprKind::Aggregate(_) => {
                let ty = self.fresh_for(expr);
                self.store(expr, ty);
                return ty.slot;
            }
            ExprKind::Convert(operand) if self.types.is_void(c) => self.discard(operand),
            ExprKind::Convert(operand) => {
                let from = self.value(operand);
                let both_pointers = self.types.is_pointer(c) && self.types.is_pointer(from.c);
                if both_pointers
                    && (from.slot == Slot::NONE || self.program.bare(c) == self.program.bare(from.c))
                {
                    return from.slot;
                }
                let to = self.fresh_for(expr);
                self.graph.flow(from, to);
                return to.slot;
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.test(operand),
            ExprKind::Logical(_, left, right) => {
                self.test(left);
                self.test(right);
            }
            ExprKind::Binary(op, left, right) if self.types.is_pointer(self.body.exprs[left].ty) => {
                let equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
                let is_null = |operand| matches!(self.body.kind(operand), ExprKind::Null);
                if equality && (is_null(left) || is_null(right)) {
                    self.test(left);
                    self.test(right);
                } else {
                    return self.meet(
                        left,
                        right,
                        if equality {
                            Facts::COMPARED | Facts::IDENTITY
                        } else {
                            Facts::NEEDS_BASE | Facts::OFFSET
                        },
                    );
                }
            }
            ExprKind::Difference(left, right) => {
                return self.meet(left, right, Facts::NEEDS_BASE | Facts::OFFSET);
            }
            ExprKind::Offset(op, pointer, amount) => {
                let pointer = self.pointer(pointer);
                return self.offset(pointer, op, amount);
            }
            ExprKind::Assign(target, value) => {
                let target = self.written(target);
                self.store(value, target);
                return target.slot;
            }
            ExprKind::Update { op, target, value, .. } => {
                let target = self.written(target);
                if self.types.is_pointer(target.c) {
                    self.index(target, value);
                    if op == BinaryOp::Add {
                        self.graph.mark(target.slot, Facts::ADVANCED);
                    } else if target.slot.is_node() {
                        self.graph.steps_back.push(target.slot);
                    }
                    // A longer stride may overshoot the end after the last round, which a slice cannot.
                    let is_increment = op == BinaryOp::Add
                        && self.constant(value) == Some(1)
                        && self.types.pointee(target.c).is_some_and(|t| !self.program.is_open_array(t));
                    let base = if is_increment { Facts::empty() } else { Facts::NEEDS_BASE };
                    self.graph.mark(target.slot, Facts::OFFSET | Facts::SUM | base);
                } else {
                    self.value(value);
                }
                return target.slot;
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.test(condition);
                if self.types.is_void(c) {
                    self.discard(then);
                    self.discard(otherwise);
                    return Slot::NONE;
                }
                let result = self.fresh_for(expr);
                self.store(then, result);
                self.store(otherwise, result);
                return result.slot;
            }
            ExprKind::Comma(left, right) => {
                self.discard(left);
                return self.value(right).slot;
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                return value.map_or(Slot::NONE, |value| self.value(value).slot);
            }
            ExprKind::Call(callee, ref args) => return self.call(expr, callee, args, true),
            ExprKind::Intrinsic(intrinsic, ref args) => {
                return self.intrinsic(expr, intrinsic, args);
            }
            ExprKind::LabelAddress(_) => {
                let label = self.fresh_for(expr).slot;
                self.graph.demote(label, Facts::WORD, Reason::FromInteger);
                return label;
            }
            ExprKind::Binary(..) if let Some(pointer) = alignment_test(self.types, self.body, expr) => {
                let pointer = self.value(pointer);
                self.graph.mark(pointer.slot, Facts::BYTES);
            }
            ExprKind::Named(..) => {}
            ref other => other.for_each_operand(|operand| _ = self.value(operand)),
        }
        Slot::NONE
    }

    /// The node that two pointers are converted to in order to be compared or subtracted.
    fn meet(&mut self, left: ExprId, right: ExprId, facts: Facts) -> Slot {
        let common = self.fresh_for(left);
        for operand in [left, right] {
            let operand = self.pointer(operand);
            self.graph.flow(operand, common);
        }
        self.graph.mark(common.slot, facts);
        common.slot
    }

    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        crate::ctypes::constant::evaluate(self.types, self.body, expr)?.as_int()
    }

    pub fn index(&mut self, pointer: Ty, index: ExprId) {
        self.value(index);
        let natural = self.signs.get_or_init(|| Signs::new(self.types, self.body)).is_natural(index);
        let target = self.graph.target(pointer).c;
        self.graph.loc = self.body.exprs[index].loc;
        if self.types.signature(target).is_some() {
            self.graph.demote(pointer.slot, Facts::WORD, Reason::Cast);
        } else if self.types.is_void(target) && pointer.slot.is_node() {
            self.graph.share_with_go(pointer.slot, Ty::foreign(TypeId::CHAR_POINTER));
        }
        self.graph
            .mark(pointer.slot, if natural { Facts::INDEXED } else { Facts::INDEXED | Facts::BACKSTEP });
    }

    pub fn offset(&mut self, pointer: Ty, op: BinaryOp, amount: ExprId) -> Slot {
        self.index(pointer, amount);
        let result = self.derive(pointer);
        if self.constant(amount) != Some(0) {
            let back = if op == BinaryOp::Sub { Facts::NEEDS_BASE } else { Facts::ADVANCED };
            if op == BinaryOp::Sub {
                self.graph.steps_back.push(result);
            }
            self.graph.mark(result, Facts::OFFSET | Facts::SUM | back);
        }
        result
    }

    /// A new node that `pointer` flows to.
    pub fn derive(&mut self, pointer: Ty) -> Slot {
        let result = self.graph.pointer_to(self.graph.target(pointer));
        self.graph.flow(pointer, Ty::pointer(result));
        result
    }
}
