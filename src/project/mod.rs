//! What to translate and how: the one value that flags and configs turn into.

pub mod api;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::source::{Loc, View};

#[derive(Clone, Debug, Default)]
pub struct Project {
    pub units: Vec<UnitSpec>,
    /// Default: `main` when the C has a `main`, otherwise the first file's stem.
    pub package: Option<String>,
    /// The import path under which the generated code finds the runtime's packages.
    pub runtime_path: String,
    pub pointers: PointerMode,
    pub explain: Option<Explain>,
    /// Without one, a library exports only what has a capital letter.
    pub api: Option<api::Settings>,
    pub naming: Naming,
    pub idents: Idents,
    /// Declarations that the user writes in Go.
    pub skip: Idents,
    pub rewrites: Vec<Rewrite>,
    /// Applied to every generated file, after the unit's own.
    pub replace: Vec<Replacement>,
    /// Go files that are written as they are.
    pub own_files: Vec<GoFile>,
    /// The package has other files, of which one may define `main`.
    pub is_fragment: bool,
    /// Files open with the comment by which Go's tools know generated code.
    pub do_not_edit: bool,
    /// Default: as many as the amount of C and the machine make worthwhile.
    pub threads: Option<NonZeroUsize>,
    pub int_width: IntWidth,
    /// Functions become labels and jumps, where no unit or `Ident` says otherwise.
    pub flattens_all: bool,
    pub flattened: Idents,
    /// Memory that the C frees stays raw.
    pub keeps_free: bool,
    /// Integer literals do not keep their base.
    pub reformats_integers: bool,
    /// `//line` directives name the C lines.
    pub line_directives: bool,
    pub unchecked: Unchecked,
    /// Speed comes before readability.
    pub optimize: bool,
    pub allocators: Vec<DeclaredAllocator>,
    /// The unions whose members get storage of their own, each with its place in the config.
    pub unions: Vec<(String, Loc)>,
}

/// A function that the user says does no more than `malloc`, `realloc` or `free`.
#[derive(Clone, Debug)]
pub struct DeclaredAllocator {
    pub name: String,
    pub param_count: usize,
    /// The position of the block that is resized or freed.
    pub block: Option<usize>,
    /// The positions of the size's factors.
    pub sizes: Vec<usize>,
    pub loc: Loc,
}

impl DeclaredAllocator {
    /// Reads a line such as `pool_grow(_, block, size)`.
    pub fn parse(text: &str, loc: Loc) -> Option<DeclaredAllocator> {
        let (name, params) = text.trim().strip_suffix(')')?.split_once('(')?;
        let params = Vec::from_iter(params.split(',').map(str::trim));
        let positions =
            |word: &str| Vec::from_iter((0..params.len()).filter(|&position| params[position] == word));
        let (blocks, sizes) = (positions("block"), positions("size"));
        let is_valid = blocks.len() <= 1
            && (1..=params.len()).contains(&(blocks.len() + sizes.len()))
            && blocks.len() + sizes.len() + positions("_").len() == params.len();
        is_valid.then(|| DeclaredAllocator {
            name: name.trim().into(),
            param_count: params.len(),
            block: blocks.first().copied(),
            sizes,
            loc,
        })
    }
}

/// The functions that get no bounds checks.
#[derive(Clone, Debug, Default)]
pub struct Unchecked {
    pub all: bool,
    /// Each with its place in the config, if it is from there.
    pub functions: Vec<(String, Loc)>,
}

impl Unchecked {
    /// Reads what follows `--unchecked=`. Nothing means all functions.
    pub fn parse(list: &str) -> Result<Unchecked, &'static str> {
        if list.is_empty() {
            return Ok(Unchecked { all: true, functions: Vec::new() });
        }
        let functions = Vec::from_iter(list.split(',').map(|name| (name.trim().to_owned(), Loc::NONE)));
        match functions.iter().any(|(name, _)| name.is_empty()) {
            true => Err("a function's name is missing"),
            false => Ok(Unchecked { all: false, functions }),
        }
    }

    pub fn add(&mut self, more: &Unchecked) {
        self.all |= more.all;
        self.functions.extend_from_slice(&more.functions);
    }

    pub fn covers(&self, function: &str) -> bool {
        self.all || self.functions.iter().any(|(name, _)| name == function)
    }
}

/// The Go type that holds C's `int`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IntWidth {
    #[default]
    Int32,
    Int64,
    GoInt,
}

