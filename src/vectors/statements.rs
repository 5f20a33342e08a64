//! The statements that work on a vector, and what becomes of each.

use rustc_hash::FxHashSet;

use super::{Edit, Vector, sizes};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, Node, Role, Stmt, StmtKind, SymbolId, UnaryOp, uncast,
    walk_stmts,
};
use crate::pointers::{Pointers, Ty};

/// How many statements may part two that belong together, which bounds the work.
const NEARBY: usize = 16;

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub pointers: &'a Pointers<'a>,
    pub symbol: SymbolId,
    pub body: &'a Body,
}

/// What the statements of one vector have been found to be.
#[derive(Default)]
pub struct Found {
    pub edits: Vec<((SymbolId, ExprId), Edit)>,
    /// The variables and members that the dropped statements mention, but for the buffer and the count.
    pub capacities: FxHashSet<Holder>,
    /// The nodes that go with their statements.
    pub explained: FxHashSet<(SymbolId, ExprId)>,
    /// The declarations that go.
    pub declared: FxHashSet<Holder>,
    /// A capacity may be negative or huge, so that its allocation fails.
    pub may_fail: bool,
}

/// The pairs that some push names.
pub fn candidates(pointers: &Pointers) -> Vec<Vector> {
    let (program, mut all) = (pointers.program(), Vec::new());
    for symbol in program.symbols.indices().filter(|&id| program.is_function(id) && !pointers.is_left_out(id))
    {
        let Some(body) = program.body(symbol) else { continue };
        let function = Function { pointers, symbol, body };
        let resizes = |expr| {
            matches!(body.kind(expr), ExprKind::Call(..))
                && function.heap_role(expr) == Some(Role::Reallocate)
        };
        if body.exprs.indices().any(resizes) {
            function.for_each_list(&mut |list| {
                let pushes = (0..list.len()).filter_map(|start| function.push(&list[start..]));
                all.extend(pushes.filter_map(|push| {
                    Some(Vector {
                        buffer: function.holder(push.buffer)?,
                        count: function.holder(push.count)?,
                    })
                }));
            });
        }
    }
    all.sort();
    all.dedup();
    all
}

struct Push {
    buffer: ExprId,
    count: ExprId,
    value: ExprId,
    length: usize,
}

