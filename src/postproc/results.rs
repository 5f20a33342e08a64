//! Declarations of several locals at once.
//!
//! The other passes move, hoist and drop one local at a time. So `a, b := f()` goes through them as
//! `var a A; var b B; a, b = f()`, and is put together again wherever that shape is left.

use super::facts::{blank, mentions};
use super::lists::pass_notes_up;
use crate::go::*;

/// Returns whether the function assigns several targets anywhere, so that `join` has work.
pub fn split(list: &mut Vec<Stmt>) -> bool {
    let (mut assigns, mut declares) = (false, false);
    for stmt in &mut *list {
        stmt.for_each_scope_mut(|inner| assigns |= split(inner));
        declares |= matches!(stmt.kind, StmtKind::DeclareSeveral(..));
        assigns |= matches!(&stmt.kind, StmtKind::Assign(targets, _) if targets.len() > 1);
    }
    if declares {
        for mut stmt in std::mem::take(list) {
            if let StmtKind::DeclareSeveral(locals, values) = &mut stmt.kind {
                let start = list.len();
                let declare = |&local| Stmt::from(StmtKind::Declare { local, value: None, typed: false });
                list.extend(locals.iter().flatten().map(declare));
                let targets = locals.iter().map(|local| local.map_or_else(blank, Expr::Local)).collect();
                stmt.kind = StmtKind::Assign(targets, std::mem::take(values));
                if let Some(first) = list.get_mut(start) {
                    pass_notes_up(&mut stmt, first);
                }
            }
            list.push(stmt);
        }
    }
    assigns || declares
}

pub fn join(list: &mut Vec<Stmt>, locals: &Locals) {
    for mut stmt in std::mem::take(list) {
        stmt.for_each_scope_mut(|inner| join(inner, locals));
        if let StmtKind::Assign(targets, values) = &mut stmt.kind
            && let Some(declared) = new_locals(targets, values, locals)
            && let Some(start) = list.len().checked_sub(declared.iter().flatten().count())
            && list[start..].iter().all(|before| declares_one_of(before, &declared))
        {
            stmt.kind = match declared[..] {
                [Some(local)] => StmtKind::Declare { local, value: values.pop(), typed: true },
                _ => StmtKind::DeclareSeveral(declared, std::mem::take(values)),
            };
            let notes = list.drain(start..).fold(None, |notes, before| join_notes(notes, before.notes));
            stmt.notes = join_notes(notes, stmt.notes);
        }
        list.push(stmt);
    }
}

fn declares_one_of(stmt: &Stmt, locals: &[Option<LocalId>]) -> bool {
    matches!(stmt.kind, StmtKind::Declare { local, value: None, .. } if locals.contains(&Some(local)))
}

/// The targets as `:=` would list them, if it gives each its type and the values need none of them.
fn new_locals(targets: &[Expr], values: &[Expr], locals: &Locals) -> Option<Vec<Option<LocalId>>> {
    let results = values[0].result_types(locals);
    let has_closure = values.iter().any(|value| value.any(&mut |part| matches!(part, Expr::Closure(_))));
    let declared = targets.iter().enumerate().map(|(position, target)| match *target {
        Expr::Local(local) => {
            let ty = &locals[local].ty;
            let keeps_type = match values.len() == targets.len() {
                true => values[position].gives_type(ty, locals) || is_slice_variable(&values[position], ty),
                false => !ty.is_interface() || results.as_ref().and_then(|all| all.get(position)) == Some(ty),
            };
            let is_needed = values.iter().any(|value| mentions(value, local));
            (keeps_type && !has_closure && !is_needed).then_some(Some(local))
        }
        _ => (*target == blank()).then_some(None),
    });
    declared.collect::<Option<Vec<_>>>().filter(|declared| declared.iter().any(Option::is_some))
}

/// No constant is a slice, so such a name has a type of its own.
fn is_slice_variable(value: &Expr, ty: &Type) -> bool {
    matches!(ty, Type::Slice(_)) && matches!(value, Expr::Name(name) if name.bytes() != b"nil")
}
