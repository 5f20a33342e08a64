//! A C compiler's whole command line, as a makefile or a compilation database has it.
//!
//! A flag is acted on, refused if it would change the program's meaning, or passed over if it only
//! concerns warnings, debugging or machine code. Anything else is unknown.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::linker_flags::{LinkerFlags, Mode, Request};
use crate::config;
use crate::config::c_flags::{CFlags, value_of};
use crate::project::{Unchecked, UnitSpec};

const MAX_RESPONSE_FILES: usize = 2000;

// In these lists, `*` stands for any ending.
const REFUSED: &str = "-funsigned-char -fno-signed-char -funsigned-bitfields -fno-signed-bitfields -fshort-enums \
    -fshort-wchar -fpack-struct* -ftrapv -fsingle-precision-constant -fgnu89-inline -fms-extensions \
    -fplan9-extensions -fopenmp* -fopenacc -fexec-charset=* -fwide-exec-charset=* -finput-charset=* -fsso-struct=* \
    -fleading-underscore -m16 -m32 -mx32 -mms-bitfields -mlong-double-64 -mlong-double-128 -mfpmath=387 \
    -mbig-endian -S -dM -dD -MG -imacros* -traditional* -nostartfiles -T* -e --entry*";
const PASSED_OVER: &str = "-W* -O* -g* -f* -m* -w -s -p -pg -pipe -pedantic* -pthread -static* -rdynamic -pie \
    -no-pie -nostdlib -nodefaultlibs -shared-libgcc -save-temps* --coverage --param=* -C -CC -Qunused-arguments";
const PASSED_OVER_WITH_VALUE: &str = "--param -Xassembler -z";
const QUESTIONS: &str = "--version --help -dumpversion -dumpfullversion -dumpmachine -print-*";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Preprocess,
    CheckSyntax,
    Compile,
    /// `-r`: several objects as one.
    Combine,
    SharedLibrary,
    #[default]
    Program,
}

#[derive(Debug)]
pub enum Input {
    Source(PathBuf),
    /// An object or a library. All of a `whole` archive is linked, needed or not.
    Compiled {
        path: PathBuf,
        whole: bool,
    },
    /// `-l`
    Library {
        name: String,
        mode: Mode,
    },
}

/// The flags that start with `-M`.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// `-M`: the rule stands in place of the preprocessed text.
    pub only: bool,
    pub wanted: bool,
    pub file: Option<PathBuf>,
    /// As `make` is to read them.
    pub targets: Vec<String>,
    pub phony_headers: bool,
}

#[derive(Debug, Default)]
pub struct CompilerLine {
    flags: CFlags,
    pub goal: Goal,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    pub library_dirs: Vec<PathBuf>,
    /// `-u`: names to link even if nothing uses them.
    pub wanted_symbols: Vec<String>,
    pub dependencies: Dependencies,
    pub no_line_markers: bool,
    pub verbose: bool,
    pub line_directives: bool,
    pub unchecked: Unchecked,
    pub optimize: bool,
    /// A flag such as `--version`, which asks for an answer and no work.
    pub question: Option<String>,
    pub unknown: Vec<String>,
    no_standard_headers: bool,
    host_headers: bool,
    /// `-x c`, which holds for the inputs after it.
    all_is_c: bool,
    linker: LinkerFlags,
    /// The positions in `inputs` of the files that only the linker is told of.
    linker_files: Vec<usize>,
    /// What the linker is told to make, which counts only if it runs.
    linker_output: Option<PathBuf>,
}

pub fn listed(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|entry| entry.strip_suffix('*').map_or(entry == word, |start| word.starts_with(start)))
}

pub fn refusal(flag: &str) -> String {
    format!("`{flag}` is not supported: the Go behaves as gcc's default build for x86-64 Linux")
}

