//! Every pass between the link and the printer, in order.
//!
//! `refine` changes the program. `pointers::analyse` then chooses each pointer's representation, and
//! `lower`, with `rewrite`, makes loose Go of each function, which `finish` turns into legal Go.

use crate::analysis::layouts;
use crate::go::{Func, NoClosures, type_errors};
use crate::hints::Hints;
use crate::ir::Program;
use crate::postproc::*;
use crate::project::Project;
use crate::refine::*;
use crate::source::Sources;

pub fn refine(program: &mut Program, project: &Project, sources: &Sources) -> Hints {
    assumptions::remove(program);
    duplicates::merge_functions(program);
    identities::inline_calls(program);
    forwarders::call_directly(program);
    answers::decide_conditions(program);
    dispatch::centralise(program);
    elements::separate(program);
    accumulators::keep_in_variables(program);
    macros::make_functions(program);

    let mut hints = Hints::collect(program, project, sources);
    let exposures = layouts::exposures(program);
    hints.report_obstacles(&truths::retype(program, project, &exposures, &hints.truths()));
    widths::widen(program, &exposures, project.int_width);
    relayout::renew(program, &exposures);
    hints.apply(program, project, sources);
    hints
}

/// Control flow comes first, since it decides which locals are read and where they may be declared.
/// Names come last, since they depend on the final scopes.
pub fn finish(func: &mut Func) {
    let no_closures = NoClosures::prove(func);
    let has_closure = no_closures.is_none();
    let assigns_results = results::split(&mut func.body);
    switches::close(func);
    loops::simplify(func, has_closure);
    chains::flatten(func);
    gotos::legalize(func);
    unreachable::remove(func);
    redundant::remove(func);

    sink::declarations(func);
    idioms::shorten(func);
    unused::remove(func, has_closure);
    hoist::declarations(func);

    tidy::blocks(&mut func.body);
    headers::fold(func, has_closure);
    tidy::blocks(&mut func.body);
    tidy::declarations(func);
    if assigns_results {
        results::join(&mut func.body, &func.locals);
    }

    labels::choose(func);
    shadowing::rename(func);
    verify_go(func);
}

/// `api` builds legal Go, but a parameter may have the name of a package that a type comes from.
pub fn finish_api(func: &mut Func) {
    shadowing::rename(func);
    verify_go(func);
}

fn verify_go(func: &Func) {
    debug_assert_eq!(type_errors(func), [""; 0], "the Go of `{}` is ill-typed", func.name);
}
