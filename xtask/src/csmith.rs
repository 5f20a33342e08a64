//! `cargo xtask csmith`: random programs, each of which prints a checksum.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::harness::process::output_of;
use crate::seeds::{
    Generator, {self},
};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    seeds: seeds::Options,
    /// The folder of csmith.h
    #[arg(long, value_name = "DIR", default_value = "/usr/include/csmith")]
    headers: PathBuf,
}

pub fn run(options: Options) -> Result<bool> {
    ensure!(options.headers.join("csmith.h").exists(), "csmith.h is not in {}", options.headers.display());
    let generator = Generator {
        name: "csmith",
        generate,
        flags: vec!["-I".into(), options.headers.into()],
        environments: vec![Vec::new()],
        may_loop: true,
    };
    generator.run(options.seeds)
}

fn generate(seed: u64) -> Result<String> {
    // Csmith writes platform.info into its working folder.
    let scratch = tempfile::tempdir()?;
    output_of(Command::new("csmith").args(["--seed", &seed.to_string()]).current_dir(&scratch))
}
