//! What the analysis of pointers cannot see: the config's `allocators` and `unions`.

use crate::analysis::tags::can_be_split;
use crate::ctypes::RecordId;
use crate::ir::{Program, Role};
use crate::project::{DeclaredAllocator, Project};
use crate::source::{Diagnostic, Loc};

/// Leaves wishes for the analysis of pointers, and returns the errors.
pub fn declare(program: &mut Program, project: &Project) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for allocator in &project.allocators {
        errors.extend(add_allocator(program, allocator).err());
    }
    for (name, loc) in &project.unions {
        errors.extend(add_union(program, name, *loc).err());
    }
    errors
}

fn add_allocator(program: &mut Program, declared: &DeclaredAllocator) -> Result<(), Diagnostic> {
    let DeclaredAllocator { name, block, sizes, param_count, loc } = declared;
    let (types, error) = (&program.types, |message: String| Diagnostic::error(*loc, message));
    let is_named = |&id: &_| {
        program.is_function(id) && program.is_defined(id) && program.symbols[id].name.as_str() == name
    };
    let functions = Vec::from_iter(program.symbols.indices().filter(is_named));
    if functions.is_empty() {
        return Err(error(format!("the C defines no function `{name}`")));
    }
    let role = match (block, sizes.is_empty()) {
        (None, _) => Role::Allocate,
        (Some(_), false) => Role::Reallocate,
        (Some(_), true) => Role::Release,
    };
    for (id, signature) in
        functions.into_iter().filter_map(|id| Some((id, types.signature(program.symbols[id].ty)?)))
    {
        let fits = signature.params.len() == *param_count
            && !signature.variadic
            && block.is_none_or(|block| types.is_pointer(signature.params[block]))
            && sizes.iter().all(|&size| types.is_integer(signature.params[size]))
            && if role == Role::Release {
                types.is_void(signature.result)
            } else {
                types.is_pointer(signature.result)
            };
        if !fits {
            let help = "list each parameter: `block` for a pointer, `size` for an integer, `_` for the rest; \
                only a function without a `size` returns nothing";
            return Err(error(format!("`{name}` does not have this shape"))
                .note(program.symbols[id].loc, "it is defined here")
                .help(help));
        }
        program.wishes.allocators.push((id, role, block.iter().chain(sizes).copied().collect()));
    }
    Ok(())
}

fn add_union(program: &mut Program, name: &str, loc: Loc) -> Result<(), Diagnostic> {
    let is_named = |&id: &RecordId| {
        program.types.records[id].is_union && program.record_names(id).iter().any(|own| own == name)
    };
    let unions = Vec::from_iter(program.types.records.indices().filter(is_named));
    if unions.is_empty() {
        let help =
            "give its tag or its typedef, or the struct and the member that hold it, as in `node.value`";
        return Err(Diagnostic::error(loc, format!("the C has no union `{name}`")).help(help));
    }
    if !unions.iter().all(|&id| can_be_split(&program.types, id)) {
        let message = format!(
            "`{name}` has no pointers, is packed or aligned, or has a bit-field or a member without a size"
        );
        return Err(Diagnostic::error(loc, message).help("take it out of `unions`"));
    }
    program.wishes.split_unions.extend(unions);
    Ok(())
}
