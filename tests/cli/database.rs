//! `--compile-commands`.

use crate::{EMPTY_MAIN, Sandbox, assert_contains};

const DATABASE: &str = r#"[
{"directory": ".", "file": "../my lib.c", "command": "ccache cc -I../inc -DNAME=\"\\\"a b\\\"\" -O2 -o CMakeFiles/core.dir/lib.c.o -c '../my lib.c'"},
{"directory": "..", "file": "one.c", "arguments": ["cc", "-DNAME=1", "-c", "one.c"], "output": "one.p/one.c.o"},
{"directory": "..", "file": "two.c", "command": "cc -c -o two-two.o two.c"},
{"directory": "..", "file": "three.cpp", "command": "c++ -c -o CMakeFiles/three.dir/three.o three.cpp"}
]"#;

fn project() -> Sandbox {
    Sandbox::new(&[
        ("build/compile_commands.json", DATABASE),
        ("inc/lib.h", "const char *name(void);\n"),
        ("my lib.c", "#include <lib.h>\nconst char *name(void) { return NAME; }\n"),
        (
            "one.c",
            "#include <stdio.h>\n#include \"inc/lib.h\"\nint main(void) { printf(\"%s %d\", name(), NAME); }\n",
        ),
        ("two.c", EMPTY_MAIN),
    ])
}

#[test]
fn each_file_has_its_own_flags_and_targets_can_be_picked() {
    let sandbox = project();
    let line = "--compile-commands build --target one --target core";
    assert_eq!(sandbox.succeeds(&format!("run {line}")), "a b 1");
    sandbox.write("build/compile_commands.json", format!("\u{feff}{}", DATABASE.replace('\n', "\r\n")));
    sandbox.succeeds(line);
    assert_eq!(sandbox.go_files("one-go"), ["my_lib.go", "one.go"]);
}

#[test]
fn problems_name_their_cause() {
    let sandbox = project();
    let messages = sandbox.exits(1, "--compile-commands build");
    for part in ["duplicate definition of `main`", "several targets: core, one, two", "three.cpp is left out"]
    {
        assert_contains(&messages, part);
    }
    assert_contains(&sandbox.exits(1, "--compile-commands build --target four"), "the targets are core, one");
    for (database, message) in [
        ("[\n{\"file\": 3}]", "db.json:2:10: error: not a compilation database"),
        ("", "db.json:1:1: error: not a compilation database"),
        ("[]", "it lists no C file"),
        (r#"[{"directory": ".", "file": "two.c"}]"#, "neither `arguments` nor `command`"),
        (r#"[{"directory": ".", "file": "two.c", "command": "cc -m32"}]"#, "`-m32` is not supported"),
    ] {
        sandbox.write("db.json", database);
        assert_contains(&sandbox.exits(1, "--compile-commands db.json"), message);
    }
}
