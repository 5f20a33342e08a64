//! Gives the closure that `longjmp` enters again its own copies of the function's locals.
//!
//! `func() { pc++; use(pc) }` becomes `func() { pc2 := pc; pc2++; pc = pc2; use(pc2) }`.
//!
//! Go reaches a captured variable through a pointer, and can keep a copy in a register. The two behave the same if the
//! local's address is not taken, and the function has no other closure. The store to the original is left out if nothing
//! outside mentions it, and no entry into the closure reads it before setting it.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::facts::{Liveness, Package};
use crate::go::*;
use crate::postproc::lists::assign;

pub fn copy_into_closure(package: &Package, func: &mut Func) {
    let mut closures = 0;
    walk_stmts(&func.body, &mut |stmt| stmt.for_each_closure(|_| closures += 1));
    if closures != 1 {
        return;
    }
    let mut inner = Vec::new();
    swap_closure_body(&mut func.body, &mut inner);
    let view = package.view(&func.locals);
    let (outside, inside) = (view.usage(&func.body), view.usage(&inner));
    let is_captured = |&local: &LocalId| {
        let (ty, is_param) =
            (&func.locals[local].ty, func.signature.params.contains(&local) || func.receiver == Some(local));
        (is_param || outside[local].definitions > 0)
            && inside[local].mentions > 0
            && !(func.locals[local].addressed || outside[local].is_exposed || inside[local].is_exposed)
            && !package.may_have_parts(ty)
            // Go copies what never changes.
            && !(is_param && inside[local].definitions == 0)
    };
    let captured = Vec::from_iter(func.locals.indices().filter(is_captured));
    let liveness = Liveness::new(&inner, captured.iter().copied());

    let (mut copies, mut originals, mut entry) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
    for local in captured {
        let copy = func.locals.push(func.locals[local].clone());
        let is_kept = outside[local].mentions > 0 || liveness.is_live_at_entry(local);
        copies.insert(local, copy);
        originals.extend(is_kept.then_some((copy, local)));
        entry.push(
            StmtKind::Declare { local: copy, value: is_kept.then_some(Expr::Local(local)), typed: false }
                .into(),
        );
    }
    rewrite(&mut inner, &copies, &originals);
    inner.splice(..0, entry);
    swap_closure_body(&mut func.body, &mut inner);
}

fn swap_closure_body(body: &mut [Stmt], other: &mut Vec<Stmt>) {
    for stmt in body {
        stmt.for_each_closure_mut(|closure| std::mem::swap(&mut closure.body, other));
        stmt.for_each_list_mut(|inner| swap_closure_body(inner, other));
    }
}

fn rewrite(
    list: &mut Vec<Stmt>,
    copies: &FxHashMap<LocalId, LocalId>,
    originals: &FxHashMap<LocalId, LocalId>,
) {
    for mut stmt in take(list) {
        stmt.for_each_expr_mut(&mut |root| {
            root.walk_mut(&mut |expr| {
                if let Expr::Local(local) = expr {
                    *local = copies.get(local).copied().unwrap_or(*local);
                }
            })
        });
        stmt.for_each_list_mut(|inner| rewrite(inner, copies, originals));
        let stores = crate::postproc::lists::targets(&stmt).iter().filter_map(|target| match target {
            Expr::Local(copy) => Some(assign(Expr::Local(*originals.get(copy)?), target.clone()).into()),
            _ => None,
        });
        let mut stores = stores.collect();
        list.push(stmt);
        list.append(&mut stores);
    }
}
