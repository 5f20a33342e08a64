//! The Go side of a check: compiling, linking and formatting many packages at once.
//!
//! A linked batch picks its program by an environment variable. One that fails to link or to
//! start is halved until the package at fault stands alone.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use rayon::prelude::*;

use super::process::{
    output_of, {self},
};
use super::{CPU_SECONDS, Fault, FaultKind, MODULE};

pub const SELECTOR: &str = "CXGO_BATCH_PACKAGE";
const BATCH_SIZE: usize = 48;

/// A case's number, and its folder in the module.
type Package<'a> = (usize, &'a str);
type Linked = (usize, Result<PathBuf, Fault>);

fn go(folder: &Path, verb: &str) -> Command {
    let mut command = process::go(folder, verb);
    command.arg(format!("-gcflags={MODULE}/cases/...=-dwarf=false"));
    command
}

/// Returns the packages that do not compile.
pub fn compile(folder: &Path, packages: &[Package]) -> Result<Vec<(usize, Fault)>> {
    if packages.is_empty() {
        return Ok(Vec::new());
    }
    // Unlike `go build`, this carries on past a package that cannot be loaded.
    let template = "{{if not .Export}}\x01{{.ImportPath}}\x02{{with .Error}}{{.}}{{end}}{{end}}";
    let listing = output_of(
        go(folder, "list")
            .args(["-e", "-export", "-deps", "-f", template])
            .args(packages.iter().map(|(_, package)| format!("./{package}"))),
    )?;
    let without_headings = |text: &str| -> String {
        let lines = text.trim().split_inclusive('\n');
        lines.filter(|line| !line.starts_with("# ")).collect()
    };
    let records = listing.split('\x01').filter_map(|record| record.split_once('\x02'));
    let records: Vec<_> = records.map(|(path, text)| (path, without_headings(text))).collect();
    let is_case = |path: &str| path.starts_with(&format!("{MODULE}/cases/"));
    let in_imports = records.iter().filter(|(path, text)| !is_case(path) && !text.is_empty());
    let in_imports: String = in_imports.map(|(_, text)| format!("{text}\n")).collect();
    let errors: HashMap<_, _> = records.into_iter().collect();
    let fault = |&(index, package): &Package| {
        let own = errors.get(&*format!("{MODULE}/{package}"))?;
        let detail = if own.is_empty() { &in_imports } else { own };
        Some((index, FaultKind::NotCompiling.with(detail)))
    };
    Ok(packages.iter().filter_map(fault).collect())
}

/// Gives each package the executable that holds it.
pub fn link(folder: &Path, packages: &[Package]) -> Result<Vec<Linked>> {
    let _ = fs::remove_dir_all(folder.join("runners"));
    let batches = packages.par_chunks(BATCH_SIZE).map(|batch| link_or_split(folder, batch));
    Ok(batches.collect::<Result<Vec<_>>>()?.concat())
}

fn link_or_split(folder: &Path, batch: &[Package]) -> Result<Vec<Linked>> {
    let result = link_together(folder, batch)?;
    if result.is_ok() || batch.len() == 1 {
        return Ok(batch.iter().map(|&(index, _)| (index, result.clone())).collect());
    }
    let (left, right) = batch.split_at(batch.len() / 2);
    Ok([link_or_split(folder, left)?, link_or_split(folder, right)?].concat())
}

fn link_together(folder: &Path, batch: &[Package]) -> Result<Result<PathBuf, Fault>> {
    let runner = folder.join(format!("runners/{}+{}", batch[0].0, batch.len()));
    fs::create_dir_all(&runner)?;
    fs::write(runner.join("main.go"), runner_source(batch)?)?;
    let output = go(&runner, "build").args(["-ldflags=-s -w", "-o", "runner"]).output()?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        let lines = messages.split_inclusive('\n').filter(|line| !line.starts_with("# "));
        return Ok(Err(FaultKind::NotCompiling.with(lines.collect::<String>())));
    }
    // With no program chosen, only the packages' initialisers run.
    let executable = runner.join("runner");
    let start = process::observe(&executable, &Vec::new(), CPU_SECONDS)?;
    Ok(match start.behaviour {
        Ok(behaviour) if behaviour.status == 0 && behaviour.stdout.is_empty() => Ok(executable),
        _ => Err(FaultKind::Wrong.with(format!("fails before main: {}", start.stderr))),
    })
}

fn runner_source(batch: &[Package]) -> Result<String> {
    let (mut imports, mut choices) = (String::new(), String::new());
    for (index, package) in batch {
        writeln!(imports, "\tp{index} \"{MODULE}/{package}\"")?;
        writeln!(choices, "\tcase \"{package}\":\n\t\tp{index}.Main()")?;
    }
    Ok(format!(
        "package main\n\nimport (\n\t\"os\"\n\n{imports})\n\n\
         func main() {{\n\tswitch os.Getenv(\"{SELECTOR}\") {{\n{choices}\t}}\n}}\n"
    ))
}

/// Returns the packages that gofmt would change.
pub fn check_format(folder: &Path, packages: &[Package]) -> Result<Vec<(usize, Fault)>> {
    if packages.is_empty() {
        return Ok(Vec::new());
    }
    let gofmt = |flag: &str| {
        let mut command = Command::new("gofmt");
        command.arg(flag).current_dir(folder);
        command
    };
    let listing = output_of(gofmt("-l").args(packages.iter().map(|(_, package)| package)))?;
    let mut faults = Vec::new();
    for &(index, package) in packages {
        let mut files = listing.lines();
        if let Some(file) = files.find(|file| Path::new(file).starts_with(package)) {
            let diff = String::from_utf8(gofmt("-d").arg(file).output()?.stdout)?;
            let change = diff.lines().skip(3).find(|line| line.starts_with(['-', '+']));
            let detail = format!("{file}: {}\n{diff}", change.unwrap_or_default());
            faults.push((index, FaultKind::Unformatted.with(detail)));
        }
    }
    Ok(faults)
}
