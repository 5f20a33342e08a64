//! Every pass between the link and the printer, in order.
//!
//! `refine` changes the program. `pointers::analyse` then chooses each pointer's representation, and
//! `lower`, with `rewrite`, makes loose Go of each function, which `finish` turns into legal Go.

use rustc_hash::FxHashSet;

use crate::analysis::layouts;
use crate::go::{Func, NoClosures, type_errors};
use crate::hints::{Hints, named};
use crate::ir::Program;
use crate::ir::verify::{Violation, violations};
use crate::name::Name;
use crate::optimize::{dispatch, frames, promotion};
use crate::postproc::*;
use crate::project::Project;
use crate::refine::*;
use crate::source::Sources;

/// Also returns the exposures from before `truths`, which the pointer analysis uses again.
pub fn refine(program: &mut Program, project: &Project, sources: &Sources) -> (Hints, layouts::Exposures) {
    let mut passes = Passes { program, sources };
    passes.run("link", |program| {
        program.has_go_callers |= !project.naming.taken.is_empty();
        program.wishes.prefers_speed = project.optimize;
        named::note(program, project, sources);
        program.signed_wraps = project.units.iter().any(|unit| unit.signed_wraps);
    });
    passes.run("assumptions", assumptions::remove);
    passes.run("duplicates", duplicates::merge_functions);
    passes.run("untyped", untyped::retype_bytes);
    passes.run("casts", casts::shorten);
    passes.run("inlining", inlining::inline_calls);
    passes.run("members", members::name_members);
    passes.run("prototypes", prototypes::add_to_calls);
    passes.run("callbacks", callbacks::adapt);
    passes.run("dispatch", dispatch::centralise);
    passes.run("promotion", promotion::promote);
    // One function for all the uses would give their pointers one representation, which a library's API may show.
    if !project.optimize || passes.program.has_go_callers {
        passes.run("macros", macros::make_functions);
    }
    passes.run("outputs", outputs::return_values);

    let mut hints = passes.run("hints", |program| Hints::collect(program, project, sources));
    let exposures = passes.run("flags", flags::unpack);
    let obstacles =
        passes.run("truths", |program| truths::retype(program, project, &exposures, &hints.truths()));
    hints.report_obstacles(&obstacles);
    passes.run("widths", |program| widths::widen(program, &exposures, project.int_width));
    passes.run("relayout", |program| relayout::renew(program, &exposures));
    passes.run("wishes", |program| hints.apply(program, project, sources));
    (hints, exposures)
}

/// What `finish` has to know of the declarations around a function.
#[derive(Default)]
pub struct PackageNames {
    pub variables: FxHashSet<Name>,
    /// A literal cannot name their embedded fields, or need not clear the padding that the program may see.
    pub unfit_for_literals: FxHashSet<Name>,
    pub undeferring: frames::Undeferring,
}

/// Control flow comes first, since it decides which locals are read and where they may be declared.
/// Names come last, since they depend on the final scopes.
pub fn finish(func: &mut Func, package: &PackageNames) {
    let no_closures = NoClosures::prove(func);
    let assigns_results = settle_control_flow(func, package, no_closures.is_none());
    settle_locals(func, package, no_closures.is_none(), assigns_results);
}

/// Returns whether the function assigns several targets anywhere.
pub fn settle_control_flow(func: &mut Func, package: &PackageNames, has_closure: bool) -> bool {
    let assigns_results = results::split(&mut func.body);
    allocations::drop_checks(func);
    exits::return_early(func);
    switches::close(func);
    loops::simplify(func, has_closure);
    guards::shorten(func);
    ladders::nest(func);
    chains::flatten(func);
    gotos::legalize(func);
    frames::leave_at_returns(func, package.undeferring);
    unreachable::remove(func);
    redundant::remove(func);
    assigns_results
}

pub fn settle_locals(func: &mut Func, package: &PackageNames, has_closure: bool, assigns_results: bool) {
    copies::forward(func, has_closure);
    sink::declarations(func);
    idioms::shorten(func, has_closure);
    unused::remove(func, has_closure);
    if vacant::remove(func) {
        unused::remove(func, has_closure);
    }
    hoist::declarations(func);

    tidy::blocks(&mut func.body);
    if constructors::fill(func, has_closure, &|name| package.unfit_for_literals.contains(&name)) {
        unused::remove(func, has_closure);
        tidy::blocks(&mut func.body);
    }
    tidy::infer_types(func, &|name| package.variables.contains(&name));
    headers::fold(func, has_closure);
    tidy::blocks(&mut func.body);
    tidy::declarations(func);
    if assigns_results {
        results::join(&mut func.body, &func.locals);
    }

    long_strings::split(func);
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

struct Passes<'a> {
    program: &'a mut Program,
    sources: &'a Sources,
}

impl Passes<'_> {
    /// A debug build, as the tests use, verifies the program after each pass.
    fn run<R>(&mut self, name: &str, pass: impl FnOnce(&mut Program) -> R) -> R {
        let result = pass(self.program);
        if cfg!(debug_assertions)
            && let Some(Violation { symbol, loc, rule }) = violations(self.program).first()
        {
            let (function, place) = (self.program.symbols[*symbol].name, self.sources.position(*loc));
            panic!("after `{name}`, `{function}` breaks a rule at {place}: {rule}");
        }
        result
    }
}
