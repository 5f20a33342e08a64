//! The commands and options, apart from the C compiler's flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::cc;
use crate::config::c_flags;
use crate::output;
use crate::project::{NameStyle, PointerMode, Project, Unchecked};
use crate::translate::Stage;

/// Translates C into readable Go that behaves as gcc's build does
#[derive(Parser)]
#[command(name = "cxgo-rs", version, after_help = c_flags::HELP, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub translate: Translate,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Translate, build and run, passing on input, output and exit status
    Run(Run),
    /// Run the C compiler's build and the Go on the same input, and report the first difference
    Verify(Run),
    /// Stand in for a C compiler, as in make CC="cxgo-rs cc"
    #[command(after_help = cc::HELP)]
    Cc,
    /// Translate the C files that lie beside a Go package's files into that package
    Generate(Generate),
    /// Translate one C file into one Go file, as cxgo's `file` does
    File(File),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// What the script that `cc` makes of a configure probe calls
    #[command(hide = true)]
    RunProbe {
        script: PathBuf,
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Print the version
    Version,
}

#[derive(Args)]
pub(super) struct Input {
    /// The C files, which are linked into one Go package
    #[arg(value_name = "FILE.c")]
    pub files: Vec<PathBuf>,
    /// Take the files and their flags from a config [default: cxgo.yml, when no file is named]
    #[arg(short, long, value_name = "FILE", conflicts_with = "files")]
    pub config: Option<PathBuf>,
    /// Take the files and their flags from a compilation database
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "config"])]
    pub compile_commands: Option<PathBuf>,
    /// Take only this target's files from the database; repeat it to add libraries
    #[arg(long, value_name = "NAME", requires = "compile_commands", conflicts_with_all = ["files", "config"])]
    pub target: Vec<String>,
    /// Search the system's folders for headers that are not bundled
    #[arg(long)]
    pub host_headers: bool,
    /// With `raw`, no pointer becomes a Go reference, slice or string
    #[arg(long, value_name = "KIND", default_value = "managed", value_parser = pointer_mode())]
    pub pointers: PointerMode,
    /// Add //line directives, so that Go's stack traces name the C lines
    #[arg(long)]
    pub line_directives: bool,
    #[command(flatten)]
    pub tuning: Tuning,
}

#[derive(Args)]
pub(super) struct Translate {
    #[command(flatten)]
    pub input: Input,
    /// The output folder [default: <first file's stem>-go]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The package's name [default: main if the C has one, else the first file's stem]
    #[arg(long = "pkg", value_name = "NAME", value_parser = package_name)]
    pub package: Option<String>,
    /// Export what these headers declare, as a Go API [default: every external symbol]
    #[arg(long, value_name = "HEADER", num_args = 1..)]
    pub api: Vec<PathBuf>,
    /// Make a library's mutable globals the fields of a struct, of which callers can have several
    #[arg(long)]
    pub instance: bool,
    /// Make the output folder a module with this path
    #[arg(long, value_name = "PATH", value_parser = module_path)]
    pub module: Option<String>,
    /// With `go`, names are spelled as Go programmers do [default: c]
    #[arg(long, value_name = "STYLE", value_parser = name_style())]
    pub naming: Option<NameStyle>,
    #[command(flatten)]
    pub writing: Writing,
    /// Also print the share of managed pointers and what prevents the rest, or the pointers of NAME
    #[arg(long, value_name = "NAME")]
    pub explain: Option<Option<String>>,
    /// Print the preprocessed C and stop
    #[arg(short = 'E', conflicts_with_all = ["out", "check"])]
    pub preprocess: bool,
    /// Print what a stage makes of the C and stop
    #[arg(long, value_name = "STAGE", conflicts_with_all = ["out", "check", "preprocess"])]
    pub dump: Option<Stage>,
}

#[derive(Args)]
pub(super) struct Tuning {
    /// Speed before readability, for Go that nobody will edit
    #[arg(long)]
    optimize: bool,
    /// No bounds checks in these functions, or in all: for C that reads out of bounds and gets away with it
    #[arg(long, value_name = "FUNCTION,...", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "", value_parser = Unchecked::parse)]
    unchecked: Vec<Unchecked>,
}

