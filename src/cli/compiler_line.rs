//! A C compiler's whole command line, as a makefile or a compilation database has it.
//!
//! A flag is acted on, refused if it would change the program's meaning, or passed over if it only
//! concerns warnings, debugging or machine code. Anything else is unknown.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::c_flags::{CFlags, value_of};
use crate::config;
use crate::project::{Unchecked, UnitSpec};

const MAX_RESPONSE_FILES: usize = 2000;

// In these lists, `*` stands for any ending.
const REFUSED: &str = "-funsigned-char -fno-signed-char -funsigned-bitfields -fno-signed-bitfields -fshort-enums \
    -fshort-wchar -fpack-struct* -ftrapv -fsingle-precision-constant -fgnu89-inline -fms-extensions \
    -fplan9-extensions -fopenmp* -fopenacc -fexec-charset=* -fwide-exec-charset=* -finput-charset=* -fsso-struct=* \
    -fleading-underscore -m16 -m32 -mx32 -mms-bitfields -mlong-double-64 -mlong-double-128 -mfpmath=387 \
    -mbig-endian -S -dM -dD -MG -imacros* -traditional* -nostartfiles";
const PASSED_OVER: &str = "-W* -O* -g* -f* -m* -w -s -p -pg -pipe -pedantic* -pthread -static* -rdynamic -pie \
    -no-pie -nostdlib -nodefaultlibs -shared-libgcc -save-temps* --coverage --param=* -C -CC -Qunused-arguments";
const PASSED_OVER_WITH_VALUE: &str = "--param -Xassembler -z";
const REFUSED_BY_LINKER: &str = "--wrap* -wrap --defsym* -e --entry* -T* --script*";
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
        whole: bool,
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
    pub dependencies: Dependencies,
    pub no_line_markers: bool,
    pub verbose: bool,
    pub line_directives: bool,
    pub unchecked: Unchecked,
    /// A flag such as `--version`, which asks for an answer and no work.
    pub question: Option<String>,
    pub unknown: Vec<String>,
    no_standard_headers: bool,
    host_headers: bool,
    /// `-x c` and `--whole-archive`, which hold for the inputs after them.
    all_is_c: bool,
    whole: bool,
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|entry| entry.strip_suffix('*').map_or(entry == word, |start| word.starts_with(start)))
}

fn refusal(flag: &str) -> String {
    format!("`{flag}` is not supported: the Go behaves as gcc's default build for x86-64 Linux")
}

impl CompilerLine {
    /// `words` lacks the compiler's name, and was meant to be run in `folder`.
    pub fn parse(words: Vec<OsString>, folder: &Path) -> Result<CompilerLine, String> {
        let mut line = CompilerLine::default();
        let mut words = expanded(words, folder)?.into_iter();
        while let Some(word) = words.next() {
            match word.to_str() {
                Some(flag) if flag.starts_with('-') && flag != "-" => line.flag(flag, &mut words)?,
                _ => line.file(word.into())?,
            }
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
        } else {
            self.inputs.push(Input::Compiled { path, whole: self.whole });
        }
        Ok(())
    }

    fn flag(&mut self, flag: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<(), String> {
        let with_value = ["-MF", "-MT", "-MQ", "-Xlinker", "-o", "-L", "-l", "-x"];
        if let Some(name) = with_value.into_iter().find(|name| flag.starts_with(name)) {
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
            "--unchecked" => self.unchecked.all = true,
            _ if let Some(list) = flag.strip_prefix("--unchecked=") => {
                self.unchecked.add(&Unchecked::parse(list)?)
            }
            "--host-headers" => self.host_headers = true,
            _ if flag.starts_with("-Wl,") => {
                flag.split(',').skip(1).try_for_each(|word| self.linker_flag(word))?
            }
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
            "-Xlinker" => self.linker_flag(&text)?,
            "-o" => self.output = Some(value.into()),
            "-L" => self.library_dirs.push(value.into()),
            "-l" => self.inputs.push(Input::Library { name: text, whole: self.whole }),
            _ if listed("c c-header cpp-output none", &text) => self.all_is_c = text != "none",
            _ => return Err(format!("the language `{text}` is not C")),
        }
        Ok(())
    }

    fn linker_flag(&mut self, flag: &str) -> Result<(), String> {
        match flag {
            "--whole-archive" | "-whole-archive" => self.whole = true,
            "--no-whole-archive" | "-no-whole-archive" => self.whole = false,
            _ if listed(REFUSED_BY_LINKER, flag) => return Err(refusal(flag)),
            _ => {}
        }
        Ok(())
    }
}

pub fn quoted_for_make(path: &str) -> String {
    path.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#")
}

/// Replaces each `@FILE` with the words in it, and each flag for the preprocessor with itself.
fn expanded(words: Vec<OsString>, folder: &Path) -> Result<Vec<OsString>, String> {
    let (mut pending, mut done, mut files_read) = (VecDeque::from(words), Vec::new(), 0);
    while let Some(word) = pending.pop_front() {
        let text = word.to_str().unwrap_or_default();
        if let Some(name) = text.strip_prefix('@') {
            files_read += 1;
            if files_read > MAX_RESPONSE_FILES {
                return Err(format!("the response file {name} names itself"));
            }
            let content = fs::read_to_string(folder.join(name))
                .map_err(|error| format!("cannot read {name}: {error}"))?;
            let content = content.trim_start_matches('\u{feff}').replace('\r', "");
            let inner = shlex::split(&content).ok_or(format!("{name} has an unclosed quote"))?;
            inner.into_iter().rev().for_each(|word| pending.push_front(word.into()));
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
