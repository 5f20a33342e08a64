//! `run` and `verify`.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::process::{Output, Stdio};

use crate::{Sandbox, assert_contains};

const ECHO: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    for (int i = 0; i < argc; i++) puts(argv[i]);
    for (int c; (c = getchar()) != EOF;) putchar(c);
    fputs("done\n", stderr);
    return STATUS;
}
"#;

fn run(sandbox: &Sandbox, line: &str) -> Output {
    sandbox.write("input", "typed\n");
    sandbox.command(line).stdin(File::open(sandbox.path("input")).unwrap()).output().unwrap()
}

#[test]
fn run_passes_on_arguments_input_output_and_status() {
    let sandbox = Sandbox::new(&[("echo.c", ECHO)]);
    let output = run(&sandbox, "run echo.c -DSTATUS=7 -- -DX --help");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "done\n");
    assert_eq!(output.stdout, b"echo\n-DX\n--help\ntyped\n");
    assert_eq!(output.status.code(), Some(7));
    assert!(!sandbox.has("echo-go"));
}

#[test]
fn run_dies_of_the_signal_that_kills_the_program() {
    let sandbox =
        Sandbox::new(&[("a.c", "#include <signal.h>\nint main(void) { raise(SIGTERM); return 0; }\n")]);
    assert_eq!(run(&sandbox, "run a.c").status.signal(), Some(15));
}

#[test]
fn run_needs_a_main() {
    let sandbox = Sandbox::new(&[("a.c", "int a;\n")]);
    assert_contains(&sandbox.exits(1, "run a.c"), "no `main`");
}

#[test]
fn verify_is_quiet_when_both_builds_agree() {
    let output = run(&Sandbox::new(&[("echo.c", ECHO)]), "verify echo.c -DSTATUS=7 -- word");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success() && output.stdout.is_empty());
}

#[test]
fn verify_reports_the_first_difference() {
    let program = "#include <stdio.h>\nint main(void) {\n  puts(\"same\");\n#ifdef ONLY_IN_C\n  puts(\"c\");\n#endif\n}\n";
    let sandbox = Sandbox::new(&[("a.c", program)]);
    let output = sandbox.command("verify a.c").env("CC", "gcc -DONLY_IN_C").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_contains(&String::from_utf8_lossy(&output.stderr), "standard output differs at line 2");
}

#[test]
fn run_passes_on_signals_descriptors_and_the_end_of_the_output() {
    let program = r#"#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static void leave(int signal) { _exit(9); }
int main(void) {
    signal(SIGUSR1, leave);
    printf("%d\n", open("a.c", O_RDONLY));
    fclose(stdout);
    sleep(60);
}
"#;
    let sandbox = Sandbox::new(&[("a.c", program)]);
    let mut child = sandbox.command("run a.c").stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(std::io::read_to_string(child.stdout.take().unwrap()).unwrap(), "3\n");
    sandbox.shell(&format!("kill -USR1 {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(9));
}
