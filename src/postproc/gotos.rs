//! Go has no jump into a block (spec, "Goto statements").
//!
//! A list is *entered* when a `goto` outside it names a label inside it. A statement with an
//! entered list is dissolved into labels and jumps, and that list joins the one around it. All
//! else keeps its structure and its scope, and no state variable slows the result.

use std::mem::take;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::facts::negated;
use super::lists::{if_then, push_notes};
use super::switches::case_label;
use crate::go::*;
use crate::name;
use crate::name::Name;
use crate::stack::deeper;

pub fn legalize(func: &mut Func) {
    let entered = entered_lists(func);
    if entered.is_empty() {
        return;
    }
    let mut body = take(&mut func.body);
    let exits = index_vec![None; func.labels.len()];
    Dissolver { labels: &mut func.labels, entered, exits }.list(&mut body);
    func.body = body;
}

/// A list is known by the address of its statements, which moving it does not change.
type Lists = FxHashSet<*const Stmt>;

/// The first and last of some statements, numbered in the order of `walk_stmts`.
#[derive(Clone, Copy)]
struct Extent(u32, u32);

impl Extent {
    const NONE: Extent = Extent(u32::MAX, 0);

    fn include(&mut self, other: Extent) {
        *self = Extent(self.0.min(other.0), self.1.max(other.1));
    }
}

fn entered_lists(func: &Func) -> Lists {
    let mut gotos = index_vec![Extent::NONE; func.labels.len()];
    let (mut position, mut any) = (0, false);
    walk_stmts(&func.body, &mut |stmt| {
        if let StmtKind::Goto(label) = stmt.kind {
            gotos[label].include(Extent(position, position));
            any = true;
        }
        position += 1;
    });
    let mut entered = Lists::default();
    if any {
        mark(&func.body, &gotos, &mut 0, &mut entered);
    }
    entered
}

/// Returns the extent of the jumps to the labels in a list.
fn mark(list: &[Stmt], gotos: &IndexVec<LabelId, Extent>, position: &mut u32, entered: &mut Lists) -> Extent {
    let start = *position;
    let mut jumps = Extent::NONE;
    for stmt in list {
        *position += 1;
        if let StmtKind::Label(label) = stmt.kind {
            jumps.include(gotos[label]);
        }
        stmt.for_each_scope(|inner| jumps.include(mark(inner, gotos, position, entered)));
    }
    if !list.is_empty() && (jumps.0 < start || jumps.1 >= *position) {
        entered.insert(list.as_ptr());
    }
    jumps
}

/// Where `break` and `continue` go in a dissolved loop or switch.
#[derive(Clone, Copy)]
struct Exits {
    end: LabelId,
    next: LabelId,
}

struct Dissolver<'a> {
    labels: &'a mut IndexVec<LabelId, Name>,
    entered: Lists,
    exits: IndexVec<LabelId, Option<Exits>>,
}

fn goto(label: LabelId) -> Stmt {
    StmtKind::Goto(label).into()
}

fn place(label: LabelId) -> Stmt {
    StmtKind::Label(label).into()
}

