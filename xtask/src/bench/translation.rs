//! `cargo xtask translation`: the CPU time of translating each program of the corpus, over that of
//! `gcc -fsyntax-only` on the same files. It must be at most 1 as a geometric mean.

use std::collections::HashSet;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::cost::{Cost, best_of, measure};
use super::report::{figure, geometric_mean, table};
use crate::builds::{self, Workshop};
use crate::catalogue;

#[derive(clap::Args)]
pub struct Options {
    /// Default: the whole corpus
    names: Vec<String>,
    /// How many times each command runs
    #[arg(long, default_value = "3")]
    tries: NonZeroUsize,
}

pub fn run(options: Options) -> Result<bool> {
    let (translator, tries) = (builds::translator(true)?, options.tries.get());
    let mut costs: Vec<(&str, f64, Cost)> = Vec::new();
    let mut packages = HashSet::new();
    for program in catalogue::select_from_corpus(&options.names)? {
        // A package's executables share most of their files, so the first stands for all.
        if !packages.insert(format!("{:?}", program.package)) {
            continue;
        }
        let workshop = Workshop::new(program, &translator)?;
        let translation = workshop.translation(&translator)?;
        let (checks, mut gcc) = (syntax_checks(&workshop)?, f64::INFINITY);
        let ours = best_of(tries, || {
            gcc = gcc.min(checks.iter().map(|check| Ok(measure(check)?.cpu)).sum::<Result<f64>>()?);
            let _ = fs::remove_dir_all(workshop.go_module());
            measure(&translation)
        })?;
        costs.push((&program.name, gcc, ours));
    }
    let rows = costs.iter().map(|&(name, gcc, ours)| {
        vec![name.into(), figure(Some(gcc), 2), figure(Some(ours.cpu / gcc), 2), figure(Some(ours.memory), 0)]
    });
    print!("{}", table(["Program", "gcc, s", "cxgo-rs", "MB"].map(String::from).into(), 1, rows));
    let mean = geometric_mean(costs.iter().map(|&(_, gcc, ours)| Some(ours.cpu / gcc)));
    println!("\nThe geometric mean of {} is {}.", costs.len(), figure(mean, 2));
    Ok(mean.is_some_and(|mean| mean <= 1.0))
}

/// One command for all the files, or one for each entry of the program's compilation database.
fn syntax_checks(workshop: &Workshop) -> Result<Vec<Command>> {
    #[derive(serde::Deserialize)]
    struct Entry {
        directory: PathBuf,
        file: String,
        arguments: Vec<String>,
    }

    const CHECK: [&str; 2] = ["-w", "-fsyntax-only"];
    if workshop.program.built.is_none() {
        return Ok(vec![workshop.compiler("gcc", &CHECK)]);
    }
    let entries: Vec<Entry> = serde_json::from_slice(&fs::read(workshop.database())?)?;
    let command = |entry: Entry| {
        let mut gcc = Command::new("gcc");
        // A command that compiles several files has an entry for each.
        let own = entry.arguments[1..].iter().filter(|&word| *word == entry.file || !word.ends_with(".c"));
        gcc.current_dir(&entry.directory).args(own).args(CHECK);
        gcc
    };
    Ok(entries.into_iter().map(command).collect())
}
