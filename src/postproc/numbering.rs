//! A function's statements numbered, with each local's definitions and uses, for the passes that decide
//! where locals are declared.
//!
//! Statements are numbered in the order of `walk_stmts`, so all that lies inside a statement or a
//! list is a range of positions. Jumps must be legal already: none enters a list from outside.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use super::lists::{pass_notes_up, targets};
use crate::go::{Expr, Func, LabelId, LocalId, Stmt, StmtKind};
use crate::stack::deeper;

index_vec::define_index_type! { pub struct ListId = u32; }

pub type Position = usize;

pub struct Numbering {
    pub places: Vec<Place>,
    pub lists: IndexVec<ListId, List>,
    pub locals: IndexVec<LocalId, Usage>,
}

pub struct Place {
    pub list: ListId,
    /// The position after all that is inside the statement.
    pub end: Position,
    /// The next label in its list, or the list's end.
    pub next_label: Position,
    /// A `goto` would jump over a declaration put in front of it.
    pub skipped: bool,
    /// A `goto` leads back to before it.
    pub repeated: bool,
    /// The nearest statement of its list, itself or earlier, that is neither of those.
    pub anchor: Position,
}

pub struct List {
    pub kind: ListKind,
    pub positions: Range<Position>,
    /// The statement that it belongs to.
    pub owner: Option<Position>,
    /// The body of the innermost closure, or of the function.
    function: ListId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    Function,
    Block,
    /// Of an `if` or a `switch`.
    Branch,
    LoopBody,
    LoopPost,
}

#[derive(Clone, Default)]
pub struct Usage {
    pub mentions: Vec<Mention>,
    /// A signature or a `range` clause declares it, so no pass has to.
    pub is_declared_by_header: bool,
    /// Shared between a closure and the code around it.
    pub captured: bool,
    /// As `captured`, but leaving its declaration aside.
    pub is_shared: bool,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub position: Position,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Declare {
        has_value: bool,
    },
    /// `x = v`, where `x := v` could stand. With `starts_loop`, a loop that steps `x` follows.
    Assign {
        starts_loop: bool,
    },
    OtherWrite,
    Read,
}

impl Usage {
    /// The first and last position of a local that is mentioned.
    pub fn extent(&self) -> (Position, Position) {
        (self.mentions[0].position, self.mentions[self.mentions.len() - 1].position)
    }

    pub fn declarations(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(|mention| matches!(mention.access, Access::Declare { .. }))
    }

    pub fn within(&self, positions: Range<Position>) -> &[Mention] {
        let before = |limit| self.mentions.partition_point(|mention| mention.position < limit);
        &self.mentions[before(positions.start)..before(positions.end)]
    }
}

impl Numbering {
    pub fn new(func: &Func) -> Numbering {
        let locals = index_vec![Usage::default(); func.locals.len()];
        let mut builder = Builder {
            numbering: Numbering { places: Vec::new(), lists: IndexVec::new(), locals },
            labels: FxHashMap::default(),
            gotos: FxHashMap::default(),
        };
        for param in func.signature.variables().chain(func.receiver) {
            builder.numbering.locals[param].is_declared_by_header = true;
        }
        builder.list(&func.body, ListKind::Function, None);
        builder.follow_jumps();
        builder.numbering.find_captures();
        builder.numbering
    }

    pub fn list_of(&self, position: Position) -> &List {
        &self.lists[self.places[position].list]
    }

