//! Leaves each loop with no `init`, and a `post` of at most one simple statement.
//!
//! The `init` goes in front, from where `headers` takes back what fits. A `post` that Go's header
//! cannot hold ends the body, and `continue` jumps there. Three shapes read better than that:
//!
//! | Before | After | If |
//! |---|---|---|
//! | The `post` `i++; j--` | `i, j = i+1, j-1` | Each sets an unaddressed local, and no order shows |
//! | `if c { goto next }; rest; next:` | `if !c { rest }` | No label is before the test, or in the same list |
//! | `for { body; break }` | `body` | Nothing else leaves or continues the loop |

use std::mem::take;

use index_vec::{IndexVec, index_vec};

use super::facts::{self, loads, mentions};
use super::lists::{declares, is_empty, last_kind, pass_notes_up, strip_final, take_kind, targets};
use crate::go::*;
use crate::name;
use crate::stack::deeper;

/// More than this do not read well as one assignment.
pub const LONGEST_TUPLE: usize = 4;

pub fn simplify(func: &mut Func, has_closure: bool) {
    let mut body = take(&mut func.body);
    let loops = index_vec![Jumps::default(); func.labels.len()];
    Simplifier { func, has_closure, loops }.list(&mut body);
    func.body = body;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Post {
    #[default]
    InHeader,
    InBody,
    /// `do { ... } while (0)`
    Leaves,
}

#[derive(Clone, Default)]
struct Jumps {
    post: Post,
    post_label: Option<LabelId>,
    broken: bool,
}

struct Simplifier<'a> {
    func: &'a mut Func,
    has_closure: bool,
    loops: IndexVec<LabelId, Jumps>,
}

impl Simplifier<'_> {
    fn list(&mut self, list: &mut Vec<Stmt>) {
        for stmt in list {
            stmt.for_each_closure_mut(|closure| deeper(|| self.list(&mut closure.body)));
            match stmt.kind {
                StmtKind::For(_) => deeper(|| self.repeat(stmt)),
                StmtKind::Break(Some(label)) => self.loops[label].broken = true,
                StmtKind::Continue(Some(label)) => stmt.kind = self.next_round(label),
                _ => stmt.for_each_list_mut(|inner| self.list(inner)),
            }
        }
    }

    fn next_round(&mut self, label: LabelId) -> StmtKind {
        let jumps = &mut self.loops[label];
        match jumps.post {
            Post::InHeader => StmtKind::Continue(Some(label)),
            Post::InBody => {
                StmtKind::Goto(*jumps.post_label.get_or_insert_with(|| self.func.labels.push(name!("next"))))
            }
            Post::Leaves => {
                jumps.broken = true;
                StmtKind::Break(Some(label))
            }
        }
    }

    fn repeat(&mut self, stmt: &mut Stmt) {
        let StmtKind::For(mut repeat) = take_kind(stmt) else {
            return;
        };
        let label = repeat.label;
        repeat.condition.take_if(|condition| *condition == Expr::Name(name!("true")));
        let post = self.place_post(&mut repeat);
        self.loops[label].post = post;
        strip_final(&mut repeat.body, &StmtKind::Continue(Some(label)));
        if post == Post::InBody {
            nest_after_continue(&mut repeat.body, label);
        }
        if post == Post::Leaves {
            strip_final(&mut repeat.body, &StmtKind::Break(Some(label)));
        }
        let mut front = take(&mut repeat.init);
        self.list(&mut front);
        self.list(&mut repeat.body);
        let runs_once = post == Post::Leaves && !self.loops[label].broken;
        self.list(&mut repeat.post);

        if post == Post::InHeader {
            for step in &mut repeat.post {
                stmt.notes = join_notes(stmt.notes.take(), step.notes.take());
            }
        } else if !runs_once {
            repeat.body.extend(self.loops[label].post_label.map(|next| StmtKind::Label(next).into()));
            repeat.body.append(&mut repeat.post);
        }
        stmt.kind = if runs_once { StmtKind::Block(repeat.body) } else { StmtKind::For(repeat) };
        if let Some(first) = front.first_mut() {
            pass_notes_up(stmt, first);
            front.push(std::mem::replace(stmt, StmtKind::Empty.into()));
            stmt.kind = StmtKind::Block(front);
        }
    }

    fn place_post(&self, repeat: &mut For) -> Post {
        repeat.post.retain(|stmt| !is_empty(stmt) || stmt.notes.is_some());
        match &repeat.post[..] {
            [] | [Stmt { kind: StmtKind::Expr(_) | StmtKind::Assign(..) | StmtKind::Update(..), .. }] => {
                Post::InHeader
            }
            [only] if repeat.condition.is_none() && only.kind == StmtKind::Break(Some(repeat.label)) => {
                Post::Leaves
            }
            several if !declares(several) && are_independent(several, self.func, self.has_closure) => {
                repeat.post = vec![tuple(take(&mut repeat.post))];
                Post::InHeader
            }
            _ => Post::InBody,
        }
    }
}

