//! `--unchecked`, and the message that leads to it.

use crate::{EMPTY_MAIN, GO_MOD, Sandbox, assert_contains};

const PICK: &str = "static int unused(void) { return 0; }\n\
    static int pick(int n) {\n  int row[2] = {1, 2};\n  if (n == 9)\n    return 0;\n  return row[n];\n}\n\
    int main(int argc, char **argv) {\n  return pick(argc + 1) & 0;\n}\n";

#[test]
fn every_command_takes_the_flag_and_refuses_a_name_of_no_function() {
    let database = r#"[{"directory": ".", "file": "a.c", "command": "cc -c a.c"}]"#;
    let sandbox = Sandbox::new(&[("a.c", PICK), ("db.json", database), ("doc.go", "package main\n"), GO_MOD]);
    for command in
        ["a.c", "run a.c", "verify a.c", "cc a.c", "file a.c", "generate", "--compile-commands db.json"]
    {
        let messages = sandbox.exits(1, &format!("{command} --unchecked=main,pik --unchecked=unused"));
        assert!(messages.starts_with("error: the C defines no function `pik`"), "{command}: {messages}");
        assert_contains(&messages, "did you mean `pick`?");
        assert_eq!(messages.matches("error:").count(), 1, "{command}: {messages}");
    }
    sandbox.succeeds("--unchecked a.c");
    sandbox.succeeds("--unchecked=pick,unused a.c");
    assert_contains(&sandbox.exits(2, "--unchecked=pick, a.c"), "a function's name is missing");
}

#[test]
fn the_key_takes_a_switch_or_a_list() {
    let sandbox = Sandbox::new(&[("a.c", EMPTY_MAIN)]);
    let configure =
        |value| sandbox.write("cxgo.yml", format!("unchecked: {value}\nout: go\nfiles: [{{name: a.c}}]\n"));
    for value in ["true", "false", "", "null", "[]", "[main]"] {
        configure(value);
        sandbox.succeeds("");
    }
    configure("[main, mian]");
    assert_contains(&sandbox.exits(1, ""), "cxgo.yml:1:19: error: the C defines no function `mian`");
    configure("main");
    assert_contains(&sandbox.exits(1, ""), "a list of functions");
}

#[test]
fn run_and_verify_name_an_access_out_of_bounds() {
    let sandbox = Sandbox::new(&[("src/a.c", PICK)]);
    for (status, line) in [(2, "run src/a.c"), (2, "run ./src/a.c --line-directives"), (1, "verify src/a.c")]
    {
        let messages = sandbox.exits(status, line);
        assert_contains(
            &messages,
            "src/a.c:6:3: error: `pick` reads or writes out of bounds: index out of range [2]",
        );
        assert_contains(&messages, "return row[n];");
        assert_contains(&messages, "--unchecked=pick");
    }
}

#[test]
fn only_the_named_functions_lose_their_checks() {
    let c = r#"#include <stdio.h>
#include <stdlib.h>
#define AT(list, n) ((list)[(n)])
struct pair { int first[2], second, is_set; };
static int member(struct pair *p, int n) { return p->first[n] + p->first[n + 1]; }
static int block(int *list, int n) { return (AT(list, n) | 1) != 0; }
static int variable(int n) { int list[n]; list[0] = 0; return list[0] + ((list[n] | 1) != 0); }
static int checked(int n) { int list[2] = {1, 2}; return list[n]; }
int main(int argc, char **argv) {
    struct pair p = {{1, 2}, 30, argc > 0};
    if (argc > 1) return checked(argc);
    printf("%d %d %d\n", p.is_set ? member(&p, argc + 1) : 0, block(calloc(1, sizeof(int)), argc), variable(argc));
}
"#;
    let sandbox = Sandbox::new(&[("a.c", c)]);
    sandbox.succeeds("a.c --unchecked=member,block,variable -o go --module program");
    assert_eq!(sandbox.shell("cd go; go build -o a; ./a"), "31 1 1\n");
    assert_contains(&sandbox.shell("go/a again 2>&1 || true"), "index out of range [2]");
}

#[test]
fn an_access_is_found_in_a_thread_in_a_header_and_at_an_unmapped_address() {
    let header = "static int step_back(int *at, int n) {\n  at -= n;\n  return *at;\n}\n";
    let c = r#"#include <pthread.h>
#include "back.h"
static int row[4], far;
static void *in_thread(void *unused) {
    far = step_back(row + 1, far);
    return 0;
}
static int wild(long address) {
    return *(int *)address;
}
int main(int argc, char **argv) {
    pthread_t thread;
    if (argc == 2) return wild(0x123456789000);
    if (argc == 3) return wild(0);
    far = 1 << 30;
    pthread_create(&thread, 0, in_thread, 0);
    for (;;) pthread_join(thread, 0), pause();
}
"#;
    let sandbox = Sandbox::new(&[("a.c", c), ("back.h", header)]);
    let run = |arguments| sandbox.exits(2, &format!("run a.c -include unistd.h -- {arguments}"));
    assert_contains(&run(""), "back.h:3:3: error: `step_back` reads or writes out of bounds");
    assert_contains(&run("unmapped"), "a.c:9:5: error: `wild` reads or writes out of bounds: no memory");
    assert!(!run("null pointer").contains("--unchecked"));
}
