//! Later files skip the prototypes that earlier ones have read.

use crate::{Sandbox, assert_contains};

/// More than are read at once.
const FILES: usize = 140;

#[test]
fn a_late_file_keeps_what_only_its_macros_make_of_a_header() {
    let header = "#ifndef ALIAS\n#define ALIAS\n#endif\n\
        /* Is documented once. */\nint spare(void);\nint other_name(void) ALIAS;\nstatic int old(n) int n; { return n; }\n";
    let last = "#define ALIAS __attribute__((alias(\"seven\")))\n#include \"all.h\"\nint seven(void) { return 7; }\n";
    let main = "#include <stdio.h>\n#include \"all.h\"\nint spare(void) { return 0; }\n\
        int main(void) { printf(\"%d\\n\", other_name()); return 0; }\n";
    let sandbox = Sandbox::new(&[("all.h", header), ("main.c", main), ("last.c", last)]);
    let names = Vec::from_iter((0..FILES).map(|number| format!("u{number}.c")));
    names.iter().for_each(|name| sandbox.write(name, "#include \"all.h\"\n"));
    sandbox.succeeds(&format!("main.c {} last.c -o go --module program", names.join(" ")));
    assert_eq!(sandbox.go_run("go"), "7\n");
    let go = String::from_iter(sandbox.go_files("go").iter().map(|name| sandbox.read(&format!("go/{name}"))));
    assert_contains(&go, "// Is documented once.\nfunc spare(");
    assert_eq!(go.matches("documented").count(), 1);
}
