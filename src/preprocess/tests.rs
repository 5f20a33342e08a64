//! Runs the preprocessor on small files. Expected tokens are written with one space between them.

use std::fs;

use super::*;
use crate::project::{Dialect, MacroFlag, Standard};

struct Run {
    sources: Sources,
    result: Result<Preprocessed, Vec<Diagnostic>>,
    root: String,
}

/// The first file is the unit. The folders `first` and `second` are the include path.
fn run_files(files: &[(&str, &[u8])], mut spec: UnitSpec) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    spec.path = root.join(files[0].0);
    spec.include_dirs = vec![root.join("first"), root.join("second")];
    let sources = Sources::default();
    let result = Preprocessor::new(&sources, crate::parse::EXTENSIONS).run(&spec);
    let root = format!("{}/", root.display());
    Run { sources, result, root }
}

fn run(text: impl AsRef<[u8]>) -> Run {
    run_files(&[("a.c", text.as_ref())], UnitSpec::default())
}

fn run_in(standard: Standard, strict: bool, text: &str) -> Run {
    let dialect = Dialect { standard: Some(standard), strict };
    run_files(&[("a.c", text.as_bytes())], UnitSpec { dialect, ..UnitSpec::default() })
}

impl Run {
    fn unit(&self) -> &Preprocessed {
        self.result.as_ref().unwrap()
    }

    fn tokens(&self) -> String {
        let spellings: Vec<_> = self.unit().tokens.iter().map(|t| t.text.to_string()).collect();
        spellings.join(" ").trim_end().replace(&self.root, "")
    }

