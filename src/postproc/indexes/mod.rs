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

use crate::ast::go::{Expr, Func, Package, Type};
use crate::{libc, name};

/// What the C shows about a function, and its Go does not.
#[derive(Clone, Copy, Default)]
pub struct Proofs {
    /// A member that holds a pointer changes only where it is assigned by name.
    pub names_its_stores: bool,
    /// In `x[:]`, a global or a member is an array, and no pointer to one.
    pub slices_only_arrays: bool,
}

pub fn replace_cursors(func: &mut Func, has_closure: bool, proofs: impl FnOnce() -> Proofs) {
    let mut bases = FxHashMap::default();
    if !has_closure && func.locals.iter().any(|local| is_cursor(&local.ty)) {
        for group in misuse::sound_groups(func, groups::find(func, proofs())) {
            bases.extend(group.members.iter().map(|&member| (member, group.base.clone())));
        }
    }
    fold::rewrite(func, &bases);
}

fn is_cursor(ty: &Type) -> bool {
    matches!(ty, Type::Imported(package, name, _) if *package == Package::libc() && *name == name!("Cursor"))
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
