//! What a command takes in time and memory.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct Cost {
    /// In seconds.
    pub cpu: f64,
    /// The peak of the largest process, in megabytes.
    pub memory: f64,
}

impl Cost {
    pub fn least(self, other: Cost) -> Cost {
        Cost { cpu: self.cpu.min(other.cpu), memory: self.memory.min(other.memory) }
    }
}

pub fn best_of(tries: usize, mut measure: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    (1..tries).try_fold(measure()?, |best, _| Ok(best.least(measure()?)))
}

/// Of a command that has to succeed.
pub fn measure(command: &Command) -> Result<Cost> {
    let (cost, output) = measure_any(command)?;
    let (name, messages) = (command.get_program().display(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{name} failed: {}", messages.trim_end());
    Ok(cost)
}

/// Goes through GNU time, because Linux would count our own memory into that of a direct child.
pub fn measure_any(command: &Command) -> Result<(Cost, Output)> {
    let report = tempfile::NamedTempFile::new()?;
    let mut timed = Command::new("time");
    timed.args(["-q", "-f", "%M", "-o"]).arg(report.path());
    timed.arg(command.get_program()).args(command.get_args());
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    timed.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let cpu_before = children_cpu();
    let output = timed.output().context("cannot run GNU time")?;
    let cost = Cost {
        cpu: children_cpu() - cpu_before,
        memory: fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0,
    };
    Ok((cost, output))
}

fn children_cpu() -> f64 {
    // SAFETY: `rusage` is plain integers, and `getrusage` only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}
