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
use crate::harness::process::output_of;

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

/// In seconds.
#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    wall: f64,
}

/// What one translator made of a program. Each part is missing if it failed.
struct Entry {
    translation: Option<Cost>,
    executable: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<bool> {
    let mut programs = catalogue::select(&options.names)?;
    programs.retain(|program| program.workloads.iter().any(|workload| workload.timed));
    let translator = builds::translator(true)?;
    let with_ccgo = !options.no_ccgo && Command::new("ccgo").arg("--version").output().is_ok();
    let tries = options.tries.get();
    let columns = if with_ccgo {
        ["ccgo |", "---:|"]
    } else {
        ["", ""]
    };
    println!(
        "| Program | Time | gcc | cxgo-rs | {}\n|---|---|---:|---:|{}",
        columns[0], columns[1]
    );
    let mut all_correct = true;
    for program in programs {
        let workshop = Workshop::new(program)?;
        let mut entries = vec![ours(&workshop, &translator, tries)];
        entries.extend(with_ccgo.then(|| ccgo(&workshop)));
        all_correct &= compare(&workshop, &entries, tries)?;
    }
    println!(
        "\nTranslation is over `gcc -fsyntax-only`, and workloads are CPU time over `gcc -O2`."
    );
    Ok(all_correct)
}

/// Prints a program's rows, and returns whether the first entry passed every workload.
fn compare(workshop: &Workshop, entries: &[Entry], tries: usize) -> Result<bool> {
    let row = |what: &str, gcc: f64, times: Vec<Option<f64>>| {
        let cell = |time: Option<f64>| {
            time.map_or(" fails |".into(), |time| format!(" {:.2}× |", time / gcc))
        };
        let cells: String = times.into_iter().map(cell).collect();
        println!(
            "| {} | {what} | {:.0} ms |{cells}",
            workshop.program.name,
            gcc * 1e3
        );
    };
    let syntax = best_of(tries, || {
        time(&mut workshop.compiler("gcc", &["-w", "-fsyntax-only"]))
    })?;
    let translations = || entries.iter().map(|entry| entry.translation);
    row(
        "translation, CPU",
        syntax.cpu,
        translations().map(|cost| Some(cost?.cpu)).collect(),
    );
    row(
        "translation, wall",
        syntax.wall,
        translations().map(|cost| Some(cost?.wall)).collect(),
    );

    let gcc_build = workshop.build_with_gcc()?;
    let mut correct = true;
    for trial in workshop
        .trials(&gcc_build)?
        .iter()
        .filter(|trial| trial.workload.timed)
    {
        let gcc = time_trial(trial, &gcc_build, tries)?;
        let time_entry =
            |entry: &Entry| reported(time_trial(trial, entry.executable.as_ref()?, tries));
        let times: Vec<_> = entries.iter().map(time_entry).collect();
        correct &= times[0].is_some();
        row(trial.workload.name, gcc, times);
    }
    Ok(correct)
}

fn ours(workshop: &Workshop, translator: &Path, tries: usize) -> Entry {
    let translation = best_of(tries, || {
        let _ = fs::remove_dir_all(workshop.go_module());
        time(&mut workshop.translation(translator)?)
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
            output_of(
                Command::new("go")
                    .args(["get", "modernc.org/libc"])
                    .current_dir(&module),
            )?;
        }
        time(
            workshop
                .compiler_in(&module, "ccgo")
                .args(["-o", "main.go"]),
        )
    };
    Entry::build(translate(), &module)
}

impl Entry {
    fn build(translation: Result<Cost>, module: &Path) -> Entry {
        let translation = reported(translation);
        Entry {
            translation,
            executable: translation.and_then(|_| reported(builds::build_go(module))),
        }
    }
}

fn reported<T>(result: Result<T>) -> Option<T> {
    let report = |error: &anyhow::Error| {
        format!("{error:#}")
            .lines()
            .take(3)
            .for_each(|line| eprintln!("{line}"))
    };
    result.inspect_err(report).ok()
}

fn time_trial(trial: &Trial, executable: &Path, tries: usize) -> Result<f64> {
    let cost = best_of(tries, || {
        let cost = time(&mut trial.command(executable)?)?;
        trial.check_output().map(|()| cost)
    });
    Ok(cost?.cpu)
}

fn best_of(tries: usize, mut measure: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    (1..tries).try_fold(measure()?, |best, _| {
        measure().map(|cost| Cost {
            cpu: best.cpu.min(cost.cpu),
            wall: best.wall.min(cost.wall),
        })
    })
}

fn time(command: &mut Command) -> Result<Cost> {
    let (cpu_before, start) = (children_cpu(), Instant::now());
    output_of(command)?;
    Ok(Cost {
        wall: start.elapsed().as_secs_f64(),
        cpu: children_cpu() - cpu_before,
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
