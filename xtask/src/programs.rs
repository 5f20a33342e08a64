//! `cargo xtask programs`: unmodified real programs must give the same bytes as gcc's builds, also
//! when Go collects garbage all the time.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cxgo_rs::project::PointerMode;

use crate::builds::{
    Trial, Workshop, {self},
};
use crate::catalogue::{
    Program, {self},
};
use crate::harness::process::output_of;

const LINES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// Default: all of them
    names: Vec<String>,
    #[arg(long, default_value = "managed", value_parser = cxgo_rs::cli::pointer_mode())]
    pointers: PointerMode,
    /// Translate with --optimize
    #[arg(long)]
    optimize: bool,
    /// Also build the same Go for Linux, macOS and Windows, on amd64 and arm64
    #[arg(long)]
    all_targets: bool,
    /// Also run the linux/arm64 build under qemu-aarch64
    #[arg(long)]
    qemu: bool,
}

pub fn run(options: Options) -> Result<bool> {
    let programs = catalogue::select(&options.names)?;
    let translator = builds::translator(false)?;
    let mut failed = 0;
    for program in &programs {
        match check(program, &translator, &options) {
            Ok(()) => println!("{}: same as gcc's build", program.name),
            Err(error) => {
                failed += 1;
                let report = format!("{}: {error:#}", program.name);
                report.lines().take(LINES_SHOWN).for_each(|line| println!("{line}"));
            }
        }
    }
    println!("The Go is in {}", crate::target("programs").display());
    println!("programs: {} passed, {failed} failed", programs.len() - failed);
    Ok(failed == 0)
}

fn check(program: &'static Program, translator: &Path, options: &Options) -> Result<()> {
    let workshop = Workshop::new(program, translator)?;
    let module = workshop.go_module();
    let raw = (options.pointers == PointerMode::Raw).then_some("--pointers=raw");
    output_of(workshop.translation(translator)?.args(raw).args(options.optimize.then_some("--optimize")))?;
    let executable = module.with_extension("out");
    output_of(&mut builds::go_build(&module, &executable))?;
    let trials = workshop.trials(&workshop.build_with_gcc()?)?;
    run_trials(&trials, &executable)?;
    let unformatted = output_of(Command::new("gofmt").arg("-l").arg(&module))?;
    ensure!(unformatted.is_empty(), "not gofmt-clean:\n{unformatted}");
    if options.all_targets {
        for system in ["linux", "darwin", "windows"] {
            for processor in ["amd64", "arm64"] {
                cross_build(&module, system, processor)?;
            }
        }
    }
    if options.qemu {
        let emulated = emulated(&cross_build(&module, "linux", "arm64")?)?;
        run_trials(&trials, &emulated).context("under qemu")?;
    }
    Ok(())
}

fn run_trials(trials: &[Trial], executable: &Path) -> Result<()> {
    trials.iter().try_for_each(|trial| trial.check(executable))
}

fn cross_build(module: &Path, system: &str, processor: &str) -> Result<PathBuf> {
    let executable = module.with_file_name(format!("{system}-{processor}"));
    let target = [("GOOS", system), ("GOARCH", processor)];
    output_of(builds::go_build(module, &executable).envs(target))
        .with_context(|| format!("for {system}/{processor}"))?;
    Ok(executable)
}

/// A script that runs an arm64 executable.
fn emulated(executable: &Path) -> Result<PathBuf> {
    let script = executable.with_extension("sh");
    fs::write(&script, "#!/bin/sh\nexec qemu-aarch64 \"${0%.sh}\" \"$@\"\n")?;
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755))?;
    Ok(script)
}
