//! `++`, `--` and compound assignments.

use super::Lowering;
use super::places::Place;
use crate::ctypes::TypeId;
use crate::go::{self, Expr, StmtKind};
use crate::gotypes::{Value, go_operator};
use crate::integers::INT;
use crate::ir::{BinaryOp, ExprId, ExprKind, Node};
use crate::pointers::Home;
use crate::{libc, name};

impl Lowering<'_> {
    /// Lowers one statement's expression. `a[i++] = x` becomes `a[i] = x; i++` where that is the same.
    pub(super) fn full_expression(&mut self, expr: ExprId, lower: impl FnOnce(&mut Self)) {
        let mut candidates = Vec::new();
        if self.effects(expr).statements && self.frame.jump.is_none() {
            self.find_postfix_updates_in(expr, &mut candidates);
            candidates.retain(|&update| self.can_postpone(update, expr));
        }
        let outer =
            (std::mem::replace(&mut self.postponable, candidates), std::mem::take(&mut self.postponed));
        lower(self);
        self.out.append(&mut self.postponed);
        (self.postponable, self.postponed) = outer;
    }

    /// Lists the postfix updates inside `expr` that are always evaluated, and that no sequence point follows.
    fn find_postfix_updates_in(&self, expr: ExprId, found: &mut Vec<ExprId>) {
        match *self.body.kind(expr) {
            ExprKind::Logical(..)
            | ExprKind::Conditional(..)
            | ExprKind::Comma(..)
            | ExprKind::Statements(..)
            | ExprKind::Aggregate(_)
            | ExprKind::CompoundLiteral(..) => {}
            ref other => other.for_each_operand(|operand| match self.body.kind(operand) {
                ExprKind::Update { yields_old: true, .. } => found.push(operand),
                _ => self.find_postfix_updates_in(operand, found),
            }),
        }
    }

    fn can_postpone(&self, update: ExprId, whole: ExprId) -> bool {
        let ExprKind::Update { mut target, .. } = *self.body.kind(update) else {
            return false;
        };
        let mut in_memory = false;
        let root = loop {
            match *self.body.kind(target) {
                ExprKind::Member(outer, _) => target = outer,
                ExprKind::Deref(pointer) if matches!(self.body.kind(pointer), ExprKind::Local(_)) => {
                    (target, in_memory) = (pointer, true)
                }
                ExprKind::Local(local) if self.home(local) == Home::Private => break Some(local),
                ExprKind::Local(_) | ExprKind::Symbol(_) if !in_memory => break None,
                _ => return false,
            }
        };
        let (mut mentions, mut disturbed) = (0, false);
        self.body.walk_expr(whole, &mut |node| match node {
            Node::Stmt(_) => disturbed = true,
            Node::Expr(expr) => match *self.body.kind(expr) {
                ExprKind::Local(local) if Some(local) == root => mentions += 1,
                ExprKind::Assign(written, _) | ExprKind::Update { target: written, .. } if expr != update => {
                    disturbed |= matches!(*self.body.kind(written), ExprKind::Local(local) if Some(local) == root)
                        || self.body.same_value(self.types, written, target);
                }
                _ => {}
            },
        });
        !disturbed
            && if in_memory || root.is_none() {
                !self.effects(whole).calls
            } else {
                mentions == 1 || !self.effects(whole).calls
            }
    }

    /// The target and right operand of an update, both safe to use twice.
    pub(super) fn update_operands(&mut self, expr: ExprId) -> (Place, Value) {
        let ExprKind::Update { op, target, value, .. } = *self.body.kind(expr) else {
            unreachable!("not an update")
        };
        // gcc moves the operand to the front only if it has effects, or the target is atomic.
        let comes_first = self.body.contains(value, ExprKind::has_effect) || self.has_atomic_type(target);
        let found = (self.address_effects(target).calls && !comes_first)
            .then(|| self.target(target, value, false, true));
        let mut operand = match self.types.pointee(self.c_type(target)) {
            Some(stride) => {
                let amount = self.index(value);
                self.scaled(amount, stride)
            }
            None => match (op, self.complemented(value)) {
                (BinaryOp::And, Some(cleared)) if self.is_modular(self.c_type(target)) => {
                    self.natural(cleared)
                }
                _ => self.natural(value),
            },
        };
        if let Some(place) = found {
            return (place, operand);
        }
        if self.address_effects(target).overtakes_value(self.effects(value)) {
            operand = self.spill(operand, name!("operand"));
        }
        let place = self.target(target, value, false, true);
        if !matches!(operand.expr, Expr::Local(_)) && self.is_found_early(&place, target, value) {
            operand = self.spill(operand, name!("operand"));
        }
        // Go loads a plain target after the operand's calls, as gcc does. A load that is itself a call comes first.
        let is_read_by_call = place.methods.is_some()
            || self.is_atomic(&place)
            || self.is_volatile(&place)
            || self.go.is_wide(self.c_type(value))
            || self.types.is_pointer(place.ty.c);
        let must_precede = is_read_by_call
            && (self.is_atomic(&place) || self.effects(value).conflicts_with(self.effects(target)));
        (
            place,
            if must_precede && self.effects(value).calls && !matches!(operand.expr, Expr::Local(_)) {
                self.spill(operand, name!("operand"))
            } else {
                operand
            },
        )
    }

    /// The new value of an update's target.
    fn combine(&self, expr: ExprId, old: Value, operand: Value) -> Value {
        let ExprKind::Update { op, target, value, .. } = *self.body.kind(expr) else {
            unreachable!("not an update")
        };
        let (go, ty) = (self.go, old.ty);
        if self.types.is_pointer(ty.c) {
            return go.offset(old, op, (operand, self.proved(expr)), ty);
        }
        if ty.c == INT && self.c_type(target) != INT {
            return match op {
                BinaryOp::And if self.complemented(value).is_some() => {
                    go.and_not(old, go.convert(operand, ty))
                }
                _ if op.is_shift()
                    && go.integers.is_plain_shift(self.symbol, expr)
                    && self.is_modular(operand.ty.c) =>
                {
                    Value::new(old.expr.binary(go_operator(op), operand.expr), ty)
                }
                _ => go.arithmetic(op, old, if op.is_shift() { operand } else { go.convert(operand, ty) }),
            };
        }
        let is_narrow = self.is_modular(ty.c) && self.is_modular(self.c_type(value));
        if op == BinaryOp::And && is_narrow && self.complemented(value).is_some() {
            return go.and_not(old, go.convert(operand, ty));
        }
        let is_unsigned = self.types.int_range(ty.c).is_some_and(|range| !range.signed);
        let fits = operand.int().is_some_and(|value| value > 0 && self.holds(ty.c, value));
        let stays_narrow = is_narrow
            && match op {
                BinaryOp::Div | BinaryOp::Rem => is_unsigned && fits,
                BinaryOp::Shl | BinaryOp::Shr => {
                    !go.is_plain_char(ty.c) && operand.int().is_some_and(|count| (0..8).contains(&count))
                }
                // Wider integers hold an `unsigned` in 64 bits, and its sum must still wrap at 32.
                _ => self.types.size_of(ty.c) <= self.types.size_of(self.c_type(value)),
            };
        let common = match op {
            _ if stays_narrow => ty.c,
            BinaryOp::Shl | BinaryOp::Shr => self.shifted_type(expr),
            _ => self.c_type(value),
        };
        let operand = if op.is_shift() { operand } else { go.convert_to(operand, common) };
        let old = go.convert_to(old, common);
        let width = self.types.int_range(common).map_or(0, |range| range.bits);
        let is_in_range = self.is_below(value, width) || go.integers.is_plain_shift(self.symbol, expr);
        let needs_no_mask = op.is_shift() && is_in_range && operand.constant.is_none();
        if needs_no_mask && self.is_modular(common) && self.is_modular(operand.ty.c) {
            return go.convert(Value::new(old.expr.binary(go_operator(op), operand.expr), old.ty), ty);
        }
        go.convert(go.arithmetic(op, old, operand), ty)
    }

    fn shifted_type(&self, update: ExprId) -> TypeId {
        let ExprKind::Update { target, .. } = *self.body.kind(update) else { unreachable!("not an update") };
        self.types.promoted(self.c_type(target))
    }

    pub(super) fn update(&mut self, expr: ExprId, place: Place, operand: Value) -> StmtKind {
        let ExprKind::Update { op, .. } = *self.body.kind(expr) else { unreachable!("not an update") };
        if self.is_atomic(&place) {
            return StmtKind::Expr(self.atomic_update(expr, place, operand).expr);
        }
        if place.base.is_some() {
            return StmtKind::Update(go_operator(op), place.expr, self.go.go_int(operand));
        }
        if self.types.is_pointer(place.ty.c) && place.methods.is_none() && !self.is_volatile(&place) {
            return self.go.step(Value::new(place.expr, place.ty), op, (operand, self.proved(expr)));
        }
        let new = self.combine(expr, self.load(place.clone()), operand);
        self.store(place, new)
    }

    /// Updates an atomic object, and gives its old value.
    fn atomic_update(&mut self, expr: ExprId, place: Place, operand: Value) -> Value {
        let (old, ty) = (self.new_local(name!("old"), place.ty), place.ty);
        let new = self.combine(expr, Value::new(Expr::Local(old), ty), operand);
        let body = vec![StmtKind::Return(vec![new.expr]).into()];
        let change = Expr::closure(go::Signature::new(vec![old], [self.go.go_type(ty)]), body);
        Value::new(libc!("AtomicUpdate").call([place.expr.address(), change]), ty)
    }

    pub(super) fn update_value(&mut self, expr: ExprId) -> Value {
        let ExprKind::Update { target, value, yields_old, .. } = *self.body.kind(expr) else {
            unreachable!("not an update")
        };
        let (mut place, mut operand) = self.update_operands(expr);
        // The place is used twice, or pinned, so it must have stopped moving.
        if self.effects(value).changes(self.address_effects(target))
            && !matches!(operand.expr, Expr::Local(_))
        {
            operand = self.spill(operand, name!("operand"));
        }
        if self.is_atomic(&place) {
            let old = self.atomic_update(expr, place, operand.clone());
            let old = self.spill(old, name!("old"));
            return if yields_old { old } else { self.combine(expr, old, operand) };
        }
        if self.is_volatile(&place) && place.methods.is_none() {
            let old = self.spill(self.load(place.clone()), name!("old"));
            let new = self.combine(expr, old.clone(), operand);
            let new = if yields_old { new } else { self.spill(new, name!("value")) };
            self.emit(self.store(place, new.clone()));
            return if yields_old { old } else { new };
        }
        if self.postponable.contains(&expr) {
            let update = self.update(expr, place.clone(), operand);
            self.postponed.push(update.into());
            return self.load(place);
        }
        if !yields_old && !self.is_steady(target, &place) && self.may_move_itself(target) {
            place = self.pin(place, target);
        }
        let old = yields_old.then(|| self.spill(self.load(place.clone()), name!("old")));
        let update = self.update(expr, place.clone(), operand);
        self.emit(update);
        old.unwrap_or_else(|| self.load(place))
    }

    /// The value of `*p++`, read before the step so that the old pointer need not be kept.
    pub(super) fn read_then_step(&mut self, update: ExprId, element: TypeId) -> Value {
        let (place, operand) = self.update_operands(update);
        let target = self.pointers.pointee(place.ty).with(element);
        let value = Value::new(self.go.dereference(self.load(place.clone())), target);
        let value = self.spill(value, name!("next"));
        let step = self.update(update, place, operand);
        self.emit(step);
        value
    }

    /// Whether storing to the lvalue can change which object it names, as in `a[a[0]]`.
    fn may_move_itself(&self, target: ExprId) -> bool {
        let stored = self.program.bare(self.c_type(target));
        let mut loads = 0;
        self.body.walk_expr(target, &mut |node| {
            if let Node::Expr(expr) = node {
                let is_load = !matches!(self.body.kind(expr), ExprKind::Local(_) | ExprKind::Int(..));
                loads += usize::from(is_load && self.program.bare(self.c_type(expr)) == stored);
            }
        });
        loads > 1
    }
}
