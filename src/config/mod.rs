//! Reads `cxgo.yml`.
//!
//! `schema` loads the text, `keys` warns about what it holds that has no effect, and `files`
//! expands the list of files into units. Paths leave here relative to the working folder.

mod files;
mod keys;
mod schema;

use std::path::{Path, PathBuf};

use crate::output;
use crate::project::{MacroFlag, UnitSpec};
use crate::source::{Diagnostic, Loc, Sources};
use schema::Document;

pub const DEFAULT_PATH: &str = "cxgo.yml";

#[derive(Clone, Debug)]
pub struct Config {
    /// Never empty.
    pub units: Vec<UnitSpec>,
    pub package: String,
    pub out: PathBuf,
}

pub fn load(
    path: &Path,
    sources: &Sources,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Config, Diagnostic> {
    let document = Document::open(path, sources)?;
    let settings: schema::Settings = document.parse()?;
    warnings.extend(keys::check(&document)?);

    let folder = path.parent().unwrap_or(Path::new(""));
    let root = join(folder, settings.root.as_str());
    if !or_current(&root).is_dir() {
        let message = format!("there is no folder {}", root.display());
        return Err(document.error(&settings.root, message));
    }
    let package = match settings.package.as_str() {
        "" => "lib",
        name if output::is_package_name(name) => name,
        name => {
            let message = format!("`{name}` is not a Go package name");
            return Err(document.error(&settings.package, message));
        }
    };
    let under_root = |paths: &Option<Vec<schema::Text>>| -> Vec<PathBuf> {
        let paths = paths.iter().flatten();
        paths.map(|path| join(&root, path.as_str())).collect()
    };
    let mut common = UnitSpec {
        quote_dirs: under_root(&settings.include),
        include_dirs: under_root(&settings.sys_include),
        predef: settings.predef.as_str().into(),
        ..UnitSpec::default()
    };
    if settings.ignore_include_dir != Some(true) {
        common.include_dirs.extend(implicit_include_dirs(&root));
    }
    for define in settings.define.iter().flatten() {
        if define.name.as_str().is_empty() {
            return Err(document.error(&define.name, "a macro needs a name"));
        }
        common.macros.push(MacroFlag::Define {
            name: define.name.as_str().into(),
            value: define.value.as_str().into(),
        });
    }
    let entries = settings.files.as_deref().unwrap_or_default();
    let units = files::units(&document, entries, &root, &common)?;
    if units.is_empty() {
        let message = format!("{} names no C file", path.display());
        return Err(Diagnostic::error(Loc::NONE, message).help("list them under `files`"));
    }
    Ok(Config {
        units,
        package: package.into(),
        out: or_current(&join(folder, settings.out.as_str())).into(),
    })
}

/// The folders of `root` whose headers come before the bundled ones without being asked for.
pub fn implicit_include_dirs(root: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = ["includes", "include"].map(|name| root.join(name));
    folders.into_iter().filter(|folder| folder.is_dir())
}

/// Joins without `.` parts, which would show in messages and in `__FILE__`.
fn join(folder: &Path, path: &str) -> PathBuf {
    let joined = folder.join(path);
    joined
        .strip_prefix(".")
        .unwrap_or(&joined)
        .components()
        .collect()
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    }
}
