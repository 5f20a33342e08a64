//! Keeps a floating sum that a loop updates in memory in a variable too.
//!
//! `for (…) c[i] += a[k];` becomes `sum = c[i]; for (…) { sum += a[k]; c[i] = sum; }`.
//!
//! Go would load `c[i]` again in each round, and a load that waits for a floating store takes several
//! times as long as the addition. The store stays, since other pointers may read the place.
//!
//! The two behave the same if every round makes the update, nothing in the loop is volatile or jumps, and
//! the loop writes nothing else but locals without an address, which the place does not depend on.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::replace_by_variable;
use crate::analysis::addresses::addressed_locals;
use crate::analysis::layouts::Reachable;
use crate::ctypes::{FloatKind, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::*;
use crate::name;

/// A longer round hides the wait, and this bounds the work.
const MAX_LOOP_NODES: usize = 250;

pub fn has_any(types: &Types, body: &Body) -> bool {
    body.exprs.indices().any(|expr| accumulation(types, body, expr).is_some())
}

pub fn keep_in_variables(types: &Types, reachable: &Reachable, body: &mut Body) {
    if !has_any(types, body) {
        return;
    }
    let is_addressed = addressed_locals(types, body);
    body.edit_lists(|body, list| {
        for at in (0..list.len()).rev() {
            if let Some(sums) =
                (Finder { types, reachable, body, is_addressed: &is_addressed }).sums_of(&list[at])
            {
                rewrite(types, body, list, at, &sums);
            }
        }
    });
}

/// `place += x` or `place = place + x`.
#[derive(Clone, Copy)]
struct Sum {
    whole: ExprId,
    place: ExprId,
    /// The second mention of the place, if there is one.
    read: Option<ExprId>,
}

fn accumulation(types: &Types, body: &Body, whole: ExprId) -> Option<Sum> {
    let (ExprKind::Update { target: place, value, .. } | ExprKind::Assign(place, value)) = *body.kind(whole)
    else {
        return None;
    };
    let is_float =
        matches!(types.kind(body.exprs[place].ty), TypeKind::Float(FloatKind::Float | FloatKind::Double));
    let mut root = place;
    while let ExprKind::Member(outer, _) = *body.kind(root) {
        root = outer;
    }
    if !is_float || matches!(body.kind(root), ExprKind::Local(_)) {
        return None;
    }
    let read = match (body.kind(whole), body.kind(value)) {
        (ExprKind::Update { op: BinaryOp::Add | BinaryOp::Sub, .. }, _) => None,
        (ExprKind::Assign(..), &ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, left, right)) => {
            Some([left, right].into_iter().find(|&side| body.same_value(types, side, place))?)
        }
        _ => return None,
    };
    Some(Sum { whole, place, read })
}

/// The variable that a loop's first clause sets, and its value.
fn counter(body: &Body, init: &Stmt) -> Option<(LocalId, ExprId)> {
    match init.kind {
        StmtKind::Declare(local, value) => Some((local, value?)),
        StmtKind::Expr(expr)
            if let ExprKind::Assign(target, value) = *body.kind(expr)
                && let ExprKind::Local(local) = *body.kind(target) =>
        {
            Some((local, value))
        }
        _ => None,
    }
}

struct Finder<'a> {
    types: &'a Types,
    reachable: &'a Reachable,
    body: &'a Body,
    /// The variables that this pass adds are not listed.
    is_addressed: &'a IndexVec<LocalId, bool>,
}

