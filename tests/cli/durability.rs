//! A kill, a full disk, a read-only folder and a second run all leave every file whole.

use std::collections::BTreeMap;
use std::fs::{
    Permissions, {self},
};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::time::Duration;

use crate::{HELLO, Sandbox, assert_contains};

type Files = BTreeMap<String, Vec<u8>>;

/// The two differ in every file that imports the runtime.
const RUNS: [&str; 2] = ["a.c -o out --module one", "a.c -o out --module two"];
const STAGING: &str = "out/.cxgo-rs-staging";

/// Go ignores the names that start with a dot, and so does this.
fn files(sandbox: &Sandbox) -> Files {
    let tree = walkdir::WalkDir::new(sandbox.path("out")).into_iter();
    let visible = tree.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let read =
        |entry: walkdir::DirEntry| Some((entry.path().display().to_string(), fs::read(entry.path()).ok()?));
    visible.map(Result::unwrap).filter_map(read).collect()
}

/// A folder with a file of the user's, and what each of `RUNS` makes of it.
fn prepared() -> (Sandbox, [Files; 2]) {
    let sandbox = Sandbox::new(&[("a.c", HELLO), ("out/mine.go", "package main\n")]);
    let versions = RUNS.map(|line| {
        sandbox.succeeds(line);
        files(&sandbox)
    });
    (sandbox, versions)
}

#[test]
fn runs_at_the_same_time_take_turns() {
    let (sandbox, versions) = prepared();
    let children: Vec<_> = RUNS.repeat(4).iter().map(|line| sandbox.command(line).spawn().unwrap()).collect();
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    assert!(versions.contains(&files(&sandbox)));
    sandbox.succeeds("a.c -o out --check");
}

#[test]
fn a_hundred_kills_lose_nothing() {
    let (sandbox, versions) = prepared();
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..100 {
        let mut child = sandbox.command(RUNS[round % 2]).spawn().unwrap();
        // Most of a run writes nothing, so the moment is counted from where it starts to.
        while !sandbox.has(STAGING) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(50));
        }
        std::thread::sleep(Duration::from_micros(random.u64(..4000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let left = files(&sandbox);
        assert!(left.keys().eq(versions[0].keys()));
        for (path, content) in &left {
            assert!(versions.iter().any(|version| version[path] == *content), "{path}");
        }
        sandbox.succeeds(RUNS[round % 2]);
        assert!(files(&sandbox) == versions[round % 2] && !sandbox.has(STAGING));
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    let (sandbox, versions) = prepared();
    // Writing past this limit fails as it does on a full disk: in the middle of a file.
    for blocks in [0, 2] {
        let messages =
            sandbox.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; ! cxgo-rs {} 2>&1", RUNS[0]));
        assert_contains(&messages, "error: cannot write to out");
        assert!(files(&sandbox) == versions[1] && !sandbox.has(STAGING));
    }
    sandbox.succeeds(RUNS[0]);
    assert!(files(&sandbox) == versions[0]);
}

#[test]
fn a_read_only_folder_is_named_and_the_next_run_recovers() {
    const NOBODY: u32 = 65534;
    let (sandbox, versions) = prepared();
    fs::copy(env!("CARGO_BIN_EXE_cxgo-rs"), sandbox.path("own")).unwrap();
    // Nothing is read-only to root.
    let is_root = sandbox.path("a.c").metadata().unwrap().uid() == 0;
    sandbox.shell("chmod -R a+rwX .");
    for (folder, version) in [("out", 0), ("out/cxrt/stdio", 1)] {
        let mut command = sandbox.program("sh");
        command.args(["-c", &format!("./own {}", RUNS[version])]);
        if is_root {
            command.uid(NOBODY);
        }
        fs::set_permissions(sandbox.path(folder), Permissions::from_mode(0o555)).unwrap();
        let output = command.output().unwrap();
        fs::set_permissions(sandbox.path(folder), Permissions::from_mode(0o777)).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_contains(&String::from_utf8_lossy(&output.stderr), "cannot write to out");
        for (path, content) in &files(&sandbox) {
            assert!(versions.iter().any(|version| version[path] == *content), "{path}");
        }
        sandbox.succeeds(RUNS[version]);
        assert!(files(&sandbox) == versions[version]);
    }
}

#[test]
fn a_checkout_with_crlf_is_no_edit() {
    let (sandbox, _) = prepared();
    for path in ["out/a.go", "out/.cxgo-rs-manifest"] {
        sandbox.write(path, sandbox.read(path).replace('\n', "\r\n"));
    }
    sandbox.succeeds(&format!("{} --check", RUNS[1]));
    sandbox.succeeds(RUNS[0]);
}
