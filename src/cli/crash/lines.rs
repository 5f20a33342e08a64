//! The C line of each Go line.
//!
//! `//line` directives would change the program that is run, if only in what a `replace` matches. So
//! the C is translated again with them, and the lines of the two translations are paired.

use std::path::Path;

use similar::{Algorithm, DiffTag};

use super::report::Frame;
use crate::go::line_directive_path;
use crate::output::OutputFile;
use crate::project::{GoFile, Project};
use crate::source::{Loc, Sources};
use crate::translate::translate;

/// A file, as a directive names it, and a line.
type Place<'t> = (&'t str, u32);

pub(super) struct CLines<'f> {
    built: &'f [OutputFile],
    with_directives: Vec<GoFile>,
}

impl<'f> CLines<'f> {
    pub fn new(project: &Project, built: &'f [OutputFile], sources: &Sources) -> Option<CLines<'f>> {
        let project = Project { line_directives: true, ..project.clone() };
        Some(CLines { built, with_directives: translate(&project, sources).ok()?.files })
    }

    pub fn of<'t>(&'t self, frame: &Frame<'t>) -> Option<Place<'t>> {
        let name = frame.file.strip_prefix("program/").unwrap_or(frame.file);
        let Some(built) = self.built.iter().find(|file| file.path == name) else {
            // The program was built with directives, or this is a file of Go's own.
            return Some((name, frame.line));
        };
        let marked = placed_lines(&self.with_directives.iter().find(|file| file.name == name)?.text);
        let old = Vec::from_iter(built.text.lines().map(without_alignment));
        let new = Vec::from_iter(marked.iter().map(|(line, _)| without_alignment(line)));
        let index = frame.line.checked_sub(1)? as usize;
        let runs = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        let (tag, old, new) = runs.iter().map(|run| run.as_tag_tuple()).find(|run| run.1.contains(&index))?;
        let offset = if tag == DiffTag::Equal { index - old.start } else { 0 };
        marked.get(new.start + offset)?.1
    }
}

pub(super) fn is_on(sources: &Sources, loc: Loc, file: &str, line: u32) -> bool {
    let (path, number) = sources.file(loc).presumed_line(loc);
    // Go drops a leading `./`.
    let bare = |path| Path::new(path).strip_prefix(".").unwrap_or(Path::new(path));
    number == line && bare(line_directive_path(&path.to_string_lossy()).as_str()) == bare(file)
}

/// The lines that are no directives, each with the place that Go counts it as.
fn placed_lines(text: &str) -> Vec<(&str, Option<Place<'_>>)> {
    let (mut lines, mut next) = (Vec::new(), None);
    for line in text.lines() {
        match line.strip_prefix("//line ").and_then(|place| place.rsplit_once(':')) {
            Some((file, number)) => next = number.parse().ok().map(|number| (file, number)),
            None => {
                lines.push((line, next));
                next = next.map(|(file, number): Place| (file, number.wrapping_add(1)));
            }
        }
    }
    lines
}

fn without_alignment(line: &str) -> String {
    line.split_whitespace().collect()
}
