//! Checks the operations that count in bytes, once the type of each region is known.
//!
//! An allocation, copy or fill that covers whole elements stays typed. Any other sees the bytes of
//! its memory, whose pointers then have to be words.

use super::facts::{Facts, Reason};
use super::graph::{Deferred, Graph, Sizes};
use super::sizes::{Count, element_count};
use super::{Slot, Ty};
use crate::ctypes::{ArrayLength, TypeId, TypeKind};
use crate::source::Loc;

fn count(graph: &Graph, sizes: &Sizes, element: Ty) -> Option<Count> {
    let size = graph.program.types.size_of(element.c)?;
    let count = element_count(&graph.program.types, sizes.body, &sizes.factors, size)?;
    // Any number stands for what is not known.
    Some(if sizes.is_partial { Count { times: u64::MAX, by_sizeof: false, ..count } } else { count })
}

/// The size, if it is a constant.
fn bytes(graph: &Graph, sizes: &Sizes) -> Option<u64> {
    let types = &graph.program.types;
    element_count(types, sizes.body, &sizes.factors, 1)
        .filter(|_| !sizes.is_partial)?
        .constant(types, sizes.body)
}

/// The declared length of the array that a record ends in.
pub fn trailing_length(graph: &Graph, ty: TypeId) -> Option<u64> {
    let types = &graph.program.types;
    let record = &types.records[types.record_id(ty)?];
    let first_candidate = if record.is_union && !graph.split_unions.contains(&types.record_id(ty)?) {
        0
    } else {
        record.fields.len().saturating_sub(1)
    };
    record.fields[first_candidate..].iter().filter_map(|field| last_array_length(graph, field.ty)).min()
}

/// The same for a member, which may be that array itself.
pub fn last_array_length(graph: &Graph, member: TypeId) -> Option<u64> {
    match *graph.program.types.kind(member) {
        TypeKind::Array(_, ArrayLength::Fixed(length)) => Some(length),
        TypeKind::Array(..) => Some(0),
        _ => trailing_length(graph, member),
    }
}

pub fn settle(graph: &mut Graph) {
    graph.viewed_regions = graph.views.iter().map(|&(_, view)| graph.region(view)).collect();
    let deferred = std::mem::take(&mut graph.deferred);
    // A typed copy joins two regions, which can give a type to a copy that had none.
    let mut copies: Vec<_> = deferred
        .iter()
        .filter_map(|check| match *check {
            Deferred::Copy { to, from, ref sizes, loc } => Some((to, from, sizes, loc)),
            _ => None,
        })
        .collect();
    loop {
        let before = copies.len();
        copies.retain(|&(to, from, sizes, loc)| !join_copied(graph, to, from, sizes, loc));
        if copies.len() == before {
            break;
        }
    }
    type_the_rest(graph, &deferred);
    for (to, from, sizes, loc) in copies {
        graph.loc = loc;
        let is_known = |&node: &Slot| {
            graph.content(node).is_some() && !graph.viewed_regions.contains(&graph.region(node))
        };
        // Whole elements keep their type, so the copy shows nobody their bytes.
        let is_whole = [to, from].iter().all(is_known) && copied_elements(graph, to, from, sizes).is_some();
        for node in [to, from] {
            if !is_whole {
                expose_bytes(graph, node);
            }
            mark_range(graph, node, sizes);
        }
    }

    for check in &deferred {
        match *check {
            Deferred::Copy { to, from, .. } => {
                [to, from].into_iter().for_each(|node| graph.note_whole_access(node))
            }
            Deferred::Allocation { node, ref sizes, is_zeroed } => {
                check_allocation(graph, node, sizes);
                if let Some(content) = graph.own_content(node).filter(|_| is_zeroed) {
                    graph.mark_zeroed(content);
                }
            }
            Deferred::Clear { node, ref sizes, loc } => {
                graph.loc = loc;
                graph.note_whole_access(node);
                graph.own_content(node).into_iter().for_each(|content| graph.mark_zeroed(content));
                if mark_range(graph, node, sizes).is_none() {
                    expose_bytes(graph, node);
                }
            }
            Deferred::Elements { node, ref sizes, loc } => {
                graph.loc = loc;
                let elements = graph.own_content(node).and_then(|content| count(graph, sizes, content));
                if !elements.is_some_and(|count| count.is_one()) {
                    graph.demote(node, Facts::RAW, Reason::Bytewise);
                }
            }
            Deferred::Counted { node } => {
                graph.note_whole_access(node);
                graph.own_content(node).into_iter().for_each(|content| graph.mark_zeroed(content));
                graph.overlays.inner.push(node);
            }
            Deferred::Bytewise { node, loc } => {
                graph.loc = loc;
                expose_bytes(graph, node);
            }
        }
    }
}

