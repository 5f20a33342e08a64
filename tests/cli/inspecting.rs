//! `--dump`, `--explain`, other people's headers, and messages.

use crate::{Sandbox, assert_contains};

#[test]
fn dumps_each_stage_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("a.c", "#define ONE 1\nlong next(int n) { return n + ONE; }\n")]);
    assert_contains(&sandbox.succeeds("a.c --dump tokens"), "a.c:2:6: Identifier next\n");
    let tree =
        "  Return\n    Convert: long\n      Binary Add: int\n        Local n: int\n        Named ONE: int\n";
    assert_contains(&sandbox.succeeds("a.c --dump c"), tree);
    assert_contains(&sandbox.succeeds("a.c --dump refined"), tree);
    let flow = "    line 2\n    locate Local n: int\n    load Local n: int\n    compute Named ONE: int\n";
    assert_contains(&sandbox.succeeds("a.c --dump flow"), flow);
    assert_contains(&sandbox.succeeds("a.c --dump go"), "Return(");
    assert!(!sandbox.has("a-go"));
}

#[test]
fn explain_lists_what_an_inactive_if_left_out() {
    let c = "#ifdef _WIN32\n#include <windows.h>\nstatic HANDLE console, *spare[2];\nvoid prototype(void);\nextern int elsewhere;\n\
        int WINAPI win_open(void) { return 0; }\nint both(void) { return 1; }\n\
        #else\nint both(void) { return 2; }\n#if 0\nstruct old { int a; };\ntypedef int (*hook)(int);\n#endif\n#endif\n";
    let sandbox = Sandbox::new(&[("a.c", c)]);
    let report = "`#if` left out 5 definitions.\na.c:1: #ifdef _WIN32\n    console, spare, win_open\na.c:10: #if 0\n    old, hook\n";
    assert_contains(&sandbox.succeeds("a.c --explain"), report);
}

#[test]
fn late_folders_never_hide_a_bundled_header() {
    let sandbox = Sandbox::new(&[
        ("a.c", "#include <stdio.h>\n#include <other.h>\nint a = OTHER;\n"),
        ("host/stdio.h", "#error wrong\n"),
        ("host/other.h", "#include \"inner.h\"\n"),
        ("host/inner.h", "#define OTHER EOF\n"),
    ]);
    sandbox.succeeds("a.c -idirafter host");
    sandbox.write("a.c", "#include <linux/magic.h>\nint a = TMPFS_MAGIC;\n");
    sandbox.exits(1, "a.c");
    sandbox.succeeds("a.c --host-headers");
}

#[test]
fn messages_do_not_depend_on_which_thread_is_first() {
    let slow = "int filler(void);\n".repeat(20_000) + "#define BROKEN\n#include \"sub/../inc/h.h\"\n";
    let sandbox = Sandbox::new(&[
        ("inc/h.h", "#ifdef BROKEN\nint a = ;\n#endif\n"),
        ("fine.c", "#include \"./inc/h.h\"\n"),
        ("slow.c", &slow),
        ("sub/quick.c", "#define BROKEN\n#include \"../inc/h.h\"\n"),
    ]);
    let messages = sandbox.exits(1, "fine.c slow.c sub/quick.c");
    assert!(messages.starts_with("inc/h.h:2:9: error"), "{messages}");
    assert_contains(&messages, "included from slow.c:20002:");
    assert_eq!(messages.matches("error:").count(), 1);
}
