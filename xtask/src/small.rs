//! `cargo xtask small`: what a small file costs through each interface, beside ccgo.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow};
use cxgo_rs::config::c_flags::CFlags;
use cxgo_rs::output::{
    Destination, OutputFile, Overwrite, {self},
};
use cxgo_rs::project::PointerMode;
use cxgo_rs::source::{Diagnostic, Sources};

use crate::bench::cost::{best_of, measure};
use crate::harness::translation;
use crate::{bench, builds};

const PROGRAM: &str = "testdata/golden/score_list.c";
const TRIES: usize = 10;
const MAX_SHARE: f64 = 0.1;

const INTERFACES: [&[&str]; 5] = [
    &["small.c"],
    &["-c", "cxgo.yml"],
    &["cc", "-c", "small.c"],
    &["cc", "small.c", "-o", "small"],
    &["generate", "package"],
];

#[derive(clap::Args)]
pub struct Options {
    /// Be the program that calls the Rust library
    #[arg(long, hide = true)]
    as_caller: bool,
}

pub fn run(options: Options) -> Result<bool> {
    if options.as_caller {
        return call_library().map(|()| true);
    }
    let translator = builds::translator(true)?;
    let mut rows = Vec::new();
    for arguments in INTERFACES {
        rows.push((format!("`cxgo-rs {}`", arguments.join(" ")), cpu_seconds(&translator, arguments)?));
    }
    let library = cpu_seconds(&std::env::current_exe()?, &["small", "--as-caller"])?;
    rows.push((
        format!("The Rust library{}", if cfg!(debug_assertions) { ", debug build" } else { "" }),
        library,
    ));
    let peer = Command::new("ccgo").arg("--version").output().is_ok().then(ccgo_seconds).transpose()?;
    let is_quick = peer.is_none_or(|peer| rows.iter().all(|(_, seconds)| *seconds <= peer * MAX_SHARE));
    rows.extend(peer.map(|seconds| ("ccgo".into(), seconds)));
    println!("| Interface | CPU time | Over ccgo's |\n|---|--:|--:|");
    for (name, seconds) in rows {
        let share = peer.map(|peer| format!("{:.3}", seconds / peer)).unwrap_or_default();
        println!("| {name} | {:.1} ms | {share} |", seconds * 1e3);
    }
    Ok(is_quick)
}

fn cpu_seconds(program: &Path, arguments: &[&str]) -> Result<f64> {
    let once = || {
        let folder = workspace()?;
        let path = format!("{}:/usr/bin:/bin", folder.path().join("bin").display());
        measure(Command::new(program).args(arguments).current_dir(&folder).env("PATH", path))
    };
    Ok(best_of(TRIES, once)?.cpu)
}

/// A new folder with the program as each interface wants it.
fn workspace() -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let program = fs::read_to_string(crate::repository().join(PROGRAM))?;
    for (name, text) in [
        ("small.c", &*program),
        ("cxgo.yml", "out: small-go\npackage: main\nfiles:\n  - name: small.c\n"),
        ("package/go.mod", "module small\n\ngo 1.24\n"),
        ("package/doc.go", "package main\n"),
        ("package/small.c", &format!("//go:build ignore\n\n{program}")),
        // `cc` ends by running `go build`, which ccgo's time does not include either.
        ("bin/go", "#!/bin/sh\n"),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, text)?;
    }
    fs::set_permissions(folder.path().join("bin/go"), fs::Permissions::from_mode(0o755))?;
    Ok(folder)
}

/// Does what the plain command does.
fn call_library() -> Result<()> {
    let failed = |errors: Vec<Diagnostic>| anyhow!(errors[0].message.clone());
    let project = translation::project(&["small.c".into()], &CFlags::default(), PointerMode::Managed);
    let translated = cxgo_rs::translate::translate(&project, &Sources::default()).map_err(failed)?;
    let mut files = Destination::new_module("program").support_files(&translated.runtime_packages);
    files.extend(translated.files.into_iter().map(|file| OutputFile { path: file.name, text: file.text }));
    output::write(Path::new("small-go"), &files, Overwrite::Ours).map_err(failed)
}

fn ccgo_seconds() -> Result<f64> {
    let module = crate::target("small");
    bench::ccgo_module(&module)?;
    let mut command = Command::new("ccgo");
    command.arg(crate::repository().join(PROGRAM)).args(["-o", "main.go"]).current_dir(module);
    Ok(best_of(3, || measure(&command))?.cpu)
}