impl CompilerLine {
    /// `words` lacks the compiler's name, and was meant to be run in `folder`.
    pub fn parse(words: Vec<OsString>, folder: &Path) -> Result<CompilerLine, String> {
        let mut line = CompilerLine::default();
        let words = expanded(words, folder)?;
        line.linker.mode.archives_only = words.iter().any(|word| word == "-static" || word == "-static-pie");
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match word.to_str() {
                Some(flag) if flag.starts_with('-') && flag != "-" => line.flag(flag, &mut words)?,
                _ => line.file(word.into())?,
            }
        }
        if let Some(flag) = &line.linker.awaiting {
            return Err(format!("the linker's flag `-{flag}` needs a value"));
        }
        if line.goal > Goal::Compile {
            line.output = line.linker_output.take().or(line.output);
        } else {
            line.linker_files.iter().rev().for_each(|&position| _ = line.inputs.remove(position));
        }
        line.flags.rebase(folder);
        Ok(line)
    }

    /// The unit for a source that the line names, still without a Go file.
    pub fn unit(&self, source: &Path, folder: &Path) -> UnitSpec {
        let mut unit = UnitSpec { path: folder.join(source), ..UnitSpec::default() };
        unit.view.hides_library = self.no_standard_headers;
        if self.host_headers {
            unit.view.last_dirs = config::host_include_dirs();
        }
        self.flags.apply(&mut unit);
        if source == Path::new("-") {
            unit.path = "/dev/stdin".into();
            unit.quote_dirs.insert(0, folder.into());
        }
        unit
    }

    fn file(&mut self, path: PathBuf) -> Result<(), String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_header = extension == "h" && self.goal == Goal::Preprocess;
        if self.all_is_c || is_header || listed("c i", &extension) || path == Path::new("-") {
            self.inputs.push(Input::Source(path));
        } else if listed("cc cpp cxx C c++ m mm s S asm", &extension) {
            return Err(format!("{} is not C", path.display()));
        } else if self.linker.awaiting.is_some() {
            // gcc hands it on in its place, as in `-Wl,-rpath /lib`.
            self.linker_word(&path.to_string_lossy())?;
        } else {
            self.inputs.push(Input::Compiled { path, whole: self.linker.mode.whole });
        }
        Ok(())
    }

    fn flag(&mut self, flag: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<(), String> {
        let with_value = ["-MF", "-MT", "-MQ", "-Xlinker", "-o", "-L", "-l", "-u", "-x"];
        if let Some(name) = with_value.into_iter().find(|name| flag.starts_with(name) && flag != "-undef") {
            return self.valued_flag(name, value_of(name, flag, rest)?);
        }
        let mut aim_at = |goal| self.goal = self.goal.min(goal);
        match flag {
            "-E" => aim_at(Goal::Preprocess),
            "-fsyntax-only" => aim_at(Goal::CheckSyntax),
            "-c" => aim_at(Goal::Compile),
            "-r" => aim_at(Goal::Combine),
            "-shared" => aim_at(Goal::SharedLibrary),
            "-M" | "-MM" => {
                aim_at(Goal::Preprocess);
                self.dependencies.only = true;
            }
            "-MD" | "-MMD" => self.dependencies.wanted = true,
            "-MP" => self.dependencies.phony_headers = true,
            "-P" => self.no_line_markers = true,
            "-v" => self.verbose = true,
            "-nostdinc" => self.no_standard_headers = true,
            "--line-directives" => self.line_directives = true,
            "--optimize" => self.optimize = true,
            "--unchecked" => self.unchecked.all = true,
            _ if let Some(list) = flag.strip_prefix("--unchecked=") => {
                self.unchecked.add(&Unchecked::parse(list)?)
            }
            "--host-headers" => self.host_headers = true,
            _ if listed(QUESTIONS, flag) => self.question = Some(flag.into()),
            _ if flag.ends_with("-charset=UTF-8") || flag.ends_with("-charset=utf-8") => {}
            _ if listed(REFUSED, flag) => return Err(refusal(flag)),
            _ if listed(PASSED_OVER_WITH_VALUE, flag) => _ = rest.next(),
            _ if self.flags.accept(flag, rest)? || listed(PASSED_OVER, flag) => {}
            _ => self.unknown.push(flag.into()),
        }
        Ok(())
    }

    fn valued_flag(&mut self, flag: &str, value: OsString) -> Result<(), String> {
        let text = value.to_string_lossy().into_owned();
        match flag {
            "-MF" => self.dependencies.file = Some(value.into()),
            "-MT" => self.dependencies.targets.push(text),
            "-MQ" => self.dependencies.targets.push(quoted_for_make(&text)),
            "-Xlinker" => self.linker_word(&text)?,
            "-o" => self.output = Some(value.into()),
            "-L" => self.library_dirs.push(value.into()),
            "-l" => self.inputs.push(Input::Library { name: text, mode: self.linker.mode }),
            "-u" => self.wanted_symbols.push(text),
            _ if listed("c c-header cpp-output none", &text) => self.all_is_c = text != "none",
            _ => return Err(format!("the language `{text}` is not C")),
        }
        Ok(())
    }

    fn linker_word(&mut self, word: &str) -> Result<(), String> {
        let (request, mode) = (self.linker.read(word)?, self.linker.mode);
        match request {
            Some(Request::File(path)) => {
                self.linker_files.push(self.inputs.len());
                self.inputs.push(Input::Compiled { path, whole: mode.whole });
            }
            Some(Request::Library(name)) => self.inputs.push(Input::Library { name, mode }),
            Some(Request::Folder(folder)) => self.library_dirs.push(folder),
            Some(Request::Symbol(name)) => self.wanted_symbols.push(name),
            Some(Request::Output(path)) => self.linker_output = Some(path),
            Some(Request::Goal(goal)) => self.goal = self.goal.min(goal),
            None => {}
        }
        Ok(())
    }
}

