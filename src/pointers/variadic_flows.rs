//! The pointers among variadic arguments that the program reads itself.
//!
//! Each flows to the reads of its own type, since C allows no other. If there is none, or types are read that
//! programs take for each other, the group of functions is loose: all its pointers are words.

use rustc_hash::FxHashMap;

use super::collect::Collector;
use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::variadics::Formatted;
use super::{Pointers, Slot, Ty};
use crate::analysis::variadics::{Group, Variadics};
use crate::ctypes::TypeId;
use crate::ir::{ExprId, ExprKind, SymbolId, uncast};
use crate::source::Loc;

#[derive(Default)]
struct Flows {
    /// One for each type that is read.
    reads: Vec<Ty>,
    /// The read of a `void *` among other types, which any argument may come to.
    address: Option<Slot>,
    arguments: Vec<(Slot, Loc)>,
    is_loose: bool,
}

#[derive(Default)]
pub struct VariadicFlows {
    groups: Vec<Flows>,
    /// The read that each argument is converted for.
    passed: FxHashMap<(SymbolId, ExprId), Ty>,
    reads_pointers: bool,
}

impl VariadicFlows {
    pub fn reads_pointers(&self) -> bool {
        self.reads_pointers
    }
}

impl Graph<'_> {
    pub fn add_variadic_reads(&mut self, variadics: &Variadics) {
        let types = &self.program.types;
        for group in &variadics.groups {
            let reads = Vec::from_iter(group.pointers.iter().map(|&ty| self.fresh_storage(ty)));
            let target = |read: &Ty| self.program.bare(self.target(*read).c);
            let address = reads
                .iter()
                .find(|read| reads.len() > 1 && target(read) == TypeId::VOID)
                .map(|read| read.slot);
            let is_loose = group.is_open
                || reads
                    .iter()
                    .any(|a| reads.iter().any(|b| a != b && are_related(self, target(a), target(b))));
            let is_seen_untyped =
                |read: &&Ty| (group.lends || address.is_some()) && types.size_of(target(read)) != Some(1);
            for read in Vec::from_iter(reads.iter().filter(is_seen_untyped)) {
                self.mark(read.slot, Facts::BOXED);
            }
            self.variadic_flows.reads_pointers |= !reads.is_empty();
            self.variadic_flows.groups.push(Flows { reads, address, arguments: Vec::new(), is_loose });
        }
    }
}

/// Whether gcc's builds get away with reading a pointer to one as a pointer to the other.
fn are_related(graph: &Graph, a: TypeId, b: TypeId) -> bool {
    let (program, types) = (graph.program, &graph.program.types);
    let first = |ty| Some(program.bare(types.records[types.record_id(ty)?].fields.first()?.ty));
    let head = |&ty: &TypeId| first(ty).or_else(|| Some(program.bare(types.element(ty)?)));
    let starts_with = |outer, inner| std::iter::successors(Some(outer), head).any(|ty| ty == inner);
    starts_with(a, b)
        || starts_with(b, a)
        || first(a).is_some() && first(a) == first(b)
        || types.is_integer(a) && types.is_integer(b) && types.size_of(a) == types.size_of(b)
        || types.is_pointer(a) && types.is_pointer(b)
        || types.signature(a).and(types.signature(b)).is_some()
}

impl Collector<'_, '_> {
    /// The slot of `va_arg`.
    pub fn read_variadic(&mut self, expr: ExprId) -> Slot {
        let (ty, group) = (self.body.exprs[expr].ty, self.survey.variadics.group_of(Some(self.symbol)));
        let reads = &self.graph.variadic_flows.groups[group].reads;
        match reads.iter().find(|read| self.program.bare(read.c) == self.program.bare(ty)) {
            Some(read) => {
                self.graph.nodes[read.slot.0 as usize].loc = self.graph.loc;
                read.slot
            }
            None => {
                let value = self.fresh_for(expr);
                self.note_passed_instance(value);
                value.slot
            }
        }
    }

    /// Nothing tells the reader of a generic struct which arguments it has.
    pub fn note_passed_instance(&mut self, value: Ty) {
        if self.graph.holds_instance(value.c) {
            self.graph.demote_to_words(value, Reason::Variadic);
        }
    }

