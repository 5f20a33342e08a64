//! What a stage has made of the C, as text for people. The form is not stable.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use super::{FrontEnd, Outcome, read, run};
use crate::ir::{Body, ExprId, ExprKind, Program, Stmt, StmtKind};
use crate::preprocess::TokenKind;
use crate::project::Project;
use crate::source::Sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// The preprocessed tokens
    Tokens,
    /// The typed C tree, after linking
    C,
    /// The Go tree, before printing
    Go,
}

pub fn dump(project: &Project, sources: &Sources, stage: Stage) -> Outcome<String> {
    crate::threads::for_reading(project, || match stage {
        Stage::Tokens => tokens(project, sources),
        Stage::C => Ok(c_tree(&read(project, sources, &|_| {})?.program, sources)),
        Stage::Go => go_tree(project, sources),
    })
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

fn c_tree(program: &Program, sources: &Sources) -> String {
    let mut text = String::new();
    for (id, symbol) in program.symbols.iter_enumerated().filter(|&(id, _)| program.is_defined(id)) {
        let ty = program.types.describe(symbol.ty);
        _ = writeln!(text, "{}: {}: {ty}", sources.position(symbol.loc), symbol.name);
        if let Some(body) = program.body(id) {
            let mut tree = Tree { program, body, text: &mut text };
            tree.statements(&body.stmts, 1);
            body.value.into_iter().for_each(|value| tree.expression(value, 1));
        }
    }
    text
}

struct Tree<'a> {
    program: &'a Program,
    body: &'a Body,
    text: &'a mut String,
}

impl Tree<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        _ = writeln!(self.text, "{}{line}", "  ".repeat(depth));
    }

    fn statements(&mut self, stmts: &[Stmt], depth: usize) {
        for stmt in stmts {
            match stmt.kind {
                StmtKind::Declare(local, _) => {
                    self.line(depth, &format!("Declare {}", self.body.locals[local].name))
                }
                ref kind => self.line(depth, &variant(kind)),
            }
            stmt.kind.for_each_expr(|expr| self.expression(expr, depth + 1));
            for list in stmt.kind.lists().into_iter().filter(|list| !list.is_empty()) {
                self.line(depth + 1, "{");
                self.statements(list, depth + 2);
                self.line(depth + 1, "}");
            }
        }
    }

    fn expression(&mut self, id: ExprId, depth: usize) {
        let (program, expr) = (self.program, &self.body.exprs[id]);
        let detail = match &expr.kind {
            ExprKind::Int(value, _) => format!(" {value}"),
            ExprKind::Float(value) => format!(" {value}"),
            ExprKind::String(bytes) => format!(" \"{}\"", bytes.escape_ascii()),
            ExprKind::Local(id) => format!(" {}", self.body.locals[*id].name),
            ExprKind::Symbol(id) => format!(" {}", program.symbols[*id].name),
            ExprKind::Named(id, _) => format!(" {}", program.constants[*id].name),
            ExprKind::Member(_, index) | ExprKind::Enumerator(_, index) => format!(" {index}"),
            ExprKind::Unary(op, _) => format!(" {op:?}"),
            ExprKind::Logical(op, ..) => format!(" {op:?}"),
            ExprKind::Intrinsic(op, _) => format!(" {op:?}"),
            ExprKind::Binary(op, ..) | ExprKind::Offset(op, ..) | ExprKind::Update { op, .. } => {
                format!(" {op:?}")
            }
            _ => String::new(),
        };
        let ty = program.types.describe(expr.ty);
        self.line(depth, &format!("{}{detail}: {ty}", variant(&expr.kind)));
        if let ExprKind::Statements(stmts, _) = &expr.kind {
            self.statements(stmts, depth + 1);
        }
        expr.kind.for_each_operand(|operand| self.expression(operand, depth + 1));
    }
}

/// The name of an enum's variant, which is all that gets formatted.
fn variant(value: &impl std::fmt::Debug) -> String {
    struct FirstPiece(String);
    impl Write for FirstPiece {
        fn write_str(&mut self, piece: &str) -> std::fmt::Result {
            self.0 = piece.into();
            Err(std::fmt::Error)
        }
    }
    let mut name = FirstPiece(String::new());
    _ = write!(name, "{value:?}");
    name.0
}
