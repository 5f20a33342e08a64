//! Golden-file tests for those who write override headers and rewrite rules.

use std::path::Path;

use crate::output::{self, OutputFile, Overwrite};
use crate::project::Project;
use crate::source::{Diagnostic, Sources};
use crate::translate::translate;

/// Compares a project's Go, without the runtime, with the files in `folder`. The error is a diff, or
/// the translator's messages. With `UPDATE_GOLDENFILES=1` in the environment it writes the files.
///
/// ```no_run
/// let sources = cxgo_rs::source::Sources::default();
/// let config = cxgo_rs::config::load("cxgo.yml".as_ref(), &sources, &mut Vec::new()).unwrap();
/// cxgo_rs::golden::check(&config.project, &sources, "expected".as_ref()).unwrap();
/// ```
pub fn check(project: &Project, sources: &Sources, folder: &Path) -> Result<(), String> {
    let render =
        |errors: Vec<Diagnostic>| String::from_iter(errors.iter().map(|error| sources.render(error, false)));
    let project = Project { runtime_path: "golden/cxrt".into(), ..project.clone() };
    let generated = translate(&project, sources).map_err(render)?.files;
    let files =
        Vec::from_iter(generated.into_iter().map(|file| OutputFile { path: file.name, text: file.text }));
    if std::env::var_os("UPDATE_GOLDENFILES").is_some_and(|value| value == "1") {
        return output::write(folder, &files, Overwrite::Any).map_err(render);
    }
    let diff = output::diff(folder, &files).map_err(render)?;
    if diff.is_empty() { Ok(()) } else { Err(diff) }
}
