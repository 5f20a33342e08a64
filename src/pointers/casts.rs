//! Decides what each cast between pointer types means for the memory behind it.
//!
//! A cast that joins two types in one region makes it mixed, and so raw. Three kinds need not:
//! between two structs, of which one may be the other's start; between types without pointers;
//! and through a `void *` that gives objects back as the types they came with. `overlays` checks
//! that the first and the last are harmless even if an object is taken for another type.

use rustc_hash::FxHashMap;

use super::adjacency::spread_backward;
use super::byte_sizes::trailing_length;
use super::facts::Facts;
use super::graph::Graph;
use super::{Slot, Ty};
use crate::ctypes::TypeId;
use crate::source::Loc;

const BOUNDS: Facts = Facts::INDEXED.union(Facts::SPAN).union(Facts::NEEDS_BASE);

#[derive(Clone, Copy)]
pub struct Cast {
    pub from: Slot,
    pub to: Slot,
    pub loc: Loc,
    /// One of the types is incomplete in the unit that casts, which so cannot mean its layout.
    pub opaque: bool,
}

pub fn settle(graph: &mut Graph) {
    // A join of two function types makes casts of their parameters.
    while !graph.casts.is_empty() {
        let all = std::mem::take(&mut graph.casts);
        graph.all_casts.extend(&all);
        settle_each(graph, all);
    }
}

fn settle_each(graph: &mut Graph, all: Vec<Cast>) {
    let (mut untyped, direct): (Vec<Cast>, Vec<Cast>) = all
        .into_iter()
        .partition(|cast| [cast.from, cast.to].iter().any(|&node| target(graph, node) == TypeId::VOID));
    let (simple, direct): (Vec<Cast>, Vec<Cast>) =
        direct.into_iter().partition(|cast| is_indirect(graph, cast));
    simple.iter().for_each(|cast| join(graph, cast));
    // Joining pointers to pointers joins what they point to, so those go first.
    loop {
        let (indirect, rest): (Vec<Vec<Cast>>, Vec<Vec<Cast>>) = by_untyped_region(graph, untyped)
            .into_iter()
            .partition(|group| group.iter().any(|cast| is_indirect(graph, cast)));
        untyped = rest.concat();
        indirect.iter().flatten().for_each(|cast| join(graph, cast));
        if indirect.is_empty() {
            break;
        }
    }

    spread_backward(graph, BOUNDS | Facts::STORED);
    let mut needs: FxHashMap<Slot, Facts> = FxHashMap::default();
    for node in (0..graph.nodes.len() as u32).map(Slot) {
        if target(graph, node) == TypeId::VOID {
            *needs.entry(graph.compress(node)).or_default() |= graph.facts(node);
        }
    }
    for group in by_untyped_region(graph, untyped) {
        let region = graph.region(untyped_end(graph, &group[0]));
        settle_untyped(graph, region, needs.get(&region).copied().unwrap_or(Facts::all()), &group);
    }
    direct.iter().for_each(|cast| settle_direct(graph, cast));
}

fn target(graph: &Graph, node: Slot) -> TypeId {
    graph.program.bare(graph.node(node).target.c)
}

fn join(graph: &mut Graph, cast: &Cast) {
    graph.loc = cast.loc;
    graph.join(cast.from, cast.to);
}

/// Whether either side points to a pointer or a function.
pub fn is_indirect(graph: &Graph, cast: &Cast) -> bool {
    let types = &graph.program.types;
    [cast.from, cast.to]
        .into_iter()
        .map(|node| graph.innermost(graph.node(node).target).c)
        .any(|ty| types.is_pointer(ty) || types.signature(ty).is_some())
}

fn untyped_end(graph: &Graph, cast: &Cast) -> Slot {
    if target(graph, cast.from) == TypeId::VOID { cast.from } else { cast.to }
}

fn by_untyped_region(graph: &mut Graph, casts: Vec<Cast>) -> Vec<Vec<Cast>> {
    let mut keyed: Vec<(u32, Cast)> =
        casts.into_iter().map(|cast| (graph.compress(untyped_end(graph, &cast)).0, cast)).collect();
    keyed.sort_by_key(|&(region, _)| region);
    keyed.chunk_by(|a, b| a.0 == b.0).map(|group| group.iter().map(|&(_, cast)| cast).collect()).collect()
}

