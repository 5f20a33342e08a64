//! Gives a new struct its fields in a literal.
//!
//! `p := new(node); p.Key = k; p.Next = nil` becomes `p := &node{Key: k}`, and likewise after `var n node`.
//!
//! The two behave the same if no value mentions the variable, no field is set twice, and the order of the values cannot
//! show. A function with a closure stays as it is, since `longjmp` could show a store that came late.

use super::facts::{has_effect, is_call_of, loads, mentions};
use super::lists::has_notes_above;
use crate::go::*;
use crate::name::Name;

/// Returns whether it made a literal. Those stores may have been the variable's only uses.
pub fn fill(func: &mut Func, has_closure: bool, is_unfit: &dyn Fn(Name) -> bool) -> bool {
    let mut body = std::mem::take(&mut func.body);
    let has_filled = !has_closure && list(&mut body, func, is_unfit);
    func.body = body;
    has_filled
}

fn list(stmts: &mut [Stmt], func: &Func, is_unfit: &dyn Fn(Name) -> bool) -> bool {
    let mut has_filled = false;
    for index in 0..stmts.len() {
        let [stmt, rest @ ..] = &mut stmts[index..] else { break };
        stmt.for_each_list_mut(|inner| has_filled |= list(inner, func, is_unfit));
        let StmtKind::Declare { local, value, typed } = &mut stmt.kind else { continue };
        let (ty, is_pointer) = match (&func.locals[*local].ty, &value) {
            (Type::Pointer(ty), Some(value)) if is_call_of(value, crate::name!("new")) => (&**ty, true),
            (ty, None) => (ty, false),
            _ => continue,
        };
        // An alias may stand for a pointer, whose zero is no literal.
        let is_struct = is_pointer || matches!(func.locals[*local].zero, Expr::Composite(..));
        if !is_struct || !matches!(ty, Type::Named(name) | Type::Generic(name, _) if !is_unfit(*name)) {
            continue;
        }
        let mut fields = fields(*local, rest, func);
        if !fields.is_empty() {
            rest[..fields.len()].iter_mut().for_each(|store| *store = StmtKind::Empty.into());
            fields.retain(|field| !field.value.is_zero());
            let literal = Expr::Composite(ty.clone(), fields);
            (*value, *typed) = (Some(if is_pointer { literal.address() } else { literal }), true);
            has_filled = true;
        }
    }
    has_filled
}

/// One for each of the first statements.
fn fields(local: LocalId, stmts: &[Stmt], func: &Func) -> Vec<Element> {
    let (mut fields, mut any_effect, mut any_load) = (Vec::<Element>::new(), false, false);
    for stmt in stmts {
        let StmtKind::Assign(targets, values) = &stmt.kind else { break };
        let ([Expr::Select(owner, field)], [value]) = (&targets[..], &values[..]) else { break };
        let has_comment = stmt.notes.as_ref().is_some_and(|notes| !notes.is_blank())
            || has_notes_above(stmt) && !fields.is_empty();
        // Go orders calls among themselves, but not against loads (spec, "Order of evaluation").
        let (is_effect, is_load) = (has_effect(value), loads(value, func));
        if **owner != Expr::Local(local)
            || has_comment
            || mentions(value, local)
            || is_effect && any_load
            || is_load && any_effect
            || fields.iter().any(|earlier| earlier.key == Key::Field(*field))
        {
            break;
        }
        (any_effect, any_load) = (any_effect || is_effect, any_load || is_load);
        fields.push(Element { key: Key::Field(*field), value: value.clone() });
    }
    fields
}
