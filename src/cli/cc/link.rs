//! Links objects: picks the members that are needed, translates them together and builds the Go.
//!
//! Autoconf links dozens of programs and runs few of them. For those only the C is linked, and the
//! result is a script that holds the objects and builds them if it is ever run.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use rustc_hash::{FxHashMap, FxHashSet};

use super::object::{self, Member};
use super::{compile, probes, save};
use crate::cli::job::Job;
use crate::cli::{Failure, Session, run};
use crate::config::compiler_line::{CompilerLine, Goal, Input};
use crate::output::Overwrite;
use crate::source::{Diagnostic, Loc};
use crate::{config, translate};

/// What glibc and gcc keep in these, the runtime has.
const SYSTEM_LIBRARIES: [&str; 9] = ["c", "m", "pthread", "rt", "dl", "util", "atomic", "gcc", "gcc_s"];
/// Ends the script of a probe. The shell never reads on.
const END_OF_SCRIPT: &[u8] = b" run-probe \"$0\" -- \"$@\"\n";

pub(super) fn link(line: &CompilerLine, session: &mut Session) -> Result<ExitCode, Failure> {
    let mut members = Vec::new();
    for input in &line.inputs {
        match input {
            Input::Source(path) => members.push(compile(line, path, session)?),
            Input::Compiled { path, whole } => members.extend(read(path, *whole)?),
            Input::Library { name, mode } => {
                if let Some(path) = find_library(name, &line.library_dirs, mode.archives_only)? {
                    members.extend(read(&path, mode.whole)?);
                }
            }
        }
    }
    let output = line.output.as_deref().unwrap_or(Path::new("a.out"));
    let mut members = needed(members, &line.wanted_symbols);
    if line.goal == Goal::Program {
        link_program(members, output, line, session)?;
    } else {
        // As with a real shared library, a program's own definitions come first.
        members.iter_mut().for_each(|member| member.on_demand = line.goal == Goal::SharedLibrary);
        save(output, &object::encode(&members).map_err(Failure::unlocated)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path, whole: bool) -> Result<Vec<Member>, Failure> {
    let bytes = fs::read(path).map_err(Failure::cannot(format!("read {}", path.display())))?;
    let mut members = object::decode(&bytes).map_err(|reason| {
        let error = Diagnostic::error(Loc::NONE, format!("cannot link {}: {reason}", path.display()));
        error.help("compile it again with this compiler, for instance after `make clean`")
    })?;
    members.iter_mut().for_each(|member| member.on_demand &= !whole);
    Ok(members)
}

fn find_library(name: &str, folders: &[PathBuf], archives_only: bool) -> Result<Option<PathBuf>, Failure> {
    let names = match name.strip_prefix(':') {
        Some(exact) => vec![exact.to_owned()],
        None if archives_only => vec![format!("lib{name}.a")],
        None => vec![format!("lib{name}.so"), format!("lib{name}.a")],
    };
    let mut candidates = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    match candidates.find(|path| path.is_file()) {
        _ if SYSTEM_LIBRARIES.contains(&name) => Ok(None),
        Some(path) => Ok(Some(path)),
        None => {
            let way_out = "build that library with this compiler too, and name its folder with -L";
            Err(Diagnostic::error(Loc::NONE, format!("cannot find -l{name}")).help(way_out).into())
        }
    }
}

/// The members that are always linked, and for each name that is lacking the first that defines it.
fn needed(members: Vec<Member>, asked_for: &[String]) -> Vec<Member> {
    let mut providers: FxHashMap<&str, usize> = FxHashMap::default();
    let (mut defined, mut wanted) = (FxHashSet::default(), vec!["main"]);
    wanted.extend(asked_for.iter().map(String::as_str));
    let mut chosen: Vec<bool> = members.iter().map(|member| !member.on_demand).collect();
    for (index, member) in members.iter().enumerate().rev() {
        providers.extend(member.defines.iter().map(|name| (name.as_str(), index)));
    }
    let mut fresh: Vec<usize> = (0..members.len()).filter(|&index| chosen[index]).collect();
    loop {
        for member in fresh.drain(..).map(|index| &members[index]) {
            defined.extend(member.defines.iter().map(String::as_str));
            wanted.extend(member.needs.iter().map(String::as_str));
        }
        let Some(name) = wanted.pop() else { break };
        if let Some(&index) = providers.get(name).filter(|_| !defined.contains(name)) {
            chosen[index] = true;
            fresh.push(index);
        }
    }
    let all = members.into_iter().zip(chosen);
    all.filter_map(|(member, chosen)| chosen.then_some(member)).collect()
}

fn job(members: Vec<Member>, output: &Path) -> Job {
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    Job::from_units(members.into_iter().map(Member::into_unit).collect(), &name)
}

fn link_program(
    members: Vec<Member>,
    output: &Path,
    line: &CompilerLine,
    session: &mut Session,
) -> Result<(), Failure> {
    let is_probe = cfg!(unix) && members.iter().any(|member| probes::is_autoconfs(member.path()));
    let probe = is_probe.then(|| object::encode(&members)).transpose().map_err(Failure::unlocated)?;
    let mut job = job(members, output);
    job.project.line_directives = line.line_directives;
    // Such as /dev/null.
    let is_discarded = output.exists() && !output.is_file() && !output.is_dir();
    if is_probe || is_discarded {
        if !translate::link_only(&job.project, &session.sources)? {
            return Err(run::no_main());
        }
        return probe.filter(|_| !is_discarded).map_or(Ok(()), |objects| write_probe(output, &objects));
    }
    job.project.unchecked.add(&line.unchecked);
    job.project.optimize = line.optimize;
    let files = run::translate_program(&mut job, session)?;
    let cannot_write = || Failure::cannot(format!("write {}", output.display()));
    let executable = path::absolute(output).map_err(cannot_write())?;
    let mut folder = executable.clone().into_os_string();
    folder.push("-go");
    crate::output::write(folder.as_ref(), &files, Overwrite::Ours)?;
    // `go build` replaces only an executable.
    if output.exists() {
        fs::remove_file(output).map_err(cannot_write())?;
    }
    run::go_build(folder.as_ref(), &executable)
}

fn write_probe(output: &Path, objects: &[u8]) -> Result<(), Failure> {
    let write = || {
        let own = env::current_exe()?.to_string_lossy().replace('\'', r"'\''");
        let start = format!(
            "#!/bin/sh\n# A probe that cxgo-rs has linked, and that is translated and built only if it is run.\nexec '{own}'"
        );
        fs::write(output, [start.as_bytes(), END_OF_SCRIPT, objects].concat())?;
        config::set_mode(output, 0o755)
    };
    write().map_err(Failure::cannot(format!("write {}", output.display())))
}

pub(in crate::cli) fn run_probe(
    script: &Path,
    arguments: &[OsString],
    session: &mut Session,
) -> Result<ExitCode, Failure> {
    let bytes = fs::read(script).map_err(Failure::cannot(format!("read {}", script.display())))?;
    let start = memchr::memmem::find(&bytes, END_OF_SCRIPT).map_or(0, |at| at + END_OF_SCRIPT.len());
    let members = object::decode(&bytes[start..]).map_err(Failure::unlocated)?;
    run::run(job(members, script), arguments, session)
}
