//! What a library's Go callers do with pointers, and what its API asks about them afterwards.

use rustc_hash::FxHashSet;

use super::facts::{Facts, Reason};
use super::graph::Link;
use super::{Pointers, Slot, Ty};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::SymbolId;
use crate::source::Loc;

/// Adds the callers' side to the graph, before it is solved.
pub struct Border<'b, 'a>(pub(super) &'b mut Pointers<'a>);

/// What callers do with a pointer on their side.
#[derive(Clone, Copy)]
pub enum CallerUse {
    /// Callers supply it, so it may be null or an empty string.
    Supplied,
    /// Callers read or write its bytes, so it cannot be a Go string.
    Bytes,
    /// Callers ask for its length, if it has bounds.
    Measured,
    /// Callers also pass a pointer to its end.
    Range,
    /// Callers may keep it after the call.
    Kept,
    /// Callers keep it, compare it and pass it back as a plain `*T`.
    Handle,
    /// Callers see an address of no type.
    Untyped,
    /// It is one of the callers' Go functions.
    Closure,
}

impl<'a> Border<'_, 'a> {
    pub fn pointers(&self) -> &Pointers<'a> {
        self.0
    }

    pub fn at(&mut self, loc: Loc) {
        self.0.graph.loc = loc;
    }

    pub fn fresh(&mut self, c: TypeId) -> Ty {
        self.0.graph.fresh(c)
    }

    pub fn pointer_to(&mut self, target: TypeId) -> Ty {
        let target = self.0.graph.fresh_storage(target);
        Ty::pointer(self.0.graph.pointer_to(target))
    }

    pub fn address_of(&mut self, global: SymbolId) -> Ty {
        let (whole, graph) = (self.0.symbol(global), &mut self.0.graph);
        if self.0.homes[global] == Slot::NONE {
            self.0.homes[global] = graph.pointer_to(whole);
        }
        let (home, address) = (self.0.homes[global], graph.pointer_to(whole));
        graph.mark(home, Facts::VARIABLE);
        graph.mark(address, Facts::TO_OTHER_OBJECT);
        graph.links.push((home, address, Link::Interior));
        Ty::pointer(address)
    }

    pub fn flow(&mut self, from: Ty, to: Ty) {
        self.0.graph.flow(from, to);
    }

    pub fn note(&mut self, pointer: Ty, caller_use: CallerUse) {
        let facts = match caller_use {
            CallerUse::Supplied => Facts::NULLABLE | Facts::EMPTY,
            CallerUse::Bytes => Facts::BYTES,
            CallerUse::Measured => Facts::SPAN,
            CallerUse::Range => {
                Facts::INDEXED | Facts::NEEDS_BASE | Facts::OFFSET | Facts::SUM | Facts::MAY_LEAVE
            }
            CallerUse::Kept => Facts::STORED,
            CallerUse::Handle => Facts::ONE_WORD | Facts::STORED | Facts::NULLABLE | Facts::NULL_TESTED,
            CallerUse::Untyped => return self.0.graph.expose(pointer.slot, Reason::Exported),
            CallerUse::Closure => Facts::FROM_GO | Facts::NULLABLE,
        };
        self.0.graph.mark(pointer.slot, facts);
    }

    /// Callers pass Go's own memory. The library cannot look into an opaque loan, such as a closure.
    pub fn lend(&mut self, pointer: Ty, is_kept: bool, is_opaque: bool) {
        let mut facts = Facts::empty();
        facts.set(Facts::FROM_CALLER, !is_opaque);
        facts.set(Facts::KEPT_LOAN, is_kept);
        self.0.graph.loans.lent.extend(pointer.slot.is_node().then_some((pointer.slot, facts)));
    }

    pub fn lend_arguments(&mut self) {
        self.0.graph.loans.has_arguments = true;
    }
}

/// What the library does with a pointer, there or further on.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub indexed: bool,
    pub stepped: bool,
    pub written: bool,
    pub stored: bool,
    pub freed: bool,
    pub compared: bool,
    /// The C library reads it up to a NUL.
    pub read_as_text: bool,
    /// It is converted to an integer.
    pub numbered: bool,
    /// It is ordered or subtracted, or is compared with a pointer that moves.
    pub ordered: bool,
    /// Its memory is seen as several types, so not all that happens to it is known.
    pub mixed: bool,
    /// The one type that its memory has.
    pub content: Option<TypeId>,
}

impl<'a> Pointers<'a> {
    pub fn usage(&self, pointer: Ty) -> Usage {
        if !pointer.slot.is_node() {
            return Usage { mixed: true, stored: true, written: true, ..Usage::default() };
        }
        let (facts, region) =
            (self.graph.facts(pointer.slot), self.graph.node(self.graph.region(pointer.slot)));
        let mixed = region.mixed.is_some() || region.polymorphic;
        Usage {
            indexed: facts.intersects(Facts::INDEXED | Facts::SPAN | Facts::RANGE),
            stepped: facts.contains(Facts::SUM),
            written: facts.contains(Facts::WRITTEN),
            stored: facts.contains(Facts::STORED),
            freed: facts.contains(Facts::FREED),
            compared: facts.contains(Facts::IDENTITY),
            read_as_text: facts.contains(Facts::READ_AS_TEXT),
            numbered: facts.contains(Facts::NUMBERED),
            ordered: facts.contains(Facts::NEEDS_BASE),
            mixed,
            content: self.graph.content(pointer.slot).map(|content| content.c),
        }
    }

    /// Equal for pointers that may point to the same memory.
    pub fn region(&self, pointer: Ty) -> Slot {
        if pointer.slot.is_node() { self.graph.region(pointer.slot) } else { pointer.slot }
    }

    /// Whether it is raw or a word. Unlike `!is_managed`, this holds for a function pointer in raw memory.
    pub fn is_raw(&self, pointer: Ty) -> bool {
        !pointer.slot.is_node() || self.graph.facts(pointer.slot).intersects(Facts::RAW | Facts::WORD)
    }

    pub fn reads_variadics(&self, function: SymbolId) -> bool {
        self.variadic_readers.contains(&function)
    }

    /// What a pointer points to, as declared.
    pub fn target(&self, pointer: Ty) -> Ty {
        self.graph.target(pointer)
    }

    pub fn holds_managed(&self, storage: Ty) -> bool {
        let mut found = false;
        self.each_held(storage, &mut FxHashSet::default(), &mut |held| found |= !self.is_raw(held));
        found
    }

    /// Visits the pointers in `storage`, except those of the records in `seen`.
    pub(super) fn each_held(&self, storage: Ty, seen: &mut FxHashSet<RecordId>, visit: &mut impl FnMut(Ty)) {
        let (storage, types) = (self.graph.innermost(storage), &self.graph.program.types);
        if types.is_pointer(storage.c) {
            visit(storage);
        }
        let Some(id) = types.record_id(storage.c).filter(|&id| seen.insert(id)) else { return };
        (0..types.records[id].fields.len())
            .for_each(|index| self.each_held(self.field(id, index), seen, visit));
    }

    /// Whether it can only be the address of a local variable that is no array.
    pub fn points_to_variable(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot) & (Facts::TO_OBJECT | Facts::WORD) == Facts::TO_LOCAL_SCALAR
    }
}
