//! The representations that the user asks for.
//!
//! A wish adds needs to a node before the facts are spread, so it reaches all that the pointer
//! touches. The only need that it can take away is that for what lies before a parameter. The caller checks
//! afterwards whether it came true.

use rustc_hash::FxHashSet;

use super::adjacency::Adjacency;
use super::facts::{Facts, Reason, union_of};
use super::graph::Graph;
use super::{Pointers, Slot, Ty, casts};
use crate::ctypes::{TypeId, Types};
use crate::ir::Holder;
use crate::project::TypeHint;
use crate::source::Loc;

/// The Go type that one of cxgo's built-in types stands for. Their macros tell them from other
/// pointers by an alignment that changes nothing.
pub fn declared_shape(types: &Types, ty: TypeId) -> Option<TypeHint> {
    let mut spellings = std::iter::successors(Some(ty), |&ty| Some(types.typedefs[types[ty].typedef?].ty));
    let target = types.pointee(ty).filter(|_| spellings.all(|ty| types[ty].align == Some(8)))?;
    let is_constant = !types[target].qualifiers.is_empty();
    Some(match types.kind(target) {
        kind if kind == types.kind(TypeId::CHAR) && is_constant => TypeHint::String,
        _ if types.is_void(target) => TypeHint::Iface,
        _ => TypeHint::Slice,
    })
}

impl Graph<'_> {
    pub(super) fn wish(&mut self, pointer: Ty, shape: TypeHint) {
        if self.program.types.is_pointer(pointer.c) && pointer.slot.is_node() {
            self.mark(pointer.slot, if shape == TypeHint::Slice { SLICE } else { Facts::empty() });
            // `make_any` takes this up once the regions are known.
            self.node_mut(pointer.slot).polymorphic |= shape == TypeHint::Iface;
        }
    }

    /// An `any` holds one object. One of several types is an `any` without being asked.
    fn make_any(&mut self, slot: Slot) {
        let region = self.compress(slot);
        if self.node(region).polymorphic {
            return;
        }
        let is_inside = |node| self.region(node) == region;
        let mut nodes = (0..self.nodes.len() as u32).map(Slot).filter(|&node| is_inside(node));
        let is_block = nodes.any(|node| self.facts(node).intersects(Facts::ALLOCATED | Facts::INDEXED));
        let touches = |cast: &casts::Cast| is_inside(cast.from) || is_inside(cast.to);
        let (own, others): (Vec<_>, Vec<_>) = self.casts.iter().copied().partition(touches);
        let carried =
            |cast: &casts::Cast| self.node(if is_inside(cast.from) { cast.to } else { cast.from }).target.c;
        let mut carried = own.iter().map(|cast| self.program.bare(carried(cast)));
        let first = carried.next();
        let is_indirect = own.iter().any(|cast| casts::is_indirect(self, cast));
        if !is_block && !is_indirect && self.content(region).is_none() && carried.all(|ty| Some(ty) == first)
        {
            self.casts = others;
            self.node_mut(region).polymorphic = true;
            own.iter().for_each(|cast| casts::view(self, cast));
        }
    }
}

const SLICE: Facts = Facts::INDEXED.union(Facts::BYTES);

pub const NEEDS_OF_BASE: Facts =
    union_of(&[Facts::NEEDS_BASE, Facts::BACKSTEP, Facts::STEPS_BACK, Facts::LEAPS]);

/// Lets each parameter that is to be a slice be the base of its function's cursors. A use of what lies before it
/// then panics. A slice that is empty has lost its address, so they may only be compared with each other.
pub fn cut_bases(graph: &mut Graph, forward: &Adjacency, backward: &Adjacency) {
    let closure = |links: &Adjacency, starts: Vec<Slot>, end: Slot| {
        let (mut reached, mut pending) = (FxHashSet::default(), starts);
        while let Some(node) = pending.pop() {
            if reached.insert(node) && node != end {
                pending.extend(links.others[links.of(node)].iter().map(|&(next, _)| next));
            }
        }
        reached
    };
    for param in std::mem::take(&mut graph.slice_params).into_iter().filter(|param| param.is_node()) {
        let derived = closure(forward, vec![param], Slot::NONE);
        let shows_address =
            Facts::COMPARED | Facts::IDENTITY | Facts::ORDERED | Facts::ALIGNMENT_TESTED | Facts::OBSERVED;
        let seen = Vec::from_iter(
            derived.iter().copied().filter(|&node| graph.facts(node).intersects(shows_address)),
        );
        let only_compared =
            seen.iter().all(|&node| !graph.facts(node).intersects(Facts::ALIGNMENT_TESTED | Facts::OBSERVED));
        let starts_back = forward.others[forward.of(param)]
            .iter()
            .any(|&(own, _)| graph.facts(own) & (Facts::STEPS_BACK | Facts::OFFSET) == Facts::STEPS_BACK);
        if only_compared && !starts_back && closure(backward, seen, param).is_subset(&derived) {
            graph.mark(param, Facts::OWN_BASE);
        }
    }
}

impl Pointers<'_> {
    /// Whether the C subtracts from the pointer, or gives it an index that is known to be negative at times.
    pub fn steps_back(&self, pointer: Ty) -> bool {
        self.graph.facts(pointer.slot).contains(Facts::STEPS_BACK)
    }

    pub(super) fn add_wishes(&mut self) {
        let program = self.graph.program;
        for &(holder, shape) in &program.wishes.shapes {
            self.graph.wish(self.holder(holder), shape);
        }
        for slot in (0..self.graph.nodes.len() as u32).map(Slot) {
            let (target, loc) = (self.graph.node(slot).target, self.graph.node(slot).loc);
            if let Some(shape) = declared_shape(&program.types, target.c) {
                self.graph.wish(target, shape);
            }
            if program.wishes.keeps_free && self.graph.facts(slot).contains(Facts::FREED) {
                self.graph.loc = loc;
                self.graph.demote(slot, Facts::RAW, Reason::Requested);
            }
        }
        let wished = self
            .graph
            .nodes
            .iter_mut()
            .zip(0..)
            .filter_map(|(node, index)| std::mem::take(&mut node.polymorphic).then_some(Slot(index)));
        for slot in Vec::from_iter(wished) {
            self.graph.make_any(slot);
        }
    }

    /// Of a function, the result.
    pub fn holder(&self, holder: Holder) -> Ty {
        match holder {
            Holder::Symbol(id) => self.signature(self.symbol(id)).first().copied().unwrap_or(self.symbol(id)),
            Holder::Member(record, index) => self.field(record, index),
            Holder::Local(function, local) => {
                let body = self.graph.program.body(function).expect("a local has a body");
                match body.params.iter().position(|&param| param == local) {
                    Some(position) => self.signature(self.symbol(function))[position + 1],
                    None => Ty { c: body.locals[local].ty, slot: self.local_slot(function, local) },
                }
            }
        }
    }

    /// Why a pointer is not managed, and the place in the C.
    pub fn obstacle(&self, pointer: Ty) -> Option<(&'static str, Loc)> {
        let is_unmanaged = pointer.slot.is_node() && !self.is_managed(pointer);
        let cause = is_unmanaged.then(|| self.graph.node(pointer.slot).cause)??;
        Some((cause.reason.describe(), cause.loc))
    }
}
