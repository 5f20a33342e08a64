//! C's `switch` becomes Go's.
//!
//! `case 1: case 2: f(); case 3: g();` becomes `case 1, 2: f(); fallthrough; case 3: g()`.
//!
//! The body is cut into clauses at the cases that stand directly in it. A case inside a loop or an
//! `if` becomes a label, and gets a clause that only jumps there; `gotos` makes that jump legal.

use std::mem::take;

use super::lists::{is_empty, is_jump, last_kind, take_kind};
use crate::go::*;
use crate::name;
use crate::name::Name;
use crate::source::Notes;
use crate::stack::deeper;

/// The longest range that is written out: the letters fit.
const LONGEST_LISTED_RANGE: u32 = 26;

pub fn close(func: &mut Func) {
    let mut body = take(&mut func.body);
    Closer { func, nested: Vec::new() }.list(&mut body);
    func.body = body;
}

#[derive(Default)]
struct Arm {
    cases: Vec<CaseLabel>,
    body: Vec<Stmt>,
    notes: Notes,
}

struct Closer<'a> {
    func: &'a mut Func,
    /// The jumps to the nested cases of the innermost switch.
    nested: Vec<Arm>,
}

impl Closer<'_> {
    fn list(&mut self, list: &mut Vec<Stmt>) {
        let mut after_case = false;
        for stmt in list {
            let is_case = matches!(stmt.kind, StmtKind::Case(_));
            stmt.for_each_closure_mut(|closure| deeper(|| self.list(&mut closure.body)));
            match take_kind(stmt) {
                StmtKind::Case(case) => stmt.kind = self.nested_case(case, after_case),
                StmtKind::OpenSwitch(label, subject, body) => {
                    stmt.kind = deeper(|| self.switch(label, subject, body));
                    if let StmtKind::Block(list) = &mut stmt.kind
                        && let Some(switch) = list.last_mut()
                    {
                        switch.notes = stmt.notes.take();
                    }
                }
                kind => {
                    stmt.kind = kind;
                    stmt.for_each_list_mut(|inner| self.list(inner));
                }
            }
            after_case = is_case;
        }
    }

    fn nested_case(&mut self, case: CaseLabel, after_case: bool) -> StmtKind {
        if let Some(arm) = self.nested.last_mut().filter(|_| after_case) {
            arm.cases.push(case);
            return StmtKind::Empty;
        }
        let label = self.func.labels.push(case_label(match &case {
            CaseLabel::Value(value) | CaseLabel::Range(value, _) => Some(value),
            CaseLabel::Default => None,
        }));
        self.nested.push(Arm { cases: vec![case], body: vec![StmtKind::Goto(label).into()], notes: None });
        StmtKind::Label(label)
    }

    fn switch(&mut self, label: LabelId, subject: Expr, body: Vec<Stmt>) -> StmtKind {
        let mut flat = Vec::with_capacity(body.len());
        open_blocks(body, &mut flat);
        let (mut prefix, mut arms) = split(flat);
        let mut before = take_declarations(&mut prefix);

        let outer = take(&mut self.nested);
        self.list(&mut prefix);
        let last = arms.len().saturating_sub(1);
        for (position, arm) in arms.iter_mut().enumerate() {
            self.list(&mut arm.body);
            if position < last && !ends_in_jump(&arm.body) {
                arm.body.push(StmtKind::Fallthrough.into());
            }
        }
        let mut nested = std::mem::replace(&mut self.nested, outer);

        // Only a jump reaches what precedes the first case, so it goes behind one.
        if !prefix.is_empty() {
            if let Some(first) = arms.first_mut() {
                let start = self.func.labels.push(name!("first_case"));
                prefix.insert(0, StmtKind::Goto(start).into());
                prefix.push(StmtKind::Label(start).into());
                first.body.splice(..0, prefix);
            } else if let Some(jump) = nested.last_mut() {
                jump.body.append(&mut prefix);
            } else {
                prefix.insert(0, StmtKind::Break(Some(label)).into());
                arms.push(Arm { cases: vec![CaseLabel::Default], body: prefix, notes: None });
            }
        }
        arms.append(&mut nested);

        let switch = StmtKind::Switch(Box::new(self.dispatch(label, subject, arms, &mut before)));
        if before.is_empty() {
            return switch;
        }
        before.push(switch.into());
        StmtKind::Block(before)
    }

    fn dispatch(
        &mut self,
        label: LabelId,
        subject: Expr,
        mut arms: Vec<Arm>,
        before: &mut Vec<Stmt>,
    ) -> Switch {
        for arm in &mut arms {
            if arm.cases.contains(&CaseLabel::Default) {
                arm.cases.clear();
            }
        }
        let is_long =
            |case: &CaseLabel| matches!(case, CaseLabel::Range(low, high) if listed(low, high).is_none());
        let (subject, compared) = match arms.iter().flat_map(|arm| &arm.cases).any(is_long) {
            true => (None, Some(self.repeatable(subject, before))),
            false => (Some(subject), None),
        };
        let clauses = arms.into_iter().map(|arm| {
            let mut values = Vec::with_capacity(arm.cases.len());
            for case in arm.cases {
                push_values(&mut values, case, compared.as_ref());
            }
            Clause { values, body: arm.body, notes: arm.notes }
        });
        Switch { label, subject, clauses: clauses.collect() }
    }

    /// A subject that may be a constant stays, as it could not give a temporary its type.
    fn repeatable(&mut self, subject: Expr, before: &mut Vec<Stmt>) -> Expr {
        if matches!(subject, Expr::Local(_))
            || !subject.ty(&self.func.locals).is_typed() && !subject.has_call()
        {
            return subject;
        }
        // No label parts it from its uses, so it is never hoisted and its type is never printed.
        let local = self.func.locals.push(Local::new(name!("subject"), Type::Inferred));
        before.push(StmtKind::Declare { local, value: Some(subject), typed: true }.into());
        Expr::Local(local)
    }
}

