//! `cargo xtask suite`: each C file of a folder is a program, whose Go must do what gcc's build does.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use cxgo_rs::config::c_flags::CFlags;
use cxgo_rs::project::{PointerMode, Project};
use rayon::prelude::*;

use crate::harness::{
    Case, Fault, FaultKind, translation, {self},
};
use crate::oracle::Oracle;

#[derive(clap::Args)]
pub struct Options {
    folder: PathBuf,
    #[arg(long, default_value = "managed", value_parser = cxgo_rs::cli::pointer_mode())]
    pointers: PointerMode,
    /// Translate with --optimize
    #[arg(long)]
    optimize: bool,
    /// Only the programs whose names contain this; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only every Nth program
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Set for the Go programs; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    env: Vec<(String, String)>,
    /// gcc's flags, and C files to link into every program
    #[arg(last = true)]
    flags: Vec<OsString>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

pub fn run(options: Options) -> Result<bool> {
    let is_c_file = |word: &OsString| word.as_encoded_bytes().ends_with(b".c");
    let (companions, gcc_flags): (Vec<_>, Vec<_>) = options.flags.iter().cloned().partition(is_c_file);
    let (flags, _only_for_gcc) = CFlags::extract(gcc_flags.clone()).map_err(|error| anyhow!(error))?;
    let oracle = Oracle { flags: &gcc_flags, optimisations: &["-O0", "-O2"], cpu_seconds: 10 };
    let prepare = |program: &PathBuf| {
        let mut files = vec![program.clone()];
        files.extend(companions.iter().map(PathBuf::from));
        let expected = match harness::recorded_behaviour(program) {
            Some(recorded) => Ok(recorded),
            None => oracle.ask(&files)?,
        };
        Ok(expected.map(|expected| Case {
            name: harness::stem(program),
            project: Project {
                optimize: options.optimize,
                ..translation::project(&files, &flags, options.pointers)
            },
            expected,
            environments: vec![options.env.clone()],
        }))
    };
    let (mut cases, mut skips) = (Vec::new(), BTreeMap::<_, usize>::new());
    for prepared in select(&options)?.par_iter().map(prepare).collect::<Result<Vec<_>>>()? {
        match prepared {
            Ok(case) => cases.push(case),
            Err(reason) => *skips.entry(reason).or_default() += 1,
        }
    }

    let suffix = if options.pointers == PointerMode::Raw { "-raw" } else { "" };
    let folder = crate::target("suite").join(harness::stem(&options.folder.canonicalize()?) + suffix);
    let verdicts = harness::check(&folder, &cases)?;
    print!("{}", harness::describe(&cases, &verdicts));
    for (reason, count) in &skips {
        println!("skipped {count}: {reason}");
    }
    println!("The Go is in {}", folder.join("cases").display());
    println!("{}, {} skipped", tally(&verdicts), skips.values().sum::<usize>());
    Ok(verdicts.iter().all(Option::is_none))
}

fn select(options: &Options) -> Result<Vec<PathBuf>> {
    let mut programs = harness::c_files(&options.folder)?;
    if !options.filter.is_empty() {
        programs.retain(|program| options.filter.iter().any(|text| harness::stem(program).contains(text)));
    }
    ensure!(!programs.is_empty(), "no C file of {} is selected", options.folder.display());
    Ok(programs.into_iter().step_by(options.every.get()).collect())
}

pub fn tally(verdicts: &[Option<Fault>]) -> String {
    let count = |kind| {
        let kinds = verdicts.iter().map(|verdict| verdict.as_ref().map(|fault| fault.kind));
        kinds.filter(|&other| other == kind).count()
    };
    use FaultKind::*;
    let faults = [Refused, Crashed, NotCompiling, Wrong, Unformatted]
        .map(|kind| format!("{} {}", count(Some(kind)), kind.label()));
    format!("{} of {} passed, {}", count(None), verdicts.len(), faults.join(", "))
}
