//! What keeps pointers managed, and what tells the user when they are not.

use similar::{ChangeTag, TextDiff};

use crate::{Sandbox, assert_contains};

const LIST: &str = r#"#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct node { struct node *next; char *name; int *counts; };
static struct node *add(struct node *next, const char *name) {
    struct node *n = malloc(sizeof *n);
    n->next = next, n->name = strdup(name), n->counts = calloc(4, sizeof(int));
    return n;
}
static int total(struct node *n) { return n ? n->counts[1] + n->name[1] + total(n->next) : 0; }
//DEFINITIONS
int main(void) {
    struct node *list = add(add(NULL, "one"), "two");
    //STATEMENTS
    printf("%d\n", total(list));
    free(list);
}
"#;

const HASH: &str = "unsigned hash(struct node *n) { return (uintptr_t)n >> 4 & 1023; }";
const TAG: &str = "struct node *tagged(struct node *n) { return (struct node *)((uintptr_t)n ^ 1); }";

fn list_with(definitions: &str, statements: &str) -> String {
    LIST.replace("//DEFINITIONS", definitions).replace("//STATEMENTS", statements)
}

/// The lines of the plain list's Go that are gone or changed.
fn changed_lines(definitions: &str, statements: &str) -> usize {
    let sandbox = Sandbox::new(&[("a.c", &list_with("", ""))]);
    sandbox.succeeds("a.c");
    let before = sandbox.read("a-go/a.go");
    sandbox.write("a.c", list_with(definitions, statements));
    assert_contains(&sandbox.succeeds("a.c --explain"), "(100%)");
    assert_eq!(sandbox.go_run("a-go"), "229\n");
    let after = sandbox.read("a-go/a.go");
    TextDiff::from_lines(&before, &after)
        .iter_all_changes()
        .filter(|line| line.tag() == ChangeTag::Delete)
        .count()
}

#[test]
fn hashing_a_pointer_changes_little_else() {
    assert!(changed_lines(HASH, "") <= 2);
    assert!(changed_lines(HASH, "if (hash(list) > 1023) return 1;") <= 2);
}

#[test]
fn unused_code_that_would_make_pointers_raw_is_left_out() {
    let sandbox =
        Sandbox::new(&[("a.c", &list_with(&format!("{TAG}\nint harmless(void) {{ return 1; }}"), ""))]);
    assert_contains(&sandbox.succeeds("a.c --explain"), "(100%)");
    let go = sandbox.read("a-go/a.go");
    assert_contains(&go, "func harmless(");
    assert_contains(&go, "// tagged");
    assert!(!go.contains("func tagged("), "{go}");

    sandbox.write("a-go/own.go", "package main\n\nvar _ = tagged\n");
    sandbox.warnings("a.c");
    assert_eq!(sandbox.go_run("a-go"), "229\n");
}

#[test]
fn a_collapse_is_reported_once_with_its_cause() {
    let sandbox = Sandbox::new(&[("a.c", &list_with(TAG, ""))]);
    assert_eq!(sandbox.warnings("a.c"), [""; 0]);
    sandbox.write("a.c", list_with(TAG, "list = tagged(tagged(list));"));
    let warnings = sandbox.warnings("a.c").concat();
    assert_contains(&warnings, "managed pointers have fallen from 100% to");
    assert_contains(&warnings, "a.c:12:");
    assert_eq!(sandbox.warnings("a.c"), [""; 0]);
}

const ARENA: &str = r#"#include <stdio.h>
struct pool { _Alignas(16) char room[256]; unsigned used; };
static void *take(struct pool *pool, unsigned size) {
    pool->used += size;
    return pool->room + pool->used - size;
}
struct name { char *text; };
struct list { struct name *name; long *items; };
int main(void) {
    static struct pool pool;
    struct list *list = take(&pool, sizeof *list);
    struct name *name = list->name = take(&pool, sizeof *name);
    long *items = list->items = take(&pool, 2 * sizeof *items);
    name->text = "pool", items[1] = 2;
    printf("%s %ld\n", list->name->text, list->items[1]);
}
"#;

fn configure(sandbox: &Sandbox, lines: &str) {
    sandbox.write("cxgo.yml", format!("{lines}\npackage: main\nout: go\nfiles: [{{name: a.c}}]\n"));
}

#[test]
fn explain_blames_an_arena_and_its_line_of_config_helps() {
    let sandbox = Sandbox::new(&[("a.c", ARENA)]);
    let report = sandbox.succeeds("a.c --explain");
    for part in ["a.c:3:14: `take`", "without it: ", "path: ", "take(_, size)"] {
        assert_contains(&report, part);
    }
    configure(&sandbox, "allocators:\n  - take(_, size)");
    sandbox.succeeds("");
    assert_contains(&sandbox.read("go/a.go"), "Items []int64");
    assert_eq!(sandbox.go_run("go"), "pool 2\n");
}

const PARSER_VALUE: &str = r#"#include <stdio.h>
typedef union { long number; int *items; } value;
int main(void) {
    int items[2] = {1, 2};
    value stack[2];
    stack[0].number = 5, stack[1].items = items;
    printf("%ld\n", stack[0].number + stack[1].items[1]);
}
"#;

#[test]
fn a_declared_union_becomes_a_struct() {
    let sandbox = Sandbox::new(&[("a.c", PARSER_VALUE)]);
    assert_contains(&sandbox.succeeds("a.c --explain"), "list `value` under `unions`");
    configure(&sandbox, "unions: [value]");
    assert_contains(&sandbox.succeeds("--explain"), "(100%)");
    assert_eq!(sandbox.go_run("go"), "7\n");
}

#[test]
fn a_wrong_declaration_is_an_error_at_its_line() {
    let sandbox = Sandbox::new(&[("a.c", ARENA)]);
    for (lines, message) in [
        ("allocators:\n  - tack(_, size)", "cxgo.yml:2:5: error: the C defines no function `tack`"),
        ("allocators:\n  - take(size, _)", "cxgo.yml:2:5: error: `take` does not have this shape"),
        ("allocators:\n  - take", "cxgo.yml:2:5: error: this is no function with a list"),
        ("unions: [pool]", "cxgo.yml:1:10: error: the C has no union `pool`"),
    ] {
        configure(&sandbox, lines);
        assert_contains(&sandbox.exits(1, ""), message);
    }
}

#[test]
fn common_idioms_stay_managed() {
    let idioms = [
        "bytes_as_any_pointer",
        "callback_adapters",
        "duplicate_of_kept_text",
        "tags_of_links",
        "tokens_as_cursors",
        "void_read_as_numbers",
    ];
    for idiom in idioms {
        let c = std::fs::read_to_string(format!("testdata/regress/{idiom}.c")).unwrap();
        assert_contains(&Sandbox::new(&[("a.c", &c)]).succeeds("a.c --explain"), "(100%)");
    }
}

#[test]
fn a_thread_gets_its_argument_as_a_go_pointer() {
    let c = std::fs::read_to_string("testdata/regress/thread_arguments.c").unwrap();
    let sandbox = Sandbox::new(&[("a.c", &c)]);
    sandbox.succeeds("a.c");
    assert_contains(&sandbox.read("a-go/a.go"), "func add(argument *job) uintptr {");
}
