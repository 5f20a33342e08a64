//! What gcc's build of a program does, cached by a hash of the program's files and flags.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3Default;

use crate::harness::process::{
    Behaviour, {self},
};

/// Why a program has no behaviour to compare with.
pub type Skip = String;

pub struct Oracle<'a> {
    pub flags: &'a [OsString],
    /// Each is tried when the one before it fails.
    pub optimisations: &'a [&'a str],
    pub cpu_seconds: u64,
}

impl Oracle<'_> {
    pub fn ask(&self, files: &[PathBuf]) -> Result<Result<Behaviour, Skip>> {
        let mut hash = Xxh3Default::new();
        hash.update(
            format!("{files:?} {:?} {:?} {}", self.flags, self.optimisations, self.cpu_seconds).as_bytes(),
        );
        for file in files {
            hash.update(&fs::read(file).with_context(|| format!("cannot read {}", file.display()))?);
        }
        let cache = crate::target("oracle");
        let entry = cache.join(format!("{:032x}", hash.digest128()));
        if let Some(answer) = fs::read(&entry).ok().and_then(|bytes| decode(&bytes)) {
            return Ok(answer);
        }
        fs::create_dir_all(&cache)?;
        let scratch = tempfile::tempdir_in(&cache)?;
        let mut answer = Err(Skip::new());
        for optimisation in self.optimisations {
            answer = self.build_and_run(files, optimisation, scratch.path())?;
            if answer.is_ok() {
                break;
            }
        }
        let staged = scratch.path().join("answer");
        fs::write(&staged, encode(&answer))?;
        fs::rename(staged, entry)?;
        Ok(answer)
    }

    fn build_and_run(
        &self,
        files: &[PathBuf],
        optimisation: &str,
        scratch: &Path,
    ) -> Result<Result<Behaviour, Skip>> {
        let executable = scratch.join("program");
        let build = Command::new("gcc")
            .args(["-w", "-pipe", optimisation])
            .args(files)
            .args(self.flags)
            .args(["-lm", "-lpthread", "-o"])
            .arg(&executable)
            .output()
            .context("cannot run gcc")?;
        if !build.status.success() {
            return Ok(Err("gcc cannot build it".into()));
        }
        let observed = process::observe(&executable, &Vec::new(), self.cpu_seconds)?;
        Ok(observed.behaviour.map_err(|ending| format!("under gcc: {ending}")))
    }
}

/// A line with the exit status or the reason to skip, then the output.
fn encode(answer: &Result<Behaviour, Skip>) -> Vec<u8> {
    match answer {
        Ok(behaviour) => [format!("{}\n", behaviour.status).as_bytes(), &behaviour.stdout].concat(),
        Err(reason) => format!("{reason}\n").into(),
    }
}

fn decode(bytes: &[u8]) -> Option<Result<Behaviour, Skip>> {
    let newline = bytes.iter().position(|&byte| byte == b'\n')?;
    let heading = str::from_utf8(&bytes[..newline]).ok()?;
    let stdout = bytes[newline + 1..].to_vec();
    let status = heading.parse().map_err(|_| heading.into());
    Some(status.map(|status| Behaviour { stdout, status }))
}
