//! What a command works on: the project that the named files or a config describe.

use std::path::{Path, PathBuf};

use super::arguments::Input;
use super::c_flags::CFlags;
use super::{Failure, Session};
use crate::config;
use crate::output::{self, Destination, OutputFile};
use crate::project::{Project, UnitSpec};
use crate::translate::translate;

pub(super) struct Job {
    pub project: Project,
    /// What a new module and a built program are named after.
    pub name: String,
    pub out: PathBuf,
}

impl Job {
    pub fn new(input: &Input, flags: &CFlags, session: &mut Session) -> Result<Job, Failure> {
        let default_config = Path::new(config::DEFAULT_PATH);
        let mut job = match &input.config {
            Some(path) => Job::from_config(path, session)?,
            None if !input.files.is_empty() => Job::from_files(&input.files),
            None if default_config.exists() => Job::from_config(default_config, session)?,
            None => {
                return Err(Failure::usage(
                    "name some C files, or run beside a cxgo.yml",
                ));
            }
        };
        job.project.pointers = input.pointers;
        for unit in &mut job.project.units {
            flags.apply(unit);
        }
        Ok(job)
    }

    fn from_files(files: &[PathBuf]) -> Job {
        let include_dirs: Vec<_> = config::implicit_include_dirs(Path::new("")).collect();
        let named = files.iter().zip(output::go_file_names(files, &[]));
        let units = named.map(|(path, go_file)| UnitSpec {
            path: path.clone(),
            go_file,
            include_dirs: include_dirs.clone(),
            ..UnitSpec::default()
        });
        let name = files[0]
            .file_stem()
            .unwrap_or_default()
            .display()
            .to_string();
        Job {
            project: Project {
                units: units.collect(),
                ..Project::default()
            },
            out: format!("{name}-go").into(),
            name,
        }
    }

    fn from_config(path: &Path, session: &mut Session) -> Result<Job, Failure> {
        let config = config::load(path, &session.sources, &mut session.warnings)?;
        Ok(Job {
            project: Project {
                units: config.units,
                package: Some(config.package.clone()),
                ..Project::default()
            },
            name: config.package,
            out: config.out,
        })
    }

    /// The package's name, and all the files of the output folder.
    pub fn translate(
        &mut self,
        destination: &Destination,
        session: &mut Session,
    ) -> Result<(String, Vec<OutputFile>), Failure> {
        self.project.runtime_path = destination.runtime_path();
        let translation = translate(&self.project, &session.sources)?;
        session.warnings.extend(translation.warnings);
        if let Some(explanation) = translation.explanation {
            super::print(explanation.as_bytes())?;
        }
        let generated = translation.files.into_iter().map(|file| OutputFile {
            path: file.name,
            text: file.text,
        });
        let support = destination.support_files(&translation.runtime_packages);
        Ok((translation.package, generated.chain(support).collect()))
    }
}
