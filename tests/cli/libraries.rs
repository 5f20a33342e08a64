//! A library's API: what it looks like, what it does for a Go caller, and what it reports.

use std::fs;

use crate::{GO_MOD, Sandbox, assert_contains};

fn kit(go_test: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[GO_MOD]);
    for name in ["kit.c", "kit.h", "cxgo.yml", go_test] {
        let path = if name == go_test { format!("user/{name}") } else { name.into() };
        sandbox.write(&path, fs::read(format!("testdata/library/{name}")).unwrap());
    }
    sandbox
}

fn run_go_tests(sandbox: &Sandbox, package: &str) {
    assert_eq!(sandbox.shell(&format!("gofmt -l {package}; go vet ./{package}")), "");
    assert_contains(
        &sandbox.shell("GOGC=1 go test -vet=off ./user >log || { cat log >&2; exit 1; }; cat log"),
        "ok",
    );
}

fn calls_from_go(options: &str) -> Sandbox {
    let sandbox = kit("kit_test.go");
    sandbox.succeeds(&format!("kit.c -o kit {options}"));
    run_go_tests(&sandbox, "kit");
    sandbox
}

#[test]
fn a_header_gives_the_whole_api() {
    let sandbox = calls_from_go("--api kit.h");
    let mut mint = goldenfile::Mint::new("testdata/library");
    fs::write(mint.new_goldenpath("api.go.golden").unwrap(), sandbox.read("kit/api.go")).unwrap();
    let listing = sandbox.shell("go doc -short ./kit");
    assert!(!listing.contains("kit_") && !listing.contains("KIT_"), "{listing}");
}

#[test]
fn raw_pointers_are_lent_the_callers_memory() {
    let sandbox = calls_from_go("--api kit.h --pointers raw");
    // `kit_list_join` gives a new block, and `kit_list_title` one that the list keeps.
    assert_eq!(sandbox.read("kit/api.go").matches("defer guest.Release(returned)").count(), 1);
}

/// `differences` declares what the test needs to take both pointer modes.
fn keeps_the_contracts(options: &str, differences: &str) {
    let sandbox = Sandbox::new(&[GO_MOD]);
    for (name, path) in [("lib.c", "lib.c"), ("lib.h", "lib.h"), ("lib_test.go", "user/lib_test.go")] {
        sandbox.write(path, fs::read(format!("testdata/library/contracts/{name}")).unwrap());
    }
    sandbox.write("user/mode_test.go", format!("package user\nimport \"program/lib\"\n{differences}\n"));
    sandbox.succeeds(&format!("lib.c --api lib.h -o lib {options}"));
    run_go_tests(&sandbox, "lib");
}

#[test]
fn a_managed_library_keeps_the_contracts_of_its_header() {
    keeps_the_contracts("", "type given = []byte\nfunc pixels(p *lib.Picture) []uint32 { return p.Pixels }");
}

#[test]
fn a_raw_library_keeps_the_contracts_of_its_header() {
    keeps_the_contracts(
        "--pointers raw",
        "type given = *byte\nfunc pixels(p *lib.Picture) []uint32 { return view[uint32](p.Pixels(), 6) }",
    );
}

#[test]
fn without_a_header_every_external_symbol_is_exported() {
    let sandbox = kit("kit_test.go");
    sandbox.succeeds("kit.c -o kit");
    sandbox.write(
        "own/main.go",
        "package main\nimport (\"fmt\"; \"program/kit\")\n\
         func main() { fmt.Println(kit.Sum([]int32{1, 2}), kit.ListNew(\"a\").ListTitle(), kit.KIT_NAME) }\n",
    );
    assert_eq!(sandbox.go_run("own"), "3 a kit\n");
}

#[test]
fn the_config_overrides_names_and_signatures() {
    let sandbox = kit("configured_test.go");
    for options in ["", "--pointers raw"] {
        sandbox.exits(0, options);
        assert!(!sandbox.read("kit/api.go").contains("kit_say"));
        run_go_tests(&sandbox, "kit");
    }
}

