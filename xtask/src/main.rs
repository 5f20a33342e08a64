//! `cargo xtask`: the checks and measurements that `docs/testing.md` describes.

mod arithmetic;
mod bench;
mod builds;
mod catalogue;
mod corpus;
mod csmith;
mod forms;
#[path = "../../tests/harness/mod.rs"]
mod harness;
mod inputs;
mod libc_doc;
mod libraries;
mod limits;
mod merge;
mod mutations;
mod oracle;
mod order;
mod own_build;
mod parser_diff;
mod pointers;
mod programs;
mod scale;
mod seeds;
mod small;
mod source_package;
mod suite;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;
use cxgo_rs::cli::internal_error;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Run the translator's tests and the runtime's
    Test,
    /// Compare a folder of C programs with gcc
    Suite(suite::Options),
    /// Compare Csmith's random programs with gcc, in each mode
    Csmith(csmith::Options),
    /// Compare random programs full of pointers with gcc, in each mode
    Pointers(seeds::Options),
    /// Compare random arithmetic and conversions with gcc's, in each mode
    Arithmetic(seeds::Options),
    /// Compare the order of evaluation in random statements with gcc's, in each mode
    Order(seeds::Options),
    /// Check that changed programs end in a located error or in Go that compiles
    Mutations(mutations::Options),
    /// Compare our parser with lang-c on a folder of C files
    ParserDiff(parser_diff::Options),
    /// Compare real programs, fetched from their packages, with gcc's builds
    Programs(programs::Options),
    /// Check that no real program has become wrong, less managed or less plain
    Corpus(corpus::Options),
    /// Test the Go APIs of real libraries from another module
    Libraries(libraries::Options),
    /// Merge a real change of cJSON into its edited Go
    Merge,
    /// Time translation and the translated programs against gcc, and ccgo if it is installed
    Bench(bench::Options),
    /// Time the translation of the whole corpus against gcc
    Translation(bench::translation::Options),
    /// Time a small file through each interface, and through ccgo if it is installed
    Small(small::Options),
    /// Check that time and memory grow in step with the input
    Scale(scale::Options),
    /// Check that input past each limit is refused within 2 s and 1 GB
    Limits,
    /// Write the lists of docs/libc.md from the bundled headers
    LibcDoc,
}

fn main() -> ExitCode {
    internal_error::capture_panic_reports();
    let outcome = internal_error::catch(|| match Task::parse() {
        Task::Test => test(),
        Task::Suite(options) => suite::run(options),
        Task::Csmith(options) => csmith::run(options),
        Task::Pointers(options) => pointers::run(options),
        Task::Arithmetic(options) => arithmetic::run(options),
        Task::Order(options) => order::run(options),
        Task::Mutations(options) => mutations::run(options),
        Task::ParserDiff(options) => parser_diff::run(options),
        Task::Programs(options) => programs::run(options),
        Task::Corpus(options) => corpus::run(options),
        Task::Libraries(options) => libraries::run(options),
        Task::Merge => merge::run(),
        Task::Bench(options) => bench::run(options),
        Task::Translation(options) => bench::translation::run(options),
        Task::Small(options) => small::run(options),
        Task::Scale(options) => scale::run(options),
        Task::Limits => limits::run(),
        Task::LibcDoc => libc_doc::run(),
    });
    let passed = outcome.and_then(|result| result.map_err(|error| format!("{error:#}")));
    let passed = passed.inspect_err(|error| eprintln!("error: {error}"));
    ExitCode::from(u8::from(passed != Ok(true)))
}

fn test() -> Result<bool> {
    let rust = cargo().args(["test", "--workspace", "--no-fail-fast"]).status()?;
    let runtime = repository().join("runtime-go");
    let go = Command::new("go").args(["test", "./..."]).current_dir(runtime).status()?;
    Ok(rust.success() && go.success())
}

fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(repository());
    // `cargo run` sets these for us. Build scripts that watch them would run again.
    let inherited = std::env::vars_os().map(|(name, _)| name);
    for name in inherited {
        let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_"];
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

fn repository() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies inside the repository")
}

/// A path under Cargo's target folder, which also holds our caches and builds.
fn target(path: impl AsRef<Path>) -> PathBuf {
    let executable = std::env::current_exe().expect("xtask can find itself");
    let folder = executable.ancestors().nth(2);
    folder.expect("xtask lies in a profile's folder").join(path)
}
