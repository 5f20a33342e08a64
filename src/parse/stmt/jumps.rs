//! Labels, `switch`, and the statements that jump (C11 6.8.1, 6.8.4.2, 6.8.6).

use std::collections::BTreeMap;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::ctypes::TypeId;
use crate::ir::{ExprId, ExprKind, LabelId, Stmt, StmtKind};
use crate::name;
use crate::name::Name;
use crate::parse::cleanup::Active;
use crate::parse::frame::statement;
use crate::parse::keywords::Keyword;
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser, Reported};
use crate::preprocess::{Punct, Token};
use crate::source::{Diagnostic, Loc, Notes};

#[derive(Default)]
pub(in crate::parse) struct Jumps {
    by_name: FxHashMap<Name, LabelId>,
    labels: IndexVec<LabelId, Label>,
    /// The cleanups that are active where `break` and `continue` lead.
    break_target: Option<Active>,
    continue_target: Option<Active>,
    switch: Option<Switch>,
    /// For each barrier, the one around it.
    barriers: Vec<Barrier>,
    gotos: Vec<(LabelId, Barrier, Loc)>,
}

/// The innermost scope that may be left by a jump, but not entered.
type Barrier = Option<usize>;

const BARRED: &str = "this jumps into a statement expression or the scope of a variable-length array";

#[derive(Default)]
struct Label {
    definition: Option<Loc>,
    first_use: Option<Loc>,
    active: Active,
    barrier: Barrier,
    /// Its place in `Body::addressed_labels`.
    address: Option<u32>,
}

struct Switch {
    ty: TypeId,
    barrier: Barrier,
    /// The last value and the place of each case, by its first value.
    cases: BTreeMap<i128, (i128, Loc)>,
    default: Option<Loc>,
}

impl Jumps {
    pub fn active_at(&self, label: LabelId) -> Active {
        self.labels[label].active
    }
}

