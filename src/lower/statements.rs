//! C's statements. Jumps and switches keep C's freedoms, which `postproc` makes legal.

use super::Lowering;
use super::assignments::Sink;
use super::indexes::Storage;
use crate::ctypes::TypeId;
use crate::go::{self, CaseLabel, Expr, Limit, StmtKind};
use crate::gotypes::Value;
use crate::integers::INT;
use crate::ir::{BinaryOp, ExprId, ExprKind, Holder, IntStyle, LabelId, LocalId, Node, Stmt, StmtKind as C};
use crate::pointers::Ty;
use crate::{builtin, name};

impl Lowering<'_> {
    pub(super) fn statements(&mut self, stmts: &[Stmt]) {
        for (position, stmt) in stmts.iter().enumerate() {
            self.take_storage(Some(stmt));
            if self.only_serves_capacity(stmt) {
                continue;
            }
            let start = self.out.len();
            self.assigned_next = match stmts.get(position + 1).map(|next| &next.kind) {
                Some(&C::Expr(next)) if let ExprKind::Assign(target, _) = *self.body.kind(next) => {
                    Some(target)
                }
                _ => None,
            };
            self.statement(stmt);
            if stmt.notes.is_some() {
                if self.out.get(start).is_none_or(|first| first.notes.is_some()) {
                    self.out.insert(start, StmtKind::Empty.into());
                }
                self.out[start].notes = stmt.notes.clone();
            }
        }
    }

    fn nested(&mut self, stmts: &[Stmt]) -> Vec<go::Stmt> {
        self.block(|this| this.statements(stmts)).0
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt.kind {
            _ if self.change_vector(stmt).is_some() => {}
            C::Empty => {}
            C::Expr(expr) => self.discard(expr),
            C::Declare(local, value) => self.declare(local, value),
            C::Block(ref stmts) => {
                let block = self.nested(stmts);
                self.emit(StmtKind::Block(block));
            }
            C::If(condition, ref then, ref otherwise)
                if otherwise.is_empty() && is_lone_jump(self.body, then) && !self.takes_storage(&then[0]) =>
            {
                self.for_each_alternative(condition, |this| this.statements(then));
            }
            C::If(condition, ref then, ref otherwise)
                if otherwise.is_empty()
                    && let Some((function, target, bound)) = self.clamp(condition, then) =>
            {
                let place = self.place(target);
                let (old, bound) = (self.load(place.clone()), self.value_as(bound, place.ty));
                self.emit(self.store(place, Value::new(function.call([old.expr, bound.expr]), old.ty)));
            }
            C::If(condition, ref then, ref otherwise) if otherwise.is_empty() => {
                self.guarded(condition, false, |this| this.statements(then));
            }
            C::If(condition, ref then, ref otherwise) => {
                let is_inverted = then.iter().all(|stmt| matches!(stmt.kind, C::Empty));
                let condition = self.condition(condition, is_inverted);
                let (mut then, mut otherwise) = (self.nested(then), self.nested(otherwise));
                if is_inverted {
                    self.out.append(&mut then);
                    then = std::mem::take(&mut otherwise);
                }
                self.emit(StmtKind::branch(condition, then, otherwise));
            }
            C::For { ref init, condition, step, ref body } => self.for_loop(init, condition, step, body),
            C::DoWhile(ref body, condition) => {
                let label = self.labels.push(name!("loop"));
                let body = self.loop_body(label, body);
                let (post, ()) = self.block(|this| this.leave_unless(condition, label));
                self.emit(StmtKind::For(Box::new(go::For::new(label, Vec::new(), None, post, body))));
            }
            C::Switch(subject, ref body) => self.switch(subject, body),
            C::Case(first, last) => self.case(first, last),
            C::Default => self.emit(StmtKind::Case(CaseLabel::Default)),
            C::Label(label) => {
                let label = self.user_label(label);
                self.is_after_label = true;
                self.emit(StmtKind::Label(label));
            }
            C::Goto(label) => {
                let label = self.user_label(label);
                self.emit(StmtKind::Goto(label));
            }
            C::ComputedGoto(target) => self.computed_goto(target),
            C::Break => self.emit(StmtKind::Break(self.breakable.last().copied())),
            C::Continue => self.emit(StmtKind::Continue(self.loops.last().copied())),
            C::Return(value) => match (value, self.result_type()) {
                (Some(value), Some(result)) if let Some(parts) = self.tuple_parts(result) => {
                    self.return_tuple(value, &parts)
                }
                (Some(value), Some(result)) => self.deliver(value, &Sink::Return(result)),
                (_, result) => self.emit_return(result.map(|ty| self.go.zero(ty))),
            },
        }
    }

    fn user_label(&mut self, label: LabelId) -> go::LabelId {
        *self.user_labels.entry(label).or_insert_with(|| self.labels.push(self.body.labels[label]))
    }

    pub(super) fn declare(&mut self, local: LocalId, value: Option<ExprId>) {
        if self.program.is_open_array(self.body.locals[local].ty) {
            return self.declare_variable_array(local);
        }
        if let Some(call) = value.filter(|_| self.tuple_parts(self.local_type(local)).is_some()) {
            return self.declare_tuple(local, call);
        }
        let variable = self.variable(local);
        let own_mention = value.and_then(|value| self.mention_of(local, value));
        // After a jump back, a pointer to it may exist already.
        let is_list = value.is_some_and(|value| matches!(self.body.kind(value), ExprKind::Aggregate(_)));
        let mention =
            own_mention.or_else(|| (is_list && self.is_after_label).then(|| self.any_mention_of(local))?);
        let watched = value.zip(mention).filter(|&(value, mention)| self.touches(value, mention));
        if self.is_declared_in_prologue(local) {
            // Only its initialiser is left to do.
        } else if watched.is_some() && self.is_after_label {
            // After a jump back, the initialiser sees the value from before.
            self.declare_in_prologue(variable);
            if let Some(&(_, Storage::Own(slice))) = self.bases.locals.get(&local) {
                self.declare_in_prologue(slice);
            }
        } else {
            if let Some(value) = value.filter(|&value| !self.is_branching(value) && own_mention.is_none()) {
                return self.full_expression(value, |this| {
                    let may_be_rune = this.body.contains(value, |kind| {
                        matches!(kind, ExprKind::Int(_, IntStyle::Character) | ExprKind::Enumerator(..))
                    });
                    let value = this.value_as(value, this.local_type(local));
                    if this.bases.locals.contains_key(&local) {
                        return this.declare_cursor(local, Some(value));
                    }
                    let is_zero = !this.types.is_pointer(value.ty.c)
                        && matches!(&value.expr, Expr::Composite(_, elements) if elements.is_empty());
                    let typed =
                        value.is_typed() || value.ty.c == INT && value.int() != Some(0) && !may_be_rune;
                    this.emit(StmtKind::Declare {
                        local: variable,
                        value: (!is_zero || this.may_run_again() && this.locals[variable].addressed)
                            .then_some(value.expr),
                        typed,
                    });
                });
            }
            match self.bases.locals.contains_key(&local) {
                true => self.declare_cursor(local, None),
                false => self.emit(StmtKind::Declare { local: variable, value: None, typed: false }),
            }
        }
        if let Some(value) = value {
            let place = self.declared_place(local);
            match self.body.kind(value) {
                ExprKind::Aggregate(_) if watched.is_some() => {
                    if !self.lists_every_part(value) {
                        self.emit(self.store(place.clone(), self.go.zero(place.ty)));
                    }
                    self.assign_entries(value, place);
                }
                _ => self.deliver(value, &Sink::Place(place)),
            }
        }
    }

    fn mention_of(&self, local: LocalId, within: ExprId) -> Option<ExprId> {
        let mut found = None;
        self.body.walk_expr(within, &mut |node| match node {
            Node::Expr(expr) if matches!(*self.body.kind(expr), ExprKind::Local(named) if named == local) => {
                found = Some(expr)
            }
            _ => {}
        });
        found
    }

    fn any_mention_of(&self, local: LocalId) -> Option<ExprId> {
        let mentions = self.mentions.get_or_init(|| {
            let named = |expr| match *self.body.kind(expr) {
                ExprKind::Local(local) | ExprKind::CompoundLiteral(local, _) => Some((local, expr)),
                _ => None,
            };
            self.body.expressions().into_iter().filter_map(named).collect()
        });
        mentions.get(&local).copied()
    }

    /// Whether evaluating `expr` may read or write the lvalue `place`.
    fn touches(&self, expr: ExprId, place: ExprId) -> bool {
        let access = self.context.effects.of_access(self.symbol, self.body, place);
        access.is_some_and(|access| self.effects(expr).effects.conflicts_with(access))
    }

    /// Whether a jump may run a declaration again, after `postproc` has hoisted its variable.
    fn may_run_again(&self) -> bool {
        !self.body.labels.is_empty() || !self.breakable.is_empty()
    }

    fn declare_variable_array(&mut self, local: LocalId) {
        let (variable, ty, array) =
            (self.variable(local), self.local_type(local), self.body.locals[local].ty);
        let element = self.pointers.pointee(ty);
        let value = if self.pointers.is_managed(ty) {
            let slice = go::Type::Slice(Box::new(self.go.go_type(element)));
            let count = self.unit_count(array).expr;
            let storage = match self.pointers.needs_true_address(ty, false) {
                _ if self.large_locals.contains(&local) => {
                    let old = self.go.view(Value::new(Expr::Local(variable), ty));
                    crate::libc!("ScratchArray").call([self.off_heap_frame().address(), old, count])
                }
                true => crate::libc!("Make").instance(self.go.go_type(element)).call([count]),
                false => builtin!("make").call([Expr::Type(slice), count]),
            };
            self.go.pointer_from_slice(storage, element, ty)
        } else {
            let untyped = Ty::foreign(TypeId::VOID_POINTER);
            let old = self.go.convert(Value::new(Expr::Local(variable), ty), untyped);
            let size = self.size_in_bytes(array);
            let align = self.body.locals[local].align.unwrap_or(1).max(self.types.align_of(array)).max(16);
            let storage =
                self.off_heap_frame().method(name!("Replace"), [old.expr, size.expr, Expr::literal(align)]);
            self.go.convert(Value::new(storage, untyped), ty)
        };
        self.emit(if self.is_declared_in_prologue(local) {
            StmtKind::assign(Expr::Local(variable), value.expr)
        } else {
            StmtKind::Declare { local: variable, value: Some(value.expr), typed: true }
        });
    }

    fn loop_body(&mut self, label: go::LabelId, body: &[Stmt]) -> Vec<go::Stmt> {
        self.breakable.push(label);
        self.loops.push(label);
        let body = self.nested(body);
        self.loops.pop();
        self.breakable.pop();
        body
    }

    fn for_loop(&mut self, init: &[Stmt], condition: Option<ExprId>, step: Option<ExprId>, body: &[Stmt]) {
        let label = self.labels.push(name!("loop"));
        let init = self.nested(init);
        let countdown = condition.and_then(|condition| self.countdown(condition));
        let (mut head, test) = self.block(|this| {
            if countdown.is_none() {
                return this.loop_condition(condition?, label);
            }
            this.postponable.extend(countdown);
            let test = this.condition(condition?, false);
            this.postponable.clear();
            this.out.append(&mut this.postponed);
            Some(test)
        });
        let (post, ()) = self.block(|this| step.into_iter().for_each(|step| this.discard(step)));
        head.append(&mut self.loop_body(label, body));
        let limit =
            condition.and_then(|condition| self.limit(condition, step?, body)).unwrap_or(Limit::Unknown);
        self.emit(StmtKind::For(Box::new(go::For { limit, ..go::For::new(label, init, test, post, head) })));
    }

    fn limit(&self, condition: ExprId, step: ExprId, body: &[Stmt]) -> Option<Limit> {
        let ExprKind::Binary(BinaryOp::Lt, _, limit) = *self.body.kind(condition) else { return None };
        let mut counted = limit;
        while let ExprKind::Convert(operand) = *self.body.kind(counted) {
            counted = operand;
        }
        let is_length = matches!(self.body.kind(counted), ExprKind::Int(_, IntStyle::LengthOf(_)))
            || Holder::of(self.program, self.symbol, self.body, counted)
                .is_some_and(|count| self.go.vectors.buffer_of(count).is_some());
        if self.constant(limit).is_some() {
            return Some(if is_length { Limit::ConstantLength } else { Limit::Constant });
        }
        if self.frame.jump.is_some()
            || !self.effects(condition).is_pure()
            || self.types.is_pointer(self.c_type(limit))
        {
            return None;
        }
        let (mut round, reads) = (self.effects(step).effects, self.effects(limit).effects.reads);
        crate::ir::walk_stmts(body, &mut |stmt| {
            stmt.kind.for_each_expr(|expr| round |= self.effects(expr).effects)
        });
        (!reads.is_empty() && !round.may_change(reads)).then_some(if is_length {
            Limit::SteadyLength
        } else {
            Limit::SteadyVariable
        })
    }

    fn switch(&mut self, subject: ExprId, body: &[Stmt]) {
        let label = self.labels.push(name!("cases"));
        let natural = self.natural(subject);
        let mut labels = Vec::new();
        own_case_labels(body, &mut labels);
        let holds = |label| self.constant(label).is_some_and(|value| self.holds(natural.ty.c, value));
        let fits = |&(first, last): &(ExprId, Option<ExprId>)| holds(first) && last.is_none_or(holds);
        let has_ranges = labels.iter().any(|(_, last)| last.is_some());
        let narrow = labels.iter().all(fits)
            && !self.go.is_bool(natural.ty.c)
            && !(has_ranges && self.go.is_plain_char(natural.ty.c));
        let subject = if narrow { natural } else { self.go.convert(natural, self.ty(subject)) };
        let mut subject = self.go.typed(subject);
        if has_ranges && self.go.is_wide(subject.ty.c) {
            subject = self.collapse_ranges(subject, &labels);
        }
        self.switch_types.push(subject.ty);
        self.breakable.push(label);
        let body = self.nested(body);
        self.breakable.pop();
        self.switch_types.pop();
        self.emit(StmtKind::OpenSwitch(label, subject.expr, body));
    }

    /// Go cannot order 128-bit values in a `case`, so each range is moved to its first value.
    fn collapse_ranges(&mut self, subject: Value, labels: &[(ExprId, Option<ExprId>)]) -> Value {
        let subject = self.spill(Value::new(subject.expr, subject.ty), name!("subject"));
        for (first, last) in labels.iter().filter_map(|&(first, last)| Some((first, last?))) {
            let (first, last) = (self.value_as(first, subject.ty), self.value_as(last, subject.ty));
            let above = self.go.compare(BinaryOp::Le, first.clone(), subject.clone()).expr;
            let inside = above
                .binary(go::BinaryOp::LogicalAnd, self.go.compare(BinaryOp::Le, subject.clone(), last).expr);
            self.emit(StmtKind::branch(
                inside,
                vec![StmtKind::assign(subject.expr.clone(), first.expr).into()],
                Vec::new(),
            ));
        }
        subject
    }

    fn case(&mut self, first: ExprId, last: Option<ExprId>) {
        let ty = self.switch_types.last().copied().unwrap_or(self.ty(first));
        let is_wide = self.go.is_wide(ty.c);
        let mut label = |expr| {
            let value = self.natural(expr);
            self.go.convert(value, ty).expr
        };
        let label = match last {
            Some(last) if !is_wide => CaseLabel::Range(label(first), label(last)),
            _ => CaseLabel::Value(label(first)),
        };
        self.emit(StmtKind::Case(label));
    }

    /// All computed jumps of a function share one dense switch.
    fn computed_goto(&mut self, target: ExprId) {
        let failure = StmtKind::Expr(
            builtin!("panic").call([Expr::literal("\"goto to an address that is no label\"")]),
        );
        if let ExprKind::Null = self.body.kind(target) {
            return self.emit(failure);
        }
        let target = self.natural(target);
        let number = self.go.uintptr(target);
        if let Some((variable, label)) = self.dispatch {
            self.emit(StmtKind::assign(Expr::Local(variable), number));
            return self.emit(StmtKind::Goto(label));
        }
        let variable = self.locals.push(go::Local {
            name: name!("target"),
            ty: go::Type::uintptr(),
            zero: Expr::literal(0),
            addressed: false,
        });
        let label = self.labels.push(name!("jump"));
        self.dispatch = Some((variable, label));
        self.declare_in_prologue(variable);
        self.emit(StmtKind::assign(Expr::Local(variable), number));
        self.emit(StmtKind::Label(label));
        let targets: Vec<_> =
            self.body.addressed_labels.iter().map(|&label| self.user_label(label)).collect();
        let table = self.jump_table(Expr::Local(variable), &targets, Some(failure));
        self.emit(table);
    }
}

/// Whether the statements are a jump short enough to be written several times.
fn is_lone_jump(body: &crate::ir::Body, stmts: &[Stmt]) -> bool {
    let [Stmt { kind, notes: None, .. }] = stmts else {
        return false;
    };
    match *kind {
        C::Break | C::Continue | C::Goto(_) | C::Return(None) => true,
        C::Return(Some(value)) => matches!(
            body.kind(value),
            ExprKind::Int(..)
                | ExprKind::Named(..)
                | ExprKind::Enumerator(..)
                | ExprKind::Null
                | ExprKind::Local(_)
        ),
        _ => false,
    }
}

fn own_case_labels(stmts: &[Stmt], labels: &mut Vec<(ExprId, Option<ExprId>)>) {
    for stmt in stmts {
        match stmt.kind {
            C::Case(first, last) => labels.push((first, last)),
            C::Switch(..) => {}
            _ => stmt.kind.lists().into_iter().for_each(|list| own_case_labels(list, labels)),
        }
    }
}
