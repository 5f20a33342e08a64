//! gcc's flags. They are taken out of the line before clap sees it, because their order matters
//! and because clap has no long options with one dash.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::config;
use crate::project::{Dialect, MacroFlag, Standard, UnitSpec};

pub const HELP: &str = "\
C flags, as in gcc, joined or separate and anywhere on the line:
  -I DIR, -isystem DIR  Search DIR for headers
  -iquote DIR           Search DIR for #include \"...\" only
  -idirafter DIR        Search DIR for headers that are not bundled
  -D NAME[=VALUE]       Define a macro
  -U NAME               Undefine a macro
  -include FILE         Read FILE before each C file
  -std=STANDARD         c89 to c23, or gnu89 to gnu23
  -fwrapv               The C relies on signed integers that wrap round";

const WITH_VALUE: [&str; 10] =
    ["-idirafter", "-isystem", "-iquote", "-include", "-std=", "-std", "--std=", "-I", "-D", "-U"];

/// Each standard's spellings after `c`, `gnu` or `iso9899:`. The first is one that old compilers know.
const STANDARDS: [(Standard, &[&str]); 5] = [
    (Standard::C89, &["89", "90", "1990", "199409"]),
    (Standard::C99, &["99", "9x", "1999"]),
    (Standard::C11, &["11", "1x", "2011"]),
    (Standard::C17, &["17", "18", "2017", "2018"]),
    (Standard::C23, &["2x", "23", "2024"]),
];

#[derive(Clone, Debug, Default)]
pub struct CFlags {
    quote_dirs: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    system_dirs: Vec<PathBuf>,
    last_dirs: Vec<PathBuf>,
    macros: Vec<MacroFlag>,
    forced_includes: Vec<PathBuf>,
    dialect: Option<Dialect>,
    signed_wraps: bool,
}

