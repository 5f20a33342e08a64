//! `cargo xtask pointers`: random, deterministic programs aimed at the pointer analysis.
//!
//! A program is a row of scenarios that share no data. Each is straight-line code, so the generator
//! can follow where every pointer points, and reads and writes only within objects. Each draws on
//! a few of the kinds of storage, expression and statement: with all of them, every pointer would
//! become a cursor, and a rule that failed to fire would be hidden by another.

mod addresses;
mod allocation;
mod bases;
mod bytes;
mod expressions;
mod library;
mod nulls;
mod rows;
mod scenario;
mod snippets;
mod statements;
mod storage;
mod strays;
mod themes;

use anyhow::Result;
use fastrand::Rng;

use crate::seeds::{Generator, Options};

/// Go takes most of a seed's time, to compile them.
const SCENARIOS: usize = 5;

pub fn run(options: Options) -> Result<bool> {
    let generator = Generator {
        name: "pointers",
        generate: |seed| Ok(program(seed)),
        flags: Vec::new(),
        environments: vec![vec![("GOGC".into(), "1".into())]],
        may_loop: false,
    };
    generator.run(options)
}

fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut text = include_str!("prelude.c").to_owned();
    let mut calls = String::new();
    for number in 0..SCENARIOS {
        text += &scenario::write(number, random.fork());
        calls += &format!("    scenario_{number}();\n");
    }
    format!("{text}\nint main(void)\n{{\n{calls}    return 0;\n}}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::Oracle;

    #[test]
    fn a_seed_names_one_program() {
        assert_eq!(program(1), program(1));
        assert_ne!(program(1), program(2));
    }

    #[test]
    fn gcc_optimises_the_first_seeds_to_the_same_output() {
        let folder = tempfile::tempdir().unwrap();
        for seed in 1..5 {
            let files = [folder.path().join(format!("seed{seed}.c"))];
            std::fs::write(&files[0], program(seed)).unwrap();
            let [plain, optimised] = ["-O0", "-O2"].map(|level| {
                Oracle { flags: &[], optimisations: &[level], cpu_seconds: 1 }.ask(&files).unwrap().unwrap()
            });
            assert_eq!((plain.status, plain), (0, optimised), "seed {seed}");
        }
    }

    #[test]
    fn the_first_seeds_behave_as_under_gcc() {
        let options = Options { seeds: 1..5, resume: false };
        assert!(run(options).unwrap());
    }
}
