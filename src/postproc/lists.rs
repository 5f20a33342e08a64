//! Small operations on statements, their lists and their notes that several passes share.

use super::facts;
use crate::go::{Expr, If, Stmt, StmtKind, join_notes, walk_stmts};
use crate::name;
use crate::source::{Line, NoteText, Notes};
use crate::stack::deeper;

pub fn is_empty(stmt: &Stmt) -> bool {
    matches!(stmt.kind, StmtKind::Empty)
}

pub fn take_kind(stmt: &mut Stmt) -> StmtKind {
    std::mem::replace(&mut stmt.kind, StmtKind::Empty)
}

/// The index of the last statement that is more than notes.
pub fn last_real(list: &[Stmt]) -> Option<usize> {
    list.iter().rposition(|stmt| !is_empty(stmt))
}

pub fn last_kind(list: &[Stmt]) -> Option<&StmtKind> {
    last_real(list).map(|index| &list[index].kind)
}

pub fn declares(list: &[Stmt]) -> bool {
    list.iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare { .. } | StmtKind::DeclareSeveral(..)))
}

/// Whether a jump from outside may lead into the list.
pub fn is_entered(list: &[Stmt]) -> bool {
    let mut is_entered = false;
    walk_stmts(list, &mut |stmt| is_entered |= matches!(stmt.kind, StmtKind::Label(_) | StmtKind::Case(..)));
    is_entered
}

/// Whether control never goes on from this statement, leaving aside those inside it.
pub fn is_jump(kind: &StmtKind) -> bool {
    match kind {
        StmtKind::Goto(_)
        | StmtKind::Break(_)
        | StmtKind::Continue(_)
        | StmtKind::Fallthrough
        | StmtKind::Return(_) => true,
        StmtKind::Expr(call) => facts::is_call_of(call, name!("panic")),
        _ => false,
    }
}

/// Removes `jump` where it ends the list, or a block that ends it.
pub fn strip_final(list: &mut [Stmt], jump: &StmtKind) {
    let Some(last) = last_real(list).map(|index| &mut list[index]) else {
        return;
    };
    match &mut last.kind {
        StmtKind::Block(body) => deeper(|| strip_final(body, jump)),
        kind if kind == jump => *kind = StmtKind::Empty,
        _ => {}
    }
}

pub fn if_then(condition: Expr, then: Vec<Stmt>) -> StmtKind {
    StmtKind::If(Box::new(If { init: None, condition, then, otherwise: Vec::new() }))
}

pub fn assign(target: Expr, value: Expr) -> StmtKind {
    StmtKind::Assign(vec![target], vec![value])
}

/// What an assignment or an update writes.
pub fn targets(stmt: &Stmt) -> &[Expr] {
    match &stmt.kind {
        StmtKind::Assign(targets, _) => targets,
        StmtKind::Update(_, target, _) => std::slice::from_ref(target),
        _ => &[],
    }
}

pub fn push_notes(list: &mut Vec<Stmt>, notes: Notes) {
    if notes.is_some() {
        list.push(Stmt { kind: StmtKind::Empty, notes });
    }
}

pub fn has_notes_above(stmt: &Stmt) -> bool {
    stmt.notes.iter().flat_map(|notes| &notes.above).any(|line| !matches!(line, Line::Origin(..)))
}

/// Gives the lines above `stmt` to the statement that is put in front of it.
pub fn pass_notes_up(stmt: &mut Stmt, front: &mut Stmt) {
    if let Some(notes) = stmt.notes.as_mut().filter(|notes| !notes.above.is_empty()) {
        let above = NoteText { above: std::mem::take(&mut notes.above), trailing: None };
        front.notes = join_notes(Some(Box::new(above)), front.notes.take());
    }
}

/// Takes the comments, and leaves the empty lines.
pub fn take_comments(notes: &mut Notes) -> Notes {
    let text = notes.as_mut()?;
    let above: Vec<_> = text.above.extract_if(.., |line| *line != Line::Blank).collect();
    let trailing = text.trailing.take();
    (!above.is_empty() || trailing.is_some()).then(|| Box::new(NoteText { above, trailing }))
}
