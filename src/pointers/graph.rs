//! The nodes, the flows between them, and the regions of memory that they point into.
//!
//! Flows have a direction. Regions do not: they are joined by union-find, and a region that is
//! seen with two types is mixed. Pointers stored in a mixed region may be read as anything and
//! may hold anything, so they become words. The pointers into it are raw only on their way to a cast.

use index_vec::IndexVec;

use super::casts::Cast;
use super::distances::Meeting;
use super::extents::Extents;
use super::facts::{Cause, Facts, Reason};
use super::generics::Generics;
use super::layouts::Layouts;
use super::loans::Loans;
use super::observed::Observed;
use super::overlays::Overlays;
use super::owners::Owners;
use super::plan::Plan;
use super::tails::Tails;
use super::variadic_flows::VariadicFlows;
use super::{Slot, Ty};
use crate::ctypes::{Qualifiers, RecordId, TypeId, TypeKind};
use crate::ir::{ExprId, Program, SymbolId};
use crate::source::Loc;

pub struct Node {
    pub facts: Facts,
    pub target: Ty,
    pub cause: Option<Cause>,
    /// The pointer that it has its cause from.
    pub via: Slot,
    pub loc: Loc,
    /// The next node towards the one that represents the region.
    parent: Slot,
    /// The region's one type. Like the next two fields, it is valid only in the region's representative.
    content: Option<Ty>,
    /// Why the region has no one type.
    pub mixed: Option<Cause>,
    /// It has only `void *` nodes, which carry objects of several types.
    pub polymorphic: bool,
    /// The function that has made all its nodes, if there is one.
    pub scope: Option<SymbolId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Flow,
    /// One of the two flows between pointers that must have the same Go type.
    Same,
    /// The second points into the object that the first points to.
    Interior,
    /// The same, into its last member, which may run on past its declared size.
    Trailing,
    /// The same, into one of the rows that the first points to.
    Row,
    /// The second points to the struct that the first points into.
    Ascent,
}

impl Link {
    pub fn is_flow(self) -> bool {
        matches!(self, Link::Flow | Link::Same)
    }
}

/// A check that has to wait until the regions' types are known.
pub enum Deferred<'a> {
    Allocation {
        node: Slot,
        sizes: Sizes<'a>,
        is_zeroed: bool,
    },
    Copy {
        to: Slot,
        from: Slot,
        sizes: Sizes<'a>,
        loc: Loc,
    },
    Clear {
        node: Slot,
        sizes: Sizes<'a>,
        loc: Loc,
    },
    /// Whole elements of this size are moved or searched.
    Elements {
        node: Slot,
        sizes: Sizes<'a>,
        loc: Loc,
    },
    /// Generic code allocates, clears or copies some number of whole elements.
    Counted {
        node: Slot,
    },
    /// Go code reads or writes the memory as bytes.
    Bytewise {
        node: Slot,
        loc: Loc,
    },
}

impl Deferred<'_> {
    /// The pointers that it is about. One may be listed twice.
    pub fn nodes(&self) -> [Slot; 2] {
        match *self {
            Deferred::Copy { to, from, .. } => [to, from],
            Deferred::Allocation { node, .. }
            | Deferred::Clear { node, .. }
            | Deferred::Elements { node, .. }
            | Deferred::Counted { node }
            | Deferred::Bytewise { node, .. } => [node; 2],
        }
    }
}

/// Expressions whose product is a size in bytes.
#[derive(Clone)]
pub struct Sizes<'a> {
    pub body: &'a crate::ir::Body,
    pub factors: Vec<ExprId>,
    /// The size has other factors too, which a generic function works out.
    pub is_partial: bool,
}

