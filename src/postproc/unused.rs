//! Go refuses a local that is never read. It goes, with all that is stored in it but the calls.
//!
//! `x := f(); y := x + 1` becomes `f()`.
//!
//! A local is needed if a statement that stays reads it, or if it is read to compute a needed one.

use index_vec::{IndexVec, index_vec};

use super::facts::{self, blank, effect_part, has_effect, is_effect};
use super::lists::assign;
use crate::go::*;

pub fn remove(func: &mut Func, has_closure: bool) {
    let needed = needed_locals(func, has_closure);
    let is_dead = |target: &Expr| match target {
        Expr::Local(local) => !needed[*local],
        _ => *target == blank(),
    };
    walk_stmts_mut(&mut func.body, &mut |stmt| match &mut stmt.kind {
        StmtKind::Declare { local, value, .. } if !needed[*local] => stmt.kind = effects_of(value.as_ref()),
        StmtKind::Update(_, target, value) if is_dead(target) => stmt.kind = effects_of(Some(value)),
        StmtKind::Expr(value) if !is_effect(value) => stmt.kind = effects_of(Some(value)),
        StmtKind::For(repeat) => {
            if let Some(Range { key, value, .. }) = &mut repeat.range {
                key.take_if(|key| !needed[*key]);
                value.take_if(|value| !needed[*value]);
            }
        }
        StmtKind::Assign(targets, call) if targets.len() > call.len() => {
            targets.iter_mut().filter(|target| is_dead(target)).for_each(|target| *target = blank());
            if targets.iter().all(is_dead) {
                stmt.kind = StmtKind::Expr(call.remove(0));
            }
        }
        StmtKind::Assign(targets, values) => {
            for index in (0..targets.len()).rev() {
                if !is_dead(&targets[index]) && !is_self_assignment(&targets[index], &values[index]) {
                    continue;
                }
                match effect_part(&values[index]) {
                    Some(part) => (targets[index], values[index]) = (blank(), part.clone()),
                    None => _ = (targets.remove(index), values.remove(index)),
                }
            }
            match (&targets[..], &mut values[..]) {
                ([], _) => stmt.kind = StmtKind::Empty,
                ([target], [value]) if *target == blank() => stmt.kind = evaluate(facts::take(value)),
                _ => {}
            }
        }
        _ => {}
    });
}

fn is_self_assignment(target: &Expr, value: &Expr) -> bool {
    target == value && !has_effect(value)
}

fn effects_of(value: Option<&Expr>) -> StmtKind {
    value.and_then(effect_part).cloned().map_or(StmtKind::Empty, evaluate)
}

fn evaluate(value: Expr) -> StmtKind {
    match value {
        Expr::Call(..) if is_effect(&value) => StmtKind::Expr(value),
        _ => assign(blank(), value),
    }
}

struct Reads {
    /// By the statements that stay in any case.
    certain: Vec<LocalId>,
    /// By the values that are stored in each local.
    stored: IndexVec<LocalId, Vec<LocalId>>,
}

fn collect(expr: &Expr, reads: &mut Vec<LocalId>) {
    expr.walk(&mut |part| {
        if let Expr::Local(local) = part {
            reads.push(*local);
        }
    });
}

impl Reads {
    fn store(&mut self, target: &Expr, value: &Expr) {
        if let Expr::Local(local) = target {
            collect(value, &mut self.stored[*local]);
        } else if *target != blank() {
            collect(target, &mut self.certain);
            return collect(value, &mut self.certain);
        }
        if let Some(part) = effect_part(value) {
            collect(part, &mut self.certain);
        }
    }
}

fn needed_locals(func: &Func, has_closure: bool) -> IndexVec<LocalId, bool> {
    let mut reads = Reads { certain: Vec::new(), stored: index_vec![Vec::new(); func.locals.len()] };
    walk_stmts(&func.body, &mut |stmt| match &stmt.kind {
        StmtKind::Declare { local, value: Some(value), .. } => reads.store(&Expr::Local(*local), value),
        StmtKind::Update(_, target, value) => reads.store(target, value),
        StmtKind::Expr(value) => reads.store(&blank(), value),
        StmtKind::Assign(targets, call) if targets.len() > call.len() => {
            targets.iter().for_each(|target| reads.store(target, &call[0]))
        }
        StmtKind::Assign(targets, values) => {
            for (target, value) in targets.iter().zip(values) {
                if !is_self_assignment(target, value) {
                    reads.store(target, value);
                }
            }
        }
        _ => stmt.for_each_expr(&mut |expr| collect(expr, &mut reads.certain)),
    });
    // The caller reads a named result, which a deferred closure may set after the `return`.
    reads.certain.extend(func.signature.named_results());
    if has_closure {
        walk_stmts(&func.body, &mut |stmt| {
            stmt.for_each_closure(|closure| reads.certain.extend(closure.signature.named_results()))
        });
    }
    let mut needed = index_vec![false; func.locals.len()];
    while let Some(local) = reads.certain.pop() {
        needed[local] = true;
        reads.certain.append(&mut reads.stored[local]);
    }
    needed
}
