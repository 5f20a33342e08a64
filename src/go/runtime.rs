//! The runtime's Go, which is embedded in the translator.

use include_dir::{Dir, include_dir};

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/runtime-go");

pub fn is_runtime_package(path: &str) -> bool {
    package(path).is_some()
}

/// `Dir::get_dir` would compare the path of every file.
pub fn package(path: &str) -> Option<&'static Dir<'static>> {
    path.split('/').try_fold(&RUNTIME, |parent, name| {
        parent.dirs().find(|dir| dir.path().file_name() == Some(name.as_ref()))
    })
}