#[test]
fn a_config_that_does_not_fit_is_an_error_at_its_line() {
    let sandbox = kit("kit_test.go");
    for (entry, message) in [
        (
            "declarations: [{name: kit_sum, parts: [{name: count, type: string}]}]",
            "`count` cannot have this type",
        ),
        ("declarations: [{name: kit_sum, parts: [{name: size}]}]", "no parameter or member `size`"),
        ("declarations: [{name: kit_sum, rename: sum}]", "not a name that Go exports"),
        (
            "declarations: [{name: kit_magic, parts: [{name: return, length: kit_parse}]}]",
            "cannot give the length",
        ),
        ("declarations: [{name: kit_list_join, parts: [{name: return, free: kit_tick}]}]", "cannot free"),
        ("declarations: [{name: kit_total, rename: Total}]", "nothing called `kit_total`"),
        ("declarations: [{name: kit_sum, type: bool}]", "`type` has no effect on `kit_sum`"),
        ("declarations: [{name: kit_sum, method: true}]", "`method` has no effect"),
        ("declarations: [{name: kit_say, export: false, rename: Tell}]", "`rename` has no effect"),
        ("declarations: [{name: kit_say, parts: [{name: return, type: bool}]}]", "there is no result"),
        ("declarations: [{name: kit_list, parts: [{name: count, rename: Size}]}]", "callers cannot see"),
        (
            "declarations: [{name: kit_list_add, parts: [{name: value, type: any, length: 3}]}]",
            "is no integer",
        ),
        ("declarations: [{name: kit_sort, parts: [{name: order, length: count}]}]", "`length` has no effect"),
        ("declarations: [{name: kit_sum, rename: A}, {name: kit_sum, rename: B}]", "a later entry"),
        ("errors: [{functions: [kit_tick, kit_tock]}]", "`kit_tock` applies to no function"),
        ("errors: [{functions: [kit_say]}]", "no integer that could be a status"),
        ("errors: [{functions: [kit_tick], ok: [KIT_FINE]}]", "neither a number nor an integer constant"),
        ("errors: [{functions: [kit_tick], message: kit_sum}]", "cannot describe a status"),
    ] {
        sandbox.write(
            "cxgo.yml",
            format!("files: [{{name: kit.c}}]\nout: kit\napi:\n  headers: [kit.h]\n  {entry}\n"),
        );
        let messages = sandbox.exits(1, "");
        assert_contains(&messages, message);
        assert_contains(&messages, "cxgo.yml:5:");
        assert!(!sandbox.has("kit"));
    }
    assert_contains(&sandbox.exits(1, "kit.c --api missing.h"), "cannot find the API's header missing.h");
    sandbox.write("main.c", crate::EMPTY_MAIN);
    assert_contains(&sandbox.exits(1, "--api kit.h kit.c main.c"), "cannot have a `main`");
}

#[test]
fn regenerating_reports_what_changed_and_why() {
    let header = "int first(const int *p, int k);\nint size(void);\nint gone(void);\nint same(void);\n";
    let rest = "int same(void) { return 1; }\n";
    let code = "int first(const int *p, int k) { return *p + k; }\nint size(void) { return 1; }\nint gone(void) { return 1; }\n";
    let sandbox = Sandbox::new(&[("a.h", header), ("a.c", &format!("{code}{rest}"))]);
    assert_eq!(sandbox.warnings("a.c --api a.h"), [""; 0]);
    sandbox.write("a.h", header.replace("int size", "long size").replace("int gone(void);\n", ""));
    let code = "int first(const int *p, int k) { int s = 0; for (int i = 0; i < k; i++) s += p[i]; return s; }\n\
                long size(void) { return 1; }\n";
    sandbox.write("a.c", format!("{code}{rest}"));
    let warnings = sandbox.warnings("a.c --api a.h");
    let expected = [
        "`func First(*int32, int32) int32` is now `func First([]int32) int32`, because now `p` points to several elements, and `k` is its length",
        "`func Gone() int32` is gone, because the C no longer exports it",
        "`func Size() int32` is now `func Size() int64`, because in C, `int (void)` is now `long (void)`",
    ];
    assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
    warnings.iter().zip(expected).for_each(|(warning, part)| assert_contains(warning, part));
    assert_eq!(sandbox.warnings("a.c --api a.h"), [""; 0]);
}

