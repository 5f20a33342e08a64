//! Changes to the linked C tree that keep its behaviour and make its Go read or run better.

mod accumulators;
mod answers;
mod assumptions;
mod dispatch;
mod duplicates;
mod elements;
mod forwarders;
mod holders;
mod identities;
pub mod layouts;
mod macros;
mod template;
mod truths;
mod widths;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::{Qualifiers, TypeId, Types};
use crate::link::Program;
use crate::project::Project;

pub use holders::{Holder, called};
pub use truths::Obstacle;

/// Whether each access to such an object has to stay as it is written. `_Atomic` counts.
fn is_volatile(types: &Types, ty: TypeId) -> bool {
    types.qualifiers(ty).intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
}

pub fn restructure(program: &mut Program) {
    assumptions::remove(program);
    duplicates::merge_functions(program);
    identities::inline_calls(program);
    forwarders::call_directly(program);
    answers::decide_conditions(program);
    dispatch::centralise(program);
    elements::separate(program);
    accumulators::keep_in_variables(program);
    macros::make_functions(program);
}

/// Gives integers the types that they have in Go. Returns those of `wanted` that cannot be a `bool`.
pub fn retype_integers(
    program: &mut Program,
    project: &Project,
    wanted: &FxHashSet<Holder>,
) -> FxHashMap<Holder, Obstacle> {
    let (exposures, has_own_go) = (layouts::survey(program), !project.naming.taken.is_empty());
    let (truths, obstacles) =
        truths::Candidates { program, exposures: &exposures, wanted, has_own_go }.choose();
    holders::retype(program, &truths.into_iter().map(|holder| (holder, TypeId::BOOL)).collect());
    widths::widen(program, &exposures, project.int_width);
    layouts::renew(program, &exposures);
    obstacles
}
