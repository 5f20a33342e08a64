//! `cargo xtask order`: random statements whose calls print their turn and change what the other operands read.
//!
//! Only calls have effects inside an expression, so the C is valid in any order. The forms leave out what
//! gcc rearranges: see "Order of evaluation" in `docs/architecture.md`.

use anyhow::Result;
use fastrand::Rng;

use crate::forms;
use crate::seeds::Options;

// In a form, `$V` is a value, `$T` a target, `$P` a pointer, `$R` a pointer into `m`, and `$K` the next number.
const LEAVES: &[&str] = &[
    "g",
    "h",
    "flag",
    "local",
    "v[g]",
    "sp->a",
    "*ip",
    "number($K)",
    "number($K)",
    "count($K)",
    "truth($K)",
];
const VALUES: &[&str] = &[
    "id($V)",
    "two($V, $V)",
    "two($V, $V)",
    "three($V, $V, $V)",
    "listed(0, $V, $V)",
    "callback($V, $V)",
    "pick($V)($V, $V)",
    "make($V, $V).b",
    "sum(make($V, $V), $V)",
    "snprintf(0, 0, \"%d%d\", $V, $V)",
    "id($V - $V)",
    "id($V + $V)",
    "id($V < $V)",
    "id($V / divisor($V))",
    "id(wrap($V) << wrap($V))",
    "id($V ? $V : $V)",
    "id($V && $V)",
    "whole(real($V) - real($V))",
    "id(real($V) >= real($V))",
    "v[wrap($V)]",
    "m[wrap($V)][wrap($V)]",
    "row($V)[wrap($V)]",
    "ip[zero($V)]",
    "at($V)->a",
    "*$P",
    "id($R - m[0])",
    "id(row($V) > row($V))",
    "id(ip == &v[wrap($V)])",
    "name[wrap($V)]",
    "text($V)[wrap($V)]",
    "id(strcmp(text($V), text($V)) < 0)",
    "id(strlen(name) < strlen(text($V)))",
];
const ROWS: &[&str] = &["row($V)", "(row($V) + wrap($V))", "&m[wrap($V)][wrap($V)]"];
const POINTERS: &[&str] = &["$R", "ip", "&v[wrap($V)]", "&at($V)->a", "(ip + zero($V))"];
const TARGETS: &[&str] =
    &["total", "local", "v[g]", "v[wrap($V)]", "sp->a", "*ip", "at($V)->b", "at($V)->bits", "row($V)[h]"];
const STATEMENTS: &[&str] = &[
    "$T = $V;",
    "$T = $V;",
    "$T = $V;",
    "m[g][wrap($V)] = $V;",
    "$T = copy = $V;",
    "out($T = $V);",
    "$T -= $V;",
    "out($T |= $V);",
    "($T)++;",
    "ps[wrap($V)] = $P;",
    "s[g] = make($V, $V);",
    "s[g] = (struct S){$V, $V};",
    "*at($V) = *at($V);",
    "memcpy(&v[wrap($V)], $R, sizeof(int));",
    "out($V);",
    "int a[2] = {$V, $V}; out(a[0]); out(a[1]);",
    "struct S x = {$V, $V}; out(x.a); out(x.b);",
    "if ($V) out(1);",
    "switch ($V) { case 1: out(1); }",
    "for (int i = 0; i < 2 && $V < 900; i++) out(i);",
];

pub fn run(options: Options) -> Result<bool> {
    forms::generator("order", &[], |seed| Ok(program(seed))).run(options)
}

fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    forms::program(include_str!("prelude.c"), |test| {
        let depth = random.u32(1..=3);
        let statement = expand(STATEMENTS, depth, &mut random, &mut 0);
        format!("int local = 3; start({test}); {statement} finish(local);")
    })
}

/// One of `forms`, whose values nest at most `depth` deep.
fn expand(forms: &[&str], depth: u32, random: &mut Rng, calls: &mut u32) -> String {
    forms::fill_one(forms, random, |hole, random| match hole {
        "K" => {
            *calls += 1;
            calls.to_string()
        }
        "T" => expand(TARGETS, depth, random, calls),
        "P" => expand(POINTERS, depth, random, calls),
        "R" => expand(ROWS, depth, random, calls),
        _ if depth == 0 || random.u32(..4) == 0 => expand(LEAVES, 0, random, calls),
        _ => expand(VALUES, depth - 1, random, calls),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_seeds_behave_as_under_gcc() {
        assert!(run(Options { seeds: 1..3, resume: false }).unwrap());
    }
}
