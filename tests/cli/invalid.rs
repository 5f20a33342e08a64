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

#[test]
fn one_run_reports_every_error_with_its_includes_and_macros() {
    let header = "#define ONE 1\n#define INNER(x) (x + missing)\n#define OUTER(x) INNER(x)\n\
                  #define SCALE(p) (p * ONE)\nint f(int a) { return OUTER(a); }\n";
    let sandbox = Sandbox::new(&[
        ("h.h", header),
        (
            "a.c",
            "#include \"h.h\"\nint g(int *p) { return SCALE(p); }\nint k(void) { return OUTER(other); }\n",
        ),
        ("b.c", "#error last\n"),
    ]);
    let messages = sandbox.exits(1, "a.c b.c -o out");
    let headings = messages.lines().filter(|line| !line.contains('|'));
    assert_eq!(
        Vec::from_iter(headings),
        [
            "h.h:5:23: error: `missing` is not declared",
            "  included from a.c:1:10",
            "h.h:2:9: note: in the expansion of `INNER`",
            "h.h:3:9: note: in the expansion of `OUTER`",
            "a.c:2:24: error: this operator does not take `int *` and `int`",
            "h.h:4:9: note: in the expansion of `SCALE`",
            "a.c:3:28: error: `other` is not declared",
            "b.c:1:2: error: #error last",
        ]
    );
    assert!(!sandbox.has("out"));
}
