//! `cargo xtask parser-diff`: our parser and lang-c read the same preprocessed C11, and each tree
//! is reduced to a summary that does not depend on its shape.
//!
//! Statement expressions are left out of the summaries, as our parser makes some of its own.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use cxgo_rs::cli::internal_error;
use cxgo_rs::ir::{
    Definition, ItemKind, Linkage, StmtKind, Unit, {self},
};
use cxgo_rs::preprocess::Preprocessor;
use cxgo_rs::project::{Dialect, Standard, UnitSpec};
use cxgo_rs::source::Sources;
use lang_c::ast::{
    DeclaratorKind, ExternalDeclaration, Label, Statement, {self},
};
use lang_c::span::Span;
use lang_c::visit::{
    Visit, {self},
};
use rayon::prelude::*;

use crate::harness;

#[derive(clap::Args)]
pub struct Options {
    folder: PathBuf,
    /// Flags for gcc's preprocessor
    #[arg(last = true)]
    flags: Vec<OsString>,
}

/// How many statements of each kind a function has.
type Counts = BTreeMap<&'static str, usize>;
/// The functions and the initialised objects of a file.
type Summary = BTreeMap<String, Counts>;

enum Verdict {
    Agree,
    /// lang-c lacks much of GNU C.
    OnlyWeAccept,
    /// gcc rejects it too, where lang-c checks nothing but syntax.
    Invalid,
    Differ(String),
}

pub fn run(options: Options) -> Result<bool> {
    let files = harness::c_files(&options.folder)?;
    let folder = crate::target("parser-diff");
    fs::create_dir_all(&folder)?;
    // lang-c recurses without a limit.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(256 << 20).build()?;
    let compare = |file: &PathBuf| compare(file, &options.flags, &folder);
    let verdicts = pool.install(|| files.par_iter().map(compare).collect::<Result<Vec<_>>>())?;
    let [mut agree, mut only_we, mut invalid, mut differ] = [0; 4];
    for (file, verdict) in files.iter().zip(verdicts) {
        match verdict {
            Verdict::Agree => agree += 1,
            Verdict::OnlyWeAccept => only_we += 1,
            Verdict::Invalid => invalid += 1,
            Verdict::Differ(how) => {
                differ += 1;
                println!("{}: {}", harness::stem(file), how.lines().next().unwrap_or_default());
            }
        }
    }
    println!("{agree} agree, {differ} differ, {only_we} rejected by lang-c only, {invalid} not valid C11");
    Ok(differ == 0)
}

fn compare(file: &Path, flags: &[OsString], folder: &Path) -> Result<Verdict> {
    let preprocessed = folder.join(harness::stem(file) + ".i");
    if !succeeds(gcc().args(["-E", "-P"]).args(flags).arg(file).arg("-o").arg(&preprocessed))? {
        return Ok(Verdict::Invalid);
    }
    let text = String::from_utf8_lossy(&fs::read(&preprocessed)?).into_owned();
    let theirs = lang_c::driver::parse_preprocessed(&lang_c::driver::Config::with_gcc(), text);
    let theirs = theirs.map(|parse| their_summary(&parse.unit));
    let ours = match internal_error::catch(|| parse(&preprocessed)) {
        Ok(ours) => ours,
        Err(report) => return Ok(Verdict::Differ(format!("internal error: {report}"))),
    };
    if let (Ok(ours), Ok(theirs)) = (&ours, &theirs) {
        let mut names = ours.keys().chain(theirs.keys());
        let Some(name) = names.find(|&name| ours.get(name) != theirs.get(name)) else {
            return Ok(Verdict::Agree);
        };
        let (ours, theirs) = (ours.get(name), theirs.get(name));
        return Ok(Verdict::Differ(format!("{name}: ours {ours:?}, lang-c's {theirs:?}")));
    }
    // One of them rejects the file, and gcc decides who is right.
    let valid = succeeds(gcc().arg("-fsyntax-only").arg(&preprocessed))?;
    Ok(match (ours, valid) {
        (Ok(_), true) => Verdict::OnlyWeAccept,
        (Ok(_), false) => Verdict::Differ("only we accept it".into()),
        (Err(error), true) => Verdict::Differ(error),
        (Err(_), false) => Verdict::Invalid,
    })
}

fn gcc() -> Command {
    let mut gcc = Command::new("gcc");
    gcc.args(["-w", "-std=c11"]);
    gcc
}

