use super::{check, outline, parse_in};
use crate::project::Dialect;

#[track_caller]
fn check_items(text: &[u8], expected: &[&str]) {
    let unit = parse_in(Dialect::default(), text).unwrap();
    assert_eq!(outline::items(&unit).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn items_take_the_comments_around_them() {
    check_items(
        b"// Licence.

// How many.
#define COUNT 2 // at least
#define UNUSED 3
// A point.
typedef struct { // in pixels
    int x; // across

    /* down */ int y;
} point;
enum { A, // first
       B /* second */ };
int a = /* inside */ COUNT, // one
    b; // two
// The end.",
        &[
            "/*Licence.*/",
            "¶/*How many.*/const COUNT//at least",
            "const UNUSED",
            "/*A point.*/record {x//across ¶/*down*/y}//in pixels",
            "typedef point",
            "enum {A//first B//second}",
            "/*inside*/a = (COUNT 2)//one",
            "b = Tentative//two",
            "/*The end.*/",
        ],
    );
}

#[test]
fn statements_take_the_comments_on_their_lines() {
    check(
        "void f(int x) {
            // above
            if (x /* inside */) { // opens
                x++; // behind

                x--;
                // closes
            } else // otherwise
                return;
            while (x) { x--; } // short
        }",
        "/*above*//*inside*/if x {(Add= x 1)//behind; ¶(Sub= x 1); /*closes*/empty} {/*otherwise*/return}//opens; for x {(Sub= x 1)//short}",
    );
}

#[test]
fn block_scope_items_come_before_their_function() {
    check_items(
        b"// Counts.\nvoid f(void) {\n// So far.\nstatic int n;\n}",
        &["/*So far.*/n = Tentative", "/*Counts.*/f = "],
    );
}

#[test]
fn markers_and_margins_are_removed() {
    check_items(
        b"/**\r\n * Caf\xe9.\r\n *\r\n *   code\r\n */\r\nint a; /**< one\r\n      two */\r\n/// Three.\r\nint b;",
        &["/*Café.*//**//*  code*/a = Tentative//one two", "/*Three.*/b = Tentative"],
    );
}
