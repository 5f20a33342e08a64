use super::{parse_in, unit};
use crate::project::Dialect;

fn errors(text: &str) -> Vec<String> {
    parse_in(Dialect::default(), text.as_bytes()).err().unwrap_or_default()
}

#[test]
fn constraints_are_enforced() {
    let cases = [
        ("int a; long a;", "is declared as `long` after `int`"),
        ("int a = 1; int a = 2;", "already defined"),
        ("int a; static int a;", "declared static"),
        ("int a; int b = a;", "must be constant"),
        ("int a = 1 / 0;", "must be constant"),
        ("int a[-1];", "cannot be negative"),
        ("int a[2] = {[2] = 1};", "outside the array"),
        ("struct s { int a; struct { int a; }; };", "already a member"),
        ("struct s { char a : 9; };", "from 1 to 8"),
        ("struct s; union s *p;", "another kind of tag"),
        ("struct s v;", "incomplete type"),
        ("long char c;", "cannot be combined"),
        ("word w;", "unknown type name"),
        ("void f(const int *p) { *p = 1; }", "read-only"),
        ("void f(int *p) { p * 2; }", "does not take `int *` and `int`"),
        ("void f(int *p) { p = 1.0; }", "cannot convert"),
        ("void f(void) { f(1); }", "too many arguments"),
        ("void f(void) { continue; }", "not inside a loop"),
        ("void f(int x) { switch (x) { case 1 ... 5: case 3:; } }", "already has a case"),
        ("void f(int n) { goto in; int a[n]; in:; }", "jumps into"),
        ("void f(int n) { switch (n) ({ case 1:; }); }", "jumps into"),
        ("void f(void) { _Float128 x; }", "not supported"),
    ];
    for (text, complaint) in cases {
        let errors = errors(text);
        assert!(errors.len() == 1 && errors[0].contains(complaint), "{text}: {errors:?}");
    }
}

#[test]
fn parsing_resumes_after_an_error() {
    let text = "int f(void) {\n if (a) { return 1; }\n for (;b;) {}\n return 1\n}\nint g = c;";
    assert_eq!(
        errors(text),
        [
            "2: `a` is not declared",
            "3: `b` is not declared",
            "4: expected `;` before `}`",
            "6: `c` is not declared"
        ]
    );
}

#[test]
fn every_truncation_is_an_error() {
    let text = "int f ( int a [ ] , ... ) { struct s { int b : 2 ; } v = { . b = ( 1 ) } ; \
        enum { A } e __attribute__ ( ( unused ( 1 ) ) ) ; asm ( \"\" : : ) ; \
        switch ( sizeof ( int ) ) { case 1 : return ( { a [ 0 ] ? 1 : 2 ; } ) ; } }";
    unit(text);
    for (end, _) in text.match_indices(' ') {
        assert!(!errors(&text[..end]).is_empty(), "{}", &text[..end]);
    }
}
