//! Finds the types that leave the fewest conversions at the meetings.
//!
//! Each type in turn is offered to all that can have it, and a minimum cut says which of them take it. This is the
//! alpha-expansion of Boykov, Veksler and Zabih. `int` comes first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::meetings::{End, Meetings};
use super::{BodyTypes, INT, Integers};
use crate::analysis::cut::Costs;
use crate::analysis::{Exactness, Interval, Ranges};
use crate::ctypes::{IntKind, RecordId, TypeId, TypeKind};
use crate::ir::{ExprId, Holder, SymbolId};
use crate::pointers::Pointers;

/// The two sides of a cut.
const CHANGES: usize = 0;
const KEEPS: usize = 1;

/// The cost of a conversion. A leaning costs less, so it only settles a tie.
const CONVERSION: u64 = 16;
const LEANING: u64 = 1;
/// Each type that is offered takes a round over all nodes.
const MOST_TYPES: usize = 32;

#[derive(Clone, Copy)]
enum Subject {
    Type,
    Holder(Holder),
    Operation(SymbolId, ExprId),
}

struct Node {
    subject: Subject,
    declared: TypeId,
    chosen: TypeId,
    freedom: Freedom,
    /// As in an `Operation`.
    values: Interval,
    used_bits: Option<u32>,
    shift: u32,
    times_ordered: u64,
}

/// Whoever edits the Go may give a variable more values, and `int` has room for those.
#[derive(Clone, Copy, PartialEq)]
enum Freedom {
    None,
    ToInt,
    /// It is an operation, or a local that only holds copies.
    Full,
}

struct Graph<'a> {
    pointers: &'a Pointers<'a>,
    ranges: &'a Ranges<'a>,
    nodes: Vec<Node>,
    holders: FxHashMap<Holder, usize>,
    types: FxHashMap<TypeId, usize>,
    pinned: FxHashSet<Holder>,
    updated: FxHashSet<Holder>,
    counters: FxHashSet<Holder>,
}

pub fn choose(pointers: &Pointers, ranges: &Ranges, mut found: Vec<Meetings>, offers_int: bool) -> Integers {
    let updates = || found.iter().flat_map(|own| &own.updated);
    let mut graph = Graph {
        pointers,
        ranges,
        nodes: Vec::new(),
        holders: FxHashMap::default(),
        types: FxHashMap::default(),
        pinned: found.iter().flat_map(|own| &own.pinned).copied().collect(),
        updated: updates().map(|&(holder, _)| holder).collect(),
        counters: updates()
            .filter(|update| update.1 == Exactness::Counted)
            .map(|&(holder, _)| holder)
            .collect(),
    };
    let mut pairs = Vec::new();
    for (symbol, own) in found.iter().enumerate() {
        graph.add(SymbolId::new(symbol), own, &mut pairs);
    }
    let links = Links::new(graph.nodes.len(), pairs);
    let mut meetings = FxHashMap::<TypeId, usize>::default();
    for (index, node) in graph.nodes.iter().enumerate() {
        *meetings.entry(graph.bare(node.declared)).or_default() += links.of(index).count();
    }
    let mut others = Vec::from_iter(meetings.into_iter().filter(|&(ty, _)| ty != INT));
    others.sort_by_key(|&(ty, count)| (std::cmp::Reverse(count), ty));
    for ty in
        offers_int.then_some(INT).into_iter().chain(others.into_iter().map(|(ty, _)| ty).take(MOST_TYPES))
    {
        graph.expand(ty, &links);
    }

    let bodies = found.iter_mut().map(|own| BodyTypes {
        needless_conversions: std::mem::take(&mut own.needless_conversions),
        plain_shifts: std::mem::take(&mut own.plain_shifts),
        operations: FxHashMap::default(),
    });
    let mut integers = Integers { bodies: bodies.collect(), ..Integers::default() };
    for node in graph.nodes.iter().filter(|node| node.chosen != node.declared) {
        match node.subject {
            Subject::Holder(holder) => _ = integers.holders.insert(holder, node.chosen),
            Subject::Operation(symbol, expr) => {
                _ = integers.bodies[symbol].operations.insert(expr, node.chosen)
            }
            Subject::Type => {}
        }
    }
    integers
}

