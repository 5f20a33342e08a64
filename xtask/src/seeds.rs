//! Compares seeded programs with gcc's builds of them, in both pointer modes and with `--optimize`.
//!
//! Seeds are checked in groups. A finished group leaves its report on disk, which `--resume` reads.

use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use cxgo_rs::config::c_flags::CFlags;
use cxgo_rs::project::{PointerMode, Project};
use rayon::prelude::*;

use crate::harness::{
    Case, Environment, translation, {self},
};
use crate::oracle::Oracle;
use crate::suite::tally;

const GROUP_SIZE: usize = 24;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// From A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = range)]
    pub seeds: Range<u64>,
    /// Keep the results that an interrupted run over the same seeds has reached
    #[arg(long)]
    pub resume: bool,
}

pub struct Generator {
    /// Of its folder under `target`.
    pub name: &'static str,
    pub generate: fn(u64) -> Result<String>,
    pub flags: Vec<OsString>,
    pub environments: Vec<Environment>,
    /// Whether gcc's build of a program may fail to finish in time, which skips its seed.
    pub may_loop: bool,
}

pub fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let bounds = text.split_once("..");
    let range = bounds.and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("expected a range such as 1..101")
}

impl Generator {
    pub fn run(&self, options: Options) -> Result<bool> {
        let folder = crate::target(self.name);
        fs::create_dir_all(folder.join("c"))?;
        let seeds: Vec<u64> = options.seeds.collect();
        let groups = seeds.chunks(GROUP_SIZE).map(|group| {
            let name = format!("{}..{}", group[0], group[0] + group.len() as u64);
            (group, folder.join(format!("{name}.txt")), name)
        });
        let groups: Vec<_> = groups.collect();
        if !options.resume {
            groups.iter().for_each(|(_, saved, _)| drop(fs::remove_file(saved)));
        }
        let mut faults = 0;
        for (group, saved, name) in groups {
            if !saved.exists() {
                fs::write(&saved, self.check_group(group, &name)?)?;
            }
            let report = fs::read_to_string(saved)?;
            print!("{report}");
            faults += report.lines().count().saturating_sub(1);
        }
        println!(
            "{faults} failures in {} seeds. The C, and the Go of each failure, are in {}",
            seeds.len(),
            folder.display()
        );
        Ok(faults == 0)
    }

    /// A line for each failure, then one of totals.
    fn check_group(&self, seeds: &[u64], name: &str) -> Result<String> {
        let (flags, _) = CFlags::extract(self.flags.clone()).map_err(|error| anyhow!(error))?;
        let oracle = Oracle { flags: &self.flags, optimisations: &["-O0"], cpu_seconds: 1 };
        let cases_of = |&seed: &u64| {
            let files = [self.write_program(seed)?];
            let expected = match oracle.ask(&files)? {
                Ok(expected) => expected,
                Err(reason) => {
                    ensure!(self.may_loop, "{}: {reason}", files[0].display());
                    return Ok(None);
                }
            };
            let modes = [
                ("", PointerMode::Managed, false),
                ("-raw", PointerMode::Raw, false),
                ("-optimized", PointerMode::Managed, true),
            ];
            Ok(Some(modes.map(|(suffix, pointers, optimize)| Case {
                name: format!("{seed}{suffix}"),
                project: Project { optimize, ..translation::project(&files, &flags, pointers) },
                expected: expected.clone(),
                environments: self.environments.clone(),
            })))
        };
        let by_seed = seeds.par_iter().map(cases_of).collect::<Result<Vec<_>>>()?;
        let skipped = by_seed.iter().filter(|cases| cases.is_none()).count();
        let cases: Vec<_> = by_seed.into_iter().flatten().flatten().collect();
        let folder = crate::target(self.name).join(name);
        let verdicts = harness::check(&folder, &cases)?;
        let faults = harness::describe(&cases, &verdicts);
        if faults.is_empty() {
            fs::remove_dir_all(folder)?;
        }
        Ok(format!("{faults}{name}: {}, {skipped} seeds skipped\n", tally(&verdicts)))
    }

    fn write_program(&self, seed: u64) -> Result<PathBuf> {
        let path = crate::target(self.name).join(format!("c/seed{seed}.c"));
        fs::write(&path, (self.generate)(seed)?)?;
        Ok(path)
    }
}
