//! Checks the casts that leave memory managed although they change its type.
//!
//! After a cast from `void *` or from another struct, nothing proves that the
//! object has the type that it is cast to. It may have any type that the same casts connect.
//!
//! | Where two of the types first differ | The memory is |
//! |---|---|
//! | Nowhere: their pointers coincide | Managed |
//! | A pointer meets a number too small for an address, so neither can be read as the other | Raw, in case it is reused |
//! | The same, where one struct serves as the handle of another in units that cannot see it | Managed |
//! | Anything else | Mixed |

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::casts::{Cast, are_nested, starts_with};
use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::{Slot, Ty};
use crate::ctypes::{TypeId, TypeKind, Types};

/// Past this many types, pairs cost too much.
const MAX_TYPES: usize = 64;

#[derive(Default)]
pub struct Overlays {
    pub casts: Vec<Cast>,
    /// Each pointer to a struct's first member, after a pointer to that struct.
    pub heads: Vec<(Slot, Slot)>,
    /// The pointers to an element or a later member, after which the object goes on.
    pub inner: Vec<Slot>,
    /// The members that have been given one representation.
    twins: FxHashSet<(Slot, Slot)>,
}

/// Types that casts connect.
#[derive(Default)]
struct Family {
    nodes: Vec<Slot>,
    present: Vec<Ty>,
    taken: Vec<(Ty, Cast)>,
    /// The types whose objects may have neighbours.
    crowded: FxHashSet<TypeId>,
    /// The types that are cast to another.
    given: FxHashSet<TypeId>,
    /// Some cast is made where both of its types are complete.
    sees_layouts: bool,
    /// Some cast goes straight from one struct to another that does not contain it, and so means their layouts.
    is_strict: bool,
}

impl Family {
    /// Whether the casts only keep one struct behind a pointer to another, and take it out again.
    fn shares_handle(&self, graph: &Graph) -> bool {
        let program = graph.program;
        !self.sees_layouts
            && self.given.iter().all(|&ty| program.types.size_of(ty).is_some())
            && self.taken.iter().all(|(ty, _)| self.given.contains(&program.bare(ty.c)))
    }
}

pub fn settle(graph: &mut Graph) {
    // Members that coincide may point to different structs, which makes more casts.
    let mut checked = 0;
    while graph.overlays.casts.len() > checked {
        checked = graph.overlays.casts.len();
        let mut overlays = std::mem::take(&mut graph.overlays);
        settle_families(graph, &mut overlays);
        graph.overlays = overlays;
        super::casts::settle(graph);
    }
    graph.overlays = Overlays::default();
}

fn settle_families(graph: &mut Graph, Overlays { casts, heads, inner, twins }: &mut Overlays) {
    let pairs = || casts.iter().map(|cast| (cast.from, cast.to)).chain(heads.iter().copied());
    let mut connected = UnionFind::<u32>::new(graph.nodes.len());
    pairs().for_each(|(a, b)| _ = connected.union(graph.compress(a).0, graph.compress(b).0));
    let mut family_of = |graph: &mut Graph, node: Slot| connected.find_mut(graph.compress(node).0);
    let bare = |graph: &Graph, ty: Ty| graph.program.bare(ty.c);

    let mut families: FxHashMap<u32, Family> = FxHashMap::default();
    for &cast in &*casts {
        let [from, to] = [cast.from, cast.to].map(|node| graph.node(node).target);
        let (source, target) = (bare(graph, from), bare(graph, to));
        if graph.program.types.size_of(target).is_some()
            && target != TypeId::VOID
            && !starts_with(graph, source, target)
        {
            let taken = &mut families.entry(family_of(graph, cast.to)).or_default().taken;
            if taken.len() <= MAX_TYPES && taken.iter().all(|&(other, _)| bare(graph, other) != target) {
                taken.push((to, cast));
            }
        }
    }
    for cast in &*casts {
        let [source, target] = [cast.from, cast.to].map(|node| bare(graph, graph.node(node).target));
        let is_strict =
            ![source, target].contains(&TypeId::VOID) && !cast.opaque && !are_nested(graph, source, target);
        families.entry(family_of(graph, cast.to)).and_modify(|family| {
            family.given.insert(source);
            family.sees_layouts |= !cast.opaque;
            family.is_strict |= is_strict;
        });
    }
    for node in pairs().flat_map(<[Slot; 2]>::from) {
        families.entry(family_of(graph, node)).and_modify(|family| family.nodes.push(node));
        if let (Some(family), Some(content)) =
            (families.get_mut(&family_of(graph, node)), graph.content(node))
            && family.present.len() <= MAX_TYPES
            && family.present.iter().all(|&other| bare(graph, other) != bare(graph, content))
        {
            family.present.push(content);
        }
    }
    for &node in &*inner {
        if let (Some(family), Some(content)) =
            (families.get_mut(&family_of(graph, node)), graph.content(node))
        {
            family.crowded.insert(bare(graph, content));
        }
    }
    for &(whole, head) in &*heads {
        if families.contains_key(&family_of(graph, head)) {
            graph.views.push((whole, head));
        }
    }
    let mut families = Vec::from_iter(families);
    families.sort_by_key(|&(root, _)| root);
    families.iter().for_each(|(_, family)| settle_family(graph, family, twins));
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Alike,
    Unrelated,
    Confusable,
}

