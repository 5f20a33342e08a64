//! `flatten`: a function becomes one list of labels, jumps and simple statements.
//!
//! An `if` is left with only a jump as its body, and a `switch` with only a jump for each case.

use super::entries::Entries;
use crate::ctypes::TypeId;
use crate::ir::{Body, Expr, ExprId, ExprKind, LabelId, Node, Program, Stmt, StmtKind, SymbolId, UnaryOp};
use crate::name;
use crate::name::Name;
use crate::project::Project;
use crate::source::{Diagnostic, Loc, Sources};

/// Returns a warning for each name under `flatten` that is no function.
pub fn functions(program: &mut Program, project: &Project, sources: &Sources) -> Vec<Diagnostic> {
    let entries = Entries::new(program, &project.idents, sources);
    let is_chosen = |&id: &SymbolId| {
        let path = sources.path(program.symbols[id].loc);
        let unit = project.units.iter().find(|unit| unit.path.file_stem() == path.file_stem());
        let by_name = project.flattened.find(program.symbols[id].name.as_str(), path, true).map(|_| true);
        let own = entries.symbol(id).and_then(|entry| entry.flatten).or(by_name);
        own.or(unit.and_then(|unit| unit.flattens)).unwrap_or(project.flattens_all)
    };
    let is_asked = project.flattens_all
        || !project.flattened.is_empty()
        || !project.idents.is_empty()
        || project.units.iter().any(|unit| unit.flattens.is_some());
    let functions = program.symbols.indices().filter(|&id| is_asked && program.is_defined(id));
    for id in Vec::from_iter(functions.filter(is_chosen)) {
        let Some(body) = program.body_mut(id) else { continue };
        let stmts = std::mem::take(&mut body.stmts);
        body.stmts = Flattener { body, out: Vec::new(), cases: Vec::new() }.all(stmts, Exits::default());
    }
    let is_function = |name: &str| {
        program.symbols.iter_enumerated().any(|(id, symbol)| {
            symbol.name.as_str() == name && program.is_function(id) && program.is_defined(id)
        })
    };
    let unknown = project.flattened.in_order().into_iter().filter(|entry| !is_function(&entry.name));
    unknown
        .map(|entry| {
            Diagnostic::warning(entry.loc, format!("there is no function `{}` to flatten", entry.name))
        })
        .collect()
}

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
struct Exits {
    end: Option<LabelId>,
    next: Option<LabelId>,
}

struct Flattener<'a> {
    body: &'a mut Body,
    out: Vec<Stmt>,
    /// The dispatch of the innermost switch.
    cases: Vec<Stmt>,
}

fn plain(kind: StmtKind, loc: Loc) -> Stmt {
    Stmt { kind, loc, notes: None }
}

impl Flattener<'_> {
    fn all(&mut self, stmts: Vec<Stmt>, exits: Exits) -> Vec<Stmt> {
        let outer = std::mem::take(&mut self.out);
        self.list(stmts, exits);
        std::mem::replace(&mut self.out, outer)
    }

    fn list(&mut self, stmts: Vec<Stmt>, exits: Exits) {
        stmts.into_iter().for_each(|stmt| crate::stack::deeper(|| self.statement(stmt, exits)));
    }

    fn label(&mut self, name: Name) -> LabelId {
        self.body.labels.push(name)
    }

    fn jump_if(&mut self, condition: ExprId, target: LabelId) {
        let loc = self.body.exprs[condition].loc;
        self.out
            .push(plain(StmtKind::If(condition, vec![plain(StmtKind::Goto(target), loc)], Vec::new()), loc));
    }

    fn jump_unless(&mut self, condition: ExprId, target: LabelId) {
        let (kind, loc) = (ExprKind::Unary(UnaryOp::Not, condition), self.body.exprs[condition].loc);
        let negated = self.body.exprs.push(Expr { kind, ty: TypeId::INT, loc });
        self.jump_if(negated, target);
    }

    /// A statement expression may leave the loop around it.
    fn statement_expressions(&mut self, stmt: &Stmt, exits: Exits) {
        let mut found = Vec::new();
        stmt.kind.for_each_expr(|expr| {
            self.body.walk_expr(expr, &mut |node| {
                found.extend(if let Node::Expr(inner) = node { Some(inner) } else { None })
            })
        });
        // Outer ones come first, and take the inner ones along with their own exits.
        for expr in found.into_iter().rev() {
            if let ExprKind::Statements(stmts, value) = &mut self.body.exprs[expr].kind {
                let (stmts, value) = (std::mem::take(stmts).into_vec(), *value);
                self.body.exprs[expr].kind = ExprKind::Statements(self.all(stmts, exits).into(), value);
            }
        }
    }

    fn statement(&mut self, stmt: Stmt, exits: Exits) {
        use StmtKind::*;
        self.statement_expressions(&stmt, exits);
        let Stmt { kind, loc, notes } = stmt;
        let start = self.out.len();
        let at = |kind| plain(kind, loc);
        match kind {
            Block(stmts) => self.list(stmts, exits),
            If(condition, then, otherwise)
                if otherwise.is_empty()
                    && let [Stmt { kind: Goto(target), notes: None, .. }] = then[..] =>
            {
                self.jump_if(condition, target)
            }
            If(condition, then, otherwise) => {
                let end = self.label(name!("end_if"));
                let second = if otherwise.is_empty() { end } else { self.label(name!("otherwise")) };
                self.jump_unless(condition, second);
                self.list(then, exits);
                if second != end {
                    self.out.extend([at(Goto(end)), at(Label(second))]);
                    self.list(otherwise, exits);
                }
                self.out.push(at(Label(end)));
            }
            For { init, condition, step, body } => {
                let [top, next, end] =
                    [name!("loop"), name!("next"), name!("end_loop")].map(|n| self.label(n));
                self.list(init, exits);
                self.out.push(at(Label(top)));
                condition.into_iter().for_each(|condition| self.jump_unless(condition, end));
                self.list(body, Exits { end: Some(end), next: Some(next) });
                self.out.push(at(Label(next)));
                self.out.extend(step.map(Expr).into_iter().chain([Goto(top), Label(end)]).map(at));
            }
            DoWhile(body, condition) => {
                let [top, next, end] =
                    [name!("loop"), name!("next"), name!("end_loop")].map(|n| self.label(n));
                self.out.push(at(Label(top)));
                self.list(body, Exits { end: Some(end), next: Some(next) });
                self.out.push(at(Label(next)));
                self.jump_if(condition, top);
                self.out.push(at(Label(end)));
            }
            Switch(subject, body) => {
                let (end, outer) = (self.label(name!("end_switch")), std::mem::take(&mut self.cases));
                let mut arms = self.all(body, Exits { end: Some(end), ..exits });
                let dispatch = std::mem::replace(&mut self.cases, outer);
                self.out.extend([at(Switch(subject, dispatch)), at(Goto(end))]);
                self.out.append(&mut arms);
                self.out.push(at(Label(end)));
            }
            case @ (Case(..) | Default) => {
                let label = self.label(name!("branch"));
                self.cases.extend([at(case), at(Goto(label))]);
                self.out.push(at(Label(label)));
            }
            Break if let Some(end) = exits.end => self.out.push(at(Goto(end))),
            Continue if let Some(next) = exits.next => self.out.push(at(Goto(next))),
            simple => self.out.push(at(simple)),
        }
        match self.out.get_mut(start) {
            Some(first) if first.notes.is_none() => first.notes = notes,
            _ if notes.is_some() => self.out.insert(start, Stmt { kind: Empty, loc, notes }),
            _ => {}
        }
    }
}
