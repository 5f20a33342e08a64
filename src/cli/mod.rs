//! The command line: arguments become a `Job`, a command acts on it, and a `Failure` becomes a
//! message and an exit status.

mod arguments;
mod cc;
mod crash;
mod generate;
pub mod internal_error;
mod job;
mod progress;
mod run;
#[cfg(unix)]
mod stand_in;
mod translating;
mod verify;

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use rustc_hash::FxHashSet;

use crate::config::c_flags::CFlags;
use crate::output::{self, OutputFile, Overwrite};
use crate::pointers::Share;
use crate::source::{Diagnostic, Loc, Sources};
pub use arguments::pointer_mode;
use arguments::{Arguments, Command, Writing};
use job::Job;
pub use verify::first_difference;

/// `EX_SOFTWARE` of `sysexits.h`.
const INTERNAL_ERROR: u8 = 70;

enum Failure {
    Usage(clap::Error),
    Input(Vec<Diagnostic>),
}

impl Failure {
    fn usage(message: impl std::fmt::Display) -> Failure {
        Failure::Usage(Arguments::command().error(clap::error::ErrorKind::InvalidValue, message))
    }

    fn unlocated(message: impl Into<String>) -> Failure {
        Diagnostic::error(Loc::NONE, message).into()
    }

    /// For `map_err`: "cannot `action`: the system's reason".
    fn cannot(action: impl std::fmt::Display) -> impl FnOnce(io::Error) -> Failure {
        move |error| Failure::unlocated(format!("cannot {action}: {error}"))
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Input(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Failure {
        Failure::Input(diagnostics)
    }
}

/// The files of a run, and its warnings. Those are held back so that an error can come first.
#[derive(Default)]
struct Session {
    sources: Sources,
    warnings: Vec<Diagnostic>,
}

impl Session {
    fn report(&self, diagnostics: &[Diagnostic]) {
        let mut stderr = io::stderr().lock();
        let colour = stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none();
        for diagnostic in diagnostics {
            let _ = stderr.write_all(self.sources.render(diagnostic, colour).as_bytes());
        }
    }

    fn report_warnings(&mut self) {
        let mut seen = FxHashSet::default();
        self.warnings.retain(|warning| seen.insert((warning.loc, warning.message.clone())));
        self.report(&self.warnings);
        self.warnings.clear();
    }
}

/// Runs a command line, whose first word is the program's name.
pub fn main(words: Vec<OsString>) -> ExitCode {
    internal_error::capture_panic_reports();
    let mut session = Session::default();
    let status = match internal_error::catch_located(|| dispatch(words, &mut session)) {
        Ok(Ok(status)) => status,
        Ok(Err(Failure::Usage(error))) => error.exit(),
        Ok(Err(Failure::Input(diagnostics))) => {
            session.report(&diagnostics);
            ExitCode::FAILURE
        }
        Err(panic) => {
            session.report(&[panic.diagnostic()]);
            ExitCode::from(INTERNAL_ERROR)
        }
    };
    session.report_warnings();
    status
}

/// The commands and their options, apart from gcc's flags.
pub fn command() -> clap::Command {
    Arguments::command()
}

fn dispatch(mut words: Vec<OsString>, session: &mut Session) -> Result<ExitCode, Failure> {
    if words.get(1).is_some_and(|word| word == "cc") {
        return cc::cc(words.split_off(2), session);
    }
    let (flags, words) = CFlags::extract(words).map_err(Failure::usage)?;
    let mut arguments = Arguments::try_parse_from(words).map_err(Failure::Usage)?;
    match arguments.command {
        None => {
            arguments.translate.reclaim_file();
            let job = Job::new(&arguments.translate.input, &flags, session)?;
            translating::translate(job, &arguments.translate, session)
        }
        Some(Command::Run(run)) => run::run(Job::new(&run.input, &flags, session)?, &run.arguments, session),
        Some(Command::Verify(run)) => {
            verify::verify(Job::new(&run.input, &flags, session)?, &run.arguments, session)
        }
        Some(Command::Cc) => Err(Failure::usage("`cc` must come before the flags")),
        Some(Command::Generate(options)) => generate::generate(&options, &flags, session),
        Some(Command::File(options)) => translating::one_file(&options, &flags, session),
        Some(Command::RunProbe { script, arguments }) => cc::run_probe(&script, &arguments, session),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "cxgo-rs", &mut script);
            print(&script)
        }
        Some(Command::Version) => print(command().render_version().as_bytes()),
    }
}

/// Writes the folder, or with `--check` says how it differs. Also returns the files that hold edits.
fn deliver(
    folder: &Path,
    (files, share): (&[OutputFile], Option<&Share>),
    options: &Writing,
    session: &mut Session,
) -> Result<(ExitCode, Vec<String>), Failure> {
    job::check_package(folder, files)?;
    let earlier = share.zip(output::recorded_share(folder));
    session.warnings.extend(earlier.and_then(|(share, earlier)| share.collapse_since(&earlier)));
    if options.check {
        let diff = output::diff(folder, files)?;
        print(diff.as_bytes())?;
        return Ok((ExitCode::from(u8::from(!diff.is_empty())), Vec::new()));
    }
    let overwrite = if options.merge { Overwrite::Merged } else { overwrite(options.force) };
    let outcome = output::maintain(folder, files, share.map(Share::to_text), overwrite)?;
    if outcome.conflicts.is_empty() {
        Ok((ExitCode::SUCCESS, outcome.merged))
    } else {
        Err(outcome.conflicts.into())
    }
}

fn overwrite(force: bool) -> Overwrite {
    if force { Overwrite::Any } else { Overwrite::Ours }
}

fn print(text: &[u8]) -> Result<ExitCode, Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::cannot("print")(error)),
        _ => Ok(ExitCode::SUCCESS),
    }
}
