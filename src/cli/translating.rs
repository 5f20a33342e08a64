//! The plain command, which translates into a folder, and `cxgo-rs file`.

use std::path::Path;
use std::process::ExitCode;

use super::arguments::{File, Translate};
use super::job::{self, Job};
use super::{Failure, Session, deliver, overwrite, print};
use crate::api::RECORD_FILE;
use crate::config::builtins;
use crate::config::c_flags::CFlags;
use crate::front::FrontEnd;
use crate::output::{self, Destination};
use crate::preprocess;
use crate::project::{Explain, NameStyle, UnitSpec};
use crate::source::{Diagnostic, Loc};
use crate::translate::{self};

pub(super) fn translate(
    mut job: Job,
    options: &Translate,
    session: &mut Session,
) -> Result<ExitCode, Failure> {
    let project = &mut job.project;
    project.package = options.package.clone().or(project.package.take());
    project.naming.style = options.naming.unwrap_or(project.naming.style);
    project.explain = options.explain.clone().map(|name| name.map_or(Explain::Summary, Explain::Named));
    if options.preprocess {
        return preprocess(&job, session);
    }
    let folder = options.out.as_ref().unwrap_or(&job.out).clone();
    let destination = Destination::locate(&folder, options.module.as_deref(), &job.name)?;
    if job.subpackage && destination.starts_module() && options.module.is_none() {
        let message = format!("`subpackage` is set, but {} is in no Go module", folder.display());
        return Err(Diagnostic::error(Loc::NONE, message).help("run `go mod init` above it").into());
    }
    ask_for_api(&mut job, options, &folder);
    job.note_mentioned_names(&folder);
    if job.has_own_go {
        job.join_own_go(&folder, &destination);
    }
    if let Some(stage) = options.dump {
        return print(translate::dump(&job.project, &session.sources, stage)?.as_bytes());
    }
    let (_, mut files) = job.translate(&destination, session)?;
    let (status, merged) = deliver(&folder, (&files, job.share.as_ref()), &options.writing, session)?;
    if let Some(command) = job.exec_after.filter(|_| !options.writing.check) {
        let outcome = command.run(&folder);
        files.retain(|file| !merged.contains(&file.path));
        output::adopt(&folder, &files)?;
        outcome?;
    }
    Ok(status)
}

fn ask_for_api(job: &mut Job, options: &Translate, folder: &Path) {
    // With Go's names, a config or their own Go, the user has said how the translation itself is exported.
    let foreign_files = output::foreign_go_files(folder);
    let is_usual = !job.has_own_go && job.project.naming.style == NameStyle::C && foreign_files.is_empty();
    job.has_own_go |= options.instance || !options.api.is_empty();
    if is_usual || options.instance || !options.api.is_empty() {
        job.project.api.get_or_insert_default();
    }
    let Some(settings) = &mut job.project.api else { return };
    settings.instance |= options.instance;
    if !options.api.is_empty() {
        settings.headers.clone_from(&options.api);
    }
    settings.taken_files = foreign_files;
    settings.earlier = std::fs::read_to_string(folder.join(RECORD_FILE)).ok();
}

fn preprocess(job: &Job, session: &mut Session) -> Result<ExitCode, Failure> {
    let front_end = FrontEnd::new(&session.sources);
    let mut text = Vec::new();
    for unit in &job.project.units {
        let unit = UnitSpec { predef: builtins::without_declarations(&unit.predef), ..unit.clone() };
        let preprocessed = translate::on_deep_stack(|| front_end.preprocess(&unit))?;
        text.extend(preprocess::print(&preprocessed, &session.sources));
        session.warnings.extend(preprocessed.warnings);
    }
    print(&text)
}

/// The files that earlier runs put in the folder stay.
pub(super) fn one_file(options: &File, flags: &CFlags, session: &mut Session) -> Result<ExitCode, Failure> {
    let mut job = Job::from_files(std::slice::from_ref(&options.file));
    let project = &mut job.project;
    let unit = &mut project.units[0];
    builtins::add_to(unit);
    flags.apply(unit);
    let out = options.out.clone().unwrap_or_else(|| options.file.with_file_name(&unit.go_file));
    let name = out.file_name().and_then(|name| name.to_str()).filter(|name| name.ends_with(".go"));
    unit.go_file = name.ok_or_else(|| Failure::usage("-o must name a .go file"))?.into();
    project.package = Some(options.package.clone());
    options.tuning.apply(project);
    project.naming.unexported_fields = !options.export_fields;
    (project.do_not_edit, project.is_fragment) = (options.donotedit, true);
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let destination = Destination::locate(folder, None, &job.name)?;
    job.join_own_go(folder, &destination);
    let (_, files) = job.translate(&destination, session)?;
    job::check_package(folder, &files)?;
    output::add(folder, &files, overwrite(options.force))?;
    Ok(ExitCode::SUCCESS)
}
