//! Builds a real program with gcc and through cxgo-rs, and runs its workloads.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cxgo_rs::cli::first_difference;
use xxhash_rust::xxh3::xxh3_64;

use crate::catalogue::{Built, Program, Workload};
use crate::harness::process::{
    output_of, {self},
};
use crate::own_build;

/// Precedes a workload's script. The limit stops a translated program that loops.
const PROLOGUE: &str = "ulimit -t 300; exec <input >output; rm -rf work; mkdir work; cd work";
/// Stops one that blocks.
const WALL_SECONDS: &str = "1200";

/// Builds cxgo-rs and returns its path.
pub fn translator(release: bool) -> Result<PathBuf> {
    let mut cargo = crate::cargo();
    // With the whole workspace selected, the dependencies are the ones that xtask was built with.
    cargo.args(["build", "--quiet", "--workspace", "--bin", "cxgo-rs"]);
    ensure!(cargo.args(release.then_some("--release")).status()?.success(), "cxgo-rs does not build");
    Ok(crate::target(if release { "release" } else { "debug" }).join("cxgo-rs"))
}

/// As `translator`, unless the user has named one.
pub fn given_translator(given: Option<&Path>, release: bool) -> Result<PathBuf> {
    given.map_or_else(|| translator(release), |given| Ok(std::path::absolute(given)?))
}

pub struct Workshop {
    pub program: &'static Program,
    pub tree: PathBuf,
    pub folder: PathBuf,
}

/// A workload with its input on disk, and what gcc's build made of it.
pub struct Trial {
    pub workload: &'static Workload,
    tree: PathBuf,
    folder: PathBuf,
    expected: Vec<u8>,
}

impl Workshop {
    /// The translator answers the questions of a package's `configure`.
    pub fn new(program: &'static Program, translator: &Path) -> Result<Workshop> {
        let tree = match program.built {
            Some(Built { by, .. }) => by.tree(translator)?,
            None => program.package.tree()?,
        };
        let folder = crate::target("programs").join(&program.name);
        fs::create_dir_all(&folder)?;
        Ok(Workshop { program, tree, folder })
    }

    /// A compiler's command line over the program's files.
    pub fn compiler(&self, name: impl AsRef<Path>, options: &[&str]) -> Command {
        let mut command = Command::new(name.as_ref());
        command.current_dir(&self.tree).args(options);
        command.args(self.program.flags()).args(self.program.files());
        command
    }

    /// The same for a compiler that has to run in another folder.
    pub fn compiler_in(&self, folder: &Path, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(folder);
        for flag in self.program.flags() {
            match flag.strip_prefix("-I") {
                Some(headers) => command.arg("-I").arg(self.tree.join(headers)),
                None => command.arg(flag),
            };
        }
        command.args(self.program.files().map(|file| self.tree.join(file)));
        command
    }

    /// The build is kept for as long as its row of the catalogue stays the same.
    pub fn build_with_gcc(&self) -> Result<PathBuf> {
        if let Some(built) = &self.program.built {
            return Ok(self.tree.join(built.executable));
        }
        let mut gcc = self.compiler("gcc", &["-w", "-O2"]);
        let recipe = format!("{gcc:?} {:?}", self.program.package);
        let executable = self.folder.join(format!("gcc-{:016x}", xxh3_64(recipe.as_bytes())));
        if !executable.exists() {
            let staged = self.folder.join("gcc-unfinished");
            output_of(gcc.args(["-lm", "-pthread", "-o"]).arg(&staged))?;
            fs::rename(staged, &executable)?;
        }
        Ok(executable)
    }

    /// Of a program that its own build makes. `translation` writes it.
    pub fn database(&self) -> PathBuf {
        self.folder.join("compile_commands.json")
    }

    pub fn go_module(&self) -> PathBuf {
        self.folder.join("go")
    }

