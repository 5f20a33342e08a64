//! `cargo xtask arithmetic`: random statements that mix every integer type, on numbers at their edges.
//!
//! The lowering drops the conversions that Go does not need, and these show one that it did need. Signed
//! arithmetic wraps by `-fwrapv`; divisors and shift counts are in range by their forms.

use anyhow::Result;
use fastrand::Rng;

use crate::forms;
use crate::seeds::Options;

// In a form, `$V` is a value, `$X` a variable, `$K` a constant, `$T` a type, `$O` an operator, `$C` a comparison,
// `$D` a divisor and `$N` a shift count.
const TYPES: &[&str] = &[
    "_Bool",
    "char",
    "signed char",
    "byte",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "word",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
    "enum level",
    "enum offset",
    "__int128",
];
const VARIABLES: &[&str] = &[
    "b",
    "c",
    "sc",
    "uc",
    "s",
    "us",
    "i",
    "j",
    "u",
    "v",
    "l",
    "ul",
    "ll",
    "ull",
    "level",
    "offset",
    "bits.low",
    "bits.mid",
    "bits.wide",
];
const CONSTANTS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "'a'",
    "0x80",
    "255",
    "256",
    "0x8000",
    "65535",
    "1000",
    "1u",
    "1000L",
    "1000ULL",
    "0x7fffffff",
    "0x80000000",
    "0xffffffffu",
    "4294967296",
    "0x8000000000000000",
    "sizeof(int)",
    "TOP",
    "LOW",
    "MINUS",
    "SOME",
    "MOST",
    "BACK",
    "AHEAD",
];
const OPERATORS: &[&str] = &["+", "-", "*", "&", "|", "^"];
const COMPARISONS: &[&str] = &["<", "<=", "==", "!=", ">", ">="];
const DIVISORS: &[&str] =
    &["3", "7u", "256", "-5", "1000L", "sizeof(int)", "(uc + 1)", "(u | 1)", "(($V & 63) + 1)"];
const COUNTS: &[&str] = &["0", "1", "4", "7", "8", "16", "24", "31", "($V & 31)", "($V & 7)", "bits.low"];
const LEAVES: &[&str] = &[
    "$X",
    "$X",
    "$X",
    "$X",
    "$K",
    "$K",
    "~$K",
    "($T)$X",
    "($T)~$K",
    "(u $O v)",
    "(i $O j)",
    "($X $O $X)",
    "($X << $N)",
    "($X & ($T)~$K)",
];
const VALUES: &[&str] = &[
    "($V $O $V)",
    "($V $O $V)",
    "($V $O $V)",
    "($V $O $V)",
    "($V & ~$V)",
    "($T)$V",
    "($T)$V",
    "($T)($V $O $V)",
    "(- $V)",
    "~$V",
    "!$V",
    "($V $C $V)",
    "($V / $D)",
    "($V % $D)",
    "($V << $N)",
    "($V >> $N)",
    "($V ? $V : $V)",
    "($V && $V)",
    "($V || $V)",
    "($X < $X ? $X : $X)",
    "table[$V & 7]",
    "TWICE($X $O $K)",
    "((double)$V $C $V)",
];
const STATEMENTS: &[&str] = &[
    "out($V);",
    "real($V);",
    "$T x = $V; out(x);",
    "$T x = $V $O $V; out(x);",
    "$T x = $V $O $V; out(x);",
    "$T x = $K $O $V; out(x);",
    "out(($T)($X $O $V));",
    "$T x = $V && $V; out(x);",
    "$T x = $V || $V; out(x);",
    "$T x[2] = {$V, $V}; out(x[0]); out(x[1]);",
    "out($X = $V);",
    "out($X $O= $V);",
    "$T x = $X; x $O= $V; out(x);",
    "$T x = $X; x &= ~$V; out(x);",
    "$T x = $X; x = x $O $V; out(x);",
    "$T x = $X; x /= $D; out(x);",
    "$T x = $X; x %= $D; out(x);",
    "$T x = $X; x <<= $N; out(x);",
    "$T x = $X; x >>= $N; out(x);",
    "$T x = $X; out(x++); out(--x);",
    "$T x = $X, y = $V; if (y $C x) x = y; out(x);",
    "if ($V $C $V) out(1);",
    "switch ((long)$V) { case 0: out(0); break; case -1: out(-1); break; case 255: out(255); }",
];

pub fn run(options: Options) -> Result<bool> {
    forms::generator("arithmetic", &["-fwrapv"], |seed| Ok(program(seed))).run(options)
}

fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    forms::program(include_str!("prelude.c"), |test| {
        let depth = random.u32(1..=3);
        let statement = expand(STATEMENTS, depth, &mut random, &mut false);
        format!("start({test}); {statement} finish();")
    })
}

/// One of `forms`, whose values nest at most `depth` deep. One `steps++` shows whether its operand is evaluated.
fn expand(forms: &[&str], depth: u32, random: &mut Rng, has_stepped: &mut bool) -> String {
    forms::fill_one(forms, random, |hole, random| {
        let (forms, depth) = match hole {
            "X" => (VARIABLES, 0),
            "K" => (CONSTANTS, 0),
            "T" => (TYPES, 0),
            "O" => (OPERATORS, 0),
            "C" => (COMPARISONS, 0),
            "D" => (DIVISORS, 0),
            "N" => (COUNTS, 0),
            _ if random.u32(..10) == 0 && !std::mem::replace(has_stepped, true) => {
                (&["table[steps++]"][..], 0)
            }
            _ if depth == 0 || random.u32(..4) == 0 => (LEAVES, 0),
            _ => (VALUES, depth - 1),
        };
        expand(forms, depth, random, has_stepped)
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
