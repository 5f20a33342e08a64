//! How well a translation reads, in numbers.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use regex::Regex;

use crate::builds;
use crate::harness::process::output_of;

pub struct Figures {
    /// The lines on which a statement starts.
    pub lines: u32,
    /// Percent of the data pointers.
    pub managed: u32,
    /// These four are per 1,000 lines.
    pub machinery: u32,
    pub library: u32,
    pub gotos: u32,
    pub conversions: u32,
}

/// The Go program in `xtask/plainness`.
pub struct Plainness(PathBuf);

impl Plainness {
    pub fn build() -> Result<Plainness> {
        let executable = crate::target("plainness");
        output_of(&mut builds::go_build(&crate::repository().join("xtask/plainness"), &executable))?;
        Ok(Plainness(executable))
    }

    pub fn measure(&self, module: &Path) -> Result<String> {
        output_of(Command::new(&self.0).arg(module).env("GOWORK", "off"))
    }
}

/// Takes them from what `--explain` and plainness print.
pub fn read(explanation: &str, plainness: &str) -> Result<Figures> {
    let [managed] = numbers(r"data pointers are managed \((\d+)%\)", explanation)?;
    let counts = r"(\d+) lines\tper 1000: machinery (\d+), C library (\d+), goto (\d+), conversions (\d+)";
    let [lines, machinery, library, gotos, conversions] = numbers(counts, plainness)?;
    Ok(Figures { lines, managed, machinery, library, gotos, conversions })
}

fn numbers<const N: usize>(pattern: &str, text: &str) -> Result<[u32; N]> {
    let found =
        Regex::new(pattern)?.captures(text).with_context(|| format!("nothing matches `{pattern}`"))?;
    let mut numbers = [0; N];
    for (number, digits) in numbers.iter_mut().zip(found.extract::<N>().1) {
        *number = digits.parse()?;
    }
    Ok(numbers)
}
