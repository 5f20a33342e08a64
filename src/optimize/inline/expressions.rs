//! Puts the value that a function returns in place of its call.
//!
//! `p.Add(2)` becomes `libc.Word[T](int(p) + 16)`.
//!
//! The two behave the same if the function is one `return` and leaves its parameters alone, and:
//!
//! - An argument with an effect is the only one that reads memory. It is used once, on every path, and all that the
//!   function reads depends on it.
//! - An argument that makes an object is used at most once.
//! - An argument that reads memory is not moved past an effect of the function.
//! - No read is moved past a later call of the statement. Go does a read outside any call after those.

use index_vec::IndexVec;

use super::adapt::Adapter;
use crate::go::{BinaryOp, Expr, Func, LocalId, StmtKind};
use crate::optimize::facts::{Callee, Constancy, View, expr_weight, is_measure};
use crate::postproc::facts::{blank, mentions};
use crate::postproc::lists::is_empty;
use crate::stack::deeper;

/// An argument of this weight may be evaluated several times.
const CHEAP: usize = 1;

/// The value of a function that does nothing but return it.
pub fn returned_value(func: &Func) -> Option<&Expr> {
    let mut stmts = func.body.iter().filter(|stmt| !is_empty(stmt));
    match (&stmts.next()?.kind, stmts.next(), func.signature.result_types(&func.locals).len()) {
        (StmtKind::Return(values), None, 1) => values.first(),
        _ => None,
    }
}

pub fn expansion(view: View, call: &Expr, callee: &Callee, has_later_effect: bool) -> Option<Expr> {
    let (package, function) = (view.package, &view.package.functions[callee.id]);
    let (func, usage) = (&function.func, &package.summary(callee.id).usage);
    let (value, inside) = (returned_value(func)?, package.view(&func.locals));
    let arguments = callee.arguments(package, call.clone());
    if arguments.len() != function.params().count() {
        return None;
    }
    let mut bindings: IndexVec<LocalId, Expr> = func.locals.iter().map(|_| blank()).collect();
    let (mut reading, mut acting) = (0, None);
    for (param, argument) in function.params().zip(arguments) {
        let has_effect = view.has_effect(&argument);
        let is_repeatable = || expr_weight(&argument) <= CHEAP && !view.allocates(&argument);
        if !usage[param].is_steady() || evaluations(value, param) > 1 && !is_repeatable() {
            return None;
        }
        reading += usize::from(has_effect || view.loads(&argument));
        acting = acting.or(has_effect.then_some(param));
        bindings[param] = view.typed_as(argument, &callee.instance(&func.locals[param].ty));
    }
    let keeps_order = match acting {
        Some(param) => reading == 1 && evaluations(value, param) == 1 && comes_first(inside, value, param),
        None => reading == 0 || acts_only_last(inside, value),
    };
    let mut value = value.clone();
    keeps_order.then_some(())?;
    Adapter { view, bindings: &bindings, type_arguments: &callee.type_arguments }.adapt(&mut value)?;
    let value = view.typed_as(value, &callee.instance(func.signature.result_types(&func.locals)[0]));
    let is_overtaken = has_later_effect && reads_outside_calls(view, &value);
    (!is_overtaken && view.constancy(&value) == Constancy::Variable).then_some(value)
}

/// How often the expression names the local, apart from where it only takes a size.
fn evaluations(expr: &Expr, local: LocalId) -> usize {
    let mut count = usize::from(*expr == Expr::Local(local));
    if !is_measure(expr) {
        expr.for_each_operand(|operand| count += deeper(|| evaluations(operand, local)));
    }
    count
}

/// Whether the local is always evaluated, and nothing beside it reads memory.
fn comes_first(inside: View, expr: &Expr, local: LocalId) -> bool {
    if matches!(expr, Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, _, right) if mentions(right, local))
    {
        return false;
    }
    let mut is_first = true;
    expr.for_each_operand(|operand| {
        is_first &= match operand {
            Expr::Imported(..) | Expr::Type(_) | Expr::Instance(..) if matches!(expr, Expr::Call(callee, _) if std::ptr::eq(&**callee, operand)) => true,
            _ if evaluations(operand, local) > 0 => deeper(|| comes_first(inside, operand, local)),
            _ => !inside.loads(operand),
        }
    });
    is_first
}

/// Whether all its operands are evaluated before its one effect, if it has one.
fn acts_only_last(inside: View, expr: &Expr) -> bool {
    let has_effect = |operand: &Expr| inside.has_effect(operand);
    match expr {
        Expr::Convert(_, operand) | Expr::Unary(_, operand) => deeper(|| acts_only_last(inside, operand)),
        Expr::Call(callee, arguments) => !has_effect(callee) && !arguments.iter().any(has_effect),
        _ => !has_effect(expr),
    }
}

fn reads_outside_calls(view: View, expr: &Expr) -> bool {
    match expr {
        Expr::Convert(_, operand) => deeper(|| reads_outside_calls(view, operand)),
        Expr::Call(..) if view.is_effect(expr) => false,
        _ => view.loads(expr),
    }
}
