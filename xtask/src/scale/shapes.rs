//! Programs that are large in one way each.

use std::fmt::Write;

pub struct Shape {
    pub name: &'static str,
    pub size: usize,
    /// The texts of the C files.
    pub generate: fn(usize) -> Vec<String>,
}

pub const SHAPES: [Shape; 13] = [
    Shape { name: "functions", size: 5_000, generate: functions },
    Shape { name: "table", size: 200_000, generate: table },
    Shape { name: "switch", size: 5_000, generate: switch },
    Shape { name: "gotos", size: 2_000, generate: gotos },
    Shape { name: "else-if", size: 2_000, generate: else_if },
    Shape { name: "files", size: 1_000, generate: files },
    Shape { name: "strings", size: 50_000, generate: |rows| strings(rows, "") },
    Shape { name: "stepped-strings", size: 50_000, generate: |rows| strings(rows, "name += argc - 1;") },
    Shape { name: "raw-strings", size: 50_000, generate: |rows| strings(rows, "kept = (long)&name;") },
    Shape { name: "zeros", size: 40_000_000, generate: zeros },
    Shape { name: "statements", size: 5_000, generate: statements },
    Shape { name: "declarations", size: 5_000, generate: declarations },
    Shape { name: "callbacks", size: 2_000, generate: callbacks },
];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        _ = writeln!(text, "{}", line(index));
        text
    })
}

/// `body` leaves a number in `x`, which is printed.
fn program(declarations: &str, body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <string.h>\n{declarations}\nint main(int argc, char **argv) {{\n\
         unsigned x = argc;\n{body}\nprintf(\"%u\\n\", x);\nreturn 0;\n}}\n"
    )
}

/// Spreads numbers below `limit` without a pattern that a translator could use.
fn scattered(index: usize, limit: usize) -> usize {
    (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % limit
}

fn functions(count: usize) -> Vec<String> {
    let function = |i| match i {
        0 => "static unsigned f0(unsigned *p, int n) { return p[n]; }".into(),
        _ => format!(
            "/* Step {i}. */\nstatic unsigned f{i}(unsigned *p, int n) {{\n  for (int k = 0; k < n; k++)\n    \
             p[k] += {i};\n  return p[0] > 9 ? f{}(p, n) : 1;\n}}",
            i - 1
        ),
    };
    vec![program(&lines(count, function), &format!("unsigned a[4] = {{x}};\nx = f{}(a, 3);", count - 1))]
}

fn table(rows: usize) -> Vec<String> {
    let row = |i| format!("{{{i}, {}, {}.5}},", scattered(i, 30_000), i % 100);
    let table =
        format!("static const struct {{ int a; short b; double c; }} t[] = {{\n{}}};", lines(rows, row));
    vec![program(
        &table,
        "for (size_t i = 0; i < sizeof t / sizeof *t; i++) x += t[i].a * t[i].b + (int)t[i].c;",
    )]
}

fn switch(cases: usize) -> Vec<String> {
    let case =
        |i| format!("case {i}: x += {};{}", scattered(i, 1000), if i % 4 == 0 { "" } else { " break;" });
    vec![program("", &format!("switch (argc * 100) {{\n{}}}", lines(cases, case)))]
}

fn gotos(count: usize) -> Vec<String> {
    let step = |i| {
        let jump = format!("if (x % 7 == {} && fuel-- > 0) goto l{};", i % 7, scattered(i + 1, count));
        match i % 3 {
            0 => format!("if (x & 1) {{ int v = x / 2; x += v; l{i}: x++; {jump} }}"),
            _ => format!("l{i}: x = x * 3 + {i}; {jump}"),
        }
    };
    vec![program("", &format!("int fuel = 1000;\n{}", lines(count, step)))]
}

fn else_if(branches: usize) -> Vec<String> {
    let branch = |i| format!("if (x * {} == {i}) x += {}; else", 100 + i % 3, scattered(i, 1000));
    vec![program("", &(lines(branches, branch) + "x = 0;"))]
}

fn files(count: usize) -> Vec<String> {
    let file = |i| {
        format!(
            "#include <stdlib.h>\nstruct node {{ struct node *next; unsigned value; }};\n\
             static unsigned calls;\nunsigned f{}(struct node *);\n\
             static struct node *push(struct node *next) {{\n  struct node *n = malloc(sizeof *n);\n  \
             n->next = next;\n  n->value = {i} + calls++;\n  return n;\n}}\n\
             unsigned f{i}(struct node *list) {{ return list->value + f{}(push(list)); }}\n",
            i + 1,
            i + 1
        )
    };
    let last = format!(
        "struct node {{ struct node *next; unsigned value; }};\nunsigned f1(struct node *);\n\
         unsigned f{count}(struct node *list) {{ return list->value; }}"
    );
    let main = program(&last, "static struct node end;\nx = f1(&end);");
    std::iter::once(main).chain((1..count).map(file)).collect()
}

/// What `use_of_name` does decides how the strings are represented.
fn strings(rows: usize, use_of_name: &str) -> Vec<String> {
    let row = |i| format!("{{\"name {}\", {i}}},", scattered(i, 1 << 30));
    let table = format!(
        "long kept;\nstatic struct {{ const char *name; int id; }} t[] = {{\n{}}};",
        lines(rows, row)
    );
    let each = format!("const char *name = t[i].name;\n{use_of_name}\nx += strlen(name) * t[i].id;");
    vec![program(&table, &format!("for (size_t i = 0; i < sizeof t / sizeof *t; i++) {{\n{each}\n}}"))]
}

fn zeros(length: usize) -> Vec<String> {
    let array = format!("static int a[{length}] = {{1, [{}] = 2, [{}] = 3}};", length / 2, length - 1);
    vec![program(&array, &format!("x += a[argc - 1] + a[{} + argc];", length - 2))]
}

fn statements(count: usize) -> Vec<String> {
    let statement = |i| match i {
        0 => "unsigned v0 = x, *p0 = &x;".into(),
        _ => format!("unsigned v{i} = v{} + *p{}, *p{i} = &x; x ^= v{i}++;", i - 1, scattered(i, i)),
    };
    vec![program("", &lines(count, statement))]
}

fn declarations(count: usize) -> Vec<String> {
    let group = |i| {
        format!(
            "#define M{i} {i}\nenum e{i} {{ E{i} = M{i} }};\n\
             typedef struct s{i} {{ struct s{} *other; int a[E{i} % 4 + 1]; }} t{i};\nt{i} g{i} = {{0, {{M{i}}}}};",
            scattered(i, i + 1)
        )
    };
    let members = lines(count, |i| format!("int m{i};"));
    let enumerators = lines(count, |i| format!("K{i},"));
    let wide = format!("struct {{\n{members}}} wide = {{1}};\nenum {{\n{enumerators}}};");
    vec![program(&(lines(count, group) + &wide), "x += g7.a[0] + wide.m0 + K9;")]
}

fn callbacks(count: usize) -> Vec<String> {
    let head =
        "struct entry { const char *name; unsigned (*run)(void *); };\nextern const struct entry t[];\n";
    let callback = |i| {
        let next = format!("t[{}].name[0]", scattered(i, count));
        format!("static unsigned f{i}(void *data) {{ return *(unsigned *)data + {next}; }}")
    };
    let rows = lines(count, |i| format!("{{\"f{i}\", f{i}}},"));
    let declarations = format!("{head}{}const struct entry t[] = {{\n{rows}}};", lines(count, callback));
    vec![program(&declarations, &format!("for (int i = 0; i < {count}; i++) x += t[i].run(&x);"))]
}