#[test]
fn only_a_proof_drops_a_parameter_or_sets_a_direction() {
    let code = fs::read_to_string("testdata/library/proofs.c").unwrap();
    let sandbox = Sandbox::new(&[("proofs.c", &code)]);
    sandbox.succeeds("proofs.c -o go");
    let (api, record) = (sandbox.read("go/api.go"), sandbox.read("go/.cxgo-rs-api"));
    let expectations: Vec<&str> = code.lines().filter_map(|line| line.strip_prefix("// ")).collect();
    assert!(!expectations.is_empty());
    let found = |expected: &&str| {
        let name = expected.split(['(', ' ']).find(|word| word.starts_with(char::is_uppercase)).unwrap();
        let signature = record.split('"').find(|text| text.contains(&format!(" {name}("))).unwrap();
        let body = api.split("\n}\n").find(|function| function.contains(&format!("// {name} is"))).unwrap();
        let lines = body.lines().filter_map(|line| line.trim().strip_prefix("guest."));
        let checks =
            lines.filter(|call| ["Holds", "HasRoom", "Needs"].iter().any(|check| call.starts_with(check)));
        Vec::from_iter([signature].into_iter().chain(checks)).join("; ")
    };
    let wrong: Vec<String> =
        expectations.iter().map(found).filter(|line| !expectations.contains(&&**line)).collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn two_copies_of_a_header_declare_one_type() {
    let header = "struct language { struct { int version; } about; };\n";
    let sandbox = Sandbox::new(&[
        ("one/language.h", header),
        ("two/language.h", header),
        (
            "one/give.c",
            "#include \"language.h\"\nstruct language *give(void) { static struct language c; return &c; }\n",
        ),
        (
            "two/take.c",
            "#include \"language.h\"\nint take(struct language *l) { return l->about.version; }\n",
        ),
    ]);
    sandbox.succeeds("one/give.c two/take.c -o go");
    let record = sandbox.read("go/.cxgo-rs-api");
    assert_contains(&record, "func Give() *Language\"");
    assert_contains(&record, "func (*Language) Take() int32");
}

#[test]
fn only_an_exact_forwarder_to_memcpy_is_bypassed() {
    let code = "#include <string.h>\n\
        static void *same(void *to, const void *from, size_t n) { return memcpy(to, from, n); }\n\
        static void *swapped(void *to, const void *from, size_t n) { return memcpy((void *)from, to, n); }\n\
        static void *shorter(void *to, const void *from, size_t n) { return memcpy(to, from, n - 1); }\n\
        static void *narrow(void *to, const void *from, unsigned char n) { return memcpy(to, from, n); }\n\
        void all(char *a, char *b, int n) { same(a, b, n); swapped(a, b, n); shorter(a, b, n); narrow(a, b, n); }\n";
    let sandbox = Sandbox::new(&[("copies.c", code)]);
    sandbox.succeeds("copies.c -o go");
    let go = sandbox.read("go/copies.go");
    let calls = ["same", "swapped", "shorter", "narrow"].map(|name| go.contains(&format!("\t{name}(")));
    assert_eq!(calls, [false, true, true, true], "{go}");
}

#[test]
fn pointers_into_one_object_keep_their_places() {
    let header = "#include <stdio.h>\nstruct style { int width; };\nextern struct style plain;\n\
        int is_plain(const struct style *style);\n\
        long find(const char *text, const char *end, const char *start);\n\
        int follows(const char *block, int len);\nvoid report(void *out);\n";
    let code = "#include \"a.h\"\nstruct style plain;\nstatic const char *last;\n\
        int is_plain(const struct style *style) { return style == &plain; }\n\
        long find(const char *text, const char *end, const char *start) {\n\
            while (start < end && *start != 'b') start++;\n return start - text; }\n\
        int follows(const char *block, int k) { int is = block == last; last = block + k; return is; }\n\
        void report(void *out) { fputs(\"done\", out); }\n";
    let caller = "package main\nimport (\"fmt\"; \"os\"; \"program/a\")\nfunc main() {\n\
        text := \"abab\"; a.Follows(text[:2], 2)\n\
        fmt.Println(a.Plain().IsPlain(), a.Find(text, 4, 2), a.Find(text, 4, 4), a.Follows(text[2:], 2))\n\
        a.Report(os.Stdout)\ndefer func() { fmt.Println(recover() != nil) }()\na.Follows(text, 9) }\n";
    let sandbox = Sandbox::new(&[GO_MOD, ("a.h", header), ("a.c", code), ("own/main.go", caller)]);
    for options in ["", "--pointers raw"] {
        sandbox.exits(0, &format!("a.c --api a.h -o a {options}"));
        assert_eq!(sandbox.shell("go run ./own"), "true 3 4 true\ndonetrue\n");
    }
}

#[test]
fn callbacks_and_goroutines_of_the_host_do_not_disturb_a_library() {
    let sandbox = Sandbox::new(&[GO_MOD]);
    for (name, folder) in [("guest.c", ""), ("guest.h", ""), ("guest_test.go", "user/")] {
        sandbox
            .write(&format!("{folder}{name}"), fs::read(format!("testdata/library/guest/{name}")).unwrap());
    }
    for options in ["", "--pointers raw"] {
        sandbox.exits(0, &format!("guest.c --api guest.h --pkg lib -o lib {options}"));
        run_go_tests(&sandbox, "lib");
    }
}
