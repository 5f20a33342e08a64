//! Input past a limit gets an error that names the limit, and no crash.

mod excesses;

use std::process::Command;

#[test]
fn each_limit_refuses() {
    for excess in excesses::all() {
        let folder = tempfile::tempdir().unwrap();
        excess.write(folder.path()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_cxgo-rs"));
        let output = command.arg("a.c").current_dir(&folder).output().unwrap();
        assert!(excess.is_refused(&output), "{}: {}", excess.name, String::from_utf8_lossy(&output.stderr));
    }
}