    fn errors(&self) -> String {
        let errors = self.result.as_ref().unwrap_err().iter();
        let text: String = errors.map(|error| self.sources.render(error, false)).collect();
        text.replace(&self.root, "")
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(run(text).tokens(), expected);
}

#[track_caller]
fn check_error(text: impl AsRef<[u8]>, start: &str) {
    let errors = run(text).errors();
    assert!(errors.starts_with(start), "{errors}");
}

#[test]
fn tokens_are_as_long_as_possible() {
    check("a+++b ..5 1e+x <::>%:%: $x L'a' L 'a'", "a ++ + b . .5 1e+x <: :> %:%: $x L'a' L 'a'");
    check("1'000 0xf'f'f 1'a' u8'a'", "1'000 0xf'f'f 1 'a' u8'a'");
    check("#define caf\\u00e9 1\ncafé ×", "1 ×");
    check("R\"x(a\\\n\")\")x\" R \"b\"", r#""a\\\n\")\"" R "b""#);
}

#[test]
fn the_dialect_changes_the_tokens() {
    let text = "??=define A ??/\n 1\nA \"??!\" 4 //**/ 2\n";
    assert_eq!(run_in(Standard::C89, true, text).tokens(), "1 \"|\" 4 / 2");
    check("\"??!\" __STDC_VERSION__", "\"??!\" 201710L");
    let text = "#if true\n1'2'3\n#else\n1'2'3\n#endif";
    assert_eq!(run_in(Standard::C23, false, text).tokens(), "1'2'3");
    assert_eq!(run_in(Standard::C11, false, text).tokens(), "1 '2' 3");
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_tokens() {
    let text = "#define LO\\\nNG 1 +\\ \t\n+ // more \\\n 2\n\x0cLONG \"a\\\nb\" __LINE__";
    for ending in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            check(&format!("{mark}{}", text.replace('\n', ending)), "1 ++ \"ab\" 6");
        }
    }
    assert_eq!(run(b"/* \xe9 */ \"\xe9\"").unit().tokens[0].text.bytes(), b"\"\xe9\"");
    check_error(b"\xff\xfei\0n\0t\0", "a.c:1:1: error: this file is encoded in UTF-16");
}

#[test]
fn a_macro_never_expands_inside_itself() {
    check("#define a a b\n#define b a\na b", "a a a b");
    check("#define id(x) x\nid(id)(1) id(id(2))", "id ( 1 ) 2");
    check("#define id(x) x\n#define a id(b)\n#define b a\na", "a");
    check("#define id(x) x\n#define open id(open\nopen)", "open");
    check("#define p(x) x+q\n#define q(x) p(x)\np(1)(2)", "1 + 2 + q");
}

#[test]
fn a_call_needs_its_parenthesis() {
    check("#define f(x) [x]\nf + f\n(\n(1,2)) f\n#undef g\n(3)", "f + [ ( 1 , 2 ) ] f ( 3 )");
    check("#define f(x) [x]\nf(\n#if 0\n1\n#else\n2\n#endif\n)", "[ 2 ]");
    check("#define f (x)\n#define g() 1\nf g( )", "( x ) 1");
}

#[test]
fn operands_are_stringified_and_pasted_as_written() {
    let macros = "#define s(x) #x\n#define xs(x) s(x)\n#define cat(a,b,c) a##b##c\n#define e\n";
    let with = |text: &str| format!("{macros}{text}");
    check(&with("s( a  +\nb/**/\"\\n\"'\"' e)"), r#""a + b \"\\n\"'\"' e""#);
    check(&with("xs(a e+b) xs(e) xs([cat(,,)])"), r#""a +b" "" "[]""#);
    check(&with("cat(e,,1) cat(<,<,=) cat(1 a,b,c 2) cat(,e,)"), "e1 <<= 1 abc 2");
    check_error(with("cat(/,/,)"), "a.c:5:1: error: pasting `/` and `/`");
}

#[test]
fn variadic_macros_know_what_is_missing() {
    check("#define f(a, r...) (a, ## r)\nf(1) f(1,) f(1,2,3)", "( 1 ) ( 1 , ) ( 1 , 2 , 3 )");
    let only = "#define f(...) (0, ## __VA_ARGS__)\nf()";
    check(only, "( 0 )");
    assert_eq!(run_in(Standard::C99, true, only).tokens(), "( 0 , )");
    let optional = "#define e\n#define f(a, ...) x##__VA_OPT__(a a)##y #__VA_OPT__(a)\n";
    check(&format!("{optional}f(1) f(1,e) f(1,2) f(,2)"), r#"xy "" xy "" x1 1y "1" x y """#);
}

#[test]
fn conditions_compute_in_64_bits() {
    for truth in [
        "-1 > 0u && -1 < 0 && (0 ? 1u : -1) > 0",
        "1 << 63 < 0 && -8 >> 1 == -4 && 1 << 64 == 0 && 0xffffffffffffffff > 0",
        "-7 / 2 == -3 && -7 % 2 == -1 && 1 + 2 * 3 == 7 && (1, 0) == 0",
        "1 || 1 / 0",
        "'\\377' < 0 && unknown == 0 && defined __FILE__ && !defined(unknown)",
        "__has_include(<cxgo/predefined.h>) && !__has_include(\"absent.h\")",
        "__has_c_attribute(__fallthrough__) && !__has_attribute(unknown)",
        "__has_attribute(__packed__) && __has_c_attribute(gnu::packed) && !__has_c_attribute(packed)",
        "__has_builtin(__builtin_expect) && __has_builtin(__builtin_clz) && !__has_builtin(int)",
    ] {
        check(&format!("#if {truth}\nyes\n#endif"), "yes");
    }
    check("#if 0\ndon't\n#bad\n#if\n#endif\n#elifndef A\n1\n#elif 1/0\n#endif", "1");
}

#[test]
fn headers_are_found_in_order_and_read_once() {
    let main = b"#include \"h.h\"\n#define H <h.h>\n#include H\n\
        #include \"once.h\"\n#include \"first/../once.h\"\n\
        #include \"guard.h\"\n#include \"guard.h\"\n#undef G\n#include \"guard.h\"";
    let files: [(&str, &[u8]); 6] = [
        ("a.c", main),
        ("h.h", b"beside"),
        ("first/h.h", b"first\n#include_next <h.h>"),
        ("second/h.h", b"__FILE__ __INCLUDE_LEVEL__"),
        ("once.h", b"#pragma once\nonce"),
        ("guard.h", b"#if !defined(G)\n#define G\nguard\n#endif"),
    ];
    let run = run_files(&files, UnitSpec::default());
    assert_eq!(run.tokens(), "beside first \"second/h.h\" 2 once guard guard");
}

#[test]
fn some_builtins_are_macros() {
    check("__builtin___strcpy_chk(a, b, 9)", "__builtin_strcpy ( a , b )");
}

#[test]
fn flags_come_before_the_file() {
    let define = |name: &str, value: &str| MacroFlag::Define { name: name.into(), value: value.into() };
    let spec = UnitSpec {
        macros: vec![define("A", "1\n2"), define("F(x)", "-x"), MacroFlag::Undefine("linux".into())],
        predef: "before".into(),
        forced_includes: vec!["forced.h".into()],
        ..UnitSpec::default()
    };
    let run = run_files(&[("a.c", b"F(A) linux"), ("first/forced.h", b"forced")], spec);
    assert_eq!(run.tokens(), "before forced - 1 linux");
    assert!(run.unit().tokens[0].flags.contains(TokenFlags::BUNDLED));
}

#[test]
fn a_file_is_embedded_as_numbers() {
    let main = b"#embed \"d\" limit(1+1) prefix([) __suffix__(])\n#embed \"d\" limit(0) if_empty(none)\n\
        __has_embed(\"d\") __has_embed(\"d\" limit(0)) __has_embed(\"d\" x::y(1))";
    let run = run_files(&[("a.c", main), ("d", b"\xff\xfe\0")], UnitSpec::default());
    assert_eq!(run.tokens(), "[ 255 , 254 ] none 1 2 0");
}

#[test]
fn pragmas_act_or_pass_through() {
    check("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA _Pragma(\"pop_macro(\\\"A\\\")\") A", "A 1");
    let run = run("#define twice(x) x; x\ntwice(_Pragma(\"pack( 1)\"))\n#pragma weak  f");
    assert_eq!(run.tokens(), "pack( 1) ; pack( 1) weak f");
    assert_eq!(run.unit().tokens[0].kind, TokenKind::Pragma);
}

#[test]
fn line_directives_move_macros_and_errors() {
    check("#define f(x) x __LINE__\n#define g f\nf(\n__LINE__) g(\n__LINE__)", "4 3 4 4");
    check("#line 70 \"b\\\\.y\"\n\n__LINE__ __FILE__ __COUNTER__ __COUNTER__", "71 \"b\\\\.y\" 0 1");
    let errors = run("# 9 \"b.y\" 1\n#error no").errors();
    assert!(errors.starts_with("b.y:9:2: error: #error no\n"), "{errors}");
    assert!(errors.ends_with("  written at a.c:2\n"), "{errors}");
}

#[test]
fn asides_keep_their_places() {
    let run =
        run("a /*1*/\n\n#if 1 /*no*/\n/*2*/\n#define f(x) x x /*3*/\n#else\n/*no*/\n#endif\n\nf(/*4*/ b) c");
    let describe = |aside: &Aside| {
        let (text, trailing) = match aside.kind {
            AsideKind::Comment { length, trailing } => (run.sources.text(aside.loc, length), trailing),
            AsideKind::Define(id) => (run.unit().macros[id].name.bytes(), false),
        };
        (str::from_utf8(text).unwrap(), aside.before_token, aside.blank_line_before, trailing)
    };
    let expected = [
        ("/*1*/", 1, false, true),
        ("/*2*/", 1, true, false),
        ("f", 1, false, false),
        ("/*3*/", 1, false, true),
        ("/*4*/", 3, false, true),
    ];
    assert_eq!(run.unit().asides.iter().map(describe).collect::<Vec<_>>(), expected);
    let layout = TokenFlags::BLANK_LINE_BEFORE | TokenFlags::LINE_START;
    assert!(run.unit().tokens[1].flags.contains(layout));
    assert!(!run.unit().tokens[2].flags.intersects(layout));
}

#[test]
fn tokens_remember_their_macros() {
    let run = run("#define inner 1\n#define outer(x) inner x\n  outer(2)");
    let (unit, [body, argument, _]) = (run.unit(), &run.unit().tokens[..]) else {
        panic!("{}", run.tokens());
    };
    let chain = unit.with_macro_chain(Diagnostic::error(body.loc, ""), body.expansion);
    let notes: Vec<_> = chain.notes.iter().map(|(_, note)| note).collect();
    assert_eq!(notes, ["in the expansion of `inner`", "in the expansion of `outer`"]);
    assert_eq!(argument.expansion, ExpansionId::NONE);
    assert_eq!([body, argument].map(|t| run.sources.position(t.loc).column), [3, 9]);
}

#[test]
fn printed_text_reads_back_the_same() {
    let first =
        run("#define id(x) x\nid(-)-id(1).id(/)/id(L)\"s\"\nid(#) a\n#pragma p\n#line 50\nid(.)id(.). b");
    let second = run(print(first.unit(), &first.sources));
    assert_eq!(second.tokens(), first.tokens());
    let last = second.unit().tokens.last().unwrap();
    assert_eq!(second.sources.position(last.loc).line, 50);
}

#[test]
fn only_a_different_redefinition_warns() {
    let run = run("#define A 1 + 2\n#define A 1  +/**/2\n#define A 1+2\n#warning hm\nA");
    let messages: Vec<_> = run.unit().warnings.iter().map(|w| &w.message).collect();
    assert_eq!(messages, ["macro `A` is redefined", "#warning hm"]);
}

#[test]
fn errors_have_a_place() {
    for (text, start) in [
        ("\n#if 1", "2:2: error: this `#if` has no"),
        ("#if 1\n#else\n#elif 1\n#endif", "3:2: error: `#elif` after"),
        ("#endif", "1:2: error: `#endif` without"),
        ("#if 1 +\n#endif", "1:7: error: expected a value"),
        ("#if 1 % 0\n#endif", "1:7: error: division by zero"),
        ("#define f(a, a)", "1:14: error: duplicate"),
        ("#define f(a) #b", "1:14: error: `#` must"),
        ("#define f a ##", "1:13: error: `##` needs"),
        ("#define f(a)\nf(1,2)", "2:1: error: macro `f` takes 1 argument,"),
        ("#define f(a)\nf(1", "2:1: error: the arguments of `f`"),
        ("#include", "1:2: error: expected \"FILE\""),
        ("#inclde <a>", "1:2: error: unknown directive"),
        ("é\t/*/", "1:3: error: unterminated comment"),
    ] {
        check_error(text, &format!("a.c:{start}"));
    }
}

#[test]
fn errors_show_their_source_and_includers() {
    let files: [(&str, &[u8]); 2] = [("a.c", b"#include \"h.h\"\n#error two"), ("h.h", b"#error one")];
    let expected = "\
h.h:1:2: error: #error one
  |
1 | #error one
  |  ^^^^^
  included from a.c:1:10
a.c:2:2: error: #error two
";
    let errors = run_files(&files, UnitSpec::default()).errors();
    assert!(errors.starts_with(expected), "{errors}");
}
