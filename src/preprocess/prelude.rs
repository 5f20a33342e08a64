//! What is read before a unit's file: the predefined macros, `-D` and `-U`, `predef` and `-include`.
//!
//! All of it is C text, so units with equal flags share its tokens and parsed definitions.

use std::fmt::Write;
use std::sync::LazyLock;

use super::directive_table::DirectiveKind;
use super::include::{HeaderName, open_unit, unreadable};
use super::unit::{OpenFile, Unit};
use super::*;
use crate::project::{Dialect, MacroFlag, Standard};
use crate::source::Loc;

impl<'p> Unit<'p> {
    pub fn read_prelude(&mut self) {
        if let Err(error) = self.try_read_prelude() {
            self.stop(error);
        }
    }

    fn try_read_prelude(&mut self) -> Result<(), Diagnostic> {
        static CLOCK_MACROS: LazyLock<String> = LazyLock::new(|| {
            let seconds = std::env::var("SOURCE_DATE_EPOCH").ok();
            clock_macros(seconds.and_then(|text| text.parse().ok()).unwrap_or(0))
        });
        self.read(self.open_bundled("cxgo/predefined.h")?);
        self.define_builtin_macros()?;
        let built_in = dialect_macros(self.spec.dialect) + &CLOCK_MACROS;
        self.read_text("<built-in>", &built_in)?;
        self.read_text("<command line>", &flag_macros(&self.spec.macros))?;
        self.read_text("<predef>", &self.spec.predef)?;
        for path in &self.spec.forced_includes {
            let name = HeaderName { path: path.clone(), angled: false, loc: Loc::NONE };
            let found = self.search(&name, Some(Path::new("")), 0)?;
            if let Some(file) = self.open(found.ok_or_else(|| name.missing())?) {
                self.read(file);
            }
        }
        if !self.spec.epilogue.is_empty() {
            self.read_text(UnitSpec::EPILOGUE, &self.spec.epilogue)?;
        }
        Ok(())
    }

    fn read_text(&mut self, label: &'static str, text: &str) -> Result<(), Diagnostic> {
        let source = self.shared.sources.add_text(label, text);
        let source = source.map_err(|error| unreadable(Loc::NONE, label.as_ref(), error))?;
        self.read(self.open_source(source));
        Ok(())
    }

    /// Some builtins are macros. The declarations beside them are left to the parser, which
    /// fetches only those that a unit uses.
    fn define_builtin_macros(&mut self) -> Result<(), Diagnostic> {
        self.file = self.open_builtins()?;
        let lexed = self.file.lexed;
        for directive in &lexed.directives {
            if let (DirectiveKind::Define, [name, ..]) = (directive.kind, directive.split(&lexed.tokens).1)
                && name.text.bytes().starts_with(b"__builtin_")
            {
                self.define(directive);
            }
        }
        Ok(())
    }

    pub fn open_builtins(&self) -> Result<OpenFile<'p>, Diagnostic> {
        self.open_bundled("cxgo/builtins.h")
    }

    fn open_bundled(&self, header: &str) -> Result<OpenFile<'p>, Diagnostic> {
        let path = Path::new(BUNDLED_ROOT).join(header);
        Ok(self.open_source(open_unit(self.shared.sources, &path)?))
    }

    fn open_source(&self, source: &'p SourceFile) -> OpenFile<'p> {
        let lexed = self.shared.lexed(source, self.syntax);
        OpenFile::new(source, lexed, source.path.clone())
    }
}

fn dialect_macros(dialect: Dialect) -> String {
    let mut text = String::from(match dialect.standard {
        Some(Standard::C89) => "#define __GNUC_GNU_INLINE__ 1\n",
        _ => "#define __GNUC_STDC_INLINE__ 1\n",
    });
    text += match dialect.standard {
        Some(Standard::C89) => "",
        Some(Standard::C99) => "#define __STDC_VERSION__ 199901L\n",
        Some(Standard::C11) => "#define __STDC_VERSION__ 201112L\n",
        Some(Standard::C17) | None => "#define __STDC_VERSION__ 201710L\n",
        Some(Standard::C23) => "#define __STDC_VERSION__ 202311L\n",
    };
    text + match dialect.strict {
        true => "#define __STRICT_ANSI__ 1\n",
        false => "#define linux 1\n#define unix 1\n",
    }
}

fn flag_macros(flags: &[MacroFlag]) -> String {
    let mut text = String::new();
    for flag in flags {
        let directive = match flag {
            MacroFlag::Define { name, value } => format!("#define {name} {value}"),
            MacroFlag::Undefine(name) => format!("#undef {name}"),
        };
        // As in gcc, a flag ends at a newline. The comment keeps a last `\` from splicing.
        let line = directive.split(['\n', '\r']).next().unwrap_or_default();
        let end = if line.trim_end().ends_with('\\') { "/**/" } else { "" };
        _ = writeln!(text, "{line}{end}");
    }
    text
}

/// `__DATE__`, `__TIME__` and `__TIMESTAMP__` for a time in seconds since 1970, in UTC.
fn clock_macros(seconds: u32) -> String {
    const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let (mut year, mut month, mut day) = (1970, 0, seconds / 86_400);
    let weekday = WEEKDAYS[day as usize % 7];
    loop {
        let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            1 => 28 + u32::from(leap),
            3 | 5 | 8 | 10 => 30,
            _ => 31,
        };
        if day < length {
            break;
        }
        (year, month, day) = (year + month / 11, (month + 1) % 12, day - length);
    }
    let date = format!("{} {:2}", MONTHS[month], day + 1);
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    format!(
        "#define __DATE__ \"{date} {year}\"\n\
         #define __TIME__ \"{time}\"\n\
         #define __TIMESTAMP__ \"{weekday} {date} {time} {year}\"\n"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_clock_knows_leap_days() {
        assert!(super::clock_macros(0).contains("\"Jan  1 1970\""));
        assert!(super::clock_macros(1_709_210_096).contains("\"Thu Feb 29 12:34:56 2024\""));
    }
}
