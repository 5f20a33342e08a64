//! What the tests of `postproc` and `emit` share: terse constructors, random notes and `gofmt`.

use std::process::Command;

use fastrand::Rng;

use super::*;
use crate::name::Name;
use crate::source::{Line, NoteText, Notes};

pub fn named(text: &str) -> Type {
    Type::Named(Name::new(text))
}

pub fn word(text: &str) -> Expr {
    Expr::Name(Name::new(text))
}

pub fn number(value: impl ToString) -> Expr {
    Expr::Literal(value.to_string().into())
}

pub fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    Expr::Binary(op, Box::new(left), Box::new(right))
}

pub fn call(function: &str, arguments: Vec<Expr>) -> Expr {
    Expr::Call(Box::new(word(function)), arguments)
}

pub fn int_local(name: &str) -> Local {
    Local::new(Name::new(name), named("int32"))
}

pub fn empty_func(name: &str) -> Func {
    Func::new(Name::new(name))
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Pieces that mean something to `gofmt` or to the compiler.
const COMMENT_PIECES: &str = "Word|Two words|text|é世| | |  |    |\t|- |* |1. |23) |• |# |:|.|;|{|}|\\|``|`|''|'|'s|\
    [a]: https://example.com|[a]|+build x|go:build x|//go:embed x|line a.go:1|export f|*/|\r|\0|\u{b}|\u{c}|\u{a0}|\u{feff}";

pub fn random_comment(rng: &mut Rng) -> String {
    let pieces: Vec<_> = COMMENT_PIECES.split('|').collect();
    (0..rng.usize(..4)).map(|_| pick(rng, &pieces)).collect()
}

/// `None` but for one time in `rarity`.
pub fn random_notes(rng: &mut Rng, rarity: u8) -> Notes {
    (rng.u8(..rarity) == 0).then(|| {
        let above = (0..rng.usize(..5).saturating_sub(2))
            .map(|_| if rng.bool() { Line::Blank } else { Line::Comment(random_comment(rng)) })
            .collect();
        Box::new(NoteText { above, trailing: (rng.u8(..4) > 0).then(|| random_comment(rng)) })
    })
}

/// Runs one of Go's tools on a file with this text, and returns what it prints.
pub fn run_tool(command: &[&str], text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.go"), text).unwrap();
    let output =
        Command::new(command[0]).args(&command[1..]).arg("main.go").current_dir(&folder).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        let start: Vec<_> = printed.lines().take(60).collect();
        panic!("{command:?} failed in {}:\n{}", folder.keep().display(), start.join("\n"));
    }
    printed
}

pub fn assert_formatted(text: &str) {
    assert_eq!(run_tool(&["gofmt", "-d"], text), "");
}
