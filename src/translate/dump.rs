//! What a stage has made of the C, as text for people. The form is not stable.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use super::{FrontEnd, Outcome, passes, read, run};
use crate::analysis::cfg;
use crate::ir::Program;
use crate::ir::text::{self, variant};
use crate::preprocess::TokenKind;
use crate::project::Project;
use crate::source::Sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// The preprocessed tokens
    Tokens,
    /// The typed C tree, after linking
    C,
    /// The same, after the passes that change it
    Refined,
    /// Its control-flow graphs, with each load and store
    Flow,
    /// The Go tree, before printing
    Go,
}

pub fn dump(project: &Project, sources: &Sources, stage: Stage) -> Outcome<String> {
    crate::threads::for_reading(project, || match stage {
        Stage::Tokens => tokens(project, sources),
        Stage::C => Ok(text::tree(&read(project, sources, &|_| {})?.program, sources)),
        Stage::Refined => Ok(text::tree(&refined(project, sources)?, sources)),
        Stage::Flow => Ok(cfg::text(&refined(project, sources)?, sources)),
        Stage::Go => go_tree(project, sources),
    })
}

fn refined(project: &Project, sources: &Sources) -> Outcome<Program> {
    let mut linked = read(project, sources, &|_| {})?;
    passes::refine(&mut linked.program, &linked.project, sources);
    Ok(linked.program)
}

fn tokens(project: &Project, sources: &Sources) -> Outcome<String> {
    let (front_end, mut text) = (FrontEnd::new(sources), String::new());
    for spec in &project.units {
        let tokens = front_end.preprocess(spec)?.tokens;
        for token in tokens.iter().filter(|token| token.kind != TokenKind::End) {
            let spelling = String::from_utf8_lossy(token.text.bytes());
            _ = writeln!(text, "{}: {} {spelling}", sources.position(token.loc), variant(&token.kind));
        }
    }
    Ok(text)
}

fn go_tree(project: &Project, sources: &Sources) -> Outcome<String> {
    let decls = Mutex::new(Vec::new());
    run(project, sources, &|_| {}, &|loc, decl| {
        let place = sources.position(loc);
        let entry = (place.path, place.line, format!("{:#?}\n", decl.kind));
        decls.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
    })?;
    let mut decls = decls.into_inner().unwrap_or_else(PoisonError::into_inner);
    decls.sort();
    Ok(decls.into_iter().map(|(.., text)| text).collect())
}
