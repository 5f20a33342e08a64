//! Reads the files that describe a project: `cxgo.yml`, a compilation database and Go's directives.
//!
//! For `cxgo.yml`, `document` loads the text as a `schema`, `keys` warns about what has no effect,
//! `prepare` fetches and generates the C, and `files` expands the list of files into units. Paths
//! leave here relative to the working folder.

mod api;
pub mod builtins;
pub mod c_flags;
pub mod compiler_line;
pub mod database;
pub mod directives;
mod document;
mod entries;
mod files;
mod keys;
pub mod linker_flags;
mod prepare;
mod schema;

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::{DeclaredAllocator, IntWidth, MacroFlag, Project, Unchecked, UnitSpec};
use crate::source::{Diagnostic, Loc, Sources, View};
use document::{Document, Text};
pub use keys::KEYS;
pub use prepare::{Exec, set_mode};
use schema::{Settings, items};

pub const DEFAULT_PATH: &str = "cxgo.yml";

#[derive(Clone, Debug)]
pub struct Config {
    /// Has a package and at least one unit.
    pub project: Project,
    pub out: PathBuf,
    /// `out` must lie in a module that exists already.
    pub subpackage: bool,
    pub exec_after: Option<Exec>,
}

/// Also clones, writes and runs what the config asks for before its files are read.
pub fn load(path: &Path, sources: &Sources, warnings: &mut Vec<Diagnostic>) -> Result<Config, Diagnostic> {
    let document = Document::open(path, sources)?;
    let settings: Settings = document.parse()?;
    warnings.extend(keys::check(&document, &settings)?);
    let mut project = project(&document, &settings)?;

    let folder = path.parent().unwrap_or(Path::new(""));
    let out: PathBuf = or_current(&join(folder, settings.out.as_str())).into();
    let root = prepared_root(&document, &settings, folder, &out)?;
    let common = common_unit(&document, &settings, &root)?;
    files::add_all(&mut project, &document, &settings, &root, &common, warnings)?;
    project.api = settings.api.as_ref().map(|entry| document.api(entry, &root)).transpose()?;
    project.replace.extend(document.replacements(&settings.replace)?);
    if project.units.is_empty() {
        let message = format!("{} names no C file", path.display());
        return Err(Diagnostic::error(Loc::NONE, message).help("list them under `files`"));
    }
    Ok(Config {
        project,
        out,
        subpackage: settings.subpackage == Some(true),
        exec_after: Exec::new(&document, &settings.exec_after),
    })
}

/// The settings that do not depend on any file.
fn project(document: &Document, settings: &Settings) -> Result<Project, Diagnostic> {
    let package = settings.package.given().unwrap_or("lib");
    if !crate::go::identifiers::is_package_name(package) {
        let message = format!("`{package}` is not a Go package name");
        return Err(document.error(&settings.package, message));
    }
    let rewrites = items(&settings.rewrite).iter().map(|entry| document.rewrite(entry));
    let int_width = match (settings.use_go_int, document.number(&settings.int_size)?) {
        (Some(true), _) => IntWidth::GoInt,
        (_, Some(8)) => IntWidth::Int64,
        _ => IntWidth::Int32,
    };
    let unchecked = settings.unchecked.listed.iter().map(|name| (name.as_str().into(), document.loc(name)));
    let allocators = items(&settings.allocators).iter().map(|line| {
        DeclaredAllocator::parse(line.as_str(), document.loc(line)).ok_or_else(|| {
            Diagnostic::error(
                document.loc(line),
                "this is no function with a list of `size`, `block` and `_`",
            )
            .help("write it on a line of its own, as in `- pool_alloc(_, size)`")
        })
    });
    let mut project = Project {
        allocators: allocators.collect::<Result<_, _>>()?,
        unions: items(&settings.unions)
            .iter()
            .map(|name| (name.as_str().into(), document.loc(name)))
            .collect(),
        package: Some(package.into()),
        naming: document.naming(settings)?,
        rewrites: rewrites.collect::<Result<_, _>>()?,
        do_not_edit: settings.do_not_edit == Some(true),
        int_width,
        flattens_all: settings.flatten_all == Some(true),
        keeps_free: settings.keep_free == Some(true),
        reformats_integers: settings.int_reformat == Some(true),
        optimize: settings.optimize == Some(true),
        line_directives: settings.line_directives == Some(true),
        unchecked: Unchecked { all: settings.unchecked.all, functions: unchecked.collect() },
        ..Project::default()
    };
    document.add_hints(&mut project, &settings.idents, &settings.skip, &settings.flatten, None)?;
    Ok(project)
}

fn prepared_root(
    document: &Document,
    settings: &Settings,
    folder: &Path,
    out: &Path,
) -> Result<PathBuf, Diagnostic> {
    let base = match settings.vcs.given() {
        Some(_) => prepare::clone(document, settings, folder)?,
        None => folder.into(),
    };
    let root = join(&base, settings.root.as_str());
    for file in items(&settings.src_files) {
        prepare::write_source(document, file, &root)?;
    }
    if !or_current(&root).is_dir() {
        return Err(document.error(&settings.root, format!("there is no folder {}", root.display())));
    }
    if let Some(command) = Exec::new(document, &settings.exec_before) {
        let cannot = |error| document.error(&settings.out, format!("cannot make {}: {error}", out.display()));
        fs::create_dir_all(out).map_err(cannot)?;
        command.run(&root)?;
    }
    Ok(root)
}

fn common_unit(document: &Document, settings: &Settings, root: &Path) -> Result<UnitSpec, Diagnostic> {
    let header_map = settings.include_map.iter().flatten();
    let mut common = UnitSpec {
        quote_dirs: under(root, &settings.include),
        include_dirs: under(root, &settings.sys_include),
        predef: settings.predef.as_str().into(),
        view: View {
            header_map: header_map.map(|(name, bundled)| (name.into(), bundled.as_str().into())).collect(),
            hides_library: settings.no_libs == Some(true),
            ..View::default()
        },
        ..UnitSpec::default()
    };
    if settings.ignore_include_dir != Some(true) {
        common.include_dirs.extend(implicit_include_dirs(root));
    }
    if settings.host_headers == Some(true) {
        common.view.last_dirs = host_include_dirs();
    }
    for define in items(&settings.define) {
        let name = define.name.as_str().trim();
        if !is_macro_name(name) {
            return Err(document.error(&define.name, format!("`{name}` is not a macro's name")));
        }
        common.macros.push(MacroFlag::Define { name: name.into(), value: define.value.as_str().into() });
    }
    Ok(common)
}

fn without_parameters(name: &str) -> &str {
    name.split('(').next().unwrap_or_default()
}

fn is_macro_name(name: &str) -> bool {
    let name = without_parameters(name);
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
}

fn under(root: &Path, paths: &Option<Vec<Text>>) -> Vec<PathBuf> {
    items(paths).iter().map(|path| join(root, path.as_str())).collect()
}

/// Where the system keeps the headers of its libraries.
pub fn host_include_dirs() -> Vec<PathBuf> {
    let multiarch = format!("/usr/include/{}-linux-gnu", std::env::consts::ARCH);
    ["/usr/local/include", &multiarch, "/usr/include"].map(PathBuf::from).into()
}

/// The folders of `root` that are searched without being asked for.
pub fn implicit_include_dirs(root: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = ["includes", "include"].map(|name| root.join(name));
    folders.into_iter().filter(|folder| folder.is_dir())
}

/// Joins without `.` parts, which would show in messages and in `__FILE__`.
pub fn join(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let joined = folder.join(path);
    joined.strip_prefix(".").unwrap_or(&joined).components().collect()
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
