//! What to translate and how: the one value that flags and configs turn into.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Project {
    pub units: Vec<UnitSpec>,
    /// Default: `main` when the C has a `main`, otherwise the first file's stem.
    pub package: Option<String>,
    /// The import path under which the generated code finds the runtime's packages.
    pub runtime_path: String,
    pub pointers: PointerMode,
    pub explain: Option<Explain>,
}

/// Which pointers to report on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explain {
    Summary,
    Named(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerMode {
    #[default]
    Managed,
    Raw,
}

/// One C file with the flags that it is compiled with.
#[derive(Clone, Debug, Default)]
pub struct UnitSpec {
    pub path: PathBuf,
    /// The name of the Go file that it becomes.
    pub go_file: String,
    /// Searched for `#include "x"` only, after the including file's folder.
    pub quote_dirs: Vec<PathBuf>,
    /// Searched for both forms of `#include`, before the bundled headers.
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<MacroFlag>,
    /// C text read before the file. Its declarations are emitted only where they are used.
    pub predef: String,
    pub forced_includes: Vec<PathBuf>,
    pub dialect: Dialect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroFlag {
    /// `name` may carry parameters.
    Define {
        name: String,
        value: String,
    },
    Undefine(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// `None` is `gnu17`, plus C23 where the two do not clash.
    pub standard: Option<Standard>,
    /// `-std=c11` rather than `-std=gnu11`.
    pub strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    C99,
    C11,
    C17,
    C23,
}
