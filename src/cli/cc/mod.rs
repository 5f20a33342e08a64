//! `cxgo-rs cc`: stands in for a C compiler.
//!
//! Compiling checks a file and saves it as an `object`. All translating happens at the `link`.

mod dependencies;
mod link;
mod object;
mod probes;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use super::{Failure, Session, print};
use crate::config::compiler_line::{CompilerLine, Goal, Input};
use crate::front::FrontEnd;
use crate::preprocess;
use crate::translate::on_deep_stack;
pub(super) use link::run_probe;
use object::Member;

pub(super) const HELP: &str = "\
Takes gcc's command line, as in `make CC=\"cxgo-rs cc\"`:
  -c, -E, -o FILE          Compile, or only preprocess; otherwise link. Linking `-o prog` gives
                           the executable prog and its Go module prog-go
  -I, -D, -U, -std=, ...   As for translating; also -x c, - for standard input, and @FILE
  -l NAME, -L DIR          Link libNAME.so or libNAME.a, made of these objects
  -Wl,WORD,...             Libraries, files, -u and --whole-archive as for ld; also -Xlinker
  -shared, -r              Make a library, or one object of several
  -M, -MD, -MF, -MP, -MT   Write dependencies for make
  --host-headers           Also search the system's headers
  --optimize               When linking: speed before readability
  --unchecked[=F,...]      When linking: no bounds checks in these functions, or in all
Warning, debugging and optimisation flags are accepted. Those that change meaning are refused.";

/// The gcc that the predefined macros describe.
const GCC_VERSION: &str = "12.2.0";
/// The variables of the environment that gcc reads, and the flag that each of their folders amounts to.
const SEARCH_PATHS: [(&str, &str); 3] =
    [("CPATH", "-I"), ("C_INCLUDE_PATH", "-isystem"), ("LIBRARY_PATH", "-L")];

pub(super) fn cc(mut words: Vec<OsString>, session: &mut Session) -> Result<ExitCode, Failure> {
    for (variable, flag) in SEARCH_PATHS {
        for folder in env::var_os(variable).iter().flat_map(env::split_paths) {
            words.extend([flag.into(), folder.into()]);
        }
    }
    let line = CompilerLine::parse(words, Path::new("")).map_err(Failure::unlocated)?;
    if let Some(flag) = line.unknown.first() {
        return Err(Failure::unlocated(format!("unknown flag `{flag}`")));
    }
    let asks_version = line.verbose && line.inputs.is_empty();
    if let Some(question) = line.question.as_deref().or(asks_version.then_some("--version")) {
        return print(format!("{}\n", answer(question)).as_bytes());
    }
    if line.inputs.is_empty() {
        return Err(Failure::unlocated("no input files"));
    }
    refuse_to_overwrite_input(&line)?;
    if line.goal > Goal::Compile {
        return link::link(&line, session);
    }
    let sources = line.inputs.iter().filter_map(|input| match input {
        Input::Source(path) => Some(Ok(path)),
        Input::Compiled { path, .. } => {
            Some(Err(Failure::unlocated(format!("{} is not a C file; try -x c", path.display()))))
        }
        Input::Library { .. } => None,
    });
    let sources: Vec<&PathBuf> = sources.collect::<Result<_, _>>()?;
    if sources.len() > 1 && line.output.is_some() {
        return Err(Failure::unlocated("-o with -c or -E takes one file"));
    }
    for source in sources {
        if line.goal == Goal::Preprocess {
            preprocess_only(&line, source, session)?;
            continue;
        }
        let member = compile(&line, source, session)?;
        if line.goal == Goal::Compile {
            let object = object::encode(&[member]).map_err(Failure::unlocated)?;
            save(&line.output.clone().unwrap_or_else(|| default_object(source)), &object)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn refuse_to_overwrite_input(line: &CompilerLine) -> Result<(), Failure> {
    let written = [&line.output, &line.dependencies.file].into_iter().flatten();
    let written = Vec::from_iter(written.filter(|path| path.is_file()).flat_map(fs::canonicalize));
    for input in &line.inputs {
        if let Input::Source(path) | Input::Compiled { path, .. } = input
            && path.canonicalize().is_ok_and(|path| written.contains(&path))
        {
            return Err(Failure::unlocated(format!("{} is both an input and an output", path.display())));
        }
    }
    Ok(())
}

fn answer(question: &str) -> String {
    match question {
        "--help" => HELP.into(),
        "--version" => {
            format!("cxgo-rs cc {}, which reads C as gcc {GCC_VERSION} does", env!("CARGO_PKG_VERSION"))
        }
        "-dumpversion" | "-dumpfullversion" => GCC_VERSION.into(),
        "-dumpmachine" => "x86_64-linux-gnu".into(),
        // gcc repeats the name of a program or file that is not in its own folders.
        _ => question.split_once('=').map_or("", |(_, name)| name).into(),
    }
}

fn default_object(source: &Path) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension("o")
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    match path == Path::new("-") {
        true => print(bytes).map(drop),
        false => fs::write(path, bytes).map_err(Failure::cannot(format!("write {}", path.display()))),
    }
}

fn preprocess_only(line: &CompilerLine, source: &Path, session: &mut Session) -> Result<(), Failure> {
    let spec = line.unit(source, Path::new(""));
    let sources = session.sources.through(&spec.view);
    let preprocessed = on_deep_stack(|| FrontEnd::new(&sources).preprocess(&spec))?;
    let mut text = preprocess::print(&preprocessed, &sources);
    session.warnings.extend(preprocessed.warnings);
    dependencies::write(line, source, &sources.snapshot())?;
    if line.no_line_markers {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        text = lines.filter(|line| !line.starts_with(b"# ")).flatten().copied().collect();
    }
    match line.dependencies.only {
        true => Ok(()),
        false => save(line.output.as_deref().unwrap_or(Path::new("-")), &text),
    }
}

fn compile(line: &CompilerLine, source: &Path, session: &mut Session) -> Result<Member, Failure> {
    let mut spec = line.unit(source, Path::new(""));
    let sources = session.sources.through(&spec.view);
    let front_end = FrontEnd::new(&sources);
    let (unit, warnings) = on_deep_stack(|| {
        let file = sources.open(&spec.path).ok().flatten();
        if file.is_some_and(|file| memchr::memmem::find(&file.bytes, b"__stub_").is_some()) {
            probes::define_stubs(&mut spec, &front_end);
        }
        let preprocessed = front_end.preprocess(&spec)?;
        let unit = front_end.parse(&spec, &preprocessed)?;
        match probes::refusal(source, &unit, &front_end) {
            Some(error) => Err(vec![error]),
            None => Ok((unit, preprocessed.warnings)),
        }
    })?;
    session.warnings.extend(warnings);
    let files = sources.snapshot();
    dependencies::write(line, source, &files)?;
    Ok(Member::new(spec, &unit, files))
}
