//! `skip`, `content` and rewrite rules.

use cxgo_rs::source::Sources;
use cxgo_rs::{config, golden};

use crate::{GO_MOD, Sandbox, assert_contains};

#[test]
fn go_takes_the_place_of_what_is_skipped() {
    let config = "package: main\nskip: [LIMIT]\nfiles:\n- {name: a.c, skip: [measure, total, pair, unused]}\n- name: own.go\n  content: |\n    \
        package main\n    import \"github.com/gotranspile/cxgo/runtime/libc\"\n    var _ = libc.Exit\n    const LIMIT = 7\n    var total int32 = 100\n    \
        type pair struct{ A, B int32 }\n    func measure(p *pair) int32 { return p.A * p.B }\n    func only_in_go() int32 { return 1 }\n";
    let c = "#include <stdio.h>\n#define LIMIT 5\nstruct pair { int a, b; };\nint total, only_in_go(void);\n\
        static int measure(struct pair *p) { static int calls; __asm__(\"cpuid\"); return calls++; }\nvoid unused(void) { absent(); }\n\
        int main(void) { struct pair p = {2, 3}; printf(\"%d %d %d %d\", measure(&p), total, LIMIT, only_in_go()); }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", config), ("a.c", c)]);
    sandbox.succeeds("");
    assert_eq!(sandbox.go_run("."), "6 100 7 1");
}

#[test]
fn a_skip_never_loses_a_declaration_silently() {
    let config = "files:\n- name: a.c\n- {name: b.c, skip: [twice, shared, needed, absent]}\n";
    let twice = "#include \"s.h\"\nstatic int twice(int x) { return 2 * x; }\n";
    let sandbox = Sandbox::new(&[
        ("cxgo.yml", config),
        ("s.h", "struct shared { int n; };\n"),
        ("a.c", &format!("{twice}int a(void) {{ return twice(1); }}\n")),
        (
            "b.c",
            &format!("{twice}int needed(void) {{ return 1; }}\nint b(void) {{ return twice(needed()); }}\n"),
        ),
    ]);
    let warnings = sandbox.warnings("").join("\n");
    for part in [
        "3:22: warning: `twice` is not skipped",
        "`shared` is not skipped",
        "no definition of `absent`",
        "still mentions the skipped `needed`",
    ] {
        assert_contains(&warnings, part);
    }
    sandbox.write("own.go", "package lib\n\nfunc needed() int32 { return 2 }\n");
    assert_eq!(sandbox.warnings("").len(), 3);
    sandbox.shell("CGO_ENABLED=0 go vet .");
}

#[test]
fn skip_can_leave_an_undefined_name_to_go_that_is_not_written_yet() {
    let c = "int later(int);\nint a(void) { return later(1); }\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", "skip: [later]\nfiles: [{name: a.c}]\n"), ("a.c", c)]);
    assert_eq!(sandbox.warnings(""), ["cxgo.yml:1:8: warning: the Go still mentions the skipped `later`"]);
    assert_contains(&sandbox.read("a.go"), "return later(1)");
}

const COUNTING: &str = "#include <stdio.h>\nint calls;\nint next(void) { return ++calls; }\nint square(int x) { return x * x; }\n\
    int main(void) { int a = 3; long b = 4; int c = next() * next(); printf(\"%d %ld %d %d\", a * a, b * b, c, square(square(a + 1))); }\n";

fn with_rule(rule: &str) -> Sandbox {
    let config = format!(
        "package: main\nrewrite:\n- {{declare: 'int square(int);', with: int $1, {rule}}}\nfiles: [{{name: a.c}}]\n"
    );
    Sandbox::new(&[GO_MOD, ("cxgo.yml", &config), ("a.c", COUNTING)])
}

#[test]
fn a_rule_matches_by_shape_and_type_and_keeps_side_effects() {
    let sandbox = with_rule("match: $1 * $1, new: square($1) + 1000");
    assert_eq!(sandbox.succeeds("run"), "1009 16 2 256");
    let sandbox = with_rule("match: square($1), new: $0 + 1");
    assert_eq!(sandbox.succeeds("run"), "9 16 2 290");
    let sandbox = with_rule("match: (void)square($1), new: '$0, square(0)'");
    sandbox.write("a.c", "int square(int x) { return x; }\nint main(int n) { (void)square(n); }\n");
    assert_contains(&sandbox.succeeds("--dump c"), "Comma: int");
}

#[test]
fn a_rule_is_tried_before_or_after_the_operands() {
    let rule = "match: square(square($1)), new: -$1";
    let sandbox = with_rule(rule);
    sandbox.write(
        "a.c",
        "int square(int x) { return x * x; }\nint main(int n) { return square(square(square(n))); }\n",
    );
    sandbox.succeeds("");
    assert_contains(&sandbox.read("a.go"), "return square(-n)");
    sandbox.write("cxgo.yml", sandbox.read("cxgo.yml").replace(rule, &format!("{rule}, when: before")));
    sandbox.succeeds("");
    assert_contains(&sandbox.read("a.go"), "return -square(n)");
}

#[test]
fn a_faulty_rule_is_located_in_the_config() {
    for (status, rule, message) in [
        (0, "match: $1 / 3, new: $1", "warning: this rule matches nothing"),
        (1, "match: $1 + 1, new: $1 +", "error: "),
        (1, "match: $1, new: '1'", "error: `match` must be a value"),
        (1, "match: square(1), new: $1", "error: `match` must use every"),
        (1, "match: square($1), new: $1++", "error: `new` cannot assign"),
    ] {
        let messages = with_rule(rule).exits(status, "");
        assert!(messages.starts_with("cxgo.yml:3:"), "{messages}");
        assert_contains(&messages, message);
    }
}

#[test]
fn the_library_compares_a_project_with_golden_files() {
    let sandbox = Sandbox::new(&[
        ("cxgo.yml", "files: [{name: a.c}]"),
        ("a.c", "int a;\n"),
        ("golden/a.go", "package lib\n"),
    ]);
    let sources = Sources::default();
    let project = config::load(&sandbox.path("cxgo.yml"), &sources, &mut Vec::new()).unwrap().project;
    let check = || golden::check(&project, &sources, &sandbox.path("golden"));
    if std::env::var_os("UPDATE_GOLDENFILES").is_none() {
        assert_contains(&check().unwrap_err(), "+var a int32");
    }
    sandbox.write("golden/a.go", "package lib\n\nvar a int32\n");
    assert_eq!(check(), Ok(()));
}
