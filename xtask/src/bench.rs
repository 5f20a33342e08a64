//! `cargo xtask bench`: times are given as multiples of gcc's from the same run, so that they can
//! be compared between machines. The builds take turns, each figure is the best of a few tries,
//! and every output is checked.

mod chart;
pub mod cost;
mod report;
pub mod translation;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::builds::{
    Trial, Workshop, {self},
};
use crate::catalogue::{
    Program, {self},
};
use crate::harness::process::{
    output_of, {self},
};
use cost::{Cost, best_of, measure};

/// The default and `--optimize`, which come first among the translators.
const OUR_MODES: usize = 2;

#[derive(clap::Args)]
pub struct Options {
    /// Default: all the programs
    names: Vec<String>,
    /// How many times each command runs
    #[arg(long, default_value = "5")]
    tries: NonZeroUsize,
    /// Leave ccgo out, although it is installed
    #[arg(long)]
    no_ccgo: bool,
    /// Draw the workloads' times into this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Use this cxgo-rs and build none
    #[arg(long, value_name = "PATH")]
    translator: Option<PathBuf>,
}

/// A step's cost with gcc, and with each translator unless that failed.
struct Step {
    name: &'static str,
    gcc: Cost,
    translators: Vec<Option<Cost>>,
}

struct Results {
    program: &'static Program,
    translation: Step,
    /// Of `go build`, for each translator.
    builds: Vec<Option<Cost>>,
    workloads: Vec<Step>,
}

/// What one translator made of a program. Each part is missing if it failed.
struct Entry {
    translation: Option<Cost>,
    build: Option<(PathBuf, Cost)>,
}

impl Step {
    fn cpu_ratio(&self, translator: usize) -> Option<f64> {
        Some(self.translators[translator]?.cpu / self.gcc.cpu)
    }
}

pub fn run(options: Options) -> Result<bool> {
    let mut programs = catalogue::select(&options.names)?;
    programs.retain(|program| program.workloads.iter().any(|workload| workload.timed));
    let translator = builds::given_translator(options.translator.as_deref(), true)?;
    let with_ccgo = !options.no_ccgo && Command::new("ccgo").arg("--version").output().is_ok();
    let names = &["cxgo-rs", "--optimize", "ccgo"][..OUR_MODES + usize::from(with_ccgo)];
    let mut results = Vec::new();
    for program in programs {
        eprintln!("timing {}", program.name);
        let workshop = Workshop::new(program, &translator)?;
        let (syntax, ours) = gcc_and_ours(&workshop, &translator, options.tries.get())?;
        let mut entries = vec![ours, optimized(&workshop, &translator, options.tries.get())];
        entries.extend(with_ccgo.then(|| ccgo(&workshop)));
        results.push(compare(&workshop, syntax, &entries, options.tries.get())?);
    }
    print!("{}", report::tables(names, &results));
    if let Some(path) = options.chart {
        fs::write(path, chart::svg(names, &results))?;
    }
    Ok(results
        .iter()
        .flat_map(|results| &results.workloads)
        .all(|step| step.translators[..OUR_MODES].iter().all(Option::is_some)))
}

fn compare(workshop: &Workshop, syntax: Cost, entries: &[Entry], tries: usize) -> Result<Results> {
    let translators = entries.iter().map(|entry| entry.translation).collect();
    let gcc_build = workshop.build_with_gcc()?;
    let trials = workshop.trials(&gcc_build)?;
    let timed = trials.iter().filter(|trial| trial.workload.timed);
    Ok(Results {
        program: workshop.program,
        translation: Step { name: "translation", gcc: syntax, translators },
        builds: entries.iter().map(|entry| Some(entry.build.as_ref()?.1)).collect(),
        workloads: timed.map(|trial| race(trial, &gcc_build, entries, tries)).collect::<Result<_>>()?,
    })
}

