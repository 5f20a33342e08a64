//! Checks many C programs for little CPU. The tests and `cargo xtask` share it.
//!
//! Each program is translated in this process into a package of one Go module. One `go` command
//! compiles them all, and they are linked a few dozen at a time, since linking is Go's slow step.

mod batch;
pub mod process;
pub mod translation;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cxgo_rs::cli::first_difference;
use cxgo_rs::output::{
    Destination, OutputFile, Overwrite, {self},
};
use cxgo_rs::project::Project;
use rayon::prelude::*;

use process::Behaviour;

const MODULE: &str = "batch";
const CPU_SECONDS: u64 = 20;

pub type Environment = Vec<(String, String)>;

pub struct Case {
    pub name: String,
    pub project: Project,
    pub expected: Behaviour,
    /// The program runs once in each.
    pub environments: Vec<Environment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Refused,
    Crashed,
    NotCompiling,
    Wrong,
    Unformatted,
}

impl FaultKind {
    pub fn label(self) -> &'static str {
        match self {
            FaultKind::Refused => "refused",
            FaultKind::Crashed => "crashed",
            FaultKind::NotCompiling => "not compiling",
            FaultKind::Wrong => "wrong",
            FaultKind::Unformatted => "not gofmt-clean",
        }
    }

    fn with(self, detail: impl Into<String>) -> Fault {
        Fault { kind: self, detail: detail.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// Its first line can stand alone.
    pub detail: String,
}

/// Lists the cases that failed, by kind, one to a line.
pub fn describe(cases: &[Case], verdicts: &[Option<Fault>]) -> String {
    let mut faults: Vec<_> =
        cases.iter().zip(verdicts).filter_map(|(case, fault)| Some((case, fault.as_ref()?))).collect();
    faults.sort_by_key(|(_, fault)| fault.kind);
    let line = |(case, fault): (&Case, &Fault)| {
        let summary = fault.detail.lines().next().unwrap_or_default();
        format!("{}: {}: {summary}\n", fault.kind.label(), case.name)
    };
    faults.into_iter().map(line).collect()
}

/// Gives each case's fault, if it has one. The Go stays in `folder/cases`, with each fault's whole
/// text beside it in `fault.txt`.
pub fn check(folder: &Path, cases: &[Case]) -> Result<Vec<Option<Fault>>> {
    let packages = package_folders(cases);
    let mut verdicts = compile(folder, cases)?;
    let linked = batch::link(folder, &standing(&packages, &verdicts))?;
    let ran = linked.into_par_iter().map(|(index, executable)| {
        let fault = match executable {
            Ok(executable) => run(&executable, &packages[index], &cases[index])?,
            Err(fault) => Some(fault),
        };
        Ok((index, fault))
    });
    for (index, fault) in ran.collect::<Result<Vec<_>>>()? {
        verdicts[index] = fault;
    }
    for (index, fault) in batch::check_format(folder, &standing(&packages, &verdicts))? {
        verdicts[index] = Some(fault);
    }
    save_faults(folder, &packages, &verdicts)?;
    Ok(verdicts)
}

/// The first half of `check`: it translates and compiles, but runs nothing.
pub fn compile(folder: &Path, cases: &[Case]) -> Result<Vec<Option<Fault>>> {
    let packages = package_folders(cases);
    let mut verdicts = write_module(folder, cases, &packages)?;
    for (index, fault) in batch::compile(folder, &standing(&packages, &verdicts))? {
        verdicts[index] = Some(fault);
    }
    save_faults(folder, &packages, &verdicts)?;
    Ok(verdicts)
}

/// The packages that have no fault so far.
fn standing<'a>(packages: &'a [String], verdicts: &[Option<Fault>]) -> Vec<(usize, &'a str)> {
    let all = packages.iter().map(String::as_str).enumerate();
    all.filter(|&(index, _)| verdicts[index].is_none()).collect()
}

fn save_faults(folder: &Path, packages: &[String], verdicts: &[Option<Fault>]) -> Result<()> {
    for (package, verdict) in packages.iter().zip(verdicts) {
        let package = folder.join(package);
        let _ = fs::remove_file(package.join("fault.txt"));
        if let Some(fault) = verdict {
            fs::create_dir_all(&package)?;
            fs::write(package.join("fault.txt"), &fault.detail)?;
        }
    }
    Ok(())
}

fn package_folders(cases: &[Case]) -> Vec<String> {
    let as_file = |case: &Case| case.name.replace(|c: char| !c.is_ascii(), "_") + ".c";
    let names =
        output::go_file_names(&cases.iter().map(as_file).collect::<Vec<_>>(), &["vendor.go", "internal.go"]);
    names.iter().map(|name| format!("cases/{}", name.trim_end_matches(".go"))).collect()
}

fn write_module(folder: &Path, cases: &[Case], packages: &[String]) -> Result<Vec<Option<Fault>>> {
    let destination = Destination::new_module(MODULE);
    let translate = |case: &Case| {
        let project = Project {
            package: Some("program".into()),
            runtime_path: destination.runtime_path(),
            ..case.project.clone()
        };
        translation::isolated(&case.name, project, 1)
    };
    let translations: Vec<_> = cases.par_iter().map(translate).collect();
    let (mut files, mut runtime_packages, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
    for (package, translation) in packages.iter().zip(translations) {
        verdicts.push(translation.as_ref().err().cloned());
        let Ok(translation) = translation else {
            continue;
        };
        runtime_packages.extend(translation.runtime_packages);
        files.extend(
            translation
                .files
                .into_iter()
                .map(|file| OutputFile { path: format!("{package}/{}", file.name), text: file.text }),
        );
    }
    files.extend(destination.support_files(&runtime_packages));
    output::write(folder, &files, Overwrite::Any)
        .map_err(|errors| anyhow::anyhow!(errors[0].message.clone()))?;
    Ok(verdicts)
}

fn run(executable: &Path, package: &str, case: &Case) -> Result<Option<Fault>> {
    for environment in &case.environments {
        let mut environment = environment.clone();
        let settings: String =
            environment.iter().map(|(name, value)| format!("with {name}={value}, ")).collect();
        environment.push((batch::SELECTOR.into(), package.into()));
        let observed = process::observe(executable, &environment, CPU_SECONDS)?;
        let difference = match &observed.behaviour {
            Err(ending) => Some(ending.clone()),
            Ok(actual) if actual.status != case.expected.status => {
                Some(format!("exit status {}, not {}", actual.status, case.expected.status))
            }
            Ok(actual) => first_difference("the output", &case.expected.stdout, &actual.stdout),
        };
        if let Some(difference) = difference {
            let difference = difference.replace("\n  ", "; ");
            let separator = if observed.stderr.is_empty() { "" } else { ": " };
            return Ok(Some(
                FaultKind::Wrong.with(format!("{settings}{difference}{separator}{}", observed.stderr)),
            ));
        }
    }
    Ok(None)
}

/// The `.c` files of a folder, in order.
pub fn c_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    files.sort();
    Ok(files)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// What `X.expected` or `X.c.expected` says that `X.c` prints before it exits with 0.
pub fn recorded_behaviour(program: &Path) -> Option<Behaviour> {
    let read = |extension| fs::read(program.with_extension(extension)).ok();
    let stdout = read("expected").or_else(|| read("c.expected"))?;
    Some(Behaviour { stdout, status: 0 })
}
