//! Names the C behind a program's death by an access out of bounds, for `run` and `verify`.
//!
//! The program is the plain translation and one more package, which copies Go's report of a crash
//! to a file. The C lines are worked out only after a crash.

mod lines;
mod report;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::output::{self, OutputFile};
use crate::project::Project;
use crate::source::{Diagnostic, Sources};
use crate::translate;
use lines::CLines;
use report::Report;

/// Makes the module `program` write to a `Log`.
pub(super) fn add_logging(files: &mut Vec<OutputFile>) {
    let taken = Vec::from_iter(files.iter().map(|file| file.path.as_str()));
    let path = output::go_file_names(&["cxgo_crashlog"], &taken).remove(0);
    files.extend([
        OutputFile { path, text: "package main\n\nimport _ \"program/cxrt/crashlog\"\n".into() },
        OutputFile { path: "cxrt/crashlog/crashlog.go".into(), text: include_str!("crashlog.go").into() },
    ]);
}

/// The file in which a child of this process reports its crash.
pub(super) struct Log(PathBuf);

impl Log {
    /// The program also runs if the file cannot be made.
    pub fn beside(executable: &Path) -> Log {
        let mut path = executable.as_os_str().to_owned();
        path.push(format!(".crash{}", std::process::id()));
        _ = File::create(&path);
        Log(path.into())
    }

    /// An error at the access, if the program that was built of `files` died of one out of bounds.
    pub fn diagnose(self, project: &Project, files: &[OutputFile], sources: &Sources) -> Option<Diagnostic> {
        let text = fs::read(&self.0).ok()?;
        let text = String::from_utf8_lossy(&text);
        let report = Report::parse(&text)?;
        let lines = CLines::new(project, files, sources)?;
        let statements = translate::statements(project, sources).ok()?;
        let (loc, function) = report.frames.iter().find_map(|frame| {
            let (file, line) = lines.of(frame)?;
            let here = statements.iter().filter(|(loc, _)| lines::is_on(sources, *loc, file, line));
            // One line may hold several functions.
            here.min_by_key(|(loc, function)| (!frame.is_in(function.as_str()), *loc))
        })?;
        let error =
            Diagnostic::error(*loc, format!("`{function}` reads or writes out of bounds: {}", report.cause));
        if project.unchecked.covers(function.as_str()) {
            return Some(error);
        }
        Some(
            error.help(format!(
                "mend the C, or if gcc's build gets away with this, pass --unchecked={function}"
            )),
        )
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}
