//! The table at the end of `docs/corpus.md`, and what counts as worse than one of its rows.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};

use super::figures::Figures;
use crate::catalogue::Program;

const HEADING: &str = "| Program | Result | Lines | Managed, % | Machinery | C library | `goto` | Conversions | Needs |\n\
                       |---|---|--:|--:|--:|--:|--:|--:|---|\n";

pub enum Outcome {
    Refused,
    NotCompiling,
    NotRun,
    Ran { failing: Vec<String> },
}

pub struct Row {
    pub outcome: Outcome,
    /// Only Go that compiles has them.
    pub figures: Option<Figures>,
}

pub struct Table {
    path: PathBuf,
    introduction: String,
    /// Each program's line.
    lines: BTreeMap<String, String>,
}

impl Table {
    pub fn read() -> Result<Table> {
        let path = crate::repository().join("docs/corpus.md");
        let text = fs::read_to_string(&path)?;
        let (introduction, rows) = text.split_once(HEADING).context("docs/corpus.md has lost its table")?;
        let lines = rows.lines().map(|line| (cells(line)[0].into(), line.into())).collect();
        Ok(Table { path, introduction: introduction.into(), lines })
    }

    pub fn row(&self, name: &str) -> Result<Option<Row>> {
        let parse = |line: &String| Row::parse(line).with_context(|| format!("cannot read the row `{line}`"));
        self.lines.get(name).map(parse).transpose()
    }

    /// Writes at once, so that an interrupted run keeps what it has measured.
    pub fn record(&mut self, program: &Program, row: &Row) -> Result<()> {
        let numbers = row.figures.as_ref().map_or(Default::default(), |figures| {
            let Figures { lines, managed, machinery, library, gotos, conversions } = figures;
            [lines, managed, machinery, library, gotos, conversions].map(u32::to_string)
        });
        let (name, needs) = (&program.name, row.outcome.unmet_needs(program).join("; "));
        let line = format!("| {name} | {} | {} | {needs} |", row.outcome, numbers.join(" | "));
        self.lines.insert(name.clone(), line);
        let rows: Vec<_> = self.lines.values().map(String::as_str).collect();
        Ok(fs::write(&self.path, format!("{}{HEADING}{}\n", self.introduction, rows.join("\n")))?)
    }
}

fn cells(line: &str) -> Vec<&str> {
    line.trim_matches('|').split('|').map(str::trim).collect()
}

impl Row {
    fn parse(line: &str) -> Result<Row> {
        let [_, outcome, lines, managed, machinery, library, gotos, conversions, _] = cells(line)[..] else {
            bail!("it does not have 9 cells");
        };
        let figures = match lines {
            "" => None,
            _ => Some(Figures {
                lines: lines.parse()?,
                managed: managed.parse()?,
                machinery: machinery.parse()?,
                library: library.parse()?,
                gotos: gotos.parse()?,
                conversions: conversions.parse()?,
            }),
        };
        Ok(Row { outcome: Outcome::parse(outcome)?, figures })
    }

    /// Each way in which this row is worse.
    pub fn losses_since(&self, old: &Row) -> Vec<String> {
        let mut losses = Vec::new();
        if self.outcome.is_worse_than(&old.outcome) {
            losses.push(format!("was \"{}\", now \"{}\"", old.outcome, self.outcome));
        }
        let (Some(old), Some(new)) = (&old.figures, &self.figures) else { return losses };
        if new.managed < old.managed {
            losses.push(format!("managed {}% to {}%", old.managed, new.managed));
        }
        for (name, old, new) in [
            ("machinery", old.machinery, new.machinery),
            ("C library", old.library, new.library),
            ("goto", old.gotos, new.gotos),
            ("conversions", old.conversions, new.conversions),
        ] {
            if new > old {
                losses.push(format!("{name} {old} to {new}"));
            }
        }
        losses
    }

    /// Recording only the figures must not forget that the program has to match.
    pub fn complete_from(&mut self, old: Option<Row>) {
        if let (Outcome::NotRun, Some(Row { outcome: ran @ Outcome::Ran { .. }, .. })) = (&self.outcome, old)
        {
            self.outcome = ran;
        }
    }
}

impl Outcome {
    fn parse(text: &str) -> Result<Outcome> {
        Ok(match (text, text.strip_prefix("fails ")) {
            (_, Some(names)) => Outcome::Ran { failing: names.split(", ").map(String::from).collect() },
            ("matches", _) => Outcome::Ran { failing: Vec::new() },
            ("not run", _) => Outcome::NotRun,
            ("not compiling", _) => Outcome::NotCompiling,
            ("refused", _) => Outcome::Refused,
            _ => bail!("`{text}` is not a result"),
        })
    }

    fn is_worse_than(&self, old: &Outcome) -> bool {
        let stage = |outcome: &Outcome| match outcome {
            Outcome::Refused => 0,
            Outcome::NotCompiling => 1,
            Outcome::NotRun | Outcome::Ran { .. } => 2,
        };
        match (self, old) {
            (Outcome::Ran { failing }, Outcome::Ran { failing: known }) => {
                failing.iter().any(|name| !known.contains(name))
            }
            _ => stage(self) < stage(old),
        }
    }

    /// What the build goes without, and the needs of the workloads that have not passed.
    fn unmet_needs(&self, program: &Program) -> Vec<String> {
        let has_passed = |name: &str| match self {
            Outcome::Ran { failing } => !failing.iter().any(|failed| failed == name),
            _ => false,
        };
        let open = program.workloads.iter().filter(|workload| !has_passed(workload.name));
        let needs = open.filter_map(|workload| Some(format!("{}: {}", workload.name, workload.need?)));
        program.left_out.map(|part| format!("built without {part}")).into_iter().chain(needs).collect()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Refused => out.write_str("refused"),
            Outcome::NotCompiling => out.write_str("not compiling"),
            Outcome::NotRun => out.write_str("not run"),
            Outcome::Ran { failing } if failing.is_empty() => out.write_str("matches"),
            Outcome::Ran { failing } => write!(out, "fails {}", failing.join(", ")),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.outcome)?;
        let Some(Figures { managed, machinery, library, gotos, conversions, .. }) = self.figures else {
            return Ok(());
        };
        write!(
            out,
            "; {managed}% managed; machinery {machinery}, C library {library}, goto {gotos}, conversions {conversions}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Row;

    fn losses(old: &str, new: &str) -> usize {
        let row = |cells| Row::parse(&format!("| name | {cells} |  |")).unwrap();
        row(new).losses_since(&row(old)).len()
    }

    #[test]
    fn each_figure_may_only_improve() {
        let old = "matches | 900 | 50 | 200 | 30 | 5 | 90";
        assert_eq!(losses(old, old), 0);
        assert_eq!(losses(old, "not run | 950 | 51 | 199 | 29 | 4 | 89"), 0);
        assert_eq!(losses(old, "matches | 900 | 49 | 201 | 31 | 6 | 91"), 5);
    }

    #[test]
    fn a_workload_that_passed_must_pass() {
        let old = "fails a, b | 1 | 1 | 1 | 1 | 1 | 1";
        assert_eq!(losses(old, "fails b | 1 | 1 | 1 | 1 | 1 | 1"), 0);
        assert_eq!(losses(old, "fails c | 1 | 1 | 1 | 1 | 1 | 1"), 1);
        assert_eq!(losses(old, "not compiling | | | | | |"), 1);
        assert_eq!(losses("refused | | | | | |", old), 0);
    }
}
