//! `qsort` and `bsearch` as generic calls with a typed comparison.
//!
//! `qsort(a, n, sizeof *a, compare)` becomes `libc.Sort(a[:n], compare)`.
//!
//! The two behave the same if the array is managed. The pointer analysis leaves it so only where the size is
//! that of one element, and the comparison reads that type.

use super::{Call, Rewritten};
use crate::ctypes::TypeId;
use crate::go::Type;
use crate::gotypes::Value;
use crate::ir::Role;
use crate::lower::Lowering;
use crate::pointers::Ty;
use crate::{libc, name};

pub fn sort_or_search(lowering: &mut Lowering, call: &Call) -> Option<Rewritten> {
    let (key, &[base, count, _, compare]) = (match call.role {
        Role::Search => (call.args.first(), call.args.get(1..)?),
        _ => (None, call.args),
    }) else {
        return None;
    };
    let (go, pointers) = (lowering.go, lowering.pointers);
    let array = lowering.ty(base);
    if !lowering.types.is_pointer(array.c)
        || !lowering.types.is_pointer(lowering.c_type(compare))
        || !pointers.is_managed(array)
    {
        return None;
    }
    let function = lowering.ty(compare);
    let &[_, first_param, last_param] = &pointers.signature(pointers.pointee(function))[..] else {
        return None;
    };
    let element = pointers.pointee(array);
    let operands = Vec::from_iter(key.copied().into_iter().chain([base, count, compare]));
    let mut values = lowering.arguments(&operands, |lowering, _, operand| match operand {
        _ if operand == base => {
            let array = lowering.pointer(base, array);
            lowering.repeatable(array, base, name!("items"))
        }
        _ if operand == count => lowering.index(count),
        _ if operand == compare => {
            let own = lowering.pointer(compare, function);
            match go.same_type(pointers.pointee(last_param), element) {
                true => own,
                // The elements are raw pointers, which the comparison knows by another type.
                false => {
                    let first =
                        if key.is_some() { go.go_type(first_param) } else { go.go_type(element).pointer() };
                    let ty = Type::func(
                        vec![first, go.go_type(element).pointer()],
                        false,
                        vec![go.go_type(Ty::plain(TypeId::INT))],
                    );
                    Value::new(libc!("CastFunc").instance(ty).call([own.expr]), own.ty)
                }
            }
        }
        key => lowering.value_as(key, first_param),
    });
    let (compare, count, array, key) = (values.pop()?.expr, values.pop()?, values.pop()?, values.pop());
    let Some(key) = key else {
        lowering.emit_call(libc!("Sort").call([go.elements(array, count), compare]));
        return Some(None);
    };
    let found = libc!("Search").call([go.typed(key).expr, go.view(array.clone()), count.expr, compare]);
    Some(Some(match call.wanted {
        Some(to) => lowering.go.pointer_into(array, found, to),
        None => Value::new(found, array.ty),
    }))
}
