//! `cargo xtask programs`: unmodified real programs must give the same bytes as gcc's builds, also
//! when Go collects garbage all the time.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cxgo_rs::project::PointerMode;

use crate::builds::{self, Workshop};
use crate::catalogue::{self, Program};
use crate::harness::process::output_of;

const LINES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// Default: all of them
    names: Vec<String>,
    #[arg(long, default_value = "managed", value_parser = cxgo_rs::cli::pointer_mode())]
    pointers: PointerMode,
}

pub fn run(options: Options) -> Result<bool> {
    let programs = catalogue::select(&options.names)?;
    let translator = builds::translator(false)?;
    let mut failed = 0;
    for program in &programs {
        match check(program, &translator, options.pointers) {
            Ok(()) => println!("{}: same as gcc's build", program.name),
            Err(error) => {
                failed += 1;
                let report = format!("{}: {error:#}", program.name);
                report
                    .lines()
                    .take(LINES_SHOWN)
                    .for_each(|line| println!("{line}"));
            }
        }
    }
    println!("The Go is in {}", crate::target("programs").display());
    println!(
        "programs: {} passed, {failed} failed",
        programs.len() - failed
    );
    Ok(failed == 0)
}

fn check(program: &'static Program, translator: &Path, pointers: PointerMode) -> Result<()> {
    let workshop = Workshop::new(program)?;
    let trials = workshop.trials(&workshop.build_with_gcc()?)?;
    let raw = (pointers == PointerMode::Raw).then_some("--pointers=raw");
    output_of(workshop.translation(translator)?.args(raw))?;
    let executable = builds::build_go(&workshop.go_module())?;
    for trial in &trials {
        for collection in ["100", "1"] {
            output_of(trial.command(&executable)?.env("GOGC", collection))
                .and_then(|_| trial.check_output())
                .with_context(|| format!("{} with GOGC={collection}", trial.workload.name))?;
        }
    }
    let unformatted = output_of(Command::new("gofmt").arg("-l").arg(workshop.go_module()))?;
    ensure!(unformatted.is_empty(), "not gofmt-clean:\n{unformatted}");
    Ok(())
}
