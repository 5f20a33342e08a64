//! The program as text for people, one node to a line. The form is not stable.

use std::fmt::Write;

use super::{Body, ExprId, ExprKind, Program, Stmt, StmtKind};
use crate::source::Sources;

pub fn tree(program: &Program, sources: &Sources) -> String {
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
                StmtKind::Label(label) | StmtKind::Goto(label) => {
                    self.line(depth, &format!("{} {}", variant(&stmt.kind), self.body.labels[label]))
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
        let expr = &self.body.exprs[id];
        self.line(depth, &node(self.program, self.body, id));
        if let ExprKind::Statements(stmts, _) = &expr.kind {
            self.statements(stmts, depth + 1);
        }
        expr.kind.for_each_operand(|operand| self.expression(operand, depth + 1));
    }
}

/// An expression without its operands.
pub fn node(program: &Program, body: &Body, id: ExprId) -> String {
    let expr = &body.exprs[id];
    let detail = match &expr.kind {
        ExprKind::Int(value, _) => format!(" {value}"),
        ExprKind::Float(value) => format!(" {value}"),
        ExprKind::String(bytes) => format!(" \"{}\"", bytes.escape_ascii()),
        ExprKind::Local(id) => format!(" {}", body.locals[*id].name),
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
    format!("{}{detail}: {ty}", variant(&expr.kind))
}

/// The name of an enum's variant, which is all that gets formatted.
pub fn variant(value: &impl std::fmt::Debug) -> String {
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
