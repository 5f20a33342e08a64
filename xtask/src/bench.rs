//! `cargo xtask bench`: times are given as multiples of gcc's from the same run, so that they can
//! be compared between machines. Each is the best of a few tries, and every output is checked.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::builds::{self, Trial, Workshop};
use crate::catalogue;
use crate::harness::process::{self, output_of};

#[derive(clap::Args)]
pub struct Options {
    /// Default: all the programs
    names: Vec<String>,
    /// How many times each command runs
    #[arg(long, default_value = "3")]
    tries: NonZeroUsize,
    /// Leave ccgo out, although it is installed
    #[arg(long)]
    no_ccgo: bool,
}

#[derive(Clone, Copy)]
struct Cost {
    /// In seconds, as is `wall`.
    cpu: f64,
    wall: f64,
    /// The peak of the largest process, in megabytes.
    memory: f64,
}

/// What one translator made of a program. Each part is missing if it failed.
struct Entry {
    translation: Option<Cost>,
    build: Option<(PathBuf, Cost)>,
}

pub fn run(options: Options) -> Result<bool> {
    let mut programs = catalogue::select(&options.names)?;
    programs.retain(|program| program.workloads.iter().any(|workload| workload.timed));
    let translator = builds::translator(true)?;
    let with_ccgo = !options.no_ccgo && Command::new("ccgo").arg("--version").output().is_ok();
    let tries = options.tries.get();
    let columns = if with_ccgo { ["ccgo |", "---:|"] } else { ["", ""] };
    println!("| Program | Step | gcc | cxgo-rs | {}\n|---|---|---:|---:|{}", columns[0], columns[1]);
    let mut all_correct = true;
    for program in programs {
        let workshop = Workshop::new(program)?;
        let mut entries = vec![ours(&workshop, &translator, tries)];
        entries.extend(with_ccgo.then(|| ccgo(&workshop)));
        all_correct &= compare(&workshop, &entries, tries)?;
    }
    println!(
        "\nEach cell has CPU time, wall time and peak memory. Translation is over \
         `gcc -fsyntax-only`, and workloads are over `gcc -O2`."
    );
    Ok(all_correct)
}

/// Prints a program's rows, and returns whether the first entry passed every workload.
fn compare(workshop: &Workshop, entries: &[Entry], tries: usize) -> Result<bool> {
    let name = &workshop.program.name;
    let syntax = best_of(tries, || measure(&workshop.compiler("gcc", &["-w", "-fsyntax-only"])))?;
    let translations = entries.iter().map(|entry| entry.translation);
    print_row(name, "translation", Some(syntax), translations);
    let builds = entries.iter().map(|entry| Some(entry.build.as_ref()?.1));
    print_row(name, "`go build`", None, builds);

    let gcc_build = workshop.build_with_gcc()?;
    let mut correct = true;
    for trial in workshop.trials(&gcc_build)?.iter().filter(|trial| trial.workload.timed) {
        let gcc = time_trial(trial, &gcc_build, tries)?;
        let time_entry = |entry: &Entry| reported(time_trial(trial, &entry.build.as_ref()?.0, tries));
        let times: Vec<_> = entries.iter().map(time_entry).collect();
        correct &= times[0].is_some();
        print_row(name, trial.workload.name, Some(gcc), times);
    }
    Ok(correct)
}

/// Times are multiples of gcc's, if it has that step.
fn print_row(program: &str, step: &str, gcc: Option<Cost>, costs: impl IntoIterator<Item = Option<Cost>>) {
    let absolute = |Cost { cpu, wall, memory }| format!("{cpu:.3} s, {wall:.3} s, {memory:.0} MB");
    let cell = |cost: Option<Cost>| match (cost, gcc) {
        (None, _) => "fails".into(),
        (Some(cost), None) => absolute(cost),
        (Some(Cost { cpu, wall, memory }), Some(gcc)) => {
            format!("{:.2}×, {:.2}×, {memory:.0} MB", cpu / gcc.cpu, wall / gcc.wall)
        }
    };
    let cells: Vec<_> = costs.into_iter().map(cell).collect();
    let gcc = gcc.map(absolute).unwrap_or_default();
    println!("| {program} | {step} | {gcc} | {} |", cells.join(" | "));
}

fn ours(workshop: &Workshop, translator: &Path, tries: usize) -> Entry {
    let translation = best_of(tries, || {
        let _ = fs::remove_dir_all(workshop.go_module());
        measure(&workshop.translation(translator)?)
    });
    Entry::build(translation, &workshop.go_module())
}

/// ccgo is slow enough that one try tells.
fn ccgo(workshop: &Workshop) -> Entry {
    let module = workshop.folder.join("ccgo");
    let translate = || {
        // ccgo reads its C library's declarations from the module that it runs in.
        if !module.join("go.sum").exists() {
            fs::create_dir_all(&module)?;
            fs::write(module.join("go.mod"), "module peer\n")?;
            output_of(Command::new("go").args(["get", "modernc.org/libc"]).current_dir(&module))?;
        }
        measure(workshop.compiler_in(&module, "ccgo").args(["-o", "main.go"]))
    };
    Entry::build(translate(), &module)
}

impl Entry {
    fn build(translation: Result<Cost>, module: &Path) -> Entry {
        let translation = reported(translation);
        Entry { translation, build: translation.and_then(|_| reported(measure_go_build(module))) }
    }
}

/// As after an edit: the runtime is in Go's cache, and the program is not.
fn measure_go_build(module: &Path) -> Result<(PathBuf, Cost)> {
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

fn time_trial(trial: &Trial, executable: &Path, tries: usize) -> Result<Cost> {
    best_of(tries, || {
        let cost = measure(&trial.command(executable))?;
        trial.check_output().map(|()| cost)
    })
}

fn best_of(tries: usize, mut measure: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    (1..tries).try_fold(measure()?, |best, _| {
        measure().map(|cost| Cost {
            cpu: best.cpu.min(cost.cpu),
            wall: best.wall.min(cost.wall),
            memory: best.memory.min(cost.memory),
        })
    })
}

/// Goes through GNU time, because Linux would count our own memory into that of a direct child.
fn measure(command: &Command) -> Result<Cost> {
    let report = tempfile::NamedTempFile::new()?;
    let mut timed = Command::new("time");
    timed.args(["-f", "%M", "-o"]).arg(report.path());
    timed.arg(command.get_program()).args(command.get_args());
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    timed.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let (cpu_before, start) = (children_cpu(), Instant::now());
    output_of(&mut timed)?;
    Ok(Cost {
        wall: start.elapsed().as_secs_f64(),
        cpu: children_cpu() - cpu_before,
        memory: fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0,
    })
}

fn children_cpu() -> f64 {
    // SAFETY: `rusage` is plain integers, and `getrusage` only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}