    /// The command that writes `go_module`.
    pub fn translation(&self, translator: &Path) -> Result<Command> {
        self.translation_into(&self.go_module(), translator)
    }

    pub fn translation_into(&self, module: &Path, translator: &Path) -> Result<Command> {
        if let Some(built) = &self.program.built {
            let database = self.database();
            own_build::write_database(&self.tree.join(built.executable), &database)?;
            let mut command = Command::new(translator);
            // Run there, it names the files relative to the tree, so the Go is the same on every machine.
            command.current_dir(&self.tree).args(["--force", "--compile-commands"]).arg(database);
            command.arg("-o").arg(module);
            return Ok(command);
        }
        if !self.program.through_config {
            let mut command = self.compiler(translator, &["--force"]);
            command.arg("-o").arg(module);
            return Ok(command);
        }
        fs::write(self.folder.join("cxgo.yml"), self.config(module)?)?;
        let mut command = Command::new(translator);
        command.arg("--force").current_dir(&self.folder);
        Ok(command)
    }

    fn config(&self, module: &Path) -> Result<String> {
        let mut text = format!("root: {:?}\nout: {module:?}\npackage: main\ndefine:\n", self.tree);
        let values = |prefix| self.program.flags().filter_map(move |flag| flag.strip_prefix(prefix));
        for definition in values("-D") {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            writeln!(text, "  - {{name: {name:?}, value: {value:?}}}")?;
        }
        writeln!(text, "sys_include: {:?}\nfiles:", values("-I").collect::<Vec<_>>())?;
        for file in self.program.files() {
            writeln!(text, "  - name: {file}")?;
        }
        Ok(text)
    }

    pub fn trials(&self, gcc_build: &Path) -> Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = Vec::new();
        for workload in &self.program.workloads {
            let folder = self.folder.join(workload.name);
            fs::create_dir_all(&folder)?;
            let previous = trials.last().map_or(&[][..], |trial| &trial.expected);
            fs::write(folder.join("input"), workload.input.bytes(previous))?;
            let mut trial = Trial { workload, tree: self.tree.clone(), folder, expected: Vec::new() };
            output_of(&mut trial.command(gcc_build))
                .with_context(|| format!("{} with gcc's build", workload.name))?;
            trial.expected = fs::read(trial.folder.join("output"))?;
            fs::write(trial.folder.join("expected"), &trial.expected)?;
            ensure!(!trial.expected.is_empty(), "gcc's build prints nothing for {}", workload.name);
            trials.push(trial);
        }
        Ok(trials)
    }
}

pub fn go_build(module: &Path, executable: &Path) -> Command {
    let mut command = process::go(module, "build");
    command.arg("-o").arg(executable);
    command
}

impl Trial {
    pub fn command(&self, executable: &Path) -> Command {
        let mut command = Command::new("timeout");
        command
            .args([WALL_SECONDS, "sh", "-ec"])
            .arg(format!("{PROLOGUE}\n{}", self.workload.script))
            .env("PROGRAM", executable)
            .env("TREE", &self.tree)
            .current_dir(&self.folder);
        command
    }

    /// Runs a translation, also while Go collects garbage all the time.
    pub fn check(&self, executable: &Path) -> Result<()> {
        for collection in ["100", "1"] {
            let ran = self.command(executable).env("GOGC", collection).output()?;
            let messages = String::from_utf8_lossy(&ran.stderr);
            let name = format!("{} with GOGC={collection}", self.workload.name);
            if let Err(difference) = self.check_output() {
                bail!("{name}: {}: {difference}\n{messages}", ran.status);
            }
            ensure!(ran.status.success(), "{name}: {}\n{messages}", ran.status);
        }
        Ok(())
    }

    /// Compares what the last `command` wrote with what gcc's build did.
    pub fn check_output(&self) -> Result<()> {
        match first_difference("the output", &self.expected, &fs::read(self.folder.join("output"))?) {
            Some(difference) => bail!(difference),
            None => Ok(()),
        }
    }
}
