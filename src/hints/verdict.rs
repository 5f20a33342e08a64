//! Says why a declaration cannot have the type that the user wants for it.

use super::Wanted;
use crate::ir::{ExprKind, Node, Program, SymbolId, called};
use crate::pointers::native::Native;
use crate::pointers::{Pointers, Ty, declared_shape};
use crate::project::TypeHint;
use crate::refine::truths::Obstacle;
use crate::source::{Diagnostic, Loc};

/// Holds the hints about pointers against the analysis.
pub fn check(program: &Program, pointers: &Pointers, wanted: &[Wanted]) -> Vec<Diagnostic> {
    let refusal = |wanted: &Wanted| {
        let ty = pointers.holder(wanted.holder);
        let (why, place) = why_not(program, pointers, ty, wanted.hint)?;
        // Such a hint is true of the C, and only asks for a type that Go cannot have there.
        let is_right = wanted.hint != TypeHint::String
            && (!pointers.is_managed(ty) || wanted.hint == TypeHint::Slice && !pointers.steps_back(ty));
        let places = Vec::from_iter(place.map(|loc| (loc, "because of this")));
        Some(if is_right {
            wanted.clone().optional().refusal(why, &places)
        } else {
            wanted.refusal(why, &places)
        })
    };
    wanted.iter().filter_map(refusal).chain(check_native_calls(program, pointers)).collect()
}

fn why_not(
    program: &Program,
    pointers: &Pointers,
    ty: Ty,
    hint: TypeHint,
) -> Option<(&'static str, Option<Loc>)> {
    let properties = pointers.properties(ty);
    if properties.hint == Some(hint) {
        let element = Some(pointers.pointee(ty)).filter(|_| hint == TypeHint::Slice)?;
        return why_not(program, pointers, element, declared_shape(&program.types, element.c)?);
    }
    if !properties.is_managed {
        let obstacle = pointers.obstacle(ty).map(|(why, loc)| (why, Some(loc)));
        return obstacle.or(Some(("its memory is raw", None)));
    }
    let why = match (hint, properties.need) {
        (TypeHint::Iface, _) => {
            "it points to a block of memory or to a pointer, and an `any` holds one object"
        }
        (_, Some(need)) => need,
        (TypeHint::String, None) => {
            "it shares bytes that the C can change, is moved or compared, or tells null from \"\""
        }
        (_, None) => "it is cast between types",
    };
    Some((why, None))
}

/// Go's own functions, and the user's, take and give only the shapes that they are declared with.
fn check_native_calls(program: &Program, pointers: &Pointers) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let calls_native =
        |&id: &SymbolId| program.uses[id].iter().any(|&used| Native::of(program, used).is_some());
    for (id, body) in
        program.symbols.indices().filter(calls_native).filter_map(|id| Some((id, program.body(id)?)))
    {
        body.walk(&mut |node| {
            let Node::Expr(call) = node else { return };
            let ExprKind::Call(callee, ref args) = *body.kind(call) else { return };
            let Some(callee) = called(program, body, callee) else { return };
            let Some(native) = Native::of(program, callee) else { return };
            let mut parts = native.operands(program, body, callee, args);
            let result = match native {
                Native::Append | Native::Slice => parts.first().map(|&(_, shape)| shape),
                Native::ToString => Some(TypeHint::String),
                _ => declared_shape(&program.types, body.exprs[call].ty),
            };
            parts.extend(result.map(|shape| (call, shape)));
            errors.extend(parts.into_iter().find_map(|(part, shape)| {
                let ty = Ty { c: body.exprs[part].ty, slot: pointers.expr_slot(id, part) };
                let (why, place) = why_not(program, pointers, ty, shape)?;
                let message = format!("Go needs {} here, and this cannot be one: {why}", shape.describe());
                let mut error = Diagnostic::error(body.exprs[part].loc, message);
                error.notes.extend(place.map(|loc| (loc, "because of this".to_owned())));
                Some(error)
            }));
        });
    }
    errors
}

pub fn no_bool(wanted: &Wanted, obstacle: &Obstacle) -> Diagnostic {
    match *obstacle {
        Obstacle::Storage => wanted.refusal("it is volatile, atomic, a bit-field, in a union or `main`", &[]),
        Obstacle::Addressed(loc) => {
            wanted.refusal("it is used through a pointer", &[(loc, "the address is taken here")])
        }
        Obstacle::Overlaid(loc) => {
            wanted.refusal("its struct's bytes are used as another type", &[(loc, "because of this")])
        }
        Obstacle::Number { stored, read } => wanted.refusal(
            "it may hold other values than 0 and 1, and is read as a number",
            &[(stored, "this may be another value"), (read, "it is read here")],
        ),
    }
}