/// `if c { continue }; rest` becomes `if !c { rest }`, which needs no jump to the end of the body.
fn nest_after_continue(body: &mut Vec<Stmt>, label: LabelId) {
    const DEEPEST: usize = 3;
    let next_round = StmtKind::Continue(Some(label));
    let skips_rest = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::If(branch) if branch.otherwise.is_empty() && last_kind(&branch.then) == Some(&next_round));
    let guards: Vec<usize> = (0..body.len()).filter(|&index| skips_rest(&body[index])).collect();
    if guards.len() > DEEPEST || body.iter().any(|stmt| matches!(stmt.kind, StmtKind::Label(_))) {
        return;
    }
    // A jump back to before a guard must not leave the scope of the locals after it.
    let mut has_label = false;
    let skipping = &body[..guards.last().map_or(0, |last| last + 1)];
    walk_stmts(skipping, &mut |stmt| has_label |= matches!(stmt.kind, StmtKind::Label(_)));
    if has_label {
        return;
    }
    for index in guards.into_iter().rev() {
        let rest = body.split_off(index + 1);
        if let StmtKind::If(branch) = &mut body[index].kind {
            strip_final(&mut branch.then, &next_round);
            branch.otherwise = rest;
        }
    }
}

/// Whether the statements each set a local, and would do the same all at once.
pub fn are_independent(stmts: &[Stmt], func: &Func, has_closure: bool) -> bool {
    if stmts.len() > LONGEST_TUPLE {
        return false;
    }
    let (mut written, mut values) = (Vec::new(), Vec::new());
    for stmt in stmts {
        let (local, value) = match (&stmt.kind, targets(stmt)) {
            (StmtKind::Declare { local, value: Some(value), .. }, _) => (local, value),
            (StmtKind::Assign(_, assigned), [Expr::Local(local)]) => (local, &assigned[0]),
            (StmtKind::Update(_, _, value), [Expr::Local(local)]) => (local, value),
            _ => return false,
        };
        if func.locals[*local].addressed
            || written.iter().any(|earlier| earlier == local || mentions(value, *earlier))
        {
            return false;
        }
        written.push(*local);
        values.push(value);
    }
    // After a `longjmp` out of a call, the closure would find the earlier stores missing.
    if has_closure && values.iter().skip(1).any(|value| facts::has_effect(value)) {
        return false;
    }
    // Go orders calls among themselves, but not against loads (spec, "Order of evaluation").
    !values.iter().any(|value| facts::has_effect(value)) || !values.iter().any(|value| loads(value, func))
}

/// One assignment in place of several independent assignments and updates.
pub fn tuple(stmts: Vec<Stmt>) -> Stmt {
    let (mut all_targets, mut all_values, mut notes) = (Vec::new(), Vec::new(), None);
    for stmt in stmts {
        notes = join_notes(notes, stmt.notes);
        match stmt.kind {
            StmtKind::Assign(targets, values) => {
                all_targets.extend(targets);
                all_values.extend(values);
            }
            StmtKind::Update(op, target, value) => {
                all_values.push(Expr::Binary(op, Box::new(target.clone()), Box::new(value)));
                all_targets.push(target);
            }
            _ => unreachable!("only assignments and updates are merged"),
        }
    }
    Stmt { kind: StmtKind::Assign(all_targets, all_values), notes }
}
