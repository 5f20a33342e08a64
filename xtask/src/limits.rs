//! `cargo xtask limits`: input past each limit of `docs/c-support.md` must be refused at little cost.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::bench::cost::measure_any;
use crate::builds;

#[path = "../../tests/excesses/mod.rs"]
mod excesses;

const MAX_SECONDS: f64 = 2.0;
const MAX_MEGABYTES: f64 = 1024.0;

pub fn run() -> Result<bool> {
    let translator = builds::translator(true)?;
    let mut all_refused = true;
    println!("| Input | CPU time | Memory | |\n|---|--:|--:|---|");
    for excess in excesses::all() {
        let folder = tempfile::tempdir()?;
        excess.write(folder.path())?;
        let (cost, output) = measure_any(Command::new(&translator).arg("a.c").current_dir(&folder))?;
        let verdict = if !excess.is_refused(&output) || fs::exists(folder.path().join("a-go"))? {
            "not refused"
        } else if cost.cpu > MAX_SECONDS || cost.memory > MAX_MEGABYTES {
            "too costly"
        } else {
            ""
        };
        all_refused &= verdict.is_empty();
        println!("| {} | {:.2} s | {:.0} MB | {verdict} |", excess.name, cost.cpu, cost.memory);
    }
    Ok(all_refused)
}
