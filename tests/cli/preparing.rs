//! What a config does before and after translating.

use crate::{Sandbox, assert_contains};

#[test]
fn clones_generates_and_runs_commands_in_order() {
    let config = "vcs: upstream\nbranch: stable\nroot: src\nout: go\n\
        src_files: [{name: tools/make.sh, perm: 0755, content: \"#!/bin/sh\\ntest $0 = ./tools/make.sh && echo \\\"int $1;\\\" > made.c\\n\"}]\n\
        exec_before: [./tools/make.sh, from_script]\n\
        exec_after: [sh, -c, 'echo // checked >> made.go']\nfiles: [{name: '*.c'}]\n";
    let sandbox = Sandbox::new(&[("cxgo.yml", config), ("upstream/src/a.c", "int stable;\n")]);
    sandbox.shell(
        "cd upstream; git init -q -b stable; git add .; commit='git -c user.name=t -c user.email=t@example.com commit -qam.'
        $commit; git checkout -q -b next; echo 'int next;' > src/a.c; $commit",
    );
    // The second run must not take the command's change for an edit.
    for _ in 0..2 {
        sandbox.shell("XDG_CACHE_HOME=$PWD/cache cxgo-rs");
        assert_contains(&sandbox.read("go/a.go"), "var stable int32");
        assert!(sandbox.read("go/made.go").ends_with("var from_script int32\n// checked\n"));
    }
    assert!(!sandbox.has("upstream/src/made.c"));
}

#[test]
fn failures_are_located() {
    let sandbox = Sandbox::new(&[("a.c", "int a;\n")]);
    for (setting, start) in [
        ("exec_before: ['false']", "cxgo.yml:1:15: error: `false` failed"),
        ("exec_before: [./absent]", "cxgo.yml:1:15: error: cannot run `./absent`"),
        ("vcs: ./absent", "cxgo.yml:1:6: error: cannot clone"),
        ("src_files: [{name: ../x.c}]", "cxgo.yml:1:20: error: this must be a path inside `root`"),
    ] {
        sandbox.write("cxgo.yml", format!("{setting}\nfiles: [{{name: a.c}}]\n"));
        let messages = sandbox.exits(1, "");
        assert!(messages.starts_with(start), "{messages}");
        assert!(!sandbox.has("a.go"));
    }
}
