//! `cxgo.yml`.

use crate::{EMPTY_MAIN, Sandbox, assert_contains, words};

#[test]
fn translates_the_files_that_it_lists() {
    let config = "root: c\nout: ../go\npackage: main\nfiles:\n\
        - {name: ./broken.c, disabled: true}\n\
        - {name: main.c, go: start}\n\
        - name: lib/answer.h\n\
        - name: '**/*.c'\n\
        - name: 'nowhere/*.c'\n";
    let sandbox = Sandbox::new(&[
        ("project/cxgo.yml", config),
        ("project/c/broken.c", "not C"),
        ("project/c/lib/answer.h", "int answer(void);\n"),
        (
            "project/c/lib/answer.c",
            "int answer(void) { return 42; }\n",
        ),
        (
            "project/c/main.c",
            "#include <stdio.h>\n#include \"lib/answer.h\"\nint main(void) { printf(\"%d\\n\", answer()); }\n",
        ),
    ]);
    sandbox.succeeds("-c project/cxgo.yml");
    assert_eq!(sandbox.go_files("go"), ["lib_answer.go", "start.go"]);
    assert_eq!(sandbox.go_run("go"), "42\n");
}

#[test]
fn is_found_without_arguments_and_defaults_to_a_library_beside_it() {
    let sandbox = Sandbox::new(&[
        ("cxgo.yml", "files: [{name: '*.c'}]"),
        ("a.c", "int a;\n"),
        ("sub/b.c", "not C"),
    ]);
    sandbox.succeeds("");
    assert_eq!(sandbox.go_files("."), ["a.go"]);
    assert_contains(&sandbox.read("a.go"), "package lib\n");
    sandbox.succeeds("-o elsewhere --pkg other");
    assert_contains(&sandbox.read("elsewhere/a.go"), "package other\n");
}

#[test]
fn bare_scalars_keep_their_spelling() {
    let config = "define:\n\
        - {name: A, value: NULL}\n- {name: TRUE, value: 8}\n- {name: C, value: 0x10}\n- {name: D, value: 1.50}\n\
        - {name: E}\n- {name: F, value: null}\n- {name: G, value: 'null'}\n- {name: H(x), value: x}\n\
        - {name: I, value: FALSE}\n- {name: J, value: 1}\n\
        include:\nsys_include: null\nfiles: [{name: a.c}]\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", config), ("a.c", "A TRUE C D E F G H(h) I J\n")]);
    assert_eq!(
        words(&sandbox.succeeds("-E -UJ")),
        "NULL 8 0x10 1.50 null h FALSE J"
    );
}

#[test]
fn includes_and_predef_reach_each_file() {
    let config = "root: c\ninclude: [q]\nsys_include: [s]\npredef: '#define P all'\nfiles:\n\
        - name: a.c\n- {name: b.c, predef: '#define P own'}\n";
    let sandbox = Sandbox::new(&[
        ("cxgo.yml", config),
        (
            "c/a.c",
            "#include \"x.h\"\n#include <x.h>\n#include <stdio.h>\nP\n",
        ),
        ("c/b.c", "P\n"),
        ("c/q/x.h", "quote\n"),
        ("c/s/x.h", "system\n"),
        ("c/include/stdio.h", "implicit\n"),
    ]);
    assert_eq!(
        words(&sandbox.succeeds("-E")),
        "quote system implicit all own"
    );
}

#[test]
fn keys_without_effect_get_located_warnings() {
    let config = "# déjà\npakage: x\nidents:\n  - {name: a, rename: B}\nfiles:\n  - name: a.c\n    max_decl: 3\n    \
        flaten: true\n  - name: extra.go\n    content: package lib\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", config), ("a.c", "int a;\n")]);
    let messages = sandbox.exits(0, "");
    let warnings: Vec<_> = messages
        .lines()
        .filter(|line| line.contains("warning:"))
        .collect();
    assert_eq!(
        warnings,
        [
            "cxgo.yml:2:1: warning: unknown key `pakage`",
            "cxgo.yml:3:1: warning: cxgo's key `idents` is not supported yet and has no effect",
            "cxgo.yml:7:5: warning: cxgo's key `max_decl` is not supported yet and has no effect",
            "cxgo.yml:8:5: warning: unknown key `flaten`",
            "cxgo.yml:10:5: warning: cxgo's key `content` is not supported yet and has no effect",
        ]
    );
}

#[test]
fn errors_are_located_and_come_before_warnings() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN), ("b.c", "int b;\n")]);
    for (config, start) in [
        (
            "odd: 1\nfiles:\n- name: absent.c\n",
            "cxgo.yml:3:9: error: there is no file absent.c",
        ),
        (
            "files:\n- name: '*.c'\n- name: ./a.c\n",
            "cxgo.yml:3:9: error: an earlier entry",
        ),
        (
            "files:\n- {name: '*.c', go: x}\n",
            "cxgo.yml:2:21: error: two C files",
        ),
        (
            "files:\n- {name: a.c, go: a_test}\n",
            "cxgo.yml:2:19: error: Go would leave",
        ),
        (
            "files:\n- {name: a.c, go: ../a}\n",
            "cxgo.yml:2:19: error: `go` must be",
        ),
        ("files:\n- name: '[*.c'\n", "cxgo.yml:2:9: error: "),
        (
            "files:\n- {name: a.c, disabled: perhaps}\n",
            "cxgo.yml:2:25: error: ",
        ),
        (
            "\npackage: my-lib\n",
            "cxgo.yml:2:10: error: `my-lib` is not",
        ),
        ("root: absent\n", "cxgo.yml:1:7: error: there is no folder"),
        ("out: a\nfiles: 3\n", "cxgo.yml:2:8: error: "),
        ("out: a\nout: b\n", "cxgo.yml:2:1: error: "),
        ("out: a\n  b: [\n", "cxgo.yml:2:"),
        ("out: a\n", "error: cxgo.yml names no C file"),
        ("", "error: cxgo.yml names no C file"),
    ] {
        sandbox.write("cxgo.yml", config);
        let messages = sandbox.exits(1, "");
        assert!(messages.starts_with(start), "{config}\n{messages}");
    }
    assert!(!sandbox.has("go.mod"));
}

#[test]
fn loads_as_editors_save_it() {
    let sandbox = Sandbox::new(&[("a.c", "A\n")]);
    let config = b"\xef\xbb\xbf# caf\xe9\r\npredef: |\r\n  #define A 1\r\nfiles:\r\n- name: a.c";
    sandbox.write("cxgo.yml", config);
    assert_eq!(words(&sandbox.succeeds("-E")), "1");
    sandbox.write("cxgo.yml", [&config[..], b"\r\n- name: b.c"].concat());
    assert_contains(&sandbox.exits(1, "-E"), "cxgo.yml:6:9: error");
    sandbox.write("cxgo.yml", b"\xff\xfeo\0u\0t\0");
    assert_contains(&sandbox.exits(1, ""), "UTF-16");
}

#[test]
fn the_example_loads_without_a_warning() {
    let sandbox = Sandbox::new(&[
        ("cxgo.yml", include_str!("../../cxgo.yml.example")),
        ("src/main.c", EMPTY_MAIN),
        ("src/util/text.c", "int buffer[BUFFER_SIZE];\n"),
        ("src/win32.c", "not C"),
    ]);
    sandbox.succeeds("");
    assert_eq!(sandbox.go_files("go"), ["cli.go", "util_text.go"]);
}
