//! The command line: arguments become a `Job`, a command acts on it, and a `Failure` becomes a
//! message and an exit status.

mod arguments;
pub mod c_flags;
pub mod internal_error;
mod job;
mod run;
mod verify;

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::output::{self, Destination, Overwrite};
use crate::preprocess::{self, Preprocessor};
use crate::project::Explain;
use crate::source::{Diagnostic, Loc, Sources};
pub use arguments::pointer_mode;
use arguments::{Arguments, Command, Translate};
use c_flags::CFlags;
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
        self.report(&self.warnings);
        self.warnings.clear();
    }
}

/// Runs a command line, whose first word is the program's name.
pub fn main(words: Vec<OsString>) -> ExitCode {
    internal_error::capture_panic_reports();
    let mut session = Session::default();
    let status = match internal_error::catch(|| dispatch(words, &mut session)) {
        Ok(Ok(status)) => status,
        Ok(Err(Failure::Usage(error))) => error.exit(),
        Ok(Err(Failure::Input(diagnostics))) => {
            session.report(&diagnostics);
            ExitCode::FAILURE
        }
        Err(report) => {
            let error = Diagnostic::error(Loc::NONE, format!("internal error: {report}"));
            session
                .report(&[error
                    .help("this is a bug in cxgo-rs; please report it with the C that causes it")]);
            ExitCode::from(INTERNAL_ERROR)
        }
    };
    session.report_warnings();
    status
}

fn dispatch(words: Vec<OsString>, session: &mut Session) -> Result<ExitCode, Failure> {
    let (flags, words) = CFlags::extract(words).map_err(Failure::usage)?;
    let mut arguments = Arguments::try_parse_from(words).map_err(Failure::Usage)?;
    match arguments.command {
        None => {
            arguments.translate.reclaim_file();
            let job = Job::new(&arguments.translate.input, &flags, session)?;
            if arguments.translate.preprocess {
                preprocess(&job, session)
            } else {
                translate(job, &arguments.translate, session)
            }
        }
        Some(Command::Run(run)) => run::run(
            Job::new(&run.input, &flags, session)?,
            &run.arguments,
            session,
        ),
        Some(Command::Verify(run)) => verify::verify(
            Job::new(&run.input, &flags, session)?,
            &run.arguments,
            session,
        ),
        Some(Command::Version) => print(Arguments::command().render_version().as_bytes()),
    }
}

fn translate(
    mut job: Job,
    options: &Translate,
    session: &mut Session,
) -> Result<ExitCode, Failure> {
    if options.package.is_some() {
        job.project.package.clone_from(&options.package);
    }
    if !options.api.is_empty() {
        job.project.api.clone_from(&options.api);
    }
    job.project.instance |= options.instance;
    job.project.naming.style = options.naming.unwrap_or(job.project.naming.style);
    job.project.explain = options
        .explain
        .clone()
        .map(|name| name.map_or(Explain::Summary, Explain::Named));
    let folder = options.out.as_ref().unwrap_or(&job.out).clone();
    let destination = Destination::locate(&folder, options.module.as_deref(), &job.name)?;
    let (_, files) = job.translate(&destination, session)?;
    if options.check {
        let diff = output::diff(&folder, &files)?;
        print(diff.as_bytes())?;
        return Ok(ExitCode::from(u8::from(!diff.is_empty())));
    }
    let overwrite = if options.force {
        Overwrite::Any
    } else {
        Overwrite::Ours
    };
    output::write(&folder, &files, overwrite)?;
    Ok(ExitCode::SUCCESS)
}

fn preprocess(job: &Job, session: &mut Session) -> Result<ExitCode, Failure> {
    let preprocessor = Preprocessor::new(&session.sources);
    let mut text = Vec::new();
    for unit in &job.project.units {
        let preprocessed = preprocessor.run(unit)?;
        text.extend(preprocess::print(&preprocessed, &session.sources));
        session.warnings.extend(preprocessed.warnings);
    }
    print(&text)
}

fn print(text: &[u8]) -> Result<ExitCode, Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::cannot("print")(error)),
        _ => Ok(ExitCode::SUCCESS),
    }
}