    /// A statement and those around it, from the inside out.
    pub fn ancestors(&self, position: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(position), |&inner| self.list_of(inner).owner)
    }

    /// The positions of a list's own statements.
    fn statements(&self, list: ListId) -> impl Iterator<Item = Position> {
        let positions = self.lists[list].positions.clone();
        let next = |&position: &Position| self.places.get(position).map(|place| place.end);
        std::iter::successors(Some(positions.start), next)
            .take_while(move |position| positions.contains(position))
    }

    fn find_captures(&mut self) {
        let function = |position: Position| self.lists[self.places[position].list].function;
        for usage in &mut self.locals {
            let mut functions = usage.mentions.iter().map(|mention| function(mention.position));
            let home = if usage.is_declared_by_header { Some(ListId::new(0)) } else { functions.next() };
            usage.captured = functions.any(|function| Some(function) != home);
            let uses =
                usage.mentions.iter().filter(|mention| !matches!(mention.access, Access::Declare { .. }));
            let mut functions = uses.map(|mention| function(mention.position));
            usage.is_shared = functions.next().is_some_and(|first| functions.any(|other| other != first));
        }
    }

    /// Rebuilds each list from its statements and their positions, inner lists first.
    pub fn rebuild(
        &self,
        body: &mut Vec<Stmt>,
        build: &mut impl FnMut(&List, Vec<(Position, Stmt)>) -> Vec<Stmt>,
    ) {
        self.rebuild_from(body, &mut ListId::new(0), build);
    }

    fn rebuild_from(
        &self,
        list: &mut Vec<Stmt>,
        next: &mut ListId,
        build: &mut impl FnMut(&List, Vec<(Position, Stmt)>) -> Vec<Stmt>,
    ) {
        let id = *next;
        *next += 1;
        for stmt in &mut *list {
            stmt.for_each_scope_mut(|inner| self.rebuild_from(inner, next, build));
        }
        if !list.is_empty() {
            *list = build(&self.lists[id], self.statements(id).zip(list.drain(..)).collect());
        }
    }
}

struct Builder {
    numbering: Numbering,
    labels: FxHashMap<Position, LabelId>,
    /// The first and last jump to each label.
    gotos: FxHashMap<LabelId, (Position, Position)>,
}

impl Builder {
    fn list(&mut self, stmts: &[Stmt], kind: ListKind, owner: Option<Position>) {
        let list = self.numbering.lists.next_idx();
        let function = match owner {
            Some(owner) if kind != ListKind::Function => self.numbering.list_of(owner).function,
            _ => list,
        };
        let start = self.numbering.places.len();
        self.numbering.lists.push(List { kind, positions: start..start, owner, function });
        for (index, stmt) in stmts.iter().enumerate() {
            let position = self.numbering.places.len();
            let place =
                Place { list, end: 0, next_label: 0, skipped: false, repeated: false, anchor: position };
            self.numbering.places.push(place);
            self.stmt(stmt, position, stmts.get(index + 1));
            self.inner_lists(stmt, position);
            self.numbering.places[position].end = self.numbering.places.len();
        }
        self.numbering.lists[list].positions.end = self.numbering.places.len();
    }

    fn inner_lists(&mut self, stmt: &Stmt, position: Position) {
        stmt.for_each_closure(|closure| {
            for param in closure.signature.variables() {
                self.numbering.locals[param].is_declared_by_header = true;
            }
            deeper(|| self.list(&closure.body, ListKind::Function, Some(position)));
        });
        stmt.for_each_list(|inner| {
            let kind = match &stmt.kind {
                StmtKind::Block(_) => ListKind::Block,
                StmtKind::For(repeat) if std::ptr::eq(inner, &repeat.post[..]) => ListKind::LoopPost,
                StmtKind::For(_) => ListKind::LoopBody,
                _ => ListKind::Branch,
            };
            self.list(inner, kind, Some(position));
        });
    }