/// Memory that no code gives a type holds bytes. A `void *` that points to no memory is an `any`.
fn type_the_rest(graph: &mut Graph, deferred: &[Deferred]) {
    // Go code may pass any address as a `void *`.
    if graph.program.has_go_callers {
        return;
    }
    let nodes = || (0..graph.nodes.len() as u32).map(Slot);
    let is_open =
        |&node: &Slot| graph.program.types.is_void(graph.node(node).target.c) && graph.is_untyped(node);
    let freed = nodes().filter(|&node| graph.facts(node).contains(Facts::FREED));
    let used = deferred.iter().flat_map(Deferred::nodes).chain(freed).filter(is_open);
    let (used, open) = (Vec::from_iter(used), Vec::from_iter(nodes().filter(is_open)));
    used.into_iter().for_each(|node| graph.set_content(node, Ty::plain(TypeId::UCHAR)));
    for node in open {
        if graph.is_untyped(node) {
            let region = graph.compress(node);
            graph.node_mut(region).polymorphic = true;
            graph.unused_regions.insert(region);
        }
    }
}

/// The type of a copy that moves whole elements between memory of one type.
fn copied_elements(graph: &mut Graph, to: Slot, from: Slot, sizes: &Sizes) -> Option<Ty> {
    let content = graph.content(to).or(graph.content(from))?;
    let fits = |node| {
        let same = |other: Ty| graph.program.bare(other.c) == graph.program.bare(content.c);
        !graph.node(graph.region(node)).polymorphic
            && graph.node(graph.region(node)).mixed.is_none()
            && graph.content(node).is_none_or(same)
    };
    (fits(to) && fits(from) && count(graph, sizes, content).is_some()).then_some(content)
}

/// Whether the copy moves whole elements that hold pointers.
fn join_copied(graph: &mut Graph, to: Slot, from: Slot, sizes: &Sizes, loc: Loc) -> bool {
    let typed = copied_elements(graph, to, from, sizes)
        .is_some_and(|content| graph.program.types.holds_pointers(content.c));
    if typed {
        graph.loc = loc;
        graph.join(to, from);
        mark_range(graph, to, sizes);
        mark_range(graph, from, sizes);
    }
    typed
}

fn mark_range(graph: &mut Graph, node: Slot, sizes: &Sizes) -> Option<Count> {
    let content = graph.own_content(node)?;
    let count = count(graph, sizes, content);
    if bytes(graph, sizes).is_none_or(|bytes| Some(bytes) > graph.program.types.size_of(content.c)) {
        graph.mark(node, Facts::SPAN | Facts::RANGE);
    }
    count
}

fn expose_bytes(graph: &mut Graph, node: Slot) {
    // The bytes may be those of a larger object than the region's type.
    let region = graph.region(node);
    if graph.node(region).polymorphic || graph.viewed_regions.contains(&region) {
        graph.lose_type(node, Reason::Bytewise);
    } else if let Some(content) = graph.content(node) {
        graph.demote_to_words(content, Reason::Bytewise);
    }
}

fn check_allocation(graph: &mut Graph, node: Slot, sizes: &Sizes) {
    let Some(content) = graph.own_content(node).filter(|&content| !graph.has_tail(content)) else {
        return;
    };
    let fits = match (count(graph, sizes, content), trailing_length(graph, content.c)) {
        // Only the real allocator can fail in the way that such a request is written to test.
        _ if bytes(graph, sizes) > Some(1 << 40) => false,
        (Some(count), Some(0 | 1)) => count.is_one(),
        (Some(count), Some(_)) => count.by_sizeof || count.is_one(),
        (None, Some(_)) => false,
        _ => graph.program.types.size_of(content.c).is_some_and(|size| size > 0),
    };
    if count(graph, sizes, content).is_none_or(|count| count.times != 1 || !count.by_sizeof) {
        graph.mark(node, Facts::INEXACT);
    }
    if count(graph, sizes, content).is_none_or(|count| !count.is_one()) {
        graph.overlays.inner.push(node);
        if trailing_length(graph, content.c).is_some() {
            graph.mark(node, Facts::SURPLUS);
        }
    }
    if !fits {
        graph.loc = graph.node(node).loc;
        graph.demote(node, Facts::RAW, Reason::Oversized);
    }
}