impl CFlags {
    /// Returns the flags and the other words. Nothing after `--` is a flag.
    pub fn extract(words: Vec<OsString>) -> Result<(CFlags, Vec<OsString>), String> {
        let mut flags = CFlags::default();
        let mut others = Vec::new();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let text = word.to_str().unwrap_or_default();
            if text == "--" {
                others.push(word);
                others.extend(&mut words);
            } else if !flags.accept(text, &mut words)? && !is_irrelevant(text) {
                others.push(word);
            }
        }
        Ok((flags, others))
    }

    /// Takes `word`, and its value from `rest`, if it is one of these flags.
    pub fn accept(&mut self, word: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<bool, String> {
        if word == "-ansi" {
            self.add("-std", "c89".into())?;
        } else if matches!(word, "-fwrapv" | "-fno-strict-overflow") {
            self.signed_wraps = true;
        } else if let Some(flag) = WITH_VALUE.into_iter().find(|flag| word.starts_with(flag)) {
            self.add(flag, value_of(flag, word, rest)?)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Makes the paths start from `folder`, in which the flags were meant.
    pub fn rebase(&mut self, folder: &Path) {
        let lists =
            [&mut self.quote_dirs, &mut self.include_dirs, &mut self.system_dirs, &mut self.last_dirs];
        // A forced header that is not in that folder is left to the search path.
        let forced = self.forced_includes.iter_mut().filter(|path| folder.join(path).exists());
        for path in lists.into_iter().flatten().chain(forced) {
            *path = folder.join(&path);
        }
    }

    fn add(&mut self, flag: &str, value: OsString) -> Result<(), String> {
        let text = value.to_string_lossy();
        match flag {
            "-iquote" => self.quote_dirs.push(value.into()),
            // As in gcc, naming one of the system's own folders does not put it before the C library.
            "-I" | "-isystem" if config::host_include_dirs().contains(&value.clone().into()) => {
                self.last_dirs.push(value.into())
            }
            "-I" => self.include_dirs.push(value.into()),
            "-isystem" => self.system_dirs.push(value.into()),
            "-idirafter" => self.last_dirs.push(value.into()),
            "-include" => self.forced_includes.push(value.into()),
            "-D" | "-U"
                if text.starts_with(|c: char| c.is_ascii_digit() || "-=".contains(c)) || text.is_empty() =>
            {
                return Err(format!("{flag} needs a macro's name, not `{text}`"));
            }
            "-D" => {
                let (name, value) = text.split_once('=').unwrap_or((&text, "1"));
                let (name, value) = (name.into(), value.into());
                self.macros.push(MacroFlag::Define { name, value });
            }
            "-U" => self.macros.push(MacroFlag::Undefine(text.into())),
            _ => self.dialect = Some(dialect(&text).ok_or(format!("`{text}` is not a C standard"))?),
        }
        Ok(())
    }

    /// Adds the flags to a unit. Where it has settings already, the flags win.
    pub fn apply(&self, unit: &mut UnitSpec) {
        unit.quote_dirs.splice(0..0, self.quote_dirs.iter().cloned());
        // gcc searches every -I folder before any -isystem one.
        let folders = self.include_dirs.iter().chain(&self.system_dirs);
        unit.include_dirs.splice(0..0, folders.cloned());
        unit.view.last_dirs.splice(0..0, self.last_dirs.iter().cloned());
        unit.macros.extend_from_slice(&self.macros);
        unit.forced_includes.extend_from_slice(&self.forced_includes);
        unit.dialect = self.dialect.unwrap_or(unit.dialect);
        unit.signed_wraps |= self.signed_wraps;
    }
}

/// The value of a flag that `word` starts with: the rest of the word, or else the next one.
pub fn value_of(
    flag: &str,
    word: &str,
    rest: &mut impl Iterator<Item = OsString>,
) -> Result<OsString, String> {
    match &word[flag.len()..] {
        "" => rest.next().ok_or(format!("{flag} needs a value")),
        joined => Ok(joined.into()),
    }
}

/// Flags that makefiles pass as a matter of course, and that cannot change a translation.
fn is_irrelevant(word: &str) -> bool {
    const EXACT: &str = "-O -O0 -O1 -O2 -O3 -Os -Og -g -g0 -g1 -g2 -g3 -ggdb -w -pedantic -pipe -pthread \
        -lc -lm -lpthread -lrt -fPIC -fpic -fno-strict-aliasing -fno-builtin";
    // -Wp, -Wl and -Wa pass on flags that can.
    let is_warning = word.starts_with("-W") && !word.contains(',');
    is_warning || EXACT.split(' ').any(|flag| flag == word)
}

fn dialect(name: &str) -> Option<Dialect> {
    let families = ["c", "gnu", "iso9899:"];
    let year = families.iter().find_map(|family| name.strip_prefix(family))?;
    let (standard, _) = STANDARDS.iter().find(|(_, years)| years.contains(&year))?;
    Some(Dialect { standard: Some(*standard), strict: !name.starts_with("gnu") })
}

/// The flags that make a C compiler read a unit as we do, `predef` aside.
pub fn for_compiler(unit: &UnitSpec) -> Vec<OsString> {
    let mut words = Vec::new();
    for (flag, paths) in [
        ("-iquote", &unit.quote_dirs),
        ("-I", &unit.include_dirs),
        ("-idirafter", &unit.view.last_dirs),
        ("-include", &unit.forced_includes),
    ] {
        for path in paths {
            words.extend([flag.into(), as_operand(path).into()]);
        }
    }
    words.extend(unit.macros.iter().map(|flag| match flag {
        MacroFlag::Define { name, value } => format!("-D{name}={value}").into(),
        MacroFlag::Undefine(name) => format!("-U{name}").into(),
    }));
    let standard = STANDARDS.iter().find(|(standard, _)| unit.dialect.standard == Some(*standard));
    let family = if unit.dialect.strict { "c" } else { "gnu" };
    let year = standard.map_or("17", |(_, years)| years[0]);
    words.extend(unit.signed_wraps.then(|| "-fwrapv".into()));
    words.push(format!("-std={family}{year}").into());
    words
}

/// Spells a path so that a compiler cannot take it for an option or a file of options.
pub fn as_operand(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes() {
        [] | [b'-' | b'@', ..] => PathBuf::from(".").join(path),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<OsString> {
        line.split(' ').map(OsString::from).collect()
    }

    #[test]
    fn flags_keep_their_order_wherever_they_stand() {
        let line = "-isystem s -DA x.c -U A -Ia -O2 -D F(x)=x=1 -I b -iquoteq -std c99 -I/usr/include/ -includeh.h -- -DB";
        let (flags, others) = CFlags::extract(words(line)).unwrap();
        assert_eq!(others, words("x.c -- -DB"));
        let mut unit = UnitSpec::default();
        flags.apply(&mut unit);
        assert_eq!(
            for_compiler(&unit),
            words(
                "-iquote q -I a -I b -I s -idirafter /usr/include/ -include h.h -DA=1 -UA -DF(x)=x=1 -std=c99"
            )
        );
    }

    #[test]
    fn incomplete_flags_are_refused() {
        for line in ["-I", "-D=1", "-D -o", "-std=c++17"] {
            assert!(CFlags::extract(words(line)).is_err(), "{line}");
        }
    }
}
