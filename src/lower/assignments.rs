//! Assignments, and expressions that are evaluated for their effects.

use super::Lowering;
use super::places::Place;
use crate::ctypes::Qualifiers;
use crate::go::{Expr, StmtKind};
use crate::gotypes::Value;
use crate::ir::{ExprId, ExprKind, LogicalOp};
use crate::name;
use crate::pointers::Ty;

/// Where a value goes. Each branch of a conditional delivers to it by itself.
pub enum Sink {
    Place(Place),
    Return(Ty),
}

impl Lowering<'_> {
    pub fn discard(&mut self, expr: ExprId) {
        match *self.body.kind(expr) {
            ExprKind::Assign(target, value) => self.full_expression(expr, |this| this.assign(target, value)),
            ExprKind::Update { .. } => self.full_expression(expr, |this| {
                let (place, operand) = this.update_operands(expr);
                let update = this.update(expr, place, operand);
                this.emit(update);
            }),
            ExprKind::Call(callee, ref args) => self.full_expression(expr, |this| {
                if this.context.rewriter.statement(this, expr).is_none() {
                    this.call_statement(expr, callee, args)
                }
            }),
            ExprKind::Intrinsic(intrinsic, ref args) if self.effects(expr).calls => {
                if let Some(value) = self.intrinsic(intrinsic, args, self.ty(expr)) {
                    self.emit_call(value.expr);
                }
            }
            ExprKind::Logical(op, left, right)
                if !self.effects(right).is_pure() || self.effects(right).statements =>
            {
                self.guarded(left, op == LogicalOp::Or, |this| this.discard(right));
            }
            ExprKind::Conditional(..) if self.context.rewriter.statement(self, expr).is_some() => {}
            ExprKind::Conditional(condition, then, otherwise) => {
                let does_nothing =
                    |branch| self.effects(branch).is_pure() && !self.effects(branch).statements;
                match (does_nothing(then), does_nothing(otherwise)) {
                    (true, true) => self.discard(condition),
                    (false, true) => self.guarded(condition, false, |this| this.discard(then)),
                    (true, false) => self.guarded(condition, true, |this| this.discard(otherwise)),
                    (false, false) => {
                        let condition = self.condition(condition, false);
                        let [then, otherwise] =
                            [then, otherwise].map(|branch| self.block(|this| this.discard(branch)).0);
                        self.emit(StmtKind::branch(condition, then, otherwise));
                    }
                }
            }
            // The call of a function with several results declares nothing that could clash.
            ExprKind::Statements(ref stmts, _) if self.starts_with_tuple(stmts) => self.statements(stmts),
            ExprKind::Statements(ref stmts, value) => {
                let (block, ()) = self.block(|this| {
                    this.statements(stmts);
                    value.into_iter().for_each(|value| this.discard(value));
                });
                self.emit(StmtKind::Block(block));
            }
            ref other => other.for_each_operand(|operand| self.discard(operand)),
        }
    }

    /// Evaluates a Go expression that holds a call, and drops its value.
    pub fn emit_call(&mut self, expr: Expr) {
        let is_statement = matches!(&expr, Expr::Call(function, _) if !matches!(**function, Expr::Name(name) if crate::go::identifiers::is_reserved(name.as_str())));
        self.emit(if is_statement {
            StmtKind::Expr(expr)
        } else {
            StmtKind::Assign(vec![crate::builtin!("_")], vec![expr])
        });
    }

    pub(super) fn deliver(&mut self, value: ExprId, sink: &Sink) {
        let ty = match sink {
            Sink::Place(place) => place.ty,
            Sink::Return(ty) => *ty,
        };
        if let Some(conditional) = self.as_conditional(value, ty) {
            return self.branch_into(conditional, sink);
        }
        let value = self.value_as(value, ty);
        match sink {
            Sink::Place(place) => self.emit(self.store(place.clone(), value)),
            Sink::Return(_) => self.emit_return(Some(value)),
        }
    }

    /// The conditional that `value` is, if converting each branch to `ty` gives the same.
    fn as_conditional(&self, value: ExprId, ty: Ty) -> Option<ExprId> {
        let inner = match *self.body.kind(value) {
            ExprKind::Convert(operand)
                if self.program.bare(self.c_type(value)) == self.program.bare(ty.c)
                    || self.go.integers.is_needless_conversion(self.symbol, value) =>
            {
                operand
            }
            _ => value,
        };
        let ExprKind::Conditional(_, then, otherwise) = *self.body.kind(inner) else {
            return None;
        };
        let bit = |branch| {
            if self.go.is_bool(ty.c) { self.constant(branch) } else { self.literal(self.peel(branch)) }
        };
        let is_flag = matches!((bit(then), bit(otherwise)), (Some(0), Some(1)) | (Some(1), Some(0)));
        let is_conjunction = self.go.is_bool(ty.c) && self.constant(otherwise) == Some(0);
        (!is_flag && !is_conjunction && self.extremum(inner).is_none()).then_some(inner)
    }

    pub(super) fn is_branching(&self, value: ExprId) -> bool {
        self.as_conditional(value, self.ty(value)).is_some()
    }

    pub(super) fn branch_into(&mut self, conditional: ExprId, sink: &Sink) {
        let ExprKind::Conditional(condition, then, otherwise) = *self.body.kind(conditional) else {
            return;
        };
        if let Sink::Return(_) = sink {
            self.guarded(condition, false, |this| this.deliver(then, sink));
            return self.deliver(otherwise, sink);
        }
        let keeps_value = matches!((sink, self.body.kind(self.peel(then))), (Sink::Place(place), &ExprKind::Local(local))
            if self.variables[local].is_some_and(|variable| place.expr == Expr::Local(variable)) && self.program.bare(self.c_type(then)) == self.program.bare(place.ty.c));
        if keeps_value {
            return self.guarded(condition, true, |this| this.deliver(otherwise, sink));
        }
        let condition = self.condition(condition, false);
        let [then, otherwise] =
            [then, otherwise].map(|branch| self.block(|this| this.deliver(branch, sink)).0);
        self.emit(StmtKind::branch(condition, then, otherwise));
    }

    /// The target of an assignment. gcc finds its address after the right side, unless that is
    /// just a call: then `before_call` is set, and the address comes first.
    pub(super) fn target(
        &mut self,
        target: ExprId,
        value: ExprId,
        before_call: bool,
        used_twice: bool,
    ) -> Place {
        let place = self.place(target);
        let (address, later) = (self.address_effects(target), self.effects(value));
        let is_disturbed = before_call && address.is_overtaken_by(later);
        if is_disturbed || address.calls && (used_twice || later.statements) {
            self.pin(place, target)
        } else {
            place
        }
    }

    /// Whether Go would find `place` before the calls in `value`, which may move it.
    pub(super) fn is_found_early(&self, place: &Place, target: ExprId, value: ExprId) -> bool {
        self.effects(value).changes(self.address_effects(target)) && self.reads_in_turn(&place.expr)
    }

    /// The outermost operation of a right side that gcc does not drop.
    fn last_operation(&self, mut value: ExprId) -> ExprId {
        let types = self.types;
        loop {
            value = self.as_written(value);
            value = match *self.body.kind(value) {
                ExprKind::Convert(operand)
                    if let [from, to] = [operand, value].map(|side| self.c_type(side))
                        && (types.is_pointer(from) && types.is_pointer(to)
                            || types
                                .int_range(from)
                                .is_some_and(|range| Some(range) == types.int_range(to))) =>
                {
                    operand
                }
                ExprKind::Comma(first, last) if self.effects(first).is_pure() => last,
                _ => return value,
            }
        }
    }

    /// Whether gcc has found the target by the time that it calls, or starts to fill in a struct.
    fn follows_target(&self, target: ExprId, value: ExprId) -> bool {
        match self.body.kind(self.last_operation(value)) {
            ExprKind::Call(..) => !self.takes_finished_value(target),
            ExprKind::CompoundLiteral(..) => self.types.record_id(self.c_type(value)).is_some(),
            _ => false,
        }
    }

    /// Whether gcc evaluates all of a right side before this target. It puts the value for an atomic in
    /// a temporary, and converts that for a bit-field which is narrower than its type.
    fn takes_finished_value(&self, target: ExprId) -> bool {
        if self.has_atomic_type(target) {
            return true;
        }
        let ExprKind::Member(outer, index) = *self.body.kind(target) else { return false };
        let Some(record) = self.types.record_id(self.c_type(outer)) else { return false };
        let field = &self.types.records[record].fields[index as usize];
        let declared = self.types.int_range(field.ty);
        field.bits.zip(declared).is_some_and(|(bits, range)| u32::from(bits.width) < range.bits)
    }

    pub(super) fn has_atomic_type(&self, expr: ExprId) -> bool {
        self.types.qualifiers(self.c_type(expr)).contains(Qualifiers::ATOMIC)
    }

    /// The effects of finding an lvalue, without reading it.
    pub(super) fn address_effects(&self, place: ExprId) -> super::Evaluation {
        let mut effects = super::Evaluation::default();
        match *self.body.kind(place) {
            ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => {
                return self.address_effects(outer);
            }
            ExprKind::Index(base, index) if self.is_go_array(base) => {
                effects = self.address_effects(base);
                effects.merge(self.effects(index));
            }
            ref other => other.for_each_operand(|operand| effects.merge(self.effects(operand))),
        }
        effects
    }

    /// What an argument does in its turn. gcc finds a struct then, but reads it only at the call.
    pub(super) fn argument_effects(&self, arg: ExprId) -> super::Evaluation {
        let last = self.last_operation(arg);
        let is_struct = self.types.record_id(self.c_type(arg)).is_some() && self.body.is_lvalue(last);
        if is_struct { self.address_effects(last) } else { self.effects(arg) }
    }

    /// Makes an assignment whose right side gcc starts before it finds the target, where that may show.
    /// Gives the value.
    fn assign_value_first(&mut self, target: ExprId, value: ExprId, is_used: bool) -> Option<Value> {
        let (address, last) = (self.address_effects(target), self.last_operation(value));
        let (stored, place) = match self.body.kind(last) {
            ExprKind::Call(..) if self.follows_target(target, value) => {
                self.call_after_target(target, value, last)?
            }
            _ if self.follows_target(target, value) || !address.overtakes_value(self.effects(value)) => {
                return None;
            }
            _ if self.body.is_lvalue(last) && !self.takes_finished_value(target) => {
                self.load_after_target(target, value, last)
            }
            _ => self.value_before_target(target, value),
        };
        let is_saved = !is_used || matches!(stored.expr, Expr::Local(_));
        let stored = if is_saved { stored } else { self.spill(stored, name!("value")) };
        // A bit-field keeps only some of the bits.
        let place = if place.methods.is_some() { self.pin(place, target) } else { place };
        self.emit(self.store(place.clone(), stored.clone()));
        Some(if place.methods.is_some() { self.load(place) } else { stored })
    }

    fn value_before_target(&mut self, target: ExprId, value: ExprId) -> (Value, Place) {
        let stored = self.value_as(value, self.ty(target));
        (self.spill(stored, name!("value")), self.place(target))
    }

    fn pinned_place(&mut self, expr: ExprId) -> Place {
        let place = self.place(expr);
        self.pin(place, expr)
    }

    /// The operands of `call`, then the target. `None` if the target can as well come first.
    fn call_after_target(&mut self, target: ExprId, value: ExprId, call: ExprId) -> Option<(Value, Place)> {
        let (address, mut early) = (self.address_effects(target), Vec::new());
        self.body.kind(call).for_each_operand(|operand| {
            let own = self.argument_effects(operand);
            if (own.calls || own.has_block || address.calls) && own.conflicts_with(address) {
                early.push(operand);
            }
        });
        if early.is_empty() {
            return None;
        }
        // A rewrite need not lower them as arguments.
        if self.program.role_of_call(self.body, call).is_some()
            || self.pointers.forwarded_call(self.symbol, call).is_some()
        {
            return Some(self.value_before_target(target, value));
        }
        let outer = std::mem::replace(&mut self.early_operands, early);
        let stored = self.value_as(value, self.ty(target));
        self.early_operands = outer;
        Some((stored, self.pinned_place(target)))
    }

    /// The address of `source`, then the target.
    fn load_after_target(&mut self, target: ExprId, value: ExprId, source: ExprId) -> (Value, Place) {
        if !self.address_effects(target).conflicts_with(self.address_effects(source)) {
            let place = self.pinned_place(target);
            return (self.value_as(value, place.ty), place);
        }
        if source != value && self.types.is_pointer(self.c_type(value)) {
            return self.value_before_target(target, value);
        }
        let (source, place) = (self.pinned_place(source), self.pinned_place(target));
        (self.go.convert(self.load(source), place.ty), place)
    }

    fn assign(&mut self, target: ExprId, value: ExprId) {
        if self.assign_value_first(target, value, false).is_some() {
            return;
        }
        let place = self.target(target, value, self.follows_target(target, value), false);
        if !self.follows_target(target, value) && self.is_found_early(&place, target, value) {
            let stored = self.value_as(value, place.ty);
            let stored = if stored.expr.has_call() { self.spill(stored, name!("value")) } else { stored };
            return self.emit(self.store(place, stored));
        }
        self.deliver(value, &Sink::Place(place));
    }

    /// Whether reading the place again gives what was just stored.
    pub(super) fn is_steady(&self, target: ExprId, place: &Place) -> bool {
        !self.is_atomic(place) && !self.is_volatile(place) && !self.address_effects(target).reads_memory()
    }

    pub(super) fn assignment_value(&mut self, target: ExprId, value: ExprId) -> Value {
        if let Some(stored) = self.assign_value_first(target, value, true) {
            return stored;
        }
        let mut place = self.target(target, value, self.follows_target(target, value), true);
        if place.methods.is_some() && !self.is_steady(target, &place) {
            place = self.pin(place, target);
        }
        let last = std::iter::successors(Some(value), |&inner| {
            if let ExprKind::Assign(_, next) = *self.body.kind(inner) { Some(next) } else { None }
        })
        .last()
        .unwrap_or(value);
        let is_simple = self.constant(last).is_some() || matches!(self.body.kind(last), ExprKind::Null);
        if place.methods.is_some() || self.is_steady(target, &place) && !is_simple {
            self.deliver(value, &Sink::Place(place.clone()));
            return self.load(place);
        }
        let stored = self.value_as(value, place.ty);
        let stored =
            if matches!(stored.expr, Expr::Local(_)) { stored } else { self.spill(stored, name!("value")) };
        self.emit(self.store(place, stored.clone()));
        stored
    }
}