impl<'a> Sizes<'a> {
    pub fn new(body: &'a crate::ir::Body, factors: Vec<ExprId>) -> Sizes<'a> {
        Sizes { body, factors, is_partial: false }
    }
}

pub struct Graph<'a> {
    pub program: &'a Program,
    pub nodes: Vec<Node>,
    pub links: Vec<(Slot, Slot, Link)>,
    /// Flows between different types, whose regions are not joined yet.
    pub casts: Vec<Cast>,
    /// Those that are settled too.
    pub all_casts: Vec<Cast>,
    pub viewed_regions: rustc_hash::FxHashSet<Slot>,
    pub views: Vec<(Slot, Slot)>,
    pub overlays: Overlays,
    pub extents: Extents,
    pub meetings: Vec<Meeting>,
    /// The pointers that are converted to integers.
    pub numbered: Vec<Slot>,
    pub has_pointers_from_integers: bool,
    pub layouts: Layouts,
    /// The records whose pointers are known to start as null.
    zeroed_records: rustc_hash::FxHashSet<RecordId>,
    /// The records that are incomplete in the unit being visited.
    pub opaque_records: &'a [RecordId],
    pub deferred: Vec<Deferred<'a>>,
    /// Storage whose pointers are to become words.
    pub word_storage: Vec<(Ty, Cause)>,
    /// Storage that lies off the Go heap.
    pub off_heap: Vec<(Ty, Cause)>,
    /// The pointers that the runtime may keep.
    pub kept_by_go: Vec<Slot>,
    pub loans: Loans,
    /// The pointers whose memory is also seen as a type that no node has.
    pub shared_views: Vec<(Slot, Ty)>,
    /// Callers lend Go's memory through an API, which has to find it again in each word that it reaches.
    pub has_api: bool,
    /// For a `void *` that is only converted to and from one type, that type.
    pub sole_types: rustc_hash::FxHashMap<Slot, Ty>,
    pub observed: Observed,
    pub variadic_flows: VariadicFlows,
    pub generics: Generics,
    pub owners: Owners,
    pub tails: Tails,
    /// The parameters that the user wants as slices.
    pub slice_params: Vec<Slot>,
    pub texts: super::texts::Texts,
    /// The function and the argument of each call that starts a thread.
    pub thread_starts: rustc_hash::FxHashMap<(SymbolId, ExprId), [Ty; 2]>,
    pub split_unions: rustc_hash::FxHashSet<RecordId>,
    /// The places in the C that are taken to demote nothing, to see what that would gain.
    pub ignored: rustc_hash::FxHashSet<Loc>,
    /// The regions that only null, or an address that is never followed, gets into.
    pub unused_regions: rustc_hash::FxHashSet<Slot>,
    /// The function that new nodes belong to.
    pub scope: Option<SymbolId>,
    /// The place in the C that new nodes and causes are reported at.
    pub loc: Loc,
    signatures: Vec<Box<[Slot]>>,
    fields: IndexVec<RecordId, Box<[Slot]>>,
}

