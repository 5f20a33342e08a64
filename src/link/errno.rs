//! Go's own `math.Sqrt` reads best and is one instruction, but C11 7.12.1 has a domain error set `errno`.
//! So a function may have a second Go name, for programs that could tell the difference.

use crate::ir::{Program, Role};

pub fn choose_functions(program: &mut Program) {
    if program.uses_role(Role::Errno) {
        for mapping in program.symbols.iter_mut().filter_map(|symbol| symbol.mapping.as_mut()) {
            mapping.go_name = mapping.go_errno.or(mapping.go_name);
        }
    }
}
