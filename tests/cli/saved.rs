//! Files as editors save them give the same Go, or a message that names the cause.

use crate::{Sandbox, assert_contains, quiet_success};

const C: &str = "/* A licence,\n   in two lines. */\n\n#include <stdio.h>\n#include \"a.h\"\n\
    #define TWICE(x) \\\n    ((x) + (x))\n\n// Says it.\nint main(void) {\n    const char *text = \"a\\\nb\"; // Joined.\n\
    #if LIMIT > 1\n    printf(\"%s %d %d\\n\", text, TWICE(LIMIT), __LINE__);\n#endif\n}\n";
const HEADER: &str = "#ifndef A_H\n#define A_H\n#define LIMIT BASE // The most.\n#endif\n";
const CONFIG: &str = "# The project.\npackage: main\nout: out\npredef: |\n    #define BASE \\\n        2\nfiles:\n    - name: a.c\n";
const DATABASE: &str =
    "[\n    {\"directory\": \".\", \"file\": \"a.c\",\n    \"command\": \"cc -DBASE=2 -c a.c\"}\n]\n";

fn variants(text: &str) -> [(&'static str, String); 5] {
    [
        ("CRLF", text.replace('\n', "\r\n")),
        ("a BOM", format!("\u{feff}{text}")),
        ("no final newline", text.trim_end().into()),
        ("empty lines at the end", format!("{text}\n\n")),
        ("all at once", format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))),
    ]
}

fn project() -> Sandbox {
    Sandbox::new(&[("a.c", C), ("a.h", HEADER), ("cxgo.yml", CONFIG), ("db.json", DATABASE)])
}

const INPUTS: [(&str, &str, &str); 4] = [
    ("a.c", C, ""),
    ("a.h", HEADER, ""),
    ("cxgo.yml", CONFIG, ""),
    ("db.json", DATABASE, "--compile-commands db.json -o out"),
];

#[test]
fn line_ends_and_marks_change_nothing() {
    let sandbox = project();
    for (path, text, line) in INPUTS {
        sandbox.succeeds(line);
        let mut all = Vec::from(variants(text));
        if path.starts_with("a.") {
            all.push(("form feeds", text.replace("\n\n", "\n\x0c\n")));
            all.push(("CR", text.replace('\n', "\r")));
            all.push(("tabs", text.replace("\n    ", "\n\t")));
        }
        for (name, variant) in all {
            sandbox.write(path, variant);
            let output = sandbox.command(&format!("{line} --check")).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{path} with {name}: {output:?}");
        }
        sandbox.write(path, text);
    }
}

#[test]
fn utf_16_is_named() {
    let sandbox = project();
    for (path, text, line) in INPUTS {
        for (mark, to_bytes) in [
            ("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]),
            ("\u{feff}", u16::to_be_bytes),
            ("", u16::to_le_bytes),
        ] {
            sandbox.write(path, Vec::from_iter(format!("{mark}{text}").encode_utf16().flat_map(to_bytes)));
            let messages = sandbox.exits(1, line);
            assert_contains(&messages, "UTF-16");
            assert_contains(&messages, path);
        }
        sandbox.write(path, text);
    }
}

#[test]
fn latin_1_is_kept_in_strings_and_readable_in_comments() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.c", b"// Caf\xe9.\nconst char *name(void) { return \"caf\xe9\"; }\n");
    sandbox.succeeds("a.c");
    assert_contains(&sandbox.read("a-go/a.go"), "// Caf\u{e9}.\n");
    assert_contains(&sandbox.read("a-go/a.go"), "\"caf\\xe9");
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let sandbox = project();
    for (path, text, _) in INPUTS {
        sandbox.write(&format!("déjà vu/{path}"), text);
    }
    sandbox.succeeds("");
    quiet_success(sandbox.command("-c").arg("déjà vu/cxgo.yml"));
    assert_eq!(sandbox.read("déjà vu/out/a.go"), sandbox.read("out/a.go"));
    quiet_success(sandbox.command("-o out --check --compile-commands").arg("déjà vu/db.json"));
}