/// The name of a label that stands for a case, or for the default.
pub fn case_label(value: Option<&Expr>) -> Name {
    match value {
        Some(Expr::Name(name)) => Name::new(&format!("case_{name}")),
        Some(Expr::Literal(text)) => Name::new(&format!("case_{}", text.trim_matches('\''))),
        Some(_) => name!("case_body"),
        None => name!("case_default"),
    }
}

/// Copies a list, without the braces of blocks that hold a case. Returns whether there is one.
fn open_blocks(list: Vec<Stmt>, out: &mut Vec<Stmt>) -> bool {
    let mut has_case = false;
    for stmt in list {
        let StmtKind::Block(body) = stmt.kind else {
            has_case |= matches!(stmt.kind, StmtKind::Case(_));
            out.push(stmt);
            continue;
        };
        let start = out.len();
        out.push(Stmt { kind: StmtKind::Empty, notes: stmt.notes });
        if deeper(|| open_blocks(body, out)) {
            has_case = true;
        } else {
            out[start].kind = StmtKind::Block(out.split_off(start + 1));
        }
    }
    has_case
}

/// What precedes the first case, and the arms. Labels just before a case go into its arm.
fn split(list: Vec<Stmt>) -> (Vec<Stmt>, Vec<Arm>) {
    let (mut prefix, mut arms) = (Vec::new(), Vec::<Arm>::new());
    for stmt in list {
        let current = arms.last_mut().map_or(&mut prefix, |arm| &mut arm.body);
        let StmtKind::Case(case) = stmt.kind else {
            current.push(stmt);
            continue;
        };
        let code =
            current.iter().rposition(|stmt| !is_empty(stmt) && !matches!(stmt.kind, StmtKind::Label(_)));
        let labels = code.map_or(0, |last| last + 1);
        let first_label = current[labels..].iter().position(|stmt| !is_empty(stmt));
        let body = first_label.map_or(Vec::new(), |first| current.split_off(labels + first));
        match arms.last_mut().filter(|_| code.is_none()) {
            Some(arm) => {
                arm.cases.push(case);
                arm.body.extend(body);
                arm.notes = join_notes(arm.notes.take(), stmt.notes);
            }
            None => arms.push(Arm { cases: vec![case], body, notes: stmt.notes }),
        }
    }
    (prefix, arms)
}

/// The declarations that open a switch's body. Their initialisers never run (C11 6.8.4.2).
fn take_declarations(prefix: &mut Vec<Stmt>) -> Vec<Stmt> {
    let count = prefix
        .iter()
        .take_while(|stmt| is_empty(stmt) || matches!(stmt.kind, StmtKind::Declare { .. }))
        .count();
    let mut declarations: Vec<Stmt> = prefix.drain(..count).collect();
    for stmt in &mut declarations {
        if let StmtKind::Declare { value, .. } = &mut stmt.kind {
            *value = None;
        }
    }
    declarations
}

/// Errs towards `false`; `unreachable` removes a `fallthrough` that this lets through.
fn ends_in_jump(list: &[Stmt]) -> bool {
    deeper(|| match last_kind(list) {
        Some(StmtKind::Block(body)) => ends_in_jump(body),
        Some(StmtKind::If(branch)) => ends_in_jump(&branch.then) && ends_in_jump(&branch.otherwise),
        last => last.is_some_and(is_jump),
    })
}

fn push_values(values: &mut Vec<Expr>, case: CaseLabel, compared: Option<&Expr>) {
    let binary = |op, left, right| Expr::Binary(op, Box::new(left), Box::new(right));
    match (case, compared) {
        (CaseLabel::Default, _) => {}
        (CaseLabel::Value(value), None) => values.push(value),
        (CaseLabel::Range(low, high), None) => values.extend(listed(&low, &high).into_iter().flatten()),
        (CaseLabel::Value(value), Some(subject)) => values.push(binary(BinaryOp::Eq, subject.clone(), value)),
        (CaseLabel::Range(low, high), Some(subject)) => {
            let from = binary(BinaryOp::Ge, subject.clone(), low);
            values.push(binary(BinaryOp::LogicalAnd, from, binary(BinaryOp::Le, subject.clone(), high)));
        }
    }
}

/// The values of a short range of decimal numbers, or of letters or digits.
fn listed(low: &Expr, high: &Expr) -> Option<impl Iterator<Item = Expr> + use<>> {
    let parse = |bound: &Expr| match bound {
        Expr::Literal(text) => match text.as_bytes() {
            [b'\'', c, b'\''] if c.is_ascii_alphanumeric() => Some((u32::from(*c), true)),
            [b'0', _, ..] => None,
            _ => Some((text.parse().ok()?, false)),
        },
        _ => None,
    };
    let ((low, from_char), (high, to_char)) = (parse(low)?, parse(high)?);
    let spell = move |value: u32| match char::from_u32(value).filter(char::is_ascii_alphanumeric) {
        Some(c) if from_char && to_char => Expr::Literal(format!("'{c}'").into()),
        _ => Expr::Literal(value.to_string().into()),
    };
    (high.checked_sub(low)? < LONGEST_LISTED_RANGE).then(|| (low..=high).map(spell))
}
