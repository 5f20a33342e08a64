//! Counts the exported functions whose signatures do not show that they were C.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::list::Library;
use crate::harness::process::output_of;

const FOREIGN_TYPES: [&str; 7] = ["unsafe.", "uintptr", "*byte", "libc.", "guest.", "stdio.", "cnum."];

pub fn check(library: &Library, module: &Path) -> Result<()> {
    let listing = output_of(Command::new("go").args(["doc", "-all", "."]).current_dir(module))?;
    let signatures: Vec<&str> = listing.lines().filter(|line| line.starts_with("func ")).collect();
    let plain = signatures.iter().filter(|line| !FOREIGN_TYPES.iter().any(|ty| line.contains(ty))).count();
    println!(
        "{}: {plain} of {} exported functions have only Go's own types",
        library.package,
        signatures.len()
    );
    ensure!(plain * 100 >= signatures.len().max(1) * library.least_plain_percent, "that is too few");
    Ok(())
}