impl Parser<'_> {
    pub(super) fn at_label(&self) -> bool {
        matches!(self.keyword(), Some(Keyword::Case | Keyword::Default))
            || (self.at_identifier() && self.next_is(Punct::Colon))
    }

    /// label: (name | "case" constant ("..." constant)? | "default") ":"
    pub(super) fn label(&mut self, mut notes: Notes, out: &mut Vec<Stmt>) -> Parsed<()> {
        let keyword = self.keyword();
        let token = self.advance();
        let kind = match keyword {
            Some(Keyword::Case) => self.case_label(token.loc)?,
            Some(Keyword::Default) => {
                if let Some(earlier) = self.enclosing_switch(token.loc)?.default.replace(token.loc) {
                    return self.clash(token, "is already in this switch", earlier);
                }
                StmtKind::Default
            }
            _ => {
                let (id, barrier) = (self.label_named(token)?, self.barrier());
                let label = &mut self.frame.jumps.labels[id];
                (label.active, label.barrier) = (self.frame.cleanups.active, barrier);
                if let Some(earlier) = label.definition.replace(token.loc) {
                    return self.clash(token, "is already a label in this function", earlier);
                }
                StmtKind::Label(id)
            }
        };
        self.expect(Punct::Colon)?;
        self.close_notes(&mut notes);
        out.push(Stmt { kind, loc: token.loc, notes });
        Ok(())
    }

    fn enclosing_switch(&mut self, loc: Loc) -> Parsed<&mut Switch> {
        match &self.frame.jumps.switch {
            None => self.error(loc, "this label is not inside a switch"),
            Some(switch) if switch.barrier != self.barrier() => self.error(loc, BARRED),
            Some(_) => self.frame.jumps.switch.as_mut().ok_or(Reported),
        }
    }

    /// Forbids jumps into the rest of the current scope (C11 6.8.6.1p1).
    pub(in crate::parse) fn bar_jumps(&mut self) {
        let (outer, id) = (self.barrier(), self.frame.jumps.barriers.len());
        self.frame.jumps.barriers.push(outer);
        self.scopes.bind(name!(""), Meaning::Barrier(id));
    }

    fn barrier(&self) -> Barrier {
        match self.scopes.find(name!(""), Namespace::Label)? {
            (Meaning::Barrier(id), index) if index >= self.frame.floor => Some(id),
            _ => None,
        }
    }

    fn case_label(&mut self, loc: Loc) -> Parsed<StmtKind> {
        let ty = self.enclosing_switch(loc)?.ty;
        let (first_expr, first) = self.case_value(ty)?;
        let (mut last_expr, mut last) = (None, first);
        if self.eat(Punct::Ellipsis) {
            let (expr, value) = self.case_value(ty)?;
            (last_expr, last) = (Some(expr), value);
        }
        if last < first {
            return Ok(StmtKind::Empty);
        }
        let cases = &mut self.enclosing_switch(loc)?.cases;
        if let Some((_, &(_, earlier))) = cases.range(..=last).next_back().filter(|(_, case)| case.0 >= first)
        {
            let error = Diagnostic::error(loc, "this switch already has a case for this value");
            self.report(error.note(earlier, "the earlier one is here"));
        } else {
            cases.insert(first, (last, loc));
        }
        Ok(StmtKind::Case(first_expr, last_expr))
    }

    fn case_value(&mut self, ty: TypeId) -> Parsed<(ExprId, i128)> {
        let written = self.conditional()?;
        let value = self.require_integer(written)?;
        let value = self.types.int_range(ty).map_or(value, |range| range.wrap(value));
        let expr = match self.evaluate(written) {
            Some(_) => self.convert_scalar(written, ty),
            None => self.integer(value, ty, self.loc_of(written)),
        };
        Ok((expr, value))
    }

    /// "switch" "(" expression ")" statement
    pub(super) fn switch_statement(&mut self, notes: &mut Notes) -> Parsed<StmtKind> {
        let loc = self.advance().loc;
        self.scopes.push();
        let subject = self.parenthesised(Self::expression)?;
        if !self.types.is_integer(self.type_of(subject)) {
            return self.error(loc, "the subject of a switch must be an integer");
        }
        let subject = self.promote_argument(subject);
        let switch = Switch {
            ty: self.types.unqualified(self.type_of(subject)),
            barrier: self.barrier(),
            cases: BTreeMap::new(),
            default: None,
        };
        let outer_switch = self.frame.jumps.switch.replace(switch);
        let outer_target = self.frame.jumps.break_target.replace(self.frame.cleanups.active);
        let body = self.branch(notes);
        (self.frame.jumps.switch, self.frame.jumps.break_target) = (outer_switch, outer_target);
        self.scopes.pop();
        Ok(StmtKind::Switch(subject, body?))
    }

    pub(super) fn loop_body(&mut self, notes: &mut Notes) -> Parsed<Vec<Stmt>> {
        let (jumps, active) = (&mut self.frame.jumps, self.frame.cleanups.active);
        let outer = (jumps.break_target.replace(active), jumps.continue_target.replace(active));
        let body = self.branch(notes);
        (self.frame.jumps.break_target, self.frame.jumps.continue_target) = outer;
        body
    }

    pub(super) fn break_statement(&mut self, kind: StmtKind, out: &mut Vec<Stmt>) -> Parsed<StmtKind> {
        let loc = self.advance().loc;
        let (target, complaint) = match kind {
            StmtKind::Break => (self.frame.jumps.break_target, "`break` is not inside a loop or a switch"),
            _ => (self.frame.jumps.continue_target, "`continue` is not inside a loop"),
        };
        let Some(target) = target else {
            return self.error(loc, complaint);
        };
        self.run_cleanups(target, loc, out)?;
        Ok(kind)
    }

    /// "goto" (name | "*" expression)
    pub(super) fn goto_statement(&mut self, out: &mut Vec<Stmt>) -> Parsed<StmtKind> {
        let loc = self.advance().loc;
        if self.eat(Punct::Star) {
            let target = self.expression()?;
            return Ok(StmtKind::ComputedGoto(self.convert_implicitly(target, TypeId::VOID_POINTER)?));
        }
        let label = self.used_label()?;
        let barrier = self.barrier();
        self.frame.jumps.gotos.push((label, barrier, loc));
        self.run_cleanups_for_goto(label, loc, out)?;
        Ok(StmtKind::Goto(label))
    }

    /// "return" expression?
    pub(super) fn return_statement(&mut self, out: &mut Vec<Stmt>) -> Parsed<StmtKind> {
        let (loc, result) = (self.advance().loc, self.result_type());
        let written = if self.at(Punct::Semicolon) { None } else { Some(self.evaluated()?) };
        let mut value = None;
        if let Some(written) = written {
            if self.types.is_void(result) {
                out.push(statement(StmtKind::Expr(written), loc));
            } else {
                value = Some(self.convert_implicitly(written, result)?);
            }
        } else if !self.types.is_void(result) {
            value = Some(self.zero(result, loc));
        }
        if self.frame.cleanups.active.is_some() {
            value = value.map(|value| match self.evaluate(value) {
                Some(_) => value,
                None => self.spill(value, crate::name!("result"), out),
            });
            self.run_cleanups(None, loc, out)?;
        }
        Ok(StmtKind::Return(value))
    }

    /// "__label__" name,+ ";"
    pub(super) fn local_labels(&mut self) -> Parsed<()> {
        self.advance();
        loop {
            let name = self.identifier()?.text;
            let id = self.new_label(name);
            self.scopes.bind(name, Meaning::Label(id));
            if !self.eat(Punct::Comma) {
                return self.expect(Punct::Semicolon);
            }
        }
    }

    /// "&&" name, after the operator.
    pub(in crate::parse) fn label_address(&mut self, loc: Loc) -> Parsed<ExprId> {
        if self.frame.function.is_none() {
            return self.error(loc, "a label's address can be taken only inside a function");
        }
        let id = self.used_label()?;
        let addressed = &mut self.frame.body.addressed_labels;
        let index = *self.frame.jumps.labels[id].address.get_or_insert_with(|| {
            addressed.push(id);
            addressed.len() as u32 - 1
        });
        Ok(self.node(ExprKind::LabelAddress(index), TypeId::VOID_POINTER, loc))
    }

    fn new_label(&mut self, name: Name) -> LabelId {
        self.frame.jumps.labels.push(Label::default());
        self.frame.body.labels.push(name)
    }

    fn label_named(&mut self, name: Token) -> Parsed<LabelId> {
        match self.scopes.find(name.text, Namespace::Label) {
            Some((Meaning::Label(id), index)) if index >= self.frame.floor => return Ok(id),
            Some(_) => {
                self.refuse(
                    name.loc,
                    "a jump out of a nested function is not supported",
                    "use `setjmp` and `longjmp`",
                )?;
                let id = self.new_label(name.text);
                self.frame.jumps.labels[id].definition = Some(name.loc);
                self.frame.hoisted.push(statement(StmtKind::Label(id), name.loc));
                return Ok(id);
            }
            None => {}
        }
        if let Some(&id) = self.frame.jumps.by_name.get(&name.text) {
            return Ok(id);
        }
        let id = self.new_label(name.text);
        self.frame.jumps.by_name.insert(name.text, id);
        Ok(id)
    }

    fn used_label(&mut self) -> Parsed<LabelId> {
        let name = self.identifier()?;
        let id = self.label_named(name)?;
        self.frame.jumps.labels[id].first_use.get_or_insert(name.loc);
        Ok(id)
    }

    pub(in crate::parse) fn finish_jumps(&mut self) {
        for id in self.frame.jumps.labels.indices() {
            if let Label { definition: None, first_use: Some(loc), .. } = self.frame.jumps.labels[id] {
                let message = format!("this function has no label `{}`", self.frame.body.labels[id]);
                self.report(Diagnostic::error(loc, message));
            }
        }
        for (label, mut barrier, loc) in std::mem::take(&mut self.frame.jumps.gotos) {
            let target = self.frame.jumps.labels[label].barrier;
            while let Some(id) = barrier.filter(|_| target.is_some() && barrier > target) {
                barrier = self.frame.jumps.barriers[id];
            }
            if target.is_some() && barrier != target {
                self.report(Diagnostic::error(loc, BARRED));
            }
        }
        self.trim_goto_cleanups();
    }
}
