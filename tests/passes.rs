//! Each upgrade fires where `testdata/passes` says that it does, and nowhere else there.
//!
//! `docs/testing.md` describes the markers. `tests/programs.rs` runs the same files.

#[allow(dead_code, reason = "nothing is compiled or run here")]
mod harness;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cxgo_rs::project::PointerMode;
use harness::translation;
use regex::Regex;

/// A `// shows:` line and the functions that are marked below it.
struct Section<'a> {
    shows: Regex,
    cases: Vec<Case<'a>>,
}

struct Case<'a> {
    function: &'a str,
    /// `None` if the upgrade is to fire.
    reason_to_stay: Option<&'a str>,
}

fn sections(c: &str) -> Result<Vec<Section<'_>>> {
    let (mut sections, mut lines) = (Vec::<Section>::new(), c.lines());
    while let Some(line) = lines.next() {
        if let Some(pattern) = line.strip_prefix("// shows: ") {
            sections.push(Section { shows: Regex::new(pattern)?, cases: Vec::new() });
            continue;
        }
        let reason_to_stay = line.strip_prefix("// stays: ");
        if line != "// fires" && reason_to_stay.is_none() {
            let is_misspelt = ["// shows", "// fires", "// stays"].iter().any(|word| line.contains(word));
            ensure!(!is_misspelt, "`{line}` is not a marker");
            continue;
        }
        let head = lines.next().and_then(|next| next.split_once('(')?.0.rsplit([' ', '*']).next());
        let function = head.with_context(|| format!("no function follows `{line}`"))?;
        let section = sections.last_mut().with_context(|| format!("no `shows` precedes `{function}`"))?;
        section.cases.push(Case { function, reason_to_stay });
    }
    // A pattern that matches nothing would let every `stays` pass.
    for Section { shows, cases } in &sections {
        ensure!(cases.iter().any(|case| case.reason_to_stay.is_none()), "no `fires` case for `{shows}`");
    }
    let mut cases = sections.iter().flat_map(|section| &section.cases);
    ensure!(cases.any(|case| case.reason_to_stay.is_some()), "no `stays` case");
    Ok(sections)
}

/// The function from its parameters on, as one line. Its name and comments are left out, since they come
/// from the test and not from the upgrade.
fn go_of(go: &str, function: &str) -> Option<String> {
    let head = format!("\nfunc {function}");
    let start = ['(', '['].into_iter().find_map(|bracket| go.find(&format!("{head}{bracket}")))?;
    let mut words = Vec::new();
    for line in go[start + head.len()..].lines() {
        let is_whole_function = words.is_empty() && line.ends_with('}');
        words.extend(line.split_whitespace().take_while(|word| !word.starts_with("//")));
        if is_whole_function || line == "}" {
            return Some(words.join(" "));
        }
    }
    None
}

fn check(c: &str, go: &str) -> Result<()> {
    let mut faults = Vec::new();
    for Section { shows, cases } in sections(c)? {
        for Case { function, reason_to_stay } in cases {
            let text = go_of(go, function).with_context(|| format!("the Go has no function `{function}`"))?;
            match (shows.is_match(&text), reason_to_stay) {
                (false, None) => faults.push(format!("`{function}` does not show `{shows}`\n    {text}")),
                (true, Some(reason)) => {
                    faults.push(format!("`{function}` shows `{shows}`, though {reason}\n    {text}"))
                }
                _ => {}
            }
        }
    }
    if !faults.is_empty() {
        bail!(faults.join("\n"));
    }
    Ok(())
}

fn check_file(program: &Path) -> Result<()> {
    let project = translation::program(program, PointerMode::Managed);
    let c: String =
        project.units.iter().map(|unit| fs::read_to_string(&unit.path)).collect::<Result<_, _>>()?;
    let translation =
        translation::isolated(&harness::stem(program), project, 1).map_err(|fault| anyhow!(fault.detail))?;
    check(&c, &String::from_iter(translation.files.into_iter().map(|file| file.text)))
}

#[test]
fn upgrades_fire_only_where_they_are_marked_to() {
    let mut faults = String::new();
    for module in fs::read_dir("testdata/passes").unwrap() {
        for program in harness::c_files(&module.unwrap().path()).unwrap() {
            if let Err(fault) = check_file(&program) {
                faults += &format!("{}:\n{fault}\n", program.display());
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_file_that_shows_nothing_fails() {
    let go =
        "\nfunc one() {\n\tclear(a)\n}\n\nfunc empty() {}\n\nfunc clear() {\n\t// clear\n\tf() // clear\n}\n";
    let fault = |c: &str| check(&format!("// shows: clear\n{c}"), go).err().map(|fault| fault.to_string());
    let fires = |function| format!("// fires\nvoid {function}(void);\n");
    let stays = |function| format!("// stays: it must\nint *{function}(void);\n");
    assert_eq!(fault(&(fires("one") + &stays("empty") + &stays("clear"))), None);
    for (c, expected) in [
        (fires("one"), "no `stays` case"),
        (stays("empty"), "no `fires` case"),
        (fires("one") + "// shows: typo\n" + &stays("empty"), "no `fires` case for `typo`"),
        (fires("one") + &stays("missing"), "no function `missing`"),
        (fires("one") + &stays("empty") + "// stays\n", "not a marker"),
        (fires("one") + &stays("empty") + "// fires\n", "no function follows"),
        (fires("clear") + &stays("empty"), "`clear` does not show"),
        (fires("one") + &stays("one"), "though it must"),
    ] {
        assert!(fault(&c).is_some_and(|fault| fault.contains(expected)), "{c}");
    }
}
