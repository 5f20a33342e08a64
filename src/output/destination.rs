//! The Go module that an output folder belongs to: the nearest `go.mod`, or else a new one.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{OutputFile, names, runtime};
use crate::source::{Diagnostic, Loc};

pub(super) const GO_MOD: &str = "go.mod";
/// The oldest Go 1.x that compiles the output.
const GO_MINOR_VERSION: u32 = 24;

#[derive(Clone, Debug)]
pub struct Destination {
    import_path: String,
    /// The text of `go.mod`, when it has to be written.
    go_mod: Option<String>,
}

impl Destination {
    /// The top of a new module.
    pub fn new_module(path: &str) -> Destination {
        Destination {
            import_path: path.into(),
            go_mod: Some(format!("module {path}\n\ngo 1.{GO_MINOR_VERSION}\n")),
        }
    }

    /// Joins the module around `folder`, or starts one that is named after `name`. An explicit
    /// `module` path makes the folder the top of that module.
    pub fn locate(folder: &Path, module: Option<&str>, name: &str) -> Result<Self, Diagnostic> {
        let folder = resolve(folder);
        let levels = if module.is_some() { 1 } else { usize::MAX };
        let nearest = folder.ancestors().take(levels).find_map(|top| {
            let text = fs::read(top.join(GO_MOD)).ok()?;
            Some((top, String::from_utf8_lossy(&text).into_owned()))
        });
        let Some((top, text)) = nearest else {
            let derived = names::module_path(name);
            return Ok(Destination::new_module(module.unwrap_or(&derived)));
        };
        let go_mod = top.join(GO_MOD);
        let error = |problem: &str| Diagnostic::error(Loc::NONE, format!("{} {problem}", go_mod.display()));
        let Some((module_line, existing)) = directive(&text, "module") else {
            return Err(error("has no `module` line"));
        };
        if go_minor_version(&text) < GO_MINOR_VERSION {
            let problem = format!("asks for a Go older than 1.{GO_MINOR_VERSION}");
            let way_out = format!("run `go mod edit -go=1.{GO_MINOR_VERSION}` in that module");
            return Err(error(&problem).help(way_out));
        }
        if let Some(module) = module {
            // Listed even if it is right now, since another run may change it before this one writes.
            let line = if module == existing { module_line.into() } else { format!("module {module}") };
            return Ok(Destination {
                import_path: module.into(),
                go_mod: Some(text.replacen(module_line, &line, 1)),
            });
        }
        let mut import_path = existing.to_owned();
        for part in folder.components().skip(top.components().count()) {
            import_path = format!("{import_path}/{}", part.as_os_str().display());
        }
        if top != folder && !names::is_import_path(&import_path) {
            let problem = format!("gives the output the path {import_path:?}, which Go cannot import");
            let way_out = "choose another folder with -o, or a module of its own with --module";
            return Err(error(&problem).help(way_out));
        }
        Ok(Destination { import_path, go_mod: None })
    }

    pub fn starts_module(&self) -> bool {
        self.go_mod.is_some()
    }

    /// The value for `Project::runtime_path`.
    pub fn runtime_path(&self) -> String {
        format!("{}/{}", self.import_path, runtime::FOLDER)
    }

    /// What generated code that imports `runtime_packages` needs around it in order to build.
    pub fn support_files(&self, runtime_packages: &[String]) -> Vec<OutputFile> {
        let mut files = runtime::files(runtime_packages, &self.runtime_path());
        files.extend(self.go_mod.clone().map(|text| OutputFile { path: GO_MOD.into(), text }));
        files
    }
}

/// The real location of a folder, which need not exist yet.
fn resolve(folder: &Path) -> PathBuf {
    let mut resolved = std::env::current_dir().unwrap_or_default();
    for part in folder.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

/// The line of a `go.mod` directive, and its argument.
fn directive<'a>(go_mod: &'a str, verb: &str) -> Option<(&'a str, &'a str)> {
    go_mod.lines().find_map(|line| {
        let mut words = line.split("//").next()?.split_whitespace();
        words.next().filter(|&word| word == verb)?;
        Some((line, words.next()?.trim_matches(['"', '`'])))
    })
}

fn go_minor_version(go_mod: &str) -> u32 {
    let minor =
        directive(go_mod, "go").and_then(|(_, version)| version.split(|c: char| !c.is_ascii_digit()).nth(1));
    minor.and_then(|digits| digits.parse().ok()).unwrap_or(0)
}
