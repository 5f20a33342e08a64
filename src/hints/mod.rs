//! What the user says of the C beyond flags: `idents`, `skip`, rewrite rules and the package's own Go.
//!
//! `Hints` changes the program as the config asks, and leaves wishes for the analysis of pointers.
//! Its `verdict` then sees which of those came true.

pub mod entries;
mod flatten;
mod literals;
mod members;
mod memory;
pub mod named;
mod origins;
pub mod own_go;
mod results;
pub mod rules;
mod strings;
pub mod unchecked;
mod unmatched;
mod verdict;
mod wanted;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Holder, Program};
use crate::pointers::Pointers;
use crate::project::{Project, TypeHint};
use crate::refine::truths::Obstacle;
use crate::source::{Diagnostic, Severity, Sources};
use wanted::Wanted;

pub struct Hints {
    /// Those about pointers.
    wanted: Vec<Wanted>,
    truths: Vec<Wanted>,
    found: Vec<Diagnostic>,
}

impl Hints {
    /// Finds what each entry names, and removes the results that are not wanted.
    pub fn collect(program: &mut Program, project: &Project, sources: &Sources) -> Hints {
        let mut found = unmatched::rules(program, &project.naming.rules);
        let mut wanted = wanted::collect(program, project, sources, &mut found);
        let mut take = |hint| Vec::from_iter(wanted.extract_if(.., |wanted| wanted.hint == hint));
        let (truths, without_result) = (take(TypeHint::Bool), take(TypeHint::Void));
        found.extend(results::remove(program, &without_result));
        Hints { wanted, truths, found }
    }

    /// What the user wants to be a `bool`.
    pub fn truths(&self) -> FxHashSet<Holder> {
        self.truths.iter().map(|wanted| wanted.holder).collect()
    }

    pub fn report_obstacles(&mut self, obstacles: &FxHashMap<Holder, Obstacle>) {
        let reports = self
            .truths
            .iter()
            .filter_map(|wanted| Some(verdict::no_bool(wanted, obstacles.get(&wanted.holder)?)));
        self.found.extend(reports);
    }

    /// Makes the other changes, and leaves wishes for the analysis of pointers.
    pub fn apply(&mut self, program: &mut Program, project: &Project, sources: &Sources) {
        program.wishes.shapes = self.wanted.iter().map(|wanted| (wanted.holder, wanted.hint)).collect();
        program.wishes.keeps_free = project.keeps_free;
        self.found.extend(memory::declare(program, project));
        strings::convert(program, project, &mut self.wanted, &mut self.found);
        self.found.extend(flatten::functions(program, project, sources));
        if project.reformats_integers {
            literals::forget_bases(program);
        }
        if project.line_directives {
            origins::add_notes(program, sources);
        }
    }

    /// The warnings, in the config's order and one for each entry, or else the errors.
    pub fn verdict(self, program: &Program, pointers: &Pointers) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let (mut found, is_error) =
            (self.found, |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error);
        found.extend(verdict::check(program, pointers, &self.wanted));
        found.extend(members::check(program, pointers, &self.truths));
        found.sort_by_key(|diagnostic| (diagnostic.loc, !is_error(diagnostic)));
        found.dedup_by_key(|diagnostic| diagnostic.loc);
        if found.iter().any(is_error) { Err(found.into_iter().filter(is_error).collect()) } else { Ok(found) }
    }
}
