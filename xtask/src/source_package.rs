//! Fetches Debian source packages and crates into the target folder, leaving the machine's apt
//! state alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use crate::harness::process::output_of;

#[derive(Debug)]
pub struct Package {
    pub registry: Registry,
    pub name: &'static str,
    pub version: &'static str,
    /// Names and texts of files of ours to put into the tree.
    pub additions: &'static [(&'static str, &'static str)],
    /// A shell script that makes what the package's own build would generate.
    pub setup: &'static str,
}

#[derive(Debug)]
pub enum Registry {
    Debian12,
    Crates,
}

impl Package {
    pub fn folder(&self) -> PathBuf {
        crate::target("sources").join(format!("{}_{}", self.name, self.version.replace(':', "_")))
    }

    /// The unpacked tree, with the additions and after the setup.
    pub fn tree(&self) -> Result<PathBuf> {
        let sources = crate::target("sources");
        let tree = self.folder();
        if !tree.exists() {
            fs::create_dir_all(&sources)?;
            match self.registry {
                Registry::Debian12 => fetch_debian(&format!("{}={}", self.name, self.version), &tree),
                Registry::Crates => self.fetch_crate(&sources, &tree),
            }?;
        }
        let (stamp, recipe) = (tree.join("xtask-recipe"), format!("{self:?}"));
        if fs::read(&stamp).ok().as_deref() != Some(recipe.as_bytes()) {
            for (name, text) in self.additions {
                fs::write(tree.join(name), text)?;
            }
            output_of(Command::new("sh").args(["-ec", self.setup]).current_dir(&tree))?;
            fs::write(stamp, recipe)?;
        }
        Ok(tree)
    }

    fn fetch_crate(&self, sources: &Path, tree: &Path) -> Result<()> {
        let Package { name, version, .. } = self;
        let scratch = tempfile::tempdir_in(sources)?;
        let manifest = format!(
            "package = {{ name = 'fetch', edition = '2024' }}\nlib.path = 'none.rs'\nworkspace = {{}}\n\
             dependencies.{name} = {{ version = '={version}', default-features = false }}\n"
        );
        fs::write(scratch.path().join("Cargo.toml"), manifest)?;
        output_of(crate::cargo().args(["vendor", "--respect-source-config"]).current_dir(&scratch))?;
        Ok(fs::rename(scratch.path().join("vendor").join(name), tree)?)
    }
}

fn fetch_debian(package: &str, tree: &Path) -> Result<()> {
    // One at a time, because the security archive's index lists versions that it does not hold.
    let mut error = None;
    for archive in archives()? {
        match fetch_from(&archive, package, tree) {
            Ok(()) => return Ok(()),
            Err(failure) => error = error.or(Some(failure)),
        }
    }
    Err(error.unwrap_or_else(|| anyhow!("apt knows no Debian archive; run `apt-get update` on Debian 12")))
}

/// A `deb-src` line for each Debian archive that the machine installs from.
fn archives() -> Result<Vec<String>> {
    let format = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)";
    let mut query = Command::new("apt-get");
    query.args(["indextargets", "--format", format, "Origin: Debian", "Created-By: Packages"]);
    let mut lines: Vec<_> = output_of(&mut query)?.lines().map(String::from).collect();
    lines.dedup();
    Ok(lines)
}

fn fetch_from(archive: &str, package: &str, tree: &Path) -> Result<()> {
    let state = crate::target("sources/apt");
    for folder in ["lists/partial", "parts"] {
        fs::create_dir_all(state.join(folder))?;
    }
    fs::write(state.join("sources.list"), format!("{archive}\n"))?;
    output_of(apt_get(&state).args(["update", "--no-list-cleanup"]))?;
    let scratch = tempfile::tempdir_in(&state)?;
    output_of(apt_get(&state).args(["source", "--only-source", package]).current_dir(&scratch))?;
    let mut entries = fs::read_dir(&scratch)?.flatten().map(|entry| entry.path());
    let unpacked = entries.find(|path| path.is_dir());
    Ok(fs::rename(unpacked.with_context(|| format!("apt-get did not unpack {package}"))?, tree)?)
}

fn apt_get(state: &Path) -> Command {
    let mut command = Command::new("apt-get");
    for (option, path) in [
        ("Dir::Etc::SourceList", "sources.list"),
        ("Dir::Etc::SourceParts", "parts"),
        ("Dir::State::Lists", "lists"),
        ("Dir::Cache::pkgcache", "pkgcache.bin"),
        ("Dir::Cache::srcpkgcache", "srcpkgcache.bin"),
    ] {
        command.arg("-o").arg(format!("{option}={}", state.join(path).display()));
    }
    command
}
