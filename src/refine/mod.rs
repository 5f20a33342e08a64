//! Changes to the linked C tree that keep its behaviour and make its Go read better.

mod duplicates;
mod identities;
mod macros;
mod template;
mod truths;

use crate::link::Program;

pub fn refine(program: &mut Program) {
    duplicates::merge_functions(program);
    identities::inline_calls(program);
    macros::make_functions(program);
    truths::upgrade(program);
}
