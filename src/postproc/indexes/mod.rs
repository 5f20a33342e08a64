//! Turns cursors into plain indexes where their slice is at hand.
//!
//! `p := libc.CursorAt(s, 2); *p.At(-1)` becomes `p := 2; s[p-1]`.
//!
//! Local cursors that are assigned to each other form a group. Each member `p` stands for
//! `libc.CursorAt(base, p)`, and the cursor's methods fold away, if:
//!
//! - all of the group starts from one expression, its base, or from null;
//! - only statements of this function can change the base, and they name what they change;
//! - no member is used after such a change, until it is set again;
//! - a member that may be null is only followed, since an index cannot show null.

mod fold;
mod groups;
mod misuse;

use rustc_hash::FxHashMap;

use crate::go::{Expr, Func, Proofs, Type};
use crate::{libc, name};

pub fn replace_cursors(func: &mut Func, has_closure: bool) {
    let mut bases = FxHashMap::default();
    if !has_closure && func.locals.iter().any(|local| is_cursor(&local.ty)) {
        for group in misuse::sound_groups(func, groups::find(func, func.cursor_proofs)) {
            bases.extend(group.members.iter().map(|&member| (member, group.base.clone())));
        }
    }
    fold::rewrite(func, &bases);
}

fn is_cursor(ty: &Type) -> bool {
    ty.is_cursor()
}

/// The slice and index of `libc.CursorAt(slice, index)`.
fn cursor_parts(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match expr {
        Expr::Call(function, args) if **function == libc!("CursorAt") => Some((&args[0], &args[1])),
        _ => None,
    }
}

/// The receiver and the amount of `x.Add(n)`.
fn step_parts(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match expr {
        Expr::Call(function, args)
            if let (Expr::Select(cursor, method), [amount]) = (&**function, &args[..])
                && *method == name!("Add") =>
        {
            Some((cursor, amount))
        }
        _ => None,
    }
}

/// The cursor that a chain of `Add`s starts from.
fn origin(mut expr: &Expr) -> &Expr {
    while let Some((cursor, _)) = step_parts(expr) {
        expr = cursor;
    }
    expr
}
