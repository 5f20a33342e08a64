//! The output folder: its module, its copy of the runtime, and never losing work.

use std::fs::{
    File, {self},
};
use std::process::Command;
use std::time::SystemTime;

use crate::{EMPTY_MAIN, HELLO, Sandbox, assert_contains, quiet_success};

const OTHER_MAIN: &str = "int main(void) { return 3; }\n";

#[test]
fn the_runtime_is_copied_clean_and_without_tests() {
    let sandbox = Sandbox::new(&[("hello.c", HELLO)]);
    for module in ["a.example/hello", "zz.example/hello"] {
        sandbox.succeeds(&format!("hello.c -o out --module {module}"));
        assert_eq!(quiet_success(Command::new("gofmt").arg("-l").arg(sandbox.path("out"))), "");
    }
    let manifest = sandbox.read("out/.cxgo-rs-manifest");
    assert_contains(&manifest, " cxrt/libc/");
    for unwanted in ["_test.go", "testdata", "pthread/"] {
        assert!(!manifest.contains(unwanted), "{manifest}");
    }
}

#[test]
fn joins_the_module_around_it() {
    let go_mod = "// Ours.\r\nmodule \"example.com/app\" // quoted\r\n\r\ngo 1.24.0\r\n";
    let sandbox = Sandbox::new(&[("hello.c", HELLO), ("app/go.mod", go_mod)]);
    sandbox.succeeds("hello.c -o app/new/../cmd/hello");
    assert!(!sandbox.has("app/cmd/hello/go.mod"));
    assert_contains(&sandbox.read("app/cmd/hello/hello.go"), "\"example.com/app/cmd/hello/cxrt/");
    assert_eq!(sandbox.go_run("app/cmd/hello"), "hello\n");

    sandbox.succeeds("hello.c -o app");
    assert_contains(&sandbox.exits(1, "hello.c -o app --module other"), "go.mod was not written by");
    assert_eq!(sandbox.read("app/go.mod"), go_mod);
}

#[test]
fn refuses_a_module_in_which_the_go_would_not_build() {
    let sandbox = Sandbox::new(&[
        ("a.c", EMPTY_MAIN),
        ("old/go.mod", "module old\ngo 1.18\n"),
        ("new/go.mod", "module new\ngo 1.24\n"),
    ]);
    assert_contains(&sandbox.exits(1, "a.c -o old/a"), "go mod edit -go=1.24");
    assert_contains(&sandbox.exits(1, "a.c -o new/é"), "--module");
    sandbox.succeeds("a.c -o new/é --module own");
    assert!(sandbox.has("new/é/go.mod"));
}

#[test]
fn an_edited_file_stops_the_whole_update_until_forced() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN), ("b.c", "int b = 1;\n")]);
    sandbox.succeeds("a.c b.c");
    let generated = sandbox.read("a-go/a.go");
    sandbox.write("a-go/b.go", "// edited\n");
    sandbox.write("a.c", OTHER_MAIN);
    for line in ["a.c b.c", "a.c"] {
        assert_contains(&sandbox.exits(1, line), "a-go/b.go was edited");
        assert_eq!(sandbox.read("a-go/a.go"), generated);
        assert_eq!(sandbox.read("a-go/b.go"), "// edited\n");
    }
    sandbox.succeeds("a.c b.c --force");
    sandbox.succeeds("a.c b.c --check");
}

#[test]
fn a_foreign_file_is_not_overwritten() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN), ("a-go/a.go", "// mine\n")]);
    assert_contains(&sandbox.exits(1, "a.c"), "a-go/a.go was not written by cxgo-rs");
    assert_eq!(sandbox.read("a-go/a.go"), "// mine\n");
    assert_eq!(fs::read_dir(sandbox.path("a-go")).unwrap().count(), 1);
}

#[test]
fn only_our_stale_files_are_removed() {
    let sandbox = Sandbox::new(&[("hello.c", HELLO), ("a.c", "int a;\n"), ("out/mine.go", "package a\n")]);
    sandbox.succeeds("hello.c -o out --pkg a");
    let go_mod = sandbox.read("out/go.mod") + "\nrequire example.com/x v1.0.0\n";
    sandbox.write("out/go.mod", &go_mod);
    sandbox.succeeds("a.c -o out");
    assert_eq!(sandbox.go_files("out"), ["a.go", "mine.go"]);
    assert!(!sandbox.has("out/cxrt"));
    assert_eq!(sandbox.read("out/go.mod"), go_mod);
}

#[test]
fn a_manifest_cannot_reach_outside_its_folder() {
    let sandbox = Sandbox::new(&[
        ("a.c", EMPTY_MAIN),
        ("notes.txt", "mine"),
        ("a-go/.cxgo-rs-manifest", "0123 ../notes.txt\n<<<<<<< damaged\n"),
    ]);
    sandbox.succeeds("a.c --force");
    assert!(sandbox.has("notes.txt"));
}

#[test]
fn unchanged_files_are_not_written_again() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN)]);
    sandbox.succeeds("a.c");
    let file = || File::open(sandbox.path("a-go/a.go")).unwrap();
    file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    sandbox.succeeds("a.c");
    assert_eq!(file().metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn check_prints_a_diff_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN)]);
    sandbox.exits(1, "a.c --check");
    assert!(!sandbox.has("a-go"));
    sandbox.succeeds("a.c");
    assert_eq!(sandbox.succeeds("a.c --check"), "");
    let generated = sandbox.read("a-go/a.go");
    sandbox.write("a.c", OTHER_MAIN);
    let output = sandbox.command("a.c --check").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.starts_with(b"--- a-go/a.go\n+++ a-go/a.go\n@@"));
    assert_eq!(sandbox.read("a-go/a.go"), generated);
}

#[test]
fn an_error_leaves_earlier_output_alone() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN), ("file", "")]);
    assert_contains(&sandbox.exits(1, "a.c -o file/out"), "cannot write to file/out");
    sandbox.succeeds("a.c");
    sandbox.write("a.c", "int main(void) { return missing; }\n");
    sandbox.exits(1, "a.c");
    sandbox.write("a.c", EMPTY_MAIN);
    sandbox.succeeds("a.c --check");
}

#[test]
fn a_folder_of_another_package_is_refused() {
    let sandbox = Sandbox::new(&[
        ("a.c", "int a;\n"),
        ("out/own.go", "package mine\n"),
        ("out/own_test.go", "package mine_test\n"),
        ("out/tool.go", "//go:build tools\n\npackage main\n"),
    ]);
    assert_contains(&sandbox.exits(1, "a.c -o out"), "out/own.go is of package `mine`, not `a`");
    assert!(!sandbox.has("out/a.go"));
    sandbox.succeeds("a.c -o out --pkg mine");
}
