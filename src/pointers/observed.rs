//! Addresses that the program sees as numbers, but that never become pointers again.
//!
//! Go's heap does not move, so such an object only has to stay off the stack. If its number tells it from others,
//! it also has to live until it is freed, or a new object could get that number.

use rustc_hash::FxHashSet;

use super::collect::Collector;
use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::layouts::Observation;
use super::{Pointers, Slot, Ty};
use crate::analysis::address_numbers::{AddressNumbers, Place, Uses};
use crate::ctypes::{RecordId, TypeId, TypeKind};
use crate::ir::{ExprId, Holder, SymbolId};
use crate::source::Loc;

#[derive(Default)]
pub struct Observed {
    pub numbers: AddressNumbers,
    /// Each conversion whose number is not known to come back, with its pointer.
    conversions: Vec<(Place, Slot, Loc)>,
    /// The pointers whose addresses the library may print.
    pub printed: Vec<(Slot, Loc)>,
    pub printed_arguments: FxHashSet<(SymbolId, ExprId)>,
    /// The library reads some pointer from text.
    pub scans_pointers: bool,
    /// The types whose values may be read as another type.
    pub punned: FxHashSet<TypeId>,
}

/// What the runtime has to do for an object whose address is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pinning {
    OffStack,
    UntilFreed,
}

impl Collector<'_, '_> {
    /// Whether the conversion of `pointer` to a number is one that leaves it its type.
    pub fn observe(&mut self, conversion: ExprId, pointer: Ty) -> bool {
        let place = Place::Expr(self.symbol, conversion);
        let uses = self.graph.observed.numbers.uses(place);
        let to = self.types.kind(self.body.exprs[conversion].ty);
        if *to == TypeKind::Bool
            || !pointer.slot.is_node()
            || self.graph.has_api
            || uses.intersects(Uses::POINTER | Uses::OFFSET)
        {
            return false;
        }
        self.graph.observe(pointer.slot, uses);
        self.graph.observed.conversions.push((place, pointer.slot, self.body.exprs[conversion].loc));
        true
    }
}

impl Graph<'_> {
    pub fn observe(&mut self, pointer: Slot, mut uses: Uses) {
        if uses.contains(Uses::ROUNDED) {
            uses |= Uses::LOW_BITS | Uses::FOURTH_BIT;
        }
        let mut facts = Facts::OBSERVED
            | Facts::NUMBERED
            | Facts::BYTES
            | Facts::COMPARED
            | Facts::IDENTITY
            | Facts::NULL_SENSITIVE;
        facts.set(Facts::REMEMBERED, uses.contains(Uses::IDENTITY));
        facts.set(Facts::ALIGNMENT_TESTED, uses.contains(Uses::LOW_BITS));
        facts.set(Facts::BLOCK_ALIGNED, uses.contains(Uses::FOURTH_BIT));
        facts.set(Facts::WIDELY_ALIGNED, uses.intersects(Uses::FOURTH_BIT | Uses::HIGH_BITS));
        facts.set(Facts::DISTANCE_SEEN, uses.contains(Uses::DISTANCE));
        facts.set(Facts::COMPUTED, uses.contains(Uses::COMPUTED));
        self.mark(pointer, facts);
        self.numbered.extend(uses.contains(Uses::ORDERED).then_some(pointer));
    }
}

/// Exposes the addresses that reach memory from which a pointer may be read, and says whether there were any.
pub fn expose_returning(graph: &mut Graph) -> bool {
    let observed = &mut graph.observed;
    let leaves_text = observed.numbers.makes_pointers || observed.scans_pointers || graph.has_api;
    for (pointer, loc) in std::mem::take(&mut observed.printed).into_iter().filter(|_| leaves_text) {
        graph.loc = loc;
        graph.demote(pointer, Facts::RAW | Facts::STORED, Reason::Printed);
    }
    if graph.observed.conversions.is_empty() {
        return false;
    }
    let types = &graph.program.types;
    let mut punned = graph.observed.punned.clone();
    let mut has_words = false;
    for node in &graph.nodes {
        has_words |= node.facts.contains(Facts::WORD);
        if node.facts.intersects(Facts::RECAST | Facts::REINTERPRETED) {
            punned.insert(graph.program.bare(types.innermost(node.target.c)));
        }
    }
    let is_punned = |id: RecordId, punned: &FxHashSet<TypeId>| {
        types.records[id].is_union
            || graph.layouts.of(id).is_some_and(|seen| seen >= Observation::Bytes)
            || punned.iter().any(|&ty| types.record_id(ty) == Some(id))
    };
    let records = FxHashSet::from_iter(types.records.indices().filter(|&id| is_punned(id, &punned)));
    let members = records.iter().flat_map(|&id| &types.records[id].fields);
    punned.extend(members.map(|field| graph.program.bare(types.innermost(field.ty))));

    let numbers = &mut graph.observed.numbers;
    for place in numbers.storage.clone() {
        let comes_back = match place {
            Place::Holder(Holder::Member(record, _)) => leaves_text || has_words && records.contains(&record),
            Place::Memory(size) => {
                leaves_text
                    || has_words
                        && punned.iter().any(|&ty| types.is_arithmetic(ty) && types.size_of(ty) == size)
            }
            Place::Outside => leaves_text,
            Place::Indirect => graph.observed.punned.iter().any(|&ty| types.signature(ty).is_some()),
            Place::Variadic => graph.variadic_flows.reads_pointers(),
            _ => false,
        };
        if comes_back {
            numbers.add(place, Uses::POINTER);
        }
    }
    let returning =
        graph.observed.conversions.extract_if(.., |(place, ..)| numbers.uses(*place).contains(Uses::POINTER));
    let returning = Vec::from_iter(returning);
    for &(_, pointer, loc) in &returning {
        graph.loc = loc;
        graph.flow(Ty::pointer(pointer), Ty::plain(TypeId::ULONG));
    }
    !returning.is_empty()
}

impl Pointers<'_> {
    /// For the conversion of a managed pointer to a number.
    pub fn pinning(&self, symbol: SymbolId, conversion: ExprId) -> Pinning {
        match self.graph.observed.numbers.uses(Place::Expr(symbol, conversion)).contains(Uses::IDENTITY) {
            true => Pinning::UntilFreed,
            false => Pinning::OffStack,
        }
    }

    /// Whether the library may print the address of this argument.
    pub fn may_be_printed(&self, symbol: SymbolId, arg: ExprId) -> bool {
        self.graph.observed.printed_arguments.contains(&(symbol, arg))
    }
}