impl Tuning {
    pub fn apply(&self, project: &mut Project) {
        project.optimize |= self.optimize;
        self.unchecked.iter().for_each(|more| project.unchecked.add(more));
    }
}

#[derive(Args)]
pub(super) struct Writing {
    /// Write nothing; print a diff and exit 1 if the output is out of date
    #[arg(long, conflicts_with = "force")]
    pub check: bool,
    /// Overwrite or remove files that were edited or that cxgo-rs did not write
    #[arg(long)]
    pub force: bool,
    /// Merge the new translation into files that were edited; mark conflicts and exit 1 if there are any
    #[arg(long, conflicts_with_all = ["force", "check"])]
    pub merge: bool,
}

#[derive(Args)]
#[command(after_help = "\
Directives in the package's Go files, each with an optional `if <Go build constraint>`:
  //cxgo:include DIR
  //cxgo:define NAME=VALUE")]
pub(super) struct Generate {
    /// The package's folder
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: PathBuf,
    /// With `go`, names are spelled as Go programmers do [default: c]
    #[arg(long, value_name = "STYLE", value_parser = name_style())]
    pub naming: Option<NameStyle>,
    /// With `raw`, no pointer becomes a Go reference, slice or string
    #[arg(long, value_name = "KIND", default_value = "managed", value_parser = pointer_mode())]
    pub pointers: PointerMode,
    /// Add //line directives, so that Go's stack traces name the C lines
    #[arg(long)]
    pub line_directives: bool,
    #[command(flatten)]
    pub tuning: Tuning,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
#[command(after_help = c_flags::HELP)]
pub(super) struct File {
    #[arg(value_name = "FILE.c")]
    pub file: PathBuf,
    /// The Go file [default: FILE.go]
    #[arg(short, long, value_name = "FILE.go")]
    pub out: Option<PathBuf>,
    /// The package's name
    #[arg(short, long = "pkg", value_name = "NAME", default_value = "main", value_parser = package_name)]
    pub package: String,
    /// Capitalise the members of structs
    #[arg(long)]
    pub export_fields: bool,
    /// Start the file with the comment that marks generated code
    #[arg(long)]
    pub donotedit: bool,
    #[command(flatten)]
    pub tuning: Tuning,
    /// Overwrite a file that was edited or that cxgo-rs did not write
    #[arg(long)]
    pub force: bool,
}

impl Translate {
    /// In `--explain main.c` and `--api lib.h lib.c`, the C file is no value of the option.
    pub fn reclaim_file(&mut self) {
        let is_source = |path: &mut PathBuf| {
            path.extension().is_some_and(|extension| extension == "c" || extension == "i")
        };
        self.input.files.extend(self.api.extract_if(1.min(self.api.len()).., is_source));
        let is_file = |name: &mut String| name.contains('/') || name.ends_with(".c") || name.ends_with(".i");
        if let Some(file) = self.explain.as_mut().and_then(|name| name.take_if(is_file)) {
            self.input.files.insert(0, file.into());
        }
    }
}

#[derive(Args)]
#[command(after_help = c_flags::HELP)]
pub(super) struct Run {
    #[command(flatten)]
    pub input: Input,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

pub fn pointer_mode() -> impl TypedValueParser<Value = PointerMode> {
    PossibleValuesParser::new(["managed", "raw"]).map(|name| match &*name {
        "raw" => PointerMode::Raw,
        _ => PointerMode::Managed,
    })
}

fn name_style() -> impl TypedValueParser<Value = NameStyle> {
    PossibleValuesParser::new(["c", "go"]).map(|name| match &*name {
        "go" => NameStyle::Go,
        _ => NameStyle::C,
    })
}

fn package_name(name: &str) -> Result<String, &'static str> {
    let valid = crate::go::identifiers::is_package_name(name).then(|| name.into());
    valid.ok_or("not a Go package name")
}

fn module_path(path: &str) -> Result<String, &'static str> {
    let valid = output::is_import_path(path).then(|| path.into());
    valid.ok_or("not a path that Go can import; try one like example.com/name")
}
