//! The C programs of `testdata`: their Go is run, and that of `golden` is also compared as text.

mod harness;

use std::fs;
use std::path::{Path, PathBuf};

use cxgo_rs::project::{IntWidth, PointerMode, Project};
use harness::{Case, translation};

const FOLDERS: [&str; 5] = ["faults", "golden", "idiom", "language", "regress"];
const PASSES: [&str; 8] = [
    "passes/optimize",
    "passes/integers",
    "passes/vectors",
    "passes/lower",
    "passes/pointers",
    "passes/postproc",
    "passes/refine",
    "passes/rewrite",
];
const MODES: [PointerMode; 2] = [PointerMode::Managed, PointerMode::Raw];

/// Tests run in the crate's folder. Relative paths keep `__FILE__` the same on every machine.
fn programs(folder: &str) -> Vec<PathBuf> {
    harness::c_files(&Path::new("testdata").join(folder)).unwrap()
}

/// All the Go, or else the report of why there is none.
fn go_text(program: &Path, pointers: PointerMode, threads: usize) -> Result<String, String> {
    match translation::isolated(&harness::stem(program), translation::program(program, pointers), threads) {
        Ok(translation) => Ok(translation.files.into_iter().map(|file| file.text).collect()),
        Err(fault) => Err(fault.detail),
    }
}

fn run_all(label: &str, folders: &[&'static str], settle: impl Fn(Project) -> Project + Copy) {
    let case = |folder: &str, program: PathBuf| {
        let name = harness::stem(&program);
        let mut environments = vec![Vec::new()];
        if name.starts_with("gc_") {
            environments.push(vec![("GOGC".into(), "1".into())]);
        }
        Case {
            name: format!("{folder}-{name}").replace('/', "-"),
            project: settle(translation::program(&program, PointerMode::Managed)),
            expected: harness::recorded_behaviour(&program)
                .unwrap_or_else(|| panic!("{name} has no .expected")),
            environments,
        }
    };
    let cases_of = |folder| programs(folder).into_iter().map(move |program| case(folder, program));
    let cases: Vec<_> = folders.iter().copied().flat_map(cases_of).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(label);
    let faults = harness::describe(&cases, &harness::check(&folder, &cases).unwrap());
    assert!(faults.is_empty(), "{faults}The Go is in {}", folder.display());
}

#[test]
fn programs_print_what_is_expected() {
    run_all("managed", &FOLDERS, |project| project);
}

#[test]
fn programs_print_what_is_expected_with_raw_pointers() {
    run_all("raw", &FOLDERS, |project| Project { pointers: PointerMode::Raw, ..project });
}

#[test]
fn programs_print_what_is_expected_with_a_configs_settings() {
    run_all("settings", &FOLDERS, |project| Project {
        int_width: IntWidth::GoInt,
        flattens_all: true,
        reformats_integers: true,
        line_directives: true,
        ..project
    });
}

#[test]
fn programs_print_what_is_expected_when_optimized() {
    run_all("optimized", &[&FOLDERS[..], &PASSES].concat(), |project| Project { optimize: true, ..project });
}

/// `tests/passes.rs` checks that the upgrades have fired, with these same settings.
#[test]
fn upgraded_programs_print_what_is_expected() {
    run_all("passes", &PASSES, |project| project);
}

#[test]
fn output_does_not_depend_on_the_run_or_on_threads() {
    for program in FOLDERS.into_iter().flat_map(programs) {
        for pointers in MODES {
            let first = go_text(&program, pointers, 1);
            for threads in [1, 4] {
                assert!(first == go_text(&program, pointers, threads), "{} varies", program.display());
            }
        }
    }
}

#[test]
fn type_safe_programs_need_no_raw_memory() {
    let raw = [
        "unsafe",
        "uintptr",
        "libc.Word",
        "libc.Add(",
        "libc.Malloc",
        "libc.NoEscape",
        "Frame",
        "func() {",
        "goto ",
    ];
    for program in programs("idiom") {
        let text = go_text(&program, PointerMode::Managed, 1).unwrap();
        let found: Vec<_> = raw.iter().filter(|word| text.contains(*word)).collect();
        assert!(found.is_empty(), "{} has {found:?}", program.display());
    }
}

#[test]
fn the_readme_shows_a_real_translation() {
    let (readme, program) =
        (fs::read_to_string("README.md").unwrap(), Path::new("testdata/golden/score_list.c"));
    let block = |language: &str| {
        readme.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    assert!(fs::read_to_string(program).unwrap().contains(block("c")));
    assert!(go_text(program, PointerMode::Managed, 1).unwrap().contains(block("go")));
}

#[test]
fn golden_files_are_current() {
    let mut mint = goldenfile::Mint::new("testdata/golden");
    for program in programs("golden") {
        let text = go_text(&program, PointerMode::Managed, 1).unwrap();
        let golden = mint.new_goldenpath(harness::stem(&program) + ".go").unwrap();
        fs::write(golden, text).unwrap();
    }
}