fn succeeds(command: &mut Command) -> Result<bool> {
    Ok(command.output()?.status.success())
}

fn parse(path: &Path) -> Result<Summary, String> {
    let sources = Sources::default();
    let spec = UnitSpec {
        path: path.into(),
        dialect: Dialect { standard: Some(Standard::C11), strict: true },
        ..UnitSpec::default()
    };
    let unit = Preprocessor::new(&sources, cxgo_rs::parse::EXTENSIONS)
        .run(&spec)
        .and_then(|input| cxgo_rs::parse::parse(&input, &sources, spec.dialect, &|| None));
    unit.map(|unit| our_summary(&unit)).map_err(|errors| sources.render(&errors[0], false))
}

fn our_summary(unit: &Unit) -> Summary {
    let mut summary = Summary::new();
    for item in &unit.items {
        let ItemKind::Definition(id) = item.kind else {
            continue;
        };
        let symbol = &unit.symbols[id];
        if let Definition::Body(body) = &symbol.definition
            && !matches!(symbol.linkage, Linkage::Local(_))
            && !symbol.flags.contains(ir::SymbolFlags::COMPOUND_LITERAL)
        {
            let counts = summary.entry(symbol.name.to_string()).or_default();
            ir::walk_stmts(&body.stmts, &mut |stmt| count(counts, our_kind(&stmt.kind)));
        }
    }
    summary
}

fn our_kind(stmt: &StmtKind) -> Option<&'static str> {
    Some(match stmt {
        StmtKind::If(..) => "if",
        StmtKind::For { .. } => "loop",
        StmtKind::DoWhile(..) => "do",
        StmtKind::Switch(..) => "switch",
        StmtKind::Case(..) => "case",
        StmtKind::Default => "default",
        StmtKind::Label(_) => "label",
        StmtKind::Goto(_) => "goto",
        StmtKind::Break => "break",
        StmtKind::Continue => "continue",
        StmtKind::Return(_) => "return",
        _ => return None,
    })
}

fn count(counts: &mut Counts, kind: Option<&'static str>) {
    if let Some(kind) = kind {
        *counts.entry(kind).or_default() += 1;
    }
}

fn their_summary(unit: &ast::TranslationUnit) -> Summary {
    let mut summary = Summary::new();
    for declaration in &unit.0 {
        match &declaration.node {
            ExternalDeclaration::FunctionDefinition(function) => {
                let mut counter = Counter(Counts::new());
                counter.visit_statement(&function.node.statement.node, &function.span);
                summary.insert(name(&function.node.declarator.node), counter.0);
            }
            ExternalDeclaration::Declaration(declaration) => {
                let declarators = declaration.node.declarators.iter().map(|declarator| &declarator.node);
                let objects = declarators.filter(|declarator| declarator.initializer.is_some());
                summary.extend(objects.map(|object| (name(&object.declarator.node), Counts::new())));
            }
            ExternalDeclaration::StaticAssert(_) => {}
        }
    }
    summary
}

fn name(declarator: &ast::Declarator) -> String {
    match &declarator.kind.node {
        DeclaratorKind::Identifier(identifier) => identifier.node.name.clone(),
        DeclaratorKind::Declarator(inner) => name(&inner.node),
        DeclaratorKind::Abstract => String::new(),
    }
}

struct Counter(Counts);

impl<'a> Visit<'a> for Counter {
    fn visit_statement(&mut self, statement: &'a Statement, span: &'a Span) {
        count(&mut self.0, their_kind(statement));
        visit::visit_statement(self, statement, span);
    }

    fn visit_expression(&mut self, _: &'a ast::Expression, _: &'a Span) {}
}

fn their_kind(statement: &Statement) -> Option<&'static str> {
    Some(match statement {
        Statement::If(_) => "if",
        Statement::For(_) | Statement::While(_) => "loop",
        Statement::DoWhile(_) => "do",
        Statement::Switch(_) => "switch",
        Statement::Labeled(labelled) => match labelled.node.label.node {
            Label::Case(_) | Label::CaseRange(_) => "case",
            Label::Default => "default",
            Label::Identifier(_) => "label",
        },
        Statement::Goto(_) => "goto",
        Statement::Break => "break",
        Statement::Continue => "continue",
        Statement::Return(_) => "return",
        _ => return None,
    })
}
