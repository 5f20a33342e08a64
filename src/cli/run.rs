//! `cxgo-rs run`: builds the translation in the user's cache folder, then runs the program.
//!
//! Every program is built as the same module and with `-trimpath`, so Go compiles the runtime
//! once for all of them. The executable stays, and Go does not link an unchanged program again.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::Xxh3Default;

use super::job::Job;
#[cfg(unix)]
use super::stand_in::end_with;
#[cfg(unix)]
use super::stand_in::wait_for;
use super::{Failure, Session, crash, progress};
use crate::output::{self, Destination, OutputFile, Overwrite};

/// The cache keeps this many programs, and any others that were started very recently.
const PROGRAMS_KEPT: usize = 32;
const RECENTLY: Duration = Duration::from_secs(300);

pub(super) fn run(mut job: Job, arguments: &[OsString], session: &mut Session) -> Result<ExitCode, Failure> {
    let mut files = translate_program(&mut job, session)?;
    crash::add_logging(&mut files);
    let cache = output::cache_folder("run").map_err(Failure::cannot("make a folder to build in"))?;
    let mut hash = Xxh3Default::new();
    for file in &files {
        hash.update(file.text.as_bytes());
    }
    let folder = cache.join(format!("{:016x}", hash.digest()));
    // Held until the program has started, so that no other run links over it before then.
    let claim = claim(&folder).map_err(Failure::cannot(format!("write to {}", folder.display())))?;
    prune(&cache);
    let executable = build(&files, &folder)?;
    let log = crash::Log::beside(&executable);
    let status = wait_for(&mut program(&executable, &job.name, arguments), claim);
    let status = status.map_err(Failure::cannot("start the program"))?;
    session.report(log.diagnose(&job.project, &files, &session.sources).as_slice());
    Ok(end_with(status))
}

pub(super) fn translate_program(job: &mut Job, session: &mut Session) -> Result<Vec<OutputFile>, Failure> {
    let destination = Destination::new_module("program");
    // The user's Go says `package main`, or is a library's and no part of the program.
    if job.project.package.take().is_some_and(|package| package == "main") && job.has_own_go {
        job.project.package = Some("main".into());
        job.bring_own_go(&destination);
    } else {
        job.project.own_files.clear();
    }
    let (package, files) = job.translate(&destination, session)?;
    if package != "main" {
        return Err(no_main());
    }
    session.report_warnings();
    Ok(files)
}

pub(super) fn no_main() -> Failure {
    Failure::unlocated("there is no `main` function to run")
}

/// Builds the module in `folder`, which is absolute, and returns its executable.
pub(super) fn build(files: &[OutputFile], folder: &Path) -> Result<PathBuf, Failure> {
    output::write(folder, files, Overwrite::Any)?;
    let executable = folder.join(format!("program{EXE_SUFFIX}"));
    go_build(folder, &executable)?;
    Ok(executable)
}

pub(super) fn go_build(folder: &Path, executable: &Path) -> Result<(), Failure> {
    let mut go = Command::new("go");
    // The linker would drop the debugging information, which takes long to make.
    go.args(["build", "-trimpath", "-buildvcs=false", "-gcflags=-dwarf=false", "-ldflags=-s", "-o"])
        .arg(executable)
        .current_dir(folder)
        .env("GOWORK", "off")
        .env_remove("GOOS")
        .env_remove("GOARCH");
    progress::show(1, "building with Go", |_| run_tool(&mut go))
}

/// Runs a compiler, away from the input and output that belong to the program.
pub(super) fn run_tool(tool: &mut Command) -> Result<(), Failure> {
    let name = tool.get_program().display().to_string();
    let output = tool.stdin(Stdio::null()).output();
    let output = output.map_err(Failure::cannot(format!("run `{name}`")))?;
    if output.status.success() {
        return Ok(());
    }
    let messages = String::from_utf8_lossy(&output.stderr);
    Err(Failure::unlocated(format!("`{name}` failed:\n{}", messages.trim_end())))
}

/// The command that runs an executable with `name` as its `argv[0]`, where the system allows that.
pub(super) fn program(executable: &Path, name: &str, arguments: &[OsString]) -> Command {
    let mut command = Command::new(executable);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, name);
    #[cfg(not(unix))]
    let _ = name;
    command.args(arguments);
    command
}

#[cfg(not(unix))]
fn wait_for(program: &mut Command, claim: File) -> io::Result<std::process::ExitStatus> {
    let mut child = program.spawn()?;
    drop(claim);
    child.wait()
}

#[cfg(not(unix))]
fn end_with(status: std::process::ExitStatus) -> ExitCode {
    std::process::exit(status.code().unwrap_or(1))
}

/// Locks a program's folder and marks it as just used.
fn claim(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(claim_path(folder))?;
    file.lock()?;
    file.set_modified(SystemTime::now())?;
    Ok(file)
}

fn claim_path(folder: &Path) -> PathBuf {
    folder.join(".claim")
}

fn prune(cache: &Path) {
    let with_age = |folder: PathBuf| {
        let used = claim_path(&folder).metadata().ok()?.modified().ok()?;
        Some((used.elapsed().ok()?, folder))
    };
    let entries = fs::read_dir(cache).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.filter_map(|entry| with_age(entry.path())).collect();
    folders.sort();
    for (age, folder) in folders.into_iter().skip(PROGRAMS_KEPT) {
        if age > RECENTLY {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
