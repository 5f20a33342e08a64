//! `cargo xtask mutations`: a valid program with a few tokens or lines changed must end in a located
//! error, or in Go that compiles.
//!
//! Most changes put like for like, so that many mutants are odd but valid and reach the later passes.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use cxgo_rs::config::c_flags::CFlags;
use cxgo_rs::project::PointerMode;
use fastrand::Rng;
use regex::Regex;

use crate::harness::process::Behaviour;
use crate::harness::{
    Case, Fault, FaultKind, translation, {self},
};
use crate::seeds;

const GROUP_SIZE: usize = 250;
const OWN_FOLDERS: [&str; 4] = ["language", "idiom", "regress", "golden"];

// Each list is split at its backquotes.
const TYPES: &str = "char`signed char`unsigned char`short`unsigned short`int`unsigned`long`unsigned long`\
    long long`float`double`long double`_Bool`void`__int128`_Complex double`char *`void *`int *`long *";
const QUALIFIERS: &str = "static`extern`const`volatile`register`inline`typedef`_Atomic`_Thread_local";
const NUMBERS: &str = "0`1`-1`2`8`32`64`255`256`2147483647`0x80000000`4294967295u`9223372036854775807`\
    18446744073709551615ull`0.0`-0.0`0.5f`1e39`1e308`'a'`\"\"`\"text\"`((void *)0)";
/// A token may be replaced by another of its list.
const LIKES: [&str; 10] = [
    TYPES,
    QUALIFIERS,
    NUMBERS,
    "+`-`*`/`%`<<`>>`&`|`^`<`>`<=`>=`==`!=`&&`||",
    "=`+=`-=`*=`/=`%=`<<=`>>=`&=`|=`^=",
    "++`--`!`~",
    ".`->",
    "struct`union",
    "if`while`switch",
    "break`continue`return",
];
/// Forms around an operand, which `$` stands for.
const WRAPPERS: &str =
    "($)`*&$`&$`*$`$[0]`$++`--$`-$`!$`~$`sizeof $`(0, $)`($ ? $ : 0)`($ ?: $)`($ = $)`({ $; })`($ + 1)";
const STATEMENTS: &str = "goto moved;`moved:;`break;`continue;`return;`return 0;`case 7:;`default:;`for (;;)`\
    if (0)`while (0)`switch (0)";

#[derive(clap::Args)]
pub struct Options {
    /// Folders of valid programs. Default: those of `testdata`
    folders: Vec<PathBuf>,
    /// From A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = seeds::range, default_value = "1..5001")]
    seeds: Range<u64>,
}

pub fn run(mut options: Options) -> Result<bool> {
    if options.folders.is_empty() {
        options.folders.extend(OWN_FOLDERS.map(|name| crate::repository().join("testdata").join(name)));
    }
    let programs = options.folders.iter().map(|folder| harness::c_files(folder));
    let programs = programs.collect::<Result<Vec<_>>>()?.concat();
    ensure!(!programs.is_empty(), "the folders have no C file");
    let folder = crate::target("mutations");
    fs::create_dir_all(folder.join("c"))?;
    let (mut refused, mut failed) = (0, 0);
    let seeds: Vec<u64> = options.seeds.collect();
    for group in seeds.chunks(GROUP_SIZE) {
        let cases = group.iter().map(|&seed| mutant(seed, &programs, &folder)).collect::<Result<Vec<_>>>()?;
        let module = folder.join(format!("{}..{}", group[0], group[0] + group.len() as u64));
        let mut verdicts = harness::compile(&module, &cases)?;
        refused += verdicts.iter_mut().filter_map(|verdict| verdict.take_if(is_located_error)).count();
        failed += verdicts.iter().flatten().count();
        print!("{}", harness::describe(&cases, &verdicts));
        if verdicts.iter().all(Option::is_none) {
            fs::remove_dir_all(module)?;
        }
    }
    let compiled = seeds.len() - refused - failed;
    println!("{refused} located errors, {compiled} compiled, {failed} failures, in {}", folder.display());
    Ok(failed == 0)
}

fn is_located_error(fault: &mut Fault) -> bool {
    static LOCATED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^.+:\d+:\d+: error: ").expect("valid"));
    fault.kind == FaultKind::Refused && LOCATED.is_match(&fault.detail)
}

