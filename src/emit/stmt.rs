//! Statements, as `postproc` leaves them.

use super::comment;
use super::expr::Context;
use super::printer::{Gap, Printer};
use crate::go::{BinaryOp, Expr, For, If, LabelId, LocalId, Stmt, StmtKind, Switch, Type};
use crate::source::Notes;
use crate::stack::deeper;

const MOST_IN_A_DECLARATION: usize = 6;

fn bare_variable(stmt: &Stmt) -> Option<LocalId> {
    if let StmtKind::Declare { local, value: None, .. } = stmt.kind { Some(local) } else { None }
}

impl Printer<'_> {
    /// What follows an opening brace.
    pub fn rest_of_block(&mut self, list: &[Stmt]) {
        self.indented(|p| _ = deeper(|| p.stmts(list)));
        self.new_section();
        self.text("}");
    }

    fn stmts(&mut self, list: &[Stmt]) -> Gap {
        let mut gap = Gap::Unwanted;
        let (mut labelled, mut parted_from_label, mut wrapped) = (false, false, false);
        let mut groups = list.split_inclusive(|stmt| stmt.kind != StmtKind::Empty).peekable();
        while let Some(group) = groups.next() {
            let stmt = &group[group.len() - 1];
            let alike = std::iter::from_fn(|| groups.next_if(|next| self.declares_alike(stmt, next)));
            let alike = Vec::from_iter(
                alike.take(MOST_IN_A_DECLARATION - 1).filter_map(|next| bare_variable(&next[0])),
            );
            let mut label = self.shown_label(&stmt.kind);
            // `gofmt` would indent a comment between a wrapped statement and a label.
            if let Some(label) = label.take_if(|_| wrapped) {
                self.label_line(label, &mut gap);
                labelled = true;
            }
            self.own_line_notes(group, &mut gap);
            parted_from_label |= labelled && gap != Gap::Unwanted;
            if let Some(label) = label {
                self.label_line(label, &mut gap);
            }
            labelled = matches!(stmt.kind, StmtKind::Label(_));
            wrapped = false;
            if !labelled && stmt.kind != StmtKind::Empty {
                self.item_line(&mut gap);
                self.place_line();
                match bare_variable(stmt).filter(|_| !alike.is_empty()) {
                    Some(first) => self.bare_variables(first, &alike),
                    None => wrapped = self.stmt(stmt),
                }
                // `gofmt` counts a statement's lines from its label, and aligns only one-liners.
                if std::mem::take(&mut parted_from_label) {
                    gap = Gap::Section;
                }
            }
        }
        gap
    }

    /// Whether `var a T` and the `var b T` after it can be `var a, b T`.
    fn declares_alike(&self, stmt: &Stmt, next: &[Stmt]) -> bool {
        let ty = |stmt| bare_variable(stmt).map(|local| &self.func().locals[local].ty);
        ty(stmt).is_some()
            && ty(stmt) == ty(&next[0])
            && next[0].notes.is_none()
            && comment::trailing(&stmt.notes).is_none()
    }

    fn bare_variables(&mut self, first: LocalId, others: &[LocalId]) {
        self.text("var ");
        self.separated([first].into_iter().chain(others.iter().copied()), |p, local| p.local(local));
        self.text(" ");
        self.ty(&self.func().locals[first].ty);
    }

    fn own_line_notes(&mut self, stmts: &[Stmt], gap: &mut Gap) {
        for stmt in stmts {
            self.notes_above(&stmt.notes, gap);
            if matches!(stmt.kind, StmtKind::Empty | StmtKind::Label(_))
                && let Some(text) = comment::trailing(&stmt.notes)
            {
                self.comment_line(&text, gap);
            }
        }
    }

    fn shown_label(&self, kind: &StmtKind) -> Option<LabelId> {
        let label = match kind {
            StmtKind::Label(label) => *label,
            StmtKind::For(repeat) => repeat.label,
            StmtKind::Switch(switch) => switch.label,
            _ => return None,
        };
        (self.func().labels[label] != crate::name!("_")).then_some(label)
    }

    fn label_line(&mut self, label: LabelId, gap: &mut Gap) {
        self.indent -= 1;
        self.item_line(gap);
        self.indent += 1;
        self.label(label);
        self.text(":");
        *gap = Gap::Unwanted;
    }

    /// Returns whether it is a simple statement that takes several lines.
    fn stmt(&mut self, stmt: &Stmt) -> bool {
        let start = self.out.len();
        match &stmt.kind {
            StmtKind::Block(body) => {
                self.text("{");
                self.trailing_comment(&stmt.notes, start);
                self.rest_of_block(body);
            }
            StmtKind::If(branch) => self.if_chain(branch, &stmt.notes),
            StmtKind::For(repeat) => {
                self.for_header(repeat);
                self.trailing_comment(&stmt.notes, start);
                self.rest_of_block(&repeat.body);
            }
            StmtKind::Switch(switch) => self.switch(switch, &stmt.notes),
            kind => {
                self.simple(kind, Context::TOP);
                self.trailing_comment(&stmt.notes, start);
                return self.line_start() > start;
            }
        }
        false
    }

    fn simple(&mut self, kind: &StmtKind, context: Context) {
        match kind {
            // Nobody needs to read the report at its end.
            StmtKind::Expr(call @ Expr::Call(function, _)) if **function == crate::libc!("Assert") => {
                self.unbroken(|p| p.expr(call, context))
            }
            StmtKind::Expr(call) => self.expr(call, context),
            StmtKind::Declare { local, value: Some(value), typed: true } => {
                self.local(*local);
                self.text(" := ");
                self.expr(value, context);
            }
            StmtKind::Declare { local, value, .. } => {
                self.text("var ");
                self.local(*local);
                self.text(" ");
                self.ty(&self.func().locals[*local].ty);
                if let Some(value) = value {
                    self.text(" = ");
                    self.expr(value, context);
                }
            }
            StmtKind::DeclareSeveral(locals, values) => {
                self.new_locals(locals);
                self.wrapped_list(values, if values.len() > 1 { context.nested() } else { context });
            }
            StmtKind::Assign(targets, values) => {
                let context = if values.len() > 1 { context.nested() } else { context };
                self.unbroken(|p| p.wrapped_list(targets, context));
                self.text(" = ");
                self.wrapped_list(values, context);
            }
            StmtKind::Update(op @ (BinaryOp::Add | BinaryOp::Sub), target, Expr::Literal(step))
                if &**step == "1" =>
            {
                self.expr(target, context.nested());
                self.text(if *op == BinaryOp::Add { "++" } else { "--" });
            }
            StmtKind::Update(op, target, value) => {
                self.unbroken(|p| p.expr(target, context));
                self.out.extend([" ", op.spelling(), "= "]);
                self.expr(value, context);
            }
            StmtKind::Goto(label) => self.jump("goto", Some(*label)),
            StmtKind::Break(label) => self.jump("break", *label),
            StmtKind::Continue(label) => self.jump("continue", *label),
            StmtKind::Fallthrough => self.text("fallthrough"),
            StmtKind::Return(values) => self.returned(values, context),
            StmtKind::Defer(call) => {
                self.text("defer ");
                self.expr(call, context);
            }
            _ => unreachable!("postproc leaves only simple statements here"),
        }
    }

    /// `a, _ := `
    fn new_locals(&mut self, locals: &[Option<LocalId>]) {
        self.separated(locals, |p, local| match *local {
            Some(local) => p.local(local),
            None => p.text("_"),
        });
        self.text(" := ");
    }

    /// Of several values, only closures span lines. `gofmt` indents the list if more than one value does.
    fn returned(&mut self, values: &[Expr], context: Context) {
        self.text(if values.is_empty() { "return" } else { "return " });
        let has_lines = |value: &&Expr| value.any(&mut |part| matches!(part, Expr::Closure(_)));
        let list = |p: &mut Self| p.unbroken(|p| p.separated(values, |p, value| p.expr(value, context)));
        match values {
            [only] => self.expr(only, context),
            _ if values.iter().filter(has_lines).count() > 1 => self.indented(list),
            _ => list(self),
        }
    }

    fn jump(&mut self, keyword: &str, label: Option<LabelId>) {
        self.text(keyword);
        if let Some(label) = label {
            self.text(" ");
            self.label(label);
        }
    }

    fn if_chain(&mut self, mut branch: &If, notes: &Notes) {
        let start = self.out.len();
        self.if_header(branch);
        self.trailing_comment(notes, start);
        self.rest_of_block(&branch.then);
        while let [Stmt { kind: StmtKind::If(next), notes }] = &branch.otherwise[..] {
            branch = next;
            // The directive has to stand above the closing brace.
            self.origin.follow(notes);
            self.out.pop();
            self.place_line();
            self.text("}");
            self.text(" else ");
            let line = self.line_start();
            self.if_header(branch);
            // Nothing can stand above `} else if`, so its comments open its body.
            let mut trailing = comment::trailing(notes);
            if line == self.line_start() {
                self.trailing_comment(notes, line);
                trailing = None;
            }
            self.indented(|p| {
                let mut gap = Gap::Unwanted;
                p.notes_above(notes, &mut gap);
                trailing.inspect(|text| p.comment_line(text, &mut gap));
            });
            self.rest_of_block(&branch.then);
        }
        if !branch.otherwise.is_empty() {
            self.text(" else {");
            self.rest_of_block(&branch.otherwise);
        }
    }

    /// A literal of a generic type needs parentheses here, which `gofmt` would strip. Those of a
    /// conversion stay.
    fn header_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Composite(ty @ (Type::Generic(_, arguments) | Type::Imported(_, _, arguments)), _)
                if !arguments.is_empty() =>
            {
                self.expr(&expr.clone().convert(ty.clone()), Context::HEADER)
            }
            _ => self.expr(expr, Context::HEADER),
        }
    }

    fn if_header(&mut self, branch: &If) {
        self.text("if ");
        if let Some(init) = &branch.init {
            self.simple(&init.kind, Context::HEADER);
            self.text("; ");
        }
        self.header_expr(&branch.condition);
        self.text(" {");
    }

    fn for_header(&mut self, repeat: &For) {
        self.text("for ");
        if let Some(range) = &repeat.range {
            match (range.key, range.value) {
                (None, None) => {}
                (key, None) => self.new_locals(&[key]),
                (key, value) => self.new_locals(&[key, value]),
            }
            self.text("range ");
            self.header_expr(&range.subject);
        } else if !repeat.init.is_empty() || !repeat.post.is_empty() {
            self.unbroken(|p| p.for_clauses(repeat));
        } else if let Some(condition) = &repeat.condition {
            self.header_expr(condition);
        }
        self.text(if self.out.ends_with(' ') { "{" } else { " {" });
    }

    fn for_clauses(&mut self, repeat: &For) {
        match &repeat.init[..] {
            [] => {}
            [only] => self.simple(&only.kind, Context::HEADER),
            several => {
                let declared = several.iter().map(|stmt| match &stmt.kind {
                    StmtKind::Declare { local, value: Some(value), typed: true } => (*local, value),
                    _ => unreachable!("only short declarations share a loop's header"),
                });
                self.separated(declared.clone(), |p, (local, _)| p.local(local));
                self.text(" := ");
                self.separated(declared, |p, (_, value)| p.expr(value, Context::HEADER.nested()));
            }
        }
        self.text("; ");
        if let Some(condition) = &repeat.condition {
            self.header_expr(condition);
        }
        self.text("; ");
        if let Some(post) = repeat.post.first() {
            self.simple(&post.kind, Context::HEADER);
        }
    }

    fn switch(&mut self, switch: &Switch, notes: &Notes) {
        let start = self.out.len();
        self.text("switch ");
        if let Some(subject) = &switch.subject {
            self.header_expr(subject);
            self.text(" ");
        }
        self.text("{");
        self.trailing_comment(notes, start);
        let mut gap = Gap::Unwanted;
        for clause in &switch.clauses {
            self.notes_above(&clause.notes, &mut gap);
            if gap == Gap::Due {
                self.text("\n");
            }
            self.new_section();
            if switch.subject.is_none() {
                self.place_line();
            }
            let start = self.out.len();
            self.text(if clause.values.is_empty() { "default" } else { "case " });
            self.wrapped_list(&clause.values, Context::TOP);
            self.text(":");
            self.trailing_comment(&clause.notes, start);
            self.indented(|p| gap = deeper(|| p.stmts(&clause.body)));
            if gap == Gap::Unwanted {
                gap = Gap::Allowed;
            }
        }
        self.new_section();
        self.text("}");
    }
}