impl Finder<'_> {
    /// The sums of a loop that updates each in every round, and writes no other memory.
    fn sums_of(&self, repeat: &Stmt) -> Option<Vec<Sum>> {
        let body = self.body;
        let StmtKind::For { init, condition: Some(condition), body: round, .. } = &repeat.kind else {
            return None;
        };
        let mut sums = Vec::new();
        self.find_sums(round, &mut sums);
        let start = match &init[..] {
            [] => None,
            [init] => Some(counter(body, init)?.1),
            _ => return None,
        };
        if sums.is_empty() || start.iter().chain([condition]).any(|&e| body.contains(e, ExprKind::has_effect))
        {
            return None;
        }
        let written = self.written_locals(repeat, &sums)?;
        let stays = |sum: &Sum| {
            let mut stays = true;
            body.walk_expr(sum.place, &mut |node| {
                let Node::Expr(expr) = node else { return };
                let kind = body.kind(expr);
                stays &= !kind.has_effect()
                    && !matches!(kind, ExprKind::Local(local) if written.contains(local))
                    && (expr == sum.place || !self.may_read_a_float(expr));
            });
            stays
        };
        let is_apart = |(at, sum): (usize, &Sum)| sums[..at].iter().all(|other| self.are_apart(sum, other));
        (sums.iter().all(stays) && sums.iter().enumerate().all(is_apart)).then_some(sums)
    }

    /// Whether a node of a sum's address may read the bytes of a sum, which would move the place.
    fn may_read_a_float(&self, expr: ExprId) -> bool {
        let (types, body) = (self.types, self.body);
        let ty = body.exprs[expr].ty;
        match *body.kind(expr) {
            _ if types.is_float(ty) => true,
            ExprKind::Member(outer, index) => types.record_id(body.exprs[outer].ty).is_none_or(|id| {
                types.records[id].is_union
                    || types.is_integer(ty) && self.reachable.contains(Holder::Member(id, index as usize))
            }),
            _ if !types.is_integer(ty) => false,
            ExprKind::Deref(_) | ExprKind::Index(..) => true,
            ExprKind::Symbol(id) => self.reachable.contains(Holder::Symbol(id)),
            ExprKind::Local(local) => self.is_addressed.get(local) == Some(&true),
            _ => false,
        }
    }

    fn find_sums(&self, stmts: &[Stmt], sums: &mut Vec<Sum>) {
        for stmt in stmts {
            if let StmtKind::Expr(expr) = stmt.kind {
                sums.extend(accumulation(self.types, self.body, expr));
            } else if let Some(inner) = stmt.as_block(self.types, self.body) {
                crate::stack::deeper(|| self.find_sums(inner, sums));
            }
        }
    }

    /// `None` if the loop may jump, or write anything but the sums and variables without an address.
    fn written_locals(&self, repeat: &Stmt, sums: &[Sum]) -> Option<FxHashSet<LocalId>> {
        let (types, body) = (self.types, self.body);
        let (mut written, mut nodes) = (Vec::new(), 0);
        body.walk_list(std::slice::from_ref(repeat), &mut |node| {
            nodes += 1;
            let local = match node {
                _ if nodes > MAX_LOOP_NODES => None,
                Node::Stmt(stmt) => match stmt.kind {
                    StmtKind::Declare(local, _) => Some(local),
                    StmtKind::Empty | StmtKind::Expr(_) | StmtKind::If(..) => return,
                    _ if std::ptr::eq(stmt, repeat) || stmt.as_block(types, body).is_some() => return,
                    _ => None,
                },
                Node::Expr(expr) => match *body.kind(expr) {
                    _ if types.is_volatile(body.exprs[expr].ty) => None,
                    _ if sums.iter().any(|sum| sum.whole == expr) => return,
                    ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                        body.root_local(types, target)
                    }
                    ref other if other.has_effect() => None,
                    _ => return,
                },
            };
            written.push(local.filter(|local| self.is_addressed.get(*local) != Some(&true)));
        });
        written.into_iter().collect()
    }

    /// Whether they are two members of one struct.
    fn are_apart(&self, a: &Sum, b: &Sum) -> bool {
        let (types, body) = (self.types, self.body);
        matches!((body.kind(a.place), body.kind(b.place)), (&ExprKind::Member(a, i), &ExprKind::Member(b, j))
            if i != j
                && body.same_value(types, a, b)
                && types.record_id(body.exprs[a].ty).is_some_and(|id| !types.records[id].is_union))
    }
}

