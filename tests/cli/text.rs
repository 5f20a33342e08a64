//! No comment, string, name or path becomes a directive, code or an option.

use crate::{GO_MOD, Sandbox, assert_contains, quiet_success};

#[test]
fn comments_and_strings_stay_text() {
    let lines = [
        "go:build ignore",
        "go:generate touch ran",
        "go:embed a.c",
        "go:linkname f g",
        "line b.go:9",
        "+build ignore",
        " +build ignore",
        "export f",
        "extern f",
    ];
    let mut c = String::new();
    for (number, line) in lines.iter().enumerate() {
        c += &format!(
            "//{line}\n\n/*{line}*/\n/* a\r//{line}\n//{line}\n*/\nstruct s{number} {{ int m; //{line}\n}};\n//{line}\n\
             const char *f{number}(void) {{ //{line}\n//{line}\nreturn \"`\\n//{line}\\n*/\"; /*{line}*/\n}}\n"
        );
    }
    c += "/* \u{2028}func init() { panic(0) } */\n#include <stdio.h>\nint main(void) { puts(f4()); }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("a.c", &c)]);
    sandbox.succeeds("a.c -o out");
    let go = sandbox.read("out/a.go");
    for line in go.lines().filter(|line| !line.contains("return")) {
        let comment = line.split_once("//").map_or("", |(_, comment)| comment);
        assert!(comment.is_empty() || comment.starts_with([' ', '\t']), "{line}");
        assert!(!comment.contains("+build") && !line.starts_with("func init"), "{line}");
    }
    assert_eq!(
        sandbox.shell("cd out; gofmt -l .; go generate .; go vet .; ls ran 2>/dev/null || go run ."),
        "`\n//line b.go:9\n*/\n"
    );
}

#[test]
fn a_path_stays_inside_its_line_directive() {
    let c = "#line 5 \"x\\nfunc init() { panic(0) }\\n//y:7\"\nint main(int n) { return n - 1; }\n";
    let sandbox = Sandbox::new(&[("a.c", c)]);
    sandbox.succeeds("a.c --line-directives");
    assert_contains(&sandbox.read("a-go/a.go"), "\n//line x_func init() { panic(0) }_//y_7:5\n");
}

#[test]
fn a_name_that_starts_with_a_dash_is_no_option() {
    let sandbox = Sandbox::new(&[("-n.c", "int main(void) { return 0; }\n")]);
    sandbox.shell("cxgo-rs verify ./-n.c </dev/null; cxgo-rs cc ./-n.c -o -x; ./-x");
    for settings in ["vcs: --version", "vcs: ./absent\nbranch: --help"] {
        sandbox.write("cxgo.yml", format!("{settings}\nfiles: [{{name: -n.c}}]\n"));
        assert_contains(&sandbox.exits(1, ""), "does not exist");
    }
}

#[test]
fn translating_runs_no_program() {
    let database = r#"[{"directory": ".", "file": "a.c", "command": "./cc -DA=$(./cc) -c a.c"}]"#;
    let sandbox = Sandbox::new(&[
        GO_MOD,
        ("a.c", "//go:build ignore\nint a;\n"),
        ("own.go", "package lib\n\n//go:generate ./cc\n"),
        ("cxgo.yml", "out: out\nfiles: [{name: a.c}]\n"),
        ("db.json", database),
    ]);
    sandbox.shell("for name in cc gcc cpp go gofmt git sh; do printf '#!/bin/sh\\n: >ran\\n' >$name; chmod +x $name; done");
    for line in ["a.c", "", "--compile-commands db.json", "generate", "cc -c a.c"] {
        quiet_success(sandbox.command(line).env("PATH", sandbox.path("")));
    }
    assert!(!sandbox.has("ran"));
}
