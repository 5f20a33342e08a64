//! The pipeline, from a project to the text of its Go files.

mod declarations;
mod dump;
mod files;
mod optimized;
pub(crate) mod passes;
mod placement;

use std::borrow::Cow;

use crate::front::{self, FrontEnd, Outcome, Progress};
use crate::go::Decl;
use crate::hints::{own_go, rules, unchecked};
use crate::ir::{Program, StmtKind};
use crate::name::Name;
use crate::project::{Explain, PointerMode, Project};
use crate::source::{Diagnostic, Loc, Sources};
use crate::{api, go, gotypes, link, pointers, threads};

pub use crate::project::GoFile;
pub use crate::threads::on_deep_stack;
pub use dump::{Stage, dump};
pub use files::own_runtime_packages;

/// The steps of a translation besides one for each unit.
pub const LATER_STEPS: usize = 3;

pub struct Translation {
    pub package: String,
    pub files: Vec<GoFile>,
    /// The runtime's packages that the files import.
    pub runtime_packages: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub explanation: Option<String>,
    /// `None` if the user has asked for raw pointers.
    pub share: Option<pointers::Share>,
}

pub fn translate(project: &Project, sources: &Sources) -> Outcome<Translation> {
    translate_with_progress(project, sources, &|_| {})
}

pub fn translate_with_progress(
    project: &Project,
    sources: &Sources,
    progress: Progress,
) -> Outcome<Translation> {
    threads::for_reading(project, || {
        let mut outcome = run(project, sources, progress, &|_, _| {});
        let diagnostics = match &mut outcome {
            Ok(translation) => &mut translation.warnings,
            Err(errors) => errors,
        };
        front::settle_include_chains(project, sources, diagnostics);
        outcome
    })
}

/// Goes only as far as it takes to know that the units link. Returns whether they have a `main`.
pub fn link_only(project: &Project, sources: &Sources) -> Outcome<bool> {
    threads::for_reading(project, || Ok(read(project, sources, &|_| {})?.program.main.is_some()))
}

/// The place of each statement, with the name of its function.
pub fn statements(project: &Project, sources: &Sources) -> Outcome<Vec<(Loc, Name)>> {
    threads::for_reading(project, || {
        let (mut program, mut found) = (read(project, sources, &|_| {})?.program, Vec::new());
        for id in program.symbols.indices() {
            let function = program.symbols[id].name;
            let Some(body) = program.body_mut(id) else { continue };
            let mut places = Vec::new();
            let mut last_parts = Vec::new();
            body.for_each_list_mut(&mut |list| {
                for stmt in list {
                    places.push(stmt.loc);
                    // A loop's step or final test may have a line to itself.
                    if let StmtKind::DoWhile(_, last) | StmtKind::For { step: Some(last), .. } = stmt.kind {
                        last_parts.push(last);
                    }
                }
            });
            places.extend(last_parts.into_iter().map(|last| body.exprs[last].loc));
            found.extend(places.into_iter().map(|loc| (loc, function)));
        }
        Ok(found)
    })
}

fn unlocated(message: impl Into<String>) -> Vec<Diagnostic> {
    vec![Diagnostic::error(Loc::NONE, message)]
}

struct Linked<'p> {
    program: Program,
    /// With only those entries of `skip` that apply.
    project: Cow<'p, Project>,
    /// The report of what `#if` left out, if it was asked for.
    left_out: String,
    headers: Option<api::Headers>,
}

