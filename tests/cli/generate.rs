//! `cxgo-rs generate`.

use crate::{GO_MOD, Sandbox, assert_contains};

const C: &str = "//go:build ignore\n\nconst char *text(void) { return TEXT; }\n";

fn package(directives: &str) -> Sandbox {
    let go = format!("package main\n\n{directives}\n\nfunc main() {{ text() }}\n");
    Sandbox::new(&[GO_MOD, ("main.go", &go), ("a.c", C)])
}

#[test]
fn guards_give_files_for_each_platform() {
    let sandbox = package(
        "//cxgo:define TEXT=\"a if b\" if linux\n//cxgo:define TEXT=\"w\" if windows\n\
        //cxgo:define TEXT=\"a if b\" if !linux && !windows\n//cxgo:include my inc\nconst _ = `\n//cxgo:unknown`",
    );
    sandbox.write("my inc/b.h", "static int main_like;\n");
    sandbox.write("b.c", "//go:build ignore\n#include <b.h>\nint b(void) { return main_like; }\n");
    sandbox.succeeds("generate");
    assert_eq!(sandbox.go_files("."), ["a_c1.go", "a_c2.go", "b_c.go", "main.go"]);
    assert_contains(&sandbox.read("a_c1.go"), "\"a if b\"");
    assert_contains(&sandbox.read("a_c2.go"), "DO NOT EDIT.\n\n//go:build windows\n\npackage main\n");
    assert!(!sandbox.read("b_c.go").contains("ignore"));
    assert_eq!(
        sandbox.shell("for GOOS in linux windows darwin; do export GOOS; go vet .; done; gofmt -l *_c*.go"),
        ""
    );
    sandbox.succeeds("generate --check");
    sandbox.write("main.go", "package main\n//cxgo:define TEXT=0\n");
    sandbox.write("b.c", "//go:build ignore\n");
    sandbox.succeeds("generate");
    assert_eq!(sandbox.go_files("."), ["a_c.go", "b_c.go", "main.go"]);
}

#[test]
fn a_files_own_constraint_guards_its_directives() {
    let sandbox = package("");
    sandbox.write("x_windows.go", "package main\n//cxgo:define TEXT=\"w\"\n");
    sandbox.write("other.go", "//go:build !windows\n\npackage main\n//cxgo:define TEXT=\"o\"\n");
    sandbox.succeeds("generate");
    assert_contains(&sandbox.read("a_c1.go"), "//go:build !windows\n");
}

#[test]
fn mistakes_are_located() {
    let twice = package("//cxgo:define TEXT=0 if unix\n//cxgo:define TEXT=0 if arm64").exits(1, "generate");
    assert!(twice.starts_with("main.go:4:1: error: `TEXT` is defined twice"), "{twice}");
    assert_contains(&twice, "main.go:3:1: note: the other definition");
    for (directives, start) in [
        ("//cxgo:defin A", "main.go:3:1: error: expected"),
        ("//cxgo:define =1", "main.go:3:1: error: expected"),
        ("//cxgo:define A=1 if linux,arm", "main.go:3:1: error: what follows `if`"),
        ("//cxgo:define TEXT=0 if linux", "a.c:3:33: error: "),
        ("//cxgo:define TEXT=0\nfunc text() {}", "a.c:3:13: error: `text` is defined both"),
    ] {
        let messages = package(directives).exits(1, "generate");
        assert!(messages.starts_with(start), "{messages}");
    }
}

#[test]
fn says_what_the_folder_lacks() {
    let sandbox = Sandbox::new(&[GO_MOD, ("p/a.c", "int a;\n")]);
    assert_contains(&sandbox.exits(1, "generate"), "there is no C file in .");
    assert_contains(&sandbox.exits(1, "generate p"), "there is no Go file in p");
    sandbox.write("p/p.go", "package p\n");
    assert_contains(&sandbox.exits(0, "generate p"), "add `//go:build ignore` as this file's first line");
    assert_contains(&sandbox.read("p/a_c.go"), "package p\n");
}
