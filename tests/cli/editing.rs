//! The Go stays right when people edit it, and `--merge` keeps their edits.

use std::time::Duration;

use crate::{GO_MOD, Sandbox, assert_contains};

const STRUCTS: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct raw { int id; long total; };
struct managed { int id; long total; };
static void *xmalloc(size_t size) { void *block = malloc(size); if (!block) abort(); return block; }
static void *xcalloc(size_t count, size_t size) { return count < 1000 ? calloc(count, size) : NULL; }
int main(void) {
    char address[32];
    sprintf(address, "%lu", (unsigned long)xmalloc(100 * sizeof(struct raw)));
    struct raw *r = (struct raw *)strtoul(address, 0, 10);
    struct managed *m = xcalloc(100, sizeof *m);
    long *sum = xcalloc(1, sizeof *sum);
    memset(r, 0, 100 * sizeof *r);
    for (int i = 0; i < 100; i++) r[i].total += i, m[i].total += i;
    memmove(r + 1, r, 99 * sizeof *r);
    memmove(m + 1, m, 99 * sizeof *m);
    for (int i = 0; i < 100; i++) *sum += r[i].total + m[i].total;
    printf("%ld", *sum);
}
"#;

impl Sandbox {
    #[track_caller]
    fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert_contains(&text, old);
        self.write(path, text.replacen(old, new, 1));
    }
}

fn translated_structs() -> Sandbox {
    let sandbox = Sandbox::new(&[GO_MOD, ("a.c", STRUCTS)]);
    sandbox.succeeds("a.c -o out");
    sandbox
}

#[test]
fn a_new_field_leaves_the_program_right() {
    let sandbox = translated_structs();
    for part in ["libc.CheckRaw[raw]", "libc.SizeInC[managed]"] {
        assert_contains(&sandbox.read("out/a.go"), part);
    }
    sandbox.edit("out/a.go", "type raw struct {\n", "type raw struct {\n\tExtra [5]int64\n");
    sandbox.edit("out/a.go", "type managed struct {\n", "type managed struct {\n\tNotes []string\n");
    assert_eq!(sandbox.go_run("out"), "9702");
}

#[test]
fn a_raw_struct_refuses_a_field_for_the_collector() {
    for (field, message) in [("[]byte", "does not satisfy comparable"), ("*int", "lives in raw memory")] {
        let sandbox = translated_structs();
        sandbox.edit("out/a.go", "type raw struct {\n", &format!("type raw struct {{\n\tNotes {field}\n"));
        assert_contains(&sandbox.shell("cd out && ! go run . 2>&1"), message);
    }
}

const PROGRAM: &str = "#include <stdio.h>\nint first(void) {\n    return 1;\n}\nint second(void) {\n    return 2;\n}\n\
    int third(void) {\n    return 3;\n}\nint main(void) {\n    printf(\"%d %d %d\", first(), second(), third());\n}\n";

/// The Go returns 10 in place of 1, and the C now 30 in place of 3.
fn diverged() -> Sandbox {
    let sandbox = Sandbox::new(&[GO_MOD, ("a.c", PROGRAM)]);
    sandbox.succeeds("a.c -o out");
    sandbox.edit("out/a.go", "return 1\n", "return 10\n");
    sandbox.edit("a.c", "return 3;", "return 30;");
    sandbox
}

#[test]
fn a_merge_keeps_both_changes_time_after_time() {
    let sandbox = diverged();
    assert_contains(&sandbox.exits(1, "a.c -o out"), "--merge");
    sandbox.exits(0, "a.c -o out --merge");
    assert_eq!(sandbox.go_run("out"), "10 2 30");
    sandbox.edit("a.c", "return 2;", "return 20;");
    sandbox.exits(1, "a.c -o out");
    sandbox.exits(0, "a.c -o out --merge");
    assert_eq!(sandbox.go_run("out"), "10 20 30");
}

#[test]
fn a_conflict_keeps_both_versions() {
    let sandbox = diverged();
    sandbox.edit("a.c", "return 1;", "return 11;");
    assert_contains(&sandbox.exits(1, "a.c -o out --merge"), "a.go:");
    for part in ["<<<<<<<", "return 10\n", "return 11\n", "return 30\n"] {
        assert_contains(&sandbox.read("out/a.go"), part);
    }
}

#[test]
fn a_folder_without_bases_loses_no_edit() {
    let sandbox = diverged();
    std::fs::remove_dir_all(sandbox.path("out/.cxgo-rs-base")).unwrap();
    sandbox.exits(1, "a.c -o out --merge");
    for part in ["<<<<<<<", "return 10\n", "return 30\n"] {
        assert_contains(&sandbox.read("out/a.go"), part);
    }
}

#[test]
fn a_killed_merge_loses_no_edit() {
    let sandbox = diverged();
    let mut random = fastrand::Rng::with_seed(1);
    for round in 30..80 {
        let mut child =
            sandbox.command("a.c -o out --merge").stderr(std::process::Stdio::null()).spawn().unwrap();
        while !sandbox.has("out/.cxgo-rs-staging") && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(50));
        }
        std::thread::sleep(Duration::from_micros(random.u64(..1500)));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_contains(&sandbox.read("out/a.go"), "return 10\n");
        sandbox.exits(0, "a.c -o out --merge");
        for part in ["return 10\n", &format!("return {round}\n")] {
            assert_contains(&sandbox.read("out/a.go"), part);
        }
        sandbox.edit("a.c", &format!("return {round};"), &format!("return {};", round + 1));
    }
}
