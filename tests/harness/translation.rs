//! Translates in this process, where a panic or an endless loop spoils only its own case.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cxgo_rs::cli::internal_error;
use cxgo_rs::config::c_flags::CFlags;
use cxgo_rs::output;
use cxgo_rs::project::{IntWidth, PointerMode, Project, UnitSpec};
use cxgo_rs::source::Sources;
use cxgo_rs::translate::{Translation, translate};

use super::{Fault, FaultKind};

const TIME_LIMIT: Duration = Duration::from_secs(60);

pub fn project(files: &[PathBuf], flags: &CFlags, pointers: PointerMode) -> Project {
    let unit = |(path, go_file): (&PathBuf, String)| {
        let mut unit = UnitSpec { path: path.clone(), go_file, ..UnitSpec::default() };
        flags.apply(&mut unit);
        unit
    };
    Project {
        explain: None,
        units: files.iter().zip(output::go_file_names(files, &[])).map(unit).collect(),
        package: None,
        runtime_path: "program/cxrt".into(),
        pointers,
        ..Project::default()
    }
}

/// A program of `testdata`. `X.c` is linked with the C files of the folder `X`, if there is one, and each
/// line `// with: SETTING` changes a setting.
#[allow(dead_code, reason = "`xtask` names the files itself")]
pub fn program(path: &Path, pointers: PointerMode) -> Project {
    let mut files = vec![path.to_owned()];
    files.extend(super::c_files(&path.with_extension("")).unwrap_or_default());
    let mut project = project(&files, &CFlags::default(), pointers);
    let c = fs::read(path).unwrap();
    for setting in String::from_utf8_lossy(&c).lines().filter_map(|line| line.strip_prefix("// with: ")) {
        match setting {
            "use_go_int" => project.int_width = IntWidth::GoInt,
            "optimize" => project.optimize = true,
            "own_go" => project.naming.taken.push("ownGo".into()),
            _ => panic!("{}: `{setting}` is not a setting", path.display()),
        }
    }
    project
}

/// The threads carry `name`, so that a stack overflow, which ends the process, names its case.
pub fn isolated(name: &str, project: Project, threads: usize) -> Result<Translation, Fault> {
    let project = Project { threads: threads.try_into().ok(), ..project };
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let result = internal_error::catch(|| {
            let sources = Sources::default();
            translate(&project, &sources).map_err(|errors| {
                let rendered = errors.iter().map(|error| sources.render(error, false));
                FaultKind::Refused.with(rendered.collect::<String>())
            })
        });
        let _ = sender.send(result.unwrap_or_else(|report| Err(FaultKind::Crashed.with(report))));
    };
    thread::Builder::new().name(name.into()).spawn(work).expect("threads can be started");
    let too_slow = |_| Err(FaultKind::Crashed.with(format!("still translating after {TIME_LIMIT:?}")));
    receiver.recv_timeout(TIME_LIMIT).unwrap_or_else(too_slow)
}