impl Dissolver<'_> {
    fn is_entered(&self, list: &[Stmt]) -> bool {
        self.entered.contains(&list.as_ptr())
    }

    fn list(&mut self, list: &mut Vec<Stmt>) {
        let stmts = std::mem::replace(list, Vec::with_capacity(list.len()));
        self.append(stmts, list);
    }

    fn append(&mut self, list: Vec<Stmt>, out: &mut Vec<Stmt>) {
        for mut stmt in list {
            stmt.for_each_closure_mut(|closure| deeper(|| self.list(&mut closure.body)));
            let mut dissolves = false;
            stmt.for_each_list(|inner| dissolves |= self.is_entered(inner));
            if dissolves {
                push_notes(out, stmt.notes);
                deeper(|| self.dissolve(stmt.kind, out));
                continue;
            }
            match stmt.kind {
                StmtKind::Break(Some(label)) | StmtKind::Continue(Some(label)) => {
                    if let Some(Exits { end, next }) = self.exits[label] {
                        let leaves = matches!(stmt.kind, StmtKind::Break(_));
                        stmt.kind = StmtKind::Goto(if leaves { end } else { next });
                    }
                }
                _ => stmt.for_each_list_mut(|inner| self.list(inner)),
            }
            out.push(stmt);
        }
    }

    fn dissolve(&mut self, kind: StmtKind, out: &mut Vec<Stmt>) {
        match kind {
            StmtKind::Block(body) => self.append(body, out),
            StmtKind::If(branch) => self.branch(*branch, out),
            StmtKind::For(repeat) => self.repeat(*repeat, out),
            StmtKind::Switch(switch) => self.switch(switch, out),
            _ => unreachable!("no other statement has lists by now"),
        }
    }

    fn branch(&mut self, branch: If, out: &mut Vec<Stmt>) {
        let end = self.labels.push(name!("end_if"));
        let If { condition, then, otherwise, .. } = branch;
        match (self.is_entered(&then), self.is_entered(&otherwise)) {
            (true, true) => {
                let second = self.labels.push(name!("otherwise"));
                out.push(if_then(negated(condition), vec![goto(second)]).into());
                self.append(then, out);
                out.extend([goto(end), place(second)]);
                self.append(otherwise, out);
            }
            (true, false) => self.guarded(negated(condition), otherwise, then, end, out),
            (false, _) => self.guarded(condition, then, otherwise, end, out),
        }
        out.push(place(end));
    }

    fn guarded(
        &mut self,
        condition: Expr,
        mut closed: Vec<Stmt>,
        entered: Vec<Stmt>,
        end: LabelId,
        out: &mut Vec<Stmt>,
    ) {
        self.list(&mut closed);
        closed.push(goto(end));
        out.push(if_then(condition, closed).into());
        self.append(entered, out);
    }

    fn repeat(&mut self, repeat: For, out: &mut Vec<Stmt>) {
        assert!(repeat.range.is_none(), "no jump may enter a `range` loop");
        let top = self.labels.push(name!("loop"));
        let next = if repeat.post.is_empty() { top } else { self.labels.push(name!("next")) };
        let end = self.labels.push(name!("end_loop"));
        self.exits[repeat.label] = Some(Exits { end, next });
        out.push(place(top));
        out.extend(repeat.condition.map(|condition| if_then(negated(condition), vec![goto(end)]).into()));
        self.append(repeat.body, out);
        out.extend((next != top).then(|| place(next)));
        self.append(repeat.post, out);
        out.extend([goto(top), place(end)]);
    }

    /// The switch stays, to dispatch. Entered clauses, and those they fall into, move behind it.
    fn switch(&mut self, mut switch: Box<Switch>, out: &mut Vec<Stmt>) {
        let end = self.labels.push(name!("end_switch"));
        self.exits[switch.label] = Some(Exits { end, next: end });
        let position = out.len();
        out.extend([StmtKind::Empty.into(), goto(end)]);
        let mut fallen_into = false;
        for clause in &mut switch.clauses {
            let entered = self.is_entered(&clause.body);
            if !entered && !fallen_into {
                self.list(&mut clause.body);
                continue;
            }
            let mut body = take(&mut clause.body);
            fallen_into = body.pop_if(|last| last.kind == StmtKind::Fallthrough).is_some();
            let start = match body.first().map(|first| &first.kind) {
                Some(&StmtKind::Label(label)) if entered => label,
                _ => {
                    let label = self.labels.push(case_label(clause.values.first()));
                    out.push(place(label));
                    label
                }
            };
            clause.body.push(goto(start));
            // No block, since a clause's locals outlive a jump back to an earlier clause.
            self.append(body, out);
            out.extend((!fallen_into).then(|| goto(end)));
        }
        out[position].kind = StmtKind::Switch(switch);
        out.push(place(end));
    }
}
