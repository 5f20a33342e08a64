//! Tables that Go cannot lay out at compile time, because their rows hold calls.
//!
//! Go fills all such variables in one function, and its time to compile a function grows faster
//! than the function does. So the rows of a long table are assigned in several short `init`s.

use crate::go::{Expr, Func, Key, Stmt, StmtKind, Type};

/// Go compiles this many calls in a tenth of a second.
const CALLS_PER_FUNCTION: usize = 500;

fn calls(expr: &Expr) -> usize {
    let mut count = 0;
    expr.walk(&mut |part| count += usize::from(matches!(part, Expr::Call(..))));
    count
}

pub fn is_long(value: &Expr) -> bool {
    matches!(value, Expr::Composite(Type::Array(..), _)) && calls(value) > 2 * CALLS_PER_FUNCTION
}

/// Adds the statements that store `value` in `place`, row by row if it is long.
pub fn assign(place: Expr, value: Expr, out: &mut Vec<Stmt>) {
    match (is_long(&value), value) {
        (true, Expr::Composite(_, rows)) => {
            let mut next = 0;
            for row in rows {
                let index = if let Key::Index(index) = row.key { index } else { next };
                assign(place.clone().index(Expr::literal(index)), row.value, out);
                next = index + 1;
            }
        }
        (_, value) => out.push(StmtKind::assign(place, value).into()),
    }
}

/// Cuts an `init` into several, which Go runs in order.
pub fn split(mut init: Func) -> Vec<Func> {
    if !init.locals.is_empty() || !init.labels.is_empty() {
        return vec![init];
    }
    let (body, mut parts, mut weight) = (std::mem::take(&mut init.body), Vec::new(), CALLS_PER_FUNCTION);
    for stmt in body {
        if weight >= CALLS_PER_FUNCTION {
            parts.push(init.clone());
            weight = 0;
        }
        stmt.for_each_expr(&mut |expr| weight += calls(expr));
        weight += 1;
        if let Some(part) = parts.last_mut() {
            part.body.push(stmt);
        }
    }
    parts
}
