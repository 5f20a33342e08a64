//! Statements (C11 6.8). Each production appends to a list, since one statement of C can become
//! several: its labels, a declaration's variables, or the cleanups before a jump.

mod assembly;
mod jumps;

pub(super) use jumps::Jumps;

use super::frame::statement;
use super::keywords::Keyword;
use super::notes::{append_notes, has_comment};
use super::{Parsed, Parser};
use crate::ctypes::TypeId;
use crate::ir::{ExprId, ExprKind, Stmt, StmtKind};
use crate::preprocess::{Punct, TokenFlags};
use crate::source::{Loc, Notes};

impl Parser<'_> {
    /// "{" block-item* "}", in the current scope. The comment behind the `{` goes to `opener`.
    pub(super) fn block_contents(&mut self, out: &mut Vec<Stmt>, opener: &mut Notes) -> Parsed<()> {
        let outer = self.frame.cleanups.active;
        self.block_items(out, opener)?;
        self.end_cleanups(outer, self.loc(), out)?;
        let (loc, on_own_line) = (self.loc(), self.cursor.token.flags.contains(TokenFlags::LINE_START));
        let mut last_notes = self.final_notes();
        self.expect(Punct::RBrace)?;
        let mut behind = None;
        self.close_notes(&mut behind);
        match out.last_mut() {
            _ if behind.is_none() => {}
            Some(last) if !on_own_line => append_notes(&mut last.notes, behind),
            None if !on_own_line => append_notes(opener, behind),
            _ => append_notes(&mut last_notes, behind),
        }
        keep_comments(last_notes, loc, out);
        Ok(())
    }

    /// Stops at the closing brace.
    fn block_items(&mut self, out: &mut Vec<Stmt>, opener: &mut Notes) -> Parsed<()> {
        self.expect(Punct::LBrace)?;
        self.close_notes(opener);
        while !self.at(Punct::RBrace) && !self.at_end() {
            self.recovering(|parser| parser.block_item(out));
        }
        Ok(())
    }

    /// "(" "{" block-item* "}" ")", after the first parenthesis.
    pub(super) fn statement_expression(&mut self, loc: Loc) -> Parsed<ExprId> {
        if self.scopes.at_file_scope() {
            return self.error(loc, "a statement expression must be inside a function");
        }
        let (held, outer) = (self.notes.held.take(), self.frame.cleanups.active);
        let (mut stmts, mut opener) = (Vec::new(), None);
        self.scopes.push();
        self.bar_jumps();
        self.block_items(&mut stmts, &mut opener)?;
        self.scopes.pop();
        let mut value = None;
        while stmts.pop_if(|last| matches!(last.kind, StmtKind::Empty) && last.notes.is_none()).is_some() {}
        if let Some(&Stmt { kind: StmtKind::Expr(last), .. }) = stmts.last()
            && !self.types.is_void(self.type_of(last))
        {
            append_notes(&mut opener, stmts.pop().and_then(|stmt| stmt.notes));
            let has_cleanups = self.frame.cleanups.active != outer;
            value =
                Some(if has_cleanups { self.spill(last, crate::name!("result"), &mut stmts) } else { last });
        }
        self.end_cleanups(outer, loc, &mut stmts)?;
        append_notes(&mut opener, self.final_notes());
        keep_comments(opener, loc, &mut stmts);
        self.notes.held = held;
        self.expect(Punct::RBrace)?;
        self.expect(Punct::RParen)?;
        let ty = value.map_or(TypeId::VOID, |value| self.type_of(value));
        let ty = self.types.unqualified(ty);
        Ok(self.node(ExprKind::Statements(stmts.into(), value), ty, loc))
    }

    /// A label, a declaration or a statement.
    fn block_item(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        let (mut notes, loc) = (self.open_notes(), self.loc());
        if self.at_label() {
            return self.label(notes, out);
        }
        if self.keyword() == Some(Keyword::Label) {
            self.local_labels()?;
        } else if self.at_declaration() {
            self.notes.held = notes;
            self.declaration(out)?;
            notes = self.notes.held.take();
        } else {
            return self.nested(|parser| parser.statement(notes, out));
        }
        self.close_notes(&mut notes);
        keep_comments(notes, loc, out);
        Ok(())
    }

    /// The body of an `if`, a loop or a `switch`, without the braces of a block. The comments on
    /// the line that it continues go to `opener`.
    fn branch(&mut self, opener: &mut Notes) -> Parsed<Vec<Stmt>> {
        let mut stmts = Vec::new();
        self.close_notes(opener);
        self.scopes.push();
        if self.at(Punct::LBrace) {
            let above = self.final_notes();
            keep_comments(above, self.loc(), &mut stmts);
            self.nested(|parser| parser.block_contents(&mut stmts, opener))?;
        } else {
            while self.at_label() {
                let notes = self.open_notes();
                self.label(notes, &mut stmts)?;
            }
            let notes = self.open_notes();
            self.nested(|parser| parser.statement(notes, &mut stmts))?;
        }
        self.scopes.pop();
        Ok(stmts)
    }

    fn statement(&mut self, mut notes: Notes, out: &mut Vec<Stmt>) -> Parsed<()> {
        self.skip_attributes()?;
        if self.at_label() {
            return self.label(notes, out);
        }
        let (loc, start) = (self.loc(), out.len());
        let keyword = self.keyword();
        let kind = match keyword {
            Some(Keyword::If) => self.if_statement(&mut notes)?,
            Some(Keyword::While) => self.while_statement(&mut notes)?,
            Some(Keyword::For) => self.for_statement(&mut notes)?,
            Some(Keyword::Switch) => self.switch_statement(&mut notes)?,
            None if self.at(Punct::LBrace) => {
                let mut stmts = Vec::new();
                self.scopes.push();
                self.block_contents(&mut stmts, &mut notes)?;
                self.scopes.pop();
                StmtKind::Block(stmts)
            }
            _ => {
                let kind = match keyword {
                    Some(Keyword::Do) => self.do_statement(&mut notes)?,
                    Some(Keyword::Goto) => self.goto_statement(out)?,
                    Some(Keyword::Break) => self.break_statement(StmtKind::Break, out)?,
                    Some(Keyword::Continue) => self.break_statement(StmtKind::Continue, out)?,
                    Some(Keyword::Return) => self.return_statement(out)?,
                    Some(Keyword::Asm) => self.assembly(out)?,
                    None if self.at(Punct::Semicolon) => StmtKind::Empty,
                    _ => StmtKind::Expr(self.evaluated()?),
                };
                self.expect(Punct::Semicolon)?;
                self.close_notes(&mut notes);
                kind
            }
        };
        out.push(statement(kind, loc));
        out[start].notes = notes;
        Ok(())
    }

    /// An expression that is evaluated for its effects.
    fn evaluated(&mut self) -> Parsed<ExprId> {
        let expr = self.expression()?;
        Ok(self.value_of(expr))
    }

    fn condition(&mut self) -> Parsed<ExprId> {
        let condition = self.expression()?;
        self.truth_value(condition)
    }

    /// "if" "(" expression ")" statement ("else" statement)?
    fn if_statement(&mut self, notes: &mut Notes) -> Parsed<StmtKind> {
        self.advance();
        self.scopes.push();
        let condition = self.parenthesised(Self::condition)?;
        let then = self.branch(notes)?;
        let mut otherwise = Vec::new();
        if self.keyword() == Some(Keyword::Else) {
            let mut else_notes = self.final_notes();
            let loc = self.advance().loc;
            otherwise = match self.keyword() {
                Some(Keyword::If) => self.chained_branch(|parser| parser.branch(&mut else_notes))?,
                _ => self.branch(&mut else_notes)?,
            };
            if let Some(text) = &mut else_notes {
                text.above.extend(text.trailing.take().map(crate::source::Line::Comment));
            }
            match otherwise.first_mut() {
                Some(first) => {
                    append_notes(&mut else_notes, first.notes.take());
                    first.notes = else_notes;
                }
                None => keep_comments(else_notes, loc, &mut otherwise),
            }
        }
        self.scopes.pop();
        Ok(StmtKind::If(condition, then, otherwise))
    }

    /// "while" "(" expression ")" statement
    fn while_statement(&mut self, notes: &mut Notes) -> Parsed<StmtKind> {
        self.advance();
        self.scopes.push();
        let condition = Some(self.parenthesised(Self::condition)?);
        let body = self.loop_body(notes)?;
        self.scopes.pop();
        Ok(StmtKind::For { init: Vec::new(), condition, step: None, body })
    }

    /// "do" statement "while" "(" expression ")"
    fn do_statement(&mut self, notes: &mut Notes) -> Parsed<StmtKind> {
        let start = self.cursor.position;
        self.advance();
        self.scopes.push();
        let body = self.loop_body(notes)?;
        if !self.eat_keyword(Keyword::While) {
            return self.expected("`while`");
        }
        let condition = self.parenthesised(Self::condition)?;
        self.scopes.pop();
        self.mark_call(condition, start);
        Ok(StmtKind::DoWhile(body, condition))
    }

    /// "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
    fn for_statement(&mut self, notes: &mut Notes) -> Parsed<StmtKind> {
        let (loc, outer) = (self.advance().loc, self.frame.cleanups.active);
        self.expect(Punct::LParen)?;
        self.scopes.push();
        let mut init = Vec::new();
        if self.at_declaration() {
            self.declaration(&mut init)?;
            append_notes(notes, self.notes.held.take());
            init.iter_mut().for_each(|stmt| append_notes(notes, stmt.notes.take()));
        } else if let Some(expr) = self.clause(Self::evaluated, Punct::Semicolon)? {
            init.push(statement(StmtKind::Expr(expr), loc));
        }
        let condition = self.clause(Self::condition, Punct::Semicolon)?;
        let step = self.clause(Self::evaluated, Punct::RParen)?;
        let body = self.loop_body(notes)?;
        self.scopes.pop();
        if self.frame.cleanups.active == outer {
            return Ok(StmtKind::For { init, condition, step, body });
        }
        let mut block = init;
        block.push(statement(StmtKind::For { init: Vec::new(), condition, step, body }, loc));
        self.end_cleanups(outer, loc, &mut block)?;
        Ok(StmtKind::Block(block))
    }

    fn clause(&mut self, production: fn(&mut Self) -> Parsed<ExprId>, end: Punct) -> Parsed<Option<ExprId>> {
        let expr = if self.at(end) { None } else { Some(production(self)?) };
        self.expect(end)?;
        Ok(expr)
    }
}

fn keep_comments(notes: Notes, loc: Loc, out: &mut Vec<Stmt>) {
    if has_comment(&notes) {
        out.push(Stmt { kind: StmtKind::Empty, loc, notes });
    }
}
