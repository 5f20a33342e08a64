//! `cargo xtask libraries`: real libraries, translated with `--api`, must have Go's types in their
//! signatures, and pass the tests of a module that imports them.

mod list;
mod signatures;
mod workspace;

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::builds;
use list::{DRIVERS, Driver};
use workspace::Workspace;

/// A value of `GOGC`, and options of `go test`.
type Pass = (&'static str, &'static str);

const PLAIN_PASSES: [Pass; 2] = [("100", "-skip=Memory"), ("100", "-v -run=Memory")];
const SLOW_PASSES: [Pass; 2] = [("1", "-skip=Memory"), ("100", "-skip=Memory -race")];
const BENCHMARK: Pass = ("100", "-tags=loops -run=^$ -bench=. -benchtime=1x");

#[derive(clap::Args)]
pub struct Options {
    /// Default: all of them
    names: Vec<String>,
    /// Leave out the runs under GOGC=1 and -race
    #[arg(long)]
    quick: bool,
    /// Run no tests, but time loops of calls from Go against the same loops in translated C
    #[arg(long, conflicts_with = "quick")]
    bench: bool,
    /// Translate with --optimize
    #[arg(long)]
    optimize: bool,
    /// Use this cxgo-rs and build none
    #[arg(long, value_name = "PATH")]
    translator: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<bool> {
    let mut drivers = select(&options.names)?;
    if options.bench {
        drivers.retain(|driver| driver.testdata().join("loop.c").exists());
    }
    let translator = builds::given_translator(options.translator.as_deref(), false)?;
    let mut workspace = Workspace::new(translator, options.bench, options.optimize)?;
    let mut failed = Vec::new();
    for driver in &drivers {
        if let Err(error) = drive(driver, &mut workspace, &options) {
            println!("{}: {error:#}", driver.name);
            failed.push(driver.name);
        }
    }
    failed.iter().for_each(|name| println!("failed: {name}"));
    println!("The Go is in {}", workspace.folder.display());
    println!("libraries: {} run, {} failed", drivers.len(), failed.len());
    Ok(failed.is_empty())
}

fn select(names: &[String]) -> Result<Vec<&'static Driver>> {
    if names.is_empty() {
        return Ok(DRIVERS.iter().collect());
    }
    let known = DRIVERS.iter().map(|driver| driver.name).collect::<Vec<_>>().join(", ");
    let find = |name: &String| {
        let driver = DRIVERS.iter().find(|driver| driver.name == name);
        driver.with_context(|| format!("`{name}` is not one of {known}"))
    };
    names.iter().map(find).collect()
}

fn drive(driver: &Driver, workspace: &mut Workspace, options: &Options) -> Result<()> {
    workspace.prepare(driver)?;
    let passes = match options {
        Options { bench: true, .. } => vec![BENCHMARK],
        Options { quick: true, .. } => PLAIN_PASSES.into(),
        _ => [PLAIN_PASSES, SLOW_PASSES].concat(),
    };
    for (collection, test_options) in passes {
        println!("{}: GOGC={collection} go test {test_options}", driver.name);
        workspace.test(driver, collection, test_options)?;
    }
    Ok(())
}
