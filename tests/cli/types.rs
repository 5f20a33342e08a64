//! The `type` of `idents`, and cxgo's built-in types.

use crate::{GO_MOD, Sandbox, assert_contains};

const PROGRAM: &str = r#"#include <stdio.h>
#include <string.h>
typedef int BOOL;
struct options { int verbose, quiet, level; int *first; void *context; };
static int say(const char *text) { return puts(text); }
static int count(const char *text, char c) { int n = 0; while (*text) n += *text++ == c; return n; }
static int has(int flags, int bit) { return flags & bit; }
static int head(int *items) { return *items; }
static int one(void) { return 1; }
int main(int argc, char **argv) {
    int items[] = {4, 5}, seven = 7;
    char buffer[16];
    struct options o = {argc & 6, one(), 3, items, &seven};
    BOOL done = argc & 5;
    sprintf(buffer, "a,b,%d", o.level);
    if (!o.verbose && done && has(o.level, 2)) say(buffer);
    printf("%d %d %d %d", count(buffer, ','), head(o.first), o.quiet + 1, *(int *)o.context);
}
"#;

#[test]
fn hints_are_obeyed_and_spread() {
    let config = "package: main\nfiles: [{name: a.c}]\nidents:
- {name: options, fields: [{name: verbose, type: bool}, {name: quiet, type: bool}, {name: context, type: iface}]}
- {name: say, type: void, fields: [{index: 0, type: string}]}
- {name: count, fields: [{name: text, type: string}]}
- {name: head, fields: [{name: items, type: slice}]}
- {name: has, fields: [{name: return, type: bool}]}
- {name: BOOL, type: bool}\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", config), ("a.c", PROGRAM)]);
    sandbox.succeeds("");
    let go = sandbox.read("a.go");
    for part in [
        "Verbose bool\n\tQuiet   bool\n\tLevel   int32\n\tFirst   []int32\n\tContext any\n",
        "func say(text string) {",
        "func count(text string, c byte) int32",
        "func has(flags, bit int32) bool",
        "func head(items []int32) int32",
        "func one() bool",
        "done := argc&5 != 0",
    ] {
        assert_contains(&go, part);
    }
    assert_eq!(sandbox.go_run("."), "a,b,3\n2 4 2 7");
}

#[test]
fn a_hint_that_would_change_behaviour_says_why() {
    let sandbox = Sandbox::new(&[]);
    let caller = "void g(int n) { char a[2] = {n}, *b = n ? a : 0; f(b); }";
    for (hint, c, why) in [
        ("bool", "int x; int f(int n) { x = n; return x + 1; }", "may hold other values than 0 and 1"),
        ("bool", "int x; int f(int n) { x = n; return x == 1; }", "may hold other values"),
        ("bool", "int x; int f(int n) { x = n; return !(char)x; }", "may hold other values"),
        ("bool", "int x; int *f(void) { return &x; }", "is used through a pointer"),
        ("bool", "volatile int x;", "volatile"),
        ("bool", "double x;", "its type is `double`"),
        (
            "slice",
            "int a[3]; int f(int *x) { return x[-1]; } int g(void) { return f(a + 1); }",
            "stepped back",
        ),
        ("slice", "int x;", "its type is `int`"),
        ("string", "void f(char *x) { x[0] = 0; }", "its bytes may be changed"),
        ("string", "void set(char *p) { *p = 0; } void f(char *x) { set(x + 1); }", "may be changed"),
        (
            "string",
            &format!("const char *k; void f(const char *x) {{ k = x + 1; }} {caller}"),
            "outlasts the call",
        ),
        ("string", &format!("int f(const char *x) {{ return x ? x[0] : 1; }} {caller}"), "it may be null"),
        ("string", "char b[2], *x = b; void f(void) { b[0] = 1; }", "bytes that the C can change"),
        ("iface", "int *x;", "its type is `int *`"),
        ("void", "int x(void) { return 1; } int f(void) { return x(); }", "the C uses its result"),
    ] {
        sandbox.write("a.c", c);
        sandbox.write("cxgo.yml", format!("idents: [{{name: x, type: {hint}}}]\nfiles: [{{name: a.c}}]\n"));
        let messages = sandbox.exits(1, "");
        assert!(messages.starts_with("cxgo.yml:1:17: error: "), "{c}\n{messages}");
        assert_contains(&messages, why);
        assert_contains(&messages, "a.c:1:");
    }
}

#[test]
fn a_true_hint_that_go_cannot_have_is_a_warning() {
    for (hint, c, why) in [
        ("slice", "char *f(char *x) { return (char *)((long)x ^ 1); }", "converted to an integer"),
        ("iface", "void *f(void *x) { return (void *)((long)x ^ 1); }", "converted to an integer"),
        (
            "iface",
            "int a[2]; int f(void *x) { return ((int *)x)[1]; } int g(void) { return f(a); }",
            "cannot be an `any`",
        ),
    ] {
        let config = format!("idents: [{{name: x, type: {hint}}}]\nfiles: [{{name: a.c}}]\n");
        let messages = Sandbox::new(&[("a.c", c), ("cxgo.yml", &config)]).exits(0, "");
        assert!(messages.starts_with("cxgo.yml:1:17: warning: "), "{c}\n{messages}");
        assert_contains(&messages, why);
    }
}