impl<'a> Graph<'a> {
    pub fn new(program: &'a Program, plan: &Plan) -> Graph<'a> {
        let mut graph = Graph {
            program,
            nodes: Vec::new(),
            links: Vec::new(),
            casts: Vec::new(),
            all_casts: Vec::new(),
            overlays: Overlays::default(),
            extents: Extents::default(),
            meetings: Vec::new(),
            numbered: Vec::new(),
            has_pointers_from_integers: false,
            layouts: Layouts::default(),
            zeroed_records: Default::default(),
            views: Vec::new(),
            viewed_regions: Default::default(),
            opaque_records: &[],
            deferred: Vec::new(),
            word_storage: Vec::new(),
            off_heap: Vec::new(),
            kept_by_go: Vec::new(),
            loans: Loans::default(),
            has_api: plan.has_api,
            observed: Observed::default(),
            texts: Default::default(),
            slice_params: Vec::new(),
            owners: Owners::default(),
            tails: Tails::default(),
            thread_starts: Default::default(),
            split_unions: plan.split_unions.clone(),
            ignored: plan.ignored.clone(),
            variadic_flows: VariadicFlows::default(),
            generics: Generics::new(&plan.generics),
            unused_regions: Default::default(),
            scope: None,
            shared_views: Vec::new(),
            sole_types: Default::default(),
            loc: Loc::NONE,
            signatures: Vec::new(),
            fields: IndexVec::new(),
        };
        for (id, record) in program.types.records.iter_enumerated() {
            let is_overlaid = record.is_union && !plan.split_unions.contains(&id);
            let overlays_number = is_overlaid
                && record.fields.iter().any(|field| {
                    program.types.is_integer(program.types.innermost(field.ty))
                        && program.types.size_of(field.ty) > Some(4)
                });
            let slots = record
                .fields
                .iter()
                .map(|field| {
                    if record.go_name.is_some() {
                        return Slot::FOREIGN;
                    }
                    graph.loc = field.loc;
                    let ty = graph.fresh_storage(field.ty);
                    graph.loc = if is_overlaid { record.loc } else { field.loc };
                    if is_overlaid
                        || (field.offset % 8 != 0 || record.align < 8) && program.types.holds_pointers(ty.c)
                    {
                        graph.demote_to_words(ty, Reason::Overlaid);
                    }
                    if overlays_number && program.types.is_pointer(graph.innermost(ty).c) {
                        graph.mark(ty.slot, Facts::NUMBER);
                    }
                    ty.slot
                })
                .collect();
            graph.fields.push(slots);
        }
        graph.make_templates(&plan.generics);
        graph.add_tails(plan);
        graph
    }

    pub fn node(&self, slot: Slot) -> &Node {
        &self.nodes[slot.0 as usize]
    }

    pub fn node_mut(&mut self, slot: Slot) -> &mut Node {
        &mut self.nodes[slot.0 as usize]
    }

    pub fn facts(&self, slot: Slot) -> Facts {
        if slot.is_node() { self.node(slot).facts } else { Facts::empty() }
    }

    pub fn field(&self, record: RecordId, index: usize) -> Ty {
        Ty { c: self.program.types.records[record].fields[index].ty, slot: self.fields[record][index] }
    }

    pub fn signature(&self, function: Ty) -> Vec<Ty> {
        let Some(signature) = self.program.types.signature(function.c) else {
            return Vec::new();
        };
        let slots = function.slot.is_node().then(|| &self.signatures[function.slot.0 as usize]);
        std::iter::once(&signature.result)
            .chain(&signature.params)
            .enumerate()
            .map(|(index, &c)| Ty { c, slot: slots.map_or(Slot::FOREIGN, |slots| slots[index]) })
            .collect()
    }

    /// The slot of a function type whose result and parameters have these.
    pub fn list(&mut self, slots: Box<[Slot]>) -> Slot {
        self.signatures.push(slots);
        Slot(self.signatures.len() as u32 - 1)
    }

    /// What a pointer points to, as declared.
    pub fn target(&self, pointer: Ty) -> Ty {
        if pointer.slot.is_node() {
            return self.node(pointer.slot).target;
        }
        Ty::foreign(self.program.unit_of(self.program.types.pointee(pointer.c).unwrap_or(TypeId::VOID)))
    }

    /// Override headers mark the pointers that Go holds as integers with a `__cxgo_` typedef.
    pub fn is_foreign_word(&self, pointer: Ty) -> bool {
        let types = &self.program.types;
        let mut typedefs =
            std::iter::successors(types[pointer.c].typedef, |&id| types[types.typedefs[id].ty].typedef);
        typedefs.any(|id| types.typedefs[id].name.bytes().starts_with(b"__cxgo_"))
    }

    /// The type inside any arrays.
    pub fn innermost(&self, ty: Ty) -> Ty {
        ty.with(self.program.types.innermost(ty.c))
    }

    pub fn fresh(&mut self, c: TypeId) -> Ty {
        let (program, types) = (self.program, &self.program.types);
        let slot = match types.kind(c) {
            &TypeKind::Record(record) => self.fresh_instance(record),
            TypeKind::Array(element, _) => self.fresh(*element).slot,
            TypeKind::Pointer(_) | TypeKind::NullPointer => {
                let target = self.program.unit_of(types.pointee(c).unwrap_or(TypeId::VOID));
                let target = self.fresh_storage(target);
                let pointer = self.pointer_to(target);
                // Like a `void *`, it takes the type of what it is given.
                self.node_mut(pointer).content.take_if(|_| program.is_unprototyped(target.c));
                pointer
            }
            TypeKind::Function(signature) => {
                let parts = std::iter::once(&signature.result).chain(&signature.params);
                let slots = parts.map(|&part| self.fresh(part).slot).collect();
                self.list(slots)
            }
            _ => Slot::NONE,
        };
        if types[c].qualifiers.contains(Qualifiers::ATOMIC) {
            self.demote_to_words(Ty { c, slot }, Reason::Atomic);
        }
        Ty { c, slot }
    }

    /// Nodes for a value that lies in memory.
    pub fn fresh_storage(&mut self, c: TypeId) -> Ty {
        let ty = self.fresh(c);
        self.mark_stored(ty);
        ty
    }

    pub fn mark_stored(&mut self, ty: Ty) {
        if self.program.types.is_pointer(self.innermost(ty).c) {
            self.mark(ty.slot, Facts::STORED | Facts::LOADED);
        }
    }

    /// The storage starts as zero bits, so its pointers are null though nobody wrote that.
    pub fn mark_zeroed(&mut self, storage: Ty) {
        let (storage, types) = (self.innermost(storage), &self.program.types);
        if types.is_pointer(storage.c) {
            self.mark(storage.slot, Facts::NULLABLE);
        } else if let Some(record) = types.record_id(storage.c).filter(|&id| self.zeroed_records.insert(id)) {
            (0..types.records[record].fields.len())
                .for_each(|index| self.mark_zeroed(self.field(record, index)));
        }
    }

    /// A new node, in a region of its own.
    pub fn pointer_to(&mut self, target: Ty) -> Slot {
        let slot = Slot(self.nodes.len() as u32);
        let is_text =
            matches!(self.program.types.kind(target.c), TypeKind::Int(crate::ctypes::IntKind::Char));
        self.nodes.push(Node {
            facts: if is_text { Facts::empty() } else { Facts::BYTES },
            target,
            cause: None,
            via: Slot::NONE,
            loc: self.loc,
            parent: slot,
            content: Some(target).filter(|target| !self.program.types.is_void(target.c)),
            mixed: None,
            polymorphic: false,
            scope: self.scope,
        });
        slot
    }

    pub fn cause(&self, reason: Reason) -> Cause {
        Cause { reason, loc: self.loc }
    }

    pub fn mark(&mut self, slot: Slot, facts: Facts) {
        if slot.is_node() {
            self.node_mut(slot).facts |= facts;
        }
    }

    /// Adds facts that make the pointer unmanaged, and keeps the first reason for `--explain`.
    pub fn demote(&mut self, slot: Slot, facts: Facts, reason: Reason) {
        if slot.is_node() && !self.ignored.contains(&self.loc) {
            let cause = self.cause(reason);
            let node = self.node_mut(slot);
            node.facts |= facts;
            node.cause.get_or_insert(cause);
        }
    }

    /// Makes words of all the pointers in `storage`, since other code may see them as numbers.
    pub fn demote_to_words(&mut self, storage: Ty, reason: Reason) {
        if !self.ignored.contains(&self.loc) {
            self.word_storage.push((storage, self.cause(reason)));
        }
    }

    /// Records that the address escapes as a number, and so may come back as a pointer to any type.
    pub fn expose(&mut self, slot: Slot, reason: Reason) {
        if slot.is_node() {
            self.mark(slot, Facts::STORED);
            self.mark(slot, if reason == Reason::ToInteger { Facts::empty() } else { Facts::KEEPS_BITS });
            self.lose_type(slot, reason);
        }
    }

    /// The objects that reach `slot` may be seen as any type.
    pub fn lose_type(&mut self, slot: Slot, reason: Reason) {
        if !self.ignored.contains(&self.loc) {
            self.demote(slot, Facts::RAW, reason);
            self.mix(slot, self.cause(reason));
        }
    }

    /// Gives up on the one type of the region that `slot` points into.
    pub fn mix(&mut self, slot: Slot, cause: Cause) {
        let region = self.compress(slot);
        let node = self.node_mut(region);
        if node.mixed.is_none() {
            node.mixed = Some(cause);
            let content = node.content.take();
            self.word_storage.extend(content.map(|content| (content, cause)));
        }
    }

    /// The node that represents the region that `slot` points into.
    pub fn region(&self, mut slot: Slot) -> Slot {
        while self.node(slot).parent != slot {
            slot = self.node(slot).parent;
        }
        slot
    }

    /// Like `region`, with path compression.
    pub fn compress(&mut self, mut slot: Slot) -> Slot {
        let region = self.region(slot);
        while slot != region {
            slot = std::mem::replace(&mut self.node_mut(slot).parent, region);
        }
        region
    }

    /// The one type that the region holds.
    pub fn content(&self, slot: Slot) -> Option<Ty> {
        self.node(self.region(slot)).content
    }

    /// Gives a type to a region that has none.
    pub fn set_content(&mut self, slot: Slot, content: Ty) {
        let region = self.compress(slot);
        self.node_mut(region).content = Some(content);
    }

    /// Whether no code has given the region a type, or taken it away.
    pub fn is_untyped(&self, slot: Slot) -> bool {
        matches!(self.node(self.region(slot)), Node { content: None, mixed: None, polymorphic: false, .. })
    }

    /// Whether values of the two types differ at most in what their pointers point to.
    fn are_congruent(&self, a: TypeId, b: TypeId) -> bool {
        let (program, types) = (self.program, &self.program.types);
        let is_code = |ty| types.pointee(ty).map(|target| types.signature(target).is_some());
        match (types.signature(a), types.signature(b)) {
            _ if program.bare(a) == program.bare(b) => a != TypeId::PARAMETER,
            _ if self.has_api => false,
            (Some(a), Some(b)) => {
                let mut parts = a.params.iter().zip(&b.params).chain([(&a.result, &b.result)]);
                a.variadic == b.variadic
                    && a.params.len() == b.params.len()
                    && parts.all(|(&a, &b)| self.are_congruent(a, b))
            }
            _ => is_code(a).is_some() && is_code(a) == is_code(b),
        }
    }

    /// The type of what one pointer points to, which it may have in a mixed region too.
    pub fn own_content(&self, slot: Slot) -> Option<Ty> {
        let target = self.node(slot).target;
        match self.node(self.region(slot)) {
            Node { mixed: None, content, .. } => *content,
            _ if self.has_api => None,
            _ if self.program.types.is_void(target.c) => self.sole_types.get(&slot).copied(),
            _ => Some(target),
        }
    }

    /// Unites two regions, and the pointers that they hold. They become mixed if their types differ.
    pub fn join(&mut self, a: Slot, b: Slot) {
        let (a, b) = (self.compress(a), self.compress(b));
        if a == b {
            return;
        }
        let (kept, merged) = if a.0 < b.0 { (a, b) } else { (b, a) };
        let clash = matches!((self.node(a).content, self.node(b).content), (Some(a), Some(b)) if a != b && !self.are_congruent(a.c, b.c))
            || self.node(a).polymorphic
            || self.node(b).polymorphic;
        let earlier = self.node(a).mixed.or(self.node(b).mixed);
        if let Some(cause) = earlier.or(clash.then(|| self.cause(Reason::Cast))) {
            self.mix(a, cause);
            self.mix(b, cause);
        }
        self.node_mut(merged).parent = kept;
        let scope = self.node(merged).scope;
        self.node_mut(kept).scope.take_if(|&mut own| Some(own) != scope);
        match (self.node(kept).content, self.node(merged).content) {
            (Some(first), Some(second)) => {
                self.unify(first, second);
                // Whole runs of these are copied, so they need one Go type or none.
                if [first, second].iter().all(|ty| self.program.types.is_pointer(ty.c) && ty.slot.is_node()) {
                    crate::stack::deeper(|| self.join(first.slot, second.slot));
                }
            }
            (None, second) => self.node_mut(kept).content = second,
            (Some(_), None) => {}
        }
    }
}
