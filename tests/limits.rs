//! Input past a limit gets an error that names the limit, input within it translates, and neither crashes.

mod excesses;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn translate(folder: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_cxgo-rs")).arg("a.c").current_dir(folder).output().unwrap()
}

#[track_caller]
fn translated(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), text).unwrap();
    let output = translate(folder.path());
    assert!(output.status.success(), "{text:.80}: {}", String::from_utf8_lossy(&output.stderr));
    folder
}

#[test]
fn each_limit_refuses() {
    for excess in excesses::all() {
        let folder = tempfile::tempdir().unwrap();
        excess.write(folder.path()).unwrap();
        let output = translate(folder.path());
        assert!(excess.is_refused(&output), "{}: {}", excess.name, String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn depth_just_within_the_limits_translates() {
    for body in [
        excesses::nest("{", "x++", ";}", 9_900),
        excesses::nest("x = ", "x", "", 9_900),
        excesses::nest("f(", "x", ")", 3_000),
        "if (x) x++; else ".repeat(24_900) + "x--",
        "x = x".to_owned() + &" && x++".repeat(24_900),
        "p = p".to_owned() + &"->n".repeat(24_900),
    ] {
        translated(&format!("struct s {{ struct s *n; }} *p;\nint f(int x) {{ {body}; return x; }}"));
    }
}

#[test]
fn a_huge_array_of_mostly_zeros_takes_no_room() {
    let folder = translated(
        r#"int numbers[50000000] = {1, [40000000] = 2};
        char text[1 << 27] = "abc";
        struct { char name[8]; int rows[5000][5000]; } grid = {"grid", {[4000] = {[7] = 4}}};
        int main(void) {
            return numbers[0] + numbers[40000000] + grid.rows[4000][7] + text[2] - text[0] + grid.name[3];
        }"#,
    );
    let module = folder.path().join("a-go");
    assert!(fs::metadata(module.join("a.go")).unwrap().len() < 2_000);
    let mut go = Command::new("go");
    go.args(["build", "-trimpath", "-o", "a.out"]).env("GOWORK", "off");
    assert!(go.current_dir(&module).status().unwrap().success());
    assert!(fs::metadata(module.join("a.out")).unwrap().len() < 20 << 20);
    assert_eq!(Command::new(module.join("a.out")).status().unwrap().code(), Some(9 + i32::from(b'd')));
}
