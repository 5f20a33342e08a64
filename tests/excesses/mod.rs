//! C that goes past each limit of `docs/c-support.md`. A test and `cargo xtask limits` share it.

use std::fs::{
    File, {self},
};
use std::io;
use std::path::Path;
use std::process::Output;

pub struct Excess {
    pub name: &'static str,
    /// Of `a.c`.
    text: String,
    /// The size of a file `zeros` beside it, which takes no room on the disk.
    zeros: u64,
    /// Part of the error.
    reason: &'static str,
}

impl Excess {
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        File::create(folder.join("zeros"))?.set_len(self.zeros)?;
        fs::write(folder.join("a.c"), &self.text)
    }

    /// With a located error that names the limit.
    pub fn is_refused(&self, output: &Output) -> bool {
        let errors = String::from_utf8_lossy(&output.stderr);
        let first = errors.lines().next().unwrap_or_default();
        output.status.code() == Some(1) && first.starts_with("a.c:") && first.contains(self.reason)
    }
}

fn excess(name: &'static str, reason: &'static str, text: impl Into<String>) -> Excess {
    Excess { name, text: text.into(), zeros: 0, reason }
}

pub fn nest(open: &str, inside: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inside, &close.repeat(depth)].concat()
}

/// Lines in which `@` stands for a number from 1 up, and `$` for the one before.
fn series(line: &str, count: usize) -> String {
    let numbered = |n: usize| line.replace('@', &n.to_string()).replace('$', &(n - 1).to_string()) + "\n";
    (1..=count).map(numbered).collect()
}

pub fn all() -> Vec<Excess> {
    let function = |body: String| format!("struct s {{ struct s *n; }} *p;\nvoid f(int x) {{ {body}; }}");
    let nested = |name, open, close| excess(name, "nested more", function(nest(open, "x", close, 20_000)));
    let chain = |name, first: &str, link: &str| {
        excess(name, "operators", function(first.to_owned() + &link.repeat(30_000)))
    };
    let calls = |depth| nest("f(", "1", ")", depth);
    let with_zeros = |zeros, excess| Excess { zeros, ..excess };
    vec![
        nested("parentheses", "(", ")"),
        nested("blocks", "{", ";}"),
        nested("casts", "(int)", ""),
        nested("conditionals", "x ? x : ", ""),
        nested("assignments", "x = ", ""),
        nested("statement expressions", "({", ";})"),
        nested("typeof", "typeof(", ")"),
        excess("initialisers", "nested more", format!("int a = {};", nest("{", "1", "}", 20_000))),
        excess("declarators", "nested more", format!("int {};", nest("(", "a", ")", 20_000))),
        excess("struct definitions", "nested more", nest("struct {", "int a;", "} a;", 20_000)),
        excess("else if", "branches", function("if (x) x++; else ".repeat(30_000))),
        chain("sum", "x", " + x"),
        chain("constant sum", "enum { A = 1", " + 1"),
        chain("conjunction", "x", " && x"),
        chain("commas", "x", ", x"),
        chain("members", "p", "->n"),
        excess("pointer type", "levels", format!("int {}p;", "*".repeat(2_000))),
        excess(
            "structs by value",
            "levels",
            "struct s0 { int a; };".to_owned() + &series("struct s@ { struct s$ a; };", 20_000),
        ),
        excess(
            "function type",
            "parts",
            "typedef int t0;".to_owned() + &series("typedef t$ (*t@)(t$, t$);", 40),
        ),
        excess("range designator", "ranges repeat", "char a[] = {[0 ... 1 << 30] = 1};"),
        excess("range designators", "ranges repeat", series("char a@[] = {[0 ... 999999] = 1};", 100)),
        excess("vector", "power of 2 up to", "char v __attribute__((vector_size(1 << 20)));"),
        excess("variable", "2 GB", "char a[3000000000];"),
        excess("locals", "1 GB", "void f(void) { char a[600000000], b[600000000]; }"),
        excess("type", "1 TiB", "char f(char (*p)[1L << 41]) { return (*p)[0]; }"),
        with_zeros(300 << 20, excess("file", "256 MB", "#include \"zeros\"")),
        with_zeros(9 << 20, excess("#embed", "8 MB", "char a[] = {\n#embed \"zeros\"\n};")),
        excess("#include", "nested 200 deep", "#include \"a.c\""),
        excess(
            "directives",
            "directives",
            "#if __INCLUDE_LEVEL__ < 50\n#include \"a.c\"\n#include \"a.c\"\n#endif",
        ),
        excess("#if", "nested more", format!("#if {}\n#endif", nest("(", "1", ")", 9_000))),
        excess("macro calls", "nested more", format!("#define f(x) x\n{}", calls(2_100))),
        excess("macro arguments", "takes more", format!("#define f(x) x x x x x x x x\n{}", calls(20))),
        excess("macro bodies", "takes more", series("#define m@ m$ m$", 40) + "m40"),
        excess("pasting", "takes more", format!("#define g(x) x##x\n#define f(x) g(x)\n{}", calls(60))),
        excess("tokens in a file", "the unit has more", ";".repeat(21_000_000)),
        excess("directives in a file", "directives", "#\n".repeat(5_000_000)),
        excess("unit", "the unit has more", series("#define m@ m$ m$ m$ m$", 9) + &"m9\n".repeat(100)),
    ]
}