pub fn quoted_for_make(path: &str) -> String {
    path.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#")
}

/// Replaces each `@FILE` with the words in it, each flag for the preprocessor with itself, and `-Wl,`
/// with an `-Xlinker` for each word.
fn expanded(words: Vec<OsString>, folder: &Path) -> Result<Vec<OsString>, String> {
    let (mut pending, mut done, mut files_read) = (VecDeque::from(words), Vec::<OsString>::new(), 0);
    while let Some(word) = pending.pop_front() {
        let text = word.to_str().unwrap_or_default();
        let is_for_linker = done.last().is_some_and(|last| last == "-Xlinker");
        if let Some(name) = text.strip_prefix('@') {
            files_read += 1;
            if files_read > MAX_RESPONSE_FILES {
                return Err(format!("the response file {name} names itself"));
            }
            let content = fs::read_to_string(folder.join(name))
                .map_err(|error| format!("cannot read {name}: {error}"))?;
            let content = content.trim_start_matches('\u{feff}').replace('\r', "");
            let inner = shlex::split(&content).ok_or(format!("{name} has an unclosed quote"))?;
            done.truncate(done.len() - usize::from(is_for_linker));
            for word in inner.into_iter().rev() {
                pending.push_front(word.into());
                if is_for_linker {
                    pending.push_front("-Xlinker".into());
                }
            }
        } else if is_for_linker {
            done.push(word);
        } else if let Some(list) = text.strip_prefix("-Wl,") {
            list.rsplit(',')
                .flat_map(|word| [word, "-Xlinker"])
                .for_each(|word| pending.push_front(word.into()));
        } else if let Some(list) = text.strip_prefix("-Wp,") {
            // The preprocessor's own -MD takes the file's name.
            let list = list.replace("-MD,", "-MD,-MF,").replace("-MMD,", "-MD,-MF,");
            done.extend(list.split(',').map(OsString::from));
        } else if text != "-Xpreprocessor" {
            done.push(word);
        }
    }
    Ok(done)
}
