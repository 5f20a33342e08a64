//! Runs a package's own build, and learns from it which files and flags make each executable.

use std::fs::{
    File, {self},
};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::harness::process::output_of;
use crate::source_package::Package;

/// Debian's patches leave some generated files looking out of date.
const NO_REGENERATION: &str = "ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: MAKEINFO=:";

/// Two shell scripts that start in the package's tree. Each runs again only when its text changes.
pub struct OwnBuild {
    pub package: Package,
    /// `$CC` is `cxgo-rs cc`, so that the answers are true of the runtime.
    pub configure: &'static str,
    /// `$CC` is gcc.
    pub make: &'static str,
    /// Another package that it takes sources from. Its tree is `$OTHER`.
    pub other: Option<&'static Package>,
}

impl OwnBuild {
    pub const fn new(package: Package, configure: &'static str, make: &'static str) -> OwnBuild {
        OwnBuild { package, configure, make, other: None }
    }

    /// The tree, with gcc's executables in it.
    pub fn tree(&self, translator: &Path) -> Result<PathBuf> {
        let tree = self.package.folder();
        let (configured, made) = (tree.join("xtask-configured"), tree.join("xtask-made"));
        let is_configured = holds(&configured, self.configure);
        if !is_configured && tree.exists() {
            fs::remove_dir_all(&tree)?;
        }
        self.package.tree()?;
        if !is_configured {
            self.run_script(self.configure, translator)?;
            fs::write(configured, self.configure)?;
        }
        let recipe = format!("{} {:?}", self.make, self.package);
        if !holds(&made, &recipe) {
            self.run_script(self.make, Path::new(""))?;
            fs::write(made, recipe)?;
        }
        Ok(tree)
    }

    fn run_script(&self, script: &str, configuring_for: &Path) -> Result<()> {
        let compiler = crate::target("sources/cc");
        let text = include_str!("../drivers/cc.sh");
        if !holds(&compiler, text) {
            fs::write(&compiler, text)?;
            fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755))?;
        }
        let tree = self.package.folder();
        let other = self.other.map(Package::tree).transpose()?;
        let log_path = tree.join("xtask.log");
        let log = File::create(&log_path)?;
        let status = Command::new("sh")
            .args(["-ec", script])
            .current_dir(tree)
            .env("CC", compiler)
            .env("CONFIGURING_FOR", configuring_for)
            .env("MAKEFLAGS", NO_REGENERATION)
            .envs(other.map(|tree| ("OTHER", tree)))
            .stdout(log.try_clone()?)
            .stderr(log)
            .status()?;
        ensure!(status.success(), "`{script}` failed; see {}", log_path.display());
        Ok(())
    }
}

fn holds(stamp: &Path, text: &str) -> bool {
    fs::read(stamp).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Writes the `compile_commands.json` of an executable, from the notes that `cc.sh` left in it.
pub fn write_database(executable: &Path, database: &Path) -> Result<()> {
    let notes_path = database.with_extension("notes");
    let section = format!("--dump-section=.commands={}", notes_path.display());
    output_of(Command::new("objcopy").arg(section).arg(executable).arg("/dev/null"))?;
    let notes = fs::read_to_string(&notes_path)
        .with_context(|| format!("{} was not built with $CC", executable.display()))?;
    let mut commands: Vec<&str> = notes.split_terminator("\0\n").collect();
    // A command that compiles several files leaves its note in each.
    commands.dedup();
    let entries = commands.into_iter().flat_map(entries).collect();
    Ok(fs::write(database, format!("{:#}\n", Value::Array(entries)))?)
}

fn entries(note: &str) -> Vec<Value> {
    let mut arguments: Vec<&str> = note.split('\0').collect();
    let folder = std::mem::replace(&mut arguments[0], "cc");
    let files = arguments.iter().filter(|word| word.ends_with(".c") && !word.starts_with('-'));
    files.map(|file| json!({"directory": folder, "file": file, "arguments": arguments})).collect()
}
