//! What each name means at this point (C11 6.2.1).
//!
//! Bindings form one stack. A map leads from a name to its innermost binding, and each binding
//! remembers the one that it hides, so looking up and leaving a scope never search.

use rustc_hash::FxHashMap;

use crate::ctypes::{EnumId, RecordId, TypeId};
use crate::ir::{ConstantId, LabelId, LocalId, SymbolId};
use crate::name::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Ordinary,
    Tag,
    /// Only labels declared with `__label__`.
    Label,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Local(LocalId, TypeId),
    Symbol(SymbolId),
    Typedef(TypeId),
    Enumerator(EnumId, u32),
    Constexpr(ConstantId),
    Record(RecordId),
    Enum(EnumId),
    Label(LabelId),
    /// No jump may enter the rest of this scope. See `Parser::bar_jumps`.
    Barrier(usize),
}

impl Meaning {
    fn namespace(self) -> Namespace {
        match self {
            Meaning::Record(_) | Meaning::Enum(_) => Namespace::Tag,
            Meaning::Label(_) | Meaning::Barrier(_) => Namespace::Label,
            _ => Namespace::Ordinary,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    pub name: Name,
    pub meaning: Meaning,
    hides: Option<u32>,
}

#[derive(Default)]
pub(super) struct Scopes {
    innermost: FxHashMap<(Name, Namespace), u32>,
    bindings: Vec<Binding>,
    /// Where each open scope starts in `bindings`. File scope has no entry.
    starts: Vec<usize>,
}

impl Scopes {
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    pub fn at_file_scope(&self) -> bool {
        self.starts.is_empty()
    }

    /// Later bindings have at least this index.
    pub fn next_index(&self) -> usize {
        self.bindings.len()
    }

    pub fn push(&mut self) {
        self.starts.push(self.bindings.len());
    }

    pub fn pop(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        for binding in self.bindings.drain(start..).rev() {
            let key = (binding.name, binding.meaning.namespace());
            match binding.hides {
                Some(hidden) => self.innermost.insert(key, hidden),
                None => self.innermost.remove(&key),
            };
        }
    }

    /// The bindings of the innermost scope.
    pub fn current(&self) -> &[Binding] {
        &self.bindings[self.current_start()..]
    }

    fn current_start(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }

    pub fn bind(&mut self, name: Name, meaning: Meaning) {
        let index = self.bindings.len() as u32;
        let hides = self.innermost.insert((name, meaning.namespace()), index);
        self.bindings.push(Binding { name, meaning, hides });
    }

    /// The visible meaning, and the index of its binding.
    pub fn find(&self, name: Name, namespace: Namespace) -> Option<(Meaning, usize)> {
        let index = *self.innermost.get(&(name, namespace))? as usize;
        Some((self.bindings[index].meaning, index))
    }

    pub fn ordinary(&self, name: Name) -> Option<Meaning> {
        Some(self.find(name, Namespace::Ordinary)?.0)
    }

    /// The meaning that the innermost scope itself gives.
    pub fn own(&self, name: Name, namespace: Namespace) -> Option<Meaning> {
        let (meaning, index) = self.find(name, namespace)?;
        (index >= self.current_start()).then_some(meaning)
    }
}
