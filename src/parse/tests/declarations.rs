use super::{check, check_constants, parse_in, symbol, unit};
use crate::ir::{Linkage, Role, SymbolFlags};
use crate::project::{Dialect, Standard};

#[track_caller]
fn check_type(text: &str, expected: &str) {
    let unit = unit(text);
    assert_eq!(unit.types.describe(symbol(&unit, "f").ty), expected);
}

#[test]
fn declarators_read_inside_out() {
    check_type("int (*f(char *const[], int ()))[3];", "int (*(char *const *, int (*)()))[3]");
    check_type("typedef int T; void f(T (T), T T);", "void (T (*)(T), T)");
    check_type("extern int f[]; int f[3]; int f[];", "int [3]");
    check_type("int f[];", "int [1]");
    check_type("void f(int n; int a[n], int n) {}", "void (int *, int)");
    check_type("static f;", "int");
    check_type("auto f = 1.5f;", "float");
    check_type("typedef unsigned __attribute__((mode(HI))) T; typeof(+(T)0) f;", "int");
}

#[test]
fn records_have_gccs_layout() {
    check_constants(
        "struct bits { char c; int a : 20, b : 20; char : 0; short s; long : 0; char last; };
         struct __attribute__((packed)) packed { char c; int a : 20, b : 20; long l; };
         #pragma pack(push, outer, 2)
         #pragma pack(push, 1)
         #pragma pack(pop)
         struct two { char c; long l __attribute__((aligned(16))); };
         #pragma pack(pop, outer)
         struct flexible { char c; _Alignas(32) int rest[]; };
         union unnamed { char c; long : 9; };
         enum __attribute__((packed)) tiny { LOW = -128 };
         typedef char wide __attribute__((vector_size(32)));",
        &[
            "AT(struct bits, s) == 8 && AT(struct bits, last) == 16 && sizeof(struct bits) == 20",
            "AT(struct packed, l) == 6 && _Alignof(struct packed) == 1",
            "sizeof(struct two) == 10 && __alignof__(((struct two *)0)->l) == 2",
            "sizeof(struct flexible) == 32 && sizeof(union unnamed) == 2 && sizeof(enum tiny) == 1",
            "__alignof__(wide) == 32 && _Alignof(_Atomic struct { char c[4]; }) == 4",
        ],
    );
}

#[test]
fn initialisers_elide_braces_and_override() {
    check(
        "struct { int a[2], b; } f[] = {1, 2, 3, 4, [0].a[1] = 5, 6};",
        "{0={0={0=1 1=5} 1=6} 1={0={0=4}}}",
    );
    check("int f[4] = {[3] = 1, [0 ... 1] = 2, 3, 4, 5};", "{0=2 1=2 2=3 3=4}");
    check("union { int i; struct { int x, y; }; } f = {.i = 1, .y = 2};", "{1={1=2}}");
    check("struct { char s[2], t[3]; } f = {\"abc\", \"de\", .t[0] = 0};", "{0='ab' 1={0=char:0 1=101}}");
    check("struct { int n, rest[]; } f = {1, {2}};", "{0=1 1={0=2}}");
}

#[test]
fn static_initialisers_read_no_memory() {
    check("const struct { int a[2]; } s = {{1, 2}}; int f = s.a[1] + 1;", "(Add 2 1)");
    check("int *f = (int[]){1} + 1;", "(Add (Decay literal) 1)");
    check("struct p { int x; } f = (struct p){1};", "{0=1}");
    check("void g(void) { const int k = 2; static int f = k ? k : g != 0; }", "2");
}

#[test]
fn old_style_definitions_take_promoted_arguments() {
    check("f(c, n, x) char c; float x; { return; }", "var c char:c_arg; var x float:x_arg; return 0");
    check("void f(char); void f(c) char c; { return f(c); }", "(Call f c); return");
}

#[test]
fn c23_keywords_can_be_declared() {
    check(
        "typedef enum { false, true } bool; bool f(int nullptr) { int constexpr = nullptr; return constexpr; }",
        "var constexpr nullptr; return bool:constexpr",
    );
    check("bool f(void) { return true; }", "return 1");
}

#[test]
fn undeclared_functions_come_from_the_library() {
    let unit = unit("void f(void) { malloc(1); __builtin_strlen(0); getline(0); abs(1); } abs(x) {}");
    let role = |name| symbol(&unit, name).mapping.as_ref().and_then(|mapping| mapping.role);
    assert_eq!((role("malloc"), role("strlen")), (Some(Role::Allocate), Some(Role::Length)));
    assert_eq!(unit.types.describe(symbol(&unit, "getline").ty), "int ()");
    assert!(symbol(&unit, "abs").mapping.is_none());
}

#[test]
fn a_definition_drops_the_mapping() {
    let unit = unit("#include <string.h>\nchar *strchr(); size_t strlen(const char *s) { return 0; }");
    let mapping = symbol(&unit, "strchr").mapping.as_ref().unwrap();
    assert!(mapping.borrows && mapping.params[0].view && mapping.result.into == Some(0));
    assert!(symbol(&unit, "strlen").mapping.is_none());
    assert!(!symbol(&unit, "strlen").flags.contains(SymbolFlags::BUNDLED));
}

#[test]
fn inline_follows_the_dialect() {
    let text = b"inline void a(void) {} extern inline void b(void) {} inline void c(void) {} void c(void);";
    let inline_only = |standard| {
        let unit = parse_in(Dialect { standard, strict: false }, text).unwrap();
        ["a", "b", "c"].map(|name| symbol(&unit, name).flags.contains(SymbolFlags::INLINE_ONLY))
    };
    assert_eq!(inline_only(None), [true, false, false]);
    assert_eq!(inline_only(Some(Standard::C89)), [false, true, false]);
}

#[test]
fn attributes_name_and_alias_symbols() {
    check(
        "int f(void) __attribute__((alias(\"g\")));\n#pragma weak g = h\nint h(void) { return 0; }",
        "alias h",
    );
    let unit = unit("static int a; extern int a; int b asm(\"other\") __attribute__((weak));");
    assert_eq!(symbol(&unit, "a").linkage, Linkage::Internal);
    assert_eq!(symbol(&unit, "b").link_name.as_str(), "other");
    assert!(symbol(&unit, "b").flags.contains(SymbolFlags::WEAK));
}
