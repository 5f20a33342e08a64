//! Go's own `math.Sqrt` reads best and is one instruction, but C11 7.12.1 has a domain error set `errno`.
//! So a function may have a second Go name, for programs that could tell the difference.

use crate::ir::{Program, Role, SymbolId};

pub fn choose_functions(program: &mut Program) {
    let is_errno =
        |&id: &SymbolId| program.mapping(id).is_some_and(|mapping| mapping.role == Some(Role::Errno));
    if program.uses.iter().flatten().any(is_errno) {
        for mapping in program.symbols.iter_mut().filter_map(|symbol| symbol.mapping.as_mut()) {
            mapping.go_name = mapping.go_errno.or(mapping.go_name);
        }
    }
}
