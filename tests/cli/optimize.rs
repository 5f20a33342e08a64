//! `--optimize`, through each interface.

use crate::{GO_MOD, Sandbox, assert_contains};

const PICK: &str = "static int pick(int n) {\n  int row[2] = {1, 2};\n  if (n == 9)\n    return 0;\n  return row[n];\n}\n\
    int main(int argc, char **argv) {\n  return pick(argc + 1) & 0;\n}\n";

#[test]
fn each_interface_inlines_only_when_asked() {
    for (command, go) in [("a.c", "a-go/a.go"), ("cc a.c -o prog", "prog-go/a.go"), ("generate", "a_c.go")] {
        for (flag, is_inlined) in [("", false), ("--optimize", true)] {
            let sandbox = Sandbox::new(&[("a.c", PICK), ("doc.go", "package main\n"), GO_MOD]);
            sandbox.exits(0, &format!("{command} {flag}"));
            assert_eq!(sandbox.read(go).matches("pick(").count() < 2, is_inlined, "{command} {flag}");
        }
    }
}

#[test]
fn the_key_inlines_and_refuses_replace() {
    let config = "optimize: true\nout: go\nfiles: [{name: a.c}]\n";
    let sandbox = Sandbox::new(&[("a.c", PICK), ("cxgo.yml", config)]);
    sandbox.succeeds("");
    assert!(!sandbox.read("go/a.go").contains("pick("));
    sandbox.write("cxgo.yml", format!("{config}replace: [{{old: row, new: line}}]\n"));
    assert_contains(&sandbox.exits(1, ""), "`replace` would miss the copies");
}

#[test]
fn an_inlined_access_out_of_bounds_still_leads_to_its_line() {
    let sandbox = Sandbox::new(&[("a.c", PICK)]);
    assert_contains(
        &sandbox.exits(2, "run --optimize a.c"),
        "a.c:5:3: error: `pick` reads or writes out of bounds",
    );
}

#[test]
fn a_library_keeps_its_api() {
    let c = "static int twice(int n) { return 2 * n; }\nint sum(const int *a, int n) {\n  int s = 0;\n  \
        for (int i = 0; i < n; i++) s += twice(a[i]);\n  return s;\n}\n";
    let sandbox = Sandbox::new(&[("sum.c", c), ("sum.h", "int sum(const int *a, int n);\n")]);
    sandbox.succeeds("sum.c --api sum.h -o plain");
    sandbox.succeeds("sum.c --api sum.h -o quick --optimize");
    assert_eq!(sandbox.read("plain/.cxgo-rs-api"), sandbox.read("quick/.cxgo-rs-api"));
    assert_ne!(sandbox.read("plain/sum.go"), sandbox.read("quick/sum.go"));
}

#[test]
fn a_tree_of_small_calls_grows_the_go_by_a_bounded_amount() {
    let levels = (1..14).map(|n| {
        let below = n - 1;
        format!(
            "static void f{n}(void) {{ f{below}(); f{below}(); f{below}(); f{below}(); }}\n\
             static double d{n}(double x) {{ return d{below}(d{below}(x)); }}\n"
        )
    });
    let c = format!(
        "int total;\nstatic void f0(void) {{ total++; }}\nstatic double d0(double x) {{ return (float)x; }}\n{}\
         int main(int argc, char **argv) {{ f13(); return d13(argc); }}\n",
        String::from_iter(levels)
    );
    let sandbox = Sandbox::new(&[("a.c", &c)]);
    sandbox.succeeds("--optimize a.c");
    assert!(sandbox.read("a-go/a.go").len() < 500_000);
}
