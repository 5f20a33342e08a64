//! What the API asks of the translation's own names: that its types and their plain members have
//! the exported ones, and that nothing else is exported.

use super::naming::Spelling;
use super::plan::*;
use crate::ctypes::EnumId;
use crate::go::Scope;
use crate::gotypes::Exports;
use crate::ir::Program;
use crate::name::Name;
use crate::pointers::Pointers;

/// Whether callers can use a member as it is.
pub fn is_direct(member: &Variable, pointers: &Pointers, program: &Program) -> bool {
    let (Some(get), Some(_), Storage::Field(..)) = (&member.get, &member.set, member.storage) else {
        return false;
    };
    let is_typed = || program.bare(pointers.pointee(get.c_side).c) == program.bare(get.target);
    match get.shape {
        Shape::Plain => true,
        Shape::Object(_) | Shape::Reference => pointers.properties(get.c_side).is_go_pointer() && is_typed(),
        Shape::Slice(None) => {
            pointers.properties(get.c_side).is_go_slice() && is_typed() && get.length.is_none()
        }
        _ => false,
    }
}

pub fn enum_name(program: &Program, id: EnumId) -> Name {
    let typedef = program.enum_typedefs[id].map(|typedef| program.types.typedefs[typedef].name);
    typedef.or(program.types.enums[id].tag).unwrap_or(crate::name!("enum"))
}

pub fn chosen_or(rename: Option<&String>, names: Vec<String>) -> Vec<String> {
    rename.map_or(names, |name| vec![name.clone()])
}

pub fn for_closed_package(
    api: &super::Api,
    pointers: &Pointers,
    program: &Program,
    taken: &[String],
) -> Exports {
    let (plan, spelling): (&Plan, &Spelling) = (&api.plan, &api.spelling);
    let mut exports = Exports { is_closed: true, ..Exports::default() };
    let mut scope: Scope = taken.iter().map(|name| Name::new(name)).collect();
    for object in &plan.objects {
        let Identity::Record(id) = object.identity else { continue };
        let name = scope.claim_first(
            &chosen_or(object.rename.as_ref(), spelling.type_name(object.c_name.as_str())),
            |_| true,
        );
        exports.records.insert(id, name);
        for (index, member) in
            object.members.iter().enumerate().filter(|(_, member)| is_direct(member, pointers, program))
        {
            let is_union = program
                .types
                .record_id(pointers.field(id, index).c)
                .is_some_and(|id| program.types.records[id].is_union);
            let c_name = if !member.name.is_empty() {
                &member.name
            } else if is_union {
                "union"
            } else {
                "struct"
            };
            exports
                .fields
                .insert((id, index), member.rename.clone().unwrap_or_else(|| spelling.field(c_name)));
        }
    }
    for &id in &plan.enums {
        let c_name = enum_name(program, id);
        let rename = api.settings.wish(c_name.as_str()).and_then(|wish| wish.rename.as_ref());
        exports
            .enums
            .insert(id, scope.claim_first(&chosen_or(rename, spelling.type_name(c_name.as_str())), |_| true));
    }
    exports
}
