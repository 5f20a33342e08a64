//! What a command works on: the project that the named files, a config or a database describe.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::Input;
use super::{Failure, Session, progress};
use crate::config::c_flags::CFlags;
use crate::config::{self, Exec, database, directives};
use crate::gosource::constraint::Constraint;
use crate::gosource::{self};
use crate::output::{self, Destination, OutputFile};
use crate::pointers::Share;
use crate::project::{GoFile, Project, UnitSpec};
use crate::source::{Diagnostic, Loc};
use crate::translate::{self, Translation, translate_with_progress};

#[derive(Default)]
pub(super) struct Job {
    pub project: Project,
    /// What a new module and a built program are named after.
    pub name: String,
    pub out: PathBuf,
    /// The output must join a module.
    pub subpackage: bool,
    pub exec_after: Option<Exec>,
    /// The user's Go files in the output folder belong with the translation.
    pub has_own_go: bool,
    /// Of the last translation.
    pub share: Option<Share>,
    own_runtime_packages: Vec<String>,
    /// Those of a compilation database.
    targets: Vec<String>,
}

impl Job {
    pub fn new(input: &Input, flags: &CFlags, session: &mut Session) -> Result<Job, Failure> {
        let default_config = Path::new(config::DEFAULT_PATH);
        let mut job = match (&input.config, &input.compile_commands) {
            (Some(path), _) => Job::from_config(path, session)?,
            (_, Some(path)) => Job::from_database(path, &input.target, session)?,
            _ if !input.files.is_empty() => Job::from_files(&input.files),
            _ if default_config.exists() => Job::from_config(default_config, session)?,
            _ => {
                return Err(Failure::usage("name some C files, or run beside a cxgo.yml"));
            }
        };
        job.project.pointers = input.pointers;
        job.project.line_directives |= input.line_directives;
        input.tuning.apply(&mut job.project);
        for unit in &mut job.project.units {
            flags.apply(unit);
            if input.host_headers {
                unit.view.last_dirs.extend(config::host_include_dirs());
            }
        }
        Ok(job)
    }

    pub fn from_files(files: &[PathBuf]) -> Job {
        let include_dirs: Vec<_> = config::implicit_include_dirs(Path::new("")).collect();
        let unit = |path: &PathBuf| UnitSpec {
            path: path.clone(),
            include_dirs: include_dirs.clone(),
            ..UnitSpec::default()
        };
        Job::from_units(files.iter().map(unit).collect(), &stem(&files[0]))
    }

    /// Names each unit's Go file.
    pub fn from_units(mut units: Vec<UnitSpec>, name: &str) -> Job {
        let go_files = output::go_file_names(&Vec::from_iter(units.iter().map(|unit| &unit.path)), &[]);
        for (unit, go_file) in units.iter_mut().zip(go_files) {
            unit.go_file = go_file;
        }
        Job {
            project: Project { units, ..Project::default() },
            out: format!("{name}-go").into(),
            name: name.into(),
            ..Job::default()
        }
    }

    fn from_config(path: &Path, session: &mut Session) -> Result<Job, Failure> {
        let config = config::load(path, &session.sources, &mut session.warnings)?;
        Ok(Job {
            name: config.project.package.clone().unwrap_or_default(),
            project: config.project,
            out: config.out,
            subpackage: config.subpackage,
            exec_after: config.exec_after,
            has_own_go: true,
            ..Job::default()
        })
    }

    fn from_database(path: &Path, wanted: &[String], session: &mut Session) -> Result<Job, Failure> {
        let database = database::load(path, wanted, &session.sources, &mut session.warnings)?;
        let name = wanted.first().cloned().unwrap_or_else(|| stem(&database.units[0].path));
        Ok(Job { targets: database.targets, ..Job::from_units(database.units, &name) })
    }

    /// The user's Go files in `folder` that nothing is about to replace.
    fn lasting_go_files(&self, folder: &Path) -> Vec<GoFile> {
        let project = &self.project;
        let mut files = own_go_files(folder);
        let is_replaced = |name: &String| {
            project.units.iter().any(|unit| unit.go_file == *name)
                || project.own_files.iter().any(|file| file.name == *name)
        };
        files.retain(|file| !is_replaced(&file.name));
        files
    }

    /// Takes the user's Go along from the output folder, to a module that is built elsewhere.
    pub fn bring_own_go(&mut self, destination: &Destination) {
        let (out, mut files) = (self.out.clone(), self.lasting_go_files(&self.out));
        if let Ok(usual) = Destination::locate(&out, None, &self.name) {
            let [old, new] = [&usual, destination].map(|module| format!("\"{}/", module.runtime_path()));
            for file in files.iter_mut().chain(&mut self.project.own_files) {
                file.text = file.text.replace(&old, &new);
            }
        }
        self.project.own_files.append(&mut files);
        self.project.own_files.retain(|file| file.name != "go.mod");
        self.join_own_go(&out, destination);
    }

