//! Reads `compile_commands.json`, in which a build tool lists the command for each file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::document::Document;
use super::join;
use crate::config::compiler_line::CompilerLine;
use crate::project::UnitSpec;
use crate::source::{Diagnostic, Loc, Sources};

const FILE_NAME: &str = "compile_commands.json";

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
    output: Option<PathBuf>,
}

pub struct Database {
    /// Without their Go files' names.
    pub units: Vec<UnitSpec>,
    /// The targets that the units belong to.
    pub targets: Vec<String>,
}

/// With no `wanted` targets, every C file is taken. `path` may be the database's folder.
pub fn load(
    path: &Path,
    wanted: &[String],
    sources: &Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Database, Diagnostic> {
    let path = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
    let problem = |message: String| format!("{}: {message}", path.display());
    let error = |message| Diagnostic::error(Loc::NONE, problem(message));
    let mut warn = |message| warnings.push(Diagnostic::warning(Loc::NONE, problem(message)));
    let here = std::env::current_dir().unwrap_or_default();
    let (mut units, mut targets, mut taken) = (Vec::<UnitSpec>::new(), Vec::new(), FxHashMap::default());
    let mut unknown_flags = FxHashSet::default();
    for entry in entries(&Document::open(&path, sources)?)? {
        let folder = join(path.parent().unwrap_or(Path::new("")), &entry.directory);
        let folder = folder.strip_prefix(&here).unwrap_or(&folder);
        let file = join(folder, &entry.file);
        let line = entry.line(folder);
        let output = entry.output.as_ref().or(line.as_ref().ok().and_then(|line| line.output.as_ref()));
        let target = output.and_then(|output| target_of(output, &entry.file));
        let is_wanted = wanted.is_empty() || target.as_ref().is_some_and(|name| wanted.contains(name));
        targets.extend(target.filter(|name| !targets.contains(name)));
        if !is_wanted {
            continue;
        }
        if !file.extension().is_some_and(|extension| extension == "c" || extension == "i") {
            warn(format!("{} is left out, since it is not C", file.display()));
            continue;
        }
        let line = line.map_err(|reason| error(format!("the command for {}: {reason}", file.display())))?;
        for flag in line.unknown.iter().filter(|flag| unknown_flags.insert((*flag).clone())) {
            warn(format!("the unknown flag `{flag}` is not applied"));
        }
        let unit = line.unit(&entry.file, folder);
        let first = *taken.entry(file.canonicalize().unwrap_or(file)).or_insert(units.len());
        match units.get(first) {
            None => units.push(unit),
            Some(earlier) if earlier.macros == unit.macros => {}
            Some(_) => warn(format!(
                "{} is compiled again with other macros; the first command counts",
                unit.path.display()
            )),
        }
    }
    if let Some(name) = wanted.iter().find(|name| !targets.contains(name)) {
        let known = match targets.is_empty() {
            true => "the names of its object files show no targets".into(),
            false => format!("the targets are {}", targets.join(", ")),
        };
        return Err(error(format!("there is no target `{name}`")).help(known));
    }
    if units.is_empty() {
        return Err(error("it lists no C file".into()));
    }
    targets.retain(|name| wanted.is_empty() || wanted.contains(name));
    Ok(Database { units, targets })
}

fn entries(document: &Document) -> Result<Vec<Entry>, Diagnostic> {
    serde_json::from_str(&document.text).map_err(|error| {
        let earlier_lines = document.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
        Diagnostic::error(document.loc_of_byte(offset), format!("not a compilation database: {message}"))
    })
}

impl Entry {
    fn line(&self, folder: &Path) -> Result<CompilerLine, String> {
        let words = match (&self.arguments, &self.command) {
            (Some(arguments), _) => arguments.clone(),
            (None, Some(command)) => shlex::split(command).ok_or("it has an unclosed quote")?,
            (None, None) => return Err("it has neither `arguments` nor `command`".into()),
        };
        CompilerLine::parse(words.into_iter().skip(1).map(OsString::from).collect(), folder)
    }
}

/// CMake puts a target's objects in `NAME.dir`, Meson in `NAME.p`, and Automake may call them `NAME-stem.o`.
fn target_of(object: &Path, source: &Path) -> Option<String> {
    let mut folders = object.parent()?.iter().rev().filter_map(|part| part.to_str());
    let by_folder = folders.find_map(|part| part.strip_suffix(".dir").or(part.strip_suffix(".p")));
    let by_name =
        || object.file_stem()?.to_str()?.strip_suffix(source.file_stem()?.to_str()?)?.strip_suffix('-');
    by_folder.or_else(by_name).map(Into::into)
}