impl Graph<'_> {
    fn bare(&self, ty: TypeId) -> TypeId {
        self.pointers.program().bare(ty)
    }

    fn all_of(&self, ty: TypeId) -> Interval {
        Interval::of(self.pointers.program().types.int_range(ty))
    }

    fn push(&mut self, subject: Subject, ty: TypeId, values: Interval) -> usize {
        let is_free = !matches!(subject, Subject::Type) && self.bare(ty) != INT;
        self.nodes.push(Node {
            subject,
            declared: ty,
            chosen: ty,
            values,
            freedom: if is_free { Freedom::Full } else { Freedom::None },
            used_bits: None,
            shift: 0,
            times_ordered: 0,
        });
        self.nodes.len() - 1
    }

    fn of_type(&mut self, ty: TypeId) -> usize {
        let ty = if self.bare(ty) == INT { INT } else { ty };
        if !self.types.contains_key(&ty) {
            let node = self.push(Subject::Type, ty, Interval::ANY);
            self.types.insert(ty, node);
        }
        self.types[&ty]
    }

    fn of_holder(&mut self, holder: Holder, ty: TypeId) -> usize {
        if let Some(&node) = self.holders.get(&holder) {
            return node;
        }
        let program = self.pointers.program();
        let node = if self.is_free(holder, ty) {
            let node = self.push(Subject::Holder(holder), ty, self.ranges.of_holder(holder));
            let is_local = matches!(holder, Holder::Local(id, local) if program.body(id).is_some_and(|body| !body.params.contains(&local)));
            if !is_local || self.updated.contains(&holder) || program.types[ty].typedef.is_some() {
                self.nodes[node].freedom = Freedom::ToInt;
            }
            node
        } else {
            self.of_type(ty)
        };
        self.holders.insert(holder, node);
        node
    }

    fn is_free(&self, holder: Holder, ty: TypeId) -> bool {
        let (program, pointers) = (self.pointers.program(), self.pointers);
        let TypeKind::Int(kind) = *program.types.kind(ty) else { return false };
        let has_room = match holder {
            Holder::Member(record, _) if program.types.records[record].is_tuple => true,
            Holder::Member(record, _) => {
                pointers.proofs.is_sealed(record) && (kind.bits() == 64 || self.lacks_layout_of_c(record))
            }
            // The runtime may be handed such a function.
            Holder::Local(id, _) | Holder::Symbol(id) => {
                !pointers.is_allocator(id) && !program.adapters.contains(&id)
            }
        };
        let is_argument_count =
            matches!(holder, Holder::Local(id, _) if program.main == Some(id) && !program.has_go_callers);
        has_room
            && matches!(kind.bits(), 32 | 64)
            && !self.pinned.contains(&holder)
            && (is_argument_count || !holder.is_named_by_go(program))
    }

    fn lacks_layout_of_c(&self, record: RecordId) -> bool {
        let (pointers, types) = (self.pointers, &self.pointers.program().types);
        let is_wider = |index: usize| {
            let field = pointers.field(record, index);
            types.is_pointer(field.c) && pointers.properties(field).has_bounds
        };
        pointers.observation(record).is_none()
            && !pointers.may_be_off_heap(record)
            && pointers.type_parameter_count(crate::pointers::Owner::Record(record)) == 0
            && (0..types.records[record].fields.len()).any(is_wider)
    }

    fn add(&mut self, symbol: SymbolId, found: &Meetings, pairs: &mut Vec<(usize, usize)>) {
        let first = self.nodes.len();
        for operation in &found.operations {
            let node = self.push(Subject::Operation(symbol, operation.expr), operation.ty, operation.values);
            (self.nodes[node].used_bits, self.nodes[node].shift) = (operation.used_bits, operation.shift);
        }
        let node = |this: &mut Self, end: End| match end {
            End::Any => this.of_type(TypeId::VOID),
            End::Fixed(ty) => this.of_type(ty),
            End::Holder(holder, ty) => this.of_holder(holder, ty),
            End::Operation(index) => first + index,
        };
        for &(one, other) in &found.pairs {
            let pair = [one, other].map(|end| node(self, end));
            let is_open = pair.iter().any(|&end| !matches!(self.nodes[end].subject, Subject::Type));
            pairs.extend([(pair[0], pair[1]), (pair[1], pair[0])].into_iter().filter(|_| is_open));
        }
        for &end in &found.ordered {
            let ordered = node(self, end);
            self.nodes[ordered].times_ordered += 1;
        }
    }

    /// Gives the type `ty` to the set of nodes with which that saves most.
    fn expand(&mut self, ty: TypeId, links: &Links) {
        let has_type = |node: &Node| self.bare(node.chosen) == ty;
        let is_open = |node: &Node| !has_type(node) && self.as_offered(node, ty).is_some();
        // The nodes that may change and that could gain, each with its number in the cut.
        let starts = (0..self.nodes.len()).filter(|&node| has_type(&self.nodes[node]) || ty == INT);
        let (mut open, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut pending = match ty {
            INT => Vec::from_iter(starts),
            _ => Vec::from_iter(starts.flat_map(|node| links.of(node))),
        };
        while let Some(node) = pending.pop() {
            if !numbers.contains_key(&node) && is_open(&self.nodes[node]) {
                numbers.insert(node, KEEPS + 1 + open.len());
                open.push(node);
                pending.extend(links.of(node));
            }
        }
        let mut costs = Costs::default();
        for (&index, own) in open.iter().zip(KEEPS + 1..) {
            let node = &self.nodes[index];
            for other in links.of(index) {
                let are_alike = self.bare(node.chosen) == self.bare(self.nodes[other].chosen);
                match numbers.get(&other) {
                    Some(&number) if are_alike => costs.add(own, number, CONVERSION),
                    // These meet for free only if both change.
                    Some(&number) if own < number => {
                        costs.add(CHANGES, own, CONVERSION);
                        costs.add(own, number, CONVERSION);
                    }
                    None if are_alike => costs.add(own, KEEPS, CONVERSION),
                    None if has_type(&self.nodes[other]) => costs.add(CHANGES, own, CONVERSION),
                    _ => {}
                }
            }
            match node.subject {
                Subject::Holder(holder) if ty == INT && self.leans_to_int(holder, node.declared) => {
                    costs.add(CHANGES, own, LEANING)
                }
                Subject::Holder(_) if self.as_offered(node, ty) == Some(TypeId::CHAR) => {
                    costs.add(own, KEEPS, node.times_ordered * CONVERSION + LEANING)
                }
                Subject::Holder(_) => costs.add(own, KEEPS, 4 * LEANING),
                Subject::Operation(..) | Subject::Type => {}
            }
        }
        let changes = costs.cut(KEEPS + 1 + open.len());
        for (node, _) in open.into_iter().zip(&changes[KEEPS + 1..]).filter(|&(_, &changes)| changes) {
            self.nodes[node].chosen = self.as_offered(&self.nodes[node], ty).unwrap_or(ty);
        }
    }

    /// A type that was picked for its width says something, and a counter that overflows should wrap as gcc's does.
    fn leans_to_int(&self, holder: Holder, declared: TypeId) -> bool {
        let types = &self.pointers.program().types;
        *types.kind(declared) == TypeKind::Int(IntKind::Int)
            && types[declared].typedef.is_none()
            && !self.counters.contains(&holder)
            && !matches!(holder, Holder::Member(record, _) if !types.records[record].is_tuple)
    }

    /// A C type that is `ty` in Go, and that the node can have.
    fn as_offered(&self, node: &Node, ty: TypeId) -> Option<TypeId> {
        let (types, is_holder) = (&self.pointers.program().types, matches!(node.subject, Subject::Holder(_)));
        let offers = match *types.kind(ty) {
            _ if node.freedom == Freedom::None => return None,
            _ if ty == self.bare(node.declared) => return Some(node.declared),
            _ if ty != INT && node.freedom == Freedom::ToInt => return None,
            TypeKind::Int(IntKind::UChar) if is_holder => &[TypeId::UCHAR, TypeId::CHAR][..],
            TypeKind::Enum(_) if !is_holder => &[],
            _ => &[ty],
        };
        let fits = |&ty: &TypeId| {
            let bits = types.int_range(ty).map_or(0, |range| range.bits);
            bits > node.shift
                && (self.all_of(ty).contains(node.values) || node.used_bits.is_some_and(|used| used <= bits))
        };
        offers.iter().copied().find(fits)
    }
}

/// The nodes that each one meets, once for each meeting.
struct Links {
    starts: Vec<usize>,
    pairs: Vec<(usize, usize)>,
}

impl Links {
    fn new(count: usize, mut pairs: Vec<(usize, usize)>) -> Links {
        pairs.sort_unstable();
        let mut starts = vec![0; count + 1];
        pairs.iter().for_each(|&(node, _)| starts[node + 1] += 1);
        (0..count).for_each(|node| starts[node + 1] += starts[node]);
        Links { starts, pairs }
    }

    fn of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.pairs[self.starts[node]..self.starts[node + 1]].iter().map(|&(_, other)| other)
    }
}
