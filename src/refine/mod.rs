//! Changes to the linked C tree that keep its behaviour and make its Go read better.

mod identities;
mod truths;

use crate::link::Program;

pub fn refine(program: &mut Program) {
    identities::inline_calls(program);
    truths::upgrade(program);
}
