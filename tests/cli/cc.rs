//! `cxgo-rs cc`.

use crate::{EMPTY_MAIN, Sandbox, assert_contains, words};

const MAIN: &str = "#include <stdio.h>\n#include \"value.h\"\nint value(void);\nint main(void) { printf(\"%d %d\\n\", VALUE, value()); }\n";

#[test]
fn make_builds_with_an_archive_and_rebuilds_after_a_header_changes() {
    let makefile = "CFLAGS = -O2 -Wall -fwrapv -MMD -MP -Iinc\nprog: main.o libv.a\n\t$(CC) -o $@ main.o -L. -lv -lm\n\
        libv.a: value.o spare.o\n\tar rcs $@ $^\n-include *.d\n";
    let sandbox = Sandbox::new(&[
        ("Makefile", makefile),
        ("main.c", MAIN),
        ("inc/value.h", "#define VALUE 1\n"),
        ("value.c", "// Kept through the object.\nint value(void) { return 2; }\n"),
        ("spare.c", "int absent(void);\nint main(void) { return absent(); }\n"),
    ]);
    assert_eq!(sandbox.shell("make -s CC='cxgo-rs cc'; ./prog"), "1 2\n");
    assert_eq!(sandbox.go_files("prog-go"), ["main.go", "value.go"]);
    assert_contains(&sandbox.read("prog-go/value.go"), "// Kept through the object.");
    assert_eq!(sandbox.read("main.d"), "main.o: main.c \\\n inc/value.h\ninc/value.h:\n");
    sandbox.shell("touch -t 200101010000 *.c *.o *.a prog");
    sandbox.write("inc/value.h", "#define VALUE 3\n");
    let log = sandbox.shell("make CC='cxgo-rs cc'; ./prog");
    assert!(log.ends_with("3 2\n") && !log.contains("value.c"), "{log}");
}

