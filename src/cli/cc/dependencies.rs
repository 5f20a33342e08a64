//! The rule for `make` that the `-M` flags ask for.

use std::path::Path;

use super::{default_object, save};
use crate::cli::Failure;
use crate::config::compiler_line::{CompilerLine, Goal, quoted_for_make};
use crate::source::{BUNDLED_ROOT, SavedFile};

pub(super) fn write(line: &CompilerLine, source: &Path, files: &[SavedFile]) -> Result<(), Failure> {
    let options = &line.dependencies;
    if !options.wanted && !options.only {
        return Ok(());
    }
    let quoted = |path: &Path| quoted_for_make(&path.to_string_lossy());
    let own_output = line.output.clone().filter(|_| line.goal != Goal::Preprocess);
    let target = match &options.targets[..] {
        [] => quoted(&own_output.unwrap_or_else(|| default_object(source))),
        targets => targets.join(" "),
    };
    let is_source = |file: &&SavedFile| {
        file.spellings.iter().any(|path| path == source || path == Path::new("/dev/stdin"))
    };
    let spelling = |file: &SavedFile| {
        let on_disk = file.spellings.iter().filter(|path| !path.starts_with(BUNDLED_ROOT));
        let path = on_disk.min_by_key(|path| path.as_os_str().len()).unwrap_or(&file.canonical_path);
        quoted(path.strip_prefix(".").unwrap_or(path))
    };
    let headers: Vec<String> = files.iter().filter(|file| !is_source(file)).map(spelling).collect();
    let mut rule = format!("{target}:");
    if source != Path::new("-") {
        rule += &format!(" {}", quoted(source));
    }
    rule.extend(headers.iter().map(|header| format!(" \\\n {header}")));
    rule.push('\n');
    if options.phony_headers {
        rule.extend(headers.iter().map(|header| format!("{header}:\n")));
    }
    let default = match (&line.output, options.only) {
        (output, true) => output.clone().unwrap_or("-".into()),
        (Some(output), false) => output.with_extension("d"),
        (None, false) => default_object(source).with_extension("d"),
    };
    save(options.file.as_ref().unwrap_or(&default), rule.as_bytes())
}