#[test]
fn a_member_whose_bytes_are_read_is_no_bool() {
    let config = "idents: [{name: s, fields: [{name: on, type: bool}]}]\nfiles: [{name: a.c}]\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", config)]);
    let write = |helper: &str, call: &str| {
        let start = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nstruct s { int on; };";
        sandbox.write(
            "a.c",
            format!("{start} {helper}\nint f(int n) {{ struct s s = {{n}}; {call}; return !s.on; }}"),
        )
    };
    for (helper, call) in [
        ("", "fread(&s, sizeof s, 1, stdin)"),
        ("static void load(void *p) { fread(p, 4, 1, stdin); }", "load(&s)"),
        ("static void load(void *p) { *(int *)p = 256; }", "load(&s)"),
        ("static void save(void *p) { char *c = p; putchar(c[1]); }", "save(&s)"),
        ("static void *view(void) { static int n = 256; return &n; }", "s = *(struct s *)view()"),
        (
            "struct t { int n; } t; static int get(void *p) { return ((struct t *)p)->n; }",
            "t.n = get(&s) + get(&t)",
        ),
    ] {
        write(helper, call);
        let messages = sandbox.exits(1, "");
        assert_contains(&messages, "`s.on` cannot be a `bool`: its struct's bytes are used as another type");
        assert_contains(&messages, "note: because of this");
    }
    for (helper, call) in [
        ("static void clear(void *p) { ((struct s *)p)->on = 0; }", "clear(&s)"),
        (
            "static void *get(size_t n) { return malloc(n); }",
            "struct s *p = get(n * sizeof s); p[1] = s; free(p)",
        ),
        ("", "struct s t; memset(&t, 0, sizeof t); memcpy(&s, &t, sizeof s); putchar(sizeof s)"),
    ] {
        write(helper, call);
        sandbox.succeeds("");
    }
}

#[test]
fn a_hint_for_nothing_gets_a_warning() {
    let config = "idents: [{name: f, fields: [{index: 3}]}, {name: nothing}, {name: table, type: slice}]\nfiles: [{name: a.c}]";
    let sandbox = Sandbox::new(&[("a.c", "int table[2];\nvoid f(int n) {}\n"), ("cxgo.yml", config)]);
    let warnings = sandbox.warnings("").join("\n");
    for part in ["there is no parameter 3", "`nothing` applies to no declaration", "`table` stays an array"] {
        assert_contains(&warnings, part);
    }
}

#[test]
fn built_in_types_and_functions_are_gos_own() {
    let c = r#"#include <stdio.h>
typedef _cxgo_go_slice_t(int) ints;
_cxgo_go_int total(ints xs);
_cxgo_go_slice_t(_cxgo_go_string) fields(_cxgo_go_string s);
_cxgo_go_any same(_cxgo_go_any value);
int main(void) {
    ints xs = _cxgo_go_make(ints, 0, 8), ys = _cxgo_go_make_same(xs, 2);
    char line[] = "ab cde";
    _cxgo_go_slice_t(_cxgo_go_string) words = fields(line);
    xs = _cxgo_go_append(xs, 1, 2, 'a');
    _cxgo_go_copy(ys, _cxgo_go_slice(xs, 1, -1));
    xs = _cxgo_go_append(xs, ys);
    if (_cxgo_go_cap(_cxgo_go_slice(xs, 1, 2, 3)) != 2) _cxgo_go_panic("capacity");
    printf("%d %d %d ", (int)_cxgo_go_len(xs), (int)_cxgo_go_cap(xs), (int)total(xs));
    printf("%s %d %d", _cxgo_go_slice(words[1], 1, 3), (int)_cxgo_go_len(words[0]), *(int *)same(&xs[1]));
}
"#;
    let go = "package main\nimport \"strings\"\nfunc fields(s string) []string { return strings.Fields(s) }\n\
        func same(v any) any { return v }\nfunc total(xs []int32) (n int) { for _, x := range xs { n += int(x) }; return }\n";
    let config = "package: main\nfiles: [{name: a.c}]";
    let sandbox = Sandbox::new(&[GO_MOD, ("cxgo.yml", config), ("a.c", c), ("own.go", go)]);
    assert_eq!(sandbox.succeeds("run"), "5 8 199 de 2 2");
    sandbox.succeeds("");
    assert_contains(&sandbox.read("a.go"), "xs = append(xs, ys...)");
    assert!(!sandbox.succeeds("-E").contains("_BitInt(64) __cxgo"));
    for (c, start) in [
        ("long f(int *p) {\nreturn _cxgo_go_len(p) + *(int *)((long)p ^ 4); }", "a.c:2:"),
        (
            "\n_cxgo_go_string s;\nchar b[2];\nvoid f(void) { s = b; }",
            "a.c:2:17: error: `s` cannot be a `string`",
        ),
    ] {
        sandbox.write("a.c", format!("{c}\nint main(void) {{}}\n"));
        let messages = sandbox.exits(1, "");
        assert!(messages.starts_with(start), "{messages}");
    }
}