fn settle_family(graph: &mut Graph, family: &Family, unified: &mut FxHashSet<(Slot, Slot)>) {
    let (mut twins, mut worst) = (Vec::new(), (Fit::Alike, family.taken[0].1));
    for &(taken, cast) in &family.taken {
        let fits = family.present.iter().map(|&present| compare(graph, family, present, taken, &mut twins));
        let fit = if family.present.len() > MAX_TYPES { Some(Fit::Confusable) } else { fits.max() };
        worst = fit.filter(|&fit| fit > worst.0).map_or(worst, |fit| (fit, cast));
    }
    graph.loc = worst.1.loc;
    match worst.0 {
        fit if fit == Fit::Confusable || fit == Fit::Unrelated && family.is_strict => {
            return graph.mix(worst.1.to, graph.cause(Reason::Cast));
        }
        Fit::Unrelated if !family.shares_handle(graph) => {
            family.nodes.iter().for_each(|&node| graph.demote(node, Facts::RAW, Reason::Cast))
        }
        _ => {}
    }
    for (a, b) in twins.into_iter().filter(|(a, b)| a.slot != b.slot && unified.insert((a.slot, b.slot))) {
        graph.unify(a, b);
    }
}

/// How a `present` object fares as a `taken`. Adds the pointers that coincide to `twins`.
fn compare(graph: &Graph, family: &Family, present: Ty, taken: Ty, twins: &mut Vec<(Ty, Ty)>) -> Fit {
    let (program, types) = (graph.program, &graph.program.types);
    let (Some(size), Some(taken_size)) = (types.size_of(present.c), types.size_of(taken.c)) else {
        return Fit::Alike;
    };
    // Two of one generic struct may have different arguments.
    if [present, taken].iter().any(|&ty| graph.holds_instance(ty.c)) {
        return Fit::Confusable;
    }
    let [own, other] = [present, taken].map(|ty| {
        let mut found = Vec::new();
        pointers_in(graph, ty, 0, &mut found);
        found
    });
    let overflows = family.crowded.contains(&program.bare(present.c))
        && taken_size > size
        && !(own.is_empty() && other.is_empty());
    let shared =
        |list: Vec<(u64, Ty)>| Vec::from_iter(list.into_iter().filter(|&(at, _)| at < size.min(taken_size)));
    let (own, other) = (shared(own), shared(other));
    let points_to_struct =
        |ty: Ty| !graph.has_api && types.pointee(ty.c).and_then(|to| types.record_id(to)).is_some();
    let matches = |(a, b): &(&(u64, Ty), &(u64, Ty))| {
        a.0 == b.0
            && (program.bare(a.1.c) == program.bare(b.1.c) || points_to_struct(a.1) && points_to_struct(b.1))
    };
    let pairs: Vec<(Ty, Ty)> = own.iter().zip(&other).take_while(matches).map(|(a, b)| (a.1, b.1)).collect();
    let first_mismatch = [&own, &other].into_iter().filter_map(|list| Some(list.get(pairs.len())?.0)).min();
    twins.extend(pairs);
    match first_mismatch {
        None if !overflows => Fit::Alike,
        Some(at) if [present, taken].iter().any(|ty| has_small_number_at(types, ty.c, at)) => Fit::Unrelated,
        _ => Fit::Confusable,
    }
}

/// Whether the member at `offset` could not hold an address.
fn has_small_number_at(types: &Types, ty: TypeId, offset: u64) -> bool {
    match types.record_id(ty).map(|id| &types.records[id]) {
        Some(record) if !record.is_union => (record.fields.iter().rfind(|field| field.offset <= offset))
            .is_some_and(|field| has_small_number_at(types, field.ty, offset - field.offset)),
        _ => types.is_float(ty) || types.is_integer(ty) && types.size_of(ty) < Some(8),
    }
}

/// Lists the pointers, and whole arrays that hold some, with their offsets.
fn pointers_in(graph: &Graph, ty: Ty, offset: u64, found: &mut Vec<(u64, Ty)>) {
    let types = &graph.program.types;
    match types.record_id(ty.c) {
        Some(id) => {
            for (index, field) in types.records[id].fields.iter().enumerate() {
                pointers_in(graph, graph.field(id, index), offset + field.offset, found);
            }
        }
        None if types.holds_pointers(ty.c) || *types.kind(ty.c) == TypeKind::VaList => {
            found.push((offset, ty))
        }
        None => {}
    }
}
