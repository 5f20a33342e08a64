//! `cxgo-rs generate`: translates the C files that lie beside a Go package's files into that package.
//!
//! The C is translated once for each set of directives that some build makes active. A file that
//! comes out the same every time is written once, and any other once for each of its versions.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::Generate;
use super::job::{Job, own_go_files};
use super::{Failure, Session, deliver};
use crate::config::c_flags::CFlags;
use crate::config::{self, directives};
use crate::gosource::constraint::Constraint;
use crate::gosource::{self};
use crate::output::{self, Destination, OutputFile};
use crate::project::UnitSpec;
use crate::source::{Diagnostic, Loc};

const IGNORE: &str = "//go:build ignore";

/// The texts that one file takes, each with the builds that get it.
type Versions = Vec<(String, Vec<Constraint>)>;

pub(super) fn generate(
    options: &Generate,
    flags: &CFlags,
    session: &mut Session,
) -> Result<ExitCode, Failure> {
    let folder = &options.folder;
    let c_files = c_files(folder)?;
    let (package, directives) = read_package(folder, session)?;
    warn_of_stray_c(&c_files, session);
    let destination = Destination::locate(folder, None, &package)?;
    let variants = directives::variants(&directives)?;
    let mut versions: BTreeMap<String, Versions> = BTreeMap::new();
    let (mut runtime_packages, mut needs_guard) = (Vec::new(), false);
    for variant in &variants {
        let unit = |path: &PathBuf| {
            let mut unit = UnitSpec { path: path.clone(), ..variant.common.clone() };
            unit.include_dirs.extend(config::implicit_include_dirs(&config::join(folder, "")));
            config::builtins::add_to(&mut unit);
            flags.apply(&mut unit);
            unit
        };
        let mut job = Job::from_units(c_files.iter().map(unit).collect(), &package);
        for (unit, name) in job.project.units.iter_mut().zip(go_file_names(&c_files)) {
            unit.go_file = name;
        }
        let project = &mut job.project;
        project.package = Some(package.clone());
        project.line_directives = options.line_directives;
        options.tuning.apply(project);
        project.naming.style = options.naming.unwrap_or_default();
        (project.pointers, project.is_fragment, project.do_not_edit) = (options.pointers, true, true);
        job.join_own_go(folder, &destination);
        let translation = job.translate_only(&destination, session).map_err(|failure| match failure {
            Failure::Input(mut errors) if variants.len() > 1 => {
                errors[0].notes.push((Loc::NONE, format!("in builds for `{}`", variant.constraint)));
                Failure::Input(errors)
            }
            other => other,
        })?;
        needs_guard |= translation.runtime_packages.is_empty();
        runtime_packages.extend(translation.runtime_packages);
        for file in translation.files {
            let (text, known) = (without_ignore_comment(&file.text), versions.entry(file.name).or_default());
            match known.iter_mut().find(|(earlier, _)| *earlier == text) {
                Some((_, builds)) => builds.push(variant.constraint.clone()),
                None => known.push((text, vec![variant.constraint.clone()])),
            }
        }
    }
    let mut files: Vec<OutputFile> = versions.into_iter().flat_map(guarded_files).collect();
    files.extend(destination.support_files(&runtime_packages));
    files.extend(needs_guard.then(|| output::target_guard("", &package)));
    deliver(folder, (&files, None), &options.writing, session).map(|(status, _)| status)
}

fn c_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = fs::read_dir(folder).map_err(Failure::cannot(format!("read {}", folder.display())))?;
    let mut paths: Vec<PathBuf> =
        entries.flatten().map(|entry| config::join(folder, entry.file_name())).collect();
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension == "c") && path.is_file() && !is_hidden(path)
    });
    paths.sort();
    match paths.is_empty() {
        true => Err(Failure::unlocated(format!("there is no C file in {}", folder.display()))),
        false => Ok(paths),
    }
}

/// `x.c` becomes `x_c.go`, since `x.go` is likely to be the user's.
fn go_file_names(c_files: &[PathBuf]) -> Vec<String> {
    let marked = |path: &PathBuf| format!("{}_c.c", path.file_stem().unwrap_or_default().display());
    output::go_file_names(&Vec::from_iter(c_files.iter().map(marked)), &[])
}

fn read_package(folder: &Path, session: &Session) -> Result<(String, Vec<directives::Directive>), Failure> {
    let mut files = own_go_files(folder);
    files.retain(|file| !file.name.ends_with("_test.go"));
    let Some(package) = files.iter().find_map(|file| gosource::package_name(&file.text)) else {
        let error = Diagnostic::error(
            Loc::NONE,
            format!("there is no Go file in {} to name the package", folder.display()),
        );
        return Err(error
            .help("add one with a `package` line, or translate the C by itself with `cxgo-rs FILE.c`")
            .into());
    };
    let mut all = Vec::new();
    for path in files.iter().map(|file| config::join(folder, &file.name)) {
        let file =
            session.sources.open(&path).map_err(Failure::cannot(format!("read {}", path.display())))?;
        all.extend(file.map(|file| directives::read(file, folder)).transpose()?.into_iter().flatten());
    }
    Ok((package.into(), all))
}

fn warn_of_stray_c(c_files: &[PathBuf], session: &mut Session) {
    for file in c_files.iter().filter_map(|path| session.sources.open(path).ok()?) {
        let text = String::from_utf8_lossy(&file.bytes);
        let mut head = gosource::tokens(&text)
            .take_while(|token| token.kind == gosource::Kind::Comment || token.text == "\n");
        if !head.any(|token| token.text.starts_with("//go:build ")) {
            let warning = Diagnostic::warning(file.start, "`go build` rejects a package that has a C file");
            session.warnings.push(warning.help(format!("add `{IGNORE}` as this file's first line")));
        }
    }
}

/// The C file's constraint has come along as a comment, which would only confuse.
fn without_ignore_comment(text: &str) -> String {
    let comment = "\n\n// go:build ignore\n";
    match text.split_once(comment) {
        Some((before, after)) => format!("{before}\n\n{}", after.trim_start_matches('\n')),
        None => text.into(),
    }
}

fn guarded_files((name, mut versions): (String, Versions)) -> Vec<OutputFile> {
    if versions.len() == 1 {
        return vec![OutputFile { path: name, text: versions.remove(0).0 }];
    }
    let guarded = |((text, builds), number): ((String, Vec<Constraint>), u32)| OutputFile {
        path: format!("{}{number}.go", name.trim_end_matches(".go")),
        text: text.replacen("\n\n", &format!("\n\n//go:build {}\n\n", Constraint::any(builds)), 1),
    };
    versions.into_iter().zip(1..).map(guarded).collect()
}
