//! `//line` directives, by which Go's stack traces, profiles and debuggers name the C lines.
//!
//! Each C statement gets its place as a note, which follows it to the printer as a comment does.

use crate::go::line_directive_path;
use crate::ir::{ExprKind, Program, Stmt, StmtKind};
use crate::source::{Line, Loc, Sources};

pub(super) fn add_notes(program: &mut Program, sources: &Sources) {
    for id in program.symbols.indices() {
        let loc = program.symbols[id].loc;
        let Some(body) = program.body_mut(id).filter(|body| !body.stmts.is_empty()) else { continue };
        if loc == Loc::NONE || sources.is_bundled(loc) {
            continue;
        }
        let places = Vec::from_iter(body.exprs.iter().map(|expr| expr.loc));
        let is_simple =
            Vec::from_iter(body.exprs.iter().map(|e| matches!(e.kind, ExprKind::Int(..) | ExprKind::Null)));
        let mark = |stmt: &mut Stmt| {
            if stmt.loc != Loc::NONE && !sources.is_bundled(stmt.loc) {
                let position = sources.position(stmt.loc);
                let file = line_directive_path(&position.path.to_string_lossy());
                stmt.notes.get_or_insert_default().above.push(Line::Origin(file, position.line));
            }
        };
        body.for_each_list_mut(&mut |list| {
            for stmt in list {
                use StmtKind::*;
                match &mut stmt.kind {
                    // What follows the body in Go stands elsewhere in C.
                    DoWhile(body, last) | For { step: Some(last), body, .. } => {
                        let mut end = Stmt { kind: Empty, loc: places[last.index()], notes: None };
                        mark(&mut end);
                        body.push(end);
                    }
                    // These cannot fail, and some are moved.
                    Declare(_, Some(value)) | Return(Some(value)) if is_simple[value.index()] => continue,
                    Expr(_)
                    | Declare(_, Some(_))
                    | Return(Some(_))
                    | If(..)
                    | For { .. }
                    | Switch(..)
                    | ComputedGoto(_) => {}
                    _ => continue,
                }
                mark(stmt);
            }
        });
    }
}