/// The builds take turns, so that a busy spell of the machine slows them all.
fn race(trial: &Trial, gcc_build: &Path, entries: &[Entry], tries: usize) -> Result<Step> {
    let time = |executable: &Path| {
        let cost = measure(&trial.command(executable))?;
        trial.check_output().map(|()| cost)
    };
    let time_entry = |entry: &Entry| reported(time(&entry.build.as_ref()?.0));
    let mut step = Step {
        name: trial.workload.name,
        gcc: time(gcc_build)?,
        translators: entries.iter().map(time_entry).collect(),
    };
    for _ in 1..tries {
        step.gcc = step.gcc.least(time(gcc_build)?);
        for (best, entry) in step.translators.iter_mut().zip(entries) {
            *best = best.and_then(|best| Some(best.least(time_entry(entry)?)));
        }
    }
    Ok(step)
}

/// `gcc -fsyntax-only` takes turns with the translation.
fn gcc_and_ours(workshop: &Workshop, translator: &Path, tries: usize) -> Result<(Cost, Entry)> {
    let check_syntax = || measure(&workshop.compiler("gcc", &["-w", "-fsyntax-only"]));
    let mut syntax = check_syntax()?;
    let translation = best_of(tries, || {
        syntax = syntax.least(check_syntax()?);
        let _ = fs::remove_dir_all(workshop.go_module());
        measure(&workshop.translation(translator)?)
    });
    Ok((syntax, Entry::build(translation, &workshop.go_module())))
}

fn optimized(workshop: &Workshop, translator: &Path, tries: usize) -> Entry {
    let module = workshop.folder.join("optimized");
    let translation = best_of(tries, || {
        let _ = fs::remove_dir_all(&module);
        measure(workshop.translation_into(&module, translator)?.arg("--optimize"))
    });
    Entry::build(translation, &module)
}

/// ccgo has no `__int128`, and these keep the programs from using it.
const WITHOUT_INT128: [&str; 2] = ["-U__SIZEOF_INT128__", "-DSQLITE_DISABLE_INTRINSIC"];

/// ccgo is slow enough that one try tells.
fn ccgo(workshop: &Workshop) -> Entry {
    let module = workshop.folder.join("ccgo");
    let translate = || {
        ccgo_module(&module)?;
        measure(workshop.compiler_in(&module, "ccgo").args(WITHOUT_INT128).args(["-o", "main.go"]))
    };
    Entry::build(translate(), &module)
}

/// ccgo reads its C library's declarations from the module that it runs in.
pub fn ccgo_module(module: &Path) -> Result<()> {
    if !module.join("go.sum").exists() {
        fs::create_dir_all(module)?;
        fs::write(module.join("go.mod"), "module peer\n")?;
        output_of(Command::new("go").args(["get", "modernc.org/libc"]).current_dir(module))?;
    }
    Ok(())
}

impl Entry {
    fn build(translation: Result<Cost>, module: &Path) -> Entry {
        let translation = reported(translation);
        Entry { translation, build: translation.and_then(|_| reported(measure_go_build(module))) }
    }
}

/// As after an edit: the runtime is in Go's cache, and the program is not.
pub fn measure_go_build(module: &Path) -> Result<(PathBuf, Cost)> {
    let executable = module.with_extension("out");
    let imports = ["-f", r#"{{join .Imports "\n"}}"#];
    let imports = output_of(process::go(module, "list").args(imports))?;
    output_of(process::go(module, "build").args(imports.lines()))?;
    let edit = module.join("bench_edit.go");
    fs::write(&edit, format!("package main // {}\n", fastrand::u64(..)))?;
    let cost = measure(&builds::go_build(module, &executable));
    fs::remove_file(edit)?;
    Ok((executable, cost?))
}

fn reported<T>(result: Result<T>) -> Option<T> {
    let report =
        |error: &anyhow::Error| format!("{error:#}").lines().take(3).for_each(|line| eprintln!("{line}"));
    result.inspect_err(report).ok()
}
