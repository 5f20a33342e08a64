//! The programs of `testdata/invalid`, which are not C.

use std::fs;

use crate::Sandbox;

#[test]
fn the_first_error_is_on_the_marked_line_and_nothing_is_written() {
    let mut failures = String::new();
    for entry in fs::read_dir("testdata/invalid").unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let text = fs::read_to_string(entry.path()).unwrap();
        let line = text.lines().position(|line| line.contains("error here")).unwrap() + 1;
        let sandbox = Sandbox::new(&[(&name, &text)]);
        for pointers in ["managed", "raw"] {
            let command = format!("{name} -o out --pointers {pointers}");
            let output = sandbox.command(&command).output().unwrap();
            let messages = String::from_utf8_lossy(&output.stderr);
            let first = messages.lines().next().unwrap_or_default();
            let located = first.starts_with(&format!("{name}:{line}:")) && first.contains(": error: ");
            if output.status.code() != Some(1) || !located || sandbox.has("out") {
                failures += &format!("{command}, line {line}: {}: {first}\n", output.status);
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
