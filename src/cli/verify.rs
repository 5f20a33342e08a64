//! `cxgo-rs verify`: builds the C with the C compiler and its translation with Go, runs one after
//! the other on the same input, and compares standard output, standard error and exit status.

use std::env::consts::EXE_SUFFIX;
use std::env::{self};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use super::job::Job;
use super::{Failure, Session, crash, run};
use crate::config::{builtins, c_flags};
use crate::project::UnitSpec;
use crate::source::{Diagnostic, Loc};

/// How many bytes of a line are shown on each side of a difference.
const CONTEXT: usize = 60;

pub(super) fn verify(
    mut job: Job,
    arguments: &[OsString],
    session: &mut Session,
) -> Result<ExitCode, Failure> {
    let mut files = run::translate_program(&mut job, session)?;
    crash::add_logging(&mut files);
    let scratch = tempfile::tempdir().map_err(Failure::cannot("make a folder to build in"))?;
    let c_build = build_c(&job.project.units, scratch.path())?;
    let go_build = run::build(&files, &scratch.path().join("go"))?;

    let input = scratch.path().join("input");
    save_input(&input).map_err(Failure::cannot("read standard input"))?;
    let observe = |executable: &Path| {
        File::open(&input)
            .and_then(|input| run::program(executable, &job.name, arguments).stdin(input).output())
            .map_err(Failure::cannot("start the program"))
    };
    let log = crash::Log::beside(&go_build);
    let Some(difference) = difference(&observe(&c_build)?, &observe(&go_build)?) else {
        return Ok(ExitCode::SUCCESS);
    };
    let mut errors = Vec::from_iter(log.diagnose(&job.project, &files, &session.sources));
    errors.push(Diagnostic::error(Loc::NONE, difference));
    Err(errors.into())
}

/// A terminal counts as empty input, or a program that reads none would seem to hang.
fn save_input(path: &Path) -> io::Result<()> {
    let mut file = File::create(path)?;
    if !io::stdin().is_terminal() {
        io::copy(&mut io::stdin(), &mut file)?;
    }
    Ok(())
}

fn build_c(units: &[UnitSpec], scratch: &Path) -> Result<PathBuf, Failure> {
    let executable = scratch.join(format!("program{EXE_SUFFIX}"));
    let mut link = compiler();
    for (number, unit) in units.iter().enumerate() {
        let predef = scratch.join("predef.h");
        fs::write(&predef, builtins::without_declarations(&unit.predef))
            .map_err(Failure::cannot("write a temporary file"))?;
        let object = scratch.join(format!("{number}.o"));
        run::run_tool(
            compiler()
                .args(["-w", "-c", "-xc", "-include"])
                .arg(predef)
                .args(c_flags::for_compiler(unit))
                .arg(c_flags::as_operand(&unit.path))
                .arg("-o")
                .arg(&object),
        )?;
        link.arg(object);
    }
    run::run_tool(link.args(["-lm", "-pthread", "-o"]).arg(&executable))?;
    Ok(executable)
}

/// `$CC`, which may carry flags, or else `cc`.
fn compiler() -> Command {
    let line = env::var("CC").unwrap_or_default();
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    command.args(words);
    command
}

fn difference(c: &Output, go: &Output) -> Option<String> {
    let status = || format!("the exit status differs\n  C:  {}\n  Go: {}", c.status, go.status);
    first_difference("standard output", &c.stdout, &go.stdout)
        .or_else(|| first_difference("standard error", &c.stderr, &go.stderr))
        .or_else(|| (c.status != go.status).then(status))
}

/// Describes where a stream of the C build and of the Go build part ways, if they do.
pub fn first_difference(stream: &str, c: &[u8], go: &[u8]) -> Option<String> {
    if c == go {
        return None;
    }
    let same = c.iter().zip(go).take_while(|(a, b)| a == b).count();
    let line = memchr::memchr_iter(b'\n', &c[..same]).count() + 1;
    let line_start = memchr::memrchr(b'\n', &c[..same]).map_or(0, |newline| newline + 1);
    let excerpt = |bytes: &[u8]| {
        let rest = &bytes[same..bytes.len().min(same + CONTEXT)];
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |newline| newline + 1);
        let shown = &bytes[line_start.max(same.saturating_sub(CONTEXT))..same + length];
        let end = if rest.is_empty() { ", then nothing" } else { "" };
        format!("\"{}\"{end}", shown.escape_ascii())
    };
    let column = same - line_start + 1;
    Some(format!(
        "{stream} differs at line {line}, byte {column}\n  C:  {}\n  Go: {}",
        excerpt(c),
        excerpt(go)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_first_line_that_differs() {
        assert_eq!(first_difference("output", b"a\n", b"a\n"), None);
        assert_eq!(
            first_difference("output", b"a\nbc\nd\n", b"a\nb").unwrap(),
            "output differs at line 2, byte 2\n  C:  \"bc\\n\"\n  Go: \"b\", then nothing"
        );
    }
}
