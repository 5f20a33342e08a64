//! Leaves a frame at each `return`, in place of a `defer`.
//!
//! `defer frame.Leave(); …; return f(x)` becomes `…; result := f(x); frame.Leave(); return result`.
//!
//! The two behave the same on every return if each `defer` stands in the function's own list, and no `goto` passes it.
//! A panic now skips `Leave`, so something else must release the storage. `longjmp` does where it lands, and a library's
//! API does when its call ends. Nothing would for the user's own Go. A frame that holds variadic arguments for the
//! collector keeps its `defer`, since Go would drop it on a path that never returns.

use std::mem::take;

use crate::go::*;
use crate::name;
use crate::postproc::facts::{has_effect, loads};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Undeferring {
    /// Go code may recover from a panic.
    #[default]
    Never,
    /// Where that takes no more lines, or the `defer` would be slow.
    WhereReadable,
    Always,
}

pub fn leave_at_returns(func: &mut Func, undeferring: Undeferring) {
    let is_defer = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Defer(_));
    let Some(last) = func.body.iter().rposition(is_defer).filter(|_| undeferring != Undeferring::Never)
    else {
        return;
    };
    let (mut defers, mut returns, mut jumps_early) = (0, 0, false);
    for (position, stmt) in func.body.iter().enumerate() {
        for_each_own(stmt, &mut |stmt| match stmt.kind {
            StmtKind::Defer(_) => defers += 1,
            StmtKind::Return(_) => returns += 1,
            StmtKind::Goto(_) | StmtKind::Label(_) => jumps_early |= position < last,
            _ => {}
        });
    }
    let leaves = |stmt: &&Stmt| {
        matches!(&stmt.kind, StmtKind::Defer(Expr::Call(callee, _))
            if matches!(**callee, Expr::Select(_, method) if method == name!("Leave")))
    };
    let is_worthwhile = undeferring == Undeferring::Always || returns <= 1 || returns > MAX_DEFERRING_RETURNS;
    if !is_worthwhile
        || jumps_early
        || holds_arguments(func)
        || func.body.iter().filter(leaves).count() != defers
    {
        return;
    }
    let mut leaving = Vec::new();
    for mut stmt in take(&mut func.body) {
        if let StmtKind::Defer(call) = &stmt.kind {
            leaving.insert(0, StmtKind::Expr(call.clone()).into());
            stmt.kind = StmtKind::Empty;
        } else if !leaving.is_empty() {
            leave_before_returns(&mut stmt, &leaving, func);
        }
        func.body.push(stmt);
    }
    func.body.append(&mut leaving);
}

fn holds_arguments(func: &Func) -> bool {
    let mut is_list = |expr: &Expr| matches!(*expr, Expr::Select(_, method) if [name!("VaStart"), name!("VaCopy")].contains(&method));
    let mut found = false;
    walk_stmts(&func.body, &mut |stmt| stmt.for_each_expr(&mut |root| found |= root.any(&mut is_list)));
    found
}

/// Visits the statement and those inside it, but not in closures.
fn for_each_own(stmt: &Stmt, visit: &mut impl FnMut(&Stmt)) {
    visit(stmt);
    stmt.for_each_list(|list| list.iter().for_each(|inner| for_each_own(inner, visit)));
}

fn leave_before_returns(stmt: &mut Stmt, leaving: &[Stmt], func: &mut Func) {
    let StmtKind::Return(values) = &mut stmt.kind else {
        return stmt.for_each_list_mut(|list| {
            list.iter_mut().for_each(|inner| leave_before_returns(inner, leaving, func))
        });
    };
    let (mut values, mut block) = (take(values), Vec::<Stmt>::new());
    // A name may be that of a variable, but leaving changes none.
    let needs_frame =
        |value: &Expr| !matches!(value, Expr::Name(_)) && (has_effect(value) || loads(value, func));
    if values.iter().any(needs_frame)
        && let Results::Unnamed(results) = &func.signature.results
    {
        let result = |result: &FuncResult| Local {
            zero: result.zero.clone(),
            ..Local::new(name!("result"), result.ty.clone())
        };
        let locals = Vec::from_iter(results.iter().map(|own| func.locals.push(result(own))));
        block.extend(
            locals.iter().map(|&local| StmtKind::Declare { local, value: None, typed: false }.into()),
        );
        let results = Vec::from_iter(locals.into_iter().map(Expr::Local));
        block.push(StmtKind::Assign(results.clone(), std::mem::replace(&mut values, results)).into());
    }
    block.extend_from_slice(leaving);
    block.push(StmtKind::Return(values).into());
    stmt.kind = StmtKind::Block(block);
}
