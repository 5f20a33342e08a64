//! Preprocesses and parses units, all at once, with messages that do not depend on which is first.

mod inactive;
mod included;

use std::ffi::OsString;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Prototype, Unit};
use crate::parse;
use crate::preprocess::{Preprocessed, Preprocessor};
use crate::project::{Dialect, Explain, Project, UnitSpec};
use crate::source::{Diagnostic, Loc, Severity, Sources, Whereabouts};
use inactive::Coverage;

/// Is told, on any thread, that a step is done and what goes on now.
pub type Progress<'a> = &'a (dyn Fn(&'static str) + Sync);
pub type Outcome<T> = Result<T, Vec<Diagnostic>>;

/// Each prototype that a unit has read, with the stem of its file's name.
type Prototypes = FxHashMap<Prototype, Option<OsString>>;

/// So many units are read at once. What they skip then depends only on their order, and not on the threads.
const WAVE: usize = 128;

pub struct FrontEnd<'s> {
    sources: &'s Sources,
    preprocessor: Preprocessor<'s>,
    library: OnceLock<Option<Unit>>,
}

impl<'s> FrontEnd<'s> {
    pub fn new(sources: &'s Sources) -> FrontEnd<'s> {
        FrontEnd {
            sources,
            preprocessor: Preprocessor::new(sources, parse::EXTENSIONS),
            library: OnceLock::new(),
        }
    }

    /// The declarations of all the bundled headers.
    pub fn library(&self) -> Option<&Unit> {
        let read = || {
            let preprocessed = self.preprocessor.run_bundled("cxgo/all.h").ok()?;
            parse::parse(&preprocessed, self.sources, Dialect::default(), &|| None).ok()
        };
        self.library.get_or_init(read).as_ref()
    }

    pub fn preprocess(&self, spec: &UnitSpec) -> Outcome<Preprocessed> {
        match spec.view == *self.sources.view() {
            true => self.preprocessor.run(spec),
            false => Preprocessor::new(&self.sources.through(&spec.view), parse::EXTENSIONS).run(spec),
        }
    }

    pub fn parse(&self, spec: &UnitSpec, preprocessed: &Preprocessed) -> Outcome<Unit> {
        self.parse_after(&Prototypes::default(), spec, preprocessed)
    }

    fn parse_after(
        &self,
        earlier: &Prototypes,
        spec: &UnitSpec,
        preprocessed: &Preprocessed,
    ) -> Outcome<Unit> {
        let library = || (!spec.view.hides_library).then(|| self.library())?;
        // A header's comments go to the unit of its own name.
        let own = spec.path.file_stem();
        let is_repeated = |prototype| earlier.get(&prototype).is_some_and(|header| header.as_deref() != own);
        parse::parse_needed(preprocessed, self.sources, spec.dialect, &library, &is_repeated)
    }

    fn note_prototypes(&self, unit: &mut Unit, prototypes: &mut Prototypes) {
        for prototype in std::mem::take(&mut unit.prototypes) {
            let header = || self.sources.path(prototype.start).file_stem().map(OsString::from);
            prototypes.entry(prototype).or_insert_with(header);
        }
    }

    /// The units, their warnings, and for `--explain` the report of what `#if` left out.
    pub fn read_all(
        &self,
        project: &Project,
        progress: Progress,
    ) -> Outcome<(Vec<Unit>, Vec<Diagnostic>, String)> {
        let read = |spec: &UnitSpec, earlier: &Prototypes| -> Outcome<_> {
            let _whereabouts = Whereabouts::at(start_of(spec, self.sources));
            let preprocessed = self.preprocess(spec)?;
            let unit = self.parse_after(earlier, spec, &preprocessed)?;
            let coverage = (project.explain == Some(Explain::Summary)).then(|| Coverage::of(&preprocessed));
            progress("reading C");
            // An object's warnings were shown when it was compiled.
            let warnings = spec.view.snapshot.is_none().then_some(preprocessed.warnings);
            Ok((unit, warnings.unwrap_or_default(), coverage))
        };
        let (mut results, mut earlier) = (Vec::<Outcome<(Unit, _, _)>>::new(), Prototypes::default());
        for wave in project.units.chunks(WAVE) {
            for (unit, ..) in results.iter_mut().rev().take(WAVE).flatten() {
                self.note_prototypes(unit, &mut earlier);
            }
            results.par_extend(wave.par_iter().with_max_len(1).map(|spec| read(spec, &earlier)));
        }
        let (mut units, mut warnings, mut errors, mut coverages) = (vec![], vec![], vec![], vec![]);
        for result in results {
            match result {
                Ok((unit, unit_warnings, coverage)) => {
                    units.push(unit);
                    warnings.extend(unit_warnings);
                    coverages.extend(coverage);
                }
                Err(unit_errors) => errors.extend(unit_errors),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let left_out = inactive::report(coverages, &units, self.sources);
        if units.len() > 1 {
            let starts = Vec::from_iter(project.units.iter().map(|spec| start_of(spec, self.sources)));
            included::empty_parts(&mut units, &starts, self.sources);
        }
        Ok((units, warnings, left_out))
    }
}

fn start_of(spec: &UnitSpec, sources: &Sources) -> Loc {
    let sources = sources.through(&spec.view);
    sources.open(&spec.path).ok().flatten().map_or(Loc::NONE, |file| file.start)
}

/// The C files are opened first and in order, so that they keep the paths that the user gave.
pub fn sources_for_threads(project: &Project, sources: &Sources) -> Sources {
    for spec in &project.units {
        start_of(spec, sources);
    }
    // Units share the work of lexing a header only if they have the view of the `FrontEnd`.
    let first = &project.units[0].view;
    let is_common = project.units.iter().all(|spec| spec.view == *first);
    let sources = sources.through(if is_common { first } else { sources.view() });
    match project.units.len() {
        1 => sources,
        _ => sources.for_threads(),
    }
}

/// Drops repeated messages, and makes "included from" name the first unit that reads a header:
/// so far it names whichever thread came first.
pub fn settle_include_chains(project: &Project, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert((diagnostic.loc, diagnostic.message.clone())));
    let is_included = |loc: &Loc| sources.file(*loc).included_from().is_some();
    let mut pending: Vec<Loc> = diagnostics.iter().map(|d| d.loc).filter(is_included).collect();
    if pending.is_empty() || project.units.len() == 1 {
        return;
    }
    let front_end = FrontEnd::new(sources);
    // An error in a header may arise in only some of the units that include it.
    let fails =
        |spec: &&UnitSpec| front_end.preprocess(spec).and_then(|text| front_end.parse(spec, &text)).is_err();
    let has_error = diagnostics.iter().any(|d| d.severity == Severity::Error);
    let failing: Vec<&UnitSpec> = project.units.par_iter().filter(|spec| has_error && fails(spec)).collect();
    sources.forget_includers();
    for spec in failing.into_iter().chain(&project.units) {
        _ = front_end.preprocess(spec);
        pending.retain(|loc| !is_included(loc));
        if pending.is_empty() {
            break;
        }
    }
}
