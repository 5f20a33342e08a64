//! The pipeline, from a project to the text of its Go files.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::ast::c::Unit;
use crate::preprocess::Preprocessor;
use crate::project::{Dialect, Explain, Project};
use crate::source::{Diagnostic, Loc, Sources};
use crate::{emit, link, lower, parse, pointers, postproc, refine};

/// The passes recurse as deeply as the parser allows C to nest. Only the pages in use cost memory.
const STACK_SIZE: usize = 256 << 20;

pub struct Translation {
    pub package: String,
    pub files: Vec<GoFile>,
    /// The runtime's packages that the files import.
    pub runtime_packages: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub explanation: Option<String>,
}

pub struct GoFile {
    pub name: String,
    pub text: String,
}

pub fn translate(project: &Project, sources: &Sources) -> Result<Translation, Vec<Diagnostic>> {
    static POOL: OnceLock<Result<rayon::ThreadPool, rayon::ThreadPoolBuildError>> = OnceLock::new();
    match POOL.get_or_init(|| {
        rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_SIZE)
            .build()
    }) {
        _ if project.units.is_empty() => Err(vec![Diagnostic::error(
            Loc::NONE,
            "there is no C file to translate",
        )]),
        Ok(pool) => pool.install(|| run(project, sources)),
        Err(error) => Err(vec![Diagnostic::error(
            Loc::NONE,
            format!("cannot start threads: {error}"),
        )]),
    }
}

fn run(project: &Project, sources: &Sources) -> Result<Translation, Vec<Diagnostic>> {
    let preprocessor = Preprocessor::new(sources);
    let all_headers: OnceLock<Option<Unit>> = OnceLock::new();
    let library = || {
        let read = || {
            parse::parse(
                &preprocessor.run_bundled("cxgo/all.h").ok()?,
                sources,
                Dialect::default(),
                &|| None,
            )
            .ok()
        };
        all_headers.get_or_init(read).as_ref()
    };
    let parsed: Vec<Result<(Unit, Vec<Diagnostic>), Vec<Diagnostic>>> = project
        .units
        .par_iter()
        .with_max_len(1)
        .map(|spec| {
            let preprocessed = preprocessor.run(spec)?;
            Ok((
                parse::parse(&preprocessed, sources, spec.dialect, &library)?,
                preprocessed.warnings,
            ))
        })
        .collect();
    let (mut units, mut warnings, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for result in parsed {
        match result {
            Ok((unit, unit_warnings)) => {
                units.push(unit);
                warnings.extend(unit_warnings);
            }
            Err(unit_errors) => errors.extend(unit_errors),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let mut program = link::link(units, sources, &library)?;
    warnings.append(&mut program.warnings);
    let package = package_name(project, program.main.is_some())?;
    refine::refine(&mut program);
    let pointers = pointers::analyse(&program, project.pointers);
    let explanation = project.explain.as_ref().map(|subject| match subject {
        Explain::Summary => pointers.explain(sources, None),
        Explain::Named(name) => pointers.explain(sources, Some(name)),
    });
    let lowered = lower::lower(
        &program,
        &pointers,
        project,
        sources,
        package == "main",
        &|_, _| {},
    );

    let used = lowered
        .iter()
        .flat_map(|file| &file.decls)
        .flat_map(|decl| decl.packages());
    let runtime_packages: std::collections::BTreeSet<&str> = used
        .filter(|p| p.runtime)
        .map(|p| p.path.as_str())
        .collect();
    let files = lowered
        .par_iter()
        .zip(&project.units)
        .map(|(file, spec)| GoFile {
            name: spec.go_file.clone(),
            text: emit::assemble(&file.header, &package, &project.runtime_path, &file.decls),
        })
        .collect();
    let runtime_packages = runtime_packages.into_iter().map(str::to_owned).collect();
    Ok(Translation {
        package,
        files,
        runtime_packages,
        warnings,
        explanation,
    })
}

fn package_name(project: &Project, has_main: bool) -> Result<String, Vec<Diagnostic>> {
    match &project.package {
        Some(name) if name == "main" && !has_main => Err(vec![
            Diagnostic::error(Loc::NONE, "package `main` needs a C function `main`")
                .help("name another package, or add the file that defines `main`"),
        ]),
        Some(name) => Ok(name.clone()),
        None if has_main => Ok("main".to_owned()),
        None => {
            let stem = project.units[0]
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let name = postproc::names::sanitize(&stem);
            Ok(if postproc::names::is_reserved(&name) {
                format!("{name}lib")
            } else {
                name.to_string()
            })
        }
    }
}
