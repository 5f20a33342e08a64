//! Builds for other targets, and with the race detector.

use crate::{Sandbox, assert_contains};

#[test]
fn a_build_for_an_unsupported_target_says_why() {
    let sandbox = Sandbox::new(&[
        ("plain.c", "int twice(int x) { return 2 * x; }\n"),
        ("text.c", "#include <string.h>\nint main(void) { return strlen(\"hello\"); }\n"),
    ]);
    sandbox.write("cxgo.yml", "package: plain\nout: plain\nfiles:\n  - name: plain.c\n");
    sandbox.succeeds("-c cxgo.yml");
    sandbox.succeeds("text.c -o text");
    assert!(!sandbox.has("plain/cxrt"));
    for (folder, system, machine) in
        [("plain", "linux", "s390x"), ("plain", "freebsd", "amd64"), ("text", "linux", "386")]
    {
        let build = format!("cd {folder}; GOOS={system} GOARCH={machine} go build 2>&1 || echo stopped");
        let messages = sandbox.shell(&build);
        assert_contains(&messages, "supports only Linux, macOS and Windows on amd64 and arm64");
        assert_contains(&messages, "stopped");
    }
}

#[test]
fn casts_to_a_larger_struct_pass_the_race_detectors_pointer_checks() {
    let sandbox = Sandbox::new(&[("tags.c", include_str!("../../testdata/regress/cast_before_tag.c"))]);
    for mode in ["managed", "raw"] {
        sandbox.succeeds(&format!("tags.c --pointers {mode} -o {mode} --module program"));
        let output = sandbox.shell(&format!("cd {mode}; go run -gcflags=program/...=-d=checkptr ."));
        assert_eq!(output, include_str!("../../testdata/regress/cast_before_tag.expected"));
    }
}