#[test]
fn a_signed_index_may_wrap_round_with_fwrapv() {
    let program = "int printf(const char *, ...);
        int count(int *p) { int t = 0; for (int i = 2147483646, n = 0; n < 4; i++, n++) t = t * 10 + p[i % 3]; return t; }
        int next(int *p, int i) { return i > 0 ? p[(i + 1) % 3] : 0; }
        int product(int *p, int i) { return p[i * 65537]; }
        int main(void) {
            int a[5] = {1, 2, 3, 4, 5};
            printf(\"%d %d %d\\n\", count(a + 2), next(a + 2, 2147483647), product(a + 2, 65535));
        }";
    let sandbox = Sandbox::new(&[("main.c", program)]);
    let script =
        "cxgo-rs cc -fwrapv -c main.c; cxgo-rs cc main.o; ./a.out; cxgo-rs run -fno-strict-overflow main.c";
    assert_eq!(sandbox.shell(script), "3412 1 2\n3412 1 2\n");
}

#[test]
fn an_object_keeps_the_files_as_they_were() {
    let sandbox = Sandbox::new(&[
        ("main.c", MAIN),
        ("value.h", "#define VALUE 1\n"),
        ("flags", "-c -x c -o 'my value.o'\r\n-DEXTRA=10 -\r\n"),
    ]);
    let script = "cxgo-rs cc -c main.c; echo '#define VALUE 5' > value.h
        printf '#include \"value.h\"\nint value(void) { return VALUE + EXTRA; }' | cxgo-rs cc @flags
        rm main.c value.h; cxgo-rs cc -shared 'my value.o' -o libv.so; LIBRARY_PATH=. cxgo-rs cc main.o -lv; ./a.out";
    assert_eq!(sandbox.shell(script), "1 15\n");
}

#[test]
fn what_is_handed_to_the_linker_is_linked() {
    let announces = |name: &str| {
        format!(
            "int puts(const char *), {name};\n__attribute__((constructor)) static void start(void) {{ puts(\"{name}\"); }}\n"
        )
    };
    let names = ["whole", "asked", "unasked", "object", "listed", "archive", "shared"];
    let sandbox = Sandbox::new(&[
        ("main.c", "extern int listed, archive;\nint main(void) { return listed + archive; }\n"),
        ("words", "--start-group --library listed --end-group"),
    ]);
    names.iter().for_each(|name| sandbox.write(&format!("{name}.c"), announces(name)));
    let script = "cxgo-rs cc -c *.c -Wl,absent.a; mkdir lib
        ar rcs whole.a whole.o; ar rcs some.a asked.o unasked.o; ar rcs lib/liblisted.a listed.o
        ar rcs lib/libboth.a archive.o; cxgo-rs cc -shared shared.o -o lib/libboth.so
        cxgo-rs cc main.o -Wl,--push-state,--whole-archive,whole.a,--pop-state,-u,asked,some.a -Xlinker object.o \
            -Wl,-rpath -Wl,/lib -Wl,-soname name -Xlinker -L -Xlinker lib -Wl,@words,-O1,-z,now,-Bstatic,-lboth
        ./a.out | sort";
    assert_eq!(sandbox.shell(script), "archive\nasked\nlisted\nobject\nwhole\n");
}

#[test]
fn probes_get_true_answers_and_are_built_only_if_run() {
    let sandbox = Sandbox::new(&[]);
    for (function, status) in [("strdup", 0), ("no_such_function", 1), ("fork", 1)] {
        let probe = format!(
            "char {function}();\n#ifdef __stub_{function}\nchoke me\n#endif\nint main(void) {{ return {function}(); }}\n"
        );
        sandbox.write("conftest.c", probe);
        sandbox.exits(status, "cc -o conftest conftest.c");
        sandbox.write(
            "CheckFunctionExists.c",
            format!("char {function}();\nint main() {{ return {function}(); }}"),
        );
        sandbox.exits(status, "cc -o /dev/null CheckFunctionExists.c");
    }
    sandbox.write("conftest.c", "int main(int count, char **words) { return count + sizeof(long); }\n");
    assert_eq!(
        sandbox.shell("cxgo-rs cc -o conftest conftest.c; rm conftest.c; ./conftest -x || echo $?"),
        "10\n"
    );
    assert!(!sandbox.has("conftest-go"));
    sandbox.write("conftest.c", "int main(void) { __asm__(\"cpuid\"); }\n");
    sandbox.exits(1, "cc -c conftest.c");
}

#[test]
fn preprocesses_lists_dependencies_and_answers_questions() {
    let sandbox = Sandbox::new(&[("a.c", "#include \"a b.h\"\nA\n"), ("a b.h", "h\n")]);
    assert_eq!(words(&sandbox.succeeds("cc -E -Wp,-DA=2 a.c")), "h 2");
    assert!(!sandbox.succeeds("cc -E -P a.c").contains('#'));
    assert_eq!(sandbox.succeeds("cc -MM -MT x.lo a.c"), "x.lo: a.c \\\n a\\ b.h\n");
    assert_contains(&sandbox.succeeds("cc --version"), env!("CARGO_PKG_VERSION"));
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    let sandbox = Sandbox::new(&[
        ("a.c", EMPTY_MAIN),
        ("lib.c", "int a;\n"),
        ("bad.c", "int a = ;\n"),
        ("native.o", "\x7fELF"),
        ("later.o", "cxgo-rs object 99\n"),
        ("loop", "@loop"),
    ]);
    sandbox.succeeds("cc -c lib.c");
    sandbox.shell("head -c 24 lib.o > cut.o");
    for (line, message) in [
        ("-funsigned-char -c a.c", "`-funsigned-char` is not supported"),
        ("-Wl,--wrap=malloc a.c", "`--wrap=malloc` is not supported"),
        ("-Wl,-init,start a.c", "`-init` is not supported"),
        ("a.c -Wl,-lz", "cannot find -lz"),
        ("a.c -Xlinker absent.a", "absent.a"),
        ("a.c -Wl,-L", "needs a value"),
        ("-qversion", "unknown flag"),
        ("-c a.cpp", "a.cpp is not C"),
        ("-c bad.c", "bad.c:1:9: error"),
        ("-c a.c lib.c -o x.o", "takes one file"),
        ("a.c -lz", "cannot find -lz"),
        ("lib.c", "no `main`"),
        ("native.o", "not made by `cxgo-rs cc`"),
        ("later.o", "another version"),
        ("cut.o", "damaged"),
        ("@loop", "names itself"),
        ("a.c -o ./a.c", "a.c is both an input and an output"),
        ("-c a.c -MD -MF a.c", "both an input"),
        ("", "no input files"),
    ] {
        assert_contains(&sandbox.exits(1, &format!("cc {line}")), message);
    }
    assert!(!sandbox.has("a.out") && !sandbox.has("bad.o"));
}