fn settle_untyped(graph: &mut Graph, region: Slot, needs: Facts, casts: &[Cast]) {
    let types_at = |end: fn(&Cast) -> Slot| {
        let mut types: Vec<TypeId> =
            casts.iter().map(|cast| target(graph, end(cast))).filter(|&ty| ty != TypeId::VOID).collect();
        types.sort();
        types.dedup();
        types
    };
    let (given, mut taken) = (types_at(|cast| cast.from), types_at(|cast| cast.to));
    let content = graph.content(region).map(|content| graph.program.bare(content.c));
    taken.extend(content);
    let all = || given.iter().chain(&taken).copied();
    let has_one_type = all().all(|ty| Some(ty) == all().next());
    if has_one_type || graph.node(region).mixed.is_some() || needs.contains(Facts::ALLOCATED) {
        return casts.iter().for_each(|cast| join(graph, cast));
    }

    let is_answered = |ours: &[TypeId], theirs: &[TypeId]| {
        ours.iter().all(|&a| theirs.iter().any(|&b| a == b || are_nested(graph, a, b)))
    };
    let comes_back = content.is_none()
        && !needs.intersects(BOUNDS)
        && all().count() <= MAX_VARIANTS
        && is_answered(&taken, &given)
        && is_answered(&given, &taken);
    let is_bytes = |node| [TypeId::VOID, TypeId::UCHAR].contains(&target(graph, node));
    if comes_back {
        graph.node_mut(region).polymorphic = true;
        casts.iter().for_each(|cast| view(graph, cast));
        graph.overlays.casts.extend(casts);
    } else if all().all(|ty| is_plain_data(graph, ty))
        && content.is_none_or(|ty| ty == TypeId::UCHAR)
        && casts.iter().all(|cast| is_bytes(cast.to) || can_be_reinterpreted(graph, cast.to))
    {
        graph.share_with_go(region, Ty::foreign(TypeId::CHAR_POINTER));
        for cast in casts {
            if [cast.from, cast.to]
                .iter()
                .all(|&node| [TypeId::VOID, TypeId::UCHAR].contains(&target(graph, node)))
            {
                join(graph, cast)
            } else {
                reinterpret(graph, cast)
            }
        }
    } else {
        casts.iter().for_each(|cast| join(graph, cast));
    }
}

/// Past this many types, a `void *` is an allocator's or a container's, and pairs cost too much.
const MAX_VARIANTS: usize = 64;

fn settle_direct(graph: &mut Graph, cast: &Cast) {
    let (from, to) = (target(graph, cast.from), target(graph, cast.to));
    let types = &graph.program.types;
    let needs = graph.facts(cast.to);
    let are_records = types.record_id(from).and(types.record_id(to)).is_some();
    let are_plain = is_plain_data(graph, from) && is_plain_data(graph, to);
    let may_share_start = !graph.has_api && (!are_plain || needs.contains(Facts::STORED));
    if are_records
        && !needs.intersects(BOUNDS)
        && (cast.opaque || may_share_start || are_nested(graph, from, to))
    {
        view(graph, cast);
        graph.overlays.casts.push(*cast);
    } else if are_plain && can_be_reinterpreted(graph, cast.to) {
        reinterpret(graph, cast);
    } else {
        join(graph, cast);
    }
}

/// Whether `result` may point to memory of another type without pointers.
fn can_be_reinterpreted(graph: &Graph, result: Slot) -> bool {
    !graph.facts(result).contains(Facts::STORED) && trailing_length(graph, target(graph, result)).is_none()
}

fn is_plain_data(graph: &Graph, ty: TypeId) -> bool {
    !graph.program.types.holds_pointers(ty) && graph.program.types.size_of(ty).is_some_and(|size| size > 0)
}

pub fn are_nested(graph: &Graph, a: TypeId, b: TypeId) -> bool {
    starts_with(graph, a, b) || starts_with(graph, b, a)
}

/// Whether one struct starts with the other (C11 6.7.2.1).
pub fn starts_with(graph: &Graph, outer: TypeId, inner: TypeId) -> bool {
    let types = &graph.program.types;
    let first_member = |&ty: &TypeId| {
        let record = &types.records[types.record_id(ty)?];
        let first = record.fields.first().filter(|field| field.offset == 0 && !record.is_union)?;
        Some(graph.program.bare(first.ty))
    };
    types.record_id(inner).is_some() && std::iter::successors(Some(outer), first_member).any(|ty| ty == inner)
}

/// One object under another type. Whatever mixes the region of either mixes both.
pub fn view(graph: &mut Graph, cast: &Cast) {
    graph.mark(cast.from, Facts::VIEW_SOURCE | Facts::BYTES);
    graph.mark(cast.to, Facts::VIEWED | Facts::SOLITARY);
    graph.views.push((cast.from, cast.to));
}

fn reinterpret(graph: &mut Graph, cast: &Cast) {
    graph.mark(cast.from, Facts::RECAST | Facts::BYTES);
    graph.mark(cast.to, Facts::REINTERPRETED);
    // The new type may cover the members after the old one.
    let [from, to] = [cast.from, cast.to].map(|node| graph.program.types.size_of(target(graph, node)));
    if let Some(bytes) =
        to.filter(|_| to > from && graph.program.types.record_id(target(graph, cast.to)).is_some())
    {
        graph.extents.need_unchecked(cast.to, bytes.try_into().unwrap_or(u32::MAX));
    }
}
