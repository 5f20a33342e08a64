//! The record of an API that the output folder keeps, and the report of how a new one differs from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::Omission;
use crate::name::Name;
use crate::source::{Diagnostic, Loc};

pub const RECORD_FILE: &str = ".cxgo-rs-api";

/// One exported declaration.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub go: String,
    pub c: String,
    /// The findings that the Go follows from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub why: Vec<String>,
    #[serde(skip)]
    pub loc: Loc,
}

/// By C name.
pub type Record = BTreeMap<String, Entry>;

/// A JSON object with one line for each entry.
pub fn to_text(record: &Record) -> String {
    let line = |(name, entry)| serde_json::to_string(&BTreeMap::from([(name, entry)])).unwrap_or_default();
    let lines: Vec<String> = record.iter().map(line).map(|line| line[1..line.len() - 1].to_owned()).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

pub fn report(earlier: &str, record: &Record, omitted: &[(Name, Loc, Omission)]) -> Vec<Diagnostic> {
    let earlier: Record = match serde_json::from_str(earlier.trim_start_matches('\u{feff}')) {
        Ok(earlier) => earlier,
        Err(error) => {
            let message =
                format!("changes to the API are not reported, since {RECORD_FILE} is damaged: {error}");
            return vec![Diagnostic::warning(Loc::NONE, message)];
        }
    };
    let change = |(name, old): (&String, &Entry)| match record.get(name) {
        Some(new) if new.go == old.go => None,
        Some(new) => {
            let message =
                format!("the API changed: `{}` is now `{}`, because {}", old.go, new.go, cause(old, new));
            Some(Diagnostic::warning(new.loc, message))
        }
        None => {
            let omission = omitted.iter().find(|(omitted, ..)| omitted.as_str() == name);
            let (loc, cause) = omission
                .map_or((Loc::NONE, "the C no longer exports it"), |&(_, loc, why)| (loc, why.reason()));
            Some(Diagnostic::warning(loc, format!("the API changed: `{}` is gone, because {cause}", old.go)))
        }
    };
    earlier.iter().filter_map(change).collect()
}

fn cause(old: &Entry, new: &Entry) -> String {
    let added: Vec<&str> = new.why.iter().filter(|why| !old.why.contains(why)).map(String::as_str).collect();
    let lost: Vec<&str> = old.why.iter().filter(|why| !new.why.contains(why)).map(String::as_str).collect();
    if old.c != new.c {
        format!("in C, `{}` is now `{}`", old.c, new.c)
    } else if !added.is_empty() {
        format!("now {}", added.join(", and "))
    } else if !lost.is_empty() {
        format!("it no longer holds that {}", lost.join(", and "))
    } else {
        "its names follow from the other declarations, or the config, which changed".into()
    }
}
