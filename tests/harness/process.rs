//! Runs tools, and programs that may crash, loop or fill the disk.

use std::fs::{
    File, {self},
};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::Environment;

/// The limit is on CPU time, so that a busy machine fails no test. This catches programs that block.
const WALL_SECONDS: u64 = 90;
/// Files stop at 256 MB. `timeout` starts a new process, which does not inherit our peak memory as its own.
const LIMITS: &str =
    r#"ulimit -c 0; ulimit -f 524288; ulimit -t "$1"; exec timeout --foreground -s KILL "$2" "$0""#;
const SIGKILL: i32 = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Behaviour {
    pub stdout: Vec<u8>,
    pub status: i32,
}

pub struct Observation {
    /// Or how the program was stopped.
    pub behaviour: Result<Behaviour, String>,
    pub stderr: String,
}

/// Runs an executable, given by its absolute path, in an empty folder and with no input.
pub fn observe(executable: &Path, environment: &Environment, cpu_seconds: u64) -> Result<Observation> {
    let scratch = tempfile::tempdir()?;
    let [work, stdout, stderr] = ["work", "stdout", "stderr"].map(|name| scratch.path().join(name));
    fs::create_dir(&work)?;
    let (started, limit) = (Instant::now(), Duration::from_secs(WALL_SECONDS + cpu_seconds));
    let status = Command::new("sh")
        .args(["-c", LIMITS])
        .arg(executable)
        .args([cpu_seconds, limit.as_secs()].map(|seconds| seconds.to_string()))
        .envs(environment.iter().cloned())
        .current_dir(work)
        .stdin(Stdio::null())
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .status()?;
    let behaviour = match status.code() {
        _ if started.elapsed() >= limit => Err("blocked".into()),
        Some(status) => Ok(Behaviour { stdout: fs::read(stdout)?, status }),
        None if status.signal() == Some(SIGKILL) => Err("timed out".into()),
        None => Err(status.to_string()),
    };
    let stderr = String::from_utf8_lossy(&fs::read(stderr)?).trim().into();
    Ok(Observation { behaviour, stderr })
}

/// The output of a tool that has to succeed.
pub fn output_of(tool: &mut Command) -> Result<String> {
    let name = tool.get_program().display().to_string();
    let output = tool.output().with_context(|| format!("cannot run {name}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed: {}", messages.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// A `go` command that stays within the module in `folder` and off the network.
pub fn go(folder: &Path, verb: &str) -> Command {
    let mut command = Command::new("go");
    command
        .args([verb, "-trimpath", "-buildvcs=false"])
        .current_dir(folder)
        .env("GOWORK", "off")
        .env("GOPROXY", "off");
    command
}
