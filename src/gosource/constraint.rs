//! Go's build constraints (`go help buildconstraint`), and the builds that they tell apart.

use std::collections::BTreeSet;
use std::fmt;

pub const SYSTEMS: &str = "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd \
    openbsd plan9 solaris wasip1 windows zos";
pub const ARCHITECTURES: &str = "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 \
    mips64le mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm";
const NOT_UNIX: &str = "js nacl plan9 wasip1 windows zos";
/// Each other tag doubles the builds to consider.
pub const MAX_OTHER_TAGS: usize = 8;
const MAX_LENGTH: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    Tag(String),
    Not(Box<Constraint>),
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
}

/// One way to run `go build`.
pub struct Build<'t> {
    system: &'static str,
    architecture: &'static str,
    other_tags: Vec<&'t str>,
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

fn is_tag_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

impl Constraint {
    pub fn parse(mut text: &str) -> Option<Constraint> {
        let whole = (text.len() <= MAX_LENGTH).then(|| any(&mut text))??;
        text.trim().is_empty().then_some(whole)
    }

    /// Whether `text` has only characters that a constraint may have.
    pub fn resembles(text: &str) -> bool {
        text.chars().all(|c| is_tag_character(c) || " \t()!&|,".contains(c))
    }

    /// What the name of a file, such as `x_linux_arm64.go`, implies.
    pub fn of_file_name(name: &str) -> Constraint {
        let stem = name.split('.').next().unwrap_or_default();
        let mut words: Vec<&str> = stem.split('_').skip(1).collect();
        let tags = [ARCHITECTURES, SYSTEMS].map(|list| words.pop_if(|word| listed(list, word)));
        Constraint::all(tags.into_iter().flatten().map(|tag| Constraint::Tag(tag.into())))
    }

    pub fn all(parts: impl IntoIterator<Item = Constraint>) -> Constraint {
        let flat = parts.into_iter().flat_map(|part| match part {
            Constraint::All(inner) => inner,
            other => vec![other],
        });
        one_or(flat.collect(), Constraint::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Constraint>) -> Constraint {
        let flat = parts.into_iter().flat_map(|part| match part {
            Constraint::Any(inner) => inner,
            other => vec![other],
        });
        one_or(flat.collect(), Constraint::Any)
    }

    pub fn negated(self) -> Constraint {
        match self {
            Constraint::Not(inner) => *inner,
            other => Constraint::Not(Box::new(other)),
        }
    }

    pub fn holds(&self, build: &Build) -> bool {
        match self {
            Constraint::Tag(tag) => match (&**tag, build.system) {
                ("unix", system) => !listed(NOT_UNIX, system),
                ("linux", "android") | ("darwin", "ios") | ("solaris", "illumos") => true,
                (tag, system) => {
                    tag == system || tag == build.architecture || build.other_tags.contains(&tag)
                }
            },
            Constraint::Not(inner) => !inner.holds(build),
            Constraint::All(parts) => parts.iter().all(|part| part.holds(build)),
            Constraint::Any(parts) => parts.iter().any(|part| part.holds(build)),
        }
    }

    fn add_other_tags<'t>(&'t self, tags: &mut BTreeSet<&'t str>) {
        match self {
            Constraint::Tag(tag) => {
                if !["unix", SYSTEMS, ARCHITECTURES].iter().any(|list| listed(list, tag)) {
                    tags.insert(tag);
                }
            }
            Constraint::Not(inner) => inner.add_other_tags(tags),
            Constraint::All(parts) | Constraint::Any(parts) => {
                parts.iter().for_each(|part| part.add_other_tags(tags))
            }
        }
    }
}

/// Every system and architecture, with every choice of the other tags that `constraints` name.
/// `None` if those are too many.
pub fn builds(constraints: &[Constraint]) -> Option<Vec<Build<'_>>> {
    let mut tags = BTreeSet::new();
    constraints.iter().for_each(|c| c.add_other_tags(&mut tags));
    let choices = (tags.len() <= MAX_OTHER_TAGS).then(|| 0..1 << tags.len())?;
    let mut builds = Vec::new();
    for choice in choices {
        let chosen = tags.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1);
        let other_tags: Vec<&str> = chosen.map(|(_, tag)| *tag).collect();
        for system in SYSTEMS.split(' ') {
            builds.extend(ARCHITECTURES.split(' ').map(|architecture| Build {
                system,
                architecture,
                other_tags: other_tags.clone(),
            }));
        }
    }
    Some(builds)
}

/// As `gofmt` prints it.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let operand = |part: &Constraint| match part {
            Constraint::All(_) | Constraint::Any(_) => format!("({part})"),
            _ => part.to_string(),
        };
        let joined = |parts: &[Constraint], with| Vec::from_iter(parts.iter().map(operand)).join(with);
        match self {
            Constraint::Tag(tag) => f.write_str(tag),
            Constraint::Not(inner) => write!(f, "!{}", operand(inner)),
            Constraint::All(parts) => f.write_str(&joined(parts, " && ")),
            Constraint::Any(parts) => f.write_str(&joined(parts, " || ")),
        }
    }
}

fn one_or(mut parts: Vec<Constraint>, several: fn(Vec<Constraint>) -> Constraint) -> Constraint {
    match parts.len() {
        1 => parts.remove(0),
        _ => several(parts),
    }
}

fn eat(text: &mut &str, mark: &str) -> bool {
    let rest = text.trim_start().strip_prefix(mark);
    *text = rest.unwrap_or(text);
    rest.is_some()
}

/// any: all ("||" all)*, and all: operand ("&&" operand)*
fn any(text: &mut &str) -> Option<Constraint> {
    let mut alternatives = Vec::new();
    while alternatives.is_empty() || eat(text, "||") {
        let mut parts = vec![operand(text)?];
        while eat(text, "&&") {
            parts.push(operand(text)?);
        }
        alternatives.push(Constraint::all(parts));
    }
    Some(Constraint::any(alternatives))
}

/// operand: "!" operand | "(" any ")" | tag
fn operand(text: &mut &str) -> Option<Constraint> {
    if eat(text, "!") {
        return operand(text).map(Constraint::negated);
    }
    if eat(text, "(") {
        return any(text).filter(|_| eat(text, ")"));
    }
    let start = text.trim_start();
    *text = start.trim_start_matches(is_tag_character);
    let tag = &start[..start.len() - text.len()];
    (!tag.is_empty()).then(|| Constraint::Tag(tag.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_prints_as_go_does() {
        let parsed = Constraint::parse("a&&!(b|| c) ||(d)").unwrap();
        assert_eq!(parsed.to_string(), "(a && !(b || c)) || d");
        for wrong in ["", "a b", "a,b", "(a", "a &"] {
            assert_eq!(Constraint::parse(wrong), None, "{wrong}");
        }
        let name = |name| Constraint::of_file_name(name).to_string();
        assert_eq!(["linux.go", "x_linux_arm.go"].map(name), ["", "arm && linux"]);
    }

    #[test]
    fn knows_which_tags_go_together() {
        for (text, possible) in
            [("linux && windows", false), ("linux && !unix", false), ("android && linux && x", true)]
        {
            let constraints = [Constraint::parse(text).unwrap()];
            let builds = builds(&constraints).unwrap();
            assert_eq!(builds.iter().any(|build| constraints[0].holds(build)), possible);
        }
    }
}
