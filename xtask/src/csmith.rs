//! `cargo xtask csmith`: random programs, each of which prints a checksum, in both pointer modes.
//!
//! Seeds are checked in groups. A finished group leaves its report on disk, which `--resume` reads.

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, anyhow, ensure};
use cxgo_rs::cli::c_flags::CFlags;
use cxgo_rs::project::PointerMode;
use rayon::prelude::*;

use crate::harness::process::output_of;
use crate::harness::{self, Case, translation};
use crate::oracle::Oracle;
use crate::suite::tally;

const GROUP_SIZE: usize = 24;

#[derive(clap::Args)]
pub struct Options {
    /// From A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = range)]
    seeds: Range<u64>,
    /// Keep the results that an interrupted run over the same seeds has reached
    #[arg(long)]
    resume: bool,
    /// The folder of csmith.h
    #[arg(long, value_name = "DIR", default_value = "/usr/include/csmith")]
    headers: PathBuf,
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let bounds = text.split_once("..");
    let range = bounds.and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a range such as 1..101")
}

pub fn run(options: Options) -> Result<bool> {
    ensure!(
        options.headers.join("csmith.h").exists(),
        "csmith.h is not in {}",
        options.headers.display()
    );
    let seeds: Vec<u64> = options.seeds.clone().collect();
    let groups = seeds.chunks(GROUP_SIZE).map(|group| {
        let name = format!("{}..{}", group[0], group[0] + group.len() as u64);
        (group, crate::target(format!("csmith/{name}.txt")), name)
    });
    let groups: Vec<_> = groups.collect();
    if !options.resume {
        groups
            .iter()
            .for_each(|(_, saved, _)| drop(fs::remove_file(saved)));
    }
    let mut faults = 0;
    for (group, saved, name) in groups {
        if !saved.exists() {
            fs::write(&saved, check_group(group, &name, &options.headers)?)?;
        }
        let report = fs::read_to_string(saved)?;
        print!("{report}");
        faults += report.lines().count().saturating_sub(1);
    }
    println!(
        "{faults} failures in {} seeds. The C, and the Go of each failure, are in {}",
        seeds.len(),
        crate::target("csmith").display()
    );
    Ok(faults == 0)
}

/// A line for each failure, then one of totals.
fn check_group(seeds: &[u64], name: &str, headers: &Path) -> Result<String> {
    let words = vec![OsString::from("-I"), headers.into()];
    let (flags, _) = CFlags::extract(words.clone()).map_err(|error| anyhow!(error))?;
    let oracle = Oracle {
        flags: &words,
        optimisations: &["-O0"],
        cpu_seconds: 1,
    };
    let cases_of = |&seed: &u64| {
        let files = [generate(seed)?];
        let Ok(expected) = oracle.ask(&files)? else {
            return Ok(None);
        };
        let modes = [("", PointerMode::Managed), ("-raw", PointerMode::Raw)];
        Ok(Some(modes.map(|(suffix, pointers)| Case {
            name: format!("{seed}{suffix}"),
            project: translation::project(&files, &flags, pointers),
            expected: expected.clone(),
            environments: vec![Vec::new()],
        })))
    };
    let pairs = seeds.par_iter().map(cases_of).collect::<Result<Vec<_>>>()?;
    let skipped = pairs.iter().filter(|pair| pair.is_none()).count();
    let cases: Vec<_> = pairs.into_iter().flatten().flatten().collect();
    let folder = crate::target("csmith").join(name);
    let verdicts = harness::check(&folder, &cases)?;
    let faults = harness::describe(&cases, &verdicts);
    if faults.is_empty() {
        fs::remove_dir_all(folder)?;
    }
    Ok(format!(
        "{faults}{name}: {}, {skipped} seeds skipped\n",
        tally(&verdicts)
    ))
}

fn generate(seed: u64) -> Result<PathBuf> {
    let folder = crate::target("csmith/c");
    let path = folder.join(format!("seed{seed}.c"));
    if !path.exists() {
        fs::create_dir_all(&folder)?;
        // Csmith writes platform.info into its working folder.
        let scratch = tempfile::tempdir_in(&folder)?;
        let text = output_of(
            Command::new("csmith")
                .args(["--seed", &seed.to_string()])
                .current_dir(&scratch),
        )?;
        let staged = scratch.path().join("program.c");
        fs::write(&staged, text)?;
        fs::rename(staged, &path)?;
    }
    Ok(path)
}