fn read<'p>(project: &'p Project, sources: &Sources, progress: Progress) -> Outcome<Linked<'p>> {
    if project.units.is_empty() {
        return Err(unlocated("there is no C file to translate"));
    }
    let mut patterns = project.units.iter().flat_map(|unit| &unit.replace).chain(&project.replace);
    if let Some(rule) = patterns.find(|_| project.optimize) {
        return Err(vec![
            Diagnostic::error(
                rule.loc,
                "`replace` would miss the copies that `optimize` makes of a function",
            )
            .help("use `rewrite`, or `skip` the function and write it in Go"),
        ]);
    }
    let sources = &front::sources_for_threads(project, sources);
    let front_end = FrontEnd::new(sources);
    let (mut units, mut warnings, left_out) = front_end.read_all(project, progress)?;
    unchecked::check_names(&units, &project.unchecked)?;
    let mut project = Cow::Borrowed(project);
    if !project.skip.is_empty() {
        project.to_mut().skip = own_go::effective_skips(&units, &project.skip, sources, &mut warnings);
    }
    if !project.skip.is_empty() || !project.naming.taken.is_empty() {
        own_go::connect(&mut units, &project, sources)?;
    }
    for spec in rules::unit_specs(&project, sources) {
        let mut unit = front_end.parse(&spec, &front_end.preprocess(&spec)?)?;
        rules::export(&mut unit);
        units.push(unit);
    }
    let mut headers = None;
    if let Some(settings) = project.api.as_ref().filter(|settings| settings.is_closed()) {
        let (unit, read) = api::header::read(settings, &project.units, &front_end, sources)?;
        units.push(unit);
        headers = Some(read);
    }
    let has_library = !project.units.iter().all(|unit| unit.view.hides_library);
    let library = || has_library.then(|| front_end.library())?;
    let mut program = link::link(units, sources, &library)?;
    gotypes::map_runtime_records(&mut program.types);
    unchecked::mark(&mut program, &project.unchecked);
    let headers = headers.and_then(|headers| Some(api::Headers { items: program.items.pop()?, ..headers }));
    program.items.truncate(project.units.len());
    warnings.append(&mut program.warnings);
    warnings.extend(rules::apply(&mut program, &project.rewrites).map_err(|error| vec![error])?);
    program.warnings = warnings;
    Ok(Linked { program, project, left_out, headers })
}

fn run(
    project: &Project,
    sources: &Sources,
    progress: Progress,
    inspect: &(dyn Fn(Loc, &Decl) + Sync),
) -> Outcome<Translation> {
    let linked = read(project, sources, progress)?;
    threads::for_bytes(project, sources.bytes_read(), || write(linked, sources, progress, inspect))
}

fn write(
    Linked { mut program, project, left_out, headers }: Linked,
    sources: &Sources,
    progress: Progress,
    inspect: &(dyn Fn(Loc, &Decl) + Sync),
) -> Outcome<Translation> {
    let project = &*project;
    let mut warnings = std::mem::take(&mut program.warnings);
    let package = package_name(project, program.main.is_some())?;
    progress("analysing");
    let request = api::prepare(&mut program, project, headers)?;
    let (hints, exposures) = passes::refine(&mut program, project, sources);
    let (pointers, api) = match request {
        Some(request) => request
            .analyse(&program, &exposures, project, &package, sources)
            .map(|(pointers, api)| (pointers, Some(api)))?,
        None => (pointers::analyse(&program, &exposures, project.pointers), None),
    };
    warnings.extend(hints.verdict(&program, &pointers)?);
    let explanation = project.explain.as_ref().map(|subject| match subject {
        Explain::Summary => pointers.explain(sources, None) + &left_out,
        Explain::Named(name) => pointers.explain(sources, Some(name)),
    });
    let share = (project.pointers == PointerMode::Managed).then(|| pointers.share(sources));
    progress("writing Go");
    let (lowered, api) = declarations::write(
        &program,
        &pointers,
        project,
        sources,
        (&package, api.as_ref()),
        inspect,
        &mut warnings,
    )?;
    let (files, runtime_packages) =
        files::assemble((&lowered, api.as_ref()), project, &package, &mut warnings)?;
    progress("saving");
    Ok(Translation { runtime_packages, package, files, warnings, explanation, share })
}

fn package_name(project: &Project, has_main: bool) -> Outcome<String> {
    match &project.package {
        Some(name) if name == "main" && !has_main && !project.is_fragment => Err(vec![
            Diagnostic::error(Loc::NONE, "package `main` needs a C function `main`")
                .help("name another package, or add the file that defines `main`"),
        ]),
        Some(name) => Ok(name.clone()),
        None if has_main => Ok("main".to_owned()),
        None => {
            let stem = project.units[0].path.file_stem().unwrap_or_default().to_string_lossy();
            let name = go::identifiers::sanitize(&stem);
            Ok(if go::identifiers::is_reserved(&name) { format!("{name}lib") } else { name.to_string() })
        }
    }
}
