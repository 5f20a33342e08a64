//! Chooses an index without a branch.
//!
//! `if k >= n { k -= n }` becomes `var taken int; if k >= n { taken = 1 }; k += (k - n - k) & -taken`.
//!
//! gcc makes a conditional move of such an `if`. Go does too, unless the result is part of an address. The two behave the
//! same if the new value can be computed at any time, and the variable is an integer.

use std::mem::take;

use rustc_hash::FxHashSet;

use crate::go::*;
use crate::name;
use crate::optimize::facts::{Package, View, expr_weight, unsafe_call};
use crate::postproc::lists::{assign, is_empty};

/// It is computed in every round.
const HEAVIEST_VALUE: usize = 2;

pub fn remove_branches(package: &Package, func: &mut Func) {
    let mut body = take(&mut func.body);
    walk_stmts_mut(&mut body, &mut |stmt| {
        let StmtKind::For(repeat) = &mut stmt.kind else { return };
        let (view, mut choices) = (package.view(&func.locals), Vec::new());
        choices
            .extend(repeat.body.iter().enumerate().filter_map(|(at, stmt)| Some((at, choice(view, stmt)?))));
        if choices.is_empty() {
            return;
        }
        let indexes = locals_in_addresses(&repeat.body);
        for (at, (local, value)) in choices.into_iter().filter(|(_, (local, _))| indexes.contains(local)) {
            let ty = func.locals[local].ty.clone();
            let taken = func.locals.push(Local { zero: Expr::literal(0), ..Local::new(name!("taken"), ty) });
            let mut test = std::mem::replace(&mut repeat.body[at].kind, StmtKind::Empty);
            if let StmtKind::If(branch) = &mut test {
                branch.then = vec![assign(Expr::Local(taken), Expr::literal(1)).into()];
            }
            let change = value.binary(BinaryOp::Sub, Expr::Local(local));
            let change = change.binary(BinaryOp::And, Expr::Local(taken).unary(UnaryOp::Negate));
            let stmts = [
                StmtKind::Declare { local: taken, value: None, typed: false },
                test,
                StmtKind::Update(BinaryOp::Add, Expr::Local(local), change),
            ];
            repeat.body[at].kind = StmtKind::Block(stmts.map(Stmt::from).into());
        }
    });
    func.body = body;
}

/// The local that an `if` sets, and its new value, if that is all that it does.
fn choice(view: View, stmt: &Stmt) -> Option<(LocalId, Expr)> {
    use BinaryOp::*;
    let StmtKind::If(branch) = &stmt.kind else { return None };
    let mut then = branch.then.iter().filter(|stmt| !is_empty(stmt));
    let (target, value) = match (&then.next()?.kind, then.next()) {
        (StmtKind::Update(op, target, value), None) => (target, target.clone().binary(*op, value.clone())),
        (StmtKind::Assign(targets, values), None) if targets.len() == 1 => (&targets[0], values[0].clone()),
        _ => return None,
    };
    let &Expr::Local(local) = target else { return None };
    let is_integer = |ty: &Type| view.package.integer(ty).is_some();
    let may_trap = |part: &Expr| match part {
        Expr::Convert(ty, _) => !is_integer(ty),
        Expr::Binary(op, ..) => !matches!(op, Add | Sub | Mul | And | AndNot | Or | Xor),
        _ => !matches!(
            part,
            Expr::Local(_) | Expr::Name(_) | Expr::Literal(_) | Expr::Unary(UnaryOp::Negate, _)
        ),
    };
    let is_simple = matches!(branch.condition, Expr::Binary(Lt | Le | Gt | Ge, ..))
        && branch.otherwise.is_empty()
        && is_integer(&view.locals[local].ty)
        && !view.locals[local].addressed
        && expr_weight(&value) <= HEAVIEST_VALUE
        && !value.any(&mut { may_trap })
        && !view.loads(&value);
    is_simple.then_some((local, value))
}

fn locals_in_addresses(body: &[Stmt]) -> FxHashSet<LocalId> {
    let mut found = FxHashSet::default();
    let mut note = |expr: &Expr| {
        let offset = match (expr, unsafe_call(expr)) {
            (Expr::Index(_, index), _) => &**index,
            (_, Some(("Add", [_, offset]))) => offset,
            _ => return,
        };
        offset.walk(&mut |part| {
            if let Expr::Local(local) = part {
                found.insert(*local);
            }
        });
    };
    walk_stmts(body, &mut |stmt| stmt.for_each_expr(&mut |root| root.walk(&mut note)));
    found
}