impl Function<'_> {
    pub fn for_each_list(&self, visit: &mut dyn FnMut(&[Stmt])) {
        visit(&self.body.stmts);
        walk_stmts(&self.body.stmts, &mut |stmt| stmt.kind.lists().into_iter().for_each(&mut *visit));
    }

    /// The variable or member that an lvalue is.
    pub fn holder(&self, expr: ExprId) -> Option<Holder> {
        let is_place =
            matches!(self.body.kind(expr), ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::Member(..));
        is_place.then(|| Holder::of(self.pointers.program(), self.symbol, self.body, expr))?
    }

    pub fn uncast(&self, expr: ExprId) -> ExprId {
        uncast(&self.pointers.program().types, self.body, expr)
    }

    /// Looks through the conversions that keep a count as it is.
    pub fn unconverted(&self, mut expr: ExprId) -> ExprId {
        let is_wide = |expr: ExprId| {
            self.pointers
                .program()
                .types
                .int_range(self.body.exprs[expr].ty)
                .is_some_and(|range| range.bits >= 32)
        };
        while let ExprKind::Convert(operand) = *self.body.kind(expr)
            && is_wide(expr)
            && is_wide(operand)
        {
            expr = operand;
        }
        expr
    }

    pub fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(&self.pointers.program().types, self.body, expr)?.as_int()
    }

    /// Whether it is a constant that a real capacity could be made of.
    pub fn is_modest(&self, expr: ExprId) -> bool {
        self.constant(expr).is_some_and(|value| (0..=i32::MAX.into()).contains(&value))
    }

    /// Whether it subtracts, or has so few bits that a real capacity wraps.
    fn may_go_negative(&self, expr: ExprId) -> bool {
        match *self.body.kind(expr) {
            ExprKind::Binary(BinaryOp::Sub, ..)
            | ExprKind::Update { op: BinaryOp::Sub, .. }
            | ExprKind::Unary(UnaryOp::Negate | UnaryOp::Complement, _) => true,
            _ => self
                .pointers
                .program()
                .types
                .int_range(self.body.exprs[expr].ty)
                .is_some_and(|range| (8..32).contains(&range.bits)),
        }
    }

    fn heap_role(&self, call: ExprId) -> Option<Role> {
        Some(self.pointers.heap_call(self.symbol, call)?.0)
    }

    /// Whether two holders are parts of one object, which is found without any effect.
    pub fn are_siblings(&self, one: ExprId, other: ExprId) -> bool {
        match (self.body.kind(one), self.body.kind(other)) {
            (&ExprKind::Member(one, _), &ExprKind::Member(other, _)) => {
                self.body.same_value(&self.pointers.program().types, one, other)
                    && !self.body.contains(one, ExprKind::has_effect)
            }
            (ExprKind::Local(_), ExprKind::Local(_)) | (ExprKind::Symbol(_), ExprKind::Symbol(_)) => true,
            _ => false,
        }
    }

    /// The target of `++` or `--`, and whether the expression gives the old value.
    pub fn stepped(&self, expr: ExprId, direction: BinaryOp) -> Option<(ExprId, bool)> {
        let ExprKind::Update { op, target, value, yields_old } = *self.body.kind(expr) else { return None };
        (op == direction && self.constant(value) == Some(1)).then_some((target, yields_old))
    }

    /// `buffer[count++] = value;`, or the same in two statements.
    fn push(&self, stmts: &[Stmt]) -> Option<Push> {
        let (body, StmtKind::Expr(store)) = (self.body, &stmts.first()?.kind) else { return None };
        let ExprKind::Assign(element, value) = *body.kind(*store) else { return None };
        let ExprKind::Index(buffer, index) = *body.kind(element) else { return None };
        let (count, length) =
            match (self.stepped(self.unconverted(index), BinaryOp::Add), stmts.get(1).map(|next| &next.kind))
            {
                (Some((count, true)), _) => (count, 1),
                (None, Some(&StmtKind::Expr(step))) => {
                    let (count, _) = self.stepped(step, BinaryOp::Add)?;
                    (
                        body.same_value(&self.pointers.program().types, count, self.unconverted(index))
                            .then_some(count)?,
                        2,
                    )
                }
                _ => return None,
            };
        let ty = Ty { c: body.exprs[buffer].ty, slot: self.pointers.expr_slot(self.symbol, buffer) };
        let is_slice = self.pointers.program().types.is_pointer(ty.c)
            && self.pointers.properties(ty).is_go_slice()
            && !self.pointers.may_be_raw(ty);
        (is_slice && self.are_siblings(buffer, count)).then_some(Push { buffer, count, value, length })
    }

    /// Whether it only computes with numbers that are constants, variables or members.
    pub fn is_size(&self, expr: ExprId) -> bool {
        let mut is_size = self.pointers.program().types.is_arithmetic(self.body.exprs[expr].ty);
        match self.body.kind(expr) {
            ExprKind::Member(..) | ExprKind::Local(_) | ExprKind::Symbol(_) => {
                is_size &= !self.body.contains(expr, ExprKind::has_effect)
            }
            ExprKind::Index(..) | ExprKind::Deref(_) => is_size = false,
            other if other.has_effect() => is_size = false,
            other => other.for_each_operand(|operand| {
                is_size = is_size && crate::stack::deeper(|| self.is_size(operand))
            }),
        }
        is_size
    }

    /// The holder that a statement stores to, the lvalue unless it is a declaration, and the value.
    pub fn store(&self, stmt: &Stmt) -> Option<(Holder, Option<ExprId>, Option<ExprId>)> {
        match stmt.kind {
            StmtKind::Declare(local, value) => Some((Holder::Local(self.symbol, local), None, value)),
            StmtKind::Expr(expr) => match *self.body.kind(expr) {
                ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. }
                    if !self.body.contains(target, ExprKind::has_effect) =>
                {
                    Some((self.holder(target)?, Some(target), Some(value)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The arguments of a call that has this role on the heap, if all but a block are sizes.
    pub fn heap_arguments(&self, call: ExprId, role: Role) -> Option<&[ExprId]> {
        let call = self.uncast(call);
        let ExprKind::Call(_, args) = self.body.kind(call) else { return None };
        let skipped = usize::from(role != Role::Allocate);
        (self.heap_role(call) == Some(role) && args.iter().skip(skipped).all(|&size| self.is_size(size)))
            .then_some(args)
    }

    /// The pointer that a condition tests, and whether it holds for null.
    pub fn null_test(&self, condition: ExprId) -> (ExprId, bool) {
        match *self.body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, pointer) => (pointer, true),
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), pointer, null)
                if matches!(self.body.kind(null), ExprKind::Null) =>
            {
                (self.uncast(pointer), op == BinaryOp::Eq)
            }
            _ => (condition, false),
        }
    }

    /// Whether the statement only deals with a failure of the allocation before it.
    fn handles_failure(&self, allocation: &Stmt, stmt: &Stmt) -> bool {
        let (StmtKind::If(condition, then, otherwise), Some((holder, place, _))) =
            (&stmt.kind, self.store(allocation))
        else {
            return false;
        };
        let (tested, is_for_null) = self.null_test(*condition);
        let mut is_entered = false;
        walk_stmts(then, &mut |inner| {
            is_entered |= matches!(inner.kind, StmtKind::Label(_) | StmtKind::Case(..) | StmtKind::Default)
        });
        is_for_null
            && otherwise.is_empty()
            && !is_entered
            && self.holder(tested) == Some(holder)
            && place.is_none_or(|place| self.are_siblings(place, tested))
    }

    fn note(&self, stmt: &Stmt, edit: Edit, found: &mut Found) {
        let mut first = None;
        stmt.kind.for_each_expr(|expr| first = first.or(Some(expr)));
        match stmt.kind {
            StmtKind::Declare(local, _) => _ = found.declared.insert(Holder::Local(self.symbol, local)),
            _ => found.edits.extend(first.map(|first| ((self.symbol, first), edit))),
        }
    }

    fn explain(&self, stmt: &Stmt, found: &mut Found) {
        self.body.walk_list(std::slice::from_ref(stmt), &mut |node| match node {
            Node::Expr(expr) => _ = found.explained.insert((self.symbol, expr)),
            Node::Stmt(stmt) if let StmtKind::Declare(local, _) = stmt.kind => {
                _ = found.declared.insert(Holder::Local(self.symbol, local))
            }
            Node::Stmt(_) => {}
        });
    }

    /// What leads to the buffer stays in the Go, and is checked as any other code is.
    fn keep_path(&self, buffer: ExprId, found: &mut Found) {
        self.body.walk_expr(buffer, &mut |node| match node {
            Node::Expr(expr) if expr != buffer => _ = found.explained.remove(&(self.symbol, expr)),
            _ => {}
        });
    }

    /// Notes the numbers that an expression reads or writes as capacities.
    pub fn add_capacities(&self, expr: ExprId, vector: Vector, found: &mut Found) {
        if self.constant(expr).is_some() {
            return found.may_fail |= !self.is_modest(expr);
        }
        found.may_fail |= self.may_go_negative(expr);
        match self.holder(expr) {
            Some(holder) if holder == vector.count || holder == vector.buffer => {}
            Some(holder) => _ = found.capacities.insert(holder),
            None if matches!(self.body.kind(expr), ExprKind::Symbol(_)) => {}
            None => self.body.kind(expr).for_each_operand(|operand| {
                crate::stack::deeper(|| self.add_capacities(operand, vector, found))
            }),
        }
    }

    /// Drops a store of a capacity, or of a block.
    pub fn drop_store(&self, stmt: &Stmt, edit: Edit, vector: Vector, found: &mut Found) {
        self.note(stmt, edit, found);
        self.explain(stmt, found);
        if let Edit::Replace(buffer) = edit {
            self.keep_path(buffer, found);
        }
        stmt.kind.for_each_expr(|expr| self.add_capacities(expr, vector, found));
        found.capacities.extend(
            self.store(stmt)
                .map(|store| store.0)
                .filter(|holder| ![vector.buffer, vector.count].contains(holder)),
        );
    }

    fn drop_whole(&self, stmt: &Stmt, found: &mut Found) {
        self.note(stmt, Edit::Drop, found);
        self.explain(stmt, found);
    }

    /// How many statements resize the buffer: the call, any test of its result, and any copy of that to the buffer.
    fn resizing(&self, stmts: &[Stmt], vector: Vector) -> Option<usize> {
        let (holder, place, call) = self.store(stmts.first()?)?;
        let old = self.uncast(*self.heap_arguments(call?, Role::Reallocate)?.first()?);
        let is_old = |place: Option<ExprId>| {
            place.is_some_and(|place| {
                self.holder(place) == Some(vector.buffer) && self.are_siblings(place, old)
            })
        };
        let tested = 1 + usize::from(stmts.get(1).is_some_and(|next| self.handles_failure(&stmts[0], next)));
        match holder {
            _ if self.holder(old) != Some(vector.buffer) => None,
            _ if is_old(place) => Some(tested),
            Holder::Local(..) => {
                let (_, place, copied) = self.store(stmts.get(tested)?)?;
                (is_old(place) && self.holder(self.uncast(copied?)) == Some(holder)).then_some(tested + 1)
            }
            _ => None,
        }
    }

    /// Whether the statements do nothing but find a capacity and resize the buffer. With `found`, they are dropped.
    fn is_growth(&self, mut stmts: &[Stmt], vector: Vector, mut found: Option<&mut Found>) -> bool {
        while let Some(stmt) = stmts.first() {
            let is_capacity = |(holder, _, value): (Holder, _, Option<ExprId>)| {
                ![vector.count, vector.buffer].contains(&holder)
                    && value.is_some_and(|value| self.is_size(value))
            };
            let length = match &stmt.kind {
                StmtKind::Empty => 1,
                StmtKind::If(condition, then, otherwise) if self.is_size(*condition) => {
                    if ![then, otherwise].into_iter().all(|branch| {
                        crate::stack::deeper(|| self.is_growth(branch, vector, found.as_deref_mut()))
                    }) {
                        return false;
                    }
                    found.iter_mut().for_each(|found| self.drop_store(stmt, Edit::Drop, vector, found));
                    stmts = &stmts[1..];
                    continue;
                }
                _ if self.store(stmt).is_some_and(is_capacity) => 1,
                _ => match self.resizing(stmts, vector) {
                    Some(length) => length,
                    None => return false,
                },
            };
            if let Some(found) = found.as_deref_mut() {
                for stmt in &stmts[..length] {
                    if self.store(stmt).is_some() {
                        self.drop_store(stmt, Edit::Drop, vector, found)
                    } else {
                        self.drop_whole(stmt, found)
                    }
                }
            }
            stmts = &stmts[length..];
        }
        true
    }

    /// Whether the growth resizes the buffer for a push among the statements after it, and cannot fail.
    fn is_for_push(&self, (growth, after): (&[Stmt], &[Stmt]), vector: Vector) -> bool {
        let (mut resized, mut is_tested) = (Vec::new(), false);
        walk_stmts(growth, &mut |stmt| {
            is_tested |= matches!(stmt.kind, StmtKind::If(condition, ..) if !self.is_size(condition));
            let old =
                self.store(stmt).and_then(|store| self.heap_arguments(store.2?, Role::Reallocate)?.first());
            // A wrapper may have a test of its own.
            is_tested |= old.and(self.store(stmt)).and_then(|store| store.2).is_some_and(|call| {
                self.pointers.program().role_of_call(self.body, self.uncast(call)) != Some(Role::Reallocate)
            });
            resized.extend(old.map(|&old| self.uncast(old)));
        });
        let mut pushes = (0..after.len()).take(NEARBY).filter_map(|start| self.push(&after[start..]));
        !resized.is_empty()
            && (!is_tested || sizes::are_positive(*self, growth))
            && pushes.any(|push| {
                self.holder(push.buffer) == Some(vector.buffer)
                    && resized.iter().all(|&old| self.are_siblings(old, push.buffer))
            })
    }

    /// Notes what the first statements do with the vector, and returns how many they are.
    pub fn classify(&self, stmts: &[Stmt], vector: Vector, found: &mut Found) -> usize {
        let (stmt, is_count) = (&stmts[0], |expr| self.holder(expr) == Some(vector.count));
        if let Some(push) = self
            .push(stmts)
            .filter(|push| self.holder(push.buffer) == Some(vector.buffer) && is_count(push.count))
        {
            stmts[1..push.length].iter().for_each(|step| self.drop_whole(step, found));
            self.note(stmt, Edit::Push(push.buffer, push.value), found);
            if let StmtKind::Expr(store) = stmt.kind
                && let ExprKind::Assign(element, _) = *self.body.kind(store)
            {
                self.explain(&Stmt { kind: StmtKind::Expr(element), loc: stmt.loc, notes: None }, found);
                self.keep_path(push.buffer, found);
            }
            return push.length;
        }
        let growth = match &stmt.kind {
            StmtKind::If(..) => Some(1).filter(|_| self.is_growth(&stmts[..1], vector, None)),
            _ => self.resizing(stmts, vector),
        };
        if let Some(length) = growth.filter(|&length| self.is_for_push(stmts.split_at(length), vector)) {
            self.is_growth(&stmts[..length], vector, Some(found));
            return length;
        }
        if self.releases(stmt, vector) {
            self.drop_whole(stmt, found);
        } else if let StmtKind::Expr(step) = stmt.kind
            && let Some((count, _)) = self.stepped(step, BinaryOp::Sub)
            && is_count(count)
            && self.are_siblings(count, count)
        {
            self.note(stmt, Edit::Pop(count), found);
            found.explained.insert((self.symbol, step));
        }
        self.reset(stmts, vector, found).unwrap_or(1)
    }

    /// `free(buffer)`, perhaps after a test for null.
    fn releases(&self, stmt: &Stmt, vector: Vector) -> bool {
        let is_buffer = |expr| {
            self.holder(self.uncast(expr)) == Some(vector.buffer)
                && !self.body.contains(expr, ExprKind::has_effect)
        };
        match &stmt.kind {
            StmtKind::Expr(call) => {
                matches!(self.heap_arguments(*call, Role::Release), Some(&[block]) if is_buffer(block))
            }
            StmtKind::If(condition, then, otherwise) if otherwise.is_empty() => {
                matches!(self.null_test(*condition), (tested, false) if is_buffer(tested))
                    && matches!(&then[..], [only] if self.releases(only, vector))
            }
            _ => false,
        }
    }

    /// A value that holds no elements yet.
    pub fn is_empty_block(&self, value: ExprId) -> bool {
        matches!(self.body.kind(value), ExprKind::Null)
            || self.heap_arguments(value, Role::Allocate).is_some()
    }

    /// What a statement sets to hold nothing, and where.
    fn emptied(&self, stmt: &Stmt, vector: Vector) -> Option<(Holder, Option<ExprId>)> {
        let (holder, place, value) = self.store(stmt)?;
        let is_update = matches!(stmt.kind, StmtKind::Expr(expr) if matches!(self.body.kind(expr), ExprKind::Update { .. }));
        let is_empty = match value {
            Some(value) if holder == vector.count => self.constant(value) == Some(0),
            _ => {
                [vector.buffer, vector.count].contains(&holder)
                    && value.is_none_or(|value| self.is_empty_block(value))
            }
        };
        (is_empty && !is_update).then_some((holder, place))
    }

    /// The count goes to 0, and the buffer may be replaced just before or after that.
    fn reset(&self, stmts: &[Stmt], vector: Vector, found: &mut Found) -> Option<usize> {
        let (holder, place) = self.emptied(&stmts[0], vector)?;
        let failure = |at: usize| {
            let allocates = self.store(&stmts[at]).is_some_and(|store| {
                store.2.is_some_and(|value| self.heap_arguments(value, Role::Allocate).is_some())
            });
            stmts.get(at + 1).filter(|next| allocates && self.handles_failure(&stmts[at], next))
        };
        // Such a statement cannot see that only one of the two has been set, nor make `place` another.
        let is_bystander = |stmt: &Stmt| {
            self.store(stmt).is_some_and(|(other, target, value)| {
                let types = &self.pointers.program().types;
                let mut mentions_vector = [vector.buffer, vector.count].contains(&other);
                stmt.kind.for_each_expr(|root| {
                    self.body.walk_expr(root, &mut |node| {
                        mentions_vector |=
                            matches!(node, Node::Expr(expr) if self.holder(expr) == Some(vector.count))
                    })
                });
                let is_plain = target.is_none_or(|target| types.is_arithmetic(self.body.exprs[target].ty))
                    && value.is_none_or(|value| !self.body.contains(value, ExprKind::has_effect));
                let moves_place = place.is_some_and(|place| {
                    self.body
                        .contains(place, |kind| matches!(kind, ExprKind::Index(..) | ExprKind::Offset(..)))
                });
                is_plain && !mentions_vector && !moves_place
            })
        };
        let start = 1 + usize::from(failure(0).is_some());
        let at = start
            + stmts[start..]
                .iter()
                .take(NEARBY)
                .take_while(|stmt| is_bystander(stmt) || self.releases(stmt, vector))
                .count();
        let partner =
            stmts.get(at).and_then(|stmt| self.emptied(stmt, vector)).filter(|&(other, its_place)| {
                other != holder
                    && place
                        .zip(its_place)
                        .map_or(place == its_place, |(one, other)| self.are_siblings(one, other))
            });
        let Some((_, other_place)) = partner else {
            let count = place.filter(|_| holder == vector.count)?;
            self.note(&stmts[0], Edit::Empty(count), found);
            stmts[0].kind.for_each_expr(|store| _ = found.explained.insert((self.symbol, store)));
            return Some(1);
        };
        for (at, place) in [(0, place), (at, other_place)] {
            let edit = place
                .filter(|&place| self.holder(place) == Some(vector.buffer))
                .map_or(Edit::Drop, Edit::Replace);
            self.drop_store(&stmts[at], edit, vector, found);
            failure(at).into_iter().for_each(|test| self.drop_whole(test, found));
        }
        stmts[start..at]
            .iter()
            .filter(|stmt| self.releases(stmt, vector))
            .for_each(|stmt| self.drop_whole(stmt, found));
        Some(at + 1 + usize::from(failure(at).is_some()))
    }
}
