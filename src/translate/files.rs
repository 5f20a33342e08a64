//! Makes files of the printed declarations: splits them, applies `replace` and adds the user's own.
//!
//! What a file imports, declares and refers to is known from the tree. Only the user's own files, and
//! those that `replace` has changed, are lexed for it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::declarations::{ApiFile, LoweredFile};
use super::{Outcome, unlocated};
use crate::api::RECORD_FILE;
use crate::emit::{self, Printed};
use crate::go::Import;
use crate::gosource::imports::{imports, recompute};
use crate::gosource::{self, Kind};
use crate::hints::own_go;
use crate::project::{GoFile, Project, UnitSpec};
use crate::source::{Diagnostic, Loc};

/// How the user's Go, when written for cxgo, begins an import of the runtime.
const CXGO_RUNTIME: &str = "\"github.com/gotranspile/cxgo/runtime/";

/// A file of the package, with where it came from.
struct Source<'s> {
    file: GoFile,
    /// The declarations that it was printed from, unless its text is the user's or was changed.
    decls: Option<&'s [Printed]>,
    imports: BTreeSet<Import>,
    /// The places of the `replace` patterns that matched.
    replaced_by: Vec<Loc>,
}

impl Source<'_> {
    fn from_text(file: GoFile, replaced_by: Vec<Loc>) -> Self {
        Source { imports: imports(&file.text).into_iter().collect(), file, decls: None, replaced_by }
    }
}

/// Returns the files, and the packages of the runtime that they import.
pub(super) fn assemble(
    (lowered, api): (&[LoweredFile], Option<&ApiFile>),
    project: &Project,
    package: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<(Vec<GoFile>, Vec<String>)> {
    let (do_not_edit, runtime_path) = (project.do_not_edit, &project.runtime_path);
    let blank =
        emit::File { name: "", do_not_edit, header: &None, doc: &None, package, runtime_path, decls: &[] };
    let units = lowered.par_iter().zip(&project.units);
    let mut sources: Vec<Source> = units
        .flat_map_iter(|(LoweredFile { header, decls }, unit)| {
            parts(decls, unit).into_iter().map(move |(name, decls)| {
                print(emit::File { name: &name, header, ..blank }, decls, unit, project)
            })
        })
        .collect();
    if let Some(ApiFile { doc, decls, record }) = api.filter(|api| !api.decls.is_empty()) {
        let name = &api_file_name(&sources, project);
        sources.push(print(emit::File { name, doc, ..blank }, decls, &UnitSpec::default(), project));
        let file = GoFile { name: RECORD_FILE.into(), text: record.clone() };
        sources.push(Source { file, decls: Some(&[]), imports: BTreeSet::new(), replaced_by: Vec::new() });
    }
    sources.extend(project.own_files.iter().map(|GoFile { name, text }| {
        Source::from_text(GoFile { name: name.clone(), text: with_our_runtime(text, project) }, Vec::new())
    }));

    let mut settled: FxHashSet<Loc> =
        sources.iter().flat_map(|source| &source.replaced_by).copied().collect();
    for rule in project.units.iter().flat_map(|unit| &unit.replace).chain(&project.replace) {
        if settled.insert(rule.loc) {
            warnings.push(Diagnostic::warning(rule.loc, "this pattern matches nothing"));
        }
    }
    let mut names = FxHashSet::default();
    if let Some(Source { file, .. }) =
        sources.iter().find(|source| !names.insert(source.file.name.to_lowercase()))
    {
        return Err(unlocated(format!("two files would be called {}", file.name)));
    }
    if !project.skip.is_empty() {
        warnings.extend(own_go::missing_replacements(project, undeclared_names(&sources)));
    }
    let packages = runtime_packages(sources.iter().flat_map(|source| &source.imports), runtime_path);
    Ok((sources.into_iter().map(|source| source.file).collect(), packages))
}

/// The packages of the runtime that the user's own files import.
pub fn own_runtime_packages(files: &[GoFile], runtime_path: &str) -> Vec<String> {
    let imports: Vec<Import> = files.iter().flat_map(|file| imports(&file.text)).collect();
    runtime_packages(imports.iter(), runtime_path)
}

fn runtime_packages<'i>(imports: impl Iterator<Item = &'i Import>, runtime_path: &str) -> Vec<String> {
    let packages: BTreeSet<&str> =
        imports.filter_map(|import| import.runtime_package(runtime_path)).collect();
    packages.into_iter().map(String::from).collect()
}

/// The names that the files refer to and do not declare. In lexed text, any word counts as a reference.
fn undeclared_names<'s>(sources: &'s [Source]) -> FxHashSet<&'s str> {
    let (mut referenced, mut declared) = (FxHashSet::default(), FxHashSet::default());
    for Source { file, decls, .. } in sources {
        if let Some(decls) = decls {
            referenced.extend(decls.iter().flat_map(|decl| &decl.references).map(|name| name.as_str()));
            declared.extend(decls.iter().flat_map(|decl| &decl.declares).map(|name| name.as_str()));
        } else {
            let words = gosource::code(&file.text).filter(|token| token.kind == Kind::Word);
            referenced.extend(words.map(|token| token.text));
            declared.extend(gosource::declared_names(&file.text));
        }
    }
    &referenced - &declared
}

fn api_file_name(sources: &[Source], project: &Project) -> String {
    let taken =
        sources.iter().map(|source| &source.file).chain(&project.own_files).map(|file| file.name.as_str());
    let users = project.api.iter().flat_map(|settings| &settings.taken_files).map(String::as_str);
    let taken = Vec::from_iter(taken.chain(users));
    let stem = if taken.iter().any(|name| name.eq_ignore_ascii_case("api.go")) { "go_api" } else { "api" };
    crate::output::go_file_names(&[stem], &taken).remove(0)
}

fn with_our_runtime(text: &str, project: &Project) -> String {
    text.replace(CXGO_RUNTIME, &format!("\"{}/", project.runtime_path))
}

/// The name and declarations of each file that `max_decl` splits a unit into.
fn parts<'d>(decls: &'d [Printed], unit: &UnitSpec) -> Vec<(String, &'d [Printed])> {
    let Some(limit) = unit.max_decl.filter(|limit| limit.get() < decls.len()) else {
        return vec![(unit.go_file.clone(), decls)];
    };
    let stem = unit.go_file.trim_end_matches(".go");
    let chunks = decls.chunks(limit.get()).zip(1..);
    chunks.map(|(decls, number)| (format!("{stem}_p{number}.go"), decls)).collect()
}

/// Prints `decls` into `file`, and applies the `replace` patterns of the unit and the project.
fn print<'d>(file: emit::File, decls: &'d [Printed], unit: &UnitSpec, project: &Project) -> Source<'d> {
    let file = emit::File { decls, ..file };
    let (name, mut text, imports) = (file.name.to_owned(), file.text(), file.imports());
    let mut replaced_by = Vec::new();
    for rule in unit.replace.iter().chain(&project.replace) {
        if let Cow::Owned(changed) = rule.pattern.replace_all(&text, with_our_runtime(&rule.new, project)) {
            text = changed;
            replaced_by.push(rule.loc);
        }
    }
    if replaced_by.is_empty() {
        return Source { file: GoFile { name, text }, decls: Some(decls), imports, replaced_by };
    }
    text = recompute(&text, &imports, &project.runtime_path);
    if project.line_directives {
        text = gosource::renumber_lines(&text, &name);
    }
    Source::from_text(GoFile { name, text }, replaced_by)
}
