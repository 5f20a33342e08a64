//! The command line and its exit statuses.

use crate::{EMPTY_MAIN, HELLO, Sandbox, assert_contains, quiet_success, words};

#[test]
fn translates_quietly_into_a_module_that_builds() {
    let sandbox = Sandbox::new(&[("src/hello.c", HELLO)]);
    assert_eq!(sandbox.succeeds("src/hello.c"), "");
    assert_eq!(sandbox.read("hello-go/go.mod"), "module hello\n\ngo 1.24\n");
    assert_eq!(sandbox.go_run("hello-go"), "hello\n");
}

#[test]
fn prints_its_version() {
    let expected = format!("cxgo-rs {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(Sandbox::new(&[]).succeeds("version"), expected);
}

#[test]
fn a_wrong_command_line_exits_2() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN)]);
    for line in [
        "",
        "run",
        "a.c --unheard-of",
        "a.c -I",
        "a.c -std=c42",
        "a.c --pointers smart",
        "a.c --pkg func",
        "a.c --module fmt",
        "a.c -c cxgo.yml",
    ] {
        assert_contains(&sandbox.exits(2, line), "error:");
    }
    assert!(!sandbox.has("a-go"));
}

#[test]
fn a_missing_file_exits_1() {
    let sandbox = Sandbox::new(&[]);
    assert_contains(&sandbox.exits(1, "absent.c"), "absent.c");
    assert!(!sandbox.has("absent-go"));
}

#[test]
fn macro_flags_apply_in_order() {
    let sandbox = Sandbox::new(&[("a.c", "A B C F(2) G __STDC_VERSION__\n"), ("g.h", "#define G 7\n")]);
    let text = sandbox.succeeds("-DA -D B=2 -E -UB a.c -U C -DC=3 -DF(x)=x -include g.h -std=c99");
    assert_eq!(words(&text), "1 B 3 2 7 199901L");
    assert!(!sandbox.has("a-go"));
}

#[test]
fn headers_are_searched_in_the_order_of_gcc() {
    let sandbox = Sandbox::new(&[
        ("a.c", "#include \"x.h\"\n#include <x.h>\n#include <y.h>\n#include <stdbool.h>\n#include <z.h>\n"),
        ("q/x.h", "quote\n"),
        ("i/x.h", "plain\n"),
        ("s/x.h", "hidden\n"),
        ("s/y.h", "system\n"),
        ("include/y.h", "hidden\n"),
        ("include/stdbool.h", "override\n"),
        ("includes/z.h", "own\n"),
    ]);
    let text = sandbox.succeeds("-E -isystem s a.c -Ii -iquote q");
    assert_eq!(words(&text), "quote plain system override own");
}

#[test]
fn a_library_is_named_after_its_file_unless_told_otherwise() {
    let sandbox = Sandbox::new(&[("math.c", "int twice(int x) { return 2 * x; }\n")]);
    sandbox.succeeds("math.c");
    assert_contains(&sandbox.read("math-go/math.go"), "package math\n");
    assert_contains(&sandbox.read("math-go/go.mod"), "module math-go\n");
    sandbox.succeeds("math.c --pkg sums --module example.com/sums");
    assert_contains(&sandbox.read("math-go/math.go"), "package sums\n");
    assert_contains(&sandbox.read("math-go/go.mod"), "module example.com/sums\n");
}

#[test]
fn every_c_file_takes_part_in_the_build_whatever_its_name() {
    let names = ["x_test.c", "x_windows.c", "_x.c", "a.c", "A.c", "p/same.c", "q/same.c", "é (1).c"];
    let sandbox = Sandbox::new(&[]);
    let mut main = String::from("#include <stdio.h>\nint main(void) {\n  int sum = 0;\n");
    for (number, name) in names.iter().enumerate() {
        sandbox.write(name, format!("int f{number}(void) {{ return {}; }}\n", 1 << number));
        main += &format!("  extern int f{number}(void);\n  sum += f{number}();\n");
    }
    sandbox.write("main.c", main + "  printf(\"%d\\n\", sum);\n}\n");
    quiet_success(sandbox.command("main.c").args(names).args(["-o", "déjà vu"]));
    assert_eq!(sandbox.go_files("déjà vu").len(), names.len() + 1);
    assert_eq!(sandbox.go_run("déjà vu"), "255\n");
}