    /// `usage` is what the library may do with it, should the list get there.
    pub fn pass_variadic(&mut self, arg: ExprId, number: usize, usage: Formatted) {
        let Group { lends, reads_numbers, reads_wide_numbers, .. } = self.survey.variadics.groups[number];
        let (c, loc) = (self.body.exprs[arg].ty, self.body.exprs[arg].loc);
        let is_null = matches!(self.body.kind(uncast(self.types, self.body, arg)), ExprKind::Null)
            || self.constant(arg) == Some(0);
        let flows = &mut self.graph.variadic_flows.groups[number];
        if is_null || !self.types.is_pointer(c) {
            let has_read = if self.types.size_of(c) < Some(8) { reads_numbers } else { reads_wide_numbers };
            flows.is_loose |= !is_null && self.types.is_integer(c) && !has_read && !lends;
            for read in flows.reads.clone().into_iter().filter(|_| is_null) {
                self.graph.mark(read.slot, Facts::NULLABLE);
            }
            let value = self.value(arg);
            return self.note_passed_instance(value);
        }
        let (reads, has_address) = (flows.reads.clone(), flows.address.is_some());
        let target = |ty| self.program.bare(self.types.pointee(ty).unwrap_or(TypeId::VOID));
        let typed = Vec::from_iter(reads.iter().copied().filter(|read| target(read.c) != TypeId::VOID));
        let is_for_library = lends && self.types.is_arithmetic(target(c)) && typed.len() == reads.len();
        let read = match (typed.iter().find(|read| target(read.c) == target(c)), &reads[..], &typed[..]) {
            (Some(&own), ..) => Some(own),
            (None, &[only], _) if !is_for_library => Some(only),
            (None, _, &[only]) if target(c) == TypeId::VOID => Some(only),
            _ => None,
        };
        // Casts elsewhere may make one struct a handle for another.
        let is_record = |ty| self.types.record_id(target(ty)).is_some();
        let is_unread = target(c) != TypeId::VOID
            && !(is_record(c) && typed.iter().any(|read| is_record(read.c)))
            && (has_address || is_for_library)
            && !typed.iter().any(|read| are_related(self.graph, target(read.c), target(c)));
        let value = self.value(if read.is_some() { arg } else { uncast(self.types, self.body, arg) });
        self.graph.loc = loc;
        if let Some(read) = read {
            self.graph.flow(value, read);
            self.graph.variadic_flows.passed.insert((self.symbol, arg), read);
        }
        let flows = &mut self.graph.variadic_flows.groups[number];
        flows.is_loose |= read.is_none() && !is_unread;
        flows.arguments.extend(value.slot.is_node().then_some((value.slot, loc)));
        if lends {
            self.note_formatted(arg, usage);
        }
    }
}

/// Makes words of the pointers of each group that has turned out loose, and says whether there was any.
pub fn loosen_unsure(graph: &mut Graph) -> bool {
    let (mut groups, mut has_changed) = (std::mem::take(&mut graph.variadic_flows.groups), false);
    for flows in &mut groups {
        if let Some(address) = flows.address.filter(|_| !flows.is_loose) {
            flows.is_loose = !only_shows_address(graph, address, &flows.arguments);
        }
        if flows.is_loose {
            for (argument, loc) in std::mem::take(&mut flows.arguments) {
                graph.loc = loc;
                graph.expose(argument, Reason::Variadic);
                graph.mark(argument, Facts::TO_WORD);
                has_changed = true;
            }
            for read in std::mem::take(&mut flows.reads) {
                graph.loc = graph.node(read.slot).loc;
                graph.expose(read.slot, Reason::Variadic);
                graph.demote_to_words(read, Reason::Variadic);
                has_changed = true;
            }
        }
    }
    graph.variadic_flows.groups = groups;
    has_changed
}

/// Whether the `void *` that is read is never followed. If so, notes what it needs of the arguments.
fn only_shows_address(graph: &mut Graph, address: Slot, arguments: &[(Slot, Loc)]) -> bool {
    let region = graph.compress(address);
    let is_word =
        |&(argument, _): &(Slot, Loc)| graph.facts(argument).intersects(Facts::WORD | Facts::FROM_WORD);
    if !graph.unused_regions.contains(&region)
        || graph.node(region).mixed.is_some()
        || arguments.iter().any(is_word)
    {
        return false;
    }
    let nodes = (0..graph.nodes.len() as u32).map(Slot).filter(|&node| graph.region(node) == region);
    let facts = nodes.fold(Facts::empty(), |all, node| all | graph.facts(node));
    if facts.contains(Facts::OBSERVED) {
        arguments
            .iter()
            .for_each(|&(argument, _)| graph.mark(argument, Facts::REMEMBERED | Facts::NULL_SENSITIVE));
    }
    // The end of a slice has no address of its own.
    if facts.intersects(Facts::COMPARED | Facts::OBSERVED) {
        arguments.iter().for_each(|&(argument, _)| graph.mark(argument, Facts::COMPARED | Facts::IDENTITY));
    }
    if facts.contains(Facts::COMPARED) {
        arguments.iter().for_each(|&(argument, _)| graph.mark(argument, Facts::BOXED));
    }
    let exact = Facts::RAW
        | Facts::ALIGNMENT_TESTED
        | Facts::WIDELY_ALIGNED
        | Facts::DISTANCE_SEEN
        | Facts::NEEDS_BASE;
    !facts.intersects(exact)
}

impl Pointers<'_> {
    /// The type that a variadic argument has to be passed as, if the program reads it.
    pub fn variadic_read(&self, symbol: SymbolId, arg: ExprId) -> Option<Ty> {
        self.graph.variadic_flows.passed.get(&(symbol, arg)).copied()
    }
}