/// Whether `before` stores to the place or to its struct, so that it exists even if no round runs.
fn is_just_stored(types: &Types, body: &Body, before: Option<&Stmt>, place: ExprId) -> bool {
    let Some(&Stmt { kind: StmtKind::Expr(expr), .. }) = before else { return false };
    let ExprKind::Assign(target, value) = *body.kind(expr) else { return false };
    let holder = if let ExprKind::Member(holder, _) = *body.kind(place) { holder } else { place };
    // Storing a struct may change a member that the way to it goes through.
    let is_load =
        |kind: &ExprKind| matches!(kind, ExprKind::Member(..) | ExprKind::Deref(_) | ExprKind::Index(..));
    let mut may_move = false;
    body.kind(holder).for_each_operand(|operand| may_move |= body.contains(operand, is_load));
    (body.same_value(types, place, target) || !may_move && body.same_value(types, holder, target))
        && !body.contains(value, ExprKind::has_effect)
}

fn rewrite(types: &Types, body: &mut Body, list: &mut Vec<Stmt>, at: usize, sums: &[Sum]) {
    let (StmtKind::For { init, condition: Some(condition), .. }, loc) = (&list[at].kind, list[at].loc) else {
        return;
    };
    let start = init.first().and_then(|init| counter(body, init));
    let first_test = copy(body, *condition, start);
    let always_runs = evaluate(types, body, first_test).is_some_and(|value| !value.is_zero());
    let stmt = |kind| Stmt { kind, loc, notes: None };
    let (mut prelude, mut guarded, mut updates) = (Vec::new(), Vec::new(), Vec::new());
    for &Sum { whole, place, read } in sums {
        let is_double = *types.kind(body.exprs[place].ty) == TypeKind::Float(FloatKind::Double);
        let ty = if is_double { TypeId::DOUBLE } else { TypeId::FLOAT };
        let exists = always_runs || is_just_stored(types, body, list[..at].last(), place);
        let (initial, mut update) = (copy(body, place, None), body.kind(whole).clone());
        let sum = replace_by_variable(body, read.as_slice(), name!("sum"), ty, loc);
        let mut node = |kind| body.exprs.push(Expr { kind, ty, loc });
        prelude.push(stmt(StmtKind::Declare(sum, exists.then_some(initial))));
        if !exists {
            let variable = node(ExprKind::Local(sum));
            guarded.push(stmt(StmtKind::Expr(node(ExprKind::Assign(variable, initial)))));
        }
        if let ExprKind::Update { target, .. } | ExprKind::Assign(target, _) = &mut update {
            *target = node(ExprKind::Local(sum));
        }
        let (update, value) = (node(update), node(ExprKind::Local(sum)));
        let store = node(ExprKind::Assign(place, value));
        updates.push((whole, node(ExprKind::Comma(update, store))));
    }
    if !guarded.is_empty() {
        prelude.push(stmt(StmtKind::If(first_test, guarded, Vec::new())));
    }
    prelude[0].notes = list[at].notes.take();
    if let StmtKind::For { body: round, .. } = &mut list[at].kind {
        visit_lists(round, &mut |stmts| {
            for stmt in stmts {
                if let StmtKind::Expr(expr) = &mut stmt.kind {
                    *expr = updates.iter().find(|(old, _)| old == expr).map_or(*expr, |&(_, new)| new);
                }
            }
        });
    }
    list.splice(at..at, prelude);
}

/// A copy of an expression without statements, with a value in place of one variable.
fn copy(body: &mut Body, id: ExprId, known: Option<(LocalId, ExprId)>) -> ExprId {
    let mut expr = body.exprs[id].clone();
    match (&expr.kind, known) {
        (&ExprKind::Local(local), Some((variable, value))) if local == variable => copy(body, value, None),
        _ => {
            expr.kind.for_each_operand_mut(|operand| *operand = copy(body, *operand, known));
            body.exprs.push(expr)
        }
    }
}
