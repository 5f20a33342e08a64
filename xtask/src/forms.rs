//! Random C from forms, which are texts with holes such as `$V`.

use anyhow::Result;
use fastrand::Rng;

use crate::seeds::Generator;

const STATEMENTS_PER_PROGRAM: usize = 200;

/// These programs always finish, and need no special environment.
pub fn generator(name: &'static str, flags: &[&str], generate: fn(u64) -> Result<String>) -> Generator {
    let flags = flags.iter().map(Into::into).collect();
    Generator { name, generate, flags, environments: vec![Vec::new()], may_loop: false }
}

/// One of `forms`, with what `fill` gives for the letter of each hole.
pub fn fill_one(forms: &[&str], random: &mut Rng, mut fill: impl FnMut(&str, &mut Rng) -> String) -> String {
    let mut pieces = forms[random.usize(..forms.len())].split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (hole, rest) = piece.split_at(1);
        text += &fill(hole, random);
        text += rest;
    }
    text
}

/// A program that calls numbered functions in turn, each with a body from `body`.
pub fn program(prelude: &str, mut body: impl FnMut(usize) -> String) -> String {
    let (mut text, mut calls) = (prelude.to_owned(), String::new());
    for test in 0..STATEMENTS_PER_PROGRAM {
        text += &format!("\nstatic void test_{test}(void) {{ {} }}", body(test));
        calls += &format!("    test_{test}();\n");
    }
    format!("{text}\n\nint main(void) {{\n{calls}    return 0;\n}}\n")
}