    /// Reads come before writes, as in `x = x + 1`.
    fn stmt(&mut self, stmt: &Stmt, position: Position, next: Option<&Stmt>) {
        let in_post = self.numbering.list_of(position).kind == ListKind::LoopPost;
        let mut mention =
            |local: LocalId, access| self.numbering.locals[local].mentions.push(Mention { position, access });
        let written = targets(stmt);
        stmt.for_each_expr(&mut |root| {
            if !matches!(root, Expr::Local(_)) || !written.as_ptr_range().contains(&std::ptr::from_ref(root))
            {
                root.walk(&mut |expr| {
                    if let Expr::Local(local) = expr {
                        mention(*local, Access::Read);
                    }
                });
            }
        });
        for target in written {
            if let Expr::Local(local) = target {
                let alone = matches!(stmt.kind, StmtKind::Assign(..)) && written.len() == 1 && !in_post;
                let starts_loop = next.is_some_and(|next| steps(next, target));
                mention(*local, if alone { Access::Assign { starts_loop } } else { Access::OtherWrite });
            }
        }
        match &stmt.kind {
            StmtKind::Declare { local, value, .. } => {
                mention(*local, Access::Declare { has_value: value.is_some() })
            }
            StmtKind::For(repeat) => {
                for local in repeat.range.iter().flat_map(|range| range.variables()) {
                    self.numbering.locals[local].is_declared_by_header = true;
                }
            }
            StmtKind::Label(label) => _ = self.labels.insert(position, *label),
            StmtKind::Goto(label) => self.gotos.entry(*label).or_insert((position, position)).1 = position,
            _ => {}
        }
    }

    /// One scan in each direction, with the farthest jump to the labels passed in each list.
    fn follow_jumps(&mut self) {
        if self.gotos.is_empty() {
            return;
        }
        let Numbering { places, lists, .. } = &mut self.numbering;
        let jumps_to = |position| self.labels.get(&position).and_then(|label| self.gotos.get(label));
        let mut ahead: IndexVec<ListId, _> =
            lists.iter().map(|list| (Position::MAX, list.positions.end)).collect();
        for (position, place) in places.iter_mut().enumerate().rev() {
            let (first_goto, next_label) = &mut ahead[place.list];
            if let Some(&(first, _)) = jumps_to(position) {
                (*first_goto, *next_label) = (first.min(*first_goto), position);
            }
            (place.skipped, place.next_label) = (*first_goto < position, *next_label);
        }
        let mut behind = index_vec![(0, 0); lists.len()];
        for (position, place) in places.iter_mut().enumerate() {
            let (last_goto, anchor) = &mut behind[place.list];
            place.repeated = *last_goto > 0 && *last_goto >= position;
            if !place.skipped && !place.repeated {
                *anchor = position;
            }
            place.anchor = *anchor;
            if let Some(&(_, last)) = jumps_to(position) {
                *last_goto = last.max(*last_goto);
            }
        }
    }
}

/// Whether `stmt` is a loop whose `post` writes `target`.
pub fn steps(stmt: &Stmt, target: &Expr) -> bool {
    matches!(&stmt.kind, StmtKind::For(repeat) if repeat.post.iter().any(|post| targets(post).contains(target)))
}

/// Changes to lists, by the positions of a `Numbering`.
#[derive(Default)]
pub struct Edits {
    /// What to put in front of a statement.
    pub inserts: FxHashMap<Position, Vec<Stmt>>,
    /// From a statement to the one that holds the given position, a new block.
    pub blocks: FxHashMap<Position, Position>,
}

impl Edits {
    pub fn apply(mut self, numbering: &Numbering, body: &mut Vec<Stmt>) {
        if self.inserts.is_empty() && self.blocks.is_empty() {
            return;
        }
        numbering.rebuild(body, &mut |_, stmts| {
            let mut out = Vec::with_capacity(stmts.len());
            let mut block = None;
            for (position, mut stmt) in stmts {
                if let Some(mut front) = self.inserts.remove(&position) {
                    pass_notes_up(&mut stmt, &mut front[0]);
                    out.append(&mut front);
                }
                block = block.or_else(|| self.blocks.get(&position).map(|&last| (out.len(), last)));
                out.push(stmt);
                if let Some((start, _)) = block.take_if(|(_, last)| *last < numbering.places[position].end) {
                    let body = out.split_off(start);
                    out.push(StmtKind::Block(body).into());
                }
            }
            out
        });
    }
}