    /// Takes note of what the user's Go in `folder` may need of the translation.
    pub fn note_mentioned_names(&mut self, folder: &Path) {
        for file in self.lasting_go_files(folder) {
            let words = gosource::code(&file.text).filter(|token| token.kind == gosource::Kind::Word);
            self.project.naming.mentioned.extend(words.map(|word| word.text.to_owned()));
        }
    }

    /// Takes note of what the user's Go declares and imports, in the config and in `folder`.
    pub fn join_own_go(&mut self, folder: &Path, destination: &Destination) {
        let mut files = self.lasting_go_files(folder);
        let project = &mut self.project;
        files.extend(project.own_files.iter().filter(|file| !file.name.contains('/')).cloned());
        self.own_runtime_packages = translate::own_runtime_packages(&files, &destination.runtime_path());
        for file in files.iter().filter(|file| !file.name.ends_with("_test.go")) {
            project.naming.taken.extend(gosource::declared_names(&file.text).into_iter().map(Into::into));
        }
        project.is_fragment |= project.naming.taken.iter().any(|name| name == "main");
    }

    pub fn translate_only(
        &mut self,
        destination: &Destination,
        session: &mut Session,
    ) -> Result<Translation, Failure> {
        self.project.runtime_path = destination.runtime_path();
        let steps = self.project.units.len() + translate::LATER_STEPS;
        let outcome = progress::show(steps, "reading C", |progress| {
            translate_with_progress(&self.project, &session.sources, progress)
        });
        let mut translation = outcome.map_err(|mut errors| {
            if self.targets.len() > 1 {
                let message = format!("these files belong to several targets: {}", self.targets.join(", "));
                let way_out = "pick a program and its libraries with --target";
                errors.push(Diagnostic::warning(Loc::NONE, message).help(way_out));
            }
            errors
        })?;
        session.warnings.append(&mut translation.warnings);
        self.share = translation.share.take();
        if let Some(explanation) = &translation.explanation {
            super::print(explanation.as_bytes())?;
        }
        translation.runtime_packages.extend_from_slice(&self.own_runtime_packages);
        Ok(translation)
    }

    /// The package's name, and all the files of the output folder.
    pub fn translate(
        &mut self,
        destination: &Destination,
        session: &mut Session,
    ) -> Result<(String, Vec<OutputFile>), Failure> {
        let translation = self.translate_only(destination, session)?;
        let generated =
            translation.files.into_iter().map(|file| OutputFile { path: file.name, text: file.text });
        let mut files: Vec<OutputFile> = generated.collect();
        let guard =
            translation.runtime_packages.is_empty().then(|| output::target_guard("", &translation.package));
        for support in destination.support_files(&translation.runtime_packages).into_iter().chain(guard) {
            // A config may bring its own go.mod.
            if !files.iter().any(|file| file.path == support.path) {
                files.push(support);
            }
        }
        Ok((translation.package, files))
    }
}

/// The user's Go files in a folder, but for those that are marked to be left out of every build.
pub(super) fn own_go_files(folder: &Path) -> Vec<GoFile> {
    let read = |name: String| {
        let text = String::from_utf8_lossy(&fs::read(folder.join(&name)).ok()?).into_owned();
        let is_ignored =
            directives::file_constraint(name.as_ref(), &text) == Constraint::Tag("ignore".into());
        (!is_ignored).then_some(GoFile { name, text })
    };
    output::foreign_go_files(folder).into_iter().filter_map(read).collect()
}

/// Fails if the user's Go in `folder` is of another package than the `files` that are to join it.
pub(super) fn check_package(folder: &Path, files: &[OutputFile]) -> Result<(), Failure> {
    let mut beside = files.iter().filter(|file| file.path.ends_with(".go") && !file.path.contains('/'));
    let Some(package) = beside.next().and_then(|file| gosource::package_name(&file.text)) else {
        return Ok(());
    };
    for GoFile { name, text } in own_go_files(folder) {
        let is_always_built = !name.ends_with("_test.go")
            && directives::file_constraint(name.as_ref(), &text) == Constraint::all([])
            && !files.iter().any(|file| file.path == name);
        if let Some(other) =
            gosource::package_name(&text).filter(|&other| is_always_built && other != package)
        {
            let message =
                format!("{} is of package `{other}`, not `{package}`", folder.join(&name).display());
            let way_out = format!("choose another folder with -o, or pass --pkg {other}");
            return Err(Diagnostic::error(Loc::NONE, message).help(way_out).into());
        }
    }
    Ok(())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
