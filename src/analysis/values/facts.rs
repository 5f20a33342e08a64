//! What is known at one point of a function, and how that changes where paths meet.

use super::interval::Estimate;
use super::paths::{PathId, Storage, Term};
use crate::ir::ExprId;

/// Older facts make way for new ones, so that each step of the walk takes constant time.
const MAX_FACTS: usize = 32;
const MAX_PASSED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    NonNull(PathId),
    /// `path[term]` lies inside its object.
    Exists(PathId, Term),
    Range(PathId, Estimate),
    /// The path holds a block that was just allocated, and only this storage has been written since, itself included.
    New(PathId, Storage),
}

/// An access that would prove something of an earlier expression, if every path comes to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Awaited {
    pub goal: usize,
    pub element: (PathId, Term),
    /// An access to one of this many elements from there on will do.
    pub span: i32,
    pub reads: Storage,
}

impl Awaited {
    pub fn is_met_by(&self, (path, term): (PathId, Term)) -> bool {
        let (own, first) = self.element;
        own == path
            && first.variable == term.variable
            && (0..i64::from(self.span)).contains(&(i64::from(term.constant) - i64::from(first.constant)))
    }
}

#[derive(Clone, Default)]
pub struct State {
    /// A jump has left, and nothing has led here since.
    pub is_unreachable: bool,
    /// Each holds on every path, until something writes the storage beside it.
    pub facts: Vec<(Fact, Storage)>,
    /// Each is outstanding on some path.
    pub awaited: Vec<Awaited>,
    /// The pointers that some path has passed to a function that may free them, and as which argument.
    pub passed: Vec<(PathId, ExprId)>,
}

impl State {
    pub fn unreachable() -> State {
        State { is_unreachable: true, ..State::default() }
    }

    pub fn has(&self, wanted: Fact) -> bool {
        self.facts.iter().any(|&(fact, _)| fact == wanted)
    }

    pub fn add(&mut self, fact: Fact, reads: Storage) {
        let is_replaced = |old: Fact| match (old, fact) {
            (Fact::Range(a, _), Fact::Range(b, _)) => a == b,
            _ => old == fact,
        };
        self.facts.retain(|&(old, _)| !is_replaced(old));
        if self.facts.len() == MAX_FACTS {
            self.facts.remove(0);
        }
        self.facts.push((fact, reads));
    }

    pub fn overwrite(&mut self, written: Storage) {
        self.facts.retain(|&(_, reads)| reads & written == 0);
        for (fact, _) in &mut self.facts {
            if let Fact::New(_, since) = fact {
                *since |= written;
            }
        }
    }

    /// What has been written since `path` was given a new block.
    pub fn written_since_new(&self, path: PathId) -> Option<Storage> {
        self.facts.iter().find_map(|&(fact, _)| match fact {
            Fact::New(other, since) if other == path => Some(since),
            _ => None,
        })
    }

    pub fn note_passed(&mut self, path: PathId, arg: ExprId) {
        if !self.passed.contains(&(path, arg)) {
            self.passed.truncate(MAX_PASSED - 1);
            self.passed.insert(0, (path, arg));
        }
    }

    pub fn range(&self, path: PathId) -> Option<Estimate> {
        self.facts.iter().find_map(|&(fact, _)| match fact {
            Fact::Range(other, range) if other == path => Some(range),
            _ => None,
        })
    }

    /// The indexes at which `path` has an element.
    pub fn elements(&self, path: PathId) -> impl Iterator<Item = Term> {
        self.facts.iter().filter_map(move |&(fact, _)| match fact {
            Fact::Exists(other, term) if other == path => Some(term),
            _ => None,
        })
    }

    pub fn is_non_null(&self, path: PathId) -> bool {
        self.has(Fact::NonNull(path)) || self.elements(path).next().is_some()
    }

    /// Adds the paths that come from `other`.
    pub fn merge(&mut self, other: State) {
        if self.is_unreachable {
            *self = other;
            return;
        }
        if other.is_unreachable {
            return;
        }
        let mut common = State::default();
        for &(fact, reads) in &self.facts {
            let kept = match fact {
                Fact::Range(path, range) => {
                    other.range(path).map(|more| Fact::Range(path, range.union(more)))
                }
                Fact::New(path, since) => {
                    other.written_since_new(path).map(|more| Fact::New(path, since | more))
                }
                _ if other.has(fact) => Some(fact),
                Fact::NonNull(path) | Fact::Exists(path, _) => {
                    other.is_non_null(path).then_some(Fact::NonNull(path))
                }
            };
            kept.into_iter().for_each(|fact| common.add(fact, reads));
        }
        self.facts = common.facts;
        for awaited in other.awaited {
            if !self.awaited.contains(&awaited) {
                self.awaited.push(awaited);
            }
        }
        other.passed.into_iter().for_each(|(path, arg)| self.note_passed(path, arg));
    }
}
