//! `cargo xtask corpus`: every real program must stay as right, as managed and as plain as its row of
//! `docs/corpus.md` says.

mod figures;
mod table;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use crate::builds::{
    Workshop, {self},
};
use crate::catalogue::{
    Program, {self},
};
use crate::harness::process::output_of;
use figures::Plainness;
use table::{Outcome, Row, Table};

const LINES_SHOWN: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// Default: all of them
    names: Vec<String>,
    /// Only translate and measure: build no Go and run nothing
    #[arg(long)]
    figures: bool,
    /// Write the rows of these programs into the table, even if they are worse
    #[arg(long)]
    record: bool,
    /// Translate with --optimize, and check only that each program still runs as its row says
    #[arg(long, conflicts_with_all = ["figures", "record"])]
    optimize: bool,
    /// Use this cxgo-rs and build none
    #[arg(long, value_name = "PATH")]
    translator: Option<PathBuf>,
}

struct Tools {
    translator: PathBuf,
    plainness: Plainness,
}

pub fn run(options: Options) -> Result<bool> {
    let programs = catalogue::select_from_corpus(&options.names)?;
    let translator = builds::given_translator(options.translator.as_deref(), false)?;
    let tools = Tools { translator, plainness: Plainness::build()? };
    let mut table = Table::read()?;
    let (mut worse, mut unprepared) = (Vec::new(), Vec::new());
    for program in &programs {
        let start = Instant::now();
        let mut row = match measure(program, &tools, &options) {
            Ok(row) => row,
            Err(error) => {
                report(program, &error);
                unprepared.push(program.name.as_str());
                continue;
            }
        };
        println!("{}: {row} ({} s)", program.name, start.elapsed().as_secs());
        let recorded = table.row(&program.name)?;
        let losses = recorded.as_ref().map_or(vec!["it has no row".into()], |old| row.losses_since(old));
        if !losses.is_empty() {
            worse.push(format!("{}: {}", program.name, losses.join("; ")));
        }
        if options.record {
            row.complete_from(recorded);
            table.record(program, &row)?;
        }
    }
    worse.iter().for_each(|line| println!("worse: {line}"));
    unprepared.iter().for_each(|name| println!("not measured: {name}"));
    println!("The Go is in {}", crate::target("programs").display());
    println!("corpus: {} measured, {} worse", programs.len() - unprepared.len(), worse.len());
    Ok(unprepared.is_empty() && (worse.is_empty() || options.record))
}

/// A fault of the translation goes into the row. An error is one of the package, a tool or gcc's build.
fn measure(program: &'static Program, tools: &Tools, options: &Options) -> Result<Row> {
    let only_figures = options.figures;
    let workshop = Workshop::new(program, &tools.translator)?;
    let module = workshop.go_module();
    let failed = |outcome, error| {
        report(program, &error);
        Ok(Row { outcome, figures: None })
    };
    // With the same path for every module, Go compiles the runtime only once.
    let flags =
        ["--explain", "--module", "program"].into_iter().chain(options.optimize.then_some("--optimize"));
    let explanation = match output_of(workshop.translation(&tools.translator)?.args(flags)) {
        Ok(explanation) => explanation,
        Err(error) => return failed(Outcome::Refused, error),
    };
    std::fs::write(workshop.folder.join("explanation.txt"), &explanation)?;
    let executable = module.with_extension("out");
    if !only_figures && let Err(error) = output_of(&mut builds::go_build(&module, &executable)) {
        return failed(Outcome::NotCompiling, error);
    }
    if options.optimize {
        return Ok(Row { outcome: run_workloads(&workshop, &executable)?, figures: None });
    }
    // Measuring checks the Go's types.
    let figures = match tools.plainness.measure(&module) {
        Ok(counts) => Some(figures::read(&explanation, &counts)?),
        Err(error) => return failed(Outcome::NotCompiling, error),
    };
    let outcome = if only_figures { Outcome::NotRun } else { run_workloads(&workshop, &executable)? };
    Ok(Row { outcome, figures })
}

fn run_workloads(workshop: &Workshop, executable: &Path) -> Result<Outcome> {
    let mut failing = Vec::new();
    for trial in workshop.trials(&workshop.build_with_gcc()?)? {
        if let Err(error) = trial.check(executable) {
            if trial.workload.need.is_none() {
                report(workshop.program, &error);
            }
            failing.push(trial.workload.name.into());
        }
    }
    Ok(Outcome::Ran { failing })
}

fn report(program: &Program, error: &anyhow::Error) {
    let text = format!("{}: {error:#}", program.name);
    text.lines().take(LINES_SHOWN).for_each(|line| println!("  {line}"));
}
