//! `cargo xtask scale`: translation must grow in step with its input, and the Go must build and run.

mod shapes;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::bench::cost::{Cost, best_of, measure};
use crate::builds;
use crate::harness::process::output_of;
use shapes::{SHAPES, Shape};

const FACTOR: usize = 10;
const MAX_GROWTH: f64 = 12.0;
const TRIES: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// Default: all the shapes
    names: Vec<String>,
    /// Only translate
    #[arg(long)]
    no_build: bool,
    /// Multiply every size
    #[arg(long, default_value = "1")]
    times: NonZeroUsize,
}

/// One shape at one size, on disk.
struct Sample {
    folder: PathBuf,
    files: Vec<String>,
}

pub fn run(options: Options) -> Result<bool> {
    let is_wanted =
        |shape: &&Shape| options.names.is_empty() || options.names.iter().any(|n| n == shape.name);
    let shapes: Vec<&Shape> = SHAPES.iter().filter(is_wanted).collect();
    let known = SHAPES.map(|shape| shape.name).join(", ");
    ensure!(shapes.len() >= options.names.len(), "the shapes are {known}");
    let translator = builds::translator(true)?;
    println!("| Shape | Size | Translation | Over a tenth of the size | `go build` |\n|---|--:|--:|--:|--:|");
    let mut is_linear = true;
    for shape in shapes {
        let size = shape.size * options.times.get();
        let (tenth, whole) = (Sample::new(shape, size / FACTOR)?, Sample::new(shape, size)?);
        let (small, large) = (tenth.translate(&translator)?, whole.translate(&translator)?);
        let (time, memory) = (large.cpu / small.cpu, large.memory / small.memory);
        is_linear &= time.max(memory) <= MAX_GROWTH;
        let build = (!options.no_build).then(|| whole.build_and_check()).transpose()?;
        let build = build.map(|cost| format!("{:.1} s", cost.cpu)).unwrap_or_default();
        let (name, Cost { cpu, memory: peak, .. }) = (shape.name, large);
        println!("| {name} | {size} | {cpu:.3} s, {peak:.0} MB | {time:.1}×, {memory:.1}× | {build} |");
    }
    Ok(is_linear)
}

impl Sample {
    fn new(shape: &Shape, size: usize) -> Result<Sample> {
        let folder = crate::target("scale").join(format!("{}-{size}", shape.name));
        fs::create_dir_all(&folder)?;
        let mut files = Vec::new();
        for (index, text) in (shape.generate)(size).into_iter().enumerate() {
            files.push(format!("c{index}.c"));
            fs::write(folder.join(&files[index]), text)?;
        }
        Ok(Sample { folder, files })
    }

    fn compiler(&self, program: &Path, options: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).args(&self.files).args(options);
        command
    }

    fn translate(&self, translator: &Path) -> Result<Cost> {
        best_of(TRIES, || {
            _ = fs::remove_dir_all(self.folder.join("go"));
            measure(&self.compiler(translator, &["-o", "go", "--module", "shape"]))
        })
    }

    /// The cost of `go build`, whose result must print what gcc's does.
    fn build_and_check(&self) -> Result<Cost> {
        let module = self.folder.join("go");
        let (ours, cost) = crate::bench::measure_go_build(&module)?;
        output_of(&mut self.compiler(Path::new("gcc"), &["-w", "-o", "gcc.out"]))?;
        let printed = |executable| output_of(&mut Command::new(executable));
        let agree = printed(ours)? == printed(self.folder.join("gcc.out"))?;
        ensure!(agree, "{} prints another number than gcc's build", module.display());
        Ok(cost)
    }
}
