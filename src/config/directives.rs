//! The `//cxgo:` directives of a Go package, and the sets of them that some build makes active.
//!
//! A directive's guard is its own `if` together with its file's build constraint. Trying the guards
//! on every possible build shows which combinations occur, and each is one translation.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{is_macro_name, join, without_parameters};
use crate::gosource::constraint::{self, Build, Constraint, MAX_OTHER_TAGS};
use crate::gosource::{self, Kind};
use crate::project::{MacroFlag, UnitSpec};
use crate::source::{Diagnostic, Loc, SourceFile};

const MAX_VARIANTS: usize = 32;

pub struct Directive {
    setting: Setting,
    guard: Constraint,
    loc: Loc,
}

enum Setting {
    Include(PathBuf),
    Define { name: String, value: String },
}

/// The settings for the builds that satisfy `constraint`.
pub struct Variant {
    pub constraint: Constraint,
    pub common: UnitSpec,
}

/// The constraint of a Go file's name and of its `//go:build` line.
pub fn file_constraint(path: &Path, text: &str) -> Constraint {
    let head = gosource::tokens(text).take_while(|token| token.kind != Kind::Word);
    let lines = head.filter_map(|token| Constraint::parse(token.text.strip_prefix("//go:build ")?));
    let by_name = Constraint::of_file_name(&path.file_name().unwrap_or_default().to_string_lossy());
    Constraint::all(lines.chain([by_name]))
}

pub fn read(file: &SourceFile, folder: &Path) -> Result<Vec<Directive>, Diagnostic> {
    let text = String::from_utf8_lossy(&file.bytes);
    let of_file = file_constraint(&file.path, &text);
    let mut directives = Vec::new();
    for token in gosource::tokens(&text) {
        let Some(line) = token.text.strip_prefix("//cxgo:") else {
            continue;
        };
        let loc = Loc(file.start.0 + token.offset.min(file.bytes.len()) as u32);
        let error = |message: &str| Diagnostic::error(loc, message);
        let (verb, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let (operand, own) = split_guard(rest.trim())
            .ok_or_else(|| error("what follows `if` is not a Go build constraint"))?;
        let setting = match verb.trim_end() {
            "include" if !operand.is_empty() => Setting::Include(join(folder, operand)),
            "define" => {
                let (name, value) = operand.split_once('=').unwrap_or((operand, "1"));
                if !is_macro_name(name) {
                    return Err(error("expected `//cxgo:define NAME=VALUE`"));
                }
                Setting::Define { name: name.into(), value: value.into() }
            }
            _ => {
                return Err(error("expected `//cxgo:include DIR` or `//cxgo:define NAME=VALUE`"));
            }
        };
        let guard = Constraint::all([of_file.clone(), own]);
        directives.push(Directive { setting, guard, loc });
    }
    Ok(directives)
}

/// An `if` that is followed by what no constraint has, such as a quote or `;`, is part of the value.
fn split_guard(text: &str) -> Option<(&str, Constraint)> {
    let is_word = |&(at, _): &(usize, &str)| {
        text[..at].ends_with([' ', '\t']) && text[at + 2..].chars().next().is_none_or(char::is_whitespace)
    };
    match text.rmatch_indices("if").find(is_word) {
        Some((at, _)) if Constraint::resembles(&text[at..]) => {
            Some((text[..at].trim_end(), Constraint::parse(&text[at + 2..])?))
        }
        _ => Some((text, Constraint::all([]))),
    }
}

/// Every build satisfies the constraint of exactly one variant.
pub fn variants(directives: &[Directive]) -> Result<Vec<Variant>, Diagnostic> {
    let mut guards: Vec<Constraint> = Vec::new();
    for Directive { guard, .. } in directives {
        if !guards.contains(guard) {
            guards.push(guard.clone());
        }
    }
    let too_many =
        |message: String| Diagnostic::error(directives[0].loc, message).help("use fewer different guards");
    let builds = constraint::builds(&guards)
        .ok_or_else(|| too_many(format!("the guards have more than {MAX_OTHER_TAGS} tags of your own")))?;
    let mut cases: BTreeMap<Vec<bool>, &Build> = BTreeMap::new();
    for build in &builds {
        cases.entry(guards.iter().map(|guard| guard.holds(build)).collect()).or_insert(build);
    }
    if cases.len() > MAX_VARIANTS {
        return Err(too_many(format!("the guards combine in more than {MAX_VARIANTS} ways")));
    }
    let variant = |(truths, build): (&Vec<bool>, &&Build)| {
        let constraint = shortest_constraint(&guards, truths, cases.keys());
        let active = directives.iter().filter(|directive| directive.guard.holds(build));
        Ok(Variant { common: settings(active)?, constraint })
    };
    cases.iter().rev().map(variant).collect()
}

/// Leaves out each guard that is not needed to tell `truths` from the other cases.
fn shortest_constraint<'c>(
    guards: &[Constraint],
    truths: &[bool],
    cases: impl Iterator<Item = &'c Vec<bool>> + Clone,
) -> Constraint {
    let mut needed: Vec<usize> = (0..guards.len()).collect();
    let mut candidates = needed.clone();
    candidates.sort_by_key(|&index| truths[index]);
    for candidate in candidates {
        let agrees = |case: &&Vec<bool>| {
            needed.iter().all(|&index| index == candidate || case[index] == truths[index])
        };
        if cases.clone().filter(agrees).count() == 1 {
            needed.retain(|&index| index != candidate);
        }
    }
    Constraint::all(needed.into_iter().map(|index| match truths[index] {
        true => guards[index].clone(),
        false => guards[index].clone().negated(),
    }))
}

fn settings<'d>(active: impl Iterator<Item = &'d Directive>) -> Result<UnitSpec, Diagnostic> {
    let mut common = UnitSpec::default();
    let mut defined: FxHashMap<&str, Loc> = FxHashMap::default();
    for directive in active {
        match &directive.setting {
            Setting::Include(folder) => common.include_dirs.push(folder.clone()),
            Setting::Define { name, value } => {
                let bare = without_parameters(name);
                if let Some(earlier) = defined.insert(bare, directive.loc) {
                    let error =
                        Diagnostic::error(directive.loc, format!("`{bare}` is defined twice for one build"));
                    let error = error.note(earlier, "the other definition is here");
                    return Err(error.help("remove one, or give them `if` guards that exclude each other"));
                }
                common.macros.push(MacroFlag::Define { name: name.clone(), value: value.clone() });
            }
        }
    }
    Ok(common)
}
