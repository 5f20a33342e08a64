//! The keys that change how all the Go is written.

use crate::{GO_MOD, Sandbox, assert_contains};

const PROGRAM: &str = r#"#include <stdio.h>
#include <stdlib.h>
struct cell { int value; long total; struct cell *next; };
struct header { int size; };
static unsigned hash(const char *text) {
    unsigned h = 0x1505;
    int k = 7;
    while (*text) { h = h * 33 + *text; k = k * 31 + *text++; }
    return h ^ k / 3;
}
static int sum(struct cell *cell, int limit) {
    int total = 0;
    for (int i = 0; i < limit; i++) {
        switch (i) { case 0: continue; case 1: total += 65536; case 2: break; default: i++; }
        do total += ({ if (i > 5) break; cell[i % 2].value * i; }); while (0);
    }
    return total;
}
int main(void) {
    struct cell *cells = calloc(2, sizeof *cells);
    cells[1].value = -3;
    printf("%d %u %zu", sum(cells, 9), hash("a rather long text"), sizeof(struct header));
    free(cells);
}
"#;
/// What gcc's build prints, with `-fwrapv`.
const OUTPUT: &str = "65533 3586354210 4";

fn translated(settings: &str) -> String {
    let config = format!("package: main\nfiles: [{{name: a.c}}]\n{settings}\n");
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", &config), ("a.c", PROGRAM)]);
    sandbox.succeeds("");
    assert_eq!(sandbox.go_run("."), OUTPUT, "{settings}");
    assert_eq!(sandbox.shell("gofmt -l a.go"), "");
    sandbox.read("a.go")
}

#[test]
fn integers_are_widened_where_nothing_depends_on_their_size() {
    let go = translated("use_go_int: true");
    for part in
        ["Value int\n\tTotal int\n", "Size int32", "limit int) int {", "(text []byte) uint32 {", "i < limit"]
    {
        assert_contains(&go, part);
    }
    assert_contains(&translated("int_size: 8"), "limit int64) int64 {");
}

#[test]
fn updates_of_wider_unsigned_integers_wrap_at_32_bits() {
    let c = r#"#include <stdio.h>
struct tally { unsigned count; };
int main(void) {
    unsigned a = 0, b = -1, c = 3, d = 1u << 31, e = 0xfffffffe;
    struct tally t = {0};
    a--, ++b, c -= 5u, d *= 6u, e += 7u, t.count--;
    printf("%lu %d %lu %d %d %lu", a + 0ul, b == 0, c + 0ul, d == 0, e == 5, t.count + 0ul);
}
"#;
    for setting in ["int_size: 8", "use_go_int: true"] {
        let config = format!("package: main\nfiles: [{{name: a.c}}]\n{setting}\n");
        let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", &config), ("a.c", c)]);
        sandbox.succeeds("");
        assert_eq!(sandbox.go_run("."), "4294967295 1 4294967294 1 1 4294967295", "{setting}");
    }
}

#[test]
fn a_flattened_function_has_no_loop() {
    for (settings, loops) in [
        ("flatten: [sum]", 1),
        ("flatten_all: true\nidents: [{name: hash, flatten: false}]", 1),
        ("flatten_all: true", 0),
    ] {
        assert_eq!(translated(settings).matches("\tfor ").count(), loops, "{settings}");
    }
}

#[test]
fn free_is_kept_and_literals_are_reformatted() {
    let go = translated("keep_free: true\nint_reformat: true");
    for part in ["libc.Free(", "5381", "0x10000"] {
        assert_contains(&go, part);
    }
}

#[test]
fn a_function_ends_with_a_directive_for_its_own_line() {
    let c = "int f(int *p) {\n  return p[1];\n}\nint g(int *p) {\n  return p[2];\n}\n";
    for extra in ["", "replace: [{old: 'func g', new: \"// One more line.\\nfunc g\"}]"] {
        let config = format!("line_directives: true\nnaming: c\nfiles: [{{name: a.c}}]\n{extra}");
        let sandbox = Sandbox::new(&[("cxgo.yml", &config), ("a.c", c)]);
        assert_eq!(sandbox.warnings(""), [""; 0]);
        let go = sandbox.read("a.go");
        let closing =
            go.lines().zip(1..).filter_map(|(line, at)| Some((line.strip_prefix("//line a.go:")?, at)));
        let offsets: Vec<i32> = closing.map(|(number, at)| number.parse::<i32>().unwrap() - at).collect();
        assert_eq!(offsets, [1, 1], "in {go}");
    }
}

#[test]
fn line_directives_put_c_lines_in_a_stack_trace() {
    assert_contains(&translated("line_directives: true"), "\n//line a.c:20\n");
    let c = "static int pick(int n) {\n  int row[2] = {1, 2};\n  if (n == 1)\n    return 0;\n  else if (row[n])\n    return n;\n  return 2;\n}\n\
        int main(int argc, char **argv) {\n  int n = argc;\n\n  // Too far.\n  return n++, pick(n);\n}\n";
    let sandbox = Sandbox::new(&[("a.c", c)]);
    let trace = sandbox.exits(2, "run a.c --line-directives");
    for place in ["a.c:5", "a.c:13", "a.go:"] {
        assert_contains(&trace, place);
    }
}
