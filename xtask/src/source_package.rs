//! Fetches Debian source packages into the target folder, leaving the machine's apt state alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use crate::harness::process::output_of;

/// The unpacked tree of `name=version`.
pub fn fetch(package: &str) -> Result<PathBuf> {
    let tree = crate::target("sources").join(package.replace(['=', ':'], "_"));
    if tree.exists() {
        return Ok(tree);
    }
    // One at a time, because the security archive's index lists versions that it does not hold.
    let mut error = None;
    for archive in archives()? {
        match fetch_from(&archive, package, &tree) {
            Ok(()) => return Ok(tree),
            Err(failure) => error = error.or(Some(failure)),
        }
    }
    Err(error.unwrap_or_else(|| {
        anyhow!("apt knows no Debian archive; run `apt-get update` on Debian 12")
    }))
}

/// A `deb-src` line for each Debian archive that the machine installs from.
fn archives() -> Result<Vec<String>> {
    let format = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)";
    let mut query = Command::new("apt-get");
    query.args([
        "indextargets",
        "--format",
        format,
        "Origin: Debian",
        "Created-By: Packages",
    ]);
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
    output_of(
        apt_get(&state)
            .args(["source", "--only-source", package])
            .current_dir(&scratch),
    )?;
    let mut entries = fs::read_dir(&scratch)?.flatten().map(|entry| entry.path());
    let unpacked = entries.find(|path| path.is_dir());
    Ok(fs::rename(
        unpacked.with_context(|| format!("apt-get did not unpack {package}"))?,
        tree,
    )?)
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
        command
            .arg("-o")
            .arg(format!("{option}={}", state.join(path).display()));
    }
    command
}