#[derive(Clone, Debug)]
pub struct GoFile {
    pub name: String,
    pub text: String,
}

/// Replaces the C expressions that have a shape and types with another. All its parts are C.
#[derive(Clone, Debug, Default)]
pub struct Rewrite {
    /// The declarations that the other parts need.
    pub declare: String,
    /// A parameter list. Each parameter stands for any expression of its type.
    pub with: String,
    pub pattern: String,
    /// `$0` stands for the whole match.
    pub new: String,
    /// Tried on an expression before its operands are rewritten, not after.
    pub before_operands: bool,
    pub loc: Loc,
}

/// How C names become Go names, where no `Ident` says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    pub style: NameStyle,
    /// Removed from the start of package-level names.
    pub prefixes: Vec<String>,
    /// Applied in order to package-level names, before the prefixes are removed.
    pub rules: Vec<Replacement>,
    /// Words to write in capitals, besides the usual ones.
    pub initialisms: Vec<String>,
    pub unexported_fields: bool,
    /// What the package's own Go files declare.
    pub taken: Vec<String>,
    /// All the names in those files.
    pub mentioned: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NameStyle {
    #[default]
    C,
    Go,
}

#[derive(Clone, Debug)]
pub struct Replacement {
    pub pattern: Regex,
    /// `$1` stands for a group, and `$$` for a dollar sign.
    pub new: String,
    pub loc: Loc,
}

/// What a config says of the declarations that have one C name.
#[derive(Clone, Debug, Default)]
pub struct Ident {
    /// Empty for a parameter that `index` selects, and `return` for a result.
    pub name: String,
    pub index: usize,
    pub loc: Loc,
    /// The C file under whose entry it stands.
    pub file: Option<PathBuf>,
    /// It means nothing that is declared outside `file` and its header or source.
    pub confined: bool,
    pub rename: Option<String>,
    /// The typedef is replaced by the type that it names.
    pub alias: bool,
    pub hint: Option<TypeHint>,
    pub flatten: Option<bool>,
    /// Members or parameters.
    pub fields: Vec<Ident>,
}

impl Ident {
    /// The entry for a member or parameter. A name counts before a position.
    pub fn field(&self, name: &str, position: usize) -> Option<&Ident> {
        let fields = || self.fields.iter().rev();
        let named = fields().find(|field| !name.is_empty() && field.name == name);
        named.or_else(|| fields().find(|field| field.name.is_empty() && field.index == position))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeHint {
    Bool,
    String,
    Slice,
    Iface,
    Void,
}

#[derive(Clone, Debug, Default)]
pub struct Idents(FxHashMap<String, Vec<Ident>>);

impl Idents {
    pub fn push(&mut self, ident: Ident) {
        self.0.entry(ident.name.clone()).or_default().push(ident);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As they stand in the config.
    pub fn in_order(&self) -> Vec<&Ident> {
        let mut all: Vec<&Ident> = self.0.values().flatten().collect();
        all.sort_by_key(|ident| (ident.loc, &ident.name));
        all
    }

    /// The entry for a declaration in `file`: the last under that file or its header or source,
    /// else the last at the top level, else another file's if other files can see the declaration.
    pub fn find(&self, name: &str, file: &Path, is_shared: bool) -> Option<&Ident> {
        let rank = |ident: &&Ident| match &ident.file {
            Some(own) if own.file_stem() == file.file_stem() => 2,
            None => 1,
            Some(_) => 0,
        };
        let best = self.0.get(name)?.iter().max_by_key(rank)?;
        (is_shared && !best.confined || rank(&best) > 0).then_some(best)
    }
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
    /// C text read after those.
    pub epilogue: String,
    pub dialect: Dialect,
    /// `-fwrapv`.
    pub signed_wraps: bool,
    pub view: View,
    /// The most declarations in one Go file.
    pub max_decl: Option<NonZeroUsize>,
    /// In place of `Project::flattens_all`.
    pub flattens: Option<bool>,
    pub replace: Vec<Replacement>,
}

impl UnitSpec {
    /// What messages call the epilogue.
    pub const EPILOGUE: &str = "<epilogue>";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroFlag {
    /// `name` may carry parameters.
    Define {
        name: String,
        value: String,
    },
    Undefine(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    /// `None` is `gnu17`, plus C23 where the two do not clash.
    pub standard: Option<Standard>,
    /// `-std=c11` rather than `-std=gnu11`.
    pub strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standard {
    C89,
    C99,
    C11,
    C17,
    C23,
}