fn mutant(seed: u64, programs: &[PathBuf], folder: &Path) -> Result<Case> {
    let mut random = Rng::with_seed(seed);
    let original = &programs[random.usize(..programs.len())];
    let mut text = String::from_utf8_lossy(&fs::read(original)?).into_owned();
    for _ in 0..[1, 1, 2, 3][random.usize(..4)] {
        mutate(&mut text, &mut random);
    }
    let mut files = vec![folder.join(format!("c/seed{seed}.c"))];
    fs::write(&files[0], text)?;
    files.extend(harness::c_files(&original.with_extension("")).unwrap_or_default());
    let pointers = if random.usize(..4) == 0 { PointerMode::Raw } else { PointerMode::Managed };
    let mut project = translation::project(&files, &CFlags::default(), pointers);
    project.units[0].quote_dirs.extend(original.parent().map(Into::into));
    let suffix = if pointers == PointerMode::Raw { "-raw" } else { "" };
    Ok(Case {
        name: format!("{seed}{suffix}"),
        project,
        expected: Behaviour { stdout: Vec::new(), status: 0 },
        environments: Vec::new(),
    })
}

fn mutate(text: &mut String, random: &mut Rng) {
    let tokens = tokens(text);
    // Not every change suits every token.
    let tries = 0..tokens.len().min(100);
    if let Some((range, new)) = tries.into_iter().find_map(|_| change(text, &tokens, random)) {
        text.replace_range(range, &new);
    }
}

/// Without comments and `#include` lines.
fn tokens(text: &str) -> Vec<Range<usize>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?s:/\*.*?\*/)|//.*|#include.*|("(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|\d[\w.]*|\w+|->|\+\+|--|&&|\|\||(<<|>>|[-+*/%&|^<>=!])=?|\S)"#;
        Regex::new(pattern).expect("valid")
    });
    TOKEN.captures_iter(text).filter_map(|found| Some(found.get(1)?.range())).collect()
}

/// A part of the text, and what takes its place.
fn change(text: &str, tokens: &[Range<usize>], random: &mut Rng) -> Option<(Range<usize>, String)> {
    let at = random.usize(..tokens.len());
    let near = random.usize(at.saturating_sub(60)..tokens.len().min(at + 20));
    let spelling = |index: usize| tokens.get(index).map_or("", |range| &text[range.clone()]);
    let (token, other) = (spelling(at), spelling(near));
    let is_in = |list: &str, token: &str| list.split('`').any(|word| word == token);
    let is_name = |token: &str| {
        token.starts_with(|c: char| c.is_alphabetic()) && !LIKES.iter().any(|list| is_in(list, token))
    };
    let is_literal = token.starts_with(|c: char| c.is_ascii_digit() || c == '"' || c == '\'');
    let follows_operator = at > 0 && spelling(at - 1).ends_with(|c| "(=,+-<>?[|".contains(c));
    let is_operand = (is_literal || is_name(token)) && follows_operator && spelling(at - 1) != "->";
    let line = |index: usize| {
        let start = tokens[index].start;
        text[..start].rfind('\n').map_or(0, |end| end + 1)
            ..text[start..].find('\n').map_or(text.len(), |n| start + n)
    };
    let kind = random.usize(..40);
    let mut pick = |list: &'static str| random.choice(Vec::from_iter(list.split('`')));
    let new = match kind {
        0..16 if is_literal => pick(NUMBERS)?.into(),
        0..16 => pick(LIKES.iter().find(|list| is_in(list, token))?)?.into(),
        16..19 if is_name(token) && is_name(other) => other.into(),
        19..24 if is_operand => format!("({}){token}", pick(TYPES)?),
        24..29 if is_operand => pick(WRAPPERS)?.replace('$', token),
        29..32 if is_in(TYPES, token) => format!("{} {token}", pick(QUALIFIERS)?),
        32..36 if token == ";" => format!("; {}", pick(STATEMENTS)?),
        36 => ["".into(), format!("{token} {token}"), other.into()][near % 3].clone(),
        37 => return Some((line(at), String::new())),
        38 => return Some((line(at), format!("{}\n{}", &text[line(near)], &text[line(at)]))),
        39 if at.is_multiple_of(16) => return Some((tokens[at].start..text.len(), String::new())),
        _ => return None,
    };
    (new != token).then(|| (tokens[at].clone(), format!(" {new} ")))
}
